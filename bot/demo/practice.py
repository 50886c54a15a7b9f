"""A practice channel with a GM, three players, their party and a round dealt."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass

import simcord

from bot.client import Highcard
from bot.rules.characters import dice_text
from bot.rules.games import GAMES, Game
from bot.rules.sheets import Sheet
from bot.service import sample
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


@asynccontextmanager
async def practice(game: str) -> AsyncIterator[Practice]:
    with tempfile.TemporaryDirectory(prefix="highcard-demo-") as folder:
        async with aclosing(Database(f"sqlite:///{folder}/demo.db")) as database:
            await migrate(database)
            service = Service(database)
            async with simcord.run(Highcard(service, shard_count=1), settle_timeout=30) as env:
                service.world = World(lambda: env.now().timestamp())  # the page shows times by this clock
                env.backend.bot_user.name = "Highcard"
                yield await _seat_everyone(env, GAMES[game])


async def _seat_everyone(env: simcord.Env, game: Game) -> Practice:
    guild = env.create_guild("Highcard demo")
    topic = "Type / for commands. Change who you are under Viewing as."
    channel = guild.create_text_channel("practice", topic=topic)
    gm = guild.add_member(env.create_user("Game master"))
    players = [guild.add_member(env.create_user(f"{sheet.name}'s player")) for sheet in sample.PARTY]
    await gm.slash(channel, "table setup", game=game.key)
    for player, sheet in zip(players, sample.PARTY, strict=True):
        await player.slash(channel, "character add", **_options(sheet, game))
    await gm.slash(channel, "deal", foes=sample.FOES)
    return Practice(env, channel, gm, players)


def _options(sheet: Sheet, game: Game) -> dict[str, object]:
    options: dict[str, object] = {"name": sheet.name}
    if game.has_luck:
        options |= {
            "class": sheet.class_name,
            "level": sheet.level,
            "agility": sheet.agility,
            "luck": sheet.luck,
        }
    if game.has_hero_points:
        options |= {ability.lower(): dice_text(dice) for ability, dice in sheet.abilities.items()}
        options["qualities"] = ", ".join(
            f"{phrase} {dice_text(dice)}" for phrase, dice in sheet.qualities or ()
        )
    return options
