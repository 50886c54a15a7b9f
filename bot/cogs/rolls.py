"""/roll, /damage and /heal."""

from discord import app_commands
from discord.ext import commands

from bot.cogs import options
from bot.cogs.options import Note, TrackName, only, suggest
from bot.delivery.replies import play
from bot.delivery.service_bot import Interaction
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import suggestions
from bot.service.commands.rolls import rolls

_TRACK = "Which hit points, if there are several kinds; or which ability score"


class Dice(commands.Cog):
    @app_commands.command(description="Roll dice")
    @app_commands.describe(
        dice="Such as d20+3, 4d6kh3, or a name from your sheet",
        vs=options.VS,
        character=options.MINE,
        note=options.NOTE,
        private="Only you see it",
    )
    @app_commands.autocomplete(character=suggest(suggestions.usable))
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        vs: str | None = None,
        character: str | None = None,
        note: Note | None = None,
        private: bool = False,
    ) -> None:
        await play(interaction, rolls.roll, pool=dice, vs=vs, character=character, note=note, private=private)

    @app_commands.command(description="Take hit points away")
    @app_commands.describe(
        who=options.WHO,
        amount="A number, or dice",
        track=_TRACK,
        ignores_armor=only("their armor does not count", "dragonbane", "savage-worlds"),
    )
    @app_commands.rename(ignores_armor="ignore-armor")
    @app_commands.autocomplete(who=suggest(suggestions.woundable))
    async def damage(
        self,
        interaction: Interaction,
        who: str,
        amount: str,
        track: TrackName | None = None,
        ignores_armor: bool = False,
    ) -> None:
        await play(
            interaction, hit_points.damage, name=who, amount=amount, track=track, ignores_armor=ignores_armor
        )

    @app_commands.command(description="Give hit points back")
    @app_commands.describe(who=options.WHO, amount="A number, dice, or the word full", track=_TRACK)
    @app_commands.autocomplete(who=suggest(suggestions.woundable))
    async def heal(
        self, interaction: Interaction, who: str, amount: str, track: TrackName | None = None
    ) -> None:
        await play(interaction, hit_points.heal, name=who, amount=amount, track=track)
