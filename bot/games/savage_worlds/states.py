"""Shaken, Distracted, Vulnerable and the states that bring those. Each is a mark."""

from dataclasses import replace

from bot.games.savage_worlds.sheet import SeatNotes
from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.model.encounter import Seat
from bot.rules.model.marks import Mark, Ref
from bot.rules.names import listed
from bot.rules.play import marking

SHAKEN, DISTRACTED, VULNERABLE = "Shaken", "Distracted", "Vulnerable"
STUNNED, BOUND, ENTANGLED = "Stunned", "Bound", "Entangled"
_BRINGS = {STUNNED: (DISTRACTED, VULNERABLE), BOUND: (DISTRACTED, VULNERABLE), ENTANGLED: (VULNERABLE,)}


def has(fight: Fight, ref: Ref, state: str) -> bool:
    """Whether someone is in a state, by its own mark or by one that brings it."""
    return any(state in (m.condition, *_BRINGS.get(m.condition, ())) for m in fight.marks_on(ref))


def hindrance(fight: Fight, ref: Ref) -> str:
    return next((state for state in (STUNNED, BOUND, SHAKEN) if has(fight, ref, state)), "")


def explanations(fight: Fight) -> list[str]:
    """Says what the states in play bring, as the board shows only their names."""
    marks = {mark.condition for seat in fight.seats for mark in marking.shown_on(fight, seat)}
    return [f"{cause} is {listed(brought)}" for cause, brought in _BRINGS.items() if cause in marks]


def shake(fight: Fight, target: Fighter) -> Fight:
    if has(fight, target.ref, SHAKEN) or not fighters.seat_of(fight, target.ref):
        return fight
    bearer = target.ref.group if target.foe and len(target.foe.members) == 1 else target.ref
    return fight.changed(marks=(*fight.encounter.marks, Mark(bearer, SHAKEN, condition=SHAKEN)))


def unshake(fight: Fight, ref: Ref) -> Fight:
    """Ends Shaken. A mark on the whole group passes to its other members."""
    if character := fight.party.get(ref.character):
        fight = marking.remove_marks(fight, [mark for mark in character.marks if mark.condition == SHAKEN])
    marks = []
    for mark in fight.encounter.marks:
        if mark.bearer.covers(ref) and mark.condition == SHAKEN:
            others = [each.ref for each in fighters.standing(fight, mark.bearer) if not ref.covers(each.ref)]
            marks += [replace(mark, bearer=other) for other in others]
        else:
            marks.append(mark)
    return fight.changed(marks=tuple(marks))


def cannot_hold(fight: Fight, seat: Seat) -> bool:
    up = fighters.standing(fight, *fighters.refs_of(seat))
    return all(has(fight, each.ref, SHAKEN) or has(fight, each.ref, STUNNED) for each in up)


def without_lost_holds(fight: Fight, *, may_be_soaked: bool = False) -> Fight:
    for seat in fight.seats:
        if seat.is_holding and cannot_hold(fight, seat):
            notes = replace(SeatNotes.of(seat), lost_hold_to_wounds=True)
            lost = seat.with_state(notes) if may_be_soaked else seat
            fight = fight.with_seat(replace(lost, is_holding=False, has_acted=True))
            fight = fight.tell(f"{fight.name_and_verb(seat, 'loses')} Hold, and this round's turn.", seat)
    return fight


def with_hold_back(fight: Fight, ref: Ref) -> Fight:
    """Gives back a Hold that was lost to Wounds, as those that are all Soaked were never taken."""
    seat = fighters.seat_of(fight, ref)
    if seat is None or not SeatNotes.of(seat).lost_hold_to_wounds or cannot_hold(fight, seat):
        return fight
    seat = seat.with_state(replace(SeatNotes.of(seat), lost_hold_to_wounds=False))
    fight = fight.with_seat(replace(seat, is_holding=True, has_acted=False))
    return fight.tell(f"The Soak puts {fight.name(seat)} back on Hold.", seat)
