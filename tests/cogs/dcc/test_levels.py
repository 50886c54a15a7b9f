"""Going up a level: hit points, the deed die, and the numbers that only the book has."""

import pytest

from tests.cogs.armed import rolled, tap
from tests.cogs.dcc.veterans import sheet_of
from tests.support import peek
from tests.support.server import blue, labels, text_of

PEASANT = "level:0 luck:10 hp:3 ac:10 agility:12 attacks:Club +0 (1d4) sheet:Str 12, Sta 13, Int 13, Ref +0"


@pytest.fixture
async def table(server):
    await server.type(server.gm, "/table setup game:dcc")
    await server.type(server.gm, "/table rules pictures:off")
    return server


async def test_a_peasant_reaches_level_3_with_a_bless_a_spellburn_and_a_magic_sword(table):
    ann, gm = table.ann, table.gm
    await table.type(ann, f"/character add name:Wat {PEASANT}")
    await table.type(ann, "/character show")
    for label in ("Promote a survivor", "Wat"):
        await tap(table, ann, label)
    risen = await tap(table, ann, "Elf", dice=[4])
    assert "hit points 1d6 (4) + Stamina modifier 1 = 5" in risen.public
    assert blue(risen.last) == ["Update the sheet"]
    values = {"Attack": "+1", "Saves": "Ref +1", "Crit": "Crit d6/II, Spell check +2", "Spells": "Sleep 1"}
    await tap(table, ann, "Update the sheet", values)

    table.chance.stack("10♣ 9♦")
    await table.type(gm, "/deal foes:Ogre (ac 12, hp 30, atk slam +0 (1d4))")
    await table.type(gm, "/mark who:Wat what:Bless +2")
    assert "Club (12): 3 damage" in (await tap(table, ann, "Attack Ogre", dice=[9, 3])).public
    assert "22, a success" in (await rolled(table, ann, "/cast spell:Sleep burn:Str 8", 10)).public
    await table.type(ann, "/character edit character:Wat attacks:Longsword +1 +2 (1d8+1)")
    hit = await rolled(table, ann, "/attack target:Ogre", 10, 6)
    assert "1d20 (10) + Longsword 2 − hurt Strength 2 + Bless 2 = 12" in hit.public
    assert "5 damage" in hit.public
    await table.type(gm, "/end")

    await rolled(table, gm, "/character level-up character:party", 2)
    await table.restart()
    await tap(table, ann, "Update the sheet")
    await rolled(table, ann, "/character level-up character:Wat", 6)
    await tap(table, ann, "Update the sheet", {"Attack": "+2", "Spells": "Sleep 1, Spider Climb 1"})
    await table.type(gm, "/rest nights:8")
    wat = await sheet_of(table, "Wat")
    sheet = peek.dcc(wat)
    assert (sheet.level, peek.track(wat, "HP"), str(sheet.spell_check)) == (3, (18, 18), "+4")
    assert (sheet.attacks_text, list(sheet.spells)) == ("Longsword +1 +3 (1d8+1)", ["Sleep", "Spider Climb"])
    assert (sheet.score("Strength"), wat.marks, (await table.step()).owed) == ((12, 12), (), ())


@pytest.mark.parametrize(
    ("sheet", "rise", "sides", "attacks"),
    [
        (PEASANT, "class:warrior", 12, "Club d3 (1d4+deed)"),
        ("class:dwarf level:3 hp:3 attacks:Axe d5+1 (1d6+deed) sheet:Sta 13", "", 10, "Axe d6+1 (1d6+deed)"),
        (
            "class:warrior level:6 hp:3 attacks:Axe d8+1 (1d6+deed) sheet:Sta 13",
            "",
            12,
            "Axe d10+1+1 (1d6+deed)",
        ),
    ],
)
async def test_a_level_rolls_the_hit_die_and_moves_the_deed_die(table, sheet, rise, sides, attacks):
    await table.type(table.ann, f"/character add name:Wat {sheet}")
    await rolled(table, table.ann, f"/character level-up character:Wat {rise}".strip(), 5)
    wat = await sheet_of(table, "Wat")
    assert (table.chance.sizes[-1], peek.track(wat, "HP"), peek.dcc(wat).attacks_text) == (
        sides,
        (9, 9),
        attacks,
    )
    assert not (await table.type(table.ann, "/undo")).public, "a player took back a roll"
    await table.type(table.gm, "/undo")
    assert (peek.track(await sheet_of(table, "Wat"), "HP"), (await table.step()).owed) == ((3, 3), ())


async def test_a_level_gives_at_least_1_and_none_is_rolled_if_hp_is_given(table):
    await table.type(table.ann, "/character add name:Wat class:wizard hp:3 sheet:Sta 3")
    await rolled(table, table.ann, "/character level-up character:Wat", 1)
    assert peek.track(await sheet_of(table, "Wat"), "HP") == (4, 4)
    await rolled(table, table.ann, "/character level-up character:Wat hp:7")
    assert peek.track(await sheet_of(table, "Wat"), "HP") == (7, 7)


async def test_another_class_is_asked_its_hit_die_once(table):
    await table.type(table.ann, "/character add name:Wat class:ranger hp:3 sheet:Sta 10")
    asked = await table.type(table.ann, "/character level-up character:Wat")
    table.chance.stack(dice=[7])
    await table.fill(table.ann, asked, {"Class hit die": "d10"})
    await rolled(table, table.ann, "/character level-up character:Wat", 2)
    assert (peek.track(await sheet_of(table, "Wat"), "HP"), table.chance.sizes[-2:]) == ((12, 12), [10, 10])


async def test_the_party_names_whom_it_passes_over(table):
    for person, name in ((table.ann, "Wat"), (table.bob, "Pip")):
        await table.type(person, f"/character add name:{name} class:thief hp:3 sheet:Sta 10")
    await table.type(table.gm, "/damage who:Pip amount:3")
    risen = await rolled(table, table.gm, "/character level-up character:party", 2)
    assert "Passed over: Pip (dying, 1 round left)." in risen.public


async def test_an_update_is_owed_until_it_is_made_and_holds_nothing_up(table):
    await table.type(table.ann, "/character add name:Wat class:thief hp:3 attacks:Axe +2 (1d6) sheet:Sta 10")
    risen = await rolled(table, table.gm, "/character level-up character:Wat", 2)
    assert "not yours" in (await table.press(table.bob, "Update the sheet", risen.last)).private
    await table.type(table.gm, "/foe add foes:Ogre")
    assert "Wat to update the sheet" in text_of(table.board())
    assert "Update the sheet" in labels(table.board())
    await table.type(table.gm, "/deal")
    assert "The fight is over" in (await table.type(table.gm, "/end")).public
    assert "Wat to update the sheet" in (await table.type(table.ann, "/turns")).private

    first, second = [await table.press(table.ann, "Update the sheet", risen.last) for _ in range(2)]
    await table.fill(table.ann, first, {"Attack bonus: how much": "+1"})
    assert "already" in (await table.fill(table.ann, second, {"Attack": "+1"})).private
    assert peek.dcc(await sheet_of(table, "Wat")).attacks_text == "Axe +3 (1d6)"
    assert "update" not in (await table.type(table.ann, "/turns")).private


async def test_an_occupation_is_not_taken_for_a_class(server):
    await server.type(server.ann, "/character add name:Odo class:Pie seller level:0 hp:3 game:dcc")
    risen = await server.type(server.gm, "/character level-up character:party")
    assert labels(risen.last) == ["Pick a class"]
    assert (await sheet_of(server, "Odo")).note == "Occupation: Pie seller"
    due = await server.type(server.gm, "/count what:XP who:Odo to:50")
    asked = await server.press(server.ann, "Level up", due.last)
    assert "Which class for Odo?" in (await server.press(server.ann, "Odo", asked.last)).private


async def test_a_cover_can_neither_update_a_sheet_nor_use_its_character_meanwhile(table):
    await table.type(table.ann, "/character add name:Wat class:thief level:1 luck:9 hp:6 sheet:Sta 10")
    risen = await table.type(table.ann, "/character level-up character:Wat")
    await table.type(table.ann, "/away cover:@bob")
    assert "not your" in (await table.type(table.bob, "/count what:gp who:Wat to:1")).private
    await table.type(table.gm, "/deal")
    assert "not yours" in (await table.press(table.bob, "Update the sheet", risen.last)).private
    assert "only cover" in (await table.send_id(table.bob, "hc:update-sheet:1")).private
    assert "update the sheet" in (await table.type(table.ann, "/turns")).private


async def test_a_second_tap_on_a_redrawn_lobby_rolls_no_more_peasants_unasked(table):
    await table.type(table.gm, "/deal")
    await table.press(table.ann, "Roll peasants")
    asked = await table.press(table.ann, "Roll peasants")
    assert len((await table.step()).party) == 4
    await table.press(table.ann, "Roll 4 more", asked.last)
    assert len((await table.step()).party) == 8


async def test_a_promotion_keeps_the_occupation_and_the_spell_check_as_typed(table):
    await table.type(table.ann, f"/character add name:Wat class:Pie seller {PEASANT}")
    await table.type(table.ann, "/character show")
    for label in ("Promote a survivor", "Wat"):
        await tap(table, table.ann, label)
    await tap(table, table.ann, "Wizard", {"Other": "Spell check +2"}, dice=[4])
    wat = await sheet_of(table, "Wat")
    assert (str(peek.dcc(wat).spell_check), wat.note) == ("+2", "Occupation: Pie seller")


async def test_a_peasant_keeps_a_real_class_and_rolls_with_full_stamina(table):
    await table.type(table.ann, "/character add name:Odo class:Thief level:0 hp:3 sheet:Sta 4/13")
    await rolled(table, table.ann, "/character level-up character:Odo", 5)
    odo = await sheet_of(table, "Odo")
    assert (peek.class_name(odo), peek.track(odo, "HP"), odo.note) == ("Thief", (9, 9), "")


async def test_another_games_hero_gets_no_hit_die(server):
    await server.type(server.ann, "/character add name:Wat hp:10 game:dragonbane")
    assert "has no levels" in (await server.type(server.ann, "/character level-up character:Wat")).private


async def test_a_gain_typed_for_the_total_takes_no_hit_points_away(table):
    await table.type(table.ann, f"/character add name:Wat {PEASANT}")
    refused = await table.type(table.ann, "/character level-up character:Wat class:thief hp:2")
    assert "Give the new total" in refused.private
    await table.type(table.ann, "/character show")
    for label in ("Promote a survivor", "Wat"):
        await tap(table, table.ann, label)
    assert "Give the new total" in (await tap(table, table.ann, "Thief", {"Hit points": "2"})).private
    wat = await sheet_of(table, "Wat")
    assert (peek.dcc(wat).level, peek.track(wat, "HP")) == (0, (3, 3))


WIZARD = "class:wizard hp:3 sheet:Sta 9, Fort +0, Will +1, Spell check +2, Lore +1; Spells: Slep 1, Ward 1"


async def test_what_an_update_takes_off_a_list_goes(table):
    await table.type(table.ann, f"/character add name:Wat {WIZARD}")
    await rolled(table, table.ann, "/character level-up character:Wat", 2)
    await tap(table, table.ann, "Update the sheet", {"Spells": "Sleep 1, Ward 1", "Skills": ""})
    sheet = peek.dcc(await sheet_of(table, "Wat"))
    assert (sheet.spells, sheet.bonuses) == ({"Sleep": 1, "Ward": 1}, {})


async def test_an_update_keeps_what_changed_while_its_form_was_open(table):
    await table.type(table.ann, f"/character add name:Wat {WIZARD}")
    risen = await rolled(table, table.ann, "/character level-up character:Wat", 2)
    form = await table.press(table.ann, "Update the sheet", risen.last)
    await rolled(table, table.gm, "/character level-up character:Wat", 2)
    await table.type(table.gm, "/character edit character:Wat sheet:Sta 8; Spells: Light 1")
    typed = {"Saves": "Fort +0, Will +2", "Crit": "Crit d8, Spell check +3", "Spells": "Ward 1, Web 2"}
    await table.fill(table.ann, form, typed)
    sheet = peek.dcc(await sheet_of(table, "Wat"))
    assert (sheet.saves, sheet.crit_die, str(sheet.spell_check)) == ({"Fort": -1, "Will": 2}, "d8", "+4")
    assert sheet.spells == {"Ward": 1, "Light": 1, "Web": 2}


async def test_a_promotion_keeps_the_loot_given_while_its_form_was_open(table):
    await table.type(table.ann, f"/character add name:Wat {PEASANT}")
    asked = await table.type(table.ann, "/character show")
    for label in ("Promote a survivor", "Wat", "Thief"):
        asked = await table.press(table.ann, label, asked.last)
    await table.type(table.gm, "/character edit character:Wat name:Walt ac:14 attacks:Sword +1 (1d8)")
    await table.fill(table.ann, asked, {"Hit points": "7"})
    sheet = peek.dcc(await sheet_of(table, "Walt"))
    assert (sheet.level, sheet.ac, sheet.attacks_text) == (1, 14, "Sword +1 (1d8)")


async def test_a_thief_raises_some_skills_and_keeps_the_others(table):
    skills = "Backstab +1, Find Trap +1, Cast Spell From Scroll d10"
    await table.type(table.ann, f"/character add name:Wat class:thief sheet:Skills: {skills}")
    await table.type(table.ann, "/character level-up character:Wat")
    await tap(table, table.ann, "Update the sheet", {"Skills": skills.replace("Trap +1", "Trap +3")})
    bonuses = peek.dcc(await sheet_of(table, "Wat")).bonuses
    assert ", ".join(f"{name} {each}" for name, each in bonuses.items()) == skills.replace("p +1", "p +3")
