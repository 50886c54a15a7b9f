"""Pointing at a character or a foe, and the marks that they bear."""

from collections.abc import Set
from dataclasses import dataclass, field
from typing import Literal

from bot.rules.model.holders import HP
from bot.rules.model.payloads import AnyKind, Payload
from bot.rules.names import counted

MAX_MARKS = 10  # on one bearer
MAX_LASTING = 50  # on one character, besides
MAX_IN_A_FIGHT = 200
MAX_MARK = 50  # characters
MAX_ROUNDS = 100

Until = Literal["fight", "rest", "cured"]


@dataclass(frozen=True, slots=True)
class Ref:
    """A character, a foe or a group. Unlike a name, no rename, undo or later fight turns it to another."""

    character: int = 0
    seat: int = 0
    arrival: int = field(default=0, compare=False)  # of the seat's foe
    member: int | None = None  # None is the whole group

    @property
    def group(self) -> "Ref":
        return Ref(self.character, self.seat, self.arrival)

    @property
    def place(self) -> int:
        """A number that tells the members of one seat apart."""
        return self.character or self.member or 0

    @property
    def numbers(self) -> tuple[int, ...]:
        """The numbers for a button's id, which takes one member."""
        return self.character, self.seat, self.arrival, self.member or 0

    @classmethod
    def from_numbers(cls, character: int, seat: int, arrival: int, member: int) -> "Ref":
        return cls(character) if character else cls(0, seat, arrival, member)

    def covers(self, other: "Ref") -> bool:
        return self in (other, other.group)

    def is_among(self, named: Set["Ref"]) -> bool:
        """Whether it is named, itself or as one of its group."""
        return self in named or self.group in named


@dataclass(frozen=True)
class Meaning(Payload):
    """What a game reads in a mark's words as it is put on, such as a level of disapproval."""


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A number, dice or steps along the dice chain, and the rolls or the defence that they go on."""

    on: str  # the key of a game's `Subject`
    amount: int  # the number, or how many dice or steps; below 0 they are taken off
    sides: int = 0  # of the dice
    is_steps: bool = False
    is_for_attackers: bool = False  # it goes on the rolls of whoever attacks its bearer

    @property
    def size(self) -> str:
        """Such as +2, -1d4 or +1d."""
        return f"{self.amount:+}{'d' if self.sides or self.is_steps else ''}{self.sides or ''}"


@dataclass(frozen=True, slots=True)
class Mark:
    """A word or phrase on someone, such as "stunned" or "Bless +1"."""

    bearer: Ref
    text: str
    rounds: int | None = None  # turns that its bearer has yet to begin; it ends with the last of them
    damage: str = ""  # dice, as each of those turns begins
    track: str = HP
    skips: bool = False  # those turns are lost
    is_running: bool = False  # one of them is under way
    until: Until = "fight"  # one that lasts longer is kept with its character
    meaning: AnyKind[Meaning] | None = None
    adjustments: tuple[Adjustment, ...] = ()  # as they were read when it was put on
    ends_as_turn_begins: bool = False
    condition: str = ""  # the name of the game's `KnownMark` that its words were read as

    def __str__(self) -> str:
        if self.rounds is None:
            return self.text
        return f"{self.text} ({counted(self.rounds + self.is_running, 'round')})"
