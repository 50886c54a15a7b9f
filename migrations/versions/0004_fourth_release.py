"""The fourth release: a database knows its bot, and a long journal is read through tags and tallies."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_BATCH = 500
_STEPS_ONCE_KEPT = 2000


def upgrade() -> None:
    _add_applications()
    op.add_column("tables", sa.Column("due_since", sa.BigInteger))
    for flag in ("has_had_gm", "is_gm_on_trial"):
        op.add_column("tables", sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
    # A fight can only have been dealt by a GM.
    op.execute(
        "UPDATE tables SET has_had_gm = TRUE WHERE gms <> '[]' OR id IN "
        "(SELECT table_id FROM channels WHERE encounter IS NOT NULL OR encounters_ended > 0)"
    )
    _index_journals()
    _note_dropped_steps()
    _mark_quotes()
    op.drop_index("ix_lots_user", "lots")
    with op.batch_alter_table("lots") as lots:  # prepared foes are the table's, whoever saved them
        lots.drop_column("user_id")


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
