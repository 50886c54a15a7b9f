"""Every document that an upgrade leaves is one that this release reads, and would have written itself."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.service.registry import Tap
from bot.storage import documents
from bot.storage.documents import Codec
from tests.upgrade.replay import FOLDER
from tests.upgrade.ways import upgraded_sqlite

SAVED = sorted(
    f"{file.parent.name}/{file.name.partition('.')[0]}"
    for file in FOLDER.glob("*/*.sql*")
    if file.name != "postgres.sql"
)
QUICK = ("release_1/sqlite", "release_2/in_play", "release_3/every_state")
CODECS = {
    "SELECT counters FROM tables": documents.COUNTERS,
    "SELECT own_counters FROM tables": documents.OWN_COUNTERS,
    "SELECT document FROM characters": documents.CHARACTER,
    "SELECT encounter FROM channels": documents.ENCOUNTER,
    "SELECT owed FROM channels": documents.OWED,
    "SELECT rolls FROM channels": documents.ROLLS,
    "SELECT snapshot FROM journal": documents.SNAPSHOT,
    "SELECT events FROM journal": documents.EVENTS,
    "SELECT fallen FROM journal": documents.FALLEN,
    "SELECT document FROM lots": documents.PREPARED,
    "SELECT document FROM pending WHERE kind = 'roll'": documents.CLOSED_ROLL,
    "SELECT document FROM pending WHERE kind = 'redo'": documents.REDO,
    "SELECT document FROM pending WHERE kind = 'lots'": documents.PREPARED_BEFORE,
    "SELECT document FROM pending WHERE kind = 'tap'": Codec(Tap, sparse=True),
}


@pytest.mark.parametrize(
    "name", [name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in SAVED]
)
async def test_every_document_loads_and_is_written_back_the_same(name, tmp_path):
    await upgraded_sqlite(name, tmp_path)
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        for query, codec in CODECS.items():
            for (text,) in connection.execute(query):
                if text is not None:
                    assert json.loads(codec.dump(codec.load(text))) == json.loads(text), query
        rules = connection.execute("SELECT house_rules FROM tables").fetchall()
    assert rules
    for (text,) in rules:
        assert (
            json.loads(documents.HOUSE_RULES.dump(documents.HOUSE_RULES.load(text))).items()
            >= json.loads(text).items()
        )
