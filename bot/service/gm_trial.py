"""A GM who took the role among other people's characters is on trial, until a player plays a turn.

Nothing tells a new GM from a passer-by, so until then they can run the game but take nobody's character.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.rules.model.characters import Character
from bot.rules.refusal import Refusal
from bot.service.step import Step, manager_of


def check_nothing_is_taken(step: Step, changes: Iterable[tuple[Character | None, Character | None]]) -> None:
    """Refuses a GM on trial who would erase another's character, or give it a new player.

    `changes` has each character as it was, and as it would be.
    """
    table, call = step.maybe_table, step.call
    if not (table and table.is_gm_on_trial and call.user in table.gms) or call.manages_server:
        return
    for before, after in changes:
        if before is None or before.player == call.user:
            continue
        if after is None or (after.player != before.player and not before.is_offered):
            raise Refusal(
                f"{before.name} is someone else's, and a new GM can't erase or take a character until a "
                f"player has played a turn. Ask their player, or {manager_of(call.guild)}."
            )


def end_if_accepted(step: Step) -> None:
    """Ends the trial when a player who stays in the fight ends a turn."""
    user, before, after = step.call.user, step.channel.encounter, step.encounter
    if not step.table.is_gm_on_trial or user in step.table.gms or not (before and after):
        return
    seated = set(before.characters) & set(after.characters)
    if before.turn != after.turn and any(step.party[id_].player == user for id_ in seated):
        step.table = replace(step.table, is_gm_on_trial=False)
