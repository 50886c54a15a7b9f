"""Savage Worlds, Dragonbane and Year Zero, as PDFs cut them up, tools export them and people type them."""

import json
import textwrap

import pytest

from bot.games import GAMES
from bot.importers.reading import read_characters, read_foes
from tests.importers.test_other_games import DRAGONBANE, SAVAGE, YEAR_ZERO, die, item
from tests.support import peek

CAPTAIN = """Captain Voss
Attributes: Agility d8, Smarts d6, Spirit d8, Strength d12+2, Vigor d12+1
Skills: Athletics d6, Fighting d10, Language (English) d6, Notice d6, Shooting d8
Pace: 6; Parry: 8; Toughness: 11 (2)
Edges: Arcane Background (Magic), Combat Reflexes, Level Headed, Quick
Gear: Shotgun (Range 12/24/48, Damage 1–3d6, RoF 1), 2 spare shells, Axe, Great (Str+d10, AP 2, Parry –1).
Special Abilities:
• Tail: Str–2. Anyone who is hit must make a Vigor roll or lose 1 point of Toughness.
• Hardy: She does not suffer a Wound from being Shaken twice."""
CHIEF = """ORC CHIEF
Mov.: 10 Damage Bonus: STR +D6 HP: 24 WP: 15
Typical Armor: Plate armor (6), great helmet (+2)
Abilities: Defensive, Dual Wield, Lightning Fast, Robust × 4, Veteran
Typical Weapons: Scimitar (skill level 14, damage 2D6), large shield (skill level 14, damage D8)"""
OF_THE_CAPTAIN = {
    **{"spirit": "d8", "strength_die": "d12+2", "vigor": "d12+1"},
    **{"athletics": "d6", "fighting": "d10", "shooting": "d8"},
    **{"parry": "8", "toughness": "11", "toughness_armor": "2", "special_abilities": "Hardy"},
    **{"edges": "Level Headed, Quick", "other_edges": "Arcane Background (Magic), Combat Reflexes"},
    "savage_attacks": "Shotgun d8 ranged (3d6), Great Axe d10 (d12+d10+2, AP 2), Tail d10 (d12+2-2)",
}
OF_THE_CHIEF = {
    **{"armor": "8", "heroic_abilities": "Lightning Fast, Veteran"},
    "other_heroic_abilities": "Defensive, Dual Wield, Robust × 4",
}


@pytest.mark.parametrize("read", [read_foes, read_characters])
@pytest.mark.parametrize(
    ("game", "text", "traits"),
    [(SAVAGE, CAPTAIN, OF_THE_CAPTAIN), (DRAGONBANE, CHIEF, OF_THE_CHIEF)],
    ids=range(2),
)
def test_a_block_is_the_same_in_a_column_of_any_width(read, game, text, traits):
    cut = text.replace("Toughness:", "Tough-\nness:").replace("Fighting", "Fight-\ning")
    texts = [cut.replace("Str+", "Str\n+")]
    for width in range(32, 90):
        texts.append("\n".join(textwrap.fill(line, width) for line in text.split("\n")))
    for each in texts:
        (sheet,) = read(each, game).sheets
        assert (sheet.name, peek.traits(sheet)) == (text.partition("\n")[0], traits), each


@pytest.mark.parametrize(
    "text",
    [
        "Wolves x3: Parry 5, Toughness 4\nAlpha (WC): Parry 6, Toughness 7",
        "Wolves x3 | Parry 5 | Toughness 4\nAlpha [WC] | Parry 6 | Toughness 7",
        "Wolves (3)\nDerived: Parry 5, Toughness 4\n14\nBESTIARY\n\uf0ab Alpha\nParry: 6; Toughness: 7",
        "Animal\t#\tParry\tToughness\nWolves\t3\t5\t4\nAlpha (WC)\t1\t6\t7",
        "Name     Qty  Parry  Toughness\nWolves   3    5      4\n★ Alpha  1    6      7",
        '[{"name": "Wolves", "count": 3, "parry": 5, "toughness": 4},'
        '{"name": "Alpha", "wildcard": true, "parryTotal": 6, "toughnessTotal": 7}]',
    ],
    ids=range(6),
)
def test_a_pack_in_any_layout(text):
    assert [(s.name, s.count, peek.traits(s)) for s in read_foes(text, SAVAGE).sheets] == [
        ("Wolves", 3, {"parry": "5", "toughness": "4"}),
        ("Alpha", 1, {"wild_card": "yes", "parry": "6", "toughness": "7"}),
    ]


@pytest.mark.parametrize(
    ("game", "text", "name"),
    [
        (DRAGONBANE, "Archer\nHP: 8, Armor 1\nCrossbow (skill level 12, damage 2D6)", "Archer"),
        (DRAGONBANE, "Treasure Golem\nFerocity: 2 HP: 30", "Treasure Golem"),
        (YEAR_ZERO, "STAGE II: HUNTER\nIt hunts alone.\nSPEED: 2\nHEALTH: 8", "STAGE II: HUNTER"),
        (YEAR_ZERO, "Ash Wife\nMIGHT 8 BODY CONTROL 7 MAGIC 9\nMANIPULATION 6 FEAR 2", "Ash Wife"),
    ],
    ids=range(4),
)
def test_a_block_is_one_foe(game, text, name):
    assert [sheet.name for sheet in read_foes(text, game).sheets] == [name]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_figures_with_no_labels_are_refused(refusal, game):
    for text in (
        "Name Parry Toughness\nWolf five four",
        "Wolf 5 4",
        "Wolf 5/4",
        "Wolf (P 5, T 4)",
        "A 1 B 2 C 3",
    ):
        assert refusal(lambda text: read_foes(text, game), text)
    names = ["Room 3 Guard 2", "T-800", "Mk 2 Drone", "Ogre (1 of 2)"]
    assert [sheet.name for sheet in read_foes(", ".join(names), game).sheets] == names


BUILT = {
    "name": "Rook",
    "attributes": [{"name": "strength", "value": "d8", "dieValue": 8, "mod": 0}],
    "skills": [{"name": "Fighting", "value": "d6", "dieValue": 6, "mod": 0}],
    **{"parryBase": 4, "parryTotal": 5, "toughnessBase": 5, "toughnessTotal": 7, "wounds": 1, "woundsMax": 3},
    **{"armor": [{"name": "Vest", "armor": 2}], "armorValue": 2, "edges": [{"name": "Quick", "note": ""}]},
    "weapons": [{"name": "Axe", "damage": "Str+d6", "range": "Melee", "ap": 0}],
}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(BUILT),
        "Name,Str,Fighting,Parry,Toughness,Wounds,Weapon,Damage,Edge 1\n"
        "Rook,d8,d6,5,7 (2),1/3,Axe,Str+d6,Quick",
        ",Rook,Wren\nStrength,d8,d4\nFighting,d6\nParry,5,4\nToughness,7 (2)\nWounds,1\nEdges,Quick,Luck\n"
        "Weapons,Axe (Str+d6)",
        "Rook: Strength d8, Parry 5, Toughness 7 (2), Quick\nFighting d6 | Notice d6\n"
        "Wounds: 1/3\nAxe (Str+d6)",
        "Name: Rook\nStr d8 Fighting d6 Notice d6\nParry 5 Toughness 7 (2) Wounds 1\nAxe: Str+d6\n"
        "Edges:\nQuick: Redraws low cards.",
    ],
    ids=range(5),
)
def test_a_wild_card_in_any_layout(text):
    rook = read_characters(text, SAVAGE).sheets[0]
    assert (rook.name, peek.wounds(rook)) == ("Rook", 1)
    assert peek.traits(rook) == {
        **{"strength_die": "d8", "fighting": "d6", "parry": "5", "toughness": "7", "toughness_armor": "2"},
        **{"edges": "Quick", "savage_attacks": "Axe d6 (d8+d6)"},
    }


def adding(path, **more):
    return {
        "effects": [
            {"transfer": True, "changes": [{"key": f"system.{path}", "mode": 2, "value": "1"}], **more}
        ]
    }


def test_foundrys_sums_are_made_as_it_makes_them_and_no_item_is_lost_in_silence():
    torso = {"equipStatus": 3, "locations": {"torso": True}}
    actor = {
        "name": "Rook",
        "system": {
            "attributes": {"strength": die(8), "vigor": die(8)},
            "stats": {"toughness": {"value": 5}, "parry": {"value": 2}},
            "details": {"autoCalcToughness": True, "autoCalcParry": True},
        },
        "items": [
            item("skill", "Fighting", **die(8)),
            item("edge", "Block") | adding("stats.parry.value"),
            item("edge", "Brawny") | adding("stats.size"),
            item("edge", "Berserk") | adding("stats.toughness.value", disabled=True),
            item("armor", "Chain", armor=3, **torso),
            item("armor", "Jacket", armor=2, **torso),
            item("armor", "Hide", armor=2, isNaturalArmor=True, **torso),
            item(
                "weapon",
                "Axe",
                damage="@str+d6",
                actions={"trait": "Fighting", "traitMod": "+1", "dmgMod": "2"},
            ),
            item("weapon", "Net"),
            {"type": "weapon"},
        ],
    }
    for read in (read_characters, read_foes):
        roster = read(json.dumps(actor), SAVAGE)
        got = [
            peek.trait(roster.sheets[0], key)
            for key in ("parry", "toughness", "toughness_armor", "savage_attacks")
        ]
        assert got == ["7", "13", "6", "Axe d8+1 (d8+d6+2)"]
        assert all(name in " ".join(roster.notes) for name in ("Net", "item 10"))


def test_a_dragonbane_actors_base_counts_over_what_foundry_works_out_from_it():
    system = {"hitPoints": {"value": 38, "base": 38, "max": 10}, "ferocity": {"base": 2, "value": 1}}
    (troll,) = read_foes(json.dumps({"name": "Troll", "system": system}), DRAGONBANE).sheets
    assert (troll.hit_points, troll.cards) == ((38,), 2)


def test_a_helmet_adds_to_the_armor():
    sheets = read_characters("Name,HP,Armor,Helmet\nA,9,Chain (4),2\nB,9,,1\nC,9,2,-", DRAGONBANE).sheets
    assert [peek.trait(sheet, "armor") for sheet in sheets] == ["6", "1", "2"]


@pytest.mark.parametrize(("line", "talent"), [("", None), ("Talents: Fast Reflexes", "Draw Two")])
def test_a_year_zero_hero_needs_no_hit_points(line, talent):
    (sheet,) = read_characters(f"Grum\nStrength 5 Agility 3 Wits 2\n{line}", YEAR_ZERO).sheets
    assert (sheet.name, peek.trait(sheet, "talents")) == ("Grum", talent)


@pytest.mark.parametrize("top", ["Name: Mira\nStr 9 Agi 15 Luck 12", "Mira, 3rd-level Thief\nAgi 15 Luck 12"])
@pytest.mark.parametrize("pet", ["Pony (Str 15, AC 11)", "Pony: Str 15, AC 11", "Pony (Str 15, Agi 9, HP 8)"])
def test_a_pets_line_is_left_out(top, pet):
    roster = read_characters(f"{top}\nHP: 14\n{pet}", GAMES["dcc"])
    assert roster.sheets == read_characters(f"{top}\nHP: 14", GAMES["dcc"]).sheets
    assert "Pony" in " ".join(roster.notes)
