"""Allies, and what the board keeps quiet about."""

import pytest

from bot.importers.reading import read_foes
from tests.support.server import blue, labels, text_of

WOLF = "Wolf (ally of Mira, hp 8, ac 10, atk bite +9 (1d4))"


@pytest.fixture
async def hunt(server):
    """Mira's Wolf is up, then an Orc, then Mira."""
    await server.type(server.ann, "/character add name:Mira luck:9 hp:5 ac:10 game:dcc")
    await server.type(server.bob, "/character add name:Pip")
    server.chance.stack("3♣ 2♣ 10♣ 9♣")
    dealt = await server.type(server.gm, f"/deal foes:{WOLF}, Orc (hp 1, ac 5, atk axe +1 (1d6))")
    assert dealt.pinged == [server.ann.id]
    return server


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Wolf (ally)", ("Wolf", True, "")),
        ("Guards x2 (hp 4, Allies of Mira)", ("Guards", True, "Mira")),
        ("Wolf (ally): Init +3; Atk bite +2 melee (1d4); AC 12; HD 1d6; Act 1d20.", ("Wolf", True, "")),
        ("Ally Cat", ("Ally Cat", False, "")),
    ],
)
def test_how_an_ally_is_written(text, read):
    (foe,) = read_foes(text, None).sheets
    assert (foe.name, foe.is_ally, foe.friend) == read


async def test_its_player_attacks_the_foes_with_it_and_it_keeps_no_fight_going(hunt):
    assert "Wolf · Mira's ally" in text_of(hunt.board())
    assert "Wolf's attack" in (await hunt.press(hunt.bob, "Attack")).private
    hunt.chance.stack(dice=[10, 3])
    hit = await hunt.press(hunt.ann, "Attack Orc")
    assert "Wolf hits Orc" in hit.public
    assert "No foe is left standing." in hit.public
    assert blue(hunt.board()) == ["End fight"]


async def test_foes_aim_at_it_and_the_party_does_not(hunt):
    async def targets(person, name):
        form = (await hunt.type(person, f"/attack who:{name}")).form
        return [each["label"] for each in form["Target"]["options"]]

    assert await targets(hunt.ann, "Mira") == ["Orc"]
    assert "Wolf" in await targets(hunt.gm, "Orc")
    assert "Only a GM" in (await hunt.type(hunt.bob, "/damage who:Wolf amount:1")).private
    await hunt.type(hunt.gm, "/damage who:Wolf amount:1")
    assert "Wolf was healed" in (await hunt.type(hunt.bob, "/heal who:Wolf amount:1")).public


async def test_the_gm_runs_it_once_its_character_is_gone(hunt):
    await hunt.type(hunt.ann, "/character remove character:Mira")
    assert "Wolf · ally" in text_of(hunt.board())
    assert "not your turn" in (await hunt.type(hunt.ann, "/act")).private


async def test_a_foe_s_moves_are_behind_more_until_its_turn(server):
    await server.type(server.ann, "/character add name:Mira game:dcc")
    server.chance.stack("K♣ J♣")
    await server.type(server.gm, "/deal foes:Orc")
    assert "Spare move: Orc" not in labels(server.board())
    assert "Spare move: Orc" not in labels((await server.press(server.ann, "More")).last)
    assert "Spare move: Orc" in labels((await server.press(server.gm, "More")).last)
    await server.press(server.ann, "End turn")
    assert "Spare move: Orc" in labels(server.board())


async def test_its_player_cannot_spend_the_gm_s_bennies_on_it(server):
    await server.type(server.ann, "/character add name:Mira game:savage-worlds")
    server.chance.stack("2♣ 10♣ 5♣", dice=[1])
    await server.type(server.gm, "/deal foes:Wolf (ally of Mira, Bite d6 (d4)), Thug (parry 9, toughness 5)")
    assert "Only a GM" in (await server.type(server.ann, "/benny spend for:card character:Wolf")).private
    missed = await server.press(server.ann, "Attack Thug")
    assert "Only a GM" in (await server.press(server.ann, "Benny: reroll", missed.last)).private
    assert "spent a Benny" in (await server.press(server.gm, "Benny: reroll", missed.last)).public


async def test_a_prepared_ally_passes_to_the_gm_when_its_friend_is_erased(server):
    await server.type(server.ann, "/character add name:Mira luck:9 game:dcc")
    await server.type(server.bob, "/character add name:Miranda")
    await server.fill(server.gm, await server.type(server.gm, "/foe prepare name:Pack"), {"Foes": WOLF})
    await server.press(server.ann, "Erase my data", (await server.type(server.ann, "/forget-me")).last)
    await server.type(server.gm, "/deal foes:Pack")
    assert "Wolf · ally" in text_of(server.board())
