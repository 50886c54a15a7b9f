"""Reading .xlsx and .ods workbooks."""

import pytest

from bot.importers.reading import read_characters, read_foes
from tests.support import peek
from tests.support.workbooks import ERROR, Cell, Hidden, ods, xlsx, xlsx_of, zipped

PARTY = [["Friday"], [], ["Name", "Luck", "Ref", "Weapon"], ["Zoë", 12, -1, "Spear +2 (1d8), Club (1d4)"]]
BOOK = {"Cover": [["Our game"]], "Monsters": [["Name", "Count", "HP"], ["Orc", 3, 5]], "Heroes": PARTY}
DATE = Cell(
    '<c s="1"><v>46246</v></c>', '<table:table-cell office:value-type="date" office:date-value="2026-08-12"/>'
)
UNSAVED = Cell("<c><f>10+2</f><v/></c>", '<table:table-cell table:formula="of:=10+2"/>')
ZERO = Cell(
    "<c><f>1-1</f><v>0</v></c>",
    '<table:table-cell table:formula="of:=1-1" office:value-type="float" office:value="0"/>',
)
BLANK = Cell(
    '<c t="str"><f>T(1)</f><v></v></c>',
    '<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell>',
)
in_both_formats = pytest.mark.parametrize("saved", [xlsx, ods])
by_both_readers = pytest.mark.parametrize("read", [read_characters, read_foes])


def names(roster):
    return [sheet.name for sheet in roster.sheets]


@in_both_formats
def test_a_workbook_gives_what_its_csv_would(saved, refusal):
    csv = 'Name,Luck,Ref,Weapon\nZoë,12,-1,"Spear +2 (1d8), Club (1d4)"'
    assert read_characters(saved(BOOK)).sheets == read_characters(csv).sheets
    assert read_foes(saved(BOOK)).sheets == read_foes("Orc x3 (hp 5)").sheets
    spoilt = saved({"Heroes": [*PARTY, ["Bo", 99]]})
    assert refusal(read_characters, spoilt).startswith("Sheet “Heroes”: Line 5: Luck runs")
    for read in (read_characters, read_foes):
        assert "No sheet" in refusal(read, saved({"Cover": [["Our game"]]}))


@in_both_formats
def test_a_formula_that_failed_is_not_taken_for_an_empty_cell(saved, refusal):
    assert ERROR in refusal(read_characters, saved({"A": [["Name", "Luck"], ["Bo", ERROR]]}))
    assert ERROR in refusal(read_foes, saved({"A": [["Name", "Count", "HP"], ["Orc", ERROR, 5]]}))
    (sheet,) = read_characters(saved({"A": [["Name", "Luck", "Notes"], ['c t="e"', 9, ERROR]]})).sheets
    assert (sheet.name, peek.luck(sheet)) == ('c t="e"', 9)


@in_both_formats
@by_both_readers
def test_a_hidden_sheet_is_not_read(saved, read, refusal):
    book = {"Secret": [["Name", "HP"], ["Traitor", 9]], "Open": [["Name", "HP"], ["Al", 3]]}
    assert "Traitor" in names(read(saved(book)))
    assert names(read(saved(book, hidden=["Secret"]))) == ["Al"]
    assert "No sheet" in refusal(read, saved(book, hidden=book))


@in_both_formats
@by_both_readers
def test_a_hidden_row_is_left_out_and_named_by_its_number(saved, read):
    rows = [[], ["Name", "HP"], ["Al", 3], Hidden(["Traitor", DATE]), Hidden([]), ["Bo", 4]]
    roster = read(saved({"A": rows}))
    assert names(roster) == ["Al", "Bo"]
    assert "Hidden rows were left out: 4." in roster.notes


@in_both_formats
@by_both_readers
@pytest.mark.parametrize("above", [[], Hidden(["Cy", 3]), ["Cy", 3, "two\nlines"]])
def test_a_refusal_gives_the_rows_own_number(saved, read, above, refusal):
    rows = [[], [], ["Name", "HP", "Notes"], above, ["Bo", 99999]]
    assert refusal(read, saved({"A": rows})).startswith("Sheet “A”: Line 5: ")


@in_both_formats
def test_the_lines_of_one_cell_stay_apart(saved):
    book = saved({"A": [["Name", "Luck", "Spells"], ["Al", 9, "Sleep 1\nWeb 2"]]})
    assert read_characters(book).sheets == read_characters('Name,Luck,Spells\nAl,9,"Sleep 1, Web 2"').sheets


@in_both_formats
@pytest.mark.parametrize(("cell", "cause"), [(DATE, "has become a date"), (UNSAVED, "is a formula with no")])
@pytest.mark.parametrize(
    ("read", "rows", "place"),
    [
        (read_characters, [["Name", "Luck", "HP"], ["Al", 9, None]], "C2, for “HP”"),
        (read_characters, [["Name", "AC", "HP"], ["Al", None, 3]], "B2, for “AC”"),
        (read_characters, [["Name", "Al", "Bo"], ["Luck", 9, 8], ["HP", 3, None]], "C3, for “HP”"),
        (read_characters, [["Name", "Al"], ["Luck", 9, "HP", None]], "D2, for “HP”"),
        (read_characters, [["Name", "HP"], ["Al", 3], [None, None]], "A3, for “Name”"),
        (read_foes, [[], ["Name", "AC", "HD"], ["Rat", 9, None]], "C3, for “HD”"),
    ],
)
def test_a_cell_that_has_lost_its_value_is_named(saved, cell, cause, read, rows, place, refusal):
    book = saved({"A": [[cell if each is None else each for each in row] for row in rows]})
    assert refusal(read, book).startswith(f"Sheet “A”: Cell {place}, {cause}")


@in_both_formats
@by_both_readers
def test_such_a_cell_does_no_harm_where_it_is_not_read(saved, read):
    rows = [["Friday", DATE], ["Name", "HP", "Last seen", "Notes"], ["Will", 3, DATE, UNSAVED]]
    assert names(read(saved({"Diary": [["Met", DATE]], "A": rows}))) == ["Will"]


@in_both_formats
def test_a_formula_may_come_to_nothing(saved):
    book = saved({"A": [["Name", "Luck", "HP"], ["Al", ZERO, BLANK]]})
    assert read_characters(book).sheets == read_characters("Name,Luck,HP\nAl,0,").sheets


def test_a_zero_that_stands_in_for_a_result_is_refused(refusal):
    book = xlsx({"A": [["Name", "AC"], ["Al", ZERO]]}, settings='<calcPr fullCalcOnLoad="1"/>')
    assert "no saved result" in refusal(read_characters, book)


@by_both_readers
@pytest.mark.parametrize(("style", "days"), [(1, "-1e20"), (2, "1e10"), (2, "-1e20")])
def test_an_impossible_date_or_duration_is_refused(read, style, days, refusal):
    book = xlsx({"A": [["Name", "HP"], ["Al", Cell(f'<c s="{style}"><v>{days}</v></c>', "")]]})
    assert "a date or a" in refusal(read, book)


def test_a_sheet_that_reaches_the_last_cell_is_told_the_limit(refusal):
    book = xlsx_of({"A": '<row><c><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>'})
    assert "more than 100 million cells" in refusal(read_characters, book)


def test_another_archive_or_half_a_workbook_is_told_what_to_send(refusal):
    for data in (zipped({"word/document.xml": "<a/>"}), xlsx(BOOK)[:500], xlsx_of({"A": "<row>"})):
        assert "Save it as CSV" in refusal(read_characters, data)


async def test_both_commands_take_a_workbook(server):
    added = await server.type(server.gm, "/character import", file=("game.xlsx", xlsx(BOOK)))
    assert "Added Zoë" in added.public
    assert "Orc ×3" in (await server.type(server.gm, "/foe import", file=("game.ods", ods(BOOK)))).public


def test_foes_stop_at_the_preview_only_if_a_row_or_a_sheet_is_left_out():
    rows = BOOK["Monsters"]
    books = ({"Room 1": rows}, {"Room 1": [*rows, Hidden(["Ogre", 1, 22])]}, {"Room 1": rows, "Room 2": rows})
    assert [read_foes(xlsx(book)).is_doubtful for book in books] == [False, True, True]
