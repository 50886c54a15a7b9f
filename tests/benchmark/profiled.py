"""The launcher, made to add up its processor time by part. SIGUSR1 prints the sums, and starts afresh."""

import json
import signal
import sys
import threading
import time
from collections import Counter
from contextvars import ContextVar

from sqlalchemy import Connection

from bot.cli import main
from bot.delivery import publishing
from bot.service.receipts import Receipts
from bot.storage import engines
from bot.storage.documents import Codec
from tests.loopback.launcher import redirect

MARK = "PARTS "
PARTS = {
    "SQL": [(Connection, "execute"), (Connection, "commit")],
    "JSON": [(Codec, "load"), (Codec, "dump")],
    "rules and service": [(engines, "_at_once")],  # the rest of the transaction
    "text and buttons": [(publishing, "public_posts")],
    "picture": [(publishing, "board_picture")],
}
NOTE = "note"

_spent = Counter()  # ms
_within = threading.local()  # the time of the parts that the present one has called
_is_note = ContextVar("is_note", default=False)


def _timed(part, function):
    def timed(*args, **arguments):
        before, _within.time, started = getattr(_within, "time", 0), 0, time.thread_time()
        try:
            return function(*args, **arguments)
        finally:
            took = time.thread_time() - started
            _spent[NOTE if _is_note.get() else part] += (took - _within.time) * 1000
            _within.time = before + took

    return timed


def _report(*_):
    print(MARK + json.dumps(_spent), flush=True)
    _spent.clear()


def _profile():
    save = Receipts.save

    def noting(*args):
        _is_note.set(True)
        return save(*args)

    Receipts.save = noting
    for part, places in PARTS.items():
        for owner, name in places:
            setattr(owner, name, _timed(part, getattr(owner, name)))
    signal.signal(signal.SIGUSR1, _report)


if __name__ == "__main__":
    redirect(int(sys.argv[1]))
    _profile()
    sys.exit(main(sys.argv[2:]))
