"""Plays a scene on the loopback Discord, up to its last line."""

import asyncio
from collections import Counter
from itertools import pairwise

from bot.storage import journal, schema
from bot.views.text import event_lines
from tests.host.audit import eventually, saved, saved_in
from tests.host.scenes import SCENES
from tests.loopback.server import CLICK, COMMAND, FORM
from tests.loopback.store import PATIENCE, Interaction
from tests.loopback.stored import change_channels, read
from tests.loopback.table import Table, someone
from tests.loopback.typing_in import filled, read_line, typed
from tests.support.whims import action_of

_SEED = "scenes"  # it deals no Joker, and puts a hero first
_TRIES = 300  # for a button that the dice must offer
_ANY_BURN = "hc:burn:0"  # the board's own, which is there even after a natural 1


class Stage:
    def __init__(self, table, name):
        self.table, self.name, self._ann = table, name, someone()
        self._last = None

    @classmethod
    async def set(cls, bot, name):
        stage, scene = cls(await Table.in_new_server(bot), name), SCENES[name]
        await eventually(bot, lambda _: bot.discord.directory.listing)
        await stage._play(f"/table setup game:{scene.game}")
        await change_channels(bot, [stage.table], seed=_SEED)
        for line, following in pairwise(["/table rules pictures:off", *scene.lines]):
            line, is_repeated, awaited = line.partition("...")
            await stage._play(line)
            for _ in range(_TRIES if is_repeated else 0):
                offered = stage._offered(awaited.strip() or following.split()[-1])
                if offered and offered[1]["custom_id"] != _ANY_BURN:
                    break
                await stage._play(line)
        stage.before, stage._messages_before = await stage.state(), len(stage.table.channel.public)
        return stage

    def deed(self):
        """The last line, not yet sent."""
        return self._doing(SCENES[self.name].lines[-1])

    async def do_unseen(self):
        """Returns once it is saved. Discord keeps every call about it waiting."""
        for kind in ("respond", "follow_up", "edit_reply", "post", "edit"):
            self.table.channel.fail(kind, 500, times=float("inf"), hold=asyncio.Event())
        deed = await self.table.bot.discord.deliver(self.deed())
        async with asyncio.timeout(PATIENCE):
            while await self.state() == self.before:
                await asyncio.sleep(0.02)
        return deed

    def mend_discord(self):
        """The calls that were waiting fail."""
        while faults := self.table.channel.faults:
            faults.pop().hold.set()

    async def deliver_again(self, deed):
        """If the sweep is posting it just then, the bot says only that it came twice."""
        bot, ends = self.table.bot, (f"(interaction {deed.id})", f"{deed.id} came twice")
        await bot.discord.deliver(deed)
        await bot.until(lambda: any(end in line for line in bot.lines for end in ends))

    async def state(self):
        here = self.table.channel
        lots = schema.lots.select().where(schema.lots.c.table_id == here.id)
        return await read(self.table.bot, lambda c: (saved_in(c, here), c.execute(lots).all()))

    async def audit(self):
        """All that the last line saved has been said, as often as it was saved, and play goes on."""
        table, here = self.table, self.table.channel
        assert (await table.command("roll", dice="d20", note="next")).public, self.name
        await eventually(table.bot, lambda c: not journal.load_unshown(c, here.id, here.id))
        *steps, _ = (await saved(table)).steps[len(self.before[0].steps) :]
        told = "\n".join(message.content for message in here.public[self._messages_before :])
        kept = Counter(line for step in steps for event in step.events for line in event_lines(event))
        for text, times in kept.items():
            # Shown in time, a /roll has a layout of its own.
            assert told.count(text) == times or (" rolled " in text and told.count("🎲") == 2), (text, told)

    async def _play(self, line):
        bot, here = self.table.bot, self.table.channel
        if line != "wait":
            for deed in line.split(" then "):
                self._last = await bot.finished(await bot.discord.deliver(self._doing(deed)))
            return
        posted = len(here.public)
        await change_channels(bot, [self.table], due_at=1)
        await here.changes.until(lambda: len(here.public) > posted)

    def _doing(self, line):
        user = self._ann if line.startswith("ann ") else self.table.gm
        start, given = read_line(line.removeprefix("ann "))
        channel = self.table.channel
        if start == "fill":
            return Interaction(channel, user, FORM, filled(self._last, given, self._ann), self._last.clicked)
        if start.startswith("tap "):
            offered = self._offered(start.removeprefix("tap "))
            assert offered, f"{self.name}: nothing to {start} after “{channel.messages[-1].content}”"
            message, control = offered
            data = {"custom_id": control["custom_id"], "component_type": 2}
            return Interaction(channel, user, CLICK, data, message)
        listing, people = self.table.bot.discord.directory.listing, {"ann": self._ann, "gm": self.table.gm}
        return Interaction(channel, user, COMMAND, typed(line.removeprefix("ann "), listing, people))

    def _offered(self, action):
        """Under what was last done, or else on the board."""
        last = [self._last.clicked] if self._last.clicked and self._last.clicked.only_for else []
        since = [m for m in self.table.channel.messages if m.posted_at > self._last.sent_at]
        messages = [*since, *last, *self.table.channel.boards]
        return next(((m, c) for m in messages for c in m.controls if action_of(c) == action), None)
