"""Lone rolls: keeping one, changing it, and applying it as damage or healing."""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules.game import fighters, verdicts
from bot.rules.game.open_rolls import LoneRoll, OpenRoll
from bot.rules.game.parts import Button
from bot.rules.model.events import Event, sentence
from bot.rules.model.marks import Ref
from bot.rules.model.rolls import Roll
from bot.rules.play import calls, owing
from bot.rules.refusal import Refusal
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import targets, who
from bot.service.questions import Ask, Field, Question
from bot.service.registry import OWNER, button, command
from bot.service.step import Step
from bot.storage import pending
from bot.storage.documents import CLOSED_ROLL

MAX_OPEN = 50  # in a channel; past it the oldest closes
JUST_AFTER = 10 * 60  # seconds


def keep(step: Step, lone: LoneRoll) -> None:
    """Adds the step's roll to its channel's open ones."""
    step.replace_roll(None, lone)
    for oldest in _open_rolls(step)[:-MAX_OPEN]:
        step.replace_roll(oldest, replace(oldest, is_closed=True))


def require(step: Step, id_: int, number: int = 0) -> LoneRoll:
    if (lone := step.lone_roll(id_, number)) is None:
        raise Refusal(
            "That roll is too old to use, or was undone, so nothing was spent or changed. "
            "Roll again, or type the command."
        )
    return lone


def require_open(step: Step, id_: int) -> LoneRoll:
    """Returns the caller's roll for a command that would change it, which is of no use once it has closed."""
    lone = require(step, id_)
    if not who.is_roller(step, lone.roll):
        step.require_gm("change someone else's roll", makes_gm=False)
    check_is_open(lone)
    return lone


def check_is_open(lone: LoneRoll) -> None:
    if lone.is_closed:
        raise Refusal(
            "That roll's turn is over, so nothing was spent or changed. Roll again, if the GM says so."
        )


def fresh_rolls(step: Step) -> list[OpenRoll]:
    """Returns the open rolls that a command may be taken to mean, oldest first.

    With no round going on, a lone roll counts only for a few minutes. A private one is only its maker's.
    """
    since = 0 if step.encounter and step.encounter.is_in_play else step.now - JUST_AFTER
    rolls = owing.open_rolls(step.scene)
    return [r for r in rolls if not isinstance(r, LoneRoll) or (r.at > since and _may_see(step, r))]


def _may_see(step: Step, lone: LoneRoll) -> bool:
    return not lone.roll.private or (who.is_gm(step) if lone.is_secret else who.is_roller(step, lone.roll))


def recent_rolls(step: Step, player: int) -> Iterator[LoneRoll]:
    """Yields a player's last few lone rolls here that the caller may see, open or closed, newest first."""
    yield from (r for r in reversed(_open_rolls(step)) if r.roll.player == player and _may_see(step, r))
    closed = pending.load_latest(step.connection, step.key("roll", 0), step.now, user=player)
    yield from (r for _, document in closed if _may_see(step, r := CLOSED_ROLL.load(document)))


def mark_applied(step: Step, lone: LoneRoll) -> None:
    step.replace_roll(lone, replace(lone, is_applied=True))
    step.reply.built_on.add(lone.step)


def reroll(step: Step, lone: LoneRoll, roll: Roll, deed: str, remark: str = "") -> None:
    """Amends a lone roll with dice that were thrown again, and announces the result."""
    step.apply(lone.amended(step.scene, roll, step.die))
    step.reply.built_on.add(lone.step)
    roller = step.party.get(roll.character or 0)
    result, verdict, working = verdicts.word_roll(roll, step.game)
    name = roller.name if roller else step.call.user_name
    text = f"{name} {deed} {sentence(f'{result} {verdict}')} {remark}".rstrip()
    if roll.private:
        step.reply.private_lines.append(f"{text} ({working})")
        return
    players = tuple(dict.fromkeys((roll.player, step.call.user)))
    step.tell(Event(text, (roller.id,) if roller else (), players, is_roll=True, working=working))
    restate_winner(step, lone)
    step.doers += [roller] if roller or roll.is_foes else who.characters_of(step, roll.player)
    step.reply.buttons += buttons_under(step, require(step, *lone.id))


def restate_winner(step: Step, changed: LoneRoll) -> None:
    """Says who now wins, if the roll that has changed is one side of an opposed roll."""
    sides = [lone.roll for id_ in changed.contest if (lone := step.lone_roll(*id_))]
    if len(sides) == 2:
        step.tell(calls.who_wins(step.scene, sides))


def buttons_under(step: Step, lone: LoneRoll) -> tuple[Button, ...]:
    """Returns the buttons that could do something with the roll."""
    if step.maybe_table is None or lone.is_applied:
        return ()
    scene, roll, parts = step.scene, lone.roll, step.game.parts
    buttons = [each._replace(lasts="turn") for part in parts for each in part.under_rolls(scene, [lone])]
    if len(made_by(step, lone.step)) > 1:  # Damage and Heal could not tell them apart
        return tuple(buttons)
    has_own = any(part.amount_of(roll) is not None for part in parts)
    if verdicts.amount(roll, step.game)[0] and (has_own or not verdicts.is_check(roll)):
        everyone = targets.fighters_of(step, [*fighters.groups(scene), *map(Ref, step.party)])
        if any(hit_points.can_change(step, each, heals=False) for each in everyone):
            buttons.append(Button("Damage", "damage", (lone.step,)))
        if not has_own and any(hit_points.can_change(step, each, heals=True) for each in everyone):
            buttons.append(Button("Heal", "heal", (lone.step,)))
    return tuple(buttons)


@button("damage", "on_roll", heals=False)
@button("heal", "on_roll", heals=True)
@command(may=OWNER)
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
    lone = require(step, on_roll)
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
    amount = hit_points.Amount(points if heals else -points, ignores_armor=ignores_armor)
    hit_points.apply(step, chosen, amount, track, step.party.get(roll.character or 0))
    mark_applied(step, lone)


def _form(step: Step, roll: Roll, total: int, track: str, *, heals: bool) -> Question:
    scene = step.scene
    party, foes = targets.party(step), fighters.side(scene, of_foes=True)
    if not (offered := hit_points.changeable(step, party + foes if heals else foes + party, heals=heals)):
        advice = (
            "/character list has their numbers." if who.is_gm(step) else "The GM can press it for others."
        )
        raise Refusal(f"There is nobody whom you could {'heal' if heals else 'hurt'} with that. {advice}")
    chosen = [each.ref for each in offered if len(offered) == 1 or (each.foe and each.name == roll.foe)]
    fields = (
        targets.menu(scene, "to", "Who", offered, chosen),
        *([] if track else hit_points.track_menu(step)),
        Field("is_halved", f"Halved, to {max(1, total // 2)}", "yes or no"),
        *([] if heals else hit_points.armor_box(step, offered)),
    )
    title = f"Heal {max(1, total)}" if heals else f"Deal {total} damage{f' to {track}' if track else ''}"
    return Question(title, fields=fields)


def made_by(step: Step, id_: int) -> list[LoneRoll]:
    """Returns a step's open rolls. Only the answer to a call makes several."""
    return [each for each in _open_rolls(step) if each.step == id_]


def _open_rolls(step: Step) -> list[LoneRoll]:
    return [each for each in step.rolls if isinstance(each, LoneRoll)]
