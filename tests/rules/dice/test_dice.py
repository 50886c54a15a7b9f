from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import BOTH
from bot.games.boogie_knights import BOOGIE
from bot.games.dcc import DCC
from bot.games.dcc.burning import with_luck
from bot.rules import dice
from bot.rules.game import verdicts
from bot.rules.model.rolls import Roll
from bot.rules.refusal import Refusal
from tests.support.fights import hero
from tests.support.stacked import Stacked

NAMED = BOTH.named_pools(
    hero(
        agility=5,
        luck=16,
        abilities={"Cool": (12, 4)},
        qualities=(("Rodeo Clown", (4,)), ("C++ & D-Day", (8,))),
    ),
)


def thrown(text, *faces):
    return dice.throw(dice.read_pool(text, NAMED), Stacked(dice=faces).die)


@pytest.mark.parametrize(
    ("text", "faces", "shown", "total"),
    [
        ("d20+3", [14], "1d20 (14) + 3", 17),
        ("1D8 + 1d6", [8, 6], "1d8 (8) + 1d6 (6)", 14),
        ("d%", [100], "1d100 (100)", 100),
        ("d3+d5+d7", [3, 5, 7], "1d3 (3) + 1d5 (5) + 1d7 (7)", 15),
        ("d14+d16+d24+d30", [1, 2, 3, 30], "1d14 (1) + 1d16 (2) + 1d24 (3) + 1d30 (30)", 36),
        ("4d6kh3", [1, 6, 3, 5], "4d6kh3 (6, 5, 3; dropped 1)", 14),
        ("2d20kl1", [17, 4], "2d20kl1 (4; dropped 17)", 4),
        ("d20 − 1d4 + -2", [10, 3], "1d20 (10) − 1d4 (3) − 2", 5),
        ("cool + rodeo clown", [9, 2, 3], "Cool 1d12 (9) + 1d4 (2) + Rodeo Clown 1d4 (3)", 14),
        ("Kung Fu+clown-1", [6, 4], "Kung-Fu 1d6 (6) + Rodeo Clown 1d4 (4) − 1", 9),
        ("kungfu + c++ & d-day", [1, 8], "Kung-Fu 1d6 (1) + C++ & D-Day 1d8 (8)", 9),
        ("d20+agi+luck", [10], "1d20 (10) − Agility modifier 2 + Luck modifier 2", 10),
    ],
)
def test_dice_are_read_as_people_type_them_and_each_is_shown(text, faces, shown, total):
    throw = thrown(text, *faces)
    assert (str(throw), throw.total) == (shown, total)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("101d6", "at most 100"),
        ("60d6+41d4", "at most 100"),
        ("9" * 150 + "d6", "at most 100"),
        ("d1001", "1,000 sides"),
        ("d0", "1,000 sides"),
        ("0d6", "no dice"),
        ("1+" * 100 + "1", "over 200"),
        ("2d6kh3", "can't keep"),
        ("9999999", "go up to"),
        ("", "can't read"),
        ("d20+", "can't read"),
        ("d20 3", "can't read"),
        ("2d6*", "can't read"),
        ("charm", "no ability or quality"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        dice.read_pool(text, NAMED)


def test_the_limits_themselves_are_allowed():
    assert dice.throw(dice.read_pool("100d1000"), lambda sides: sides).total == 100_000


@pytest.mark.parametrize(("text", "has"), [("4d6kh3+d%-2", False), ("d20 + cool", True), ("daring", True)])
def test_only_words_need_a_character(text, has):
    assert dice.has_names(text) is has


@settings(max_examples=400)
@given(st.text(max_size=300) | st.text("0123456789dDkhl%+- −cool²٣", max_size=30))
def test_any_text_gives_a_roll_or_a_refusal(text):
    with suppress(Refusal):
        throw = dice.throw(dice.read_pool(text, NAMED), lambda sides: sides)
        assert sum(len(part.kept + part.dropped) for part in throw.parts) <= 100


@pytest.mark.parametrize(
    ("total", "verdict"),
    [
        (6, "failure by 1"),
        (7, "success, exactly (an attack would deal 1)"),
        (10, "success by 3 (an attack would deal 1)"),
        (11, "success by 4 (an attack would deal 2)"),
        (15, "success by 8 (an attack would deal 3)"),
    ],
)
def test_a_pool_must_meet_or_beat_and_deals_one_damage_more_for_every_full_four(total, verdict):
    roll = Roll(1, None, thrown(f"d12 + {total - 1}", 1), thrown("d8", 7))
    assert verdicts.verdict(roll, BOOGIE) == f"vs 7: {verdict}"
    assert "damage" not in verdicts.verdict(roll, DCC)


def test_a_natural_20_or_1_is_called_out_in_dcc():
    def called(text, *faces, game=DCC):
        return verdicts.verdict(Roll(1, None, thrown(text, *faces)), game)

    assert (called("d20-5", 20), called("2d20kl1", 20, 1)) == ("Natural 20!", "Natural 1!")
    assert called("d20+1", 19) == called("d24", 20) == called("d20", 20, game=BOOGIE) == ""


def test_luck_goes_on_a_roll_once_from_the_roller_and_once_from_a_halfling():
    mira, pip, tom = hero(), hero("Pip", class_name="halfling"), hero("Tom", class_name="halfling")
    roll = with_luck(with_luck(Roll(mira.player, mira.id, thrown("d20", 9)), mira, 2), pip, 4)
    assert roll.total == 15
    for burner, cause in ((mira, "once per roll"), (tom, "once per roll"), (hero("Brom"), "Only a halfling")):
        with pytest.raises(Refusal, match=cause):
            with_luck(roll, burner, 1)


def test_a_quality_full_of_hyphens_is_no_trap_for_the_reader():
    named = {f"a{'-' * 38}b": dice.read_pool("d4"), "---": dice.read_pool("d6")}
    assert dice.read_pool(f"a{'-' * 38}b", named) == dice.read_pool("d4")
    with pytest.raises(Refusal):
        dice.read_pool(f"a{'-' * 19}x", named)
