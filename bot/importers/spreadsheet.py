"""Characters in rows under a header: CSV, TSV, pasted cells or a Markdown table."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest

from bot.importers.cells import unguarded
from bot.importers.facts import exported_sheet_from, sheet_from
from bot.importers.labels import fact_for, squeezed
from bot.importers.roster import Roster, checked, too_many
from bot.importers.text import at
from bot.rules.characters import MAX_CHARACTERS
from bot.rules.names import quoted, shortened, tidy
from bot.rules.refusal import Refusal
from bot.rules.sheets import Sheet

MAX_COLUMNS = 200
MAX_TITLE_LINES = 30
MAX_ROWS = 1200  # with notes and repeated headers
_SPACES = "  "  # what tabs turn into on their way through a chat message
_DELIMITERS = ("\t", ",", ";", "|", _SPACES)
_SOMETHING = re.compile(r'[^\s,;"|:=+_-]')  # not in an empty or ruled row
_SUMMARIES = ("total", "totals", "grandtotal", "sum", "average", "averages")


@dataclass(frozen=True, slots=True)
class Layout:
    line: int  # the header's
    delimiter: str
    known: int  # how many facts the header names


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    header: list[str]
    cells: list[str]

    @property
    def is_ours(self) -> bool:
        return "player" in _facts_named(self.header)


def find_layout(text: str) -> Layout | None:
    """The first line that names two facts, or else the first that has a column of names."""
    lines = ((n, line) for n, line in enumerate(text.split("\n"), 1) if line and _SOMETHING.search(line))
    names_only = None
    for number, line in islice(lines, MAX_TITLE_LINES):
        named = {delimiter: _facts_named(_split(line[:8000], delimiter)) for delimiter in _DELIMITERS}
        best = max(_DELIMITERS, key=lambda delimiter: (len(named[delimiter]), delimiter in line))
        if len(named[best]) >= 2:
            return Layout(number, best, len(named[best]))
        if "name" in named[best]:
            names_only = names_only or Layout(number, best, 1)
    return names_only


def read_spreadsheet(text: str, layout: Layout) -> Roster:
    rows = list(_rows(text, layout))
    if not rows:
        raise Refusal(f"Line {layout.line}: This header has no characters under it. Add a row for each.")
    if sum(fact_for(row.cells[0]) is not None for row in rows) >= 2 and not rows[0].is_ours:
        raise Refusal(
            f"Line {layout.line}: The labels seem to run down the side. "
            "Put them along the top, with a row for each character."
        )
    sheets = checked(_placed(row) for row in rows)
    source = "a Highcard CSV export" if rows[0].is_ours else "a spreadsheet"
    return Roster(sheets, source, ignored=_ignored(rows))


def _facts_named(cells: list[str]) -> set[str]:
    return {fact for cell in cells[:MAX_COLUMNS] if cell and (fact := fact_for(cell))}


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter == _SPACES:
        return re.split(r" {2,}", line.strip())
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _records(text: str, layout: Layout) -> Iterator[tuple[int, list[str]]]:
    """Each record from the header on, with the line that it starts on."""
    body = text.split("\n", layout.line - 1)[-1]
    if layout.delimiter == _SPACES:
        lines = enumerate(body.split("\n"), layout.line)
        yield from ((number, _split(line, _SPACES)) for number, line in lines if line)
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


def _filled_records(text: str, layout: Layout) -> Iterator[tuple[int, list[str]]]:
    filled = (record for record in _records(text, layout) if _SOMETHING.search("".join(record[1])))
    for count, (line, cells) in enumerate(filled):
        if count == MAX_ROWS:
            raise Refusal(f"Line {line}: There are over {MAX_ROWS:,} rows. Send only the characters' rows.")
        if "".join(cells[MAX_COLUMNS:]).strip():
            raise Refusal(f"Line {line}: There are over {MAX_COLUMNS} columns. Delete the spare ones.")
        yield line, [cell.strip() for cell in cells[:MAX_COLUMNS]]


def _rows(text: str, layout: Layout) -> Iterator[_Row]:
    """A later header takes over; one directly under another completes it."""
    header: list[str] = []
    count, follows_header = 0, False
    for line, cells in _filled_records(text, layout):
        if not header or _is_header(cells):
            above = header if follows_header else []
            header = [low or high for low, high in zip_longest(cells, above, fillvalue="")]
            follows_header = True
        elif not _is_aside(row := _Row(line, header, cells)):
            count, follows_header = count + 1, False
            if count > MAX_CHARACTERS:
                raise too_many()
            _check_width(row, layout.delimiter)
            yield row


def _is_header(cells: list[str]) -> bool:
    return not any(cell.isdigit() for cell in cells) and len(_facts_named(cells)) >= 2


def _is_aside(row: _Row) -> bool:
    """A comment, a row of totals, or a row with something only in the spare columns."""
    filled = [cell for cell in row.cells if cell]
    if filled[0].startswith(("# ", "//")) and not any(cell.isdigit() for cell in filled):
        return True
    if squeezed(filled[0]) in _SUMMARIES and not row.is_ours:
        return not any(cell[0].isalpha() for cell in filled[1:])
    return not any(cell and fact_for(label) for label, cell in zip(row.header, row.cells, strict=False))


def _check_width(row: _Row, delimiter: str) -> None:
    """Cells that have slid sideways would be read as the wrong facts."""
    if any(row.cells[len(row.header) :]):
        raise Refusal(
            f"Line {row.line}: There are more cells than the header has columns. "
            "Name every column, and put quotation marks round a cell that holds a comma."
        )
    if delimiter == _SPACES and len(row.cells) < len(row.header):
        raise Refusal(f"Line {row.line}: I can't tell which cell is missing. Put a - in each empty cell.")


def _placed(row: _Row) -> tuple[str, Sheet]:
    place = f"line {row.line}"
    with at(place):
        facts = _facts(row)
        if row.is_ours:
            return place, exported_sheet_from({fact: unguarded(cell) for fact, cell in facts.items()})
        return place, sheet_from(facts)


def _facts(row: _Row) -> dict[str, str]:
    facts: dict[str, str] = {}
    for label, cell in zip(row.header, row.cells, strict=False):
        if (fact := fact_for(label)) is None:
            continue
        earlier = facts.get(fact, "")
        if earlier and fact == "qualities":
            cell = f"{earlier}\n{cell}"
        elif earlier and cell and cell != earlier:
            raise Refusal(
                f"Two columns mean {quoted(label)}, and they say {quoted(earlier)} and {quoted(cell)}. "
                "Rename or delete one column."
            )
        facts[fact] = cell or earlier
    return facts


def _ignored(rows: list[_Row]) -> tuple[str, ...]:
    """The columns that hold something and were not understood."""
    labels = {
        label or f"column {number}": None
        for row in rows
        for number, (label, cell) in enumerate(zip(row.header, row.cells, strict=False), 1)
        if cell
    }
    return tuple(shortened(tidy(label[:200]), 40) for label in labels if fact_for(label) is None)
