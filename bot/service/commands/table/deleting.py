"""Deleting a whole table, for good."""

from bot.rules.model.events import Event
from bot.rules.names import counted
from bot.rules.refusal import Refusal
from bot.service import gm_trial
from bot.service.questions import CANCEL, Answer, Ask, Question
from bot.service.registry import OWNER, command
from bot.service.step import Step
from bot.storage import clearing


@command("erasure.delete_table", may=OWNER)
def delete_table(step: Step, *, confirmed: int | None = None) -> None:
    """`confirmed` is the table that the question was about."""
    table = step.table
    if table.gms and not step.call.manages_server:
        step.require_gm("delete the table", makes_gm=False)
    elif not step.call.manages_server and any(c.player != step.call.user for c in step.party.values()):
        raise Refusal(
            "This table has no GM, and holds other people's characters. Ask someone with Manage Server."
        )
    gm_trial.check_nothing_is_taken(step, ((character, None) for character in step.party.values()))
    if confirmed != table.id:
        whose = (
            "this table"
            if table.id == step.call.channel
            else "the table that this thread shares with its channel"
        )
        text = (
            f"Erase {whose}, with its {counted(len(step.party), 'character')}, fights and history? "
            "That can't be undone. /table export saves the characters first."
        )
        raise Ask(Question(text, (Answer("Erase the table", {"confirmed": table.id}, is_grave=True), CANCEL)))
    step.erase_table()
    clearing.note_erasure(step.connection, step.now)
    step.tell(Event(f"{step.call.user_name} erased this table. /deal starts a new one."))
