"""A host's slips cost no games: the wrong token, a second process, a missing file."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.host.audit import audit, fight_at, saved
from tests.loopback.payloads import BOT
from tests.loopback.process import Bot

pytestmark = pytest.mark.asyncio(loop_scope="session")

RELEASE_3 = Path(__file__).parents[1] / "upgrade" / "release_3" / "in_play.sql"
OTHER = BOT + 1


def become(discord, application):
    """Makes the token another application's."""
    discord.directory.application["id"] = str(application)


def write_release_3(file, *applications):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.executescript(RELEASE_3.read_text("utf-8"))
        connection.execute("DELETE FROM registrations")
        connection.executemany(
            "INSERT INTO registrations (application_id, fingerprint) VALUES (?, '')", zip(applications)
        )


async def test_another_bots_token_is_refused_until_that_bot_adopts_the_database(discord, tmp_path):
    async with Bot(discord, tmp_path) as bot:
        table = await fight_at(bot)
        assert await bot.stop() == 0
        become(discord, OTHER)
        for command in (["doctor"], []):
            assert await bot.run(*command) == 1
            assert f"belongs to another bot (application {BOT})" in bot.lines[-1]
            assert "highcard adopt" in bot.lines[-1]
        assert discord.gateway.logins == 1
        assert await bot.run("adopt") == 0
        assert await bot.run("doctor") == 0
        become(discord, BOT)
        assert await bot.run() == 1
        assert await bot.run("adopt") == 0
        await bot.start()
        await audit(table)


async def test_an_older_releases_database_and_its_backup_know_their_bot(discord, tmp_path):
    write_release_3(old := tmp_path / "old.db", OTHER)
    shutil.copy(old, tmp_path / "highcard.db")
    bot = Bot(discord, tmp_path)
    assert await bot.run("doctor") == 1
    assert "belongs to another bot" in bot.log

    bot = Bot(discord, tmp_path, database_url=f"sqlite:///{tmp_path}/new.db")
    assert await bot.run("restore", old) == 0
    assert await bot.run() == 1
    assert "belongs to another bot" in bot.log


async def test_of_two_bots_that_ran_an_older_release_neither_is_guessed(discord, tmp_path):
    write_release_3(tmp_path / "highcard.db", BOT, OTHER)
    bot = Bot(discord, tmp_path)
    assert await bot.run() == 1
    assert "several bots" in bot.lines[-1]


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
async def test_nothing_else_starts_restores_or_adopts_under_a_running_bot(discord, tmp_path, request, kind):
    settings = (
        {"database_url": request.getfixturevalue("postgres").new_database()} if kind != "sqlite" else {}
    )
    async with Bot(discord, tmp_path, **settings) as bot:
        table, second = await fight_at(bot), Bot(discord, tmp_path, **settings)
        assert await second.run("backup", "backup.db") == 0
        await table.turn()
        for command in (["restore", "backup.db", "--overwrite"], ["adopt"], []):
            assert await second.run(*command) == 1
            assert "Another Highcard process" in second.lines[-1]
        await audit(table)

        played = (await saved(table)).steps
        await bot.kill()  # which leaves no lock behind
        assert await second.run("restore", "backup.db", "--overwrite") == 0
        assert len((await saved(table)).steps) < len(played)
        (aside,) = tmp_path.rglob("*.replaced-*")
        assert aside.name in second.log
        assert await second.run("restore", aside, "--overwrite") == 0
        assert (await saved(table)).steps == played


async def test_a_backup_is_made_unasked_and_a_lost_database_is_not_begun_afresh(discord, tmp_path):
    async with Bot(discord, tmp_path, database_url="sqlite:///data/highcard.db") as bot:
        await bot.restart()
        await bot.logged("Backed up")
        assert f"The database is {tmp_path}/data/highcard.db" in bot.log
        assert await bot.stop() == 0
        file, (backup,) = tmp_path / "data" / "highcard.db", (tmp_path / "data" / "backups").iterdir()
        for lose in (lambda: file.write_bytes(b""), file.unlink):
            lose()
            for command in (["doctor"], []):
                assert await bot.run(*command) == 1
                assert f'highcard restore "{backup}"' in bot.log
                assert "To begin afresh" in bot.log
        assert not file.exists()
        assert await bot.run("restore", backup) == 0
        await bot.start()
        assert backup.stat().st_mode & 0o777 == 0o600


async def test_a_setting_turns_backups_off(discord, tmp_path):
    async with Bot(discord, tmp_path, backup_hours=0) as bot:
        await bot.restart()
        await fight_at(bot)
        assert await bot.stop() == 0
    assert not (tmp_path / "backups").exists()


async def test_the_running_bot_deletes_an_upgrade_copy_whose_time_is_up(discord, tmp_path):
    copy, mark = tmp_path / "highcard.db.before-0003", tmp_path / "highcard.db.before-0003.due"
    async with Bot(discord, tmp_path) as bot:
        assert await bot.stop() == 0
        for file, days in ((copy, 31), (mark, 7.5)):
            file.touch()
            os.utime(file, (time.time() - days * 24 * 60 * 60,) * 2)
        await bot.start()
        await bot.logged(f"Deleted {copy}")
    assert not list(tmp_path.glob("*before*"))


@pytest.mark.parametrize(("mode", "is_named"), [(0o644, True), (0o600, False)])
async def test_doctor_names_a_settings_file_that_others_can_read(discord, tmp_path, mode, is_named):
    (tmp_path / ".env").touch()
    (tmp_path / ".env").chmod(mode)
    doctor = Bot(discord, tmp_path)
    assert await doctor.run("doctor") == 0
    assert (f"Other users can read {tmp_path}/.env" in doctor.log) is is_named
