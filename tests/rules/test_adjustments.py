"""Reading the numbers in a mark, and the situations in an attack's bonus."""

import pytest

from bot.games import GAMES
from bot.games.savage_worlds.conditions import SITUATIONS
from bot.rules.game.adjustments import format_adjustments, parse_adjustments, read_bonus, read_mark
from bot.rules.refusal import Refusal


def counted(text, game="dcc"):
    game = GAMES[game]
    found = read_mark(text, game.subjects, game.known_marks, [each.label for each in game.fields])
    assert parse_adjustments(format_adjustments(found)) == found
    return format_adjustments(found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bless +2", "+2 rolls"),
        ("Bless+2", "+2 rolls"),
        ("Bless (+1d4)", "+1d4 rolls"),
        ("Bane −d4", "-1d4 rolls"),
        ("Magic Shield AC +4", "+4 AC"),
        ("AC-2", "-2 AC"),
        ("+4 AC", "+4 AC"),
        ("attack -1d", "-1d attacks"),
        ("+2 to hit", "+2 attacks"),
        ("Will +2", "+2 Will"),
        ("attack and damage +1", "+1 attacks / +1 damage"),
        ("Rage attack +2 damage +2 AC -2", "+2 attacks / +2 damage / -2 AC"),
        ("Rage +2 attack +2 damage -2 AC", "+2 attacks / +2 damage / -2 AC"),
        ("+2 attacks, saves, -2 AC", "+2 attacks / +2 saves / -2 AC"),
        ("AC +1, attacks, saves +2", "+1 AC / +2 attacks / +2 saves"),
        ("Bless +2, damage +1d4", "+2 rolls / +1d4 damage"),
        ("Sneak attack +2 damage", "+2 damage"),
        ("Knocked prone", "+2 melee attacks against them / -2 missile attacks against them"),
        ("asleep (a spell)", "+1d attacks against them"),
        ("blinded -4", "+2 attacks against them / -4 rolls"),
    ],
)
def test_a_signed_number_goes_on_its_word_or_on_all_rolls(text, expected):
    assert counted(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("Room 2", "Room-2", "Disapproval 5", "stunned - 2 rounds", "slowed 1-2", "burning +1 round"),
        *("speed +10", "Strength +2", "Parry +2", "AC +1d4", "damage +1d", "+2 vs undead", "Bless +0"),
        *("Sleep lost", "sees invisible", "+100"),
    ],
)
def test_any_other_number_stays_words(text):
    assert counted(text) == ""


@pytest.mark.parametrize(
    ("game", "text", "expected"),
    [
        ("savage-worlds", "Defend +4", "+4 Parry"),
        ("savage-worlds", "Fatigue -1", "-1 rolls"),
        ("savage-worlds", "Armor spell Toughness +2", "+2 Toughness"),
        ("savage-worlds", "attack -1d", ""),
        ("boogie", "Kung Fu +d6", "+1d6 Kung-Fu"),
        ("both", "attack -1d, Cool +2", "-1d attacks / +2 Cool"),
        ("dragonbane", "Armor +2", "+2 armor"),
        ("year-zero", "damage +1", ""),
    ],
)
def test_each_game_has_its_own_words(game, text, expected):
    assert counted(text, game) == expected


@pytest.mark.parametrize(
    ("text", "situations", "damage", "rest"),
    [
        ("+1", [], "", "+1"),
        ("+1 wild attack", ["Wild Attack"], "", "+1"),
        ("+2 wild attack", ["Wild Attack"], "", ""),
        ("+2; Wild Attack", ["Wild Attack"], "", "+2"),
        ("gang up 3, cover -4 and -1", ["Gang Up +3", "medium cover"], "", "-1"),
        ("+1 + heavy cover, damage +1d6", ["heavy cover"], "+1d6", "+1"),
        ("+2 damage", [], "+2", ""),
    ],
)
def test_a_bonus_is_taken_apart(text, situations, damage, rest):
    read = read_bonus(text, SITUATIONS)
    assert (sorted(each.name for each in read.situations), read.damage, read.rest) == (
        situations,
        damage,
        rest,
    )


@pytest.mark.parametrize(
    ("text", "cause"), [("cover", "Say which"), ("light cover, heavy cover", "not both")]
)
def test_a_doubtful_situation_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_bonus(text, SITUATIONS)


def test_a_bonus_past_the_limit_is_refused_unread():
    with pytest.raises(Refusal, match="Shorten it"):
        read_bonus("1" * 6000, SITUATIONS)
