"""Who becomes a table's GM, and what a passer-by can do with the role."""

import pytest

from tests.support.server import labels

OFFER = "Become the GM"


async def gms(server):
    return (await server.step()).table.gms


async def owners(server):
    return {each.name: each.player for each in (await server.step()).party.values()}


async def step_down(server):
    asked = await server.type(server.gm, "/table gm user:@gm remove:True")
    return await server.press(server.gm, "Nobody", asked.last)


@pytest.fixture
async def party(server):
    await server.type(server.ann, "/character add name:Mira hp:4 game:both")
    await server.type(server.bob, "/character add name:Pip")
    server.member("stranger")
    return server


@pytest.mark.parametrize("claim", ["/table rules pings:off", "/deal foes:Rat", "/table gm user:@stranger"])
@pytest.mark.parametrize(
    "line",
    [
        "/character remove character:Mira",
        "/character remove character:Mira, Pip",
        "/character edit character:Mira player:@stranger",
        "/table delete",
    ],
)
async def test_whoever_makes_themselves_gm_cannot_erase_or_take_a_character(party, claim, line):
    stranger, before = party.people["stranger"], await owners(party)
    await party.type(stranger, claim)
    await party.type(party.ann, "/roll dice:d6")  # which accepts nobody
    await party.restart()
    seen = await party.type(stranger, line)
    if labels(seen.last):
        seen = await party.press(stranger, labels(seen.last)[0], seen.last)
    assert "until a player has played a turn" in seen.private
    assert await owners(party) == before


async def test_a_new_gm_cannot_undo_a_character_away(party):
    stranger = party.people["stranger"]
    await party.type(stranger, "/foe prepare name:Den foes:Rat")
    await party.type(party.ann, "/character add name:Tom")
    assert "Tom is someone else's" in (await party.type(stranger, "/undo")).private
    assert "Gone again: Tom" in (await party.type(party.ann, "/undo")).public


async def test_only_a_players_own_turn_accepts_a_new_gm(party):
    party.chance.stack("10♣ 9♦ 8♠")
    await party.type(party.gm, "/deal foes:Ogre")
    await party.press(party.gm, "→ Pip")
    await party.type(party.ann, "/leave")
    assert "until a player" in (await party.type(party.gm, "/character remove character:Mira")).private
    await party.type(party.bob, "/act")
    assert "Removed Mira" in (await party.type(party.gm, "/character remove character:Mira")).public


async def test_a_gm_who_came_first_or_manages_the_server_is_trusted_at_once(party):
    admin, there = party.member("admin", manages_server=True), party.guild.create_text_channel("there")
    await party.type(admin, "/table gm user:@gm")
    assert "Removed Mira" in (await party.type(party.gm, "/character remove character:Mira")).public
    await party.type(party.bob, "/deal game:dcc", there)
    await party.type(party.ann, "/character add name:Tom", there)
    assert "Removed Tom" in (await party.type(party.bob, "/character remove character:Tom", there)).public


async def test_a_turns_button_never_makes_a_gm(party):
    party.chance.stack("3♣ 4♦ 10♠")
    await party.type(party.gm, "/deal foes:Ogre (hp 37)")
    await step_down(party)
    for person in (party.ann, party.people["stranger"]):
        for label in ("→ Mira", "Attack", "Foes"):
            seen = await party.press(person, label)
            assert (await gms(party), seen.public, "37" in seen.private) == ((), "", False)
    assert labels((await party.press(party.ann, "→ Mira")).last) == [OFFER]


@pytest.mark.parametrize(
    "line", ["/deal", "/table rules pings:off", "/foe list", "/foe add foes:Rat", "/table gm user:@bob"]
)
async def test_a_table_that_lost_its_gm_answers_a_gms_command_with_the_offer(dcc, line):
    await step_down(dcc)
    seen = await dcc.type(dcc.ann, line)
    assert ("has none now" in seen.private, labels(seen.last), await gms(dcc)) == (True, [OFFER], ())
    assert "ann is now the GM" in (await dcc.press(dcc.ann, OFFER, seen.last)).public


@pytest.mark.parametrize("is_in_a_fight", [True, False])
async def test_the_role_is_offered_to_players_and_manage_server_and_taken_once(dcc, is_in_a_fight):
    if not is_in_a_fight:
        await dcc.type(dcc.gm, "/end")
    told = await step_down(dcc)
    assert ("This table has no GM now" in told.public, OFFER in labels(told.last)) == (True, True)
    await dcc.restart()
    stranger, admin = dcc.member("stranger"), dcc.member("admin", manages_server=True)
    assert "no character" in (await dcc.press(stranger, OFFER, told.last)).private
    assert "no character" in (await dcc.type(stranger, "/table gm user:@stranger")).private
    await dcc.press(admin, OFFER, told.last)
    assert "has a GM now" in (await dcc.press(dcc.ann, OFFER, told.last)).private
    assert await gms(dcc) == (admin.id,)
    assert OFFER in labels((await dcc.type(admin, "/undo")).last)
    assert "has none now" in (await dcc.type(stranger, "/deal")).private


async def test_making_a_character_to_take_the_role_gives_no_power_over_others(dcc):
    await dcc.type(dcc.ann, "/act")
    await step_down(dcc)
    stranger = dcc.member("stranger")
    await dcc.type(stranger, "/character add name:Mole")
    await dcc.press(stranger, OFFER)
    assert "until a player" in (await dcc.type(stranger, "/character remove character:Mira")).private


async def test_the_offer_follows_a_gm_who_is_forgotten(dcc):
    await dcc.press(dcc.gm, "Erase my data", (await dcc.type(dcc.gm, "/forget-me")).last)
    assert labels((await dcc.type(dcc.member("stranger"), "/deal")).last) == [OFFER]
    assert OFFER in labels((await dcc.type(dcc.ann, "/board")).last)


async def test_undoing_the_first_deal_gives_back_the_role_and_the_choice_of_game(server):
    await server.type(server.ann, "/deal game:dcc foes:Rat players:@bob")
    undone = await server.type(server.ann, "/undo")
    assert (await gms(server), labels(undone.last)) == ((), ["Redo"])
    asked = await server.type(server.gm, "/deal")
    assert "Try a sample fight" in labels(asked.last)
    await server.press(server.gm, "Dragonbane", asked.last)
    assert (await gms(server), (await server.step()).game.key) == ((server.gm.id,), "dragonbane")
    assert "nothing was changed" in (await server.press(server.ann, "Redo", undone.last)).private


async def test_an_undone_first_deal_can_be_put_back_and_keeps_the_players_game(party):
    await party.type(party.gm, "/deal foes:Ogre")
    dealt = await party.step()
    undone = await party.type(party.gm, "/undo")
    assert await gms(party) == ()
    assert "already plays" in (await party.type(party.bob, "/deal game:dcc")).private
    await party.press(party.gm, "Redo", undone.last)
    again = await party.step()
    assert (again.table, again.encounter) == (dealt.table, dealt.encounter)


@pytest.mark.parametrize("line", ["/foe prepare name:Den foes:Rat", "/deal foes:Rat", "/table gm user:@bob"])
async def test_undo_leaves_the_role_with_a_gm_who_has_used_it_elsewhere(party, line):
    await party.type(party.gm, "/deal foes:Ogre")
    await party.type(party.gm, line, await party.thread())
    assert "The GMs stay" in (await party.type(party.gm, "/undo")).private
    assert (party.gm.id in await gms(party), (await party.step()).encounter) == (True, None)


async def test_ending_the_sample_keeps_foes_that_were_prepared_there(server):
    asked = await server.press(server.gm, "Try a sample fight", (await server.type(server.gm, "/deal")).last)
    await server.press(server.gm, "DCC Luck cards", asked.last)
    await server.type(server.gm, "/foe prepare name:Den foes:Rat")
    assert "this table stays" in (await server.type(server.gm, "/end")).public
