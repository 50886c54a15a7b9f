"""Takes what the bot shows today as what the saved tables should show, and prints each difference.

This is for a change that users are meant to see. Read the differences: a lost number is a fault.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.upgrade.replay import DATABASES, EXPORTS, differences, recording_of, save_recording
from tests.upgrade.ways import upgraded, upgraded_sqlite


async def accept(name):
    recording = recording_of(name)
    with tempfile.TemporaryDirectory() as folder:
        empty = f"sqlite:///{folder}/empty.db"
        url = await (upgraded(empty) if name == EXPORTS else upgraded_sqlite(name, Path(folder)))
        found = await differences(url, recording, recording["scenes"])
    if found:
        save_recording(name, recording)
    print(*found, f"{name}: {len(found)} changed", sep="\n\n", flush=True)


for name in sys.argv[1:] or [*DATABASES, EXPORTS]:
    asyncio.run(accept(name))
