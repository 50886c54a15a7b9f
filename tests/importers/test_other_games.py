"""Savage Worlds, Dragonbane and Year Zero, as their books, generators and tools write them."""

import json

import pytest

from bot.games import GAMES
from bot.importers.reading import read_characters, read_foes
from tests.support import peek

SAVAGE, DRAGONBANE, YEAR_ZERO = (GAMES[key] for key in ("savage-worlds", "dragonbane", "year-zero"))
GENERATED = """Tess Marlow
Seasoned Female Human, Pilot

Attributes: Agility d8, Smarts d6, Spirit d6, Strength d4, Vigor d8
Skills: Athletics d6, Fighting d6, Language (Native) d8, Shooting d10
Pace: 6; Parry: 5; Toughness: 8 (2)
Hindrances: Curious (major), Bad Luck
Edges: Quick, Rock and Roll
Armor: Vest (Armor 2)
Weapons: Knife (Range Melee, Damage Str+d4), Colt (.45) (Range 12/24/48, Damage 2d6+1, ROF 1, AP 1)
Gear: Rope, 2x Torch
Current Wealth: $50

Advances
Raise Attribute: Vigor
Edge: Quick
"""
SPREADSHEET = (
    "Name,Agility,Spirit,Strength,Vigor,Athletics,Fighting,Shooting,Parry,Toughness,Edges,Weapons\n"
    'Tess Marlow,d8,d6,d4,d8,d6,d6,d10,5.0,8 (2),"Bad Luck, Quick, Rock and Roll",'
    '"Knife Str+d4; Colt d10 ranged (2d6+1, AP 1)"'
)


def die(sides):
    return {"die": {"sides": sides, "modifier": 0}}


def item(kind, name, **system):
    return {"type": kind, "name": name, "system": system}


ACTOR = {
    "name": "Tess Marlow",
    "type": "character",
    "system": {
        "attributes": {"agility": die(8), "spirit": die(6), "strength": die(4), "vigor": die(8)},
        "stats": {"toughness": {"value": 0, "armor": 0}, "parry": {"value": 0}},
    },
    "items": [
        *(item("skill", name, **die(n)) for name, n in (("Athletics", 6), ("Fighting", 6), ("Shooting", 10))),
        *(item("edge", name) for name in ("Bad Luck", "Quick", "Rock and Roll")),
        item("armor", "Vest", armor=2, equipStatus=3, locations={"torso": True}),
        item("weapon", "Knife", damage="@str+1d4", actions={"trait": "Fighting"}),
        item("weapon", "Colt (.45)", damage="2d6+1", ap=1, range="12/24/48", actions={"trait": "Shooting"}),
    ],
}


@pytest.mark.parametrize("game", [SAVAGE, None], ids=["at a table", "with none"])
@pytest.mark.parametrize("text", [GENERATED, SPREADSHEET, json.dumps(ACTOR)], ids=range(3))
def test_every_source_gives_the_same_wild_card(text, game):
    roster = read_characters(text, game)
    (sheet,) = roster.sheets
    assert (sheet.name, peek.level(sheet), peek.agility(sheet), peek.attacks(sheet)) == (
        "Tess Marlow",
        None,
        None,
        None,
    )
    assert peek.traits(sheet) == {
        **{"strength_die": "d4", "vigor": "d8", "spirit": "d6"},
        **{"athletics": "d6", "fighting": "d6", "shooting": "d10"},
        **{"parry": "5", "toughness": "8", "toughness_armor": "2"},
        **{"edges": "Bad Luck, Quick", "other_edges": "Rock and Roll"},
        "savage_attacks": "Knife d6 (d4+d4), Colt d10 ranged (2d6+1, AP 1)",
    }
    assert "Agility" in " ".join(roster.notes)


def test_a_page_of_savage_worlds_blocks(sample):
    troll, bandits, rats = read_foes(sample("wild_cards.txt"), SAVAGE).sheets
    assert [(s.name, s.count) for s in (troll, bandits, rats)] == [
        ("Bog Troll", 1),
        ("Reed Bandits", 4),
        ("Rats", 6),
    ]
    assert peek.traits(troll) == {
        **{"wild_card": "yes", "strength_die": "d12+2", "vigor": "d12", "spirit": "d8"},
        **{"athletics": "d8", "fighting": "d10", "parry": "7", "toughness": "12", "toughness_armor": "1"},
        **{"edges": "Hesitant", "other_edges": "Brute, Sweep (Imp), Combat Reflexes"},
        **{"special_abilities": "Hardy", "other_special_abilities": "Armor +1, Size 3"},
        "savage_attacks": "Spiked club d10 (d12+d8+2, AP 1), throwing rocks d8 ranged (d12+d4+2), "
        "Bite/Claws d10 (d12+d4+2, AP 2)",
    }
    assert peek.trait(bandits, "edges") == "Improved Level Headed"
    assert peek.trait(bandits, "savage_attacks") == "Bow d8 ranged (2d6), knife d6 (d6+d4)"


def test_a_block_that_has_lost_its_line_ends_is_the_same(sample):
    text = sample("wild_cards.txt").partition("Reed")[0]
    assert read_foes(text.replace("\n", " "), SAVAGE).sheets == read_foes(text, SAVAGE).sheets


def test_a_page_of_dragonbane_blocks_makes_no_foe_of_an_attack_table(sample):
    sheets = read_foes(sample("monsters_of_the_bog.txt"), DRAGONBANE).sheets
    assert [(s.name, s.hit_points, s.cards, peek.trait(s, "armor")) for s in sheets] == [
        ("Mire Crone", (44,), 3, None),
        ("Orc Chief", (24,), 1, "5"),
    ]
    assert peek.trait(sheets[1], "heroic_abilities") == "Veteran"


MONSTER = {"name": "Hag", "type": "monster", "system": {"hitPoints": {"max": 31}, "ferocity": {"value": 2}}}


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (DRAGONBANE, "Hag (hp 31, ferocity 2, scimitar d8)"),
        (DRAGONBANE, "Hag: ferocity 2, hp 31"),
        (DRAGONBANE, "Name: Hag\nFerocity 2\nHit points 31"),
        (DRAGONBANE, "Name;Ferocity;Movement;HP\nHag;2.0;12;31"),
        (DRAGONBANE, json.dumps(MONSTER)),
        (YEAR_ZERO, "**Hag**\nSPEED 2\nHEALTH 31\nSKILLS: Mobility 10\nARMOR RATING: 8 (4 against fire)"),
        (YEAR_ZERO, "Hag Speed: 2 Health: 31 Skills: Mobility 8 Armor Rating: 5"),
    ],
    ids=range(7),
)
def test_a_monster_in_any_layout(game, text):
    (hag,) = read_foes(text, game).sheets
    assert (hag.name, hag.hit_points, hag.cards, peek.abilities(hag), peek.attacks(hag)) == (
        "Hag",
        (31,),
        2,
        {},
        (),
    )


@pytest.mark.parametrize(
    "text", ["★ Baron", "Wild Card Baron", "Baron [WC]", "Wild Card\nBaron", "Baron\nWild Card"]
)
def test_a_wild_card_is_marked_in_any_usual_way(text):
    (baron,) = read_foes(f"{text}\nParry: 5; Toughness: 6", SAVAGE).sheets
    assert (baron.name, peek.trait(baron, "wild_card")) == ("Baron", "yes")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_numbers_never_become_a_name_and_names_stay_names(refusal, sample, game):
    for text in (
        "Name,Colour\nOrc,3",
        "Count,AC,HP\n3,12,5",
        "Orc\nGrit: 5",
        "Orc, Notice d6",
        "Parry: 5; Toughness: 6",
        "Ferocity 2",
    ):
        assert refusal(lambda text: read_foes(text, game), text)
    names = [
        "Animated Armor 1",
        "Animated Armor 2",
        "Forest Spirit 2",
        "Gear Golem",
        "R2-D2",
        "Orcs (archers)",
    ]
    assert [sheet.name for sheet in read_foes(", ".join(names), game).sheets] == names
    if game is not SAVAGE:
        assert "Savage Worlds" in refusal(lambda text: read_foes(text, game), sample("wild_cards.txt"))


HERO = {
    "name": "Edda",
    "system": {"attributes": {"agl": {"value": 15}}, "hitPoints": {"value": 9, "max": 13}},
    "items": [item("ability", "Veteran"), item("weapon", "Bow", damage="1d12")],
}


@pytest.mark.parametrize(
    "text",
    [
        "Name: Edda\nProfession: Hunter\nSTR 11 AGL 17\nHP: 9/13  WP: 10\n"
        "Abilities:\n- Veteran\nWeapons: Bow (1d12)",
        "Name,Profession,AGL,HP,Max HP,Weapons,Heroic abilities\nEdda,Hunter,17,9,13,Bow (1d12),Veteran",
        json.dumps(HERO),
    ],
    ids=range(3),
)
def test_a_dragonbane_hero_gets_nothing_of_dccs(text):
    roster = read_characters(text, DRAGONBANE)
    (sheet,) = roster.sheets
    assert (peek.tracks(sheet), peek.traits(sheet)) == ({"HP": (9, 13)}, {"heroic_abilities": "Veteran"})
    assert (peek.level(sheet), peek.agility(sheet), peek.attacks(sheet)) == (None, None, None)
    assert "level" not in " ".join(roster.notes)


async def test_a_pasted_block_shows_the_players_only_names(server, sample):
    await server.type(server.gm, "/table setup game:savage-worlds")
    form = await server.type(server.gm, "/foe import")
    seen = await server.fill(server.gm, form, {"Foes": sample("wild_cards.txt")})
    assert "Bog Troll, Reed Bandits ×4 and Rats ×6" in seen.public
    assert not any(secret in seen.public for secret in ("Parry", "Toughness", "d10", "Hardy"))
    assert all(secret in seen.private for secret in ("Parry 7", "Armor 1", "AP 2", "Vigor d12", "Hardy"))


async def test_strength_is_worked_into_an_attack_once_it_is_known(server):
    await server.type(
        server.ann, "/character add name:Tess game:savage-worlds sheet:Vigor d6, Toughness 8 (2)"
    )
    sword = "/character edit character:Tess attacks:Sword d8 (Str+d8)"
    assert "Strength" in (await server.type(server.ann, sword)).private
    await server.type(server.ann, "/character edit character:Tess sheet:Strength d6, Vigor d10, Resilient")
    await server.type(server.ann, sword)
    seen = await server.type(server.ann, "/character edit character:Tess edges:Quik, Level Headed (Imp)")
    assert "Quik" in seen.private
    shown = await server.type(server.ann, "/character show")
    for part in ("Sword d8 (d6+d8)", "Vigor d10", "Resilient", "Improved Level Headed", "Quik"):
        assert part in shown.public + shown.private

    many = ", ".join(f"Edge of the {n}th kind" for n in range(39))
    await server.type(server.ann, "/character edit character:Tess", edges=f"{many}, Quick")
    assert peek.trait((await server.step()).party[1], "edges") == "Quick"
    too_many = await server.type(server.ann, "/character edit character:Tess", edges=f"{many}, A, B")
    assert "Keep it to 40" in too_many.private


@pytest.mark.parametrize("game", ["savage-worlds", "dragonbane", "year-zero", "boogie"])
async def test_another_games_option_is_kept_and_said_to_do_nothing(server, game):
    await server.type(server.ann, f"/character add name:Tess game:{game}")
    seen = await server.type(server.ann, "/character edit character:Tess luck:12")
    assert f"{GAMES[game].title} has no Luck" in seen.private
    assert peek.luck((await server.step()).party[1]) == 12
    assert "Purple" not in json.dumps((await server.type(server.ann, "/character import")).result.modal)


def test_an_older_editions_block_with_bare_headings():
    text = (
        "Drake\nIt sleeps under the hills of the\nFar North\nAttributes: Strength d10\nSkills: Fighting d8\n"
        "Charisma: –; Pace: 6; Parry: 6; Toughness: 9\nSpecial Abilities\n"
        "\uf0a1 Bite: Str.\n\uf0a1 Fiery Breath: Cone for 3d6 damage."
    )
    (drake,) = read_foes(text, SAVAGE).sheets
    assert (drake.name, peek.trait(drake, "parry"), peek.trait(drake, "savage_attacks")) == (
        "Drake",
        "6",
        "Bite d8 (d10)",
    )
    assert peek.trait(drake, "other_special_abilities") == "Fiery Breath"


def test_a_table_of_foes_says_who_is_a_wild_card_and_must_run_along_the_top(refusal):
    sheets = read_foes("Name,Type,Parry\nBoss,Wild Card,5\nMook,Extra,4\nGhoul,Undead,4", SAVAGE).sheets
    assert ["wild_card" in peek.traits(sheet) for sheet in sheets] == [True, False, False]
    assert "down the side" in refusal(lambda text: read_foes(text, SAVAGE), "Stat,Orc,Imp\nParry,5,4")


def test_a_row_with_only_its_games_own_numbers_is_a_character_without_a_name():
    sheets = read_characters("Name,Parry,Toughness\nTess,6,8\n,5,7", SAVAGE).sheets
    assert [(sheet.name, peek.trait(sheet, "parry")) for sheet in sheets] == [("Tess", "6"), (None, "5")]


@pytest.mark.parametrize("row", [",,6,,,Torch", ",,,Luck,Loyal,", ",5,,Luck,,"])
def test_a_row_that_only_runs_on_from_the_one_above_is_no_character(row):
    roster = read_characters(
        f"Name,Parry,Pace,Edges,Hindrances,Gear\nTess,6,6,Quick,Curious,Rope\n{row}", SAVAGE
    )
    assert [sheet.name for sheet in roster.sheets] == ["Tess"]
    assert roster.notes[0].startswith("Left out: line 3")


def test_plain_json_may_nest_its_skills():
    record = {"name": "Al", "attributes": {"strength": "d8"}, "skills": {"fighting": "d6"}}
    (sheet,) = read_characters(json.dumps(record | {"weapons": ["Axe (Str+d6)"]}), SAVAGE).sheets
    assert peek.trait(sheet, "savage_attacks") == "Axe d6 (d8+d6)"


async def test_a_hindrance_joins_the_edges_that_are_there(server):
    await server.type(server.ann, "/character add name:Tess game:savage-worlds edges:Quick")
    await server.type(server.ann, "/character edit character:Tess", sheet="Hindrances: Bad Luck, Mean")
    assert peek.trait((await server.step()).party[1], "edges") == "Bad Luck, Quick"


async def test_a_foes_fields_are_corrected_unseen(server):
    await server.type(server.gm, "/table setup game:savage-worlds")
    await server.type(server.gm, "/foe add foes:Baron (toughness 7, vigor d6, strength d10)")
    text = "Vigor d10, Toughness 9 (2), Hardy, Axe d8 (Str+d6)"
    assert "Only a GM" in (await server.type(server.ann, "/foe edit who:Baron", sheet=text)).private
    seen = await server.type(server.gm, "/foe edit who:Baron", sheet=text)
    for secret in ("Vigor d10", "Toughness 9", "Armor 2", "Hardy", "Axe d8 (d10+d6)"):
        assert secret in seen.private
        assert secret not in seen.public
    before = await server.stored()
    assert "can't be changed" in (await server.type(server.gm, "/foe edit who:Baron sheet:Luck 9")).private
    assert await server.stored() == before
