"""Lists of foes."""

import pytest
from pydantic import TypeAdapter

from bot.games.dcc.weapons import Weapon
from bot.importers.foes import FoeRoster
from bot.importers.reading import read_foes
from tests.support import peek
from tests.support.fights import make_foe, make_foe_sheet

SPEAR = Weapon("spear", 1, "1d8")


def seated(text):
    return tuple(make_foe(s.name, s.count, peek.agility(s), s.hit_points) for s in read_foes(text).sheets)


def test_a_list_gives_each_foe_in_order():
    foes = (make_foe("Orcs", 3), make_foe("Ogre", 1, 8, [22]), make_foe("The Man"))
    assert seated("Orcs x3, Ogre (agi 8, hp 22), The Man") == foes
    assert seated("3 Orcs; Ogre, hp 22, agi 8\r\n\nThe Man,") == foes
    assert seated("- Orcs ×3\n- Ogre: init −1; AC 15; 22 hp\n- The Man") == foes


@pytest.mark.parametrize(
    "text", ["3x Orcs", "3 x Orcs", "Orcs (3)", "Orcs X 3", "Orcs 3x", "Orcs [x3]", "Orcs, x3", "Orcs x3."]
)
def test_a_count_can_be_written_in_many_ways(text):
    assert seated(text) == (make_foe("Orcs", 3),)


@pytest.mark.parametrize(
    ("text", "foe"),
    [
        ("Orcs x3 (hp 5, 6, 7)", make_foe("Orcs", 3, 10, [5, 6, 7])),
        ("Orcs hp 5, 6 and 7", make_foe("Orcs", 3, 10, [5, 6, 7])),
        ("Orcs (HP: 5 each; Init +2) x3", make_foe("Orcs", 3, 16, [5])),
        ("Orcs x3 (archers) (agi 4)", make_foe("Orcs (archers)", 3, 4)),
        ("Ogre (init +3, agility 7)", make_foe("Ogre", 1, 7)),
        ("Dragon (hp 1,200)", make_foe("Dragon", 1, 10, [1200])),
        ("Dragon hp 1,200", make_foe("Dragon", 1, 10, [1200])),
        ("Attack dog, init +2", make_foe("Attack dog", 1, 16)),
        ("Orcs, x3 (hp 5)", make_foe("Orcs", 3, 10, [5])),
        ("Wolf\nhp 5", make_foe("Wolf", 1, 10, [5])),
        ("7 Sins x1", make_foe("7 Sins")),
        ('"Grak, the Bold" x2', make_foe("Grak, the Bold", 2)),
    ],
)
def test_stats_and_counts_go_with_their_foe(text, foe):
    assert seated(text) == (foe,)


def test_and_parts_foes_only_beside_a_count_or_comma():
    foes = seated("Orcs x3 and Ogre and 2 Rats, and Salt and Pepper")
    assert [foe.title for foe in foes] == ["Orcs ×3", "Ogre", "Rats ×2", "Salt and Pepper"]


def test_names_stay_as_typed():
    names = [
        "Goblin 2",
        "Rex 3",
        "**Boss** (big, angry)",
        "@everyone",
        "Sad :(",
        "007",
        "R2(D2)",
        "- a -",
        "鬼",
        "Five Guys",
        "Attack dog",
        "Animated Armor 2",
        "Big Al",
        "MV Titanic",
        "Card 2",
    ]
    assert seated(", ".join(names)) == tuple(map(make_foe, names))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" , ", "names no foes"),
        ("Orcs\n\nOgre (hp lots)", "Line 3, “Ogre (hp lots)”: I can't read “hp lots”"),
        ("Ogre (hp 2-6)", "I can't read “2-6”"),
        ("Ogre (big, hp 6)", "I can't read “big”"),
        ("Orc spear +1 (1d8)", "Players would see those numbers"),
        ("Orc, 1d8+1", "Players would see those numbers"),
        ("Orc (atk spear +1 (1d))", "as an attack"),
        ("Dragon (cards 5)", "cards runs from 1 to 4"),
        ("Boss (brains d7)", "Brains can't be"),
        ("Boss (Sly d4, sly d6)", "already an ability or quality"),
        ('{"name": "Orc"}', "That is JSON"),
        ("Name,HP\nOrc,5,6", "Line 2: There are more cells"),
        ("Ogre (agi 8, hp 22", "closed bracket"),
        ("Orcs x3 archers", "a comma before the next foe"),
        ("Ogre (hp 3, hp 4)", "given twice"),
        ("Orcs x0", "size runs from 1 to 100"),
        ("Orcs x3 (hp 5, 6)", "2 hit-point values for a group of 3"),
        ("a" * 33, "too long for a name"),
        ("a," * 3001, "list of foes is too long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_list_is_refused_with_its_cause(refusal, text, cause):
    assert cause in refusal(read_foes, text)


@pytest.mark.parametrize(
    "text",
    ["Ogre (22 hit points)", "Ogre - 22 hit points", "Ogre, 22 hitpoints", "Ogre (health 22)", "Ogre 22hps"],
)
def test_hit_points_however_they_are_spelt_stay_out_of_the_public_name(text):
    assert [(foe.name, peek.members(foe)) for foe in seated(text)] == [("Ogre", ((22, 22),))]


def abilities(*sizes):
    return {name: (sides,) for name, sides in zip(("Kung-Fu", "Brains", "Cool"), sizes, strict=True)}


@pytest.mark.parametrize(
    ("text", "sheet"),
    [
        ("Orcs x3 (ac 13, hp 6, atk spear +1 (1d8))", make_foe_sheet("Orcs", 3, 10, (6,), "", 13, (SPEAR,))),
        (
            "Orc (atk spear +1 (1d8), net +0, ac 13)",
            make_foe_sheet("Orc", ac=13, attacks=(SPEAR, Weapon("net"))),
        ),
        ("Orc (spear +1, 1d8)", make_foe_sheet("Orc", attacks=(SPEAR,))),
        ("Dragon (cards 2)", make_foe_sheet("Dragon", cards=2)),
        ("Dragon (2 cards)", make_foe_sheet("Dragon", cards=2)),
        ("Bats x3 (hp 1d4)", make_foe_sheet("Bats", 3, hit_dice="1d4")),
        ("Bats x3 (hp d4+1, hd 2d8)", make_foe_sheet("Bats", 3, hit_dice="1d4+1")),
        ("Orcs x3 (hp 5, leader 12)", make_foe_sheet("Orcs", 3, hit_points=(5, 5, 12))),
        ("Orcs x3 hp 5 each (leader 12)", make_foe_sheet("Orcs", 3, hit_points=(5, 5, 12))),
        ("Goons x3 (d8)", make_foe_sheet("Goons", 3, abilities=abilities(8, 8, 8))),
        ("Thug (brains d4)", make_foe_sheet("Thug", abilities=abilities(6, 4, 6))),
        (
            "The Boss (kung-fu d10, brains d8, cool d6, Lawyer d8)",
            make_foe_sheet("The Boss", abilities=abilities(10, 8, 6), qualities=(("Lawyer", (8,)),)),
        ),
    ],
)
def test_the_brackets_take_what_a_fight_needs(text, sheet):
    roster = read_foes(f"{text}, Wolf")
    assert roster.sheets == (sheet, make_foe_sheet("Wolf"))
    stored = TypeAdapter(FoeRoster)
    assert stored.validate_json(stored.dump_json(roster)) == roster


@pytest.mark.parametrize("text", ["Orcs x3 Ogre (hp 22) The Man", "- Orcs x3 - Ogre (hp 22) - The Man"])
def test_a_list_that_lost_its_line_ends_is_still_a_list(text):
    assert seated(text) == seated("Orcs x3, Ogre (hp 22), The Man")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Three orcs", "For a group, write orcs x3"),
        ("Orc (ac 99)", "left out “AC 99”"),
        ("Orc (hd 2)", "took HD 2 as 2d8"),
        ("Orc (1d8+1)", "Orc: left out “1d8+1”"),
        ("Thug (brains d4)", "d6 for Kung-Fu and Cool"),
    ],
)
def test_the_gm_is_told_what_was_assumed_in_a_list(text, note):
    assert note in read_foes(text).notes[0]


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_table_gives_a_foe_for_each_row(delimiter):
    text = "Name,Count,Init,AC,HP,Attack,Fort,Loot\nOrcs,3.0,+1,13,6,spear +1 (1d8),-1,gem\nTotal,3,,,6"
    roster = read_foes(text.replace(",", delimiter))
    assert roster.sheets == (make_foe_sheet("Orcs", 3, 13, (6,), "", 13, (SPEAR,), saves={"Fort": -1}),)
    assert roster.notes == ("Columns left out: “Loot”.", "Left out the row of totals.")


@pytest.mark.parametrize("name", ["Orcs x5", "Orcs (5)", "5 Orcs"])
def test_a_count_in_the_name_gives_way_to_the_column_and_says_so(name):
    rows = (f"Name,Count,Init,AC,HP,Attack\n{name},{count},+1,13,6,spear +1 (1d8)" for count in (3, 5))
    differing, agreeing = map(read_foes, rows)
    assert (differing.sheets[0].count, agreeing.sheets[0].count) == (3, 5)
    assert (differing.notes, agreeing.notes) == (("Orcs: took the count as 3, though its name says 5.",), ())


@pytest.mark.parametrize("column", ["Init", "Ref", "AC"])
@pytest.mark.parametrize("cell", ["(2)", "2-"])
def test_a_tables_number_that_may_be_negative_is_not_guessed_at(column, cell, refusal):
    said = refusal(read_foes, f"Name,HP,{column}\nOrc,3,{cell}")
    assert said.startswith(f"Line 2: I can't tell if “{cell}” is below 0")


def test_a_table_with_an_open_quotation_mark_loses_no_foe(refusal):
    sentence = refusal(read_foes, 'Name,HP,Notes\nOrc,5,"big\nGoblin,3,small')
    assert sentence.startswith("Line 2: A cell starts here and doesn't end")
