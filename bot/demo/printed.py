"""highcard demo --print: a round of each game, played by slash commands and shown as the channel sees it."""

import io
import re
import sys
from collections.abc import Sequence

import discord
import simcord

from bot.demo.practice import Practice, practice
from bot.games import GAMES
from bot.rules.game.game import Game
from bot.service.taps import PICK
from bot.views.controls import read_id


async def print_rounds(games: Sequence[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has the suits
    for key in games:
        print(f"=== {GAMES[key].title} ({key}) ===\n")
        async with practice(key) as table:
            await _Round(table).play(GAMES[key])


class _Round:
    def __init__(self, table: Practice) -> None:
        self._table = table
        self._seen = 0

    async def play(self, game: Game) -> None:
        table = self._table
        self._print_news()
        players = dict(zip(game.sample_party, table.players, strict=True))
        for example in (example for part in game.parts for example in part.examples):
            await self._type(players[example.character], example.command, **example.options)
        while not self._offered("deal"):
            if picks := self._offered(PICK):
                await self._type(self._whose_turn(), "pass-to", who=picks[-1].removeprefix("→ "))
            else:
                await self._type(self._whose_turn(), "act")
        await self._type(table.gm, "end")

    async def _type(self, person: simcord.MemberActor, command: str, **options: object) -> None:
        print(f"{person.name}> /{command}", *(f"{name}:{value}" for name, value in options.items()))
        result = await person.slash(self._table.channel, command, **options)
        if len(self._public()) == self._seen and result.response:
            raise RuntimeError(f"The demo's /{command} was refused: {result.response.content}")
        self._print_news()

    def _public(self) -> list[discord.Message]:
        return [message for message in self._table.channel.history() if not message.flags.ephemeral]

    def _offered(self, action: str) -> list[str]:
        """Returns the labels of the newest message's buttons for that action."""
        ids = ((each.label or "", read_id(each.custom_id or "")) for each in _buttons(self._public()[-1]))
        return [label for label, id_ in ids if id_ and id_[0] == action]

    def _whose_turn(self) -> simcord.MemberActor:
        pinged = next(message.raw_mentions for message in reversed(self._public()) if message.raw_mentions)
        return next(person for person in self._table.everyone if person.id in pinged)

    def _print_news(self) -> None:
        messages = self._public()
        for message in messages[self._seen :]:
            lines = message.content.splitlines()
            for embed in message.embeds:
                text = f"{embed.title}\n{embed.description}\n{embed.footer.text}"
                lines += [f"| {line}" for line in text.splitlines()]
            lines += [" ".join(f"[{each.label}]" for each in _buttons(message))] if message.components else []
            print("".join(f"  {self._readable(line)}\n" for line in lines))
        self._seen = len(messages)

    def _readable(self, line: str) -> str:
        for person in self._table.everyone:
            line = line.replace(person.mention, f"@{person.name}")
        return re.sub(r"\*|~~|\\|[\u200b\ufe0e]", "", line)


def _buttons(message: discord.Message) -> list[discord.Button]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [child for row in rows for child in row.children if isinstance(child, discord.Button)]
