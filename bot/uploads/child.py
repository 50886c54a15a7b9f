"""The process that reads one file: a pickled request comes in, and a pickled answer goes out."""

import faulthandler
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from bot.games import GAMES
from bot.rules.refusal import Refusal

MAX_SECONDS = 5
MAX_MEMORY = 300_000_000  # bytes


class Ending(Enum):
    """How the reading ended. The answer is one of these and a value."""

    READ = auto()  # with what the reader returned
    REFUSED = auto()  # with the refusal's sentence
    FAILED = auto()  # with the traceback of a bug
    OUT_OF_MEMORY = auto()
    OUT_OF_TIME = auto()


_OUT_OF_MEMORY = pickle.dumps((Ending.OUT_OF_MEMORY, None))  # made while there is still room


def main() -> None:
    """Writes a line with this process's id once it is ready to read, and then the answer."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C lets the commands that are under way finish
    reader, data, key, rules = pickle.load(sys.stdin.buffer)
    game = key and GAMES[key].under(rules)  # a game holds functions, so it can't be sent itself
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), sys.stderr.fileno())  # a library's last words may quote the file
    # The bot stops this process sooner, unless the bot has itself been killed.
    faulthandler.dump_traceback_later(2 * MAX_SECONDS, exit=True)
    _cap_memory()
    print(os.getpid(), flush=True)
    try:
        answer = pickle.dumps((Ending.READ, reader(data, game)))
    except Refusal as refusal:
        answer = pickle.dumps((Ending.REFUSED, str(refusal)))
    except MemoryError:
        answer = _OUT_OF_MEMORY
    except Exception:
        answer = pickle.dumps((Ending.FAILED, traceback.format_exc()))
    sys.stdout.buffer.write(answer)


def _cap_memory() -> None:
    """Limits this process's memory on Linux. Elsewhere the bot's watch on it is the only cap."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # or an abort could leave the file on disk
        with suppress(ValueError):  # the host's own cap is lower
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
        with suppress(OSError):  # if a small machine runs out first, this process goes and the bot stays
            Path("/proc/self/oom_score_adj").write_text("1000")
