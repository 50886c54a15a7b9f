"""After an upgrade, tables that earlier releases saved look and play as they did before it.

Each channel has four scenes: its sheets, board and history ("looks"), all that can be answered or spent
("answers"), the next turns and a rest ("plays on"), and undo to the bottom of its stack with redo ("undo").
"""

import signal
import subprocess
import sys

import pytest

from tests.upgrade.replay import DATABASES, EXPORTS, FOLDER, differences, recording_of, write_database
from tests.upgrade.ways import old_postgres, restored, upgraded, upgraded_sqlite

EVERY_STATE = "release_3/every_state"
ONE_OF_EACH_RELEASE = ["release_1/sqlite", "release_2/in_play", EVERY_STATE]


async def check(url, name, is_wanted=lambda scene: True):
    recording = recording_of(name)
    scenes = list(filter(is_wanted, recording["scenes"]))
    assert scenes
    if found := await differences(url, recording, scenes):
        advice = f"{len(found)} differ. If users are meant to see that, run python -m tests.upgrade"
        pytest.fail("\n\n".join([*found[:20], advice]), pytrace=False)


def looks_and_undo(scene):
    return scene["kind"] in ("looks", "undo")


@pytest.mark.parametrize(
    ("name", "place"),
    [("release_1/sqlite", "dcc-2"), ("release_2/in_play", "savage-worlds-1"), (EVERY_STATE, "dcc-2")],
)
async def test_a_table_of_each_release_can_answer_what_it_owed(name, place, tmp_path):
    url = await upgraded_sqlite(name, tmp_path)
    await check(url, name, lambda scene: (scene["place"], scene["kind"]) == (place, "answers"))


@pytest.mark.slow
@pytest.mark.parametrize("name", DATABASES)
async def test_sqlite_is_upgraded_in_place(name, tmp_path):
    await check(await upgraded_sqlite(name, tmp_path), name)


@pytest.mark.parametrize("name", DATABASES)
async def test_postgres_is_upgraded_in_place(name, postgres, tmp_path):
    url = await old_postgres(write_database(name, tmp_path), postgres.new_database())
    await check(await upgraded(url), name, lambda scene: name == EVERY_STATE or scene["kind"] == "looks")


async def test_release_1s_own_postgres_dump_is_upgraded(postgres):
    url = postgres.new_database()
    postgres.sql((FOLDER / "release_1/postgres.sql").read_text("utf-8"), url.rpartition("/")[2])
    await check(await upgraded(url), "release_1/sqlite")


@pytest.fixture(params=["sqlite", "postgres"])
def empty_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/new.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.mark.slow
@pytest.mark.parametrize("name", ONE_OF_EACH_RELEASE)
async def test_a_backup_is_restored(name, empty_url, tmp_path):
    """Since release 2, a backup is the same as the SQLite file."""
    backup = FOLDER / "release_1/backup.db" if name == "release_1/sqlite" else write_database(name, tmp_path)
    await check(await restored(backup, empty_url), name, lambda scene: scene["kind"] == "looks")


def upgrade_in_a_process(url, fatal_write=0):
    command = [sys.executable, "-m", "tests.upgrade.dying", url, str(fatal_write)]
    return subprocess.run(command, cwd=FOLDER.parents[1], capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
async def test_an_upgrade_that_is_killed_is_finished_by_the_next_start(kind, request, tmp_path_factory):
    async def old_database():
        file = write_database(EVERY_STATE, tmp_path_factory.mktemp("old"))
        if kind == "sqlite":
            return f"sqlite:///{file}"
        return await old_postgres(file, request.getfixturevalue("postgres").new_database())

    writes, url = int(upgrade_in_a_process(await old_database()).stdout), await old_database()
    for fatal_write in (writes // 2, writes - 1):
        died = upgrade_in_a_process(url, fatal_write)
        assert died.returncode == -signal.SIGKILL, died.stderr
    await check(await upgraded(url), EVERY_STATE, looks_and_undo)


@pytest.mark.slow
@pytest.mark.parametrize("files", ["release_1", "release_2", "release_3", "release_4"])
async def test_exports_import_to_the_same_sheets(files, sqlite_url):
    await check(sqlite_url, EXPORTS, lambda scene: scene["steps"][1]["action"][2].startswith(files))
