"""Luck goes on the roll that it was burned for, and comes from whoever meant to pay."""

import pytest

from tests.cogs.armed import rolled
from tests.support.server import labels


async def burn(server, person, points, message=None):
    return await server.fill(
        person, await server.press(person, "Burn Luck", message), {"Points": f"{points} "}
    )


async def test_a_burn_from_the_board_joins_the_roll_just_made(dcc):
    dcc.chance.stack(dice=[10])
    rolled = await dcc.type(dcc.bob, "/roll dice:d20 vs:13")
    assert "The roll: 10 → 14 vs 13: success by 1." in (await burn(dcc, dcc.bob, 2)).public
    assert "once per roll" in (await dcc.press(dcc.bob, "Burn Luck", rolled.last)).private


async def test_a_second_burn_after_a_roll_asks_before_it_costs_anything(dcc):
    dcc.chance.stack(dice=[10])
    await burn(dcc, dcc.bob, 1, (await dcc.type(dcc.bob, "/roll dice:d20 vs:13")).last)
    asked = await dcc.type(dcc.bob, "/burn-luck points:2")
    assert (asked.public, labels(asked.last)) == ("", ["Another roll", "Cancel"])
    apart = await dcc.press(dcc.bob, "Another roll", asked.last)
    assert ("Luck 9/10 → 7/10" in apart.public, "The roll" in apart.public) == (True, False)


async def test_a_typed_burn_joins_a_roll_only_in_its_turn_or_its_ten_minutes(dcc):
    async def joins():
        return "The roll:" in (await dcc.type(dcc.bob, "/burn-luck points:1")).public

    await dcc.type(dcc.bob, "/roll dice:d20")
    await dcc.press(dcc.ann, "End turn")
    assert not await joins()
    await dcc.type(dcc.gm, "/end")
    await dcc.type(dcc.bob, "/roll dice:d20")
    assert await joins()
    await dcc.type(dcc.bob, "/roll dice:d20")
    await dcc.wait(11 * 60)
    assert not await joins()


async def test_nobody_pays_for_a_foes_roll(dcc):
    rolled = await dcc.type(dcc.gm, "/roll dice:d20")
    step = (await dcc.stored("journal"))[0][-1].interaction_id
    assert not any(f"burn:{step}" in str(row) for row in rolled.last.components)
    for person in (dcc.gm, dcc.bob):
        assert "foe's roll" in (await dcc.send_id(person, f"hc:burn:{step}")).private


async def test_a_gms_tap_never_spends_a_players_halfling_unasked(dcc):
    rolled = await dcc.type(dcc.ann, "/roll dice:d20")
    await burn(dcc, dcc.ann, 1, rolled.last)
    asked = await dcc.press(dcc.gm, "Burn Luck", rolled.last)
    assert (asked.private, labels(asked.last)) == ("Whose Luck?", ["Pip"])


async def test_a_halfling_helps_their_players_other_character_who_can_then_burn_too(dcc):
    await dcc.type(dcc.bob, "/character add name:Brom luck:9")
    dcc.chance.stack(dice=[7])
    rolled = await dcc.type(dcc.bob, "/roll dice:d20")
    asked = await dcc.press(dcc.bob, "Burn Luck", rolled.last)
    assert asked.private == "Whose roll was that?"
    asked = await dcc.press(dcc.bob, "Brom", asked.last)
    helped = await dcc.fill(dcc.bob, await dcc.press(dcc.bob, "Pip", asked.last))
    assert "Pip burned 1 Luck for Brom: +2. Pip's Luck 10 → 9/10. The roll: 7 → 9." in helped.public
    assert (
        "Brom burned 1 Luck: +1. Luck 9 → 8. The roll: 9 → 10."
        in (await burn(dcc, dcc.bob, 1, rolled.last)).public
    )


async def test_an_edit_of_luck_now_or_of_the_class_keeps_base_luck(dcc):
    edited = await dcc.type(dcc.ann, "/character edit character:Mira luck:9")
    assert ("Luck 12 → 9/12" in edited.public, "base-luck" in edited.private) == (True, True)
    await dcc.type(dcc.bob, "/burn-luck points:4")
    assert (
        "no longer regenerates"
        in (await dcc.type(dcc.bob, "/character edit character:Pip class:halfing")).private
    )
    await dcc.type(dcc.bob, "/character edit character:Pip class:halfling")
    assert "Pip: Luck 6/10 → 8/10" in (await dcc.type(dcc.gm, "/rest")).public


@pytest.mark.parametrize(
    ("face", "bonus", "said"),
    [
        (1, 15, "success by 3, but a natural 1!"),
        (1, 0, "failure by 12. Natural 1!"),
        (20, 0, "success by 7. Natural 20!"),
    ],
)
async def test_a_natural_is_called_out_with_the_result(dcc, face, bonus, said):
    dcc.chance.stack(dice=[face])
    seen = await dcc.type(dcc.ann, "/roll dice:d20 vs:13")
    if bonus:
        seen = await dcc.type(dcc.ann, "/burn-luck points:3 permanent:True")
    assert said in seen.public


async def test_an_award_says_what_the_limit_left_of_it(dcc):
    await dcc.type(dcc.gm, "/character edit character:Mira luck:23")
    seen = await dcc.type(dcc.gm, "/luck award amount:2 character:Mira")
    assert "gave Mira +1 Luck (+2 would pass the limit). Luck 23 → 24" in seen.public
    assert (
        "Already at the most Luck" in (await dcc.type(dcc.gm, "/luck award amount:2 character:Mira")).private
    )
    seen = await dcc.type(dcc.gm, "/luck award amount:2 character:party")
    assert ("gave Mira" in seen.public, "gave Pip +2" in seen.public, "Mira" in seen.private) == (
        False,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("sheet", "cards", "dice", "said"),
    [
        ("level:3 luck:9", "3♦", [4], "Wat drew 3♦: Luck 9 → 13 (at or below level 3: d6 rolled 4)"),
        ("level:1 luck:5", "K♥ Joker Q♦", [], "Luck 5 → 17 (King: +12, a Joker set aside)"),
        ("level:0 luck:9", "K♠", [], "Wat drew K♠: no Luck at level 0."),
        ("level:2", "2♠", [], "Wat drew 2♠, but Luck is not set."),
        ("level:1 luck:9", "Joker 9♣", [1, 2, 3], "Luck 9 → 6 (Joker: 3d6 rolled 6)"),
    ],
)
async def test_a_draw_says_why_it_paid_or_did_not(server, sheet, cards, dice, said):
    await server.type(server.ann, f"/character add name:Wat {sheet}")
    server.chance.stack(cards, dice)
    assert said in (await server.type(server.gm, "/deal")).public


async def test_luck_shows_nobody_a_private_roll_that_they_did_not_make(server):
    await server.type(server.gm, "/table setup game:dcc")
    await server.type(server.ann, "/character add name:Brom luck:9")
    await server.type(server.bob, "/character add name:Pip class:halfling luck:9")
    await rolled(server, server.gm, "/roll dice:d20 vs:15 character:Brom private:True", 3)
    assert "The roll" not in (await server.type(server.ann, "/burn-luck points:1")).private
    assert "3 → 4" in (await server.type(server.gm, "/burn-luck points:1 character:Brom")).private
    await rolled(server, server.ann, "/roll dice:d20 vs:15 private:True", 7)
    assert "The roll" not in (await server.type(server.bob, "/burn-luck points:1 for:Brom")).private
    assert "7 → 8" in (await server.type(server.ann, "/burn-luck points:1")).private
