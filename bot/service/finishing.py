"""What follows every command, in order: settle the fight, save, record, and work out what to show."""

from dataclasses import replace

from bot.rules.game.open_rolls import LoneRoll
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Event
from bot.rules.play import dealing, owing, turns
from bot.service import gm_trial, showing, timing
from bot.service.outcome import Outcome
from bot.service.questions import CANCEL, QUESTION
from bot.service.step import Step
from bot.storage import channels, journal, people, tables
from bot.storage.channels import Channel
from bot.storage.documents import REDO, Fallen, Redo, Snapshot


def finish(step: Step, is_under_way: showing.IsUnderWay) -> Outcome:
    has_changed = settle(step)
    if step.maybe_table is None:
        return showing.without_table(step)
    gm_trial.end_if_accepted(step)
    save_table(step)
    channel = _channel_after(step)
    news = showing.news(step, channel, is_under_way, has_changed=has_changed)
    timing.set_other_clocks(step)
    timing.warn_if_unable(step)
    channel = timing.with_clock(step, channel, is_new_turn=news.is_new_turn, has_changed=has_changed)
    channel = record(step, showing.with_board(step, channel, news), is_undoable=has_changed)
    _save_channel(step, channel)
    return showing.outcome(step, channel, news)


def settle(step: Step) -> bool:
    """Settles the fight, and returns whether undo has anything to take back. A bare roll leaves nothing."""
    if step.encounter and step.reply.shows_board and not step.has_changed_play:
        _catch_up(step)
    has_changed = step.has_changed_play or step.undo.settings_before is not None
    has_changed |= bool(step.prepared_changed and step.events)  # with no events, it has a quiet undo
    if step.encounter and step.doers:
        step.apply(turns.after_deed(step.fight, step.doers))
    if step.undo.is_restoring:
        return has_changed
    if step.encounter and has_changed:
        _move_on(step)
    elif step.owed and has_changed:
        step.apply(owing.without_the_lapsed(step.scene))
    if step.maybe_table and step.has_new_turn:
        step.close_rolls()
    return has_changed


def _catch_up(step: Step) -> None:
    """Brings the fight up to date with what another channel has done to its characters."""
    if step.undo.is_restoring:
        return
    settled = dealing.settle(step.fight, step.chance)
    if (settled.encounter, settled.owed) != (step.encounter, step.owed):
        step.tell(Event("The fight catches up with a change made in another channel."))
        step.apply(settled)


def _move_on(step: Step) -> None:
    before = step.scene_before
    step.apply(dealing.settle(step.fight, step.chance))
    if before is None or step.channel.encounter is None:
        return
    if step.fight.are_foes_beaten and not before.are_foes_beaten:
        step.tell(Event("No foe is left standing."))
    is_due = step.table.rules.auto_deal and dealing.is_spent(step.fight) and not dealing.is_spent(before)
    if is_due and not all(map(step.fight.is_down, step.fight.seats)):
        step.apply(dealing.deal_round(step.fight, step.chance))


def save_table(step: Step) -> None:
    if step.found is None or step.table != step.found.table:
        tables.save_table(step.connection, step.table, is_new=step.found is None)
    tables.save_party(step.connection, step.table.id, step.party_before, step.party)
    for each in step.prepared_changed:
        tables.save_prepared(step.connection, step.table.id, each)
    if step.undo.prepared_before:
        step.add_pending("lots", step.undo.prepared_before)
    if step.reply.follow_up:
        # The question needs no command, as each answer names its own.
        step.add_pending("question", QUESTION.dump(replace(step.reply.follow_up, command=CANCEL.instead)))


def _channel_after(step: Step) -> Channel:
    old = step.channel
    new = replace(old, encounter=step.encounter, encounters_ended=step.encounters_ended, owed=step.owed)
    if step.rolls != old.rolls:
        new = replace(new, rolls=step.rolls, rolled_at=step.now)
    if not step.has_new_turn:
        return new
    # Following the interaction's id keeps it rising even past a table that is deleted and made again.
    return replace(new, turn=max(old.turn + 1, step.call.id))


def _save_channel(step: Step, channel: Channel) -> None:
    if channel != step.channel:
        is_new = step.found is None or step.found.channel is None
        channels.save(step.connection, step.table.id, channel, is_new=is_new)


def record(step: Step, channel: Channel, *, is_undoable: bool) -> Channel:
    events = (*step.events, *(step.reply.rolled.events if step.reply.rolled else ()), *step.reply.after_roll)
    if not events and not step.reply.rolled:
        return channel
    call, snapshot = step.call, _snapshot(step) if is_undoable and not step.undo.is_restoring else None
    known = {*step.table.gms, *(character.player for character in step.party.values())}
    if events:
        entry = journal.Entry(call.id, channel.id, call.user, step.now, events, is_private=call.is_private)
        journal.add(step.connection, step.table.id, entry, snapshot, known, _cards_and_d20s(step))
        if call.user != journal.NOBODY and call.user_name != (step.found and step.found.caller_name):
            people.note_name(step.connection, step.table.id, call.user, call.user_name)
        if channel.steps % journal.PRUNE_EVERY == 0:
            journal.prune(step.connection, step.table.id, channel.id)
        channel = replace(channel, steps=channel.steps + 1)
    else:  # a private roll is in no history, but erasure must find it
        people.note_at_table(step.connection, step.table.id, {call.user} - known)
    if step.undo.undone:
        step.add_pending("redo", REDO.dump(Redo(*step.undo.undone, _snapshot(step))))

    if snapshot:
        return replace(channel, last_step=call.id, undo_step=call.id, barrier=None)
    undo_step, barrier = step.undo.stack if step.undo.is_restoring else (step.undo.stack[0], call.id)
    return replace(channel, last_step=call.id, undo_step=undo_step, barrier=barrier)


def _cards_and_d20s(step: Step) -> Fallen | None:
    ranks = tuple(card.rank for card in step.drawn)
    deck = step.scene.game.deck_key if ranks else ""
    return Fallen(deck, ranks, tuple(step.d20s)) if ranks or step.d20s else None


def _snapshot(step: Step) -> Snapshot:
    before, after = step.party_before, step.party
    pairs = ((before.get(id_), after.get(id_)) for id_ in {**before, **after})
    settings_before = step.undo.settings_before_gm or step.undo.settings_before
    # A lone roll that the step left alone may be closed or applied later, and undo must not take that back.
    rolls = (each for each in step.channel.rolls if not (isinstance(each, LoneRoll) and each in step.rolls))
    return Snapshot(
        encounter=step.channel.encounter,
        encounters_ended=step.channel.encounters_ended,
        characters=tuple((old, new) for old, new in pairs if old != new),
        used_chance=step.undo.rolled_a_die or _drew_a_card(step.channel.encounter, step.encounter),
        settings=(settings_before, step.settings) if settings_before else None,
        barrier=step.channel.barrier,
        owed=step.channel.owed,
        rolls=(*rolls, *step.undo.closed_rolls_before.values()),
        voids_rolls=step.undo.voids_rolls,
    )


def _drew_a_card(before: Encounter | None, after: Encounter | None) -> bool:
    drawn_before = (before.round, before.deck.drawn) if before else (0, 0)
    return after is not None and (after.round, after.deck.drawn) != drawn_before
