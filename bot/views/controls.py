"""Buttons, menus and the ids that they carry. Posted ids outlive a release, so an action never changes."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum

import discord

from bot.rules.names import shortened

Control = discord.ui.Button[discord.ui.View] | discord.ui.Select[discord.ui.View]

MAX_BUTTONS = 10  # choices shown as buttons, which take one tap; more go in menus
_ID = re.compile(r"hc:([a-z0-9-]+)((?::[0-9]{1,19})*)")
_LARGEST = 2**63 - 1


class Action(StrEnum):
    """Each with the numbers that follow it in the id. A menu's choice is added as the last."""

    END_TURN = "act"  # turn
    PASS = "pass"  # turn, seat
    PASS_MENU = "pass-menu"  # turn, which menu
    MOVE_TWICE = "move-twice"  # turn, seat
    EXTRA_D20 = "extra-d20"  # turn, seat
    SPARE_MOVE = "move"  # turn, seat
    DEAL = "deal"  # turn
    END_FIGHT = "end"  # turn
    UNDO = "undo"  # step
    JOIN = "join"
    ADD_FOES = "foes"
    BURN_LUCK = "burn"
    BURN_ON_ROLL = "burn-on"  # roll
    HERO_POINT = "hero"
    ANSWER = "answer"  # question, answer
    OPEN_FORM = "open"  # question
    FORM = "form"  # question
    HISTORY = "history"  # page, character or 0
    HELP = "help"  # topic


def custom_id(action: Action, *numbers: int) -> str:
    return ":".join(["hc", action, *map(str, numbers)])


def read_id(text: str) -> tuple[Action, list[int]] | None:
    match = _ID.fullmatch(text)
    if not match or match[1] not in set(Action):
        return None
    numbers = [int(number) for number in match[2].split(":")[1:]]
    return (Action(match[1]), numbers) if all(number <= _LARGEST for number in numbers) else None


def button(
    label: str, action: Action, *numbers: int, style: discord.ButtonStyle = discord.ButtonStyle.secondary
) -> Control:
    return discord.ui.Button(label=shortened(label, 80), custom_id=custom_id(action, *numbers), style=style)


def menu(prompt: str, choices: Iterable[tuple[str, int]], action: Action, *numbers: int) -> Control:
    options = [discord.SelectOption(label=label, value=str(value)) for label, value in choices]
    return discord.ui.Select(placeholder=prompt, options=options, custom_id=custom_id(action, *numbers))


def view_of(*groups: Sequence[Control]) -> discord.ui.View:
    """Each group starts a new row. The view is stopped, since the router answers it and not discord.py."""
    view = discord.ui.View(timeout=None)
    rows = [group[at : at + 5] for group in groups for at in range(0, len(group), 5)]
    for number, row in enumerate(rows):
        for control in row:
            control.row = number
            view.add_item(control)
    view.stop()
    return view
