"""Whom a fight is waiting for and for what, and going on without them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.rules.game.fight import Fight
from bot.rules.game.parts import Move
from bot.rules.model.encounter import Seat
from bot.rules.model.events import event
from bot.rules.names import listed, possessive
from bot.rules.play import owing, turns
from bot.rules.refusal import Refusal


class Wait(NamedTuple):
    """One thing that a fight is waiting for. It holds no names, so a rename makes no new one."""

    kind: Literal["turn", "pick", "move", "deal", "end", "owed"]
    person: int | None  # None for the GM of a table that has none
    seat: int | None = None
    owed: tuple[int, int] | None = None


def waits_of(fight: Fight) -> list[Wait]:
    """Returns all that the fight waits for. An attacker is not waited for until the attack is answered."""
    owed, acting = owing.still_open(fight), fight.acting
    answers = [Wait("owed", owing.decider(fight, each), owed=each.id) for each in owed]
    last = acting.last_attack if acting else None
    if last and last.round == fight.encounter.round and any(each.step == last.step for each in owed):
        return answers
    end = [Wait("end", fight.gm)] if fight.are_foes_beaten and fight.encounter.is_in_play else []
    return [*on_turn(fight), *end, *answers]


def on_turn(fight: Fight) -> list[Wait]:
    """Returns the waits that the turn order brings, which a new board pings."""
    encounter, seat = fight.encounter, fight.on_turn
    if encounter.is_lobby:
        return []
    if encounter.is_round_over:
        holders = [Wait("move", _person(fight, each), each.id) for each in holding_up_the_deal(fight)]
        return holders or [Wait("deal", fight.gm)]
    return [Wait("turn" if fight.acting else "pick", _person(fight, seat), seat.id if seat else None)]


def holding_up_the_deal(fight: Fight) -> list[Seat]:
    is_due = fight.encounter.is_round_over and fight.table.rules.auto_deal
    return fight.holders_of_late_moves() if is_due else []


def new_waits(before: Fight | None, after: Fight) -> list[Wait]:
    old = set(waits_of(before)) if before else set()
    return [wait for wait in waits_of(after) if wait not in old]


def waited_for(some: Iterable[Wait]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(wait.person for wait in some if wait.person))


def in_words(fight: Fight, some: Sequence[Wait]) -> str:
    """Returns the words that follow "waiting for"."""
    ids = {wait.owed for wait in some}
    owed = owing.in_words(fight, (each for each in fight.owed if each.id in ids))
    others = dict.fromkeys(_describe(fight, wait) for wait in some if not wait.owed)
    return listed(filter(None, [*others, owed]), most=3)


def skip(fight: Fight, why: str) -> Fight:
    """Skips the turn. In a hand-off the best card goes next, or the same person would have to pick."""
    turns.check_in_play(fight)
    fight = _tell(fight, f"Skipped {in_words(fight, on_turn(fight))}, {why}.", fight.on_turn)
    fight = turns.cut_short(fight)
    if not fight.encounter.is_picking:
        return fight
    if not fight.waiting():  # the pick was of the next round's opener
        return turns.advance(fight.changed(picker=None))
    best = fight.waiting()[0]
    fight = fight.tell(f"{fight.name_and_verb(best, 'goes')} next, with the best card.", best)
    return fight.changed(acting=best.id, picker=None)


def let_go(fight: Fight, seat: Seat, *, has_lapsed: bool = False) -> Fight:
    name, moves = fight.name(seat), _late_moves(fight, seat)
    if not moves:
        raise Refusal(f"{fight.name_and_verb(seat, 'has')} no move left to let go. See /board.")
    for move in moves:
        assert move.let_go
        seat = move.let_go(seat)
    what = listed(move.name for move in moves)
    text = f"{possessive(name)} {what} lapsed." if has_lapsed else f"{name} let the {what} go."
    return _tell(fight.with_seat(seat), text, seat)


def is_round_of_skips(fight: Fight, skips: int) -> bool:
    return skips >= sum(bool(fight.players(seat)) and not fight.is_down(seat) for seat in fight.seats)


def _late_moves(fight: Fight, seat: Seat) -> list[Move]:
    return [move for move in fight.game.moves.values() if move.outlasts_turns and move.is_open(fight, seat)]


def _describe(fight: Fight, wait: Wait) -> str:
    if wait.kind == "end":
        return "the GM to end the fight"
    seat = fight.encounter.seat(wait.seat)
    if seat is None:
        return "the next deal" if wait.kind == "deal" else "the GM's pick of who is next"
    if wait.kind == "move":
        return f"{fight.whose(seat)} {_late_moves(fight, seat)[0].name}"
    return f"{fight.whose(seat)} {'turn' if wait.kind == 'turn' else 'pick of who is next'}"


def _person(fight: Fight, seat: Seat | None) -> int | None:
    if seat is None or seat.foe:
        return friend.runner if seat and (friend := fight.friend_of(seat.foe)) else fight.gm
    covered_first = sorted(fight.standing(seat), key=lambda member: member.cover is None)
    return next((member.runner for member in covered_first), None)


def _tell(fight: Fight, text: str, seat: Seat | None) -> Fight:
    """Adds a sentence that lists the seat's cover too, who may undo it as the player may."""
    members = fight.members(seat) if seat else []
    told = event(text, *members)
    players = tuple(dict.fromkeys((*told.players, *(member.runner for member in members))))
    return fight.with_events(replace(told, players=players))
