"""What a long campaign costs: its history, and its upgrade from an earlier release."""

import sqlite3
import time
from contextlib import closing
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.storage import journal
from tests.benchmark.play import new_fight, running
from tests.benchmark.timing import Contender, interleaved
from tests.loopback.stored import lengthen_journals
from tests.upgrade.replay import write_database
from tests.upgrade.ways import old_postgres, upgraded

STEPS = 400
OLD_TABLES = 10_000
_PLAYED = "release_3/every_state"
_APART = 2**44  # between a copy's ids and the next copy's
# Release 3's tables, each with the ids that a copy must change.
_IDS = {
    "tables": ("id", "guild_id", "parent_id"),
    "channels": ("table_id", "id"),
    "characters": ("table_id",),
    "journal": ("table_id", "channel_id", "interaction_id"),
    "known": ("table_id",),
    "lots": ("table_id",),
    "pending": ("id", "table_id", "guild_id", "channel_id"),
}


async def history(bench):
    """A table at the journal's limit, so that it prunes as it goes, beside a new one."""
    async with running(**bench.database()) as fresh, running(**bench.database()) as aged:
        new, old = await new_fight(fresh), await new_fight(aged)
        await old.turn()
        await aged.stop()
        await lengthen_journals(aged, journal.MAX_STEPS)
        await aged.start()
        await aged.logged("Ready")
        tables = {"new": repeat(new), "old": repeat(old)}
        turns = await interleaved(STEPS, {age: Contender(each) for age, each in tables.items()})
        looks = await interleaved(STEPS, {age: Contender(each, _look_back) for age, each in tables.items()})
    return {"old turn": turns["old"].against(turns["new"]), "old history": looks["old"].against(looks["new"])}


async def _look_back(table):
    typed = await table.command("history")
    assert " acted" in typed.private_text, typed.private_text
    table.channel.messages[:] = [table.board]
    return (typed.answered_at - typed.sent_at) * 1000


async def upgrade(bench):
    cells = []
    for count in (OLD_TABLES // 10, OLD_TABLES):
        with TemporaryDirectory(prefix="highcard-benchmark-") as folder:
            file = write_database(_PLAYED, Path(folder))
            steps = _multiply(file, count)
            url = bench.database().get("database_url")
            url = await old_postgres(file, url) if url else f"sqlite:///{file}"
            started = time.perf_counter()
            await upgraded(url)
            cells.append(f"{time.perf_counter() - started:.0f} s ({steps:,} steps)")
    return {"upgrade": "; ".join(cells)}


def _multiply(file, count):
    """Copies the file's tables until it has at least that many, and returns how many steps they hold."""
    with closing(sqlite3.connect(file)) as connection, connection:
        (played,) = connection.execute("SELECT count(*) FROM tables").fetchone()
        connection.execute("CREATE TEMP TABLE copies (shift)")
        shifts = [(copy * _APART,) for copy in range(1, -(-count // played))]
        connection.executemany("INSERT INTO copies VALUES (?)", shifts)
        for table, ids in _IDS.items():
            columns = [name for _, name, *_ in connection.execute(f"PRAGMA table_info({table})")]
            copied = [f'"{name}" + shift' if name in ids else f'"{name}"' for name in columns]
            copied = ", ".join(["NULL", *copied[1:]] if table == "journal" else copied)  # it numbers itself
            connection.execute(f"INSERT INTO {table} SELECT {copied} FROM copies CROSS JOIN {table}")
        return connection.execute("SELECT count(*) FROM journal").fetchone()[0]
