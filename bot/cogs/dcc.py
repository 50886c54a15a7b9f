"""DCC's commands: /burn-luck, /luck, /save, /cast, /rest, /queen and /move."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs import options
from bot.cogs.options import Note, only, suggest
from bot.delivery.replies import play
from bot.delivery.service_bot import Interaction
from bot.games.dcc.court_cards import MOVE_TWICE, SPARE_MOVE
from bot.games.dcc.sheet import SAVE_NAMES
from bot.service.commands.common import suggestions
from bot.service.commands.dcc import combat, recovery, saves, spells
from bot.service.commands.dcc import luck as service
from bot.service.commands.fights import turns


class Luck(commands.Cog):
    luck = app_commands.Group(name="luck", description=only("Luck awards and checks", "dcc"))

    @app_commands.command(name="burn-luck", description=only("burn Luck for a bonus", "dcc"))
    @app_commands.rename(ally="for")
    @app_commands.describe(
        points="How much Luck",
        permanent="For a thief or halfling: a bigger bonus, but the Luck never comes back",
        character=options.MINE,
        ally="The ally whom a halfling helps",
        note=options.NOTE,
    )
    @app_commands.autocomplete(character=suggest(suggestions.usable), ally=suggest(suggestions.anyone))
    async def burn_luck(
        self,
        interaction: Interaction,
        points: Range[int, 1, 24],
        permanent: bool | None = None,
        character: str | None = None,
        ally: str | None = None,
        note: Note | None = None,
    ) -> None:
        await play(
            interaction,
            service.burn,
            points=points,
            permanent=permanent,
            character=character,
            ally=ally,
            note=note,
        )

    @luck.command(description=only("give or take Luck (GM)", "dcc"))
    @app_commands.describe(
        amount="How much; a negative number takes Luck away",
        character="A character, or party for everyone",
        fleeting="Give Fleeting Luck instead, if that house rule is on",
    )
    @app_commands.autocomplete(character=suggest(suggestions.usable_or_party))
    async def award(
        self,
        interaction: Interaction,
        amount: Range[int, -24, 24],
        character: str | None = None,
        fleeting: bool = False,
    ) -> None:
        await play(interaction, service.award, amount=amount, character=character, fleeting=fleeting)

    @luck.command(description=only("roll a d20 at or under Luck", "dcc"))
    @app_commands.describe(character=options.MINE, party="Everyone at once, unluckiest first (GM)")
    @app_commands.autocomplete(character=suggest(suggestions.usable_or_party))
    async def check(
        self, interaction: Interaction, character: str | None = None, party: bool = False
    ) -> None:
        await play(interaction, service.check, character=character, party=party)

    @app_commands.command(
        description=only("rest, to heal and for thieves and halflings to regain Luck (GM)", "dcc")
    )
    @app_commands.rename(bed_rest="bed-rest")
    @app_commands.describe(
        nights="How many; 1 by default", bed_rest="Whole days in bed, which heal twice as fast"
    )
    async def rest(
        self, interaction: Interaction, nights: Range[int, 1, 365] = 1, bed_rest: bool = False
    ) -> None:
        await play(interaction, recovery.rest, nights=nights, bed_rest=bed_rest)


class SpellsAndSaves(commands.Cog):
    @app_commands.command(description=only("roll saving throws, for several at once", "dcc"))
    @app_commands.describe(
        who=options.WHO,
        kind="Which save",
        dc="The total needed to succeed",
        damage="Rolled once for all: 3d6, or 1d4 Stamina",
        half="Whether a success takes half the damage, as by default, or none",
        mark="A condition on a failure: prone; poisoned until cured; asleep for 3 rounds, loses turns",
    )
    @app_commands.autocomplete(who=suggest(saves.saver_names))
    async def save(
        self,
        interaction: Interaction,
        who: str,
        kind: Literal["fortitude", "reflex", "will"],
        dc: Range[int, 1, 99],
        damage: str = "",
        half: bool = True,
        mark: str = "",
    ) -> None:
        save = next(save for save, name in SAVE_NAMES.items() if name.lower() == kind)
        await play(interaction, saves.save, call=saves.Call(who, save, dc, damage, half, mark))

    @app_commands.command(description=only("roll a spell check. Leave out the spell to open a form", "dcc"))
    @app_commands.describe(
        spell="One of yours, or Lay on hands or Turn unholy",
        character=options.MINE,
        burn="Spellburn, such as Str 2, Sta 1",
        level="The spell's level, if it is not on the sheet",
        bonus="A number, dice, or a step on the dice chain such as +1d",
        note=options.NOTE,
    )
    @app_commands.autocomplete(spell=suggest(spells.spell_names), character=suggest(suggestions.usable))
    async def cast(
        self,
        interaction: Interaction,
        spell: str | None = None,
        character: str | None = None,
        burn: str | None = None,
        level: Range[int, 1, 5] | None = None,
        bonus: str | None = None,
        note: Note | None = None,
    ) -> None:
        await play(
            interaction,
            spells.cast,
            spell=spell,
            character=character,
            burn=burn,
            level=level,
            bonus=bonus,
            note=note,
        )


class CourtCards(commands.Cog):
    @app_commands.command(description=only("choose what your Queen gives you this round", "dcc"))
    @app_commands.describe(
        choice="Two moves, or no move and an extra d20 action die", who="Who has the Queen; by default you"
    )
    @app_commands.autocomplete(who=suggest(suggestions.holders(MOVE_TWICE)))
    async def queen(
        self, interaction: Interaction, choice: Literal["move-twice", "extra-d20"], who: str | None = None
    ) -> None:
        await play(interaction, turns.make_move, move=choice, name=who)

    @app_commands.command(description=only("use the spare move that your Jack or Queen gives you", "dcc"))
    @app_commands.describe(who="Who has the card; by default you")
    @app_commands.autocomplete(who=suggest(suggestions.holders(SPARE_MOVE)))
    async def move(self, interaction: Interaction, who: str | None = None) -> None:
        await play(interaction, turns.make_move, move=SPARE_MOVE.key, name=who)


def add_morale(foe: app_commands.Group) -> None:
    """Adds DCC's morale command, which stands under /foe."""

    @foe.command(
        name="morale", description=only("roll a foe's morale, a d20 and Will against 11 (GM)", "dcc")
    )
    @app_commands.describe(who="A foe or group", bonus="A bonus or penalty to the roll")
    @app_commands.autocomplete(who=suggest(suggestions.foes))
    async def check(interaction: Interaction, who: str, bonus: Range[int, -4, 4] = 0) -> None:
        await play(interaction, combat.check, name=who, bonus=bonus)


COGS = (Luck, CourtCards, SpellsAndSaves)
