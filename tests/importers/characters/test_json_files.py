import json

import pytest

from bot.importers.reading import read_characters
from bot.rules.model.holders import Track
from tests.support import peek
from tests.support.fights import make_sheet


def test_the_generators_json_is_a_party_or_one_character(sample):
    roster = read_characters(sample("funnel.json"))
    assert roster.source == "Purple Sorcerer JSON"
    assert roster.sheets == (
        make_sheet(occupation="Cooper", class_name="", level=0, agility=13, luck=7, hp=4).with_values(
            {"note": "Lucky sign: Wild child (Speed) (-1)"}
        ),
        make_sheet(name="René", occupation="Cooper", class_name="", level=0, agility=9, luck=15, hp=1),
    )
    first = json.loads(sample("funnel.json"))["characters"][0]
    assert read_characters(json.dumps(first)).sheets == roster.sheets[:1]


@pytest.mark.parametrize("key", ["system", "data"])
def test_a_foundry_actor_keeps_its_wounds_and_spent_luck_but_not_its_luck_die(sample, key):
    (sheet,) = read_characters(sample("actor.json").replace("system", key)).sheets
    assert (sheet.name, peek.class_name(sheet), peek.level(sheet), peek.agility(sheet)) == (
        "Søren Quickfinger",
        "Thief",
        4,
        16,
    )
    assert (peek.luck(sheet), peek.base_luck(sheet), peek.luck_die(sheet), peek.tracks(sheet)) == (
        8,
        14,
        None,
        {"HP": Track(9, 15)},
    )


def test_foundry_luck_above_its_maximum_raises_base_luck(sample):
    (sheet,) = read_characters(sample("actor.json").replace('"8"', "16")).sheets
    assert (peek.luck(sheet), peek.base_luck(sheet)) == (16, 16)


def test_a_foundry_actor_of_generic_class_takes_the_class_of_its_sheet(sample):
    text = sample("actor.json").replace('"className": "Thief"', '"className": "Generic"')
    assert peek.class_name(read_characters(text).sheets[0]) == "Thief"


def test_exports_pasted_one_after_another_are_all_read(sample):
    roster = read_characters(sample("actor.json") + sample("funnel.json"))
    assert [peek.agility(sheet) for sheet in roster.sheets] == [16, 13, 9]


def test_only_our_own_export_names_a_player():
    record = '{"name": "Al", "player": "42", "Highcard player": "42"}'
    assert read_characters(f"[{record}]").sheets[0].player is None
    assert read_characters(f'{{"format": 1, "characters": [{record}]}}').sheets[0].player == 42


def test_a_tracks_length_gives_the_ability_where_no_die_is_written():
    text = '{"format": 1, "characters": [{"name": "Al", "hit_points": {"Cool": {"current": 3, "max": 16}}}]}'
    (sheet,) = read_characters(text).sheets
    assert (peek.abilities(sheet), peek.tracks(sheet)) == ({"Cool": (12, 4)}, {"Cool": Track(3, 16)})


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ('[{"name": "Al"}, {"name": "Bo", "luck": 99}]', "Character 2 (“Bo”): Luck runs from 0 to 24"),
        ('[{"name": "Al"}, {"name": "Al"}]', "Character 2 (“Al”): “Al” is also the name at character 1"),
        ('{"name": ["Al"]}', "Character 1: “name” holds a list"),
        ('{"luck": true}', "Character 1: I can't read “True” as Luck"),
        ('{"luck": 3, "luck": 4}', "The JSON gives “luck” twice"),
        ('{"colour": "red"}', "Character 1: I find no name or scores"),
        ('{\n"name": "Al"\n"luck"}', 'Line 3: The JSON is broken at “"luck'),
        ('{\n"name": "A', "Line 2: The JSON stops before its end"),
        ('{"type": "NPC", "system": {"a": 1}}', "Character 1: This Foundry actor is an NPC"),
        (
            '{"system": {"abilities": {"dex": {"value": 9}}}}',
            "Character 1: This Foundry export has no Agility",
        ),
        ('{"format": 2, "characters": [{"name": "Al"}]}', "That export is in format 2"),
        ('{"format": 1, "game": "chess"}', "The export's game can't be “chess”"),
        (
            '{"format": 1, "house_rules": {"cards": "none"}}',
            "I can't read “cards” in the export's house rules",
        ),
        ('{"format": 1, "house_rules": {"hero_points": 21}}', "The house rule for hero points runs"),
        ('{"format": 1, "characters": []}', "That has no characters"),
        ('{"format": 1, "characters": [{"luck": 1, "player": 9999999999999999999}]}', "Character 1: “9999"),
        (json.dumps([{"luck": 3}] * 201), "That has more than 200 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_refused_with_its_place_and_cause(refusal, text, start):
    assert refusal(read_characters, text).startswith(start)


@pytest.mark.parametrize(
    "record",
    [
        {"name": "Al", "stats": {"AGI": 15, "LCK": 9}, "hp": {"max": 4}},
        {"name": "Al", "abilities": {"agility": {"score": 15, "mod": 1}, "luck": {"value": 9}}, "hp": 4},
        {"name": "Al", "scores": [{"name": "Agility", "score": 15}, {"name": "Luck", "score": 9}], "hp": 4},
        {"party": [{"name": "Al", "agility": 15, "luck": 9, "luckScore": "The bull", "hitPoints": 4}]},
    ],
)
def test_other_generators_may_nest_their_scores(record):
    assert read_characters(json.dumps(record)).sheets == (make_sheet(name="Al", agility=15, luck=9, hp=4),)
