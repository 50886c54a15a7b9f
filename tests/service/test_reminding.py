"""The clock's steps, on both databases."""

import asyncio
from dataclasses import replace

import pytest

from bot.service import reminding
from bot.service.commands.fights import turns, waiting
from bot.service.commands.foes import foes
from bot.service.commands.party import counters
from bot.service.commands.table import tables
from bot.service.timing import CANNOT_REMIND
from bot.storage import channels
from tests.support.group import ANN, GM, THREAD, said


@pytest.fixture
async def due(group):
    await group.deal("9♣ 8♣")
    await group.do(GM, tables.set_rules, changes={"nudge": "1m", "auto_skip": True})
    group.now += 60
    (fight,) = await reminding.due(group.service)
    return fight


async def chase(group, fight):
    return await group.posted(
        await group.service.run(reminding.call_for(group.service, fight), waiting.chase)
    )


async def test_a_lobby_gets_no_clock_from_a_nudge_that_is_set_in_another_channel(group):
    await group.do(GM, foes.add, foes="Orc")
    assert (await group.step()).encounter.is_lobby
    await group.do(GM, tables.set_rules, at=THREAD, changes={"nudge": "1m"})
    group.now += 60
    assert not await reminding.due(group.service)


async def test_a_turn_that_ends_as_its_reminder_falls_due_gets_none(group, due):
    await group.do(ANN, turns.act)
    outcome = await chase(group, due)
    assert (outcome.reminder, outcome.events) == (None, ())


async def test_of_chases_at_once_one_reminds_and_later_one_skips(group, due):
    outcomes = await asyncio.gather(*(chase(group, due) for _ in range(3)))
    assert sum(bool(outcome.reminder) for outcome in outcomes) == 1
    group.now += 60
    outcomes = await asyncio.gather(*(chase(group, due) for _ in range(3)))
    assert "".join(map(said, outcomes)).count("Skipped") == 1


async def test_nobody_is_skipped_on_a_reminder_that_was_lost(group, due):
    await reminding.note_unposted(group.service, due, await chase(group, due), is_refused=False)
    assert not await reminding.due(group.service)
    group.now += 60
    assert (await chase(group, due)).reminder.pings == (ANN,)


async def test_a_turn_whose_board_was_lost_gets_that_instead_of_a_reminder(group, due):
    await group.service.run(group.call(ANN), turns.act)
    group.now += 60
    outcome = await chase(group, due)
    assert (outcome.posts_board, outcome.reminder) == (True, None)


async def test_a_skip_in_a_private_thread_stays_out_of_other_channels_history(group, due):
    await group.deal("9♣ 8♣", THREAD)
    await group.posted(await group.service.run(replace(group.call(ANN, THREAD), is_private=True), turns.act))
    for _ in range(2):
        group.now += 60
        await chase(group, due._replace(channel=THREAD))
    assert [row.is_private for row in await group.rows("journal") if "Skipped" in row.events] == [True]


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)  # PostgreSQL scans a table this small
async def test_what_is_due_is_found_by_its_index(database):
    query = f"EXPLAIN QUERY PLAN {channels.DUE.compile(database.reader.sync_engine)}"
    plan = await database.read(lambda c: str([row.detail for row in c.exec_driver_sql(query, (0,))]))
    assert ("ix_channels_due" in plan, "SCAN" in plan) == (True, False)


async def test_counting_for_the_table_does_not_repeat_that_reminders_cannot_be_posted(group):
    async def warnings(function, **arguments):
        outcome = await group.service.run(replace(group.call(GM), may_post=False), function, **arguments)
        return (await group.posted(outcome)).private_lines

    assert await warnings(tables.set_rules, changes={"nudge": "1d"}) == (CANNOT_REMIND,)
    assert await warnings(counters.count, what="Doom", who="table", by="1") == ()
