"""With points or characters at stake, the bot asks."""

import pytest

from tests.support.server import labels, text_of


async def redeal(server, cards):
    server.chance.stack(cards)
    await server.press(server.gm, "Deal anyway", (await server.type(server.gm, "/deal")).last)


async def test_a_queen_has_both_choices_before_her_turn(dcc):
    await redeal(dcc, "K♣ 2♣ Q♦ 3♦")
    assert {"Spare move: Pip", "Or extra d20: Pip"} <= set(labels(dcc.board()))
    assert "took the spare move, and so no extra d20." in (await dcc.press(dcc.bob, "Spare move: Pip")).public
    await dcc.press(dcc.bob, "Undo")
    assert "Pip chose an extra d20" in (await dcc.press(dcc.bob, "Or extra d20: Pip")).public


@pytest.mark.parametrize("line", ["/queen choice:extra-d20", "/move"])
async def test_a_gm_is_asked_whose_queen_when_a_players_is_up(dcc, line):
    await redeal(dcc, "Q♣ 5♦ Q♠")
    asked = await dcc.type(dcc.gm, line)
    assert (asked.public, labels(asked.last)) == ("", ["Mira", "Orcs"])


@pytest.mark.parametrize("typed", ["Orcs", "Orcs 2", "Orcs #2"])
async def test_a_second_group_never_reads_like_a_member_of_the_first(dcc, typed):
    assert "New foes: Orcs B." in (await dcc.type(dcc.gm, f"/foe add foes:{typed}")).public
    assert "Orcs #2 took 1 damage" in (await dcc.type(dcc.gm, "/damage who:Orcs 2 amount:1")).public


@pytest.mark.parametrize(
    ("other", "said"), [("Blacksmith 2", "Did you mean"), ("Blacksmiths", "Remove Blacksmiths?")]
)
async def test_a_removal_sent_twice_removes_one(dcc, other, said):
    for name in ("Blacksmith", other):
        await dcc.type(dcc.ann, f"/character add name:{name}")
    await dcc.type(dcc.ann, "/character remove character:Blacksmith")
    again = await dcc.type(dcc.ann, "/character remove character:Blacksmith")
    assert (again.public, said in again.private) == ("", True)


async def test_a_foe_is_taken_out_only_by_its_whole_name_or_a_second_tap(dcc):
    asked = await dcc.type(dcc.gm, "/leave who:Orc")
    assert "Orcs left the fight" in (await dcc.press(dcc.gm, "Take Orcs out", asked.last)).public


@pytest.mark.parametrize(("answer", "party"), [("Mira", 2), ("A new character: Mirra", 3)])
async def test_a_slip_in_players_is_asked_about(dcc, answer, party):
    await dcc.type(dcc.gm, "/end")
    asked = await dcc.type(dcc.gm, "/deal players:Mirra, Pip")
    assert answer.split()[-1] in (await dcc.press(dcc.gm, answer, asked.last)).public
    assert len((await dcc.stored("characters"))[0]) == party


async def test_for_a_hero_who_is_down_the_form_opens_on_healing(both):
    await both.type(both.gm, "/damage who:Pip amount:1 track:Kung-Fu")
    await both.type(both.gm, "/damage who:Pip amount:6 track:Cool")
    seen = await both.fill(both.bob, await both.press(both.bob, "Hero point"))
    assert "to heal: Cool 0 → 3/6" in seen.public


async def test_in_both_a_d20_is_no_pool(both):
    both.chance.stack(dice=[15])
    assert "damage" not in (await both.type(both.ann, "/roll dice:d20 vs:5")).public
    assert "pool of d4s to d12s" in (await both.type(both.ann, "/hero-point roll pool:d20+2")).private
    assert "Mira · Luck 12 · ★3" in text_of(both.board())


async def test_a_boogie_knights_table_hears_nothing_of_dcc(server):
    await server.type(server.ann, "/character add name:Foxy cool:d8")
    await server.type(server.member("admin", manages_server=True), "/table gm user:@gm")
    await server.type(server.gm, "/hero-point award amount:-2 character:Foxy")
    await server.type(server.gm, "/deal foes:Goons")
    assert "Spend 1." in (await server.type(server.ann, "/hero-point spend points:2")).private
    form = await server.type(server.gm, "/foe import")
    assert "agi" not in str(form.form)
    given = await server.type(server.gm, "/character edit character:Foxy player:@bob")
    assert f"Foxy is now played by {server.bob.mention}." in given.public


async def test_a_modifier_is_not_shown_as_a_score(dcc):
    await dcc.type(dcc.gm, "/character edit character:Mira luck:3")
    assert "− Luck modifier 3" in (await dcc.type(dcc.ann, "/roll dice:d20 + luck")).public
