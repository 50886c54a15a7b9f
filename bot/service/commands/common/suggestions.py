"""The names that each option offers as it is typed."""

from collections.abc import Callable, Sequence

from bot.rules import names
from bot.rules.game import fighters
from bot.rules.game.fighters import Fighter
from bot.rules.game.parts import Move
from bot.rules.model.encounter import Seat
from bot.rules.model.marks import Ref
from bot.rules.play import attacks, marking
from bot.service.commands.common import targets, who
from bot.service.questions import MAX_ANSWERS
from bot.service.step import Step

Source = Callable[[Step], list[str]]


def suggest(step: Step, source: Source, typed: str) -> list[str]:
    if step.maybe_table is None:
        return []
    named = [(name, None) for name in dict.fromkeys(source(step))]
    found = names.exact_matches(typed[:100], named) + names.partial_matches(typed[:100], named)
    return list(dict.fromkeys(name for name, _ in found))[:MAX_ANSWERS]


def anyone(step: Step) -> list[str]:
    return [each.name for each in who.own_first(step)]


def usable(step: Step) -> list[str]:
    return [each.name for each in who.own_first(step) if who.may_use(step, each)]


def editable(step: Step) -> list[str]:
    return [each.name for each in who.own_first(step) if who.may_keep(step, each)]


def editable_or_party(step: Step) -> list[str]:
    return [who.PARTY, *editable(step)] if who.is_gm(step) else editable(step)


def usable_or_party(step: Step) -> list[str]:
    return [who.PARTY, *usable(step)] if who.is_gm(step) else usable(step)


def editable_or_dead(step: Step) -> list[str]:
    has_dead = any(who.may_keep(step, c) and step.game.is_down(c) for c in step.party.values())
    return [who.DEAD, *editable(step)] if has_dead else editable(step)


def unseated(step: Step) -> list[str]:
    seated = {step.party[id_].name for id_ in step.encounter.characters} if step.encounter else set()
    return [name for name in usable(step) if name not in seated]


def acting(step: Step) -> list[str]:
    return _seats(step, lambda seat: seat == step.fight.acting)


def could_go_next(step: Step) -> list[str]:
    return [step.fight.name(seat) for seat in step.fight.could_go_next()] if step.encounter else []


def playable(step: Step) -> list[str]:
    return [name for name, seat in who.seats_by_name(step.scene) if who.may_play(step, seat)]


def holders(move: Move) -> Source:
    return lambda step: _seats(step, lambda s: s in step.fight.holders_of(move) and who.may_play(step, s))


def marks(step: Step) -> list[str]:
    """Returns the marks in use, and then the usual ones."""
    known = [each.name for each in step.game.known_marks]
    in_use = (mark.text for mark in marking.all_marks(step.scene))
    return [*in_use, *known, "stunned", "prone", "poisoned", "burning"]


def seats(step: Step) -> list[str]:
    return _seats(step, lambda _: True)


def sides(step: Step) -> list[str]:
    return [who.PARTY, "foes", *seats(step), *anyone(step)]


def woundable(step: Step) -> list[str]:
    everyone = targets.fighters_of(step, [*fighters.groups(step.scene), *map(Ref, step.party)])
    allowed = [each for each in everyone if who.may_hurt_or_heal(step, each)]
    return [*_with_groups(allowed), *([who.PARTY] if who.is_gm(step) else [])]


def attackable(step: Step) -> list[str]:
    scene = step.scene
    is_foes_turn = bool(who.is_gm(step) and scene.acting and scene.acting.is_hostile)
    sides = fighters.side(scene, of_foes=not is_foes_turn) + fighters.side(scene, of_foes=is_foes_turn)
    return [*(attacks.aims(scene) if is_foes_turn else []), *_with_groups(fighters.standing(scene, *sides))]


def weapons(step: Step) -> list[str]:
    """Returns the weapons of the seats that the caller may play, the acting one's first."""
    seats = sorted(step.scene.seats, key=lambda seat: seat != step.scene.acting)
    refs = [ref for seat in seats if who.may_play(step, seat) for ref in fighters.refs_of(seat)]
    up = fighters.standing(step.scene, *refs)
    return [
        name for each in up for rules in step.game.attack_rules for name in rules.choices(step.scene, each)
    ]


def foes(step: Step) -> list[str]:
    refs = fighters.groups(step.scene) if who.is_gm(step) else []
    groups = [fighters.name_of(step.scene, ref) for ref in refs]
    return groups + [each.name for each in targets.fighters_of(step, refs)]


def _with_groups(everyone: Sequence[Fighter]) -> list[str]:
    groups = (f"all {each.foe.name}" for each in everyone if each.foe and len(each.foe.members) > 1)
    return [*(each.name for each in everyone), *groups]


def _seats(step: Step, is_wanted: Callable[[Seat], bool]) -> list[str]:
    return [step.scene.name(seat) for seat in step.scene.in_card_order() if is_wanted(seat)]
