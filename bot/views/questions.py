"""Questions as buttons or as a form."""

import discord

from bot.rules.game.parts import Button
from bot.service import taps
from bot.service.outcome import MorePage
from bot.service.questions import CANCEL, YES, Answer, Field, Question
from bot.views.controls import MAX_BUTTONS, button, custom_id, menu, view_for, view_of
from bot.views.post import Post
from bot.views.text import MAX_MESSAGE, plain, truncate

_Style = discord.ButtonStyle
_MOST_IN_MORE = 24


def question_post(question: Question, id_: int) -> Post:
    if question.fields:  # Discord opens no form after a form, or after a wait
        opener = button("Open the form", "open", id_, style=_Style.primary)
        return Post(f"One more thing: {plain(question.text)}", view=view_of([opener]))
    text = truncate("\n".join(map(plain, question.text.split("\n"))), MAX_MESSAGE)
    if len(question.answers) > MAX_BUTTONS:
        choices = [(answer.label, at) for at, answer in enumerate(question.answers)]
        return Post(text, view=view_of([menu("Choose", choices, "answer", id_)]))
    buttons = [
        button(a.label, "answer", id_, at, style=_style(question, a)) for at, a in enumerate(question.answers)
    ]
    return Post(text, view=view_of(buttons))


def _style(question: Question, answer: Answer) -> discord.ButtonStyle:
    """Returns an answer's colour. Among equals none is blue, as that would be a guess."""
    if answer.is_grave:
        return _Style.danger
    ordinary = [each for each in question.answers if each != CANCEL and not each.is_grave]
    return _Style.primary if answer.is_main or ordinary == [answer] else _Style.secondary


def more_post(page: MorePage) -> Post:
    """Lists what can be done now. Its Help button makes it give way to whatever is pressed in it."""
    picks = [each for each in page.buttons if each.action == taps.PICK]
    others = [each for each in page.buttons if each.action != taps.PICK]
    shown = others[: _MOST_IN_MORE - (MAX_BUTTONS if picks else 0)]
    rest = " Not all of it fits here: /help has the commands." if len(others) > len(shown) else ""
    rows = [picks, [*shown, Button("Help", "help", (0,))]]
    return Post(f"What you can do just now.{rest}", view=view_for([row for row in rows if row]))


def try_again(id_: int) -> discord.ui.View:
    return view_of([button("Back to the form", "open", id_, style=_Style.primary)])


def form(question: Question, id_: int) -> discord.ui.Modal:
    title = truncate(question.text, 45)
    modal = discord.ui.Modal(title=title, custom_id=custom_id("form", id_), timeout=None)
    for field in question.fields:
        label, note = truncate(field.label, 45), truncate(field.note, 100) or None
        modal.add_item(discord.ui.Label(text=label, description=note, component=_input(field)))
    modal.stop()  # the router answers it, even after a restart
    return modal


def _input(field: Field) -> discord.ui.Item[discord.ui.Modal]:
    hint = truncate(field.hint, 100) or None
    if field.kind == "yes or no":
        return discord.ui.Checkbox(custom_id=field.name, default=field.value == YES)
    if field.kind == "person":
        return discord.ui.UserSelect(custom_id=field.name, placeholder=hint, required=True)
    if field.answers:
        chosen = field.value.split(",")
        options = [
            discord.SelectOption(
                label=truncate(a.label, 100),
                value=str(at),
                description=truncate(a.detail, 100) or None,
                default=str(at) in chosen,
            )
            for at, a in enumerate(field.answers)
        ]
        return discord.ui.Select(
            custom_id=field.name,
            options=options,
            placeholder=hint,
            required=field.is_required,
            min_values=int(field.is_required),
            max_values=len(options) if field.takes_several and not field.takes_one else 1,
        )
    return discord.ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.kind == "paste" else discord.TextStyle.short,
        placeholder=hint,
        default=field.value or None,
        required=field.is_required,
    )
