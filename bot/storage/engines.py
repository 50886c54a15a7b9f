"""How a connection is set up: to SQLite, to PostgreSQL, or to a pooler in front of it."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Coroutine
from contextlib import closing
from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage.address import for_asyncpg
from bot.storage.errors import StorageError

T = TypeVar("T")

PATIENCE = 5  # seconds to wait for a lock or a server
SILENCE = 7  # seconds to wait for a statement, which may itself wait for a lock
LONG_SILENCE = 60 * 60  # the same in an upgrade, a backup or a restore
PING = 2  # seconds for an idle connection to show that it is alive
QUEUE_PATIENCE = 60  # seconds to wait behind this process's other commands

# Through a pooler each transaction may get another session, so statements have no names and are not kept.
_NOTHING_KEPT = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}


class _Connection(aiosqlite.Connection):
    """Runs a statement at once if it is already on SQLite's thread, so a transaction is handed over once.

    A hand-over costs more than most statements do, and in a busy process each waits a lap of the event loop.
    """

    async def _execute(self, fn: Callable[..., T], *args: Any, **arguments: Any) -> T:
        if threading.current_thread() is self._thread:
            return fn(*args, **arguments)
        result: T = await super()._execute(fn, *args, **arguments)  # type: ignore[no-untyped-call]
        return result


def connect(path: str, **options: Any) -> aiosqlite.Connection:
    connection = _Connection(partial(sqlite3.connect, path, **options), iter_chunk_size=64)
    connection._thread.daemon = True  # as SQLAlchemy has it, so that one left open cannot hold up the exit
    return connection


async def run_on_thread(connection: AsyncConnection, work: Callable[[Connection], T]) -> T:
    """Runs the work on the connection's own thread. It may use nothing of the event loop's."""
    driver = connection.sync_connection and connection.sync_connection.connection.driver_connection
    assert isinstance(driver, _Connection)
    return await driver._execute(copy_context().run, lambda: _at_once(connection.run_sync(work)))


def _at_once(coroutine: Coroutine[Any, Any, T]) -> T:
    with closing(coroutine):
        try:
            coroutine.send(None)
        except StopIteration as end:
            result: T = end.value
            return result
    raise RuntimeError("Work on SQLite's thread waited for the event loop.")


def sqlite_engine(url: URL, begin: str, size: int) -> AsyncEngine:
    arguments = {"timeout": PATIENCE, "async_creator_fn": connect}
    engine = create_async_engine(
        url, pool_size=size, max_overflow=0, hide_parameters=True, connect_args=arguments
    )

    @event.listens_for(engine.sync_engine, "connect")
    def set_up(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # the driver would begin no transaction for a SELECT
        cursor = connection.cursor()
        for setting in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            cursor.execute(f"PRAGMA {setting}")
        cursor.close()

    def do_begin(dbapi_connection: Any) -> None:
        dbapi_connection.execute(begin)

    # A listener for "begin" would slow every statement, as well as this one.
    engine.dialect.do_begin = do_begin  # type: ignore[method-assign]
    return engine


def plain_engine(file: Path) -> Engine:
    """Returns an engine for a backup that is used from within another database's transaction."""
    return create_engine(URL.create("sqlite", database=str(file)), poolclass=NullPool)


def postgres_engine(url: URL, isolation: str, size: int, *, is_patient: bool) -> AsyncEngine:
    url, arguments = for_asyncpg(url)
    try:
        engine = create_async_engine(
            url,
            pool_size=size,
            max_overflow=0,
            hide_parameters=True,
            isolation_level=isolation,
            connect_args={"timeout": PATIENCE, "command_timeout": LONG_SILENCE if is_patient else SILENCE}
            | arguments,
        )
    except ModuleNotFoundError:
        raise StorageError(
            "PostgreSQL needs the postgres extra. In the checkout: pip install '.[postgres]'"
        ) from None
    limits = {
        "lock_timeout": f"{PATIENCE}s",
        # A connection lost in mid-command would keep its server's lock for hours.
        "idle_in_transaction_session_timeout": "0" if is_patient else f"{QUEUE_PATIENCE}s",
    }
    _set_limits(engine, limits)
    event.listen(engine.sync_engine, "checkout", _check_is_alive)
    # A polite goodbye would wait for a server that has gone silent.
    event.listen(engine.sync_engine, "close", lambda connection, _: connection.driver_connection.terminate())
    return engine


def _set_limits(engine: AsyncEngine, limits: dict[str, str]) -> None:
    """Applies the limits once to a session of our own, or through a pooler in each transaction."""
    for_now = "SELECT " + ", ".join(
        f"set_config('{name}', '{value}', true)" for name, value in limits.items()
    )

    @event.listens_for(engine.sync_engine, "do_connect")
    def connect(dialect: Any, record: Any, _: object, given: dict[str, Any]) -> Any:
        connection = dialect.connect(**given | _NOTHING_KEPT)
        # A pooler greets with a made-up process id.
        is_own = f"SELECT WHERE pg_backend_pid() = {connection.driver_connection.get_server_pid()}"
        record.info["is_pooled"] = _ask(connection, is_own, given["timeout"]) == "SELECT 0"
        if record.info["is_pooled"]:
            return connection
        connection.driver_connection.terminate()
        return dialect.connect(**given | {"server_settings": given["server_settings"] | limits})

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        if connection.info.get("is_pooled"):
            connection.exec_driver_sql(for_now)


def _check_is_alive(connection: Any, _record: object, _proxy: object) -> None:
    try:
        _ask(connection, "SELECT", PING)
    except Exception as error:
        raise exc.DisconnectionError from error  # the pool then connects afresh


def _ask(connection: Any, statement: str, seconds: float) -> str:
    """Runs a statement in one round trip, outside any transaction, and returns its status."""
    try:
        return str(connection.run_async(lambda driver: asyncio.wait_for(driver.execute(statement), seconds)))
    except Exception:
        connection.driver_connection.terminate()
        raise
