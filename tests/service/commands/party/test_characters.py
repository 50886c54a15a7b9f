import pytest

from bot.rules.refusal import Refusal
from bot.service.commands import boogie_knights
from bot.service.commands.attacks import hit_points
from bot.service.commands.foes import foes
from bot.service.commands.party import characters, imports
from bot.service.commands.table import exports, tables
from tests.support import peek
from tests.support.fights import make_sheet
from tests.support.group import ANN, BOB, GM, THREAD, said


async def test_only_luck_that_regenerates_keeps_another_programs_maximum(group):
    await group.do(ANN, imports.paste, text="Name,Class,Level,Luck\nWar,warrior,2,9/12\nSly,thief,2,9/12")
    assert [peek.dcc(await group.character(name)).luck_text for name in ("War", "Sly")] == ["9", "9/12"]


async def test_a_players_import_of_an_export_gives_nobody_else_a_character(group):
    data = (await group.do(ANN, exports.export)).page.files[0].data
    await group.do(GM, tables.set_up, 5, game="dcc")
    await group.do(ANN, imports.paste, 5, text=data.decode())
    assert {character.player for character in (await group.step(5)).party.values()} == {ANN}


async def test_an_exports_house_rules_come_along_only_into_a_new_table(group):
    await group.do(GM, tables.set_rules, changes={"hero_points": 7})
    text = (await group.do(ANN, exports.export)).page.files[0].data.decode()
    await group.do(GM, tables.set_up, 6, game="dcc")
    for channel, points in ((5, 7), (6, 3)):
        await group.do(GM, imports.paste, channel, text=text)
        assert (await group.step(channel)).table.rules.hero_points == points


async def test_an_update_is_refused_if_the_name_has_become_someone_elses_since_the_question(group):
    asked = await group.do(ANN, imports.paste, text="Name,Luck\nMira,3\nTom,4")
    await group.add(BOB, "Tom", luck=9)
    with pytest.raises(Refusal, match="Tom is not your character"):
        await group.answer(ANN, asked, "Update them")
    assert peek.luck(await group.character("Mira")) == 12


async def test_a_gm_removes_anyones_dead_and_a_player_only_their_own(group):
    await group.add(BOB, "Tom", hp=1)
    await group.appoint_gm()
    for name in ("Mira", "Tom"):
        await group.do(GM, hit_points.damage, name=name, amount="9")
    with pytest.raises(Refusal, match="Only a GM"):
        await group.do(BOB, characters.remove, character="dead", player=ANN)
    asked = await group.do(GM, characters.remove, character="dead")
    assert said(await group.answer(GM, asked, "Remove them")).startswith("Removed Mira and Tom.")


@pytest.mark.parametrize(
    ("sheet", "luck"),
    [(make_sheet(class_name="warrior", luck=9), "9"), (make_sheet(class_name="elf", base_luck=14), "14")],
)
async def test_luck_that_does_not_regenerate_is_its_own_base(group, sheet, luck):
    await group.do(ANN, characters.edit, character="Mira", sheet=make_sheet(luck=9, base_luck=12))
    await group.do(ANN, characters.edit, character="Mira", sheet=sheet)
    assert peek.dcc(await group.character("Mira")).luck_text == luck


async def test_a_foes_name_is_taken_in_the_tables_other_channels_too(group):
    await group.deal(foes="Ogre")
    with pytest.raises(Refusal, match="Ogre is taken"):
        await group.add(ANN, "ogre", THREAD)


async def test_an_import_too_big_for_the_lobby_is_kept_unseated(group):
    await group.do(GM, foes.add, foes="Orc")
    outcome = await group.do(ANN, imports.paste, text="Name,Luck\n" + "".join(f"N{n},9\n" for n in range(50)))
    assert (len(outcome.board.fight.party), len(outcome.board.fight.seats)) == (52, 3)
    assert "Join" in outcome.private_lines[-1]


async def test_an_import_that_benches_a_character_unseats_it(group):
    await group.deal("9♣ 8♣")
    outcome = await group.do(BOB, imports.paste, text="Name,Luck,Benched\nPip,10,yes", on_clash="update")
    assert "Pip left the fight." in said(outcome)


async def test_damage_to_hp_that_is_not_set_skips_nobody(group):
    await group.do(GM, tables.set_up, game="both")
    assert (await group.do(BOB, hit_points.damage, name="Pip", amount="1", track="HP")).question.fields
    with pytest.raises(Refusal, match="HP is not set for Pip"):
        await group.do(GM, hit_points.damage, name="party", amount="1", track="HP")


async def test_the_hero_point_form_rolls_a_quality_that_looks_like_dice_as_its_own_die(group):
    await group.do(GM, tables.set_up, game="boogie")
    await group.do(ANN, characters.edit, character="Mira", sheet=make_sheet(qualities=(("D20", (4,)),)))
    rolled = (await group.do(ANN, boogie_knights.use, deed="roll", ability="Cool", quality="D20")).rolled
    assert [str(part.term) for part in rolled.rolls[0].throw.parts] == ["Cool 2d6", "D20 1d4"]
