"""Rolls that a GM calls for, opposed rolls, and the buttons between fights."""

import pytest

from tests.support.server import labels


@pytest.fixture
async def camp(server):
    """Ann has Mira and Tam, and Bob has Pip. There is no fight."""
    await server.type(server.ann, "/character add name:Mira agility:16 luck:9 hp:5 game:dcc")
    await server.type(server.ann, "/character add name:Tam agility:4 luck:9 hp:5")
    await server.type(server.bob, "/character add name:Pip luck:9 hp:5")
    await server.type(server.gm, "/foe prepare name:Gate foes:Guard (ac 14)")
    return server


async def tap(server, person, label):
    return await server.press(person, label, server.newest())


async def test_one_tap_rolls_for_all_of_a_player_s_and_luck_goes_on_the_one_picked(camp):
    called = await camp.type(camp.gm, "/roll dice:agility character:party vs:12")
    assert (called.pinged, labels(called.last)) == ([camp.ann.id, camp.bob.id], ["Roll"])
    camp.chance.stack(dice=[10, 13, 5])
    rolled = await tap(camp, camp.ann, "Roll")
    assert "not yours to answer" in (await camp.press(camp.ann, "Roll", called.last)).private

    asked = await camp.press(camp.ann, "Burn Luck", rolled.last)
    assert labels(asked.last) == ["Tam: 1 short", "Mira: rolled 12"]
    await camp.fill(camp.ann, await camp.press(camp.ann, "Tam: 1 short", asked.last))
    await camp.restart()
    assert (await tap(camp, camp.bob, "Roll")).public.splitlines()[1:] == [
        "The results of agility:",
        "• Mira: 12 vs 12: success, exactly",
        "• Tam: 12 vs 12: success, exactly",
        "• Pip: 5 vs 12: failure by 7",
    ]


async def test_a_gm_rolls_for_the_slow_or_drops_the_call_and_undo_asks_again(camp):
    await camp.type(camp.gm, "/roll dice:d20 character:Mira, Pip")
    asked = await tap(camp, camp.gm, "Roll")
    assert labels(asked.last) == ["All of them", "Mira", "Pip", "Drop the roll"]
    await camp.press(camp.gm, "All of them", asked.last)
    assert not (await camp.step()).owed
    assert "Waiting again: Mira and Pip to roll." in (await camp.type(camp.gm, "/undo")).public
    assert not (await camp.step()).rolls

    dead = await camp.type(camp.gm, "/damage who:Pip amount:9")
    assert "no longer has to roll d20" in dead.public
    await camp.press(camp.gm, "Drop the roll", (await tap(camp, camp.gm, "Roll")).last)
    assert not (await camp.step()).owed


async def test_a_cover_answers_between_fights(camp):
    await camp.type(camp.bob, "/away cover:@ann")
    assert (await camp.type(camp.gm, "/roll dice:d20 character:Pip, Tam")).pinged == [camp.ann.id]
    assert "Pip rolled" in (await tap(camp, camp.ann, "Roll")).public


async def test_a_call_that_could_not_be_answered_is_refused(camp):
    before = await camp.stored()
    for options in (
        "dice:wibble",
        "dice:3#d20",
        "dice:d20 vs:Nobody",
        "dice:d20 vs:Pip",
        "dice:d6 private:True",
    ):
        seen = await camp.type(camp.gm, f"/roll {options} character:party")
        assert seen.private, options
        assert not seen.public, options
    assert await camp.stored() == before


async def test_an_opposed_roll_uses_each_one_s_own_number(camp):
    camp.chance.stack(dice=[11, 10])
    assert (await camp.type(camp.bob, "/roll dice:agility vs:Mira")).pinged == [camp.ann.id]
    assert "Pip 11, Mira 12. Mira wins." in (await tap(camp, camp.ann, "Roll")).public


async def test_only_a_gm_can_name_a_prepared_foe(camp):
    assert "can't read" in (await camp.type(camp.bob, "/roll dice:d20 vs:Guard")).private
    camp.chance.stack(dice=[14])
    assert (
        "14 vs Guard: success" in (await camp.type(camp.gm, "/roll dice:d20 vs:Guard character:Pip")).public
    )


async def test_roll_on_a_sheet_is_for_that_character(camp):
    sheet = await camp.type(camp.ann, "/character show character:Tam")
    assert "Tam rolled" in (await camp.fill(camp.ann, await camp.press(camp.ann, "Roll", sheet.last))).public


async def test_the_list_of_foes_has_the_prepared_sets(camp):
    async def use(label):
        listed = await camp.type(camp.gm, "/foe list")
        assert "Gate · Guard" in listed.private
        return await camp.press(camp.gm, "Gate", (await camp.press(camp.gm, label, listed.last)).last)

    assert "AC: 14" in (await use("Edit")).form["Foes"]["value"]
    assert "Round 1 is dealt" in (await use("Deal in")).public
    assert "Forgot Gate" in (await use("Forget")).private


async def test_a_called_roll_gets_the_modifiers_of_a_typed_one(camp):
    await camp.type(camp.gm, "/mark who:Pip what:Bless +2 until:rest")
    camp.chance.stack(dice=[10, 10])
    typed = await camp.type(camp.bob, "/roll dice:agility vs:12")
    await camp.type(camp.gm, "/roll dice:agility character:party vs:12")
    assert (await tap(camp, camp.bob, "Roll")).public == typed.public
    assert "rolled 12" in typed.public


async def test_the_results_have_every_roll_though_a_turn_has_passed(camp):
    await camp.type(camp.gm, "/deal")
    called = await camp.type(camp.gm, "/roll dice:d20 character:party")
    await camp.press(camp.ann, "Roll", called.last)
    await camp.type(camp.gm, "/act")
    assert labels(camp.board()).count("Roll") == 1
    results = (await tap(camp, camp.bob, "Roll")).public
    assert all(f"• {name}: " in results for name in ("Mira", "Tam", "Pip"))
    await camp.type(camp.gm, "/act")
    assert not (await camp.step()).rolls


async def test_the_winner_of_an_opposed_roll_is_named_again_when_luck_changes_it(camp):
    camp.chance.stack(dice=[11, 10])
    await camp.type(camp.bob, "/roll dice:agility vs:Mira")
    await tap(camp, camp.ann, "Roll")
    assert "Pip 12, Mira 12. It is a tie." in (await camp.type(camp.bob, "/burn-luck points:1")).public
    await camp.type(camp.gm, "/undo")
    assert "Pip 13, Mira 12. Pip wins." in (await camp.type(camp.bob, "/burn-luck points:2")).public


async def test_the_winner_of_an_opposed_roll_is_named_again_after_a_reroll(server):
    await server.type(server.ann, "/character add name:Red game:savage-worlds")
    await server.type(server.bob, "/character add name:Gabe")
    server.chance.stack(dice=[5, 2, 4, 2, 7, 2])
    await server.type(server.ann, "/roll dice:s8 vs:Gabe")
    await server.fill(server.bob, await tap(server, server.bob, "Roll"), {"Your dice": "s8"})
    assert "Red 5, Gabe 7. Gabe wins." in (await tap(server, server.bob, "Benny: reroll")).public


async def test_dropping_a_call_gathers_the_rolls_that_were_made(camp):
    await camp.type(camp.gm, "/roll dice:agility character:party")
    camp.chance.stack(dice=[10, 13])
    await tap(camp, camp.ann, "Roll")
    dropped = await camp.press(camp.gm, "Drop the roll", (await tap(camp, camp.gm, "Roll")).last)
    assert dropped.public.splitlines()[-2:] == ["• Mira: 12", "• Tam: 11"]


async def test_a_game_without_attacks_does_not_advise_one(server):
    await server.type(server.ann, "/character add name:Ada game:year-zero")
    await server.type(server.gm, "/deal foes:Raider")
    assert (await server.type(server.ann, "/roll dice:5 vs:Raider")).private.endswith("Put a number in vs.")


async def test_a_foe_with_under_in_its_name_can_be_called_against(camp):
    await camp.type(camp.gm, "/deal foes:Flounder x2 (ac 12)")
    assert "calls on" in (await camp.type(camp.gm, "/roll dice:d20 character:party vs:Flounder 2")).public


async def test_a_mark_counts_in_an_opposed_skill_roll(server):
    await server.type(server.ann, "/character add name:Mira game:dragonbane")
    await server.type(server.bob, "/character add name:Pip")
    await server.type(server.ann, "/mark who:Mira what:Bless +2 until:rest")
    server.chance.stack(dice=[11, 15])
    asked = await server.type(server.ann, "/roll dice:skill 10 vs:Pip")
    form = await server.press(server.bob, "Roll", asked.last)
    assert "Mira wins" in (await server.fill(server.bob, form, {"Your dice": "skill 10"})).public


@pytest.fixture
async def club(server):
    await server.type(server.ann, "/character add name:Foxy cool:d10 qualities:Spy d6 game:boogie")
    await server.type(server.bob, "/character add name:Pip qualities:Spy d4")
    await server.type(server.gm, "/foe prepare name:Door foes:Bouncer (hp 8)")
    return server


async def test_a_called_check_is_no_attack_and_counts_a_quality_once(club):
    await club.type(club.gm, "/roll dice:cool + spy character:party vs:7")
    club.chance.stack(dice=[9, 6, 4, 3])
    first = await club.fill(club.ann, await tap(club, club.ann, "Roll"), {"Quality": "Spy d6"})
    assert first.public == "🎲 Foxy rolled 15 vs 7: success by 8 · Cool 1d10 (9) + Spy 1d6 (6)"
    assert labels(first.last) == ["Roll"]
    last = await club.fill(club.bob, await tap(club, club.bob, "Roll"))
    assert last.public.splitlines()[2:] == [
        "• Foxy: 15 vs 7: success by 8",
        "• Pip: 7 vs 7: success, exactly",
    ]


async def test_a_hero_point_can_go_on_opposing_the_gm_s_dice(club):
    club.chance.stack(dice=[6, 5, 5, 4, 3])
    opened = await club.type(club.gm, "/roll dice:d8+d6 vs:Foxy")
    assert labels(opened.last) == ["Roll"]
    form = await tap(club, club.ann, "Roll")
    answered = await club.fill(club.ann, form, {"Quality": "Spy d6", "Hero points": "1"})
    assert "Hero points 3 → 2" in answered.public
    assert "The GM 11, Foxy 12. Foxy wins." in answered.public


async def test_a_mark_counts_on_both_sides_of_an_opposed_roll_in_any_game(server):
    await server.type(server.ann, "/character add name:Ada hp:9 game:any")
    await server.type(server.bob, "/character add name:Bo hp:9")
    await server.type(server.gm, "/deal")
    await server.type(server.gm, "/mark who:party what:Inspired +2")
    server.chance.stack(dice=[3, 3, 4, 3])
    opened = await server.type(server.ann, "/roll dice:2d6 vs:Bo")
    answered = await server.fill(server.bob, await tap(server, server.bob, "Roll"))
    assert "Ada 8, Bo 9. Bo wins." in answered.public
    assert "Damage" not in labels(opened.last) + labels(answered.last)
