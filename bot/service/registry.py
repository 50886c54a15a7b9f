"""Commands by name and buttons by id, so that questions and posted buttons work after a restart."""

import inspect
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from bot.rules.game.parts import Part
from bot.rules.refusal import Refusal
from bot.service import gm_trial
from bot.service.outcome import NotOpen
from bot.service.questions import Answer, Ask
from bot.service.step import Given, Step
from bot.storage import journal, pending
from bot.storage.documents import Codec

F = TypeVar("F", bound=Callable[..., None])
GIVEN = "given"  # an argument that any command may be run with, and that it finds in `Step.given`

USED = "That button has been used, so nothing more was spent. To spend again, use the newest message."
TOO_SOON = "That looked like a double tap, so nothing more was spent. To spend again, tap once more."
DOUBLE_TAP = 2  # seconds, within which a board may be redrawn under the finger
UNSEEN = (
    "Discord makes my replies to you private here, so the table can't see them. Ask a moderator to give you "
    "Use External Apps and Send Messages in this channel, or to add Highcard to the server."
)


@dataclass(frozen=True, slots=True)
class May:
    """Who may run a command, and so press its buttons."""

    who: Literal["anyone", "owner", "gm"]
    deed: str = ""  # as in "Only a GM can deal"
    makes_gm: bool = False  # of the caller, at a table that has never had one


ANYONE = May("anyone")
# Whoever has the character, seat or roll, or a GM. Only the command can tell who that is.
OWNER = May("owner")


def gm(deed: str, *, makes_gm: bool = True) -> May:
    """Marks a command as the GMs'. One that opens a table must check again once it has."""
    return May("gm", deed, makes_gm)


@dataclass(frozen=True, slots=True)
class Command:
    function: Callable[..., None]
    may: May
    only_looks: bool
    works_anywhere: bool  # even where the host does not allow play, or no reply can be public

    def revive(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Turns arguments that were stored as JSON back into their types."""
        inspect.signature(self.function).bind(None, **_own(arguments))
        return {
            name: _adapter(self.function, name).validate_python(value) for name, value in arguments.items()
        }


@cache
def _adapter(function: Callable[..., None], argument: str) -> TypeAdapter[Any]:
    """Returns the reader of one argument. Building one can take longer than a turn."""
    return TypeAdapter(Given if argument == GIVEN else typing.get_type_hints(function)[argument])


Spends = Literal["once", "once for each person"]


@dataclass(frozen=True, slots=True)
class Click:
    """What a button does."""

    command: Command
    arguments: Callable[..., Mapping[str, Any]]
    numbers: tuple[str, ...]  # the names of those that follow the action in its id
    gives_way: bool
    spends: Spends | None

    @property
    def lapses(self) -> bool:
        return self.numbers[:1] == ("turn",)


Section = Literal["play", "characters", "table"]


class MenuEntry(NamedTuple):
    answer: Answer
    section: Section
    part: Part


IN_MENU: list[MenuEntry] = []
COMMANDS: dict[str, Command] = {}
CLICKS: dict[str, Click] = {}


def name_of(function: Callable[..., None]) -> str:
    """Returns the name under which an open question stores a command."""
    return f"{function.__module__}.{function.__name__}"


def command(*, may: May, only_looks: bool = False, works_anywhere: bool = False) -> Callable[[F], F]:
    """Marks a function of a `Step` and keyword arguments. One that only looks never waits for the writer."""

    def register(function: F) -> F:
        COMMANDS[name_of(function)] = Command(function, may, only_looks, works_anywhere)
        return function

    return register


def button(
    action: str,
    *names: str,
    read: Callable[..., Mapping[str, Any]] | None = None,
    gives_way: bool = False,
    spends: Spends | None = None,
    **fixed: bool,
) -> Callable[[F], F]:
    """Gives the command below it a button, whose id is `hc:action:number:…` .

    The numbers are the arguments with these `names`, or else `read` turns them into arguments. A menu's
    choice comes last. If the first is `turn`, it is no argument, and the button lapses with that turn.
    A private message with a button that `gives_way` is replaced by the answer.
    One that `spends` points is used up by its tap, and its id ends with when it was drawn.
    """
    names = tuple(inspect.signature(read).parameters) if read else names

    def arguments(*numbers: int) -> Mapping[str, Any]:
        named = {name: number for name, number in zip(names, numbers, strict=True) if name != "turn"}
        return {**(read(*numbers) if read else named), **fixed}

    def register(function: F) -> F:
        assert action not in CLICKS, f"two buttons are called {action}"
        inspect.signature(function).bind(None, **arguments(*(1 for _ in names)))
        CLICKS[action] = Click(COMMANDS[name_of(function)], arguments, names, gives_way, spends)
        return function

    return register


def in_menu(label: str, section: Section, part: Part) -> Callable[[F], F]:
    """Offers the command below it in the Menu of a game with that part. It is run with no arguments."""

    def register(function: F) -> F:
        inspect.signature(function).bind(None)
        IN_MENU.append(MenuEntry(Answer(label, instead=name_of(function)), section, part))
        return function

    return register


def check_may_run(step: Step, name: str) -> None:
    wanted = COMMANDS[name]
    if not (wanted.works_anywhere or step.is_open_here):
        raise NotOpen
    if step.call.is_unseen and not (wanted.works_anywhere or wanted.only_looks):
        raise Refusal(f"Nothing was changed. {UNSEEN}")
    may = wanted.may
    if may.who == "gm" and step.maybe_table:
        step.require_gm(may.deed, makes_gm=may.makes_gm)


def perform(step: Step, name: str, arguments: Mapping[str, Any]) -> None:
    """Runs a command. If it asks something, the answer will run it again."""
    step.given = arguments.get(GIVEN)
    check_may_run(step, name)
    try:
        COMMANDS[name].function(step, **_own(arguments))
    except Ask as ask:
        given = {} if ask.question.command else arguments
        carried = to_jsonable_python({**given, **ask.settled})
        question = replace(ask.question, command=ask.question.command or name, arguments=carried)
        raise Ask(question, carried) from None
    if not step.undo.is_restoring:  # undo checks for itself, as anyone may take back their own step
        changes = ((before, step.party.get(id_)) for id_, before in step.party_before.items())
        gm_trial.check_nothing_is_taken(step, changes)


def _own(arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if name != GIVEN}


@command(may=ANYONE, works_anywhere=True)
def cancel(step: Step) -> None:
    step.reply.private_lines.append("Nothing was changed.")


@dataclass(frozen=True)
class Tap:
    action: str
    numbers: tuple[int, ...]
    steps: int  # the channel's count of them, when the button was drawn or when it was used
    message: int = 0
    user: int = 0
    at: int = 0


_TAP = Codec(Tap, sparse=True)


def use_up(step: Step, tap: Tap, spends: Spends) -> None:
    """Refuses a button that has been used since it was drawn, or by this person only a moment ago.

    This use counts only if the step is saved.
    """
    tap = replace(tap, message=step.call.message, user=step.call.user, at=step.now)
    user = step.call.user if spends == "once for each person" else None
    for id_, document in pending.load_latest(step.connection, step.key("tap", 0), step.now, user=user):
        used = _TAP.load(document)
        is_spent = used.steps >= tap.steps
        is_soon = abs(tap.at - used.at) <= DOUBLE_TAP  # the clock may have been put back
        is_double = is_soon and (used.message, used.user) == (tap.message, tap.user)
        is_this_one = (used.action, used.numbers) == (tap.action, tap.numbers) and (is_spent or is_double)
        if is_this_one and not journal.is_undone(step.connection, step.table.id, id_):
            raise Refusal(USED if is_spent else TOO_SOON)
    document = _TAP.dump(replace(tap, steps=step.channel.steps))
    pending.add(step.connection, step.key("tap", step.call.id), step.call.user, step.now, document)
