"""Undo takes back what was meant, or says why not."""

import pytest

from tests.support.server import labels, text_of

PARTY = "Name,Class,Level,Luck\nMira,thief,3,12\nPip,halfling,2,10\n"


@pytest.mark.parametrize(
    ("change", "before"), [("/table rules pings:off", "`pings` on"), ("/table gm user:@ann", "GM: gm\n")]
)
async def test_a_change_to_the_table_is_undone_and_the_party_stays(server, change, before):
    await server.paste(server.gm, PARTY)
    await server.type(server.gm, "/table gm user:@gm")
    await server.type(server.gm, change)
    await server.type(server.gm, "/undo")
    assert before in (await server.type(server.gm, "/table rules")).private
    assert "Mira" in (await server.type(server.gm, "/character list")).private


async def test_a_rule_changed_again_from_a_thread_is_not_undone_over_that(dcc):
    await dcc.type(dcc.gm, "/table rules pings:off")
    await dcc.type(dcc.gm, "/table rules auto-deal:on", await dcc.thread())
    assert "changed again" in (await dcc.type(dcc.gm, "/undo")).private


async def test_a_gm_is_asked_once_before_undo_reaches_past_a_roll(dcc):
    await dcc.press(dcc.ann, "End turn")
    await dcc.press(dcc.bob, "End turn")
    await dcc.type(dcc.gm, "/roll dice:d200")
    asked = await dcc.type(dcc.gm, "/undo")
    assert asked.private.startswith("A roll can't be undone: “Orcs rolled 1d200")
    assert (asked.public, asked.private.endswith("“Pip acted.”")) == ("", True)
    await dcc.restart()
    assert "Undone: “Pip acted.”" in (await dcc.press(dcc.gm, "Undo that", asked.last)).public
    assert "Undone: “Mira acted.”" in (await dcc.type(dcc.gm, "/undo")).public


@pytest.mark.parametrize("roll", ["/roll dice:d20", "/roll dice:d20 private:True", "/luck check"])
async def test_a_player_cannot_burn_see_the_roll_and_take_the_burn_back(dcc, roll):
    await dcc.type(dcc.bob, "/burn-luck points:2")
    await dcc.type(dcc.bob, roll)
    for seen in (await dcc.type(dcc.bob, "/undo"), await dcc.press(dcc.bob, "Undo")):
        assert "roll can't be undone" in seen.private
    assert "Luck 8/10" in text_of(dcc.board())


async def test_a_roll_between_two_steps_is_met_on_the_way_back(dcc):
    await dcc.type(dcc.bob, "/burn-luck points:2")
    await dcc.type(dcc.ann, "/roll dice:d20")
    await dcc.type(dcc.bob, "/character edit character:Pip agility:9")
    assert (await dcc.type(dcc.bob, "/undo")).public
    assert "roll can't be undone" in (await dcc.type(dcc.bob, "/undo")).private


async def test_a_change_of_game_is_named_and_not_reached_past(dcc):
    await dcc.type(dcc.gm, "/end")
    await dcc.type(dcc.gm, "/table setup game:both")
    assert "can't be undone: “Game: DCC" in (await dcc.type(dcc.gm, "/undo")).private


async def test_an_undo_by_mistake_is_put_back_in_one_tap_with_the_same_dice(dcc):
    dcc.chance.stack(dice=[8, 3])
    await dcc.type(dcc.ann, "/roll dice:d20 vs:11")
    await dcc.type(dcc.ann, "/burn-luck points:1")
    before = await dcc.stored("characters")
    undone = await dcc.type(dcc.gm, "/undo")
    assert "someone else's" in (await dcc.press(dcc.bob, "Redo", undone.last)).private
    await dcc.restart()
    assert "Put back: “Mira burned 1 Luck: +3" in (await dcc.press(dcc.gm, "Redo", undone.last)).public
    assert await dcc.stored("characters") == before
    assert "(undone)" not in (await dcc.type(dcc.ann, "/history")).private
    assert "has had that Luck" in (await dcc.type(dcc.ann, "/burn-luck points:1")).private
    assert "Play has gone on" in (await dcc.press(dcc.gm, "Redo", undone.last)).private
    assert "Undone: “Mira burned" in (await dcc.type(dcc.gm, "/undo")).public


async def test_undoing_a_fights_first_deal_leaves_two_ways_on(dcc):
    await dcc.type(dcc.gm, "/end")
    dcc.chance.stack("10♣ 9♦ 8♠")
    await dcc.type(dcc.gm, "/deal foes:Orcs")
    undone = await dcc.press(dcc.gm, "Undo")
    assert labels(undone.last) == ["Redo", "New fight"]
    assert "▶ 10♣ Mira" in (await dcc.press(dcc.gm, "Redo", undone.last)).public
    undone = await dcc.press(dcc.gm, "Undo")
    assert "Lobby\n– Mira" in (await dcc.press(dcc.gm, "New fight", undone.last)).public
    assert "a fight here again" in (await dcc.press(dcc.gm, "New fight", undone.last)).private


async def test_the_end_of_a_fight_has_an_undo_button(dcc):
    ended = await dcc.type(dcc.gm, "/end")
    assert "▶ 10♣ Mira" in (await dcc.press(dcc.gm, "Undo", ended.last)).public
