"""A change is made everywhere that it matters."""

import json

import pytest

from tests.support.server import labels, text_of


def peasants(prefix, count):
    rows = "".join(f"{prefix} {number},0,9\n" for number in range(count))
    return f"Name,Level,Luck\n{rows}"


def seats(server):
    return sum(line[0] != "↳" for line in server.board().embeds[0]["description"].splitlines())


async def test_seats_follow_the_cards_rule_and_the_players_whenever_no_cards_are_out(server):
    await server.type(server.gm, "/deal game:dcc")
    for person in (server.ann, server.bob):
        await server.paste(person, peasants(person.name, 3))
    await server.type(server.gm, "/table rules cards:per player")
    assert seats(server) == 2
    await server.type(server.gm, "/character edit character:ann 2 player:@gm")
    await server.press(server.gm, "Deal")
    assert seats(server) == 3
    assert "from the next deal" in (await server.type(server.gm, "/table rules cards:per character")).public
    assert seats(server) == 3
    await server.press(server.gm, "Deal anyway", (await server.type(server.gm, "/deal surprised:bob 1")).last)
    assert (seats(server), text_of(server.board()).count("· surprised")) == (6, 3)


async def test_fifty_characters_get_advice_that_works(server):
    await server.paste(server.ann, peasants("Peasant", 50))
    refused = (await server.type(server.gm, "/deal")).private
    assert ("/table rules cards" in refused, "/leave" in refused) == (True, False)
    await server.type(server.gm, "/table rules cards:per player")
    assert "Round 1" in (await server.type(server.gm, "/deal")).public


async def test_unbenching_in_a_lobby_seats_and_away_brings_back_only_whom_it_benched(server):
    await server.paste(server.ann, peasants("Ann", 3))
    for number in (1, 2):
        await server.type(server.ann, f"/character edit character:Ann {number} benched:True")
    await server.type(server.gm, "/foe add foes:Rat")
    assert (
        "– Ann 1" in (await server.type(server.ann, "/character edit character:Ann 1 benched:False")).public
    )
    await server.type(server.ann, "/away")
    assert "Back: Ann 0 and Ann 1." in (await server.type(server.ann, "/away")).public
    assert "Ann 2" not in text_of(server.board())


async def test_the_game_can_be_changed_in_a_lobby(server):
    await server.type(server.gm, "/deal game:dcc")
    assert "→ Boogie Knights" in (await server.type(server.gm, "/table setup game:boogie")).public
    assert "51 cards left" in (await server.type(server.gm, "/deal foes:Goons")).public


@pytest.mark.slow
async def test_an_export_brings_its_game_and_offers_its_house_rules(dcc):
    await dcc.type(dcc.gm, "/table rules auto-deal:on")
    files = {
        kind: dcc.file((await dcc.type(dcc.gm, f"/table export format:{kind}")).last)
        for kind in ("csv", "json")
    }
    assert json.loads(files["json"])["house_rules"]["auto_deal"]
    first, second = (dcc.guild.create_text_channel(name) for name in ("first", "second"))
    seen = await dcc.type(dcc.gm, "/character import", first, file=("table.csv", files["csv"]))
    assert "New table: DCC Luck cards." in seen.public

    await dcc.type(dcc.gm, "/deal game:dcc", second)
    seen = await dcc.type(dcc.gm, "/character import", second, file=("table.json", files["json"]))
    assert ("left out: auto-deal on" in seen.private, labels(seen.last)) == (True, ["Use them (GM)"])
    assert "auto-deal: off → on" in (await dcc.press(dcc.gm, "Use them (GM)", seen.last)).public
