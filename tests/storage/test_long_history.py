"""A table keeps 200,000 steps, says so when it drops any, and costs no more for having them."""

import io
import zipfile

import pytest
from sqlalchemy import event

from bot.service.commands.dcc import luck
from bot.service.commands.fights import looking, turns
from bot.service.commands.party import characters
from bot.service.commands.table import history
from bot.storage import journal
from bot.views.pages import page_posts
from tests.support.group import ANN, BOB, GM, HOME, Group
from tests.support.rows import copy_newest_steps

LOOKS = {
    "/history": (history.show, {}),
    "/history character:Mira": (history.show, {"character": "Mira"}),
    "/character show": (characters.show, {"character": "Mira"}),
    "/deck": (looking.show_deck, {}),
}


async def lengthen(group, steps):
    """Adds steps that are about Pip, so that Mira's lie at the far end."""
    await group.do(BOB, luck.burn, points=1, note="for the king")
    await group.database.write(lambda connection: copy_newest_steps(connection, steps, [HOME]))


@pytest.fixture
async def fight(database):
    group = Group(database)
    await group.add(ANN, "Mira", luck=12)
    return await with_a_fight(group)


async def with_a_fight(group):
    await group.add(BOB, "Pip", luck=18)
    await group.deal(foes=", ".join(f"Rat {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUV"))
    await group.do(ANN, luck.burn, points=1)
    return group


async def shown(group, function, **arguments):
    return page_posts((await group.do(GM, function, **arguments)).page)


async def instructions(group, work):
    """Counts the instructions of SQLite's virtual machine, which no load on this computer changes."""
    ticks = []

    def start_counting(connection):
        driver = connection.connection.dbapi_connection
        driver.run_async(lambda sqlite: sqlite.set_progress_handler(lambda: ticks.append(1), 10))

    engines = (group.database.reader.sync_engine, group.database.writer.sync_engine)
    for engine in engines:
        event.listen(engine, "begin", start_counting)
    await work()
    for engine in engines:
        event.remove(engine, "begin", start_counting)
    return 10 * len(ticks)


async def costs(group):
    async def ten_turns():  # one of which prunes
        for _ in range(journal.PRUNE_EVERY):
            await group.do(GM, turns.act)

    found = {"ten turns": await instructions(group, ten_turns)}
    for name, (function, arguments) in LOOKS.items():
        found[name] = await instructions(group, lambda f=function, a=arguments: group.do(GM, f, **a))
    return found


@pytest.mark.parametrize("steps", [5000, pytest.param(200_000, marks=pytest.mark.slow)])
async def test_a_long_history_is_kept_whole_and_costs_what_a_short_one_does(on_sqlite, steps):
    group = await with_a_fight(on_sqlite)
    await lengthen(group, 30)
    new = await costs(group)
    await lengthen(group, steps - 100)
    old = await costs(group)
    assert all(0 < old[name] < 2 * new[name] for name in new), (new, old)

    (post,) = await shown(group, history.as_file)
    data = post.file.data
    assert len(data) < 10 * 2**20
    text = zipfile.ZipFile(io.BytesIO(data)).read("highcard-history.md") if data[:2] == b"PK" else data
    assert b"Added Mira" in text
    assert text.count(b"for the king") == steps - 100 + 30 + 2
    assert "no longer kept" not in post.text


async def test_the_history_and_its_file_say_when_steps_were_dropped(fight, monkeypatch):
    monkeypatch.setattr(journal, "MAX_STEPS", 50)
    await lengthen(fight, 60)
    assert "no longer kept" not in (await shown(fight, history.show))[0].text
    for _ in range(journal.PRUNE_EVERY):
        await fight.do(GM, turns.act)
    (page,), (log,) = await shown(fight, history.show), await shown(fight, history.as_file)
    assert all("no longer kept" in text for text in (page.text, log.text, log.file.data.decode()))
    assert {row.entry_id for row in await fight.rows("tags")} == {
        row.id for row in await fight.rows("journal")
    }


async def test_paging_reaches_every_step_once_and_comes_back(fight):
    await lengthen(fight, 30)
    pages = [(await fight.do(GM, history.show)).page]
    while pages[-1].older:
        pages.append((await fight.do(GM, history.show, page=len(pages), start=pages[-1].older)).page)
    stored = sorted((row.id for row in await fight.rows("journal")), reverse=True)
    assert [entry.id for page in pages for entry in page.entries] == stored
    assert (await fight.do(GM, history.show, page=1, start=pages[2].newer)).page == pages[1]
