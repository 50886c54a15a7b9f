"""Every command, button, menu and form, at random. docs/reliability.md says how to walk further."""

import os
import random

import pytest

from bot.delivery import replies
from bot.games import GAMES
from tests.support import sums
from tests.support.server import running
from tests.walk.walker import Walker

WALKS = os.environ.get("HIGHCARD_TEST_WALKS")
SEEDS, STEPS = (range(int(WALKS)), 300) if WALKS else ([0], 50)


@pytest.fixture
def unpaced(monkeypatch):
    """A walk is quicker than Discord allows, and simcord's clock would never end the wait."""
    monkeypatch.setattr("bot.delivery.patience.MOST_A_SECOND", 10_000)


@pytest.fixture
def outcomes(monkeypatch):
    """A refusal can't be told from any other private reply by its looks."""
    seen, work_out = [], replies._outcome

    async def watched(interaction, work):
        seen.append(await work_out(interaction, work))
        return seen[-1]

    monkeypatch.setattr(replies, "_outcome", watched)
    return seen


@pytest.mark.slow
@pytest.mark.usefixtures("unpaced")
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
async def test_whatever_is_done_is_answered_and_leaves_the_table_whole(game, seed, sqlite_url, outcomes):
    async with running(sqlite_url) as server:
        file, rng = sqlite_url.removeprefix("sqlite:///"), random.Random(f"{game} {seed}")
        walker = Walker(server, file, GAMES[game], rng, outcomes)
        try:
            await walker.walk(STEPS)
        finally:
            print(*walker.trail[-40:], sep="\n")
            print(f"Totals added up: {walker.sums}")
            print(f"Carried out: {dict(walker.done)}\nAsked for more: {dict(+walker.asked)}")
    assert walker.done.total() > STEPS / 5, "nearly all was refused, so little was tried"


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("entangled −1d: 2d16kh1 (9; dropped 3) − Spear 1 + deed 1d3 (2) + Luck 2", 12),
        ("d8 11 (aced), Wild d6 3, -1 Wounds, +2 from Bless 1d4", 12),
        ("3d6>=6 (6, 2, 6)", None),
    ],
)
def test_the_walk_can_add_up_a_dice_line(line, total):
    assert sums.added_up(line) == total
