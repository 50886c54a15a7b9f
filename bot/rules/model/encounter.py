"""One conflict: a deck, seats and rounds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from bot.rules.model.cards import Card, Deck
from bot.rules.model.foes import Foe
from bot.rules.model.house_rules import USUAL_DECK, DeckRules
from bot.rules.model.marks import Mark, Ref
from bot.rules.model.payloads import AnyKind, Payload

Verb = Literal["dealt", "won", "regained", "spent", "lost", "taken", "recovered"]


@dataclass(frozen=True)
class SeatState(Payload):
    """One game's notes on a seat, for the round. Every field has a default."""

    @classmethod
    def of(cls, seat: "Seat") -> Self:
        """Returns the seat's notes of this kind, or blank ones."""
        return seat.state if isinstance(seat.state, cls) else cls.blank()


@dataclass(frozen=True, slots=True)
class LastAttack:
    """A seat's last attack, which fills its next form in."""

    step: int
    round: int
    targets: tuple[Ref, ...]
    aim: str = ""
    means: str = ""
    is_written_out: bool = False  # so `means` is not what it was made with


@dataclass(frozen=True, slots=True)
class Seat:
    id: int
    characters: tuple[int, ...] = ()
    foe: Foe | None = None
    card: Card | None = None
    tucked: tuple[Card, ...] = ()  # bonus cards and Jokers
    has_started: bool = False  # what happens as its turn begins has happened
    has_acted: bool = False
    is_surprised: bool = False
    is_late: bool = False  # waits for the next deal
    is_holding: bool = False  # it has put its turn off, for as many rounds as it likes
    aside: tuple[Card, ...] = ()  # cards that it keeps apart from its own
    state: AnyKind[SeatState] | None = None
    twin_of: int | None = None  # a foe with several cards has a seat for each, and all hold the same foe
    last_attack: LastAttack | None = None
    actions: Mapping[int, int] = field(default_factory=dict)  # used this round, by `Ref.place`
    blows_left: Mapping[int, str] = field(
        default_factory=dict
    )  # of an action that ran out of targets, likewise

    @property
    def head(self) -> int:
        return self.twin_of or self.id

    @property
    def is_hostile(self) -> bool:
        """Whether it fights against the party, as any foe does that is not an ally."""
        return self.foe is not None and not self.foe.is_ally

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.aside if self.card is None else (self.card, *self.tucked, *self.aside)

    def with_state(self, state: SeatState) -> "Seat":
        """Returns the seat with these notes. Blank ones are not kept."""
        return replace(self, state=None if state == type(state)() else state)

    def with_kept_card(self, card: Card) -> "Seat":
        """Returns the seat with its card from the last round. The surprised sit out, and keep it aside."""
        return replace(self, aside=(card,)) if self.is_surprised else replace(self, card=card)

    def cleared(self) -> "Seat":
        """Returns the seat as a new round finds it. What is not named here lasts the fight."""
        return replace(
            self,
            card=None,
            tucked=(),
            has_started=False,
            has_acted=False,
            is_surprised=False,
            is_late=self.is_holding,
            aside=(),
            state=None,
            actions={},
            blows_left={},
        )


@dataclass(frozen=True, slots=True)
class Encounter:
    deck: Deck
    gm: int | None = None  # who dealt last, and is pinged for the foes
    round: int = 0  # 0 is the lobby
    seats: tuple[Seat, ...] = ()  # in the order in which they joined
    seats_made: int = 0
    acting: int | None = None
    picker: int | None = None  # in a hand-off with nobody acting: who picks, or None for the GM
    held: tuple[int, ...] = ()  # seats that were up when the GM let another go first
    has_begun: bool = False  # the round's first turn is over, or has been given to another
    is_opener_set: bool = False  # until the opener does something, a higher card that comes in opens instead
    is_round_over: bool = False
    opener: int | None = None  # the seat that was picked to open the next round, until that has begun
    deck_rules: DeckRules = USUAL_DECK  # as they were at the first deal
    marks: tuple[Mark, ...] = ()
    since: int = field(default=0, compare=False)  # the step that opened it
    left: tuple[int, ...] = ()  # characters that gave up a seat in this round
    # By character, then by what was won or lost.
    totals: Mapping[int, Mapping[str, Mapping[Verb, int]]] = field(default_factory=dict)

    @property
    def is_lobby(self) -> bool:
        return self.round == 0

    @property
    def is_in_play(self) -> bool:
        return not self.is_lobby and not self.is_round_over

    @property
    def is_opening(self) -> bool:
        return not self.is_lobby and not self.has_begun

    @property
    def is_picking(self) -> bool:
        return self.is_in_play and self.acting is None

    @property
    def turn(self) -> tuple[object, ...]:
        """A value that differs between any two turns, and not because points were spent or someone joined."""
        return (self.round, self.acting, self.picker, self.is_round_over)

    @property
    def characters(self) -> tuple[int, ...]:
        return tuple(character for seat in self.seats for character in seat.characters)

    def seat(self, seat_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == seat_id), None)

    def seat_of(self, character: int) -> Seat | None:
        return next((seat for seat in self.seats if character in seat.characters), None)
