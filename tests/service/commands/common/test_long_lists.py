"""No typed list holds up the event loop. Work is counted in function calls."""

import cProfile
import pstats
from contextlib import aclosing, suppress

import pytest

from bot.games.boogie_knights.fields import read_qualities
from bot.games.dcc.weapons import read_weapons
from bot.games.savage_worlds.sheet import EDGES
from bot.importers.reading import read_foes
from bot.rules.model.characters import MAX_CHARACTERS
from bot.rules.refusal import Refusal
from bot.service.commands.common import targets
from bot.service.commands.common.characters import make_character
from bot.service.commands.fights import fights, lineup
from bot.service.commands.table import tables
from bot.service.questions import Ask
from bot.storage.database import Database
from tests.support.fights import make_sheet
from tests.support.group import GM, Group

NAMES = ["Zed", *(f"Hero{n:03}" for n in range(MAX_CHARACTERS - 1))]
MOST_CALLS = 500_000  # matching each name against the whole table takes millions
LISTS = {
    "one letter": "z," * 1500,
    "commas": "," * 2999 + "z",
    "spaces": "Zed " * 750,
    "mentions": f"<@{GM}>z" * 130,
    "everyone": ",".join(NAMES),
    "the party": "party," * 49,
    "the foes": "foes," * 49,
    "ranges": "Rats0 1-100," * 49,
    "shortened names": ",".join(name[:-1] + "x" for name in NAMES[1:50]),
    "foes run together": "R (hp 1) " * 660,
    "foes with numbers": "R hp 1," * 850,
    "edges": "Quick, " * 850,
    "qualities": ", ".join(f"Q{n} d4" for n in range(600)),
    "attacks": "Axe +1 (1d4), " * 420,
    "all new": ",".join(f"N{n}" for n in range(600)),
}
READERS = {
    "players": lambda step, text: lineup.named_players(step, text, {}, {}),
    "surprised": lambda step, text: lineup.surprised_seats(step, text, {}),
    "targets": targets.refs_of,
    "foes": lambda step, text: read_foes(text, step.game),
    "edges": lambda _, text: EDGES.read(text),
    "qualities": lambda _, text: read_qualities(text),
    "attacks": lambda _, text: read_weapons(text),
}


@pytest.fixture
async def crowd(sqlite_url):
    """A full table, all seated, and 500 foes."""
    async with aclosing(Database(sqlite_url)) as database:
        group = Group(database)
        await group.do(GM, tables.set_up, game="dcc")
        await group.do(GM, tables.set_rules, changes={"cards": "per player"})
        await group.deal(foes=", ".join(f"Rats{n} x100" for n in range(5)))

        def filled(step):
            fights._seat_only(step, [make_character(step, make_sheet(name=name), GM) for name in NAMES])
            return step

        return await group.service.look(group.call(GM), filled)


@pytest.mark.slow
async def test_no_list_costs_its_length_times_the_tables_size(crowd):
    costs = {}
    for reader, read in READERS.items():
        for kind, text in LISTS.items():
            with cProfile.Profile() as profile, suppress(Refusal, Ask):
                read(crowd, text)
            costs[reader, kind] = pstats.Stats(profile).total_calls
    assert {what: calls for what, calls in costs.items() if calls > MOST_CALLS} == {}


async def test_a_long_list_is_still_read_and_an_endless_one_is_refused(crowd):
    read = READERS["players"]
    assert [each.name for each in read(crowd, LISTS["everyone"])] == NAMES
    assert [each.name for each in read(crowd, LISTS["one letter"])] == ["Zed"]
    with pytest.raises(Refusal, match="over 200 names"):
        read(crowd, LISTS["all new"])
    with pytest.raises(Refusal, match="Over 50 of those names are new"):
        read(crowd, ",".join(f"N{n}" for n in range(51)))
    assert len(READERS["foes"](crowd, "z," * 200).sheets) == 200
    with pytest.raises(Refusal, match="over 200 foes"):
        READERS["foes"](crowd, "z," * 201)
