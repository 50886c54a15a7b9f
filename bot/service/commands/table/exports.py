"""Handing a table, or some of its characters, over as files."""

from collections.abc import Sequence

from bot.importers.exports import as_csv, as_json, table_as_json
from bot.service.commands.common import who
from bot.service.commands.common.characters import several
from bot.service.outcome import Export, ExportPage
from bot.service.registry import ANYONE, command
from bot.service.step import Step
from bot.storage import prepared_foes
from bot.storage.prepared_foes import PreparedFoes


@command("exports.export", may=ANYONE, only_looks=True)
def export(step: Step, *, format: str = "json", character: str | None = None) -> None:
    """Shows the table as a file. With characters named, it holds only those, to take to another table."""
    table = step.table
    party = list(step.party.values()) if character is None else several(step, character)
    if format == "csv":
        files: tuple[Export, ...] = (Export("highcard-table.csv", as_csv(party, table.game)),)
    elif character is not None:
        files = (Export("highcard-table.json", as_json(table.game, table.rules, party)),)
    else:
        files = table_files(step, prepared_foes.load(step.connection, table.id) if who.is_gm(step) else [])
    step.reply.page = ExportPage(files)


def table_files(step: Step, prepared: Sequence[PreparedFoes]) -> tuple[Export, ...]:
    """Returns the table's JSON export, with these prepared foes."""
    files = table_as_json(step.table, list(step.party.values()), prepared)
    what = "the table, with its prepared foes" if prepared else "the table"
    if len(files) == 1:
        return (Export("highcard-table.json", files[0], f"Here is {what}. /character import reads it back."),)
    return tuple(
        Export(
            f"highcard-table-{number}.json",
            data,
            f"Here is part {number} of {len(files)} of {what}. /character import reads each back.",
        )
        for number, data in enumerate(files, 1)
    )
