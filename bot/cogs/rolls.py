"""/roll, /attack, /damage and /heal."""

from discord import app_commands
from discord.ext import commands

from bot.cogs import options
from bot.cogs.options import Note, TrackName, only, suggest
from bot.delivery.replies import play
from bot.delivery.service_bot import Interaction
from bot.service.commands.attacks import attacks, hit_points
from bot.service.commands.common import suggestions
from bot.service.commands.rolls import called

_TRACK = "Which hit points, if there are several kinds; or which ability score"


class Dice(commands.Cog):
    @app_commands.command(description="Roll dice")
    @app_commands.describe(
        dice="Such as d20+3, 4d6kh3, or a name from your sheet",
        vs=options.VS,
        character="Which character, if not your only one. A GM can call on party, or on several names",
        note=options.NOTE,
        private="Only you see it",
    )
    @app_commands.autocomplete(character=suggest(suggestions.usable_or_party))
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        vs: str | None = None,
        character: str | None = None,
        note: Note | None = None,
        private: bool = False,
    ) -> None:
        await play(
            interaction,
            called.roll_or_call,
            pool=dice,
            vs=vs,
            character=character,
            note=note,
            private=private,
        )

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


class Attacks(commands.Cog):
    @app_commands.command(
        description=only("roll to hit, and deal the damage", "boogie", "dcc", "savage-worlds")
    )
    @app_commands.rename(means="with")
    @app_commands.describe(
        target="One or more: Orcs 2, all Orcs, Mira, Pip, or at random",
        means="A weapon or ability from the sheet, or a new weapon with its dice",
        who="Who attacks, if not your character whose turn it is. Where the game has traps: trap",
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
