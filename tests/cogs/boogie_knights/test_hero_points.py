"""Hero points and qualities on the forms: a shared seat's attack, and healing."""

import pytest

from tests.cogs.armed import chosen, tap
from tests.support import peek


@pytest.fixture
async def shared(server):
    await server.type(server.gm, "/table setup game:boogie")
    await server.type(server.gm, "/table rules cards:per player pictures:off")
    await server.type(server.ann, "/character add name:Foxy kung-fu:d8 qualities:Disco King d6, Spy d4")
    await server.type(server.ann, "/character add name:Slim kung-fu:d10 qualities:Bouncer d12")
    server.chance.stack("A♣ 9♦")
    await server.type(server.gm, "/deal foes:Wall (hp 99)")
    return server


async def points(server):
    return [peek.hero_points(hero) for hero in (await server.step()).party.values()]


async def test_each_hero_of_a_shared_seat_adds_their_own_quality_and_points(shared):
    twice = await tap(shared, shared.ann, "Attack", {"Quality": ["Foxy: Disco", "Foxy: Spy"]})
    assert "Foxy" in twice.private
    await tap(
        shared,
        shared.ann,
        "Attack",
        {"Quality": ["Foxy: Spy", "Slim: Bouncer"], "Hero points": ["Slim: 2"]},
        [1] * 8,
    )
    assert sorted(shared.chance.sizes[-8:]) == [4, 6, 6, 8, 10, 12, 12, 12]
    assert await points(shared) == [3, 1]


@pytest.mark.parametrize(
    ("damage", "picked", "left", "track"), [(7, "2", 1, 8), (7, "1", 2, 5), (3, "3", 2, 8)]
)
async def test_each_point_heals_and_none_is_spent_past_full(shared, damage, picked, left, track):
    await shared.type(shared.gm, f"/damage who:Foxy amount:{damage} track:Kung-Fu")
    await tap(shared, shared.ann, "Hero point")
    await tap(shared, shared.ann, "Foxy", {"What for": "Heal Kung-Fu", "Hero points": picked})
    foxy = (await shared.step()).party[1]
    assert (peek.hero_points(foxy), peek.track(foxy, "Kung-Fu").current) == (left, track)
    assert any("keep the rest" in message.content for message in shared.messages()) == (picked == "3")


async def test_the_attack_form_opens_on_the_best_ability(server):
    await server.type(server.ann, "/character add name:Slim cool:d10")
    server.chance.stack("A♣ 9♦")
    await server.type(server.gm, "/deal foes:Goon (d4)")
    assert chosen(await server.press(server.ann, "Attack"), "With") == ["Cool d10"]


async def test_a_name_that_ends_in_a_full_stop_gets_no_second(shared):
    await shared.type(shared.gm, "/foe add foes:Late")
    await shared.type(shared.ann, "/act")
    await shared.type(shared.gm, "/deal")
    shared.chance.stack("2♣ A♦ 3♦")
    await tap(shared, shared.gm, "Deal anyway")
    said = (await shared.type(shared.gm, "/pass-to who:Foxy note:well..")).public
    assert "picked Foxy & co. “well..”" in said
