"""The numbers of a full DCC sheet: from every source, through the commands, and out again."""

import json

import pytest

from bot.games import apply_edit
from bot.games.dcc import scores
from bot.games.dcc.effects import SaveCalled, save_called_by
from bot.games.dcc.sheet import SCORES as SCORE_NAMES
from bot.games.dcc.sheet import Bonus
from bot.games.dcc.weapons import Weapon, read_weapons
from bot.importers.reading import read_characters, read_foes
from tests.support import peek
from tests.support.fights import blank_character
from tests.support.server import labels

GENERATED = """Neutral Wizard (3rd level)
Occupation: Astrologer
Strength: 13 (+1)
Agility: 15 (+1)
Stamina: 6 (-1)
Personality: 9 (0)
Intelligence: 17 (+2)
Luck: 9 (0)

HP: 10; Speed: 30; Init: 1
Ref: 2; Fort: 0; Will: -1

Attack Dice: 1d20+1d14; Crit Die/Table: 1d8/I
AC: (12) (Padded (+1) Check penalty (0) Fumble die (d8))

Spells: (Spell Check: d20+5)
1) Animal Summoning
1) Patron Bond
2) Strength

Thief Skills:
Find Trap: 4 (2)
Cast Spell From Scroll (d16)
"""
TYPED = """Ida, 3rd-level Wizard
Str 13  Agi 15  Sta 6  Per 9  Int 17  Luck 9
Saves: Fort +0, Ref +2, Will −1
Action dice d20+d14, Crit d8 on table I, Fumble d8
- **Spell check:** +5
- **Spells:** Level 1: Animal Summoning, Patron Bond; Level 2: Strength
- **Skills:** Find Trap +4, Cast Spell From Scroll d16
"""
SPREADSHEET = (
    "Name,STR,Agi,Stamina,Per,Int,Luck,Fort save,Reflex,Will,Action die,Crit die,Crit table,Fumble die,"
    "Spell check,Spells,Find Trap,Skills\n"
    'Ida,13,15,6.0,9,17 (+2),9,0,2,-1,"d20, d14",1d8,I,d8,5,'
    '"Animal Summoning (1), Patron Bond 1, Strength (level 2)",4,Cast Spell From Scroll d16'
)
SCORES = {"str": 13, "agl": 15, "sta": 6, "per": 9, "int": 17, "lck": 9}
SPELLS = {"Animal Summoning": 1, "Patron Bond": 1, "Strength": 2}
ACTOR = {
    "name": "Ida",
    "system": {
        "abilities": {name: {"value": n, "max": n} for name, n in SCORES.items()},
        "saves": {"frt": {"value": "+0"}, "ref": {"value": "+7", "override": "2"}, "wil": {"value": "-1"}},
        "attributes": {"critical": {"die": "1d8", "table": "I"}, "fumble": {"die": "1d4"}},
        "config": {"actionDice": "1d20,1d14"},
        "details": {"critRange": 20},
        "class": {"className": "Wizard", "spellCheck": 5, "backstab": "0"},
        "skills": {"pickLock": {"value": "0"}},
    },
    "items": [
        {"name": "Padded", "type": "armor", "system": {"fumbleDie": "1d8", "equipped": True}},
        {"name": "Plate", "type": "armor", "system": {"fumbleDie": "1d16", "equipped": False}},
        {"name": "Find Trap", "type": "skill", "system": {"die": "1d20", "value": "4"}},
        {"name": "Cast Spell From Scroll", "type": "skill", "system": {"die": "1d16"}},
        *({"name": name, "type": "spell", "system": {"level": level}} for name, level in SPELLS.items()),
    ],
}


@pytest.mark.parametrize("text", [GENERATED, TYPED, SPREADSHEET, json.dumps(ACTOR)], ids=range(4))
def test_every_source_gives_the_same_numbers(text):
    (sheet,) = read_characters(text).sheets
    ida = peek.dcc(apply_edit(blank_character("Ida"), sheet, None))
    assert [track.current for track in (*map(ida.score, SCORE_NAMES), ida.luck)] == list(SCORES.values())
    assert ida.saves == {"Fort": 0, "Ref": 2, "Will": -1}
    assert (ida.action_dice, ida.crit_die, ida.crit_table, ida.fumble_die) == ((20, 14), "d8", "I", "d8")
    assert (ida.spell_check, ida.spells, ida.threat) == (Bonus(5), SPELLS, None)
    assert ida.bonuses == {"Find Trap": Bonus(4), "Cast Spell From Scroll": Bonus(0, 16)}


def test_a_numbered_list_of_spells_gives_no_levels():
    (sheet,) = read_characters(
        "Name: Ida\nLuck: 9\nSpells:\n1) Sleep\n2) Charm Person\n3) Ward Portal"
    ).sheets
    assert peek.trait(sheet, "spells") == "Sleep, Charm Person, Ward Portal"


def test_a_hurt_score_moves_its_save_and_agility_its_ties():
    ida = blank_character("Ida", agility=13, traits={"reflex": "+2"})
    hurt, _ = scores.change_score("Agility", ida, -2)
    sheet = scores.as_rolled(peek.dcc(hurt))
    assert (sheet.agility, sheet.score("Agility"), sheet.saves["Ref"]) == (11, (11, 13), 1)
    assert peek.dcc(scores.change_score("Agility", hurt, -11)[0]).score("Agility") == (0, 13)
    assert scores.change_score("Agility", hurt, 2)[0] == ida


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Short sword d16+1 (1d6)", Weapon("Short sword", 1, "1d6", action_die=16)),
        ("Dagger d12-1 (1d4)", Weapon("Dagger", -1, "1d4", action_die=12)),
        ("Axe d16+d4+1 (1d6+deed)", Weapon("Axe", 1, "1d6", deed="d4", action_die=16)),
        ("Axe d10+d3 (1d6+deed)", Weapon("Axe", 0, "1d6", deed="d3", action_die=10)),
        ("Axe d8+1 (1d6+deed)", Weapon("Axe", 1, "1d6", deed="d8")),
        ("Axe d12+1 (1d6+deed)", Weapon("Axe", 1, "1d6", deed="d12")),
        ("breathe fire", Weapon("breathe fire", rolls_to_hit=False)),
        ("icy breath (3d6)", Weapon("icy breath", damage="3d6", rolls_to_hit=False)),
        ("spit (1d6 DC 12 Ref half)", Weapon("spit", 0, "1d6", "DC 12 Ref half", rolls_to_hit=False)),
        ("breath +0 (3d6)", Weapon("breath", 0, "3d6")),
    ],
)
def test_an_attack_keeps_its_own_die_or_its_lack_of_a_bonus(text, weapon):
    assert (read_weapons(text), str(weapon)) == ((weapon,), text)


def test_a_foes_plain_weapon_is_still_aimed():
    (foe,) = read_foes("Asp (ac 12, atk club (1d4), bite (1d3 plus DC 10 Fort save or sleep))").sheets
    assert [weapon.rolls_to_hit for weapon in peek.attacks(foe)] == [True, True]


@pytest.mark.parametrize(
    ("effect", "called"),
    [
        ("DC 14 Ref save for half", SaveCalled("Ref", 14, True)),
        ("plus poison (Fortitude DC 12 or it will sleep)", SaveCalled("Fort", 12, False)),
        ("will save or flee", SaveCalled("Will", None, False)),
        ("it will burn, DC 9", SaveCalled(None, 9, False)),
        ("plus poison", None),
    ],
)
def test_an_effect_tells_its_save(effect, called):
    assert save_called_by(effect) == called


async def hero(server, name="Ida"):
    return next(each for each in (await server.step()).party.values() if each.name == name)


async def test_the_sheet_option_sets_numbers_that_are_shown_and_added_to(server):
    await server.type(
        server.ann, "/character add name:Ida sheet:Str 13, Ref +2, Crit d8/II, Find Trap +4, Agi 13"
    )
    text = "Tracking +1, Threat 19-20, Agility 11/13, HP 9; Spells: Sleep 1, Web 2"
    await server.type(server.ann, "/character edit character:Ida", sheet=text)
    await server.type(server.ann, "/character edit character:Ida", sheet="Find Trap none; Spells: Web none")
    shown = await server.type(server.ann, "/character show")
    for part in ("Strength 13 (+1)", "Agility 11/13 (+0)", "Reflex -1", "Crit d8", "range 19", "HP 9/9"):
        assert part in shown.public + shown.private
    ida = await hero(server)
    assert (peek.dcc(ida).bonuses, peek.dcc(ida).spells) == ({"Tracking": Bonus(1)}, {"Sleep": 1})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Str 30", "Strength runs"),
        ("Str 14/13", "Current Strength"),
        ("Ref +2, tall", "“tall”"),
        ("Ref +2, Ref +3", "twice"),
        ("Luck 3, Luck 4", "twice"),
        (", ".join(f"Art {a}{b} +1" for a in "abcdef" for b in "abcdefg"), "Keep it to 40"),
    ],
    ids=range(6),
)
async def test_a_sheet_that_cannot_be_read_changes_nothing(server, text, cause):
    await server.type(server.ann, "/character add name:Ida game:dcc")
    before = await server.stored()
    assert cause in (await server.type(server.ann, "/character edit character:Ida", sheet=text)).private
    assert await server.stored() == before


async def test_a_sheet_imported_again_keeps_what_was_played_and_asks_about_new_luck(server):
    sheet = "Name: Ida\nWarrior {}\nStr 13 Agi 13 Luck {}\nHP: {hp}/{hp}\nRef +{}"

    async def update(level, luck):
        asked = await server.paste(server.ann, sheet.format(level, luck, level, hp=level * 10))
        return await server.press(server.ann, "Update them", asked.last)

    await server.paste(server.ann, sheet.format(2, 9, 2, hp=20))
    await server.type(server.ann, "/character edit character:Ida luck:18 sheet:Str 11/13, Agi 11/13")
    await server.type(server.ann, "/damage who:Ida amount:5")
    await update(3, 9)
    ida = await hero(server)
    assert (
        peek.level(ida),
        peek.luck(ida),
        peek.track(ida, "HP"),
        scores.as_rolled(peek.dcc(ida)).saves["Ref"],
    ) == (
        3,
        18,
        (25, 30),
        2,
    )
    assert peek.dcc(ida).score("Strength") == peek.dcc(ida).score("Agility") == (11, 13)

    asked = await update(3, 10)
    assert "18 here and 10 on the sheet" in asked.private
    await server.restart()
    await server.press(server.ann, "Keep as played", asked.last)
    assert "no change" in (await update(3, 10)).public
    assert peek.luck(await hero(server)) == 18
    await server.press(server.ann, "Take the sheet's", (await update(3, 11)).last)
    assert peek.luck(await hero(server)) == 11


async def test_several_are_benched_exported_and_removed_by_name(server):
    await server.paste(server.ann, 'Name,Luck\nAl,3\n"Bo, the Bold",4\nCy and Di,5\nEd,6')
    await server.type(server.bob, "/character add name:Flo")
    await server.type(server.ann, "/character edit character:Al, Bo, the Bold and Cy and Di benched:True")
    assert [c.benched for c in (await server.step()).party.values()] == [True, True, True, False, False]
    assert "Name one" in (await server.type(server.ann, "/character edit character:Al, Ed luck:9")).private

    await server.type(server.gm, "/foe prepare name:Den foes:Orc")
    file = json.loads(server.file((await server.type(server.gm, "/table export character:Ed, Al")).last))
    assert ([each["name"] for each in file["characters"]], "prepared_foes" in file) == (["Ed", "Al"], False)

    assert "not your" in (await server.type(server.ann, "/character remove character:Al, Flo")).private
    asked = await server.type(server.ann, "/character remove character:Al, Bo")
    assert labels(asked.last) == ["Remove them", "Cancel"]
    await server.press(server.ann, "Remove them", asked.last)
    await server.type(server.ann, "/character remove character:Ed; Cy and Di")
    assert [c.name for c in (await server.step()).party.values()] == ["Flo"]


def test_a_spreadsheets_bracketed_negative_is_not_taken_for_a_bonus():
    roster = read_characters("Name,Will,Str\nIda,(1),１３")
    assert peek.traits(roster.sheets[0]) == {"strength": "13"}
    assert "Will (1)" in roster.notes[0]
