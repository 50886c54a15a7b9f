"""Kinds of layout that each need a rule, with the values that they must give."""

import json

import pytest

from bot.games import GAMES
from bot.games.dcc import effects
from bot.games.dcc.sheet import sheet_of
from bot.importers.labels import labels_of
from bot.importers.reading import read_characters, read_foes
from bot.importers.typed_sheets import read_typed_fields
from bot.rules.game.sheet_text import write_foes
from tests.support.workbooks import xlsx

SAVAGE = "\nAttributes: Strength d8\nSkills: Fighting d6, Shooting d10\nParry: 5; Toughness: 7"


@pytest.mark.parametrize(
    ("game", "text", "lines"),
    [
        (
            "dcc",
            "Yeti\nInit +0\nMelee Attacks\nfist +4 (1d6)\nRanged Atk\n• ice +1 (1d4)\nAC 14",
            ["Name: Yeti", "- fist +4 (1d6)", "- ice +1 (1d4)"],
        ),
        ("dcc", "Rat : Init +1 ; Atk dent +1 (1d3) ; CA 12 ; DV 1d4+1", ["- dent +1 (1d3)"]),
        ("savage-worlds", f"Marshal Ives*{SAVAGE}", ["Name: Marshal Ives", "Wild Card: yes"]),
        ("savage-worlds", f"♦ Marshal Ives{SAVAGE}", ["Name: Marshal Ives", "Wild Card: yes"]),
        ("savage-worlds", f"*Marshal Ives*{SAVAGE}", ["Name: Marshal Ives", "Wild Card:"]),
        ("savage-worlds", "**Ives** (parry 5)", ["Name: Ives", "Wild Card:"]),
        ("savage-worlds", "| Name | Parry |\n|-|-|\n| **Ives** | 5 |", ["Name: Ives", "Wild Card:"]),
        ("dcc", "| Name | AC |\n|-|-|\n| **Rat** | **14** |\n| Party total | 14 |", ["Name: Rat", "AC: 14"]),
        ("dcc", "It is dark. 20 feet down, 3 ropes\nRat: Init +1; AC 10; SP none", ["Name: Rat"]),
        ("savage-worlds", "Ives* (parry 5)", ["Name: Ives", "Wild Card: yes"]),
        (
            "savage-worlds",
            f"Ives — Wild Card, who sleeps in the jail by day{SAVAGE}",
            ["Name: Ives", "Wild Card: yes"],
        ),
        ("savage-worlds", f"Rustlers (1d6){SAVAGE}", ["Name: Rustlers"]),
        (
            "savage-worlds",
            f"Ives{SAVAGE}\nGear: Carbine (2d8, AP 2), chainsaw (2d6)",
            ["- Carbine d10 ranged (2d8, AP 2)", "- chainsaw d6 (2d6)"],
        ),
        ("dragonbane", "ORCS\nSHAMAN x3\nMovement: 10 HP: 9", ["Name: SHAMAN", "Count: 3"]),
        ("dragonbane", "Wyrm\n| Ferocity | HP |\n|:-:|--:|\n| 3 | 40 |", ["Ferocity: 3", "HP: 40"]),
    ],
)
def test_a_foe_is_read(game, text, lines):
    (foe,) = read_foes(text, GAMES[game]).sheets
    written = write_foes([foe], GAMES[game]).splitlines()
    assert set(lines) <= set(written)
    assert {line for line in written if line.startswith("- ")} <= set(lines)


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("dcc", "Rats (big, ac lots)", "ac lots"),
        ("savage-worlds", "Rats (parry lots)", "parry lots"),
        ("dcc", "Rat: Init 2-; Atk bite +1 (1d3); AC 10", "as Init"),
        ("dcc", "It is really the lost heir to the throne.\n\nInit +1; Atk bite +1 (1d3); AC 10", "no name"),
    ],
)
def test_what_would_be_a_wrong_name_or_number_is_refused(refusal, game, text, cause):
    assert cause in refusal(lambda text: read_foes(text, GAMES[game]), text)


@pytest.mark.parametrize(
    ("game", "text", "values"),
    [
        (
            "savage-worlds",
            "Name: Jo\nShooting: d8\n\nWeapons\n| Name | Damage | AP |\n|-|-|-|\n| Rifle | 2d8 | 2 |\n\n"
            "| Edge | Effect |\n|-|-|\n| Quick | Redraws. |",
            {"savage_attacks": "Rifle d8 ranged (2d8, AP 2)", "edges": "Quick", "other_edges": ""},
        ),
        ("savage-worlds", "Name: Jo\nVigor d6 Parry 4 when you run, you\nSpirit d8", {"parry": "4"}),
        ("dcc", "Name: Jo\nLuck: 9\n\nSpells\n| Name | Level |\n|-|-|\n| Web | 2 |", {"spells": "Web 2"}),
        ("dcc", "Name: Jo XP/Next lvl: 3 / 10\nLevel: 2", {"level": "2"}),
        ("savage-worlds", "Name: Jo\nParry: 5\nVigor: d8\0", {"vigor": "d8"}),
        ("dcc", "| Name | Luck |\n|-|-|\n| **Jo** | **9** |", {"luck": "9"}),
        ("year-zero", "Name: Jo\nHealth Points: 4", {"hp": "4"}),
        ("dragonbane", "Name,HP,Armor value,Helmet value\nJo,9,2,2", {"armor": "4"}),
        (
            "dcc",
            json.dumps({"name": "Jo", "spells": {"level_2": ["Web", "Knock"]}}),
            {"spells": "Web 2, Knock 2"},
        ),
        (
            "dcc",
            json.dumps({"name": "Jo", "skills": {"level": 1, "all": {"find_trap": 2}}}),
            {"bonuses": "find trap +2"},
        ),
        (
            "dcc",
            json.dumps({"name": "Jo", "action_die": "d20", "action_dice": "d20+d16"}),
            {"action_dice": "d20+d16"},
        ),
    ],
)
def test_a_character_is_read(game, text, values):
    (sheet,) = read_characters(text, GAMES[game]).sheets
    assert (sheet.name, {key: sheet.values.get(key) for key in values}) == ("Jo", values)


def test_armor_in_words_needs_no_colon_in_the_sheet_option():
    sheet, _ = read_typed_fields("Armor Plate (6), great helm (+2), HP 9", labels_of(GAMES["dragonbane"]), {})
    assert sheet.values == {"armor": "8", "hp": "9"}


def test_every_tab_of_heroes_is_read_and_the_others_are_named():
    book = {
        "Al": [["Name", "Al"], ["Luck", 3], ["Agility", 9]],
        "Bo": [["Luck:", 4], ["Agility:", 8]],
        "Monsters": [["Name", "HP"], ["Rat", 2]],
    }
    roster = read_characters(xlsx(book))
    assert ([each.name for each in roster.sheets], roster.is_doubtful) == (["Al", "Bo"], True)
    assert "Sheets left out: “Monsters”." in roster.notes


@pytest.mark.parametrize(
    ("attack", "special", "dc"),
    [
        ("net", "net (DC 11 Ref save or held)", 11),
        ("dart +1 (1d6 then 1d3, plus venom)", "venom (DC 9 Fort save)", 9),
    ],
)
def test_a_save_takes_its_dc_from_the_special_text_and_no_damage_from_the_weapon(attack, special, dc):
    (foe,) = read_foes(f"Imp: Init +1; Atk {attack}; AC 10; SP {special}").sheets
    suggested = effects.suggest_save(effects.effect_text(sheet_of(foe).attacks[0], foe), "")
    assert (suggested.dc, suggested.damage) == (dc, "")


def test_saves_under_other_labels_are_left_out():
    roster = read_foes('Name,AC,Saves\nYeti,14,"+1 STR, +2 DEX, +3 CHA"')
    assert (sheet_of(roster.sheets[0]).saves, roster.is_doubtful) == ({}, True)


def test_blocks_that_lost_their_line_ends_keep_their_names():
    foes = read_foes("Bat: Init +1; AC 10; SP flies Mud crab: Init +0; AC 14").sheets
    assert [(foe.name, sheet_of(foe).special) for foe in foes] == [("Bat", "flies"), ("Mud crab", "")]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Name,Agi,AGL\nAl,3,4", "“AGL” (“4”)"),
        ("Name,Agility,Highcard player,Parry\nAl,3,<@2>,about 6", "Parry about 6"),
        ('{"name": "Al", "agi": 3, "qualities": ["Cook d4"], "quality 2": "Spy d6"}', "Spy d6"),
    ],
)
def test_a_value_that_is_left_out_stops_at_the_preview(text, left_out):
    roster = read_characters(text)
    assert (roster.sheets[0].values["agility"][0], roster.is_doubtful) == ("3", True)
    assert left_out in roster.notes[0]


def test_a_foe_in_plain_json_stops_at_the_preview():
    text = '{"name": "Dog", "parry": 4, "toughness": 4, "vigour die": "d8"}'
    assert read_foes(text, GAMES["savage-worlds"]).is_doubtful


def test_an_actor_among_an_exports_characters_is_read_as_one(sample):
    (sheet,) = read_characters(f'{{"format": 1, "characters": [{sample("actor.json")}]}}').sheets
    assert sheet.values["hp"] == "9/15"
