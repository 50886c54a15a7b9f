"""Holds what a table was told against what its database holds."""

import asyncio
import re
from collections import Counter
from typing import NamedTuple

import aiohttp
from discord import Permissions

from bot.service.step import guild_for_dm
from bot.storage import channels, journal, tables
from bot.views.text import plain
from tests.loopback.store import PATIENCE
from tests.loopback.stored import read
from tests.loopback.table import Table
from tests.support import peek

LUCK = 12
SHOWN_LATE = "*Saved earlier, but not shown:*"
_NO_NEWS = re.compile(
    r"""
    \ ? \*\* [^*]+ \*\* \ (?:is|are)\ up (?:,\ <@\d+>)? \.$           # **Mira** is up, @ann.
    | \ ? Round\ \d+\ is\ over\. (?:\ The\ GM\ deals\ next,\ <@\d+>\.)? $
    | ^ \* (?:Saved\ earlier.*|And\ now): \* $
    """,
    re.VERBOSE,
)


class Saved(NamedTuple):
    steps: list  # oldest first
    party: dict
    encounter: object


async def fight_at(bot, foes="Orc, Ogre", **where):
    """Two players and two foes, with the cards just dealt."""
    table = await Table.in_new_server(bot, **where)
    await table.command("table setup", game="dcc")
    for name in ("Mira", "Dan"):
        await table.add_player(name, LUCK)
    await table.command("deal", foes=foes)
    table.channel.calls.clear()
    return table


async def fight_out_of_reach(bot):
    """Only a click on its board can edit it: a secret deal's has no token, and the bot has no permissions."""
    table = await fight_at(bot, "Orc (hp 5), Ogre")
    table.channel.permissions = Permissions.none()
    return table


async def eventually(bot, condition):
    """For work that the bot does in silence."""
    async with asyncio.timeout(PATIENCE):
        while not await read(bot, condition):
            await asyncio.sleep(0.05)


async def health(bot):
    url = f"http://127.0.0.1:{bot.settings['health_port']}/healthz"
    async with aiohttp.request("GET", url) as response:
        return response.status, await response.json()


def saved_in(connection, here):
    found = channels.find(connection, here.guild or guild_for_dm(here.id), here.id, here.parent, 0)
    steps = journal.load_newest(connection, found.table.id, limit=journal.MAX_STEPS)[::-1]
    party = tables.load_party(connection, found.table.id)
    return Saved(steps, party, found.channel and found.channel.encounter)


async def saved(table):
    return await read(table.bot, lambda connection: saved_in(connection, table.channel))


async def is_saved(table, interaction):
    return any(entry.step == interaction.id for entry in (await saved(table)).steps)


async def audit(table):
    """The next command works; the table has been told all that is saved, and nothing else; once each."""
    here = table.channel
    board = await table.command("board")
    turn = await table.turn(board.public[-1])
    assert turn.public[-1] in here.boards
    # A sweep may still be posting.
    await eventually(table.bot, lambda c: not journal.load_unshown(c, here.parent or here.id, here.id))
    stored = await saved(table)
    assert turn.id in [entry.step for entry in stored.steps]
    check_announcements(table, stored)
    check_applied_once(table, stored)


def check_announcements(table, stored):
    steps = [entry for entry in stored.steps if entry.channel == table.channel.id]
    kept = Counter(plain(event.text) for entry in steps for event in entry.events)
    told, told_late = Counter(), Counter()
    for message in table.channel.public:
        lines = filter(None, (_NO_NEWS.sub("", line) for line in message.content.splitlines()))
        (told_late if SHOWN_LATE in message.content else told).update(lines)
    faults = {
        "announced more often than saved": told - kept,
        "announced but not saved": set(told_late) - set(kept),
        "saved but never shown": kept - told - told_late,
    }
    assert not any(faults.values()), faults


def check_applied_once(table, stored):
    sent = {interaction.id: interaction for interaction in table.bot.discord.interactions.values()}
    buttons = [sent[entry.step].data["custom_id"] for entry in stored.steps if sent[entry.step].clicked]
    assert len(buttons) == len(set(buttons)), "one button took two turns"

    events = [event for entry in stored.steps for event in entry.events]
    for character in stored.party.values():
        moved = sum(
            c.by for e in events for c in e.changes if (e.characters[0], c.what) == (character.id, "Luck")
        )
        assert peek.luck(character) == LUCK + moved

    here = [event for entry in stored.steps if entry.channel == table.channel.id for event in entry.events]
    seats, rounds_done = stored.encounter.seats, stored.encounter.round - 1
    turns = rounds_done * len(seats) + sum(seat.has_acted for seat in seats)
    assert sum(" acted." in event.text for event in here) == turns


def check_pings_whoever_is_up(table, stored):
    """Between rounds, that is the GM."""
    encounter = stored.encounter
    heroes = () if encounter.is_round_over else encounter.seat(encounter.acting).characters
    assert table.board.pings == (stored.party[heroes[0]].player if heroes else table.gm,)
