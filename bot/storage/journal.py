"""The journal: a row for each step, for history, undo and replies that were lost."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Row, bindparam, delete, func, insert, select, text, update

from bot.rules.model.events import Event
from bot.storage import people, tags, tallies
from bot.storage.database import Connection
from bot.storage.documents import EVENTS, FALLEN, SNAPSHOT, Fallen, Snapshot
from bot.storage.schema import journal, tables
from bot.storage.tags import EVERY_STEP, EVERYWHERE, Tag, Tagging

NOBODY = 0  # as the user of a step that the bot made
ERASED = -1  # as the user of a step whose maker has been erased
MAX_STEPS = 200_000  # a table's
UNDO_DEPTH = 20  # a channel's
PRUNE_EVERY = 10  # steps; a channel runs over both limits by less than this
NEWEST = 2**63 - 1  # as the id of an entry to read back from
_AT_ONCE = 100  # steps, each of which can be large

# Spelt as in the partial indexes, or SQLite would not use them.
UNSHOWN = text("NOT is_shown")
_UNDOABLE = journal.c.snapshot.is_not(None)


@dataclass(frozen=True, slots=True)
class Entry:
    step: int
    channel: int
    user: int
    at: int
    events: tuple[Event, ...]
    is_undone: bool = False
    is_private: bool = False  # made in a private thread
    id: int = 0  # given when it is saved; a later entry has a higher one

    @property
    def only_in(self) -> int:
        return self.channel if self.is_private else EVERYWHERE

    @property
    def people(self) -> set[int]:
        named = {self.user, *(user for event in self.events for user in event.players)}
        return named - {NOBODY, ERASED}


_ENTRIES = select(
    *journal.c["interaction_id", "channel_id", "user_id", "at", "events", "is_undone", "is_private", "id"]
)
_IN_TABLE = journal.c.table_id == bindparam("table")
# `+ 0` keeps a query on its partial index, and off those that hold all of a table's steps.
_IN_CHANNEL = (journal.c.table_id + 0 == bindparam("table")) & (journal.c.channel_id == bindparam("channel"))
_IS_STEP = journal.c.interaction_id == bindparam("step")
_LAST_NUMBER = (
    select(journal.c.number).where(_IN_TABLE).order_by(journal.c.id.desc()).limit(1).scalar_subquery()
)
_APPEND = insert(journal).values(number=func.coalesce(_LAST_NUMBER, 0) + 1)
_UPDATE_STEP = update(journal).where(_IS_STEP)
_UNSHOWN_HERE = _ENTRIES.where(_IN_CHANNEL, UNSHOWN)
_STACK = select(journal.c.id).where(_IN_CHANNEL, _UNDOABLE).order_by(journal.c.id.desc())
_IS_TOO_DEEP = journal.c.id.in_(_STACK.offset(UNDO_DEPTH))
_TOO_DEEP = select(*(column for column in journal.c if column.name != "snapshot")).where(_IS_TOO_DEEP)
_DELETE_TOO_DEEP = delete(journal).where(_IS_TOO_DEEP)
_IS_RECENT = journal.c.number > _LAST_NUMBER - bindparam("kept")
_OLDEST_KEPT = select(journal.c.id).where(_IN_TABLE, _IS_RECENT).order_by(journal.c.id).limit(1)
_TOO_OLD = _ENTRIES.where(_IN_TABLE, journal.c.id < _OLDEST_KEPT.scalar_subquery(), ~_UNDOABLE)
_NEXT_TO_DROP = _TOO_OLD.order_by(journal.c.id).limit(_AT_ONCE)


def add(
    connection: Connection,
    table: int,
    entry: Entry,
    snapshot: Snapshot | None,
    known: Collection[int] = (),
    fallen: Fallen | None = None,
) -> None:
    """Appends a step. `known` are people whom the table knows already, which saves a statement."""
    people.note_at_table(connection, table, entry.people.difference(known))
    row = {
        "table_id": table,
        "channel_id": entry.channel,
        "interaction_id": entry.step,
        "user_id": entry.user,
        "at": entry.at,
        "is_shown": False,
        "fallen": fallen and FALLEN.dump(fallen),
        "is_private": entry.is_private,
        "snapshot": snapshot and SNAPSHOT.dump(snapshot),
        "events": EVENTS.dump(entry.events),
    }
    key = connection.execute(_APPEND, {"table": table, **row}).inserted_primary_key
    assert key
    tags.add(connection, table, _taggings(replace(entry, id=key.id)))
    if fallen:
        tallies.add(connection, table, entry.only_in, fallen, 1)


def prune(connection: Connection, table: int, channel: int) -> None:
    """Drops the channel's snapshots and the table's steps that are past their limits."""
    here = {"table": table, "channel": channel}
    # Written anew without their snapshots: SQLite would leave the pages of updated rows nearly empty.
    if rows := [dict(row) for row in connection.execute(_TOO_DEEP, here).mappings()]:
        connection.execute(_DELETE_TOO_DEEP, here)
        connection.execute(insert(journal).inline(), rows)
    if too_old := connection.execute(_NEXT_TO_DROP, {"table": table, "kept": MAX_STEPS}).all():
        remove(connection, table, [_entry_from(row) for row in too_old])
        connection.execute(update(tables).where(tables.c.id == table), {"has_dropped_steps": True})


def has_dropped_steps(connection: Connection, table: int) -> bool:
    return bool(connection.scalar(select(tables.c.has_dropped_steps).where(tables.c.id == table)))


def remove(connection: Connection, table: int, entries: Collection[Entry]) -> None:
    if entries:
        connection.execute(delete(journal).where(_IS_STEP), [{"step": each.step} for each in entries])
        tags.remove(connection, table, (tagging for each in entries for tagging in _taggings(each)))


def mark_shown(connection: Connection, steps: Collection[int]) -> None:
    if steps:
        connection.execute(_UPDATE_STEP, [{"step": step, "is_shown": True} for step in steps])


def load_unshown(connection: Connection, table: int, channel: int) -> list[Entry]:
    rows = connection.execute(_UNSHOWN_HERE, {"table": table, "channel": channel})
    return [_entry_from(row) for row in sorted(rows, key=lambda row: row.id)]


def unshown_everywhere(connection: Connection, since: int) -> Sequence[Row[int, int, int, int]]:
    """Returns the server, table, channel and step of each entry since then that was never shown."""
    query = select(tables.c.guild_id, journal.c.table_id, journal.c.channel_id, journal.c.interaction_id)
    return connection.execute(query.join_from(journal, tables).where(UNSHOWN, journal.c.at >= since)).all()


def pop(connection: Connection, table: int, channel: int) -> tuple[Entry, Snapshot, int | None] | None:
    """Takes the top off the channel's undo stack: the step, what it overwrote, and the step below."""
    query = _ENTRIES.add_columns(*journal.c["fallen", "snapshot"]).where(journal.c.id.in_(_STACK.limit(2)))
    rows = connection.execute(query.order_by(journal.c.id.desc()), {"table": table, "channel": channel}).all()
    if not rows:
        return None
    top = _entry_from(rows[0])
    connection.execute(_UPDATE_STEP, {"step": top.step, "snapshot": None, "is_undone": True})
    if rows[0].fallen:
        tallies.add(connection, table, top.only_in, FALLEN.load(rows[0].fallen), -1)
    return top, SNAPSHOT.load(rows[0].snapshot), rows[1].interaction_id if rows[1:] else None


def put_back(connection: Connection, table: int, step: int, snapshot: Snapshot) -> Entry | None:
    """Puts an undone step on top of the undo stack again."""
    if (found := load_entry(connection, table, step)) is None:
        return None
    connection.execute(_UPDATE_STEP, {"step": step, "snapshot": SNAPSHOT.dump(snapshot), "is_undone": False})
    if fallen := connection.scalar(select(journal.c.fallen).where(_IS_STEP), {"step": step}):
        tallies.add(connection, table, found.only_in, FALLEN.load(fallen), 1)
    return replace(found, is_undone=False)


def undo_stack(connection: Connection, table: int, channel: int) -> Iterator[tuple[int, Snapshot]]:
    """Yields each step that the channel can undo, top first, with what it overwrote."""
    query = _STACK.with_only_columns(*journal.c["interaction_id", "snapshot"])
    for step, snapshot in connection.execute(query, {"table": table, "channel": channel}).all():
        yield step, SNAPSHOT.load(snapshot)


def replace_snapshot(connection: Connection, step: int, snapshot: Snapshot) -> None:
    connection.execute(_UPDATE_STEP, {"step": step, "snapshot": SNAPSHOT.dump(snapshot)})


def drop_snapshots(connection: Connection, table: int) -> None:
    connection.execute(update(journal).where(_IN_TABLE, _UNDOABLE), {"table": table, "snapshot": None})


def load_entry(connection: Connection, table: int, step: int) -> Entry | None:
    row = connection.execute(_ENTRIES.where(_IS_STEP, _IN_TABLE), {"table": table, "step": step}).first()
    return _entry_from(row) if row else None


def is_undone(connection: Connection, table: int, step: int) -> bool:
    found = load_entry(connection, table, step)
    return found is not None and found.is_undone


def load_newest(
    connection: Connection,
    table: int,
    *,
    limit: int,
    tag: Tag = EVERY_STEP,
    seen_from: int = EVERYWHERE,
    start: int = NEWEST,
) -> list[Entry]:
    """Reads back from the entry `start`. A private thread's steps are seen only from that thread."""
    ids = tags.find_nearest(
        connection, table, tag, seen_from=seen_from, start=start, limit=limit, is_newer=False
    )
    return list(load(connection, table, ids[::-1]))[::-1]


def load(connection: Connection, table: int, ids: Sequence[int]) -> Iterator[Entry]:
    """Reads those entries a few at a time, less any that the table no longer has. The ids must rise."""
    ours = _ENTRIES.where(journal.c.table_id + 0 == table)  # SQLite can give a deleted row's id to another
    for start in range(0, len(ids), _AT_ONCE):
        query = ours.where(journal.c.id.in_(ids[start : start + _AT_ONCE])).order_by(journal.c.id)
        yield from map(_entry_from, connection.execute(query).all())


def point_changes_since(connection: Connection, table: int, channel: int, step: int) -> list[Entry]:
    """Returns the channel's steps, from that one on, that moved points and were not undone."""
    here = (journal.c.table_id == table) & (journal.c.channel_id == channel)
    earlier = select(journal.c.id).where(here, journal.c.interaction_id.between(1, step - 1))
    last_before = connection.scalar(earlier.order_by(journal.c.id.desc()).limit(1)) or 0
    query = _ENTRIES.where(here, journal.c.id > last_before, ~journal.c.is_undone).order_by(journal.c.id)
    entries = map(_entry_from, connection.execute(query))
    return [each for each in entries if any(event.moves_points for event in each.events)]


def close_channel(connection: Connection, channel: int, table: int | None = None) -> None:
    """Ends undoing and posting in a channel. Its steps stay in the history."""
    here = [journal.c.channel_id == channel, *([journal.c.table_id + 0 == table] if table else [])]
    connection.execute(update(journal).where(*here, _UNDOABLE).values(snapshot=None))
    connection.execute(update(journal).where(*here, UNSHOWN).values(is_shown=True))


def rewrite(connection: Connection, table: int, changes: Collection[tuple[Entry, Entry]]) -> None:
    """Gives entries another maker and other sentences. Each pair is an entry as it is and as it will be."""
    if not changes:
        return
    rows = [{"step": new.step, "user_id": new.user, "events": EVENTS.dump(new.events)} for _, new in changes]
    connection.execute(_UPDATE_STEP, rows)
    before = {tagging for old, _ in changes for tagging in _taggings(old)}
    after = {tagging for _, new in changes for tagging in _taggings(new)}
    tags.remove(connection, table, before - after)
    tags.add(connection, table, after - before)


def _taggings(entry: Entry) -> list[Tagging]:
    found = {EVERY_STEP, *(Tag("person", user) for user in entry.people)}
    found |= {Tag("character", character) for event in entry.events for character in event.characters}
    found |= {Tag("points", event.characters[0]) for event in entry.events if event.moves_points}
    return [Tagging(tag, entry.only_in, entry.id) for tag in found]


def _entry_from(row: Row[*tuple[Any, ...]]) -> Entry:
    step, channel, user, at, events, is_undone, is_private, id_, *_ = row  # as `_ENTRIES` selects them
    return Entry(step, channel, user, at, EVENTS.load(events), is_undone, is_private, id_)
