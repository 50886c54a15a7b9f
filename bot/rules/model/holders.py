"""What characters and foes both have: tracks, counters, and a typed sheet for each game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self, TypeVar, get_args

from bot.rules.model.payloads import ByKey, Payload
from bot.rules.names import key
from bot.rules.refusal import Refusal

MAX_HIT_POINTS = 9999
MAX_POINTS = 99
MAX_COUNT = 9_999_999  # of a counter with no maximum of its own
MAX_COUNTERS = 30
HP = "HP"

Refill = Literal["fight", "rest", "night"]
REFILLS: tuple[Refill, ...] = get_args(Refill)

Condition = Literal["unhurt", "hurt", "badly hurt", "down", "gone"]

Dice = tuple[int, ...]
"""The sizes of some dice: (12, 4) is d12+d4."""


def dice_text(dice: Dice) -> str:
    return "+".join(f"d{sides}" for sides in dice)


class Track(NamedTuple):
    current: int
    max: int

    @property
    def is_full(self) -> bool:
        return self.current == self.max

    @property
    def condition(self) -> Condition:
        """All that players may know of a foe's hit points."""
        if self.current == 0:
            return "down"
        if self.is_full:
            return "unhurt"
        return "badly hurt" if self.current * 2 <= self.max else "hurt"

    @property
    def brief(self) -> str:
        """The track as 9/12, or just 12 while it is full."""
        return str(self.max) if self.is_full else str(self)

    @classmethod
    def parse(cls, text: str) -> "Track":
        """Reads 9/12, or 12 for a full track."""
        now, _, most = text.partition("/")
        return cls(int(now), int(most or now))

    def changed(self, by: int) -> "Track":
        return Track(max(0, min(self.max, self.current + by)), self.max)

    def resized(self, maximum: int) -> "Track":
        """Returns the track with a new maximum and the same wounds. That neither fells nor raises anyone."""
        return Track(max(1, maximum - (self.max - self.current)) if self.current else 0, maximum)

    def __str__(self) -> str:
        return f"{self.current}/{self.max}"


FactKind = Literal["sheet", "points", "track", "deed"]


class Fact(NamedTuple):
    """One of a character's values, as the history shows it and as a summary adds it up."""

    text: str
    kind: FactKind = "sheet"
    number: int = 0


@dataclass(frozen=True)
class Sheet(Payload):
    """One game's numbers for a character or a foe. Every field has a default, which makes the blank sheet."""

    @classmethod
    def of(cls, holder: "Holder") -> Self:
        """Returns the holder's sheet of this kind, or a blank one."""
        sheet = holder.sheets.get(cls.key)
        return sheet if isinstance(sheet, cls) else cls.blank()

    @property
    def is_armed(self) -> bool:
        """Whether it gives something to attack with."""
        return False

    def tracks(self) -> dict[str, Track]:
        """Returns the full tracks that it gives a foe, besides hit points."""
        return {}

    def facts(self) -> dict[str, Fact]:
        """Returns those of its values that play changes, by name."""
        return {}


C = TypeVar("C", bound="HasCounters")


@dataclass(frozen=True, slots=True)
class Counter:
    """A whole number that a character, a foe or a table gains and spends."""

    name: str  # shown, and stored
    start: int = 0  # until it is first set
    most: int = MAX_POINTS
    house_rule: str = ""  # the one that sets a new character's number, if any does
    refills: Refill | None = None  # when it goes back to the most

    @property
    def has_maximum(self) -> bool:
        return self.most < MAX_COUNT

    def amount(self, holder: "HasCounters") -> str:
        """Returns the holder's number as 12, or as 8/20 if there is a maximum."""
        return f"{self.of(holder)}/{self.most}" if self.has_maximum else str(self.of(holder))

    def of(self, holder: "HasCounters") -> int:
        return holder.counters.get(self.name, self.start)

    def set(self, holder: C, number: int) -> C:
        """Returns the holder with this number, kept between 0 and the most."""
        return replace(holder, counters={**holder.counters, self.name: max(0, min(self.most, number))})

    def add(self, holder: C, number: int) -> C:
        return self.set(holder, self.of(holder) + number)

    def filled(self, holder: C) -> C:
        """Returns the holder with its starting number written in, so that a change has a start."""
        return self.add(holder, 0)


@dataclass(frozen=True, slots=True, kw_only=True)
class HasCounters:
    counters: Mapping[str, int] = field(default_factory=dict)  # the numbers, by each `Counter`'s name
    own_counters: tuple[Counter, ...] = ()  # those that people made up; a game declares the rest

    def own_counter(self, name: str) -> Counter | None:
        return next((each for each in self.own_counters if key(each.name) == key(name)), None)

    def with_counter(self, counter: Counter, number: int) -> Self:
        """Returns the holder with this counter of its own, in place of any with the same name."""
        old = self.own_counter(counter.name)
        own = (
            [counter if each is old else each for each in self.own_counters]
            if old
            else [*self.own_counters, counter]
        )
        if len(own) > MAX_COUNTERS:
            raise Refusal(f"There is room for {MAX_COUNTERS} counters. Remove one with /count first.")
        numbers = self.without_counter(counter).counters
        return counter.set(replace(self, own_counters=tuple(own), counters=numbers), number)

    def without_counter(self, counter: Counter) -> Self:
        if (old := self.own_counter(counter.name)) is None:
            return self
        numbers = {name: number for name, number in self.counters.items() if name != old.name}
        return replace(self, counters=numbers, own_counters=tuple(c for c in self.own_counters if c != old))


@dataclass(frozen=True, slots=True, kw_only=True)
class Holder(HasCounters):
    """A character or a foe. It keeps every game's sheet, so a table that changes games loses nothing."""

    sheets: ByKey[Sheet] = field(default_factory=dict)

    @property
    def is_armed(self) -> bool:
        """Whether any of its sheets gives it something to attack with."""
        return any(sheet.is_armed for sheet in self.sheets.values())

    def with_sheet(self, sheet: Sheet) -> Self:
        """Returns the holder with this sheet in place of its kind. A blank one is not kept."""
        sheets = {**self.sheets, sheet.key: sheet}
        if sheet == type(sheet)():
            del sheets[sheet.key]
        return replace(self, sheets=sheets)


H = TypeVar("H", bound=Holder)
