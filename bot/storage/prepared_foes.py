"""Foes that a GM has prepared under a name."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select

from bot.rules.model.foes import FoeTemplate
from bot.rules.names import key
from bot.storage.database import Connection
from bot.storage.documents import PREPARED
from bot.storage.schema import lots


class PreparedFoes(NamedTuple):
    name: str
    sheets: tuple[FoeTemplate, ...]


def names_at(connection: Connection, table: int) -> list[str]:
    return list(
        connection.execute(select(lots.c.name).where(lots.c.table_id == table).order_by(lots.c.key)).scalars()
    )


def load(connection: Connection, table: int, name: str | None = None) -> list[PreparedFoes]:
    """All of them, or the one of that name."""
    query = select(lots.c.name, lots.c.document).where(lots.c.table_id == table).order_by(lots.c.key)
    rows = connection.execute(query if name is None else query.where(lots.c.key == key(name)))
    return [PreparedFoes(row.name, PREPARED.load(row.document)) for row in rows]


def save(connection: Connection, table: int, foes: PreparedFoes) -> None:
    """One with no foes is forgotten."""
    connection.execute(delete(lots).where(lots.c.table_id == table, lots.c.key == key(foes.name)))
    if foes.sheets:
        row = {"table_id": table, "key": key(foes.name), "name": foes.name}
        connection.execute(insert(lots), {**row, "document": PREPARED.dump(foes.sheets)})
