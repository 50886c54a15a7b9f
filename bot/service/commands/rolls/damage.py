"""Damage and Heal under a roll."""

from bot.rules.game import fighters, verdicts
from bot.rules.model.marks import Ref
from bot.rules.model.rolls import Roll
from bot.rules.refusal import Refusal
from bot.service.commands.attacks import hit_points
from bot.service.commands.attacks.hit_points import track_menu
from bot.service.commands.common import targets, who
from bot.service.commands.rolls import kept
from bot.service.questions import Ask, Field, Question
from bot.service.registry import OWNER, button, command
from bot.service.step import Step


@button("damage", lambda roll: {"on_roll": roll, "heals": False})
@button("heal", lambda roll: {"on_roll": roll, "heals": True})
@command("applying.apply_roll", may=OWNER)
def apply_roll(
    step: Step,
    *,
    on_roll: int,
    heals: bool,
    to: list[Ref] | None = None,
    is_halved: bool = False,
    track: str | None = None,
    ignores_armor: bool = False,
) -> None:
    lone = kept.require(step, on_roll)
    roll = lone.roll
    if not who.is_roller(step, roll):
        step.require_gm("apply someone else's roll", makes_gm=False)
    if lone.is_applied:
        raise Refusal("That roll has been applied already, and counts only once. Undo that, or roll again.")
    total, own_track = (roll.total, "") if heals else verdicts.amount(roll, step.game)
    if not total and not heals:
        raise Refusal("That roll deals no damage, so nothing was changed. /damage takes any amount.")
    if to is None:
        raise Ask(_form(step, roll, total, own_track, heals=heals))
    points, track = max(1, total // 2 if is_halved else total), own_track or track
    chosen = targets.fighters_of(step, targets.refs_of(step, to))
    hit_points.apply(
        step,
        chosen,
        hit_points.Amount(points if heals else -points, ignores_armor=ignores_armor),
        track,
        step.party.get(roll.character or 0),
    )
    kept.mark_applied(step, lone)


def _form(step: Step, roll: Roll, total: int, track: str, *, heals: bool) -> Question:
    scene = step.scene
    characters = fighters.side(scene, of_foes=False) or [
        Ref(character.id) for character in who.active_party(step)
    ]
    foes = fighters.side(scene, of_foes=True)
    everyone = targets.fighters_of(step, characters + foes if heals else foes + characters)
    offered = [
        each
        for each in everyone
        if who.may_change(step, each, heals=heals) and hit_points.can_change(step, each, heals=heals)
    ]
    if not offered:
        advice = (
            "The GM can press it for others." if not who.is_gm(step) else "/character list has their numbers."
        )
        raise Refusal(f"There is nobody whom you could {'heal' if heals else 'hurt'} with that. {advice}")
    chosen = [each.ref for each in offered if len(offered) == 1 or (each.foe and each.name == roll.foe)]
    fields = (
        targets.menu(scene, "to", "Who", offered, chosen),
        *([] if track else track_menu(step)),
        Field("is_halved", f"Halved, to {max(1, total // 2)}", "yes or no"),
        *([] if heals else hit_points.armor_box(step, offered)),
    )
    return Question(
        f"Heal {max(1, total)}" if heals else f"Deal {total} damage{f' to {track}' if track else ''}",
        fields=fields,
    )
