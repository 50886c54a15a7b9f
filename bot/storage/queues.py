"""Waiting for a connection, and sharing a commit with whatever else is waiting."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from threading import Lock
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.engines import QUEUE_PATIENCE
from bot.storage.errors import Unavailable

_MOST_IN_A_BATCH = 50


class Queue:
    """The line of transactions that wait for an engine's connections."""

    def __init__(self, engine: AsyncEngine, size: int) -> None:
        self.engine = engine
        self.lock_out: BaseException | None = None  # the last fault that anyone would have waited for
        self._places = asyncio.Semaphore(size)
        self._kept: list[AsyncConnection] = []

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        known = self.lock_out
        async with asyncio.timeout(QUEUE_PATIENCE):
            await self._places.acquire()
        try:
            if self.lock_out and self.lock_out is not known:
                raise Unavailable(self.lock_out)  # or each in the queue would wait its own five seconds
            yield
        finally:
            self._places.release()

    async def connect(self) -> AsyncConnection:
        return self._kept.pop() if self._kept else await self.engine.connect()

    async def give_back(self, connection: AsyncConnection) -> None:
        """Keeps a SQLite connection, as the pool costs a twentieth of a turn. The pool checks the others."""
        if connection.dialect.name != "sqlite" or connection.invalidated or connection.in_transaction():
            await connection.close()
        else:
            self._kept.append(connection)

    async def aclose(self) -> None:
        while self._kept:
            await self._kept.pop().close()
        await self.engine.dispose()


class Batch:
    """A transaction that takes on more work until its turn comes."""

    def __init__(self, write: Callable[[Callable[[Connection], list[Any]]], Awaitable[list[Any]]]) -> None:
        self._works: list[Callable[[Connection], Any]] = []
        self._has_begun = False
        self._lock = Lock()  # it begins on SQLite's thread
        self._results = asyncio.ensure_future(write(self._run))

    def join(self, work: Callable[[Connection], Any]) -> Awaitable[Any] | None:
        """Adds work and returns its result to await, or None if it is too late to join."""
        with self._lock:
            if self._has_begun or self._results.done() or len(self._works) == _MOST_IN_A_BATCH:
                return None
            self._works.append(work)
            return self._result(len(self._works) - 1)

    async def _result(self, place: int) -> Any:
        return (await asyncio.shield(self._results))[place]

    def _run(self, connection: Connection) -> list[Any]:
        with self._lock:
            self._has_begun = True
        return [work(connection) for work in self._works]
