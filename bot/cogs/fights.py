"""Dealing, turns, seats and marks."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import options
from bot.cogs.options import WHO, GameKey, Note, suggest
from bot.delivery.replies import play, respond
from bot.delivery.service_bot import Interaction
from bot.rules.model.marks import Until
from bot.service.commands.common import suggestions
from bot.service.commands.fights import fights, looking, marks, seats, turns, undo, waiting
from bot.service.commands.foes import prepared
from bot.service.commands.party import owners
from bot.service.outcome import Outcome
from bot.service.step import Call

_who = suggest(suggestions.woundable)


class Fights(commands.Cog):
    @app_commands.command(description="Start a fight, or deal its next round (GM)")
    @app_commands.describe(
        foes=options.FOES,
        players="Deal in only these: @mentions, or characters' names with commas between",
        surprised="Who is surprised this round: party, foes, or their names",
        game=options.GAME,
    )
    @app_commands.autocomplete(foes=suggest(prepared.list_names), surprised=suggest(suggestions.sides))
    async def deal(
        self,
        interaction: Interaction,
        foes: str | None = None,
        players: str | None = None,
        surprised: str | None = None,
        game: GameKey | None = None,
    ) -> None:
        async def work(call: Call) -> Outcome:
            mentioned = await options.mentioned_in(interaction, players, surprised)
            return await interaction.client.service.run(
                call,
                fights.deal,
                foes=foes,
                players=players,
                surprised=surprised,
                game=game,
                mentioned=mentioned,
            )

        await respond(interaction, work)

    @app_commands.command(description="End your turn")
    @app_commands.describe(
        who="Whose turn you mean to end; nothing happens if it is someone else's", note=options.NOTE
    )
    @app_commands.autocomplete(who=suggest(suggestions.acting))
    async def act(self, interaction: Interaction, who: str | None = None, note: Note | None = None) -> None:
        await play(interaction, turns.act, name=who, note=note)

    @app_commands.command(name="pass-to", description="End your turn and pick who is next")
    @app_commands.describe(
        who="Who goes next: a character or foe that has not acted this round", note=options.NOTE
    )
    @app_commands.autocomplete(who=suggest(suggestions.could_go_next))
    async def pass_to(self, interaction: Interaction, who: str, note: Note | None = None) -> None:
        await play(interaction, turns.pass_to, name=who, note=note)

    @app_commands.command(description="Join this fight")
    @app_commands.describe(character="Which of your characters")
    @app_commands.autocomplete(character=suggest(suggestions.unseated))
    async def join(self, interaction: Interaction, character: str | None = None) -> None:
        await play(interaction, seats.join, character=character)

    @app_commands.command(description="Leave this fight")
    @app_commands.describe(who="One of your characters; a GM may name anyone, or foes such as Orcs 1-3")
    @app_commands.autocomplete(who=suggest(suggestions.playable))
    async def leave(self, interaction: Interaction, who: str | None = None) -> None:
        await play(interaction, seats.leave, name=who)

    @app_commands.command(
        description="Keep your characters out of fights, or let someone play them. Use it again to return"
    )
    @app_commands.describe(
        player="The player who is away, if it is not you (GM)",
        cover="Who plays the characters in fights meanwhile",
    )
    async def away(
        self, interaction: Interaction, player: discord.User | None = None, cover: discord.User | None = None
    ) -> None:
        async def work(call: Call) -> Outcome:
            return await interaction.client.service.run(
                call, owners.away, player=player.id if player else None, cover=options.person(cover)
            )

        await respond(interaction, work)

    @app_commands.command(name="turns", description="See each fight in this server that is waiting for you")
    async def own_turns(self, interaction: Interaction) -> None:
        await play(interaction, waiting.turns)

    @app_commands.command(description="Post the cards and the turn order again, at the bottom of the channel")
    async def board(self, interaction: Interaction) -> None:
        await play(interaction, fights.show_board)

    @app_commands.command(
        description="See which cards have been drawn, your odds, and whether the cards and dice have run fair"
    )
    async def deck(self, interaction: Interaction) -> None:
        await play(interaction, looking.show_deck)

    @app_commands.command(description="Take back the last thing that was done in this channel")
    async def undo(self, interaction: Interaction) -> None:
        await play(interaction, undo.undo)

    @app_commands.command(description="End the fight, with a summary (GM)")
    @app_commands.describe(
        everywhere="Also end every fight in this table's channel and threads; that can't be undone"
    )
    async def end(self, interaction: Interaction, everywhere: bool = False) -> None:
        await play(interaction, fights.end, everywhere=everywhere)


class Marks(commands.Cog):
    @app_commands.command(description="Put a condition on someone")
    @app_commands.describe(
        who=WHO,
        what="A word or phrase: stunned, Bless +1",
        rounds="It ends with this many of their turns; by default it stays",
        damage="A number or dice, as each of their turns begins",
        skips="They lose those turns",
        until="Whether it ends with the fight, as by default, or stays on the character",
    )
    @app_commands.autocomplete(who=_who, what=suggest(suggestions.marks))
    async def mark(
        self,
        interaction: Interaction,
        who: str,
        what: str,
        rounds: app_commands.Range[int, 1, 100] | None = None,
        damage: str | None = None,
        skips: bool = False,
        until: Until | None = None,
    ) -> None:
        await play(
            interaction,
            marks.mark,
            name=who,
            what=what,
            rounds=rounds,
            damage=damage,
            skips=skips,
            until=until,
        )

    @app_commands.command(description="Lift a condition")
    @app_commands.describe(who=WHO, what="Which; by default all of them")
    @app_commands.autocomplete(who=_who, what=suggest(suggestions.marks))
    async def unmark(self, interaction: Interaction, who: str, what: str | None = None) -> None:
        await play(interaction, marks.unmark, name=who, what=what)
