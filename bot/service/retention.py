"""Letting go of what is no longer needed: lapsed questions, and servers and channels that are gone."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from bot.service.service import Service
from bot.service.step import is_dm
from bot.storage import channels, pending, retention
from bot.storage.database import Connection, lock_guild


class Visit(NamedTuple):
    """Where an interaction came from."""

    guild: int
    channel: int
    parent: int | None  # of a thread or a forum post
    has_bot: bool


async def note_visits(service: Service, visits: set[Visit]) -> None:
    """Saves the visits and empties the set. If saving fails, the set keeps them."""
    taken, now = sorted(visits, key=lambda visit: (visit.guild, visit.channel)), int(service.world.now())
    visits.clear()
    try:
        if parents := {visit.channel: visit.parent for visit in taken if visit.parent}:
            await service.database.write(lambda connection: retention.note_parents(connection, parents))
        if guilds := sorted({visit.guild for visit in taken if not visit.has_bot}):
            await service.database.write(
                lambda connection: retention.note_commands_used(connection, guilds, now)
            )
    except BaseException:
        visits.update(taken)
        raise


async def left_guild(service: Service, guild: int) -> None:
    now = int(service.world.now())
    await service.database.write(lambda connection: retention.mark_guild_left(connection, guild, now))


async def joined_guild(service: Service, guild: int) -> None:
    await service.database.write(lambda connection: retention.mark_guild_present(connection, guild))


async def channel_deleted(service: Service, guild: int, channel: int) -> None:
    def close(connection: Connection) -> None:
        lock_guild(connection, guild)
        retention.mark_channel_deleted(connection, guild, channel, int(service.world.now()))

    await service.database.write(close)


async def tidy(service: Service, present: Collection[int], is_ours: Callable[[int], bool]) -> int:
    """Removes what has lapsed or been abandoned, and returns how many tables were erased.

    `present` includes servers in an outage; `is_ours` says which this process would know of.
    """
    now = int(service.world.now())

    def work(connection: Connection) -> int:
        pending.remove_expired(connection, now)
        channels.remove_rolls_before(connection, now - pending.LIFETIME)
        retention.note_steps_as_use(connection)
        without_bot = retention.commands_last_used(connection)
        for guild, is_marked in sorted(retention.guilds_with_tables(connection).items()):
            if guild in present:
                if is_marked or guild in without_bot:
                    retention.mark_guild_present(connection, guild)
            elif is_ours(guild) and guild not in without_bot:
                if is_dm(guild):  # which can't remove the bot, so a crash has lost the note of its use
                    retention.note_commands_used(connection, [guild], now)
                else:
                    retention.mark_guild_left(connection, guild, now)
        return retention.erase_abandoned(connection, is_ours, now)

    erased = await service.database.write(work)
    await service.database.scrub()
    return erased
