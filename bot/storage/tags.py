"""The journal's index: which steps are about what, so that finding a few never means reading them all."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, insert, select

from bot.storage.database import Connection
from bot.storage.schema import tags

EVERYWHERE = 0  # as the only channel in which a step shows

_INSERT = insert(tags)
_DELETE = delete(tags).where(*(column == bindparam(column.name) for column in tags.c))


class Tag(NamedTuple):
    """What a step is about: a character or person in it, or a character whose points it moved."""

    kind: Literal["step", "character", "points", "person"]
    subject: int = 0


EVERY_STEP = Tag("step")


class Tagging(NamedTuple):
    tag: Tag
    only_in: int  # a private thread, or `EVERYWHERE`
    entry: int


def add(connection: Connection, table: int, taggings: Iterable[Tagging]) -> None:
    if rows := _rows(table, taggings):
        connection.execute(_INSERT, rows)


def remove(connection: Connection, table: int, taggings: Iterable[Tagging]) -> None:
    if rows := _rows(table, taggings):
        connection.execute(_DELETE, rows)


def find_nearest(
    connection: Connection, table: int, tag: Tag, *, seen_from: int, start: int, limit: int, is_newer: bool
) -> list[int]:
    """Finds the entries from `start` onward or backward, nearest first, that show in that channel."""
    entry = tags.c.entry_id
    query = select(entry).where(_has(table, tag), entry >= start if is_newer else entry <= start)
    query = query.order_by(entry if is_newer else entry.desc()).limit(limit)
    # A query for each, as one for both would sort all that they hold.
    found = [
        id_
        for only_in in {EVERYWHERE, seen_from}
        for id_ in connection.scalars(query.where(tags.c.only_in == only_in))
    ]
    return sorted(found, reverse=not is_newer)[:limit]


def entries_with(connection: Connection, table: int, any_of: Collection[Tag]) -> list[int]:
    """Finds every entry that has one of the tags, private or not, oldest first."""
    queries = (select(tags.c.entry_id).where(_has(table, tag)) for tag in any_of)
    return sorted({id_ for query in queries for id_ in connection.scalars(query)})


def _has(table: int, tag: Tag) -> ColumnElement[bool]:
    return (tags.c.table_id == table) & (tags.c.kind == tag.kind) & (tags.c.subject == tag.subject)


def _rows(table: int, taggings: Iterable[Tagging]) -> list[dict[str, object]]:
    return [
        {"table_id": table, "kind": tag.kind, "subject": tag.subject, "only_in": only_in, "entry_id": entry}
        for tag, only_in, entry in taggings
    ]
