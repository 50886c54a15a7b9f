"""Where each person's data is, noted so that finding and erasing it takes no search."""

import re
from collections.abc import Iterable, Sequence

from sqlalchemy import BigInteger, ColumnElement, Insert, Row, Table, bindparam, delete, select, union, update
from sqlalchemy.dialects import postgresql, sqlite

from bot.storage.database import Connection
from bot.storage.schema import PendingKind, characters, known, mentions, pending, tables

_ID = re.compile(r"(?<![0-9])[0-9]{15,19}(?![0-9])")

Pending = Row[int, str, int, str]


def note_at_table(connection: Connection, table: int, users: Iterable[int]) -> None:
    if rows := [{"user_id": user, "table_id": table} for user in set(users) if user]:
        connection.execute(_insert_if_new(connection, known), rows)


def note_name(connection: Connection, table: int, user: int, name: str) -> None:
    """Saves the display name of someone whom the table knows."""
    connection.execute(
        update(known).where(known.c.user_id == user, known.c.table_id == table), {"name": name}
    )


def names_at(connection: Connection, table: int) -> dict[int, str]:
    query = select(known.c.user_id, known.c.name).where(known.c.table_id == table, known.c.name.is_not(None))
    return dict(connection.execute(query).all())


def note_in_question(connection: Connection, question: int, document: str) -> None:
    """Notes whatever in a question could be an id, as any argument may name someone whom no table knows."""
    if rows := [{"user": id_} for id_ in set(map(int, _ID.findall(document))) if id_ < 2**63]:
        if_open = select(bindparam("user", type_=BigInteger), pending.c.id, pending.c.kind).where(
            pending.c.id == question, pending.c.kind == "question"
        )
        connection.execute(_insert_if_new(connection, mentions).from_select(list(mentions.c), if_open), rows)


def tables_that_know(connection: Connection, user: int) -> list[int]:
    return sorted(connection.scalars(select(known.c.table_id).where(known.c.user_id == user)))


def knows_any(connection: Connection, table: int, users: Iterable[int]) -> bool:
    query = select(known.c.user_id).where(known.c.table_id == table, known.c.user_id.in_(users))
    return connection.execute(query.limit(1)).first() is not None


def guilds_that_know(connection: Connection, user: int) -> set[int]:
    """Returns the servers where a table or an open question names the user."""
    query = union(
        select(tables.c.guild_id).join_from(known, tables).where(known.c.user_id == user),
        select(pending.c.guild_id).where(pending.c.user_id == user),
        select(pending.c.guild_id).join_from(mentions, pending).where(mentions.c.user_id == user),
    )
    return set(connection.scalars(query))


def pending_at(connection: Connection, table: int, kind: PendingKind) -> Sequence[Pending]:
    """Returns everyone's questions, rolls or redos at the table."""
    query = select(*pending.c["id", "kind", "user_id", "document"])
    return connection.execute(query.where(pending.c.table_id == table, pending.c.kind == kind)).all()


def update_pending(connection: Connection, row: Pending, owner: int, document: str) -> None:
    """Saves a pending row's owner and document, if either has changed."""
    if (owner, document) == (row.user_id, row.document):
        return
    connection.execute(update(pending).where(*_matches(row)), {"user_id": owner, "document": document})
    if row.kind == "question":
        connection.execute(delete(mentions).where(mentions.c.id == row.id))
        note_in_question(connection, row.id, document)


def drop_pending(connection: Connection, row: Pending) -> None:
    connection.execute(delete(pending).where(*_matches(row)))


def forget(connection: Connection, user: int) -> None:
    """Deletes all that is still pending for them or names them, and the note of where they have played."""
    naming = select(mentions.c.id).where(mentions.c.user_id == user)
    connection.execute(delete(pending).where(pending.c.id.in_(naming), pending.c.kind == "question"))
    connection.execute(delete(pending).where(pending.c.user_id == user))
    connection.execute(delete(known).where(known.c.user_id == user))


def characters_of(connection: Connection, user: int) -> list[str]:
    """Returns the names of the user's characters, in every server."""
    query = select(characters.c.name).where(characters.c.player_id == user)
    return list(connection.execute(query.order_by(characters.c.table_id, characters.c.id)).scalars())


def _matches(row: Pending) -> list[ColumnElement[bool]]:
    return [pending.c.id == row.id, pending.c.kind == row.kind]


def _insert_if_new(connection: Connection, table: Table) -> Insert:
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table).on_conflict_do_nothing()
    return postgresql.insert(table).on_conflict_do_nothing()
