"""The GM's list of the fight's foes and the prepared sets, and the buttons for those sets."""

from dataclasses import replace

from bot.rules.game.parts import Button
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.commands.foes import editing, foe_panel, prepared
from bot.service.outcome import FoesPage
from bot.service.questions import CANCEL, Answer, Ask
from bot.service.registry import button, command, gm, name_of
from bot.service.step import Step
from bot.storage import tables

_GM = gm("use the prepared foes", makes_gm=False)


@command(may=gm("see the foes' numbers", makes_gm=False), only_looks=True)
def show(step: Step) -> None:
    sets = tuple(tables.load_prepared(step.connection, step.table.id))
    if not (sets or step.encounter):
        raise Refusal("There is no fight in this channel, and nothing is prepared. Start one with /deal.")
    page = foe_panel.panel(step) if step.encounter else FoesPage((), step.game)
    buttons = (
        Button("Deal in", "set-deal"),
        Button("Edit a set" if page.foes else "Edit", "set-edit"),
        Button("Forget", "set-forget"),
    )
    step.reply.page = replace(page, prepared=sets, buttons=(*page.buttons, *(buttons if sets else ())))


@button("set-deal")
@command(may=_GM)
def choose_to_deal(step: Step) -> None:
    # By name, as its package imports this one.
    raise _which_set(step, "Deal in", "bot.service.commands.fights.fights.deal", "foes")


@button("set-edit")
@command(may=_GM)
def choose_to_edit(step: Step) -> None:
    raise _which_set(step, "Edit", name_of(editing.edit_prepared), "name")


@button("set-forget")
@command(may=_GM)
def choose_to_forget(step: Step) -> None:
    raise _which_set(step, "Forget", name_of(prepared.forget), "name", is_grave=True)


def _which_set(step: Step, deed: str, runs: str, option: str, *, is_grave: bool = False) -> Ask:
    """Builds the question of which set is meant. Its answer runs a command with the name as `option`."""
    step.require_table()
    if not (known := prepared.list_names(step)):
        raise Refusal("This table has no prepared foes. /foe prepare saves some.")
    answers = [Answer(name, {option: name}, instead=runs, is_grave=is_grave) for name in known]
    return who.which([*answers, CANCEL], f"{deed} which set?")
