"""Measures the real process over the loopback Discord, and prints the table in docs/performance.md."""

import argparse
import asyncio
import os
import platform
import resource
import sqlite3
import sys
from importlib.util import find_spec

from tests.benchmark import measures
from tests.support.postgres import Postgres, programs

ROWS = {
    "floor": ("The floor, median", ""),
    "7 seats": ("A turn with 7 seats, median", "at most 3.5 x the floor"),
    "7 seats, slow": ("The same, 99th percentile", ""),
    "48 seats": ("A turn with 48 seats, median", "at most 2 x the 7-seat turn"),
    "many tables": ("A turn at each of 500 tables in rotation", ""),
    "counts": ("A turn that is not deferred", "at most 2 Discord calls, 1 transaction before the reply"),
    "burst": ("500 turns at once: last acknowledgement, last board", "within 3 s, within 10 s, none lost"),
    "autocomplete": ("Autocomplete during that burst, slowest", "within 3 s"),
    "burst memory": ("Peak memory in that burst", ""),
    "stored": ("A turn with 10,000 tables and 1,000,000 journal rows", "at most 1.2 x a fresh database"),
    "memory": ("Memory after playing in 10,000 channels", "under 150 MB, and level"),
    "disk": ("Disk for one turn, after pruning", "under 1 KB"),
    "start": ("From start to answering, and to ready", ""),
}


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
    names = [measure.__name__ for measure in measures.ALL]
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="which measurements")
    parser.add_argument("--no-postgres", action="store_true", help="measure SQLite alone")
    return parser.parse_args()


async def column(wanted, database):
    cells = {}
    for measure in measures.ALL:
        if measure.__name__ in wanted:
            measured = await measure(database)
            print(f"{measured}; load average {os.getloadavg()[0]:.1f}", file=sys.stderr)
            cells |= measured
    return cells


def print_table(columns):
    print(f"| Measure | Target on SQLite | {' | '.join(columns)} |")
    print("|---" * (2 + len(columns)) + "|")
    for row, (title, target) in ROWS.items():
        if row in columns["SQLite"]:
            print(f"| {title} | {target} | {' | '.join(cells[row] for cells in columns.values())} |")
    print(f"\n{os.cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")


def main():
    arguments = parse_arguments()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # a burst is 500 sockets a side
    columns = {"SQLite": asyncio.run(column(arguments.only, dict))}
    if not arguments.no_postgres and programs() and find_spec("asyncpg"):
        with Postgres(durable=True) as server:
            measuring = column(arguments.only, lambda: {"database_url": server.new_database()})
            columns["PostgreSQL"] = asyncio.run(measuring)
    print_table(columns)


main()
