"""The fourth release: typed state, a database that knows its bot, and a journal with tags and tallies."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import op
from alembic.util import load_python_file

revision = "0004"
down_revision = "0003"

# By its path, as this folder is not a package, and a wheel has it under another name.
documents = load_python_file(Path(__file__).parents[1], "fourth_release_documents.py")

_BATCH = 500
_SNAPSHOTS_AT_ONCE = 50  # each can be large
_PENDING_LIFETIME = 7 * 24 * 60 * 60
_MAX_OPEN_ROLLS = 50  # in a channel
_STEPS_ONCE_KEPT = 2000
_CHARACTER_COLUMNS = (
    *("class_name", "level", "agility", "luck", "base_luck", "luck_die"),
    *("hero_points", "benched", "details"),
)


def upgrade() -> None:
    _drop_twins()
    _add_applications()
    op.add_column("tables", sa.Column("due_since", sa.BigInteger))
    op.add_column("tables", sa.Column("own_counters", sa.Text, nullable=False, server_default="[]"))
    for flag in ("has_had_gm", "is_gm_on_trial"):
        op.add_column("tables", sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
    # A fight can only have been dealt by a GM.
    op.execute(
        "UPDATE tables SET has_had_gm = TRUE WHERE gms <> '[]' OR id IN "
        "(SELECT table_id FROM channels WHERE encounter IS NOT NULL OR encounters_ended > 0)"
    )
    op.add_column("known", sa.Column("name", sa.Text))
    _index_journals()
    _note_dropped_steps()
    _mark_quotes()
    op.drop_index("ix_lots_user", "lots")
    with op.batch_alter_table("lots") as lots:  # prepared foes are the table's, whoever saved them
        lots.drop_column("user_id")
    _convert_documents()


def _drop_twins() -> None:
    """Drops the twin tables that release 2 left in a SQLite file if it was stopped while clearing it.

    The tables themselves are whole at every stage. Triggers go first, since they name the twins.
    """
    if op.get_bind().dialect.name == "sqlite":
        twins = "SELECT type, name FROM sqlite_master WHERE name GLOB 'twin_*' AND type != 'index'"
        for kind, name in op.get_bind().exec_driver_sql(f"{twins} ORDER BY type DESC").all():
            op.execute(f"DROP {kind} {name}")


def _add_applications() -> None:
    """Gives the database to whichever bots have registered their commands from it."""
    op.create_table(
        "applications",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        sa.PrimaryKeyConstraint("id", name="pk_applications"),
    )
    op.execute("INSERT INTO applications (id) SELECT application_id FROM registrations")


def _index_journals() -> None:
    """Numbers each table's steps, moves their tags to rows, and adds up the cards and dice that came up."""
    connection = op.get_bind()
    tags = _create_keyed(
        "tags", kind=sa.Text, subject=sa.BigInteger, only_in=sa.BigInteger, entry_id=sa.BigInteger
    )
    times = sa.Column("times", sa.BigInteger, nullable=False)
    tallies = _create_keyed("tallies", times, source=sa.Text, only_in=sa.BigInteger, face=sa.Integer)
    op.add_column("journal", sa.Column("number", sa.BigInteger))
    for table in connection.scalars(sa.text("SELECT id FROM tables")).all():
        counts: Counter[tuple[str, int, int]] = Counter()
        for batch, rows in enumerate(_steps_of(table)):
            numbers = [{"id": row.id, "number": n} for n, row in enumerate(rows, batch * _BATCH + 1)]
            connection.execute(sa.text("UPDATE journal SET number = :number WHERE id = :id"), numbers)
            connection.execute(
                tags.insert(), [{"table_id": table, **tag} for row in rows for tag in _tags(row)]
            )
            counts.update(key for row in rows for key in _fallen(row))
        op.bulk_insert(
            tallies,
            [
                {"table_id": table, "source": source, "only_in": only_in, "face": face, "times": count}
                for (source, only_in, face), count in counts.items()
            ],
        )
    _reshape_journal()


def _create_keyed(name: str, *values: sa.Column[Any], **key: type[sa.types.TypeEngine[Any]]) -> sa.Table:
    """Creates a table whose rows belong to a game's table, and are stored in the order of their key."""
    return op.create_table(
        name,
        sa.Column("table_id", sa.BigInteger, nullable=False),
        *(sa.Column(column, kind, nullable=False) for column, kind in key.items()),
        *values,
        sa.PrimaryKeyConstraint("table_id", *key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name=f"fk_{name}_tables", ondelete="CASCADE"),
        sqlite_with_rowid=False,
    )


def _steps_of(table: int) -> Iterator[list[Any]]:
    query = sa.text(
        "SELECT id, user_id, tags, fallen, is_undone, "
        "CASE WHEN is_private THEN channel_id ELSE 0 END AS only_in "
        "FROM journal WHERE table_id = :table AND id > :after ORDER BY id LIMIT :batch"
    )
    after = 0
    while rows := list(op.get_bind().execute(query, {"table": table, "after": after, "batch": _BATCH})):
        yield rows
        after = rows[-1].id


def _tags(step: Any) -> list[dict[str, Any]]:
    kinds = {"c": "character", "p": "points", "u": "person"}
    found = {("person", step.user_id), *((kinds[tag[0]], int(tag[1:])) for tag in step.tags.split())}
    return [
        {"kind": kind, "subject": subject, "only_in": step.only_in, "entry_id": step.id}
        for kind, subject in {("step", 0), *found} - {("person", 0)}
    ]


def _fallen(step: Any) -> list[tuple[str, int, int]]:
    fallen = json.loads(step.fallen) if step.fallen and not step.is_undone else {}
    cards = [(fallen["game"], step.only_in, rank) for rank in fallen.get("ranks", ())]
    return cards + [("d20", step.only_in, face) for face in fallen.get("d20s", ())]


def _reshape_journal() -> None:
    """Drops the old tags. On SQLite it keeps the long columns last, where no read passes through them."""
    names = [column["name"] for column in sa.inspect(op.get_bind()).get_columns("journal")]
    order = tuple(sorted((n for n in names if n != "tags"), key=lambda name: name in ("events", "snapshot")))
    with op.batch_alter_table("journal", partial_reordering=[order]) as journal:
        journal.drop_column("tags")
        journal.alter_column("number", existing_type=sa.BigInteger, nullable=False)
    op.create_index("ix_journal_channel", "journal", ["table_id", "channel_id", "id"])


def _note_dropped_steps() -> None:
    """Marks the tables that made more steps than they hold, or are full and lack their first."""
    op.add_column(
        "tables", sa.Column("has_dropped_steps", sa.Boolean, nullable=False, server_default=sa.false())
    )
    made = "(SELECT sum(steps) FROM channels WHERE table_id = tables.id)"
    held = "(SELECT count(*) FROM journal WHERE table_id = tables.id)"
    oldest = "(SELECT events FROM journal WHERE table_id = tables.id ORDER BY id LIMIT 1)"
    op.execute(
        f"UPDATE tables SET has_dropped_steps = TRUE WHERE ({made} > {_STEPS_ONCE_KEPT} AND {made} > {held}) "
        f"OR ({held} >= {_STEPS_ONCE_KEPT} AND {oldest} NOT LIKE '%New table: %')"
    )


def _mark_quotes() -> None:
    """Marks the sentences that announce an undo or a redo, which erasure must know to repeat another step."""
    update = sa.text("UPDATE journal SET events = replace(events, :old, :new) WHERE events LIKE :holding")
    for verb in ("Undone", "Put back"):
        start = f'"text":"{verb}: '
        op.execute(
            update.bindparams(old=f"{{{start}", new=f'{{"is_quote":true,{start}', holding=f"%{start}%")
        )


def _convert_documents() -> None:
    """Rewrites every stored document in its new shape, one game's table at a time."""
    op.alter_column("tables", "points", new_column_name="counters")
    op.add_column("channels", sa.Column("rolls", sa.Text))
    op.add_column("channels", sa.Column("rolled_at", sa.BigInteger))
    op.add_column("characters", sa.Column("document", sa.Text))
    # Open rolls move into their channels, where erasure finds only people whom the table knows.
    op.execute(
        "INSERT INTO known (user_id, table_id) SELECT DISTINCT user_id, table_id FROM pending "
        "WHERE kind = 'roll' AND table_id IS NOT NULL AND user_id > 0 ON CONFLICT DO NOTHING"
    )
    # An undone import had left its prepared foes in place, so Redo must not swap them for the older ones.
    op.execute(
        "DELETE FROM pending WHERE kind = 'lots' "
        "AND id IN (SELECT interaction_id FROM journal WHERE is_undone)"
    )
    for table, rules in _rows("SELECT id, house_rules FROM tables"):
        rules = _dump(documents.house_rules(json.loads(rules)))
        _write("UPDATE tables SET house_rules = :rules WHERE id = :table", [{"table": table, "rules": rules}])
        _convert_characters(table)
        _convert_prepared_foes(table)
        rolls = _kept_rolls(table)
        _convert_channels(table, rolls)
        kept = {roll.step: roll for in_channel in rolls.values() for roll in in_channel}
        _convert_snapshots(table, kept)
        _convert_pending(table, kept)
    op.execute("DELETE FROM pending WHERE kind = 'roll' AND table_id IS NULL")
    # Open questions lapse. The row stays, so that an answer is told why and gets the live board.
    op.execute("UPDATE pending SET document = '{}' WHERE kind = 'question'")
    op.execute("DELETE FROM mentions")
    with op.batch_alter_table("characters") as characters:
        characters.alter_column("document", existing_type=sa.Text, nullable=False)
        for column in _CHARACTER_COLUMNS:
            characters.drop_column(column)


def _convert_characters(table: int) -> None:
    def converted(row: Any) -> str:
        old = {**row._asdict(), **json.loads(row.details)}
        return _dump(documents.character(old | {"player": row.player_id, "benched": bool(row.benched)}))

    rows = _rows("SELECT * FROM characters WHERE table_id = :table", table=table)
    _write(
        "UPDATE characters SET document = :document WHERE table_id = :table AND id = :id",
        [{"table": table, "id": row.id, "document": converted(row)} for row in rows],
    )


def _convert_prepared_foes(table: int) -> None:
    _write(
        "UPDATE lots SET document = :document WHERE table_id = :table AND key = :key",
        [
            {"table": table, "key": key, "document": _dump(documents.prepared_foes(json.loads(old)))}
            for key, old in _rows("SELECT key, document FROM lots WHERE table_id = :table", table=table)
        ],
    )


def _kept_rolls(table: int) -> dict[int, list[Any]]:
    """Returns each channel's lone rolls. The newest of those made in its present turn are still open."""
    query = (
        "SELECT pending.id, pending.channel_id, expires_at, document, turn, is_undone, "
        "pending.user_id AS maker FROM pending "
        "LEFT JOIN channels ON channels.table_id = pending.table_id AND channels.id = pending.channel_id "
        "LEFT JOIN journal ON journal.interaction_id = pending.id "
        "WHERE pending.table_id = :table AND kind = 'roll' ORDER BY pending.id DESC"
    )
    party = _rows("SELECT id, document FROM characters WHERE table_id = :table", table=table)
    covers = {id_: json.loads(document).get("cover") for id_, document in party}
    rolls: dict[int, list[Any]] = {}
    for row in _rows(query, table=table):
        old, newer = json.loads(row.document), rolls.setdefault(row.channel_id, [])
        is_of_this_turn = row.turn is not None and old.get("turn") in (None, row.turn)
        is_open = is_of_this_turn and sum(each.is_open for each in newer) < _MAX_OPEN_ROLLS
        at = row.expires_at - _PENDING_LIFETIME
        is_secret = bool(old.get("private")) and row.maker not in (
            old["player"],
            covers.get(old["character"]),
        )
        newer.append(documents.KeptRoll(row.id, old, at, is_open, bool(row.is_undone), is_secret))
    return rolls


def _convert_channels(table: int, kept: dict[int, list[Any]]) -> None:
    def converted(row: Any) -> dict[str, Any]:
        old = json.loads(row.encounter)["encounter"] if row.encounter else None
        encounter, owed, rolls = documents.play(old, json.loads(row.owed or "[]"))
        lone = [each for each in kept.get(row.id, ()) if each.is_open and not each.is_undone]
        rolls = documents.in_order([*rolls, *map(documents.lone_roll, lone)])
        return {
            "encounter": _dump(encounter) if encounter else None,
            "owed": _dump(owed) if owed else None,
            "rolls": _dump(rolls) if rolls else None,
            "rolled_at": max((each.at for each in lone), default=None),
        }

    rows = _rows("SELECT id, encounter, owed FROM channels WHERE table_id = :table", table=table)
    _write(
        "UPDATE channels SET encounter = :encounter, owed = :owed, rolls = :rolls, rolled_at = :rolled_at "
        "WHERE table_id = :table AND id = :id",
        [{"table": table, "id": row.id, **converted(row)} for row in rows],
    )


def _convert_snapshots(table: int, kept: dict[int, Any]) -> None:
    query = (
        "SELECT id, snapshot FROM journal WHERE table_id = :table AND id > :after AND snapshot IS NOT NULL "
        "ORDER BY id LIMIT :batch"
    )
    after = 0
    while rows := _rows(query, table=table, after=after, batch=_SNAPSHOTS_AT_ONCE):
        _write(
            "UPDATE journal SET snapshot = :snapshot WHERE id = :id",
            [{"id": id_, "snapshot": _dump(documents.snapshot(json.loads(old), kept))} for id_, old in rows],
        )
        after = rows[-1].id


def _convert_pending(table: int, kept: dict[int, Any]) -> None:
    """Converts redos, quiet undos, used buttons and closed rolls, and deletes the other rolls."""
    one = "WHERE id = :id AND kind = :kind"
    query = "SELECT id, kind, user_id FROM pending WHERE table_id = :table AND kind <> 'question'"
    for id_, kind, user in _rows(query, table=table):
        key = {"id": id_, "kind": kind}
        if kind != "roll":
            ((old,),) = _rows(f"SELECT document FROM pending {one}", **key)  # singly, as a redo can be large
            new = _pending_document(kind, old, kept)
        elif kept[id_].is_open or kept[id_].is_undone:
            _write(f"DELETE FROM pending {one}", [key])
            continue
        else:
            new, user = documents.lone_roll(kept[id_]), kept[id_].old["player"]
        values = {**key, "document": _dump(new), "user": user}
        _write(f"UPDATE pending SET document = :document, user_id = :user {one}", [values])


def _pending_document(kind: str, old: str, kept: dict[int, Any]) -> Any:
    if kind == "redo":
        return documents.redo(json.loads(old), kept)
    if kind == "lots":
        return [[name, documents.prepared_foes(foes)] for name, foes in json.loads(old)]
    return documents.tap(old)


def _rows(query: str, **values: object) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query), values))


def _write(statement: str, rows: list[dict[str, Any]]) -> None:
    if rows:
        op.get_bind().execute(sa.text(statement), rows)


def _dump(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))
