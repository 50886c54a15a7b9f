"""Journalling a step, with what it overwrote."""

from dataclasses import replace

from bot.rules.game.open_rolls import LoneRoll
from bot.rules.model.encounter import Encounter
from bot.service.step import Step
from bot.storage import journal, pending
from bot.storage.channels import Channel
from bot.storage.documents import REDO, Fallen, Redo, Snapshot


def record(step: Step, channel: Channel, *, is_undoable: bool) -> Channel:
    events = (*step.events, *(step.reply.rolled.events if step.reply.rolled else ()))
    if not events and not step.reply.rolled:
        return channel
    call, snapshot = step.call, _snapshot(step) if is_undoable and not step.undo.is_restoring else None
    if events:
        entry = journal.Entry(call.id, channel.id, call.user, step.now, events, is_private=call.is_private)
        known = {*step.table.gms, *(character.player for character in step.party.values())}
        journal.add(step.connection, step.table.id, entry, snapshot, known, _fallen(step))
        if channel.steps % journal.PRUNE_EVERY == 0:
            journal.prune(step.connection, step.table.id, channel.id)
        channel = replace(channel, steps=channel.steps + 1)
    if step.undo.undone:
        redo = REDO.dump(Redo(*step.undo.undone, _snapshot(step)))
        pending.add(step.connection, step.key("redo", call.id), call.user, step.now, redo)

    if snapshot:
        return replace(channel, last_step=call.id, undo_step=call.id, barrier=None)
    undo_step, barrier = step.undo.stack if step.undo.is_restoring else (step.undo.stack[0], call.id)
    return replace(channel, last_step=call.id, undo_step=undo_step, barrier=barrier)


def _fallen(step: Step) -> Fallen | None:
    ranks = tuple(card.rank for card in step.drawn)
    return Fallen(step.game.key if ranks else "", ranks, tuple(step.d20s)) if ranks or step.d20s else None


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
    )


def _drew_a_card(before: Encounter | None, after: Encounter | None) -> bool:
    drawn_before = (before.round, before.deck.drawn) if before else (0, 0)
    return after is not None and (after.round, after.deck.drawn) != drawn_before
