"""What is kept for a week: open questions, closed rolls that may yet be applied, and undos to put back."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, Row, delete, insert, select, update

from bot.storage import people
from bot.storage.database import Connection
from bot.storage.schema import PendingKind, pending

LIFETIME = 7 * 24 * 60 * 60
MAX_PER_USER = 100  # of each kind; past it the oldest lapses
_LATEST = 20


@dataclass(frozen=True, slots=True)
class Key:
    """Names a row in its own channel, the only place where it is looked up, so a forged id finds nothing."""

    kind: PendingKind
    id: int
    guild_id: int
    channel_id: int
    table_id: int | None  # a thread can change tables, and a character's number means another there


def add(connection: Connection, key: Key, user: int, now: int, document: str) -> None:
    theirs = (pending.c.user_id == user) & (pending.c.kind == key.kind)
    oldest = select(pending.c.id).where(theirs).order_by(pending.c.id.desc()).offset(MAX_PER_USER - 1)
    connection.execute(delete(pending).where(theirs, pending.c.id.in_(oldest) | (pending.c.id == key.id)))
    row = {"user_id": user, "expires_at": now + LIFETIME, "document": document}
    connection.execute(insert(pending), {**asdict(key), **row})
    _note_people(connection, key, document)


def get(connection: Connection, key: Key, now: int, user: int | None = None) -> str | None:
    query = select(pending.c.document).where(*_matches(key), pending.c.expires_at > now)
    return connection.execute(query if user is None else query.where(pending.c.user_id == user)).scalar()


def load_latest(
    connection: Connection, here: Key, now: int, user: int | None = None
) -> Sequence[Row[int, str]]:
    """Returns the ids and documents of the latest of this kind in this channel, newest first."""
    query = select(pending.c.id, pending.c.document).where(
        pending.c.table_id == here.table_id,
        pending.c.channel_id == here.channel_id,
        pending.c.kind == here.kind,
        pending.c.expires_at > now,
    )
    query = query if user is None else query.where(pending.c.user_id == user)
    return connection.execute(query.order_by(pending.c.id.desc()).limit(_LATEST)).all()


def rewrite(connection: Connection, key: Key, document: str) -> None:
    connection.execute(update(pending).where(*_matches(key)), {"document": document})
    _note_people(connection, key, document)


def remove(connection: Connection, key: Key) -> None:
    connection.execute(delete(pending).where(*_matches(key)))


def remove_all(connection: Connection, table: int, kind: PendingKind) -> None:
    connection.execute(delete(pending).where(pending.c.table_id == table, pending.c.kind == kind))


def remove_expired(connection: Connection, now: int) -> None:
    connection.execute(delete(pending).where(pending.c.expires_at <= now))


def _note_people(connection: Connection, key: Key, document: str) -> None:
    if key.kind == "question":  # the other kinds are only about people whom their table knows
        people.note_in_question(connection, key.id, document)


def _matches(key: Key) -> list[ColumnElement[bool]]:
    here = [pending.c[name] == value for name, value in asdict(key).items() if name != "table_id"]
    return [*here, pending.c.table_id.is_(None) | (pending.c.table_id == key.table_id)]
