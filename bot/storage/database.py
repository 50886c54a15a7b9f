"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, BigInteger, Connection, bindparam, event, exc, func, make_url, select
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

__all__ = ["Connection", "Database", "StorageError", "Unavailable", "lock_guild"]

T = TypeVar("T")

PATIENCE = 5  # seconds to wait for a lock or a server
QUEUE_PATIENCE = 60  # seconds to wait behind this process's other commands
_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_BUGS = (exc.IntegrityError, exc.ProgrammingError, exc.DataError)
_LOCK = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))


class StorageError(Exception):
    """Something that whoever runs the bot must put right; the text says how."""


class Unavailable(StorageError):
    """The database is locked, read-only, full or out of reach."""

    def __init__(self, cause: BaseException, *, may_have_saved: bool = False) -> None:
        reason = str(getattr(cause, "orig", None) or cause) or type(cause).__name__
        super().__init__(
            f"The database is not available ({reason}). Check DATABASE_URL, the disk and its rights."
        )
        self.may_have_saved = may_have_saved


class Database:
    def __init__(self, url: str) -> None:
        self.url = _parse(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._running: set[asyncio.Task[Any]] = set()
        self._last_lock_out: BaseException | None = None
        if self.is_sqlite:
            # One writer, or simultaneous updates are lost. The reader never waits behind it.
            self.writer = _sqlite_engine(self.url, "BEGIN IMMEDIATE", 1)
            self.reader = _sqlite_engine(self.url, "BEGIN", 2)
        else:
            self.writer = _postgres_engine(self.url, "READ COMMITTED", 5)
            self.reader = _postgres_engine(self.url, "REPEATABLE READ", 2)

    @property
    def path(self) -> Path:
        """The SQLite file."""
        return Path(self.url.database or "")

    def __str__(self) -> str:
        return (
            str(self.path) if self.is_sqlite else self.url.set(query={}).render_as_string(hide_password=True)
        )

    async def write(self, work: Callable[[Connection], T]) -> T:
        """One transaction, which runs to its end even if the caller is cancelled."""
        return await self._shielded(self.writer, work)

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._shielded(self.reader, work)

    async def scrub(self) -> bool:
        """Empties SQLite's write-ahead log, which still holds erased rows. False if that has to wait."""
        if not self.is_sqlite:
            return True
        try:
            return not await self.write(lambda connection: pragma(connection, "wal_checkpoint(TRUNCATE)")[0])
        except Unavailable:
            return False  # the erasure itself is saved, and must not be reported as failed

    async def aclose(self) -> None:
        await asyncio.gather(*self._running, return_exceptions=True)
        await self.writer.dispose()
        await self.reader.dispose()

    def _shielded(self, engine: AsyncEngine, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Cancelling a transaction, as the end of the event loop does, can hang the driver."""
        task = asyncio.create_task(self._run(engine, work))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return asyncio.shield(task)

    async def _run(self, engine: AsyncEngine, work: Callable[[Connection], T]) -> T:
        is_committing, known_lock_out = False, self._last_lock_out

        def transact(connection: Connection) -> T:
            nonlocal is_committing
            if engine is self.writer and self._last_lock_out and self._last_lock_out is not known_lock_out:
                raise Unavailable(self._last_lock_out)  # or each in the queue would wait its own five seconds
            try:
                result = work(connection)
                is_committing = True
                connection.commit()
            except exc.DBAPIError as error:
                if getattr(error.orig, "sqlite_errorname", None) == "SQLITE_BUSY":
                    self._last_lock_out = error
                # A file opened read-only stays so on that connection; the next command opens it afresh.
                connection.invalidate()
                raise
            return result

        connection = engine.connect()
        try:
            await connection.start()
        except Exception as error:  # asyncpg's own errors are not wrapped while connecting
            raise Unavailable(error) from error
        try:
            return await connection.run_sync(transact)
        except _BUGS:
            raise
        except (exc.DBAPIError, OSError) as error:
            is_in_doubt = is_committing and engine is self.writer and not self.is_sqlite
            raise Unavailable(error, may_have_saved=is_in_doubt) from error
        finally:
            await connection.close()


def lock_guild(connection: Connection, guild: int) -> None:
    """Serialises a server's commands on PostgreSQL. Unlike a row lock, it works before there is a table."""
    if connection.dialect.name == "postgresql":
        connection.execute(_LOCK, {"key": guild})


def pragma(connection: Connection, statement: str) -> Any:
    """Runs a SQLite pragma past SQLAlchemy, which would first begin a transaction and so disable it."""
    cursor = connection.connection.cursor()
    try:
        cursor.execute(f"PRAGMA {statement}")
        return cursor.fetchone()
    except connection.dialect.loaded_dbapi.Error as error:
        raise Unavailable(error) from error
    finally:
        cursor.close()


def _parse(text: str) -> URL:
    advice = "Set DATABASE_URL like sqlite:///data/highcard.db or postgresql://user:password@host/highcard."
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (exc.ArgumentError, KeyError, ValueError):
        raise StorageError(f"DATABASE_URL is not a SQLite or PostgreSQL address. {advice}") from None
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise StorageError(f"A SQLite database needs a file, or a restart would lose the game. {advice}")
    if "sslmode" in url.query:  # hosts hand out libpq's spelling
        url = url.update_query_dict({"ssl": str(url.query["sslmode"])}).difference_update_query(["sslmode"])
    return url


def _sqlite_engine(url: URL, begin: str, size: int) -> AsyncEngine:
    engine = create_async_engine(
        url,
        pool_size=size,
        max_overflow=0,
        pool_timeout=QUEUE_PATIENCE,
        hide_parameters=True,
        connect_args={"timeout": PATIENCE},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def set_up(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # the driver would begin no transaction for a SELECT
        cursor = connection.cursor()
        for setting in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            cursor.execute(f"PRAGMA {setting}")
        cursor.close()

    event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def _postgres_engine(url: URL, isolation: str, size: int) -> AsyncEngine:
    try:
        return create_async_engine(
            url,
            pool_size=size,
            max_overflow=0,
            pool_timeout=QUEUE_PATIENCE,
            pool_pre_ping=True,
            hide_parameters=True,
            isolation_level=isolation,
            connect_args={
                "timeout": PATIENCE,
                "command_timeout": QUEUE_PATIENCE,
                "server_settings": {
                    "lock_timeout": f"{PATIENCE}s",
                    # A connection lost in mid-command would keep its server's lock for hours.
                    "idle_in_transaction_session_timeout": f"{QUEUE_PATIENCE}s",
                },
            },
        )
    except ModuleNotFoundError:
        raise StorageError(
            "PostgreSQL needs the postgres extra. In the checkout: pip install '.[postgres]'"
        ) from None
