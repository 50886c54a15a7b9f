"""The measurements. Each returns cells of the table, by row, and takes a `Bench`."""

import asyncio
import json
import signal
import statistics
import time
from contextlib import aclosing
from itertools import cycle, repeat

from sqlalchemy import func, select

from bot.storage import journal, schema
from bot.storage.clearing import MB, MOST_DURING_PLAY, note_erasure
from bot.storage.database import Database, pragma
from tests.benchmark import afar, ageing, crowds, largest, profiled
from tests.benchmark.play import (
    OURS,
    armed_fight,
    as_a_host_installs_it,
    dealt,
    fights,
    floor_like,
    new_fight,
    running,
)
from tests.benchmark.timing import (
    Contender,
    attack,
    clicked_turn,
    interleaved,
    memory,
    mob_attack,
    take_back,
    typed_turn,
)
from tests.loopback.stored import lengthen_journals, read
from tests.loopback.tracing import trace_of

TURNS = 400
TABLES, JOURNAL_ROWS = 10_000, 1_000_000


async def turn(bench):
    async with bench.bots() as bots:
        floors = [await floor_like(await new_fight(bots[OURS]), trips) for trips in (1, 2)]
        async with floors[0] as direct, floors[1] as floor:
            contenders = {
                "floor": Contender(repeat(await new_fight(floor))),
                "direct": Contender(repeat(await new_fight(direct))),
            }
            for whose, bot in bots.items():
                contenders[f"{whose}clicked"] = Contender(repeat(await new_fight(bot)))
            contenders["typed"] = Contender(repeat(await new_fight(bots[OURS])), typed_turn)
            contenders["48 seats"] = Contender(repeat(await new_fight(bots[OURS], 48)))
            times = await interleaved(TURNS, contenders)
    floor, direct, large = times.pop("floor"), times.pop("direct"), times.pop("48 seats")
    return {
        "floor": f"{floor}; {direct}",
        **{row: timing.against(floor) for row, timing in times.items()},
        **{f"{whose}direct": times[f"{whose}clicked"].times(direct) for whose in bots},
        **{f"{whose}slow": f"{times[f'{whose}clicked'].slow:.1f} ms" for whose in bots},
        "48 seats": large.against(times["clicked"]),
    }


async def parts(bench):
    """Beside the floor, so that it runs as cold as a timed turn does."""
    if bench.database():
        return {}  # on PostgreSQL a part would be charged for whatever runs while it waits
    async with running(module="tests.benchmark.profiled") as bot:
        table = await new_fight(bot)
        async with await floor_like(table, trips=2) as floor:
            contenders = {
                "floor": Contender(repeat(await new_fight(floor))),
                "ours": Contender(repeat(table)),
            }
            await interleaved(2, contenders)
            await _spent_by_part(bot)
            times = await interleaved(TURNS, contenders, warm_up=0)
            each = {part: ms / TURNS for part, ms in (await _spent_by_part(bot)).items()}
    each["the rest"] = times["ours"].cpu - sum(each.values())
    each["the floor, in all"] = times["floor"].cpu
    return {"parts": ", ".join(f"{part} {ms:.1f}" for part, ms in each.items())}


async def _spent_by_part(bot):
    bot.lines.clear()
    bot.signal(signal.SIGUSR1)
    await bot.logged(profiled.MARK)
    return next(json.loads(line.partition(" ")[2]) for line in bot.lines if line.startswith(profiled.MARK))


async def attacks(bench):
    async with running(**bench.database()) as bot:
        steps = {"turn": (typed_turn,), "attack": (attack, take_back), "mob": (mob_attack, take_back)}
        contenders = {row: Contender(repeat(await armed_fight(bot)), *step) for row, step in steps.items()}
        times = await interleaved(TURNS // 2, contenders)
    return {row: times[row].against(times["turn"]) for row in ("attack", "mob")}


async def counts(bench):
    async with running(module="tests.loopback.tracing", **bench.database()) as bot:
        table = await new_fight(bot)
        traces = [trace_of(bot, await table.turn()) for _ in range(30)]
    calls = max(trace.kinds.count("call") for trace in traces)
    commits = max(trace.before_reply.count("commit") for trace in traces)
    return {"counts": f"{calls} calls, {commits} transaction"}


async def scale(bench):
    """A deal, reminders and a turn in each channel; then, with full journals, beside a fresh database."""
    async with as_a_host_installs_it(**bench.database()) as bot:
        tables, sizes = [], []
        for _ in range(2):
            tables += await fights(bot, TABLES // 2, _deal_and_turn)
            sizes.append(memory(bot))
        await bot.stop()
        played = tables[:: len(tables) // 20]
        await _fill_journals(bot, len(tables), played)
        await bot.start()
        await bot.logged("Ready")
        async with running(python=bot.python, **bench.database()) as fresh:
            new = await fights(fresh, len(played), _deal_and_turn)
            times = await interleaved(TURNS, {"new": Contender(cycle(new)), "full": Contender(cycle(played))})
    return {
        "stored": times["full"].against(times["new"]),
        "memory": f"{sizes[1]:.0f} MB ({sizes[0]:.0f} MB at half-way)",
    }


async def _deal_and_turn(table):
    await dealt(table)
    rules = await table.command("table rules", nudge="1d")
    assert rules.public, rules.private_text
    assert (await table.turn()).public[-1].picture
    return table


async def _fill_journals(bot, table_count, played):
    """One of the tables that are then timed is at the journal's limit, so it prunes as it goes."""
    await lengthen_journals(bot, JOURNAL_ROWS // table_count)
    await lengthen_journals(bot, journal.MAX_STEPS, [played[0].channel.id])
    count = select(func.count()).select_from(schema.journal)
    assert await read(bot, lambda connection: connection.scalar(count)) >= JOURNAL_ROWS


async def disk(bench):
    async with running(**bench.database()) as bot:
        table, sizes = await new_fight(bot), []
        for turns in (100, TURNS):
            for _ in range(turns):
                await clicked_turn(table)
            sizes.append(await _size(bot))
    return {"disk": f"{(sizes[1] - sizes[0]) / TURNS:.0f} bytes"}


async def _size(bot):
    def of_sqlite(connection):
        return pragma(connection, "page_count")[0] * pragma(connection, "page_size")[0]

    def of_postgres(connection):
        connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql("VACUUM FULL journal")
        return connection.scalar(select(func.pg_total_relation_size("journal")))

    async with aclosing(Database(bot.database_url)) as database:
        return await database.write(of_sqlite if database.is_sqlite else of_postgres)


async def clearing(bench):
    """Of nearly the largest file that is cleared during play, while a table keeps taking turns."""
    if bench.database():
        return {}
    async with running() as bot:
        await fights(bot, 100)
        await bot.stop()
        while (size := await _size(bot)) < 0.9 * MOST_DURING_PLAY:
            await lengthen_journals(bot, 300)
        await bot.start()
        table, turns = await new_fight(bot), []
        async with aclosing(Database(bot.database_url)) as database:
            await database.write(lambda connection: note_erasure(connection, 0))
        while "Cleared erased data" not in bot.log:
            assert "ERROR" not in bot.log, bot.log
            # To the turn's very end, as the clearing may come between its board and its receipt.
            started, board, turn = time.perf_counter(), table.board, await table.turn()
            assert table.board is not board, turn.private_text
            turns.append((turn.answered_at - turn.sent_at, time.perf_counter() - started))
            await asyncio.sleep(0.2)
    answer, board = map(max, zip(*turns, strict=True))
    return {"clearing": f"{answer:.1f} s, {board:.1f} s, for {size // MB} MB"}


async def start(bench):
    answering, ready = [], []
    async with running(**bench.database()) as bot:
        await new_fight(bot)
        for _ in range(3):
            await bot.stop()
            started = time.perf_counter()
            await bot.start()
            answering.append(time.perf_counter() - started)
            await bot.logged("Ready")
            ready.append(time.perf_counter() - started)
    return {"start": f"{statistics.median(answering):.1f} s, {statistics.median(ready):.1f} s"}


ALL = (
    turn,
    afar.trips,
    parts,
    attacks,
    counts,
    largest.largest,
    crowds.rate,
    crowds.shards,
    crowds.burst,
    crowds.distant_burst,
    scale,
    ageing.history,
    ageing.upgrade,
    disk,
    clearing,
    start,
)
