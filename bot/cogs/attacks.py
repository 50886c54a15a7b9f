"""/attack."""

from discord import app_commands
from discord.ext import commands

from bot.cogs import options
from bot.cogs.options import Note, only, suggest
from bot.delivery.replies import play
from bot.delivery.service_bot import Interaction
from bot.service.commands.attacks import attacks
from bot.service.commands.common import suggestions


class Attacks(commands.Cog):
    @app_commands.command(
        description=only("roll to hit, and deal the damage", "boogie", "dcc", "savage-worlds")
    )
    @app_commands.rename(means="with")
    @app_commands.describe(
        target="One or more: Orcs 2, all Orcs, Mira, Pip, or at random",
        means="A weapon or ability from the sheet, or a new weapon with its dice",
        who="Who attacks, if not your character whose turn it is. A GM may also type trap",
        bonus="Added to the roll, such as +2 or d4; +1d rolls the next bigger die",
        points=only("hero points, for extra dice in a pool", "boogie"),
        vs="What to roll against, in place of the target's own defence",
        note=options.NOTE,
    )
    @app_commands.autocomplete(
        target=suggest(suggestions.attackable),
        means=suggest(suggestions.weapons),
        who=suggest(suggestions.playable),
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str | None = None,
        means: str | None = None,
        who: str | None = None,
        bonus: str | None = None,
        points: app_commands.Range[int, 0, 99] | None = None,
        vs: str | None = None,
        note: Note | None = None,
    ) -> None:
        given: dict[str, str | int | None] = {"bonus": bonus, "points": points}
        typed = {key: value for key, value in given.items() if value}
        await play(
            interaction, attacks.attack, name=who, target=target, means=means, options=typed, vs=vs, note=note
        )
