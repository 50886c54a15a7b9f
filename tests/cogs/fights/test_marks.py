"""Conditions, and what they do as turns begin and end."""

import pytest

from bot.rules.play import marking
from tests.cogs.armed import armed_dcc, tap
from tests.support.server import text_of


@pytest.fixture
async def fight(server):
    return await armed_dcc(server)


async def next_round(server, cards="7♣ 6♦ 5♠"):
    while "Next round" not in str(server.board().components):
        await server.press(server.gm, "End turn")
    server.chance.stack(cards)
    return await server.press(server.gm, "Next round")


async def test_a_mark_shows_is_recalled_and_ends_with_the_nth_turn_begun_after_it(fight):
    picture = fight.file(fight.board())
    await fight.type(fight.gm, "/mark who:Mira what:Bless +1 rounds:2")
    assert "Mira · Bless +1 (2 rounds)" in text_of(fight.board())
    assert fight.file(fight.board()) != picture
    assert "Mira: Bless +1 (1 more after this turn)." in (await next_round(fight)).public
    await fight.restart()
    assert "Mira: Bless +1 (last turn)." in (await next_round(fight, "7♦ 6♠ 5♥")).public
    assert "Mira acted.\nMira: Bless +1 has ended." in (await fight.press(fight.ann, "End turn")).public
    await fight.press(fight.ann, "Undo")
    assert "Bless +1 (1 round)" in text_of(fight.board())


async def test_a_round_with_no_turn_counts_as_one(fight):
    await fight.type(fight.gm, "/damage who:Pip amount:7")
    await fight.type(fight.gm, "/mark who:Pip what:asleep rounds:1")
    await fight.press(fight.ann, "End turn")
    assert "Pip: asleep has ended." in (await fight.press(fight.gm, "End turn")).public


async def test_damage_falls_once_a_turn_and_the_same_again_after_an_undo(fight):
    await fight.type(fight.gm, "/mark who:Pip what:burning damage:1d6")
    first = await fight.press(fight.ann, "End turn")
    assert "damage (burning): HP 7 →" in first.public
    hurt = fight.board().embeds[0]["description"]
    await fight.press(fight.ann, "Undo")
    await fight.press(fight.ann, "End turn")
    assert fight.board().embeds[0]["description"] == hurt
    await fight.type(fight.gm, "/pass-to who:Orcs")
    assert "took" not in (await fight.press(fight.gm, "End turn")).public


async def test_a_lost_turn_passes_by_itself_and_a_stunned_member_does_not_attack(fight):
    await fight.type(fight.gm, "/mark who:Pip, Orcs 2 what:stunned rounds:1 skips:True")
    assert "Orcs ×3 · #2 stunned (1 round)" in text_of(fight.board())
    seen = await fight.press(fight.ann, "End turn")
    assert "Pip: the turn is lost.\nPip: stunned has ended." in seen.public
    assert seen.pinged == [fight.gm.id]
    attack = await tap(fight, fight.gm, "Attack", {"Targets": ["Mira"]}, [2, 3])
    assert (attack.public.count("misses Mira"), "Orcs #2 misses" in attack.public) == (2, False)


async def test_marks_follow_a_rename_and_go_with_unmark_their_bearer_or_the_fight(fight):
    for line in (
        "who:all Orcs what:blind",
        "who:Orcs 1 what:prone",
        "who:Mira what:prone",
        "who:Pip what:hidden",
    ):
        await fight.type(fight.gm, f"/mark {line}")
    await fight.type(fight.ann, "/character edit character:Mira name:Mirabel")
    assert "Orcs ×3 · blind\n↳ #1 prone" in text_of(fight.board())
    assert "Mirabel: prone is lifted." in (await fight.type(fight.ann, "/unmark who:Mirabel what:pro")).public
    assert "whole group" in (await fight.type(fight.gm, "/unmark who:Orcs 2")).private
    assert (await fight.type(fight.gm, "/unmark who:Orcs")).public.count("is lifted") == 2
    await fight.press(fight.bob, "Erase my data", (await fight.type(fight.bob, "/forget-me")).last)
    assert "hidden" not in str(await fight.stored("channels"))
    assert "hidden" not in str([row.snapshot for row in (await fight.stored("journal"))[0]])


async def test_limits_and_rights(fight):
    assert "not your character" in (await fight.type(fight.ann, "/mark who:Pip what:silly")).private
    for number in range(11):
        seen = await fight.type(fight.ann, f"/mark who:Orcs what:hex {number}")
    assert "at most 10 marks" in seen.private
    assert (await fight.type(fight.ann, "/mark who:Orcs what:HEX 3 rounds:2")).public


async def test_the_gm_marks_from_the_panel_and_with_several_tracks_is_asked_which(both):
    await both.press(both.gm, "Foes")
    asked = await tap(both, both.gm, "Mark", {"Who": ["Pip"], "Mark": "dazed", "Damage": "2"})
    await tap(both, both.gm, "Brains")
    assert "Pip took 2 damage (dazed): Brains 6 → 4/6." in (await both.press(both.ann, "→ Pip")).public
    assert not asked.public


@pytest.mark.parametrize("game", ["dcc", "boogie", "savage-worlds"])
async def test_a_mark_that_lasts_stays_on_the_character_until_its_time(server, game):
    gm = server.gm
    await server.type(gm, f"/table setup game:{game}")
    await server.type(server.ann, "/character add name:Mira")
    asked = await server.type(gm, "/mark who:Mira what:cursed, badly")
    await server.press(gm, "Until cured", asked.last)
    await server.type(gm, "/mark who:Mira what:weary until:rest")
    assert (await server.type(gm, "/mark who:Mira what:sick until:rest rounds:2")).private
    await server.restart()
    assert "cursed, badly · weary" in (await server.type(gm, "/deal foes:Orcs")).public
    await server.type(gm, "/mark who:Mira what:prone")
    ended = await server.type(gm, "/end")
    assert "prone (mira)" in ended.public.lower()
    assert "weary" not in ended.public

    await server.type(gm, "/rest" if game == "dcc" else "/table refresh")
    sheet = (await server.type(gm, "/character show character:Mira")).private
    assert "cursed, badly (until cured)" in sheet
    assert "weary" not in sheet
    await server.type(gm, "/undo")
    await server.type(server.ann, "/unmark who:Mira what:cursed")
    assert [mark.text for mark in marking.all_marks((await server.step()).scene)] == ["weary"]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["json", "csv"])
async def test_a_mark_that_lasts_is_exported_and_still_hurts(dcc, kind):
    await dcc.type(dcc.gm, "/mark who:Mira what:=poison; (bad) until:cured damage:2")
    export = dcc.file((await dcc.type(dcc.ann, f"/table export format:{kind}")).last)
    other = dcc.guild.create_text_channel("other")
    await dcc.type(dcc.gm, "/character import", other, file=(f"party.{kind}", export))
    dcc.chance.stack("10♣ 9♦")
    dealt = await dcc.type(dcc.gm, "/deal", other)
    assert "Mira took 2 damage (=poison; (bad))" in dealt.public


async def test_a_mark_that_the_game_itself_ends_cannot_be_made_to_last(server):
    await server.type(server.ann, "/character add name:Mira game:savage-worlds")
    assert not (await server.type(server.ann, "/mark who:Mira what:shaken until:cured")).public


async def test_a_player_may_give_a_friend_a_bonus_and_nothing_worse(dcc):
    assert "Mira and Pip marked" in (await dcc.type(dcc.ann, "/mark who:party what:Bless +2")).public
    assert "AC +4. That is +4 to AC." in (await dcc.type(dcc.ann, "/mark who:Pip what:AC +4")).public
    for worse in ("Curse -2", "Rage +2, AC -2", "asleep +1", "Bless +1 damage:1d4", "Bless +1 skips:True"):
        assert "not your character" in (await dcc.type(dcc.ann, f"/mark who:Pip what:{worse}")).private
    await dcc.type(dcc.gm, "/table rules player-damage:off")
    assert "not your character" in (await dcc.type(dcc.ann, "/mark who:Pip what:Bless +1")).private
