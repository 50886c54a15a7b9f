"""Making, checking and copying a SQLite file that may be in use."""

import asyncio
import glob
import logging
import os
import re
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from bot.storage.errors import Damaged, StorageError, is_damage, sqlite_name

log = logging.getLogger(__name__)

_ENDINGS = ("-wal", "-shm", "-journal", "")  # of the files that make up one database
_PARTIAL = re.compile(r"\.[0-9]+\.partial(-journal)?$")  # as in copy.db.4711.partial


def make_folder(folder: Path) -> None:
    """Makes a private folder. One that exists is left as it is, since it may hold more than Highcard's."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def make_private(file: Path) -> None:
    """Makes a database's files private, creating it if need be. SQLite gives its log the same rights."""
    file = file.resolve()
    make_folder(file.parent)
    if not file.exists():  # opening and closing one that is in use would drop SQLite's locks on it
        file.touch(mode=0o600)
    for ending in _ENDINGS:
        part = Path(f"{file}{ending}")
        try:
            part.chmod(part.stat().st_mode & 0o700)
        except FileNotFoundError:
            continue
        except OSError as error:  # it is another user's, or its disk has no rights
            log.warning("Could not make %s private (%s)", part, error.strerror)


async def check_sqlite(file: Path) -> None:
    """Raises `Damaged` unless every page and index is sound."""
    await _read_on_thread(file, lambda connection: _check(connection, file))


async def copy_sqlite(source: Path, target: Path) -> None:
    """Copies the live rows of a sound file. A copy by pages would carry what was erased."""

    def copy(original: sqlite3.Connection) -> None:
        _check(original, source)
        with writing(target) as partial:
            original.execute("VACUUM INTO ?", (str(partial.resolve()),))

    await _read_on_thread(source, copy)


@contextmanager
def writing(target: Path) -> Iterator[Path]:
    """Yields an empty file for a database, which gets its name once it is whole, sound and on the disk."""
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        remove_partials(target.parent, f"{target.name}.")
        partial.touch(mode=0o600)
        yield partial
        with closing(sqlite3.connect(partial)) as made:
            _check(made, target)
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"Could not write {target} ({error}). Check its folder and the disk.") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def remove_partials(folder: Path, prefix: str) -> None:
    """Deletes what `writing` leaves when it is killed, and SQLite's journal for it. Both hold games."""
    for partial in folder.glob(f"{glob.escape(prefix)}*.partial*"):
        if _PARTIAL.search(partial.name):
            with suppress(OSError):
                partial.unlink()


def read_only_address(file: PurePath) -> str:
    """Returns a URI that opens the file read-only. `as_uri` gives a Windows share one that SQLite refuses."""
    path = quote(os.fsencode(file.as_posix()), safe="/:")
    return f"file:///{path.removeprefix('/')}?mode=ro"


def set_aside(file: Path, aside: Path) -> None:
    """Renames a damaged database, with its log."""
    file = file.resolve()
    if _is_in_use(file):
        raise StorageError(f"{file} is damaged, and still in use. Stop the bot, then restore again.")
    try:
        for ending in _ENDINGS:
            with suppress(FileNotFoundError):
                Path(f"{file}{ending}").rename(f"{aside}{ending}").touch()  # it is kept from now
    except OSError as error:
        raise StorageError(f"Could not set {file} aside ({error}). Move it, then restore again.") from error


def _is_in_use(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return sqlite_name(error) == "SQLITE_BUSY"
    return False


def _check(connection: sqlite3.Connection, file: Path) -> None:
    (finding,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if finding != "ok":
        raise Damaged(file, finding.splitlines()[-1])


async def _read_on_thread(file: Path, work: Callable[[sqlite3.Connection], None]) -> None:
    """Reads the file on a thread, which gives up when cancelled so that a stop need not wait for it."""
    is_over = threading.Event()

    def read() -> None:
        with closing(sqlite3.connect(read_only_address(file.resolve()), uri=True)) as connection:
            connection.set_progress_handler(is_over.is_set, 100_000)
            work(connection)

    try:
        await asyncio.to_thread(read)
    except sqlite3.Error as error:
        if is_damage(error):
            raise Damaged(file, error) from error
        raise StorageError(f"Could not read {file} ({error}). Check the disk and its rights.") from error
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged schema
        raise Damaged(file, "its schema is unreadable") from error
    finally:
        is_over.set()
