"""Characters and foes in rows under a header: CSV, TSV, pasted cells or a Markdown table."""

import csv
import io
import re
import unicodedata
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, zip_longest

from bot.games import game_with
from bot.importers.characters import Roster, check_roster, read_sheet
from bot.importers.dcc.stats import Stat, find_stats, read_stat
from bot.importers.dcc.weapons import stated_under, unread_labels
from bot.importers.exports import find_game, is_fate_column, read_exported_row, stored_fields
from bot.importers.foe_lists import take_own_fields
from bot.importers.foes import MAX_HEADING, Draft, FoeRead, check_how_many, read_name_and_count
from bot.importers.labels import (
    HP_LABEL,
    OF_ANY_GAME,
    Labels,
    common_values,
    key_for,
    label_for,
    labels_of,
    own_values,
)
from bot.importers.lines import keys_mentioned
from bot.importers.text import at, unescape_cell, with_line_breaks, without_emphasis
from bot.importers.typed_sheets import is_character_name
from bot.importers.values import SIDEWAYS, Caveat, Caveats, squeeze, too_many_characters, word_set
from bot.rules.game.edits import Edit
from bot.rules.game.fields import Shape, SheetField
from bot.rules.game.game import Game
from bot.rules.model.characters import MAX_CHARACTERS
from bot.rules.names import MAX_NAME, listed, quoted, shortened, tidy
from bot.rules.refusal import Refusal

MAX_COLUMNS = 200
MAX_TITLE_LINES = 30
MAX_ROWS = 1200  # with notes and repeated headers
MAX_FOE_TITLE_LINES = 5
MAX_HEADER = 500
_SPACES = "  "  # what tabs turn into on their way through a chat message
_ROWS_SEEN = 12  # enough to tell which way a table runs
_CORNERS = word_set("ability abilities attribute attributes stat stats")
_MEASURES = word_set("base bonus cur current max maximum mod mods now original temp total value")
_DELIMITERS = ("\t", ",", ";", "|", _SPACES)
_SOMETHING = re.compile(r'[^\s,;"|:=+_-]')  # not in an empty or ruled row
_SUMMARY = re.compile(
    r"""
    \W*+ (?: (?:grand|party|sub) \W? )? (?: totals? | sums? | averages? | avg )  # Party total
    (?> (?: [\W\d] | characters | rows )* )  # (4 characters)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FOE_NAME = re.compile(r"(?:foe |monster )?names?|foes?|monsters?|creatures?|npcs?|enem(?:y|ies)", re.I)
_NUMBERS = re.compile(r"[-−–—+\d\s.,/%]*")
_ACCOUNTANTS_MINUS = re.compile(r"\([0-9.]++\)|[0-9.]++-")  # (2) or 2-
_COUNT_SIGNS = dict.fromkeys(("#", "x", "×"), "Count")
_STAT = re.compile(rf"{HP_LABEL}|ac|armou?r class|hd|hit dice|init(?:iative)?|agi(?:lity)?|atk|count", re.I)


@dataclass(frozen=True, slots=True)
class Layout:
    """Where a table of characters starts, and how it runs."""

    line: int  # the header's
    delimiter: str
    keys: frozenset[str]  # those that the header names
    is_sideways: bool  # the labels run down the side, with a column for each character
    is_form: bool  # each label has its value next to it, so this may be one character's sheet


def find_layout(text: str) -> Layout | None:
    """Finds the header: the first line that names two fields, or else the first that heads names."""
    filled = ((n, line) for n, line in enumerate(text.split("\n"), 1) if line and _SOMETHING.search(line))
    lines = [(number, line[:8000]) for number, line in islice(filled, MAX_TITLE_LINES + _ROWS_SEEN)]
    names_only = None
    for index, (_, line) in enumerate(lines[:MAX_TITLE_LINES]):
        named = {delimiter: _keys_named(_split(line, delimiter)) for delimiter in _DELIMITERS}
        best = max(_DELIMITERS, key=lambda delimiter: (len(named[delimiter]), delimiter in line))
        if len(named[best]) >= 2:
            return _layout(lines[index : index + _ROWS_SEEN], best)
        if names_only is None and ("name" in named[best] or best in line):
            layout = _layout(lines[index : index + _ROWS_SEEN], best)
            if layout.is_sideways:  # a row further down, of Edges or the like, may look like a header
                return layout
            names_only = layout if "name" in layout.keys else None
    return names_only


def _layout(lines: list[tuple[int, str]], delimiter: str) -> Layout:
    header, *rows = ([cell for cell in _split(line, delimiter) if cell.strip()] or [""] for _, line in lines)
    keys = frozenset(_keys_named(header))
    has_side = "player" not in keys and sum(label_for(row[0]) is not None for row in rows) >= 2
    labels, values = header[::2], header[1::2]
    is_paired = len(values) >= 2 and all(map(label_for, labels)) and not any(map(label_for, values))
    has_numbers = is_paired and any(cell.strip()[0].isdigit() for cell in values)
    is_sideways = has_side and _are_names(header, rows[0])
    has_labels_below = any(
        label_for(row[0]) or ":" in row[0] or keys_mentioned(row[0][:200], OF_ANY_GAME) for row in rows
    )
    is_lone = len(keys) == 1 and has_labels_below and not is_sideways  # a lone "Name" is weak evidence
    is_form = has_numbers or is_lone or (has_side and is_paired)
    return Layout(lines[0][0], delimiter, keys, is_sideways, is_form)


def _are_names(header: list[str], below: list[str]) -> bool:
    """Whether each column is headed by a character, and not by "Score" or "Modifier"."""
    has_corner = key_for(header[0]) == "name" or squeeze(header[0]) in _CORNERS
    names = [cell.strip() for cell in (header[1:] if has_corner else header)]
    is_over_cells = label_for(below[0]) is not None and (has_corner or len(below) == len(names) + 1)
    are_names = all(
        is_character_name(name, labels_of(None)) and ":" not in name and squeeze(name) not in _MEASURES
        for name in names
    )
    return len(names) >= 2 and is_over_cells and are_names


def _keys_named(cells: list[str]) -> set[str]:
    return {key for cell in cells[:MAX_COLUMNS] if cell and (key := key_for(cell))}


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter == _SPACES:
        return [word for cell in _wide_cells(line) for word in _labels_in(cell)]
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _wide_cells(line: str) -> list[str]:
    return re.split(r" {2,}", line.strip())


def _labels_in(cell: str) -> list[str]:
    """Splits a cell such as "Str Agi Per", as narrow columns are typed with one space between them."""
    words = cell.split(" ")
    return words if len(words) > 2 and all(map(label_for, words)) and not label_for(cell) else [cell]


def _spaced_records(lines: list[str], first: int) -> Iterator[tuple[int, list[str]]]:
    header = _split(lines[0], _SPACES)
    is_narrow = header != _wide_cells(lines[0])
    for number, line in enumerate(lines, first):
        cells = _split(line, _SPACES) if line else []
        if is_narrow and len(cells) < len(header):
            cells = re.split(r" {2,}| (?=[0-9])", line.strip())
            cells = line.split() if len(cells) < len(header) == len(line.split()) else cells
        if line:
            yield number, cells


def _delimited_records(body: str, delimiter: str, first: int) -> Iterator[tuple[int, list[str]]]:
    """Yields each record's cells, with the number of the line that it starts on."""
    end = "\x1e"  # comes back as a record of its own unless a quotation mark was left open
    reader = csv.reader(io.StringIO(f"{body}\n{end}"), delimiter=delimiter, skipinitialspace=True)
    line = first
    try:
        for cells in reader:
            if cells and cells != [end]:
                if cells[-1].endswith(f"\n{end}"):
                    raise csv.Error
                yield line, cells
            line = first + reader.line_num
    except csv.Error:
        raise Refusal(
            f"Line {line}: A cell starts here and doesn't end. Close its quotation marks, or shorten it."
        ) from None


def _filled_records(text: str, first: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    body = text.split("\n", first - 1)[-1]
    if delimiter == _SPACES:
        records = _spaced_records(body.split("\n"), first)
    else:
        records = _delimited_records(body, delimiter, first)
    filled = (record for record in records if _SOMETHING.search("".join(record[1])))
    for count, (line, cells) in enumerate(filled):
        if count == MAX_ROWS:
            raise Refusal(f"Line {line}: There are over {MAX_ROWS:,} rows. Send only the rows that you need.")
        if "".join(cells[MAX_COLUMNS:]).strip():
            raise Refusal(f"Line {line}: There are over {MAX_COLUMNS} columns. Delete the spare ones.")
        yield line, [without_emphasis(with_line_breaks(cell).strip()) for cell in cells[:MAX_COLUMNS]]


@dataclass(frozen=True, slots=True)
class _Row:
    place: str
    header: list[str]
    cells: list[str]

    @property
    def is_ours(self) -> bool:
        return "player" in _keys_named(self.header)

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))

    @property
    def labelled_cells(self) -> list[tuple[str, str]]:
        return list(zip(self.header, self.cells, strict=False))

    def cell(self, key: str) -> str:
        return next((cell for label, cell in self.labelled_cells if cell and key_for(label) == key), "")


def read_character_table(text: str, layout: Layout, labels: Labels, game: Game | None) -> Roster:
    caveats, stored = Caveats(), stored_fields(game)
    for number, title in enumerate(text.split("\n", layout.line - 1)[:-1], 1):
        if title and keys_mentioned(title[:200], labels):
            caveats.leave_out(f"line {number}", title)
    rows = list(_columns(text, layout) if layout.is_sideways else _rows(text, layout, labels, caveats))
    if not rows:
        raise Refusal(f"Line {layout.line}: This header has no characters under it. Add a row for each.")
    if sum(labels_of(None).key(row.cells[0]) is not None for row in rows) >= 2 and not rows[0].is_ours:
        raise Refusal(f"Line {layout.line}: {SIDEWAYS.format('character')}")
    if _ends_with_totals(rows):
        caveats.leave_out(rows[-1].place, rows.pop().text)
    sheets = check_roster((_read_row(row, labels, stored, caveats) for row in rows), game, caveats)
    source = "a Highcard CSV export" if rows[0].is_ours else "a spreadsheet"
    ignored = _unread_columns(rows, labels, stored)
    for label in ignored:
        caveats.add("Columns left out: {}.", quoted(label))
    return Roster(
        sheets,
        source,
        _game_named(rows, game),
        is_from_elsewhere=not rows[0].is_ours,
        notes=caveats.sentences(),
        is_doubtful=caveats.has_omissions or not (rows[0].is_ours or all(map(labels.find, ignored))),
    )


def _rows(text: str, layout: Layout, labels: Labels, caveats: Caveats) -> Iterator[_Row]:
    """Yields the characters' rows. A later header takes over, and one right under another completes it."""
    header: list[str] = []
    count, follows_header = 0, False
    for line, cells in _filled_records(text, layout.line, layout.delimiter):
        row = _Row(f"line {line}", header, cells)
        if not header or _is_header(cells):
            above = header if follows_header else []
            header = [low or high for low, high in zip_longest(cells, above, fillvalue="")]
            follows_header = True
        elif _is_aside(row, labels):
            caveats.leave_out(row.place, row.text)
        else:
            count, follows_header = count + 1, False
            if count > MAX_CHARACTERS:
                raise too_many_characters()
            _check_width(row, layout.delimiter)
            yield row


def _columns(text: str, layout: Layout) -> Iterator[_Row]:
    """Yields the characters of a table whose labels run down the side."""
    records = list(_filled_records(text, layout.line, layout.delimiter))
    for line, cells in records:
        _check_width(_Row(f"line {line}", records[0][1], cells), layout.delimiter)
    turned = enumerate(map(list, zip_longest(*(cells for _, cells in records), fillvalue="")), 1)
    (_, header), *columns = (column for column in turned if any(column[1]))
    for number, cells in columns:
        yield _Row(f"column {number}", ["Name", *header[1:]], cells)


def _is_header(cells: list[str]) -> bool:
    return not any(cell.isdigit() for cell in cells) and len(_keys_named(cells)) >= 2


def _is_aside(row: _Row, labels: Labels) -> bool:
    """Whether a row is a comment, a footnote or totals, or has something only in spare columns."""
    filled = [cell for cell in row.cells if cell]
    if filled[0].startswith(("# ", "//")) and not any(cell.isdigit() for cell in filled):
        return True
    if row.cell("player"):  # each of our own characters has one, whatever it is called
        return False
    if _SUMMARY.fullmatch(filled[0]):
        return row.is_ours or not any(cell[0].isalpha() for cell in filled[1:])
    if len(filled) == 1 and len(_keys_named(row.header)) > 1:
        if len(filled[0]) > MAX_NAME or ": " in filled[0]:
            return True
    elif row.is_ours and not row.cell("name"):
        return True
    headed = [label for label, cell in row.labelled_cells if cell]
    # Of the game's own fields, a list may run on from the row above, and one number alone is a stray.
    figures = [each for each in map(labels.find, headed) if each and each.is_kept and each.shape.is_figure]
    return not any(map(labels_of(None).key, headed)) and len(figures) < 2


def _ends_with_totals(rows: list[_Row]) -> bool:
    """Whether the last row has only numbers, under rows that each have a name."""
    *above, last = rows
    return len(above) > 1 and all(row.cell("name") for row in above) and bool(_NUMBERS.fullmatch(last.text))


def _game_named(rows: list[_Row], at_table: Game | None) -> str | None:
    """Returns the key of the game that the rows name. Two tables' exports may need a game that has both."""
    games = {}
    for row in (row for row in rows if row.cell("game")):
        with at(row.place):
            game = find_game(row.cell("game"), at_table)
        games[game.key] = game.parts
    return game_with(set().union(*games.values())) if len(games) > 1 else next(iter(games), None)


def _check_width(row: _Row, delimiter: str) -> None:
    """Refuses a row whose cells have slid sideways, as they would be read as the wrong fields."""
    if any(row.cells[len(row.header) :]):
        raise Refusal(
            f"{row.place.capitalize()}: There are more cells than the header has columns. "
            "Name every column, and put quotation marks round a cell that holds a comma."
        )
    if delimiter == _SPACES and len(row.cells) < len(row.header):
        raise Refusal(
            f"{row.place.capitalize()}: I can't tell which cell is missing. Put a - in each empty cell."
        )


def _read_row(
    row: _Row, labels: Labels, stored: Mapping[str, SheetField], caveats: Caveats
) -> tuple[str, Edit]:
    cells = [(label, unescape_cell(cell)) for label, cell in row.labelled_cells]
    known, apart = (labels_of(None), stored) if row.is_ours else (labels, {})
    common = (
        (label, key, cell)
        for label, cell in (cells if row.is_ours else row.labelled_cells)
        if (key := known.key(label)) and not known.is_games_own(label) and squeeze(label) not in apart
    )
    values = common_values(common, caveats)
    with at(row.place):
        if row.is_ours:
            return row.place, read_exported_row(cells, values, stored, caveats)
        return row.place, read_sheet(values, stated_under(cells), own_values(labels, cells), labels, caveats)


def _unread_columns(rows: list[_Row], labels: Labels, stored: Container[str]) -> tuple[str, ...]:
    """Returns the labels of the columns that hold something and were not understood."""
    filled = {
        label or f"column {number}": None
        for row in rows
        for number, (label, cell) in enumerate(row.labelled_cells, 1)
        if cell
    }
    if rows[0].is_ours:
        labels = labels_of(None)
        filled = {label: None for label in filled if not (squeeze(label) in stored or is_fate_column(label))}
    unread = [label for label in filled if labels.key(label) is None]
    unread = unread_labels(unread, reads_weapons=labels.reads_weapons)
    return tuple(shortened(tidy(label[:200]), 40) for label in unread)


def read_foe_table(text: str, labels: Labels) -> list[FoeRead] | None:
    """Reads the foes under a header such as "Name, AC, HP", or returns None if there is none."""
    filled = [(n, line[:MAX_HEADER]) for n, line in enumerate(text.split("\n")[:100], 1) if line.strip()]
    for number, line in filled[:MAX_FOE_TITLE_LINES]:
        for delimiter in "\t|;," if re.search(r"[\t|;,]", line) else [_SPACES]:
            cells = _wide_cells(line) if delimiter == _SPACES else line.split(delimiter)
            header = [_COUNT_SIGNS.get(cell, cell) for cell in (tidy(cell).strip('"*') for cell in cells)]
            if (names := _column_of_names(header, labels)) is not None:
                _, *records = _filled_records(text, number, delimiter)
                return _read_foe_rows(header, names, records, delimiter, labels)
            if sum(map(bool, map(_STAT.fullmatch, header))) > 1 and number == filled[0][0]:
                raise Refusal(f"Line {number}: That table has no column of names. Head one with Name.")
    return None


def is_foe_column(label: str, labels: Labels) -> bool:
    label = _COUNT_SIGNS.get(label, label)
    return bool(_FOE_NAME.fullmatch(label) or _stat_of_column(label) or own_values(labels, [(label, "")]))


def _column_of_names(header: list[str], labels: Labels) -> int | None:
    """Finds the column of names: one that says so, or a first one such as "Animal" before labels."""
    are_labels = [bool(_STAT.fullmatch(cell) or labels.is_games_own(cell)) for cell in header]
    named = next((index for index, cell in enumerate(header) if _FOE_NAME.fullmatch(cell)), None)
    if named is not None:
        return named if any(are_labels) else None
    first = next((index for index, cell in enumerate(header) if cell), 0)
    label = labels.find(header[first])
    is_heading = header[first].isalpha() and (not are_labels[first] or (label and label.shape is Shape.WORDS))
    others = are_labels[first + 1 :]
    return first if is_heading and sum(others) >= max(2, len(others) / 2) else None


def _stat_of_column(label: str) -> Stat | None:
    if not re.fullmatch(r"[a-z. -]++", label, re.I):
        return None
    samples = (f"{label}: {value}" for value in ("1", "d6", "+1"))
    found = (found for sample in samples for found in find_stats(sample, sample))
    return next((one.stat for one in found if one.start == 0), None)


def _read_foe_rows(
    header: list[str], names: int, records: list[tuple[int, list[str]]], delimiter: str, labels: Labels
) -> list[FoeRead]:
    check_how_many(len(records))
    header = ["" if index == names else label for index, label in enumerate(header)]
    stats = [None if labels.is_games_own(label) else _stat_of_column(label) for label in header]
    is_read = [stat or own_values(labels, [(label, "")]) for label, stat in zip(header, stats, strict=True)]
    unknown = [quoted(label) for n, label in enumerate(header) if label and not is_read[n]]
    caveats = [Caveat(f"Columns left out: {listed(unknown, most=4)}.", is_omission=True)] if unknown else []
    foes = []
    for line, cells in records:
        _check_width(_Row(f"line {line}", header, cells), delimiter)
        if _SUMMARY.fullmatch(name := cells[names] if names < len(cells) else ""):
            caveats.append(Caveat("Left out the row of totals.", is_omission=True))
            continue
        with at(f"line {line}"):
            foes.append(_read_foe_row(name, header, stats, cells, labels))
    if not foes:
        raise Refusal("That table has only a header. Add a row for each foe.")
    foes[0][1][:0] = caveats
    return foes


def _read_foe_row(
    name: str, header: list[str], stats: list[Stat | None], row: list[str], labels: Labels
) -> FoeRead:
    draft = Draft(labels, is_copied=True, written=own_values(labels, zip(header, row, strict=False)))
    for label, stat, value in zip(header, stats, map(tidy, row), strict=False):
        if stat and value.lower() not in ("", "-", "n/a"):
            if re.fullmatch(r"[+-]?\d{1,9}(?:\.0+)?", value):  # as a spreadsheet may write it
                value = unicodedata.normalize("NFKC", value).partition(".")[0]
            if stat.key in ("init", "sv", "ac") and _ACCOUNTANTS_MINUS.fullmatch(value):
                raise Refusal(f"I can't tell if {quoted(value)} is below 0. Write it like -2 or 2.")
            is_one_save = stat.key == "sv" and label[:1].lower() in "frw"
            read_stat(draft, stat, f"{label} {value}" if is_one_save else value)
    read_name_and_count(draft, draft.without_marks(take_own_fields(tidy(name[:MAX_HEADING]), draft)))
    return draft.finish()
