"""The database is locked, read-only, full or out of reach, and then comes back."""

import asyncio
import resource
import sqlite3
from contextlib import aclosing, closing, contextmanager

import pytest

from bot.delivery.replies import IN_DOUBT, NOT_SAVED
from bot.storage.clearing import note_erasure
from bot.storage.database import Database, Unavailable
from tests.host.audit import SHOWN_LATE, audit, check_pings_whoever_is_up, fight_at, health, is_saved, saved
from tests.host.wire import Wire
from tests.loopback.process import Bot
from tests.loopback.table import someone
from tests.support.group import ANN, Group
from tests.support.postgres import PASSWORD, Postgres, free_port

pytestmark = pytest.mark.asyncio(loop_scope="session")


def connect(bot):
    return closing(sqlite3.connect(bot.folder / "highcard.db", isolation_level=None, timeout=60))


@contextmanager
def locked(bot):
    with connect(bot) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(bot):
    limits = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(bot):
    """Rights do not bind root. But SQLite will only read a file whose header has a later write version."""

    def set_write_version(number):
        with (bot.folder / "highcard.db").open("r+b") as file:
            file.seek(18)
            file.write(bytes([number]))

    with connect(bot) as connection:
        connection.execute("PRAGMA user_version = 0")  # any write makes the bot read the header again
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    set_write_version(3)
    try:
        yield
    finally:
        set_write_version(2)


async def check_nothing_is_changed(table):
    before = table.channel.public
    attempts = await asyncio.gather(table.turn(), table.command("act"))
    assert [attempt.private_text for attempt in attempts] == [NOT_SAVED] * 2
    assert table.channel.public == before
    assert table.channel.boards == before[-1:]


@pytest.mark.parametrize("fault", [read_only, full])
async def test_a_sqlite_fault_changes_nothing_says_so_privately_and_needs_no_restart(bot, table, fault):
    await bot.logged("Tidied")  # from then on only commands write
    before = await saved(table)
    with fault(bot):
        await check_nothing_is_changed(table)
    assert await saved(table) == before


async def test_healthz_is_503_while_nothing_can_be_saved_and_recovers_by_itself(discord, tmp_path):
    async with Bot(discord, tmp_path, health_port=free_port()) as bot:
        await bot.logged("Tidied")
        for fault in (read_only, full):
            with fault(bot):
                assert await health(bot) == (503, {"gateway": "ok", "database": "down"})
            assert await health(bot) == (200, {"gateway": "ok", "database": "ok"})


async def test_the_running_bot_backs_up_and_clears_its_file_unasked(discord, tmp_path, sqlite_url):
    async with aclosing(Database(sqlite_url)) as database:
        await Group(database).add(ANN, "Mira", game="dcc")  # an empty database is not backed up
        await database.write(lambda connection: note_erasure(connection, 0))
    async with Bot(discord, tmp_path, backup_hours=24) as bot:
        await bot.logged("Cleared erased data")
        await bot.logged("Backed up to")
        assert await bot.stop() == 0
    assert len(list(tmp_path.glob("backups/highcard-auto-*.db"))) == 1


async def test_a_lock_that_outlasts_the_wait_refuses_the_whole_queue_at_once(bot, table):
    before = await saved(table)
    with locked(bot):
        sent = [await table.send_turn(), await table.send_command("act"), await table.send_command("act")]
        await bot.finished(sent[0])
    await asyncio.gather(*map(bot.finished, sent))
    assert [interaction.private_text for interaction in sent] == [NOT_SAVED] * 3
    assert await saved(table) == before


async def test_a_log_that_cannot_be_emptied_does_not_fail_the_erasure_before_it(sqlite_url, monkeypatch):
    def fail(connection, statement):
        raise Unavailable(OSError("No space left on device"))

    monkeypatch.setattr("bot.storage.database.pragma", fail)
    async with aclosing(Database(sqlite_url)) as database:
        assert await database.scrub() is False


async def test_a_deferred_turn_still_pings_and_a_deferred_refusal_is_still_private(bot):
    clicked, typed, refused = tables = [await fight_at(bot) for _ in range(3)]
    board, stranger = refused.board, someone()
    with locked(bot):
        sent = [
            await clicked.send_turn(),
            await typed.send_command("act"),
            await refused.send_command("act", by=stranger),
            await bot.discord.click(board, stranger, board.buttons["End turn"]),
        ]
        for interaction in sent:
            await interaction.answered()
            assert interaction.was_deferred
    await asyncio.gather(*map(bot.finished, sent))

    for table in (clicked, typed):
        assert table.channel.boards == table.channel.public[-1:]
        check_pings_whoever_is_up(table, await saved(table))
    assert all("not your turn" in refusal.private_text for refusal in sent[2:])
    assert refused.channel.public[-1:] == refused.channel.boards == [board]
    for table in tables:
        assert not any(message.is_thinking for message in table.channel.messages)
        await audit(table)


async def test_a_board_never_takes_the_place_of_a_private_deferral(bot, table):
    table.channel.fail("edit_reply", 400)
    with locked(bot):
        act = await table.send_command("act")
        await act.answered()
    await bot.finished(act)
    check_pings_whoever_is_up(table, await saved(table))
    assert "acted" in table.board.content


async def test_autocomplete_is_answered_while_the_database_is_locked(bot, table):
    with locked(bot):
        typing = await bot.discord.autocomplete(table.channel, table.gm, "burn-luck", "character")
        await typing.answered()
    assert [choice["name"] for choice in typing.response["data"]["choices"]] == ["Mira", "Dan"]


@pytest.mark.usefixtures("postgres")  # for its skip; this test stops a server of its own
async def test_postgres_read_only_or_stopped_changes_nothing_and_needs_no_restart(discord, tmp_path):
    def set_read_only(setting):
        server.sql(f"ALTER DATABASE game0 SET default_transaction_read_only = {setting}")

    with Postgres() as server:
        settings = {"database_url": server.new_database(), "health_port": free_port(), "log_level": "DEBUG"}
        async with Bot(discord, tmp_path, **settings) as bot:
            table = await fight_at(bot)

            set_read_only("on")
            server.sql("SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = 'game0'")
            await check_nothing_is_changed(table)
            set_read_only("off")
            await audit(table)

            await asyncio.to_thread(server.stop)
            await check_nothing_is_changed(table)
            status, report = await health(bot)
            assert (status, report["database"]) == (503, "down")
            await asyncio.to_thread(server.start)
            await audit(table)
            assert (await health(bot))[1]["database"] == "ok"

            assert PASSWORD not in bot.log
            assert "Traceback" not in bot.log


async def test_a_commit_whose_answer_is_lost_is_owned_up_to_and_then_shown(discord, tmp_path, postgres):
    async with Wire(postgres.port) as wire:
        url = postgres.new_database().replace(f":{postgres.port}/", f":{wire.port}/")
        async with Bot(discord, tmp_path, database_url=url) as bot:
            table = await fight_at(bot)
            wire.cut_commit_after(b" acted.")

            turn = await table.turn()

            assert turn.private_text == IN_DOUBT
            assert await is_saved(table, turn)
            await table.click_again(turn)
            await table.channel.changes.until(lambda: SHOWN_LATE in table.board.content)
            await audit(table)


async def test_postgres_is_told_to_drop_a_transaction_whose_bot_has_vanished(postgres):
    async with aclosing(Database(postgres.new_database())) as database:
        ask = "SHOW idle_in_transaction_session_timeout"
        assert await database.write(lambda connection: connection.exec_driver_sql(ask).scalar()) == "1min"
