"""A damaged file is named, never backed up, and set aside by a restore; and scheduled backups."""

import os
import re
import shutil
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.host import doctor
from bot.host.maintenance import check_not_lost
from bot.host.settings import Settings, SetupError
from bot.storage import applications, clearing, schema
from bot.storage.backup import back_up, back_up_if_due, restore
from bot.storage.database import StorageError
from tests.support import peek

HOUR = 60 * 60


def zero_a_page(path, of="journal"):
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", (of,)
        ).fetchone() or (1,)
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def damaged(path):
    return pytest.raises(StorageError, match=f"^{re.escape(str(path))} is damaged")


async def test_a_damaged_database_is_not_written_afresh(on_sqlite):
    database = on_sqlite.database
    await database.write(lambda connection: clearing.note_erasure(connection, 0))
    await database.aclose()
    zero_a_page(database.path, "ix_characters_player")
    with damaged(database.path):
        await clearing.clear(database)


@pytest.mark.parametrize("page", ["journal", "ix_characters_player", "the first"])
async def test_a_damaged_database_is_named_and_a_restore_sets_it_aside(on_sqlite, sqlite_url, tmp_path, page):
    database, good = on_sqlite.database, tmp_path / "good.db"
    await back_up(database, good)
    await database.aclose()
    zero_a_page(database.path, page)
    as_it_was = database.path.read_bytes()

    with damaged(database.path):
        await back_up(database, tmp_path / "bad.db")
    assert not list(tmp_path.glob("bad*"))
    with damaged(database.path):
        await doctor._database(Settings(database_url=sqlite_url))
    with damaged(database.path):
        await restore(database, good, overwrite=False)

    os.utime(database.path, (0, 0))
    tables, aside = await restore(database, good, overwrite=True)
    assert aside.stat().st_mtime > time.time() - HOUR  # its 30 days begin now
    assert (tables, aside.read_bytes()) == (1, as_it_was)
    assert peek.luck(await on_sqlite.character("Mira")) == 12


async def test_a_damaged_backup_is_named_and_replaces_nothing(on_sqlite, tmp_path):
    await back_up(on_sqlite.database, tmp_path / "backup.db")
    zero_a_page(tmp_path / "backup.db")
    with damaged(tmp_path / "backup.db"):
        await restore(on_sqlite.database, tmp_path / "backup.db", overwrite=True)
    assert await on_sqlite.character("Mira")


async def test_a_damaged_file_is_not_taken_from_under_a_running_bot(on_sqlite, tmp_path):
    database = on_sqlite.database
    await back_up(database, tmp_path / "good.db")
    await database.aclose()
    zero_a_page(database.path)
    with closing(sqlite3.connect(database.path)) as bot:
        bot.execute("SELECT * FROM tables").fetchall()
        with pytest.raises(StorageError, match="still in use"):
            await restore(database, tmp_path / "good.db", overwrite=True)


async def test_scheduled_backups_rotate_but_never_for_a_damaged_database(on_sqlite, tmp_path):
    async def kept_at(hour):
        await back_up_if_due(on_sqlite.database, folder, hour * HOUR, hours=6, keep=2)
        return sorted(file.name.removeprefix("highcard-auto-19700101-") for file in folder.iterdir())

    folder = tmp_path / "backups"
    assert await kept_at(0) == await kept_at(5) == ["000000.db"]
    (folder / "highcard-auto-mine.db").touch()
    assert await kept_at(6) == ["000000.db", "060000.db", "highcard-auto-mine.db"]
    assert await kept_at(13) == ["060000.db", "130000.db", "highcard-auto-mine.db"]
    await on_sqlite.database.aclose()
    zero_a_page(on_sqlite.database.path)
    with damaged(on_sqlite.database.path):
        await kept_at(20)
    assert await kept_at(14) == ["060000.db", "130000.db", "highcard-auto-mine.db"]


@pytest.mark.parametrize("error", [-4000, 4000])
async def test_a_wrong_clock_costs_one_backup_and_its_own_goes_first(on_sqlite, tmp_path, error):
    async def back_up_on(day):
        return await back_up_if_due(on_sqlite.database, folder, (20_000 + day) * 24 * HOUR, hours=24, keep=3)

    folder = tmp_path / "backups"
    _, *good = [await back_up_on(day) for day in range(3)]
    misdated = await back_up_on(error)
    assert set(folder.iterdir()) == {*good, misdated}
    newest = await back_up_on(3)
    assert set(folder.iterdir()) == {*good, newest}


async def test_a_database_that_was_set_up_but_never_used_counts_as_lost(on_sqlite, sqlite_url, tmp_path):
    """A restore that is killed leaves one."""
    database, folder, settings = on_sqlite.database, tmp_path / "backups", Settings(database_url=sqlite_url)
    await back_up_if_due(database, folder, 0, hours=24, keep=1)
    await database.write(lambda connection: connection.execute(schema.tables.delete()))
    with pytest.raises(SetupError, match="missing or empty"):
        await check_not_lost(settings, database)
    assert not await back_up_if_due(database, folder, 24 * HOUR, hours=24, keep=1)

    await database.write(lambda connection: applications.claim(connection, 1))  # its last table was deleted
    await check_not_lost(settings, database)
    assert await back_up_if_due(database, folder, 24 * HOUR, hours=24, keep=1)


async def test_a_scheduled_backup_leaves_room_for_play(on_sqlite, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    with pytest.raises(StorageError, match="MB free"):
        await back_up_if_due(on_sqlite.database, tmp_path / "backups", 0, hours=24, keep=7)


async def test_a_schedule_that_would_make_no_backups_is_refused(postgres, sqlite_url, tmp_path):
    for unasked in ({}, {"backup_hours": 0}):
        assert "empty" in await doctor._database(Settings(database_url=postgres.new_database(), **unasked))
    with pytest.raises(SetupError, match="BACKUP_HOURS is for SQLite"):
        await doctor._database(Settings(database_url=postgres.new_database(), backup_hours=1))
    with pytest.raises(StorageError, match="BACKUP_FOLDER"):
        await doctor._database(
            Settings(database_url=sqlite_url, backup_hours=1, backup_folder=tmp_path / "highcard.db")
        )
