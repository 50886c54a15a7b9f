"""Counting a turn's actions. Whatever is done out of turn uses none."""

from dataclasses import replace

from bot.rules.game import fighters
from bot.rules.game.combat import Action
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.model.encounter import Seat
from bot.rules.play import marking


def left(fight: Fight, fighter: Fighter) -> list[Action]:
    seat = _on_turn(fight, fighter)
    return _all(fight, fighter, seat)[seat.actions.get(fighter.ref.place, 0) if seat else 0 :]


def taken(fight: Fight, fighter: Fighter, *, at_once: bool) -> list[Action]:
    """The next, or all that are left. With none left it is one more, like the first."""
    return left(fight, fighter)[: None if at_once else 1] or _all(fight, fighter, None)[:1]


def used(fight: Fight, counts: list[tuple[Fighter, int]]) -> Fight:
    """For members of one seat."""
    if not counts or (seat := _on_turn(fight, counts[0][0])) is None:
        return fight
    now = {each.ref.place: seat.actions.get(each.ref.place, 0) + count for each, count in counts}
    return fight.with_seat(replace(seat, actions={**seat.actions, **now}))


def hindrance(fight: Fight, fighter: Fighter) -> str:
    """Returns the condition that keeps the fighter from attacking, if any does."""
    return fight.game.harm.hindrance(fight, fighter) if fight.game.harm else ""


def is_any_left(fight: Fight) -> bool:
    """To someone in the acting seat who is free to use it."""
    return fight.acting is not None and any(
        left(fight, each) and not hindrance(fight, each) and not marking.loses_turn(fight, each.ref)
        for each in fighters.standing(fight, *fighters.refs_of(fight.acting))
    )


def _all(fight: Fight, fighter: Fighter, seat: Seat | None) -> list[Action]:
    return [Action(number, sides) for number, sides in enumerate(fight.game.action_dice(fighter, seat))]


def _on_turn(fight: Fight, fighter: Fighter) -> Seat | None:
    seat, ref = fight.acting, fighter.ref
    return seat if seat and (ref.character in seat.characters or ref.seat == seat.head) else None
