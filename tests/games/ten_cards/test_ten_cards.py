"""Dragonbane and Year Zero, through the commands and buttons."""

import pytest

from tests.cogs.armed import rolled, tap
from tests.support import peek
from tests.support.server import labels, readable, text_of


async def dealt(server, game, cards, foes="Orc", ada="", **more):
    await server.type(server.ann, f"/character add name:Ada hp:10 game:{game}{ada}")
    await server.type(server.bob, "/character add name:Bo hp:10")
    server.chance.stack(cards)
    return await server.type(server.gm, f"/deal foes:{foes}", **more)


def order(server):
    return [line.split(" · ")[0] for line in readable(server.board().embeds[0]["description"]).splitlines()]


async def redeal(server, cards=""):
    server.chance.stack(cards)
    return await server.press(server.gm, "Deal anyway", (await server.type(server.gm, "/deal")).last)


async def test_ada_waits_choosing_bo_who_cannot_swap_back(server):
    await dealt(server, "dragonbane", "2 8 5")
    assert labels((await server.press(server.ann, "Wait")).last) == ["5: Orc", "8: Bo"]
    assert (await tap(server, server.ann, "8: Bo")).pinged == [server.bob.id]
    assert order(server) == ["▶ 2 Bo", "5 Orc", "8 Ada"]
    assert "can't swap with Ada" in (await server.type(server.bob, "/swap with:Ada")).private
    await server.press(server.ann, "Undo")
    assert order(server) == ["▶ 2 Ada", "5 Orc", "8 Bo"]


async def test_two_victims_hold_9_and_10_and_their_attacker_draws_twice_from_the_rest(server):
    await dealt(server, "dragonbane", "", "Troll (ferocity 2, hp 20)", surprised="party")
    *troll, ninth, tenth = order(server)
    assert [line.split()[-1] for line in troll] == ["Troll", "Troll"]
    assert (ninth.split()[0], tenth.split()[0], "Wait" in labels(server.board())) == ("9", "10", False)
    assert "Monsters never wait" in (await server.type(server.gm, "/swap with:Ada")).private


async def test_a_reaction_flips_the_card_and_a_monster_flips_one_of_its_own(server):
    await dealt(server, "dragonbane", "1 4 6 7", "Troll (ferocity 2)")
    await server.press(server.bob, "Parry or dodge")
    assert "no reaction" in (await server.press(server.bob, "Parry or dodge")).private
    await server.press(server.gm, "Parry or dodge")
    assert sorted(line[0] for line in order(server)) in (["6", "▶", "✓", "✓"], ["7", "▶", "✓", "✓"])


async def test_lightning_fast_draws_again_once_and_a_veteran_keeps_the_card(server):
    await dealt(server, "dragonbane", "7 4 6", ada=" edges:Lightning Fast, Veteran")
    server.chance.stack("3")
    assert "keeps 3, not 7." in (await server.press(server.ann, "Lightning Fast: Ada")).public
    assert ("Lightning Fast: Ada" in labels(server.board()), "7 cards left" in text_of(server.board())) == (
        False,
        True,
    )
    await server.press(server.ann, "End turn")
    await server.press(server.ann, "Veteran: Ada keeps 3")
    await server.restart()
    await redeal(server, "7 1")
    assert order(server) == ["▶ 1 Orc", "3 Ada", "7 Bo"]


@pytest.mark.parametrize(
    ("typed", "dice", "said", "may_push"),
    [
        ("12 2 boons 1 bane", [15, 12], "rolled 12 vs skill 12: success", False),
        ("skill 12 bane", [3, 20], "rolled 20 vs skill 12: a Demon!", False),
        ("12", [1], "a Dragon!", False),
        ("d20 vs:12", [13], "rolled 13 vs skill 12: failure", True),
        ("12 boon Sneaking", [14, 13], "“Sneaking”", True),
        ("2d6+1", [3, 4], "rolled 8", False),
        ("d20+1", [3], "rolled 4", False),
    ],
)
async def test_a_skill_is_rolled_under(server, typed, dice, said, may_push):
    await dealt(server, "dragonbane", "1 2 3")
    seen = await rolled(server, server.ann, f"/roll dice:{typed}", *dice)
    assert (said in seen.public, "Push" in labels(seen.last)) == (True, may_push)


async def test_a_push_is_once_and_the_rollers(server):
    await dealt(server, "dragonbane", "1 2 3")
    first = await rolled(server, server.ann, "/roll dice:12 boon", 14, 13)
    assert "someone else's" in (await tap(server, server.bob, "Push")).private
    assert (
        "Ada pushed the roll: 15 vs skill 12: failure."
        in (await tap(server, server.ann, "Push", dice=[15, 16])).public
    )
    assert "only once" in (await server.press(server.ann, "Push", first.last)).private


@pytest.mark.parametrize("game", ["dragonbane", "year-zero"])
async def test_play_goes_on_past_ten_seats_and_a_roll_deals_the_damage(server, game):
    await dealt(server, game, "", ", ".join(f"Rat {letter} (hp 5)" for letter in "ABCDEFGHIJ"))
    await server.type(server.gm, "/foe add foes:Late")
    assert sorted(int(line.lstrip("▶ ").split()[0]) for line in order(server)) == list(range(1, 14))
    assert "Attack" not in labels(server.board())
    await rolled(server, server.ann, "/roll dice:d8+0", 4)
    assert (
        "Rat A took 4 damage: badly hurt."
        in (await tap(server, server.ann, "Damage", {"Who": ["Rat A"]})).public
    )
    assert "13" in (await server.type(server.ann, "/deck")).private


async def test_year_zero_keeps_its_cards_with_draw_two_first_and_speed(server):
    seen = await dealt(server, "year-zero", "6 2 6 9 4", "Drone (speed 2)", ada=" edges:Draw Two")
    assert "Ada, drawing two: keeps 2, not 6." in seen.public
    await redeal(server)
    assert order(server) == ["▶ 2 Ada", "4 Drone", "6 Bo", "9 Drone"]


async def test_a_swap_takes_both_heroes_and_only_between_rounds(server):
    await dealt(server, "year-zero", "2 8 5")
    assert "can't swap with Orc" in (await server.type(server.ann, "/swap with:Orc")).private
    await server.press(server.bob, "Swap")
    assert "Bo offers 8 for Ada's 2." in (await tap(server, server.bob, "2: Ada")).public
    assert "Ask their player" in (await tap(server, server.bob, "Ada gives 2 for 8")).private
    assert "Bo is up" in (await tap(server, server.ann, "Ada gives 2 for 8")).public
    await server.press(server.bob, "End turn")
    assert "between rounds" in (await server.type(server.ann, "/swap with:Bo")).private
    await redeal(server)
    assert order(server) == ["▶ 2 Bo", "5 Orc", "8 Ada"]


async def test_a_pool_with_no_six_deals_no_damage_until_a_push_finds_one(server):
    await dealt(server, "year-zero", "1 4 6")
    server.chance.stack(dice=[2, 3, 6, 4])
    seen = await server.type(server.ann, "/roll dice:2")
    assert "Damage" not in labels(seen.last)
    assert "Damage" in labels((await server.press(server.ann, "Push", seen.last)).last)


async def test_a_skills_name_may_hold_the_letters_of_a_boon(server):
    await dealt(server, "dragonbane", "1 4 6")
    assert "Bone carving" in (await server.type(server.ann, "/roll dice:12 Bone carving")).public
    assert "boons and banes" in (await server.type(server.ann, "/roll dice:12 bon")).private


async def test_a_covers_turn_wait_reaction_and_push_are_the_heros(server):
    await dealt(server, "dragonbane", "2 8 5")
    cat = server.member("cat")
    await server.type(server.ann, "/away cover:@cat")
    assert "Ada rolled" in (await rolled(server, cat, "/roll dice:12", 15)).public
    assert "Ada pushed" in (await tap(server, cat, "Push", dice=[3])).public
    await server.type(cat, "/swap with:Bo")
    assert "Ada reacted" in (await server.press(cat, "Parry or dodge")).public


async def test_a_swap_offer_goes_to_the_cover_and_outlasts_a_restart(server):
    await dealt(server, "year-zero", "2 8 5")
    cat = server.member("cat")
    await server.type(server.ann, "/away cover:@cat")
    assert (await server.type(server.bob, "/swap with:Ada")).pinged == [cat.id]
    await server.restart()
    await tap(server, cat, "Ada gives 2 for 8")
    assert order(server) == ["▶ 2 Bo", "5 Orc", "8 Ada"]


async def test_dragonbanes_armor_is_taken_off_unseen_unless_it_is_ignored(server):
    await dealt(server, "dragonbane", "1 2 3 4", "Troll (hp 30, armor 3), Ghoul (armor 3)")

    async def left():
        return peek.members((await server.step()).fight.foe_seats[0].foe)[0].current

    assert "Armor 3" in (await server.type(server.gm, "/foe list")).private
    seen = await server.type(server.gm, "/damage who:Troll amount:8")
    assert ("30 → 25" in seen.private, await left()) == (True, 25)
    await server.type(server.gm, "/damage who:Troll amount:2")
    await server.type(server.gm, "/damage who:Troll amount:8 ignore-armor:True")
    assert await left() == 17
    for ignores, hit_points in ((False, 16), (True, 12)):
        await rolled(server, server.ann, "/roll dice:d8", 4)
        await tap(server, server.ann, "Damage", {"Who": ["Troll"], "Ignore armor": ignores})
        assert await left() == hit_points
    for _ in range(2):
        said = (await server.type(server.ann, "/damage who:Ghoul amount:8")).messages[0].content
        assert {word for word in said.split() if word.isdigit()} == {"8"}
    await server.type(server.ann, "/character edit character:Ada sheet:armor 2")
    assert "HP 10 → 7" in (await server.type(server.gm, "/damage who:Ada amount:5")).public


async def test_a_hero_at_0_cannot_push_and_is_told_of_death_rolls(server):
    await dealt(server, "dragonbane", "4 2 3")
    earlier = await rolled(server, server.ann, "/roll dice:12", 15)
    assert "Death rolls" in (await server.type(server.gm, "/damage who:Ada amount:10")).public
    assert "is down" in (await server.press(server.ann, "Push", earlier.last)).private
    assert "Push" not in labels((await rolled(server, server.ann, "/roll dice:12", 15)).last)
    assert "counts down" not in (await server.type(server.ann, "/help")).private
