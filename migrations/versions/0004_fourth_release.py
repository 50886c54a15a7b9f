"""The fourth release: a database knows its bot, and a table knows when it fell due and if it has had a GM."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _add_applications()
    op.add_column("tables", sa.Column("due_since", sa.BigInteger))
    op.add_column("tables", sa.Column("has_had_gm", sa.Boolean, nullable=False, server_default=sa.false()))
    # A fight can only have been dealt by a GM.
    op.execute(
        "UPDATE tables SET has_had_gm = TRUE WHERE gms <> '[]' OR id IN "
        "(SELECT table_id FROM channels WHERE encounter IS NOT NULL OR encounters_ended > 0)"
    )


def _add_applications() -> None:
    """Gives the database to whichever bots have registered their commands from it."""
    op.create_table(
        "applications",
        sa.Column("id", sa.BigInteger, autoincrement=False),
        sa.PrimaryKeyConstraint("id", name="pk_applications"),
    )
    op.execute("INSERT INTO applications (id) SELECT application_id FROM registrations")
