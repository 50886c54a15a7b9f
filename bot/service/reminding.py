"""The reminders that are due, and what becomes of one that could not be posted."""

import secrets
from typing import NamedTuple

from bot.rules.model import house_rules
from bot.service.outcome import Outcome
from bot.service.service import Service
from bot.service.step import Call
from bot.storage import channels, journal
from bot.storage.channels import TOLD
from bot.storage.database import Connection, lock_guild

_DISCORDS_EPOCH = 1_420_070_400


class Due(NamedTuple):
    guild: int
    table: int
    channel: int


async def due(service: Service) -> list[Due]:
    now = int(service.world.now())
    return [Due(*row) for row in await service.database.read(lambda c: channels.find_due(c, now))]


def call_for(service: Service, fight: Due) -> Call:
    """Makes a reminder's call. Its id is built as Discord's are, so that a skip sorts among other steps."""
    id_ = int((service.world.now() - _DISCORDS_EPOCH) * 1000) << 22 | secrets.randbits(22)
    return Call(id_, fight.guild, fight.channel, journal.NOBODY, parent=fight.table)


async def give_up(service: Service, fight: Due, turn: int | None = None) -> None:
    """Stops a fight's reminders until someone plays there."""
    await _set_clock(service, fight, None, TOLD, turn)


async def note_unposted(service: Service, fight: Due, outcome: Outcome, *, is_refused: bool) -> None:
    """Puts a lost reminder off until the next nudge. It does not count, so nobody is skipped unwarned."""
    if is_refused:
        await give_up(service, fight, outcome.turn)
    elif reminder := outcome.reminder:
        due_at = house_rules.due_after(int(service.world.now()), reminder.nudge)
        await _set_clock(service, fight, due_at, reminder.earlier, outcome.turn)


async def _set_clock(service: Service, fight: Due, due_at: int | None, sent: int, turn: int | None) -> None:
    def work(connection: Connection) -> None:
        lock_guild(connection, fight.guild)
        channels.set_clock(connection, fight.table, fight.channel, due_at, sent, turn)

    await service.database.write(work)
