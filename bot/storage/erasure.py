"""Finding and deleting what is stored about one person."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Row, and_, delete, select, union, update

from bot.storage import people
from bot.storage.database import Connection
from bot.storage.pending import Kind
from bot.storage.schema import characters, known, mentions, pending, tables

Pending = Row[int, str, int, str]


def tables_that_know(connection: Connection, user: int) -> list[int]:
    return sorted(connection.scalars(select(known.c.table_id).where(known.c.user_id == user)))


def guilds_that_know(connection: Connection, user: int) -> set[int]:
    """By a table or by an open question."""
    query = union(
        select(tables.c.guild_id).join_from(known, tables).where(known.c.user_id == user),
        select(pending.c.guild_id).where(pending.c.user_id == user),
        select(pending.c.guild_id).join_from(mentions, pending).where(mentions.c.user_id == user),
    )
    return set(connection.scalars(query))


def pending_at(connection: Connection, table: int, kind: Kind) -> Sequence[Pending]:
    """Returns everyone's questions, rolls or redos at the table."""
    query = select(*pending.c["id", "kind", "user_id", "document"])
    return connection.execute(query.where(pending.c.table_id == table, pending.c.kind == kind)).all()


def keep_pending(connection: Connection, row: Pending, owner: int, document: str) -> None:
    """Saves what is left of one, and for whom, if that has changed."""
    if (owner, document) == (row.user_id, row.document):
        return
    connection.execute(update(pending).where(_is(row)), {"user_id": owner, "document": document})
    if row.kind == "question":
        connection.execute(delete(mentions).where(mentions.c.id == row.id))
        people.note_in_question(connection, row.id, document)


def drop_pending(connection: Connection, row: Pending) -> None:
    connection.execute(delete(pending).where(_is(row)))


def forget(connection: Connection, user: int) -> None:
    """Deletes all that is still pending for them or names them, and the note of where they have played."""
    naming = select(mentions.c.id).where(mentions.c.user_id == user)
    connection.execute(delete(pending).where(pending.c.id.in_(naming), pending.c.kind == "question"))
    connection.execute(delete(pending).where(pending.c.user_id == user))
    connection.execute(delete(known).where(known.c.user_id == user))


def characters_of(connection: Connection, user: int) -> list[str]:
    """Their names, in every server."""
    query = select(characters.c.name).where(characters.c.player_id == user)
    return list(connection.execute(query.order_by(characters.c.table_id, characters.c.id)).scalars())


def _is(row: Pending) -> ColumnElement[bool]:
    return and_(pending.c.id == row.id, pending.c.kind == row.kind)
