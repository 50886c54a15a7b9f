"""The Menu does what the typed commands do."""

from bot.service.commands.fights import menu
from bot.service.commands.party import owners
from bot.service.commands.rolls import called
from tests.support.group import ANN, BOB, GM, said


async def test_a_player_can_give_an_ally_a_bonus(group):
    await group.deal("9♣ 8♣")
    form = await group.do(ANN, menu.change_marks)
    place = [each.label for each in form.question.fields[0].answers].index("Pip")
    filled = {"name": [str(place)], "what": "Bless +1"}
    assert "Pip marked" in said(await group.service.answer(group.call(ANN), form.question_id, filled))


async def test_naming_a_cover_goes_on_after_its_question(group):
    await group.deal("9♣ 8♣")
    await group.do(BOB, owners.away, cover=ANN)
    await group.do(GM, called.roll_or_call, pool="d20", vs=None, character="party", note=None, private=False)
    asked = await group.do(ANN, menu.name_cover, cover=GM)
    await group.answer(ANN, asked, "Go away anyway")
    assert (await group.character("Mira")).cover == GM
