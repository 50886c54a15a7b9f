"""Whose turn it is, ending and handing on turns, and the court cards' moves."""

from dataclasses import replace

from bot.rules.encounter import Seat
from bot.rules.events import with_note
from bot.rules.fight import Fight
from bot.rules.refusal import Refusal


def advance(fight: Fight) -> Fight:
    """Puts the turn on a seat that can take it, or on whoever must pick one, or ends the round."""
    acting = fight.acting
    if acting and fight.is_down(acting):
        fight = _turned_down(fight, acting).changed(picker=None)
    encounter, waiting = fight.encounter, fight.waiting()
    if encounter.acting is not None and encounter.has_begun:
        return fight
    if not waiting:
        return fight.changed(acting=None, picker=None, held=(), is_round_over=True)
    held = [seat_id for seat_id in encounter.held if any(seat.id == seat_id for seat in waiting)]
    if held:
        return fight.changed(acting=held[-1], held=tuple(held[:-1]))
    if not fight.game.hands_off or not encounter.has_begun or len(waiting) == 1:
        return fight.changed(acting=waiting[0].id, picker=None, held=())
    picker = encounter.seat(encounter.picker)
    return fight if picker and not fight.is_down(picker) else fight.changed(picker=None)


def check_in_play(fight: Fight) -> None:
    if fight.encounter.is_lobby:
        raise Refusal("No cards are out yet. The GM starts the first round with /deal.")
    if fight.encounter.is_round_over:
        raise Refusal(f"Round {fight.encounter.round} is over. The GM deals the next with /deal.")


def acting_seat(fight: Fight) -> Seat:
    check_in_play(fight)
    if fight.acting is None:
        picker = fight.name(fight.on_turn) if fight.on_turn else "The GM"
        raise Refusal(f"That turn has ended. {picker} now picks who is next, on the board or with /pass-to.")
    return fight.acting


def end_turn(fight: Fight, note: str = "") -> Fight:
    seat = acting_seat(fight)
    return advance(_turned_down(fight, seat).told(with_note(f"{fight.name(seat)} acted.", note), seat))


def pass_to(fight: Fight, seat: Seat, note: str = "") -> Fight:
    """In a hand-off this ends the turn too. In a countdown the seat that was up keeps its turn."""
    check_in_play(fight)
    _check_can_go(fight, seat)
    name, giver = fight.name(seat), fight.on_turn
    if giver is None:
        fight = fight.told(with_note(f"The GM picked {name}.", note), seat)
    elif not fight.game.hands_off:
        text = f"The GM lets {name} go before {fight.name(giver)}."
        fight = fight.told(with_note(text, note), seat, giver).changed(held=(*fight.encounter.held, giver.id))
    else:
        text = f"{fight.name(giver)} {'acted and ' if fight.acting else ''}picked {name}."
        fight = _turned_down(fight, giver).told(with_note(text, note), giver, seat)
    held = tuple(seat_id for seat_id in fight.encounter.held if seat_id != seat.id)
    return fight.changed(acting=seat.id, picker=None, held=held, has_begun=True)


def choose_queen(fight: Fight, seat: Seat, *, extra_d20: bool) -> Fight:
    name = fight.name(seat)
    if not seat.has_queens_choice:
        raise Refusal(
            f"{name} has no Queen's choice to make: it comes with a Queen and is final. See /board."
        )
    _check_up(fight, seat)
    chosen = replace(seat, has_queens_choice=False, has_spare_move=not extra_d20, has_extra_d20=extra_d20)
    choice = "an extra d20 action die, and no move" if extra_d20 else "two moves"
    return fight.with_seat(chosen).told(f"{name} chose {choice}.", seat)


def use_spare_move(fight: Fight, seat: Seat) -> Fight:
    name = fight.name(seat)
    if not seat.has_spare_move:
        raise Refusal(f"{name} has no spare move: a Jack or Queen gives one, once a round. See /board.")
    _check_up(fight, seat)
    moved = replace(seat, has_spare_move=False, has_queens_choice=False)
    return fight.with_seat(moved).told(f"{name} took the spare move.", seat)


def _turned_down(fight: Fight, seat: Seat) -> Fight:
    acted = replace(seat, has_acted=True, has_queens_choice=False)
    return fight.with_seat(acted).changed(acting=None, picker=seat.id, has_begun=True)


def _check_up(fight: Fight, seat: Seat) -> None:
    if fight.is_down(seat):
        raise Refusal(f"{fight.name(seat)} is down. Use /heal first.")


def _check_can_go(fight: Fight, seat: Seat) -> None:
    if seat.id == fight.encounter.acting:
        cause = "is already up"
    elif seat.has_acted:
        cause = "has already acted this round"
    elif fight.is_down(seat):
        cause = "is down"
    elif seat.card is None:
        cause = "has no card this round"
    else:
        return
    advice = "Pick someone whose card is face up." if fight.could_go_next() else "Nobody is left: use /act."
    raise Refusal(f"{fight.name(seat)} {cause}. {advice}")
