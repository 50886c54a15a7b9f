"""Marking the tables of servers and channels that are gone, and erasing them in time."""

import math
from collections.abc import Callable, Collection, Mapping
from typing import Any

from sqlalchemy import Row, bindparam, case, delete, func, or_, select, update

from bot.storage.channels import forget
from bot.storage.clearing import note_erasure
from bot.storage.database import Connection
from bot.storage.journal import NOBODY
from bot.storage.schema import channels, journal, tables

GRACE = 30 * 24 * 60 * 60
IDLE = 365 * 24 * 60 * 60  # for a server with no bot member, whose leaving the bot cannot see
SECOND_LOOK = 7 * 24 * 60 * 60  # from being found due to being erased, in case the clock was wrong
_UNDER_WAY = 60 * 60  # seconds; a command that was sent before the bot's removal is saved well within this

# The bot's own steps are not play: it tells of an erasure even at a table whose server has removed it.
_IS_PLAY = (journal.c.table_id == tables.c.id) & (journal.c.user_id != NOBODY)
_NEWEST_FIRST = select(journal.c.at).where(_IS_PLAY).order_by(journal.c.id.desc())
_LAST_STEP = func.coalesce(_NEWEST_FIRST.limit(1).correlate(tables).scalar_subquery(), 0)


def guilds_with_tables(connection: Connection) -> dict[int, bool]:
    """Returns each server that has a table, and whether it is marked as left."""
    query = select(tables.c.guild_id, func.count(tables.c.guild_left_at)).group_by(tables.c.guild_id)
    return {guild: marked > 0 for guild, marked in connection.execute(query)}


def commands_last_used(connection: Connection) -> dict[int, int]:
    """Returns when commands were last used, in each server that plays with no bot member."""
    used = tables.c.commands_used_at
    query = select(tables.c.guild_id, func.max(used)).where(used.is_not(None)).group_by(tables.c.guild_id)
    return dict(connection.execute(query).all())


def note_commands_used(connection: Connection, guild_ids: Collection[int], now: int) -> None:
    """Notes use in servers with no bot member. A clock that is behind never makes them seem idle."""
    used = tables.c.commands_used_at
    marks = {"guild_left_at": None, "commands_used_at": case((used > now, used), else_=now)}
    noting = update(tables).where(tables.c.guild_id == bindparam("guild")).values(marks)
    connection.execute(noting, [{"guild": guild} for guild in guild_ids])


def note_steps_as_use(connection: Connection) -> None:
    """Counts a server that plays on as in use. A crash can lose the note of a visit, but not a step."""
    played_on = or_(tables.c.guild_left_at + _UNDER_WAY < _LAST_STEP, tables.c.commands_used_at < _LAST_STEP)
    query = select(tables.c.guild_id, func.max(_LAST_STEP)).where(played_on).group_by(tables.c.guild_id)
    noted = commands_last_used(connection)
    for guild, last_step in connection.execute(query.order_by(tables.c.guild_id)).all():
        note_commands_used(connection, [guild], max(last_step, noted.get(guild, 0)))


def note_parents(connection: Connection, parents: Mapping[int, int]) -> None:
    """Records the parent channel of each thread that has a table of its own."""
    unknown = update(tables).where(tables.c.id == bindparam("thread"), tables.c.parent_id.is_(None))
    connection.execute(unknown, [{"thread": id_, "parent_id": parent} for id_, parent in parents.items()])


def mark_guild_left(connection: Connection, guild: int, now: int) -> None:
    unmarked = update(tables).where(tables.c.guild_id == guild, tables.c.guild_left_at.is_(None))
    connection.execute(unmarked, {"guild_left_at": now, "commands_used_at": None})


def mark_guild_present(connection: Connection, guild: int) -> None:
    marks = {"guild_left_at": None, "commands_used_at": None}
    connection.execute(update(tables).where(tables.c.guild_id == guild), marks)


def mark_channel_deleted(connection: Connection, guild: int, channel: int, now: int) -> None:
    """Marks a channel's tables as gone, and its threads', since Discord names none that is archived."""
    gone = (tables.c.guild_id == guild) & or_(tables.c.id == channel, tables.c.parent_id == channel)
    played_in = connection.scalars(select(channels.c.id).join_from(channels, tables).where(gone))
    for each in {channel, *played_in}:
        forget(connection, each)
    unmarked = update(tables).where(gone, tables.c.channel_deleted_at.is_(None))
    connection.execute(unmarked, {"channel_deleted_at": now})


def unmark_due(connection: Connection) -> None:
    """Gives each table that is due its week again."""
    connection.execute(update(tables).values(due_since=None))


def unmark_left(connection: Connection) -> None:
    """Gives each server that is marked as left its 30 days again."""
    connection.execute(update(tables).values(guild_left_at=None))


def erase_abandoned(connection: Connection, is_ours: Callable[[int], bool], now: int) -> int:
    """Marks the tables that are due, and erases those that were due a week ago too. Returns how many went."""
    used = commands_last_used(connection)
    marks = (tables.c.guild_left_at, tables.c.channel_deleted_at, tables.c.due_since)
    query = select(tables.c.id, tables.c.guild_id, *marks, _LAST_STEP.label("last_step"))
    is_marked = or_(*(mark.is_not(None) for mark in (*marks, tables.c.commands_used_at)))
    erased = 0
    for table in connection.execute(query.where(is_marked).order_by(tables.c.guild_id, tables.c.id)).all():
        if not is_ours(table.guild_id):
            continue
        due_at, this = _due_at(table, used.get(table.guild_id)), tables.c.id == table.id
        if now < due_at:
            if table.due_since is not None:
                connection.execute(update(tables).where(this).values(due_since=None))
        elif table.due_since is None or not due_at <= table.due_since <= now:
            connection.execute(update(tables).where(this).values(due_since=now))
        elif now - table.due_since >= SECOND_LOOK:
            # On PostgreSQL, a step may have been saved since the query.
            erased += connection.execute(delete(tables).where(this, now - GRACE >= _LAST_STEP)).rowcount
    if erased:
        note_erasure(connection, now)
    return erased


def _due_at(table: Row[*tuple[Any, ...]], commands_used_at: int | None) -> float:
    """Returns when a table falls due for erasing, which is never for one whose server and channel remain."""
    times = [math.inf]
    if table.channel_deleted_at is not None:
        times.append(table.channel_deleted_at + GRACE)
    if commands_used_at is not None:
        times.append(commands_used_at + IDLE)
    elif table.guild_left_at is not None:
        times.append(table.guild_left_at + GRACE)
    return max(min(times), float(table.last_step + GRACE))
