"""Erasing a person, for good."""

import secrets
from collections.abc import Collection, Iterator
from dataclasses import replace

from bot.rules.game.fight import Fight
from bot.rules.model.characters import Party
from bot.rules.model.events import Event, event
from bot.rules.names import counted, listed
from bot.rules.play import seating, turns
from bot.rules.play.attacks import without_swings_of_the_gone
from bot.rules.play.marking import without_marks_of_the_gone
from bot.rules.play.waits import new_waits, people
from bot.service.questions import CANCEL, QUESTION, Answer, Ask, Question
from bot.service.registry import ANYONE, command, name_of
from bot.service.step import Step
from bot.storage import channels, clearing, erasure, journal, tables, tags
from bot.storage.database import Connection, lock_guilds
from bot.storage.reminders import UNTOLD


@command("erasure.forget_me", may=ANYONE, works_in_dms=True)
def forget_me(step: Step, *, confirmed: bool = False) -> None:
    if not confirmed:
        theirs = erasure.characters_of(step.connection, step.call.user)
        text = "Erase your history and place as GM, in every server? That can't be undone."
        if theirs:
            text += (
                f" It also erases your {counted(len(theirs), 'character')}: {listed(theirs, most=25)}. "
                "To keep any for other players, first hand them out under /character list."
            )
        raise Ask(Question(text, (Answer("Erase my data", {"confirmed": True}, is_grave=True), CANCEL)))
    lock_guilds(
        step.connection, {step.call.guild, *erasure.guilds_that_know(step.connection, step.call.user)}
    )
    known = erasure.tables_that_know(step.connection, step.call.user)
    # Steps of nobody's making, numbered below zero so as to meet no interaction's id, and at random so as
    # to meet none of another erasure's: two interactions' ids can be neighbours.
    unused_ids = iter(lambda: -1 - secrets.randbits(62), None)
    for table in known:
        tables.lock_guild_of(step.connection, table)  # held already, unless it has only just met them
        for channel, news in _forget_at(step.connection, table, step.call.user, step.now).items():
            # As it is unshown, that channel soon gets it with a new board, and the next player a ping.
            entry = journal.Entry(next(unused_ids), channel, journal.NOBODY, step.now, tuple(news))
            journal.add(step.connection, table, entry, None)
    erasure.delete_pending(step.connection, step.call.user)
    clearing.note_erasure(step.connection, step.now)
    # This step's own copy of the table is now out of date, and must not be saved or shown.
    step.start_afresh(None)
    step.has_erased = True
    step.reply.private_lines.append(
        f"Erased from {counted(len(known), 'table')}. Messages already posted in Discord remain."
    )


def _forget_at(connection: Connection, table_id: int, user: int, now: int) -> dict[int, list[Event]]:
    """Returns what to tell each channel whose fight lost a seat or a cover."""
    table = tables.load_table(connection, table_id)
    if table is None:
        return {}
    news: dict[int, list[Event]] = {}
    party = tables.load_party(connection, table_id)
    theirs = {character.id for character in party.values() if character.player == user}
    left = {
        c.id: replace(c, cover=None) if c.cover == user else c for c in party.values() if c.id not in theirs
    }
    without = replace(table, gms=tuple(gm for gm in table.gms if gm != user))
    for channel in channels.in_play(connection, table_id):
        before = channel.scene(table, party)
        scene = _without(before, user, theirs)
        after = replace(channel, encounter=channel.encounter and scene.encounter, owed=scene.owed)
        if uncovered := [
            c for c in left.values() if party[c.id].cover == user and scene.encounter.seat_of(c.id)
        ]:
            text = f"The cover for {listed(each.name for each in uncovered)} has ended."
            news[channel.id] = [event(text, *uncovered)]
        if scene.seats != before.seats:
            after = replace(after, turn=channel.turn + 1, waiting_since=now)
            news.setdefault(channel.id, []).insert(0, Event("A player left the fight."))
        elif people(new_waits(before, after.scene(without, left))):  # it waited for a cover or a GM
            after = replace(after, due_at=now, reminders=UNTOLD)
        if after != channel:
            channels.save(connection, table_id, after)
    tables.save_party(connection, table_id, party, left)
    tables.save_table(connection, without)
    channels.clear_undo(connection, table_id)
    wanted = [tags.Tag("person", user), *(tags.Tag("character", id_) for id_ in theirs)]
    for entry in journal.load(connection, tags.entries_with(connection, table_id, wanted)):
        if kept := tuple(_kept(entry, user, party)):
            by = journal.ERASED if entry.user == user else entry.user
            journal.rewrite(connection, table_id, [(entry, replace(entry, user=by, events=kept))])
        else:
            journal.remove(connection, table_id, [entry])

    def names_none_of_theirs(document: str) -> bool:
        return not any(party[id_].name in QUESTION.load(document).text for id_ in theirs)

    # Someone else who is about to confirm this same command need not ask again.
    erasure.forget_at(connection, user, table_id, name_of(forget_me), names_none_of_theirs)
    return news


def _kept(entry: journal.Entry, user: int, party: Party) -> Iterator[Event]:
    """Nothing of or about the user; but a change to another's character is that player's, and stays."""
    theirs = {character.id for character in party.values() if character.player == user}
    for told in entry.events:
        names_them = user in told.players or not theirs.isdisjoint(told.characters)
        subject = party.get(told.characters[0]) if told.changes else None
        may_have_their_note = entry.user == user and (not told.changes or told.how == "spent")
        if not names_them and not may_have_their_note:
            yield told
        elif subject and subject.player != user:
            spent = ", spent" if told.how == "spent" else ""
            text = f"{subject.name}: {', '.join(map(str, told.changes))}{spent}."
            yield replace(event(text, subject), how=told.how, changes=told.changes)


def _without(fight: Fight, user: int, characters: Collection[int]) -> Fight:
    fight = seating.unseat_characters(fight, characters)
    encounter = fight.encounter
    totals = {id_: theirs for id_, theirs in encounter.totals.items() if id_ not in characters}
    gm = None if encounter.gm == user else encounter.gm
    owed = tuple(o for o in fight.owed if not {o.target.character, o.asker.character} & {*characters})
    fight = replace(fight, encounter=replace(encounter, gm=gm, totals=totals), owed=owed)
    fight = without_marks_of_the_gone(without_swings_of_the_gone(fight))
    return turns.advance(fight) if encounter.is_in_play else fight
