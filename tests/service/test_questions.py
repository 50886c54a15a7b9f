"""A question is about whom it was asked about, whatever has become of the names since."""

import pytest

from bot.rules.refusal import Refusal
from bot.service.commands.attacks import hit_points
from bot.service.commands.dcc import luck
from bot.service.commands.fights import fights, turns
from bot.service.commands.fights.undo import undo
from bot.service.commands.foes import foe_panel
from bot.service.commands.party import characters
from bot.service.commands.table import tables
from bot.service.questions import Answer, Field, Question
from tests.support import peek
from tests.support.fights import make_sheet
from tests.support.group import ANN, BOB, GM, HOME, THREAD, said


async def fill(group, user, asked, at=HOME, **values):
    return await group.posted(await group.service.answer(group.call(user, at), asked.question_id, values))


@pytest.mark.parametrize("way_out", [fights.end, undo])
async def test_a_foes_form_does_not_land_on_the_next_foe_of_that_name(group, way_out):
    await group.deal(foes="Ogre")
    asked = await group.do(GM, hit_points.damage, name="Ogre", amount="3")
    await group.do(GM, way_out)
    await group.deal(foes="Ogre (hp 31)")
    with pytest.raises(Refusal, match="fight is over"):
        await fill(group, GM, asked, **{asked.question.fields[0].name: "9"})
    assert peek.members((await group.do(GM, foe_panel.show)).page.foes[0]) == ((31, 31),)


async def test_a_burn_follows_the_character_and_not_the_name(group):
    asked = await group.do(BOB, luck.burn)
    await group.do(BOB, characters.edit, character="Pip", sheet=make_sheet(name="Pippin"))
    await group.do(ANN, characters.edit, character="Mira", sheet=make_sheet(name="Mirabel"))
    await group.add(BOB, "Pip", luck=18)
    await group.add(BOB, "Mira")
    burned = await fill(group, BOB, asked, points="0", permanent="0", ally="0")
    assert said(burned).startswith("Pippin burned 1 Luck for Mirabel")


async def test_a_pick_of_a_character_who_has_gone_is_refused(group):
    await group.add(ANN, "Tom", luck=5)
    asked = await group.do(ANN, luck.burn, points=1)
    await group.do(ANN, characters.remove, character="Tom")
    await group.add(ANN, "Tom", luck=9)
    with pytest.raises(Refusal, match="since been removed"):
        await group.answer(ANN, asked, "Tom")


async def test_a_pick_of_a_seat_lapses_with_its_turn(group):
    await group.deal("K♣ 2♦ J♣ J♦ J♠", foes="Orc, Imp")
    asked = await group.do(GM, turns.make_move, move="move")
    await group.do(GM, fights.end)
    await group.deal("K♣ 2♦ J♣ J♦ J♠", foes="Rat, Bat")
    with pytest.raises(Refusal, match="earlier turn"):
        await group.answer(GM, asked, "Orc")


async def test_a_question_does_not_follow_its_thread_to_another_table(group):
    asked = await group.do(ANN, luck.burn, THREAD)
    await group.do(GM, tables.set_up, THREAD, game="dcc")
    await group.add(ANN, "Other", THREAD, luck=9)
    with pytest.raises(Refusal, match="lapsed"):
        await fill(group, ANN, asked, THREAD, points="0", permanent="0")


@pytest.mark.parametrize(("chosen", "is_ticked"), [(["2", "0"], True), (["1"], False)])
def test_a_form_carries_several_values_and_a_yes_or_no(chosen, is_ticked):
    menu = Field("who", "Who", answers=tuple(Answer(n, {"who": n}) for n in "abc"), takes_several=True)
    form = Question("Form", fields=(menu, Field("halved", "Halved", "yes or no")), command="any")
    filled = {"who": chosen, "halved": is_ticked}
    expected = ("any", {"who": ["abc"[int(place)] for place in chosen], "halved": is_ticked})
    assert form.answered(filled) == expected
    assert form.answered({field.name: field.value for field in form.remembering(filled).fields}) == expected
