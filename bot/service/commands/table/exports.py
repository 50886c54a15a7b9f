"""Handing a table over as files, and deleting it once the group has them."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from bot.importers.exports import as_csv, as_json, table_as_json
from bot.rules.model.events import Event
from bot.rules.names import counted
from bot.rules.refusal import Refusal
from bot.service import gm_trial
from bot.service.commands.common import who
from bot.service.commands.common.characters import find_several
from bot.service.outcome import Export, ExportPage, Handover, LogPage
from bot.service.questions import CANCEL, Answer, Ask, Question
from bot.service.registry import ANYONE, OWNER, command
from bot.service.step import Step, manager_of
from bot.storage import clearing, journal, tables
from bot.storage.tables import PreparedFoes


@command(may=ANYONE, only_looks=True)
def export(step: Step, *, format: str = "json", character: str | None = None) -> None:
    """Shows the table as a file. With characters named, it holds only those, to take to another table."""
    table = step.table
    party = list(step.party.values()) if character is None else find_several(step, character)
    if format == "csv":
        files: tuple[Export, ...] = (Export("highcard-table.csv", as_csv(party, table.game)),)
    elif character is not None:
        files = (Export("highcard-table.json", as_json(table.game, table.rules, party)),)
    else:
        files = _table_files(step, tables.load_prepared(step.connection, table.id) if who.is_gm(step) else [])
    step.reply.page = ExportPage(files)


def _table_files(step: Step, prepared: Sequence[PreparedFoes]) -> tuple[Export, ...]:
    """Returns the table's JSON export, with these prepared foes."""
    files = table_as_json(step.table, list(step.party.values()), prepared)
    what = "the table, with its prepared foes" if prepared else "the table"
    if len(files) == 1:
        return (Export("highcard-table.json", files[0], f"Here is {what}. /character import reads it back."),)
    advice = "/character import reads each back."
    return tuple(
        Export(f"highcard-table-{n}.json", data, f"Here is part {n} of {len(files)} of {what}. {advice}")
        for n, data in enumerate(files, 1)
    )


@command(may=OWNER)
def delete_table(step: Step, *, confirmed: int | None = None) -> None:
    """Asks, and then gives the files that must be delivered before `erase` is run.

    `confirmed` is the table that the question was about.
    """
    _check_may_delete(step)
    table = step.table
    if confirmed != table.id:
        is_own = table.id == step.call.channel
        whose = "this table" if is_own else "the table that this thread shares with its channel"
        text = (
            f"Erase {whose}, with its {counted(len(step.party), 'character')}, fights and history? "
            "That can't be undone. First I send you the full export and the log, "
            "and post the players' export here."
        )
        raise Ask(Question(text, (Answer("Erase the table", {"confirmed": table.id}, is_grave=True), CANCEL)))
    full = _full_export(step)
    step.reply.private_lines.append("Download these files now, as Discord does not keep a private reply.")
    step.reply.handover = Handover(
        private=full,
        log=LogPage(table, step.call.channel),
        public=tuple(
            replace(file, text=f"{file.text} {step.call.user_name} is erasing it.")
            for file in _table_files(step, ())
        ),
        fingerprint=_fingerprint(step, full),
    )


@command(may=OWNER)
def erase(step: Step, *, fingerprint: str) -> None:
    """Erases the table, if it is still as it was when its files were made."""
    _check_may_delete(step)
    if fingerprint != _fingerprint(step, _full_export(step)):
        raise Refusal(
            "The table changed while I was sending its files, so nothing was erased. Use /table delete again."
        )
    step.erase_table()
    clearing.note_erasure(step.connection, step.now)
    step.tell(Event(f"{step.call.user_name} erased this table. /deal starts a new one."))


def _check_may_delete(step: Step) -> None:
    table, call = step.table, step.call
    players = {character.player for character in step.party.values()}
    if table.gms and not call.manages_server:
        step.require_gm("delete the table", makes_gm=False)
    elif not call.manages_server and players - {call.user}:
        raise Refusal(
            f"This table has no GM, and holds other people's characters. Ask {manager_of(call.guild)}."
        )
    elif not call.manages_server and not players and table.has_lost_its_gm:  # its foes would go to anyone
        raise Refusal(f"This table has no GM, and you have no character here. Ask {manager_of(call.guild)}.")
    gm_trial.check_nothing_is_taken(step, ((character, None) for character in step.party.values()))
    if call.is_private and table.id != call.channel:
        raise Refusal(
            "The players would not get their export here. Use /table delete in the table's channel.",
            channel=table.id,
        )


def _full_export(step: Step) -> tuple[Export, ...]:
    return _table_files(step, tables.load_prepared(step.connection, step.table.id))


def _fingerprint(step: Step, export: Sequence[Export]) -> str:
    """Returns a digest that changes with the table's export, or with its log."""
    newest = journal.load_newest(step.connection, step.table.id, limit=1, seen_from=step.call.channel)
    digest = hashlib.sha256(str([step.table.id, *(entry.id for entry in newest)]).encode())
    for file in export:
        digest.update(file.data)
    return digest.hexdigest()
