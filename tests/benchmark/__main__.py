"""Measures the real process over the loopback Discord, and prints the table in docs/performance.md."""

import argparse
import asyncio
import os
import platform
import resource
import sqlite3
import sys
from importlib.util import find_spec
from pathlib import Path

from tests.benchmark import measures
from tests.benchmark.play import OTHER, Bench
from tests.support.postgres import Postgres, programs

ROWS = {
    "far floor": ("At 50 ms each way, the floor: a tap; a form", ""),
    "tap": ("A tap, to the next board", "1.15 x"),
    "one tap": ("The one-tap attack, to its message", "1.15 x"),
    "attack form": ("The Attack form, to its message", "1.15 x"),
    "cast form": ("The Cast form, likewise", "1.15 x"),
    "save form": ("A save's form, likewise", "1.15 x"),
    "floor": ("With no delay, the floor: in two trips; in one", ""),
    "clicked": ("A turn with 7 seats, by button", "2.2 x the floor"),
    "direct": ("The same, against the floor of one trip", ""),
    "slow": ("The same, 99th percentile", ""),
    "typed": ("A turn with 7 seats, typed", "2.2 x the floor"),
    "48 seats": ("A turn with 48 seats", "2 x the 7-seat turn"),
    "parts": ("A clicked turn's CPU by part, in ms", ""),
    "attack": ("An attack", "1 x a typed turn"),
    "mob": ("A mob of ten's attack", "2 x a typed turn"),
    "counts": ("A turn that is not deferred", "2 Discord calls, 1 transaction before the reply"),
    "mark": ("The largest fight allowed: marking all its foes", "0.5 s"),
    "largest": ("The same fight: the median command; the slowest", ""),
    "rate": ("Turns a second", ""),
    "shards": ("The same, with two processes", ""),
    "burst": ("1,000 clicks at once: last acknowledgement, last board", "3 s, 10 s"),
    "burst, also": ("Meanwhile: slowest autocomplete, peak memory", "3 s"),
    "distant": ("500 turns at once, half typed, with TLS and delay", "3 s, 10 s, no 429"),
    "distant, also": ("Meanwhile: slowest autocomplete, peak memory", "3 s"),
    "stored": ("A turn with 10,000 tables, reminders on, 1,000,000 journal rows", "1.2 x a fresh database"),
    "memory": ("Memory after playing in 10,000 channels, as a host installs it", "145 MB"),
    "old turn": ("A turn at a table of 200,000 steps", "1.2 x a new table"),
    "old history": ("/history at that table", "1.2 x a new table"),
    "upgrade": ("Upgrading 1,000 tables of release 3; 10,000", "linear"),
    "disk": ("Disk for one turn, after pruning", "under 1 KB"),
    "clearing": ("During a clearing: slowest acknowledgement, slowest turn", "3 s, none refused"),
    "start": ("From start to answering, and to ready", ""),
}


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
    names = [measure.__name__ for measure in measures.ALL]
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="which measurements")
    parser.add_argument("--no-postgres", action="store_true", help="measure SQLite alone")
    parser.add_argument("--against", type=checkout, metavar="PATH", help="another checkout, to measure too")
    return parser.parse_args()


def checkout(path):
    """Without this check, the launcher would fall back on our own bot and compare it with itself."""
    if not Path(path, "bot", "cli.py").is_file():
        raise argparse.ArgumentTypeError(f"{path} has no bot/cli.py. Give the top folder of a checkout.")
    return Path(path).resolve()


async def column(wanted, bench):
    cells = {}
    for measure in measures.ALL:
        if measure.__name__ in wanted:
            measured = await measure(bench)
            print(f"{measured}; load average {os.getloadavg()[0]:.1f}", file=sys.stderr)
            cells |= measured
    return cells


def print_table(columns):
    print(f"| Measure | Target on SQLite | {' | '.join(columns)} |")
    print("|---" * (2 + len(columns)) + "|")
    for row, (title, target) in ROWS.items():
        if any(cells.get(row) for cells in columns.values()):
            print(f"| {title} | {target} | {' | '.join(cells.get(row, '') for cells in columns.values())} |")
    print(f"\n{os.cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")


def main():
    arguments = parse_arguments()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # a burst is 1,000 sockets a side
    cells = asyncio.run(column(arguments.only, Bench(dict, arguments.against)))
    columns = {"SQLite": cells}
    if arguments.against:
        columns["The other checkout"] = {row: cells.get(OTHER + row, "") for row in ROWS}
    if not arguments.no_postgres and programs() and find_spec("asyncpg"):
        with Postgres(durable=True) as server:
            bench = Bench(lambda: {"database_url": server.new_database()}, server=server)
            columns["PostgreSQL"] = asyncio.run(column(arguments.only, bench))
    print_table(columns)


main()
