"""Bleeding out, the dead who stay dead, the body, and rest."""

import pytest

from tests.cogs.armed import armed_dcc, rolled, tap
from tests.support.server import labels, text_of


@pytest.fixture
async def fight(server):
    return await armed_dcc(server)


async def deal_to(server, number):
    while f"Round {number}\n" not in text_of(server.board()):
        seen = await server.press(server.gm, "Deal anyway", (await server.type(server.gm, "/deal")).last)
    return seen


async def test_level_2_dropped_in_round_3_can_be_healed_in_round_5_and_is_dead_as_round_6_begins(fight):
    await deal_to(fight, 3)
    assert "and is dying, 2 rounds left." in (await fight.type(fight.gm, "/damage who:Pip amount:30")).public
    await fight.restart()
    assert "Pip is dying, last round." in (await deal_to(fight, 5)).public
    healed = await fight.type(fight.ann, "/heal who:Pip amount:4")
    assert "HP 0 → 4/7, and is up again. That costs 1 Stamina for good" in healed.public
    await fight.type(fight.gm, "/undo")
    assert "Pip has bled to death." in (await deal_to(fight, 6)).public
    assert "Pip · dead" in text_of(fight.board())


@pytest.fixture
async def funeral(fight):
    """Ann's Wat, at level 0, has died in a fight that is over."""
    await fight.type(fight.ann, "/character add name:Wat level:0 agility:12 luck:9 hp:3")
    await fight.type(fight.ann, "/join character:Wat")
    assert "HP 3 → 0/3, and is dead." in (await fight.type(fight.gm, "/damage who:Wat amount:3")).public
    assert (
        "still going on"
        in (await fight.press(fight.ann, "Wat", (await fight.send_id(fight.ann, "hc:body")).last)).private
    )
    await fight.type(fight.gm, "/end")
    return fight


async def test_the_dead_stay_dead_until_a_gm_names_them(funeral):
    gm, ann = funeral.gm, funeral.ann
    await funeral.type(gm, "/damage who:Pip amount:1")
    for line in (
        "/heal who:party amount:full",
        "/character level-up character:party",
        "/luck award amount:1 character:party",
        "/luck check party:True",
        "/rest",
        "/deal",
    ):
        seen = await funeral.type(gm, line)
        if seen.result.modal:  # for a Stamina
            seen = await funeral.fill(gm, seen)
        assert (bool(seen.public), "Wat" in seen.public) == (True, False), line
    for line in (
        "/burn-luck points:1",
        "/character level-up",
        "/luck check",
        "/join",
        "/luck award amount:1",
    ):
        assert "Wat is dead" in (await funeral.type(gm, f"{line} character:Wat")).private
    assert "Mira burned" in (await funeral.type(ann, "/burn-luck points:1")).public
    assert "Only a GM can raise the dead" in (await funeral.type(ann, "/heal who:Wat amount:1")).private
    assert "up again." in (await funeral.type(gm, "/heal who:Wat amount:1")).public


async def test_a_body_recovered_has_1_hp_and_loses_a_point(funeral):
    await tap(funeral, funeral.ann, "Recover the body")
    assert "Alive, with 1 HP!" in (await tap(funeral, funeral.ann, "Wat", dice=[9, 2])).public
    assert "Agility 11 · HP 1/3" in (await funeral.type(funeral.ann, "/character show character:Wat")).private


async def test_a_failed_check_is_final(funeral):
    assert "no body of yours" in (await tap(funeral, funeral.bob, "Recover the body")).private
    first, second = [(await tap(funeral, funeral.ann, "Recover the body")).last for _ in range(2)]
    funeral.chance.stack(dice=[10])
    assert "Dead for good." in (await funeral.press(funeral.ann, "Wat", first)).public
    assert "no body of yours" in (await funeral.press(funeral.ann, "Wat", second)).private
    assert "Removed Wat" in (await funeral.type(funeral.ann, "/character remove character:dead")).public


async def test_with_bleeding_out_off_0_is_only_down_and_rest_heals(fight):
    await fight.type(fight.gm, "/table rules bleeding-out:off")
    assert "0/7, and is down." in (await fight.type(fight.gm, "/damage who:Pip amount:9")).public
    assert "Pip: HP 0/7 → 2/7" in (await fight.type(fight.gm, "/rest nights:2")).public
    assert "Pip: HP 2/7 → 7/7" in (await fight.type(fight.gm, "/rest nights:3 bed-rest:True")).public


async def test_in_both_a_hero_with_no_cool_left_is_not_removed_as_dead_unasked(both):
    await both.type(both.gm, "/damage who:Mira amount:6 track:Cool")
    asked = await both.type(both.gm, "/character remove character:dead")
    assert (asked.public, "only down or dying: Mira?" in asked.private) == ("", True)


@pytest.mark.parametrize(("d20", "said"), [(11, "Morale breaks"), (12, "Morale holds")])
async def test_five_goblins_check_morale_at_the_first_and_third_deaths(server, d20, said):
    fight = await armed_dcc(server, "Goblins (5): Init +0; AC 10; hp 1 each; SV Fort +0, Ref +0, Will -1.")
    due = []
    for number in range(1, 5):
        await fight.type(fight.gm, f"/damage who:Goblins {number} amount:1")
        if "Morale: Goblins" in labels(fight.board()):
            due.append(number)
            assert "Only a GM" in (await tap(fight, fight.ann, "Morale: Goblins")).private
            seen = await tap(fight, fight.gm, "Morale: Goblins", dice=[d20])
            assert (said in seen.public, "− Will 1" in seen.private, "Will" in seen.public) == (
                True,
                True,
                False,
            )
            assert ("Take Goblins out" in labels(seen.messages[0])) == (d20 == 11)
    assert due == [1, 3]


async def test_a_lone_monster_checks_at_half_unless_it_is_mindless_and_a_gm_can_adjust(server):
    fight = await armed_dcc(server, "Ogre (hp 10), Husk: Init +0; AC 9; hp 10; SP mindless.", "10♣ 9♦ 8♠ 7♠")
    await fight.type(fight.gm, "/damage who:Ogre, Husk amount:5")
    assert [label for label in labels(fight.board()) if "Morale" in label] == ["Morale: Ogre"]
    assert "Morale holds" in (await rolled(fight, fight.gm, "/foe morale who:Ogre bonus:4", 7)).public


async def test_whoever_is_healed_in_another_game_comes_back_alive(funeral):
    for line in ("/table setup game:dragonbane", "/heal who:Wat amount:1", "/table setup game:dcc"):
        assert (await funeral.type(funeral.gm, line)).public
    assert "dead" not in (await funeral.type(funeral.ann, "/character list")).private


async def test_rest_helps_the_dying_once_bleeding_out_is_off(fight):
    await fight.type(fight.gm, "/damage who:Pip amount:30")
    await fight.type(fight.gm, "/table rules bleeding-out:off")
    assert "HP 0/7 → 1/7" in (await fight.type(fight.gm, "/rest")).public
    assert "dying" not in (await fight.type(fight.ann, "/character list")).private
