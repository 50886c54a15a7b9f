"""A short block, table, sheet or actor of each game, through the commands that import it."""

import json

import pytest

ACTOR = {
    "name": "Runa",
    "type": "character",
    "system": {"attributes": {"agl": {"base": 15}}, "hitPoints": {"value": 9, "base": 14, "max": 14}},
    "items": [{"name": "Veteran", "type": "ability", "system": {"abilityType": "heroic"}}],
}
FOES = {
    "savage-worlds": {
        "Wharf Bruiser\nAttributes: Agility d6, Strength d8\nSkills: Fighting d8, Notice d4\n"
        "Pace: 6; Parry: 6; Toughness: 7 (1)\nEdges: Quick": ("Parry 6", "Toughness 7", "Quick"),
        "Fen Strider\nThese stilt-legged hunters wait in the reeds\nuntil a boat drifts underneath them.\n"
        "Attributes: Smarts d4 (A),\nStrength d8\nSkills: Fighting d8,\nStealth d8\n"
        "Parry: 6; Toughness: 8 (1)\n"
        "Special Abilities:\n• Armor +1: Dried mud.\n• Beak: Str+d6.": ("Toughness 8", "Beak d8 (d8+d6)"),
        "Name,Count,Parry,Toughness\nRustler,4,5,6\nTrail Boss,1,7,8\n": ("Parry 5", "Toughness 8"),
    },
    "dragonbane": {"Peat Hag\nFerocity: 2 Size: Normal\nMovement: 12 Armor: 3 HP: 31": ("31", "Armor 3")},
    "year-zero": {"Duct Crawler\nSpeed: 2\nHealth: 17\nSkills: Mobility 8\nArmor Rating: 5": ("17",)},
}
SEATS = {
    "savage-worlds": ["Wharf Bruiser", "Fen Strider", "Rustler", "Trail Boss"],
    "dragonbane": ["Peat Hag"],
    "year-zero": ["Duct Crawler"],
}
SHEETS = {
    "savage-worlds": {
        "Juno\nNovice Female Human, Smuggler\n\nAttributes: Agility d8\nSkills: Shooting d8\n"
        "Pace: 6; Parry: 5; Toughness: 6 (1)\nEdges: Quick, Luck\n"
        "Weapons: Revolver (Range 12/24/48, Damage 2d6+1, ROF 1)": {
            **{"parry": 5, "toughness": 6, "edges": "Quick, Luck"},
            "savage_attacks": "Revolver d8 ranged (2d6+1)",
        },
        "Name,Agility,Pace,Parry,Toughness\nIsa,d8,6,5,6\n": {"parry": 5, "toughness": 6},
        'Name,Parry,Attacks\nWren,6,"Sabre d8 (d6+d6), Sling d6 ranged (d6+d4)"\n': {
            "savage_attacks": "Sabre d8 (d6+d6), Sling d6 ranged (d6+d4)"
        },
    },
    "dragonbane": {
        json.dumps(ACTOR): {"HP": {"current": 9, "max": 14}, "heroic_abilities": "Veteran"},
        "Name: Edda\nKin: Elf\nProfession: Hunter\nSTR 11 AGL 17\nHP: 13  WP: 10\n"
        "Heroic Abilities: Lightning Fast": {"heroic_abilities": "Lightning Fast"},
    },
}


@pytest.mark.parametrize("game", FOES)
async def test_only_the_foes_named_are_seated_and_only_the_gm_sees_their_numbers(server, game):
    await server.type(server.gm, f"/table setup game:{game}")
    for text, secrets in FOES[game].items():
        seen = await server.fill(server.gm, await server.type(server.gm, "/foe import"), {"Foes": text})
        assert all(secret in seen.private and secret not in seen.public for secret in secrets), text
    assert [seat.foe.name for seat in (await server.step()).fight.foe_seats] == SEATS[game]


@pytest.mark.parametrize("game", SHEETS)
async def test_what_a_sheet_gives_is_in_the_export(server, game):
    await server.type(server.gm, f"/table setup game:{game}")
    for text in SHEETS[game]:
        seen = await server.paste(server.ann, text)
        assert "level" not in seen.public + seen.private
    export = json.loads(server.file((await server.type(server.gm, "/table export")).last))
    for character, want in zip(export["characters"], SHEETS[game].values(), strict=True):
        flat = character | character.get("hit_points", {})
        assert {key: flat.get(key) for key in want} == want
