from bot.rules.model.foes import foes_from
from tests.support.fights import make_foe_sheet
from tests.support.stacked import Stacked


def hit_points_of(template, *faces):
    (foe,) = foes_from([template], Stacked(dice=faces).die)
    return tuple(track.max for track in foe.members if track)


def test_hit_dice_are_rolled_for_each_member_and_give_at_least_one():
    assert hit_points_of(make_foe_sheet("Bats", 3, hit_dice="1d4-2"), 4, 1, 3) == (2, 1, 1)


def test_stated_hit_points_override_hit_dice():
    assert hit_points_of(make_foe_sheet("Bats", 2, hit_points=(5,), hit_dice="1d4")) == (5, 5)
    assert hit_points_of(make_foe_sheet("Bats", 2, hit_points=(5, 7))) == (5, 7)


def test_a_foe_with_neither_has_none():
    assert hit_points_of(make_foe_sheet("Bats", 2)) == ()
