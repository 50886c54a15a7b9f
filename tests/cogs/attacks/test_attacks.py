"""A weapon against AC, in one step."""

import pytest

from tests.cogs.armed import armed_dcc, chosen, newest, rolled, tap
from tests.support.server import labels, text_of


@pytest.fixture
async def fight(server):
    return await armed_dcc(server)


async def test_the_usual_attack_is_a_tap_and_submit_and_can_be_undone(fight):
    seen = await tap(fight, fight.ann, "Attack", dice=[15, 5])
    assert text_of(seen.last).splitlines() == [
        "Mira hits Orcs #1 with Spear (17): 6 damage, down.",
        "-# 1d20 (15) + Spear 2 = 17 against its AC · damage 1d8 (5) + 1",
    ]
    assert not seen.private
    assert "Orcs ×3 · #1 down" in text_of(fight.board())
    assert {"End turn", "Undo"} <= set(labels(seen.last))
    assert "rolled a die" in (await fight.press(fight.ann, "Undo", seen.last)).private
    await fight.press(fight.gm, "Undo", seen.last)
    assert "down" not in fight.board().embeds[0]["description"]


async def test_the_form_opens_on_the_last_weapon_and_the_last_target_still_up(fight):
    await tap(fight, fight.ann, "Attack", {"Target": "Orcs #2", "With": "Sling"}, [15, 1])
    fight.chance.stack("7♣ 6♦ 5♠")
    await fight.press(fight.gm, "Deal anyway", (await fight.type(fight.gm, "/deal")).last)
    await fight.restart()
    form = await fight.press(fight.ann, "Attack")
    assert (chosen(form, "Target"), chosen(form, "With")) == (["Orcs #2"], ["Sling +3 (1d4)"])
    await fight.type(fight.gm, "/damage who:Orcs 2 amount:9")
    assert chosen(await fight.press(fight.ann, "Attack"), "Target") == ["Orcs #1"]


@pytest.mark.parametrize(
    ("options", "dice", "said"),
    [
        ("", [11, 1], "hits Orcs #1 with Spear (13): 2 damage, hurt."),
        ("", [10], "misses Orcs #1 with Spear (12)."),
        (" bonus:+20", [1], "misses Orcs #1 with Spear (23, natural 1!)."),
        (" bonus:-15", [20, 1], "hits Orcs #1 with Spear (7, natural 20!)"),
        (" bonus:+1d", [24, 1], "(26, on a d24, natural 24!)"),
        (
            " bonus:-2d vs:40",
            [14, 1],
            "hits Orcs #1 with Spear (16 against 40, as typed, on a d14, natural 14!)",
        ),
        (" bonus:d4", [8, 3, 1], "hits Orcs #1 with Spear (13)"),
        (" bonus:adv", [2, 12, 1], "hits Orcs #1 with Spear (14)"),
        (" with:sl", [10, 4], "with Sling (13): 4 damage"),
        (" with:Rock +0 (1d4-3)", [13, 1], "with Rock (13): 1 damage"),
        (" with:Axe d4+1 (1d6+deed)", [9, 3, 2], "with Axe (13, deed 3 succeeds): 5 damage"),
        (" with:Dart +0 (1d4 plus sleep)", [13, 1], "1 damage plus sleep, hurt."),
        (" with:Net +0 (entangles)", [13], "with Net (13): entangles."),
    ],
)
async def test_how_an_attack_falls(fight, options, dice, said):
    assert said in (await rolled(fight, fight.ann, f"/attack target:Orcs{options}", *dice)).public


async def test_luck_turns_a_miss_once_from_the_roller_and_once_from_a_halfling(fight):
    missed = await rolled(fight, fight.ann, "/attack target:Orcs 2", 7)
    still = await tap(fight, fight.ann, "Burn Luck", dice=[2])
    assert "The attack: 9 → 11, and it still misses Orcs #2." in still.public
    assert "once per roll" in (await fight.press(fight.ann, "Burn Luck", missed.last)).private
    await fight.restart()
    turned = await tap(fight, fight.bob, "Burn Luck", dice=[3])
    assert "Pip burned 1 Luck for Mira: +2." in turned.public
    assert "11 → 13: Luck turns the miss! Mira hits Orcs #2: 4 damage, badly hurt." in turned.public
    await fight.type(fight.gm, "/undo")
    assert "11 → 15" in (await rolled(fight, fight.bob, "/burn-luck points:2 for:Mira", 1)).public


async def test_luck_under_a_hit_adds_to_the_damage(fight):
    await rolled(fight, fight.ann, "/attack target:Orcs 1", 15, 1)
    assert (
        "goes deeper: 4 more damage, down."
        in (await rolled(fight, fight.ann, "/burn-luck points:1", 4)).public
    )
    assert "Mira: dealt 6 damage; Luck spent 1, now 11/12" in (await fight.type(fight.gm, "/end")).public


@pytest.mark.parametrize(("dice", "why"), [([1], "natural 1 stays a miss"), ([15, 8], "down already")])
async def test_no_luck_is_wasted_where_it_can_change_nothing(fight, dice, why):
    seen = await rolled(fight, fight.ann, "/attack target:Orcs 1", *dice)
    assert "hc:burn" not in str(seen.last.components)
    assert why in (await fight.type(fight.ann, "/burn-luck points:1")).private


async def test_luck_on_an_attack_closes_with_its_turn(fight):
    missed = await rolled(fight, fight.ann, "/attack target:Orcs 1", 7)
    form = await fight.press(fight.ann, "Burn Luck", missed.last)
    await fight.press(fight.ann, "End turn")
    assert "turn is over" in (await fight.fill(fight.ann, form)).private


async def test_a_mob_attacks_in_one_message_spreads_its_blows_and_ends_its_turn(fight):
    for person in (fight.ann, fight.bob):
        await fight.press(person, "End turn")
    seen = await tap(fight, fight.gm, "Attack", {"Targets": ["Lowest Luck"]}, [10, 7, 5, 11, 2])
    assert len(seen.messages) == 1
    assert [line.split(", and is")[0] for line in seen.last.content.splitlines()[:4]] == [
        r"Orcs #1 hits Pip with spear (11 against AC 11): 7 damage, HP 7 → 0/7",
        "Orcs #2 misses Mira with spear (6 against AC 12).",
        "Orcs #3 hits Mira with spear (12 against AC 12): 2 damage, HP 9 → 7/9.",
        "Orcs acted.",
    ]


async def test_a_foe_attacks_with_each_action_die_until_nobody_is_left(server):
    hydra = "Hydra: Init +0; Atk bite +0 melee (9) or tail +0 melee (1); AC 12; hp 30; Act 3d20."
    fight = await armed_dcc(server, hydra)
    seen = await rolled(fight, fight.gm, "/attack who:Hydra target:Mira with:each in turn", 2, 15, 15)
    assert [line.split(" (")[0] for line in text_of(seen.messages[-1]).splitlines()[:3]] == [
        "Hydra misses Mira with bite",
        "Hydra hits Mira with tail",
        "Hydra hits Mira with bite",
    ]
    assert (
        "No target is left"
        in (await rolled(fight, fight.gm, "/attack who:Hydra target:Pip with:bite", 15)).public
    )


async def test_a_form_does_nothing_once_its_target_turn_or_fight_has_gone_or_it_is_a_second_tap(fight):
    forms = [await fight.press(fight.ann, "Attack") for _ in range(5)]
    await fight.type(fight.gm, "/damage who:Orcs 1 amount:9")
    assert "down already" in (await fight.fill(fight.ann, forms[0])).private
    assert "Orcs #2" in (await fight.fill(fight.ann, forms[1], {"Target": "Orcs #2"})).public
    assert "made already" in (await fight.fill(fight.ann, forms[2], {"Target": "Orcs #3"})).private
    await fight.press(fight.ann, "End turn")
    assert "earlier turn" in (await fight.fill(fight.ann, forms[3], {"Target": "Orcs #3"})).private
    await fight.type(fight.gm, "/end")
    await fight.type(fight.gm, "/deal foes:Orcs x3")
    assert "earlier turn" in (await fight.fill(fight.ann, forms[4], {"Target": "Orcs #3"})).private


async def test_with_no_numbers_at_all_play_goes_on_and_nobody_is_asked_for_an_ac(server):
    await server.type(server.ann, "/character add name:Mira luck:9")
    server.chance.stack("10♣ 9♦")
    await server.type(server.gm, "/deal foes:Ogre")
    seen = await tap(server, server.ann, "Attack", {"Weapon": "Club +1 (1d4)"}, [12])
    assert ("Mira attacks Ogre with Club (13). A hit?" in seen.public, seen.pinged) == (True, [server.gm.id])
    assert "Only a GM" in (await tap(server, server.ann, "Hit")).private
    assert "3 damage, hurt." in (await tap(server, server.gm, "Hit", dice=[3])).public
    assert "been settled" in (await server.press(server.gm, "Miss", seen.last)).private
    assert "Weapon" not in str((await server.type(server.ann, "/attack")).form.keys())

    seen = await rolled(server, server.gm, "/attack who:Ogre target:Mira with:fist +2 (1d6)", 9)
    assert (seen.result.ephemeral, "AC" in str(labels(seen.last)), seen.pinged) == (
        True,
        False,
        [server.ann.id],
    )
    assert "2 damage, but HP is not set." in (await tap(server, server.ann, "Hit", dice=[2])).public
    assert "Ogre is down." in (await tap(server, server.gm, "Ogre is down (GM)")).public
    assert "End fight" in labels(server.board())


async def test_a_characters_ac_is_asked_of_their_player_once_and_settles_what_waits(fight):
    await fight.type(fight.ann, "/character add name:Wat hp:20")
    await fight.type(fight.ann, "/join character:Wat")
    await rolled(fight, fight.gm, "/attack who:Orcs target:Wat", 9, 10, 11)
    assert "not your character" in (await tap(fight, fight.bob, "Wat's AC")).private
    seen = await tap(fight, fight.ann, "Wat's AC", {"AC": "11"}, [1, 2])
    assert (seen.public.count("misses Wat"), "HP 19 → 17/20" in seen.public) == (1, True)
    assert "misses Wat" in (await rolled(fight, fight.gm, "/attack who:Orcs 1 target:Wat", 9)).public


async def test_without_player_damage_a_hit_waits_for_one_tap_from_the_gm(fight):
    await fight.type(fight.gm, "/table rules player-damage:off")
    assert "Only a GM" in (await fight.type(fight.ann, "/damage who:Orcs 1 amount:1")).private
    seen = await rolled(fight, fight.ann, "/attack target:Orcs 1", 15, 1)
    assert ("2 damage, if the GM agrees." in seen.public, seen.pinged) == (True, [fight.gm.id])
    await rolled(fight, fight.ann, "/burn-luck points:1", 3)
    await fight.press(fight.ann, "End turn")
    assert "Only a GM" in (await tap(fight, fight.ann, "Apply the damage")).private
    assert "stands: 5 damage, badly hurt." in (await tap(fight, fight.gm, "Apply the damage")).public


@pytest.mark.parametrize(
    ("label", "said"), [("Apply the damage", "HP 7 → 5/7"), ("No damage", "does nothing")]
)
async def test_hurting_another_players_character_takes_that_player(fight, label, said):
    assert "not your character" in (await fight.type(fight.ann, "/damage who:Pip amount:1")).private
    assert (await rolled(fight, fight.ann, "/attack target:Pip", 15, 1)).pinged == [fight.bob.id]
    assert "not your character" in (await tap(fight, fight.ann, label)).private
    assert said in (await tap(fight, fight.bob, label)).public
    assert label not in labels(fight.board())


async def test_a_roll_is_applied_once_to_several_in_full_or_halved(fight):
    roll = await tap(fight, fight.ann, "Roll", {"Dice": "2d6 fireball"}, [4, 5])
    forms = [await fight.press(fight.ann, "Damage", roll.last) for _ in range(2)]
    assert "Pip" not in str(forms[0].form["Who"])
    assert "someone else's roll" in (await fight.press(fight.bob, "Damage", roll.last)).private
    seen = await fight.fill(fight.ann, forms[0], {"Who": ["Orcs #1", "Orcs #3"], "Halved": True})
    assert (seen.public.count("took 4 damage: badly hurt"), seen.private) == (2, "")
    assert "only once" in (await fight.fill(fight.ann, forms[1], {"Who": ["All Orcs"]})).private
    await fight.type(fight.ann, "/undo")
    again = await fight.press(fight.ann, "Damage", roll.last)
    assert (await fight.fill(fight.ann, again, {"Who": ["All Orcs"]})).public.count(": down.") == 3


async def test_players_heal_each_other_from_a_roll(fight):
    await fight.type(fight.gm, "/damage who:Pip amount:5")
    await rolled(fight, fight.ann, "/roll dice:d4", 3)
    assert "Pip was healed by 3: HP 2 → 5/7." in (await tap(fight, fight.ann, "Heal")).public


async def test_a_roll_against_a_foe_gives_neither_its_ac_nor_the_margin(fight):
    seen = await rolled(fight, fight.ann, "/roll dice:d20 vs:Orcs 2", 17)
    assert text_of(seen.last) == "🎲 Mira rolled 17 vs Orcs #2: success · 1d20 (17)"


async def test_a_shared_seat_attacks_at_once_and_luck_asks_on_which_blow(server):
    await server.type(server.gm, "/table setup game:dcc")
    await server.type(server.gm, "/table rules cards:per player")
    for name, weapon in (("Wat", " attacks:Hoe +0 (1d4)"), ("Bo", " attacks:Flail +1 (1d6)"), ("Hob", "")):
        await server.type(server.ann, f"/character add name:{name} level:0 luck:9 hp:2{weapon}")
    server.chance.stack("10♣ 9♦")
    await server.type(server.gm, "/deal foes:Rats x2 (ac 10, hp 3)")
    seen = await tap(server, server.ann, "Attack", {"Weapon": "Club +0 (1d4)"}, [9, 12, 3, 8])
    for blow in ("Wat misses Rats #1 with Hoe", "Bo hits Rats #2 with Flail", "Hob misses Rats #1 with Club"):
        assert blow in seen.public
    asked = await server.press(server.ann, "Burn Luck", newest(server, "Burn Luck"))
    assert labels(asked.last) == ["Wat, who missed with 9", "Hob, who missed with 8"]
    assert "Wat hits Rats #1" in (await tap(server, server.ann, "Wat, who missed with 9", dice=[1])).public
