"""The GM's list of the fight's foes and the prepared sets, and the buttons for those sets."""

from dataclasses import replace
from typing import Literal

from bot.rules.game.parts import Button
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.commands.foes import editing, foe_panel, prepared
from bot.service.outcome import FoesPage
from bot.service.questions import CANCEL, Answer
from bot.service.registry import button, command, gm, name_of
from bot.service.step import Step
from bot.storage import tables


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


@button("set-deal", read=lambda: {"deed": "Deal in"})
@button("set-edit", read=lambda: {"deed": "Edit"})
@button("set-forget", read=lambda: {"deed": "Forget"})
@command(may=gm("use the prepared foes", makes_gm=False))
def choose_set(step: Step, *, deed: Literal["Deal in", "Edit", "Forget"]) -> None:
    """Asks which set a button is for. The answer runs the command that does it."""
    step.require_table()
    if not (known := prepared.list_names(step)):
        raise Refusal("This table has no prepared foes. /foe prepare saves some.")
    commands = {
        "Deal in": (
            "bot.service.commands.fights.fights.deal",
            "foes",
        ),  # by name, as that imports this package
        "Edit": (name_of(editing.edit_prepared), "name"),
        "Forget": (name_of(prepared.forget), "name"),
    }
    runs, option = commands[deed]
    answers = [Answer(name, {option: name}, instead=runs, is_grave=deed == "Forget") for name in known]
    raise who.which([*answers, CANCEL], f"{deed} which set?")
