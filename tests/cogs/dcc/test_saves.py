"""Saving throws, and the traps, hits and breaths that call for them."""

import pytest

from bot.rules.play import marking
from tests.cogs.armed import armed_dcc, chosen, rolled, tap
from tests.cogs.dcc.veterans import fighting, sheet_of
from tests.support import peek
from tests.support.server import labels

BREATH = "/save who:Mira, Brom kind:reflex dc:14 damage:9"


async def hp(server, name):
    return peek.hit_points(await sheet_of(server, name))


async def test_a_thiefs_luck_turns_a_save_and_she_takes_half_rounded_down(party):
    seen = await rolled(party, party.gm, "/save who:Mira kind:reflex dc:14 damage:9", 11)
    assert ("Mira fails (13)" in seen.public, await hp(party, "Mira")) == (True, 14)
    await party.restart()
    burned = await tap(party, party.mira, "Burn Luck", dice=[3])
    assert "13 → 16" in burned.public
    assert (await hp(party, "Mira"), peek.owed(await party.step())) == (10, ())
    assert labels(seen.last) == ["Apply", "Burn Luck"]  # as the restart forgot them
    for label in labels(seen.last):
        assert not (await party.press(party.gm, label, seen.last)).public


async def test_with_no_luck_to_burn_it_applies_at_once_and_may_spare(party):
    await party.type(party.gm, "/character edit character:Pip luck:0")
    await party.type(party.gm, "/character edit character:Brom luck:0")
    seen = await rolled(party, party.gm, f"{BREATH} half:False mark:singed until cured", 19, 2)
    assert (await hp(party, "Mira"), await hp(party, "Brom"), labels(seen.last)) == (14, 15, [])
    assert [(m.bearer.character, m.until) for m in marking.all_marks((await party.step()).scene)] == [
        (1, "cured")
    ]


async def test_only_the_gm_applies_once_and_undo_opens_it_again(party):
    seen = await rolled(party, party.gm, BREATH, 2, 2)
    assert not (await party.press(party.mira, "Apply", seen.last)).public
    assert not (await party.type(party.gm, "/rest")).public
    for _ in range(2):
        await party.press(party.gm, "Apply", seen.last)
    assert await hp(party, "Brom") == 15
    assert "Apply" in labels((await party.type(party.gm, "/undo")).last)
    assert "still fails" in (await party.type(party.brom, "/burn-luck points:1")).public
    assert await hp(party, "Brom") == 24


async def test_luck_goes_once_on_a_failed_save_of_ones_own_or_from_a_halfling(party):
    await fighting(party)
    seen = await rolled(party, party.gm, BREATH, 19, 9)
    for person in (party.mira, party.zed):  # she saved, and he did not roll
        assert "nothing was spent" in (await party.press(person, "Burn Luck", seen.last)).private
    form = await party.press(party.brom, "Burn Luck")  # the board's
    assert chosen(form, next(iter(form.form))) == ["4 for +4"]
    await party.fill(party.brom, form, {"Points": "1"})
    assert not (await party.press(party.brom, "Burn Luck", party.newest())).result.modal
    helped = await tap(party, party.pip, "Burn Luck")
    assert "11 → 15" in helped.public
    assert (await hp(party, "Brom"), peek.luck(await sheet_of(party, "Pip"))) == (20, 12)


async def test_a_players_own_save_waits_for_nobody_else(party):
    bare = await rolled(party, party.mira, "/save who:Mira kind:will dc:14", 3)
    assert (labels(bare.last), peek.owed(await party.step())) == (["Burn Luck"], ())
    hurt = await rolled(party, party.mira, "/save who:Mira kind:will dc:14 damage:2", 3)
    assert party.gm.id not in hurt.pinged
    await party.press(party.mira, "Apply", hurt.last)
    assert await hp(party, "Mira") == 12


async def test_foes_save_from_the_panel_and_their_bonuses_stay_secret(party):
    await fighting(party)
    form = await party.press(party.gm, "Save", (await party.type(party.gm, "/foe list")).last)
    party.chance.stack(dice=[20, 3, 15])
    values = {"Who": ["Drake", "All Cultists"], "Save": "Fortitude, for half", "DC": "12", "Damage": "5"}
    seen = await party.fill(party.gm, form, values)
    assert "Drake saves (natural 20!): 2 damage" in seen.public
    assert "Cultists #1 fails (3): 5 damage, down" in seen.public
    assert "27" not in seen.last.content
    assert "Fortitude 7" not in seen.public


async def test_a_missing_save_is_asked_for_once_or_assumed_aloud(server):
    await armed_dcc(server)
    form = await server.type(server.gm, "/save who:party kind:reflex dc:5")
    server.chance.stack(dice=[10, 10])
    seen = await server.fill(server.gm, form, {"Ref: Mira": "+2"})
    assert "Mira saves (12)" in seen.public
    assert "assumed Reflex 0" in seen.public
    assert (
        "Mira saves"
        in (await rolled(server, server.gm, "/save who:Mira, Orcs 1 kind:reflex dc:5", 9, 9)).public
    )


async def test_a_save_outlasts_the_round_and_goes_with_its_roller(party):
    await fighting(party)
    await rolled(party, party.gm, BREATH, 2, 2)
    await party.press(party.gm, "Deal anyway", (await party.type(party.gm, "/deal")).last)
    assert "Apply" in labels(party.board())
    await party.press(party.mira, "Erase my data", (await party.type(party.mira, "/forget-me")).last)
    assert str(party.mira.id) not in str(await party.stored())
    assert "Brom fails" in (await tap(party, party.gm, "Apply")).public


@pytest.mark.parametrize("more", ["damage:lots", "damage:0", f"mark:{'x' * 51}", "mark:sick for 500 rounds"])
async def test_a_bad_save_rolls_nothing(party, more):
    before = await party.stored()
    assert (await party.type(party.gm, f"/save who:party kind:will dc:10 {more}")).private
    assert await party.stored() == before


async def test_a_trap_attacks_between_fights_and_its_poison_offers_the_save(party):
    line = "/attack target:Mira, Brom with:Needle +3 (1d4 plus poison, DC 13 Fort save or 1d3 Agility)"
    sprung = await rolled(party, party.gm, line, 10, 2, 10)
    assert (await hp(party, "Mira"), await hp(party, "Brom")) == (12, 24)
    assert "+3" not in sprung.public
    assert "2 Agility damage" in (await tap(party, party.gm, "Save", dice=[2, 4])).public
    assert "Agility 13 → 11/13, AC 13 → 12, Reflex +2 → +1" in (await tap(party, party.gm, "Apply")).public


async def test_the_gm_may_waive_a_hits_save(party):
    await fighting(party, "Drake")
    await rolled(party, party.gm, "/attack target:Brom", 15, 1, 15, 1)
    await tap(party, party.gm, "No save")
    assert peek.owed(await party.step()) == ()


async def test_a_table_without_saves_sees_nothing_new_and_a_breath_rolls_no_attack(server):
    await armed_dcc(server, "Wyrm (ac 10, hp 9, atk bite +9 (1 plus poison) or breathe fire)")
    await rolled(server, server.gm, "/attack who:Wyrm target:Mira", 15)
    await rolled(server, server.ann, "/attack target:Wyrm", 20, 1)
    await server.type(server.gm, "/foe list")
    assert list((await server.press(server.ann, "Roll")).form) == ["Dice", "Against", "Only I see it"]
    shown = {label for message in server.messages() for label in labels(message)}
    assert shown.isdisjoint({"Save", "Cast", "Extra damage"})
    breath = await rolled(server, server.gm, "/attack who:Wyrm target:Mira with:breathe fire")
    assert "Save" in labels(breath.last)


async def test_a_mark_can_take_the_turns_of_those_who_fail(party):
    await fighting(party, "Zed")
    await rolled(
        party, party.gm, "/save who:Brom kind:will dc:12 mark:asleep for 1d4 rounds, loses turns", 1, 2
    )
    assert "Brom failed" in (await tap(party, party.gm, "Apply")).public
    await tap(party, party.zed, "End turn")
    assert (await party.step()).fight.acting.characters == (2,)


async def test_redo_is_offered_however_much_else_an_undo_brings_back(party):
    await fighting(party, "Brom", "Ghost, Bat")
    await party.type(party.ann, "/character add name:Tom")
    await party.type(party.ann, "/join")
    await rolled(party, party.brom, "/attack target:Tom", 10, 2)
    await tap(party, party.gm, "Miss")
    assert {"Tom's AC", "Hit", "Miss", "Redo"} <= set(labels((await party.type(party.gm, "/undo")).last))


async def test_a_waiting_save_holds_up_a_change_of_game_and_lapses_in_one_line(party):
    await rolled(party, party.gm, BREATH, 2, 2)
    assert not (await party.type(party.gm, "/table setup game:boogie")).public
    await party.type(party.gm, "/character edit character:Mira level:0")
    await party.type(party.gm, "/character edit character:Brom level:0")
    assert (await party.type(party.gm, "/damage who:Mira, Brom amount:50")).public.count("dropped") == 1


async def test_a_trap_that_rolls_no_attack_asks_for_no_ac(dcc):
    sprung = await dcc.type(dcc.gm, "/attack who:trap target:Mira with:Gas (DC 12 Fort save or 1d4 Str)")
    assert "Save" in labels(sprung.last)


async def test_undoing_a_save_names_the_save_and_not_its_first_roller(party):
    await rolled(party, party.gm, BREATH, 2, 19)
    assert "Undone: “Reflex save, DC 14" in (await party.type(party.gm, "/undo")).public
