"""A full sheet at the table: rolls by name, hurt scores, crits, two weapons and promotion."""

import pytest

from tests.cogs.armed import armed_dcc, rolled, tap
from tests.cogs.dcc.veterans import fighting, sheet_of
from tests.support import peek
from tests.support.server import blue, labels


async def test_numbers_roll_by_name(party):
    for typed, total in (
        ("ref", 12),
        ("d20+ref", 12),
        ("d20 + strength", 10),
        ("find trap - 1", 13),
        ("agility", 11),
        ("ref save", 12),
        ("Strength check +1", 11),
        ("find trap on the chest", 14),
        ("Will +1d", 11),
        ("crit", 10),
    ):
        assert f"rolled {total} " in (await rolled(party, party.mira, f"/roll dice:{typed}", 10)).public, (
            typed
        )
    assert party.chance.sizes[-2:] == [24, 14]
    assert "/luck check" in (await party.type(party.mira, "/roll dice:luck")).private
    await party.type(party.gm, "/roll dice:str")
    assert "rolled 16" in (await tap(party, party.gm, "Brom", dice=[14])).public


@pytest.mark.parametrize(
    ("typed", "answer", "total"), [("ref", "+2", 12), ("d20+int", "16", 12), ("pick lock", "5", 15)]
)
async def test_a_missing_number_is_asked_for_once(dcc, typed, answer, total):
    form = await dcc.type(dcc.ann, f"/roll dice:{typed}")
    assert not (await dcc.fill(dcc.ann, form, {"": "lots"})).public
    dcc.chance.stack(dice=[10])
    assert (
        f"rolled {total}"
        in (await dcc.fill(dcc.ann, await dcc.type(dcc.ann, f"/roll dice:{typed}"), {"": answer})).public
    )
    assert f"rolled {total}" in (await rolled(dcc, dcc.ann, f"/roll dice:{typed}", 10)).public


async def test_the_roll_form_adds_a_bonus_to_the_pick_or_rolls_other_dice(party):
    await fighting(party)
    picked = {"Roll": "Reflex"}
    assert "rolled 15" in (await tap(party, party.mira, "Roll", {**picked, "Dice": "+3"}, [10])).public
    assert "rolled 7" in (await tap(party, party.mira, "Roll", {**picked, "Dice": "2d6"}, [3, 4])).public


async def test_agility_damage_moves_reflex_and_ties(party):
    await party.type(party.gm, "/damage who:Mira amount:2 track:Agility")
    mira = await sheet_of(party, "Mira")
    assert (peek.dcc(mira).score("Agility"), peek.agility(mira)) == ((11, 13), 11)
    assert "rolled 11" in (await rolled(party, party.mira, "/roll dice:ref", 10)).public
    party.chance.stack("9♣ 9♦")
    await party.type(party.gm, "/deal players:Mira foes:Rat (agi 12)")
    assert (await party.step()).fight.acting.foe
    assert not (await party.type(party.gm, "/damage who:Rat amount:2 track:Agility")).public
    await party.type(party.gm, "/damage who:Mira amount:30 track:Agility")
    assert not (await party.step()).game.is_down(await sheet_of(party, "Mira"))
    await party.type(party.oda, "/heal who:Mira amount:full track:Agility")
    assert "rolled 12" in (await rolled(party, party.mira, "/roll dice:ref", 10)).public


async def test_bleeding_out_and_a_recovered_body_come_off_the_maximum(party):
    await party.type(party.gm, "/damage who:Brom, Zed amount:99")
    await party.type(party.gm, "/heal who:Brom amount:1")
    await party.press(party.gm, "Let them die", (await party.type(party.gm, "/rest bed-rest:True")).last)
    await tap(party, party.zed, "Recover the body")
    await tap(party, party.zed, "Zed", dice=[2, 1])
    await party.type(party.gm, "/rest")
    brom, zed = await sheet_of(party, "Brom"), await sheet_of(party, "Zed")
    assert (peek.dcc(brom).score("Stamina"), peek.dcc(brom).saves.get("Fort")) == ((12, 12), 2)
    assert peek.dcc(zed).score("Strength") == (12, 12)


async def test_a_warriors_19_is_a_crit_only_if_it_hits(party):
    await fighting(party, "Brom", "Golem (ac 24, hp 90), Rat")
    assert "crit" not in (await rolled(party, party.brom, "/attack target:Golem", 19, 1)).public
    turned = await tap(party, party.brom, "Burn Luck", {"Points": "2"}, [4, 9])
    assert "10 on table III" in turned.public  # with the Luck that is left, 14
    await party.type(party.gm, "/luck award amount:2 character:Brom")
    hit = await rolled(party, party.brom, "/attack target:Golem", 19, 5, 4, 9)
    assert ("11 on table III" in hit.public, party.chance.sizes[-1]) == (True, 14)
    assert not (await party.press(party.mira, "Extra damage", hit.last)).result.modal
    assert not (await tap(party, party.brom, "Extra damage", {"Extra": "0"})).public
    await tap(party, party.brom, "Extra damage", {"Extra": "3"})
    assert not (await party.press(party.brom, "Extra damage", hit.last)).result.modal


async def test_a_fumble_takes_the_luck_modifier_off_and_a_top_face_below_d20_is_no_crit(party):
    await fighting(party, "Brom")
    assert "fumble: 5" in (await rolled(party, party.brom, "/attack target:Drake", 1, 3, 7)).public
    await party.type(party.pip, "/character edit character:Pip class:elf")
    both = await rolled(party, party.pip, "/attack target:Drake with:both", 16, 2, 3)
    assert ("crit" in both.public, party.chance.sizes[-3:]) == (False, [16, 6, 16])


async def test_a_peasants_crit_is_a_d4_on_table_one(server):
    await armed_dcc(server)
    await server.type(server.ann, "/character edit character:Mira level:0")
    assert "3 on table I." in (await rolled(server, server.ann, "/attack target:Orcs 1", 20, 1, 3)).public


async def test_promotion_ends_in_a_form_for_the_new_numbers(server):
    await server.type(server.ann, "/character add name:Digger level:0 hp:1 ac:10 luck:9 game:dcc")
    await server.type(server.ann, "/character show")
    for label in ("Promote a survivor", "Digger"):
        await tap(server, server.ann, label)
    values = {
        "Name": "Sir Dig",
        "Hit points": "11",
        "AC": "14",
        "Weapons": "Axe d3 (1d6+deed)",
        "Other": "Fort +1",
    }
    await tap(server, server.ann, "Warrior", values)
    riser = await sheet_of(server, "Sir Dig")
    sheet = peek.dcc(riser)
    assert (sheet.level, peek.track(riser, "HP"), sheet.ac, sheet.attacks[0].deed) == (1, (11, 11), 14, "d3")
    assert peek.dcc(riser).saves.get("Fort") == 1


@pytest.mark.parametrize(
    ("special", "is_offered"), [("un-dead", False), ("turn undead", True), ("hates undead", True)]
)
async def test_the_un_dead_check_no_morale(server, special, is_offered):
    await armed_dcc(
        server, f"Bones (2): Init +0; Atk claw +0 (1d3); AC 9; hp 2 each; SP {special}; SV Will +0."
    )
    await server.type(server.gm, "/damage who:Bones 1 amount:2")
    assert ("Morale: Bones" in labels(server.board())) == is_offered


async def test_two_weapons_take_one_action_and_may_have_a_target_each(party):
    await fighting(party, "Pip", "Rats x2 (ac 5, hp 1), Bat")
    seen = await tap(party, party.pip, "Attack", dice=[9, 1, 9, 1])
    assert "Rats #1 with Short sword" in seen.public
    assert "Rats #2 with Dagger" in seen.public
    assert (await party.step()).fight.acting.actions == {3: 1}


async def test_luck_tells_two_weapons_apart_and_a_fumble_die_deals_no_damage(party):
    await fighting(party, "Pip")
    missed = await rolled(party, party.pip, "/attack target:Drake with:both", 2, 2)
    asked = await party.press(party.pip, "Burn Luck", missed.last)
    assert [label.split(" on ")[0] for label in labels(asked.last)] == ["Short sword", "Dagger"]
    fumbled = await rolled(party, party.brom, "/roll dice:fumble", 7)
    assert ("Fumble" in fumbled.public, "Damage" in labels(fumbled.last)) == (True, False)


async def test_attacks_that_find_no_target_are_kept_and_the_turn_with_them(party):
    await fighting(party, "Drake", "Drake x3 (atk claw +9 (30)), Rat")
    await tap(party, party.gm, "Attack", {"Target": "Zed"}, [10])
    assert blue(party.newest()) == ["Attack"]
    rest = await tap(party, party.gm, "Attack", {"Target": "Brom"}, [1, 1])
    assert [f"Drake #{n} misses" in rest.public for n in (1, 2, 3)] == [False, True, True]
    assert rest.pinged == [party.brom.id]


async def test_morale_is_blue_only_on_the_turn_of_the_foe_that_owes_it(party):
    await fighting(party, "Zed")
    await party.type(party.gm, "/damage who:Drake amount:25")
    assert ("Morale: Drake" in labels(party.board()), blue(party.board())) == (True, ["Cast"])
    for _ in range(5):
        await party.press(party.gm, "End turn")
    assert blue(party.board()) == ["Morale: Drake"]
