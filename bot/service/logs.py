"""A table's whole history, as files to download."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from bot.importers.log import LogStep, LogWriter
from bot.service.outcome import Export, LogPage, Outcome
from bot.storage import journal, tags
from bot.storage.database import Connection, Database

_BATCH = 500  # steps


async def log_files(database: Database, log: LogPage) -> tuple[Export, ...]:
    """Writes the log out: as one Markdown file or, if that would be too large to send, zipped.

    It reads in many short transactions, so that a long history holds up no other table.
    """
    title = f"{log.table.game.title}: history{f' of {log.character.name}' if log.character else ''}"
    is_cut = await database.read(lambda connection: journal.has_dropped_steps(connection, log.table.id))
    note = " Older steps than these are no longer kept." if is_cut else ""
    writer, start = LogWriter("highcard-history", title, note), 0
    while entries := await database.read(partial(_read_from, log=log, start=start)):
        await asyncio.to_thread(writer.write, (_log_step(entry, log) for entry in entries))
        start = entries[-1].id + 1
    files = writer.finish()
    texts = [f"Here is the history, oldest first.{note}", *["It goes on here."] * (len(files) - 1)]
    return tuple(Export(name, data, text) for (name, data), text in zip(files, texts, strict=True))


async def with_log_files(database: Database, outcome: Outcome) -> Outcome:
    """Writes out the log that a command asked for, if it did, once its transaction is over."""
    if not isinstance(outcome.page, LogPage):
        return outcome
    return replace(outcome, page=replace(outcome.page, files=await log_files(database, outcome.page)))


def _read_from(connection: Connection, log: LogPage, start: int) -> list[journal.Entry]:
    tag = tags.Tag("character", log.character.id) if log.character else tags.EVERY_STEP
    ids = tags.find_nearest(
        connection, log.table.id, tag, seen_from=log.seen_from, start=start, limit=_BATCH, is_newer=True
    )
    return list(journal.load(connection, log.table.id, ids))


def _log_step(entry: journal.Entry, log: LogPage) -> LogStep:
    at = datetime.fromtimestamp(entry.at, UTC)
    wanted = [told.text for told in entry.events if not log.character or log.character.id in told.characters]
    return LogStep(at.date().isoformat(), at.time().isoformat("minutes"), wanted, entry.is_undone)
