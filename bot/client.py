"""The bot: its cogs, and registering their commands with Discord."""

import asyncio
import logging
from functools import partial

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import boogie_knights, dcc
from bot.cogs.fights import Fights, Marks
from bot.cogs.foes import Foes
from bot.cogs.party import Characters, Counters
from bot.cogs.rolls import Attacks, Dice
from bot.cogs.savage_worlds import SavageWorlds
from bot.cogs.table import Tables
from bot.cogs.ten_cards import Swaps
from bot.delivery.background import Background, Reminders
from bot.delivery.publishing import log_failures
from bot.delivery.replies import respond
from bot.delivery.router import Router
from bot.delivery.service_bot import Interaction, ServiceBot
from bot.host.portal import NO_USER_INSTALL, install_link, invite_link
from bot.host.registering import learn_ids, register_commands, takes_user_installs
from bot.service.outcome import Outcome
from bot.service.service import Service
from bot.service.step import Call
from bot.storage import applications

log = logging.getLogger(__name__)

# Unbounded, a burst would make a TLS handshake for every call. A hundred carry about 1,000 calls a second.
CONNECTIONS = 100
KEEP_ALIVE = 120  # seconds, so that a table's next turn needs no new handshake


class _Tree(app_commands.CommandTree[ServiceBot]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Handles what goes wrong before a command's body runs."""

        async def fail(call: Call) -> Outcome:
            raise error

        if interaction.type is discord.InteractionType.application_command:
            await respond(interaction, fail)
        else:
            log.error("Autocomplete failed", exc_info=error)


class Highcard(ServiceBot):
    def __init__(
        self,
        service: Service,
        *,
        guild_id: int | None = None,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        super().__init__(
            service,
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            tree_cls=_Tree,
            # The bot's DM is for /forget-me. Registering adds more places if USER_INSTALL asks for them.
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=shard_count,
            shard_ids=shard_ids,
        )
        self._guild_id = guild_id
        self._registering: asyncio.Task[None] | None = None

    async def add_cogs(self) -> None:
        foes = Foes()
        assert foes.app_command  # a GroupCog has one
        dcc.add_morale(foes.app_command)
        for cog in (
            Fights(),
            foes,
            Attacks(),
            Marks(),
            SavageWorlds(),
            Swaps(),
            *(cog() for cog in (*dcc.COGS, *boogie_knights.COGS)),
            Dice(),
            Characters(),
            Counters(),
            Tables(),
            Router(),
            Background(self),
            Reminders(self),
        ):
            await self.add_cog(cog)

    async def login(self, token: str) -> None:
        # Only now, as it needs a running event loop.
        self.http.connector = aiohttp.TCPConnector(
            limit=0, limit_per_host=CONNECTIONS, keepalive_timeout=KEEP_ALIVE
        )
        await super().login(token)

    async def setup_hook(self) -> None:
        assert self.application_id  # known once logged in
        await self.service.database.write(partial(applications.claim, application=self.application_id))
        log.info("Invite the bot to a server: %s", invite_link(self.application_id))
        if takes_user_installs(self):
            log.info("Or add it to your own account: %s", install_link(self.application_id))
        elif self.service.world.installers:
            log.warning("The developer portal needs a change. %s", NO_USER_INSTALL)
        await self.add_cogs()
        self._start_registering()

    async def on_ready(self) -> None:
        log.info("Ready as %s; servers: %d", self.user, len(self.guilds))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if guild.id == self._guild_id:
            self._start_registering()

    async def close(self) -> None:
        if self._registering:
            self._registering.cancel()
        await super().close()

    def _start_registering(self) -> None:
        """Registers in the background: Discord may take hours, and the commands that it has still work."""
        if self._registering:
            self._registering.cancel()
        self._registering = asyncio.create_task(log_failures(self._register()))

    async def _register(self) -> None:
        if self.shard_ids is None or 0 in self.shard_ids or self.get_guild(self._guild_id or 0):
            await register_commands(self, self._guild_id)
        await learn_ids(self, self._guild_id)
