"""Who a table's GMs are."""

from dataclasses import replace

from bot.rules.game.fight import MAX_GMS, Table
from bot.rules.model.events import Event
from bot.rules.names import listed
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.commands.common.tables import ensure_table
from bot.service.outcome import BECOME_GM
from bot.service.questions import CANCEL, MAX_ANSWERS, Answer, Ask, Question
from bot.service.registry import OWNER, button, command
from bot.service.step import Step, who_may_become_gm

NOBODY = 0


def announce_no_gm(table: Table) -> list[Event]:
    """Returns what to tell a table that a GM has just left: nothing, if it still has another."""
    text = f"This table has no GM now. {who_may_become_gm(table.guild)}"
    return [] if table.gms else [Event(text, is_about_table=True)]


@button(BECOME_GM.action)
@command(may=OWNER)
def become_gm(step: Step) -> None:
    """Makes the caller the GM of a table that has none."""
    if step.table.gms:
        raise Refusal("This table has a GM now, so nothing was changed. /table rules says who.")
    is_offered = step.call.manages_server or who.characters_of(step, step.call.user)
    if step.table.has_lost_its_gm and not is_offered:
        advice = who_may_become_gm(step.call.guild)
        raise Refusal(f"You have no character at this table, so you can't be its GM. {advice}")
    step.change_settings(replace(step.settings, gms=(step.call.user,)))
    step.announce_caller_as_gm()


@command(may=OWNER)
def set_gm(
    step: Step,
    *,
    user: int,
    name: str,
    remove: bool = False,
    game: str | None = None,
    successor: int | None = None,
) -> None:
    ensure_table(step, game)
    if not step.table.gms and user == step.call.user and not remove:
        become_gm(step)
        return
    if not step.call.manages_server:
        step.require_gm("add or remove GMs")
    gms = step.table.gms
    if remove and user not in gms:
        raise Refusal(f"{name} is not a GM here. /table rules lists those who are.")
    if not remove and user in gms:
        raise Refusal(f"{name} is already a GM here. Add remove:True to take that away.")
    if not remove and len(gms) >= MAX_GMS:
        raise Refusal(f"A table has at most {MAX_GMS} GMs. Remove one first.")
    if remove and len(gms) == 1 and successor is None:
        raise Ask(_who_takes_over(step, user, name))

    step.tell(Event(f"{name} is {'no longer' if remove else 'now'} a GM.", players=(user,)))
    gms = tuple(gm for gm in gms if gm != user) if remove else (*gms, user)
    if successor and successor not in gms:
        gms = (*gms, successor)
        step.tell(Event(f"<@{successor}> is now a GM.", players=(successor,), mentions=(successor,)))
    step.change_settings(replace(step.settings, gms=gms))
    step.tell(*announce_no_gm(step.table))


def _who_takes_over(step: Step, user: int, name: str) -> Question:
    players = [player for player in dict.fromkeys(c.player for c in step.party.values()) if player != user]
    answers = []
    for player in players[: MAX_ANSWERS - 2]:
        theirs = listed((c.name for c in who.characters_of(step, player)), most=2)
        answers.append(Answer(f"{theirs}'s player", {"successor": player}))
    text = (
        f"{name} is the last GM. Who takes over? For anyone else, add them with /table gm first. "
        "With nobody, the role is offered to the players."
    )
    return Question(text, (*answers, Answer("Nobody", {"successor": NOBODY}, is_grave=True), CANCEL))
