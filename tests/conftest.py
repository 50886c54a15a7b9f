import asyncio
import functools
import gc
import shutil
from contextlib import aclosing
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import event

from bot.storage import schema
from bot.storage.database import Database
from bot.storage.engines import sqlite_engine
from bot.storage.migrate import migrate
from tests.support.needs import need
from tests.support.postgres import Postgres, programs

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever starts another program is slow."""
    for item in items:
        uses_postgres = "postgres" in item.fixturenames or "postgres" in item.name.partition("[")[2]
        if uses_postgres or item.path.parent.name in ("host", "demo"):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Collects seldom, like the running bot. Otherwise each full collection walks all the libraries."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def postgres():
    need(programs() and find_spec("asyncpg"), "PostgreSQL's server and the postgres extra")
    with Postgres() as server:
        yield server


async def _migrated(url):
    async with aclosing(Database(url)) as database:
        await migrate(database)
    return url


@pytest.fixture(scope="session")
def _sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "highcard.db"
    asyncio.run(_migrated(f"sqlite:///{path}"))
    return path


@pytest.fixture(scope="session")
def _postgres_url(postgres):
    return asyncio.run(_migrated(postgres.new_database()))


@pytest.fixture
def sqlite_url(_sqlite_template, tmp_path):
    """A migrated, empty SQLite file."""
    return f"sqlite:///{shutil.copy(_sqlite_template, tmp_path / 'highcard.db')}"


@functools.cache
def _kept_engine(*arguments):
    engine = sqlite_engine(*arguments)
    event.listen(engine.sync_engine, "connect", lambda raw, _: raw.execute("PRAGMA synchronous = OFF"))
    return engine


@pytest.fixture
def reused_url(_sqlite_template, monkeypatch):
    """The same but cheaper: its engines compile each statement once for all tests, and wait for no disk."""
    monkeypatch.setattr("bot.storage.database.sqlite_engine", _kept_engine)
    folder = _sqlite_template.parent / "reused"
    folder.mkdir()
    yield f"sqlite:///{shutil.copy(_sqlite_template, folder)}"
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def new_sqlite_url(_sqlite_template, tmp_path_factory):
    """For a fixture that outlasts one test."""
    return lambda: f"sqlite:///{shutil.copy(_sqlite_template, tmp_path_factory.mktemp('shared'))}"


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """Each kind of database, migrated."""
    return request.getfixturevalue("sqlite_url" if request.param == "sqlite" else "_postgres_url")


@pytest.fixture
async def database(database_url):
    async with aclosing(Database(database_url)) as opened:
        if not opened.is_sqlite:  # shared between tests, as making one takes a while
            await opened.write(lambda c: [c.execute(t.delete()) for t in (schema.pending, schema.tables)])
        yield opened
