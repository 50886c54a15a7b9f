"""Reminders from the real process."""

import asyncio
from contextlib import aclosing

import pytest
from discord import Permissions
from sqlalchemy import insert

from bot.storage.channels import find_due
from bot.storage.database import Database
from bot.storage.schema import channels
from tests.host.audit import eventually
from tests.loopback.process import Bot
from tests.loopback.stored import change_channels
from tests.loopback.table import Table
from tests.support.pgbouncer import pgbouncer

pytestmark = pytest.mark.asyncio(loop_scope="session")

CROWD = 120


async def waiting_fight(table):
    await table.command("table setup", game="dcc")
    await table.command("table rules", nudge="1d", pictures="off")
    await table.command("deal", foes="Orc")
    table.channel.calls.clear()
    return table


async def fall_due(bot, tables):
    await change_channels(bot, tables, due_at=1)


def reminded(table):
    return sum("the table is waiting" in message.content for message in table.channel.public)


async def all_reminded(tables):
    for table in tables:
        await table.channel.changes.until(lambda table=table: reminded(table))


async def test_two_processes_on_postgresql_send_each_reminder_once(discord, postgres, tmp_path):
    """On one shard, which only a pooler lets happen, and then on a shard each."""
    url = postgres.new_database()
    async with Bot(discord, tmp_path, database_url=url) as first:
        tables = []
        for shard in range(2):
            places = await discord.add_server(6, shard=(shard, 2))
            tables += [await waiting_fight(Table(first, channel)) for channel in places]
        with pgbouncer(postgres) as pooled:
            async with Bot(discord, tmp_path, database_url=pooled(url)) as second:
                await second.logged("Ready as")
                await fall_due(first, tables[:4])
                await all_reminded(tables[:4])
                assert await asyncio.gather(first.stop(), second.stop()) == [0, 0]
    await fall_due(first, tables[4:])
    one, other = (Bot(discord, tmp_path, database_url=url, shard_count=2, shard_ids=n) for n in range(2))
    async with one, other:
        await all_reminded(tables)
        assert await asyncio.gather(one.stop(), other.stop()) == [0, 0]
    assert [(reminded(table), table.channel.refusals) for table in tables] == [(1, [])] * len(tables)


async def test_an_archived_thread_is_reminded_and_a_place_that_refuses_is_given_up_on(bot):
    home, forbidden, deleted = await bot.discord.add_server(3)
    (no_member,) = await bot.discord.add_server(has_bot=False)
    archived, locked = (bot.discord.add_thread(home) for _ in range(2))
    places = (archived, locked, forbidden, deleted, no_member)
    tables = [await waiting_fight(Table(bot, channel)) for channel in places]
    archived.is_archived, deleted.is_deleted, forbidden.permissions = True, True, Permissions.none()
    locked.fail("post", 403)
    await fall_due(bot, tables)

    ids = [channel.id for channel in places[1:]]
    still_due = channels.select().where(channels.c.id.in_(ids), channels.c.due_at.is_not(None))
    await eventually(bot, lambda c: not find_due(c, 1) and not c.execute(still_due).all())
    await all_reminded(tables[:1])
    assert [channel.calls.count("post") for channel in places] == [1, 1, 1, 1, 0]
    for table in (tables[2], tables[4]):
        assert "no reminders" in (await table.command("table rules", nudge="2d")).private_text
    assert not (await tables[0].command("table rules", nudge="2d")).private_text


async def test_many_reminders_at_once_stay_under_the_rate_and_let_a_turn_through(bot):
    home, *others = await bot.discord.add_server(CROWD + 1)
    table = await waiting_fight(Table(bot, home))

    def copy_the_fight(connection):
        row = connection.execute(channels.select().where(channels.c.id == home.id)).mappings().one()
        connection.execute(insert(channels), [{**row, "id": other.id, "due_at": 1} for other in others])

    async with aclosing(Database(bot.database_url)) as database:
        await database.write(copy_the_fight)
    crowd = [Table(bot, other) for other in others]
    await all_reminded(crowd[:1])
    await table.turn()
    assert not all(map(reminded, crowd))
    await all_reminded(crowd)
    assert [(reminded(each), each.channel.refusals) for each in crowd] == [(1, [])] * CROWD
