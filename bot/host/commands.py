"""The commands that copy a database, replace it, or move it to another bot."""

from contextlib import aclosing
from pathlib import Path

import discord

from bot.host.maintenance import backup_folder
from bot.host.portal import invite_link
from bot.host.running import explaining_discord
from bot.host.settings import Settings
from bot.storage import applications, backup, copies, retention
from bot.storage.database import Connection, Database
from bot.storage.locks import holding
from bot.storage.migrate import migrate


async def back_up(settings: Settings, file: Path) -> None:
    async with _open_database(settings) as database:
        await backup.back_up(database, file)
    print(f"Backed up {database} to {file}.")


async def restore(settings: Settings, file: Path, *, overwrite: bool) -> None:
    async with _open_database(settings) as database, holding(database):
        folder = backup_folder(settings, database)
        count, aside = await backup.restore(database, file, overwrite=overwrite, folder=folder)
    if aside:
        print(f"What was there is set aside as {aside}, which the bot deletes after {copies.DAYS} days.")
    print(f"Restored {file} into {database}; tables: {count}.")


async def adopt(settings: Settings) -> None:
    """Gives the database to the bot whose token is in the settings."""
    async with discord.Client(intents=discord.Intents.none()) as client:
        with explaining_discord():
            await client.login(settings.token())
    application = client.application_id
    assert application  # known once logged in

    def hand_over(connection: Connection) -> None:
        applications.set_owners(connection, [application])
        retention.unmark_left(connection)  # nobody has removed this bot

    async with _open_database(settings) as database, holding(database):
        await backup.check_exists(database)
        await migrate(database, backup_folder(settings, database))
        await database.write(hand_over)
    print(f"{database} now belongs to {client.user} (application {application}).")
    print(
        f"Invite it to each server within 30 days, to keep that server's tables: {invite_link(application)}"
    )


def _open_database(settings: Settings) -> aclosing[Database]:
    return aclosing(Database(settings.database_url.get_secret_value(), is_patient=True))
