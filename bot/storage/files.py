"""Copying a SQLite file that may be in use."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage.database import StorageError


async def copy_sqlite(source: Path, target: Path) -> None:
    """One consistent file, which appears under its name only when it is whole."""
    await asyncio.to_thread(_copy, source, target)


def _copy(source: Path, target: Path) -> None:
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with (
            closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as original,
            closing(sqlite3.connect(partial)) as copy,
        ):
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        if partial.exists():
            partial.unlink()
        raise StorageError(f"Could not copy {source} to {target}: {error}.") from error
