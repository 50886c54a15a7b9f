import codecs
import csv
import io
import json
from contextlib import suppress
from dataclasses import fields, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import GAMES, apply_edit
from bot.games.boogie_knights.sheet import ABILITIES
from bot.games.dcc.weapons import Weapon
from bot.importers.exports import as_csv, as_json, table_as_json
from bot.importers.reading import read_characters, read_foes
from bot.rules.game.fields import counter_field
from bot.rules.game.fight import Table
from bot.rules.game.parts import Part
from bot.rules.model.holders import Counter, Track
from bot.rules.model.house_rules import HouseRules, Points
from bot.rules.names import key, tidy
from bot.rules.refusal import Refusal
from tests.support import peek
from tests.support.fights import blank_character, make_foe_sheet, make_sheet

AWKWARD = (
    *(
        "=1+1",
        "+1",
        "-",
        "@al",
        "'",
        "''a",
        "'Ard",
        "'=1",
        "3/6",
        "007",
        "TRUE",
        "May 5",
        "none",
        "n/a",
        "Name",
    ),
    *("Total", "# a", '"a"', "a,b;c|d", "A d4, B", "Why:", "(", '{"a": "d4"}', "Thief 3", "Zoë", "Luck: 3"),
)
BLANK = blank_character("", id=0, hero_points=3)
SPEAR = Weapon("Spear", 2, "1d8+1")


def mira(**changes):
    sheet = {"name": "Mira", "class_name": "Thief", "level": 3, "agility": 15, "luck": 9, "base_luck": 12}
    return made(**sheet | {"player": 123456789012345678, "tracks": {"HP": Track(3, 6)}} | changes)


def made(**sheet):
    return apply_edit(BLANK, make_sheet(**{"hero_points": 3} | sheet), None, is_exact=True)


MIRA = mira()

words = st.sampled_from(AWKWARD) | st.text(max_size=12).map(tidy).filter(lambda t: t.strip("\u200c\u200d "))
phrases = words.filter(lambda text: key(text) not in map(key, ABILITIES))
dice = st.sampled_from([(4,), (6,), (8,), (10,), (12,), (12, 4), (12, 12)])
weapons = st.builds(
    Weapon,
    name=words,
    bonus=st.integers(-99, 99),
    damage=st.sampled_from(["", "1", "1d4-1", "1d8+1d3", "2d6+3"]),
    effect=st.sampled_from(["", "plus poison"]) | words,
    deed=st.sampled_from(["", "", "d3", "d10", "d10+1", "d10+4"]),
    action_die=st.sampled_from([0, 0, 10, 16]),
) | st.builds(Weapon, name=words, damage=st.sampled_from(["", "3d6"]), rolls_to_hit=st.just(False))

TYPED = (
    *AWKWARD,
    *(
        "0",
        "7",
        "19",
        "+2",
        "-1",
        "11/13",
        "d8",
        "d12+2",
        "d20+d14",
        "III",
        "Quick, Luck",
        "Veteran",
        "Draw Two",
    ),
    *("Hardy", "Sleep 1, Web", "Find Trap +4, Scroll d16", "Bow d6-1 ranged (2d6, AP 1), Axe d8 (d8+d6)"),
    "cursed (until cured), sick (until rest, 1d4 damage, loses turns)",
)


def stored_values(field):
    """Whatever of TYPED it takes. A new field that takes none of them needs one more."""
    values = []
    for text in TYPED:
        with suppress(Refusal):
            values.append(field.check(text))
    assert any(values), field.key
    return st.sampled_from(list(filter(None, values)))


def some_of(fields):
    stored = (field for field in fields if field.is_stored and not field.is_fixed)
    return st.fixed_dictionaries({}, optional={field.key: stored_values(field) for field in stored})


@st.composite
def tables(draw):
    game = draw(st.sampled_from(list(GAMES.values())))
    party = []
    for character in draw(st.lists(characters(), max_size=2, unique_by=lambda c: key(c.name))):
        edit = make_sheet(traits=draw(some_of(game.character_fields)))
        party.append(
            replace(
                apply_edit(character, edit, game, is_exact=True),
                is_lost=character.is_dead and draw(st.booleans()),
                rounds_left=None if character.is_dead else draw(st.none() | st.integers(0, 20)),
            )
        )
    foes = st.builds(
        make_foe_sheet,
        name=words,
        count=st.integers(1, 3),
        hit_points=st.sampled_from([(), (7,)]),
        hit_dice=st.sampled_from(["", "2d8+1"]),
        ac=st.none() | st.integers(0, 50),
        attacks=st.lists(weapons, max_size=2).map(tuple),
        action_dice=st.sampled_from([(20,), (20, 14)]),
        saves=st.dictionaries(st.sampled_from(["Fort", "Ref", "Will"]), st.integers(-9, 9)),
        special=st.just("") | words,
        abilities=st.just({}) | st.fixed_dictionaries(dict.fromkeys(ABILITIES, dice)),
        qualities=st.sampled_from([(), (("Lawyer", (8,)),)]),
        cards=st.integers(1, 4),
        traits=some_of(game.foe_fields),
    )
    groups = st.tuples(words, st.lists(foes, min_size=1, max_size=2).map(tuple))
    prepared = draw(st.lists(groups, min_size=0 if party else 1, max_size=2, unique_by=lambda g: key(g[0])))
    return game, party, prepared


@st.composite
def characters(draw):
    abilities = {name: draw(dice) for name in ABILITIES}
    lengths = {name: sum(sides) for name, sides in abilities.items()}
    lengths |= draw(st.dictionaries(st.just("HP"), st.integers(1, 9999)))
    base_luck = draw(st.none() | st.integers(0, 24))
    return made(
        player=draw(st.integers(1, 2**63 - 1)),
        name=draw(words),
        class_name=draw(st.just("") | words),
        level=draw(st.integers(0, 20)),
        agility=draw(st.integers(1, 24)),
        luck=None if base_luck is None else draw(st.integers(0, base_luck)),
        base_luck=base_luck,
        luck_die=draw(st.none() | st.integers(2, 100)),
        hero_points=draw(st.integers(0, 99)),
        abilities=abilities,
        qualities=tuple(draw(st.lists(st.tuples(phrases, dice), max_size=3, unique_by=lambda q: key(q[0])))),
        tracks={name: Track(draw(st.integers(0, length)), length) for name, length in lengths.items()},
        benched=draw(st.booleans()),
        ac=draw(st.none() | st.integers(0, 50)),
        attacks=tuple(draw(st.lists(weapons, max_size=3))),
        is_dead=draw(st.booleans()),
    )


def both_exports(party):
    return as_csv(party, GAMES["dcc"]), as_json(GAMES["both"], HouseRules(), party)


def imported(data, over=BLANK):
    return [apply_edit(over, sheet, None, is_exact=True) for sheet in read_characters(data).sheets]


def cells(character):
    return next(csv.DictReader(io.StringIO(as_csv([character], GAMES["dcc"]).decode("utf-8-sig"))))


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(characters(), min_size=1, max_size=3, unique_by=lambda c: key(c.name)))
def test_any_party_comes_back_whole(party):
    for data in both_exports(party):
        assert imported(data) == party


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(tables())
def test_any_table_in_any_game_comes_back_equal(table):
    game, party, prepared = table
    (data,) = table_as_json(Table(1, 1, game, HouseRules()), party, prepared)
    roster = read_characters(data)
    assert (roster.game, imported(data), list(roster.lots), roster.notes) == (game.key, party, prepared, ())
    if party:
        data = as_csv(party, game)
        roster = read_characters(data)
        assert (roster.game, imported(data), roster.notes) == (game.key, party, ())


async def test_prepared_foes_the_dying_and_lasting_marks_reach_a_new_table(server):
    await server.type(server.gm, "/character add name:Mira level:3 hp:4 game:both sheet:Str 11/13, Agi 9/12")
    await server.type(server.gm, "/foe prepare name:Disco foes:The Man (kung-fu d10, Lawyer d8, will +3)")
    await server.type(server.gm, "/mark who:Mira what:cursed until:cured")
    await server.type(server.gm, "/deal")
    await server.type(server.gm, "/damage who:Mira amount:4 track:HP")
    data = server.file((await server.type(server.gm, "/table export")).last)
    there = server.guild.create_text_channel("there")
    await server.type(server.gm, "/character import", there, file=("table.json", data))
    assert server.file((await server.type(server.gm, "/table export", there)).last) == data
    export = json.loads(data)
    assert {"rounds_left", "lasting_marks", "hurt_agility"} <= export["characters"][0].keys()
    assert export["prepared_foes"][0]["foes"][0]["saves"] == {"Will": 3}


def test_awkward_text_comes_back_unchanged_wherever_it_is():
    party = [
        mira(name=text, class_name=text, qualities=((text, (4,)),), attacks=(Weapon(text, 1, "1d4", text),))
        for text in AWKWARD
    ]
    for data in both_exports(party):
        assert imported(data) == party


def test_an_export_clears_what_the_character_has_gained_since():
    then = mira(class_name="")
    since = mira(luck_die=8, benched=True, is_dead=True, attacks=(SPEAR,))
    for data in both_exports([then]):
        assert imported(data, over=since) == [then]


def test_json_brings_back_the_game_and_house_rules():
    rules = HouseRules(auto_deal=True, hero_points=0, funnel_luck=True, cards="per player", pings=False)
    roster = read_characters(as_json(GAMES["boogie"], rules, [MIRA]))
    assert (roster.game, roster.house_rules) == ("boogie", rules)


def test_json_has_the_documented_shape():
    export = json.loads(as_json(GAMES["dcc"], HouseRules(), [MIRA]))
    (record,) = export["characters"]
    assert (export["format"], export["game"]) == (1, "dcc")
    assert (record["player"], record["class"], record["base_luck"]) == ("123456789012345678", "Thief", 12)
    assert record["hit_points"] == {"HP": {"current": 3, "max": 6}}
    (record,) = json.loads(as_json(GAMES["boogie"], HouseRules(), [MIRA]))["characters"]
    assert record["hit_points"]["Kung-Fu"] == {"current": 6, "max": 6}


def test_another_games_fields_are_written_only_where_someone_set_them():
    party, game = [made(name="Red", player=1), made(name="Cole", player=1, level=2)], GAMES["savage-worlds"]
    red, cole = csv.DictReader(io.StringIO(as_csv(party, game).decode("utf-8-sig")))
    assert list(red) == [
        *("Name", "Level", "Benched", "Highcard player", "Highcard game", "Dead"),
        *("Edges", "Parry", "Toughness", "Savage attacks", "Bennies"),
    ]
    assert (red["Level"], cole["Level"]) == ("", "2")
    red, cole = json.loads(as_json(game, HouseRules(), party))["characters"]
    assert (list(red), cole["level"]) == (["name", "player", "benched", "is_dead"], 2)


@pytest.mark.parametrize("typed", ["Axe d8 (d6+d8)", "Axe (Str+d8)"])
def test_a_weapon_typed_under_attacks_is_the_games_own(typed):
    header = "Name,Highcard player,Highcard game,Attacks,Savage attacks,Fighting,Strength die"
    (sheet,) = read_characters(f"{header}\nRed,<@1>,savage-worlds,{typed},Fist d8 (d6),d8,d6").sheets
    assert (sheet.values["savage_attacks"], peek.attacks(sheet)) == ("Axe d8 (d6+d8), Fist d8 (d6)", None)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@a", "＝1", "3/6", "007", "TRUE", "May 5", "'a"])
def test_text_that_a_spreadsheet_would_change_is_marked_as_text(text):
    row = cells(mira(name=text, class_name=text, qualities=(("=A1", (4,)),)))
    assert (row["Name"], row["Class"], row["Qualities"]) == (f"'{text}", f"'{text}", "'=A1 d4")


def test_csv_has_a_bom_and_nothing_that_looks_like_a_date_or_a_long_number():
    row = cells(MIRA)
    assert as_csv([MIRA], GAMES["dcc"]).startswith(codecs.BOM_UTF8)
    assert (row["Name"], row["HP"], row["Max HP"], row["Luck"]) == ("Mira", "3", "6", "9")
    assert row["Highcard player"] == "<@123456789012345678>"


@pytest.mark.parametrize("game", ["boogie", "dcc", "both"])
def test_csv_brings_back_the_game(game):
    assert read_characters(as_csv([MIRA], GAMES[game])).game == game


def test_a_csv_from_before_the_game_column_still_comes_back():
    old = as_csv([MIRA], GAMES["dcc"]).replace(b',"Highcard game"', b"").replace(b',"dcc"', b"")
    assert (imported(old), read_characters(old).game) == ([MIRA], None)


def test_a_game_that_we_do_not_know_is_refused(refusal):
    assert refusal(read_characters, as_csv([MIRA], replace(GAMES["dcc"], key="chess"))).startswith(
        "Line 2: The export's game can't be “chess”"
    )


@pytest.mark.parametrize("row", ["Total,,3,15,9,12", "TOTALS:,1 character,3", ",,3,15,9,12"])
def test_totals_under_an_export_are_left_out_and_listed(row):
    roster = read_characters(as_csv([MIRA], GAMES["dcc"]) + row.encode())
    assert [sheet.name for sheet in roster.sheets] == ["Mira"]
    assert roster.notes[0].startswith("Left out: line 3")


def test_arms_are_written_plainly_and_never_as_a_formula():
    armed = mira(ac=12, attacks=(replace(SPEAR, name="+1 Spear"), SPEAR), is_dead=True)
    row, (record,) = cells(armed), json.loads(as_json(GAMES["dcc"], HouseRules(), [armed]))["characters"]
    assert (row["AC"], row["Attacks"], row["Dead"]) == ("12", "'+1 Spear +2 (1d8+1), Spear +2 (1d8+1)", "yes")
    assert (record["ac"], record["is_dead"]) == (12, True)
    assert record["attacks"][1] == {"name": "Spear", "bonus": 2, "damage": "1d8+1", "effect": "", "deed": ""}


def test_an_export_from_before_arms_leaves_them_as_they_are():
    old_csv, old_json = both_exports([MIRA])
    old_csv = old_csv.replace(b',"AC","Attacks","Dead"', b"").replace(b',"","","no"\r', b"\r")
    export = json.loads(old_json)
    for added in ("ac", "attacks", "is_dead"):
        del export["characters"][0][added]
    since = mira(ac=12, attacks=(SPEAR,), is_dead=True)
    assert imported(old_csv, over=since) == imported(json.dumps(export), over=since) == [since]


def test_a_weapon_that_was_spoilt_in_an_export_is_left_out():
    for data in both_exports([mira(attacks=(Weapon("Club", 0, "1d4"), SPEAR))]):
        roster = read_characters(data.replace(b"1d4", b"1d"))
        assert peek.attacks(roster.sheets[0]) == (SPEAR,)
        assert roster.notes[0].startswith("Left out: a weapon of “Mira” (“Club")


UNUSUAL = {"cards": "per player", "nudge": "1d", "order": "countdown", "opener": "last-pick", "ace": "low"}
UNUSUAL |= {"first": "lowest", "suits": "♣♦♥♠", "redeal": "fight"}
UNUSUAL |= {"points": Points("Grit", 3), "points_refill": "night"}


@pytest.mark.parametrize("rule", fields(HouseRules), ids=lambda rule: rule.name)
def test_every_house_rule_comes_back_and_a_missing_one_gets_its_default(rule):
    value = not rule.default if isinstance(rule.default, bool) else UNUSUAL.get(rule.name, 5)
    rules = replace(HouseRules(), **{rule.name: value})
    export = json.loads(as_json(GAMES["dcc"], rules, [MIRA]))
    assert read_characters(json.dumps(export)).house_rules == rules
    del export["house_rules"][rule.name]
    as_in_release_1 = HouseRules(player_damage=False)
    expected = as_in_release_1 if rule.name == "player_damage" else HouseRules()
    assert read_characters(json.dumps(export)).house_rules == expected


def test_values_keep_the_forms_that_the_first_exports_gave_them():
    traits = {"agility": "9/12", "strength": "13", "sheet_luck": "12", "vigor": "d8", "spirit": "d12+1"}
    hero = mira(traits=traits, points={"Fleeting Luck": 2})
    (record,) = json.loads(as_json(GAMES["dcc"], HouseRules(), [hero]))["characters"]
    expected = {"agility": 9, "hurt_agility": "9/12", "strength": "13/13", "sheet_luck": 12}
    expected |= {"vigor": 8, "spirit": "12+1", "fleeting_luck": 2}
    assert {name: record[name] for name in expected} == expected


@pytest.mark.parametrize(("game", "number"), [("dragonbane", "ferocity"), ("year-zero", "speed")])
def test_a_prepared_monster_has_the_promised_shape(game, number):
    foes = read_foes(f"Hag (hp 9, {number} 2)", GAMES[game]).sheets
    (data,) = table_as_json(Table(1, 1, GAMES[game], HouseRules()), [], [("Bog", foes)])
    assert json.loads(data)["prepared_foes"][0]["foes"] == [
        {
            "name": "Hag",
            "count": 1,
            "hit_points": [9],
            "hit_dice": "",
            "cards": 2,
            "traits": {"monster": number},
        }
    ]
    assert read_characters(data).lots == (("Bog", foes),)


def test_a_game_that_is_in_no_list_keeps_its_points():
    grit = Counter("True Grit")

    class Grit(Part):
        fields = (counter_field(grit),)

    game = replace(GAMES["dragonbane"], key="western", parts=(Grit(),))
    hero = grit.set(MIRA, 4)
    for data in (as_csv([hero], game), as_json(game, HouseRules(), [hero])):
        roster = read_characters(data, game)
        assert (roster.game, roster.notes) == ("western", ())
        assert apply_edit(BLANK, roster.sheets[0], game, is_exact=True) == hero


def test_another_games_hero_comes_back_with_no_knights_sheet():
    hero = blank_character("Ann", id=0, hero_points=3, traits={"parry": "6"})
    for data in both_exports([hero]):
        assert imported(data) == [hero]


def test_prepared_allies_come_back_on_the_same_side():
    foes = read_foes("Dog (ally of Mira, hp 4), Guards x2 (ally), Orc", GAMES["dcc"]).sheets
    (data,) = table_as_json(Table(1, 1, GAMES["dcc"], HouseRules()), [], [("Gate", foes)])
    ((_, read),) = read_characters(data).lots
    assert [(foe.is_ally, foe.friend) for foe in read] == [(True, "Mira"), (True, ""), (False, "")]
