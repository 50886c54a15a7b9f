"""When a roll closes, so that nothing can change it any more, and what opens it again."""

import pytest

from bot.storage import channels
from tests.cogs.armed import armed_dcc, rolled, tap
from tests.support import peek
from tests.support.server import labels


async def luck_of_mira(server):
    return peek.luck(next(each for each in (await server.step()).party.values() if each.name == "Mira"))


async def burn_under(server, roll):
    seen = await server.press(server.ann, "Burn Luck", roll)
    return await server.fill(server.ann, seen, {"Points": "1"}) if seen.result.modal else seen


@pytest.fixture
async def between_fights(server):
    await armed_dcc(server)
    await server.type(server.gm, "/end")
    return server


@pytest.mark.parametrize("closer", ["/rest", "/deal", "/table setup game:both"])
async def test_a_roll_between_fights_takes_no_luck_once_it_has_closed(between_fights, closer):
    server = between_fights
    roll = (await rolled(server, server.ann, "/roll dice:d20 vs:12", 11)).last
    await server.type(server.gm, closer)
    before = await luck_of_mira(server)
    assert "nothing was spent" in (await burn_under(server, roll)).private.lower()
    assert await luck_of_mira(server) == before


async def test_a_roll_between_fights_stays_open_through_other_steps_and_a_restart(between_fights):
    server = between_fights
    roll = (await rolled(server, server.ann, "/roll dice:d20 vs:12", 11)).last
    await server.type(server.bob, "/roll dice:d6")
    await server.type(server.gm, "/luck award amount:1 character:Pip")
    await server.restart()
    await burn_under(server, roll)
    assert await luck_of_mira(server) == 11


async def test_undoing_the_end_of_a_turn_opens_its_rolls_again(server):
    await armed_dcc(server)
    roll = (await rolled(server, server.ann, "/roll dice:d20 vs:12", 11)).last
    await server.type(server.ann, "/act")
    assert "nothing was spent" in (await burn_under(server, roll)).private.lower()
    await server.type(server.gm, "/undo")
    await burn_under(server, roll)
    assert await luck_of_mira(server) == 11


@pytest.mark.parametrize(("is_in_a_fight", "left"), [(False, 0), (True, 1)])
async def test_the_upkeep_forgets_old_rolls_but_not_a_fights(server, is_in_a_fight, left):
    await armed_dcc(server)
    if not is_in_a_fight:
        await server.type(server.gm, "/end")
    await server.type(server.ann, "/roll dice:d20")
    now = (await server.step()).now
    await server.database.write(lambda connection: channels.remove_rolls_before(connection, now - 60))
    assert len((await server.step()).rolls) == 1
    await server.database.write(lambda connection: channels.remove_rolls_before(connection, now + 60))
    assert len((await server.step()).rolls) == left


async def test_an_unknown_form_between_fights_offers_what_is_still_owed(between_fights):
    server = between_fights
    await server.type(server.ann, "/character edit character:Mira sheet:Ref +0")
    await rolled(server, server.gm, "/save kind:reflex dc:15 who:Mira damage:4", 2)
    seen = await server.send_id(server.gm, "hc:old-form:1", form={"points": "1"})
    assert "don't know that button or form" in seen.private
    assert "Apply" in labels(seen.last)
    await tap(server, server.gm, "Apply")
    assert not (await server.step()).owed
