"""Bad input gets a private sentence with the cause and the next step, and changes nothing."""

import json
import re
from types import SimpleNamespace as Fake

import pytest

from bot.rules.play import turns
from tests.support import strict
from tests.support.server import is_private, readable

IN_A_FIGHT = [
    ("bob", "/act", "not your turn", "Wait"),
    ("ann", "/act who:Pip", "Pip is not up", "/board"),
    ("ann", "/pass-to who:Pip", "the cards decide", "/act"),
    ("gm", "/pass-to who:Mira", "already up", "Pick"),
    ("gm", "/pass-to who:Gandalf", "no seat called", "Did you mean"),
    ("bob", "/burn-luck points:1 character:Mira", "not your character", "Ask"),
    ("ann", "/burn-luck points:13", "has 12 Luck", "Burn 1 to 12"),
    ("ann", "/burn-luck points:1 for:Pip", "Only a halfling", "own roll"),
    ("ann", "/hero-point spend", "no hero points", "/help"),
    ("ann", "/queen choice:extra-d20", "no Queen's choice", "/board"),
    ("ann", "/move", "no spare move", "/board"),
    ("ann", "/join", "Already in the fight", "/character add"),
    ("ann", "/deal", "Only a GM", "/table gm"),
    ("ann", "/character add name:PIP", "taken", "Pick another"),
    ("ann", "/character add name:orcs", "taken", "Pick another"),
    ("ann", f"/character add name:{'x' * 33}", "too long", "32"),
    ("ann", "/character add name:Tom cool:d20", "Cool can't be", "d12+d4"),
    ("ann", "/character add name:Tom game:boogie", "already plays", "/table setup"),
    ("ann", "/character edit character:Mira level:3", "changes nothing", "new value"),
    ("ann", "/character remove character:dead", "0 hit points", "by name"),
    ("ann", "/roll dice:1000d6", "at most 100", "fewer"),
    ("ann", "/roll dice:d20 vs:hard", "can't read", "give a number"),
    ("gm", "/damage who:Orcs 4 amount:1", "#1 to Orcs #3", "Pick"),
    ("gm", "/damage who:Mira amount:-3", "1 or more", "/heal"),
    ("gm", "/damage who:Mira amount:3 track:Cool", "no Cool track", "HP"),
    ("gm", "/heal who:Mira amount:3", "no wound", "/character show"),
    ("gm", "/luck award amount:0", "changes nothing", "above or below"),
    ("gm", "/table setup game:boogie", "fight is going on", "/end"),
    ("gm", "/foe add foes:Rats x500", "1 to 100", "range"),
]


async def test_each_mistake_in_a_fight(dcc):
    before = await dcc.stored()
    for person, line, cause, next_step in IN_A_FIGHT:
        seen = await dcc.type(dcc.people[person], line)
        assert cause in seen.private, line
        assert next_step in seen.private, line
        assert not seen.public, line
        assert await dcc.stored() == before, line


def shortest_line(name, options):
    values = {3: "1", 4: "1", 6: "@bob"}
    given = [
        f"{o['name']}:{o['choices'][0]['value'] if 'choices' in o else values[o['type']]}"
        for o in options
        if o["required"]
    ]
    return " ".join([f"/{name}", *given])


async def test_with_no_table_every_command_points_to_deal_or_sets_one_up(server):
    starters = {"deal", "foe add", "foe prepare", "burn-luck", "character add", "table gm"}
    free = {
        "roll",
        "character roll",
        "turns",
        "help",
        "forget-me",
        "table setup",
        "character import",
        "foe import",
    }
    for name, options in server.commands().items():
        if name not in free:
            seen = await server.type(server.ann, shortest_line(name, options))
            assert ("Which game" if name in starters else "/deal") in seen.private, name
    assert await server.stored() == [[], [], [], []]


async def test_with_no_encounter_the_turn_commands_say_so(dcc):
    await dcc.type(dcc.gm, "/end")
    for line in (
        "/act",
        "/pass-to who:Pip",
        "/move",
        "/queen choice:extra-d20",
        "/join",
        "/leave",
        "/board",
        "/end",
        "/foe list",
    ):
        assert "There is no fight in this channel" in (await dcc.type(dcc.gm, line)).private


async def test_in_a_dm_the_bot_says_that_it_works_in_servers(server):
    for name, options in server.commands().items():
        if name not in ("help", "forget-me", "table gm"):
            seen = await server.direct_message(server.ann, shortest_line(name, options))
            assert "works in servers" in seen.private, name
    assert "/deal" in (await server.direct_message(server.ann, "/help")).private
    assert "everywhere" in (await server.direct_message(server.ann, "/forget-me")).private


async def test_an_unexpected_error_is_logged_with_its_traceback_and_apologised_for(dcc, monkeypatch):
    monkeypatch.setattr(turns, "advance", lambda fight: 1 / 0)
    before = await dcc.stored()
    for doing in (lambda: dcc.type(dcc.ann, "/act"), lambda: dcc.press(dcc.ann, "End turn")):
        with dcc.expecting("failed in channel") as records:
            seen = await doing()
            assert records[0].exc_info[0] is ZeroDivisionError
        assert "Sorry" in seen.private
    assert await dcc.stored() == before


async def test_mentions_of_bots_roles_and_strangers_make_no_characters(server):
    await server.type(server.gm, "/table setup game:dcc")
    for players in (f"<@{server.env.bot.user.id}>", "<@123>", "<@&456>"):
        seen = await server.type(server.gm, f"/deal players:{players}")
        assert seen.private
        assert await server.stored("characters", "pending") == [[], []]


@pytest.mark.parametrize(
    "name",
    [
        "@everyone",
        "<@12345678901234567>",
        "**b** __u__ ||s|| `c`",
        "[a](https://evil.example)",
        "# Big",
        "> q",
        "1. x",
        "a\\",
        "discord.gg/x",
        "'; DROP TABLE tables;--",
    ],
)
@pytest.mark.slow
async def test_names_and_notes_neither_ping_nor_format(server, name):
    await server.type(server.gm, "/table setup game:both")
    await server.type(
        server.ann, "/character add", name=name, luck=9, qualities=f"{name} d4", **{"class": name}
    )
    await server.type(server.gm, "/deal")
    await server.type(server.ann, "/roll dice:d6", note=name)
    await server.type(server.ann, "/burn-luck points:20")
    await server.type(server.ann, "/act", note=name)
    for line in ("/character show", "/character list", "/history", "/undo"):
        await server.type(server.ann, line)

    texts = [
        t for m in server.messages()[1:] for t in (m.content, *(e.get("description") for e in m.embeds)) if t
    ]
    assert sum(name in readable(text) for text in texts) >= 10
    for text in texts:
        bare = re.sub(rf"\\.|<@({server.ann.id}|{server.gm.id})>|<t:\d+:R>", "·", text)
        assert not re.search(r"@everyone|<@|://|\w\.gg|[\[`|_]|\*\*b|^(#|>|1\.) ", bare, re.MULTILINE), text
    assert not any(message.mention_everyone for message in server.messages())
    exported = await server.type(server.ann, "/table export")
    assert is_private(exported.last)
    assert json.loads(server.file(exported.last))["characters"][0]["name"] == name


def test_the_harness_catches_what_simcord_lets_pass():
    option = {"name": "a", "description": "An option"}
    late = {
        "name": "Bad",
        "description": "x" * 101,
        "options": [option, {**option, "name": "b", "required": True}],
    }
    assert len(strict.command_faults(late)) == 3

    choices = [{"name": "x" * 101, "value": "x"}] * 26
    record = Fake(
        responded=False, loading=False, autocomplete_choices=choices, type=5, modal={"a": 1}, token="t"
    )
    assert len(strict.interaction_faults(record, [Fake(path="/webhooks/1/t")])) == 5

    message = Fake(attachments=[], embeds=[{"image": {"url": "attachment://table.png"}}], content="hi")
    assert len(strict.message_faults(message, [Fake(json={"content": "hi"})])) == 2


async def test_a_command_that_discord_still_lists_but_the_bot_lacks_is_not_met_with_silence(server):
    server.env.bot.tree.remove_command("board")
    with server.expecting("failed in channel"):
        assert "Sorry" in (await server.type(server.ann, "/board")).private


async def test_a_bot_is_refused_wherever_a_person_is_picked(dcc):
    robot = dcc.guild.add_member(dcc.env.create_user("Robot", bot=True))
    for line, option in (
        ("/away", "cover"),
        ("/table gm", "user"),
        ("/character add name:Tom", "player"),
        ("/character edit character:Mira", "player"),
        ("/character import", "player"),
    ):
        assert (await dcc.type(dcc.gm, line, **{option: robot})).private == "Robot is a bot. Pick a person."
