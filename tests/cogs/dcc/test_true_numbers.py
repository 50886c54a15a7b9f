"""Marks, hurt scores and situations reach DCC's dice."""

import pytest

from tests.cogs.armed import rolled, tap
from tests.support import peek
from tests.support.server import labels

OGRE = "Ogre (ac 12, hp 90, atk slam +0 (1d4), will +0)"


async def facing(server, sheet, foes=OGRE):
    """Ann's Bram is up, against foes who go next."""
    await server.type(server.gm, "/table setup game:dcc")
    await server.type(server.gm, "/table rules pictures:off")
    added = await server.type(server.ann, f"/character add name:Bram luck:10 hp:20 ac:10 {sheet}")
    assert added.public, added.private
    server.chance.stack("10♣ 9♦")
    await server.type(server.gm, f"/deal foes:{foes}")
    return server


async def attack(server, *dice, more=""):
    return (await rolled(server, server.ann, f"/attack target:Ogre {more}".strip(), *dice)).public


async def slam(server, *dice):
    return (await rolled(server, server.gm, "/attack who:Ogre target:Bram", *dice)).public


async def bram(server):
    return next(iter((await server.step()).party.values()))


async def test_a_bless_turns_a_miss_until_it_is_lifted(server):
    await facing(server, "attacks:Spear -1 (1d8) sheet:Will +1, Str 13")
    marked = await server.type(server.gm, "/mark who:Bram what:Bless +2")
    assert "Bless: +2 to attacks, saves and checks." in marked.public
    await server.restart()
    hit = await attack(server, 12, 5)
    assert "hits Ogre with Spear (13): 5 damage" in hit
    assert "1d20 (12) − Spear 1 + Bless 2 = 13" in hit
    for line, face, total in (("will", 10, 13), ("d20 + str", 10, 13), ("d20", 10, 10), ("1d8 + str", 4, 5)):
        assert f"rolled {total}" in (await rolled(server, server.ann, f"/roll dice:{line}", face)).public
    assert "rolled 13" in (await rolled(server, server.ann, "/save who:Bram kind:will dc:12", 10)).public
    await server.type(server.gm, "/unmark who:Bram")
    assert "misses Ogre with Spear (11)" in await attack(server, 12)


async def test_marks_move_an_ac_and_a_foes_stays_secret(server):
    await facing(server, "attacks:Spear +0 (1d8), Sling +0 (1d4)")
    await server.type(server.ann, "/mark who:Bram what:Magic Shield AC +4")
    assert "misses Bram with slam (13 against AC 14)" in await slam(server, 13)
    await server.type(server.gm, "/mark who:Ogre what:AC +1")
    missed = await attack(server, 12)
    assert ("misses" in missed, "13" in missed) == (True, False)
    await server.type(server.gm, "/mark who:Ogre what:prone")
    assert "+ target prone 2 = 13 against its AC · damage" in await attack(server, 11, 3)
    assert "− target prone 2 = 12" in await attack(server, 14, more="with:Sling")


async def test_a_condition_steps_the_die_once_however_it_is_named(server):
    await facing(server, "attacks:Spear +0 (1d8)")
    for what in ("asleep", "paralyzed"):
        await server.type(server.gm, f"/mark who:Ogre what:{what}")
    assert "+1d: 1d24 (5)" in await attack(server, 5)
    await server.type(server.gm, "/mark who:Bram what:entangled")
    await attack(server, 5)
    assert server.chance.sizes[-2:] == [24, 20]


async def test_luck_that_turns_a_miss_deals_the_marks_and_the_extra_damage(server):
    await facing(server, "attacks:Spear +0 (1d8)")
    await server.type(server.gm, "/mark who:Bram what:Flame damage +1d4")
    await attack(server, 11, more="bonus:damage +2")
    turned = await rolled(server, server.ann, "/burn-luck points:1", 5, 3)
    assert "10 damage" in turned.public
    assert "damage 1d8 (5) + Flame damage 1d4 (3) + extra 2" in turned.public


@pytest.mark.parametrize(("bonus", "total"), [("+2 charge", 7), ("+1 charge", 8), ("charge, cover", 5)])
async def test_a_charge_costs_ac_until_the_next_turn(server, bonus, total):
    await facing(server, "attacks:Spear +0 (1d8)")
    assert f"misses Ogre with Spear ({total})" in await attack(server, 5, more=f"bonus:{bonus}")
    await server.type(server.ann, "/act")
    assert "(7 against AC 8)" in await slam(server, 7)
    await server.type(server.gm, "/act")
    server.chance.stack("10♦ 9♣")
    assert "charged has ended" in (await server.type(server.gm, "/deal")).public
    assert "(7 against AC 10)" in await slam(server, 7)


async def test_the_form_takes_situations_and_refuses_one_for_another_kind_of_weapon(server):
    await facing(server, "attacks:Spear +0 (1d8), Sling +0 (1d4)")
    refused = await tap(server, server.ann, "Attack", {"Situation": ["Long range"]})
    assert (refused.public, "missile attacks" in refused.private) == ("", True)
    values = {"With": "Sling", "Situation": ["Long range", "Cover"], "Bonus": "+4", "Extra": "1d6"}
    seen = await tap(server, server.ann, "Attack", values, [10, 2, 6])
    assert "long range −1d: 1d16 (10) + 4 − cover 2 = 12" in seen.public
    assert "8 damage" in seen.public


async def test_a_backstab_asks_for_the_skill_once_and_its_hit_is_a_crit(server):
    await facing(server, "class:thief attacks:Dagger +0 (1d4) sheet:Crit d10/II")
    asked = await server.type(server.ann, "/attack target:Ogre bonus:backstab")
    server.chance.stack(dice=[9, 2, 7])
    seen = await server.fill(server.ann, asked, {"Backstab": "+3"})
    assert "(12, a backstab): 2 damage" in seen.public
    assert "crit: 7 on table II" in seen.public
    assert "misses" in await attack(server, 8, more="bonus:backstab")


async def test_spellburn_counts_from_the_next_roll_and_healing_gives_all_back(server):
    sheet = "class:wizard agility:12 attacks:Dart +0 (1d4) sheet:Ref +0, Spell check +1; Spells: Sleep 1"
    await facing(server, sheet)
    before = await bram(server)
    burned = await rolled(server, server.ann, "/cast spell:Sleep burn:Agi 8", 10)
    assert "Agility 12 → 4/12, AC 10 → 8, Reflex +0 → -2, missile attacks -2" in burned.public
    assert "19, a success" in burned.public
    assert "AC 8 (10 unhurt)" in (await server.type(server.ann, "/character show")).private
    assert "1d20 (13) − hurt Agility 2 = 11" in await attack(server, 13)
    assert "(7 against AC 8)" in await slam(server, 7)
    await server.type(server.ann, "/heal who:Bram amount:full track:Agility")
    assert await bram(server) == before


async def test_hurt_strength_and_intelligence_reach_the_spear_and_the_spell(server):
    sheet = "sheet:Str 8, Int 16, Spell check +3; Spells: Sleep 1"
    await facing(server, f"class:elf attacks:Spear -1 (1d8-1), Longbow +0 (1d6) {sheet}")
    await server.type(server.gm, "/damage who:Bram amount:4 track:Strength")
    await server.type(server.gm, "/damage who:Bram amount:8 track:Intelligence")
    assert "(12): 3 damage" in await attack(server, 14, 5)
    assert "(12): 5 damage" in await attack(server, 12, 5, more="with:Longbow")
    assert "12, a success" in (await rolled(server, server.ann, "/cast spell:Sleep", 12)).public


async def test_a_new_maximum_moves_the_totals_that_are_not_given_with_it(server):
    await facing(server, "agility:12 attacks:Spear +0 (1d8), Sling +0 (1d4) sheet:Str 12, Ref +0")
    await server.type(server.ann, "/character edit character:Bram agility:16 sheet:Str 13, Ref +5")
    sheet = peek.dcc(await bram(server))
    assert (sheet.attacks_text, sheet.ac, sheet.saves) == ("Spear +1 (1d8+1), Sling +2 (1d4)", 12, {"Ref": 5})


async def test_an_export_has_a_hurt_save_as_it_is_rolled_and_reads_back_whole(server):
    await facing(server, "sheet:Sta 13, Fort +2")
    await server.type(server.gm, "/damage who:Bram amount:6 track:Stamina")
    await server.type(server.gm, "/mark who:Bram what:cursed -1, AC -2 until:cured")
    data = server.file((await server.type(server.gm, "/table export")).last)
    assert b'"fortitude": "+0"' in data
    there = server.guild.create_text_channel("copy")
    await server.type(server.gm, "/character import", there, file=("table.json", data))
    assert await server.held(there) == await server.held()


@pytest.mark.parametrize(("class_name", "kind"), [("cleric", "json"), ("wizard", "csv")])
async def test_an_export_with_every_score_hurt_keeps_each_total(server, class_name, kind):
    scores = "Str 9/16, Agi 9/16, Sta 9/16, Per 9/16, Int 9/16, Fort +2, Ref +3, Will +4, Spell check +5"
    weapons = "Mace +2 (1d6+2), Sling +2 (1d4)"
    line = f"/character add name:Bram game:dcc class:{class_name} ac:12 attacks:{weapons} sheet:{scores}"
    await server.type(server.ann, line)
    data = server.file((await server.type(server.ann, f"/table export format:{kind}")).last)
    there = server.guild.create_text_channel("copy")
    await server.type(server.ann, "/character import", there, file=(f"table.{kind}", data))
    (was,), (now,) = [(await server.step(each)).party.values() for each in (None, there)]
    assert (peek.dcc(now), str(peek.dcc(now).spell_check)) == (peek.dcc(was), "+5")


async def test_a_lasting_mark_that_was_kept_as_words_stays_words(server):
    await facing(server, "attacks:Spear +0 (1d8) sheet:Lasting marks: Bless +2 (until cured)")
    assert "misses Ogre with Spear (11)" in await attack(server, 11)


async def test_with_a_score_at_0_a_character_is_helpless_and_loses_the_turn(server):
    await facing(server, "attacks:Spear +0 (1d8) sheet:Sta 9")
    await server.type(server.gm, "/damage who:Bram amount:9 track:Stamina")
    assert "can't act with Stamina at 0" in (await server.type(server.ann, "/attack target:Ogre")).private
    assert "on a d24" in await slam(server, 2)
    await server.type(server.ann, "/act")
    await server.type(server.gm, "/act")
    server.chance.stack("10♦ 9♣")
    assert "Bram: the turn is lost" in (await server.type(server.gm, "/deal")).public


@pytest.mark.parametrize(("face", "is_crit"), [(21, False), (22, False), (23, True), (24, True)])
async def test_above_a_d20_the_threat_range_moves_up(server, face, is_crit):
    await facing(server, "class:warrior level:3 attacks:Axe +0 (1d6) sheet:Crit d16/IV")
    dice = (face, 3, 7) if is_crit else (face, 3)
    assert ("crit: 7" in await attack(server, *dice, more="bonus:+1d")) == is_crit


@pytest.mark.parametrize(
    ("dice", "said", "unsaid"),
    [((16, 2, 5, 1), "crit: 5", "fumble"), ((1, 9), "misses", "fumble"), ((1, 1, 3), "fumble: 3", "crit")],
)
async def test_a_halfling_with_two_weapons(server, dice, said, unsaid):
    sheet = "attacks:Sword +0 (1d6), Sling +0 (1d4), Dagger +0 (1d4) sheet:Crit d8/III, Fumble d4"
    await facing(server, f"class:halfling {sheet}", "Ogre (ac 30, hp 90)")
    seen = await tap(server, server.ann, "Attack", {"With": "Both: Sword and Dagger"}, dice)
    assert (said in seen.public, unsaid in seen.public) == (True, False)
    assert server.chance.sizes.count(16) == 2


@pytest.mark.parametrize(("face", "result"), [(9, "10, a success"), (5, "6, which fails")])
async def test_divine_aid_costs_ten_disapproval_either_way(server, face, result):
    await facing(server, "class:cleric sheet:Spell check +1")
    seen = await rolled(server, server.ann, "/cast spell:Divine aid", face)
    assert result in seen.public
    assert "Disapproval 1 → 11" in seen.public


@pytest.mark.parametrize(
    ("weapon", "dice", "line"),
    [
        ("Longsword +1 d3+2 (1d8+2+deed)", (10, 3, 4), "deed 1d3 (3) + Longsword 2 = 15"),
        ("Longsword +1 +3 (1d8+2)", (10, 7), "1d20 (10) + Longsword 3 = 13"),
    ],
)
async def test_a_magic_sword_keeps_its_plus_in_its_name(server, weapon, dice, line):
    await facing(server, f"attacks:{weapon}")
    seen = await attack(server, *dice)
    assert ("with Longsword +1 (" in seen, "9 damage" in seen, line in seen) == (True, True, True)


async def test_a_weapon_is_of_the_kind_that_it_says_or_that_its_name_does(server):
    await facing(server, "attacks:Axe +1 ranged (1d6), Shortbow +1 (1d6), Javelin +0 melee (1d6)")
    shown = (await server.type(server.ann, "/character show")).private
    assert "Melee · Javelin +0 (1d6)" in shown
    assert "Missile · Axe +1 (1d6), Shortbow +1 (1d6)" in shown


async def test_a_recovered_body_is_groggy_until_rest(server):
    await facing(server, "level:0 sheet:Will +0")
    await server.type(server.gm, "/damage who:Bram amount:30")
    await server.type(server.gm, "/end")
    found = await tap(server, server.ann, "Recover the body", dice=[2, 1])
    if "Bram" in labels(found.last):
        await server.press(server.ann, "Bram", found.last)
    assert "rolled 6" in (await rolled(server, server.ann, "/roll dice:will", 10)).public
    await server.type(server.gm, "/rest")
    assert "rolled 10" in (await rolled(server, server.ann, "/roll dice:will", 10)).public


async def test_a_mark_goes_on_a_foes_morale(server):
    await facing(server, "level:1")
    await server.type(server.gm, "/mark who:Ogre what:Fear -2")
    assert "Morale breaks" in (await rolled(server, server.gm, "/foe morale who:Ogre", 12)).public
