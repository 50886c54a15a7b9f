"""The history says why each number changed, to those who may know."""

import pytest

from tests.support.server import controls

VIEWS = ["/character show character:Pip", "/history character:Pip", "/history"]


@pytest.mark.parametrize("line", VIEWS)
async def test_a_burn_that_was_undone_is_marked(dcc, line):
    await dcc.type(dcc.bob, "/burn-luck points:5")
    await dcc.type(dcc.gm, "/undo")
    seen = await dcc.type(dcc.bob, line)
    assert "~~Pip burned 5 Luck: +10. Luck 10 → 5/10. Add it to your own dice.~~" in seen.last.content
    assert seen.private.count("(undone)") == 1
    assert "Undo: Pip: Luck 5/10 → 10." in seen.private


@pytest.mark.parametrize("line", VIEWS)
async def test_every_change_has_its_cause(dcc, line):
    await dcc.type(dcc.gm, "/character edit character:Pip luck:4")
    await dcc.type(dcc.gm, "/rest")
    dcc.chance.stack("9♣ K♣ 2♦ 8♦")
    await dcc.press(dcc.gm, "Deal anyway", (await dcc.type(dcc.gm, "/deal")).last)
    await dcc.type(dcc.gm, "/undo")
    shown = (await dcc.type(dcc.bob, line)).private
    for sentence in (
        "Edit: Pip: Luck 10 → 4/10",
        "Rest: Pip: Luck 4/10 → 6/10",
        "(King: +2)",
        "Undo: Pip: Luck 8/10",
    ):
        assert sentence in shown


async def test_an_allys_numbers_say_whose_they_are(dcc):
    await dcc.type(dcc.bob, "/burn-luck points:1 for:Mira")
    assert "+2. Pip's Luck 10 → 9/10" in (await dcc.type(dcc.ann, "/history character:Mira")).private


async def test_a_step_that_is_cut_short_can_be_opened(server):
    rows = "".join(f"Peasant {number},9\n" for number in range(16))
    await server.paste(server.ann, f"Name,Luck\n{rows}")
    page = await server.type(server.bob, "/history")
    assert "(and 6 more)" in page.private
    opened = await server.press(server.bob, controls(page.last)[0]["options"][0]["label"], page.last)
    assert opened.private.count("Added Peasant") == 16


async def test_the_news_of_an_erasure_can_be_opened_though_no_interaction_made_it(dcc, monkeypatch):
    monkeypatch.setattr("bot.views.history._DETAIL", ((1, 10),))
    await dcc.press(dcc.gm, "Erase my data", (await dcc.type(dcc.gm, "/forget-me")).last)
    page = await dcc.type(dcc.bob, "/history")
    opened = await dcc.press(dcc.bob, controls(page.last)[0]["options"][0]["label"], page.last)
    assert "no GM" in opened.private


async def test_a_private_threads_steps_show_only_there(dcc):
    thread = await dcc.thread(private=True)
    dcc.env.backend.add_thread_member(thread.id, dcc.bob.id)
    await dcc.type(dcc.bob, "/burn-luck points:1 note:secret", thread)
    step = (await dcc.stored("journal"))[0][-1].id
    for line in VIEWS:
        assert "secret" not in (await dcc.type(dcc.ann, line)).private
        assert "secret" in (await dcc.type(dcc.bob, line, thread)).private
    assert "no longer in the history" in (await dcc.send_id(dcc.ann, f"hc:step:{step}")).private
    assert "secret" in (await dcc.send_id(dcc.bob, f"hc:step:{step}", channel=thread)).private


async def test_the_summary_tells_rest_from_winnings(dcc):
    await dcc.type(dcc.bob, "/burn-luck points:3")
    await dcc.type(dcc.gm, "/rest")
    assert "Pip: Luck regained 2, spent 3, now 9/10." in (await dcc.type(dcc.gm, "/end")).public


async def test_erasing_a_person_keeps_what_happened_to_other_peoples_luck(dcc):
    await dcc.type(dcc.bob, "/burn-luck points:1 for:Mira note:for you, Mira")
    await dcc.type(dcc.gm, "/luck award amount:3 character:party")
    await dcc.type(dcc.gm, "/burn-luck points:2 character:Pip note:typed by the GM")
    for person in (dcc.ann, dcc.gm):
        await dcc.press(person, "Erase my data", (await dcc.type(person, "/forget-me")).messages[0])
    sheet = (await dcc.type(dcc.bob, "/character show")).private
    for sentence in (
        "Pip burned 1 Luck for someone: +2. Pip's Luck 10 → 9/10.",
        "The GM gave Pip +3 Luck",
        "Pip burned 2 Luck: +4. Luck 12 → 10/12.",
    ):
        assert sentence in sheet
    stored = str(await dcc.stored())
    assert not [trace for trace in ("Mira", "typed by", str(dcc.ann.id), str(dcc.gm.id)) if trace in stored]
