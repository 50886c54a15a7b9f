"""/foe."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import options
from bot.cogs.options import Agility, ArmorClass, HitPoints, only, suggest
from bot.delivery.replies import play, respond
from bot.delivery.service_bot import Interaction
from bot.importers.reading import read_foes
from bot.rules.refusal import Refusal
from bot.service.commands.common import suggestions
from bot.service.commands.foes import editing, listing, prepared
from bot.service.commands.foes import foes as service
from bot.service.outcome import Outcome
from bot.service.step import Call

_prepared = suggest(prepared.list_names)


class Foes(commands.GroupCog, name="foe", description="The GM's foes"):
    @app_commands.command(description="Add foes to the fight (GM)")
    @app_commands.describe(foes=options.FOES)
    @app_commands.autocomplete(foes=_prepared)
    async def add(self, interaction: Interaction, foes: str) -> None:
        await play(interaction, service.add, foes=foes)

    @app_commands.command(name="import", description="Add foes from stat blocks or a list (GM)")
    @app_commands.describe(file="Text, a workbook or a Foundry actor; leave it out to paste instead")
    async def import_(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        async def work(call: Call) -> Outcome:
            if file is None:
                return await interaction.client.service.run(call, service.add_by_form)
            roster = await options.read_file(interaction, file, read_foes, service.add_read)
            return await interaction.client.service.run(call, service.add_read, roster=roster)

        await respond(interaction, work)

    @app_commands.command(
        name="list", description="See the foes' numbers and the prepared sets, privately (GM)"
    )
    async def list_(self, interaction: Interaction) -> None:
        await play(interaction, listing.show)

    @app_commands.command(
        description="Change a foe, unseen by the players. Give only its name to open a form (GM)"
    )
    @app_commands.describe(
        who="A foe, or members such as Orcs 1-3",
        name="The group's new name",
        hp="Hit points when unhurt; wounds are kept",
        ac=only("Armor Class", "dcc"),
        attacks=only("such as bite +3 (1d4 plus poison), or Club d6 (d6+d4)", "dcc", "savage-worlds"),
        agility=only("breaks ties between cards", "dcc"),
        parry=only("Parry", "savage-worlds"),
        toughness=only("Toughness, with armor", "savage-worlds"),
        down="True puts it down, whatever its hit points; False brings it back",
        sheet="Any other numbers, each after its name, as in a stat block",
    )
    @app_commands.autocomplete(who=suggest(suggestions.foes))
    async def edit(
        self,
        interaction: Interaction,
        who: str,
        name: str | None = None,
        hp: HitPoints | None = None,
        ac: ArmorClass | None = None,
        attacks: str | None = None,
        agility: Agility | None = None,
        parry: app_commands.Range[int, 1, 50] | None = None,
        toughness: app_commands.Range[int, 1, 50] | None = None,
        down: bool | None = None,
        sheet: str | None = None,
    ) -> None:
        given = {"ac": ac, "attacks": attacks, "agility": agility, "parry": parry, "toughness": toughness}
        typed = {key: str(value) for key, value in given.items() if value is not None}
        await play(
            interaction, editing.edit, foe=who, name=name, hp=hp, typed=typed, is_down=down, text=sheet
        )

    @app_commands.command(
        description="Save foes under a name, hidden from the players, to bring in later (GM)"
    )
    @app_commands.describe(
        name="Such as: Room 3",
        foes="A list or stat blocks; leave it out to paste",
        file="A file of foes, instead of typing them",
    )
    async def prepare(
        self,
        interaction: Interaction,
        name: str,
        foes: str | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        async def work(call: Call) -> Outcome:
            if file and foes:
                raise Refusal("That is both a list and a file. Give one of them.")
            roster = await options.read_file(interaction, file, read_foes, prepared.prepare) if file else None
            return await interaction.client.service.run(
                call, prepared.prepare, name=name, text=foes, roster=roster
            )

        await respond(interaction, work)

    @app_commands.command(description="Delete foes that you saved with /foe prepare (GM)")
    @app_commands.describe(name="The name that they were saved under")
    @app_commands.autocomplete(name=_prepared)
    async def forget(self, interaction: Interaction, name: str) -> None:
        await play(interaction, prepared.forget, name=name)
