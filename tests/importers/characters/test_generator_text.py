import pytest

from bot.importers.reading import read_characters
from tests.support import peek


def zero(occupation="Cooper", above="", below=""):
    return f"{above}0-level Occupation: {occupation}\nAgility: 9 (0)\nLuck: 11 (0)\n\nAC: 10; HP: 3\n{below}"


def summary(text):
    sheets = read_characters(text).sheets
    return [
        (
            s.name,
            s.occupation,
            peek.class_name(s),
            peek.level(s),
            peek.agility(s),
            peek.luck(s),
            peek.max_hit_points(s),
        )
        for s in sheets
    ]


def test_a_funnel_is_read_at_level_0_with_no_class(sample):
    assert summary(sample("funnel.txt")) == [
        (None, "Halfling chicken butcher", "", 0, 14, 17, 2),
        ("Zoë O’Hare", "Gongfarmer", "", 0, 4, 6, 5),
    ]
    assert read_characters(sample("funnel.txt")).source == "Purple Sorcerer text"


def test_upper_levels_take_their_class_from_the_heading(sample):
    assert summary(sample("veterans.txt")) == [
        (None, "Halfling dyer", "Halfling", 2, 16, 13, 11),
        (None, "Astrologer", "Wizard", 10, 8, 3, 28),
    ]


def test_two_outputs_can_be_pasted_together(sample):
    funnel, veterans = sample("funnel.txt"), sample("veterans.txt")
    assert summary(funnel + veterans) == summary(funnel) + summary(veterans)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (zero(above="Name: Al\n") + zero(above="Name: Bo\n"), ["Al", "Bo"]),
        (zero() + zero(above="\nName: Bo\n\n"), [None, "Bo"]),
        (zero(below="Name: Al\n\n") + zero(), ["Al", None]),
        (zero("Cooper\nName: Al") + zero("Cooper\nName: Bo"), ["Al", "Bo"]),
        (zero(above="**Name:** Al, the Odd\n"), ["Al, the Odd"]),
        (zero(above="Name:\n"), [None]),
    ],
)
def test_a_name_line_goes_to_the_character_that_it_is_written_on(text, names):
    assert [sheet.name for sheet in read_characters(text).sheets] == names


def test_characters_can_be_typed_with_labels():
    text = "Name: Mira\nClass: Thief; Level: 3\nLuck: 9/12\n\nName: Bo, Agility: 7"
    assert summary(text) == [
        ("Mira", None, "Thief", 3, None, 9, None),
        ("Bo", None, None, None, 7, None, None),
    ]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (zero() + "0-level Occupation: Jester\nAgility: 9 (0)\nLuck: 1", "Line 6: This character has no HP"),
        (zero().replace("Luck: 11", "Luck: 31"), "Line 3: Luck runs from 0 to 24"),
        (zero().replace("9 (0)", "nine"), "Line 2: I can't read “nine” as Agility"),
        (zero() + "Agility: 4 (-2)", "Line 6: The character at line 1 already has its agility"),
        ("Luck: 4 (-2)\nHP: 2\n" + zero(), "Line 1: This character's first line is missing"),
        (zero(above="Name: Al\n") + zero(above="Name: AL\n"), "Line 7: “AL” is also the name at line 1"),
        (zero() * 201, "That has more than 200 characters"),
        ("\nDear diary", "Line 2: I can't find characters"),
        ("Rat: Init +1; Atk bite; AC 9; hp 2", "That looks like a monster's stat block"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_refused_with_its_line_and_cause(refusal, text, start):
    assert refusal(read_characters, text).startswith(start)


def test_a_table_full_of_characters_is_read():
    assert len(read_characters(zero() * 200).sheets) == 200
