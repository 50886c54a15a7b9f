"""highcard doctor: what is wrong with this set-up, and how to fix it. It changes nothing."""

import os
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from pathlib import Path

import discord

from bot.host import portal
from bot.host.maintenance import backup_folder, check_not_lost, check_schedule
from bot.host.portal import invite_link
from bot.host.running import explaining_discord
from bot.host.settings import ENV_FILE, Settings, SetupError, load_settings
from bot.storage import applications, clearing
from bot.storage.backup import count_tables, exists
from bot.storage.database import Database, StorageError, check_rights, try_saving
from bot.storage.files import check_sqlite
from bot.storage.migrate import newest_revision, revision_of

_CLEARED_WITHIN = 60 * 60  # seconds


async def doctor() -> bool:
    """Prints a line for each check, and returns whether all passed."""
    try:
        settings = load_settings()
    except SetupError as error:
        print(f"FIX  Settings: {error}")
        return False
    print("ok   Settings")
    if os.name == "posix" and ENV_FILE.exists() and ENV_FILE.stat().st_mode & 0o044:
        print(f"note Settings: Other users can read {ENV_FILE.absolute()}. Run: chmod 600 {ENV_FILE}")
    return all([await _check("Database", _database, settings), await _check("Token", _token, settings)])


async def _check(name: str, check: Callable[[Settings], Awaitable[str]], settings: Settings) -> bool:
    try:
        print(f"ok   {name}: {await check(settings)}")
    except (SetupError, StorageError) as error:
        print(f"FIX  {name}: {error}")
        return False
    return True


async def _database(settings: Settings) -> str:
    async with aclosing(Database(settings.database_url.get_secret_value())) as database:
        check_schedule(settings, database)
        await check_not_lost(settings, database)
        if settings.backup_hours and database.is_sqlite:
            _check_can_make(backup_folder(settings, database) / "a backup", "BACKUP_FOLDER")
        if database.is_sqlite and not database.path.exists():
            _check_can_make(database.path, "DATABASE_URL")
            return f"{database} will be made at the first start"
        if database.is_sqlite:
            await check_sqlite(database.path)
        revision = await database.read(revision_of)
        is_behind = revision != newest_revision()
        await database.read(lambda connection: check_rights(connection, to_upgrade=is_behind))
        if revision is None:
            return f"{database} is empty, and will be set up at the first start"
        await database.write(try_saving)
        if is_behind:
            if not database.is_sqlite:
                _check_can_make(backup_folder(settings, database) / "a backup", "BACKUP_FOLDER")
            return f"{database} will be upgraded at the next start"
        advice = await _check_clearing(database)
        notes = f"\nnote Database: {advice}" if advice else ""
        return f"{database} is up to date; tables: {await database.read(count_tables)}{notes}"


async def _check_clearing(database: Database) -> str | None:
    """Raises what would stop a running bot from clearing out erased data."""
    since = await database.read(clearing.waiting_since)
    if since is None:
        return None
    await database.read(lambda connection: clearing.check_room(connection, database.path))
    await database.read(lambda connection: clearing.check_size(connection, database.path))
    if time.time() - since < _CLEARED_WITHIN:
        return None
    return "Erased data is still in the file. The next start clears it; if the bot is running, see its log."


def _check_can_make(file: Path, setting: str) -> None:
    folder = next(parent for parent in file.resolve().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise StorageError(f"There is no writing to {folder}, for {file.name}. Fix its rights, or {setting}.")


async def _token(settings: Settings) -> str:
    token = settings.token()
    async with discord.Client(intents=discord.Intents.none()) as client:
        with explaining_discord():
            await client.login(token)
            link = invite_link(client.application_id or 0)
            try:
                if settings.guild_id:
                    await client.fetch_guild(settings.guild_id, with_counts=False)
            except (discord.Forbidden, discord.NotFound):
                raise SetupError(
                    f"It works, but the bot is not in GUILD_ID's server. Invite it: {link}"
                ) from None
        assert client.application  # fetched at the login
        applications.check_owner(await _owners(settings), client.application.id)
        if faults := portal.faults(client.application, settings.user_install):
            raise SetupError(f"It works, but the developer portal needs a change. {' '.join(faults)}")
        advice = portal.advice(client.application, settings.user_install)
        notes = "".join(f"\nnote Portal: {each}" for each in advice)
        if settings.user_install:
            link += f" Or add it to your account: {portal.install_link(client.application.id)}"
        return f"it is {client.user}'s. Invite it: {link}{notes}"


async def _owners(settings: Settings) -> set[int]:
    """Returns the applications that the database names. What keeps it from saying has its own line."""
    with suppress(StorageError):
        async with aclosing(Database(settings.database_url.get_secret_value())) as database:
            if await exists(database):
                return await database.read(applications.owners_once_upgraded)
    return set()
