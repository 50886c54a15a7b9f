"""A host offers only the games that it names, and commands in help and refusals can be tapped."""

import json
import re

import pytest

from bot.client import Highcard
from bot.cogs.options import OWNERS
from bot.games import GAMES
from bot.host.registering import offer
from bot.host.settings import SetupError, load_settings
from tests.support.server import labels, running, text_of

OWN = {
    "dcc": {"burn-luck", "queen", "foe morale", "rest"},
    "boogie": {"hero-point roll"},
    "savage-worlds": {"hold", "benny spend"},
    "dragonbane": {"swap"},
}
WORDS = {
    "dcc": "DCC|Luck|halfling",
    "boogie": "Boogie|[Hh]ero.point|[Kk]ung",
    "savage-worlds": "Benn|[Tt]oughness",
}


@pytest.mark.parametrize(
    "games", [["dcc", "boogie"], ["boogie"], ["savage-worlds"], ["dragonbane"]], ids="+".join
)
async def test_only_the_games_named_are_registered(sqlite_url, games):
    async with running(sqlite_url, games) as server:
        commands = server.commands()
        assert {key for key, names in OWN.items() if names & commands.keys()} == set(games)
        assert {"deal", "act", "pass-to", *(name for key in games for name in OWN[key])} <= commands.keys()
        (choices,) = [option["choices"] for option in commands["table setup"]]
        assert {choice["value"] for choice in choices} == set(games)
        # A shared option may begin by naming all whose it is.
        listed = re.sub(r'"description": "[^":]*: ', "", json.dumps(commands))
        assert [key for key, words in WORDS.items() if key not in games and re.search(words, listed)] == []


async def test_the_first_deal_offers_those_games_and_asks_nothing_if_there_is_one(sqlite_url):
    async with running(sqlite_url, ["dcc", "boogie"]) as server:
        asked = await server.type(server.gm, "/deal")
        assert labels(asked.last) == ["DCC Luck cards", "Boogie Knights", "Try a sample fight"]
    async with running(sqlite_url, ["boogie"]) as server:
        await server.type(server.ann, "/character add name:Mira")
        assert (await server.step()).game.key == "boogie"


async def test_a_game_that_a_stored_table_plays_is_offered_and_logged(dcc, caplog):
    caplog.set_level("INFO", "bot.host.registering")
    await offer(dcc.env.bot.service, ["boogie"])
    assert [game.key for game in dcc.env.bot.service.world.games] == ["boogie", "dcc"]
    assert "leaves out dcc" in caplog.text
    await dcc.type(dcc.gm, "/end")
    assert "does not offer" in (await dcc.type(dcc.gm, "/table setup game:year-zero")).private


@pytest.mark.parametrize(
    ("typed", "games"),
    [("dcc,boogie", ["dcc", "boogie"]), (" DCC ", ["dcc"]), ("", list(GAMES)), ("dnd", None)],
)
def test_the_setting(monkeypatch, tmp_path, typed, games):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAMES", typed)
    if games:
        assert load_settings().games == games
    else:
        with pytest.raises(SetupError, match=r"GAMES.*savage-worlds"):
            load_settings()


async def test_every_command_of_a_games_own_cog_says_whose_it_is():
    bot = Highcard(service=None, shard_count=1)
    await bot.add_cogs()
    folders = {type(part).__module__.split(".")[2] for game in GAMES.values() for part in game.parts}
    own = [each for each in bot.tree.walk_commands() if each.module.rpartition(".")[2] in folders]
    assert own
    assert [each.qualified_name for each in own if not OWNERS.get(each.description, [])] == []


async def test_help_and_refusals_name_commands_as_mentions_but_not_in_what_was_typed(dcc):
    ids = dcc.env.bot.command_ids
    refused = await dcc.type(dcc.ann, "/deal")
    assert f"</table gm:{ids['table gm']}>" in refused.last.content
    assert f"</act:{ids['act']}>" in (await dcc.type(dcc.ann, "/help")).last.embeds[0]["description"]
    typed = await dcc.type(dcc.ann, "/character show character:/end")
    assert ("“/end”" in text_of(typed.last), "</end" in typed.last.content) == (True, False)
