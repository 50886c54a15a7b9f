"""Bringing a database up to this release's schema."""

import logging
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.storage.database import Connection, Database, StorageError, Unavailable, lock_guild, pragma
from bot.storage.files import copy_sqlite

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).resolve().parent.parent
_SCHEMA_LOCK = -1  # no server has this id


def migrations_folder() -> Path:
    in_wheel = _PACKAGE / "_migrations"
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / "migrations"


@cache
def _revisions(folder: Path) -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory(str(folder)).walk_revisions()]


def newest_revision() -> str:
    return _revisions(migrations_folder())[0]


def revision_of(connection: Connection) -> str | None:
    """None for an empty database. One from a newer release is refused."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and revision not in _revisions(migrations_folder()):
        raise StorageError(
            f"This database was written by a newer Highcard (schema {revision}) and is left untouched. "
            "Upgrade Highcard, or restore a backup from this release."
        )
    return revision


async def migrate(database: Database) -> None:
    if database.is_sqlite:
        try:
            database.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Unavailable(error) from error
    revision = await database.read(revision_of)
    if database.is_sqlite:
        await database.write(lambda connection: pragma(connection, "journal_mode = WAL"))
    if revision == newest_revision():
        return
    if database.is_sqlite and revision is not None:
        copy = database.path.with_name(f"{database.path.name}.before-{newest_revision()}")
        await copy_sqlite(database.path, copy)
        log.info("Kept a copy of the database as %s before upgrading it", copy)
    try:
        await database.write(_upgrade)
    finally:
        await database.writer.dispose()  # the next connection has foreign keys on again


def _upgrade(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        pragma(connection, "foreign_keys = OFF")  # or rebuilding a table deletes its children
    connection.begin()
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
    lock_guild(connection, _SCHEMA_LOCK)  # shards start together
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    command.upgrade(config, "head")


def check_writable(connection: Connection) -> None:
    """Makes a write and takes it back."""
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
    connection.rollback()
