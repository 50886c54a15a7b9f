"""Taking and giving up seats. `dealing.settle` then deals to the newcomers and moves the turn."""

import itertools
import re
import string
from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.rules.game.fight import Fight
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Seat
from bot.rules.model.foes import Foe
from bot.rules.names import MAX_NAME, key
from bot.rules.refusal import Refusal


def seat_characters(fight: Fight, characters: Iterable[Character]) -> Fight:
    for character in characters:
        if fight.encounter.seat_of(character.id) is None:
            fight = _seat_character(fight, character)
    return fight


def seat_foe(fight: Fight, foe: Foe) -> Fight:
    foe, head = replace(foe, name=free_foe_name(fight, foe)), fight.encounter.seats_made + 1
    for card in range(foe.cards):
        fight = _add(fight, foe=foe)
        fight = fight.with_seat(replace(fight.seats[-1], twin_of=head if card else None))
    return fight


def unseat_characters(fight: Fight, characters: Collection[int]) -> Fight:
    for seat in fight.seats:
        staying = tuple(character for character in seat.characters if character not in characters)
        if staying != seat.characters:
            leaving = (character for character in seat.characters if character in characters)
            fight = fight.changed(left=tuple(dict.fromkeys((*fight.encounter.left, *leaving))))
            fight = (
                fight.with_seat(replace(seat, characters=staying)) if staying else remove_seat(fight, seat)
            )
    return fight


def regroup(fight: Fight) -> Fight:
    """Fits the seats to the `cards` rule and to who plays whom, if the deck allows. No cards may be out."""
    is_shared, made = fight.table.rules.cards == "per player", fight.encounter.seats_made
    seats: dict[object, Seat] = {}
    for seat in fight.seats:
        if seat.foe:
            seats["foe", seat.id] = seat
        for at, member in enumerate(fight.members(seat)):
            holder = member.player if is_shared else member.id
            if holder in seats:
                seats[holder] = replace(seats[holder], characters=(*seats[holder].characters, member.id))
            else:
                made += bool(at)
                seats[holder] = replace(seat, id=made if at else seat.id, characters=(member.id,))
    if len(seats) > fight.game.max_seats:
        return fight
    return fight.changed(seats=tuple(seats.values()), seats_made=made)


def free_foe_name(fight: Fight, foe: Foe, but: int | None = None) -> str:
    """Returns an unused name: Orcs, then Orcs B. "Orcs 2" would read like one of the first group."""
    others = [seat.foe for seat in fight.seats if seat.foe and seat.head != but]
    taken = {key(c.name) for c in fight.party.values()} | {key(other.name) for other in others}
    groups = {key(other.name) for other in others if len(other.members) > 1}
    numbered = {_stem(name) for name in taken if _stem(name) != name} if len(foe.members) > 1 else set()
    stem = _stem(foe.name) if key(_stem(foe.name)) in groups else foe.name
    letters = (
        "".join(each) for size in (1, 2) for each in itertools.product(string.ascii_uppercase, repeat=size)
    )
    names = (stem if letter == "A" else f"{stem[: MAX_NAME - 3].rstrip()} {letter}" for letter in letters)
    return next(name for name in names if key(name) not in taken and key(name) not in numbered)


def remove_seat(fight: Fight, seat: Seat) -> Fight:
    """Removes a seat and all its twins, and discards their cards."""
    encounter, going = fight.encounter, {other.id: other for other in fight.seats if other.head == seat.head}
    if encounter.acting in going:
        fight = fight.changed(acting=None, has_begun=True)
    cards = tuple(card for other in going.values() for card in other.cards)
    return fight.changed(
        seats=tuple(other for other in encounter.seats if other.id not in going),
        deck=replace(encounter.deck, discards=encounter.deck.discards + cards),
        picker=None if encounter.picker in going else encounter.picker,
    )


def _seat_character(fight: Fight, character: Character) -> Fight:
    for seat in fight.foe_seats:
        if seat.foe and key(seat.foe.name) == key(character.name):
            renamed = replace(seat.foe, name=free_foe_name(fight, seat.foe))
            fight = fight.with_foe(seat.id, renamed)
    sharing = [character.id]
    if fight.table.rules.cards == "per player":
        sharing = [other.id for other in fight.party.values() if other.player == character.player]
        for seat in fight.seats:
            if any(id_ in sharing for id_ in seat.characters):
                return fight.with_seat(replace(seat, characters=(*seat.characters, character.id)))
    is_back = not fight.encounter.is_lobby and any(id_ in fight.encounter.left for id_ in sharing)
    return _add(fight, characters=(character.id,), is_back=is_back)


def _add(
    fight: Fight, characters: tuple[int, ...] = (), foe: Foe | None = None, is_back: bool = False
) -> Fight:
    if len(fight.seats) >= fight.game.max_seats:
        raise Refusal(
            f"That needs more than {fight.game.max_seats} seats, the most that a fight has. "
            "Group foes (Orcs x3), give each player one card (/table rules cards), "
            "or seat fewer (/deal players)."
        )
    number = fight.encounter.seats_made + 1
    seat = Seat(number, characters, foe, is_late=is_back or fight.encounter.is_round_over)
    return fight.changed(seats=(*fight.seats, seat), seats_made=number)


def _stem(name: str) -> str:
    return re.sub(r"(?<=\S) ?[ #][0-9]{1,3}$", "", name)
