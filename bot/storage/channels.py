"""Loading and saving a channel: its encounter, open rolls, turn, live board and reminder clock."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, bindparam, delete, exists, func, insert, select, update

from bot.rules.game.fight import Fight, Table
from bot.rules.game.open_rolls import OpenRoll, Owed
from bot.rules.model.cards import Deck
from bot.rules.model.characters import Party
from bot.rules.model.encounter import Encounter
from bot.storage import journal
from bot.storage.database import Connection
from bot.storage.documents import ENCOUNTER, OWED, ROLLS
from bot.storage.schema import channels, known, pending, tables
from bot.storage.schema import journal as journal_rows
from bot.storage.tables import table_from

MAX_CHANNELS = 100  # a table's; past it the idlest is forgotten

# As a channel's count of reminders. An untold fight came to wait for someone new, by a step made elsewhere.
UNTOLD, TOLD, REMINDED, GM_TOLD = -1, 0, 1, 2


@dataclass(frozen=True, slots=True)
class Channel:
    """What is stored of one channel. A step is known by the id of the interaction that made it."""

    id: int
    seed: str = field(repr=False)
    encounter: Encounter | None = None
    encounters_ended: int = 0
    turn: int = 0  # only rises
    steps: int = 0
    last_step: int = 0
    undo_step: int | None = None  # the top of the undo stack
    barrier: int | None = None  # the last step since that one, if any; it can't be undone
    board_step: int | None = None  # the step that drew the live board
    board_message: int | None = None  # None until that board is posted
    waiting_since: int | None = None
    due_at: int | None = None  # for a reminder
    reminders: int = 0  # sent in this wait, from UNTOLD to GM_TOLD
    skips: int = 0  # by `auto-skip`, since a player last played
    owed: tuple[Owed, ...] = ()
    rolls: tuple[OpenRoll, ...] = ()
    rolled_at: int | None = None  # when those last changed

    def scene(self, table: Table, party: Party) -> Fight:
        """Returns the fight, or between fights just the party and what is owed."""
        return Fight(table, party, self.encounter or Encounter(Deck(())), self.owed, self.rolls)


class Found(NamedTuple):
    table: Table
    channel: Channel | None
    is_repeat: bool  # the interaction has been applied before
    has_unshown: bool
    caller_name: str | None  # as last saved


_IN_PLAY = channels.c.encounter.is_not(None) | channels.c.owed.is_not(None)
_COLUMNS = [column for column in channels.c if column.name not in ("table_id", "id")]
_ONE = (channels.c.table_id == bindparam("table")) & (channels.c.id == bindparam("channel"))
_UPDATE = update(channels).where(_ONE)
_NOTE_BOARD = update(channels).where(_ONE, channels.c.board_step == bindparam("step"))
DUE = (
    select(tables.c.guild_id, channels.c.table_id, channels.c.id)
    .join_from(channels, tables)
    .where(channels.c.due_at <= bindparam("now"))
    .order_by(channels.c.due_at)
)
_FIND = (
    select(
        tables,
        *_COLUMNS,
        exists().where(journal_rows.c.interaction_id == bindparam("step")).label("is_repeat"),
        exists()
        .where(journal_rows.c.channel_id == bindparam("channel"), journal.UNSHOWN)
        .label("has_unshown"),
        select(known.c.name)
        .where(known.c.user_id == bindparam("user"), known.c.table_id == tables.c.id)
        .label("caller_name"),
    )
    .outerjoin(channels, (channels.c.table_id == tables.c.id) & (channels.c.id == bindparam("channel")))
    # `+ 0` keeps SQLite from walking all of a server's tables by their index.
    .where(
        tables.c.id.in_([bindparam("channel"), bindparam("parent")]),
        tables.c.guild_id + 0 == bindparam("guild"),
    )
)


def find(
    connection: Connection, guild: int, channel: int, parent: int | None, step: int, user: int = 0
) -> Found | None:
    """Finds the channel's table, or else its parent's, in one statement since every turn starts here."""
    keys = {"guild": guild, "channel": channel, "parent": parent or channel, "step": step, "user": user}
    rows = connection.execute(_FIND, keys).all()
    if not rows:
        return None
    row = next((row for row in rows if row.id == channel), rows[0])
    stored = _channel_from(channel, row) if row.seed else None
    return Found(table_from(row), stored, row.is_repeat, row.has_unshown, row.caller_name)


def load_all(connection: Connection, table: int, *conditions: ColumnElement[bool]) -> list[Channel]:
    query = select(channels).where(channels.c.table_id == table, *conditions)
    return [_channel_from(row.id, row) for row in connection.execute(query)]


def load_with_encounters(connection: Connection, table: int) -> list[Channel]:
    return load_all(connection, table, channels.c.encounter.is_not(None))


def load_in_play(connection: Connection, table: int) -> list[Channel]:
    """Returns the channels that have a fight, or something owed."""
    return load_all(connection, table, _IN_PLAY)


def save(connection: Connection, table: int, channel: Channel, *, is_new: bool = False) -> None:
    values = {column.name: getattr(channel, column.name) for column in _COLUMNS}
    values["encounter"] = channel.encounter and ENCOUNTER.dump(channel.encounter)
    values["owed"] = OWED.dump(channel.owed) if channel.owed else None
    values["rolls"] = ROLLS.dump(channel.rolls) if channel.rolls else None
    if is_new:
        _make_room(connection, table)
        connection.execute(insert(channels), {"table_id": table, "id": channel.id, **values})
    else:
        connection.execute(_UPDATE, {"table": table, "channel": channel.id, **values})


def note_board(connection: Connection, table: int, channel: int, step: int, message: int) -> bool:
    """Records the board's message. Returns False if a later step has drawn a newer board."""
    keys = {"table": table, "channel": channel, "step": step, "board_message": message}
    return connection.execute(_NOTE_BOARD, keys).rowcount == 1


def forget(connection: Connection, channel: int) -> None:
    connection.execute(delete(channels).where(channels.c.id == channel))
    journal.close_channel(connection, channel)


def void_rolls(connection: Connection, table: int, *, but: int) -> None:
    """Drops the rolls of the table's other channels, except those that wait for an answer."""
    for channel in load_all(connection, table, channels.c.rolls.is_not(None), channels.c.id != but):
        save(connection, table, replace(channel, rolls=tuple(r for r in channel.rolls if r.is_waiting)))


def remove_rolls_before(connection: Connection, time: int) -> None:
    """Forgets old rolls that nothing has closed, as no fight has followed them."""
    is_old = channels.c.rolls.is_not(None) & ~_IN_PLAY & (channels.c.rolled_at <= time)
    connection.execute(update(channels).where(is_old), {"rolls": None})


def clear_undo(connection: Connection, table: int) -> None:
    connection.execute(
        update(channels).where(channels.c.table_id == table), {"undo_step": None, "barrier": None}
    )
    connection.execute(delete(pending).where(pending.c.table_id == table, pending.c.kind == "redo"))
    journal.drop_snapshots(connection, table)


def find_due(connection: Connection, now: int) -> Sequence[Row[int, int, int]]:
    """Returns the server, table and channel of each reminder that is due, the longest overdue first."""
    return connection.execute(DUE, {"now": now}).all()


def restart_clocks(
    connection: Connection, table: int, ids: Sequence[int], now: int, due_at: int | None
) -> None:
    fights = update(channels).where(channels.c.table_id == table, channels.c.id.in_(ids))
    since = func.coalesce(channels.c.waiting_since, now)
    connection.execute(fights.values(waiting_since=since, due_at=due_at, reminders=TOLD, skips=0))


def set_clock(
    connection: Connection, table: int, channel: int, due_at: int | None, reminders: int, turn: int | None
) -> None:
    """Sets when the next reminder is due. Given a turn, it does so only if the fight is still in it."""
    one = update(channels).where(channels.c.table_id == table, channels.c.id == channel)
    one = one if turn is None else one.where(channels.c.turn == turn)
    connection.execute(one.values(due_at=due_at, reminders=reminders))


def is_private(connection: Connection, table: int, channel: int) -> bool:
    """Returns whether the channel's last step was private, for a reminder. In doubt, a thread is."""
    steps = select(journal_rows.c.is_private).where(
        journal_rows.c.table_id == table, journal_rows.c.channel_id == channel
    )
    by_people = steps.where(journal_rows.c.user_id != journal.NOBODY)
    last = connection.scalar(by_people.order_by(journal_rows.c.id.desc()).limit(1))
    return channel != table if last is None else last


def tables_with_fights(connection: Connection, guild: int, user: int) -> list[int]:
    """Returns the server's tables that know the user and have a channel in play."""
    has_fight = select(channels.c.id).where(channels.c.table_id == tables.c.id, _IN_PLAY)
    query = select(tables.c.id).join_from(known, tables).where(known.c.user_id == user)
    return list(connection.scalars(query.where(tables.c.guild_id == guild, has_fight.exists())))


def _make_room(connection: Connection, table: int) -> None:
    query = select(channels.c.id).where(channels.c.table_id == table)
    busiest_first = query.order_by(~_IN_PLAY, channels.c.last_step.desc())
    for channel in connection.execute(busiest_first.offset(MAX_CHANNELS - 1)).scalars().all():
        connection.execute(delete(channels).where(_ONE), {"table": table, "channel": channel})
        journal.close_channel(connection, channel, table)


def _channel_from(channel: int, row: Row[*tuple[Any, ...]]) -> Channel:
    values = {column.name: getattr(row, column.name) for column in _COLUMNS}
    values["encounter"] = row.encounter and ENCOUNTER.load(row.encounter)
    values["owed"] = OWED.load(row.owed) if row.owed else ()
    values["rolls"] = ROLLS.load(row.rolls) if row.rolls else ()
    return Channel(channel, **values)
