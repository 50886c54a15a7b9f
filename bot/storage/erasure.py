"""Finding and deleting what is stored about one person."""

from collections.abc import Callable

from sqlalchemy import delete, select, union

from bot.storage.database import Connection
from bot.storage.schema import characters, known, mentions, pending, tables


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


def forget_at(
    connection: Connection, user: int, table: int, command: str, is_spared: Callable[[str], bool]
) -> None:
    """Others' open questions there may quote their characters, so go too, but for some of that command's."""
    here = pending.c.table_id == table
    asked = select(pending.c.id, pending.c.document).where(
        here, pending.c.kind == "question", pending.c.document.contains(f'"command":"{command}"')
    )
    spared = [row.id for row in connection.execute(asked) if is_spared(row.document)]
    connection.execute(delete(pending).where(here, pending.c.id.not_in(spared)))
    connection.execute(delete(known).where(known.c.user_id == user, known.c.table_id == table))


def delete_pending(connection: Connection, user: int) -> None:
    """Their own, and any question that names them."""
    naming = select(mentions.c.id).where(mentions.c.user_id == user)
    connection.execute(delete(pending).where(pending.c.id.in_(naming), pending.c.kind == "question"))
    connection.execute(delete(pending).where(pending.c.user_id == user))


def characters_of(connection: Connection, user: int) -> list[str]:
    """Their names, in every server."""
    query = select(characters.c.name).where(characters.c.player_id == user)
    return list(connection.execute(query.order_by(characters.c.table_id, characters.c.id)).scalars())
