"""Clearing a SQLite file of what was erased from it.

SQLite zeroes what is deleted, but not the stale copies that a row left in pages it had moved out of. VACUUM
writes the file afresh without them. Nothing else can be saved meanwhile, so it waits for a quiet moment.
"""

import shutil
from pathlib import Path

from sqlalchemy import delete, func, insert, select

from bot.storage.database import Connection, Database, StorageError, empty_log, pragma, run_bare
from bot.storage.files import check_sqlite
from bot.storage.schema import erasures, journal

WAIT = 10 * 60  # seconds from an erasure to its clearing, so that one does for several
LATEST = 45 * 60  # seconds from an erasure until its clearing stops waiting for a quiet moment
QUIET = 60  # seconds with no step at any table
MB = 10**6
MOST_DURING_PLAY = 500 * MB  # of data; more would hold every table up for too long


class Blocked(StorageError):
    def __init__(self, file: Path) -> None:
        super().__init__(
            f"Erased data can't be cleared out of {file} while another program is reading it. "
            "Close that program, or let its backup finish."
        )


def note_erasure(connection: Connection, now: int) -> None:
    """Records that a clearing is owed. Call it in the erasure's transaction, so no restart forgets it."""
    if connection.dialect.name == "sqlite":
        connection.execute(insert(erasures).prefix_with("OR IGNORE"), {"at": now})


def waiting_since(connection: Connection) -> int | None:
    """Returns when the oldest erasure that has not been cleared was made."""
    since: int | None = connection.scalar(select(func.min(erasures.c.at)))
    return since


async def clear_if_due(database: Database, now: float) -> bool:
    """Clears the file of a running bot if it is time to, and returns whether it did."""
    since = await database.read(waiting_since)
    if since is None or 0 <= now - since < WAIT:
        return False
    can_wait = 0 <= now - since < LATEST
    if can_wait and not await database.read(lambda connection: _is_quiet(connection, now)):
        return False
    await database.read(lambda connection: check_size(connection, database.path))
    try:
        return await clear(database)
    except Blocked:
        if can_wait:
            return False
        raise


async def clear(database: Database) -> bool:
    """Clears the file at once and at any size if anything was erased, and returns whether it did."""
    if await database.read(waiting_since) is None:
        return False
    await database.read(lambda connection: check_room(connection, database.path))
    await database.write(lambda connection: _check_no_reader(connection, database.path))
    await check_sqlite(database.path)  # VACUUM could make a damaged file look sound, with rows missing
    try:
        await database.write(lambda connection: _rewrite(connection, database.path))
    except StorageError:
        await database.scrub()  # gives back the room that a VACUUM took before it failed
        raise
    return True


def check_size(connection: Connection, file: Path) -> None:
    if _size_of_data(connection) > MOST_DURING_PLAY:
        raise StorageError(
            f"{file} holds over {MOST_DURING_PLAY // MB} MB, too much to clear erased data out of during "
            "play. Restart the bot, which clears it first. A database of this size is better on PostgreSQL."
        )


def check_room(connection: Connection, file: Path) -> None:
    needed = 2 * _size_of_data(connection)  # a temporary copy, and the same again in the write-ahead log
    if shutil.disk_usage(file).free < needed:
        raise StorageError(
            f"Clearing erased data out of {file} needs {needed // MB + 1} MB free. Make room for it."
        )


def _check_no_reader(connection: Connection, file: Path) -> None:
    """Refuses to go on behind a reader, where each VACUUM would leave a whole copy in the log."""
    pragma(connection, f"user_version = {pragma(connection, 'user_version')[0]}")  # only a write shows one
    if not empty_log(connection):
        raise Blocked(file)


def _rewrite(connection: Connection, file: Path) -> None:
    run_bare(connection, "VACUUM")
    if not empty_log(connection):  # until then the file itself is as it was
        raise Blocked(file)
    connection.execute(delete(erasures))


def _is_quiet(connection: Connection, now: float) -> bool:
    last_step = connection.scalar(select(journal.c.at).order_by(journal.c.id.desc()).limit(1))
    return last_step is None or not 0 <= now - last_step < QUIET


def _size_of_data(connection: Connection) -> int:
    pages, spare, size = (
        int(pragma(connection, p)[0]) for p in ("page_count", "freelist_count", "page_size")
    )
    return (pages - spare) * size
