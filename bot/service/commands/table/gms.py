"""Who a table's GMs are."""

from dataclasses import replace

from bot.rules.game.fight import MAX_GMS, Table
from bot.rules.model.events import Event
from bot.rules.names import listed
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.commands.common.tables import ensure_table
from bot.service.questions import CANCEL, MAX_ANSWERS, Answer, Ask, Question
from bot.service.registry import OWNER, command
from bot.service.step import Step

NOBODY = 0


def announce_no_gm(table: Table) -> list[Event]:
    """Returns what to tell a table that a GM has just left: nothing, if it still has another."""
    text = "This table has no GM now. Anyone with a character here, or with Manage Server, can take the role."
    return [] if table.gms else [Event(text, is_about_table=True)]


@command("tables.set_gm", may=OWNER)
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
    is_first_claim = not step.table.gms and user == step.call.user
    if not step.call.manages_server and not is_first_claim:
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


def _who_takes_over(step: Step, user: int, name: str) -> Question:
    players = [player for player in dict.fromkeys(c.player for c in step.party.values()) if player != user]
    answers = [
        Answer(
            f"{listed((c.name for c in who.characters_of(step, player)), most=2)}'s player",
            {"successor": player},
        )
        for player in players[: MAX_ANSWERS - 2]
    ]
    text = (
        f"{name} is the last GM. Who takes over? For anyone else, add them with /table gm first. "
        "With no GM, the next person to deal or play the foes becomes one."
    )
    return Question(text, (*answers, Answer("Nobody", {"successor": NOBODY}, is_grave=True), CANCEL))
