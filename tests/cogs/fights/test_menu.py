"""The Menu, for players who have no commands."""

from tests.support.server import labels


async def in_play(server):
    """Returns Ann's menu, which each answer rewrites."""
    menu = (await server.send_id(server.ann, "hc:menu")).last
    await server.press(server.ann, "In play…", menu)
    return menu


async def test_a_mark_between_fights_takes_the_answer_to_how_long(server):
    await server.type(server.ann, "/character add name:Mira luck:9 game:dcc")
    menu = await in_play(server)
    await server.fill(server.ann, await server.press(server.ann, "Mark or unmark", menu), {"Mark": "cursed"})
    assert "cursed, until rest" in (await server.press(server.ann, "Until rest", menu)).public


async def test_a_game_with_no_attacks_offers_none(server):
    await server.type(server.ann, "/character add name:Mira game:any")
    await server.type(server.gm, "/deal foes:Orc")
    offered = labels(await in_play(server))
    assert "Roll" in offered
    assert "Attack" not in offered
