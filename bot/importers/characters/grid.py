"""Finding a spreadsheet's header, and cutting its rows into cells."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.importers.cells import with_line_breaks
from bot.importers.characters.headings import is_name
from bot.importers.labelled import mentions
from bot.importers.labels import OF_ANY_GAME, key_for, label_for, labels_of, squeezed, word_set
from bot.rules.refusal import Refusal

MAX_COLUMNS = 200
MAX_TITLE_LINES = 30
MAX_ROWS = 1200  # with notes and repeated headers
SPACES = "  "  # what tabs turn into on their way through a chat message
_ROWS_SEEN = 12  # enough to tell which way a table runs
_CORNERS = word_set("ability abilities attribute attributes stat stats")
_MEASURES = word_set("base bonus cur current max maximum mod mods now original temp total value")
_DELIMITERS = ("\t", ",", ";", "|", SPACES)
_SOMETHING = re.compile(r'[^\s,;"|:=+_-]')  # not in an empty or ruled row


@dataclass(frozen=True, slots=True)
class Layout:
    line: int  # the header's
    delimiter: str
    keys: frozenset[str]  # those that the header names
    is_sideways: bool  # the labels run down the side, with a column for each character
    is_form: bool  # each label has its value next to it, so this may be one character's sheet


def find_layout(text: str) -> Layout | None:
    """The first line that names two fields, or else the first that has a column or a row of names."""
    filled = ((n, line) for n, line in enumerate(text.split("\n"), 1) if line and _SOMETHING.search(line))
    lines = [(number, line[:8000]) for number, line in islice(filled, MAX_TITLE_LINES + _ROWS_SEEN)]
    names_only = None
    for index, (_, line) in enumerate(lines[:MAX_TITLE_LINES]):
        named = {delimiter: keys_named(_split(line, delimiter)) for delimiter in _DELIMITERS}
        best = max(_DELIMITERS, key=lambda delimiter: (len(named[delimiter]), delimiter in line))
        if len(named[best]) >= 2:
            return _layout(lines[index : index + _ROWS_SEEN], best)
        if names_only is None and ("name" in named[best] or best in line):
            layout = _layout(lines[index : index + _ROWS_SEEN], best)
            if layout.is_sideways:  # a row further down, such as "Edges, Quick, Luck", may look like a header
                return layout
            names_only = layout if "name" in layout.keys else None
    return names_only


def _layout(lines: list[tuple[int, str]], delimiter: str) -> Layout:
    header, *rows = ([cell for cell in _split(line, delimiter) if cell.strip()] or [""] for _, line in lines)
    keys = frozenset(keys_named(header))
    has_side = "player" not in keys and sum(label_for(row[0]) is not None for row in rows) >= 2
    labels, values = header[::2], header[1::2]
    is_paired = len(values) >= 2 and all(map(label_for, labels)) and not any(map(label_for, values))
    has_numbers = is_paired and any(cell.strip()[0].isdigit() for cell in values)
    is_sideways = has_side and _are_names(header, rows[0])
    has_labels_below = any(
        label_for(row[0]) or ":" in row[0] or mentions(row[0][:200], OF_ANY_GAME) for row in rows
    )
    is_lone = len(keys) == 1 and has_labels_below and not is_sideways  # a lone "Name" is weak evidence
    is_form = has_numbers or is_lone or (has_side and is_paired)
    return Layout(lines[0][0], delimiter, keys, is_sideways, is_form)


def _are_names(header: list[str], below: list[str]) -> bool:
    """Whether each column is headed by a character, and not by "Score" or "Modifier"."""
    has_corner = key_for(header[0]) == "name" or squeezed(header[0]) in _CORNERS
    names = [cell.strip() for cell in (header[1:] if has_corner else header)]
    is_over_cells = label_for(below[0]) is not None and (has_corner or len(below) == len(names) + 1)
    are_names = all(
        is_name(name, labels_of(None)) and ":" not in name and squeezed(name) not in _MEASURES
        for name in names
    )
    return len(names) >= 2 and is_over_cells and are_names


def keys_named(cells: list[str]) -> set[str]:
    return {key for cell in cells[:MAX_COLUMNS] if cell and (key := key_for(cell))}


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter == SPACES:
        return [word for cell in _wide_cells(line) for word in _labels_in(cell)]
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _wide_cells(line: str) -> list[str]:
    return re.split(r" {2,}", line.strip())


def _labels_in(cell: str) -> list[str]:
    """Narrow columns, such as "Str Agi Luck", are typed with one space between them."""
    words = cell.split(" ")
    return words if len(words) > 2 and all(map(label_for, words)) and not label_for(cell) else [cell]


def _spaced_records(lines: list[str], first: int) -> Iterator[tuple[int, list[str]]]:
    header = _split(lines[0], SPACES)
    is_narrow = header != _wide_cells(lines[0])
    for number, line in enumerate(lines, first):
        cells = _split(line, SPACES) if line else []
        if is_narrow and len(cells) < len(header):
            cells = re.split(r" {2,}| (?=[0-9])", line.strip())
            cells = line.split() if len(cells) < len(header) == len(line.split()) else cells
        if line:
            yield number, cells


def _records(text: str, layout: Layout) -> Iterator[tuple[int, list[str]]]:
    """Each record from the header on, with the line that it starts on."""
    body = text.split("\n", layout.line - 1)[-1]
    if layout.delimiter == SPACES:
        yield from _spaced_records(body.split("\n"), layout.line)
        return
    end = "\x1e"  # comes back as a record of its own unless a quotation mark was left open
    reader = csv.reader(io.StringIO(f"{body}\n{end}"), delimiter=layout.delimiter, skipinitialspace=True)
    line = layout.line
    try:
        for cells in reader:
            if cells and cells != [end]:
                if cells[-1].endswith(f"\n{end}"):
                    raise csv.Error
                yield line, cells
            line = layout.line + reader.line_num
    except csv.Error:
        raise Refusal(
            f"Line {line}: A cell starts here and doesn't end. Close its quotation marks, or shorten it."
        ) from None


def filled_records(text: str, layout: Layout) -> Iterator[tuple[int, list[str]]]:
    filled = (record for record in _records(text, layout) if _SOMETHING.search("".join(record[1])))
    for count, (line, cells) in enumerate(filled):
        if count == MAX_ROWS:
            raise Refusal(f"Line {line}: There are over {MAX_ROWS:,} rows. Send only the characters' rows.")
        if "".join(cells[MAX_COLUMNS:]).strip():
            raise Refusal(f"Line {line}: There are over {MAX_COLUMNS} columns. Delete the spare ones.")
        yield line, [with_line_breaks(cell).strip() for cell in cells[:MAX_COLUMNS]]
