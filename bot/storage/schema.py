"""The tables as they are today. A change here needs a migration."""

from typing import Literal

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(referred_table_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)

# Times are whole seconds since 1970, which both databases return alike.

tables = Table(
    "tables",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("house_rules", Text, nullable=False),
    Column("gms", Text, nullable=False),
    Column("characters_made", Integer, nullable=False),
    Column("is_sample", Boolean, nullable=False),
    Column("guild_left_at", BigInteger),
    Column("channel_deleted_at", BigInteger),
    Column("commands_used_at", BigInteger),  # last, in a server with no bot member
    Column("parent_id", BigInteger),  # of a thread or forum post
    Column("counters", Text, nullable=False, server_default="{}"),
    Column("own_counters", Text, nullable=False, server_default="[]"),
    Column("due_since", BigInteger),  # when it was first found to be due for erasing
    Column("has_had_gm", Boolean, nullable=False, server_default=false()),
    Column("is_gm_on_trial", Boolean, nullable=False, server_default=false()),
    Column("has_dropped_steps", Boolean, nullable=False, server_default=false()),
    Index("ix_tables_guild", "guild_id"),
)

characters = Table(
    "characters",
    metadata,
    Column("table_id", BigInteger, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("player_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("document", Text, nullable=False),  # all of it, as JSON
    Index("ix_characters_player", "player_id"),
)

_HAS_DUE = text("due_at IS NOT NULL")

channels = Table(
    "channels",
    metadata,
    Column("table_id", BigInteger, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("encounter", Text),
    Column("owed", Text),
    Column("rolls", Text),
    Column("encounters_ended", Integer, nullable=False),
    # Undo leaves the rest alone.
    Column("seed", Text, nullable=False),
    Column("turn", BigInteger, nullable=False),
    Column("steps", BigInteger, nullable=False),
    Column("last_step", BigInteger, nullable=False),
    Column("undo_step", BigInteger),
    Column("barrier", BigInteger),
    Column("board_step", BigInteger),
    Column("board_message", BigInteger),
    Column("waiting_since", BigInteger),
    Column("due_at", BigInteger),
    Column("reminders", Integer, nullable=False, server_default="0"),
    Column("skips", Integer, nullable=False, server_default="0"),
    Column("rolled_at", BigInteger),
    Index("ix_channels_id", "id"),
    Index("ix_channels_due", "due_at", sqlite_where=_HAS_DUE, postgresql_where=_HAS_DUE),
)

_UNSHOWN = text("NOT is_shown")
_UNDOABLE = text("snapshot IS NOT NULL")

journal = Table(
    "journal",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("table_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("interaction_id", BigInteger, nullable=False, unique=True),
    Column("user_id", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("is_shown", Boolean, nullable=False),
    Column("is_undone", Boolean, nullable=False, server_default=false()),
    Column("is_private", Boolean, nullable=False, server_default=false()),
    Column("fallen", Text),
    Column("number", BigInteger, nullable=False),  # counts the table's steps, so that pruning need not
    # These two come last, since SQLite reads through a long value to reach any column after it.
    Column("events", Text, nullable=False),
    Column("snapshot", Text),
    ForeignKeyConstraint(["table_id"], ["tables.id"], ondelete="CASCADE"),
    Index("ix_journal_table", "table_id", "id"),
    Index("ix_journal_channel", "table_id", "channel_id", "id"),
    Index("ix_journal_unshown", "channel_id", sqlite_where=_UNSHOWN, postgresql_where=_UNSHOWN),
    Index("ix_journal_undoable", "channel_id", "id", sqlite_where=_UNDOABLE, postgresql_where=_UNDOABLE),
)

# `only_in` is the private thread in which the step was taken, or 0.
tags = Table(
    "tags",
    metadata,
    Column("table_id", BigInteger, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("subject", BigInteger, primary_key=True, autoincrement=False),
    Column("only_in", BigInteger, primary_key=True, autoincrement=False),
    # No foreign key, as pruning deletes a journal's row and writes it again.
    Column("entry_id", BigInteger, primary_key=True, autoincrement=False),
    sqlite_with_rowid=False,
)

tallies = Table(
    "tallies",
    metadata,
    Column("table_id", BigInteger, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("source", Text, primary_key=True),
    Column("only_in", BigInteger, primary_key=True, autoincrement=False),
    Column("face", Integer, primary_key=True, autoincrement=False),
    Column("times", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

PendingKind = Literal["question", "roll", "redo", "lots", "tap"]

pending = Table(
    "pending",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # the interaction that left it
    Column("kind", Text, primary_key=True),
    Column("table_id", BigInteger, ForeignKey("tables.id", ondelete="CASCADE")),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("document", Text, nullable=False),
    Index("ix_pending_user", "user_id", "kind", "id"),
    Index("ix_pending_table", "table_id"),
)

lots = Table(
    "lots",
    metadata,
    Column("table_id", BigInteger, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),  # the name, whatever its case
    Column("name", Text, nullable=False),
    Column("document", Text, nullable=False),
)

# Everyone who has had a character, been a GM, made a step or been named in one at the table.
known = Table(
    "known",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("table_id", BigInteger, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("name", Text),  # the display name under which they last made a step there
    Index("ix_known_table", "table_id"),
)

# The ids in each open question.
mentions = Table(
    "mentions",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    ForeignKeyConstraint(["id", "kind"], ["pending.id", "pending.kind"], ondelete="CASCADE"),
    Index("ix_mentions_question", "id", "kind"),
)

# Those that a SQLite file has yet to be cleared of.
erasures = Table("erasures", metadata, Column("at", BigInteger, primary_key=True, autoincrement=False))

registrations = Table(
    "registrations",
    metadata,
    Column("application_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger),
    Column("fingerprint", Text, nullable=False),
)

# The bot that the database belongs to.
applications = Table(
    "applications", metadata, Column("id", BigInteger, primary_key=True, autoincrement=False)
)
