"""Making backups, by hand or on a schedule, and restoring them.

A backup is a SQLite file, whichever database it came from or goes to. The scheduled ones' names are their
only record, so a restart changes nothing.
"""

import re
import shutil
import tempfile
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import func, select

from bot.storage import applications, clearing, copies, retention, schema
from bot.storage.database import Connection, Database, StorageError
from bot.storage.engines import plain_engine
from bot.storage.errors import Damaged
from bot.storage.files import check_sqlite, copy_sqlite, make_folder, remove_partials, set_aside
from bot.storage.migrate import copy_rows, games_of, migrate, revision_of, write_out

_STAMP = "%Y%m%d-%H%M%S"
_HOUR = 60 * 60


class Restored(NamedTuple):
    tables: int
    set_aside: Path | None  # what the backup replaced


def count_tables(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(schema.tables)).scalar_one()


async def exists(database: Database) -> bool:
    """Returns whether Highcard has set the database up. Looking creates no file."""
    is_missing = database.is_sqlite and not database.path.exists()
    return not is_missing and await database.read(revision_of) is not None


async def is_empty(database: Database) -> bool:
    """Returns whether the database is missing or has never been used, as after a restore that failed."""

    def is_used(connection: Connection) -> bool:
        return bool(applications.owners_once_upgraded(connection) or count_tables(connection))

    return not (await exists(database) and await database.read(is_used))


async def check_exists(database: Database) -> None:
    if not await exists(database):
        raise StorageError(f"There is no Highcard database at {database}. Check DATABASE_URL.")


async def back_up(database: Database, file: Path) -> None:
    if file.exists():
        raise StorageError(f"{file} already exists. Name a new file.")
    await check_exists(database)
    if database.is_sqlite:
        await copy_sqlite(database.path, file)
    else:
        await database.read(lambda connection: write_out(connection, file))


async def back_up_if_due(
    database: Database, folder: Path, now: float, *, hours: int, keep: int
) -> Path | None:
    """Makes a backup if the newest is `hours` old, and returns it.

    Old ones go only once the new one is sound, so a damaged database never pushes out a good backup. They go
    by count and never by age, so a wrong clock pushes out no more of them than a right one.
    """
    try:
        make_folder(folder)
        remove_partials(folder, _stem(database))
        made = scheduled_backups(database, folder)
        if any(0 <= now - at < hours * _HOUR for at in made.values()) or await is_empty(database):
            return None
        _check_room(database, folder)
        new = folder / f"{_stem(database)}{datetime.fromtimestamp(now, UTC):{_STAMP}}.db"
        await back_up(database, new)
        # One that is dated in the future goes first, or it would keep erased data until that date.
        best_first = sorted(made, key=lambda file: (made[file] <= now, made[file]), reverse=True)
        for file in best_first[keep - 1 :]:
            file.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"Could not keep backups in {folder} ({error}). Check BACKUP_FOLDER.") from error
    return new


def scheduled_backups(database: Database, folder: Path) -> dict[Path, float]:
    """Returns the database's scheduled backups, each with the time in its name."""
    pattern = re.compile(rf"{re.escape(_stem(database))}([0-9]{{8}}-[0-9]{{6}})\.db")
    made = {}
    for file in folder.glob("*.db"):
        if found := pattern.fullmatch(file.name):
            with suppress(ValueError):
                made[file] = datetime.strptime(found[1], _STAMP).replace(tzinfo=UTC).timestamp()
    return made


def _check_room(database: Database, folder: Path) -> None:
    """Refuses a backup that could take the last of the disk, which would stop play."""
    needed = 2 * database.path.stat().st_size
    if shutil.disk_usage(folder).free < needed:
        megabytes = needed // clearing.MB + 1
        raise StorageError(
            f"A backup needs {megabytes} MB free in {folder}. Make room, or change BACKUP_FOLDER."
        )


def _stem(database: Database) -> str:
    return f"{database.path.stem}-auto-"


async def restore(database: Database, file: Path, *, overwrite: bool, folder: Path | None = None) -> Restored:
    """Loads all of a backup or none of it, and sets aside what it replaces.

    That goes beside a SQLite file. For PostgreSQL it goes in `folder`, or else beside the backup.
    """
    if not file.is_file():
        raise StorageError(f"There is no file {file}. Name one that highcard backup wrote.")
    with tempfile.TemporaryDirectory() as temporary:
        async with aclosing(Database(f"sqlite:///{temporary}/scratch.db")) as scratch:
            await copy_sqlite(file, scratch.path)  # an older backup is upgraded, and not in place
            if await scratch.read(revision_of) is None:
                raise StorageError(f"{file} is not a Highcard backup. Name one that highcard backup wrote.")
            await migrate(scratch)
            aside = await _set_aside_if_damaged(database, overwrite)
            await migrate(database, folder)
            replaced = await database.read(count_tables)
            if overwrite and replaced:
                aside = await _keep_copy(database, folder or file.parent)
            await database.write(lambda connection: _replace_rows(scratch.path, connection, overwrite))
    await database.scrub()
    return Restored(await database.read(count_tables), aside)


async def _set_aside_if_damaged(database: Database, overwrite: bool) -> Path | None:
    try:
        if database.is_sqlite and database.path.exists():
            await check_sqlite(database.path)
    except Damaged:
        if not overwrite:
            raise
        await database.aclose()  # it connects again, to the new file
        aside = copies.new_path(database.url, database.path.parent, "damaged")
        set_aside(database.path, aside)
        return aside
    return None


async def _keep_copy(database: Database, backups: Path) -> Path:
    folder = copies.folder_for(database.url, backups)
    try:
        make_folder(folder)
    except OSError as error:
        raise StorageError(
            f"A restore first copies what it replaces, but can't make {folder} ({error.strerror}). "
            "Set BACKUP_FOLDER to a folder that the bot may write to."
        ) from error
    copy = copies.new_path(database.url, folder, "replaced")
    await back_up(database, copy)
    return copy


def _replace_rows(file: Path, target: Connection, overwrite: bool) -> None:
    if count := count_tables(target):
        if not overwrite:
            raise StorageError(
                f"The database already holds games ({count} in all), and nothing was changed. "
                "Add --overwrite to set them aside, and load the backup in their place."
            )
        clearing.note_erasure(target, 0)
    kept = games_of(schema.metadata)
    for table in reversed(kept):
        target.execute(table.delete())
    with plain_engine(file).connect() as source:
        copy_rows(source, target, kept)
        _restore_owners(applications.owners(source), target)
    retention.unmark_due(target)  # or a table that is restored to save it could be erased at the next start
    if target.dialect.name == "postgresql":
        newest = select(func.coalesce(func.max(schema.journal.c.id), 1)).scalar_subquery()
        target.execute(select(func.setval(func.pg_get_serial_sequence("journal", "id"), newest)))


def _restore_owners(named: set[int], target: Connection) -> None:
    """Gives the games to the backup's bot, unless an old backup is vaguer about that than the database."""
    current = applications.owners(target)
    if named and not (current and current <= named):
        applications.set_owners(target, named)
