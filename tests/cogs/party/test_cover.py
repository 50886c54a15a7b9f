"""Someone who runs a player's characters while they are away."""

import pytest

from tests.cogs.conftest import dealt
from tests.support.server import text_of


@pytest.fixture
async def covered(server):
    """Cat, who has no character, covers for Ann, whose Mira is up."""
    dcc = await dealt(server, "dcc", is_gm_first=True)
    await dcc.type(dcc.gm, "/table rules pictures:off")
    dcc.cat = dcc.member("cat")
    assert (await dcc.type(dcc.ann, "/away cover:@cat")).pinged == [dcc.cat.id]
    return dcc


async def is_cats_turn(server):
    return "Mira's turn" in (await server.type(server.cat, "/turns")).private


async def test_a_cover_plays_the_characters_but_does_not_keep_them(covered):
    server, cat = covered, covered.cat
    for line in (
        "/character edit character:Mira luck:3",
        "/character remove character:Mira",
        "/character level-up character:Mira",
        "/leave who:Mira",
    ):
        assert "only cover for Mira in fights" in (await server.type(cat, line)).private
    assert await server.suggested(cat, "character edit", "character") == []
    assert (
        "not your character"
        in (await server.type(cat, "/roll dice:d6 character:Mira", await server.thread())).private
    )

    rolled = await server.type(cat, "/roll dice:d6")
    assert "Mira" in rolled.public
    assert "Luck 12 → 11" in (await server.type(cat, "/burn-luck points:1")).public
    assert (await server.press(cat, "Damage", rolled.last)).result.modal
    assert "Mira" in (await server.type(cat, "/attack target:Orcs with:Axe +0 (1d4) vs:10")).public
    assert "Mira acted" in (await server.press(cat, "End turn")).public
    asked = await server.type(server.gm, "/attack who:Orcs 1 target:Mira with:Club +0 (1d4)")
    assert asked.pinged == [cat.id]
    assert (await server.press(cat, "Miss", asked.last)).public


async def test_coming_back_or_a_new_player_ends_a_cover_and_undo_restores_it(covered):
    for person, line in ((covered.ann, "/away"), (covered.gm, "/character edit character:Mira player:@bob")):
        assert "No longer covered: Mira" in (await covered.type(person, line)).public
        assert "not your turn" in (await covered.type(covered.cat, "/act")).private
        assert (await covered.type(person, "/undo")).pinged == [covered.cat.id]
        assert await is_cats_turn(covered)
    await covered.type(covered.ann, "/undo")
    assert not await is_cats_turn(covered)


@pytest.mark.parametrize("name", ["ann", "cat"])
async def test_forget_me_by_either_ends_a_cover(covered, name):
    person = covered.people[name]
    seen = await covered.press(person, "Erase my data", (await covered.type(person, "/forget-me")).last)
    stored = await covered.stored("tables", "characters", "channels", "journal", "known", "pending")
    assert str(person.id) not in str(stored)
    assert not await is_cats_turn(covered)
    if name == "cat":
        assert "Benched until the next /away: Mira" in seen.public  # as Ann is still away
        assert (seen.pinged, (await covered.idle(5)).pinged) == ([covered.bob.id], [])


async def test_a_cover_named_in_another_channel_is_told_of_the_turn_that_waits(dcc):
    await dcc.type(dcc.ann, "/away cover:@bob", await dcc.thread())
    assert (await dcc.idle(5)).pinged == [dcc.bob.id]
    assert not (await dcc.idle(10**6)).messages


async def test_when_a_cover_goes_away_the_characters_sit_out_until_they_have_another(covered):
    assert "away too" in (await covered.type(covered.bob, "/away cover:@ann")).private
    assert "themselves" in (await covered.type(covered.bob, "/away cover:@bob")).private
    assert "Benched until the next /away: Mira" in (await covered.type(covered.cat, "/away")).public
    await covered.type(covered.ann, "/away cover:@bob")
    assert "Mira" in text_of(covered.board())
    assert "covered by bob" in (await covered.type(covered.gm, "/character list")).private


async def test_a_shared_seat_stays_apart_from_its_covers_own_and_outlives_a_death(dcc):
    await dcc.type(dcc.gm, "/end")
    await dcc.type(dcc.gm, "/table rules cards:per player pictures:off")
    await dcc.type(dcc.ann, "/character add name:Tom level:0 hp:1")
    await dcc.type(dcc.ann, "/away cover:@bob")
    dcc.chance.stack("9♣ 8♣")
    assert (await dcc.type(dcc.gm, "/deal")).pinged == [dcc.bob.id]
    await dcc.type(dcc.gm, "/damage who:Tom amount:5")
    assert "Mira acted. Pip is up" in (await dcc.type(dcc.bob, "/act")).public
    await dcc.type(dcc.ann, "/away")
    assert '"cover"' not in str(await dcc.stored("characters"))


async def test_a_character_that_comes_while_its_player_is_away_gets_their_cover(covered):
    assert "runs Tom" in (await covered.type(covered.gm, "/character add name:Tom player:@ann")).public
    await covered.type(covered.gm, "/character edit character:Pip player:@ann")
    await covered.type(covered.bob, "/character add name:Zed")
    covers = [each.cover for each in (await covered.step()).party.values()]
    assert covers == [covered.cat.id] * 3 + [None]


async def test_the_table_hears_that_a_cover_who_erased_their_data_has_ended(covered):
    await covered.type(covered.cat, "/character add name:Tom")
    await covered.type(covered.cat, "/join")
    asked = await covered.type(covered.cat, "/forget-me")
    said = (await covered.press(covered.cat, "Erase my data", asked.last)).public
    assert "The cover for Mira has ended." in said
    assert "Saved earlier" not in said
