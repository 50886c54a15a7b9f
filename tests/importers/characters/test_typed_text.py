"""Sheets as people type them for forums, and as small generators print them."""

import pytest

from bot.importers.reading import read_characters
from bot.rules.model.holders import Track
from tests.support import peek


def summary(text):
    return [
        (s.name, peek.class_name(s), peek.level(s), peek.agility(s), peek.luck(s), peek.max_hit_points(s))
        for s in read_characters(text).sheets
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name: Kit\nClass: Thief\nLevel 3\nAgility 15\nLuck 12\nHP 9",
        "Name Kit\nClass Thief\nLevel 3\nAgility 15\nLuck 12\nHit Points 9",
        "Name - Kit\nClass - Thief\nLevel - 3\nAgility - 15\nLuck – 12\nHP - 9",
        "name=Kit\nclass = Thief\nlvl=3\nagi=15\nluck=12\nhp=9",
        "Name: Kit Class: Thief Level: 3 Str: 9 Agi: 15 Luck: 12 HP: 9 AC: 11",
        "Name: Kit / Class: Thief / Lvl 3 / Agi 15 / Luck 12/12 / HP 9",
        "Name: Kit\tPlayer: Jo\nClass: Thief\tGuild: Rats\nLevel: 3\tXP: 120"
        "\nAgi\t15\t+1\nLuck\t12\t0\nHP\t9",
        "Name\tKit\tClass\tThief\nLevel\t3\tHP\t9\nAgility\t15\tLuck\t12",
        "Name,Kit\nClass,Thief\nLevel,3\nAgility,15\nLuck,12\nHP,9",
        "Name;Kit\nClass;Thief\nLevel;3\nAgility;15\nLuck;12\nHP;9",
        "| Name | Kit |\n|---|---|\n| Class | Thief |\n| Level | 3 |"
        "\n| Agi | 15 |\n| Luck | 12 |\n| HP | 9 |",
        "Name\nKit\nClass\nThief\nLevel\n3\nAgility\n15\n+1\nLuck\n12\n+0\nHP\n9",
        "Kit\nLevel 3 Thief\nStr 9 Agi 15 Sta 8 Per 7 Int 9 Luk 12\nHP 9 AC 11",
        "Kit\nThief\nLevel: 3\nAgi: 15\nLuck: 12\nHP: 9",
        "Kit, 3rd-level Neutral Thief\n\nABILITY SCORES\nAgility 15 +1\nLuck 12 (no modifier)\n\nHP 9",
        "Kit (Thief 3): STR 9, AGI 15 (+1), LUCK 12, HP 9.",
        "Kit (Thief 3, Agi 15, Luck 12, 9 hp)",
        "Kit - Male Human Thief, Lvl 3\n9 Str 15 Agi 12 Luck\n9 HP, 11 AC",
        "Kit, level 3 Thief: Init +1; Atk dagger +2 (1d4); AC 11; hp 9; MV 30’; Str 9, Agi 15, Luck 12.",
        "Kit\nNeutral Thief (3rd level)\nAgility: 15 (+1)\nLuck: 12 (0)\nHP: 9; Speed: 30",
        "Kit. Thief 3.\nStr/Agi/Luck: 9/15/12\nHit Points:  Max: 9  Current: 9",
        "🎲 Kit 🎲\nL3 Thief\n🍀 Luck: 12\nLuck: +1 to melee\nAgility\nScore: 15\nHP: 3d6 (2, 3, 4) = 9",
        "Campaign: Hills\nThief: Kit\nLevel 3 HP 9\nStats: {'Agility': 15, 'Luck': 12}",
        "Name: Kit, 3rd level Thief\nSTR9 AGI15 LCK12 HP9",
        "Name: Kit\nClass: Level 3 Thief\nAgi-15 Luck-12\nHP (1d6+1) 9",
        "Name: Kit\nClass/Level: Thief/3\nAgility: 15 Mod: 1\nLuck: 12 Mod: 0\t\tHP: 9",
        "Name: Kit\nClass: Thief\nLevel: 3 (120 XP)\nAgility (Agi): +1 (15)\nLuck.......12\nHP: 3d6 = 9",
        "[b]Kit[/b]\n[i]Thief 3[/i]\n[b]Agility:[/b] 15\n[color=red]Luck[/color] 12\n[u]HP[/u]: 9",
        "[sblock=Kit]Class: Thief\nLevel: 3\nAgi 15\nLuck 12\nHP 9[/sblock]",
        "## Kit\n*Level 3 Thief*\n\n- **Agility** 15\n- **Luck**: 12\n- __HP:__ 9",
        "+------\n| Name: Kit\n| Class: Thief, Level: 3\n+------"
        "\n| Agi  : 15  |  HP : 9 (max: 9)\n| Luck : 12  |",
        "Name: Kit\nClass: Thief 3\nSTR\tAGI\tSTA\tLUCK\n9\t15\t8\t12\n+0\t+1\t-1\t+0\nHP: 9",
        "Kit, Thief 3\nStr Agi Sta Luck HP\n9 15 (+1) 8 (-1) 12 9",
        "Kit, Thief 3\n| Agi | Luck | HP |\n|--|--|--|\n| 15 | 12 | 9 |",
        "Kit, Thief 3\nAbility\tMod\tScore\nAgility\t1\t15\nLuck\t0\t12\nHP 9",
        "Here is my character for Friday!\n\nKit\nThief 3\nAgi 15\nLuck 12\nHP 9\n\nLanguages\nCommon\nElf",
        "Name: Kit\nClass: Thief\nLevel: 3\nCaster Level: 1\nArmor Class: 11\nAgi: 15\nLuck: 12\nHP: 9\n"
        "Luck Mod: +0\nLucky sign: The bull\nLuck Score: 2 - The bull\nPlayer Name: Jo\nLevel 1 Spells",
        "Kit, Thief 3\nFamiliar: cat, HP 2\nEquipment: mule (HP 7, AC 10)\nPony: HP 8\nTemp HP: 4\n"
        "Agi 15\nLuck 12\nHP 9\nNotes: burned 2 luck, level 4 soon\nAgility +1",
    ],
)
def test_any_usual_layout_gives_the_same_character(text):
    assert summary(text) == [("Kit", "Thief", 3, 15, 12, 9)]


@pytest.mark.parametrize(
    "text",
    [
        "Al: STR 9, AGI 15 (+1), LUCK 10, HP 3\nWill: STR 4, AGI 7 (-1), LUCK 6, HP 2",
        "1. Al - Agi 15 / Luck 10 / HP 3\n2. Will - Agi 7 / Luck 6 / HP 2",
        "Al\nAgi 15 Luck 10\nHP 3\nWill\nAgi 7 Luck 6\nHP 2",
        "Friday Night\n\nAl\n\nHP 3\nAgi 15\nLuck 10\n\nEquipment\nCandle\n\nWill\n\nHP 2\nAgi 7\nLuck 6",
        "Character 1: Al\nAC 9\nHP 3\nAgi 15\nLuck 10\n-----\nCharacter 2: Will\nAC 9\nHP 2\nAgi 7\nLuck 6",
        "Al\nAgi 15\nLuck 10\nHP 3\n\nWill\nHP 2\nLuck 6\nAgi 7",
        "Name: Al\nAgi 15\nLuck 10\nHP 3\n\nWill\nHP: 2\nAgi: 7\nLuck: 6",
        "Al\nAgi 15\nLuck 10\nHP 3\n\nName: Will\nHP: 2\nAgi: 7\nLuck: 6",
        "Agi: 15\nLuck: 10\nHP: 3\nName: Al\n\nAgi: 7\nLuck: 6\nHP: 2\nName: Will",
        "Race: Human\nName: Al\nAgi 15\nLuck 10\nHP 3\nRace: Elf\nName: Will\nAgi 7\nLuck 6\nHP 2",
        "Seed: 4\n\nAl - female, Lawful\nQuirk: hums\nAGI 15 (+1)  LCK 10 (+0)\nHP 3\n\n"
        "Will - male, Lawful\nQuirk: limps\nAGI  7 (-1)  LCK  6 (-1)\nHP 2",
        "**Al**\n0-level Occupation: Cooper\nAgility: 15\nLuck: 10\nHP: 3\n\n"
        "**Will**\n\n0-level Occupation: Jester\nAgility: 7\nLuck: 6\nHP: 2",
        "0-level Occupation: Cooper\nName: Al\nAgility: 15\nLuck: 10\nHP: 3\n\nWill\nAgi 7 Luck 6 HP 2",
    ],
)
def test_each_character_of_several_keeps_its_own_lines(text):
    found = [
        (s.name, peek.agility(s), peek.luck(s), peek.max_hit_points(s)) for s in read_characters(text).sheets
    ]
    assert found == [("Al", 15, 10, 3), ("Will", 7, 6, 2)]


@pytest.mark.parametrize(
    ("heading", "name", "occupation", "class_name", "level"),
    [
        ("Dwarven Miner", None, "Dwarven Miner", "", 0),
        ("Turnip farmer", None, "Turnip farmer", "", 0),
        ("Tom Miller", "Tom Miller", None, None, None),
        ("Wat the Bold", "Wat the Bold", None, None, None),
        ("Wat the Cooper", "Wat the Cooper", "Cooper", "", 0),
        ("Wat, the Cooper", "Wat", "Cooper", "", 0),
        ("Wat (halfling trader)", "Wat", "halfling trader", "", 0),
        ("Wat / Level 0 Human / Chaotic", "Wat", None, "", 0),
        ("Wat, Level 2 Witch Hunter", "Wat", None, "Witch Hunter", 2),
        ("Warrior (1st level)", None, None, "Warrior", 1),
        ("Cooper\nOccupation: Jester", "Cooper", "Jester", "", 0),
        ("Wat\nRace: Halfling\nLevel: 2", "Wat", None, "Halfling", 2),
        ("1 Wat, The Cooper", "Wat", "Cooper", "", 0),
        ("Добрыня", "Добрыня", None, None, None),
        ("Campaign: Hills", None, None, None, None),
        ("Dwarf skill: Shield bash", None, None, None, None),
        ("Character 2", None, None, None, None),
        ("Ability Scores", None, None, None, None),
    ],
)
def test_a_heading_gives_what_it_says(heading, name, occupation, class_name, level):
    (sheet,) = read_characters(f"{heading}\nAgility 9\nLuck 8").sheets
    assert (sheet.name, sheet.occupation, peek.class_name(sheet), peek.level(sheet)) == (
        name,
        occupation,
        class_name,
        level,
    )


@pytest.mark.parametrize(
    "score", ["9/12", "9 of 12", "9 (max 12)", "9 (12 max)", "9 (+0) / 12", "9 (was 12)"]
)
def test_a_score_may_bring_its_maximum(score):
    (sheet,) = read_characters(f"Name: Al\nLuck {score}\nHP: {score}").sheets
    assert (peek.luck(sheet), peek.base_luck(sheet), peek.tracks(sheet)) == (9, 12, {"HP": Track(9, 12)})


def test_a_tables_header_says_which_number_is_the_maximum():
    (sheet,) = read_characters("Al\nAbility\tMax\tCurrent\nAgility\t9\t9\nLuck\t12\t7").sheets
    assert (peek.agility(sheet), peek.luck(sheet), peek.base_luck(sheet)) == (9, 7, 12)


def test_a_boogie_knight_needs_no_colons():
    (sheet,) = read_characters(
        "Disco Stu\nKung-Fu d8, Brains d4, Cool d10\nQualities: Too Cool d6, Sly d4"
    ).sheets
    assert (sheet.name, peek.abilities(sheet)) == (
        "Disco Stu",
        {"Kung-Fu": (8,), "Brains": (4,), "Cool": (10,)},
    )
    assert peek.qualities(sheet) == (("Too Cool", (6,)), ("Sly", (4,)))


@pytest.mark.parametrize("score", ["12 14", "12 (14)", "12 -> 9", "12.5", "3d6", "6 Mar", "12-14"])
def test_a_score_that_could_mean_two_things_is_refused(refusal, score):
    assert refusal(read_characters, f"Name: Al\nLuck: {score}").startswith("Line 2: I can't read")


def test_qualities_may_be_listed_under_their_label():
    (sheet,) = read_characters("Name: Stu\nQualities:\n- Mohawk d6\n- Sly d4\nCool d8").sheets
    assert (peek.qualities(sheet), peek.abilities(sheet)) == (
        (("Mohawk", (6,)), ("Sly", (4,))),
        {"Cool": (8,)},
    )


def test_prose_that_starts_like_a_label_is_not_read_as_one():
    text = "Name: Jo, Gear Head\nLuck: 3\nClass act, they say\nName your price\nQuality cloak\nKnight of Cups"
    assert summary(text) == [("Jo, Gear Head", None, None, None, 3, None)]
