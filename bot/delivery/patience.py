"""Giving up on a call to Discord, without harm to the calls that follow.

A plain timeout would strike in one of discord.py's two sleeps. After a global 429 it holds back every call
until it wakes, so that sleep must not be cancelled. After the last call that a rate limit allows, it sleeps
before it returns, so a call that worked would seem to have failed. aiohttp's trace tells them apart.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable
from contextvars import ContextVar
from dataclasses import dataclass
from http import HTTPStatus
from typing import TypeVar

import aiohttp
import discord

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
T = TypeVar("T")

CALL_PATIENCE = 8  # seconds for an answer to go through; discord.py would wait minutes, with no board up
UPLOAD_PATIENCE = 120  # for a file that must arrive, which may be megabytes on a home connection

MOST_A_SECOND = 40  # for all of a bot's processes together; the rest is for look-ups


@dataclass
class _Progress:
    was_taken: bool = False
    is_rate_limited: bool = False
    is_given_up: bool = False


_progress: ContextVar[_Progress | None] = ContextVar("progress", default=None)
_running: set[asyncio.Task[object]] = set()  # the event loop keeps no task alive


async def in_time(seconds: float | None, call: Awaitable[T]) -> T:
    """Raises `TimeoutError` unless Discord takes the call in time. Given up, it makes no more requests."""
    progress = _Progress()

    async def watched() -> T:
        _progress.set(progress)
        return await call

    task = asyncio.create_task(watched())
    _running.add(task)
    task.add_done_callback(_forget)
    try:
        await asyncio.wait([task], timeout=seconds)
        if not (task.done() or progress.was_taken):
            raise TimeoutError(f"no answer in {seconds} s")
        return await task
    finally:
        progress.is_given_up = True
        if not progress.is_rate_limited:
            task.cancel()


def trace() -> aiohttp.TraceConfig:
    """Returns the hooks that `in_time` needs on the bot's HTTP session, which interactions use too."""
    config = aiohttp.TraceConfig()
    config.on_request_start.append(_before_request)
    config.on_request_end.append(_after_answer)
    return config


def _forget(task: asyncio.Task[object]) -> None:
    _running.discard(task)
    if not task.cancelled():
        task.exception()  # or asyncio would log the failure of a call that was given up


async def _before_request(_session: object, _context: object, _: aiohttp.TraceRequestStartParams) -> None:
    if progress := _progress.get():
        if progress.is_given_up:
            raise TimeoutError
        progress.was_taken = progress.is_rate_limited = False


async def _after_answer(_session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
    if progress := _progress.get():
        progress.was_taken = end.response.ok
        progress.is_rate_limited = end.response.status == HTTPStatus.TOO_MANY_REQUESTS


class Pace:
    """Limits calls a second. Each counts for a second after its answer, as it may have arrived only then."""

    def __init__(self, share: float) -> None:
        """Allows this process its `share` of the calls: the part of the bot's shards that it runs."""
        self.calls_a_second = max(1, int(MOST_A_SECOND * share))
        self._places = asyncio.Semaphore(self.calls_a_second)
        self._free_at = deque([0.0] * self.calls_a_second)  # of each place that no call holds, soonest first

    @property
    def has_room(self) -> bool:
        return not self._places.locked() and self._free_at[0] <= asyncio.get_running_loop().time()

    async def __aenter__(self) -> None:
        await self._places.acquire()
        if (wait := self._free_at.popleft() - asyncio.get_running_loop().time()) > 0:
            try:
                await asyncio.sleep(wait)
            except asyncio.CancelledError:
                await self.__aexit__()
                raise

    async def __aexit__(self, *error: object) -> None:
        self._free_at.append(asyncio.get_running_loop().time() + 1)
        self._places.release()
