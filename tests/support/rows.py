"""Stored rows that print whole. SQLAlchemy's cut long values short, which would hide a leak from a search."""

from collections import namedtuple
from functools import cache

from sqlalchemy import func, insert, literal, select, true

from bot.storage import schema
from bot.storage.schema import journal, tags


@cache
def _row_of(name):
    return namedtuple("Row", schema.metadata.tables[name].columns.keys())


def whole_rows(connection, name):
    return [_row_of(name)(*row) for row in connection.execute(schema.metadata.tables[name].select())]


def copy_newest_steps(connection, rows, tables=None):
    """Adds that many copies of its newest step, without the undo snapshot, to each table's journal."""
    newest = select(func.max(journal.c.id)).group_by(journal.c.table_id)
    newest = connection.scalars(
        newest if tables is None else newest.where(journal.c.table_id.in_(tables))
    ).all()
    counter = select(literal(1).label("copy")).cte(recursive=True)
    counter = counter.union_all(select(counter.c.copy + 1).where(counter.c.copy < rows))
    copied = [c for c in journal.c if c.name not in ("id", "interaction_id", "number", "snapshot")]
    unused_id = journal.c.id * 1_000_000 + counter.c.copy  # far below any that Discord gives
    copies = select(unused_id, journal.c.number + counter.c.copy, *copied).join_from(counter, journal, true())
    # In the order of play, which scatters each table's rows over the file.
    copies = copies.where(journal.c.id.in_(newest)).order_by(counter.c.copy)
    connection.execute(insert(journal).from_select(["interaction_id", "number", *copied], copies))
    is_copy = (journal.c.table_id == tags.c.table_id) & (journal.c.id > tags.c.entry_id)
    tagged = select(*tags.c["table_id", "kind", "subject", "only_in"], journal.c.id).join_from(
        tags, journal, is_copy
    )
    connection.execute(insert(tags).from_select(list(tags.c), tagged.where(tags.c.entry_id.in_(newest))))
