"""Buttons, menus and the ids that they carry."""

import re
from collections.abc import Iterable, Sequence

import discord

from bot.rules.game.parts import Button
from bot.service import taps
from bot.service.questions import MAX_ANSWERS
from bot.service.registry import CLICKS
from bot.views.text import truncate

Control = discord.ui.Button[discord.ui.View] | discord.ui.Select[discord.ui.View]

MAIN = discord.ButtonStyle.primary
_PLAIN = discord.ButtonStyle.secondary
MAX_BUTTONS = 10  # choices shown as buttons, which take one tap; more go in menus
_ROWS = 5
_ID = re.compile(r"hc:([a-z0-9-]+)((?::[0-9]{1,19})*)")
_LARGEST = 2**63 - 1
# For the actions that do not explain themselves.
_PLAIN_LABELS = {"act": "End turn", "end": "End fight", "owed": "Answer", "foes": "Add foes", "panel": "Foes"}


def gives_way(message: discord.Message) -> bool:
    """Returns whether this is a private question or page, which its answer replaces. A private roll stays."""
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    ids = (read_id(control.custom_id or "") for row in rows for control in row.children)
    passing = {"answer", "open", *(action for action, click in CLICKS.items() if click.gives_way)}
    return message.flags.ephemeral and any(id_ and id_[0] in passing for id_ in ids)


def custom_id(action: str, *numbers: int) -> str:
    return ":".join(["hc", action, *map(str, numbers)])


def read_id(text: str) -> tuple[str, list[int]] | None:
    match = _ID.fullmatch(text)
    if not match:
        return None
    numbers = [int(number) for number in match[2].split(":")[1:]]
    return (match[1], numbers) if all(number <= _LARGEST for number in numbers) else None


def button(label: str, action: str, *numbers: int, style: discord.ButtonStyle = _PLAIN) -> Control:
    return discord.ui.Button(label=truncate(label, 80), custom_id=custom_id(action, *numbers), style=style)


def buttons_of(wanted: Iterable[Button]) -> list[Control]:
    return [
        button(each.label, each.action, *each.numbers, style=MAIN if each.is_likely else _PLAIN)
        for each in wanted
    ]


def view_for(rows: taps.Rows) -> discord.ui.View:
    groups: list[list[Control]] = []
    for row in rows:
        groups += _picks(row) if row[0].action == taps.PICK else [buttons_of(row)]
    return view_of(*groups)


def _picks(picks: Sequence[Button]) -> list[list[Control]]:
    if len(picks) <= MAX_BUTTONS:
        return [buttons_of(each._replace(label=f"→ {each.label}") for each in picks)]
    choices, turn = [(each.label, each.numbers[-1]) for each in picks], picks[0].numbers[0]
    pages = [choices[at : at + MAX_ANSWERS] for at in range(0, len(choices), MAX_ANSWERS)]
    return [
        [menu("Who is next? (more)" if at else "Who is next?", page, "pass-menu", turn, at)]
        for at, page in enumerate(pages)
    ]


def menu(prompt: str, choices: Iterable[tuple[str, int]], action: str, *numbers: int) -> Control:
    options = [discord.SelectOption(label=truncate(label, 100), value=str(value)) for label, value in choices]
    return discord.ui.Select(
        placeholder=truncate(prompt, 150), options=options, custom_id=custom_id(action, *numbers)
    )


def view_of(*groups: Sequence[Control]) -> discord.ui.View:
    """Makes a view with a row for each group, if there is room. It is stopped, as the router answers it."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(_rows([list(group) for group in groups if group])):
        for control in row:
            control.row = number
            view.add_item(control)
    view.stop()
    return view


def with_plain_labels(view: discord.ui.View) -> discord.ui.View:
    """Labels each control by its action, and so by nothing that anyone typed. Several alike are numbered.

    A question's answers are left out, as choosing among them would be a guess.
    """
    controls = [each for each in view.children if isinstance(each, discord.ui.Button | discord.ui.Select)]
    ids = [(each, id_) for each in controls if (id_ := read_id(each.custom_id or "")) and id_[0] != "answer"]
    actions = [action for _, (action, _) in ids]
    plain: list[list[Control]] = [[]]
    for at, (control, (action, numbers)) in enumerate(ids):
        label = _PLAIN_LABELS.get(action, action.replace("-", " ").capitalize())
        label += f" {actions[: at + 1].count(action)}" if actions.count(action) > 1 else ""
        if isinstance(control, discord.ui.Button):
            plain[0].append(button(label, action, *numbers, style=control.style))
        else:
            choices = [(f"Choice {n}", int(option.value)) for n, option in enumerate(control.options, 1)]
            plain.append([menu(label, choices, action, *numbers)])
    return view_of(*plain)


def _rows(groups: list[list[Control]]) -> list[list[Control]]:
    """Lays out rows. Short of them, buttons run on, and earlier groups' then go: each has a command too."""
    rows = [row for group in groups for row in _in_fives(group)]
    if len(rows) <= _ROWS:
        return rows
    menus = [group for group in groups if isinstance(group[0], discord.ui.Select)]
    *others, last = [group for group in groups if group not in menus]
    room = 5 * (_ROWS - len(menus)) - len(last)
    return menus + _in_fives([control for group in others for control in group][:room] + last)


def _in_fives(controls: list[Control]) -> list[list[Control]]:
    return [controls[at : at + 5] for at in range(0, len(controls), 5)]
