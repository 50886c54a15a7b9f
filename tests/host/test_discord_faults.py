"""Discord fails, is late, or has lost something. The `table` fixture audits each fight afterwards."""

import asyncio
import math
from itertools import product

import pytest
from discord import Permissions

from bot.delivery.outlets import BOARD_WITHHELD, NO_FILE
from bot.delivery.replies import NOT_POSTED
from bot.service.service import STALE
from bot.storage import channels
from tests.host.audit import (
    SHOWN_LATE,
    audit,
    check_pings_whoever_is_up,
    eventually,
    fight_at,
    fight_out_of_reach,
    is_saved,
    saved,
)
from tests.loopback import payloads
from tests.loopback.server import AUTOCOMPLETE
from tests.loopback.store import INVITED, LIMIT, Interaction
from tests.loopback.table import Table, someone

pytestmark = pytest.mark.asyncio(loop_scope="session")


def click(table):
    return table.turn()


def typed(table):
    return table.command("act")


async def turn_despite(bot, take_turn, kind, status=None, **details):
    """The turn is saved, and its board is posted and pings, in the face of a fault."""
    table = await (fight_out_of_reach(bot) if kind == "follow_up" else fight_at(bot))
    fault, old = table.channel.fail(kind, status, **details), table.board
    turn = await take_turn(table)
    assert fault.struck
    assert await is_saved(table, turn)
    assert table.board is not old
    check_pings_whoever_is_up(table, await saved(table))
    table.channel.faults.clear()
    return table


# discord.py sleeps before it tries again, so each test's cases run side by side.


async def test_a_turn_comes_through_a_429_500_or_503_on_any_of_its_calls(bot):
    calls = [(click, "follow_up"), *product((click, typed), ("respond", "edit_reply"))]
    cases = [turn_despite(bot, *call, status) for call in calls for status in (429, 500, 503)]
    for table in await asyncio.gather(*cases):
        assert table.channel.boards == [table.board]
        await audit(table)


async def test_a_turn_answered_too_late_is_posted_in_the_channel(bot):
    cases = [turn_despite(bot, way, "respond", delay=LIMIT + 0.1) for way in (click, typed)]
    for table in await asyncio.gather(*cases):
        assert "post" in table.channel.calls
        assert table.channel.boards == [table.board]
        await audit(table)


async def test_a_turn_whose_reply_hangs_or_keeps_failing_is_posted_in_the_channel(bot):
    never = asyncio.Event()
    cases = [
        turn_despite(bot, typed, "respond", hold=never),
        turn_despite(bot, click, "respond", hold=never),
        turn_despite(bot, click, "respond", 503, times=math.inf),
    ]
    for table in await asyncio.gather(*cases):
        assert table.channel.calls.count("respond") < 5
        assert table.channel.boards == [table.board]
        await audit(table)


async def test_a_response_that_lands_but_is_reported_as_failed_gives_one_board(bot):
    async def play(start, take_turn):
        table = await start(bot)
        before = len(table.channel.public)
        table.channel.fail("respond", 500, lands=True)
        turn = await take_turn(table)
        assert table.channel.boards == table.channel.public[before:] == turn.public != []
        await audit(table)

    await asyncio.gather(play(fight_at, click), play(fight_at, typed), play(fight_out_of_reach, click))


@pytest.mark.parametrize("lands", [False, True])
async def test_a_first_response_comes_through_a_dropped_connection_once(bot, lands):
    table = await fight_at(bot, has_bot=False)

    async def dropped(doing):
        fault = table.channel.fail("respond", hangs_up=True, lands=lands)
        interaction = await doing
        assert fault.struck
        assert interaction.response
        return interaction

    assert len((await dropped(table.command("help"))).messages) == 1
    assert (await dropped(table.command("roll", dice="d6", private=True))).private_text.count("rolled") == 1
    assert (await dropped(table.command("act"))).public == table.channel.boards
    assert (await dropped(table.turn())).public == table.channel.boards
    page = (await table.command("help")).messages[0]
    assert (await dropped(table.press(page, "Dice"))).messages == []
    assert "Dice" in page.embeds[0]["title"]
    form = await dropped(table.command("foe import"))
    assert "title" in form.response["data"]
    assert form.messages == []
    await audit(table)


@pytest.mark.parametrize("game", ["dcc", "boogie"])
async def test_a_name_that_automod_blocks_leaves_buttons_to_play_on_with(bot, game):
    table = await Table.in_new_server(bot, blocked_word="Rude")
    await table.command("deal", game=game, players="Mira, Dan", foes="Rude Orc")
    for command in ("board", "act"):
        (bare,) = (await table.command(command)).public
        assert bare.content.startswith(BOARD_WITHHELD)
    turn = await table.press(bare, "End turn" if game == "dcc" else "Pass 1")
    assert await is_saved(table, turn)
    assert turn.public[-1].pings == (table.gm,)
    assert not bare.buttons

    await table.command("foe edit", who="Rude Orc", name="Kind Orc")
    await table.command("board")
    assert "Kind Orc" in str(table.board.embeds)


async def test_pages_name_people_as_they_last_played_and_not_by_a_bare_mention(bot):
    table, player = await Table.in_new_server(bot), someone()
    await table.command("table setup", game="dcc")
    await table.command("character add", by=player, name="Mira")
    for command, person, options in (
        ("character list", player, {}),
        ("character show", player, {"character": "Mira"}),
        ("history", player, {}),
        ("table rules", table.gm, {}),
    ):
        page = await table.command(command, **options)
        assert f"user{person}" in page.private_text
        assert not page.raw_ids


async def test_a_board_that_was_retired_for_a_lost_one_gets_buttons_that_work(bot):
    table = await fight_out_of_reach(bot)
    old = table.board
    table.channel.fail("follow_up", 400, times=2)  # with its picture, and without
    lost = await table.turn()
    assert lost.private_text == NOT_POSTED
    assert table.channel.boards == [old]

    turn = await table.turn()

    assert await is_saved(table, turn)
    assert table.channel.boards == turn.public
    await audit(table)


async def test_a_lost_reply_is_shown_on_the_next_click(bot, table):
    table.channel.fail("respond", 400, times=2)  # with its picture, and without
    table.channel.fail("post", 403, times=math.inf)  # a refusal, which the sweep leaves for a click
    lost = await table.turn()
    assert lost.private_text == NOT_POSTED
    assert table.channel.boards == [lost.clicked]

    again = await table.click_again(lost)

    assert again.private_text == STALE
    assert table.channel.boards == table.channel.public[-1:]
    assert SHOWN_LATE in table.board.content
    check_pings_whoever_is_up(table, await saved(table))


async def test_a_deleted_board_does_not_stop_play(bot, table):
    table.board.is_deleted = True
    act = await table.command("act")
    assert table.channel.boards == act.public != []


async def test_a_board_deleted_as_it_is_clicked_does_not_stop_play(bot, table):
    turn, release = await table.send_held_turn("respond")
    turn.clicked.is_deleted = True
    release()
    await bot.finished(turn)
    assert table.channel.boards == table.channel.public[-1:] != [turn.clicked]


async def test_a_channel_deleted_in_mid_turn_is_forgotten_and_its_table_plays_on(bot, table):
    thread = Table(bot, bot.discord.add_thread(table.channel), table.gm)
    await thread.command("deal", foes="Rat")
    turn, release = await thread.send_held_turn("respond")
    await bot.discord.delete_channel(thread.channel)
    release()
    await bot.finished(turn)
    await eventually(
        bot, lambda connection: len(channels.load_with_encounters(connection, table.channel.id)) == 1
    )


async def test_play_needs_no_permission_and_makes_no_call_that_would_be_refused(bot, table):
    table.channel.permissions = Permissions.none()
    for take_turn in (click, typed):
        turn = await take_turn(table)
        assert turn.public == [table.board]
        assert table.board.picture
    assert not {"post", "edit"} & set(table.channel.calls)


async def test_a_board_posted_in_the_channel_leaves_out_a_picture_that_it_may_not_attach(bot, table):
    table.channel.permissions = INVITED & ~Permissions(attach_files=True)
    table.channel.fail("respond", 400, times=2)
    await table.turn()
    assert table.board.picture is None
    assert "image" not in table.board.embeds[0]


@pytest.mark.parametrize("take_turn", [click, typed])
async def test_play_goes_on_in_an_archived_thread(bot, table, take_turn):
    thread = Table(bot, bot.discord.add_thread(table.channel), table.gm)
    await thread.command("deal", foes="Rat")
    thread.channel.is_archived = True
    turn = await take_turn(thread)
    assert thread.channel.boards == turn.public != []
    await audit(thread)


async def test_a_refusal_that_discord_does_not_take_is_never_made_public(bot, table):
    before = table.channel.public
    table.channel.fail("respond", 400)
    await table.command("act", by=someone())
    assert table.channel.public == before


async def test_play_goes_on_after_the_gateway_drops_and_a_click_made_meanwhile_counts_once(bot, table):
    gateway = bot.discord.gateway
    logins = gateway.logins
    await gateway.drop()
    turn = await table.send_turn()
    gateway.reopen()
    await bot.finished(turn)
    assert await is_saved(table, turn)
    assert gateway.logins == logins


@pytest.mark.parametrize("has_bot", [True, False])
async def test_where_uploads_are_limited_boards_go_without_their_picture(bot, has_bot):
    table = await fight_at(bot, has_bot=has_bot)
    table.channel.takes_uploads = False
    for take_turn in (click, typed):
        turn = await take_turn(table)
        assert table.channel.boards == turn.public != []
        assert "image" not in table.board.embeds[0]
    board = table.board
    step = await table.command("luck award", character="Mira", amount=-1)
    assert table.channel.boards == [board]
    assert board.edited_at > step.sent_at
    await audit(table)
    assert NO_FILE in (await table.command("table export")).private_text


async def test_late_suggestions_log_no_traceback(bot, table):
    late = Interaction(table.channel, table.gm, AUTOCOMPLETE, payloads.command("pass-to", {"who": ""}, "who"))
    late.sent_at -= LIMIT
    await bot.discord.deliver(late)
    await bot.until(lambda: "too late" in bot.log or "Traceback" in bot.log)
    assert "Traceback" not in bot.log
