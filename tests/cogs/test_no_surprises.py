"""What a new group would not expect, of points, answers, attacks and words."""

import json

import pytest

from bot.games import GAMES
from bot.games.dcc.effects import suggest_save
from tests.cogs.armed import armed_dcc, rolled, tap
from tests.cogs.dcc.veterans import sheet_of
from tests.support import peek
from tests.support.server import blue, labels, text_of


async def knights(server, foes="Goon (d4)", cards="K♠ 9♠ A♠"):
    """Ann has Mira and Bob has Pip. The foe is up."""
    await server.type(server.gm, "/table setup game:boogie")
    await server.type(server.gm, "/table rules pictures:off")
    await server.type(server.ann, "/character add name:Mira")
    await server.type(server.bob, "/character add name:Pip")
    server.chance.stack(cards)
    await server.type(server.gm, f"/deal foes:{foes}")
    return server


async def with_saves(server):
    await armed_dcc(server)
    for person, name in ((server.ann, "Mira"), (server.bob, "Pip")):
        await server.type(person, f"/character edit character:{name} sheet:Fort +0, Ref +0")
    return server


@pytest.mark.parametrize(("typed", "said"), [("12", "Stamina 12 → 9/12"), ("", "to note by hand")])
async def test_poison_waits_for_a_stamina_that_the_sheet_lacks(server, typed, said):
    await with_saves(server)
    await rolled(server, server.gm, "/save who:Mira kind:fortitude dc:15 damage:3 Stamina", 2)
    applied = await tap(server, server.gm, "Apply")
    assert (applied.pinged, "Stamina is not set" in applied.public) == ([server.ann.id], True)
    assert "Press Answer first" in (await server.type(server.gm, "/rest")).private
    await server.restart()
    assert "not yours" in (await tap(server, server.bob, "Answer")).private
    assert said in (await tap(server, server.ann, "Answer", {"Stamina": typed})).public
    assert (await server.step()).owed == ()


async def test_a_hit_waits_for_hit_points_only_where_others_have_them(server):
    await server.type(server.ann, "/character add name:Mira ac:5 game:dcc")
    await server.type(server.gm, "/deal foes:Orc (atk axe +0 (3))")
    await rolled(server, server.gm, "/attack who:Orc target:Mira", 10)
    assert (await server.step()).owed == ()
    await server.type(server.bob, "/character add name:Pip hp:5")
    await rolled(server, server.gm, "/attack who:Orc target:Mira", 10)
    assert "HP 9 → 6" in (await tap(server, server.ann, "Answer", {"": "9"})).public


@pytest.mark.parametrize("is_in_a_thread", [False, True])
async def test_nothing_comes_of_a_spell_from_before_a_rest(server, is_in_a_thread):
    await server.type(server.ann, "/character add name:Oda class:cleric luck:13 hp:9 sheet:Spell check +0")
    await server.type(server.ann, "/character edit character:Oda hp:30")
    await server.type(server.ann, "/damage who:Oda amount:20")
    where, casts = await server.thread() if is_in_a_thread else None, []
    for face in (7, 15):
        server.chance.stack(dice=[face])
        casts.append((await server.type(server.ann, "/cast spell:Lay on hands", where)).last)
    await server.type(server.gm, "/rest")
    await rolled(server, server.ann, "/cast spell:Lay on hands", 7)
    before = await sheet_of(server, "Oda")
    for label, message in zip(("Burn Luck", "Heal"), casts, strict=True):
        pressed = await server.press(server.ann, label, message)
        assert (pressed.result.modal, "nothing was spent" in pressed.private) == (None, True)
    assert await sheet_of(server, "Oda") == before


async def test_with_a_save_waiting_luck_goes_where_each_player_means_it(server):
    await with_saves(server)
    await server.type(server.bob, "/character edit character:Pip class:wizard")
    await rolled(server, server.gm, "/save who:party kind:reflex dc:12 damage:4", 10, 11)
    hit = (await rolled(server, server.ann, "/attack target:Orcs 1", 15, 1)).last
    assert (
        "Pip saves!"
        in (await server.fill(server.bob, await server.press(server.bob, "Burn Luck", hit))).public
    )
    both = ["Mira: Reflex save, DC 12, 2 short", "Mira: Spear, for more damage"]
    assert labels((await server.press(server.ann, "Burn Luck", hit)).last) == both
    asked = await server.type(server.ann, "/burn-luck points:1")
    assert labels(asked.last) == both
    server.chance.stack(dice=[3])
    assert "Mira saves!" in (await server.press(server.ann, both[0], asked.last)).public


@pytest.mark.parametrize("benched", ["True", "False"])
async def test_a_gm_who_owns_a_character_is_asked_whose_point_it_is(server, benched):
    await knights(server)
    await server.type(server.gm, "/character add name:Hireling")
    await server.type(server.gm, f"/character edit character:Hireling benched:{benched}")
    assert "Mira" in labels((await server.type(server.gm, "/hero-point award amount:1")).last)
    asked = await server.press(server.gm, "Hero point")
    assert "Pip" in (await server.press(server.gm, "Pip", asked.last)).result.modal["title"]


async def test_whoever_a_new_turn_pings_has_the_blue_button(server):
    await knights(server)
    attacked = await rolled(server, server.gm, "/attack target:Mira with:cool", 3)
    assert blue(attacked.last) == ["Defend"]
    passed = await server.type(server.gm, "/pass-to who:Pip")
    assert (passed.pinged, "Defend" in labels(passed.last)) == ([server.bob.id], True)
    assert blue(passed.last) == ["Attack"]
    assert blue((await server.type(server.bob, "/act")).last) == ["Defend"]


@pytest.mark.parametrize("line", ["/away", "/character remove character:Mira"])
async def test_leaving_in_any_way_asks_before_it_drops_an_attack(server, line):
    await knights(server)
    await rolled(server, server.gm, "/attack target:Mira with:cool", 3)
    asked = await server.type(server.ann, line)
    assert (asked.public, "Mira to defend" in asked.private) == ("", True)
    assert (await server.press(server.ann, labels(asked.last)[0], asked.last)).public
    assert (await server.step()).owed == ()


async def test_a_save_with_nothing_to_apply_holds_nothing_up_and_still_takes_luck(server):
    await with_saves(server)
    saved = await rolled(server, server.gm, "/save who:party kind:reflex dc:12", 11, 19)
    assert ("Apply" in labels(saved.last), (await server.step()).owed) == (False, ())
    assert "11 → 13" in (await tap(server, server.ann, "Burn Luck", dice=[2])).public
    assert "The fight is over" in (await server.type(server.gm, "/end")).public


async def test_a_hero_who_is_down_keeps_their_star_and_is_offered_a_point(server):
    await knights(server)
    fallen = await server.type(server.gm, "/damage who:Mira amount:6 track:Cool")
    assert "Hero point: Mira" in labels(fallen.last)
    assert "Mira · down · ★3" in text_of(server.board())
    await server.type(server.gm, "/damage who:Pip amount:6 track:Cool")
    assert blue(server.board()) == ["Hero point: Mira"]
    assert "Cool 0 → 3" in (await tap(server, server.ann, "Hero point: Mira")).public


async def test_the_player_of_a_cover_who_is_erased_between_fights_is_not_dealt_in(server):
    await knights(server)
    await server.type(server.gm, "/end")
    await server.type(server.ann, "/away cover:@bob")
    asked = await server.type(server.bob, "/forget-me")
    await server.press(server.bob, labels(asked.last)[0], asked.last)
    await server.type(server.gm, "/deal foes:Goon")
    assert (await server.step()).encounter.characters == ()


async def test_a_halflings_second_weapon_is_kept_for_another_target(server):
    await armed_dcc(server, "Goon (ac 5, hp 1), Ogre (ac 5, hp 30)", "9♦ 10♣ 8♠ 7♠")
    await server.type(
        server.bob, "/character edit character:Pip attacks:Sword d16+0 (1d6), Dagger d16+0 (1d4)"
    )
    first = await rolled(server, server.bob, "/attack target:Goon with:both", 10, 3)
    assert ("still has the second weapon" in first.public, blue(first.last)) == (True, ["Attack Ogre"])
    await server.restart()
    second = await tap(server, server.bob, "Attack Ogre", dice=[10, 2])
    assert ("with Dagger" in second.public, "Sword" in second.public) == (True, False)
    assert blue(second.last) == ["End turn"]


async def test_a_dragon_has_its_three_attacks_and_its_breath_catches_everyone(server):
    await with_saves(server)
    dragon = (
        "Dragon: Init +9; Atk claw +9 melee (1d8); AC 20; hp 90; Act attacks 3d20, spells 1d20; "
        "SP breath weapon (DC 15 Ref save for half, 4d6), immune to gaze attacks; SV Fort +9, Ref +9, Will +9"
    )
    await server.type(server.gm, "/foe add", foes=dragon)
    sheet = peek.dcc((await server.step()).fight.foe_seats[-1].foe)
    assert (sheet.action_dice, [each.name for each in sheet.attacks]) == (
        (20, 20, 20),
        ["claw", "breath weapon"],
    )
    await server.type(server.gm, "/attack who:Dragon target:party with:breath")
    form = await server.press(server.gm, "Save")
    assert sum(bool(option.get("default")) for option in form.form["Who"]["options"]) == 2
    assert (form.form["DC"]["value"], form.form["Damage"]["value"]) == ("15", "4d6")


def test_what_a_poison_does_is_the_mark_that_is_suggested():
    assert (
        suggest_save("poison (DC 13 Fort save or paralyzed 1d4 hours)", "").mark == "paralyzed, loses turns"
    )


@pytest.mark.parametrize(("dice", "said"), [((20, 1), "(natural 20!): "), ((1,), "(natural 1!).")])
async def test_a_foes_natural_roll_comes_without_its_total(server, dice, said):
    await armed_dcc(server)
    assert (
        f"with spear {said}"
        in (await rolled(server, server.gm, "/attack who:Orcs 1 target:Mira", *dice)).public
    )


async def test_undo_and_redo_of_an_end_say_what_became_of_the_fight(server):
    await knights(server)
    await rolled(server, server.gm, "/attack target:Mira with:cool", 3)
    asked = await server.type(server.gm, "/end")
    await server.press(server.gm, "End the fight anyway", asked.last)
    undone = await server.type(server.gm, "/undo")
    assert "Undone: “The fight is over after 1 round.”\nThe fight is on again." in undone.public
    assert "The fight has ended again." in (await server.press(server.gm, "Redo", undone.last)).public


async def test_undoing_a_death_says_so_in_words(server):
    await armed_dcc(server)
    await server.type(server.ann, "/character edit character:Mira level:0")
    await server.type(server.gm, "/damage who:Mira amount:30")
    assert "no longer dead" in (await server.type(server.gm, "/undo")).public


@pytest.mark.slow
async def test_an_import_calls_yours_only_those_that_are(server):
    await knights(server)
    for name in ("Hireling", "Mule"):
        await server.type(server.gm, f"/character add name:{name}")
    export = json.loads(server.file((await server.type(server.gm, "/table export")).last))
    there = server.guild.create_text_channel("copy")
    seen = await server.type(
        server.gm, "/character import", there, file=("a.json", json.dumps(export).encode())
    )
    assert "Hireling and Mule are yours for now." in seen.private


async def test_small_words_are_right(server):
    await knights(server, "GOBLINS")
    assert "GOBLINS are up" in text_of(server.board())
    assert (
        "+1 hero point." in (await server.type(server.gm, "/hero-point award amount:1 character:Pip")).public
    )
    assert "real dice" not in (await server.type(server.bob, "/hero-point spend note:reroll")).public
    assert "no trap attacks" in (await server.type(server.gm, "/attack who:trap target:Pip with:d6")).private


@pytest.mark.slow
@pytest.mark.parametrize("game", ["savage-worlds", "year-zero"])
async def test_an_error_suggests_the_games_own_dice(server, game):
    await server.type(server.ann, f"/character add name:Mira game:{game}")
    said = (await server.type(server.ann, "/roll dice:d0")).private
    assert (GAMES[game].notation.usual in said, "d20" in said) == (True, False)
    said = (await server.type(server.ann, "/character import", file=("a.json", b'{"colour": "red"}'))).private
    assert ("JSON" in said, "Purple" in said) == (True, False)
    helped = (await server.type(server.ann, "/help topic:characters")).private
    assert ("/damage" in helped, "hit points" in helped) == (True, False)


async def test_soaked_wounds_were_never_taken(server):
    await server.type(server.ann, "/character add name:Mira game:savage-worlds toughness:4 sheet:Vigor d10")
    await server.type(server.gm, "/deal foes:Thug")
    await server.type(server.gm, "/damage who:Mira amount:24")
    assert "2 Soaked" in (await tap(server, server.ann, "Soak: Mira", dice=[8, 2])).public
    assert "Wounds taken 3, now 3" in (await server.type(server.gm, "/end")).public
