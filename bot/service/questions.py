"""A command that lacks something asks for it, and is run again with the answer among its arguments."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from bot.rules.names import quoted
from bot.rules.refusal import Refusal

MAX_ANSWERS = 25  # all that Discord shows in a menu or a list of suggestions
MAX_PASTE = 4000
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


CANCEL = Answer("Cancel", instead="commands.cancel")


@dataclass(frozen=True, slots=True)
class Field:
    """A line of a form. With `answers` it is a menu, and `value` is the place of the chosen one."""

    name: str
    label: str
    kind: Literal["text", "number", "paste"] = "text"
    hint: str = ""
    value: str = ""
    is_required: bool = True
    answers: tuple[Answer, ...] = ()

    def read(self, typed: str) -> Mapping[str, Any]:
        if not typed.strip():
            if self.is_required:
                raise Refusal(f"{quoted(self.label)} was left empty. Fill it in.")
            return {}
        if self.answers:
            return pick(self.answers, typed).arguments
        if len(typed) >= MAX_PASTE:
            raise Refusal(
                f"Discord cuts a paste off at {MAX_PASTE:,} characters. Paste less, or send a file."
            )
        if self.kind != "number":
            return {self.name: typed}
        if not re.fullmatch(r"[+-]?\d{1,9}", typed.strip()):
            raise Refusal(
                f"{quoted(self.label)} takes a whole number, and {quoted(typed)} is not one. Try again."
            )
        return {self.name: int(typed)}


@dataclass(frozen=True, slots=True)
class Question:
    """Buttons if it has `answers`; a form, titled with `text`, if it has `fields`."""

    text: str
    answers: tuple[Answer, ...] = ()
    fields: tuple[Field, ...] = ()
    command: str | None = None  # with `arguments`, what carries on; by default the command that asked
    arguments: Mapping[str, Any] = field(default_factory=dict)

    def answered(self, reply: str | Mapping[str, str]) -> tuple[str, dict[str, Any]]:
        """The command to run and its arguments, given a button's place or a form's values."""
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
            arguments |= line.read(reply.get(line.name, ""))
        return self.command, arguments

    def remembering(self, values: Mapping[str, str]) -> "Question":
        """The form as it was filled in, so that a slip costs no retyping."""
        return replace(
            self, fields=tuple(replace(f, value=values.get(f.name, "")[:MAX_PASTE]) for f in self.fields)
        )


class Ask(Exception):
    """`settled` holds arguments that the command has worked out, and that must not drift while it waits."""

    def __init__(self, question: Question, settled: Mapping[str, Any] | None = None) -> None:
        super().__init__(question.text)
        self.question = question
        self.settled = settled or {}


def pick(answers: tuple[Answer, ...], place: str) -> Answer:
    for at, answer in enumerate(answers):
        if place == str(at):
            return answer
    raise Refusal("That is not one of the choices. Pick one of those shown.")
