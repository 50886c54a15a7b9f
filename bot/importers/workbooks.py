"""Reads the sheets of an .xlsx or .ods workbook, each as the CSV that it would be saved as.

A small workbook can unpack to any size, so only the capped process of `bot.uploads` may be given one.
"""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import product
from typing import TypeVar
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from bot.importers.text import LINE_BREAK, at, decode_text
from bot.rules.names import listed, quoted
from bot.rules.refusal import Refusal

MAX_SHEETS = 50
T = TypeVar("T")
Place = tuple[int, int]  # a row and a column, each from 0
_ABOUT_FOES = re.compile(r"foe|monster|enem|npc|bestiary|creature|adversar", re.IGNORECASE)
_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, KeyError)
_ODS_RESULTS = ("value", "string-value", "boolean-value", "date-value", "time-value")
_NOT_A_WORKBOOK = (
    "That file is a document or an archive, or a workbook that I can't open. "
    "Save it as CSV, .xlsx or plain text, or copy the cells and paste them."
)
_TOO_WIDE = (
    "That is more than 100 million cells, counting empty ones between filled ones. "
    "Copy the rows that you need into a new workbook."
)
_IMPOSSIBLE_DATE = (
    "A cell is formatted as a date or a duration, and holds one that can't exist. "
    "Format it as a number or as text, or clear it."
)
_BECAME_A_DATE = (
    "has become a date or a time, as 8/12 does when it is typed. "
    "Format the cell as text, and type its value again."
)
_NO_RESULT = (
    "is a formula with no saved result. Open the workbook in a spreadsheet program, and save it again."
)


@dataclass(slots=True)
class Worksheet:
    """A sheet's cells, and what only its XML says. The library gives a failed or unsaved formula as empty."""

    rows: list[list[str]] = field(default_factory=list)
    hidden: list[range] = field(default_factory=list)  # rows
    failed: dict[Place, str] = field(default_factory=dict)  # formulas, with a text such as "#REF!"
    spoilt: dict[Place, str] = field(default_factory=dict)  # cells that have lost their value, and how


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(
    data: bytes, read: Callable[[str], T | None], is_read: Callable[[str], bool], hint: str, *, of_foes: bool
) -> tuple[dict[str, T], list[str]]:
    """Returns what `read` finds in the visible sheets, by title, and sentences on what was left out.

    Sheets whose title suits come first. Of foes only one sheet is read, as each may be another fight's.
    A spoilt cell is refused if `is_read` accepts its label. So is a book with nothing to read, with the hint.
    """
    with _refuse_errors(_NOT_A_WORKBOOK):
        book, archive = CalamineWorkbook.from_filelike(io.BytesIO(data)), zipfile.ZipFile(io.BytesIO(data))
        in_ods = _scan_ods(archive) if "content.xml" in archive.namelist() else None
    shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    titles = [each.name for each in book.sheets_metadata if (each.typ, each.visible) == shown]
    found, notes = dict[str, T](), list[str]()
    for title in sorted(titles[:MAX_SHEETS], key=lambda title: bool(_ABOUT_FOES.search(title)) != of_foes):
        try:
            with at(f"sheet {quoted(title)}"):
                if found and (of_foes or _ABOUT_FOES.search(title)):
                    continue
                with _refuse_errors(_NOT_A_WORKBOOK):
                    cells = book.get_sheet_by_name(title)
                    sheet = _scan_xlsx(archive, title) if in_ods is None else in_ods[title]
                with _refuse_errors(_IMPOSSIBLE_DATE):
                    hidden = _fill(sheet, cells.to_python(skip_empty_area=False))  # rows keep their numbers
                if result := _read_sheet(sheet, read, is_read):
                    found[title] = result
                    notes += [f"Hidden rows were left out: {listed(hidden, most=6)}."] if hidden else []
        except Refusal as refusal:
            if not found:
                raise
            notes.append(str(refusal))
    if not found:
        what = "foes" if of_foes else "characters"
        raise Refusal(f"No sheet of that workbook has {what}, outside what is hidden. {hint}")
    unread = [quoted(title) for title in titles if title not in found]
    return found, notes + ([f"Sheets left out: {listed(unread, most=6)}."] if unread else [])


@contextmanager
def _refuse_errors(sentence: str) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGED, OverflowError, RuntimeError, ValueError) as error:
        # The library has no class of error for its own limit.
        raise Refusal(_TOO_WIDE if "Cell limit exceeded" in str(error) else sentence) from None
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # the library's, which can't be imported
            raise Refusal(sentence) from None
        raise


def _fill(sheet: Worksheet, values: Sequence[Sequence[object]]) -> list[str]:
    """Gives the sheet its rows, and returns the numbers of the filled ones that it emptied as hidden."""
    for row, cells in enumerate(values):
        sheet.rows.append([sheet.failed.get((row, n)) or _text(cell) for n, cell in enumerate(cells)])
        dates = ((row, n) for n, cell in enumerate(cells) if not isinstance(cell, str | int | float))
        sheet.spoilt |= dict.fromkeys(dates, _BECAME_A_DATE)
    height = max((row + 1 for row, _ in sheet.spoilt), default=0)
    sheet.rows += [[] for _ in range(len(values), height)]  # the library ends at the last value
    hidden = {row for rows in sheet.hidden for row in range(rows.start, min(rows.stop, len(sheet.rows)))}
    lost = [str(row + 1) for row in sorted(hidden) if any(sheet.rows[row])]
    sheet.rows = [[] if row in hidden else cells for row, cells in enumerate(sheet.rows)]
    sheet.spoilt = {place: how for place, how in sheet.spoilt.items() if place[0] not in hidden}
    return lost


def _text(cell: object) -> str:
    text = str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
    return LINE_BREAK.join(text.splitlines())


def _read_sheet(
    sheet: Worksheet, read: Callable[[str], T | None], is_read: Callable[[str], bool]
) -> T | None:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(sheet.rows)
    if not out.getvalue().strip(f',"\n {LINE_BREAK}'):
        return None
    try:
        found = read(decode_text(out.getvalue())[0])
    except Refusal:
        _check_spoilt(sheet, is_read)  # the likelier cause
        raise
    if found:
        _check_spoilt(sheet, is_read)
    return found


def _check_spoilt(sheet: Worksheet, is_read: Callable[[str], bool]) -> None:
    """Refuses the first spoilt cell that would be read. A date under "Last played" does no harm."""
    header: list[str] = []
    columns: dict[int, list[int]] = {}
    for row, column in sorted(sheet.spoilt):
        columns.setdefault(row, []).append(column)
    for row, cells in enumerate(sheet.rows[: max(columns, default=-1) + 1]):
        for column in columns.get(row, ()):
            # With no header above it, a cell's label is beside it, or at the start of its row.
            before = [cell for cell in cells[:column] if cell]
            labels = header[column : column + 1] if header else before[-1:] + before[:1]
            if label := next(filter(is_read, labels), None):
                place = f"{_column_letters(column)}{row + 1}"
                raise Refusal(f"Cell {place}, for {quoted(label)}, {sheet.spoilt[row, column]}")
        filled = [cell for cell in cells if cell]
        has_values = any(cell[0].isdigit() for cell in filled)
        if sum(map(is_read, filled)) >= 2 and not has_values:
            header = cells


def _column_letters(column: int) -> str:
    return (_column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _column_number(reference: str) -> int:
    """Returns 0 for "A7", and 26 for "AA7"."""
    letters = reversed(reference.upper().rstrip("0123456789"))
    return sum(26**power * (ord(letter) - ord("A") + 1) for power, letter in enumerate(letters)) - 1


def _attributes(element: Element) -> dict[str, str]:
    """Returns the attributes by bare name, as namespaces differ between versions of a format."""
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


def _scan_xlsx(archive: zipfile.ZipFile, title: str) -> Worksheet:
    book = _parse_part(archive, "xl/workbook.xml")
    relations = _parse_part(archive, "xl/_rels/workbook.xml.rels")
    links = {link.get("Id"): link.get("Target", "") for link in relations}
    ids = {sheet.get("name"): _attributes(sheet).get("id") for sheet in book.iterfind("{*}sheets/*")}
    sheet = _parse_part(archive, "xl/" + links[ids[title]].removeprefix("/").removeprefix("xl/"))
    # A program that can't work formulas out saves 0 for each, and asks the next one to do it.
    has_stand_ins = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book.iterfind("{*}calcPr"))
    found, row = Worksheet(), -1
    for cells in sheet.iterfind("{*}sheetData/{*}row"):
        row, column = int(cells.get("r", row + 2)) - 1, -1
        if cells.get("hidden") in ("1", "true"):
            found.hidden.append(range(row, row + 1))
        for cell in cells.iterfind("{*}c"):
            column = _column_number(cell.attrib["r"]) if "r" in cell.attrib else column + 1
            value = cell.findtext("{*}v")
            is_missing = value is None or (value == "" and cell.get("t") != "str")
            if cell.get("t") == "e" and value:
                found.failed[row, column] = value
            elif cell.find("{*}f") is not None and (is_missing or (has_stand_ins and value == "0")):
                found.spoilt[row, column] = _NO_RESULT
    return found


def _parse_part(archive: zipfile.ZipFile, path: str) -> Element:
    """Parses a file of the archive, found as the library finds it: in any case, and with either slash."""
    names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
    return ElementTree.fromstring(archive.read(names[path.lower()]))


def _scan_ods(archive: zipfile.ZipFile) -> dict[str, Worksheet]:
    tables = _parse_part(archive, "content.xml").iterfind(".//{*}spreadsheet/{*}table")
    return {_attributes(table)["name"]: _scan_ods_table(table) for table in tables}


def _scan_ods_table(table: Element) -> Worksheet:
    found = Worksheet()
    for row, rows in _spans(table.iterfind(".//{*}table-row"), "number-rows-repeated"):
        if _attributes(row).get("visibility") in ("collapse", "filter"):
            found.hidden.append(rows)
        for cell, columns in _spans(iter(row), "number-columns-repeated"):
            kinds = [value for name, value in cell.attrib.items() if name.endswith("}value-type")]
            text, attributes = cell.findtext("{*}p"), _attributes(cell)
            if "error" in kinds and text:
                found.failed |= dict.fromkeys(product(rows, columns), text)
            elif "formula" in attributes and text is None and attributes.keys().isdisjoint(_ODS_RESULTS):
                found.spoilt |= dict.fromkeys(product(rows, columns), _NO_RESULT)
    return found


def _spans(elements: Iterator[Element], repeats: str) -> Iterator[tuple[Element, range]]:
    """Pairs each row or cell of an .ods with the positions that it is repeated over."""
    span = range(0)
    for element in elements:
        span = range(span.stop, span.stop + int(_attributes(element).get(repeats, 1)))
        yield element, span
