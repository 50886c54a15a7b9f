"""AC and weapons, from every format that holds them."""

import json

import pytest

from bot.importers.reading import read_characters
from tests.support import peek

NO_BONUS = "No attack bonus is given with the weapon"
KIT = "Name: Kit\nLuck: 9\n"
SPEAR, BOTH = "Spear +2 (1d8)", "Spear +2 (1d8), Sling -1 (1d4)"


def arms(text):
    return [(peek.ac(s), ", ".join(map(str, peek.attacks(s) or ()))) for s in read_characters(text).sheets]


def notes(text):
    return " ".join(read_characters(text).notes)


def actor(*weapons, key="system", bonus="+2", **more):
    system = {
        "abilities": {"str": {"value": 16}, "agl": {"value": 8}, "lck": {"value": 9}},
        "attributes": {"ac": {"value": 15}},
        "details": {
            "attackBonus": bonus,
            "attackHitBonus": {"melee": {"value": "+4"}, "missile": {"value": "+1"}},
            "attackDamageBonus": {"melee": {"value": "+2"}, "missile": {"value": "+0"}},
        },
        **more,
    }
    items = [{"name": weapon.get("name", "Axe"), "type": "weapon", key: weapon} for weapon in weapons]
    return json.dumps({"name": "Kit", key: system, "items": [{"name": "Rope", "type": "equipment"}, *items]})


def test_the_generators_text_gives_each_character_its_own(sample):
    assert arms(sample("funnel.txt")) == [(11, "Handaxe -1 (1d6-1)"), (8, "Trowel (as dagger) +1 (1d4+1)")]
    assert arms(sample("veterans.txt")) == [(12, "Staff +1 (1d4-1)"), (None, "")]


@pytest.mark.parametrize(
    ("written", "deed", "bonus"), [("d4+2", "d4", 2), ("d4", "d4", 0), ("d10+2-1", "d10+2", -1)]
)
def test_a_warriors_weapon_has_the_deed_die(written, deed, bonus):
    roster = read_characters(
        f"Lawful Warrior (2nd level)\nAgility: 9 (0)\nLuck: 9 (0)\nHP: 9\nBase Attack Mod: {deed}\n"
        f"Attack Dice: 1d20; Crit Die/Table: 1d14/III\nOccupation Weapon:\n"
        f"Main Weapon: Mace melee {written} (dmg 1d6+2+deed)\nSecondary Weapon:\n\n"
        "AC: (16)* (Chainmail + Shield (+6) Check penalty (-6) Fumble die (d12) Speed (-5))"
    )
    (weapon,) = peek.attacks(roster.sheets[0])
    assert (weapon.name, weapon.deed, weapon.bonus, weapon.damage) == ("Mace", deed, bonus, "1d6+2")
    assert (peek.ac(roster.sheets[0]), roster.notes) == (16, ())


@pytest.mark.parametrize(
    "line",
    [
        "AC 12",
        "AC: 12 (leather)",
        "Armor Class - 12",
        "HP 4, 12 AC",
        "AC\n12",
        "Current AC: 12",
        "Armor: leather (AC 12)",
        "AC: 10+2 = 12",
        "AC 12 (10 + 2 leather)",
        "Armor: leather, AC +2\nAC: 12",
        "HP 3; AC 12; Init +1",
        "**AC:** 12.",
    ],
)
def test_ac_is_read_however_it_is_typed(line):
    assert (arms(KIT + line), notes(KIT + line)) == ([(12, "")], "")


@pytest.mark.parametrize(
    "ac", ["12/14", "12 (14)", "12 or 14", "10+2", "120", "12.5", "3-Dec", "+2", "chain", "2d6"]
)
def test_an_ac_that_is_in_doubt_is_left_out(ac):
    text = f"Name,AC\nKit,{ac}"
    assert (arms(text), notes(text)) == ([(None, "")], f"Left out: the AC of “Kit” (“{ac}”).")


@pytest.mark.parametrize(
    ("lines", "weapons"),
    [
        ("Weapon: Spear +2 (1d8)", SPEAR),
        ("Weapon Spear +2 1d8", SPEAR),
        ("Attack: +0\nWeapon: Spear +2 (1d8)", SPEAR),
        ("Weapon: Spear, Attack: +2, Damage: 1d8", SPEAR),
        ("Weapon: Spear\nTo hit: +2\nDamage: 1d8", SPEAR),
        ("Weapon: Spear | +2 | 1d8", SPEAR),
        ("HP 4 | Weapon: Spear +2 (1d8) | Speed 30", SPEAR),
        ("HP 4, Spear +2 (1d8), 20 cp", SPEAR),
        ("Spear: attack +2, damage 1d8", SPEAR),
        ("Weapon: Spear +2 (1d8)\nGear: spear (1d8), rope", SPEAR),
        ("Weapon: Spear +2 (1d8)\nWeapon: Sling -1 (1d4)", BOTH),
        ("Weapon 1: Spear +2 (1d8)\nWeapon 2: Sling −1 (1d4)", BOTH),
        ("Melee weapon: Spear +2 (1d8)\nRanged weapon: Sling -1 (1d4)", BOTH),
        ("Melee: Spear +2 (1d8)\nMissile: Sling -1 (1d4)", BOTH),
        ("Attacks: Spear +2 (1d8); Sling -1 (1d4)", BOTH),
        ("Weapons:\n- Spear +2 (1d8)\n- Sling -1 (1d4)\n\nLanguages\nCommon", BOTH),
        ("WEAPONS\n\nSpear +2 (1d8)\nSling -1 (1d4)\nEquipment\nRope", BOTH),
        ("| Weapon | To hit | Damage |\n|--|--|--|\n| Spear | +2 | 1d8 |\n| Sling | -1 | 1d4 |", BOTH),
        ("Spear +2 (1d8)\nSling -1 (1d4)", BOTH),
        ("Equipment: rope (50'), pitchfork (1d8), 1d4 torches", "pitchfork +0 (1d8)"),
        ("Items:\nRope\nAwl (as dagger) 1d4", "Awl (as dagger) +0 (1d4)"),
        ("Weapon: Spear\nAttack: +2 (1d8)", SPEAR),
        ("Weapon: Spear +2\nSpeed 30\nDamage: 1d8", SPEAR),
        ("Weapons: Spear +2 (1d8)\nFrying pan +0 (1d4)", f"{SPEAR}, Frying pan +0 (1d4)"),
        ("Attack: +1 (1d8)", "attack +1 (1d8)"),
        ("Attack: +0", ""),
        ("Attack: melee +1, missile +0\nAttack die 1d20", ""),
        ("Weapon: none", ""),
        ("Notes: lost his spear (1d8)", ""),
    ],
)
def test_typed_weapons_are_found_wherever_they_are(lines, weapons):
    assert arms(KIT + lines) == [(None, weapons)]
    assert notes(KIT + lines).partition(",")[0] == ("" if "+" in lines or not weapons else NO_BONUS)


@pytest.mark.parametrize(
    "line", ["Pony (AC 11, HP 8)", "Familiar: cat; AC: 14", "Pet: dog, AC 12, bite +1 (1d3)"]
)
def test_an_animals_arms_are_not_its_owners(line):
    assert arms(f"{KIT}AC 9\n{line}") == [(9, "")]


def test_each_of_several_typed_characters_keeps_its_own():
    text = f"Al\nAC 9\nLuck 3\nWeapons:\n{SPEAR}\n\nBo\nAC 10\nLuck 4\n\nCy\nLuck 5\nWeapon: Club (1d4)"
    assert arms(text) == [(9, SPEAR), (10, ""), (None, "Club +0 (1d4)")]


def test_a_name_and_arms_are_enough_for_a_sheet():
    assert arms(f"Name: Kit\nAC 11\nWeapon: {SPEAR}") == [(11, SPEAR)]


@pytest.mark.parametrize("colon", ["", ":"])
def test_a_stat_block_with_a_field_on_each_line_is_no_character(refusal, colon):
    fields = ["Init +1", "Atk club +5 melee (1d6+6)", "AC 16", "HD 4d8", "hp 22", "MV 20’"]
    text = "\n".join(["Ogre", *(field.replace(" ", f"{colon} ", 1) for field in fields)])
    assert "/foe import" in refusal(read_characters, text)


@pytest.mark.parametrize(
    ("header", "cells", "weapons"),
    [
        ("Weapon", SPEAR, SPEAR),
        ("Weapons", f'"{BOTH}"', BOTH),
        ("Attacks", '"Spear +2 (1d8)\nSling -1 (1d4)"', BOTH),
        ("Weapon 1,Weapon 2,Weapon 3", f"{BOTH},-", BOTH),
        ("Weapon,Attack,Damage", "Spear,2,d8", SPEAR),
        ("To Hit,Dmg,Weapon", "1d20+2,1d8,Spear", SPEAR),
        ("Weapon,Attack Bonus", "Spear (1d8),2.0", SPEAR),
        ("Weapon,Damage", "Spear +2,1d8", SPEAR),
        ("Weapon,Hit,Damage,Weapon,Hit,Damage", "Spear,+2,1d8,Sling,-1,1d4", BOTH),
        ("Weapon 1,Weapon 2,Attack 1,Attack 2,Weapon 1 Damage,Damage #2", "Spear,Sling,2,-1,1d8,1d4", BOTH),
        ("Melee Weapon,Ranged Weapon,Melee,Missile,Melee Dmg,Ranged Dmg", "Spear,Sling,2,-1,1d8,1d4", BOTH),
        ("Weapons,To hit,Damage", '"Spear, Sling",+2/-1,1d8/1d4', BOTH),
        ("Weapon,To hit,Damage,Damage bonus", "Longsword +1,3,1d8,2", "Longsword +1 +3 (1d8+2)"),
        ("Weapon,To hit,Deed die,Damage", "Axe,1,d3,1d6", "Axe d3+1 (1d6+deed)"),
        ("Weapon,To hit,Damage", "-,0,", ""),
        ("Attack", "+0", ""),
    ],
)
def test_a_spreadsheets_columns_are_put_together(header, cells, weapons):
    text = f"Name,Armor Class,{header}\nKit,11,{cells}"
    roster = read_characters(text)
    assert (arms(text), roster.notes) == ([(11, weapons)], ())


def test_a_bonus_column_with_no_weapon_column_is_listed_as_left_out():
    assert read_characters("Name,AC,To hit\nKit,11,2").notes == ("Columns left out: “To hit”.",)


@pytest.mark.parametrize(
    "keys",
    [
        {
            "armorClass": "11",
            "weapon": "Spear",
            "attackMod": "2",
            "attackDamage": "1d8",
            "attackDamageMod": "0",
            "attackModMelee": "2",
            "attackModRanged": "-1",
            "attackDamageRanged": "0",
        },
        {"combat": {"ac": {"value": 11}, "weapons": [SPEAR]}},
        {"ac": 11, "attacks": [{"name": "Spear", "toHit": 2, "damage": "1d8"}]},
        {"ac": 11, "weapon": {"name": "Spear", "bonus": 2, "damage": "1d8"}},
        {"ac": 11, "items": [{"name": "Rope"}, {"name": "Spear", "attack": "+2", "damage": "1d8"}]},
    ],
)
def test_json_gives_them_flat_or_nested(keys):
    text = json.dumps({"name": "Kit", **keys})
    assert (arms(text), notes(text)) == ([(11, SPEAR)], "")


@pytest.mark.parametrize("key", ["system", "data"])
@pytest.mark.parametrize(
    ("bonus", "weapon", "read"),
    [
        ("+2", {"toHit": "+4", "damage": "1d6+0"}, "Axe +4 (1d6)"),
        ("+2", {"toHit": "@ab + @str", "damage": "1d6+@str[slashing]"}, "Axe +4 (1d6+2)"),
        ("+2", {"toHit": "+@ab+@agl", "damage": "1d6"}, "Axe +1 (1d6)"),
        ("+d4", {"toHit": "+@ab+2", "damage": "1d6+2+@ab"}, "Axe d4+2 (1d6+2+deed)"),
        ("1d4", {"toHit": "+1d4+2", "damage": "1d6+d4+2"}, "Axe d4+2 (1d6+2+deed)"),
        ("d10+1", {"toHit": "2+@ab", "damage": "1d6+@ab+2"}, "Axe d10+1+2 (1d6+2+deed)"),
        ("+2", {"toHit": "4", "damage": "1d6", "config": {"attackBonusOverride": "7"}}, "Axe +7 (1d6)"),
        ("+2", {"damageWeapon": "1d6", "attackBonusWeapon": "+1", "melee": True}, "Axe +5 (1d6+2)"),
        ("+2", {"damageWeapon": "1d6", "melee": False}, "Axe +1 missile (1d6)"),
        ("+2", {"name": "Axe, great", "toHit": 0, "damage": "1d10"}, '"Axe, great" +0 (1d10)'),
    ],
)
def test_foundrys_formulas_are_worked_out(key, bonus, weapon, read):
    text = actor(weapon, key=key, bonus=bonus)
    assert (arms(text), notes(text)) == ([(15, read)], "")


def test_foundrys_oldest_layout_has_fixed_places_for_weapons():
    places = {"m1": {"name": "Spear", "toHit": "2", "damage": "1d8"}, "m2": {"name": "", "damage": "1d4"}}
    assert arms(actor(key="data", items={"weapons": places})) == [(15, SPEAR)]


def test_equipped_weapons_come_first_and_those_over_the_limit_are_listed():
    text = actor(*({"name": f"Axe {n}", "toHit": 1, "damage": "1d6", "equipped": n > 0} for n in range(11)))
    assert [w.name for w in peek.attacks(read_characters(text).sheets[0])] == [
        f"Axe {n}" for n in range(1, 11)
    ]
    assert "Axe 0" in notes(text)


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{KIT}Weapon: {bad}\nWeapon: {SPEAR}"
            for bad in ("Axe", "Axe +x (1d6)", "Axe +1 (1d)", "Axe (1d6+deed)")
        ),
        *(
            f"Name,Weapon,Hit,Damage,Weapon 2\nKit,Axe,{bad},{SPEAR}"
            for bad in ("good,1d6", "1,+2", "1,1d", "500,1d6")
        ),
        *(
            actor(bad, {"name": "Spear", "toHit": 2, "damage": "1d8"})
            for bad in (
                {"toHit": "@luck", "damage": "1d6"},
                {"damage": "1d6+@x"},
                {"damage": "(1d6)*2"},
                {"damage": []},
            )
        ),
    ],
    ids=range(12),
)
def test_a_weapon_that_cannot_be_read_is_left_out_and_the_rest_stay(text):
    assert arms(text)[0][1] == SPEAR
    assert notes(text).startswith("Left out: a weapon of “Kit” (“Axe")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"{KIT}Attack: +1\nWeapon: Club (1d4)", "it is +0"),
        (f"{KIT}Str 16\nWeapon: Club (1d4)", "it is +0"),
        (f"{KIT}Agi 5\nWeapon: Sling (1d4)", "it is +0"),
        (f"{KIT}Level 2\nWeapon: Club (1d4)", "it is +0"),
        ("Name,Weapon 1,Weapon 2,Attack\nKit,Club (1d4),Axe (1d6),+1", "it is +0"),
        (f"{KIT}Weapon: Club +0 (1d4)\nWeapon: Axe (1d6)\nAttack: +1", "it is +0"),
        (f"{KIT}Deed die: d3\nWeapon: Axe +1 (1d6)", "deed die was not added"),
        (f"{KIT}Weapon: Net +1", "No damage is given"),
        (f"{KIT}Gear: healing draught (1d6)", "may be no weapon"),
        (f"{KIT}AC 12 (14 with shield)", "only the first number"),
        (f"{KIT}AC 12\nAC 14", "the AC of “Kit” (“12 or 14”)"),
        (f"{KIT}Weapon: {'Very ' * 9}long spear +1 (1d8)", "shortened"),
        (f"Name,Weapon\nKit,{'a' * 3000}", "Left out"),
        ("Name,Dead\nKit,eaten by rats", "whether “Kit” is dead"),
    ],
    ids=lambda value: value[-25:],
)
def test_what_was_assumed_is_said(text, note):
    assert note in notes(text)


def test_a_spell_is_no_weapon():
    text = "Name: Kit\nLuck: 9\nSpells:\nFlaming blade +3 (1d6)"
    assert peek.attacks(read_characters(text).sheets[0]) is None
    assert "Flaming blade" in notes(text)
