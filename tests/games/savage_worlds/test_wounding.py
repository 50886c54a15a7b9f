"""One attack is one wounding: rerolls, Soaks, armor, states, and a Toughness that nobody gave."""

import pytest

from bot.games.savage_worlds import states, wounds
from bot.rules.game import fighters
from tests.cogs.armed import rolled, tap
from tests.support import peek
from tests.support.server import labels, text_of


async def state(server, name):
    """Wounds, and whether Shaken."""
    fight = (await server.step()).fight
    refs = (*fighters.side(fight, of_foes=True), *fighters.side(fight, of_foes=False))
    (found,) = [each for ref in refs for each in fighters.named_by(fight, ref) if each.name == name]
    return wounds.count(found), states.has(fight, found.ref, states.SHAKEN)


async def bennies(server):
    return peek.bennies((await server.step()).party[1])


async def hit_for_11(server):
    await rolled(server, server.ann, "/attack target:Baron", 7, 2, 6, 5)


async def test_one_soak_answers_a_hit_however_its_damage_was_rerolled(deal):
    server = await deal()
    await hit_for_11(server)
    await tap(server, server.ann, "Benny: reroll damage", dice=[9, 6])
    assert await state(server, "Baron") == (2, True)
    await server.restart()
    assert "Vigor roll is 11" in (await tap(server, server.gm, "Soak: Baron", dice=[8, 3, 2])).public
    assert await state(server, "Baron") == (0, False)
    assert not [label for label in labels(server.board()) if "Soak" in label]


@pytest.mark.parametrize(("soak", "left"), [([5, 2], (1, True)), ([8, 1, 2], (0, False))])
async def test_a_soak_that_came_before_the_reroll_counts_against_it(deal, soak, left):
    server = await deal()
    await hit_for_11(server)
    await tap(server, server.gm, "Soak: Baron", dice=soak)
    await tap(server, server.ann, "Benny: reroll damage", dice=[9, 6])
    assert await state(server, "Baron") == left
    assert (
        "no fresh Wounds" in (await server.type(server.gm, "/benny spend for:soak character:Baron")).private
    )


async def test_a_failed_soak_is_what_a_benny_rerolls_and_not_an_earlier_roll(deal):
    server = await deal()
    await server.type(server.ann, "/character edit character:Brom sheet:Vigor d6")
    await rolled(server, server.ann, "/roll dice:s8 Notice", 2, 3)
    await server.type(server.gm, "/damage who:Brom amount:14")
    await tap(server, server.ann, "Soak: Brom", dice=[2, 3])
    await rolled(server, server.ann, "/benny spend for:reroll", 4, 1)
    assert await state(server, "Brom") == (1, True)
    await server.type(server.gm, "/benny award amount:3 character:Brom")
    assert "no better" in (await tap(server, server.ann, "Benny: reroll Brom's Soak", dice=[2, 1])).public
    assert await state(server, "Brom") == (1, True)
    await tap(server, server.ann, "Benny: reroll Brom's Soak", dice=[6, 2, 1])
    assert await state(server, "Brom") == (0, False)
    assert (await server.type(server.ann, "/benny spend for:reroll")).private
    assert await bennies(server) == 2


async def test_a_soaks_reroll_that_is_a_critical_failure_stands_and_undo_takes_it_back(deal):
    server = await deal()
    await server.type(server.gm, "/damage who:Baron amount:23")
    await tap(server, server.gm, "Soak: Baron", dice=[4, 2])
    assert await state(server, "Baron") == (3, True)
    assert "Incapacitated" in (await tap(server, server.gm, "Benny: reroll Baron's Soak", dice=[1, 1])).public
    assert "critical failure" in (await server.type(server.gm, "/benny spend for:reroll")).private
    await server.type(server.gm, "/undo")
    assert await state(server, "Baron") == (3, True)
    assert "Benny: reroll Baron's Soak" in labels(server.board())


async def test_each_of_two_hits_has_its_own_soak_with_only_earlier_wounds_against_it(deal):
    server = await deal()
    for _ in range(2):
        await server.type(server.gm, "/damage who:Baron amount:11")
    assert "roll is 3" in (await tap(server, server.gm, "Soak: Baron", dice=[4, 2])).public
    assert "roll is 4" in (await tap(server, server.gm, "Soak: Baron", dice=[4, 2])).public
    assert await state(server, "Baron") == (1, True)


@pytest.mark.parametrize(("soak", "holds"), [([6, 2, 1], True), ([4, 1], False)])
async def test_wounds_that_are_all_soaked_cost_no_hold(deal, soak, holds):
    server = await deal(brom="toughness:6 sheet:Vigor d6")
    await server.type(server.ann, "/hold")
    await server.type(server.gm, "/damage who:Brom amount:14")
    await tap(server, server.ann, "Soak: Brom", dice=soak)
    assert ("Brom is up" in (await server.type(server.ann, "/hold")).public) == holds
    if not holds:
        assert "Bennies 2 → 3" in (await server.type(server.gm, "/undo")).public
        assert "Wounds 2 → 0" in (await server.type(server.gm, "/undo")).public


async def test_a_mistapped_vigor_is_corrected_on_the_sheet(deal):
    server = await deal()
    await server.type(server.gm, "/damage who:Brom amount:10")
    await tap(server, server.ann, "Soak: Brom")
    await tap(server, server.ann, "d4", dice=[2, 3])
    await server.type(server.ann, "/character edit character:Brom sheet:vigor d10")
    assert "d10 9" in (await tap(server, server.ann, "Benny: reroll Brom's Soak", dice=[9, 1])).public


async def test_the_bonus_of_a_die_past_d12_counts_for_a_soak_and_for_spirit(deal):
    server = await deal("Baron (wild card, toughness 7, vigor d12+2, spirit d12+1)", cards="9♦ 4♣ K♠")
    await server.type(server.gm, "/damage who:Baron amount:15")
    assert "roll is 4" in (await tap(server, server.gm, "Soak: Baron", dice=[2, 1])).public
    assert await state(server, "Baron") == (1, True)
    await tap(server, server.gm, "Spirit roll: Baron", dice=[4, 1])
    assert await state(server, "Baron") == (1, False)


async def test_a_foes_vigor_is_corrected_too(deal):
    server = await deal()
    await server.type(server.gm, "/foe edit who:Baron sheet:Vigor d12")
    await server.type(server.gm, "/damage who:Baron amount:15")
    await tap(server, server.gm, "Soak: Baron", dice=[11, 1])
    assert await state(server, "Baron") == (0, False)


async def test_a_hit_is_rerolled_for_a_raise_which_adds_a_die_to_the_same_wounding(deal):
    server = await deal()
    await hit_for_11(server)
    assert "no raise" in (await tap(server, server.ann, "Benny: try for a raise", dice=[9, 1])).public
    asked = await server.type(server.ann, "/benny spend for:reroll")
    assert labels(asked.last) == ["Brom's damage", "Brom's attack, for a raise"]
    seen = await tap(server, server.ann, "Brom's attack, for a raise", dice=[10, 1, 1, 4])
    assert "15 damage" in seen.public
    assert "Benny: try for a raise" not in labels(seen.last)
    await tap(server, server.gm, "Soak: Baron", dice=[8, 1, 2])
    assert (await state(server, "Baron"), await bennies(server)) == ((0, False), 1)


@pytest.mark.parametrize(
    ("first", "label"), [([3, 2], "Benny: reroll"), ([7, 2, 6, 5], "Benny: try for a raise")]
)
async def test_an_attacks_reroll_that_is_a_critical_failure_stands(deal, first, label):
    server = await deal()
    await rolled(server, server.ann, "/attack target:Baron", *first)
    seen = await tap(server, server.ann, label, dice=[1, 1])
    assert "critical failure" in seen.public
    assert not [each for each in labels(seen.last) if "Benny" in each or "Soak" in each]
    assert (await server.type(server.ann, "/benny spend for:reroll")).private
    assert (await state(server, "Baron"), await bennies(server)) == ((0, False), 2)
    assert "dealt" not in (await server.type(server.gm, "/end")).public


async def test_nobody_holds_after_attacking(deal):
    server = await deal()
    await rolled(server, server.ann, "/attack target:Baron", 3, 2)
    assert "Hold" not in labels(server.board())
    assert "has not attacked" in (await server.type(server.ann, "/hold")).private


@pytest.mark.parametrize(("pool", "ends"), [(1, False), (-2, True)])
async def test_the_foes_form_leaves_the_turn_open_while_a_benny_could_follow(deal, pool, ends):
    server = await deal("Thug (parry 5, toughness 5, Club d6 (d6+d4))", "4♣ 3♣ K♠")
    await server.type(server.gm, f"/benny award amount:{pool} character:gm")
    seen = await tap(server, server.gm, "Attack", {"Target": "Brom"}, dice=[2])
    assert ("Brom is up" in seen.public, "Benny: reroll" in labels(seen.last)) == (ends, not ends)


async def test_damage_waits_for_a_foes_toughness_which_the_gm_gives_once(deal):
    server = await deal("Baron (wild card, parry 6)")
    asked = await rolled(server, server.ann, "/attack target:Baron", 7, 2, 6, 5)
    assert asked.pinged == [server.gm.id]
    await tap(server, server.ann, "Benny: reroll damage", dice=[9, 6])
    await rolled(server, server.bob, "/attack target:Baron", 5, 2, 4, 5)
    await server.restart()
    assert "not yours" in (await server.press(server.ann, "Give Toughness")).private
    seen = await tap(server, server.gm, "Give Toughness", {"Toughness": "7 (2)"})
    assert "7" not in seen.messages[0].content.replace(str(server.ann.id), "")
    assert await state(server, "Baron") == (3, True)
    assert "no effect" in (await server.type(server.gm, "/damage who:Baron amount:6")).public


async def test_the_gm_may_say_what_the_damage_does_instead(deal):
    server = await deal("Baron (wild card, parry 6)")
    await hit_for_11(server)
    await tap(server, server.gm, "Give Toughness", {"Or say": "Shaken and 1"})
    assert await state(server, "Baron") == (1, True)
    assert (await server.type(server.ann, "/benny spend for:reroll")).private
    assert "Soak: Baron" in labels(server.board())


async def test_a_heros_toughness_is_asked_of_their_player_also_between_fights(deal):
    server = await deal()
    await server.type(server.gm, "/end")
    assert (await server.type(server.gm, "/damage who:Pip amount:9")).pinged == [server.bob.id]
    await tap(server, server.bob, "Give Toughness", {"Toughness": "5"})
    pip = (await server.step()).party[2]
    assert (peek.trait(pip, "toughness"), peek.wounds(pip)) == ("5", 1)


async def test_the_recap_has_the_wounds_taken(deal):
    server = await deal()
    await server.type(server.gm, "/damage who:Brom amount:14")
    await server.type(server.gm, "/heal who:Brom amount:1")
    assert "Wounds taken 2, recovered 1, now 1" in (await server.type(server.gm, "/end")).public


@pytest.mark.parametrize(
    ("toughness", "ap", "left"), [("8 (2)", 1, (0, True)), ("8 (2)", 2, (1, True)), ("8 (1)", 4, (0, True))]
)
async def test_ap_takes_away_armor_and_no_more(deal, toughness, ap, left):
    server = await deal(
        f"Baron (wild card, parry 6, toughness {toughness})", brom=f"attacks:Pick d10 (2d6, AP {ap})"
    )
    await rolled(server, server.ann, "/attack target:Baron", 7, 2, 5, 5)
    assert await state(server, "Baron") == left


async def test_typed_damage_can_ignore_the_armor(deal):
    server = await deal("Baron (wild card, toughness 8 (2))")
    assert "no effect" in (await server.type(server.gm, "/damage who:Baron amount:6")).public
    await server.type(server.gm, "/damage who:Baron amount:6 ignore-armor:True")
    assert await state(server, "Baron") == (0, True)


@pytest.mark.parametrize(
    ("ability", "blows", "falls_at"),
    [("Hardy", [5, 5, 8, 9], 3), ("Resilient", [9, 4, 5], 2), ("Very Resilient", [13, 9], 1)],
)
async def test_the_hardy_and_the_resilient_last_longer(deal, ability, blows, falls_at):
    server = await deal(f"Ogre (toughness 5, {ability})")
    said = [(await server.type(server.gm, f"/damage who:Ogre amount:{each}")).public for each in blows]
    assert ["and down" in each for each in said].index(True) == falls_at


@pytest.mark.parametrize(("mark", "own"), [("stunned", 3), ("Bound", 3), ("entangled", 5)])
async def test_states_bring_distracted_and_vulnerable_once(deal, mark, own):
    server = await deal()
    await server.type(server.gm, f"/mark who:Brom, Baron what:{mark}")
    assert "Vulnerable" in text_of(server.board())
    assert f"rolled {own} " in (await rolled(server, server.ann, "/roll dice:s8", 5, 2)).public
    for _ in range(2):
        assert "Bow (3)" in (await rolled(server, server.bob, "/attack target:Baron bonus:-1", 1, 2)).public
        await server.type(server.gm, "/mark who:Baron what:Vulnerable")
    assert ("anyway" in (await server.type(server.ann, "/attack")).private) == (mark != "entangled")


async def test_a_spirit_roll_is_once_a_turn_and_a_benny_does_not_pass_over_it(deal):
    server = await deal()
    await rolled(server, server.ann, "/roll dice:s8 Notice", 2, 3)
    await server.type(server.gm, "/mark who:Brom what:Shaken")
    await tap(server, server.ann, "Spirit roll: Brom")
    assert "still Shaken" in (await tap(server, server.ann, "d6", dice=[2, 3])).public
    assert "Spirit roll: Brom" not in labels(server.board())
    assert "Spirit" in (await server.type(server.ann, "/benny spend for:reroll")).private
    server.chance.stack("K♦ 9♣ 4♦")
    await server.press(server.gm, "Deal anyway", (await server.type(server.gm, "/deal")).last)
    await tap(server, server.ann, "Spirit roll: Brom", dice=[2, 4])
    assert (await state(server, "Brom"), await bennies(server)) == ((0, False), 3)


async def test_luck_counts_from_when_it_is_taken_unless_the_bennies_are_given(deal):
    server = await deal(brom="edges:Great Luck")
    assert await bennies(server) == 5
    for change, number in (("edges:Luck, Quick", 4), ("parry:7", 4), ("edges:Great Luck bennies:1", 1)):
        await server.type(server.ann, f"/character edit character:Brom {change}")
        assert await bennies(server) == number


async def test_a_cover_soaks_rerolls_and_holds_with_the_heros_bennies(deal):
    server = await deal()
    cat = server.member("cat")
    await server.type(server.ann, "/away cover:@cat")
    await server.type(server.gm, "/damage who:Brom amount:10")
    await tap(server, cat, "Soak: Brom")
    await tap(server, cat, "d8", dice=[2, 3])
    await rolled(server, cat, "/benny spend for:reroll", 5, 1)
    assert (await state(server, "Brom"), await bennies(server)) == ((0, False), 1)
    assert "Pip is up" in (await server.type(cat, "/hold")).public
    assert "acts from Hold" in (await server.type(cat, "/hold")).public


async def test_editing_a_foe_leaves_its_wounds_and_its_fallen(deal):
    server = await deal("Baron (wild card, toughness 7), Thugs x2 (toughness 5)", "K♠ 9♦ 4♣ 3♣")
    await server.type(server.gm, "/damage who:Baron, Thugs 1 amount:15")
    for foe in ("Baron", "Thugs"):
        assert (await server.type(server.gm, f"/foe edit who:{foe} parry:8")).messages
    assert (await state(server, "Baron"), await state(server, "Thugs #1")) == ((2, True), (1, False))
