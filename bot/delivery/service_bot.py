"""The bot as every cog sees it, and what an interaction says about where it came from."""

import logging
from typing import Any

import discord
from discord.ext import commands

from bot.delivery import patience
from bot.delivery.memory import OldButtons, Tokens, remember
from bot.delivery.patience import CALL_PATIENCE, FAILURES, Pace, in_time
from bot.rules.names import tidy
from bot.rules.refusal import Refusal
from bot.service.retention import Visit
from bot.service.service import Service
from bot.service.step import Call, guild_for_dm, is_dm

log = logging.getLogger(__name__)

NO_PARENT = "Discord would not tell me which channel this thread is in, so nothing was changed. Try again."


class ServiceBot(commands.AutoShardedBot):
    def __init__(self, service: Service, **options: Any) -> None:
        super().__init__(http_trace=patience.trace(), **options)
        self.service = service
        self.is_stopping = False
        self.command_ids: dict[str, int] = {}  # by full name
        self.tokens = Tokens()  # of boards
        self.old_buttons = OldButtons()
        self.pace = Pace(len(self.shard_ids) / (self.shard_count or 1) if self.shard_ids else 1)
        self.is_forum: dict[int, bool] = {}  # of threads' parents that had to be fetched
        self.visits: set[Visit] = set()  # saved in the background, so that no turn pays for it
        self.refused_steps: set[int] = set()  # lost ones that Discord has said no to; they wait for a click
        self.mending: dict[int, bool] = {}  # boards being drawn over, and whether another edit has landed

    def serves(self, guild: int) -> bool:
        """Returns whether this process gets that server's events. Every DM's go to the first shard."""
        return (0 if is_dm(guild) else (guild >> 22) % (self.shard_count or 1)) in self.shards


Interaction = discord.Interaction[ServiceBot]


def call_from(interaction: Interaction) -> Call:
    return Call(
        id=interaction.id,
        guild=_guild(interaction),
        channel=interaction.channel_id or 0,
        user=interaction.user.id,
        user_name=name_of(interaction.user),
        parent=_parent(interaction),
        manages_server=_manages(interaction),
        needs_user_install=needs_user_install(interaction),
        is_unseen=_is_unseen(interaction),
        is_private=isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private(),
        message=interaction.message.id if interaction.message else 0,
    )


def _guild(interaction: Interaction) -> int:
    return interaction.guild_id or guild_for_dm(interaction.channel_id or 0)


def _manages(interaction: Interaction) -> bool:
    if isinstance(interaction.channel, discord.GroupChannel):
        return interaction.channel.owner_id == interaction.user.id
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def needs_user_install(interaction: Interaction) -> bool:
    """Returns whether this is a DM, or a server that has added neither the bot nor its commands."""
    return not (has_bot(interaction) or interaction.is_guild_integration())


def _is_unseen(interaction: Interaction) -> bool:
    """Returns whether Discord will make every reply private, as a server can for people's own apps."""
    if not (interaction.guild_id and needs_user_install(interaction)):
        return False
    may, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    may_send = may.send_messages_in_threads if in_thread else may.send_messages
    return not (may.administrator or (may_send and may.use_external_apps))


def name_of(user: discord.abc.User) -> str:
    return tidy(user.display_name) or "Player"


def has_bot(interaction: Interaction) -> bool:
    """Returns whether the bot is a member. Where only its commands are installed, only tokens work."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def visit_of(interaction: Interaction) -> Visit | None:
    """Returns what retention needs to know of an interaction, or None if nothing is worth saving."""
    channel, is_member = interaction.channel, has_bot(interaction)
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    if is_member and not parent:
        return None
    return Visit(_guild(interaction), interaction.channel_id or 0, parent, is_member)


async def learn_parent(interaction: Interaction) -> None:
    """Fetches a thread's parent if discord.py lacks it, since only that tells a forum post from a thread."""
    thread, bot = interaction.channel, interaction.client
    if not isinstance(thread, discord.Thread) or thread.parent or thread.parent_id in bot.is_forum:
        return
    if not (has_bot(interaction) and interaction.app_permissions.view_channel):
        return
    try:
        parent = await in_time(CALL_PATIENCE, bot.fetch_channel(thread.parent_id))
        is_forum = isinstance(parent, discord.ForumChannel)
    except (discord.Forbidden, discord.NotFound):
        is_forum = False
    except FAILURES as error:
        log.warning("Could not fetch channel %s: %s", thread.parent_id, error)
        raise Refusal(NO_PARENT) from None
    remember(bot.is_forum, thread.parent_id, is_forum)


def may_post(interaction: Interaction) -> bool:
    """Returns whether the bot can post a whole board there in its own name."""
    channel, may = interaction.channel, interaction.app_permissions
    if isinstance(channel, discord.Thread):
        may_send = may.send_messages_in_threads and not (channel.is_private() and channel.me is None)
    else:
        may_send = may.send_messages
    return has_bot(interaction) and may_send and may.view_channel and may.embed_links and may.attach_files


def _parent(interaction: Interaction) -> int | None:
    thread = interaction.channel
    if not isinstance(thread, discord.Thread) or isinstance(thread.parent, discord.ForumChannel):
        return None
    return None if interaction.client.is_forum.get(thread.parent_id) else thread.parent_id
