"""Setting up a new database, and bringing an older one up to this release's schema."""

import logging
from collections.abc import Iterable
from contextlib import aclosing
from functools import cache
from pathlib import Path

from sqlalchemy import Column, MetaData, String, Table, event, insert, inspect, literal, select, tuple_

from bot.storage import clearing, copies, schema
from bot.storage.database import Connection, Database, StorageError, Unavailable, lock_guild, pragma
from bot.storage.engines import plain_engine
from bot.storage.files import copy_sqlite, make_folder, make_private, writing

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).resolve().parent.parent
_SCHEMA_LOCK = -1  # no server has this id
_VERSION = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))
_LOCAL = (_VERSION.name, "erasures")  # true only of the database that they are in
_NOT_GAMES = (*_LOCAL, "registrations", "applications")
_DELETES_COPIES = "0004"  # the releases before it kept their copies for good
_BATCH = 200


def migrations_folder() -> Path:
    in_wheel = _PACKAGE / "_migrations"
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / "migrations"


@cache
def _revisions(folder: Path) -> list[str]:
    """Returns the revisions, with which the migrations' names begin."""
    return [script.stem.partition("_")[0] for script in folder.glob("versions/*.py")]


def newest_revision() -> str:
    return max(_revisions(migrations_folder()))


def revision_of(connection: Connection) -> str | None:
    """Returns the database's revision, or None if it is empty. One from a newer release is refused."""
    has_version = inspect(connection).has_table(_VERSION.name)
    revision: str | None = connection.scalar(select(_VERSION)) if has_version else None
    if revision is not None and revision not in _revisions(migrations_folder()):
        raise StorageError(
            f"This database was written by a newer Highcard (schema {revision}) and is left untouched. "
            "Upgrade Highcard, or restore a backup from this release."
        )
    return revision


async def migrate(database: Database, folder: Path | None = None) -> None:
    """Upgrades the database, first keeping a copy: beside a SQLite file, or for PostgreSQL in `folder`."""
    if database.is_sqlite:
        try:
            make_private(database.path)
        except OSError as error:
            raise Unavailable(error) from error
    revision = await database.read(revision_of)
    if database.is_sqlite:
        await database.write(lambda connection: pragma(connection, "journal_mode = WAL"))
    kept_in = database.path.parent if database.is_sqlite else folder
    if revision != newest_revision():
        if kept_in and (revision is None or revision < _DELETES_COPIES):
            copies.restart_countdown(database.url, kept_in)
        await _copy_and_upgrade(database, revision, folder)
    # Only now, when no other shard can still be writing its copy.
    if kept_in:
        copies.delete_unfinished(database.url, kept_in)


async def _copy_and_upgrade(database: Database, revision: str | None, folder: Path | None) -> None:
    if database.is_sqlite and revision is not None:
        await database.scrub()  # a log that has filled the disk would leave no room for the copy
        copy = database.path.with_name(copies.upgrade_prefix(database.url) + newest_revision())
        await copy_sqlite(database.path, copy)
        log.info("Kept a copy of the database as %s for %d days, before upgrading it", copy, copies.DAYS)
    async with aclosing(Database(database.url, is_patient=True)) as patient:
        await patient.write(lambda connection: _upgrade(connection, folder))
    await database.aclose()  # its connections remember the old schema


def games_of(metadata: MetaData) -> list[Table]:
    """Returns the tables that a restore fills, parents first."""
    return [table for table in metadata.sorted_tables if table.name not in _NOT_GAMES]


def copy_rows(source: Connection, target: Connection, tables: Iterable[Table]) -> None:
    """Copies tables in batches by key, since a cursor left open would bar the upgrade that follows."""
    for table in tables:
        first = select(table).order_by(*table.primary_key).limit(_BATCH)
        rows = source.execute(first).mappings().all()
        while rows:
            target.execute(insert(table), [dict(row) for row in rows])
            last = tuple_(*(literal(rows[-1][column.name]) for column in table.primary_key))
            rows = source.execute(first.where(tuple_(*table.primary_key) > last)).mappings().all()


def write_out(source: Connection, file: Path) -> None:
    """Writes PostgreSQL out as a SQLite file of the same revision, so its own release can restore it."""
    with writing(file) as partial:
        engine = plain_engine(partial)
        event.listen(engine, "handle_error", lambda context: context.original_exception)  # the file's fault
        with engine.begin() as target:
            run_migrations(target, revision_of(source) or "base")
            metadata = MetaData()
            metadata.reflect(target)
            copy_rows(source, target, [table for table in metadata.sorted_tables if table.name not in _LOCAL])


def _upgrade(connection: Connection, folder: Path | None) -> None:
    is_sqlite = connection.dialect.name == "sqlite"
    if is_sqlite:
        pragma(connection, "foreign_keys = OFF")  # or rebuilding a table deletes its children
    connection.begin()
    if not is_sqlite:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
    lock_guild(connection, _SCHEMA_LOCK)  # shards start together
    revision = revision_of(connection)
    if revision is None:
        _create(connection)
    elif revision != newest_revision():
        if folder and not is_sqlite:
            _keep_copy(connection, folder)
        run_migrations(connection, "head")
        clearing.note_erasure(connection, 0)  # for whatever the older release left in the file


def _create(connection: Connection) -> None:
    """Makes the tables that the migrations would. It fails on another program's table of the same name."""
    schema.metadata.create_all(connection, checkfirst=False)
    _VERSION.create(connection, checkfirst=True)
    connection.execute(insert(_VERSION), {"version_num": newest_revision()})


def _keep_copy(connection: Connection, folder: Path) -> None:
    copy = folder / (copies.upgrade_prefix(connection.engine.url) + newest_revision())
    # Against a shard of the older release that is still running.
    connection.exec_driver_sql("LOCK TABLE tables, characters, channels, journal, pending IN SHARE MODE")
    try:
        make_folder(folder)
    except OSError as error:
        raise StorageError(
            f"The upgrade first keeps a backup, but can't make {folder} ({error.strerror}). "
            "Set BACKUP_FOLDER to a folder that the bot may write to."
        ) from error
    write_out(connection, copy)
    log.info("Kept a copy of the database as %s for %d days, before upgrading it", copy, copies.DAYS)


def run_migrations(connection: Connection, revision: str) -> None:
    # Imported only here, as Alembic takes 8 MB that a process never gets back.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    command.upgrade(config, revision)
