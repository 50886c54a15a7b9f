"""Loading and saving tables, their characters and their prepared foes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, delete, func, insert, select, update

from bot.games import GAMES
from bot.rules.game.fight import Table
from bot.rules.model.characters import Character, Party
from bot.rules.model.foes import FoeTemplate
from bot.rules.names import key
from bot.storage import people
from bot.storage.database import Connection
from bot.storage.documents import CHARACTER, COUNTERS, GMS, HOUSE_RULES, OWN_COUNTERS, PREPARED
from bot.storage.schema import characters, lots, tables

_PARTY = (
    select(characters.c.id, characters.c.document)
    .where(characters.c.table_id == bindparam("table"))
    .order_by(characters.c.id)
)
_ONE = (characters.c.table_id == bindparam("table")) & (characters.c.id == bindparam("character"))
_INSERT_CHARACTER = insert(characters)
_UPDATE_CHARACTER = update(characters).where(_ONE)
_DELETE_CHARACTER = delete(characters).where(_ONE)
_LOCK_GUILD_OF = select(func.pg_advisory_xact_lock(tables.c.guild_id)).where(
    tables.c.id == bindparam("table")
)


class PreparedFoes(NamedTuple):
    name: str
    sheets: tuple[FoeTemplate, ...]


def table_from(row: Row[*tuple[Any, ...]]) -> Table:
    rules, gms = HOUSE_RULES.load(row.house_rules), GMS.load(row.gms)
    return Table(
        row.id,
        row.guild_id,
        GAMES[row.game],
        rules,
        gms,
        row.characters_made,
        row.is_sample,
        counters=COUNTERS.load(row.counters),
        own_counters=OWN_COUNTERS.load(row.own_counters),
        has_had_gm=row.has_had_gm or bool(gms),
        is_gm_on_trial=row.is_gm_on_trial and bool(gms),
    )


def load_table(connection: Connection, table: int) -> Table | None:
    row = connection.execute(select(tables).where(tables.c.id == table)).first()
    return table_from(row) if row else None


def lock_guild_of(connection: Connection, table: int) -> None:
    """Locks the table's server as `lock_guild` does, for work that knows only the table."""
    if connection.dialect.name == "postgresql":
        connection.execute(_LOCK_GUILD_OF, {"table": table})


def count_in_guild(connection: Connection, guild: int) -> int:
    return connection.execute(select(func.count()).where(tables.c.guild_id == guild)).scalar_one()


def games_played(connection: Connection) -> set[str]:
    return set(connection.scalars(select(tables.c.game).distinct()))


def save_table(connection: Connection, table: Table, *, is_new: bool = False) -> None:
    values = {
        "game": table.game.key,
        "house_rules": HOUSE_RULES.dump(table.rules),
        "gms": GMS.dump(table.gms),
        "characters_made": table.characters_made,
        "is_sample": table.is_sample,
        "counters": COUNTERS.dump(dict(table.counters)),
        "own_counters": OWN_COUNTERS.dump(table.own_counters),
        "has_had_gm": table.has_had_gm,
        "is_gm_on_trial": table.is_gm_on_trial,
    }
    if is_new:
        connection.execute(insert(tables), {"id": table.id, "guild_id": table.guild, **values})
    else:
        connection.execute(update(tables).where(tables.c.id == table.id), values)
    people.note_at_table(connection, table.id, table.gms)


def delete_table(connection: Connection, table: int) -> None:
    """Deletes a table with its characters, channels, journal and open questions."""
    connection.execute(delete(tables).where(tables.c.id == table))


def load_party(connection: Connection, table: int) -> dict[int, Character]:
    return {row.id: CHARACTER.load(row.document) for row in connection.execute(_PARTY, {"table": table})}


def save_party(connection: Connection, table: int, before: Party, after: Party) -> None:
    removed = [{"table": table, "character": id_} for id_ in before if id_ not in after]
    added = [{"table_id": table, "id": c.id, **_columns(c)} for c in after.values() if c.id not in before]
    changed = [
        {"table": table, "character": c.id, **_columns(c)} for c in after.values() if before.get(c.id, c) != c
    ]
    for statement, rows in (
        (_DELETE_CHARACTER, removed),
        (_INSERT_CHARACTER, added),
        (_UPDATE_CHARACTER, changed),
    ):
        if rows:
            connection.execute(statement, rows)
    newcomers = {c.player for c in after.values()} - {c.player for c in before.values()}
    people.note_at_table(connection, table, newcomers)


def prepared_names(connection: Connection, table: int) -> list[str]:
    return list(connection.scalars(select(lots.c.name).where(lots.c.table_id == table).order_by(lots.c.key)))


def load_prepared(connection: Connection, table: int, name: str | None = None) -> list[PreparedFoes]:
    """Returns all of the table's prepared foes, or those saved under that name."""
    query = select(lots.c.name, lots.c.document).where(lots.c.table_id == table).order_by(lots.c.key)
    rows = connection.execute(query if name is None else query.where(lots.c.key == key(name)))
    return [PreparedFoes(row.name, PREPARED.load(row.document)) for row in rows]


def save_prepared(connection: Connection, table: int, foes: PreparedFoes) -> None:
    """Saves foes under their name, or forgets the name if there are none."""
    connection.execute(delete(lots).where(lots.c.table_id == table, lots.c.key == key(foes.name)))
    if foes.sheets:
        row = {"table_id": table, "key": key(foes.name), "name": foes.name}
        connection.execute(insert(lots), {**row, "document": PREPARED.dump(foes.sheets)})


def _columns(character: Character) -> Mapping[str, object]:
    return {"player_id": character.player, "name": character.name, "document": CHARACTER.dump(character)}
