import pytest

from bot.rules.refusal import Refusal
from bot.service import characters, hit_points, imports, tables
from tests.support.group import ANN, BOB, GM, said


async def test_only_luck_that_regenerates_keeps_another_programs_maximum(group):
    await group.do(ANN, imports.paste, text="Name,Class,Level,Luck\nWar,warrior,2,9/12\nSly,thief,2,9/12")
    assert [(await group.character(name)).luck_text for name in ("War", "Sly")] == ["9", "9/12"]


async def test_a_players_import_of_an_export_gives_nobody_else_a_character(group):
    data = (await group.do(ANN, tables.export)).page.data
    await group.do(GM, tables.set_up, 5, game="dcc")
    await group.do(ANN, imports.paste, 5, text=data.decode())
    assert {character.player for character in (await group.step(5)).party.values()} == {ANN}


async def test_an_exports_house_rules_come_along_only_into_a_new_table(group):
    await group.do(GM, tables.set_rules, changes={"hero_points": 7})
    text = (await group.do(ANN, tables.export)).page.data.decode()
    await group.do(GM, tables.set_up, 6, game="dcc")
    for channel, hero_points in ((5, 7), (6, 3)):
        await group.do(GM, imports.paste, channel, text=text)
        assert (await group.step(channel)).table.rules.hero_points == hero_points


async def test_an_update_is_refused_if_the_name_has_become_someone_elses_since_the_question(group):
    asked = await group.do(ANN, imports.paste, text="Name,Luck\nMira,3\nTom,4")
    await group.add(BOB, "Tom", luck=9)
    with pytest.raises(Refusal, match="Tom is not your character"):
        await group.answer(ANN, asked, "Update them")
    assert (await group.character("Mira")).luck == 12


async def test_a_gm_removes_anyones_dead_and_a_player_only_their_own(group):
    await group.add(BOB, "Tom", hp=1)
    await group.do(GM, tables.set_gm, user=GM, name="GM")
    for name in ("Mira", "Tom"):
        await group.do(GM, hit_points.damage, name=name, amount="9")
    with pytest.raises(Refusal, match="Only a GM"):
        await group.do(BOB, characters.remove, character="dead", player=ANN)
    assert said(await group.do(GM, characters.remove, character="dead")).startswith("Removed Mira and Tom.")
