"""/character and /count."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs import options
from bot.cogs.options import Agility, ArmorClass, GameKey, HitPoints, only, suggest
from bot.delivery.replies import play, respond
from bot.delivery.service_bot import Interaction
from bot.importers.reading import read_characters
from bot.rules.game.edits import Edit
from bot.rules.model.holders import MAX_COUNT
from bot.service.commands.common import suggestions
from bot.service.commands.dcc import levels, peasants
from bot.service.commands.party import characters, counters, imports
from bot.service.outcome import Outcome
from bot.service.step import Call

Level = Range[int, 0, 20]
Defence = Range[int, 1, 50]
Score = Range[int, 0, 24]

_CLASS = only("any class; thief and halfling burn Luck in their own ways", "dcc")
_HP = only("hit points when unhurt", "dcc", "dragonbane", "year-zero", "any")
_ABILITY = only("d4 to d12, or d12 and a second die", "boogie")
_SHEET = {
    "name": "Up to 32 characters",
    "class_name": _CLASS,
    "level": only("total levels; 0 in a funnel", "dcc"),
    "agility": only("breaks ties between cards", "dcc"),
    "luck": only("current Luck", "dcc"),
    "hp": _HP,
    "ac": only("Armor Class", "dcc"),
    "attacks": only("weapons, such as Spear +2 (1d8+1) or Sword d8 (d8+d6)", "dcc", "savage-worlds"),
    "kung_fu": _ABILITY,
    "brains": _ABILITY,
    "cool": _ABILITY,
    "qualities": only("such as Rodeo Clown d4, Disco King d8", "boogie"),
    "edges": only("Edges, heroic abilities or talents", "savage-worlds", "dragonbane", "year-zero"),
    "parry": only("Parry", "savage-worlds"),
    "toughness": only("Toughness, with armor", "savage-worlds"),
    "bennies": only("current Bennies", "savage-worlds"),
    "text": "Anything else from the sheet: a name and then its value, with commas between",
    "player": "Whose it is, if not yours (GM)",
}
_mine = app_commands.autocomplete(character=suggest(suggestions.editable))


def _typed(**given: str | int | None) -> dict[str, str | int]:
    """Returns the options that were given, under the names that Discord shows."""
    names = {"class_name": "class", "kung_fu": "kung-fu"}
    return {names.get(name, name): value for name, value in given.items() if value is not None}


class Characters(commands.GroupCog, name="character", description="Make, change and look at characters"):
    @app_commands.command(description="Make a character. Only the name is needed")
    @app_commands.rename(class_name="class", kung_fu="kung-fu", text="sheet")
    @app_commands.describe(**_SHEET, game=options.GAME)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        class_name: str | None = None,
        level: Level | None = None,
        agility: Agility | None = None,
        luck: Score | None = None,
        hp: HitPoints | None = None,
        ac: ArmorClass | None = None,
        attacks: str | None = None,
        kung_fu: str | None = None,
        brains: str | None = None,
        cool: str | None = None,
        qualities: str | None = None,
        edges: str | None = None,
        parry: Defence | None = None,
        toughness: Defence | None = None,
        bennies: Range[int, 0, 99] | None = None,
        player: discord.User | None = None,
        game: GameKey | None = None,
        text: str | None = None,
    ) -> None:
        async def work(call: Call) -> Outcome:
            typed = _typed(class_name=class_name, level=level, agility=agility, luck=luck, hp=hp, ac=ac)
            typed |= _typed(attacks=attacks, kung_fu=kung_fu, brains=brains, cool=cool, qualities=qualities)
            typed |= _typed(edges=edges, parry=parry, toughness=toughness, bennies=bennies)
            sheet = Edit(name, player=options.person(player))
            return await interaction.client.service.run(
                call, characters.add, sheet=sheet, text=text, game=game, typed=typed
            )

        await respond(interaction, work)

    @app_commands.command(description=only("roll up level-0 characters for a funnel", "dcc"))
    @app_commands.describe(count="How many; four if you leave it out")
    async def roll(
        self, interaction: Interaction, count: Range[int, 1, peasants.MOST] = peasants.USUAL
    ) -> None:
        await play(interaction, peasants.roll, count=count)

    @app_commands.command(
        description="Change a character. Give only the character to open their sheet in a form"
    )
    @app_commands.rename(
        class_name="class",
        kung_fu="kung-fu",
        base_luck="base-luck",
        luck_die="luck-die",
        hero_points="hero-points",
        text="sheet",
    )
    @app_commands.describe(
        character="Which character; to bench several, put commas between",
        **_SHEET,
        base_luck=only("the full Luck that a thief or halfling regains with rest", "dcc"),
        luck_die=only("the die rolled for each point of Luck burned, such as d5; or the word default", "dcc"),
        hero_points=only("current hero points", "boogie"),
        benched="True leaves the character out of new fights",
    )
    @_mine
    async def edit(
        self,
        interaction: Interaction,
        character: str,
        name: str | None = None,
        class_name: str | None = None,
        level: Level | None = None,
        agility: Agility | None = None,
        luck: Score | None = None,
        hp: HitPoints | None = None,
        ac: ArmorClass | None = None,
        attacks: str | None = None,
        kung_fu: str | None = None,
        brains: str | None = None,
        cool: str | None = None,
        qualities: str | None = None,
        edges: str | None = None,
        parry: Defence | None = None,
        toughness: Defence | None = None,
        bennies: Range[int, 0, 99] | None = None,
        player: discord.User | None = None,
        base_luck: Score | None = None,
        luck_die: str | None = None,
        hero_points: Range[int, 0, 99] | None = None,
        benched: bool | None = None,
        text: str | None = None,
    ) -> None:
        async def work(call: Call) -> Outcome:
            typed = _typed(class_name=class_name, level=level, agility=agility, luck=luck, hp=hp, ac=ac)
            typed |= _typed(attacks=attacks, kung_fu=kung_fu, brains=brains, cool=cool, qualities=qualities)
            typed |= _typed(edges=edges, parry=parry, toughness=toughness, bennies=bennies)
            more = {"max luck": base_luck, "luck die": luck_die, "hero points": hero_points}
            values = {key: str(value) for key, value in more.items() if value is not None}
            sheet = Edit(name, values, player=options.person(player), benched=benched)
            return await interaction.client.service.run(
                call, characters.edit, character=character, sheet=sheet, text=text, typed=typed
            )

        await respond(interaction, work)

    @app_commands.command(description="See a sheet, with the latest changes to its points")
    @app_commands.describe(character=options.MINE)
    @app_commands.autocomplete(character=suggest(suggestions.anyone))
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        await play(interaction, characters.show, character=character)

    @app_commands.command(name="list", description="See the party")
    async def list_(self, interaction: Interaction) -> None:
        await play(interaction, characters.show_party)

    @app_commands.command(
        name="level-up", description=only("raise a character, or the party's survivors, one level", "dcc")
    )
    @app_commands.rename(class_name="class")
    @app_commands.describe(
        character="A character; a GM may type party for everyone", class_name=_CLASS, hp=_HP
    )
    @app_commands.autocomplete(character=suggest(suggestions.editable_or_party))
    async def level_up(
        self,
        interaction: Interaction,
        character: str,
        class_name: str | None = None,
        hp: HitPoints | None = None,
    ) -> None:
        await play(interaction, levels.level_up, character=character, class_name=class_name, hp=hp)

    @app_commands.command(description="Remove characters by name, or all those that are dead")
    @app_commands.describe(
        character="One or more names, or the word dead for all your dead characters (for a GM, everyone's)",
        player="Remove only this player's dead characters (GM)",
    )
    @app_commands.autocomplete(character=suggest(suggestions.editable_or_dead))
    async def remove(
        self, interaction: Interaction, character: str, player: discord.User | None = None
    ) -> None:
        await play(interaction, characters.remove, character=character, player=player.id if player else None)

    @app_commands.command(
        name="import", description="Bring characters from a generator, Foundry or a spreadsheet"
    )
    @app_commands.describe(
        file="Text, JSON, CSV or a workbook; leave it out to paste instead", player="Whose they are (GM)"
    )
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        player: discord.User | None = None,
    ) -> None:
        async def work(call: Call) -> Outcome:
            service, owner = interaction.client.service, options.person(player)
            if file is None:
                return await service.run(call, imports.paste, player=owner)
            roster = await options.read_file(interaction, file, read_characters, imports.bring_in)
            return await service.run(call, imports.bring_in, roster=roster, player=owner)

        await respond(interaction, work)


class Counters(commands.Cog):
    @app_commands.command(description="Keep count of anything: XP, coins, arrows, a doom clock")
    @app_commands.rename(most="max")
    @app_commands.describe(
        what="Such as XP or Arrows; a new name starts a counter",
        who="One or more characters; a GM may type party for each of them, or table for a shared one",
        by="How much to add or take away, such as 5, -1 or 2d6",
        to="Its new number, or dice",
        most="The most that it can hold; 0 for no maximum",
        refills="When it goes back to its maximum: each fight, rest or game night",
    )
    @app_commands.autocomplete(what=suggest(counters.names_in_use), who=suggest(counters.keepers_offered))
    async def count(
        self,
        interaction: Interaction,
        what: str,
        who: str | None = None,
        by: str | None = None,
        to: str | None = None,
        most: Range[int, 0, MAX_COUNT] | None = None,
        refills: Literal["never", "fight", "rest", "night"] | None = None,
    ) -> None:
        await play(interaction, counters.count, what=what, who=who, by=by, to=to, most=most, refills=refills)
