import pytest

from bot.games import apply_edit
from bot.games.boogie_knights import hero_points
from bot.games.boogie_knights.fields import read_ability, read_qualities
from bot.games.boogie_knights.pool_attacks import PoolAttacks
from bot.games.boogie_knights.sheet import HERO_POINTS
from bot.games.dcc.sheet import DccSheet
from bot.games.dcc.weapons import read_weapons
from bot.games.savage_worlds.sheet import SavageSheet
from bot.rules import dice
from bot.rules.game import fighters
from bot.rules.model.holders import Track
from bot.rules.model.marks import Mark
from bot.rules.play import marking
from bot.rules.refusal import Refusal
from tests.support import peek
from tests.support.fights import hero, lobby, make_foe, make_sheet


@pytest.mark.parametrize(
    ("pool", "points", "bigger"),
    [
        ("1d8+1d6", 1, "2d8+1d6"),
        ("1d6+1d8", 2, "1d6+3d8"),
        ("d6+20-d12", 1, "2d6+20-d12"),
        ("2d8kh1", 1, "2d8kh1+1d8"),
    ],
)
def test_a_hero_point_adds_a_die_of_the_highest_size(pool, points, bigger):
    assert dice.with_extra_dice(dice.read_pool(pool), points) == dice.read_pool(bigger)


@pytest.mark.parametrize(("pool", "cause"), [("5", "has none"), ("100d6", "at most 100")])
def test_a_pool_must_have_a_die_and_room_for_more(pool, cause):
    with pytest.raises(Refusal, match=cause):
        dice.with_extra_dice(dice.read_pool(pool), 1)


@pytest.mark.parametrize(
    ("ability", "before", "after"), [((6,), 1, 4), ((6,), 5, 6), ((4,), 0, 2), ((12, 4), 2, 10)]
)
def test_a_hero_point_restores_half_the_abilitys_dice_up_to_the_maximum(ability, before, after):
    wounded = hero(abilities={"Kung-Fu": ability}, tracks={"Kung-Fu": Track(before, sum(ability))})
    healed = hero_points.heal(wounded, "Kung-Fu")
    assert (peek.track(healed, "Kung-Fu").current, peek.hero_points(healed)) == (after, 2)


def test_healing_a_full_track_is_refused():
    with pytest.raises(Refusal, match="already full"):
        hero_points.heal(hero(), "Cool")


def test_hero_points_never_go_below_zero():
    assert peek.hero_points(hero_points.spend(hero(), 3)) == 0
    assert peek.hero_points(HERO_POINTS.add(hero(), -9)) == 0
    with pytest.raises(Refusal, match="has 3 hero points"):
        hero_points.spend(hero(), 4)
    with pytest.raises(Refusal, match="can't spend 0"):
        hero_points.spend(hero(), 0)
    with pytest.raises(Refusal, match="no hero points"):
        hero_points.spend(hero(hero_points=0), 1)


def test_each_track_is_as_long_as_its_abilitys_dice():
    made = hero(abilities={"Brains": read_ability("Brains", "D12 + d4")})
    assert peek.tracks(made) == {"Kung-Fu": (6, 6), "Brains": (16, 16), "Cool": (6, 6)}


@pytest.mark.parametrize("text", ["d3", "d20", "d8+d4", "d12+d12+d4", "lots", "2d6"])
def test_an_ability_is_d4_to_d12_or_d12_and_another(text):
    with pytest.raises(Refusal, match="Cool can't be"):
        read_ability("Cool", text)


@pytest.mark.parametrize(("before", "after"), [((4, 6), (2, 4)), ((1, 6), (1, 4)), ((0, 6), (0, 4))])
def test_a_new_die_keeps_the_wounds_and_fells_nobody(before, after):
    wounded = hero(tracks={"Cool": Track(*before)})
    assert peek.track(apply_edit(wounded, make_sheet(abilities={"Cool": (4,)}), None), "Cool") == after


def test_qualities_are_phrases_with_a_die():
    assert read_qualities("Rodeo Clown d4; Loud, Proud (d12+d4)") == (
        ("Rodeo Clown", (4,)),
        ("Loud, Proud", (12, 4)),
    )
    with pytest.raises(Refusal, match="“Disco King” has no die"):
        read_qualities("Rodeo Clown d4, Disco King")


@pytest.mark.parametrize(
    ("before", "sheet", "after"),
    [
        ((12, 12), make_sheet(luck=9), "9/12"),
        ((12, 12), make_sheet(luck=9, class_name="warrior"), "9"),
        ((9, 12), make_sheet(luck=10), "10/12"),
        ((9, 12), make_sheet(luck=14), "14"),
        ((9, 12), make_sheet(base_luck=8), "8"),
        ((12, 12), make_sheet(base_luck=14), "12/14"),
        ((12, 12), make_sheet(luck=5, base_luck=7), "5/7"),
    ],
)
def test_editing_luck_keeps_it_at_or_under_base_luck(before, sheet, after):
    thief = hero(class_name="thief", luck=before[0], base_luck=before[1])
    assert peek.dcc(apply_edit(thief, sheet, None)).luck_text == after


@pytest.mark.parametrize(
    "sheet", [{"level": 21}, {"luck": 25}, {"agility": 0}, {"hp": 0}, {"luck": 9, "base_luck": 8}]
)
def test_numbers_out_of_range_are_refused(sheet):
    with pytest.raises(Refusal):
        hero(**sheet)


@pytest.mark.parametrize(("current", "word"), [(10, "unhurt"), (6, "hurt"), (5, "badly hurt"), (0, "down")])
def test_a_track_in_a_word(current, word):
    assert Track(current, 10).condition == word


def test_an_award_stops_at_99_hero_points():
    assert peek.hero_points(HERO_POINTS.add(hero(), 99)) == 99


@pytest.mark.parametrize(
    ("game", "sheet", "has_menu"),
    [
        ("boogie", SavageSheet(parry=5), True),
        ("both", SavageSheet(parry=5), True),
        ("boogie", DccSheet(attacks=read_weapons("Club +1 (1d4)")), True),
        ("both", DccSheet(attacks=read_weapons("Club +1 (1d4)")), False),
    ],
)
def test_a_foe_is_offered_its_abilities_unless_this_game_gives_it_a_weapon(game, sheet, has_menu):
    fight = lobby(game, make_foe("Thug").with_sheet(sheet))
    (thug,) = fighters.standing(fight, *fighters.side(fight, of_foes=True))
    assert list(PoolAttacks().choices(fight, thug)) == (["Kung-Fu", "Brains", "Cool"] if has_menu else [])


def test_no_pool_opposes_a_roll_whose_dice_are_not_known_yet():
    fight = lobby("both", make_foe("Goon"))
    (goon,) = fighters.named_by(fight, *fighters.groups(fight))
    assert PoolAttacks().opposition(fight, goon, ()) is None


@pytest.mark.parametrize(
    ("mark", "least"), [("Groove +2", 3), ("Cool +2", 3), ("Brains +2", 1), ("attacks +2", 1)]
)
def test_a_mark_on_all_rolls_or_on_the_ability_counts_in_a_defence(mark, least):
    fight = lobby("boogie", make_foe("Goon"))
    (group,) = fighters.groups(fight)
    fight = marking.add_mark(fight, Mark(group, mark))
    cool = dice.read_pool("cool", fight.game.named_pools(hero()))
    assert dice.bounds(PoolAttacks().opposition(fight, fighters.one(fight, group), cool))[0] == least
