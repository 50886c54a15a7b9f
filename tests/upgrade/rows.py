"""Reading what an earlier release wrote, and comparing it with what is there now."""

import json
import typing

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from bot.service.questions import Question
from bot.service.registry import COMMANDS
from bot.storage import documents, journal, schema

QUESTION = documents.Codec(Question)
CODECS = {
    ("tables", "house_rules"): documents.HOUSE_RULES,
    ("tables", "gms"): documents.GMS,
    ("characters", "details"): documents.DETAILS,
    ("channels", "encounter"): documents.ENCOUNTER,
    ("channels", "owed"): documents.OWED,
    ("journal", "events"): documents.EVENTS,
    ("journal", "snapshot"): documents.SNAPSHOT,
    ("journal", "fallen"): documents.FALLEN,
    ("tables", "points"): documents.POINTS,
    ("lots", "document"): documents.PREPARED,
}
DROPPED = {"journal": {"tags"}, "lots": {"user_id"}}
PENDING = {
    "question": QUESTION,
    "roll": documents.ROLL,
    "redo": documents.REDO,
    "lots": documents.PREPARED_BEFORE,
    "tap": None,  # plain text
}


def codec_of(table, column, row):
    if (table, column) == ("pending", "document"):
        return PENDING[row["kind"]]
    return CODECS.get((table, column)) if row[column] else None


def rows_of(connection, table):
    cursor = connection.execute(f"SELECT * FROM {table}")
    return [dict(zip((column[0] for column in cursor.description), row, strict=True)) for row in cursor]


def lost(old, new, path=""):
    """The places where the new value does not hold all of the old."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [at for key in old for at in lost(old[key], new.get(key, ...), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [at for pair in zip(old, new, strict=True) for at in lost(*pair, path)]
    return [] if old == new else [path]


def revived(question):
    hints = typing.get_type_hints(COMMANDS[question.command].function)
    return {
        name: TypeAdapter(hints[name]).validate_python(value) for name, value in question.arguments.items()
    }


async def check_every_row_is_back(group, written):
    """`written` is a connection to the release's own file, and `group` plays on its upgrade."""
    for table in {"pending", *(table for table, _ in CODECS)}:
        rows = rows_of(written, table)
        keys = [key for key in ("table_id", "id", "kind", "key") if rows and key in rows[0]]
        now = {tuple(row._asdict()[key] for key in keys): row._asdict() for row in await group.rows(table)}
        for old in rows:
            new = now.pop(tuple(old[key] for key in keys))
            for column in old.keys() - DROPPED.get(table, set()):
                codec = codec_of(table, column, old)
                value = codec.load(new[column]) if codec else new[column]
                before = json.loads(old[column]) if codec else old[column]
                assert not lost(before, to_jsonable_python(value), f"{table}.{column}")
                if isinstance(value, Question):
                    assert revived(value).keys() == value.arguments.keys()
        assert not now
    await _check_the_history_is_indexed(group)


async def _check_the_history_is_indexed(group):
    """The migration's tags are those that the bot would write, so it finds and deletes them all."""

    def tags_left(connection):
        for row in connection.execute(schema.journal.select()).all():
            entry = journal.entry(connection, row.table_id, row.interaction_id)
            assert [entry] == journal.newest(
                connection, row.table_id, limit=1, seen_from=entry.channel, start=entry.id
            )
            journal.remove(connection, row.table_id, [entry])
        left = connection.execute(schema.tags.select()).all()
        connection.rollback()
        return left

    assert await group.database.write(tags_left) == []
