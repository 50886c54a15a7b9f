"""Foes' forms change only what was typed in them, and allies go only to whom they name."""

import pytest

from bot.rules.refusal import Refusal
from bot.service.commands.foes import editing, prepared
from bot.service.commands.rolls import rolls
from tests.support.group import ANN, GM, said


async def submit(group, asked, **typed):
    filled = {line.name: line.value for line in asked.question.fields} | typed
    return await group.posted(await group.service.answer(group.call(GM), asked.question_id, filled))


async def foes_of(group):
    return [seat.foe for seat in (await group.step()).fight.foe_seats]


async def test_the_form_is_for_one_group_however_many_are_named(group):
    await group.deal(foes="Orc, Ogre")
    form = await group.answer(GM, await group.do(GM, editing.edit, foe="foes"), "Ogre")
    await submit(group, form, hp="9")
    assert [(foe.name, bool(foe.members[0])) for foe in await foes_of(group)] == [
        ("Orc", False),
        ("Ogre", True),
    ]


async def test_a_foe_that_fell_while_its_form_was_open_stays_down(group):
    await group.deal(foes="Orc, Ogre")
    form = await group.do(GM, editing.edit, foe="Orc")
    await group.do(GM, editing.edit, foe="Orc", is_down=True)
    assert said(await submit(group, form, name="Grub")) == "Orc → Grub."


async def test_an_ally_is_not_given_to_a_character_with_a_longer_name(group):
    await group.add(ANN, "Alberic")
    with pytest.raises(Refusal, match="no character has just that name"):
        await group.deal(foes="Wolf (ally of Al)")
    await group.deal(foes="Wolf (ally of alberic)")
    assert [foe.friend for foe in await foes_of(group)] == [(await group.character("Alberic")).id]


@pytest.mark.parametrize(("foe", "runner"), [("Wolf", GM), ("Wolf (ally of Mira)", ANN)])
async def test_a_roll_in_a_foes_turn_goes_by_its_name(group, foe, runner):
    await group.deal("3♣ 2♣ 10♣", foes=foe)
    assert (await group.do(runner, rolls.roll, pool="d20")).rolled.name == "Wolf"


async def test_a_form_with_hundreds_of_sheets_is_refused_before_they_are_read(group):
    await group.do(GM, prepared.prepare, name="Crypt", text="Ghoul")
    form = await group.do(GM, editing.edit_prepared, name="Crypt")
    with pytest.raises(Refusal, match="over 200 sheets"):
        await submit(group, form, **{"part-0": "Name:a\n" * 570})


async def test_editing_one_part_of_a_long_set_keeps_all_the_rest(group):
    names = [f"Ghoul of the lower crypt {first}{second}" for first in "ABCDE" for second in "abcdefgh"]
    text = ", ".join(f"{name} (hp 7, ac 12, atk slavering bite +3 (1d4))" for name in names)
    await group.do(GM, prepared.prepare, name="Crypt", text=text)
    parts = await group.do(GM, editing.edit_prepared, name="Crypt")
    form = await group.answer(GM, parts, parts.question.answers[0].label)
    await submit(group, form, **{"part-0": form.question.fields[0].value.replace(names[0], "Lich")})
    kept = await group.service.look(group.call(GM), lambda step: prepared.roster_of(step, "Crypt"))
    assert [each.name for each in kept.sheets] == ["Lich", *names[1:]]
