"""The GM's private panel of foes, with its Damage, Heal and Remove."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules import names
from bot.rules.game import fighters
from bot.rules.game.parts import Button
from bot.rules.model.events import Event
from bot.rules.model.marks import Ref
from bot.rules.play import seating, wounds
from bot.rules.refusal import Refusal
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import owed, targets, who
from bot.service.outcome import FoesPage
from bot.service.questions import Ask, Field, Question
from bot.service.registry import button, command, gm
from bot.service.step import Step

_BUTTONS = (
    Button("Damage", "foe-damage"),
    Button("Heal", "foe-heal"),
    Button("Mark", "foe-mark"),
    Button("Edit", "foe-edit"),
    Button("Remove", "foe-remove"),
)


@button("panel", gives_way=True)
@command(may=gm("see the foes' numbers", makes_gm=False), only_looks=True)
def show(step: Step) -> None:
    step.require_encounter()
    show_panel(step)


def show_panel(step: Step) -> None:
    step.reply.page = panel(step)


def panel(step: Step) -> FoesPage:
    foes = tuple(seat.foe for seat in step.fight.foe_seats if seat.foe)
    own = step.game.offers_for(who.active_party(step), "foes")
    return FoesPage(foes, step.game, (Button("Add", "foes"), *(_BUTTONS if foes else ()), *own))


@button("foe-damage", heals=False)
@button("foe-heal", heals=True)
@command(may=gm("use the foes' panel", makes_gm=False))
def change_hit_points(
    step: Step,
    *,
    heals: bool,
    to: list[Ref] | None = None,
    amount: str = "",
    track: str | None = None,
    ignores_armor: bool = False,
) -> None:
    if to is None:
        hint = "A number, dice, or full" if heals else "A number, or dice"
        foes = fighters.standing(step.fight, *fighters.groups(step.fight))
        fields = [foe_menu(step, "to"), Field("amount", "How much", hint=hint), *hit_points.track_menu(step)]
        fields += [] if heals else hit_points.armor_box(step, foes)
        raise Ask(Question("Heal foes" if heals else "Damage foes", fields=tuple(fields)))
    chosen = targets.fighters_of(step, targets.foes_of(step, to))
    read = hit_points.read_amount(step, amount, 1 if heals else -1)
    hit_points.apply(step, chosen, replace(read, ignores_armor=ignores_armor), track, None)
    step.reply.private_lines.clear()
    show_panel(step)


@button("foe-remove")
@command(may=gm("use the foes' panel", makes_gm=False))
def remove(step: Step, *, name: list[Ref] | None = None, is_sure: bool = False) -> None:
    if name is None:
        raise Ask(Question("Remove foes", fields=(foe_menu(step, "name"),)))
    take_out(step, targets.foes_of(step, name))
    if not is_sure:
        owed.ask_before_dropping(step, "Remove them")
    if not step.table.rules.cards_only:
        show_panel(step)


def take_out(step: Step, refs: Sequence[Ref], how: str = "left the fight") -> None:
    """Takes foes out of the fight. A member keeps its number when it goes, so the others keep theirs."""
    named = set(refs)
    for group in dict.fromkeys(ref.group for ref in refs):
        members = fighters.named_by(step.fight, group)
        going = [each for each in members if each.ref.is_among(named)]
        seat = fighters.seat_of(step.fight, group)
        assert seat
        if len(going) == len(members):
            step.apply(seating.remove_seat(step.fight, seat).tell(f"{step.fight.name(seat)} {how}."))
            continue
        step.apply(wounds.put_out(step.fight, going, "gone"))
        step.tell(Event(f"{names.listed(each.name for each in going)} {how}."))


def foe_menu(step: Step, name: str, *, with_characters: bool = False) -> Field:
    characters = list(map(Ref, step.fight.encounter.characters)) if with_characters else []
    everyone = targets.fighters_of(step, fighters.groups(step.fight) + characters)
    if not everyone:
        raise no_foes()
    return targets.menu(step.fight, name, "Who", everyone, [everyone[0].ref] if len(everyone) == 1 else [])


def no_foes() -> Refusal:
    return Refusal("There are no foes in this fight. Add some with /foe add.")
