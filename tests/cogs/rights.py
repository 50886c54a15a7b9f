"""Finding out who may do a thing, by letting everyone try."""

import re
import sqlite3
from collections import defaultdict
from contextlib import closing

# ann plays Mira, who is up; bob is another player; stranger is in the server but not the game.
ANYONE, PLAYERS, OWNER, GM = "stranger bob ann gm", "bob ann gm", "ann gm", "gm"


class Table:
    """One fight, put back as it was before each attempt."""

    def __init__(self, server):
        self.server = server
        self._saved = defaultdict(lambda: sqlite3.connect(":memory:"))
        self.abroad = server.env.create_guild("Abroad").create_text_channel("table")
        server.member("outsider", self.abroad.guild)
        server.member("stranger")
        server.member("admin", manages_server=True)

    async def start_abroad(self, game):
        await self.server.type(self.server.people["outsider"], f"/deal game:{game} foes:Rat", self.abroad)

    def save(self, moment="before"):
        with closing(sqlite3.connect(self.server.database.path)) as live:
            live.backup(self._saved[moment])

    def restore(self, moment="before"):
        with closing(sqlite3.connect(self.server.database.path)) as live:
            self._saved[moment].backup(live)

    def start_from(self, moment):
        self.restore(moment)
        self.save()

    async def who_may(self, attempt):
        """Those for whom it did something: changed the game, posted, asked or showed."""
        allowed = set()
        for name in ("stranger", "admin", "bob", "ann", "gm"):
            self.restore()
            before = await self.server.stored()
            seen = await attempt(self.server.people[name])
            shown = any(
                m.content.startswith("**") or m.embeds or m.components or m.attachments for m in seen.messages
            )
            if seen.public or shown or seen.result.modal or "Nothing was changed." in seen.private:
                allowed.add(name)
            else:
                assert await self.server.stored() == before
        return allowed

    async def check_outsider(self, attempt):
        """Someone in another server, who is GM of a table there, learns and changes nothing here."""
        self.restore()
        before = await self._ours()
        seen = await attempt(self.server.people["outsider"], self.abroad)
        assert await self._ours() == before
        shown = str([(m.content, m.embeds, m.components) for m in seen.messages]) + str(seen.result.modal)
        assert "Pip" not in shown.replace("“Pip”", "")
        assert "Luck 12" not in re.sub(r"Int \d+, Luck \d+ ·", "", shown)  # but for their own peasants'

    async def _ours(self):
        stored = await self.server.stored("tables", "characters", "channels", "journal", "pending")
        return [row for rows in stored for row in rows if self.server.channel.id in row]


def expected(names):
    return set(names.split()) | ({"admin"} if "stranger" in names else set())
