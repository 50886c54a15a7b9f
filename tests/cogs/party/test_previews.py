"""An import in doubt is shown in private, and saved only once it looks right."""

from pathlib import Path

import pytest

from tests.support.server import blue, labels, text_of

SHEETS = "Mira, 3rd-level Thief\nLuck 9/12; HP: 14\nPony (Str 15, AC 11)\n\nWat: STR 9, AGI 15, LUCK 10"
BLOCK = "Orc: Init +1; Atk club +1 melee (1d4); AC 11; hp 5"
FIXTURES = Path(__file__).parents[2] / "importers" / "fixtures"


@pytest.fixture
async def table(server):
    await server.type(server.gm, "/table setup game:dcc")
    server.accepts_previews = False
    return server


async def pasted(table, text):
    return await table.paste(table.ann, text)


async def party(table):
    return [each.name for each in (await table.step()).party.values()]


async def test_a_typed_sheet_is_saved_once_it_looks_right_and_only_once(table):
    before = await table.stored("characters", "journal")
    seen = await pasted(table, SHEETS)
    assert (seen.public, blue(seen.last), await table.stored("characters", "journal")) == (
        "",
        ["Looks right"],
        before,
    )
    assert "▸ Mira\nClass Thief · Level 3" in seen.private
    assert "Pony" in seen.private
    await table.restart()
    assert "Added Wat" in (await table.press(table.ann, "Looks right", seen.last)).public
    assert "answered already" in (await table.press(table.ann, "Looks right", seen.last)).private
    assert await party(table) == ["Mira", "Wat"]


async def test_fix_opens_the_text_and_neither_a_dismissed_form_nor_a_slip_loses_it(table):
    preview = (await pasted(table, SHEETS)).last
    await table.press(table.ann, "Fix", preview)
    form = await table.press(table.ann, "Fix", preview)
    text = form.form["As I read it"]["value"].replace("Wat", "Walt")
    slip = (await table.fill(table.ann, form, {"As": text.replace("HP: 14", "HP: lots")})).last
    form = await table.press(table.ann, "Back to the form", slip)
    await table.fill(table.ann, form, {"As": f"{text}\n\nName: Cy\nLuck: 3"})
    assert "answered already" in (await table.press(table.ann, "Looks right", preview)).private
    await table.press(table.ann, "Looks right", slip)
    assert await party(table) == ["Mira", "Walt", "Cy"]


async def test_a_big_party_is_paged_fixed_by_the_page_and_saved_in_one_tap(table):
    preview = (await pasted(table, "\n\n".join(f"Name: P_{n}\nStr 9 Agi 12 Luck 8" for n in range(60)))).last
    await table.press(table.ann, "Next", preview)
    assert "Page 2 of 2" in text_of(preview)
    form = await table.press(table.ann, "Fix", preview)
    await table.fill(table.ann, form, {"As": form.form["As I read it"]["value"].replace("P_59", "Last")})
    await table.press(table.ann, "Looks right", preview)
    assert await party(table) == [*(f"P_{n}" for n in range(59)), "Last"]


@pytest.mark.parametrize("line", ["/foe add foes:", "/deal foes:", "/foe prepare name:Cave foes:"])
async def test_a_stat_block_is_unseen_and_unsaved_until_it_looks_right(table, line):
    before = await table.held()
    seen = await table.type(table.gm, line + BLOCK)
    cancelled = await table.press(table.gm, "Cancel", seen.last)
    assert (seen.public, cancelled.public, await table.held()) == ("", "", before)
    assert (await table.step()).encounter is None
    preview = (await table.type(table.gm, line + BLOCK)).last
    form = await table.press(table.gm, "Fix", preview)
    await table.fill(table.gm, form, {"As": form.form["As I read it"]["value"].replace("Orc", "Hob")})
    saved = await table.press(table.gm, "Looks right", preview)
    assert "Hob" in (saved.private if "prepare" in line else saved.public)


async def test_fix_refuses_two_sheets_of_one_name(table):
    form = await table.press(table.ann, "Fix", (await pasted(table, SHEETS)).last)
    text = form.form["As I read it"]["value"].replace("Wat", "mira")
    assert "Two sheets are named" in (await table.fill(table.ann, form, {"As": text})).private


async def test_what_was_read_for_one_game_is_not_saved_in_another(table):
    sheets = (await pasted(table, SHEETS)).last
    block = (await table.type(table.gm, f"/foe add foes:{BLOCK}")).last
    await table.type(table.gm, "/table setup game:savage-worlds")
    for person, preview in ((table.ann, sheets), (table.gm, block)):
        assert "now plays Savage Worlds" in (await table.press(person, "Looks right", preview)).private
    assert (await party(table), (await table.step()).encounter) == ([], None)


@pytest.mark.parametrize(
    ("text", "is_shown"),
    [
        ((FIXTURES / "funnel.txt").read_text(encoding="utf-8"), False),
        ((FIXTURES / "actor.json").read_text(encoding="utf-8"), False),
        ("Name,Luck,Alignment\nAl,3,Lawful", False),
        ("Name,Luck,Zest\nAl,3,9", True),
        ('{"name": "Al", "luck": 3}', True),
    ],
    ids=["generated", "foundry", "known headers", "an unknown header", "other json"],
)
async def test_only_what_is_in_doubt_is_shown_first(table, text, is_shown):
    seen = await pasted(table, text)
    assert ("Looks right" in labels(seen.last), bool(await party(table))) == (is_shown, not is_shown)


@pytest.mark.slow
async def test_a_guessed_encoding_is_shown_first(table):
    seen = await table.type(table.ann, "/character import", file=("a.csv", "Name\nÓrla".encode("cp1252")))
    assert ("▸ Órla" in seen.private, "UTF-8" in seen.private, await party(table)) == (True, True, [])
