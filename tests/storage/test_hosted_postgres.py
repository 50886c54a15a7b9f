"""PostgreSQL as hosts hand it out: with options, behind a pooler, with few rights, and far away."""

import asyncio
import shutil
import socket
import sqlite3
import subprocess
from contextlib import aclosing, closing, nullcontext
from pathlib import Path

import pytest

from bot.host import doctor
from bot.host.settings import Settings
from bot.service.commands.dcc import luck
from bot.service.commands.table import erasure
from bot.storage import address, engines, locks
from bot.storage.backup import back_up, restore
from bot.storage.database import Database, StorageError, Unavailable
from bot.storage.migrate import migrate, revision_of
from tests.host.wire import Wire
from tests.support import peek
from tests.support.group import ANN, Group
from tests.support.needs import need
from tests.support.pgbouncer import pgbouncer
from tests.support.postgres import Postgres

RELEASE_1 = Path(__file__).parents[1] / "upgrade" / "release_1"
IS_ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


def ask(statement):
    return lambda connection: connection.exec_driver_sql(statement).scalar()


def release_1(postgres):
    url = postgres.new_database()
    postgres.sql((RELEASE_1 / "postgres.sql").read_text("utf-8"), url.rpartition("/")[2])
    return url


async def test_a_hosts_options_are_translated_or_dropped_with_a_word(postgres, caplog):
    options = (
        "channel_binding=require&pgbouncer=true&connect_timeout=10&application_name=cards&sslmode=prefer"
    )
    async with aclosing(Database(f"{postgres.new_database()}?{options}&sslrootcert=ca.pem")) as database:
        assert await database.read(ask("SHOW application_name")) == "cards"
    assert "Ignoring channel_binding" in caplog.text
    assert "Ignoring pgbouncer" in caplog.text
    assert "sslrootcert=system" in caplog.text  # sslmode=verify-full alone wants a file that few hosts have


@pytest.mark.parametrize(
    ("option", "named"),
    [("colour=red", "colour"), ("connect_timeout=x", "seconds"), ("direct_tls=x", "true or false")],
)
def test_an_option_that_will_not_do_is_refused_by_name(option, named):
    with pytest.raises(StorageError, match=named):
        Database(f"postgresql://me@127.0.0.1/x?{option}")


@pytest.mark.parametrize(
    ("rest", "is_required"),
    [
        *((f"{host}/x", True) for host in ("db", "10.0.0.1:5432", "[fd00::1]", "localhost.example")),
        *((f"{host}/x", False) for host in ("", "localhost:5432", "127.0.0.2", "[::1]:5432")),
        *((f"db/x?{option}", False) for option in ("sslmode=prefer", "sslmode=disable", "ssl=false")),
        ("db/x?sslrootcert=ca.pem", True),
        ("/x?host=db", True),
        ("/x?host=localhost:5432&host=db:5432", True),
        ("/x?host=/run/postgresql", False),
    ],
)
def test_tls_is_required_beyond_this_machine_unless_the_address_says_otherwise(
    rest, is_required, monkeypatch
):
    for name in ("PGHOST", "PGSSLMODE"):
        monkeypatch.delenv(name, raising=False)
    _, arguments = address.for_asyncpg(address.parse(f"postgresql://me@{rest}"))
    assert (arguments.get("ssl") == "require") is is_required


async def test_a_far_server_without_tls_is_refused_and_the_error_says_what_to_do(postgres, monkeypatch):
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest, **more: look_up("127.0.0.1", *rest, **more))
    url = postgres.new_database().replace("127.0.0.1", "db.invalid")
    async with aclosing(Database(url)) as database:
        with pytest.raises(Unavailable, match=r"requires TLS.*sslmode=disable"):
            await database.read(revision_of)
    async with aclosing(Database(f"{url}?sslmode=disable")) as database:
        assert await database.read(ask(IS_ENCRYPTED)) is False


@pytest.mark.slow
async def test_the_addresss_certificates_decide_who_is_trusted(postgres, tmp_path, monkeypatch):
    need(shutil.which("openssl"), "openssl")
    for name in ("server", "other"):
        make = f"openssl req -x509 -newkey ed25519 -nodes -subj /CN={name} -keyout {name}.key -out {name}.crt"
        subprocess.run([*make.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)
    with Postgres() as server:
        data = Path(server.sql("SHOW data_directory"))
        for name in ("server.key", "server.crt", "other.crt"):
            shutil.chown(shutil.copy(tmp_path / name, data), data.owner())
        server.sql("ALTER SYSTEM SET ssl = on; ALTER SYSTEM SET ssl_ca_file = 'other.crt'")
        server.stop()
        server.start()
        url = f"{server.new_database()}?sslmode=verify-full&sslrootcert="
        async with aclosing(Database(f"{url}{tmp_path}/server.crt")) as database:
            assert await database.read(ask(IS_ENCRYPTED))
        for options, is_encrypted in {"ssl=true": True, "ssl=false": False, "direct_tls=false": True}.items():
            async with aclosing(Database(f"{server.new_database()}?{options}")) as database:
                assert await database.read(ask(IS_ENCRYPTED)) is is_encrypted
        for untrusted in (tmp_path / "other.crt", "system"):
            async with aclosing(Database(f"{url}{untrusted}")) as database:
                with pytest.raises(Unavailable, match="certificate verify failed"):
                    await database.read(revision_of)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "server.crt"))  # the system's authorities
        own = f"sslcert={tmp_path}/other.crt&sslkey={tmp_path}/other.key"
        async with aclosing(Database(f"{url}system&{own}")) as database:
            assert await database.read(ask(IS_ENCRYPTED.replace("ssl", "client_dn", 1))) == "/CN=other"
        with pytest.raises(StorageError, match="Could not load sslcert"):
            Database(f"{url}system&sslcert={tmp_path}/missing.crt")


@pytest.mark.parametrize(
    ("first", "second", "is_refused"),
    [
        (None, None, True),
        (None, ([0], 2), True),
        (([0], 2), None, True),
        (([0, 1], 3), ([2, 1], 3), True),
        (([0], 2), ([2], 4), True),
        (([0], 2), ([1], 2), False),
    ],
)
async def test_a_second_process_is_refused_servers_that_another_has(postgres, first, second, is_refused):
    database, elsewhere = Database(postgres.new_database()), Database(postgres.new_database())
    first, second = (shards and locks.Shards(*shards) for shards in (first, second))
    async with locks.holding(database, first), locks.holding(elsewhere):
        with pytest.raises(StorageError, match="Another Highcard") if is_refused else nullcontext():
            async with locks.holding(database, second):
                pass


async def test_the_lock_is_taken_again_after_its_connection_is_lost(postgres, monkeypatch):
    monkeypatch.setattr(locks, "CHECK_EVERY", 0.05)
    url = postgres.new_database()
    holder = "SELECT pid FROM pg_locks JOIN pg_database d ON d.oid = database WHERE locktype = 'advisory' "
    holder += f"AND datname = '{url.rpartition('/')[2]}'"
    async with locks.holding(Database(url)), asyncio.timeout(60):
        first = postgres.sql(holder)
        postgres.sql(f"SELECT pg_terminate_backend({first})")
        while postgres.sql(holder) in ("", first):
            await asyncio.sleep(0.05)


async def test_no_lock_is_left_on_a_poolers_session(postgres, caplog):
    with pgbouncer(postgres) as pooled:
        url = postgres.new_database()
        async with locks.holding(Database(pooled(url))), locks.holding(Database(url)):
            assert "Through a pooler" in caplog.text


async def test_everything_works_through_pgbouncer_and_leaves_its_sessions_as_they_were(
    postgres, tmp_path, monkeypatch
):
    monkeypatch.setattr("bot.storage.migrate._BATCH", 3)

    async def play(place):
        await group.add(ANN, "Zed", place, place, luck=12)
        await asyncio.gather(*(group.do(ANN, luck.burn, place, place, points=1) for _ in range(5)))
        return [peek.luck(each) for each in (await group.step(place, place)).party.values()]

    with pgbouncer(postgres) as pooled:
        url = pooled(release_1(postgres))
        async with aclosing(Database(url)) as database:
            await migrate(database, tmp_path)
            group = Group(database, first_id=2 * 10**18)
            assert await asyncio.gather(*map(play, range(1, 5))) == [[7]] * 4
            assert await database.write(ask("SHOW lock_timeout")) == "5s"
            await back_up(database, tmp_path / "backup.db")
            await group.do(ANN, erasure.forget_me, confirmed=True)
            assert (await group.step(1, 1)).party == {}
            await restore(database, tmp_path / "backup.db", overwrite=True)
            assert peek.luck((await group.step(1, 1)).party[1]) == 7

        stranger = await pytest.importorskip("asyncpg").connect(url, statement_cache_size=0)
        left = "SELECT WHERE current_setting('lock_timeout') != '0' OR EXISTS (TABLE pg_prepared_statements)"
        assert [await stranger.execute(left) for _ in range(3)] == ["SELECT 0"] * 3
        await stranger.close()


async def test_a_direct_connection_pays_nothing_for_poolers(postgres):
    async with aclosing(Database(postgres.new_database())) as database:
        source = await database.write(ask("SELECT source FROM pg_settings WHERE name = 'lock_timeout'"))
        assert source == "client"  # given once, on connecting
        assert await database.write(ask("SELECT count(*) FROM pg_prepared_statements"))


@pytest.mark.parametrize("has_tables", [False, True])
async def test_a_role_without_rights_is_told_the_grant_by_the_start_and_the_doctor(postgres, has_tables):
    url, role = release_1(postgres) if has_tables else postgres.new_database(), f"guest_{has_tables:d}"
    name = url.rpartition("/")[2]
    postgres.sql(f"CREATE ROLE {role} LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC", name)
    url = url.replace("//highcard:", f"//{role}:")
    async with aclosing(Database(url)) as database:
        for attempt in (lambda: doctor._database(Settings(database_url=url)), lambda: migrate(database)):
            with pytest.raises(StorageError, match=f'GRANT USAGE, CREATE ON SCHEMA public TO "{role}"'):
                await attempt()
        postgres.sql(
            f"GRANT USAGE, CREATE ON SCHEMA public TO {role}" + f"; GRANT highcard TO {role}" * has_tables,
            name,
        )
        await migrate(database)
    assert "up to date" in await doctor._database(Settings(database_url=url))


async def test_an_upgrade_first_keeps_a_backup_in_the_older_releases_format(postgres, sqlite_url, tmp_path):
    url = release_1(postgres)
    steps = postgres.sql("SELECT count(*) FROM journal", url.rpartition("/")[2])
    async with aclosing(Database(url)) as database, aclosing(Database(sqlite_url)) as other:
        with pytest.raises(StorageError, match="BACKUP_FOLDER"):
            await migrate(database, other.path / "under a file")
        assert await database.read(revision_of) == "0001"

        await asyncio.gather(*(migrate(database, tmp_path / "backups") for _ in range(2)))

        (copy,) = (tmp_path / "backups").iterdir()
        with closing(sqlite3.connect(copy)) as kept:
            found = kept.execute("SELECT version_num, count(*) FROM alembic_version, journal").fetchone()
        assert found == ("0001", int(steps))
        await restore(other, copy, overwrite=False)
        for name in ("characters", "journal", "known"):
            assert set(await Group(other).rows(name)) == set(await Group(database).rows(name))


@pytest.mark.slow
@pytest.mark.parametrize("falls_silent", ["while idle", "in a command"])
async def test_a_silent_server_is_refused_for_the_whole_queue_and_then_used_again(postgres, falls_silent):
    def work(connection):
        wire.is_silent = True
        connection.exec_driver_sql("SELECT 1")

    async with Wire(postgres.port) as wire:
        url = postgres.new_database().replace(f":{postgres.port}/", f":{wire.port}/")
        async with aclosing(Database(url)) as database:
            await asyncio.gather(*(database.write(ask("SELECT pg_sleep(0.1)")) for _ in range(5)))
            wire.is_silent = falls_silent == "while idle"
            writes = [asyncio.create_task(database.write(work)) for _ in range(40)]
            await asyncio.wait(writes, timeout=2 * engines.SILENCE)  # two waits in a row would pass this
            assert all("does not answer" in str(write.exception()) for write in writes)
            assert not any(write.exception().may_have_saved for write in writes)
            wire.is_silent = False
            assert await database.write(ask("SELECT 1")) == 1
