"""The blue button that names its target, and rolls at once."""

import pytest

from tests.cogs.armed import armed_dcc, rolled
from tests.support.server import blue, labels

FOES = "Goon (ac 10, hp 3, atk club +0 (1d4)), Ogre (ac 10, hp 40, atk slam +0 (1d4))"


async def next_round(server, cards):
    server.chance.stack(cards)
    asked = await server.type(server.gm, "/deal")
    return await server.press(server.gm, "Deal anyway", asked.last)


@pytest.fixture
async def second_round(server):
    """Mira is up again, having slung a stone at the Goon."""
    await armed_dcc(server, FOES, "10♣ 9♦ 8♠ 7♠")
    assert blue(server.board()) == ["Attack"]
    await rolled(server, server.ann, "/attack target:Goon with:Sling", 2)
    await next_round(server, "10♦ 9♣ 8♦ 7♦")
    return server


async def test_it_repeats_the_last_attack_once_and_only_for_its_player(second_round):
    server, board = second_round, second_round.board()
    assert (blue(board), "Attack" in labels(board)) == (["Attack Goon"], True)
    assert not (await server.press(server.bob, "Attack Goon", board)).public
    await server.restart()
    server.chance.stack(dice=[3])
    seen = await server.press(server.ann, "Attack Goon", board)
    assert ("misses Goon with Sling" in seen.public, blue(seen.last)) == (True, ["End turn"])
    assert "made already" in (await server.press(server.ann, "Attack Goon", board)).private


async def test_it_never_hits_another_than_it_names(second_round):
    server, board = second_round, second_round.board()
    await server.type(server.gm, "/damage who:Goon amount:3")
    stale = await server.press(server.ann, "Attack Goon", board)
    assert (stale.public, "nothing was rolled" in stale.private) == ("", True)
    assert blue(server.newest()) == ["Attack Ogre"]


async def test_a_weapon_that_was_written_out_is_not_guessed_at(second_round):
    server = second_round
    await rolled(server, server.ann, "/attack target:Goon with:Chair +0 (1d3)", 2)
    await next_round(server, "10♥ 9♥ 8♥ 7♥")
    assert blue(server.board()) == ["Attack"]


@pytest.mark.parametrize(("game", "is_offered"), [("dcc", True), ("both", False)])
async def test_one_weapon_and_one_foe_need_no_form_even_at_first(server, game, is_offered):
    await armed_dcc(server, "Ogre (ac 10, hp 40)", "9♦ 10♣ 8♠", game)
    assert ("Attack Ogre" in labels(server.board())) == is_offered


async def test_savage_worlds_has_it_too(server):
    await server.type(server.ann, "/character add name:Mira attacks:Axe d8 (d6+d6) game:savage-worlds")
    server.chance.stack("K♠ 3♦")
    await server.type(server.gm, "/deal foes:Thug (parry 6, toughness 5)")
    server.chance.stack(dice=[2, 3])
    assert "misses Thug with Axe" in (await server.press(server.ann, "Attack Thug")).public


@pytest.mark.slow
async def test_the_second_round_of_six_against_nine_takes_15_taps(server):
    await server.type(server.gm, "/table setup game:dcc")
    await server.type(server.gm, "/table rules pictures:off")
    for name in "ABCDEF":
        await server.type(
            server.ann, f"/character add name:{name} hp:900 ac:10 attacks:Axe +0 (1), Sling +0 (1)"
        )
    stats = "(ac 10, hp 900, atk club +0 (1))"
    cards, costs = ["10♣ 9♣ 8♣ 7♣ 6♣ 5♣ 4♣ 3♣ 2♣", "10♦ 9♦ 8♦ 7♦ 6♦ 5♦ 4♦ 3♦ 2♦"], []
    for deal in (f"/deal foes:Goons x5 {stats}, Rats x3 {stats}, Ogre {stats}", "/deal"):
        server.chance.stack(cards.pop(0))
        await server.type(server.gm, deal)
        taps, before = 0, len(server.messages())
        while (acting := (await server.step()).fight.acting) is not None:
            person = server.gm if acting.foe else server.ann
            seen = await server.press(person, blue(server.newest())[0], server.newest())
            taps += 2 if seen.result.modal else 1
            if seen.result.modal:
                await server.fill(person, seen)
        costs.append((taps, len(server.messages()) - before))
    assert costs == [(24, 15), (15, 15)]
