"""Work that nobody asks for: reminders, lost replies, and following servers and channels."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial

import discord
from discord.ext import commands, tasks
from discord.utils import utcnow

from bot.delivery.outlets import ChannelOutlet
from bot.delivery.patience import CALL_PATIENCE
from bot.delivery.publishing import Publication, log_failures, post_lost_replies
from bot.delivery.service_bot import ServiceBot
from bot.service import reminding, retention
from bot.service.commands.fights import waiting
from bot.service.outcome import Outcome
from bot.service.reminding import Due
from bot.service.step import Call
from bot.storage.database import Unavailable

log = logging.getLogger(__name__)

EVERY = 4  # seconds between two looks


class Reminders(commands.Cog):
    def __init__(self, bot: ServiceBot) -> None:
        self.bot = bot

    async def cog_unload(self) -> None:
        self.look.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.look.is_running():
            self.look.start()

    @tasks.loop(seconds=EVERY)
    async def look(self) -> None:
        await log_failures(self._send_all())
        if (planned := self.look.next_iteration) and planned < utcnow():
            self.look.restart()  # or the loop would make up for every look that it has missed

    async def _send_all(self) -> None:
        """Sends the reminders that are due. They are saved one by one, so a turn waits behind one at most."""
        bot = self.bot
        due = [fight for fight in await reminding.due(bot.service) if bot.serves(fight.guild)]
        # The pace sets their rate. With so few waiting for it, a turn's own call waits about a second.
        places = asyncio.Semaphore(max(1, bot.pace.calls_a_second // 2))
        async with asyncio.TaskGroup() as posts:
            for fight in due:
                await places.acquire()
                if bot.is_stopping:
                    break
                call, held = reminding.call_for(bot.service, fight), ExitStack()
                held.callback(places.release)
                held.enter_context(bot.service.attending(call.id))
                try:
                    outcome = await self._take(fight, call)
                except Unavailable as error:
                    log.error("%s", error)
                    held.close()
                    break
                posts.create_task(log_failures(self._post(fight, call, outcome, held)))

    async def _take(self, fight: Due, call: Call) -> Outcome:
        """Saves a reminder before it is posted, so that no restart or other process sends it again."""
        try:
            if self.bot.get_guild(fight.guild):  # or there is no bot member to post as
                return await self.bot.service.run(call, waiting.chase)
        except Unavailable:
            raise
        except Exception:
            log.exception("A reminder failed in channel %s", fight.channel)
        await reminding.give_up(self.bot.service, fight)
        return Outcome()

    async def _post(self, fight: Due, call: Call, outcome: Outcome, held: ExitStack) -> None:
        with held:
            channel = ChannelOutlet(self.bot, fight.channel)
            send = partial(channel.post, patience=CALL_PATIENCE)
            publication = Publication(self.bot, call, outcome, channel)
            if await publication.publish(send):
                await publication.tidy_up()
            else:
                await reminding.note_unposted(self.bot.service, fight, outcome, is_refused=channel.is_refused)


class Background(commands.Cog):
    def __init__(self, bot: ServiceBot) -> None:
        self.bot = bot

    async def cog_unload(self) -> None:
        self.sweep.cancel()
        self.tidy.cancel()
        await self._save_what_waits()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for loop in (self.sweep, self.tidy):
            if not loop.is_running():
                loop.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._follow(retention.left_guild, guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._follow(retention.joined_guild, guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._follow(retention.channel_deleted, channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._follow(retention.channel_deleted, thread.guild_id, thread.thread_id)

    @tasks.loop(seconds=30)
    async def sweep(self) -> None:
        """Posts lost replies: a crash between shrinking a board and posting the next leaves no button."""
        for tokens in (self.bot.tokens, self.bot.old_buttons.tokens):
            tokens.drop_expired(self.bot.service.world.now())
        await self._save_what_waits()
        await log_failures(post_lost_replies(self.bot))

    @tasks.loop(hours=1)
    async def tidy(self) -> None:
        await log_failures(self._tidy())

    async def _tidy(self) -> None:
        await retention.note_visits(self.bot.service, self.bot.visits)
        # discord.py keeps a server that is in an outage in this list, so only a removal counts as absence.
        present = {guild.id for guild in self.bot.guilds}
        erased = await retention.tidy(self.bot.service, present, self.bot.serves)
        log.info("Tidied up; abandoned tables erased: %d", erased)

    async def _follow(self, change: Callable[..., Awaitable[None]], *ids: int) -> None:
        await log_failures(retention.note_visits(self.bot.service, self.bot.visits))  # which came before it
        await log_failures(change(self.bot.service, *ids))

    async def _save_what_waits(self) -> None:
        await log_failures(retention.note_visits(self.bot.service, self.bot.visits))
        await log_failures(self.bot.service.receipts.save_unsaved())
