"""Transactions and locks on SQLite or PostgreSQL, and checks that a write would work."""

import asyncio
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, BigInteger, Connection, bindparam, delete, exc, func, insert, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import address, engines, errors
from bot.storage.engines import PATIENCE, postgres_engine, sqlite_engine
from bot.storage.errors import NoRights, StorageError, Unavailable
from bot.storage.queues import Batch, Queue
from bot.storage.schema import metadata, registrations

__all__ = ["Connection", "Database", "StorageError", "Unavailable", "lock_guild", "lock_guilds"]

T = TypeVar("T")

_BUGS = (exc.IntegrityError, exc.ProgrammingError, exc.DataError)
_LOCK = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))
_TRY_LOCK = select(func.pg_try_advisory_xact_lock(bindparam("key", type_=BigInteger)))
_SCRUB_PATIENCE = 50  # milliseconds to wait for readers, while play waits too

_NO_APPLICATION = 0
_A_TURN = 64 * 1024  # bytes; a nearly full disk may have room for less, and yet for no turn
_MAY_CREATE = text("SELECT has_schema_privilege(current_schema(), 'CREATE')")
_OUT_OF_REACH = text(
    """
    SELECT relname FROM pg_class, unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) AS needed
    WHERE relname = ANY(:names) AND pg_table_is_visible(oid)
    AND NOT (has_table_privilege(oid, needed) AND (pg_has_role(relowner, 'USAGE') OR NOT :must_own))
    """
)


class _StartAgain(Exception):
    def __init__(self, guilds: Collection[int]) -> None:
        self.guilds = guilds


class Database:
    def __init__(self, url: str | URL, *, is_patient: bool = False) -> None:
        """Sets up the engines. `is_patient` is for upgrades and backups, whose statements can take long."""
        self.url = address.parse(url) if isinstance(url, str) else url
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.needs_scrub = self.is_sqlite  # the last process may have died before its own
        self._running: set[asyncio.Task[Any]] = set()
        self._batch: Batch | None = None
        # On SQLite one writer, or simultaneous updates are lost. The reader never waits behind it.
        writers, readers = 1 if self.is_sqlite else 5, 2
        if self.is_sqlite:
            self.writer = sqlite_engine(self.url, "BEGIN IMMEDIATE", writers)
            self.reader = sqlite_engine(self.url, "BEGIN", readers)
        else:
            self.writer = postgres_engine(self.url, "READ COMMITTED", writers, is_patient=is_patient)
            self.reader = postgres_engine(self.url, "REPEATABLE READ", readers, is_patient=is_patient)
        self._writes, self._reads = Queue(self.writer, writers), Queue(self.reader, readers)

    @property
    def path(self) -> Path:
        """Returns the SQLite file."""
        return Path(self.url.database or "")

    @property
    def backlog(self) -> int:
        """Returns how many transactions are running or waiting."""
        return len(self._running)

    def __str__(self) -> str:
        if self.is_sqlite:
            return str(self.path.absolute())
        return self.url.set(query={}).render_as_string(hide_password=True)

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Runs the work in one transaction, to its end even if the caller is cancelled."""
        return await self._shielded(self._writes, work)

    async def write_along(self, work: Callable[[Connection], T]) -> T:
        """Runs small work with whatever else is queued, sharing one commit or one failure."""
        if not self.is_sqlite:
            return await self.write(work)  # a transaction that held several servers' locks could deadlock
        while not (joined := self._batch and self._batch.join(work)):
            self._batch = Batch(self.write)
        result: T = await joined
        return result

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._shielded(self._reads, work)

    async def scrub(self) -> bool:
        """Empties SQLite's write-ahead log, which still holds erased rows. False if that has to wait."""
        try:
            if self.is_sqlite:
                self.needs_scrub = not await self.write(empty_log)
        except Unavailable:
            self.needs_scrub = True  # the erasure itself is saved, and must not be reported as failed
        return not self.needs_scrub

    async def aclose(self) -> None:
        await asyncio.gather(*self._running, return_exceptions=True)
        await self._writes.aclose()
        await self._reads.aclose()

    def _shielded(self, queue: Queue, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Runs the work beyond cancelling, which can hang the driver when the event loop ends."""
        task = asyncio.create_task(self._in_turn(queue, work))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return asyncio.shield(task)

    async def _in_turn(self, queue: Queue, work: Callable[[Connection], T]) -> T:
        try:
            async with queue.turn():
                return await self._run(queue, work)
        except TimeoutError as error:
            raise Unavailable(error) from error

    async def _run(self, queue: Queue, work: Callable[[Connection], T]) -> T:
        is_committing = False

        def transact(connection: Connection) -> T:
            nonlocal is_committing
            try:
                result = _with_its_locks(connection, work)
                is_committing = True
                connection.commit()
            except (exc.DBAPIError, OSError):
                raise  # and the connection is dropped
            except Exception:
                connection.rollback()  # here, where a server that has gone is still noticed as such
                raise
            return result

        try:
            connection = await queue.connect()
        except Exception as error:  # asyncpg's own errors are not wrapped while connecting
            if isinstance(error, TimeoutError):
                queue.lock_out = error
            raise self._unavailable(error) from error
        try:
            run = engines.run_on_thread if self.is_sqlite else AsyncConnection.run_sync
            return await run(connection, transact)
        except (exc.DBAPIError, OSError) as error:
            if isinstance(error, TimeoutError) or errors.sqlite_name(error) == "SQLITE_BUSY":
                queue.lock_out = error
            # A file opened read-only stays so on that connection; the next command opens it afresh.
            await connection.invalidate()
            if errors.is_lack_of_rights(error):
                raise errors.NoRights(self.url.username, errors.from_driver(error)) from error
            if isinstance(error, _BUGS):
                raise
            is_in_doubt = is_committing and queue is self._writes and not self.is_sqlite
            raise self._unavailable(error, may_have_saved=is_in_doubt) from error
        finally:
            await queue.give_back(connection)

    def _unavailable(self, error: Exception, *, may_have_saved: bool = False) -> Unavailable:
        if errors.is_damage(error):
            return errors.Damaged(self.path, errors.from_driver(error))
        return Unavailable(error, may_have_saved=may_have_saved)


def lock_guild(connection: Connection, guild: int) -> None:
    """Serialises a server's commands on PostgreSQL. Unlike a row lock, it works before there is a table."""
    if connection.dialect.name == "postgresql":
        connection.execute(_LOCK, {"key": guild})


def lock_guilds(connection: Connection, guilds: Collection[int]) -> None:
    """Locks every server that the work needs, including any that it holds.

    Waiting with a lock in hand could deadlock. So if one is taken, the work starts again with all of them.
    """
    if connection.dialect.name == "postgresql" and not all(
        connection.scalar(_TRY_LOCK, {"key": guild}) for guild in guilds
    ):
        raise _StartAgain(guilds)


def _with_its_locks(connection: Connection, work: Callable[[Connection], T]) -> T:
    while True:
        try:
            return work(connection)
        except _StartAgain as again:
            connection.rollback()
            for guild in sorted(again.guilds):
                lock_guild(connection, guild)


def empty_log(connection: Connection) -> bool:
    """Empties SQLite's write-ahead log. Returns False if a reader still needs it."""
    pragma(connection, f"busy_timeout = {_SCRUB_PATIENCE}")
    try:
        return not pragma(connection, "wal_checkpoint(TRUNCATE)")[0]
    finally:
        pragma(connection, f"busy_timeout = {PATIENCE * 1000}")


def pragma(connection: Connection, statement: str) -> Any:
    return run_bare(connection, f"PRAGMA {statement}")


def run_bare(connection: Connection, statement: str) -> Any:
    """Runs a statement outside SQLAlchemy's transaction, where VACUUM and some pragmas do not work."""
    cursor = connection.connection.cursor()
    try:
        cursor.execute(statement)
        return cursor.fetchone()
    except connection.dialect.loaded_dbapi.Error as error:
        raise Unavailable(error) from error
    finally:
        cursor.close()


def try_saving(connection: Connection) -> None:
    """Writes a row and deletes it, to test the disk, which a write that is rolled back never reaches."""
    connection.execute(
        insert(registrations), {"application_id": _NO_APPLICATION, "fingerprint": "-" * _A_TURN}
    )
    connection.execute(delete(registrations).where(registrations.c.application_id == _NO_APPLICATION))


def check_rights(connection: Connection, *, to_upgrade: bool) -> None:
    if connection.dialect.name != "postgresql":
        return
    role = connection.engine.url.username
    if to_upgrade and not connection.scalar(_MAY_CREATE):
        raise NoRights(role, "it may not create tables")
    if table := connection.scalar(_OUT_OF_REACH, {"names": list(metadata.tables), "must_own": to_upgrade}):
        raise NoRights(role, f"it may not change the table {table}")
