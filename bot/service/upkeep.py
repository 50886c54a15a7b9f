"""What happens with nobody asking: lost replies, lapsed questions, and servers and channels that are gone."""

from collections.abc import Callable, Collection

from bot.service.call import Call
from bot.service.service import Service
from bot.storage import channels, erasure, journal, pending
from bot.storage.database import Connection, lock_guild

LOST_FOR = 24 * 60 * 60  # after that a lost reply waits for someone to play on


async def lost_replies(service: Service) -> list[Call]:
    """A call for each channel that has a saved step which it has not seen."""
    since = int(service.world.now()) - LOST_FOR
    rows = await service.database.read(lambda connection: journal.unshown_everywhere(connection, since))
    calls = {
        channel: Call(step, guild, channel, user=0, parent=table)
        for guild, table, channel, step in rows
        if not service.is_under_way(step)
    }
    return list(calls.values())


async def left_guild(service: Service, guild: int) -> None:
    now = int(service.world.now())
    await service.database.write(lambda connection: erasure.mark_guild_left(connection, guild, now))


async def joined_guild(service: Service, guild: int) -> None:
    await service.database.write(lambda connection: erasure.mark_guild_present(connection, guild))


async def channel_deleted(service: Service, guild: int, channel: int) -> None:
    def close(connection: Connection) -> None:
        lock_guild(connection, guild)
        channels.forget(connection, channel)
        erasure.mark_channel_deleted(connection, channel, int(service.world.now()))

    await service.database.write(close)


async def tidy(service: Service, present: Collection[int], is_ours: Callable[[int], bool]) -> int:
    """`present` includes servers in an outage; `is_ours` says which this process would know of.

    Returns how many tables were erased.
    """
    now = int(service.world.now())

    def work(connection: Connection) -> int:
        pending.remove_expired(connection, now)
        absent = []
        for guild, is_marked in erasure.guilds(connection).items():
            if guild in present and is_marked:
                erasure.mark_guild_present(connection, guild)
            elif guild not in present and is_ours(guild):
                erasure.mark_guild_left(connection, guild, now)
                absent.append(guild)
        return erasure.erase_abandoned(connection, absent, now)

    erased = await service.database.write(work)
    await service.database.scrub()
    return erased
