"""Giving Discord the list of commands, less those of the games that the setting GAMES leaves out."""

import hashlib
import json
import logging
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.cogs.options import OWNERS
from bot.delivery.patience import FAILURES, in_time
from bot.delivery.service_bot import ServiceBot
from bot.games import GAMES
from bot.rules.game.game import Game
from bot.service.commands.table.tables import topics_of
from bot.service.service import Service
from bot.storage import applications
from bot.storage.applications import Registration
from bot.storage.tables import games_played

log = logging.getLogger(__name__)
Listing = list[dict[str, Any]]

ALWAYS_GLOBAL = ("forget-me",)  # a DM has only global commands
_SUBCOMMAND = discord.AppCommandOptionType.subcommand.value
_ONLY_GLOBAL = ("contexts", "integration_types", "dm_permission")  # where a command can be used
# An install is a server's (0) or a person's (1). A context is a server (0), the bot's DM (1) or another (2).
_ANYWHERE = {"integration_types": [0, 1], "contexts": [0, 1, 2]}
_ONLY_IN_DMS = {"integration_types": [1], "contexts": [1, 2]}


async def offer(service: Service, keys: Collection[str]) -> None:
    played = await service.database.read(games_played)
    for key in sorted(played - set(keys)):
        log.info("GAMES leaves out %s, but a stored table plays it, so it is offered too", key)
    games = tuple(game for key, game in GAMES.items() if key in keys or key in played)
    service.world = replace(service.world, games=games)


def only_for(games: Sequence[Game], listing: Listing) -> Listing:
    """Returns the commands or options, less those and the choices that only other games have."""
    kept = []
    for entry in listing:
        owners = OWNERS.get(entry["description"])
        if owners and not any(game in games for game in owners):
            continue
        if choices := entry.get("choices"):
            foreign = _choices_of(entry["name"], tuple(GAMES.values())) - _choices_of(entry["name"], games)
            entry = {**entry, "choices": [each for each in choices if each["value"] not in foreign]}
        if "options" in entry:
            entry = {**entry, "options": only_for(games, entry["options"])}
        if entry.get("choices") or not choices:
            kept.append(entry)
    return kept


def _choices_of(option: str, games: Sequence[Game]) -> set[str]:
    choices: dict[str, Callable[[Game], Iterable[str]]] = {
        "game": lambda game: [game.key],
        "track": lambda game: (*game.track_names, *game.score_tracks),
        "topic": topics_of,
    }
    return {choice for game in games for choice in choices[option](game)} if option in choices else set()


def takes_user_installs(bot: ServiceBot) -> bool:
    """Returns whether the host and the portal both allow them. If not, Discord would refuse the list."""
    return bool(bot.service.world.installers and bot.application and bot.application.user_integration_config)


async def register_commands(bot: ServiceBot, guild: int | None) -> None:
    """Registers the commands in that server, or else everywhere. One in both lists would be offered twice."""
    assert bot.application_id  # known once logged in
    application, database = bot.application_id, bot.service.database
    listing = only_for(bot.service.world.games, [each.to_dict(bot.tree) for each in bot.tree.get_commands()])
    in_server = [command for command in listing if guild and command["name"] not in ALWAYS_GLOBAL]
    everywhere = [command for command in listing if command not in in_server]
    if takes_user_installs(bot):
        everywhere = [command | _ANYWHERE for command in everywhere]
        everywhere += [command | _ONLY_IN_DMS for command in in_server]
    # Each time, as a kick drops a server's commands, and the bot may have been down for it.
    if guild and not await _upload(bot, guild, in_server):
        return
    wanted = Registration(guild, hashlib.sha256(json.dumps(everywhere, sort_keys=True).encode()).hexdigest())
    last = await database.read(lambda connection: applications.load_registration(connection, application))
    if last != wanted:
        is_taken = await _upload(bot, None, everywhere)
        if not (is_taken or guild):
            return
        if last and last.guild_id and last.guild_id != guild:
            await _upload(bot, last.guild_id, [])
        done = wanted if is_taken else Registration(guild, "")
        await database.write(lambda connection: applications.save_registration(connection, application, done))
    log.info("The commands are registered %s", f"in server {guild}" if guild else "everywhere")


async def learn_ids(bot: ServiceBot, guild: int | None) -> None:
    """Fetches the commands' ids, for mentions. Without them a name is plain text, which does as well."""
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


async def _upload(bot: ServiceBot, guild: int | None, listing: Listing) -> bool:
    """Sends Discord a list. Not by the tree's sync: the tree must keep all that Discord may still offer."""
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
