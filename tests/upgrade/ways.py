"""The ways in which a saved database comes to this release. Each returns the URL of the result."""

from contextlib import aclosing

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine

from bot.storage.backup import restore
from bot.storage.database import Database
from bot.storage.migrate import copy_rows, games_of, migrate, migrations_folder, revision_of
from tests.upgrade.replay import write_database


async def upgraded(url):
    async with aclosing(Database(url)) as database:
        await migrate(database)
    return url


async def upgraded_sqlite(name, folder):
    return await upgraded(f"sqlite:///{write_database(name, folder)}")


async def restored(backup, url):
    async with aclosing(Database(url)) as database:
        await restore(database, backup, overwrite=False)
    return url


async def old_postgres(file, url):
    """Fills an empty PostgreSQL database as the release that wrote the SQLite file would have."""

    def fill(target):
        engine = create_engine(f"sqlite:///{file}")
        with engine.connect() as source:
            config = Config(attributes={"connection": target})
            config.set_main_option("script_location", str(migrations_folder()))
            command.upgrade(config, revision_of(source))
            metadata = MetaData()
            metadata.reflect(source)
            copy_rows(source, target, games_of(metadata))
        engine.dispose()
        target.exec_driver_sql("SELECT setval(pg_get_serial_sequence('journal', 'id'), max(id)) FROM journal")
        target.commit()

    async with aclosing(Database(url)) as database:
        await database.write(fill)
    return url
