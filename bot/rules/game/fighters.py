"""Whoever can attack or be hurt: a character, or one member of a group of foes."""

from dataclasses import dataclass

from bot.rules.game.fight import Fight
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Seat
from bot.rules.model.foes import Foe
from bot.rules.model.holders import Track
from bot.rules.model.marks import Ref


@dataclass(frozen=True, slots=True)
class Fighter:
    """A character or one member of a group of foes, as things stood when it was looked up."""

    ref: Ref
    name: str
    holder: Character | Foe
    tracks: dict[str, Track]  # those that count in this game
    is_down: bool

    @property
    def character(self) -> Character | None:
        return self.holder if isinstance(self.holder, Character) else None

    @property
    def foe(self) -> Foe | None:
        return self.holder if isinstance(self.holder, Foe) else None

    @property
    def is_hostile(self) -> bool:
        return self.foe is not None and not self.foe.is_ally

    @property
    def characters(self) -> list[Character]:
        """Whom a sentence about this fighter is about."""
        return [self.holder] if isinstance(self.holder, Character) else []


def foe_ref(seat: Seat, member: int | None = None) -> Ref:
    assert seat.foe
    return Ref(seat=seat.head, arrival=seat.foe.arrival, member=member)


def seat_of(fight: Fight, ref: Ref) -> Seat | None:
    if ref.character:
        return fight.encounter.seat_of(ref.character)
    seat = fight.encounter.seat(ref.seat)
    return seat if seat and seat.foe and seat.foe.arrival == ref.arrival else None


def named_by(fight: Fight, ref: Ref) -> list[Fighter]:
    """Returns the fighter or the whole group that `ref` points at, less any who have gone."""
    game = fight.game
    if character := fight.party.get(ref.character):
        return [Fighter(ref, character.name, character, game.tracks(character), game.is_down(character))]
    seat = None if ref.character else seat_of(fight, ref)
    if seat is None or (foe := seat.foe) is None:
        return []
    return [
        Fighter(foe_ref(seat, at), foe.member_name(at), foe, foe.tracks(at), foe.condition_of(at) == "down")
        for at in foe.present(ref.member)
    ]


def members(fight: Fight, *refs: Ref) -> list[Ref]:
    """Returns a `Ref` for each fighter that `named_by` would find, without looking up their numbers."""
    found = []
    for ref in refs:
        if ref.character:
            found += [ref] if ref.character in fight.party else []
        elif (seat := seat_of(fight, ref)) and seat.foe:
            found += [foe_ref(seat, index) for index in seat.foe.present(ref.member)]
    return found


def one(fight: Fight, ref: Ref) -> Fighter | None:
    return next(iter(named_by(fight, ref)), None)


def is_there(fight: Fight, ref: Ref) -> bool:
    """Whether they are seated in this fight, up or down."""
    return bool(seat_of(fight, ref) and members(fight, ref))


def refs_of(seat: Seat) -> list[Ref]:
    return [foe_ref(seat)] if seat.foe else [Ref(character) for character in seat.characters]


def standing(fight: Fight, *refs: Ref) -> list[Fighter]:
    found = {each.ref: each for ref in refs for each in named_by(fight, ref) if not each.is_down}
    return list(found.values())


def side(fight: Fight, *, of_foes: bool) -> list[Ref]:
    """Returns the seated characters and their allies, or the groups of foes that they fight."""
    return [
        ref
        for seat in fight.seats
        if not seat.twin_of and seat.is_hostile == of_foes
        for ref in refs_of(seat)
    ]


def groups(fight: Fight) -> list[Ref]:
    """Returns every group of foes, and of allies."""
    return [foe_ref(seat) for seat in fight.foe_seats]


def name_of(fight: Fight, ref: Ref) -> str:
    seat = seat_of(fight, ref)
    if seat and seat.foe:
        return seat.foe.name if ref.member is None else seat.foe.member_name(ref.member)
    return fight.party[ref.character].name


def with_holder(fight: Fight, ref: Ref, holder: Character | Foe) -> Fight:
    """Puts a changed character or foe in the place of the one that `ref` points at."""
    return fight.with_foe(ref.seat, holder) if isinstance(holder, Foe) else fight.with_character(holder)
