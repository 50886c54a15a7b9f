import pytest

from bot.games import GAMES, apply_edit
from bot.games.dcc import luck
from bot.games.dcc.fields import LUCK_SCORE
from bot.games.dcc.sheet import modifier
from bot.rules.game.edits import Edit
from bot.rules.refusal import Refusal
from tests.support import peek
from tests.support.fights import character, deal, hero, lobby
from tests.support.stacked import Stacked


def burn(burner, points, permanent=None, dice=()):
    return luck.burn(burner, points, permanent, Stacked(dice=dice).die)


@pytest.mark.parametrize(
    ("class_name", "level", "permanent", "dice", "bonus", "base"),
    [
        ("warrior", 3, None, [], 3, 9),
        ("warrior", 3, True, [], 3, 9),
        ("thief", 0, None, [], 3, 9),
        ("Halfling trader", 0, None, [], 3, 9),
        ("thief", 3, None, [5, 1, 2], 8, 12),
        ("Neutral Thief", 3, False, [5, 1, 2], 8, 12),
        ("thief", 3, True, [], 15, 9),
        ("halfling", 1, None, [], 6, 12),
        ("halfling", 1, True, [], 9, 9),
        ("thiefcatcher", 3, None, [], 3, 9),
    ],
)
def test_burning_3_of_12_luck(class_name, level, permanent, dice, bonus, base):
    burned = burn(hero(class_name=class_name, level=level, luck=12), 3, permanent, dice)
    assert (burned.bonus.total, peek.luck(burned.character), peek.base_luck(burned.character)) == (
        bonus,
        9,
        base,
    )


def test_the_thiefs_die_grows_with_level_unless_the_character_sets_its_own():
    dice = [luck.luck_die(hero(class_name="thief", level=level)) for level in (*range(1, 12), 20)]
    assert dice == [3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 16, 16]
    assert burn(hero(class_name="thief/wizard", level=9, luck_die=4, luck=9), 2, True).bonus.total == 8


def test_a_thiefs_burned_luck_comes_back_by_cards_and_rest():
    thief = burn(hero(class_name="thief", level=3, luck=12), 3, dice=[1, 1, 1]).character
    dealt = character(deal(lobby("dcc", thief), "3♦", [1]))
    assert [peek.dcc(c).luck_text for c in (thief, dealt, luck.regenerate(dealt, 1))] == [
        "9/12",
        "10/12",
        "12",
    ]


def test_a_permanent_burn_does_not_come_back():
    thief = luck.regenerate(burn(hero(class_name="thief", level=3, luck=12), 3, True).character, 1)
    assert (peek.luck(thief), peek.base_luck(thief)) == (9, 9)


def test_a_halfling_burns_both_ways_and_rests_three_nights():
    first = burn(hero(class_name="halfling", level=2, luck=10), 4)
    second = burn(first.character, 2, True)
    assert (first.bonus.total, second.bonus.total) == (8, 6)
    assert (peek.luck(first.character), peek.luck(second.character), peek.base_luck(second.character)) == (
        6,
        4,
        8,
    )
    assert [peek.luck(luck.regenerate(second.character, nights)) for nights in (1, 2, 3)] == [6, 8, 8]


@pytest.mark.parametrize("sheet", [{"class_name": "wizard", "level": 5}, {"class_name": "thief", "level": 0}])
def test_nobody_else_regains_luck(sheet):
    assert peek.luck(luck.regenerate(hero(luck=5, base_luck=10, **sheet), 3)) == 5


def test_a_burn_is_from_one_point_up_to_all_there_is():
    assert peek.luck(burn(hero(luck=4), 4).character) == 0
    for points in (0, 5):
        with pytest.raises(Refusal, match="Burn 1 to 4"):
            burn(hero(luck=4), points)
    with pytest.raises(Refusal, match="no Luck left"):
        burn(hero(luck=0), 1)


def test_a_regenerating_burn_is_refused_where_there_is_none():
    with pytest.raises(Refusal, match="does not regenerate"):
        burn(hero(class_name="warrior", luck=9), 1, permanent=False)


@pytest.mark.parametrize(
    ("amount", "after"),
    [(2, (11, 12)), (5, (14, 14)), (24, (24, 24)), (-2, (7, 10)), (-10, (0, 2)), (-20, (0, 0))],
)
def test_an_award_raises_base_luck_only_past_it_and_a_penalty_lowers_both(amount, after):
    assert luck.score(luck.award(hero(class_name="thief", luck=9, base_luck=12), amount)) == after


def test_a_luck_check_is_a_d20_at_or_under_luck():
    assert [luck.passes_check(hero(luck=9, base_luck=12), d20) for d20 in (8, 9, 10)] == [True, True, False]


def test_the_modifier_for_each_score():
    expected = [-3] * 4 + [-2] * 2 + [-1] * 3 + [0] * 4 + [1] * 3 + [2] * 2 + [3] * 7
    assert [modifier(score) for score in range(25)] == expected


def test_the_luck_field_takes_back_the_text_that_it_gives():
    thief = burn(hero(class_name="thief", level=3, luck=12), 3, dice=[1, 1, 1]).character
    assert LUCK_SCORE.get(thief) == "9/12"
    assert luck.score(LUCK_SCORE.put(hero(luck=5), "9/12")) == (9, 12)
    with pytest.raises(Refusal, match="Luck 13 is above base Luck 12"):
        LUCK_SCORE.put(thief, "13/12")


@pytest.mark.parametrize(("class_name", "settled"), [("thief", (9, 12)), ("warrior", (9, 9))])
def test_both_numbers_of_luck_in_one_edit_are_settled_as_two_would_be(class_name, settled):
    before = hero(class_name=class_name, level=3, luck=5)
    assert luck.score(apply_edit(before, Edit(values={"luck": "9/12"}), GAMES["dcc"])) == settled
