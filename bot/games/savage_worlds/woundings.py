"""Fresh Wounds, which a seat notes for as long as they can be Soaked or rerolled."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.savage_worlds.sheet import SeatNotes, Wounding
from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.model.encounter import Encounter
from bot.rules.model.marks import Ref


def of(fight: Fight, ref: Ref) -> list[Wounding]:
    """Returns the fighter's fresh woundings, oldest first."""
    seat = fighters.seat_of(fight, ref)
    return list(SeatNotes.of(seat).woundings.get(ref.place, ())) if seat else []


def beyond(fight: Fight, ref: Ref) -> int:
    """Returns the fighter's Wounds past the fourth, which count only for a Soak."""
    seat = fighters.seat_of(fight, ref)
    return SeatNotes.of(seat).beyond.get(ref.place, 0) if seat else 0


def kept(fight: Fight, ref: Ref, woundings: Sequence[Wounding], past_the_fourth: int = 0) -> Fight:
    """Notes these woundings in place of those that the fighter had."""
    if (seat := fighters.seat_of(fight, ref)) is None:
        return fight
    notes = SeatNotes.of(seat)
    fresh = {**notes.woundings, ref.place: tuple(woundings)}
    more = {**notes.beyond, ref.place: past_the_fourth if woundings else 0}
    notes = replace(
        notes,
        woundings={place: each for place, each in fresh.items() if each},
        beyond={place: each for place, each in more.items() if each > 0},
    )
    return fight.with_seat(seat.with_state(notes))


def carried_over(fight: Fight, last: Encounter) -> Fight:
    """Keeps the last round's woundings, as one from its last turn can still be Soaked."""
    before = replace(fight, encounter=last)
    for ref in bearers(before):
        recent = [each for each in of(before, ref) if each.round == last.round]
        fight = kept(fight, ref, recent, beyond(before, ref))
    return fight


def bearers(fight: Fight) -> list[Ref]:
    seats = (seat for seat in fight.seats if seat.state and not seat.twin_of)
    refs = (ref for seat in seats for ref in fighters.refs_of(seat))
    return [each.ref for ref in refs for each in fighters.named_by(fight, ref) if of(fight, each.ref)]
