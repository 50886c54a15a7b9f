import pytest

from tests.support.server import running


@pytest.fixture
async def server(reused_url):
    async with running(reused_url) as opened:
        yield opened


@pytest.fixture
async def dcc(server):
    """Ann's thief Mira is up, then Bob's halfling Pip, then three Orcs."""
    return await dealt(server, "dcc")


@pytest.fixture
async def both(server):
    return await dealt(server, "both")


async def dealt(server, game, *, is_gm_first=False):
    """A GM who comes after the players is on trial."""
    if is_gm_first:
        await server.type(server.gm, f"/table setup game:{game}")
        await server.type(server.gm, "/table gm user:@gm")
    await server.type(server.ann, f"/character add name:Mira class:thief level:3 luck:12 hp:9 game:{game}")
    await server.type(
        server.bob, "/character add name:Pip class:halfling level:2 luck:10 qualities:Rodeo Clown d4"
    )
    server.chance.stack("10♣ 9♦ 8♠")
    await server.type(server.gm, "/deal foes:Orcs x3 (hp 13)")
    return server
