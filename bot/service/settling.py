"""Bringing the fight to rest after a step: cards that are owed, the next turn, and `auto-deal`."""

from bot.rules.model.events import Event
from bot.rules.play import dealing, owing, turns
from bot.service.step import Step


def settle(step: Step) -> bool:
    """Whether the step has changed anything that undo should take back. A bare roll has not."""
    if step.encounter and step.reply.shows_board and not step.has_changed_play:
        _catch_up(step)
    has_changed = step.has_changed_play or step.undo.settings_before is not None
    if step.encounter and step.doers:
        step.apply(turns.after_deed(step.fight, step.doers))
    if step.encounter and has_changed and not step.undo.is_restoring:
        _move_on(step)
    elif step.owed and has_changed and not step.undo.is_restoring:
        step.apply(owing.without_the_lapsed(step.scene))
    if step.maybe_table and step.has_new_turn and not step.undo.is_restoring:
        step.close_rolls()
    return has_changed


def _catch_up(step: Step) -> None:
    """With what another channel has done to this fight's characters."""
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
    is_newly_spent = (
        step.table.rules.auto_deal and dealing.is_spent(step.fight) and not dealing.is_spent(before)
    )
    if is_newly_spent and not all(map(step.fight.is_down, step.fight.seats)):
        step.apply(dealing.deal_round(step.fight, step.chance))
