"""Release 1 marked a server with no bot member as having removed the bot."""

import sqlite3
from contextlib import aclosing, closing

import pytest

from bot.service import retention
from bot.storage.database import Database
from bot.storage.migrate import migrate
from tests.support.group import Group
from tests.upgrade.replay import write_database


@pytest.mark.parametrize("has_played_since", [True, False])
async def test_a_server_that_played_on_after_that_mark_is_kept(tmp_path, has_played_since):
    file = write_database("release_1/sqlite", tmp_path)
    with closing(sqlite3.connect(file)) as old:
        (last_step,) = old.execute("SELECT max(at) FROM journal").fetchone()
        old.execute("UPDATE tables SET guild_left_at = ?", [last_step + (-1 if has_played_since else 1)])
        old.commit()
    async with aclosing(Database(f"sqlite:///{file}")) as database:
        await migrate(database)
        group = Group(database)
        for days in (31, 38):
            group.now = last_step + days * 24 * 60 * 60
            await retention.tidy(group.service, set(), lambda guild: True)
        assert bool(await group.rows("tables")) == has_played_since
