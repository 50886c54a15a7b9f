"""The upgrade indexes old history as the bot would have, so all of it can be found and deleted."""

from contextlib import aclosing

import pytest

from bot.storage import journal, schema
from bot.storage.database import Database
from tests.upgrade.ways import upgraded_sqlite


def tags_left_once_all_is_removed(connection):
    for row in connection.execute(schema.journal.select()).all():
        entry = journal.load_entry(connection, row.table_id, row.interaction_id)
        found = journal.load_newest(
            connection, row.table_id, limit=1, seen_from=entry.channel, start=entry.id
        )
        assert found == [entry]
        journal.remove(connection, row.table_id, [entry])
    return connection.execute(schema.tags.select()).all()


@pytest.mark.parametrize("name", ["release_2/sqlite", "release_3/every_state"])
async def test_every_old_step_is_found_and_leaves_no_tag_behind(name, tmp_path):
    async with aclosing(Database(await upgraded_sqlite(name, tmp_path))) as database:
        assert await database.write(tags_left_once_all_is_removed) == []
