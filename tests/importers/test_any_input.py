"""Whatever comes in, a reader gives a result or a short refusal, and soon."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import GAMES
from bot.importers.exports import as_csv, as_json
from bot.importers.reading import read_characters, read_foes
from bot.rules.model.house_rules import HouseRules
from bot.rules.refusal import Refusal
from tests.support.fights import blank_character

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
PARTY = [blank_character("Al", player=2, qualities=(("Sly:", (4,)),))]
FILES = (
    "funnel.txt",
    "veterans.txt",
    "funnel.json",
    "actor.json",
    "party.csv",
    "knights.csv",
    "monsters.txt",
)
PIECES = (
    *'\n\t\0 ,;:|"()[]{}/+-x019²٣\ud800',
    *(
        "Name",
        "Luck",
        "hp ",
        "agi ",
        "Init ",
        "Atk ",
        "AC 9",
        "d6",
        "null",
        "9" * 5000,
        "0-level Occupation:",
    ),
)
jumbles = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | jumbles,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "HP"]), inner),
    max_leaves=3,
)


def survives(data, readers=(read_characters, read_foes), game=None):
    for read in readers:
        try:
            assert read(data, game)
        except Refusal as refusal:
            sentence = str(refusal)
        else:
            continue
        assert len(sentence.encode().decode()) < 400  # a lone surrogate could not be sent


def slots(value):
    """Every container and key in a JSON document."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


@seeded
@given(st.text() | jumbles)
def test_any_text_is_read_or_refused(text):
    survives(text)


@seeded
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"Name,Luck\n", b"A: Init "]), st.binary())
def test_any_bytes_are_read_or_refused(start, data):
    survives(start + data)


@seeded
@given(st.integers(0, len(FILES)), st.integers(0, 2000), st.integers(0, 20), jumbles)
def test_a_damaged_file_is_read_or_refused(sample, which, position, lost, jumble):
    text = sample(FILES[which]) if which < len(FILES) else as_csv(PARTY, GAMES["dcc"]).decode()
    position %= len(text)
    survives(text[:position] + jumble + text[position + lost :])


@seeded
@given(st.booleans(), st.integers(0, 100), json_values)
def test_json_with_any_value_in_any_place_is_read_or_refused(sample, is_ours, which, value):
    document = json.loads(as_json(GAMES["dcc"], HouseRules(), PARTY) if is_ours else sample("actor.json"))
    places = list(slots(document))
    container, key = places[which % len(places)]
    container[key] = value
    survives(json.dumps(document), (read_characters,))


@pytest.mark.parametrize(
    ("start", "unit", "end"),
    [
        ("", "[", ""),
        ("", '{"a":', ""),
        ('{"luck": ', "9", "}"),
        ('{"name": "a', "\u0301\u0316", '"}'),
        ("Name,Luck\n", '"', ""),
        ("Name,Luck\nAl,", " ", "x"),
        ("Name,Luck\n", "a,", ""),
        ("Name,Qualities\nAl,", "{", "}"),
        ("Luck: 3\nName: a", "\u0301\u0316", ""),
        ("0-level Occupation:", " ,", ""),
        ("Rat: Init +1; hp ", "1,", ""),
        ("Rat: Init +1; Atk ", "(", ""),
        ("", ": init ", ""),
        (":", "\n ", ""),
        ("Name: Al\nLuck ", "1 hp ", ""),
        ("Name: Al\nLuck: 3\n", "Al (Agi 3, " * 300 + "\n", ""),
    ],
)
@pytest.mark.slow
def test_a_long_hostile_input_is_read_or_refused(start, unit, end):
    """Long enough that work growing with its square would hang the suite."""
    text = start + unit * (200_000 // len(unit)) + end
    survives(text)
    survives(text[:6000], (read_foes,))


OTHER_GAMES = {
    "savage-worlds": "wild_cards.txt",
    "dragonbane": "monsters_of_the_bog.txt",
    "year-zero": "monsters_of_the_bog.txt",
}


@pytest.mark.slow
@seeded
@given(st.sampled_from(list(OTHER_GAMES)), st.integers(0, 2000), st.integers(0, 60), jumbles)
def test_another_games_damaged_blocks_are_read_or_refused(sample, game, position, lost, jumble):
    text = sample(OTHER_GAMES[game])
    position %= len(text)
    survives(text[:position] + jumble + text[position + lost :], game=GAMES[game])


@pytest.mark.slow
@pytest.mark.parametrize("game", OTHER_GAMES)
@pytest.mark.parametrize(
    ("start", "unit"),
    [
        ("Orc\nParry: 5; Speed: 1; Armor: 1\n", "Edges: a, "),
        ("Orc\nParry: 5\nSpecial Abilities:\n", "• Bite: Str+d6.\n"),
        ("Orc\nParry: 5\nGear: ", "a ("),
        ("Orc\nParry: 5\nAttacks: a", " "),
        ("", "Orc\nParry 5 Armor 1 Speed 1\n"),
        ("Orc\nSkills: a d6,\n", "b d6,\n"),
        ("Name,Parry,Armor,Speed,Attacks\nAl,1,1,1,", "a d6 "),
    ],
)
def test_another_games_long_hostile_input_is_read_or_refused(game, start, unit):
    text = start + unit * (200_000 // len(unit)) + "x"
    survives(text, game=GAMES[game])
    survives(text[:5900], game=GAMES[game])
