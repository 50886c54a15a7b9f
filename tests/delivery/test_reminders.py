"""Whom the table tells, reminds and skips."""

import random
import re

import pytest

from bot.rules.play.waits import waited_for, waits_of
from bot.service.step import Call
from tests.support.server import labels, text_of

HOUR, DAY = 3601, 24 * 3600 + 1


@pytest.fixture
async def post(dcc):
    await dcc.type(dcc.gm, "/table rules nudge:1h pictures:off")
    return dcc


async def fight_of(server):
    call = Call(0, server.guild.id, server.channel.id, 0)
    return await server.env.bot.service.look(call, lambda step: step.fight)


async def redeal(server, cards):
    server.chance.stack(cards)
    await server.press(server.gm, "Deal anyway", (await server.type(server.gm, "/deal")).last)


async def test_the_player_is_reminded_once_then_the_gm_is_told_and_can_skip_once(post):
    assert re.search(r"Waiting since <t:\d+:R>", text_of(post.board()))
    assert not (await post.idle(HOUR - 60)).messages
    await post.type(post.bob, "/roll dice:d6")
    await post.type(post.gm, "/character edit character:Mira name:Mirabel")
    reminder = await post.idle(60)
    assert (reminder.pinged, len(reminder.public.splitlines())) == ([post.ann.id], 1)
    assert "Mirabel's turn" in reminder.public
    assert f"/{post.channel.id}/{post.board().id}>" in reminder.public
    assert {"End turn", "Skip"} & set(labels(reminder.last)) == {"End turn"}

    await post.restart()
    told = await post.idle(HOUR)
    assert told.pinged == [post.gm.id]
    assert not (await post.idle(30 * DAY)).messages
    skipped = await post.press(post.gm, "Skip", told.last)
    assert ("Skipped Mirabel's turn" in skipped.public, skipped.pinged) == (True, [post.bob.id])
    assert "earlier turn" in (await post.press(post.gm, "Skip", told.last)).private
    assert "earlier turn" in (await post.press(post.ann, "End turn", reminder.last)).private
    assert (await post.idle(HOUR)).pinged == [post.bob.id]


async def test_a_skip_can_be_undone_by_its_player_and_a_whole_round_of_them_stops_the_skipping(post):
    await post.type(post.gm, "/table rules auto-skip:on")
    assert (await post.idle(20 * DAY)).pinged == [post.ann.id]  # one, however long the outage
    assert "Skipped Mira's turn" in (await post.idle(HOUR)).public
    assert "someone else's" in (await post.press(post.bob, "Undo")).private
    assert "Mira is up" in (await post.press(post.ann, "Undo")).public

    ann, bob, gm = post.ann.id, post.bob.id, post.gm.id
    pinged = [(await post.idle(HOUR)).pinged for _ in range(7)]
    assert pinged == [[ann], [bob], [bob], [gm], [gm], [gm], []]
    await redeal(post, "10♦ 9♣ 8♣")
    await post.idle(HOUR)
    assert "Skip" in labels((await post.idle(HOUR)).last)
    await post.type(post.ann, "/act")
    await post.idle(HOUR)
    assert "Skipped Pip's turn" in (await post.idle(HOUR)).public


async def test_a_skip_in_a_hand_off_does_not_wait_for_the_same_players_pick(both):
    await both.type(both.gm, "/table rules nudge:1h auto-skip:on pictures:off")
    await both.idle(HOUR)
    skipped = await both.idle(HOUR)
    assert ("Pip goes next" in skipped.public, skipped.pinged) == (True, [both.bob.id])


async def test_the_gm_is_pinged_at_a_rounds_end_unless_they_ended_it(post):
    await redeal(post, "3♣ 2♣ 8♣")
    await post.type(post.gm, "/act")
    await post.type(post.ann, "/act")
    assert (await post.type(post.bob, "/act")).pinged == [post.gm.id]
    await post.type(post.bob, "/undo")
    assert (await post.type(post.gm, "/act")).pinged == []
    assert "the next deal" in (await post.idle(HOUR)).public


async def test_spare_moves_that_hold_up_the_deal_are_pinged_let_go_and_lapse(post):
    await post.type(post.gm, "/table rules auto-deal:on")
    await redeal(post, "J♣ J♦ 8♣")
    for _ in range(3):
        over = await post.type(post.gm, "/act")
    assert set(over.pinged) == {post.ann.id, post.bob.id}
    await post.press(post.ann, "Let it go: Mira")
    assert "Waiting for Pip's spare move" in text_of(post.board())
    post.chance.stack("7♣ 6♣ 5♣")
    lapsed = await post.idle(HOUR)
    assert "Pip's spare move lapsed.\nRound 3 is dealt." in lapsed.public
    assert lapsed.pinged == [post.ann.id]
    assert (await post.press(post.gm, "Undo")).pinged == [post.bob.id]


async def test_an_attack_waits_for_whoever_must_answer_it_and_not_for_the_attacker(post):
    await post.type(post.gm, "/table rules auto-skip:on")
    post.chance.stack(dice=[12, 2])
    assert (await post.type(post.ann, "/attack target:Orcs with:Axe +0 (1d4)")).pinged == [post.gm.id]
    assert "No fight" in (await post.type(post.ann, "/turns")).private
    assert "hit or miss on Orcs #1" in (await post.type(post.gm, "/turns")).private
    assert (await post.idle(HOUR)).pinged == [post.gm.id]
    told = await post.idle(HOUR)
    assert "Skipped" not in told.public
    assert (await post.press(post.gm, "Hit", told.last)).pinged == [post.ann.id]


async def test_turns_lists_the_callers_own_from_any_channel_of_this_server(post):
    thread, other = await post.thread(), post.guild.create_text_channel("chat")
    post.chance.stack("2♣ 9♣")
    await post.type(post.gm, "/deal", thread)
    anns = (await post.type(post.ann, "/turns", other)).private
    assert re.search(rf"<#{post.channel.id}>: Mira's turn, since <t:\d+:R>.*/{post.board().id}>", anns)
    assert str(thread.id) not in anns
    assert f"<#{thread.id}>: Pip's turn" in (await post.type(post.bob, "/turns")).private
    assert "No fight" in (await post.type(post.gm, "/turns")).private


async def test_a_nudge_set_in_one_channel_holds_in_the_tables_others_until_it_is_undone(dcc):
    thread = await dcc.thread()
    await dcc.type(dcc.gm, "/table rules nudge:60 minutes pings:off", thread)
    quiet = await dcc.idle(HOUR)
    assert ("Mira's turn" in quiet.public, quiet.pinged) == (True, [])
    await dcc.type(dcc.gm, "/undo", thread)
    assert not (await dcc.idle(DAY)).messages
    assert "from 1m to 7d" in (await dcc.type(dcc.gm, "/table rules nudge:8d")).private


async def test_a_lobby_and_a_fight_that_has_ended_remind_nobody(server):
    await server.type(server.gm, "/deal game:dcc")
    await server.type(server.gm, "/table rules nudge:1h pictures:off")
    assert not (await server.idle(DAY)).messages
    await server.type(server.gm, "/deal players:Solo")
    await server.type(server.gm, "/end")
    assert not (await server.idle(DAY)).messages


async def test_one_felled_from_another_channel_is_not_waited_for(post):
    await post.type(post.gm, "/damage who:Mira amount:99", await post.thread())
    assert (await post.idle(HOUR)).pinged == [post.bob.id]


@pytest.mark.slow
@pytest.mark.slow
async def test_in_a_week_long_fight_the_table_never_waits_on_someone_who_has_not_been_told(post):
    """Cat never answers, Ann is away for three days, and the rest get round to it."""
    rng, cat, heard = random.Random(16), post.member("cat"), []
    await post.type(cat, "/character add name:Tom luck:9")
    joined = await post.type(cat, "/join")
    await post.type(post.gm, "/table rules nudge:4h auto-skip:on auto-deal:on")
    present = {person.id: person for person in (post.gm, post.ann, post.bob)}
    waited, told = set(waits_of(await fight_of(post))), set(joined.pinged or [post.ann.id])

    async def check(seen, by=None):
        nonlocal waited, told
        now = set(waits_of(await fight_of(post)))
        told = (told - set(waited_for(now - waited))) | {*seen.pinged, by and by.id}
        waited = now
        assert set(waited_for(now)) <= told, seen.public
        heard.append(seen.public)

    for hour in range(0, 7 * 24, 2):
        if hour % 24 == 10:
            await post.restart()
        if hour in (48, 120):
            await check(await post.type(post.ann, "/away cover:@bob" if hour == 48 else "/away"), post.ann)
        await check(await post.idle(2 * HOUR))
        assert not (48 <= hour < 120 and post.ann.id in waited_for(waited))
        wait = min(waited, key=lambda wait: wait.seat)
        if (person := present.get(wait.person)) and rng.random() < 0.6:
            name = (fight := await fight_of(post)).name(fight.encounter.seat(wait.seat))
            label = "End turn" if wait.kind == "turn" else f"Let it go: {name}"
            newest = next(m for m in reversed(post.messages()) if label in labels(m))
            seen = await post.press(person, label, newest)
            assert seen.public, seen.private
            await check(seen, person)

    log, rounds = "\n".join(heard), (await fight_of(post)).encounter.round
    assert rounds >= 6
    assert log.count("Skipped Tom's turn") >= rounds - 2
    assert log.count("the table is waiting for Tom's turn") - log.count("Skipped Tom's turn") in (0, 1)
    assert f"Mira is up, <@{post.bob.id}>" in log
