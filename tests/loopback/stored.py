"""The bot's database, from outside its process."""

from contextlib import aclosing

from sqlalchemy import update

from bot.storage.database import Database
from bot.storage.schema import channels
from tests.support.rows import copy_newest_steps


async def read(bot, work):
    async with aclosing(Database(bot.database_url)) as database:
        return await database.read(work)


async def change_channels(bot, tables, **values):
    theirs = update(channels).where(channels.c.id.in_([table.channel.id for table in tables]))
    async with aclosing(Database(bot.database_url)) as database:
        changed = await database.write(lambda connection: connection.execute(theirs.values(values)).rowcount)
    assert changed == len(tables)


async def lengthen_journals(bot, rows, tables=None):
    async with aclosing(Database(bot.database_url, is_patient=True)) as database:
        await database.write(lambda connection: copy_newest_steps(connection, rows, tables))
