import os
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest

from bot.demo.practice import practice
from bot.games import GAMES
from bot.storage import applications
from tests.support.needs import need

FOES = {  # a turn for each card
    "boogie": ["Goons", "The Man"],
    "dcc": ["Goons", "Ogre"],
    "both": ["Goons", "Ogre"],
    "savage-worlds": ["Thugs", "Baron"],
    "dragonbane": ["Goblins", "Troll", "Troll"],
    "year-zero": ["Raiders", "Stalker", "Stalker"],
    "any": ["Bandits", "Captain"],
}
DEMO = [sys.executable, "-m", "bot", "demo"]


@pytest.fixture
def elsewhere(tmp_path):
    """A folder whose settings name a real database, which the demo must leave alone."""
    yield {
        "cwd": tmp_path,
        "env": {**os.environ, "DATABASE_URL": f"sqlite:///{tmp_path}/real.db"},
        "encoding": "utf-8",
    }
    assert list(tmp_path.iterdir()) == []


def test_print_plays_a_whole_round_of_each_game(elsewhere):
    done = subprocess.run([*DEMO, "--print"], capture_output=True, timeout=120, **elsewhere)
    assert (done.returncode, done.stderr) == (0, "")
    games = re.split(r"=== .* \(([\w-]+)\) ===", done.stdout)[1:]
    assert games[::2] == list(GAMES)
    for game, printed in zip(games[::2], games[1::2], strict=True):
        acted = sorted(re.findall(r"^  ([\w ]+?) acted", printed, re.MULTILINE))
        assert acted == sorted([*GAMES[game].sample_party, *FOES[game]])
        assert "Round 1 is over" in printed
        assert "The fight is over after 1 round." in printed
        assert ("Pip's Luck check" in printed, "spent 1 hero point" in printed) == (
            game in ("dcc", "both"),
            game in ("boogie", "both"),
        )


def test_print_stops_quietly_when_its_reader_has_had_enough(elsewhere):
    elsewhere["env"]["PYTHONUNBUFFERED"] = "1"
    with subprocess.Popen(
        [*DEMO, "--print"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, **elsewhere
    ) as demo:
        assert demo.stdout.readline().startswith("===")
        demo.stdout.close()
        assert (demo.stderr.read(), demo.wait()) == ("", 0)


async def test_the_demo_starts_on_a_disk_that_stalls_for_longer_than_simcord_allows_a_start(monkeypatch):
    save = applications.save_registration

    def stall(*arguments):
        time.sleep(5.5)
        save(*arguments)

    monkeypatch.setattr(applications, "save_registration", stall)
    async with practice("dcc") as table:
        assert any("Round 1 is dealt" in message.content for message in table.channel.history())


async def test_a_practice_runs_the_bots_loops_and_leaves_none_running():
    async with practice("dcc") as table:
        loops = [table.env.bot.get_cog("Reminders").look, table.env.bot.get_cog("Background").sweep]
        assert all(loop.is_running() for loop in loops)
    assert not any(loop.is_running() for loop in loops)


def hear_ctrl_c():
    """Tests that a shell runs in the background would pass on its deafness to it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_in_a_real_browser_deal_is_typed_and_end_turn_is_pressed(elsewhere):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    need(chromium, "Chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with (
        subprocess.Popen(
            [*DEMO, "--no-browser"], stdout=subprocess.PIPE, preexec_fn=hear_ctrl_c, **elsewhere
        ) as demo,
        sync_playwright() as driver,
    ):
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())[0]
            page = driver.chromium.launch(executable_path=chromium).new_page(
                viewport={"width": 1100, "height": 1000}
            )
            page.set_default_timeout(60_000)
            page.goto(address)
            channel = page.locator("#channel-message-list")
            expect(channel).to_contain_text("Round 1 is dealt.")
            expect(page.locator("#viewer-picker option")).to_have_count(5)

            page.locator("#channel-composer-input").press_sequentially("/deal")
            page.get_by_role("option").filter(has_text="Start a fight").click()
            page.locator("#send-message").click()
            channel.get_by_role("button", name="Deal anyway").click()
            expect(channel).to_contain_text("Round 2 is dealt.")
            channel.get_by_role("button", name="End turn").click()
            expect(channel).to_contain_text(re.compile(r"\w+ acted\. \w+ (is|are) up"))
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0


async def test_help_names_its_commands_as_the_page_can_show_them():
    async with practice("dcc") as table:
        text = (await table.gm.slash(table.channel, "help")).response.embeds[0].description
    assert ("/act" in text, "</" in text) == (True, False)
