import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import aclosing, closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

from bot.games.boogie_knights.sheet import KnightSheet
from bot.games.dcc.court_cards import CourtCard
from bot.games.dcc.sheet import DccSheet
from bot.rules.model.house_rules import HouseRules
from bot.service.commands.dcc import luck
from bot.service.commands.dcc.luck_rolls import RollRef
from bot.service.commands.fights import turns
from bot.service.commands.fights.undo import undo
from bot.service.commands.table import history
from bot.service.outcome import Unknown
from bot.storage import copies, schema
from bot.storage import migrate as migrating
from bot.storage.backup import restore
from bot.storage.database import Database, StorageError
from bot.storage.migrate import migrate
from tests.support.group import ANN, BOB, GM, Group, said

DAY = 24 * 60 * 60
ROLL, QUESTION = 1000000000000000013, 1000000000000000016  # still open in format_1.sql
REBUILDS_A_PARENT = """
import sqlalchemy as sa
from alembic import op

revision = "next"
down_revision = "{newest}"

def upgrade():
    with op.batch_alter_table("tables", recreate="always") as batch:
        batch.add_column(sa.Column("motto", sa.Text))
    {then}
"""


@pytest.fixture
def format_1(tmp_path):
    path = tmp_path / "format-1.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(Path(__file__).with_name("format_1.sql").read_text("utf-8"))
    return path


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def shapes(connection):
    """Names too, as a later migration must find the same ones in a new database as in an upgraded one."""
    found = inspect(connection)
    parts = ("columns", "foreign_keys", "indexes", "unique_constraints")

    def plain(part):
        options = {key: str(value) for key, value in part.get("dialect_options", {}).items()}
        return repr({**part, "dialect_options": options})

    return {
        table: (
            [sorted(map(plain, getattr(found, f"get_{part}")(table))) for part in parts],
            found.get_pk_constraint(table),
            found.get_table_options(table),
        )
        for table in found.get_table_names()
        if table in schema.metadata.tables
    }


async def test_the_migrations_make_the_schema_that_a_new_database_gets(database):
    def by_migrations(connection):
        schema.metadata.drop_all(connection)
        connection.exec_driver_sql("DROP TABLE alembic_version")
        migrating.run_migrations(connection, "head")
        differences = compare_metadata(MigrationContext.configure(connection), schema.metadata)
        made = differences, migrating.revision_of(connection), shapes(connection)
        connection.rollback()
        return made

    revision, new = await database.read(migrating.revision_of), await database.read(shapes)
    assert await database.write(by_migrations) == ([], revision, new)


@pytest.mark.slow
def test_a_plain_start_loads_no_library_that_only_upgrades_uploads_or_healthz_need(tmp_path):
    script = (
        "import asyncio, sys, bot.cli; from bot.storage.migrate import Database, migrate; "
        "asyncio.run(migrate(Database(sys.argv[1]))); print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, f"sqlite:///{tmp_path}/new.db"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert {"alembic", "chardet", "aiohttp.web", "discord"}.intersection(loaded) == {"discord"}


async def test_the_first_start_makes_the_file_and_its_folder_durable(tmp_path):
    async with aclosing(Database(f"sqlite:///{tmp_path}/data/new.db")) as database:
        await migrate(database)
        settings = ("journal_mode", "synchronous", "foreign_keys")
        values = await database.write(lambda c: [c.exec_driver_sql(f"PRAGMA {s}").scalar() for s in settings])
    assert values == ["wal", 2, 1]


async def test_a_format_1_database_opens_whole_and_its_fight_goes_on(database, format_1):
    await restore(database, format_1, overwrite=False)
    group = Group(database, first_id=2 * 10**18)

    step = await group.step()
    mira, pip, tom = step.party.values()
    rules = HouseRules(hero_points=4, funnel_luck=True, player_damage=False)
    assert (step.game.key, step.table.gms, step.table.rules) == ("both", (GM,), rules)
    assert (mira.player, mira.tracks["Cool"], mira.tracks["HP"]) == (ANN, (13, 16), (9, 9))
    sheet = DccSheet.of(mira)
    assert (sheet.class_name, sheet.level, sheet.agility) == ("thief", 3, 15)
    assert (sheet.luck.current, sheet.luck_die) == (16, 7)
    assert KnightSheet.of(mira).qualities_text == "Rodeo Clown d4"
    assert (pip.name, DccSheet.of(pip).luck, pip.counters) == ("Pïp", (8, 10), {"hero points": 4})
    assert (tom.benched, DccSheet.of(tom).luck) == (True, None)
    first, queen, orcs, ogre = step.encounter.seats
    assert ([str(card) for card in first.cards], first.has_acted) == (["K♥", "7♣"], True)
    assert (step.fight.acting, queen.state) == (queen, CourtCard(has_spare_move=True, has_queens_choice=True))
    assert (orcs.state, ogre.is_surprised) == (CourtCard(has_spare_move=True), True)
    assert (DccSheet.of(orcs.foe).agility, orcs.foe.members) == (8, ((13, 13), (4, 13), (13, 13)))
    assert (len(step.encounter.deck.cards), step.encounter.totals[mira.id]["Luck"]["won"]) == (50, 7)
    assert len((await group.do(ANN, history.show)).page.entries) == 10

    assert "Luck 8/10 → 10" in said(await group.do(BOB, undo))
    assert "12 → 14 vs 15" in said(await group.do(BOB, luck.burn, points=1, on=RollRef(ROLL)))
    assert isinstance((await group.service.answer(group.call(GM), QUESTION, "0")).refusal, Unknown)
    assert "Pïp acted and picked Orcs" in said(await group.do(BOB, turns.pass_to, name="Orcs"))


async def test_a_database_from_a_newer_release_is_refused_untouched(format_1):
    with closing(sqlite3.connect(format_1)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = format_1.read_bytes()
    async with aclosing(Database(f"sqlite:///{format_1}")) as database:
        with pytest.raises(StorageError, match="newer Highcard"):
            await migrate(database)
    assert format_1.read_bytes() == before


def add_migration(tmp_path, monkeypatch, then):
    folder = shutil.copytree(migrating.migrations_folder(), tmp_path / "migrations")
    (folder / "versions" / "next.py").write_text(
        REBUILDS_A_PARENT.format(newest=migrating.newest_revision(), then=then)
    )
    monkeypatch.setattr(migrating, "migrations_folder", lambda: folder)


async def test_an_upgrade_keeps_a_copy_first_and_loses_no_child_rows(format_1, tmp_path, monkeypatch):
    before = dump(format_1)
    add_migration(tmp_path, monkeypatch, then="")
    async with aclosing(Database(f"sqlite:///{format_1}")) as database:
        await migrate(database)
        assert await database.read(migrating.revision_of) == "next"
        assert len((await Group(database).step()).party) == 3
    assert dump(tmp_path / "format-1.db.before-next") == before


async def test_an_upgrade_that_fails_changes_nothing(format_1, tmp_path, monkeypatch):
    before = dump(format_1)
    add_migration(tmp_path, monkeypatch, then="1 / 0")
    async with aclosing(Database(f"sqlite:///{format_1}")) as database:
        with pytest.raises(ZeroDivisionError):
            await migrate(database)
    assert dump(format_1) == before


@pytest.mark.parametrize("revision", ["0002", "next"])
async def test_a_copy_that_a_kill_cut_short_is_removed(format_1, tmp_path, monkeypatch, revision):
    add_migration(tmp_path, monkeypatch, then="")
    left = [tmp_path / f"format-1.db.before-{revision}.4711.partial{end}" for end in ("", "-journal")]
    hosts_own = tmp_path / "format-1.db.before-0002.partial-notes.txt"
    async with aclosing(Database(f"sqlite:///{format_1}")) as database:
        for _ in ("with an upgrade", "with none to make"):
            for file in (*left, hosts_own):
                file.write_text("Mira")
            await migrate(database)
            assert list(tmp_path.glob("*partial*")) == [hosts_own]


async def test_a_new_database_and_its_folder_are_private(tmp_path, usual_umask):
    async with aclosing(Database(f"sqlite:///{tmp_path}/data/new.db")) as database:
        await migrate(database)
        await Group(database).add(ANN, "Mira")
        modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.rglob("*")}
    assert modes == {"data": 0o700, "new.db": 0o600, "new.db-wal": 0o600, "new.db-shm": 0o600}


async def test_an_upgrade_makes_the_files_private_and_leaves_the_hosts_folder(
    usual_umask, format_1, tmp_path
):
    tmp_path.chmod(0o755)
    shutil.copy(format_1, f"{format_1}.before-0001")
    with closing(sqlite3.connect(format_1)) as older:
        older.executescript("PRAGMA journal_mode = WAL; UPDATE characters SET level = level + 1")
        async with aclosing(Database(f"sqlite:///{format_1}")) as database:
            await migrate(database)
        assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [0o600] * 5
    assert tmp_path.stat().st_mode & 0o777 == 0o755


@pytest.fixture
async def kept_on(format_1, tmp_path):
    """Upgrades beside a copy from years ago. Returns what gives the files that are left on a later day."""
    for name in ("format-1.db.before-0001", "format-1.db.before-0001.mine", "other.db.before-0001"):
        os.utime(shutil.copy(format_1, tmp_path / name), (0, 0))
    async with aclosing(Database(f"sqlite:///{format_1}")) as database:
        await migrate(database)
    upgraded_at = int(time.time()) + 1

    def left(day):
        copies.delete_expired(database.url, tmp_path, upgraded_at + day * DAY)
        return {file.name for file in tmp_path.glob("*.before-*")}

    return left


HOSTS_OWN = {"format-1.db.before-0001.mine", "other.db.before-0001"}
COPIES = {"format-1.db.before-0001", f"format-1.db.before-{migrating.newest_revision()}"}


def test_upgrade_copies_go_after_30_days_and_older_ones_count_from_this_upgrade(kept_on):
    assert all(kept_on(day) > COPIES for day in range(30))
    assert kept_on(30) == HOSTS_OWN


def test_a_wrong_clock_deletes_no_upgrade_copy(kept_on):
    assert all(kept_on(day) > COPIES for day in (400, 401, 1, 410, 2, 22))


def test_a_copy_that_is_dated_in_the_future_is_not_kept_until_then(kept_on):
    assert all(kept_on(day - 400) > COPIES for day in range(30))
    assert kept_on(30 - 400) == HOSTS_OWN


async def test_a_later_upgrade_gives_older_copies_no_more_time(kept_on, format_1, tmp_path, monkeypatch):
    os.utime(older := tmp_path / "format-1.db.before-0001", (0, 0))
    add_migration(tmp_path, monkeypatch, then="")
    async with aclosing(Database(f"sqlite:///{format_1}")) as database:
        await migrate(database)
    assert older.stat().st_mtime == 0
