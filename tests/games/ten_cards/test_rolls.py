"""Dragonbane's and Year Zero's dice, as people type them."""

import pytest

from tests.cogs.armed import rolled, tap
from tests.games.ten_cards.test_ten_cards import dealt
from tests.support.server import labels

READ = {
    "dragonbane": [
        ("12 adv", [15, 9], "9 vs skill 12: success"),
        ("12dis", [15, 9], "15 vs skill 12: failure"),
        ("12 with two boons", [15, 14, 9], "9 vs skill 12"),
        ("d20 vs 12 disadvantage", [15, 9], "15 vs skill 12"),
        ("12 disarm the trap", [9], "9 vs skill 12"),
        ("2 d6", [3, 4], "rolled 7"),
        ("2T6+t4", [3, 4, 1], "rolled 8"),
        ("T20 vs 12", [9], "9 vs skill 12"),
    ],
    "year-zero": [
        (
            "4 attribute 2 skill 1 gear",
            [6, 1, 1, 2, 3, 3, 6],
            "2 sixes (success) · attribute 6, 1, 1, 2 + skill",
        ),
        ("base 2, skill 1 Sneak", [2, 3, 6], "1 six (success)"),
        ("6d6 + 2 stress", [2, 2, 2, 2, 2, 2, 6, 3], "1 six (success)"),
        ("2 + 2d6 stress", [6, 2, 1, 3], "1 six (success, a 1 on stress: panic!)"),
        ("1d6 + d8", [6, 7], "2 successes"),
        ("1a d10 d12", [2, 9, 12], "6 successes"),
        ("artifact d10", [10], "3 successes"),
        ("2 shoot raider 2", [2, 3], "0 sixes"),
        ("5-2", [6, 2, 3], "1 six (success) · 6, 2, 3"),
        ("2+2 - 3 + 1 stress", [6, 2], "1 six (success) · 6 + stress 2"),
        ("2 vs:2", [6, 3], "1 six vs 2 (failure)"),
        ("2T6", [6, 6], "2 sixes"),
        ("d66", [3, 5], "rolled 35"),
        ("D666+10", [3, 5, 1], "rolled 361"),
        ("2d6+1", [3, 5], "rolled 9"),
        ("d8", [7], "rolled 7"),
    ],
}
REFUSED = {
    "dragonbane": ["d20 adv", "12 Sneaking adv", "12 boon 2", "2Q8", "12 sword 2d6", "12+2"],
    "year-zero": [
        "4 strength 2 melee",
        "5 Sneak stress 2",
        "3a 2s - 1",
        "2 artifact",
        "d6+d66",
        "500 skill",
        "2-2",
        "6*2",
    ],
}


@pytest.mark.parametrize("game", READ)
async def test_each_is_read_or_refused_with_what_to_type(server, game):
    await dealt(server, game, "1 2 3")
    for typed, dice, said in READ[game]:
        assert said in (await rolled(server, server.ann, f"/roll dice:{typed}", *dice)).public.replace(
            "\n", " · "
        ), typed
    for typed in REFUSED[game]:
        seen = await server.type(server.ann, f"/roll dice:{typed}")
        assert (bool(seen.private), seen.public) == (True, ""), typed


@pytest.mark.parametrize(
    ("typed", "first", "again", "said"),
    [
        ("3a 1s 1g", [6, 1, 3, 1, 2], [1, 6, 1], "2 sixes (success, 2 ones on attribute, a 1 on gear)"),
        ("5d6", [6, 1, 3, 1, 2], [1, 6, 1, 2], "2 sixes (success)"),
        ("2 + 1 Sneak", [1, 2, 3], [4, 5, 1], "0 sixes (failure)"),
        ("2 + 2 stress", [6, 2, 6, 3], [4, 5, 1], "2 sixes (success, a 1 on stress: panic!)"),
        ("2 + 0 stress", [2, 2], [3, 3, 6], "1 six (success)"),
        ("1 + d8 + d12", [2, 8, 5], [1, 10], "5 successes"),
    ],
)
async def test_a_push_keeps_successes_and_locked_ones_and_adds_a_stress_die(
    server, typed, first, again, said
):
    await dealt(server, "year-zero", "1 2 3")
    await rolled(server, server.ann, f"/roll dice:{typed}", *first)
    assert said in (await tap(server, server.ann, "Push", dice=again)).public
    assert server.chance.is_used_up


async def test_neither_a_foe_nor_a_hero_in_a_panic_may_push(server):
    await dealt(server, "year-zero", "3 2 1")
    assert "Push" not in labels((await rolled(server, server.gm, "/roll dice:2", 2, 3)).last)
    assert "Push" not in labels((await rolled(server, server.ann, "/roll dice:1 + 1 stress", 2, 1)).last)
