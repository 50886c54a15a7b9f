"""What whoever runs the bot sees: starting, checking, watching, backing up and sharding."""

import asyncio
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from bot.storage import journal, retention, schema
from tests.host.audit import audit, eventually, fight_at, health, saved
from tests.loopback.launcher import check_is_loopback
from tests.loopback.process import Bot
from tests.loopback.server import TOKEN
from tests.loopback.stored import read
from tests.support.postgres import PASSWORD, free_port

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_launcher_lets_through_no_host_but_loopback():
    check_is_loopback("127.0.0.1")
    with pytest.raises(RuntimeError):
        check_is_loopback("elsewhere.invalid")


@pytest.mark.parametrize(("token", "cause"), [("", "is not set"), ("wr0ng.t0ken", "does not accept")])
async def test_a_missing_or_wrong_token_is_explained(discord, tmp_path, token, cause):
    bot = Bot(discord, tmp_path, discord_token=token)
    assert await bot.run() == 1
    assert cause in bot.lines[-1]
    assert "Reset Token" in bot.lines[-1]
    assert "Traceback" not in bot.log
    assert "t0ken" not in bot.log


async def test_a_database_from_a_newer_release_is_refused_untouched(discord, tmp_path):
    path = tmp_path / "highcard.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before, bot = path.read_bytes(), Bot(discord, tmp_path)

    assert await bot.run() == 1

    (line,) = bot.lines
    assert "newer Highcard" in line
    assert path.read_bytes() == before
    assert discord.gateway.logins == 0


async def test_healthz_follows_the_gateway_through_a_new_login_to_a_refused_one(discord, tmp_path):
    async def wait_for_gateway(state):
        async with asyncio.timeout(60):
            while (answer := await health(bot))[1]["gateway"] != state:
                await asyncio.sleep(0.1)
        return answer

    async with Bot(discord, tmp_path, health_port=free_port()) as bot:
        table = await fight_at(bot)
        assert await wait_for_gateway("ok") == (200, {"gateway": "ok", "database": "ok"})

        await discord.gateway.drop(resumable=False)
        assert await wait_for_gateway("down") == (503, {"gateway": "down", "database": "ok"})
        discord.gateway.reopen()
        await discord.gateway.changes.until(lambda: discord.gateway.logins == 2)
        await wait_for_gateway("ok")
        await audit(table)

        await discord.gateway.drop(code=4004)  # the token has been reset
        assert await bot.exit_code() == 1
        assert "Check the token" in bot.lines[-1]


async def test_the_log_names_command_channel_and_duration(bot, table):
    await table.command("luck check", character="Mira")
    await table.turn()
    assert re.search(rf"/luck check in channel {table.channel.id} took \d+ ms", bot.log)
    assert re.search(rf"'hc:act:\d+' in channel {table.channel.id} took \d+ ms", bot.log)


async def test_doctor_passes_a_good_set_up(bot, table):
    doctor = Bot(bot.discord, bot.folder, guild_id=table.channel.guild)
    assert await doctor.run("doctor") == 0
    assert [line.partition(":")[0] for line in doctor.lines] == [
        "ok   Settings",
        "ok   Database",
        "ok   Token",
    ]
    assert "oauth2/authorize" in doctor.log


async def test_doctor_names_each_setting_of_the_portal_that_is_amiss(discord, tmp_path):
    commands_only = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
    discord.directory.application |= {
        "bot_public": True,
        "privacy_policy_url": None,
        "integration_types_config": {"0": commands_only, "1": commands_only},
    }
    doctor = Bot(discord, tmp_path)
    assert await doctor.run("doctor") == 0
    notes = [line for line in doctor.lines if line.startswith("note Portal: ")]
    settings = ["scope bot", "Attach Files", "User Install", "Public Bot", "Privacy Policy URL"]
    assert [setting in note for setting, note in zip(settings, notes, strict=True)] == [True] * 5


async def test_doctor_fails_a_portal_that_keeps_the_bot_from_working(discord, tmp_path):
    discord.directory.application |= {
        "interactions_endpoint_url": "https://example.org",
        "bot_require_code_grant": True,
    }
    doctor = Bot(discord, tmp_path)
    assert await doctor.run("doctor") == 1
    assert re.match("FIX .*Interactions Endpoint URL.*Requires OAuth2 Code Grant", doctor.lines[-1])


async def test_doctor_says_all_that_is_to_fix_and_shows_no_secret(discord, tmp_path, postgres):
    url = f"{postgres.new_database()}_misspelt"
    doctor = Bot(discord, tmp_path, discord_token="wr0ng.t0ken", database_url=url)
    assert await doctor.run("doctor") == 1
    _, database, token = doctor.lines
    assert re.match("FIX .*does not exist.*DATABASE_URL", database)
    assert re.match("FIX .*Reset Token", token)
    assert PASSWORD not in doctor.log
    assert "t0ken" not in doctor.log


async def test_a_backup_made_during_play_is_whole(bot, table, tmp_path):
    before = await saved(table)
    backing_up = asyncio.create_task(Bot(bot.discord, bot.folder).run("backup", tmp_path / "backup.db"))
    while not backing_up.done():
        await table.turn()
        await asyncio.wait([backing_up], timeout=0.05)
    assert backing_up.result() == 0

    shutil.move(tmp_path / "backup.db", tmp_path / "highcard.db")
    copy = Bot(bot.discord, tmp_path)
    steps = await read(copy, lambda c: journal.load_newest(c, table.channel.id, limit=journal.MAX_STEPS))
    counts = select(schema.channels.c.steps).where(schema.channels.c.id == table.channel.id)
    assert await read(copy, lambda connection: connection.scalar(counts)) == len(steps) > len(before.steps)
    assert steps[::-1] == (await saved(table)).steps[: len(steps)]


async def test_a_server_that_removes_the_bot_is_marked_and_one_in_an_outage_is_not(discord, tmp_path):
    async def marks_once_marked(guild):
        await eventually(bot, lambda connection: retention.guilds_with_tables(connection)[guild])
        return await read(bot, retention.guilds_with_tables)

    async with Bot(discord, tmp_path) as bot:
        out, removed, removed_unseen = [(await fight_at(bot)).channel.guild for _ in range(3)]
        await discord.start_outage(out)
        await discord.remove_server(removed)
        assert await marks_once_marked(removed) == {out: False, removed: True, removed_unseen: False}

        await bot.kill()
        await discord.remove_server(removed_unseen)
        await bot.start()
        assert await marks_once_marked(removed_unseen) == {out: False, removed: True, removed_unseen: True}


async def test_two_shards_start_together_on_one_empty_postgres_and_log_no_secret(discord, tmp_path, postgres):
    settings = {"database_url": postgres.new_database(), "shard_count": 2, "log_level": "DEBUG"}
    bots = [Bot(discord, tmp_path, shard_ids=shard, **settings) for shard in (0, 1)]
    try:
        await asyncio.gather(*(bot.start() for bot in bots))
        tables = await asyncio.gather(*(fight_at(bot, shard=(n, 2)) for n, bot in enumerate(bots)))
        for table in tables:
            table.channel.fail("respond", 400)  # errors are where secrets slip out
            await table.turn()
            await table.bot.logged("Ready")
        await asyncio.gather(*map(audit, tables))
        assert [await bot.stop() for bot in bots] == [0, 0]
    finally:
        await asyncio.gather(*(bot.kill() for bot in bots))

    assert len(discord.directory.registrations) == 1
    assert await read(bots[0], retention.guilds_with_tables) == {
        table.channel.guild: False for table in tables
    }
    for bot, other in zip(bots, reversed(tables), strict=True):
        for unwanted in (TOKEN, PASSWORD, "interaction-secret", "Traceback", str(other.channel.id)):
            assert unwanted not in bot.log
