"""A field of a sheet, declared once. Forms, sheets, every importer and both exports read the declaration."""

import re
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Literal

from bot.rules.game.actors import Actor
from bot.rules.model.characters import Character
from bot.rules.model.foes import Foe
from bot.rules.model.holders import HP, MAX_HIT_POINTS, Counter, FactKind, H, Holder, Sheet, Track
from bot.rules.names import quoted, split_outside, tidy
from bot.rules.refusal import Refusal, within

MAX_WRITTEN = 6000  # characters for one field
MAX_ITEMS = 100  # in one list
NONE = ("none", "-")  # clears a field
UNLABELLED = ""

Written = tuple[str, str]
"""A field's key, or UNLABELLED, and the text that was given."""

Known = Mapping[str, str]
"""The text of the same sheet's other fields, by key."""

_NUMBER = re.compile(
    r"""
    (?P<number> [+-]?[0-9]{1,4} ) (?:[.,]0+)?  # 5, or 5.0 from a spreadsheet
    (?: \ ?\( [^()]* \) )?  # 5 (leather)
    """,
    re.VERBOSE,
)


class Shape(Enum):
    """What follows a label, which tells where its value ends in a line of text."""

    NUMBER = auto()
    DIE = auto()
    WORDS = auto()  # a few, and the next label may follow after a mere space
    LIST = auto()  # may have numbers and the words of labels in it
    PROSE = auto()  # may even describe somebody else

    @property
    def is_figure(self) -> bool:
        return self in (Shape.NUMBER, Shape.DIE)


@dataclass(frozen=True, slots=True)
class Prompt:
    """A line of a form."""

    key: str
    label: str
    hint: str = ""
    default: str = ""
    choices: tuple[str, ...] = ()
    is_number: bool = False
    is_spare: bool = False  # left out first, where a form would be too long
    stands_for_choice: bool = False  # of an attack, so it is needed where there is nothing to pick
    shared_label: str = ""  # for a menu that several characters share, if the label is about one of them


class Place(ABC):
    """Where a character or a foe keeps a field's value. Text crosses it in the form that `check` returns."""

    @abstractmethod
    def get(self, holder: Holder) -> str:
        """Returns the value as text, which is empty if it is not set."""

    @abstractmethod
    def put(self, holder: H, text: str) -> H:
        """Returns the holder with this value. Empty text clears it."""

    def rebased(self, shown: str, typed: str, now: str) -> str:
        """Returns what was typed over the shown value, with what has happened to that value since."""
        if not all(re.fullmatch("[0-9]+(?:/[0-9]+)?", text) for text in (shown, typed, now)):
            return typed
        old, new, current = map(Track.parse, (shown, typed, now))
        number, most = (max(0, n + c - o) for o, n, c in zip(old, new, current, strict=True))
        return f"{min(number, most)}/{most}" if "/" in typed + now else str(number)


@dataclass(frozen=True)
class OnSheet(Place):
    """A field of a game's sheet or, with `entry`, one entry of a mapping there."""

    sheet: type[Sheet]
    name: str
    parse: Callable[[str], Any] = str
    format: Callable[[Any], str] = str
    entry: str = ""

    def get(self, holder: Holder) -> str:
        value = getattr(self.sheet.of(holder), self.name)
        value = value.get(self.entry) if self.entry else value
        return "" if value is None else self.format(value)

    def put(self, holder: H, text: str) -> H:
        sheet = self.sheet.of(holder)
        if self.entry:
            entries = {**getattr(sheet, self.name), self.entry: self.parse(text) if text else None}
            value: Any = {entry: each for entry, each in entries.items() if each is not None}
        else:
            value = self.parse(text) if text else getattr(self.sheet(), self.name)
        return holder.with_sheet(replace(sheet, **{self.name: value}))


@dataclass(frozen=True)
class InCounter(Place):
    counter: Counter

    def get(self, holder: Holder) -> str:
        return str(self.counter.of(holder))

    def put(self, holder: H, text: str) -> H:
        return self.counter.set(holder, int(text or 0))


class _HitPoints(Place):
    """A lone number is the maximum, and keeps the wounds. For a group it is each member's."""

    def get(self, holder: Holder) -> str:
        return str(holder.tracks.get(HP, "")) if isinstance(holder, Character) else ""

    def put(self, holder: H, text: str) -> H:
        if isinstance(holder, Character):
            if not text:
                return replace(holder, tracks={name: t for name, t in holder.tracks.items() if name != HP})
            written = Track.parse(text)
            track = written if "/" in text else holder.tracks.get(HP, written).resized(written.max)
            return replace(holder, tracks={**holder.tracks, HP: track})
        assert isinstance(holder, Foe)
        if not text:
            return replace(holder, members=(None,) * len(holder.members))
        foe: Foe = holder
        for index in range(len(foe.members)):
            foe = foe.with_hit_points(index, Track.parse(text).max)
        return replace(holder, members=foe.members, plights=foe.plights)


@dataclass(frozen=True, slots=True)
class Played:
    """Marks a field that play changes, and that a sheet imported again must not put back unasked."""

    remembered_in: str  # the key of the field that keeps what was last imported
    keys: tuple[str, ...]  # under which an edit gives it: the current value, then any maximum


@dataclass(frozen=True, slots=True)
class SheetField:
    key: str
    label: str
    check: Callable[[str], str] = tidy  # returns the text in its one plain form, or refuses it
    spellings: str = ""  # other labels, with commas between
    shape: Shape = Shape.NUMBER
    of: Literal["characters", "foes", "both"] = "characters"
    place: Place | None = None  # without one it is not kept, though it may give other fields
    is_common: bool = False  # read in every game's files, and a column of every export
    is_fixed: bool = False  # a seated foe's can't be changed as text
    has_maximum: bool = False  # 9/12, or a label each for the current value and the maximum
    is_signed: bool = False  # so that +1 is its value, and no score's modifier
    bare: str = ""  # a pattern for a value that needs no label, such as "wild card"
    takes_words: bool = False  # that stand among a foe's numbers, and that nothing else takes
    gives: Callable[[str, Known], Iterable[Written]] | None = None  # for its text, or beside it if common
    foundry: Callable[[Actor], str] | None = None
    played: Played | None = None
    kind: FactKind = "sheet"  # for the history, which adds up points and tracks
    said_as: str | None = ""  # in an edit's sentence, if not by its label; None where it goes unsaid
    if_unset: str = "not set"  # there
    shown: Callable[[Holder], str] | None = None  # on a sheet and a form, where its text alone won't do
    is_in_every_actor: bool = False  # so one without it is of another game
    heading: str | None = ""  # shared on a sheet with other fields; None where its part shows it
    remark: str = ""  # for whoever types a value, which goes in the braces
    option: str = ""  # its name in forms, and in slash commands; only a field with one is on a form
    is_for_cards: bool = False  # so Join asks for it even at a table that wants only cards
    is_on_foe_form: bool = False  # so an import says when a stat block lacks it
    hint: str = ""
    default: str = ""
    choices: tuple[str, ...] = ()

    @property
    def is_stored(self) -> bool:
        """Whether it is kept, and only in its own game's files."""
        return self.place is not None and not self.is_common

    @property
    def is_unused(self) -> bool:
        return self.place is None and self.gives is None

    @property
    def is_whole_number(self) -> bool:
        """Whether a form takes only digits for it."""
        return self.shape is Shape.NUMBER and (self.is_common or self.kind == "points")

    @property
    def prompt(self) -> Prompt:
        key = self.option or self.key
        return Prompt(key, self.label, self.hint, self.default, self.choices, self.is_whole_number)

    def get(self, holder: Holder) -> str:
        """Returns the holder's value as `check` would spell it, which is empty if it is not set."""
        return self.place.get(holder) if self.place else ""

    def put(self, holder: H, text: str) -> H:
        """Returns the holder with this value, or refuses it."""
        assert self.place
        return self.place.put(holder, text and self.check(text))

    def rebased(self, shown: str, typed: str, holder: Holder) -> str:
        """Returns what was typed over the shown value, keeping what play has done to the holder since."""
        assert self.place
        is_played = self.kind != "sheet" or self.has_maximum or self.shape is Shape.LIST
        if (now := self.get(holder)) == shown or not is_played:
            return typed
        if "/" in shown and typed.isdecimal():  # a lone maximum, which keeps the wounds by itself
            return typed
        return self.place.rebased(shown, typed, now)

    def text_of(self, holder: Holder) -> str:
        """Returns the holder's value as a sheet shows it."""
        return self.shown(holder) if self.shown else self.get(holder)


def number(label: str, low: int, high: int) -> Callable[[str], str]:
    def check(text: str) -> str:
        if text.strip().lower() in NONE:
            return ""
        if not (match := _NUMBER.fullmatch(text.strip())):
            raise Refusal(f"{label} is a number, and {quoted(text)} is not one.")
        return str(within(label, int(match["number"]), low, high))

    return check


def whole_number(what: str, low: int, high: int) -> Callable[[str], str]:
    """Returns a check for a number that can't be cleared."""

    def check(text: str) -> str:
        if not re.fullmatch("[+-]?[0-9]{1,12}", text.strip()):
            raise Refusal(f"{what} is a number, and {quoted(text)} is not one.")
        return str(within(what, int(text), low, high))

    return check


def track_check(name: str, most: int) -> Callable[[str], str]:
    """Returns a check for a track such as 9/12, or for its maximum alone."""

    def check(text: str) -> str:
        now, slash, maximum = text.rpartition("/")
        maximum = whole_number(name, 1, most)(maximum)
        return f"{whole_number(f'Current {name}', 0, int(maximum))(now)}/{maximum}" if slash else maximum

    return check


def counter_field(
    counter: Counter, *, option: str = "", foundry: Callable[[Actor], str] | None = None
) -> SheetField:
    return SheetField(
        counter.name,
        counter.name,
        number(counter.name, 0, counter.most),
        place=InCounter(counter),
        kind="points",
        foundry=foundry,
        heading=None,
        option=option,
    )


def unused(shape: Shape, *labels: str) -> tuple[SheetField, ...]:
    """Declares labels that the books print and the bot skips. Other spellings follow a label after commas."""
    parted = (label.partition(", ") for label in labels)
    return tuple(
        SheetField(label.lower(), label, spellings=others, shape=shape, of="both")
        for label, _, others in parted
    )


HIT_POINTS = SheetField(
    "hp",
    HP,
    track_check(HP, MAX_HIT_POINTS),
    "hps, hit points, hit pts, health, health points, life points, hit point, hit points hp",
    of="both",
    place=_HitPoints(),
    is_common=True,
    is_fixed=True,
    has_maximum=True,
    foundry=lambda actor: actor.score("attributes.hp"),
    kind="track",
    said_as=HP,
    option="hp",
)


def read_fields(
    fields: Sequence[SheetField],
    written: Iterable[Written],
    known: Known,
    leave_out: Callable[[str], None] | None = None,
) -> dict[str, str]:
    """Returns checked text by key. What can't be read is refused, unless there is a way to leave it out."""
    by_key = {field.key: field for field in fields}
    texts = _gather(by_key, (_with_key(fields, *each) for each in written), leave_out)
    given: list[Written] = []
    for key, text in texts.items():
        field = by_key.get(key)
        given += [(key, text)] if not field or not field.gives or field.is_common else []
        given += field.gives(text, {**known, **texts}) if field and field.gives else []
    read = {}
    for key, text in _gather(by_key, given, leave_out).items():
        if (value := _check_value(by_key[key], text, leave_out) if key in by_key else text) is not None:
            read[key] = value
    return read


def items_of(text: str) -> list[str]:
    return split_outside(r"[,;\n]", text)


def sheet_lines(fields: Iterable[SheetField], holder: Holder) -> list[tuple[str, ...]]:
    """Returns a heading and its details for the fields that are set and that no part shows itself."""
    lines: dict[str, list[str]] = {}
    for field in fields:
        if field.heading is not None and field.is_stored and (text := field.text_of(holder)):
            detail = f"{field.label} {text}" if field.heading else text
            lines.setdefault(field.heading or field.label, []).append(detail)
    return [(heading, *details) for heading, details in lines.items()]


def field_taking(fields: Iterable[SheetField], text: str) -> SheetField | None:
    """Returns the field that takes this value with no label, if any does."""
    return next((f for f in fields if f.bare and re.fullmatch(f.bare, text, re.IGNORECASE)), None)


def _with_key(fields: Sequence[SheetField], key: str, text: str) -> Written:
    if key:
        return key, text
    taker = field_taking(fields, text)
    return taker.key if taker else UNLABELLED, text


def _gather(
    fields: Mapping[str, SheetField], written: Iterable[Written], leave_out: Callable[[str], None] | None
) -> dict[str, str]:
    """Returns the text by key. A list may be given in several places, and anything else only once."""
    texts: dict[str, str] = {}
    for key, text in written:
        field = fields.get(key)
        if field and key in texts and field.shape in (Shape.LIST, Shape.PROSE):
            texts[key] += f"\n{text}"
        elif key == UNLABELLED or texts.setdefault(key, text) != text:
            if leave_out is None and field:
                raise Refusal(f"{field.label} is given twice. Keep one.")
            if leave_out is None:
                raise Refusal(f"I can't read {quoted(text)}. Give a field's name, then its number or dice.")
            leave_out(f"{field.label} {text}" if field else text)
        if field and len(texts[key]) > MAX_WRITTEN:
            raise Refusal(f"{field.label} is too long. Keep it to {MAX_WRITTEN:,} characters.")
    return texts


def _is_refused(field: SheetField, lines: Sequence[str]) -> bool:
    with suppress(Refusal):
        field.check("\n".join(lines))
        return False
    return True


def _check_value(field: SheetField, text: str, leave_out: Callable[[str], None] | None) -> str | None:
    try:
        return field.check(text)
    except Refusal:
        if leave_out is None:
            raise
    if field.shape not in (Shape.LIST, Shape.PROSE):
        leave_out(f"{field.label} {text}")
        return None
    if field.shape is Shape.PROSE and not field.gives:  # a note, which keeps as much as fits
        lines = text.splitlines()
        fitting = bisect(range(len(lines)), False, key=lambda at: _is_refused(field, lines[: at + 1]))
        for line in lines[fitting:]:
            leave_out(line)
        return field.check("\n".join(lines[:fitting])) if fitting else None
    readable = []
    items = items_of(text)
    if len(items) > MAX_ITEMS:
        raise Refusal(f"{field.label} has over {MAX_ITEMS} entries. Give fewer.")
    for item in items:
        try:
            readable.append(field.check(item))
        except Refusal:
            leave_out(item)
    while readable:  # too many, or two that rule each other out
        with suppress(Refusal):
            return field.check(", ".join(filter(None, readable)))
        leave_out(readable.pop())
    return None
