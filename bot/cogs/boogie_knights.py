"""/hero-point."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs import options
from bot.cogs.options import Note, only, suggest
from bot.delivery.replies import play
from bot.delivery.service_bot import Interaction
from bot.service.commands import boogie_knights
from bot.service.commands.common import suggestions

_mine = app_commands.autocomplete(character=suggest(suggestions.usable))


class HeroPoints(
    commands.GroupCog, name="hero-point", description=only("spend or award hero points", "boogie")
):
    @app_commands.command(description=only("spend hero points for extra dice, and roll the pool", "boogie"))
    @app_commands.describe(
        pool="The dice to roll, such as d8+d6, or cool + rodeo clown",
        points="How many to spend; 1 by default",
        vs=options.VS,
        character=options.MINE,
        note=options.NOTE,
    )
    @_mine
    async def roll(
        self,
        interaction: Interaction,
        pool: str,
        points: Range[int, 0, 99] = 1,
        vs: str | None = None,
        character: str | None = None,
        note: Note | None = None,
    ) -> None:
        await play(
            interaction, boogie_knights.roll, pool=pool, points=points, vs=vs, character=character, note=note
        )

    @app_commands.command(
        description=only("spend a hero point to regain hit points, half an ability's die", "boogie")
    )
    @app_commands.describe(track="Which hit points", character=options.MINE)
    @_mine
    async def heal(
        self,
        interaction: Interaction,
        track: Literal["Kung-Fu", "Brains", "Cool"],
        character: str | None = None,
    ) -> None:
        await play(interaction, boogie_knights.heal, track=track, character=character)

    @app_commands.command(
        description=only("spend hero points without a roll, for when you roll real dice", "boogie")
    )
    @app_commands.describe(points="How many; 1 by default", note=options.NOTE, character=options.MINE)
    @_mine
    async def spend(
        self,
        interaction: Interaction,
        points: Range[int, 1, 99] = 1,
        note: Note | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, boogie_knights.spend, points=points, note=note, character=character)

    @app_commands.command(description=only("give or take hero points (GM)", "boogie"))
    @app_commands.describe(
        amount="How many; a negative number takes them away", character="A character, or party for everyone"
    )
    @app_commands.autocomplete(character=suggest(suggestions.usable_or_party))
    async def award(
        self, interaction: Interaction, amount: Range[int, -99, 99], character: str | None = None
    ) -> None:
        await play(interaction, boogie_knights.award, amount=amount, character=character)


COGS = (HeroPoints,)
