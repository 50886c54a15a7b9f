"""What people call each field, and reading the values under the labels of a game's own fields."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from bot.games import FIELDS, GAMES, USUAL
from bot.importers.dcc import customs
from bot.importers.values import (
    Caveats,
    Values,
    check_length,
    is_blank,
    join_with_slash,
    read_current_and_max,
    squeeze,
)
from bot.rules.game.edits import kept_fields
from bot.rules.game.fields import UNLABELLED, Known, Shape, SheetField, Written, field_taking, read_fields
from bot.rules.game.game import Game
from bot.rules.names import quoted, tidy
from bot.rules.refusal import Refusal

PLAYER_COLUMN = "Highcard player"  # only our own CSV has these two
GAME_COLUMN = "Highcard game"
_ENOUGH_TO_TELL = 20_000  # characters
_MAY_BE_LABELS = re.compile(r"[A-Za-z][A-Za-z _-]{0,60}?(?= *+(?:[:=,;|\t\"]|[+-]?d?[0-9]|$))", re.MULTILINE)
_OF_EVERY_GAME = {
    "name": (
        Shape.WORDS,
        "name, names, character, character name, char, char name, pc, pc name, hero, hero name, knight, "
        "full name",
    ),
    "occupation": (
        Shape.WORDS,
        "occupation, occ, occ title, job, profession, 0-level occupation, former occupation, occupation name",
    ),
    "benched": (Shape.LIST, "benched"),
    "player": (Shape.LIST, PLAYER_COLUMN),
    "game": (Shape.LIST, GAME_COLUMN),
}
_WITH_A_MAXIMUM = {
    "{}": "{} score",
    "current {}": "current {}, {} current, cur {}, {} now",
    "max {}": "max {}, {} max, maximum {}, base {}, {} base, total {}",
}
COMMON_FIELDS = {key: field for key, field in kept_fields(FIELDS).items() if field.is_common}
NOTE_LABEL = re.compile(r"(?:^|[,;]) ?notes? ?:", re.IGNORECASE)  # all that follows is words
# These may be given in several places, which add up.
COMMON_LISTS = {key for key, field in COMMON_FIELDS.items() if field.shape is Shape.LIST} - customs.READ_APART
_LeaveOut = Callable[[str], None] | None  # takes what can't be read; with None, that is refused
_NAME_AND_FIGURE = re.compile(r"([A-Z][^0-9:]{1,30}) d?[0-9]{1,2}(?:[+-][0-9])?(?: \(\w\))?")  # Notice d6


@dataclass(frozen=True, slots=True)
class Label:
    """What a label means. One with no field is of every game, or is known only to be passed over."""

    key: str
    shape: Shape
    is_kept: bool
    field: SheetField | None = None

    @property
    def is_games_own(self) -> bool:
        """Whether its declaration alone reads it. The common fields bear on each other, and have customs."""
        return self.field is not None and not self.field.is_common


def _spellings_of(field: SheetField) -> list[str]:
    key = [field.key] if field.is_stored else []  # as our CSV heads its column
    return [field.label, *key, *filter(None, field.spellings.split(", "))]


class Labels:
    """The labels of a game's fields, over those of the fields that are common to all games."""

    def __init__(self, fields: tuple[SheetField, ...]) -> None:
        self.fields = fields
        common = [field for field in FIELDS if field.is_common]
        self.by_spelling = {squeeze(text): label for text, label in _spelt_labels([*common, *fields])}
        self._common_keys = {label.key for label in self.by_spelling.values() if not label.is_games_own}
        self._common_keys -= {label.key for label in self.by_spelling.values() if label.is_games_own}
        self.starts = {spelling[:end] for spelling in self.by_spelling for end in range(1, len(spelling) + 1)}

    def find(self, text: str) -> Label | None:
        return self.by_spelling.get(squeeze(text))

    def key(self, text: str) -> str | None:
        """Returns the key that a label means, or None unless it is of something that we keep."""
        label = self.find(text)
        return label.key if label and label.is_kept else None

    def is_games_own(self, text: str) -> bool:
        label = self.find(text)
        return label is not None and label.is_games_own

    def field_taking(self, text: str) -> SheetField | None:
        return field_taking(self.fields, text)

    def is_common(self, key: str) -> bool:
        """Whether the key is of a common field, or of a name or the like, which every game has."""
        return key in self._common_keys

    def has(self, key: str) -> bool:
        """Whether the game itself keeps it."""
        return any(field.key == key and not field.is_unused for field in self.fields)

    @property
    def reads_weapons(self) -> bool:
        """Whether attacks are the common kind. A game may have its own, or no use for any."""
        return not self.is_games_own("attacks")


def _spelt_labels(fields: Iterable[SheetField]) -> Iterator[tuple[str, Label]]:
    """Yields each spelling with its label. Of two that are spelt alike, the later is meant."""
    for key, (shape, spellings) in (customs.PASSED_OVER | _OF_EVERY_GAME).items():
        yield from (
            (spelling, Label(key, shape, key in _OF_EVERY_GAME)) for spelling in spellings.split(", ")
        )
    for field in fields:
        is_kept = not field.is_unused and field.key not in customs.READ_APART
        for spelling in _spellings_of(field):
            yield spelling, Label(field.key, field.shape, is_kept, field)
            if not (field.is_common or field.has_maximum):
                yield f"{spelling} value", Label(field.key, field.shape, is_kept, field)
            for key, forms in _WITH_A_MAXIMUM.items() if field.has_maximum else ():
                label = Label(key.format(field.key), field.shape, is_kept, field)
                yield from ((form.format(spelling), label) for form in forms.split(", "))


_labels = cache(Labels)


def labels_of(game: Game | None) -> Labels:
    """Returns the labels for a game's characters or, with no game, only the common ones."""
    return _labels(game.character_fields if game else ())


def foe_labels_of(game: Game) -> Labels:
    return _labels(game.foe_fields)


def guess_game(text: str, at_table: Game | None = None) -> Game:
    """Returns the table's game, unless the text has more labels of another, and some that only it knows."""
    phrases = (found[0].split() for found in _MAY_BE_LABELS.finditer(text, 0, _ENOUGH_TO_TELL))
    written = {squeeze("".join(words[-count:])) for words in phrases for count in (1, 2, 3)}
    usual = at_table or USUAL
    strange = written - _labels(usual.fields).by_spelling.keys()

    def among(spellings: set[str], fields: Iterable[SheetField]) -> int:
        return sum(not spellings.isdisjoint(map(squeeze, _spellings_of(field))) for field in fields)

    def is_likely(game: Game) -> bool:
        if at_table is None:
            # What only adds to another field, as a weapon's damage does, is in every game's sheets.
            return among(strange, (f for f in game.fields if f.place or f.is_unused)) > 0
        return among(strange, (field for field in game.fields if field.is_stored and not field.is_fixed)) > 1

    return max((usual, *filter(is_likely, GAMES.values())), key=lambda game: among(written, game.fields))


# A layout is the same in any game, so the labels of all of them help to find it.
OF_ANY_GAME = Labels(tuple(sorted(FIELDS, key=lambda field: not field.is_unused)))
label_for, key_for = OF_ANY_GAME.find, OF_ANY_GAME.key


def common_values(cells: Iterable[tuple[str, str, str]], caveats: Caveats) -> dict[str, str]:
    """Gathers each label, key and text into values. Lists add up, and otherwise the first one wins."""
    values: dict[str, str] = {}
    for label, key, text in cells:
        old = values.get(key, "")
        if is_blank(old) and not customs.is_augur(key, text):
            values[key] = text
        elif key in COMMON_LISTS and not old.endswith("}"):  # JSON takes no more
            values[key] = f"{old}\n{text}"
        elif text != old and not is_blank(text):
            caveats.leave_out(quoted(label), text)
    return values


def own_values(labels: Labels, cells: Iterable[tuple[str, str]]) -> list[Written]:
    """Picks the game's own fields out of a row under its header, or an object's keys and values."""
    found = ((labels.find(label), text) for label, text in cells)
    return [(label.key, text) for label, text in found if label and label.is_games_own and label.is_kept]


def read_own_values(
    labels: Labels, written: Sequence[Written], leave_out: _LeaveOut, known: Known
) -> dict[str, str]:
    """Returns checked text by key. A blank in a file says nothing, but a typed "none" clears a field."""
    figures = {field.key for field in labels.fields if field.shape.is_figure}
    given = [
        (key, unicodedata.normalize("NFKC", check_length(text)) if key in figures else text)
        for key, text in written
        if leave_out is None or not is_blank(text)
    ]
    for field in (field for field in labels.fields if field.has_maximum and field.is_stored):
        keys = (field.key, f"current {field.key}", f"max {field.key}")
        if score := {key: text for key, text in given if key in keys}:
            given = [each for each in given if each[0] not in keys]
            given += _join_score(field, score, leave_out)
    unused = {field.key for field in labels.fields if field.is_unused}
    if leave_out:  # `unused_labels` names these
        given = [(key, text) for key, text in given if key or not _NAME_AND_FIGURE.fullmatch(text)]
        starts = {(key, text.partition("+")[0]) for key, text in given if "+" in text[1:]}
        given = [each for each in given if each not in starts]  # "d20" beside "d20+d14"
    # What is common to all games may bear on each other, so its reader checks it.
    fields = [replace(field, check=tidy) if field.is_common else field for field in labels.fields]
    return read_fields(fields, [each for each in given if each[0] not in unused], known, leave_out)


def unused_labels(labels: Labels, written: Iterable[Written]) -> list[str]:
    """Returns the names of what was given and is of no use in play."""
    unused = {field.key: field.label for field in labels.fields if field.is_unused}
    given = [(key, text) for key, text in written if not is_blank(text)]
    others = (_NAME_AND_FIGURE.fullmatch(text) for key, text in given if key == UNLABELLED)
    names = [*(unused[key] for key, _ in given if key in unused), *(found[1] for found in others if found)]
    return list(dict.fromkeys(names))


def _join_score(field: SheetField, score: Values, leave_out: _LeaveOut) -> list[Written]:
    """Makes one value, such as 9/12, of a score's current and maximum values."""
    if all(map(is_blank, score.values())):
        return [(field.key, "none")]
    try:
        return [(field.key, join_with_slash(read_current_and_max(field.key, field.label, score)) or "")]
    except Refusal:
        if leave_out is None:
            raise
        leave_out(f"{field.label} {', '.join(score.values())}")
        return []


def label_pattern(key: str) -> str:
    """Returns a pattern for a common field's labels, the longest first."""
    spellings = _spellings_of(COMMON_FIELDS[key])
    words = (re.split("[- ]", spelling.lower()) for spelling in sorted(spellings, key=len, reverse=True))
    return f"(?:{'|'.join('[- ]?'.join(each) for each in words)})"


HP_LABEL = label_pattern("hp")
