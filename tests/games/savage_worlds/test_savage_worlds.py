"""Savage Worlds, through the commands and buttons."""

import json

import pytest

from tests.cogs.armed import rolled, tap
from tests.support.server import controls, labels, readable, text_of

BARON = "Baron (wild card, parry 6, toughness 6, Sabre d10 (d8+d6))"
THUGS = "Thugs x3 (parry 5, toughness 5, atk Club d6 (d6+d4))"


async def dealt(server, cards, foes=BARON, mira="", pip="", **more):
    await server.type(
        server.ann, f"/character add name:Mira parry:6 toughness:6 attacks:Rapier d8 (d6+d4){mira}"
    )
    await server.type(
        server.bob, f"/character add name:Pip parry:5 toughness:5 attacks:Bow d8 ranged (2d6){pip}"
    )
    server.chance.stack(cards)
    seen = await server.type(server.gm, f"/deal foes:{foes}", **more)
    assert server.chance.is_used_up
    return seen


def order(server):
    return [line.split(" · ")[0] for line in readable(server.board().embeds[0]["description"]).splitlines()]


async def redeal(server, cards):
    server.chance.stack(cards)
    asked = await server.type(server.gm, "/deal")
    return asked if asked.public else await server.press(server.gm, "Deal anyway", asked.last)


@pytest.fixture
async def fight(server):
    await dealt(server, "K♠ 9♦ 4♣")
    return server


async def test_jokers_then_aces_and_suits_and_a_shuffle_after_a_joker(server):
    await dealt(server, "K♣ K♠ A♦ 2♥ Joker", "Ant, Bat, Cat")
    assert order(server) == ["▶ Joker Cat", "A♦ Ant", "K♠ Pip", "K♣ Mira", "2♥ Bat"]
    assert "the deck is shuffled" in (await redeal(server, "K♣ K♠ A♦ 2♥ 3♥")).public
    assert "44 cards left" in (await redeal(server, "4♣ 5♠ 6♦ 7♥ 8♥")).public


@pytest.mark.parametrize(
    ("edges", "cards", "kept"),
    [
        ("Quick", "3♠ 5♥ 6♣", "6♣"),
        ("quick, level-headed", "3♦ 8♣", "8♣"),
        ("Quick, Level Headed", "3♦ 5♣ 2♦ 9♣", "9♣"),
        ("Improved Level Headed", "3♦ A♣ 8♣", "A♣"),
        ("Hesitant", "9♠ 9♦", "9♦"),
        ("Hesitant", "3♣ Joker", "Joker"),
    ],
)
async def test_edges_draw_and_keep_by_themselves(server, edges, cards, kept):
    seen = await dealt(server, f"{cards} 7♦ 7♥", mira=f" edges:{edges}")
    assert f"and keeps {kept}." in seen.public
    assert any(line.endswith(f"{kept} Mira") for line in order(server))
    assert any("Mira: take" in label for label in labels(server.board())) == (cards in ("3♦ 8♣", "3♦ A♣ 8♣"))


async def test_a_second_tap_on_the_other_card_does_not_take_the_first_back(server):
    await dealt(server, "8♣ 9♣ 10♦ 7♥", mira=" edges:Level Headed")
    (take,) = [each for each in controls(server.board()) if each["label"] == "Mira: take 8♣"]
    assert "takes 8♣ instead of 9♣" in (await server.send_id(server.ann, take["custom_id"])).public
    assert "no longer the one on offer" in (await server.send_id(server.ann, take["custom_id"])).private
    assert "takes 9♣ instead of 8♣" in (await server.press(server.ann, "Mira: take 9♣")).public


async def test_the_other_card_can_be_taken_until_the_first_turn_and_calculating_shows(server):
    await dealt(server, "3♦ K♣ 7♦ 7♥", mira=" edges:Level Headed, Calculating")
    assert "Baron is up" in (await server.press(server.ann, "Mira: take 3♦")).public
    assert "3♦ Mira · Calculating" in text_of(server.board())
    await server.press(server.gm, "End turn")
    assert "Mira: take K♣" not in labels(server.board())
    assert (
        "Hesitant can't go"
        in (await server.type(server.ann, "/character edit character:Mira edges:Quick, Hesitant")).private
    )


async def test_a_tactician_gives_a_card_to_an_ally_who_keeps_the_better(server):
    await dealt(server, "5♦ A♠ 2♣ 7♦ 8♥", mira=" edges:Master Tactician")
    assert labels((await tap(server, server.ann, "Mira: give A♠")).last) == ["7♦ Pip"]
    assert "Pip is up" in (await tap(server, server.ann, "7♦ Pip")).public
    assert [label for label in labels(server.board()) if "give" in label] == ["Mira: give 2♣"]


@pytest.mark.parametrize(("cards", "after"), [("9♠ 9♦ Joker", (3, 3, 3)), ("Joker 9♠ 9♦", (4, 2, 2))])
async def test_a_joker_pays_its_whole_side(server, cards, after):
    await dealt(server, cards)
    hero, villain, pool = after
    for said in (f"Pip · {hero} Bennies", f"{villain} Bennies", f"GM: {pool} Bennies"):
        assert said in text_of(server.board())
    await server.type(server.gm, "/undo")
    assert "3 Bennies" in (await server.type(server.bob, "/character show")).private


async def test_a_benny_buys_one_card_with_no_edges_and_only_before_the_first_turn(server):
    await dealt(server, "7♦ 9♦ 4♣", mira=" edges:Quick")
    server.chance.stack("2♣")
    seen = await server.press(server.ann, "Benny: new card")
    assert "Bennies 3 → 2\nMira drew 2♣, and keeps 7♦." in seen.public
    server.chance.stack("A♣")
    assert "Baron is up" in (await server.type(server.gm, "/benny spend for:card character:Baron")).public
    await server.press(server.gm, "End turn")
    assert "no new card to buy" in (await server.type(server.ann, "/benny spend for:card")).private


async def test_hold_lasts_across_rounds_and_a_loser_acts_after_the_opponent(fight):
    assert "Pip is up" in (await fight.press(fight.ann, "Hold")).public
    await redeal(fight, "5♦ Q♣")
    await fight.restart()
    assert order(fight) == ["▶ Q♣ Baron", "5♦ Pip", "– Mira"]
    await fight.press(fight.ann, "Mira: act next")
    assert (await fight.press(fight.gm, "End turn")).pinged == [fight.ann.id]
    assert "Pip is up" in (await fight.press(fight.ann, "End turn")).public
    await redeal(fight, "6♦ 7♣ 8♣")
    assert fight.chance.is_used_up


async def test_a_holder_or_a_joker_cuts_in_and_whoever_was_up_keeps_the_turn(server):
    await dealt(server, "Joker 9♦ 4♣")
    await server.type(server.ann, "/hold")
    assert "Joker Mira · on Hold · +2" in text_of(server.board())
    assert "Mira acts from Hold, before Pip." in (await server.type(server.ann, "/hold")).public
    assert "+2 Joker" in (await rolled(server, server.ann, "/roll dice:s8", 3, 2)).public
    assert "Pip is up" in (await server.press(server.ann, "End turn")).public


async def test_a_shared_seat_and_a_group_take_plural_verbs(server):
    await server.type(server.gm, "/table setup game:savage-worlds")
    await server.type(server.gm, "/table rules cards:per player")
    await server.type(server.ann, "/character add name:Brom")
    await dealt(server, "K♠ 9♦ 4♣", THUGS)
    assert "Brom & co. go on Hold" in (await server.press(server.ann, "Hold")).public
    assert "Pip goes on Hold" in (await server.press(server.bob, "Hold")).public
    assert "Thugs go on Hold" in (await server.press(server.gm, "Hold")).public
    assert "Brom & co. act from Hold" in (await server.type(server.ann, "/hold")).public


async def test_a_round_in_which_everyone_holds_can_be_opened_again(fight):
    for _ in range(3):
        await fight.press(fight.gm, "Hold")
    assert "Round 1 is over" in text_of(fight.board())
    assert "Pip is up" in (await fight.press(fight.bob, "Pip: act now")).public


async def test_the_shaken_cannot_hold_and_a_shaken_holder_loses_the_turn(fight):
    await fight.press(fight.ann, "Hold")
    assert (
        "Mira loses Hold, and this round's turn."
        in (await fight.type(fight.gm, "/damage who:Mira amount:6")).public
    )
    await fight.type(fight.gm, "/mark who:Pip what:shaken")
    assert "Hold" not in labels(fight.board())
    assert (
        "Bennies 3 → 2\nPip is no longer Shaken."
        in (await tap(fight, fight.bob, "Benny: unshake Pip")).public
    )


@pytest.mark.parametrize(
    ("typed", "dice", "said"),
    [
        ("s8-1", [8, 3, 5], "rolled 10 vs 4: success with 1 raise · d8 11 (aced), Wild d6 5, -1"),
        ("3s8", [1, 1, 7, 1], "critical failure!"),
        ("3s8", [1, 1, 1, 5], "rolled 5, 1, 1 vs 4: success; failure; failure"),
        ("!s4", [1, 1], "critical failure!"),
        ("e6", [1, 1], "critical failure!"),
        ("e6", [1, 2], "rolled 1 vs 4: failure"),
        ("2xe6", [3, 4], "3 vs 4: failure · d6 3\n4 vs 4: success"),
        (
            "s12w10t6r3+2 Notice",
            [2, 7],
            "rolled 9 vs 6: success with 1 raise · d12 2, Wild d10 7, +2 “Notice”",
        ),
        ("2d6!t6", [6, 1, 3], "rolled 10 vs Toughness 6: Shaken and 1 Wound"),
        ("d8!+d6!", [3, 3], "rolled 6"),
    ],
)
async def test_savagebots_notation(fight, typed, dice, said):
    assert said in (await rolled(fight, fight.ann, f"/roll dice:{typed}", *dice)).public


async def test_a_benny_rerolls_and_the_better_counts_but_never_a_critical_failure(fight):
    await rolled(fight, fight.ann, "/roll dice:s8", 3, 2)
    assert (
        "rerolled no better, and keeps 3"
        in (await tap(fight, fight.ann, "Benny: reroll", dice=[2, 2])).public
    )
    assert (
        "rerolled: 7 vs 4: success"
        in (await rolled(fight, fight.ann, "/benny spend for:reroll", 7, 2)).public
    )
    await rolled(fight, fight.ann, "/roll dice:s8", 1, 1)
    assert "can't be rerolled" in (await fight.type(fight.ann, "/benny spend for:reroll")).private


@pytest.mark.parametrize(
    ("is_shaken", "results"),
    [
        (False, ["no effect", "Shaken.", "Shaken and 1 Wound", "Shaken and 2 Wounds"]),
        (True, ["no effect", "1 Wound", "1 Wound", "2 Wounds"]),
    ],
)
async def test_damage_against_toughness_6(fight, is_shaken, results):
    if is_shaken:
        await fight.type(fight.gm, "/mark who:Mira what:Shaken")
    for damage, result in zip((5, 6, 10, 14), results, strict=True):
        seen = await fight.type(fight.gm, f"/damage who:Mira amount:{damage}")
        assert result in seen.messages[0].content
        if damage > 5:
            await fight.type(fight.gm, "/undo")


@pytest.mark.parametrize(
    ("dice", "left"), [([8, 2], "2 Wounds, and Shaken"), ([9, 2], "1 Wound, and not Shaken")]
)
async def test_with_one_wound_soaking_two_more(fight, dice, left):
    await fight.type(fight.gm, "/damage who:Mira amount:10")
    await fight.press(fight.ann, "End turn")
    await fight.type(fight.gm, "/damage who:Mira amount:14")
    assert "not your character" in (await tap(fight, fight.bob, "Soak: Mira")).private
    await tap(fight, fight.ann, "Soak: Mira")
    assert f"Soaked, leaving {left}." in (await tap(fight, fight.ann, "d10", dice=dice)).public
    assert "Soak: Mira" not in labels(fight.board())
    assert f"-{left[0]} Wounds" in (await fight.type(fight.ann, "/roll dice:s8")).public


async def test_a_fourth_wound_incapacitates_unless_it_is_soaked_and_healing_takes_wounds_away(fight):
    assert "5 Wounds, and Incapacitated" in (await fight.type(fight.gm, "/damage who:Pip amount:25")).public
    await redeal(fight, "5♦ Q♣")
    await tap(fight, fight.bob, "Soak: Pip")
    assert "2 Soaked, leaving 3 Wounds" in (await tap(fight, fight.bob, "d10", dice=[9, 1])).public
    assert "Wounds 3 → 1" in (await fight.type(fight.gm, "/heal who:Pip amount:2")).public


async def test_an_attack_counts_marks_adds_a_die_for_a_raise_and_takes_bennies(fight):
    await fight.type(fight.gm, "/mark who:Baron what:vulnerable")
    assert "Vulnerable (1 round)" in text_of(fight.board())
    assert (
        "misses Baron with Rapier (5).\n-# d8 3, Wild d6 2, +2 target Vulnerable = 5 against its Parry"
        in (await tap(fight, fight.ann, "Attack", dice=[3, 2])).public
    )
    seen = await tap(fight, fight.ann, "Benny: reroll", dice=[8, 1, 2, 2, 2, 2])
    assert "(11), with a raise: 6 damage, Shaken." in seen.public
    assert (
        "11 damage, Shaken and 1 Wound."
        in (await tap(fight, fight.ann, "Benny: reroll damage", dice=[5, 3, 3])).public
    )
    assert (
        "hits Baron with Bow (4"
        in (await rolled(fight, fight.bob, "/attack target:Baron", 2, 1, 1, 1)).public
    )


async def test_a_round_of_four_heroes_a_villain_and_a_mob_needs_no_typing(server):
    for name in ("Cy", "Di"):
        await server.type(
            server.member(name), f"/character add name:{name} parry:5 toughness:7 attacks:Axe d10 (d10+d8)"
        )
    seen = await dealt(server, "A♠ K♠ Q♠ J♠ 10♠ 9♠", f"{THUGS}, {BARON}")
    people, said = {person.id: person for person in server.people.values()}, ""
    while "Next round" not in labels(server.board()):
        actor, board = people[seen.pinged[0]], server.board()
        seen = await tap(server, actor, "Attack")
        said += seen.public
        if server.board() is board:
            seen = await tap(server, actor, "End turn")
    for name in ("Cy", "Di", "Mira", "Pip", "Baron"):
        assert f"{name} hits" in said or f"{name} misses" in said
    assert "and down." in said


@pytest.mark.slow
async def test_a_new_night_and_both_exports_and_another_game_lose_nothing(fight):
    await fight.type(fight.ann, "/character edit character:Mira edges:Quick, Great Luck bennies:0")
    await fight.type(fight.gm, "/benny spend")
    assert (
        "Mira: Bennies 0 → 5\nThe GM's Bennies 1 → 2" in (await fight.type(fight.gm, "/table refresh")).public
    )
    await fight.type(fight.gm, "/damage who:Mira amount:10")
    await fight.type(fight.gm, "/end")
    sheet = (await fight.type(fight.ann, "/character show")).private.partition("Latest")[0]

    for format_ in ("csv", "json"):
        data, other = (
            fight.file((await fight.type(fight.gm, f"/table export format:{format_}")).last),
            fight.guild.create_text_channel(format_),
        )
        await fight.type(fight.gm, "/character import", other, file=(f"table.{format_}", data))
        copy = (await fight.type(fight.ann, "/character show", other)).private
    assert copy.strip().splitlines()[2:] == sheet.strip().splitlines()[2:]  # after its name and player
    assert {"edges": "Quick, Great Luck", "bennies": 5, "parry": 6}.items() <= json.loads(data)["characters"][
        0
    ].items()

    await fight.type(fight.gm, "/table setup game:dragonbane")
    await fight.type(fight.ann, "/character edit character:Mira edges:Veteran hp:9")
    await fight.type(fight.gm, "/table setup game:savage-worlds")
    assert (await fight.type(fight.ann, "/character show")).private.startswith(sheet)


async def test_a_wound_that_has_been_healed_cannot_be_soaked(fight):
    await fight.type(fight.gm, "/damage who:Mira amount:10")
    await fight.type(fight.gm, "/heal who:Mira amount:1")
    assert "no fresh Wounds" in (await fight.type(fight.ann, "/benny spend for:soak")).private


async def test_a_benny_unshakes_one_of_a_group_that_was_marked_as_one(server):
    await dealt(server, "K♠ 9♦ 4♣", THUGS)
    await server.type(server.gm, "/mark who:all Thugs what:Shaken")
    for several in ("all Thugs", "Mira, Pip"):
        assert "one at a time" in (await server.type(server.gm, f"/benny spend character:{several}")).private
    for number in (1, 2):
        seen = await server.type(server.gm, f"/benny spend for:unshake character:Thugs {number}")
        assert f"Thugs #{number} is no longer Shaken" in seen.public
    assert (
        "not Shaken" in (await server.type(server.gm, "/benny spend for:unshake character:Thugs 1")).private
    )


async def test_a_reroll_that_is_a_critical_failure_stands(fight):
    fight.chance.stack(dice=[5, 2, 1, 1])
    seen = await fight.type(fight.ann, "/roll dice:s8")
    assert "critical failure" in (await fight.press(fight.ann, "Benny: reroll", seen.last)).public


@pytest.mark.slow
async def test_a_sheets_other_edges_are_kept_as_words_and_listed(server):
    sheet = b'Name,Parry,Toughness,Edges\nRed,5,6,"Brawny, Quick, Ace"\n'
    seen = await server.type(server.ann, "/character import", file=("party.csv", sheet))
    assert "Added Red: Parry 5, Toughness 6, Quick," in seen.public
    assert all(edge in seen.public + seen.private for edge in ("“Brawny”", "“Ace”"))


async def test_a_foes_vigor_is_asked_once_even_when_the_gms_pool_pays(fight):
    await fight.type(fight.gm, "/benny award amount:-2 character:Baron")
    await fight.type(fight.gm, "/damage who:Baron amount:10")
    await tap(fight, fight.gm, "Soak: Baron")
    await tap(fight, fight.gm, "d10", dice=[9, 1])
    await fight.type(fight.gm, "/damage who:Baron amount:10")
    assert "Soaked" in (await tap(fight, fight.gm, "Soak: Baron")).public


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Pistol d8 (2d6, AP 1)", "Pistol d8 ranged (2d6, AP 1)"),
        ("Longbow d8+1 (2d6)", "Longbow d8+1 ranged (2d6)"),
        ("Rifle d8 melee (d8+d4)", "Rifle d8 melee (d8+d4)"),
        ("Elbow d8 (d8)", "Elbow d8 (d8)"),
    ],
)
async def test_a_gun_or_bow_is_ranged_unless_it_is_said_not_to_be(server, typed, kept):
    await server.type(server.ann, f"/character add name:Cole game:savage-worlds attacks:{typed}")
    assert f"Attacks · {kept}\n" in (await server.type(server.ann, "/character show")).private


async def test_an_old_export_keeps_a_gun_that_was_not_ranged(server):
    cole = {"name": "Cole", "savage_attacks": "Rifle d8 (d8+d4)"}
    await server.paste(server.ann, json.dumps({"format": 1, "game": "savage-worlds", "characters": [cole]}))
    assert "Rifle d8 melee (d8+d4)" in (await server.type(server.ann, "/character show")).private


async def test_a_groups_name_takes_a_bare_apostrophe(deal):
    fight = await deal("Thugs x2", cards="4♣ 9♦ K♠")
    assert "That is Thugs' attack" in (await fight.type(fight.ann, "/attack who:Thugs")).private
