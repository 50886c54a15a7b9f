"""A mark's numbers, and an attack's situation, in the games other than DCC."""

import pytest

from tests.cogs.armed import rolled, tap


async def facing(server, game, sheet, foes, cards):
    await server.type(server.ann, f"/character add name:Mira game:{game} {sheet}".strip())
    server.chance.stack(cards)
    await server.type(server.gm, f"/deal foes:{foes}")
    return server


@pytest.fixture
async def savage(server):
    sheet = "parry:5 toughness:5 attacks:Axe d8 (d6+d6), Bow d8 ranged (2d6)"
    return await facing(server, "savage-worlds", sheet, "Thug (parry 6, toughness 9, Club d6 (d4))", "K♠ 3♦")


async def said(server, line, *dice):
    return (await rolled(server, server.gm if "who:Thug" in line else server.ann, line, *dice)).public


async def test_a_wild_attack_adds_to_both_rolls_and_leaves_the_attacker_vulnerable(savage):
    values = {"Situation": ["Wild Attack", "Gang Up +1"]}
    seen = await tap(savage, savage.ann, "Attack", values, [3, 2, 4, 3])
    assert "+2 Wild Attack, +1 Gang Up = 6" in seen.public
    assert ("9 damage, Shaken" in seen.public, "Mira marked: Vulnerable" in seen.public) == (True, True)
    await savage.type(savage.gm, "/unmark who:Thug")
    assert "hits Mira with Club (5 against Parry 5)" in await said(
        savage, "/attack who:Thug target:Mira", 3, 1
    )


async def test_prone_defend_and_toughness(savage):
    await savage.type(savage.gm, "/mark who:Thug what:prone")
    await savage.type(savage.gm, "/mark who:Thug what:Toughness -2")
    assert "7 damage, Shaken" in await said(savage, "/attack target:Thug", 4, 2, 4, 3)
    assert "misses Thug with Bow (3)" in await said(savage, "/attack target:Thug with:Bow", 7, 2)
    await savage.type(savage.gm, "/unmark who:Thug what:Shaken")
    await savage.type(savage.ann, "/mark who:Mira what:Defend")
    assert "(3 against Parry 9)" in await said(savage, "/attack who:Thug target:Mira", 5)


async def test_fatigue_is_1_and_then_2(savage):
    for total in (6, 5, 5):
        await savage.type(savage.gm, "/mark who:Mira what:Fatigue until:rest")
        assert f"rolled {total} " in await said(savage, "/roll dice:s8", 7, 2)


async def test_a_knights_pools_take_a_marks_die_and_plain_dice_do_not(server):
    await facing(server, "boogie", "", "Goon (d4, hp 20)", "A♠ 3♦")
    await server.type(server.gm, "/mark who:Mira what:Groove +d12, damage +2")
    await server.type(server.gm, "/mark who:Goon what:defence -1")
    assert "rolled 9" in await said(server, "/roll dice:cool", 2, 7)
    assert "rolled 2" in await said(server, "/roll dice:d6", 2)
    assert "(3): 3 damage" in await said(server, "/attack target:Goon with:cool", 2, 1, 4)
    await said(server, "/hero-point roll pool:cool", 1, 1, 1)
    assert server.chance.sizes[-3:] == [6, 6, 12], "the point bought the mark's die"


async def test_a_mark_raises_a_dragonbane_skill_and_its_armor(server):
    await facing(server, "dragonbane", "hp:10", "Goblin", "1 2")
    await server.type(server.gm, "/mark who:Mira what:Blessed +2, armor +1")
    assert "vs skill 14: success" in await said(server, "/roll dice:12", 14)
    assert "HP 10 → 7" in (await server.type(server.gm, "/damage who:Mira amount:4")).public


@pytest.mark.parametrize(
    ("mark", "pool", "faces"),
    [("Aimed +2", "3a 1g", "attribute 2, 2, 2 + gear 2 + skill 2, 2"), ("Dark -9", "2a 1s", "attribute 2 ·")],
)
async def test_a_mark_changes_the_size_of_a_year_zero_pool(server, mark, pool, faces):
    await facing(server, "year-zero", "", "Raider", "1 2")
    await server.type(server.gm, f"/mark who:Mira what:{mark}")
    assert faces in await said(server, f"/roll dice:{pool}", *[2] * faces.count("2"))


async def test_in_any_game_a_mark_helps_a_roll_against_a_number_whichever_way_it_goes(server):
    await facing(server, "any", "", "Bandit", "A♠ 3♦")
    await server.type(server.gm, "/mark who:Mira what:Inspired +2")
    for line, total in (("d20 vs:12", 12), ("d20 vs:under 9", 8), ("d20", 10)):
        assert f"rolled {total}" in await said(server, f"/roll dice:{line}", 10)
