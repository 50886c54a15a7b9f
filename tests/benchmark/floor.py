"""The least that any discord.py bot must do for a turn: one durable write, and two calls to Discord."""

import io
import os
import sqlite3
import sys
from pathlib import Path

import discord

from tests.loopback.launcher import redirect


class Floor(discord.Client):
    """Posts a ready-made board: the embed and the picture of one of Highcard's own."""

    def __init__(self, text, picture):
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None, shard_id=0, shard_count=1)
        self._picture = picture
        self._embed = discord.Embed(description=text).set_image(url="attachment://table.png")
        self._database = sqlite3.connect("floor.db")
        self._database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        self._database.execute("CREATE TABLE turns (id INTEGER PRIMARY KEY)")

    async def setup_hook(self):
        self._view = discord.ui.View().add_item(discord.ui.Button(label="End turn", custom_id="turn"))
        self._view.stop()

    async def on_interaction(self, interaction):
        with self._database:
            self._database.execute("INSERT INTO turns VALUES (?)", (interaction.id,))
        if interaction.message:
            await interaction.response.edit_message(embed=None, view=None, attachments=[])
        send = interaction.followup.send if interaction.message else interaction.response.send_message
        file = discord.File(io.BytesIO(self._picture), "table.png")
        await send("Next.", embed=self._embed, view=self._view, file=file)
        print(f"took 0 ms (interaction {interaction.id})", flush=True)


if __name__ == "__main__":
    redirect(int(sys.argv[1]))
    floor = Floor(Path("board.txt").read_text(), Path("board.png").read_bytes())
    floor.run(os.environ["DISCORD_TOKEN"], log_handler=None)
