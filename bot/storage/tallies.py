"""How often each card and each face of a d20 has come up at a table, counted as it is played."""

from collections import Counter
from functools import cache

from sqlalchemy import Insert, select
from sqlalchemy.dialects import postgresql, sqlite

from bot.storage.database import Connection
from bot.storage.documents import Fallen
from bot.storage.schema import tallies
from bot.storage.tags import EVERYWHERE

D20 = "d20"  # as a source; the others are the decks, by `Game.deck_key`


def add(connection: Connection, table: int, only_in: int, fallen: Fallen, by: int) -> None:
    """Adds what came up in one step, or with a `by` of -1 takes it off again."""
    counts = Counter([*((fallen.game, rank) for rank in fallen.ranks), *((D20, n) for n in fallen.d20s)])
    rows = [
        {"table_id": table, "source": source, "only_in": only_in, "face": face, "times": times * by}
        for (source, face), times in counts.items()
    ]
    connection.execute(_upsert(connection.dialect.name), rows)


def load(connection: Connection, table: int, source: str, *, seen_from: int) -> Counter[int]:
    query = select(tallies.c.face, tallies.c.times).where(
        tallies.c.table_id == table,
        tallies.c.source == source,
        tallies.c.only_in.in_([EVERYWHERE, seen_from]),
    )
    counts: Counter[int] = Counter()
    for face, times in connection.execute(query):
        counts[face] += times
    return +counts


@cache
def _upsert(dialect: str) -> Insert:
    new = sqlite.insert(tallies) if dialect == "sqlite" else postgresql.insert(tallies)
    added = {"times": tallies.c.times + new.excluded.times}
    return new.on_conflict_do_update(index_elements=list(tallies.primary_key), set_=added)
