import pytest

from bot.importers.reading import read_characters
from bot.rules.model.holders import Track
from tests.support.fights import make_sheet

PARTY = (make_sheet(name="Mira", agility=15, luck=12), make_sheet(name="Bo", agility=9, luck=7))


def test_a_dcc_party_is_read_and_spare_columns_are_reported(sample):
    roster = read_characters(sample("party.csv"))
    assert roster.sheets == (
        make_sheet(name="Zoë", class_name="Thief", level=3, agility=15, luck=12, hp=14),
        make_sheet(name="Bram, the Bold", class_name="Warrior", level=2, agility=9, luck=7, hp=21),
        make_sheet(name="Pip", class_name="Halfling", level=1, agility=13, luck=16, hp=6),
    )
    assert (roster.notes, roster.game) == (("Columns left out: “Notes”.",), None)


def test_boogie_knights_bring_their_dice_and_qualities(sample):
    assert read_characters(sample("knights.csv")).sheets[0] == make_sheet(
        name="Señor Funk",
        hero_points=5,
        abilities={"Kung-Fu": (8,), "Brains": (4,), "Cool": (12, 4)},
        qualities=(("Rodeo Clown", (4,)), ("Disco King", (8,))),
    )


@pytest.mark.parametrize(
    "text",
    [
        "Name;Agi;Luck\nMira;15;12\nBo;9;7",
        "sep=;\nName;Agi;Luck\nMira;15,0;12\nBo;9;7",
        "Name\tAgi\tLuck\nMira\t15\t12\nBo\t9\t7",
        "Name    Agi    Luck\nMira    15    12\nBo    9    7",
        "| Name | Agi | Luck |\n|:--|--:|---|\n| Mira | 15 | 12 |\n| Bo | 9 | 7 |",
        "[Friday] party,,\nName,Our heroes,\n,,\nName,Agi,Luck\nMira,15,12\nBo,9,7",
        "Name,Agi,Luck\n\n,,\nMira,15,12\n \n# away this week\nBo,9,7\nTotal,24,19\n,,",
        " CHARACTER NAME , agility_score , lck: \nMira, 15 , 12\nBo,9,7",
        "#,Luck,Luck mod,Str,Name,Agility\n1,12,0,8,Mira,15\n2,7,-1,9,Bo,9\n3,,-3,,,",
        "Name,Agi,Luck\nMira,15 (+1),12 (+0)\nBo,9(0),7 (−1)",
        "Name,Agi,Luck\nMira,15,12\nLuck,Name,Agi\n7,Bo,9",
        "Name,Class,,\n,,Agi,Luck\nMira,,15,12\nBo,-,9,7",
        "Name   Str Agi Luck\nMira   8   15 12\nBo     10 9   7",
        "Name Agi Luck\nMira 15 12\nBo 9 7",
        "Name,Mira,Bo\nStrength,8,9\nAgility,15,9\nLuck,12,7",
        "\tMira\tBo\nStrength\t8\t9\nAgility\t15\t9\nLuck\t12\t7",
        "| Stat | Mira | Bo |\n|--|--|--|\n| Agility | 15 | 9 |\n| Luck | 12 | 7 |",
        "Name,Agi,Luck\nMira,15,12\nBo,9,7\n,24,19",
        "Name,Agi,Luck\nMira,15,12\nBo,9,7\nParty total (2),24,19\nSource: the Friday game",
        "Name,Agi,Luck,Luck Score\nMira,15 +1,12 [+0] to saves,The bull\nBo,9,7,Hawkeye",
        "Name,Agi,Luck,Level\nMira,１５,12.0,n/a\nBo,9,7",
    ],
)
def test_any_usual_layout_gives_the_same_party(text):
    assert tuple(sheet.without("strength") for sheet in read_characters(text).sheets) == PARTY


def test_a_last_row_is_not_taken_for_totals_because_its_name_has_no_letters():
    roster = read_characters("Name,Agi,Luck\nMira,15,12\nBo,9,7\n🐉,8,5")
    assert [sheet.name for sheet in roster.sheets] == ["Mira", "Bo", "🐉"]


@pytest.mark.parametrize(
    ("text", "sheet"),
    [
        ("Luck,HP\n9/12,3 of 6", make_sheet(luck=9, base_luck=12, hp=6, tracks={"HP": Track(3, 6)})),
        ("Luck,Current Luck\n12,9", make_sheet(luck=9, base_luck=12)),
        ("HP,HP (max)\n-2,6", make_sheet(hp=6, tracks={"HP": Track(0, 6)})),
        ("Name,Class\nAl,Thief 3", make_sheet(name="Al", class_name="Thief", level=3)),
        ("Name,Class\nAl,3rd level thief", make_sheet(name="Al", class_name="thief", level=3)),
        ("Name,Class\nAl,Lvl. 2 Halfling", make_sheet(name="Al", class_name="Halfling", level=2)),
        ("Name,Class\nAl,Witch hunter (4th)", make_sheet(name="Al", class_name="Witch hunter", level=4)),
        ("Name,Class\nAl,Second-level wizard", make_sheet(name="Al", class_name="wizard", level=2)),
        ("Name,Class\nAl,0-level cooper", make_sheet(name="Al", occupation="cooper", class_name="", level=0)),
        ("Name,Class\nAl,Second storey man", make_sheet(name="Al", class_name="Second storey man")),
        ("Name,Level\nAl,2nd level Cleric", make_sheet(name="Al", class_name="Cleric", level=2)),
        ("Class,Level\nｔｈｉｅｆ,3rd", make_sheet(class_name="thief", level=3)),
        ("Class,Level\nHalfling trader,0", make_sheet(occupation="Halfling trader", class_name="", level=0)),
        ("Occupation,Luck\nCooper,8", make_sheet(occupation="Cooper", class_name="", level=0, luck=8)),
        ("Job,Cool\nDJ,8", make_sheet(occupation="DJ", abilities={"Cool": (8,)})),
        (
            'Quality 1,Quality 2,Cool\n"A d4\nB d6",C d8',
            make_sheet(qualities=(("A", (4,)), ("B", (6,)), ("C", (8,)))),
        ),
        ("Name,Player,Luck\n'57 Chevy,123456789012345678,", make_sheet(name="'57 Chevy")),
        ("Name,Notes\nCount,Luck 3", make_sheet(name="Count")),
        ("Name\nMira", make_sheet(name="Mira")),
    ],
)
def test_cells_are_read_as_their_writers_mean_them(text, sheet):
    assert read_characters(text).sheets == (sheet,)


def test_a_column_with_no_header_is_reported_by_its_number():
    assert read_characters("Name,,Luck,Empty\nAl,14,3,").notes == ("Columns left out: “column 2”.",)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ('Title\nName,Luck,Notes\nAl,3,"a\nb"\n\nBo,lots', "Line 6: I can't read “lots” as Luck"),
        ("Name,Agi\nAl,+1", "Line 2: “+1” looks like a modifier"),
        ("Name,Luck\nAl,12 (14)", "Line 2: I can't read “12 (14)”"),
        ("Name,HP\nAl,6-Mar", "Line 2: I can't read “6-Mar” as HP"),
        ("Name,Level\nAl,21", "Line 2: Level runs from 0 to 20"),
        ("Name,Luck\nAl,13/12", "Line 2: Luck 13 is above base Luck 12"),
        ("Name,HP,Max HP\nAl,3/6,7", "Line 2: HP is given more than once"),
        ("Name,Cool\nAl,d7", "Line 2: Cool can't be “d7”"),
        ("Name,Cool HP\nAl,3", "Line 2: Cool has hit points but no die"),
        ("Name,Benched\nAl,maybe", "Line 2: Benched can't be “maybe”"),
        ("Name,Luck\nAl,3\nBo,4\nal,5", "Line 4: “al” is also the name at line 2"),
        ("Name,Class\nAl, the Odd,Thief", "Line 2: There are more cells than the header"),
        ("Name  Agi  Luck\nAl      4", "Line 2: I can't tell which cell is missing"),
        ('Name,Luck,Notes\nAl,3,"oops\nBo,4,', "Line 2: A cell starts here and doesn't end"),
        ("Name,Class,Bo\nAgility,3,4\nLuck,5,6", "Line 1: The labels seem to run down the side"),
        ("Name,Luck\n", "Line 1: This header has no characters"),
        ("Name,Luck\n" + ",3\n" * 201, "That has more than 200 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_refused_with_its_line_and_cause(refusal, text, start):
    assert refusal(read_characters, text).startswith(start)
