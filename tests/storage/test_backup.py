import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from bot.service.commands.dcc import luck
from bot.storage import applications
from bot.storage.backup import back_up, restore
from bot.storage.database import Database, StorageError
from bot.storage.files import read_only_address
from tests.support import peek
from tests.support.group import ANN, Group

NAMES = ("tables", "characters", "channels", "journal", "pending", "known", "mentions")


@pytest.fixture
async def group(database):
    group = Group(database)
    await group.add(ANN, "Mira", luck=12)
    await group.deal("9♣ 8♣", foes="Orc")
    await group.do(ANN, luck.burn)
    return group


async def rows(group):
    return [sorted(map(tuple, await group.rows(name)), key=repr) for name in NAMES]


async def test_a_backup_brings_back_every_row_but_overwrites_only_when_asked(group, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.storage.migrate._BATCH", 1)
    saved = await rows(group)
    await back_up(group.database, tmp_path / "backup.db")
    await group.do(ANN, luck.burn, points=5)
    changed = await rows(group)

    with pytest.raises(StorageError, match="--overwrite"):
        await restore(group.database, tmp_path / "backup.db", overwrite=False)
    assert await rows(group) == changed
    tables, aside = await restore(group.database, tmp_path / "backup.db", overwrite=True)
    assert (tables, await rows(group)) == (1, saved)
    _, next_aside = await restore(group.database, aside, overwrite=True)
    assert await rows(group) == changed
    await restore(group.database, next_aside, overwrite=True)
    assert await rows(group) == saved
    await group.do(ANN, luck.burn, points=1)
    assert peek.luck(await group.character("Mira")) == 11


@pytest.mark.parametrize(
    ("in_backup", "in_database", "then"),
    [({1}, set(), {1}), ({1}, {2}, {1}), (set(), {2}, {2}), ({1, 2}, {2}, {2}), ({1, 2}, {3}, {1, 2})],
)
async def test_restored_games_belong_to_the_bot_that_they_were_played_with(
    group, tmp_path, in_backup, in_database, then
):
    database = group.database
    await database.write(lambda connection: applications.set_owners(connection, in_backup))
    await back_up(database, tmp_path / "backup.db")
    await database.write(lambda connection: applications.set_owners(connection, in_database))
    await restore(database, tmp_path / "backup.db", overwrite=True)
    owners = await database.read(applications.owners)
    await database.write(lambda connection: applications.set_owners(connection, []))
    assert owners == then


async def test_a_backup_never_replaces_a_file(group, tmp_path):
    (tmp_path / "precious").write_text("mine")
    with pytest.raises(StorageError, match="already exists"):
        await back_up(group.database, tmp_path / "precious")
    assert (tmp_path / "precious").read_text() == "mine"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(None, "no file"), (b"", "not a Highcard backup"), (b"words " * 999, "not a database")],
)
async def test_what_is_not_a_backup_is_refused_and_nothing_is_lost(group, tmp_path, data, cause):
    before = await rows(group)
    if data is not None:
        (tmp_path / "file").write_bytes(data)
    with pytest.raises(StorageError, match=cause):
        await restore(group.database, tmp_path / "file", overwrite=True)
    assert await rows(group) == before


@pytest.mark.parametrize(
    "url", ["mysql://me:hunter2@db/x", "nonsense hunter2", "sqlite://", "sqlite:///:memory:"]
)
def test_an_address_that_will_not_do_is_refused_without_its_password(url):
    with pytest.raises(StorageError, match="Set DATABASE_URL like") as refused:
        Database(url)
    assert "hunter2" not in str(refused.value)


def test_a_hosts_plain_postgres_address_works_and_prints_without_its_password():
    pytest.importorskip("asyncpg")
    database = Database("postgres://me:hunter2@127.0.0.1/x?sslmode=require")
    assert (database.url.drivername, dict(database.url.query)) == ("postgresql+asyncpg", {"ssl": "require"})
    assert "hunter2" not in str(database)


def test_a_backup_on_a_windows_share_has_an_address_that_sqlite_takes(tmp_path):
    """On Linux, the share //tmp/… is that folder."""
    file = tmp_path / "my #1 100%?.db"
    with closing(sqlite3.connect(file)) as made:
        made.execute("CREATE TABLE games (name)")
    on_a_share = PureWindowsPath(f"/{file}")
    assert on_a_share.drive.startswith("\\\\")
    with closing(sqlite3.connect(read_only_address(on_a_share), uri=True)) as opened:
        assert opened.execute("SELECT name FROM sqlite_master").fetchall() == [("games",)]
    assert read_only_address(PureWindowsPath(r"C:\games\copy.db")) == "file:///C:/games/copy.db?mode=ro"
