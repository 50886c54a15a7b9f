"""Which steps' replies are on their way, and noting that a step was shown.

A channel is served by one process, so an unshown step that is not here has been lost.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

from bot.service.outcome import Receipt
from bot.storage import channels, journal, tables
from bot.storage.database import Connection, Database, Unavailable


class Attendance:
    def __init__(self) -> None:
        self._calls: dict[int, int] = {}  # by the step that each is posting
        self._steps: dict[int, set[int]] = {}  # the same, by call
        self._lock = Lock()  # a transaction takes steps on from SQLite's thread

    @property
    def is_busy(self) -> bool:
        return bool(self._calls)

    def call_posting(self, step: int) -> int | None:
        return self._calls.get(step)

    @contextmanager
    def attend(self, call: int) -> Iterator[None]:
        with self._lock:
            self._calls[call], self._steps[call] = call, {call}
        try:
            yield
        finally:
            with self._lock:
                for step in self._steps.pop(call, ()):
                    self._calls.pop(step, None)

    def take_on(self, call: int, steps: Collection[int]) -> None:
        """Notes that the call is posting these steps too, unless it has been given up meanwhile."""
        with self._lock:
            if call in self._steps:
                self._steps[call].update(steps)
                self._calls.update(dict.fromkeys(steps, call))


class _Unsaved(NamedTuple):
    receipt: Receipt
    board_message: int | None

    def write(self, connection: Connection) -> bool:
        receipt = self.receipt
        tables.lock_guild_of(connection, receipt.table)  # or a step in progress would save over the note
        is_newest = self.board_message is None or channels.note_board(
            connection, receipt.table, receipt.channel, receipt.step, self.board_message
        )
        journal.mark_shown(connection, receipt.shown)
        return is_newest


class Receipts:
    """Saves receipts. One that fails waits in memory, and holds up its channel's saves and reposts."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[int, list[_Unsaved]] = {}  # by channel

    async def save(self, receipt: Receipt, board_message: int | None) -> bool:
        note = _Unsaved(receipt, board_message)
        try:
            return await self._database.write_along(note.write)
        except Unavailable:
            self._unsaved.setdefault(receipt.channel, []).append(note)
            raise

    def write_unsaved(self, connection: Connection, channel: int) -> None:
        """Writes a channel's waiting receipts. They stay listed, as this may fail too; twice does no harm."""
        for note in list(self._unsaved.get(channel, ())):
            note.write(connection)

    async def save_unsaved(self) -> None:
        while self._unsaved:
            channel, (note, *_) = next(iter(self._unsaved.items()))
            await self._database.write(note.write)
            # Never taken out to be put back: a transaction may be reading it on SQLite's thread.
            if left := [other for other in self._unsaved.get(channel, ()) if other is not note]:
                self._unsaved[channel] = left
            else:
                self._unsaved.pop(channel, None)
