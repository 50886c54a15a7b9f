"""A practice channel with a GM, the sample party and a round dealt, and serving it as a page on loopback."""

import os
import sys
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, replace

import discord
import simcord

from bot.client import Highcard
from bot.games import GAMES
from bot.rules.game.game import Game
from bot.service.service import Service
from bot.service.step import World
from bot.storage.database import Database
from bot.storage.migrate import migrate


@dataclass(frozen=True, slots=True)
class Practice:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: list[simcord.MemberActor]

    @property
    def everyone(self) -> list[simcord.MemberActor]:
        return [self.gm, *self.players]


class _PracticeBot(Highcard):
    """Does nothing in the 5 s that simcord allows for a start, which a busy machine would overrun."""

    has_started = False

    async def setup_hook(self) -> None:
        await super().setup_hook()
        if self._registering:
            await self._registering
        self.command_ids = {}  # the page would show a command's mention as it is written

    def dispatch(self, event: str, /, *args: object, **arguments: object) -> None:
        if self.has_started:
            super().dispatch(event, *args, **arguments)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.dispatch("ready")  # from one of simcord's events, so that it owns and ends the loops that start


@asynccontextmanager
async def practice(game: str, world: World | None = None) -> AsyncIterator[Practice]:
    with tempfile.TemporaryDirectory(prefix="highcard-demo-") as folder:
        async with aclosing(Database(f"sqlite:///{folder}/demo.db")) as database:
            await migrate(database)
            service = Service(database, world)
            bot = _PracticeBot(service, shard_count=1)
            async with simcord.run(bot, settle_timeout=60) as env:
                bot.has_started = True
                # The page shows times by this clock.
                service.world = replace(service.world, now=lambda: env.now().timestamp())
                env.backend.bot_user.name = "Highcard"
                yield await _seat_everyone(env, GAMES[game])


async def _seat_everyone(env: simcord.Env, game: Game) -> Practice:
    guild = env.create_guild("Highcard demo")
    topic = "Type / for commands. Change who you are under Viewing as."
    channel = guild.create_text_channel("practice", topic=topic)
    gm = guild.add_member(env.create_user("Game master"))
    players = [guild.add_member(env.create_user(f"{name}'s player")) for name in game.sample_party]
    await gm.slash(channel, "table setup", game=game.key)
    for player, (name, typed) in zip(players, game.sample_party.items(), strict=True):
        await player.slash(channel, "character add", name=name, **typed)
    await gm.slash(channel, "deal", foes=game.sample_foes)
    return Practice(env, channel, gm, players)


async def serve(game: str, *, open_browser: bool) -> None:
    async with (
        practice(game) as table,
        table.env.preview(table.channel, viewers=table.everyone, layout="channel") as page,
    ):
        print(f"The demo is at {page.url}\nNothing in it is kept. Press Ctrl+C to stop.", flush=True)
        if open_browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        await page.wait_closed()


def _has_screen() -> bool:
    """Returns whether there is a display. Without one, webbrowser would start a text browser here."""
    return sys.platform != "linux" or any(
        name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
