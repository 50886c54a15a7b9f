"""The copies that Highcard keeps of a database before it upgrades or replaces it, and deletes in time.

A copy holds whatever has been erased since. Its file's modification time says when its 30 days began. An
empty file beside it says when its last week began, so that one start with a wrong clock deletes none.
"""

import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

from sqlalchemy import URL

from bot.storage.errors import StorageError
from bot.storage.files import remove_partials
from bot.storage.retention import SECOND_LOOK

DAYS = 30
_DAY = 24 * 60 * 60
_DUE = ".due"
_ENDING = r"\.(before-[0-9]{4}|(replaced|damaged)-[0-9]{8}-[0-9]{6}\+*(-wal|-shm|-journal)?)"


def folder_for(url: URL, backups: Path) -> Path:
    """Returns where copies go: beside a SQLite file, or for PostgreSQL with the backups."""
    return Path(url.database or "").absolute().parent if url.get_backend_name() == "sqlite" else backups


def upgrade_prefix(url: URL) -> str:
    """Returns the name of a copy made before an upgrade, less the revision that it ends with."""
    return f"{_name(url)}.before-"


def new_path(url: URL, folder: Path, reason: Literal["replaced", "damaged"]) -> Path:
    """Returns an unused name for what a restore sets aside."""
    path = folder / f"{_name(url)}.{reason}-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}"
    while path.exists():
        path = path.with_name(f"{path.name}+")
    return path


def find(url: URL, folder: Path) -> list[Path]:
    """Returns the copies that Highcard named, and none that the host has renamed."""
    return sorted(file for file in folder.glob("*") if _is_copy(url, file))


def restorable(url: URL, folder: Path) -> list[Path]:
    """Returns the copies that are not damaged, oldest first."""
    sound = [file for file in find(url, folder) if not file.suffix.startswith(".damaged")]
    return sorted(sound, key=lambda file: file.stat().st_mtime)


def restart_countdown(url: URL, folder: Path) -> None:
    """Gives each copy its full time from now, and makes it private if an older release did not."""
    for file in find(url, folder):
        with suppress(OSError):  # another user's
            os.utime(file)
            file.chmod(0o600)


def delete_expired(url: URL, folder: Path, now: float) -> list[Path]:
    """Deletes the copies whose time is up, and returns them."""
    try:
        expired = [file for file in find(url, folder) if _count_down(file, now)]
        for file in expired:
            file.unlink()
        for mark in folder.glob(f"*{_DUE}"):
            if _is_copy(url, copy := mark.with_suffix("")) and not copy.exists():
                mark.unlink(missing_ok=True)
    except FileNotFoundError:  # another shard is deleting them
        return []
    except OSError as error:
        raise StorageError(f"Could not delete an old copy of the database ({error}). Delete it.") from error
    return expired


def _count_down(file: Path, now: float) -> bool:
    """Marks a copy as its last week begins, and returns whether that week is over."""
    mark, kept_since = file.with_name(file.name + _DUE), file.stat().st_mtime
    if kept_since > now + _DAY:  # or it would keep erased data until that date
        os.utime(file, (now, now))
    last_week = kept_since + DAYS * _DAY - SECOND_LOOK
    if now < last_week:
        mark.unlink(missing_ok=True)
    elif mark.exists() and last_week <= (marked_at := mark.stat().st_mtime) <= now:
        return now - marked_at >= SECOND_LOOK
    else:
        mark.touch(mode=0o600)
        os.utime(mark, (now, now))
    return False


def delete_unfinished(url: URL, folder: Path) -> None:
    """Deletes what a process left that was killed while it wrote a copy."""
    for prefix in (upgrade_prefix(url), f"{_name(url)}.replaced-"):
        remove_partials(folder, prefix)


def _is_copy(url: URL, file: Path) -> bool:
    return bool(re.fullmatch(re.escape(_name(url)) + _ENDING, file.name))


def _name(url: URL) -> str:
    return Path(url.database or "highcard").name
