"""Erasing a person for good, and taking nothing from anyone else."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pydantic import ValidationError

from bot.rules.game.fight import Table
from bot.rules.model.characters import Character, Party
from bot.rules.model.events import Event, event
from bot.rules.names import counted, listed
from bot.rules.play.waits import new_waits, waited_for
from bot.service.commands.table.gms import announce_no_gm
from bot.service.commands.table.redaction import Redactor
from bot.service.questions import CANCEL, QUESTION, Answer, Ask, Question
from bot.service.registry import ANYONE, command
from bot.service.step import Sequel, Step
from bot.storage import channels, clearing, journal, people, tables, tags
from bot.storage.database import Connection, lock_guilds
from bot.storage.documents import CLOSED_ROLL, PREPARED_BEFORE, REDO, Snapshot

_AT_ONCE = 100  # steps, each of which can be large
_IN_ONE_GO = 2000  # steps, which hold the writer for about a fifth of a second
_CUT_SHORT = (
    "I lost my database, so your data may be only partly erased. In a moment, ask me to erase it again."
)


class _Traces(NamedTuple):
    """What one table holds of the person."""

    table: Table
    party: Party
    places: list[channels.Channel]
    redactor: Redactor
    undoable: set[int]  # the steps that Undo or Redo can reach
    entries: list[int]  # of the journal, oldest first


@command(may=ANYONE, works_anywhere=True)
def forget_me(step: Step, *, confirmed: bool = False) -> None:
    connection, user = step.connection, step.call.user
    if not confirmed:
        answers = (Answer("Erase my data", {"confirmed": True}, is_grave=True), CANCEL)
        raise Ask(Question(_what_will_go(connection, user), answers))
    found = _find_traces(step)
    if sum(len(traces.entries) for traces in found) <= _IN_ONE_GO:
        _erase(step, found)
        return
    # The history goes first, so that after a stop half-way they can see that they must try again.
    parts = [partial(_redact_steps, traces, ids) for traces in found for ids in _batches(traces.entries)]
    step.sequel = Sequel(parts, lambda last: _erase(last, _find_traces(last)), _CUT_SHORT)


def _find_traces(step: Step) -> list[_Traces]:
    """Locks and reads every table that knows the caller."""
    connection, user, found = step.connection, step.call.user, []
    lock_guilds(connection, {step.call.guild, *people.guilds_that_know(connection, user)})
    for table_id in people.tables_that_know(connection, user):
        tables.lock_guild_of(connection, table_id)  # held already, unless it has only just met them
        if table := tables.load_table(connection, table_id):
            found.append(_traces_at(connection, table, user))
    return found


def _traces_at(connection: Connection, table: Table, user: int) -> _Traces:
    party, places = tables.load_party(connection, table.id), channels.load_all(connection, table.id)
    changes = {
        step: snapshot.characters
        for place in places
        for step, snapshot in journal.undo_stack(connection, table.id, place.id)
    }
    undoable = set(changes)
    for row in people.pending_at(connection, table.id, "redo"):
        redo = REDO.load(row.document)
        changes[row.id] = redo.forward.characters
        undoable.add(redo.step)
    earlier = (version for step in sorted(changes) for pair in changes[step] for version in pair if version)
    redactor = Redactor(user, table, [*earlier, *party.values()])
    wanted = [tags.Tag("person", user), *(tags.Tag("character", id_) for id_ in redactor.erased)]
    return _Traces(table, party, places, redactor, undoable, tags.entries_with(connection, table.id, wanted))


def _erase(step: Step, found: Sequence[_Traces]) -> None:
    for traces in found:
        _forget_at(step.connection, traces, step.now)
    people.forget(step.connection, step.call.user)
    clearing.note_erasure(step.connection, step.now)
    # This step's own copy of the table is now out of date, and must not be saved or shown.
    step.start_afresh(None)
    step.has_erased = True
    step.reply.private_lines.append(
        f"Erased from {counted(len(found), 'table')}. Messages already posted in Discord remain."
    )


def _what_will_go(connection: Connection, user: int) -> str:
    text = "Erase your name, notes, rolls and place as a GM or a cover, everywhere? That can't be undone."
    if theirs := people.characters_of(connection, user):
        text += (
            f" It also erases your {counted(len(theirs), 'character')}: {listed(theirs, most=25)}. "
            "To keep any for other players, first hand them out under /character list."
        )
    found = (tables.load_table(connection, id_) for id_ in people.tables_that_know(connection, user))
    if alone := sum(table is not None and table.gms == (user,) for table in found):
        text += f" It leaves {counted(alone, 'table')} with no GM, unless you first add one with /table gm."
    return f"{text} Prepared foes and other people's characters and steps stay, without your name."


def _forget_at(connection: Connection, traces: _Traces, now: int) -> None:
    table, party, places, redactor, *_ = traces
    news = {place.id: _leave_channel(connection, redactor, table, party, place, now) for place in places}
    tables.save_party(connection, table.id, party, redactor.party(party))
    tables.save_table(connection, redactor.table)
    _redact_prepared(connection, redactor)
    for place in places:
        _redact_undo(connection, redactor, party, place.id)
    _redact_redo(connection, redactor, party)
    _redact_questions_and_rolls(connection, redactor)
    for ids in _batches(traces.entries):
        _redact_steps(traces, ids, connection)

    seated = {id_ for place in places if place.encounter for id_ in place.encounter.characters}
    at_home = news.setdefault(table.id, [])
    at_home += _announce_benched([each for each in redactor.sent_away(party) if each.id not in seated])
    at_home += announce_no_gm(redactor.table) if redactor.user in table.gms else []
    for channel, events in news.items():
        if events:
            _post(connection, table.id, channel, events, now)


def _leave_channel(
    connection: Connection,
    redactor: Redactor,
    table: Table,
    party: Party,
    channel: channels.Channel,
    now: int,
) -> list[Event]:
    """Takes the person out of a channel's fight and what is owed there, and returns what to tell it."""
    before = channel.scene(table, party)
    scene = redactor.scene(before)
    after = replace(
        channel, encounter=channel.encounter and scene.encounter, owed=scene.owed, rolls=scene.rolls
    )
    gone = set(before.encounter.characters) - set(scene.encounter.characters)
    if scene.encounter.turn != before.encounter.turn:
        after = replace(after, turn=channel.turn + 1, waiting_since=now)
    elif waited_for(new_waits(before, scene)):  # it waited for them, as a GM for one
        after = replace(after, due_at=now, reminders=channels.UNTOLD)
    if after != channel:
        channels.save(connection, table.id, after)
    news = [Event("A player left the fight.")] if gone & redactor.erased else []
    return news + _announce_benched([party[id_] for id_ in sorted(gone - redactor.erased)])


def _announce_benched(characters: Sequence[Character]) -> list[Event]:
    names = listed(character.name for character in characters)
    text = f"The cover for {names} has ended. Benched until the next /away: {names}."
    return [event(text, *characters)] if characters else []


def _post(connection: Connection, table: int, channel: int, events: Sequence[Event], now: int) -> None:
    """Saves news as an unshown step, which its channel soon gets, with a new board and a ping."""
    # Below zero so as to meet no interaction's id, and at random so as to meet no other erasure's.
    step = -1 - secrets.randbits(62)
    is_private = channels.is_private(connection, table, channel)
    entry = journal.Entry(step, channel, journal.NOBODY, now, tuple(events), is_private=is_private)
    journal.add(connection, table, entry, None)


def _redact_prepared(connection: Connection, redactor: Redactor) -> None:
    """Rewrites the prepared foes, and the earlier sets that Undo would put back."""
    for name, foes in tables.load_prepared(connection, redactor.table.id):
        if (left := tuple(map(redactor.prepared, foes))) != foes:
            tables.save_prepared(connection, redactor.table.id, tables.PreparedFoes(name, left))
    for row in people.pending_at(connection, redactor.table.id, "lots"):
        earlier = PREPARED_BEFORE.load(row.document)
        sets = tuple((name, tuple(map(redactor.prepared, foes))) for name, foes in earlier)
        owner = journal.ERASED if row.user_id == redactor.user else row.user_id
        people.update_pending(connection, row, owner, PREPARED_BEFORE.dump(sets))


def _redact_undo(connection: Connection, redactor: Redactor, party: Party, channel: int) -> None:
    """Rewrites a channel's undo stack, which stays as deep as it was."""
    for step, snapshot in journal.undo_stack(connection, redactor.table.id, channel):
        party = _party_before(party, snapshot)
        if (left := redactor.snapshot(snapshot, party)) != snapshot:
            journal.replace_snapshot(connection, step, left)


def _redact_redo(connection: Connection, redactor: Redactor, party: Party) -> None:
    """Rewrites what Redo would put back. The person's own undos pass to the GMs."""
    for row in people.pending_at(connection, redactor.table.id, "redo"):
        redo = REDO.load(row.document)
        redone = _party_before(party, redo.forward)
        back = redactor.snapshot(redo.back, _party_before(redone, redo.back))
        left = replace(redo, back=back, forward=redactor.snapshot(redo.forward, redone))
        owner = journal.ERASED if row.user_id == redactor.user else row.user_id
        people.update_pending(connection, row, owner, REDO.dump(left))


def _party_before(party: Party, snapshot: Snapshot) -> Party:
    return {**party, **{before.id: before for before, _ in snapshot.characters if before}}


def _redact_questions_and_rolls(connection: Connection, redactor: Redactor) -> None:
    for row in people.pending_at(connection, redactor.table.id, "question"):
        try:
            question = redactor.question(QUESTION.load(row.document))
        except ValidationError:  # it can no longer be answered, and nothing tells whom it names
            question = None
        if question and row.user_id != redactor.user:
            people.update_pending(connection, row, row.user_id, QUESTION.dump(question))
        else:
            people.drop_pending(connection, row)
    for row in people.pending_at(connection, redactor.table.id, "roll"):
        if lone := redactor.roll(CLOSED_ROLL.load(row.document)):
            people.update_pending(connection, row, lone.roll.player, CLOSED_ROLL.dump(lone))
        else:
            people.drop_pending(connection, row)


def _batches(entries: Sequence[int]) -> list[Sequence[int]]:
    """Splits entries into batches, the newest first, which is how a `Redactor` learns former names."""
    return [entries[start : start + _AT_ONCE] for start in reversed(range(0, len(entries), _AT_ONCE))]


def _redact_steps(traces: _Traces, ids: Sequence[int], connection: Connection) -> None:
    table, redactor = traces.table.id, traces.redactor
    tables.lock_guild_of(connection, table)
    entries = reversed(list(journal.load(connection, table, ids)))
    pairs = [(old, redactor.entry(old, can_be_undone=old.step in traces.undoable)) for old in entries]
    journal.rewrite(connection, table, [(old, new) for old, new in pairs if new])
    journal.remove(connection, table, [old for old, new in pairs if new is None])
