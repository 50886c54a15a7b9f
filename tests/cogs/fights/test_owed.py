"""The table always knows what waits for someone's answer, and drops none of it in silence."""

import pytest

from tests.cogs.armed import armed_dcc, chosen, rolled, tap
from tests.support import peek
from tests.support.server import blue, labels, text_of

HEROES = ("Ada", "Bo", "Cy", "Di")


@pytest.fixture
async def goons(server):
    """Four Goons are up, and have attacked four heroes with 2, 3, 4 and 5."""
    await server.type(server.gm, "/table setup game:boogie")
    for name in HEROES:
        await server.type(server.member(name), f"/character add name:{name}")
    server.chance.stack("2♣ 3♣ 4♣ 5♣ K♣")
    await server.type(server.gm, "/deal foes:Goons x4 (d8)")
    server.attacked = await rolled(server, server.gm, "/attack target:party with:cool", 2, 3, 4, 5)
    return server


async def owed(server):
    step = await server.step()
    return [step.party[each.target.character].name for each in peek.owed(step)]


async def test_one_button_serves_each_of_four_who_must_defend(goons):
    people = [goons.people[name] for name in HEROES]
    assert (goons.attacked.pinged, blue(goons.newest())) == ([each.id for each in people], ["Defend"])
    assert "Waiting: Ada, Bo, Cy and Di to defend" in goons.board().embeds[0]["footer"]["text"]
    assert "Di · ⏳ to defend" in text_of(goons.board())
    assert "Di to defend" in (await goons.type(people[3], "/turns")).private
    for left, person in reversed(list(enumerate(people))):
        await goons.restart()
        goons.chance.stack(dice=[6])
        await goons.fill(person, await goons.press(person, "Defend", goons.newest()))
        assert await owed(goons) == list(HEROES[:left])
    assert "defend" not in text_of(goons.board())
    await goons.type(goons.gm, "/undo")
    assert (await owed(goons), blue(goons.newest())) == (["Ada"], ["Defend"])


async def test_the_gm_picks_whom_to_answer_for_and_a_stranger_is_refused(goons):
    assert labels((await goons.press(goons.gm, "Defend")).last) == [f"Defend: {name}" for name in HEROES]
    assert "not yours to answer" in (await goons.press(goons.ann, "Defend")).private


async def test_a_cover_is_waited_for_and_answers(goons):
    covered = await goons.type(goons.people["Di"], "/away cover:@ann")
    assert goons.ann.id in covered.pinged
    await tap(goons, goons.ann, "Defend", dice=[6])
    assert await owed(goons) == ["Ada", "Bo", "Cy"]


async def test_an_old_button_does_not_answer_a_later_attack(goons):
    ada = goons.people["Ada"]
    await tap(goons, ada, "Defend", dice=[6])
    await rolled(goons, goons.gm, "/attack who:Goons 1 target:Ada with:cool", 8)
    assert not (await goons.press(ada, "Defend", goons.attacked.last)).result.modal
    assert (await goons.press(ada, "Defend", goons.newest())).result.modal


@pytest.mark.parametrize(
    ("who", "line", "anyway", "left"),
    [
        ("gm", "/end", "End the fight anyway", []),
        ("Di", "/leave", "Leave anyway", ["Ada", "Bo", "Cy"]),
        ("gm", "/leave who:Goons", "Leave anyway", []),
        ("gm", "/deal", "Deal anyway", list(HEROES)),
    ],
)
async def test_going_on_says_what_is_unanswered_and_asks(goons, who, line, anyway, left):
    asked = await goons.type(goons.people[who], line)
    assert ("Di to defend" in asked.private, await owed(goons)) == (True, list(HEROES))
    done = await goons.press(goons.people[who], anyway, asked.last)
    assert (await owed(goons), "Di" in done.public) == (left, True)
    await goons.type(goons.gm, "/undo")
    assert await owed(goons) == list(HEROES)


async def test_next_round_asks_too(goons):
    for pick in ("→ Ada", "→ Bo", "→ Cy", "End turn", "End turn"):
        await goons.press(goons.gm, pick)
    assert "Still unanswered" in (await goons.press(goons.gm, "Next round")).private


async def test_an_attack_on_someone_who_falls_lapses_aloud_and_erasure_takes_only_ones_own(goons):
    assert (
        "attack on Ada is dropped"
        in (await goons.type(goons.gm, "/damage who:Ada amount:9 track:Cool")).public
    )
    bo = goons.people["Bo"]
    await goons.press(bo, "Erase my data", (await goons.type(bo, "/forget-me")).last)
    assert await owed(goons) == ["Cy", "Di"]


@pytest.mark.parametrize(
    ("picked", "dice", "told"),
    [(None, "7 against 9", "3 against 1"), ("Cool 3", "3 against 9", "7 against 1")],
)
async def test_the_form_lists_every_attack_and_the_points_go_on_the_one_picked(goons, picked, dice, told):
    bo = goons.people["Bo"]
    await rolled(goons, goons.gm, "/attack who:Goons 1 target:Bo with:cool", 7)
    form = await goons.press(bo, "Defend")
    assert form.result.modal["title"] == "Bo: Cool against 3 and 7"
    assert chosen(form, "Points go on this attack") == ["Cool 7, by Goons #1"]
    await rolled(goons, goons.gm, "/attack who:Goons 1 target:Bo with:cool", 8)  # which the form did not list
    goons.chance.stack(dice=[3, 3, 3, 1])
    seen = await goons.fill(bo, form, {"Hero points": "2", **({"Points go": picked} if picked else {})})
    assert (dice in seen.public, told in seen.public, (await owed(goons)).count("Bo")) == (True, True, 1)
    assert "Bo defends with Cool 3d6 (3, 3, 3) = 9" in seen.public


async def test_a_hero_with_nothing_to_decide_gets_no_form(goons):
    await goons.type(goons.gm, "/hero-point award amount:-3 character:Ada")
    assert "Ada defends" in (await goons.press(goons.people["Ada"], "Defend")).public


async def test_the_gm_is_told_when_the_last_foe_falls_on_a_players_turn(server):
    await armed_dcc(server, "Rat (ac 5, hp 1)")
    seen = await tap(server, server.ann, "Attack", dice=[15, 1])
    assert (seen.pinged, blue(seen.last)) == ([server.gm.id], ["End fight"])
    assert "end the fight" in (await server.type(server.gm, "/turns")).private


@pytest.fixture
async def offer(server):
    """Year Zero: Pip has offered his 8 for Mira's 4. Brom holds the 6."""
    for person, name in ((server.ann, "Mira"), (server.bob, "Pip"), (server.member("cat"), "Brom")):
        await server.type(person, f"/character add name:{name} game:year-zero")
    server.chance.stack("4 8 6")
    await server.type(server.gm, "/deal")
    server.offered = await server.type(server.bob, "/swap with:Mira")
    return server


async def cards(server):
    return [seat.card.rank for seat in (await server.step()).fight.seats]


async def test_an_offer_names_its_cards_and_lapses_aloud_when_they_change(offer):
    assert (offer.offered.pinged, blue(offer.offered.last)) == ([offer.ann.id], ["Mira gives 4 for 8"])
    assert "8 for 4 has lapsed" in (await offer.type(offer.gm, "/swap who:Pip with:Brom")).public
    assert not (await offer.press(offer.ann, "Mira gives 4 for 8", offer.offered.last)).public
    assert await cards(offer) == [4, 6, 8]


@pytest.mark.parametrize(
    ("label", "after"), [("Mira gives 4 for 8", [8, 4, 6]), ("Mira declines 8", [4, 8, 6])]
)
async def test_an_offer_is_taken_or_declined_once_even_after_a_restart(offer, label, after):
    await offer.restart()
    for _ in range(2):
        await offer.press(offer.ann, label, offer.offered.last)
    assert (await cards(offer), await owed(offer)) == (after, [])


async def test_an_offer_lapses_when_the_round_begins(offer):
    assert "has lapsed" in (await offer.type(offer.ann, "/act")).public
