"""Upgrades the database at a URL and prints how many writes that took, or is killed after the write given."""

import asyncio
import os
import signal
import sys

from sqlalchemy import Engine, event

from tests.upgrade.ways import upgraded

_WRITES = ("INSERT", "UPDATE", "DELETE", "ALTER", "CREATE", "DROP")


def main(url, fatal_write=0):
    writes = 0

    @event.listens_for(Engine, "after_cursor_execute")
    def count(_connection, _cursor, statement, *_):
        nonlocal writes
        if statement.lstrip().upper().startswith(_WRITES):
            writes += 1
            if writes == int(fatal_write):
                os.kill(os.getpid(), signal.SIGKILL)

    asyncio.run(upgraded(url))
    print(writes)


if __name__ == "__main__":
    main(*sys.argv[1:])
