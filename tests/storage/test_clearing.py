"""Erased is erased, down to the bytes of the SQLite file and its backups."""

import asyncio
import lzma
import re
import shutil
import sqlite3
import subprocess
import threading
from contextlib import aclosing, closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.host import doctor
from bot.host.maintenance import maintaining
from bot.host.settings import Settings
from bot.rules.model.events import Event
from bot.service import retention
from bot.service.commands.table import erasure
from bot.storage import clearing, journal, schema
from bot.storage.backup import back_up
from bot.storage.database import Database, StorageError, run_bare
from bot.storage.migrate import games_of, migrate
from tests.support import peek
from tests.support.group import ANN, BOB, HOME, Group

NAME = b"Zebulon"
TESTS = Path(__file__).parents[1]


def on_disk(database):
    """Read by another process, since closing a file here would drop SQLite's locks on it."""
    return subprocess.check_output(["cat", *database.path.parent.glob("highcard.db*")])


def layout(path):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        rows = connection.execute("SELECT name, tbl_name, coalesce(sql, '') FROM sqlite_master")
        # Alembic writes a rebuilt table's constraints in any order.
        return sorted((name, of, sorted(re.split(r",?\s*\n", sql))) for name, of, sql in rows)


@pytest.fixture
async def erased(on_sqlite):
    """Bob is forgotten, but his character's name lies in the gaps of pages that are still in use."""
    group = on_sqlite

    def play(connection):
        for step in range(1, 300):
            user, name = (ANN, "Mira") if step % 7 else (BOB, NAME.decode())
            journal.add(
                connection,
                HOME,
                journal.Entry(step, HOME, user, 0, (Event(f"{name} acted.", players=(user,)),)),
                None,
            )
        # As when SQLite moves a row to another page, which it does only now and then.
        connection.exec_driver_sql("PRAGMA secure_delete = OFF")
        connection.exec_driver_sql("DELETE FROM journal WHERE interaction_id % 14 = 0")
        connection.exec_driver_sql("PRAGMA secure_delete = ON")

    await group.database.write(play)
    await group.do(BOB, erasure.forget_me, confirmed=True)
    assert NAME in on_disk(group.database)
    return group


async def test_a_backup_carries_no_dead_bytes(erased, tmp_path):
    await back_up(erased.database, tmp_path / "backup.db")
    assert NAME not in (tmp_path / "backup.db").read_bytes()


async def test_the_file_is_cleared_once_the_wait_is_over_even_after_a_restart(erased, sqlite_url):
    before = layout(erased.database.path), await erased.rows("journal")
    await erased.database.aclose()
    async with aclosing(Database(sqlite_url)) as database:
        assert not await clearing.clear_if_due(database, erased.now + clearing.WAIT - 1)
        assert await clearing.clear_if_due(database, erased.now + clearing.WAIT)
        assert NAME not in on_disk(database)
        assert not await clearing.clear_if_due(database, erased.now + 2 * clearing.WAIT)
    assert (layout(database.path), await erased.rows("journal")) == before


async def test_it_waits_for_a_quiet_moment_but_not_for_ever(erased):
    erased_at = erased.now

    async def clears_just_after_a_step(seconds):
        erased.now = erased_at + seconds
        await erased.add(ANN, f"Hero {seconds}")
        return await clearing.clear_if_due(erased.database, erased.now + clearing.QUIET - 1)

    assert not await clears_just_after_a_step(clearing.WAIT)
    assert await clears_just_after_a_step(clearing.LATEST)


async def test_a_command_that_arrives_meanwhile_waits_and_is_served(erased, monkeypatch):
    has_begun, may_go_on = threading.Event(), threading.Event()

    def slowly(connection, statement):
        has_begun.set()
        may_go_on.wait()
        run_bare(connection, statement)

    monkeypatch.setattr(clearing, "run_bare", slowly)
    cleared = asyncio.create_task(clearing.clear(erased.database))
    await asyncio.to_thread(has_begun.wait)
    added = asyncio.create_task(erased.add(ANN, "Pip"))
    try:
        assert peek.luck(await erased.character("Mira")) == 12  # reading does not wait
        assert not added.done()
    finally:
        may_go_on.set()
    assert await cleared
    await added
    assert await erased.character("Pip")


async def test_a_hosts_own_index_is_kept(erased):
    with closing(sqlite3.connect(erased.database.path)) as host:
        host.execute("CREATE INDEX mine ON journal (at)")
    before = layout(erased.database.path)
    assert await clearing.clear(erased.database)
    assert layout(erased.database.path) == before


async def test_behind_a_reader_it_waits_and_the_log_does_not_grow(erased):
    database = erased.database
    with closing(sqlite3.connect(database.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM tables")
        assert not await clearing.clear_if_due(database, erased.now + clearing.WAIT)
        with pytest.raises(StorageError, match="another program is reading"):
            await clearing.clear_if_due(database, erased.now + clearing.LATEST)
        assert Path(f"{database.path}-wal").stat().st_size < database.path.stat().st_size / 10
    assert await clearing.clear_if_due(database, erased.now + clearing.LATEST)
    assert NAME not in on_disk(database)


async def test_an_erasure_still_waits_if_a_reader_came_in_time_to_keep_the_log(erased, monkeypatch):
    database = erased.database
    with closing(sqlite3.connect(database.path, check_same_thread=False)) as reader:

        def behind_a_reader(connection, statement):
            reader.executescript("BEGIN; SELECT * FROM tables")
            run_bare(connection, statement)

        with monkeypatch.context() as patch:
            patch.setattr(clearing, "run_bare", behind_a_reader)
            with pytest.raises(clearing.Blocked):
                await clearing.clear(database)
        assert NAME in on_disk(database)
        assert await database.read(clearing.waiting_since) is not None
    assert await clearing.clear(database)
    assert NAME not in on_disk(database)


async def test_it_needs_no_writable_schema_which_apples_sqlite_forbids(erased):
    def forbid(action, name, *_):
        return sqlite3.SQLITE_DENY if name == "writable_schema" else sqlite3.SQLITE_OK

    await erased.database.write(
        lambda c: c.connection.run_async(lambda driver: driver.set_authorizer(forbid))
    )
    assert await clearing.clear_if_due(erased.database, 2**40)
    assert NAME not in on_disk(erased.database)


async def test_a_large_file_is_left_for_the_next_start_and_the_doctor_says_so(
    erased, sqlite_url, monkeypatch
):
    monkeypatch.setattr(clearing, "MOST_DURING_PLAY", 1000)
    settings = Settings(database_url=sqlite_url)
    for attempt in (clearing.clear_if_due(erased.database, 2**40), doctor._database(settings)):
        with pytest.raises(StorageError, match=r"Restart the bot.*PostgreSQL"):
            await attempt
    async with maintaining(settings, erased.database):
        assert NAME not in on_disk(erased.database)
    assert "note" not in await doctor._database(settings)


@pytest.mark.parametrize("stage", ["filling", "full", "traded", "emptying"])
async def test_a_file_that_release_2_left_in_mid_clearing_opens_whole_and_loses_its_twins(tmp_path, stage):
    stopped, untouched = tmp_path / "highcard.db", tmp_path / "untouched.db"
    stopped.write_bytes(lzma.decompress((TESTS / f"storage/mid_clearing/{stage}.db.xz").read_bytes()))
    assert NAME in stopped.read_bytes()
    assert b"twin_journal" in stopped.read_bytes()
    with closing(sqlite3.connect(untouched)) as connection:
        connection.executescript((TESTS / "upgrade/release_2/in_play.sql").read_text("utf-8"))
        connection.executescript("UPDATE characters SET hero_points = hero_points + 1")

    async with (
        aclosing(Database(f"sqlite:///{stopped}")) as database,
        aclosing(Database(f"sqlite:///{untouched}")) as expected,
    ):
        for each in (database, expected):
            await migrate(each)
        assert await clearing.clear(database)
        for table in games_of(schema.metadata):
            assert set(await Group(database).rows(table.name)) == set(await Group(expected).rows(table.name))
        assert NAME not in on_disk(database)  # nor in the copy before the upgrade
    assert layout(stopped) == layout(untouched)


async def test_a_clearing_that_would_fill_the_disk_waits_for_room(erased, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
        with pytest.raises(StorageError, match="MB free"):
            await clearing.clear_if_due(erased.database, 2**40)
    assert await clearing.clear_if_due(erased.database, 2**40)


async def test_deleting_a_table_and_tidying_one_away_call_for_a_clearing(on_sqlite):
    group = on_sqlite
    await group.add(BOB, "Pip", 5, 6, "dcc")
    assert not await clearing.clear_if_due(group.database, 2**40)
    await group.delete_table(ANN)
    assert await clearing.clear_if_due(group.database, 2**40)
    await retention.channel_deleted(group.service, 6, 5)
    group.now += 31 * 24 * 60 * 60
    await retention.tidy(group.service, {6}, lambda guild: True)
    group.now += 7 * 24 * 60 * 60
    await retention.tidy(group.service, {6}, lambda guild: True)
    assert await clearing.clear_if_due(group.database, 2**40)


async def test_what_release_1_erased_is_cleared_after_the_upgrade(tmp_path):
    path = shutil.copy(TESTS / "upgrade/release_1/backup.db", tmp_path / "old.db")
    async with aclosing(Database(f"sqlite:///{path}")) as database:
        await migrate(database)
        before = layout(path)
        assert await clearing.clear_if_due(database, 2**40)
    assert layout(path) == before


async def test_an_erasure_does_not_wait_for_a_backup_and_the_log_is_emptied_after_it(on_sqlite):
    database, waits = on_sqlite.database, []

    def watch(connection):
        driver = connection.connection
        driver.run_async(lambda aiosqlite: aiosqlite.set_trace_callback(waits.append))

    await database.write(watch)
    with closing(sqlite3.connect(database.path)) as backup:
        backup.executescript("BEGIN; SELECT * FROM tables")
        await on_sqlite.do(ANN, erasure.forget_me, confirmed=True)
        assert database.needs_scrub
    assert waits[waits.index("PRAGMA wal_checkpoint(TRUNCATE)") - 1] == "PRAGMA busy_timeout = 50"
    assert await database.scrub()
    assert b"Mira" not in on_disk(database)
