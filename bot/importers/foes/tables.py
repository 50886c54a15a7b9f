"""A table of foes, whose cells would otherwise be taken for a list of names."""

import csv
import re
import unicodedata
from itertools import zip_longest

from bot.importers.cells import with_line_breaks
from bot.importers.declared import under_labels
from bot.importers.foes.brackets import without_declared
from bot.importers.foes.draft import Draft
from bot.importers.foes.labels import find_stats, read_stat
from bot.importers.foes.lists import Read
from bot.importers.foes.names import MAX_HEADING, name_and_count
from bot.importers.foes.stats import Stat
from bot.importers.foes.values import HP
from bot.importers.labels import Labels
from bot.importers.text import at
from bot.rules.game.fields import Shape
from bot.rules.names import listed, quoted, tidy
from bot.rules.refusal import Refusal

MAX_TITLE_LINES = 5
MAX_ROWS = 200
MAX_HEADER = 500
_NAME = re.compile(r"(?:foe |monster )?names?|foes?|monsters?|creatures?|npcs?|enem(?:y|ies)", re.I)
_SPACES = re.compile(r"(?<=\S) {2,}")  # what tabs turn into on their way through a chat message
_ACCOUNTANTS_MINUS = re.compile(r"\([0-9.]++\)|[0-9.]++-")  # (2) or 2-
_COUNT_SIGNS = dict.fromkeys(("#", "x", "×"), "Count")
_STAT = re.compile(rf"{HP}|ac|armou?r class|hd|hit dice|init(?:iative)?|agi(?:lity)?|atk|count", re.I)


def read_table(text: str, labels: Labels) -> list[Read] | None:
    """The rows under a header such as "Name, AC, HP", if there is one."""
    lines = text.split("\n")
    filled = [(number, line) for number, line in enumerate(lines[:100], 1) if line.strip()]
    for number, line in filled[:MAX_TITLE_LINES]:
        is_spaced = not re.search(r"[\t|;,]", line)
        for delimiter in "\t|;,":
            cells = (_SPACES.sub("\t", line) if is_spaced else line)[:MAX_HEADER].split(delimiter)
            header = [_COUNT_SIGNS.get(cell, cell) for cell in (tidy(cell).strip('"*') for cell in cells)]
            if (names := _column_of_names(header, labels)) is not None:
                below = [_SPACES.sub("\t", row) if is_spaced else row for row in lines[number:]]
                if is_spaced and any(row.strip() and row.count("\t") < len(header) - 1 for row in below):
                    raise Refusal("I can't tell which of that table's cells are empty. Put a - in each.")
                return _rows(header, names, below, delimiter, number, labels)
            if sum(map(bool, map(_STAT.fullmatch, header))) > 1 and number == filled[0][0]:
                raise Refusal(f"Line {number}: That table has no column of names. Head one with Name.")
    return None


def is_read_column(label: str, labels: Labels) -> bool:
    label = _COUNT_SIGNS.get(label, label)
    return bool(_NAME.fullmatch(label) or _stat(label) or under_labels(labels, [(label, "")]))


def _column_of_names(header: list[str], labels: Labels) -> int | None:
    """The one that says so, or else a first one such as "Animal" or "Type" before a row of labels."""
    are_labels = [bool(_STAT.fullmatch(cell) or labels.is_games_own(cell)) for cell in header]
    named = next((index for index, cell in enumerate(header) if _NAME.fullmatch(cell)), None)
    if named is not None:
        return named if any(are_labels) else None
    first = next((index for index, cell in enumerate(header) if cell), 0)
    label = labels.find(header[first])
    is_heading = header[first].isalpha() and (not are_labels[first] or (label and label.shape is Shape.WORDS))
    others = are_labels[first + 1 :]
    return first if is_heading and sum(others) >= max(2, len(others) / 2) else None


def _stat(label: str) -> Stat | None:
    if not re.fullmatch(r"[a-z. -]++", label, re.I):
        return None
    samples = (f"{label}: {value}" for value in ("1", "d6", "+1"))
    found = (found for sample in samples for found in find_stats(sample, sample))
    return next((one.stat for one in found if one.start == 0), None)


def _rows(
    header: list[str], names: int, lines: list[str], delimiter: str, above: int, labels: Labels
) -> list[Read]:
    header = ["" if index == names else label for index, label in enumerate(header)]
    stats = [None if labels.is_games_own(label) else _stat(label) for label in header]
    is_read = [stat or under_labels(labels, [(label, "")]) for label, stat in zip(header, stats, strict=True)]
    unknown = [quoted(label) for n, label in enumerate(header) if label and not is_read[n]]
    caveats = [f"Columns left out: {listed(unknown, most=4)}."] if unknown else []
    rows = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    foes = []
    try:
        for row in filter(lambda row: re.search(r"\w", "".join(row)), rows):
            with at(f"line {above + rows.line_num}"):
                if "".join(row[len(header) :]).strip() or len(row) <= names:
                    raise Refusal("This row doesn't fit the header. Put quotes round a cell that has commas.")
                if re.fullmatch(r"totals?:?|sum", row[names].strip(), re.I):
                    caveats.append("Left out the row of totals.")
                else:
                    foes.append(_foe(row[names], header, stats, [*map(with_line_breaks, row)], labels))
            if len(foes) > MAX_ROWS:
                raise Refusal(f"That table has more than {MAX_ROWS} rows. Send only this fight's.")
    except csv.Error:
        raise Refusal("I can't read that table. Send a list or stat blocks as plain text.") from None
    if not foes:
        raise Refusal("That table has only a header. Add a row for each foe.")
    foes[0][1][:0] = caveats
    return foes


def _foe(name: str, header: list[str], stats: list[Stat | None], row: list[str], labels: Labels) -> Read:
    draft = Draft(labels, is_copied=True, written=under_labels(labels, zip(header, row, strict=False)))
    for label, stat, cell in zip_longest(header, stats, row, fillvalue=None):
        value = tidy(cell or "")
        if stat and value.lower() not in ("", "-", "n/a"):
            if re.fullmatch(r"[+-]?\d{1,9}(?:\.0+)?", value):  # as a spreadsheet may write it
                value = unicodedata.normalize("NFKC", value).partition(".")[0]
            if stat.key in ("init", "sv", "ac") and _ACCOUNTANTS_MINUS.fullmatch(value):
                raise Refusal(f"I can't tell if {quoted(value)} is below 0. Write it like -2 or 2.")
            is_one_save = stat.key == "sv" and (label or "")[:1].lower() in "frw"
            read_stat(draft, stat, f"{label} {value}" if is_one_save else value)
    name_and_count(draft, draft.without_marks(without_declared(tidy(name[:MAX_HEADING]), draft)))
    return draft.finished()
