"""Writing what a step changed."""

from dataclasses import replace

from bot.service.questions import CANCEL, QUESTION
from bot.service.step import Step
from bot.storage import channels, pending, prepared_foes, tables
from bot.storage.channels import Channel


def save_table(step: Step) -> None:
    if step.found is None or step.table != step.found.table:
        tables.save_table(step.connection, step.table, is_new=step.found is None)
    tables.save_party(step.connection, step.table.id, step.party_before, step.party)
    for each in step.prepared_changed:
        prepared_foes.save(step.connection, step.table.id, each)
    if step.undo.prepared_before:
        pending.add(
            step.connection,
            step.key("lots", step.call.id),
            step.call.user,
            step.now,
            step.undo.prepared_before,
        )
    if step.reply.follow_up:
        # The question needs no command, as each answer names its own.
        offer = QUESTION.dump(replace(step.reply.follow_up, command=CANCEL.instead))
        pending.add(step.connection, step.key("question", step.call.id), step.call.user, step.now, offer)


def with_play(step: Step) -> Channel:
    """The channel as the step leaves it."""
    old = step.channel
    new = replace(old, encounter=step.encounter, encounters_ended=step.encounters_ended, owed=step.owed)
    if step.rolls != old.rolls:
        new = replace(new, rolls=step.rolls, rolled_at=step.now)
    if not step.has_new_turn:
        return new
    # Following the interaction's id keeps it rising even past a table that is deleted and made again.
    return replace(new, turn=max(old.turn + 1, step.call.id))


def save_channel(step: Step, channel: Channel) -> None:
    if channel != step.channel:
        is_new = step.found is None or step.found.channel is None
        channels.save(step.connection, step.table.id, channel, is_new=is_new)
