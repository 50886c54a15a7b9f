"""Edit: a character, a foe or a prepared set as text in a form."""

from itertools import count

from bot.service.commands.foes import editing
from bot.service.step import Call
from tests.support.server import labels, text_of


def typed_over(form, old, new, box="Sheet"):
    assert old in form.form[box]["value"]
    return {box: form.form[box]["value"].replace(old, new)}


async def test_a_new_sword_is_one_more_line_and_wounds_taken_meanwhile_stay(dcc):
    await dcc.type(dcc.ann, "/character edit character:Mira attacks:Spear +2 (1d8), Bow +1 (1d6)")
    sheet = await dcc.type(dcc.ann, "/character show")
    form = await dcc.press(dcc.ann, "Edit", sheet.last)
    await dcc.type(dcc.gm, "/damage who:Mira amount:4")
    await dcc.restart()
    typed = typed_over(form, "- Bow", "- Sword +3 (1d8+1)\n- Bow") | {"Note": "Rope\n*Lawful*"}
    assert "Mira's note: added “Rope · *Lawful*”." in (await dcc.fill(dcc.ann, form, typed)).public
    seen = await dcc.type(dcc.bob, "/character show character:Mira")
    for words in ("HP 5/9", "Spear +2 (1d8), Sword +3 (1d8+1)", "Bow +1 (1d6)", "Note\nRope\n*Lawful*"):
        assert words in seen.private
    assert "Edit" not in labels(seen.last)
    assert "took out “Rope" in (await dcc.type(dcc.ann, "/undo")).public


async def test_a_mistake_brings_the_form_back_as_it_was_typed(dcc):
    form = await dcc.type(dcc.ann, "/character edit character:Mira")
    typed = typed_over(form, "Level: 3", "Levle: 4")
    seen = await dcc.fill(dcc.ann, form, typed)
    assert "can't place “Levle: 4”" in seen.private
    again = await dcc.press(dcc.ann, "Back to the form", seen.last)
    assert again.form["Sheet"]["value"] == typed["Sheet"]
    assert (
        "Mira: level 3 → 4." in (await dcc.fill(dcc.ann, again, typed_over(again, "Levle", "Level"))).public
    )


async def test_a_long_sheet_has_more_boxes_and_loses_nothing(dcc):
    names = [f"{a}{b}".ljust(40, "z") for a in "ABCDE" for b in "abcdefgh"]
    for label, value in (("Spells", "1"), ("Bonuses", "+1")):
        listing = ", ".join(f"{name} {value}" for name in names)
        await dcc.type(dcc.ann, f"/character edit character:Mira sheet:{label}: {listing}")
    form = await dcc.type(dcc.ann, "/character edit character:Mira")
    assert list(form.form) == ["Sheet", "Sheet, part 2", "Note"]
    seen = await dcc.fill(dcc.ann, form, typed_over(form, "Level: 3", "Level: 4"))
    assert text_of(seen.last) == "Mira: level 3 → 4."


async def test_the_form_makes_a_foe_a_wild_card(server):
    await server.type(
        server.gm, "/deal game:savage-worlds foes:Baron (parry 7, toughness 7 (1), Quick, Brave)"
    )
    form = await server.type(server.gm, "/foe edit who:Baron")
    seen = await server.fill(server.gm, form, typed_over(form, "Wild Card:", "Wild Card: yes"))
    assert "Wild Card" in seen.private
    assert "Brave" in seen.private
    assert "Parry" not in seen.public


async def test_a_wounded_knights_new_die_resizes_its_track(server):
    await server.type(server.gm, "/deal game:boogie foes:The Man (kung-fu d8)")
    await server.type(server.gm, "/damage who:The Man amount:3 track:Kung-Fu")
    form = await server.type(server.gm, "/foe edit who:The Man")
    seen = await server.fill(server.gm, form, typed_over(form, "Kung-Fu: d8", "Kung-Fu: d12"))
    assert "Kung-Fu 9/12" in seen.private


async def test_a_prepared_set_is_edited_unseen_and_a_long_one_in_parts(dcc):
    async def run(function, *arguments, **named):
        return await function(Call(next(ids), dcc.guild.id, dcc.channel.id, dcc.gm.id), *arguments, **named)

    ids, service = count(2**62), dcc.env.bot.service
    foes = ", ".join(f"Orc {n} (hp 4, atk {'a' * 30} +1 (1d6 plus {'b' * 60}))" for n in range(30))
    await dcc.type(dcc.gm, f"/foe prepare name:Room foes:{foes}")
    which = await run(service.run, editing.edit_prepared, name="room")
    form = await run(service.answer, which.question_id, "1")
    (box,) = form.question.fields
    typed = box.value.replace("Name: Orc 29\nCount: 1", "Name: Chief\nCount: 2") + "\nName: Rat\nHP: 1d4"
    assert not (await run(service.answer, form.question_id, {box.name: typed})).events
    first, *_, chief, rat = (await dcc.held())[-1][0].sheets
    assert (first.name, chief.name, chief.count, chief.sheets) == ("Orc 0", "Chief", 2, first.sheets)
    assert rat.hit_dice == "1d4"


async def test_a_note_and_counters_are_erased_with_their_owner_whoever_wrote_them(dcc):
    await dcc.type(dcc.gm, "/character edit character:Mira sheet:XP 3; Note: Secretly a duchess, HP 3")
    assert (await dcc.step()).party[1].note == "Secretly a duchess, HP 3"
    await dcc.type(dcc.gm, "/character edit character:Mira")
    asked = await dcc.type(dcc.ann, "/forget-me")
    await dcc.press(dcc.ann, labels(asked.last)[0], asked.last)
    assert "duchess" not in str(await dcc.stored("characters", "journal", "pending"))


async def test_the_fullest_sheet_still_fits_its_messages(dcc):
    listing = ", ".join(f"{n}{'*' * 30} 9000000/9000000 (each night)" for n in range(30))
    await dcc.type(dcc.ann, f"/character edit character:Mira sheet:Counters: {listing}")
    await dcc.type(dcc.ann, f"/character edit character:Mira sheet:Note: {'*' * 1500}")
    assert (await dcc.type(dcc.ann, "/character show")).private.count("*") >= 2400
    assert "room for 30" in (await dcc.type(dcc.ann, "/count what:More to:1")).private
