"""What a turn costs, in counts. The benchmark has the times."""

import asyncio
import re
import threading
from contextlib import aclosing

import pytest
import pytest_asyncio
from sqlalchemy import event, literal, select

from bot.games import GAMES
from bot.rules.game.fight import Table as GameTable
from bot.rules.model.cards import PLAIN_DECK, Deck
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Event
from bot.storage import journal, tables
from bot.storage.database import Database, pragma
from bot.storage.documents import Snapshot
from tests.benchmark.play import armed_fight
from tests.loopback.process import Bot
from tests.loopback.server import Discord
from tests.loopback.store import PATIENCE
from tests.loopback.stored import lengthen_journals, read
from tests.loopback.table import Table
from tests.loopback.tracing import trace_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

LOAD, SAVE, PRUNE, NOTE = 2, 3, 4, 2  # statements


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("traced")
    async with Discord() as discord, Bot(discord, folder, module="tests.loopback.tracing") as bot:
        yield bot


async def crowded_fight(bot):
    """So many seats that no test comes to the end of the round, and with a full undo stack."""
    table = await Table.in_new_server(bot)
    players, foes = (", ".join(f"{side} {n:02}" for n in range(24)) for side in ("Hero", "Orc"))
    await table.command("deal", game="dcc", players=players, foes=foes)
    for _ in range(journal.UNDO_DEPTH):
        await table.turn()
    return table


async def traces(table, take_turn=Table.turn):
    """Of enough turns for one to prune."""
    return [trace_of(table.bot, await take_turn(table)) for _ in range(journal.PRUNE_EVERY)]


def expected(*calls_and_note):
    plain = ["sql"] * (LOAD + SAVE) + ["commit", *calls_and_note]
    return sorted([plain] * (journal.PRUNE_EVERY - 1) + [["sql"] * PRUNE + plain])


async def test_a_click_is_one_transaction_then_the_board_a_note_and_an_edit_however_long_the_journal(bot):
    table = await crowded_fight(bot)
    cost = expected("call", *["sql"] * NOTE, "commit", "call")
    assert sorted(trace.kinds for trace in await traces(table)) == cost
    await lengthen_journals(bot, 4000, [table.channel.id])
    assert sorted(trace.kinds for trace in await traces(table)) == cost
    assert set(table.channel.calls) == {"respond", "edit_reply"}


async def test_a_typed_turn_costs_the_same(bot):
    typed = await traces(await crowded_fight(bot), lambda table: table.command("act"))
    assert sorted(trace.kinds for trace in typed) == expected("call", *["sql"] * NOTE, "commit", "call")


async def test_sqlites_thread_is_woken_once_for_a_turn_and_once_for_its_note(bot):
    assert {trace.hand_overs for trace in await traces(await crowded_fight(bot))} == {2}


@pytest.mark.parametrize("who", ["Mira", "Orcs"])
async def test_an_attack_by_one_or_by_ten_is_one_transaction_then_two_calls_then_a_note(bot, who):
    table = await armed_fight(bot)
    trace = trace_of(bot, await table.command("attack", who=who, target="at random"))
    assert trace.before_reply.count("sql") <= LOAD + SAVE + 1  # and the characters that were hit
    assert trace.kinds[len(trace.before_reply) - 1 :] == ["commit", "call", "call", *["sql"] * NOTE, "commit"]


async def test_small_writes_that_wait_together_share_a_commit_and_get_their_own_answers(sqlite_url):
    commits = []
    async with aclosing(Database(sqlite_url)) as database:
        event.listen(database.writer.sync_engine, "commit", commits.append)
        works = [lambda connection, n=n: connection.scalar(select(literal(n))) for n in range(60)]
        assert await asyncio.gather(*map(database.write_along, works)) == list(range(60))
        assert len(commits) == 2  # a batch is bounded, so that it holds up no turn for long
        assert await database.write_along(works[7]) == 7


async def test_the_event_loop_goes_on_while_a_command_works(sqlite_url):
    began, loop_ran = threading.Event(), threading.Event()

    def work(connection):
        began.set()
        return loop_ran.wait(PATIENCE)

    async with aclosing(Database(sqlite_url)) as database:
        working = asyncio.create_task(database.write(work))
        await asyncio.to_thread(began.wait, PATIENCE)
        loop_ran.set()
        assert await working


async def test_every_statement_of_a_turn_finds_its_rows_by_an_index(bot):
    statements = {sql: values for t in await traces(await crowded_fight(bot)) for sql, values in t.statements}

    def plans(connection):
        explained = (
            connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {s}", tuple(v)) for s, v in statements.items()
        )
        return [row.detail for rows in explained for row in rows]

    steps = await read(bot, plans)
    assert not [step for step in steps if re.search("SCAN|TEMP B-TREE|AUTOMATIC|ix_tables_guild", step)]
    for index in ("ix_journal_unshown", "ix_journal_undoable", "ix_journal_table"):
        assert any(index in step for step in steps)


async def test_a_step_takes_under_a_kilobyte_once_its_snapshot_is_pruned(sqlite_url):
    steps, snapshot = 1000, Snapshot(Encounter(Deck(PLAIN_DECK * 3)), 0, (), used_chance=False)

    def growth(connection):
        before = pragma(connection, "page_count")[0]
        tables.save_table(connection, GameTable(1, 1, GAMES["dcc"]), is_new=True)
        for step in range(steps):
            journal.add(connection, 1, journal.Entry(step, 1, 1, 0, (Event("Mira acted."),)), snapshot)
            if step % journal.PRUNE_EVERY == 0:
                journal.prune(connection, 1, 1)
        return (pragma(connection, "page_count")[0] - before) * pragma(connection, "page_size")[0]

    async with aclosing(Database(sqlite_url)) as database:
        assert await database.write(growth) / steps < 1000
