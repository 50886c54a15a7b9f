"""/hold and /benny."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.options import only, suggest
from bot.delivery.replies import play
from bot.delivery.service_bot import Interaction
from bot.service.commands.common import suggestions
from bot.service.commands.savage_worlds import action_cards, bennies
from bot.service.commands.savage_worlds.bennies import Use

_playable = suggest(suggestions.playable)


class SavageWorlds(commands.Cog):
    benny = app_commands.Group(name="benny", description=only("spend or award Bennies", "savage-worlds"))

    @app_commands.command(description=only("go on Hold; or, if you are on Hold, act now", "savage-worlds"))
    @app_commands.describe(who="Which character or foe; by default your own")
    @app_commands.autocomplete(who=_playable)
    async def hold(self, interaction: Interaction, who: str | None = None) -> None:
        await play(interaction, action_cards.hold, name=who)

    @benny.command(description=only("spend a Benny", "savage-worlds"))
    @app_commands.rename(use="for")
    @app_commands.describe(
        use="What it buys; leave it out to only spend the Benny", character="Whose Benny; a GM may name a foe"
    )
    @app_commands.autocomplete(character=_playable)
    async def spend(self, interaction: Interaction, use: Use = "other", character: str | None = None) -> None:
        await play(interaction, bennies.spend, use=use, character=character)

    @benny.command(description=only("give or take Bennies (GM)", "savage-worlds"))
    @app_commands.describe(
        amount="How many; a negative number takes them away",
        character="A character, party, a Wild Card, or gm",
    )
    @app_commands.autocomplete(character=suggest(suggestions.usable_or_party))
    async def award(
        self, interaction: Interaction, amount: app_commands.Range[int, -99, 99], character: str | None = None
    ) -> None:
        await play(interaction, bennies.award, amount=amount, character=character)
