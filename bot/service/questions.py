"""A command that lacks something asks for it, and is run again with the answer among its arguments."""

import re
from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from bot.rules.game.fields import Prompt
from bot.rules.names import quoted
from bot.rules.refusal import Refusal
from bot.storage.documents import Codec

MAX_ANSWERS = 25  # all that Discord shows in a menu or a list of suggestions
MAX_PASTE = 4000
MAX_FIELDS = 5
YES = "yes"
GONE = (
    "That question has been answered already, or has lapsed. Nothing was changed; start again if you need to."
)


@dataclass(frozen=True, slots=True)
class Answer:
    label: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    detail: str = ""
    instead: str | None = None  # another command, run with only these arguments
    is_grave: bool = False
    is_main: bool = False  # the obvious one, though there are others


CANCEL = Answer("Cancel", instead="bot.service.registry.cancel")


Filled = Mapping[str, str | bool | Sequence[str]]
"""A form as it comes back: text, a yes or no, or what was chosen from a menu."""


@dataclass(frozen=True, slots=True)
class Field:
    """A line of a form. With `answers` it is a menu, and `value` has the places of those chosen."""

    name: str
    label: str
    kind: Literal["text", "number", "paste", "yes or no", "person"] = "text"
    hint: str = ""
    value: str = ""
    is_required: bool = True
    answers: tuple[Answer, ...] = ()
    takes_several: bool = False  # then each argument is a list, with a value from each answer chosen
    takes_one: bool = False  # though the argument is a list
    into: str = ""  # an argument that gathers this field's with others', by name
    note: str = ""  # under the label

    def read(self, typed: str) -> Mapping[str, Any]:
        if self.kind == "yes or no":
            return {self.name: typed == YES}
        if not typed.strip():
            if self.is_required:
                raise Refusal(f"{quoted(self.label)} was left empty. Fill it in.")
            return {}
        if self.takes_several:
            chosen = [pick(self.answers, place).arguments for place in dict.fromkeys(typed.split(","))]
            return {name: [arguments[name] for arguments in chosen] for name in chosen[0]}
        if self.answers:
            return pick(self.answers, typed).arguments
        if len(typed) > MAX_PASTE:
            raise Refusal(f"That is over {MAX_PASTE:,} characters. Paste less, or send a file.")
        if self.kind in ("text", "paste"):
            return {self.name: typed}
        if not re.fullmatch(r"\d{1,19}" if self.kind == "person" else r"[+-]?\d{1,9}", typed.strip()):
            raise Refusal(
                f"{quoted(self.label)} takes a whole number, and {quoted(typed)} is not one. Try again."
            )
        return {self.name: int(typed)}

    def typed_in(self, filled: Filled) -> str:
        """Returns what was given for this line, in the form that `value` has."""
        given = filled.get(self.name, "")
        if isinstance(given, bool):
            return YES if given else ""
        return given if isinstance(given, str) else ",".join(given)


def field_for(prompt: Prompt, into: str = "") -> Field:
    """Returns a form's line for a prompt. One that comes filled in is required."""
    is_chosen = prompt.default in prompt.choices
    return Field(
        prompt.key,
        prompt.label,
        "number" if prompt.is_number else "text",
        prompt.hint,
        value=str(prompt.choices.index(prompt.default)) if is_chosen else prompt.default,
        is_required=bool(prompt.default),
        answers=tuple(Answer(choice, {prompt.key: choice}) for choice in prompt.choices),
        into=into,
    )


@dataclass(frozen=True, slots=True)
class Question:
    """What a command asks: buttons if it has `answers`, or a form titled `text` if it has `fields`."""

    text: str
    answers: tuple[Answer, ...] = ()
    fields: tuple[Field, ...] = ()
    command: str | None = None  # with `arguments`, what carries on; by default the command that asked
    arguments: Mapping[str, Any] = field(default_factory=dict)
    turn: int | None = None  # if it is about seats or a turn, it lapses with this one
    over: int | None = None  # a question that stays open until this form is sent, as it may be dismissed

    def answered(self, reply: str | Filled) -> tuple[str, dict[str, Any]]:
        """Returns the command to run and its arguments, given a button's place or a form's values."""
        assert self.command  # set when it was saved
        if isinstance(reply, str):
            answer = pick(self.answers, reply)
            if answer.instead:
                return answer.instead, dict(answer.arguments)
            return self.command, {**self.arguments, **answer.arguments}
        if not self.fields:
            raise Refusal(GONE)
        arguments = dict(self.arguments)
        for line in self.fields:
            read = line.read(line.typed_in(reply))
            arguments |= {line.into: {**arguments.get(line.into, {}), **read}} if line.into else read
        return self.command, arguments

    def remembering(self, filled: Filled) -> "Question":
        """Returns the form as it was filled in, so that a slip costs no retyping."""
        return replace(
            self, fields=tuple(replace(f, value=f.typed_in(filled)[:MAX_PASTE]) for f in self.fields)
        )


QUESTION = Codec(Question)


class Ask(Exception):
    """Stops a command to ask a question. `settled` holds arguments that must not drift while it waits."""

    def __init__(self, question: Question, settled: Mapping[str, Any] | None = None) -> None:
        super().__init__(question.text)
        self.question = question
        self.settled = settled or {}


def too_many(choices: Sized, advice: str) -> str:
    """Returns the note for a menu that can't hold all its choices, or nothing if it can."""
    return f"Not all of them fit here. {advice}" if len(choices) > MAX_ANSWERS else ""


def cut_off(paste: str) -> list[str]:
    """Returns a warning if the paste fills its box."""
    warning = f"Discord cuts a paste off at {MAX_PASTE:,} characters. Check the last one, or send a file."
    return [warning] if len(paste) == MAX_PASTE else []


def pick(answers: tuple[Answer, ...], place: str) -> Answer:
    for at, answer in enumerate(answers):
        if place == str(at):
            return answer
    raise Refusal("That is not one of the choices. Pick one of those shown.")
