"""/swap."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.options import only, suggest
from bot.delivery.replies import play
from bot.delivery.service_bot import Interaction
from bot.service.commands import ten_cards
from bot.service.commands.common import suggestions


class Swaps(commands.Cog):
    @app_commands.command(description=only("trade cards", "dragonbane", "year-zero"))
    @app_commands.rename(other="with")
    @app_commands.describe(other="Whose card you take", who="Whose card you give; by default your own")
    @app_commands.autocomplete(other=suggest(suggestions.seats), who=suggest(suggestions.playable))
    async def swap(self, interaction: Interaction, other: str, who: str | None = None) -> None:
        await play(interaction, ten_cards.swap, other=other, name=who)
