"""Setting up bots and their fights."""

import asyncio
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.service.step import Call, Step, World
from bot.views.board import board_picture
from tests.loopback.distance import Distance
from tests.loopback.process import ROOT, Bot
from tests.loopback.server import Discord
from tests.loopback.stored import read
from tests.loopback.table import Table, someone
from tests.support.postgres import Postgres

OURS, OTHER = "", "other "  # what the names of their cells begin with
CHANNELS_A_SERVER = 5
_SYLLABLES = ("mi", "ra", "dan", "gor", "el", "tho", "bri", "ul", "ven", "sa", "kor", "ith", "pa", "zu")


class Bench(NamedTuple):
    database: Callable[[], dict]  # makes an empty one, and returns its settings
    other: Path | None = None  # another checkout, to compare with
    server: Postgres | None = None

    @asynccontextmanager
    async def bots(self, **settings):
        checkouts = {OURS: {}} | ({OTHER: {"checkout": self.other}} if self.other else {})
        async with AsyncExitStack() as stack:
            yield {
                whose: await stack.enter_async_context(running(**self.database(), **checkout, **settings))
                for whose, checkout in checkouts.items()
            }


@asynccontextmanager
async def running(files=None, *, is_distant=False, **settings):
    """A bot with a Discord and a folder of its own."""
    with TemporaryDirectory(prefix="highcard-benchmark-") as name:
        folder = Path(name)
        for file, data in (files or {}).items():
            (folder / file).write_bytes(data)
        distance = Distance(folder) if is_distant else None
        async with Discord(distance) as discord, Bot(discord, folder, **settings) as bot:
            yield bot


@asynccontextmanager
async def as_a_host_installs_it(**settings):
    """A bot whose environment lacks the test tools, some of which its libraries would load."""
    with TemporaryDirectory(prefix="highcard-benchmark-") as folder:
        uv = shutil.which("uv", path=Path(sys.executable).parent) or "uv"
        extras = ["--extra", "postgres"] if "database_url" in settings else []
        install = [uv, "sync", "--quiet", "--frozen", "--no-dev", "--python", sys.executable, *extras]
        subprocess.run(install, cwd=ROOT, env=os.environ | {"UV_PROJECT_ENVIRONMENT": folder}, check=True)
        async with running(python=Path(folder, "bin", "python"), **settings) as bot:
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


async def armed_fight(bot, foe_names=("Orcs x10", "Ogre", "Wolf")):
    """Usually seven seats, of which one is a mob of ten."""
    table = await Table.in_new_server(bot)
    await table.command("table setup", game="dcc")
    for name in ("Mira", "Pip", "Dagna", "Ulric"):
        sheet = {"luck": 12, "hp": 20, "ac": 13, "attacks": "Spear +2 (1d8+1)"}
        await table.command("character add", name=name, player=someone(), **sheet)
    foes = (f"{name} (ac 13, hp 8, atk club +1 (1d6))" for name in foe_names)
    deal = await table.command("deal", foes=", ".join(foes))
    assert table.channel.boards, deal.private_text
    await table.turn()  # a secret deal's board has no token to be edited by
    return table


async def with_a_wizard(table):
    """Mira casts, and has her saves."""
    sheet = "Fort +1, Ref +1, Will +1, Spell check +4; Spells: Sleep 1"
    edit = await table.command("character edit", character="Mira", sheet=sheet, **{"class": "wizard"})
    assert edit.public, edit.private_text
    return table


async def until_up(table, name):
    while not table.board.embeds[0]["footer"]["text"].startswith(f"{name} is up"):
        await table.turn()
    return table


async def fights(bot, count, prepare=dealt, **where):
    """Made a few servers at a time, so that there is no long queue."""
    tables = []
    while len(tables) < count:
        servers = [await bot.discord.add_server(CHANNELS_A_SERVER, **where) for _ in range(4)]
        tables += await asyncio.gather(*(prepare(Table(bot, each)) for server in servers for each in server))
    return tables


async def floor_like(table, trips, **settings):
    """The floor, to be entered, with this table's board in mid-round."""
    for _ in range(3):
        await table.turn()
    picture = board_picture(await load_fight(table))
    files = {"board.png": picture.data, "board.txt": table.board.embeds[0]["description"].encode()}
    return running(files, module="tests.benchmark.floor", trips=trips, **settings)


async def load_fight(table):
    call = Call(0, table.channel.guild, table.channel.id, table.gm)
    return await read(table.bot, lambda connection: Step(connection, call, World(time.time)).fight)
