"""The one way to get a number that a sheet lacks: ask for it, and keep it so as never to ask again.

The answer runs the command again, with the number in `Step.given`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.rules.game import fighters
from bot.rules.game.edits import Edit, put_values
from bot.rules.game.fields import SheetField, read_fields
from bot.rules.model.marks import Ref
from bot.rules.refusal import Refusal
from bot.service.commands.common.characters import change_character, known_of
from bot.service.questions import MAX_FIELDS, Answer, Ask, Field, Question
from bot.service.registry import GIVEN
from bot.service.step import Step


class Missing(NamedTuple):
    whose: Ref
    field: SheetField
    label: str = ""  # of its line in the form, if not the field's label and the name
    hint: str = "As on the character sheet"


def fill_in(
    step: Step,
    wanted: Sequence[Missing],
    settled: Mapping[str, Any] | None = None,
    *,
    title: str = "Not on the sheet; asked only once",
    may_be_empty: bool = False,
    also: Sequence[Field] = (),
) -> None:
    """Puts the numbers on their sheets, or asks for them in a form that ends with `also`."""
    given, named = step.given, {_line_name(step, each): each for each in wanted}
    unasked = [name for name in named if name not in (given or {})]
    if unasked and (given is None or not may_be_empty):
        lines = [_line(step, name, named[name], may_be_empty=may_be_empty) for name in unasked[:MAX_FIELDS]]
        raise Ask(Question(title, fields=(*lines, *also)), settled)
    for name, each in named.items():
        if given and name in given:
            save_answer(step, each, str(given[name]))


def pick(
    step: Step,
    wanted: Missing,
    question: Question,
    choices: Mapping[str, str],
    settled: Mapping[str, Any] | None = None,
) -> str:
    """Returns the text that was picked for a number, or asks with a button for each label in `choices`."""
    name, given = _line_name(step, wanted), step.given or {}
    if name not in given:
        answers = (Answer(label, {GIVEN: {**given, name: text}}) for label, text in choices.items())
        raise Ask(replace(question, answers=(*answers, *question.answers)), settled)
    return str(given[name])


def save_answer(step: Step, wanted: Missing, text: str) -> None:
    """Puts an answer on its sheet. A character's is announced, and a foe's stays secret."""
    fighter = fighters.named_by(step.scene, wanted.whose)[0]
    fields = (wanted.field, *step.game.fields)
    values = read_fields(fields, [(wanted.field.key, text)], known_of(step, fighter.holder))
    if not any(values.values()):
        raise Refusal(f"{wanted.field.label} needs a number here. Give the one on {fighter.name}'s sheet.")
    if fighter.character:
        change_character(step, fighter.character, Edit(values=values))
    else:
        foe = put_values(fighter.holder, values, fields)
        step.apply(fighters.with_holder(step.scene, wanted.whose, foe))


def _line_name(step: Step, wanted: Missing) -> str:
    """Names a line by whose it is. A character whom this very step makes may get another id next time."""
    character, seat = wanted.whose.character, wanted.whose.seat
    whose = character if character in step.party_before else "new"
    return f"{wanted.field.key}-{whose if character else f'foe {seat}'}"


def _line(step: Step, name: str, wanted: Missing, *, may_be_empty: bool) -> Field:
    return Field(
        name,
        wanted.label or f"{wanted.field.label}: {fighters.name_of(step.scene, wanted.whose)}",
        "number" if wanted.field.is_whole_number else "text",
        wanted.hint,
        is_required=not may_be_empty,
        into=GIVEN,
    )
