"""/table, /history, /help and /forget-me."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import options
from bot.cogs.options import GameKey, only, suggest
from bot.delivery.replies import play, respond
from bot.delivery.service_bot import Interaction, name_of
from bot.rules.model.house_rules import Ace, Cards, First, Opener, Order, PointsRefill, Redeal
from bot.service.commands.common import suggestions
from bot.service.commands.table import erasure, exports, gms, history, tables
from bot.service.commands.table.tables import TOPICS, explain
from bot.service.outcome import Outcome
from bot.service.step import Call

Switch = Literal["on", "off"]


class Tables(commands.Cog):
    table = app_commands.Group(name="table", description="This channel's game, house rules and GMs")

    @table.command(description="Choose or change the game; in a thread, give it a table of its own (GM)")
    @app_commands.describe(game="Which game")
    async def setup(self, interaction: Interaction, game: GameKey) -> None:
        await play(interaction, tables.set_up, game=game)

    @table.command(description="See this table's house rules, or change them (GM)")
    @app_commands.rename(
        auto_deal="auto-deal",
        hero_points="hero-points",
        funnel_luck="funnel-luck",
        player_damage="player-damage",
        bleeding_out="bleeding-out",
        fleeting_luck="fleeting-luck",
        auto_skip="auto-skip",
        cards_only="cards-only",
        points_refill="points-refill",
    )
    @app_commands.describe(
        auto_deal="Deal the next round as soon as one ends",
        hero_points=only("how many hero points a new hero starts with", "boogie"),
        funnel_luck=only("level-0 characters gain Luck from Kings", "dcc"),
        cards="A card for each character, or one for all of a player's",
        pictures="Show the cards as a picture",
        pings="Ping whoever is up",
        player_damage="Players may hurt foes and heal each other, without waiting for the GM to agree",
        bleeding_out=only("at 0 HP a character bleeds out and dies; off, they are only down", "dcc"),
        fleeting_luck=only("Luck that comes with a natural 20 and goes with a natural 1", "dcc"),
        nudge="Remind whoever the table waits for after this long: 1m to 7d, or off",
        auto_skip="Skip a player who still has not played after a reminder, instead of telling the GM",
        cards_only="Show only cards, turns and the game's own points: no attacks, dice or foes' numbers",
        order=only("each actor picks who is next, or play counts down the cards", "any"),
        opener="In a hand-off, who opens a round: the best card, or whoever the last actor picks",
        ace=only("whether an Ace is above the King or below the 2", "any"),
        first=only("which card goes first", "any"),
        suits=only("the order that ties go in, such as spades, hearts, diamonds, clubs", "any"),
        jokers=only("two Jokers in the deck, which go before any other card", "any"),
        redeal=only("deal new cards each round, or once a fight", "any"),
        points=only("points for everyone to spend, such as Grit 3; or off", "any"),
        points_refill=only("when points go back up to their starting number", "boogie", "any"),
    )
    async def rules(
        self,
        interaction: Interaction,
        auto_deal: Switch | None = None,
        hero_points: app_commands.Range[int, 0, 20] | None = None,
        funnel_luck: Switch | None = None,
        cards: Cards | None = None,
        pictures: Switch | None = None,
        pings: Switch | None = None,
        player_damage: Switch | None = None,
        bleeding_out: Switch | None = None,
        fleeting_luck: Switch | None = None,
        nudge: app_commands.Range[str, 1, 40] | None = None,
        auto_skip: Switch | None = None,
        cards_only: Switch | None = None,
        order: Order | None = None,
        opener: Opener | None = None,
        ace: Ace | None = None,
        first: First | None = None,
        suits: app_commands.Range[str, 1, 60] | None = None,
        jokers: Switch | None = None,
        redeal: Redeal | None = None,
        points: app_commands.Range[str, 1, 60] | None = None,
        points_refill: PointsRefill | None = None,
    ) -> None:
        switches = {
            "auto_deal": auto_deal,
            "funnel_luck": funnel_luck,
            "pictures": pictures,
            "pings": pings,
            "player_damage": player_damage,
            "bleeding_out": bleeding_out,
            "fleeting_luck": fleeting_luck,
            "auto_skip": auto_skip,
            "cards_only": cards_only,
            "jokers": jokers,
        }
        given = {name: value == "on" for name, value in switches.items() if value}
        values = {
            "hero_points": hero_points,
            "cards": cards,
            "nudge": nudge,
            "order": order,
            "opener": opener,
            "ace": ace,
            "first": first,
            "suits": suits,
            "redeal": redeal,
            "points": points,
            "points_refill": points_refill,
        }
        changes = given | {name: value for name, value in values.items() if value is not None}
        if changes:
            await play(interaction, tables.set_rules, changes=changes)
        else:
            await play(interaction, tables.show)

    @table.command(
        description="Start a new game night, and reset the points that start afresh each night (GM)"
    )
    async def refresh(self, interaction: Interaction) -> None:
        await play(interaction, tables.refresh)

    @table.command(description="Add or remove a GM (GM, or Manage Server)")
    @app_commands.describe(
        user="The person to add or remove", remove="Remove them as a GM, instead of adding them"
    )
    async def gm(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        async def work(call: Call) -> Outcome:
            options.person(user)
            service = interaction.client.service
            return await service.run(call, gms.set_gm, user=user.id, name=name_of(user), remove=remove)

        await respond(interaction, work)

    @table.command(description="Save the table, or some characters, as a file")
    @app_commands.describe(
        format="json by default; csv opens in a spreadsheet",
        character="Only these characters, with commas between",
    )
    @app_commands.autocomplete(character=suggest(suggestions.anyone))
    async def export(
        self, interaction: Interaction, format: Literal["json", "csv"] = "json", character: str | None = None
    ) -> None:
        await play(interaction, exports.export, format=format, character=character)

    @table.command(
        description="Hand over this table's exports and log, then erase it for good (GM, or Manage Server)"
    )
    async def delete(self, interaction: Interaction) -> None:
        await play(interaction, exports.delete_table)

    @app_commands.command(description="See what has happened, newest first")
    @app_commands.describe(character="Only this character", file="Send the whole log as a Markdown file")
    @app_commands.autocomplete(character=suggest(suggestions.anyone))
    async def history(
        self, interaction: Interaction, character: str | None = None, file: bool = False
    ) -> None:
        if file:
            await play(interaction, history.as_file, character=character)
        else:
            await play(interaction, history.show, character=character)

    @app_commands.command(description="How this table's game works")
    @app_commands.describe(topic="Which page to open")
    @app_commands.choices(topic=[app_commands.Choice(name=topic, value=topic) for topic in TOPICS])
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        await play(interaction, explain, topic=topic)

    @app_commands.command(name="forget-me", description="Erase all that is stored about you, everywhere")
    async def forget_me(self, interaction: Interaction) -> None:
        await play(interaction, erasure.forget_me)
