"""A tap never spends points on nothing, twice, or on a guess."""

import pytest

from tests.cogs.armed import armed_dcc, rolled, tap
from tests.support import peek
from tests.support.server import blue, labels


async def stored(server, name):
    return next(each for each in (await server.step()).party.values() if each.name == name)


def note(form):
    return form.result.modal["components"][0]["description"]


@pytest.mark.parametrize(("line", "dice"), [("/attack target:Orcs", [3]), ("/roll dice:d20", [3])])
async def test_luck_is_refused_under_a_message_whose_turn_is_over(server, line, dice):
    await armed_dcc(server)
    old = await rolled(server, server.ann, line, *dice)
    form = await server.press(server.ann, "Burn Luck", old.last)
    await server.type(server.ann, "/act")
    late = [await server.fill(server.ann, form), await server.press(server.ann, "Burn Luck", old.last)]
    late.append(await server.send_id(server.ann, "hc:burn:0", message=old.last))
    assert [("nothing was spent" in seen.private, seen.public) for seen in late] == [(True, "")] * 3
    assert peek.luck(await stored(server, "Mira")) == 12


async def test_no_luck_is_offered_under_a_kill_or_a_pool(server):
    await armed_dcc(server, game="both")
    assert "Burn Luck" not in labels((await rolled(server, server.ann, "/attack target:Orcs", 15, 8)).last)
    pool = await rolled(server, server.ann, "/attack target:Orcs with:cool", 1, 6)
    assert "Burn Luck" not in labels(pool.last)
    asked = await server.press(server.ann, "Burn Luck")
    assert ("not a pool's" in asked.private, asked.result.modal) == (True, None)


@pytest.mark.parametrize(
    ("line", "dice", "told"),
    [
        ("/attack target:Orcs", [9], "Luck turns the miss"),
        ("/roll dice:d20 vs:12", [11], "11 → 13 vs 12: success"),
    ],
)
async def test_a_halflings_tap_on_the_board_goes_on_an_allys_miss(server, line, dice, told):
    await armed_dcc(server)
    await rolled(server, server.ann, line, *dice)
    form = await server.press(server.bob, "Burn Luck")
    assert "Mira's" in note(form)
    assert told in (await server.fill(server.bob, form)).public


async def test_with_no_roll_to_help_the_form_and_the_result_say_so(server):
    await armed_dcc(server)
    await rolled(server, server.ann, "/attack target:Orcs", 15, 1)  # a hit needs no halfling
    form = await server.press(server.bob, "Burn Luck")
    assert "your own dice" in note(form)
    assert "your own dice" in (await server.fill(server.bob, form)).public


async def test_with_two_characters_the_board_asks_whose_luck_whoever_is_up(server):
    await armed_dcc(server)
    await server.type(server.ann, "/character add name:Brom luck:9")
    assert labels((await server.press(server.ann, "Burn Luck")).last) == ["Mira", "Brom"]
    await rolled(server, server.ann, "/attack target:Orcs", 3)
    assert (await server.press(server.ann, "Burn Luck")).result.modal["title"] == "Burn Luck: Mira"


async def test_a_covers_hero_point_heals_the_hero_whom_they_cover(both):
    await both.type(both.ann, "/away cover:@bob")
    await both.type(both.gm, "/damage who:Mira amount:6 track:Cool")
    asked = await both.press(both.bob, "Hero point")
    await both.fill(both.bob, await both.press(both.bob, "Mira", asked.last))
    mira, pip = await stored(both, "Mira"), await stored(both, "Pip")
    assert (peek.track(mira, "Cool").current, peek.hero_points(mira), peek.hero_points(pip)) == (3, 2, 3)


@pytest.fixture
async def savage(server):
    """Mira is up, then Pip, then the Baron."""
    await server.type(server.gm, "/table setup game:savage-worlds")
    await server.type(server.ann, "/character add name:Mira toughness:4 attacks:Axe d8 (d8)")
    await server.type(server.bob, "/character add name:Pip")
    server.chance.stack("K♠ 9♦ 4♣")
    await server.type(server.gm, "/deal foes:Baron (wild card, parry 9, toughness 7)")
    return server


async def bennies(server, name="Mira"):
    return peek.bennies(await stored(server, name))


@pytest.mark.parametrize(
    ("lines", "label"),
    [
        (["/board"], "Benny: new card"),
        (["/roll dice:s8"], "Benny: reroll"),
        (["/attack target:Baron vs:50"], "Benny: reroll"),
        (
            [
                "/character edit character:Mira sheet:Vigor d6",
                "/damage who:Mira amount:8",
                "/damage who:Mira amount:4",
            ],
            "Soak: Mira",
        ),
    ],
)
async def test_a_double_tap_spends_one_benny_and_the_result_offers_a_fresh_button(savage, lines, label):
    savage.chance.stack("2♣ 3♣", [2, 3] * 5)
    for line in lines:
        await savage.type(savage.ann, line)
    (id_,) = [
        c["custom_id"] for row in savage.newest().components for c in row["components"] if c["label"] == label
    ]
    await savage.send_id(savage.ann, id_)
    await savage.restart()
    assert "has been used" in (await savage.send_id(savage.ann, id_)).private
    assert await bennies(savage) == 2
    await savage.press(savage.ann, label, savage.newest())
    assert await bennies(savage) == 1


async def test_the_gm_is_asked_whose_new_card_and_a_joker_is_not_among_them(savage):
    savage.chance.stack("Joker 9♠ K♦")
    await savage.press(savage.gm, "Deal anyway", (await savage.type(savage.gm, "/deal")).last)
    asked = await savage.press(savage.gm, "Benny: new card")
    assert (labels(asked.last), blue(asked.last)) == (["Pip", "Baron"], [])


async def test_a_shared_seat_is_asked_who_pays(savage):
    await savage.type(savage.gm, "/table rules cards:per player")
    await savage.type(savage.ann, "/character add name:Brom bennies:1")
    await savage.type(savage.ann, "/join")
    asked = await savage.press(savage.ann, "Benny: new card")
    await tap(savage, savage.ann, "Brom")
    assert (asked.private, await bennies(savage), await bennies(savage, "Brom")) == ("Who pays?", 3, 0)
