"""Finishing a step: settling the fight, saving what changed, and working out what the table must see."""

from collections.abc import Callable
from dataclasses import replace

from bot.rules import dealing, rolls
from bot.rules.encounter import Encounter
from bot.rules.events import Event, with_note
from bot.rules.fight import Fight
from bot.service.outcome import Board, OldBoard, Outcome, Receipt, Rolled
from bot.service.step import Step
from bot.storage import channels, journal, pending, tables
from bot.storage.channels import Channel
from bot.storage.documents import ROLL, Snapshot

MAX_MISSED = 100  # sentences; /history has the rest


def finish(step: Step, is_under_way: Callable[[int], bool]) -> Outcome:
    """`is_under_way` tells whether another step's reply is being posted at this moment."""
    if step.encounter and not step.is_undo and (step.has_changed_play or step.shows_board):
        _settle(step)
    outcome = Outcome(
        events=tuple(step.events), rolled=step.rolled, asides=tuple(step.asides), page=step.page
    )
    if step.maybe_table is None:
        return replace(outcome, old_board=_old_board(step) if step.channel.encounter else None)
    _save_table(step)

    missed = _missed(step, is_under_way)
    is_board_lost = bool(missed) or _is_board_unposted(step.channel, is_under_way)
    has_news = step.has_changed_play or step.shows_board or step.is_undo or is_board_lost
    channel = _with_play(step)
    if has_news and (step.encounter or step.channel.encounter):
        channel = replace(channel, board_step=step.call.id, board_message=None)
        outcome = replace(outcome, old_board=_old_board(step))
    events = (*step.events, *_roll_events(step.rolled))
    if events:
        channel = _record(step, channel, events)
    if channel != step.channel:
        is_new = step.found is None or step.found.channel is None
        channels.save(step.connection, step.table.id, channel, is_new=is_new)

    if has_news and step.encounter:
        is_new_turn = channel.turn != step.channel.turn or is_board_lost
        outcome = replace(outcome, board=Board(step.fight, channel.turn, channel.undo_step, is_new_turn))
    shown = (*(entry.step for entry in missed), *([step.call.id] if events else []))
    return replace(
        outcome,
        missed=tuple(event for entry in missed for event in entry.events)[-MAX_MISSED:],
        receipt=Receipt(step.table.id, channel.id, step.call.id, shown) if shown or outcome.board else None,
    )


def _settle(step: Step) -> None:
    before = step.channel.encounter
    step.fight = dealing.settle(step.fight, step.chance)
    if before is None or not step.table.rules.auto_deal or not dealing.is_spent(step.fight):
        return
    was_spent = dealing.is_spent(Fight(step.table, step.party_before, before))
    if not was_spent and not all(map(step.fight.is_down, step.fight.seats)):
        step.fight = dealing.deal_round(step.fight, step.chance)


def _save_table(step: Step) -> None:
    if step.found is None or step.table != step.found.table:
        tables.save_table(step.connection, step.table, is_new=step.found is None)
    tables.save_party(step.connection, step.table.id, step.party_before, step.party)
    if step.rolled and step.game.has_luck:
        key, document = step.key("roll", step.call.id), ROLL.dump(step.rolled.roll)
        pending.add(step.connection, key, step.table.id, step.call.user, step.now, document)


def _missed(step: Step, is_under_way: Callable[[int], bool]) -> list[journal.Entry]:
    if step.found is None or not step.found.has_unshown:
        return []
    unshown = journal.unshown(step.connection, step.table.id, step.call.channel)
    return [entry for entry in unshown if not is_under_way(entry.step)]


def _is_board_unposted(channel: Channel, is_under_way: Callable[[int], bool]) -> bool:
    is_missing = channel.encounter is not None and channel.board_message is None
    return is_missing and not is_under_way(channel.board_step or 0)


def _with_play(step: Step) -> Channel:
    old = step.channel
    new = replace(old, encounter=step.encounter, encounters_ended=step.encounters_ended)
    if _turn_of(new) == _turn_of(old):
        return new
    # Following the interaction's id keeps it rising even past a table that is deleted and made again.
    return replace(new, turn=max(old.turn + 1, step.call.id))


def _turn_of(channel: Channel) -> object:
    return channel.encounters_ended, channel.encounter and channel.encounter.turn


def _record(step: Step, channel: Channel, events: tuple[Event, ...]) -> Channel:
    snapshot = _snapshot(step) if step.has_changed_play and not step.is_undo else None
    entry = journal.Entry(step.call.id, channel.id, step.call.user, step.now, events)
    journal.add(step.connection, step.table.id, entry, snapshot)
    if channel.steps % journal.PRUNE_EVERY == 0:
        journal.prune(step.connection, step.table.id, channel.id)
    undo_step = step.call.id if snapshot else channel.undo_step
    return replace(channel, steps=channel.steps + 1, last_step=step.call.id, undo_step=undo_step)


def _snapshot(step: Step) -> Snapshot:
    before, after = step.party_before, step.party
    pairs = ((before.get(id_), after.get(id_)) for id_ in {**before, **after})
    return Snapshot(
        format=1,
        encounter=step.channel.encounter,
        encounters_ended=step.channel.encounters_ended,
        characters=tuple((old, new) for old, new in pairs if old != new),
        roll=step.roll_before,
        used_chance=step.rolled_a_die or _drew_a_card(step.channel.encounter, step.encounter),
    )


def _drew_a_card(before: Encounter | None, after: Encounter | None) -> bool:
    drawn_before = (before.round, before.deck.drawn) if before else (0, 0)
    return after is not None and (after.round, after.deck.drawn) != drawn_before


def _old_board(step: Step) -> OldBoard:
    old = _opening(step.channel.encounter, step.channel.encounters_ended)
    is_redrawn = step.is_undo or old == _opening(step.encounter, step.encounters_ended)
    return OldBoard(step.channel.board_message, stays=old is not None and not is_redrawn)


def _opening(encounter: Encounter | None, number: int) -> tuple[int, int] | None:
    return (number, encounter.round) if encounter and encounter.is_opening else None


def _roll_events(rolled: Rolled | None) -> list[Event]:
    if rolled is None or rolled.roll.private:
        return []
    roll = rolled.roll
    text = f"{rolled.name} rolled {roll.throw} = {roll.total} {rolls.verdict(roll, rolled.game)}".rstrip()
    characters = () if roll.character is None else (roll.character,)
    return [Event(with_note(f"{text}.", rolled.note), characters, (roll.player,))]
