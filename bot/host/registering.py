"""Giving Discord the list of commands."""

import hashlib
import json
import logging
from typing import Any

import discord

from bot.delivery.outlets import FAILURES
from bot.delivery.patience import in_time
from bot.delivery.service_bot import ServiceBot
from bot.host.offering import Listing, only_for
from bot.storage import applications
from bot.storage.applications import Registration

log = logging.getLogger(__name__)

ALWAYS_GLOBAL = ("forget-me",)  # a DM has only global commands
_SUBCOMMAND = discord.AppCommandOptionType.subcommand.value
_ONLY_GLOBAL = ("contexts", "integration_types", "dm_permission")  # where a command can be used


async def register_commands(bot: ServiceBot, guild: int | None) -> None:
    """In that server, or else everywhere. No command is in both lists, or it would be offered twice."""
    assert bot.application_id  # known once logged in
    application, database = bot.application_id, bot.service.database
    listing = only_for(bot.service.world.games, [each.to_dict(bot.tree) for each in bot.tree.get_commands()])
    everywhere = [command for command in listing if not guild or command["name"] in ALWAYS_GLOBAL]
    # Each time, as a kick drops a server's commands, and the bot may have been down for it.
    if guild and not await _put(bot, guild, [command for command in listing if command not in everywhere]):
        return
    wanted = Registration(guild, hashlib.sha256(json.dumps(everywhere, sort_keys=True).encode()).hexdigest())
    last = await database.read(lambda connection: applications.load_registration(connection, application))
    if last != wanted:
        is_taken = await _put(bot, None, everywhere)
        if not (is_taken or guild):
            return
        if last and last.guild_id and last.guild_id != guild:
            await _put(bot, last.guild_id, [])
        done = wanted if is_taken else Registration(guild, "")
        await database.write(lambda connection: applications.save_registration(connection, application, done))
    log.info("The commands are registered %s", f"in server {guild}" if guild else "everywhere")


async def learn_ids(bot: ServiceBot, guild: int | None) -> None:
    """For naming a command as a mention. Without them its name is plain text, which does as well."""
    assert bot.application_id
    try:
        listed: list[Any] = await in_time(None, bot.http.get_global_commands(bot.application_id))
        listed += await in_time(None, bot.http.get_guild_commands(bot.application_id, guild)) if guild else []
    except FAILURES as error:
        log.info("Discord did not give the commands' ids: %s", error)
        return
    bot.command_ids = {}
    for command in listed:
        children = [each["name"] for each in command.get("options", []) if each["type"] == _SUBCOMMAND]
        names = [f"{command['name']} {child}" for child in children] or [command["name"]]
        bot.command_ids |= dict.fromkeys(names, int(command["id"]))


async def _put(bot: ServiceBot, guild: int | None, listing: Listing) -> bool:
    """Not by the tree's own sync: it has to keep every command, to answer those that Discord still lists."""
    assert bot.application_id
    if guild:
        in_a_server = [
            {key: command[key] for key in command if key not in _ONLY_GLOBAL} for command in listing
        ]
        call = bot.http.bulk_upsert_guild_commands(bot.application_id, guild, in_a_server)
    else:
        call = bot.http.bulk_upsert_global_commands(bot.application_id, listing)
    try:
        await in_time(None, call)  # a newer registration may cancel this one
    except discord.Forbidden:
        log.warning("Server %s does not take the commands. Invite the bot there, or check GUILD_ID.", guild)
    except FAILURES as error:
        log.warning("Discord did not take the commands (%s). The next start tries again.", error)
    else:
        return True
    return False
