"""Each fight's clock: since when it has waited, and when it is next due a reminder."""

from dataclasses import replace

from bot.rules.model import house_rules
from bot.rules.play.waits import new_waits, waited_for, waits_of
from bot.service.step import Step
from bot.storage import channels
from bot.storage.channels import GM_TOLD, TOLD, UNTOLD, Channel

CANNOT_REMIND = (
    "I can't post here unasked, so this channel gets no reminders. Give me View Channel, Send Messages "
    "(in a thread, Send Messages in Threads), Embed Links and Attach Files. In a private thread, add me. "
    "If this server has only my commands, invite the bot itself."
)
NEEDS_THE_BOT = (
    "Reminders need the bot in a server. Here I can only answer commands and buttons, so none is sent."
)


def with_clock(step: Step, channel: Channel, *, is_new_turn: bool, has_changed: bool) -> Channel:
    """Returns the channel with its clock set. Saved with the rest, it costs a turn no statement."""
    if step.scene.encounter.is_lobby and not step.owed:
        return replace(channel, waiting_since=None, due_at=None, reminders=TOLD, skips=0)
    due_at = house_rules.due_after(step.now, step.table.rules.nudge)
    if step.reply.reminder:
        sent = channel.reminders + 1
        return replace(channel, due_at=due_at if sent < GM_TOLD else None, reminders=sent)
    is_new = channel.turn != step.channel.turn or (
        has_changed and (channel.waiting_since is None or bool(new_waits(step.scene_before, step.scene)))
    )
    has_played = has_changed or step.reply.rolled is not None
    # Someone else's doings buy the silent no time.
    is_astir = has_played and (channel.due_at is None or step.call.user in waited_for(waits_of(step.scene)))
    if is_new or is_new_turn or is_astir or step.is_overdue or _has_new_timing(step):
        channel = replace(channel, due_at=due_at, reminders=TOLD)
    since = step.now if is_new else channel.waiting_since
    return replace(channel, waiting_since=since, skips=_skips(step, has_played=has_played))


def set_other_clocks(step: Step) -> None:
    """Resets the clocks of the table's other fights, which share its rules, GMs and characters."""
    if step.found is None:
        return
    before, table, party = step.found.table, step.table, step.party
    if _has_new_timing(step):
        dealt = [each.id for each in step.fights_elsewhere if each.encounter and not each.encounter.is_lobby]
        due_at = house_rules.due_after(step.now, table.rules.nudge)
        channels.restart_clocks(step.connection, table.id, dealt, step.now, due_at)
    has_changed_hands = any(party.get(id_, c).runner != c.runner for id_, c in step.party_before.items())
    if not has_changed_hands and (before.gms, before.rules.auto_deal) == (table.gms, table.rules.auto_deal):
        return
    for other in step.fights_elsewhere:
        was, now = other.scene(before, step.party_before), other.scene(table, party)
        if waited_for(new_waits(was, now)):
            channels.set_clock(step.connection, table.id, other.id, step.now, UNTOLD, other.turn)


def warn_if_unable(step: Step) -> None:
    """Warns that reminders can't be posted here, as the rules are set and as a fight starts."""
    is_start = step.found is None or (step.encounter and not step.channel.encounter)
    is_unable = step.table.rules.nudge != house_rules.OFF and not step.call.may_post
    before = step.undo.settings_before
    is_setting = before and before.counters == step.table.counters  # and not counting or spending
    if is_unable and (is_setting or is_start):
        step.reply.private_lines.append(NEEDS_THE_BOT if step.call.needs_user_install else CANNOT_REMIND)


def _has_new_timing(step: Step) -> bool:
    old, new = (step.found.table if step.found else step.table).rules, step.table.rules
    return (old.nudge, old.auto_skip) != (new.nudge, new.auto_skip)


def _skips(step: Step, *, has_played: bool) -> int:
    """Counts the skips since a player last played. A GM who runs foes for an empty table is no player."""
    is_player = any(step.call.user in step.scene.players(seat) for seat in step.scene.seats)
    is_new_fight = step.encounters_ended != step.channel.encounters_ended
    if (has_played and is_player) or is_new_fight or _has_new_timing(step):
        return 0
    return step.channel.skips + step.is_skip
