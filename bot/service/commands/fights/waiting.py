"""A table that is kept waiting: reminders, skips, moves that are let go, and /turns."""

from dataclasses import replace

from bot.rules.model.events import event
from bot.rules.play import owing, waits
from bot.rules.play.waits import Wait, holding_up_the_deal, in_words, waited_for, waits_of
from bot.service.commands.common import who
from bot.service.outcome import Awaited, Reminder, TurnsPage
from bot.service.registry import ANYONE, OWNER, button, command, gm
from bot.service.step import Step
from bot.storage import channels, journal, tables
from bot.storage.channels import REMINDED, TOLD


@command(may=ANYONE)
def chase(step: Step) -> None:
    """Reminds or skips whoever is overdue.

    The clock runs it. Under the lock it may find that the turn has ended, or another process came first.
    """
    channel = step.channel
    if channel.due_at is None or channel.due_at > step.now:
        return
    step.is_overdue = True
    is_private = channels.is_private(step.connection, step.table.id, channel.id)
    step.call, fight = replace(step.call, is_private=is_private), step.scene
    lacks_board = step.encounter and channel.board_message is None
    if lacks_board or journal.load_unshown(step.connection, step.table.id, channel.id):
        return  # nobody has been told yet, so what was lost goes out instead
    if fight.on_turn and fight.is_down(fight.on_turn):
        step.reply.shows_board = True  # felled in another channel, so the fight catches up
        return
    if not (waited := waits_of(fight)):
        step.apply(owing.without_the_lapsed(fight))
    elif channel.reminders >= TOLD and (holders := holding_up_the_deal(fight)):
        for seat in holders:
            step.apply(waits.let_go(step.fight, seat, has_lapsed=True))
        _hand_over_to_the_gm(step)
    elif channel.reminders == REMINDED and _skips_itself(step, waited):
        step.apply(waits.skip(fight, "as the reminder went unanswered"))
        step.is_skip = True
        _hand_over_to_the_gm(step)
    else:
        step.reply.reminder = _reminder(step, waited)


@button("skip", "turn")
@command(may=gm("skip a turn"))
def skip(step: Step) -> None:
    step.apply(waits.skip(step.fight, "at the GM's word"))


@button("let-go", "turn", "seat")
@command(may=OWNER)
def let_go(step: Step, *, seat: int) -> None:
    holder = who.find_seat(step, seat)
    who.require_seat(step, holder, f"That card is {step.fight.name(holder)}'s. Ask their player or the GM.")
    step.apply(waits.let_go(step.fight, holder))


@command(may=ANYONE, only_looks=True)
def turns(step: Step) -> None:
    found, call = [], step.call
    for id_ in channels.tables_with_fights(step.connection, call.guild, call.user):
        table, party = tables.load_table(step.connection, id_), tables.load_party(step.connection, id_)
        for channel in channels.load_in_play(step.connection, id_):
            assert table
            fight = channel.scene(table, party)
            own = [wait for wait in waits_of(fight) if wait.person == call.user]
            chores = [each for each in owing.chores(fight) if owing.decider(fight, each) == call.user]
            if what := "; ".join(filter(None, (in_words(fight, own), owing.in_words(fight, chores)))):
                since = channel.waiting_since if own else None
                found.append(Awaited(call.guild, channel.id, channel.board_message, what, since))
    step.reply.page = TurnsPage(tuple(sorted(found, key=lambda each: each.since or 0)))


def _reminder(step: Step, waited: list[Wait]) -> Reminder:
    fight, channel, board = step.scene, step.channel, step.channel.board_message
    is_for_gm = channel.reminders == REMINDED
    told = tuple(filter(None, [fight.gm])) if is_for_gm else waited_for(waited)
    return Reminder(
        Awaited(step.call.guild, channel.id, board, in_words(fight, waited), channel.waiting_since),
        pings=told if fight.table.rules.pings else (),
        earlier=channel.reminders,
        is_for_gm=is_for_gm,
        offers_skip=is_for_gm and _has_turn(waited),
        nudge=fight.table.rules.nudge,
    )


def _has_turn(waited: list[Wait]) -> bool:
    return any(wait.kind in ("turn", "pick") and wait.seat for wait in waited)


def _skips_itself(step: Step, waited: list[Wait]) -> bool:
    seat = step.scene.on_turn
    is_players = _has_turn(waited) and seat is not None and bool(step.scene.players(seat))
    has_stopped = waits.is_round_of_skips(step.scene, step.channel.skips)
    return step.table.rules.auto_skip and is_players and not has_stopped


def _hand_over_to_the_gm(step: Step) -> None:
    """Tells the GM what is still owed, of which they would never hear once the clock starts again."""
    if owed := owing.still_open(step.fight):
        about = [step.party[each.target.character] for each in owed if each.target.character]
        step.tell(event(f"Still waiting for {owing.in_words(step.fight, owed)}. The GM can answer.", *about))
        step.reply.calls_on += filter(None, [step.fight.gm])
