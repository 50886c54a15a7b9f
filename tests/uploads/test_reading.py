"""The child process that reads an upload: its caps, its turns, and what goes in and comes out."""

import asyncio
import os
import sys
from functools import partial

import pytest

from bot.games import GAMES
from bot.importers.reading import read_characters, read_foes
from bot.rules.refusal import Refusal
from bot.uploads import reading
from tests.support.server import running
from tests.support.workbooks import ods_cell, ods_of, ods_row, xlsx_of
from tests.uploads import readers

pytestmark = pytest.mark.slow


async def read(reader, data=b"", person=1, game=None):
    return await reading.read_upload(person, partial(asyncio.sleep, 0, data), reader, game)


@pytest.fixture
async def server(sqlite_url):
    async with running(sqlite_url) as opened:
        yield opened


TOO_LARGE = {
    "repeated blanks": lambda: ods_of({"A": ods_row(ods_cell(" " * 30_000, 100), 1000)}),
    "its files": lambda: xlsx_of({"A": "<row/>" * 10_000_000}),
    "a far corner": lambda: xlsx_of(
        {"A": '<row><c><v>1</v></c></row><row><c r="CA1048576"><v>1</v></c></row>'}
    ),
    "one text in every cell": lambda: xlsx_of(
        {"A": ("<row>" + '<c t="s"><v>0</v></c>' * 100 + "</row>") * 100}, f"<si><t>{'a' * 10**6}</t></si>"
    ),
    "a repeated cell": lambda: ods_of({"A": ods_row(ods_cell(1, 90), 1_000_000)}),
    "a repeated text": lambda: ods_of({"A": ods_row(ods_cell("a" * 10**5, 300), 300)}),
    "counted spaces": lambda: ods_of({"A": ods_row(ods_cell('<text:s text:c="30000"/>', 100), 1000)}),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
async def test_a_small_workbook_that_unpacks_large_is_refused_and_the_bot_plays_on(server, kind):
    refused = await server.type(server.ann, "/character import", file=("party.ods", TOO_LARGE[kind]()))
    assert "more than 300 MB of memory" in refused.private or "more than 5 seconds" in refused.private
    added = await server.type(server.ann, "/character import", file=("party.csv", b"Name,Luck\nAl,3"))
    assert "Added Al" in added.public


@pytest.mark.parametrize("line", ["/foe import", "/foe prepare name:Crypt"])
async def test_files_of_foes_are_read_under_the_cap_too(server, line):
    await server.type(server.gm, "/table setup game:dcc")
    refused = await server.type(server.gm, line, file=("foes.ods", TOO_LARGE["repeated blanks"]()))
    assert "more than 300 MB of memory" in refused.private


async def test_the_child_gives_what_the_reader_would_in_the_tables_game():
    party, foes = b"Name,Luck,Weapon\nAl,3,Spear +2 (1d8)", b"Baron (wild card, parry 7, Sabre d10 (d8+d6))"
    assert await read(read_characters, party) == read_characters(party)
    game = GAMES["savage-worlds"]
    assert await read(read_foes, foes, game=game) == read_foes(foes, game)
    with pytest.raises(Refusal, match=r"^Line 2: Luck runs from"):
        await read(read_characters, b"Name,Luck\nAl,99")


@pytest.mark.parametrize(
    ("game", "column", "unit"),
    [("savage-worlds", "Gear", "("), ("savage-worlds", "Gear", "(a) "), ("dcc", "Spells", "-")],
)
async def test_long_cells_do_not_use_up_the_time(game, column, unit):
    """Work that grew with the square of a cell's length would pass the cap several times over."""
    rows = "".join(f"Al {n},a{unit * (5900 // len(unit))}x\n" for n in range(60))
    roster = await read(read_characters, f"Name,{column}\n{rows}".encode(), game=GAMES[game])
    assert len(roster.sheets) == 60


async def test_a_child_that_takes_too_long_is_stopped(monkeypatch, tmp_path):
    monkeypatch.setattr(reading, "MAX_SECONDS", 1)
    with pytest.raises(Refusal, match="takes more than 1 seconds"):
        await read(readers.wait_for_file, bytes(tmp_path / "never"))


async def test_one_persons_files_do_not_queue_ahead_of_anothers(tmp_path):
    gate, downloads = tmp_path / "gate", []

    async def download():
        downloads.append(1)
        return bytes(gate)

    uploads = (reading.read_upload(1, download, readers.wait_for_file, None) for _ in range(6))
    waiting = [asyncio.create_task(upload) for upload in uploads]
    await asyncio.sleep(0)
    assert (await read(read_characters, b"Name,Luck\nAl,3", person=2)).sheets[0].name == "Al"
    assert len(downloads) == 1
    gate.touch()
    assert await asyncio.gather(*waiting) == [True] * 6


async def test_the_child_is_given_no_secret(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "hunter2")
    monkeypatch.setenv("PGPASSWORD", "hunter2")
    pid, given = await read(readers.surroundings)
    assert pid != os.getpid()
    assert "PYTHONPATH" in given
    assert "hunter2" not in given


async def test_memory_is_watched_on_a_system_that_does_not_cap_it(monkeypatch):
    monkeypatch.setattr(reading, "MAX_MEMORY", 100_000_000)  # below the cap that the child sets on Linux
    with pytest.raises(Refusal, match="more than 100 MB of memory"):
        await read(readers.hold_memory)


async def test_a_child_that_cannot_start_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setattr(reading, "_COMMAND", (sys.executable, "-c", "raise SystemExit(1)"))
    with pytest.raises(RuntimeError, match="could not start"):
        await read(read_characters, b"x" * 1_000_000)


async def test_a_bug_in_a_reader_reaches_the_log_and_is_not_blamed_on_the_file():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await read(readers.buggy)
