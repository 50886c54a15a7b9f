"""Taking back a channel's last step, and putting it back."""

from dataclasses import fields, replace

from bot.games import fields_for
from bot.rules import names
from bot.rules.game.edits import describe_edit
from bot.rules.game.open_rolls import LoneRoll
from bot.rules.game.parts import Button
from bot.rules.model.events import Event, How, event
from bot.rules.names import shortened
from bot.rules.play.reports import differences
from bot.rules.refusal import Refusal
from bot.service import gm_trial
from bot.service.commands.common import who
from bot.service.commands.common.seats import check_not_seated_elsewhere, check_room_for_a_fight
from bot.service.commands.foes import prepared
from bot.service.commands.rolls import lone_rolls
from bot.service.questions import CANCEL, Answer, Ask, Question
from bot.service.registry import OWNER, button, command
from bot.service.step import Step
from bot.storage import journal, pending, tables
from bot.storage.documents import REDO, Settings, Snapshot

_BY_HAND = "So that step can't be undone; put it right by hand."


@button("undo", "expected")
@command(may=OWNER)
def undo(step: Step, *, expected: int | None = None, past: int | None = None) -> None:
    """Takes back the channel's last step.

    `expected` is the step that a button was drawn for; `past` a later one that the GM will leave.
    """
    if expected is None and step.maybe_table and prepared.take_back(step):
        return
    if expected is not None and expected != step.channel.undo_step:
        raise Refusal(
            "That Undo is for an earlier step, so nothing was changed. Use the newest board, or /undo."
        )
    top = journal.pop(step.connection, step.table.id, step.call.channel)
    if top is None:
        cause = "There is nothing to undo in this channel."
        if step.channel.barrier:
            cause = f"{_describe_barrier(step)} There is nothing to undo before it."
        raise Refusal(f"{cause} /history shows what has happened.")
    entry, snapshot, below = top
    if step.channel.barrier not in (None, past):
        _ask_to_reach_past(step, entry)
    _check_may_undo(step, entry, snapshot)

    step.tell(_announcement("Undone", entry))
    for own in (*lone_rolls.made_by(step, entry.step)[1:], step.lone_roll(entry.step)):  # such as a spell's
        step.replace_roll(own, None)
    prepared.swap_back(step, entry.step)
    _restore(step, _keeping_a_gm_in_use(step, snapshot), "undone")
    step.undo.stack, step.undo.undone = (below, snapshot.barrier), (entry.step, snapshot)
    step.reply.buttons.append(Button("Redo", "redo", (step.call.id,), lasts="step"))
    if not step.table.has_had_gm and step.found and step.found.table.has_had_gm:
        choice = "" if step.party else ", and chooses the game"
        step.tell(Event(f"Whoever next types /deal becomes the GM{choice}."))
    elif step.channel.encounter and not step.encounter:
        step.reply.buttons.append(Button("New fight", "start", is_likely=True, lasts="step"))


@button("redo", "undo_step")
@command(may=OWNER)
def redo(step: Step, *, undo_step: int) -> None:
    key = step.key("redo", undo_step)
    document = pending.get(step.connection, key, step.now)
    if document is None or step.channel.last_step != undo_step:
        raise Refusal("Play has gone on since that undo, so nothing was changed. Do the step again instead.")
    if not who.is_gm(step) and not pending.get(step.connection, key, step.now, step.call.user):
        raise Refusal("That undo was someone else's. Ask them or the GM to put the step back.")
    saved = REDO.load(document)
    entry = journal.put_back(step.connection, step.table.id, saved.step, saved.back)
    if entry is None:
        raise Refusal("That step has left the history. Do it again instead.")
    pending.remove(step.connection, key)
    step.tell(_announcement("Put back", entry))
    _restore(step, saved.forward, "redone")
    prepared.swap_back(step, saved.step)
    if saved.back.voids_rolls:
        step.void_rolls()
    step.undo.stack = (saved.step, saved.forward.barrier)


def _ask_to_reach_past(step: Step, entry: journal.Entry) -> None:
    """Lets only a GM undo past a roll. Else a player could spend points, see it, and take them back."""
    cause, before = _describe_barrier(step), _quote(entry)
    if not who.is_gm(step):
        raise Refusal(f"{cause} Only a GM can undo the step before it: {before}")
    answer = Answer("Undo that", {"expected": entry.step, "past": step.channel.barrier}, is_grave=True)
    raise Ask(Question(f"{cause} Undo the step before it instead? {before}", (answer, CANCEL)))


def _describe_barrier(step: Step) -> str:
    entry = journal.load_entry(step.connection, step.table.id, step.channel.barrier or 0)
    if entry is None:  # private, or erased
        return "The last thing here was a roll, and a roll can't be undone."
    what = "A roll" if any(event.is_roll for event in entry.events) else "The last step"
    return f"{what} can't be undone: {_quote(entry)}"


def _check_may_undo(step: Step, entry: journal.Entry, snapshot: Snapshot) -> None:
    if entry.user != step.call.user:
        gm_trial.check_nothing_is_taken(step, ((after, before) for before, after in snapshot.characters))
    if who.is_gm(step):
        return
    was_passed_over = entry.user == journal.NOBODY and step.call.user in entry.events[0].players
    if entry.user != step.call.user and not was_passed_over:
        raise Refusal("The last step here was someone else's. Ask them or the GM to undo it.")
    if snapshot.used_chance:
        raise Refusal("That step drew a card or rolled a die, so only a GM can undo it. Ask yours.")
    if snapshot.settings and snapshot.settings[0].counters == snapshot.settings[1].counters:
        before, after = snapshot.settings
        has_stepped_down = entry.user in before.gms and entry.user not in after.gms
        if not has_stepped_down and not (step.call.manages_server and before.rules == after.rules):
            raise Refusal("Only a GM can undo a change to the table. Ask yours.")


def _keeping_a_gm_in_use(step: Step, snapshot: Snapshot) -> Snapshot:
    """Leaves a first GM in place if the table has come to rest on them, or their foes would be anyone's."""
    if snapshot.settings is None or snapshot.settings[0].has_had_gm:
        return snapshot
    before, after = snapshot.settings
    has_foes = step.fights_elsewhere or tables.prepared_names(step.connection, step.table.id)
    if not after.has_had_gm or (step.table.gms == after.gms and not has_foes):
        return snapshot
    step.reply.private_lines.append(
        "The GMs stay as they are, as there are other GMs, fights or prepared foes. /table gm changes them."
    )
    return replace(snapshot, settings=(replace(before, gms=after.gms, has_had_gm=True), after))


def _headline(entry: journal.Entry) -> Event:
    """Returns the event to quote: the blow, rather than what led up to it."""
    events = [told for told in entry.events if not told.is_about_table] or entry.events
    return next((told for told in events if told.working or told.is_roll), events[0])


def _quote(entry: journal.Entry) -> str:
    return f"“{shortened(_headline(entry).text, 300)}”"


def _announcement(verb: str, entry: journal.Entry) -> Event:
    """Builds the event that quotes a step, and so carries the same people for erasure."""
    first = _headline(entry)
    players = tuple(dict.fromkeys((*first.players, entry.user)))
    text = f"{verb}: {_quote(entry)}"
    return Event(text, first.characters, players, is_quote=True, mentions=first.mentions)


def _restore(step: Step, snapshot: Snapshot, how: How) -> None:
    _check_untouched(step, snapshot)
    if snapshot.encounter and not step.encounter:
        check_room_for_a_fight(step)
    step.undo.is_restoring = True
    if snapshot.encounters_ended < step.encounters_ended and snapshot.encounter:
        step.tell(Event(f"The {'lobby is open' if snapshot.encounter.is_lobby else 'fight is on'} again."))
    elif snapshot.encounters_ended > step.encounters_ended and step.encounter:
        step.tell(Event(f"The {'lobby is closed' if step.encounter.is_lobby else 'fight has ended'} again."))
    step.encounter, step.owed = snapshot.encounter, snapshot.owed
    step.encounters_ended = snapshot.encounters_ended
    _restore_characters(step, snapshot, how)
    _check_whole(step)
    if snapshot.settings:
        _restore_settings(step, *snapshot.settings)
    _restore_rolls(step, snapshot)
    if before := step.scene_before:
        step.tell(*differences(before, step.scene))


def _check_untouched(step: Step, snapshot: Snapshot) -> None:
    for before, after in snapshot.characters:
        if after is not None and step.party.get(after.id) != after:
            raise Refusal(f"{(before or after).name} has since been changed in another channel. {_BY_HAND}")
    made = [after for before, after in snapshot.characters if before is None and after is not None]
    check_not_seated_elsewhere(step, made, _BY_HAND)


def _restore_characters(step: Step, snapshot: Snapshot, how: How) -> None:
    for before, after in snapshot.characters:
        if before and after:
            step.update(before, *describe_edit(after, before, how, fields_for(step.game)))
    back = [before for before, after in snapshot.characters if before and not after]
    gone = [after for before, after in snapshot.characters if after and not before]
    party = {**step.party, **{character.id: character for character in back}}
    step.party = {id_: party[id_] for id_ in sorted(party.keys() - {character.id for character in gone})}
    for verb, characters in (("Back", back), ("Gone again", gone)):
        if characters:
            step.tell(event(f"{verb}: {names.listed(c.name for c in characters)}.", *characters))


def _restore_rolls(step: Step, snapshot: Snapshot) -> None:
    """Puts back the attacks and saves as they were, and the lone rolls that the step changed."""
    if step.has_new_turn:
        step.close_rolls()
    lone = [each for each in step.rolls if isinstance(each, LoneRoll)]
    others = [each for each in snapshot.rolls if not isinstance(each, LoneRoll)]
    step.rolls = tuple(sorted((*lone, *others), key=lambda each: each.id))
    for before in (each for each in snapshot.rolls if isinstance(each, LoneRoll)):
        now = step.lone_roll(*before.id)
        step.replace_roll(now, before)
        is_changed = now is None or replace(now, is_closed=before.is_closed) != before  # not just reopened
        if is_changed and not snapshot.voids_rolls:  # which left each roll its own buttons
            step.reply.built_on.add(before.step)
            step.reply.buttons += () if before.roll.private else lone_rolls.buttons_under(step, before)


def _restore_settings(step: Step, before: Settings, after: Settings) -> None:
    changed = [f.name for f in fields(Settings) if getattr(before, f.name) != getattr(after, f.name)]
    if any(getattr(step.settings, name) != getattr(after, name) for name in changed):
        raise Refusal(f"What that step changed at the table has since been changed again. {_BY_HAND}")
    step.change_settings(replace(step.settings, **{name: getattr(before, name) for name in changed}))


def _check_whole(step: Step) -> None:
    """Refuses if another channel has removed a seated character, or used a name again."""
    if step.encounter and not set(step.encounter.characters) <= step.party.keys():
        raise Refusal(f"One of that fight's characters has since been removed in another channel. {_BY_HAND}")
    seen = set()
    for character in step.party.values():
        if names.key(character.name) in seen:
            raise Refusal(
                f"The name {character.name} has been taken again. Rename that character, then undo."
            )
        seen.add(names.key(character.name))
