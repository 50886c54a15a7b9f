"""What follows every command, in order: settle the fight, save, record, and work out what to show."""

from bot.service import gm_trial, recording, saving, settling, showing, timing
from bot.service.outcome import Outcome
from bot.service.step import Step


def finish(step: Step, is_under_way: showing.IsUnderWay) -> Outcome:
    has_changed = settling.settle(step)
    if step.maybe_table is None:
        return showing.without_table(step)
    gm_trial.end_if_accepted(step)
    saving.save_table(step)
    channel = saving.with_play(step)
    news = showing.news(step, channel, is_under_way, has_changed=has_changed)
    timing.set_other_clocks(step)
    timing.warn_if_unable(step)
    channel = timing.with_clock(step, channel, is_new_turn=news.is_new_turn, has_changed=has_changed)
    channel = recording.record(step, showing.with_board(step, channel, news), is_undoable=has_changed)
    saving.save_channel(step, channel)
    return showing.outcome(step, channel, news)
