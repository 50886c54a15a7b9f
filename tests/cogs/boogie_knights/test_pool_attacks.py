"""Pool against pool, with hero points on either side."""

import pytest

from tests.cogs.armed import armed_dcc, rolled, tap
from tests.support.server import labels, text_of

FOES = "The Boss (kung-fu d10, brains d8, cool d6, Lawyer d8), Goons x2 (d4), Dog (hp 3)"


@pytest.fixture
async def fight(server):
    await server.type(server.ann, "/character add name:Foxy kung-fu:d8 qualities:Disco King d6")
    await server.type(server.bob, "/character add name:Slim cool:d10")
    server.chance.stack("A♣ 9♦ 8♠ 7♠ 6♠")
    await server.type(server.gm, f"/deal foes:{FOES}")
    return server


async def test_a_hero_adds_a_quality_and_points_and_the_foe_rolls_at_once(fight):
    seen = await tap(fight, fight.ann, "Attack", {"Quality": "Disco", "Hero points": "1"}, [8, 7, 6, 9, 4])
    assert fight.chance.sizes[-5:] == [8, 8, 6, 10, 8]
    assert "Hero points 3 → 2\nFoxy hits The Boss with Kung-Fu (21): 3 damage, hurt." in seen.public
    assert "Kung-Fu 7/10 · Brains 8/8 · Cool 6/6" in (await fight.press(fight.gm, "Foes")).private


async def test_a_foe_with_only_hit_points_rolls_a_d6_and_loses_those(fight):
    assert (
        "2 damage, badly hurt"
        in (await rolled(fight, fight.bob, "/attack target:Dog with:cool", 9, 5)).public
    )
    assert fight.chance.sizes[-1] == 6


async def test_any_empty_track_fells_a_foe_and_damage_can_name_one(fight):
    assert labels((await fight.type(fight.gm, "/damage who:The Boss amount:6")).last) == [
        "Kung-Fu",
        "Brains",
        "Cool",
    ]
    assert "6 damage: down" in (await fight.type(fight.gm, "/damage who:The Boss amount:6 track:Cool")).public


async def test_a_hero_defends_against_all_that_wait_even_after_the_turn_and_a_restart(fight):
    await fight.press(fight.ann, "→ Goons")
    seen = await tap(fight, fight.gm, "Attack", {"Targets": ["Foxy"], "End the turn": True}, [4, 3])
    assert fight.ann.id in seen.pinged
    await fight.restart()
    assert "not yours to answer" in (await tap(fight, fight.bob, "Defend")).private
    seen = await tap(fight, fight.ann, "Defend", {"Hero points": "2"}, [1, 1, 1, 5])
    assert "Goons #1 hits Foxy with Kung-Fu (4 against 3): 1 damage, Kung-Fu 8 → 7/8." in seen.public
    assert "Goons #2 misses Foxy with Kung-Fu (3 against 5)." in seen.public
    assert ("★1" in text_of(fight.board()), "Defend" in labels(fight.board())) == (True, False)


async def test_the_gm_may_defend_for_a_hero_and_a_wait_ends_when_the_attacker_leaves(fight):
    await rolled(fight, fight.gm, "/attack who:The Boss target:Slim with:cool", 6, 8)
    await tap(fight, fight.gm, "Defend")
    assert "(14 against 2): 4 damage" in (await tap(fight, fight.gm, "Defend: Slim", dice=[2])).public
    seen = await rolled(fight, fight.gm, "/attack who:Dog target:Slim with:cool", 6)
    asked = await fight.type(fight.gm, "/leave who:Dog")
    assert "Slim to defend" in asked.private
    assert "attack on Slim is dropped" in (await fight.press(fight.gm, "Leave anyway", asked.last)).public
    assert "Defend" not in labels(fight.board())
    assert "has lapsed" in (await fight.press(fight.bob, "Defend", seen.last)).private


async def test_vs_can_name_a_foe_whose_dice_stay_unseen(fight):
    seen = await rolled(fight, fight.ann, "/roll dice:brains vs:boss", 6, 3, 2)
    assert (
        text_of(seen.last)
        == "🎲 Foxy rolled 6 vs The Boss: success (an attack would deal 1) · Brains 1d6 (6)"
    )
    assert "name yours" in (await fight.type(fight.ann, "/roll dice:2d6 vs:boss")).private


async def test_in_both_a_weapon_goes_against_ac_and_a_pool_against_a_pool(server):
    fight = await armed_dcc(server, game="both")
    assert "with Spear (17): 2 damage" in (await tap(fight, fight.ann, "Attack", dice=[15, 1])).public
    assert (
        "with Cool (6): 2 damage"
        in (await tap(fight, fight.ann, "Attack", {"With": "Cool"}, [6, 1], anyway=True)).public
    )
    assert "for pools" in (await fight.type(fight.ann, "/attack target:Orcs with:Spear points:1")).private


async def test_the_panel_lists_a_groups_tracks_only_once_they_are_hurt(server):
    await server.type(server.gm, "/deal game:boogie players:Foxy foes:Goons x2 (d8)")
    assert "8/8" not in (await server.type(server.gm, "/foe list")).private
    await server.type(server.gm, "/damage who:Goons 2 amount:3 track:Cool")
    panel = (await server.type(server.gm, "/foe list")).private
    assert ("Cool 8/8, 5/8" in panel, panel.count("/8")) == (True, 2)


async def test_the_gm_is_told_what_a_foe_with_no_abilities_rolls(server):
    await server.type(server.ann, "/character add name:Foxy cool:d10 game:boogie")
    dealt = await server.type(server.gm, "/deal foes:Bouncer (hp 8)")
    assert "Bouncer · HP 8/8 · d6 for Kung-Fu, Brains and Cool" in dealt.private
    assert "d6" not in dealt.public
