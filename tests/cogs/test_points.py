"""Luck, hero points, hit points and dice, as players use them."""

import pytest

from tests.support.server import labels, text_of


async def test_the_burn_form_shows_what_each_choice_is_worth_to_a_thief(dcc):
    opened = await dcc.press(dcc.ann, "Burn Luck")
    points, kinds = ([option["label"] for option in line["options"]] for line in opened.form.values())
    assert (len(points), points[2]) == (12, "3 for +3d5, or +15 if permanent")
    assert kinds == ["Regenerating: +1d5 a point", "Permanent: +5 a point"]
    seen = await dcc.fill(dcc.ann, opened, {"Points": "3 ", "Kind": "Permanent"})
    assert "Mira burned 3 Luck, permanently: +15. Luck 12 → 9" in seen.public
    assert "Mira · Luck 9\n" in text_of(dcc.board())


async def test_a_form_sent_twice_burns_once(dcc):
    opened = await dcc.press(dcc.bob, "Burn Luck")
    assert "for Mira: +2" in (await dcc.fill(dcc.bob, opened, {"For an ally": "Mira"})).public
    again = await dcc.send_id(
        dcc.bob, opened.result.modal["custom_id"], form={"points": "0", "permanent": "0"}
    )
    assert "answered already" in again.private
    assert "Luck 9/10" in text_of(dcc.board())


async def test_a_halfling_burns_for_an_ally_and_regains_it_by_resting(dcc):
    burned = await dcc.type(dcc.bob, "/burn-luck points:4 for:mira note:duck!")
    assert (
        "Pip burned 4 Luck for Mira: +8. Pip's Luck 10 → 6/10. Add it to the dice that Mira rolls. “duck!”"
        in burned.public
    )
    assert "Pip: Luck 6/10 → 8/10" in (await dcc.type(dcc.gm, "/rest")).public
    assert "Pip: Luck 8/10 → 10" in (await dcc.type(dcc.gm, "/rest nights:3")).public
    assert "No thief or halfling" in (await dcc.type(dcc.gm, "/rest")).public


async def test_who_is_meant_is_the_acting_character_or_else_a_private_question(dcc):
    await dcc.type(dcc.ann, "/character add name:Brom luck:9")
    assert "Mira burned" in (await dcc.type(dcc.ann, "/burn-luck points:1")).public
    await dcc.type(dcc.ann, "/act")
    asked = await dcc.type(dcc.ann, "/burn-luck points:2")
    assert (labels(asked.last), asked.public) == (["Mira", "Brom"], "")
    assert "Brom burned 2 Luck: +2. Luck 9 → 7" in (await dcc.press(dcc.ann, "Brom", asked.last)).public


async def test_where_did_my_luck_go_has_an_answer(dcc):
    dcc.chance.stack(dice=[2, 4, 13])
    await dcc.type(dcc.ann, "/burn-luck points:2 note:backstab")
    assert "rolled 13 against Luck 10, failure" in (await dcc.type(dcc.ann, "/luck check")).public
    await dcc.type(dcc.gm, "/luck award amount:-1 character:party")
    sheet = (await dcc.type(dcc.bob, "/character show character:mira")).private
    assert "Luck 9/11 (+0) · +1d5 a point, regenerates" in sheet
    assert sheet.index("Luck 10/12 → 9/11") < sheet.index(
        "+6 from 2d5 (2, 4). Luck 12 → 10/12. Add it to your own dice. “backstab”"
    )
    assert "Pip" not in sheet
    assert "Mira: Luck spent 2, lost 1, now 9/11." in (await dcc.type(dcc.gm, "/end")).public


async def test_luck_goes_on_a_roll_once_from_the_roller_and_once_from_a_halfling(dcc):
    dcc.chance.stack(dice=[8, 3])
    rolled = await dcc.type(dcc.ann, "/roll dice:d20+3 vs:15 note:to hit")
    assert rolled.public == "🎲 Mira rolled 11 vs 15: failure by 4 · 1d20 (8) + 3 “to hit”"

    own = await dcc.fill(dcc.ann, await dcc.press(dcc.ann, "Burn Luck", rolled.last))
    assert "Luck 12 → 11/12. The roll: 11 → 14 vs 15: failure by 1." in own.public
    assert "once per roll" in (await dcc.press(dcc.ann, "Burn Luck", rolled.last)).private
    await dcc.restart()
    opened = await dcc.press(dcc.bob, "Burn Luck", rolled.last)
    ally = await dcc.fill(dcc.bob, opened, {"Kind": "Permanent"})
    assert (
        "Pip burned 1 Luck for Mira, permanently: +3. Pip's Luck 10 → 9. The roll: 14 → 17 vs 15: success"
        in ally.public
    )
    assert "once per roll" in (await dcc.press(dcc.bob, "Burn Luck", rolled.last)).private

    await dcc.type(dcc.bob, "/undo")
    assert "14 → 16" in (await dcc.fill(dcc.bob, await dcc.press(dcc.bob, "Burn Luck", rolled.last))).public


async def test_two_open_forms_cannot_both_burn_on_one_roll(dcc):
    rolled = await dcc.type(dcc.bob, "/roll dice:d20")
    first, second = [await dcc.press(dcc.bob, "Burn Luck", rolled.last) for _ in range(2)]
    await dcc.fill(dcc.bob, first)
    assert "once per roll" in (await dcc.fill(dcc.bob, second)).private
    assert "Only the roller or a halfling" in (await dcc.press(dcc.ann, "Burn Luck", rolled.last)).private


async def test_a_private_roll_stays_private_even_with_luck_on_it(dcc):
    dcc.chance.stack(dice=[20])
    rolled = await dcc.type(dcc.bob, "/roll dice:d20+51 private:True")
    assert (rolled.public, "71 Natural 20!" in rolled.private) == ("", True)
    burned = await dcc.fill(dcc.bob, await dcc.press(dcc.bob, "Burn Luck", rolled.last))
    assert "71 → 73" in burned.private
    assert "rolled 71" in text_of(rolled.last)
    assert "→ 73" not in burned.public + (await dcc.type(dcc.gm, "/history")).private


async def test_dice_roll_with_no_table_and_store_nothing(server):
    server.chance.stack(dice=[6, 2, 3])
    seen = await server.type(server.ann, "/roll dice:1D8 + 1d6 vs:d4")
    assert seen.public == "🎲 ann rolled 8 vs 3: success by 5 · 1d8 (6) + 1d6 (2), against 1d4 (3)"
    assert labels(seen.last) == []
    assert await server.stored() == [[], [], [], []]


async def test_the_longest_roll_still_fits(both):
    await both.type(both.ann, f"/character edit character:Mira qualities:zz{'*' * 38} d12+d12")
    seen = await both.type(both.ann, f"/roll dice:{'+'.join(['zz'] * 50)} vs:100d1000 note:{'_' * 200}")
    assert "100d12 (" in seen.public
    for _ in range(10):
        await both.type(both.ann, f"/roll dice:d6 note:{'🐉' * 200}")
    assert (await both.type(both.ann, "/history")).private.count("Mira rolled") == 10


async def test_hero_points_buy_dice_heal_and_come_from_the_gm(both):
    both.chance.stack(dice=[6, 5, 4, 1])
    seen = await both.type(both.bob, "/hero-point roll pool:cool + rodeo clown points:2 vs:7")
    assert (
        "rolled 16 vs 7: success by 9 (an attack would deal 3) · Cool 3d6 (6, 5, 4) + Rodeo Clown 1d4 (1)"
        in seen.public
    )
    assert "Hero points 3 → 1" in seen.public

    asked = await both.type(both.gm, "/damage who:Pip amount:5")
    assert "Kung-Fu 6 → 1/6" in (await both.press(both.gm, "Kung-Fu", asked.last)).public
    assert (
        "Kung-Fu 1 → 4/6. Hero points 1 → 0"
        in (await both.type(both.bob, "/hero-point heal track:Kung-Fu")).public
    )
    assert "no hero points" in (await both.type(both.bob, "/hero-point spend")).private
    asked = await both.type(both.gm, "/hero-point award amount:2")
    assert "Hero points 0 → 2" in (await both.press(both.gm, "The whole party", asked.last)).public
    assert (
        "Hero points 2 → 0 “leap”"
        in (await both.type(both.bob, "/hero-point spend points:2 note:leap")).public
    )
    assert (
        "Pip: took 5 damage; hero points won 2, spent 5, now 0." in (await both.type(both.gm, "/end")).public
    )


async def test_a_hero_rolls_heals_and_spends_from_the_board_without_typing(both):
    both.chance.stack(dice=[2, 3, 4])
    choices = {"What for": "Roll Brains", "Quality": "Rodeo"}
    seen = await both.fill(both.bob, await both.press(both.bob, "Hero point"), choices)
    assert "Brains 2d6 (2, 3) + Rodeo Clown 1d4 (4)" in seen.public

    await both.type(both.bob, "/damage who:Pip amount:4 track:Cool")
    healed = await both.fill(
        both.bob, await both.press(both.bob, "Hero point"), {"What for": "Heal Cool 2 → 5/6"}
    )
    assert "Pip · Luck 10 · ★1 · Cool 5/6" in healed.public
    spent = await both.fill(both.bob, await both.press(both.bob, "Hero point"), {"What for": "Only spend"})
    assert "Hero points 1 → 0" in spent.public
    assert "Pip rolled" in (await both.fill(both.bob, await both.press(both.bob, "Hero point"))).public


async def test_players_see_a_foes_hit_points_only_as_a_word(dcc):
    hits = [("orcs 1", 2, "hurt"), ("Orcs #2", 9, "badly hurt"), ("orc 3", 20, "down")]
    for who, amount, word in hits:
        seen = await dcc.type(dcc.gm, f"/damage who:{who} amount:{amount}")
        assert f"damage: {word}." in seen.public
        assert f"HP 13 → {max(0, 13 - amount)}/13" in seen.private
    assert "Orcs ×3\n↳ #1 hurt\n↳ #2 badly hurt\n↳ #3 down" in text_of(dcc.board())
    assert "Orcs ×3 · HP 11/13, 4/13, 0/13" in (await dcc.type(dcc.gm, "/foe list")).private
    assert "Orcs #3 was healed: unhurt." in (await dcc.type(dcc.gm, "/heal who:Orcs amount:full")).public
    await dcc.type(dcc.gm, "/undo")

    history = (await dcc.type(dcc.ann, "/history")).private
    public = [
        text_of(m) + str([a["description"] for a in m.attachments]) for m in dcc.messages() if not m.flags
    ]
    words = "\n".join([history, *public]).replace("<", " <").replace(">", "> ").replace("/", " ").split()
    assert "hurt." in words
    assert not {"13", "11", "13.", "11."} & set(words)


async def test_a_group_asks_which_member_and_its_fall_offers_the_end(dcc):
    for left in (["Orcs #1", "Orcs #2", "Orcs #3"], ["Orcs #2", "Orcs #3"]):
        asked = await dcc.type(dcc.gm, "/damage who:Orcs amount:13")
        assert labels(asked.last) == [*left, "All of them"]
        await dcc.press(dcc.gm, left[0], asked.last)
    assert "End fight" not in labels(dcc.board())
    assert "Orcs ×3 · down" in (await dcc.type(dcc.gm, "/damage who:Orcs amount:13")).public
    assert "End fight" in labels(dcc.board())


@pytest.mark.parametrize(("who", "said"), [("Pip", "HP 8 → 5/8"), ("Ogre", "Ogre took 3 damage: hurt")])
async def test_hit_points_that_are_not_set_are_asked_for_once(dcc, who, said):
    await dcc.type(dcc.gm, "/foe add foes:Ogre")
    opened = await dcc.type(dcc.gm, f"/damage who:{who} amount:3")
    assert said in (await dcc.fill(dcc.gm, opened, {"Hit points": "8"})).public
    assert "3 damage" in (await dcc.type(dcc.gm, f"/damage who:{who} amount:3")).public


async def test_a_character_who_goes_down_is_passed_over_until_healed(dcc):
    dcc.chance.stack(dice=[6, 4])
    seen = await dcc.type(dcc.gm, "/damage who:Mira amount:2d6")
    assert "Mira took 10 damage, from 2d6 (6, 4): HP 9 → 0/9, and is dying, 3 rounds left." in seen.public
    assert seen.pinged == [dcc.bob.id]
    assert "HP 0 → 9/9, and is up again" in (await dcc.type(dcc.gm, "/heal who:party amount:full")).public


async def test_a_hero_who_is_down_is_offered_nothing_about_a_roll(both):
    await both.type(both.bob, "/damage who:Pip amount:6 track:Cool")
    opened = await both.press(both.bob, "Hero point")
    assert list(opened.form) == ["What for", "Hero points, of 3"]
    assert "None: just roll" not in str(opened.form)
    assert "Cool 0 → 3/6. Hero points 3 → 2" in (await both.fill(both.bob, opened)).public
