"""What an import keeps as counters and in the note."""

import json

import pytest

from bot.games import GAMES, apply_edit
from bot.importers import reimport
from bot.importers.reading import read_characters
from bot.rules.game.belongings import format_counters
from bot.rules.game.edits import Edit
from bot.rules.model.characters import Character

DCC = GAMES["dcc"]
ACTOR = {
    "name": "Mira",
    "type": "Player",
    "system": {
        "abilities": {"agl": {"value": 12}, "lck": {"value": 9}},
        "details": {"xp": {"value": 12}, "alignment": "l", "languages": "Common"},
        "currency": {"gp": 3, "sp": 0},
    },
    "items": [{"name": "Torch", "type": "equipment", "system": {"quantity": 2}}],
}


def imported(text):
    return apply_edit(Character(1, 1, ""), read_characters(text, DCC).sheets[0], DCC)


@pytest.mark.parametrize(
    ("text", "counters", "note"),
    [
        ("Name: Mira\nHP: 4\nNote: pony has 8 hp, and cost 5 gp", "", "pony has 8 hp, and cost 5 gp"),
        ("Name: Mira\nHP: 4\nGear: rope, 5 gp, 3 torches", "gp 5", "Equipment: rope\nAlso: 3 torches"),
        (
            "Name: Mira\nHP: 4\nXP: 1,200\nFunds: 3 gp, 20 sp\nAlignment: Lawful",
            "XP 1200, gp 3, sp 20",
            "Alignment: Lawful",
        ),
        (
            "Name: Mira\nHP: 4\nGear:\n- Rope\n- Oil (2 sp)\nMoney: a ruby",
            "",
            "Equipment: Rope, Oil (2 sp)\nFunds: a ruby",
        ),
        (
            'Name,HP,XP,Coins,Languages\nMira,4,12/50,7 gold,"Common, Elf"',
            "XP 12, gp 7",
            "Languages: Common, Elf",
        ),
        (json.dumps(ACTOR), "XP 12, gp 3", "Alignment: Lawful\nEquipment: Torch ×2\nLanguages: Common"),
    ],
    ids=["numbers in a note", "gear after coins", "typed", "listed", "cells", "foundry"],
)
def test_xp_and_coins_are_counted_and_the_rest_is_noted(text, counters, note):
    character = imported(text)
    assert (format_counters(character), character.note) == (counters, note)


def test_a_generated_peasant_keeps_all_that_it_owns(sample):
    character = imported(sample("funnel.txt"))
    assert format_counters(character) == "cp 25"
    assert character.note.splitlines() == [
        "Equipment: Lantern (10 gp), Chicken meat (5 lbs.)",
        "Lucky sign: Bountiful harvest (Hit points, applies each level) (+2)",
        "Languages: Common, Halfling",
    ]


def test_what_does_not_fit_the_note_is_left_out_with_a_word():
    roster = read_characters(f"Name: Mira\nHP: 4\nAlignment: Lawful\nGear: {'old rope, ' * 170}", DCC)
    assert roster.sheets[0].values["note"] == "Alignment: Lawful"
    assert "Equipment: old rope" in roster.notes[0]


@pytest.mark.parametrize(("trusts_sheet", "counters"), [(False, "gp 1, XP 5"), (True, "gp 9, XP 5")])
def test_importing_again_asks_about_coins_and_leaves_the_note(trusts_sheet, counters):
    played = apply_edit(Character(1, 1, "Mira"), Edit(values={"counters": "gp 1", "note": "Rope"}), DCC)
    (sheet,) = read_characters("Name: Mira\nHP: 4\nXP: 5\nFunds: 9 gp\nGear: Torch", DCC).sheets
    assert reimport.find_conflicts(DCC, played, sheet) == ["Mira's gp is 1 here and 9 on the sheet"]
    after = apply_edit(played, reimport.preserve_play(DCC, played, sheet, trusts_sheet=trusts_sheet), DCC)
    assert (format_counters(after), after.note) == (counters, "Rope")
