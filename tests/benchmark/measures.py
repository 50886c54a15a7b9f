"""The measurements. Each returns cells of the table, by row, and takes a maker of empty databases."""

import asyncio
import itertools
import statistics
import time
from contextlib import aclosing

from sqlalchemy import func, select

from bot.storage import journal, schema
from bot.storage.database import Database, pragma
from bot.views.board_picture import board_picture
from tests.benchmark.play import (
    WARM_UP,
    dealt,
    fights,
    interleaved,
    load_fight,
    memory,
    new_fight,
    running,
    timed_turn,
)
from tests.loopback.stored import lengthen_journals, read
from tests.loopback.table import Table
from tests.loopback.tracing import trace_of

TURNS = 1000
BURST = 500
SERVERS, CHANNELS_A_SERVER, JOURNAL_ROWS = 2000, 5, 1_000_000


async def turn(database):
    async with running(**database()) as bot:
        small, large = await new_fight(bot, 7), await new_fight(bot, 48)
        async with running(await _board_in_mid_round(small), module="tests.benchmark.floor") as floor:
            tables = {"floor": await new_fight(floor), "small": small, "large": large}
            times = await interleaved(TURNS, **{name: itertools.repeat(t) for name, t in tables.items()})
    floor, small, large = times.values()
    return {
        "floor": f"{floor.median:.1f} ms",
        "7 seats": f"{small.median:.1f} ms, {small.median / floor.median:.1f} x",
        "7 seats, slow": f"{small.slow:.1f} ms",
        "48 seats": f"{large.median:.1f} ms, {large.median / small.median:.1f} x",
    }


async def _board_in_mid_round(table):
    for _ in range(3):
        await table.turn()
    picture = board_picture(await load_fight(table))
    return {"board.png": picture.data, "board.txt": table.board.embeds[0]["description"].encode()}


async def counts(database):
    async with running(module="tests.loopback.tracing", **database()) as bot:
        table = await new_fight(bot)
        traces = [trace_of(bot, await table.turn()) for _ in range(30)]
    calls = max(trace.kinds.count("call") for trace in traces)
    commits = max(trace.before_reply.count("commit") for trace in traces)
    return {"counts": f"{calls} calls, {commits} transaction"}


async def burst(database):
    """The worst of three."""
    async with running(**database()) as bot:
        tables = await fights(bot, BURST // CHANNELS_A_SERVER, CHANNELS_A_SERVER)
        acknowledged, posted, lost, suggested = map(max, *[await _burst(bot, tables) for _ in range(3)])
        steady = (await interleaved(TURNS, each=itertools.cycle(tables)))["each"]
        peak = memory(bot, "VmHWM")
    return {
        "burst": f"{acknowledged:.1f} s, {posted:.1f} s, {lost} lost",
        "autocomplete": f"{suggested:.1f} s",
        "burst memory": f"{peak:.0f} MB",
        "many tables": f"{steady.median:.1f} ms, {steady.cpu:.1f} ms of CPU",
    }


async def _burst(bot, tables):
    started = time.perf_counter()
    clicks = [await table.send_turn() for table in tables]
    playing, typing = asyncio.create_task(_finish(bot, clicks)), []
    while not playing.done():  # the first is right behind the last click
        table = tables[len(typing)]
        typing.append(await bot.discord.autocomplete(table.channel, table.gm, "burn-luck", "character"))
        await asyncio.wait([playing], timeout=0.25)
    await asyncio.wait([asyncio.create_task(each.answered()) for each in typing], timeout=3)

    steps = select(schema.journal.c.interaction_id)
    saved = set(await read(bot, lambda connection: connection.scalars(steps).all()))
    boards = [click.channel.public[-1] for click in clicks]
    return (
        max((click.answered_at or float("inf")) - started for click in clicks),
        max(board.posted_at - started for board in boards),
        sum(
            c.id not in saved or b is c.clicked or not b.picture for c, b in zip(clicks, boards, strict=True)
        ),
        max((each.answered_at or float("inf")) - each.sent_at for each in typing),
    )


async def _finish(bot, interactions):
    for interaction in interactions:
        await bot.finished(interaction)


async def scale(database):
    """A deal and a turn in each channel; then, with their journals filled, turns beside a fresh database."""
    async with running(**database()) as bot:
        servers = [await bot.discord.add_server(CHANNELS_A_SERVER) for _ in range(SERVERS)]
        tables, sizes = [], []
        for server in servers:
            tables += await asyncio.gather(*(_deal_and_turn(Table(bot, channel)) for channel in server))
            sizes.append(memory(bot))
        await bot.stop()
        played = tables[:: len(tables) // 20]
        await _fill_journals(bot, len(tables), played)
        await bot.start()
        async with running(**database()) as fresh:
            new = await fights(fresh, len(played), 1)
            times = await interleaved(TURNS, fresh=itertools.cycle(new), full=itertools.cycle(played))
    return {
        "stored": f"{times['full'].median:.1f} ms, {times['full'].median / times['fresh'].median:.2f} x",
        "memory": f"{sizes[-1]:.0f} MB ({sizes[len(sizes) // 2]:.0f} MB at half-way)",
    }


async def _deal_and_turn(table):
    await timed_turn(await dealt(table))
    return table


async def _fill_journals(bot, table_count, played):
    """The tables that are then timed are at the journal's limit, so they prune as they go."""
    await lengthen_journals(bot, JOURNAL_ROWS // table_count)
    await lengthen_journals(bot, journal.MAX_STEPS, [table.channel.id for table in played])
    count = select(func.count()).select_from(schema.journal)
    assert await read(bot, lambda connection: connection.scalar(count)) >= JOURNAL_ROWS


async def disk(database):
    async with running(**database()) as bot:
        table, sizes = await new_fight(bot), []
        for turns in (WARM_UP, TURNS):
            for _ in range(turns):
                await timed_turn(table)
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


async def start(database):
    answering, ready = [], []
    async with running(**database()) as bot:
        await new_fight(bot)
        for _ in range(5):
            await bot.stop()
            started = time.perf_counter()
            await bot.start()
            answering.append(time.perf_counter() - started)
            await bot.logged("Ready")
            ready.append(time.perf_counter() - started)
    return {"start": f"{statistics.median(answering):.1f} s, {statistics.median(ready):.1f} s"}


ALL = (turn, counts, burst, scale, disk, start)
