"""Setting up fights, and timing their turns."""

import asyncio
import random
import re
import statistics
import time
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.service.call import Call
from bot.service.step import Step, World
from tests.loopback.process import Bot
from tests.loopback.server import Discord
from tests.loopback.stored import read
from tests.loopback.table import Table

WARM_UP = 100  # turns at each table before the timed ones
_SYLLABLES = ("mi", "ra", "dan", "gor", "el", "tho", "bri", "ul", "ven", "sa", "kor", "ith", "pa", "zu")


class Timing(NamedTuple):
    median: float  # ms, from the click leaving Discord to the new board arriving
    slow: float  # the 99th percentile
    cpu: float  # ms of the bot's processor time for a turn


@asynccontextmanager
async def running(files=None, **settings):
    """A bot with a Discord and a folder of its own."""
    with TemporaryDirectory(prefix="highcard-benchmark-") as folder:
        for name, data in (files or {}).items():
            Path(folder, name).write_bytes(data)
        async with Discord() as discord, Bot(discord, Path(folder), **settings) as bot:
            yield bot


def names(count):
    """No two tables have the same names, so that none gains from another's cached drawing."""
    found = set()
    while len(found) < count:
        found.add("".join(random.choices(_SYLLABLES, k=4)).title())
    return list(found)


async def dealt(table, seats=7):
    """Four seats in seven are players'."""
    seated, players = names(seats), round(seats * 4 / 7)
    lineup = {"players": ", ".join(seated[:players]), "foes": ", ".join(seated[players:])}
    deal = await table.command("deal", game="dcc", **lineup)
    assert table.channel.boards, deal.private_text
    return table


async def new_fight(bot, seats=7):
    return await dealt(await Table.in_new_server(bot), seats)


async def fights(bot, servers, channels):
    tables = []
    for _ in range(servers):
        added = await bot.discord.add_server(channels)
        tables += await asyncio.gather(*(dealt(Table(bot, channel)) for channel in added))
    return tables


async def load_fight(table):
    call = Call(0, table.channel.guild, table.channel.id, table.gm)
    return await read(table.bot, lambda connection: Step(connection, call, World(time.time)).fight)


async def timed_turn(table):
    """Next round is a turn like any other here."""
    click = await table.turn()
    assert table.channel.calls[-2:] == ["respond", "follow_up"]
    board = click.public[-1]
    assert board.picture
    del table.channel.messages[:-1]  # a long channel would slow the loopback
    return (board.posted_at - click.sent_at) * 1000


async def interleaved(turns, **contenders):
    """Each contender is an iterator of tables. They take turns about, so that noise falls on all alike."""
    times, cpu = {name: [] for name in contenders}, dict.fromkeys(contenders, 0)
    for number in range(WARM_UP + turns):
        for name, tables in contenders.items():
            table = next(tables)
            before = cpu_time(table.bot)
            elapsed = await timed_turn(table)
            if number >= WARM_UP:
                times[name].append(elapsed)
                cpu[name] += cpu_time(table.bot) - before
    return {
        name: Timing(statistics.median(each), statistics.quantiles(each, n=100)[-1], cpu[name] / turns)
        for name, each in times.items()
    }


def cpu_time(bot):
    """In ms, over all its threads."""
    threads = Path(f"/proc/{bot.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6


def memory(bot, kind="VmRSS"):
    """In MB. VmHWM is the peak."""
    return int(re.search(rf"{kind}:\s+(\d+)", Path(f"/proc/{bot.pid}/status").read_text())[1]) * 1024 / 1e6
