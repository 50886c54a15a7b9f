"""Which commands Discord was last given, so that an unchanged list is not sent again."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select

from bot.storage.database import Connection, lock_guild
from bot.storage.schema import registrations


class Registration(NamedTuple):
    guild_id: int | None
    fingerprint: str


def load(connection: Connection, application: int) -> Registration | None:
    query = select(registrations).where(registrations.c.application_id == application)
    row = connection.execute(query).first()
    return Registration(row.guild_id, row.fingerprint) if row else None


def save(connection: Connection, application: int, registration: Registration) -> None:
    lock_guild(connection, application)
    connection.execute(delete(registrations).where(registrations.c.application_id == application))
    connection.execute(insert(registrations), {"application_id": application, **registration._asdict()})
