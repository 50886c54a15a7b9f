"""What the bot does for its database: scheduled backups, and clearing out erased data and old copies."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from bot.host.settings import Settings, SetupError
from bot.storage import copies
from bot.storage.backup import back_up_if_due, is_empty, scheduled_backups
from bot.storage.clearing import clear, clear_if_due
from bot.storage.database import Database, StorageError

log = logging.getLogger(__name__)

EVERY = 60  # seconds
AFTER_A_FAILURE = 10 * 60


def backup_folder(settings: Settings, database: Database) -> Path:
    home = database.path.parent if database.is_sqlite else Path("data")
    return settings.backup_folder or home / "backups"


def check_schedule(settings: Settings, database: Database) -> None:
    """Refuses a schedule that the host has asked for, and that would make no backups."""
    if settings.backup_hours and "backup_hours" in settings.model_fields_set and not database.is_sqlite:
        raise SetupError(
            "BACKUP_HOURS is for SQLite. Unset it, and use your PostgreSQL host's backups, "
            "or run highcard backup on a timer."
        )


async def check_not_lost(settings: Settings, database: Database) -> None:
    """Refuses to begin a new database beside backups of an old one, which its own would push out."""
    folder = backup_folder(settings, database)
    scheduled = sorted(scheduled_backups(database, folder)) if database.is_sqlite else []
    kept = copies.restorable(database.url, copies.folder_for(database.url, folder))
    if (scheduled or kept) and await is_empty(database):
        newest = scheduled[-1] if scheduled else kept[-1]
        places = [f"the backups in {folder.absolute()}"] if scheduled else []
        places += [str(file.absolute()) for file in kept]
        raise SetupError(
            f"{database} is missing or empty, but there are backups of it. If it has moved, correct "
            f'DATABASE_URL. To get its games back, run: highcard restore "{newest.absolute()}"\n'
            f"To begin afresh, first move or delete {', '.join(places)}."
        )


@asynccontextmanager
async def maintaining(settings: Settings, database: Database) -> AsyncIterator[None]:
    jobs = [partial(_delete_old_copies, settings, database)]
    if database.is_sqlite:
        await _attempt(partial(_clear_before_play, database))
        jobs += [partial(_scrub, database), partial(_clear, database), partial(_back_up, settings, database)]
    else:
        log.info("Highcard makes no scheduled backups of PostgreSQL. Check that its host does.")
    tasks = [asyncio.create_task(_repeat(job)) for job in jobs]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _scrub(database: Database) -> None:
    if database.needs_scrub:
        await database.scrub()


async def _clear_before_play(database: Database) -> None:
    if await clear(database):
        log.info("Cleared erased data out of %s", database)


async def _clear(database: Database) -> None:
    if await clear_if_due(database, time.time()):
        log.info("Cleared erased data out of %s", database)


async def _back_up(settings: Settings, database: Database) -> None:
    folder, hours, keep = backup_folder(settings, database), settings.backup_hours, settings.backup_keep
    if hours and (file := await back_up_if_due(database, folder, time.time(), hours=hours, keep=keep)):
        log.info("Backed up to %s", file.absolute())


async def _delete_old_copies(settings: Settings, database: Database) -> None:
    folder = copies.folder_for(database.url, backup_folder(settings, database))
    for file in copies.delete_expired(database.url, folder, time.time()):
        log.info("Deleted %s, since such copies are kept for %d days", file, copies.DAYS)


async def _repeat(job: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(EVERY if await _attempt(job) else AFTER_A_FAILURE)


async def _attempt(job: Callable[[], Awaitable[None]]) -> bool:
    try:
        await job()
    except StorageError as error:
        log.error("%s", error)
    except Exception:
        log.exception("Maintenance failed")
    else:
        return True
    return False
