"""Which bot a database belongs to, and which commands that bot last gave Discord.

To any other bot, every server would seem to have removed Highcard, and its tables would be erased.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, insert, inspect, select

from bot.storage.database import Connection, StorageError, lock_guild
from bot.storage.schema import applications, registrations

_OWNER_LOCK = -2  # no server has this id


class Registration(NamedTuple):
    """The commands that Discord was last given, so that an unchanged list is not sent again."""

    guild_id: int | None
    fingerprint: str


def owners(connection: Connection) -> set[int]:
    """Returns the applications that the database names. Only an older release can have left several."""
    return set(connection.scalars(select(applications.c.id)))


def owners_once_upgraded(connection: Connection) -> set[int]:
    """Returns the owners of a database of any release, without upgrading it."""
    if inspect(connection).has_table(applications.name):
        return owners(connection)
    return set(connection.scalars(select(registrations.c.application_id)))


def check_owner(named: Collection[int], application: int) -> None:
    """Refuses an application unless the database names it alone, or names none."""
    ids = " and ".join(map(str, sorted(named)))
    if len(named) > 1:
        raise StorageError(
            f"This database has been run by several bots (applications {ids}). Put the token of the one "
            "that your servers use in DISCORD_TOKEN, and run: highcard adopt"
        )
    if named and application not in named:
        raise StorageError(
            f"This database belongs to another bot (application {ids}), and DISCORD_TOKEN is application "
            f"{application}'s. Use that bot's token, or give this bot a DATABASE_URL of its own. "
            "To move the games to this bot, run: highcard adopt"
        )


def claim(connection: Connection, application: int) -> None:
    """Gives the application a database that has no owner, and refuses it one that is another's."""
    lock_guild(connection, _OWNER_LOCK)  # shards start together
    named = owners(connection)
    check_owner(named, application)
    if not named:
        set_owners(connection, [application])


def set_owners(connection: Connection, ids: Collection[int]) -> None:
    connection.execute(delete(applications))
    for id_ in ids:
        connection.execute(insert(applications), {"id": id_})


def load_registration(connection: Connection, application: int) -> Registration | None:
    query = select(registrations).where(registrations.c.application_id == application)
    row = connection.execute(query).first()
    return Registration(row.guild_id, row.fingerprint) if row else None


def save_registration(connection: Connection, application: int, registration: Registration) -> None:
    lock_guild(connection, application)
    connection.execute(delete(registrations).where(registrations.c.application_id == application))
    connection.execute(insert(registrations), {"application_id": application, **registration._asdict()})
