"""Gives each upload its turn, runs the child process that reads it, and stops it at a cap."""

import asyncio
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

import psutil

from bot.rules.game.game import Game
from bot.rules.refusal import Refusal
from bot.uploads.child import MAX_MEMORY, MAX_SECONDS, Ending

T = TypeVar("T")
Reader = Callable[[bytes, Game | None], T]

MAX_CHILDREN = 4
_SECONDS_TO_START = 30  # apart from the cap, so that a busy machine is not blamed on the file
_SECONDS_BETWEEN_LOOKS = 0.02

# -P keeps the working folder off the child's path, so that it imports just what the bot does.
_COMMAND = (sys.executable, "-P", "-c", "from bot.uploads.child import main; main()")
# What Python may need to start. The rest of the environment holds the token and the database's password.
_PASSED_ON = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
_ADVICE = "Copy the rows that you need into a new file, or send them as CSV or plain text."

_PARENTS = ThreadPoolExecutor(MAX_CHILDREN, "upload")  # each thread waits for one child
_TURNS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by person


async def read_upload(
    person: int, download: Callable[[], Awaitable[bytes]], reader: Reader[T], game: Game | None
) -> T:
    """Returns what the reader makes of the file, or raises its refusal or that of a cap.

    A person's files are read one at a time, so the rest of them hold no place ahead of anyone else's.
    """
    async with _TURNS.setdefault(person, asyncio.Lock()):
        request = pickle.dumps((reader, await download(), game and game.key, game and game.built_from))
        return cast(T, await asyncio.get_running_loop().run_in_executor(_PARENTS, _read_in_child, request))


def _read_in_child(request: bytes) -> object:
    ending, value = _run_child(request)
    match ending:
        case Ending.OUT_OF_TIME:
            raise Refusal(f"That file takes more than {MAX_SECONDS} seconds to read. {_ADVICE}")
        case Ending.OUT_OF_MEMORY:
            raise Refusal(f"That file takes more than {MAX_MEMORY // 10**6} MB of memory to read. {_ADVICE}")
        case Ending.REFUSED:
            raise Refusal(value)
        case Ending.FAILED:
            raise RuntimeError(f"Reading an upload failed.\n{value}")
    return value


def _run_child(request: bytes) -> tuple[Ending, Any]:
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    with (
        subprocess.Popen(_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as child,
        ThreadPoolExecutor(1, "upload-pipes") as pipes,  # they block, and this thread keeps the watch
    ):
        assert child.stdout
        try:
            pid = pipes.submit(_hand_over, request, child).result(_SECONDS_TO_START)
            answer = pipes.submit(child.stdout.read)
            if passed := _watch(pid, answer):
                return passed, None
            # The library for workbooks aborts when it is denied memory, and the system may kill for it.
            if child.wait() != 0:
                return Ending.OUT_OF_MEMORY, None
            return cast(tuple[Ending, Any], pickle.loads(answer.result()))
        finally:
            child.kill()


def _hand_over(request: bytes, child: subprocess.Popen[bytes]) -> int:
    """Sends the request, and returns the id of the process that is ready to read it.

    That is not `child.pid` on Windows, where a virtual environment's Python is only a launcher.
    """
    assert child.stdin
    assert child.stdout
    with suppress(OSError), child.stdin:  # the child has gone
        child.stdin.write(request)
    if not (line := child.stdout.readline()):
        raise RuntimeError("The process that reads uploads could not start.")
    return int(line)


def _watch(pid: int, answer: Future[bytes]) -> Ending | None:
    """Waits for the answer, or returns the cap that the process passes first."""
    deadline = time.monotonic() + MAX_SECONDS
    while not wait([answer], _SECONDS_BETWEEN_LOOKS).done:
        if time.monotonic() > deadline:
            return Ending.OUT_OF_TIME
        with suppress(psutil.Error):  # it has just ended
            if psutil.Process(pid).memory_info().rss > MAX_MEMORY:
                return Ending.OUT_OF_MEMORY
    return None
