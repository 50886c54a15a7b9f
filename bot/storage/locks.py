"""Keeping a second process off a SQLite file, or off a shard of a PostgreSQL database.

The operating system or the server holds each lock, so a process that is killed leaves none behind.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import filelock
from sqlalchemy import Connection, exc, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.database import Database
from bot.storage.engines import postgres_engine
from bot.storage.errors import StorageError, Unavailable
from bot.storage.files import make_folder

log = logging.getLogger(__name__)

CHECK_EVERY = 10  # seconds between checks that PostgreSQL still holds the lock

# Locks with two keys, which never meet the servers' locks with one. The first key is for this schema.
# The second is 0 for the whole database, or else a shard's count times _PER_COUNT, plus its id.
_SCHEMA = "hashtext('highcard ' || coalesce(current_schema(), ''))"
_PER_COUNT = 2**15
_TAKE = text(f"SELECT pg_try_advisory_lock({_SCHEMA}, :key)")
_SHARE = text(f"SELECT pg_try_advisory_lock_shared({_SCHEMA}, :key)")
_HELD = text(
    f"""
    SELECT objid::bigint FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE locktype = 'advisory' AND objsubid = 2 AND classid = {_SCHEMA}::oid AND datname = current_database()
    """
)
# Otherwise the server would keep the lock of a machine that lost its power for two hours.
_NOTICE_A_DEAD_PEER = text(
    "SELECT set_config('tcp_keepalives_idle', '30', false), "
    "set_config('tcp_keepalives_interval', '10', false), set_config('tcp_keepalives_count', '3', false)"
)


class Shards(NamedTuple):
    ids: list[int]
    total: int


@asynccontextmanager
async def holding(database: Database, shards: Shards | None = None) -> AsyncIterator[None]:
    """Holds the whole database, or on PostgreSQL only those shards. Refuses if another process does."""
    async with AsyncExitStack() as stack:
        if database.is_sqlite:
            stack.enter_context(_holding_file(database.path.resolve()))
        else:
            await stack.enter_async_context(_holding_shards(database, shards))
        yield


@contextmanager
def _holding_file(file: Path) -> Iterator[None]:
    lock = filelock.FileLock(f"{file}.lock", mode=0o600)
    try:
        make_folder(file.parent)
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise StorageError(
            f"Another Highcard process is using {file}. Stop it first. Several processes need PostgreSQL."
        ) from None
    except OSError as error:
        raise Unavailable(error) from error
    try:
        yield
    finally:
        lock.release()


@asynccontextmanager
async def _holding_shards(database: Database, shards: Shards | None) -> AsyncIterator[None]:
    engine = postgres_engine(database.url, "AUTOCOMMIT", 1, is_patient=False)
    lock = _SessionLock(engine, shards)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(engine.dispose)
        stack.push_async_callback(lock.release)
        if await lock.acquire():
            keeping = asyncio.create_task(lock.keep())
            stack.push_async_callback(asyncio.wait, [keeping])
            stack.callback(keeping.cancel)
        else:
            log.warning("Through a pooler, Highcard can't tell if another process is using the database")
        yield


class _SessionLock:
    """Advisory locks that last as long as one connection to PostgreSQL."""

    def __init__(self, engine: AsyncEngine, shards: Shards | None) -> None:
        self._engine = engine
        self._shards = shards
        self._connection: AsyncConnection | None = None

    async def acquire(self) -> bool:
        """Takes the locks. Returns False through a pooler, which would leave them on a stranger's session."""
        try:
            self._connection = await self._engine.connect()
            is_pooled = self._connection.info["is_pooled"]
            is_free = is_pooled or await self._connection.run_sync(self._try_locks)
        except Exception as error:  # asyncpg's own errors are not wrapped while connecting
            await self.release()
            raise Unavailable(error) from error
        if is_pooled or not is_free:
            await self.release()
        if not is_free:
            raise StorageError(
                "Another Highcard process is using this database. Stop it first. Processes that run together "
                "need the same SHARD_COUNT, and different SHARD_IDS."
            )
        return not is_pooled

    async def keep(self) -> None:
        """Takes the locks again whenever their connection is lost, as when the server restarts."""
        while True:
            await asyncio.sleep(CHECK_EVERY)
            try:
                if not await self._is_connected():
                    await self.release()
                    await self.acquire()
            except StorageError as error:
                log.error("Lost the lock on the database, and could not take it again. %s", error)

    async def release(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.invalidate()  # back in the pool, it would keep its locks
            await connection.close()

    async def _is_connected(self) -> bool:
        with suppress(exc.SQLAlchemyError, OSError):
            if self._connection:
                await self._connection.exec_driver_sql("SELECT")
                return True
        return False

    def _try_locks(self, connection: Connection) -> bool:
        connection.execute(_NOTICE_A_DEAD_PEER)
        if self._shards is None:
            return bool(connection.scalar(_TAKE, {"key": 0}))
        ids, total = self._shards
        return bool(
            connection.scalar(_SHARE, {"key": 0})
            and all(connection.scalar(_TAKE, {"key": total * _PER_COUNT + id_}) for id_ in ids)
            # Shards of another count have some of the same servers.
            and all(key // _PER_COUNT in (0, total) for key in connection.scalars(_HELD))
        )
