"""A turn's actions are counted, and the fallen have none."""

import pytest

from tests.cogs.armed import armed_dcc, rolled, tap
from tests.support import peek
from tests.support.server import blue, labels


def attacks_in(seen):
    return sum(" misses " in line or " hits " in line for line in seen.last.content.splitlines())


async def test_a_queens_extra_d20_keeps_attack_blue_for_one_more(server):
    await armed_dcc(server, cards="Q♣ 9♦ 8♠")
    await server.press(server.ann, "Queen: extra d20")
    assert blue((await tap(server, server.ann, "Attack", dice=[2])).last) == ["Attack Orcs #1"]
    second = await tap(server, server.ann, "Attack", dice=[2])
    assert (blue(second.last), "One more" in second.public) == (["End turn"], False)


@pytest.mark.parametrize(
    ("foes", "attacks"), [("Ogre (act 2d20, atk club +0 (1d4))", 3), ("Orcs x2 (atk club +0 (1d4))", 4)]
)
async def test_a_foe_rolls_the_extra_d20_with_its_own(server, foes, attacks):
    await armed_dcc(server, foes, "10♣ 9♦ Q♠")
    await server.press(server.gm, "Queen: extra d20")
    assert attacks_in(await tap(server, server.gm, "Attack", dice=[2] * attacks)) == attacks


async def test_with_no_action_left_the_button_asks_and_the_command_says_so(server):
    await armed_dcc(server)
    await tap(server, server.ann, "Attack", dice=[2])
    assert "No action is left" in (await server.press(server.ann, "Attack")).private
    assert "One more attack" in (await tap(server, server.ann, "Attack", dice=[2], anyway=True)).public
    assert "One more attack" in (await rolled(server, server.ann, "/attack target:Orcs", 2)).public
    for _ in range(3):
        await server.type(server.gm, "/undo")
    assert blue(server.board()) == ["Attack"]


async def test_an_attack_out_of_turn_uses_no_action_and_each_member_has_its_own(server):
    await armed_dcc(server)
    await rolled(server, server.bob, "/attack target:Orcs", 2)
    assert blue((await server.type(server.ann, "/act")).last) == ["Attack Orcs"]
    await server.type(server.bob, "/act")
    await rolled(server, server.gm, "/attack who:Orcs 1 target:Mira", 2)
    rest = await tap(server, server.gm, "Attack", dice=[2, 2])
    assert (attacks_in(rest), "Orcs #1" in rest.last.content) == (2, False)


@pytest.fixture
async def thugs(server):
    """Three Thugs are up, and the first is Shaken."""
    await server.type(server.ann, "/character add name:Mira parry:9 attacks:Axe d8 (d8) game:savage-worlds")
    server.chance.stack("4♣ K♠")
    await server.type(server.gm, "/deal foes:Thugs x3 (parry 5, toughness 5, Club d6 (d6))")
    await server.type(server.gm, "/damage who:Thugs 1 amount:5")
    return server


async def test_the_shaken_are_left_out_of_a_groups_attack_and_a_lone_one_is_asked(thugs):
    seen = await rolled(thugs, thugs.gm, "/attack target:Mira", 2, 2)
    assert (attacks_in(seen), "Shaken, and left out: Thugs #1" in seen.public) == (2, True)
    asked = await thugs.type(thugs.gm, "/attack who:Thugs 1 target:Mira")
    assert "Thugs #1 misses" in (await tap(thugs, thugs.gm, labels(asked.last)[0], dice=[2])).public


@pytest.mark.parametrize(("die", "attacks"), [(4, 3), (3, 2)])
async def test_the_blue_button_rolls_spirit_once_before_the_attack(thugs, die, attacks):
    assert blue(thugs.newest()) == ["Spirit roll: Thugs"]
    await tap(thugs, thugs.gm, "Spirit roll: Thugs")
    assert blue((await tap(thugs, thugs.gm, "d6", dice=[die])).last) == ["Attack Mira"]
    assert attacks_in(await tap(thugs, thugs.gm, "Attack", dice=[2] * attacks)) == attacks


async def test_the_fallen_are_no_longer_shaken(thugs):
    await thugs.type(thugs.gm, "/damage who:Thugs 1 amount:5")
    assert not (await thugs.step()).encounter.marks


@pytest.fixture
async def dying(server):
    await armed_dcc(server)
    await server.type(server.gm, "/damage who:Mira amount:9")
    return server


async def mira(server):
    return (await server.step()).party[1]


@pytest.mark.parametrize(
    "line",
    [
        "/heal who:Mira amount:3",
        "/heal who:party amount:3",
        "/burn-luck points:1",
        "/damage who:Orcs 1 amount:2",
        "/attack target:Orcs",
    ],
)
async def test_the_dying_do_not_act_burn_or_heal_themselves(dying, line):
    before = await dying.stored()
    assert (await dying.type(dying.ann, line)).private
    assert await dying.stored() == before


async def test_the_recap_offers_to_heal_the_dying_or_to_let_them_die(dying):
    recap = (await dying.type(dying.gm, "/end")).last
    assert (labels(recap), blue(recap)) == (["Heal", "Let them die", "Roll", "Burn Luck", "Undo"], ["Heal"])
    assert not (await dying.press(dying.ann, "Heal", recap)).result.modal
    assert "not your character" in (await dying.press(dying.bob, "Let them die", recap)).private
    await dying.fill(dying.bob, await dying.press(dying.bob, "Heal", recap), {"Hit points": "3"})
    assert peek.hit_points(await mira(dying)) == 3
    await dying.type(dying.gm, "/undo")
    asked = await dying.press(dying.ann, "Let them die", recap)
    assert labels((await dying.press(dying.ann, "Mira", asked.last)).last) == ["Recover the body"]
    assert (await mira(dying)).is_dead


@pytest.mark.parametrize(
    ("answer", "hp", "is_dead"), [("Heal them to 1 HP", 9, False), ("Let them die", 0, True)]
)
async def test_a_rest_asks_about_the_dying_first(dying, answer, hp, is_dead):
    await dying.type(dying.gm, "/end")
    await dying.press(dying.gm, answer, (await dying.type(dying.gm, "/rest nights:30")).last)
    after = await mira(dying)
    assert (peek.hit_points(after), after.is_dead, after.rounds_left) == (hp, is_dead, None)
