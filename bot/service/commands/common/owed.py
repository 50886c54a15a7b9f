"""The one button for all that is owed, and asking before any of it is dropped."""

from typing import TypeVar

from bot.rules.game.open_rolls import Id, Owed
from bot.rules.game.parts import Button
from bot.rules.play import owing
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.questions import CANCEL, MAX_ANSWERS, Answer, Ask, Question
from bot.service.registry import CLICKS, OWNER, button, command, name_of, perform
from bot.service.step import Step

T = TypeVar("T", bound=Owed)
ANSWERED = "That has been answered, or has lapsed, so nothing was changed."


@button("owed", "up_to")
@command(may=OWNER)
def answer(step: Step, *, up_to: int) -> None:
    """Serves whoever presses it, with what was owed when it was drawn."""
    if not (owed := [each for each in owing.still_open(step.scene) if each.step <= up_to]):
        raise Refusal(ANSWERED)
    _serve(step, owed)


@button("chore")
@command(may=OWNER)
def do_chore(step: Step) -> None:
    """Serves whoever presses it, with what they owe that can wait."""
    if step.maybe_table is None or not (owed := owing.chores(step.scene)):
        raise Refusal(ANSWERED)
    _serve(step, owed)


def _serve(step: Step, owed: list[Owed]) -> None:
    scene = step.scene
    if not (theirs := owing.one_per_answer(each for each in owed if may_answer(step, each))):
        raise Refusal(f"That is not yours to answer. The table is waiting for {owing.in_words(scene, owed)}.")
    theirs.sort(key=lambda each: owing.decider(scene, each) != step.call.user)
    answers = [_answer(b) for each in theirs for b in each.answers(scene)]
    if len(answers) == 1 and (theirs[0].asks_whom or owing.decider(scene, theirs[0]) == step.call.user):
        assert answers[0].instead
        perform(step, answers[0].instead, answers[0].arguments)
        return
    rest = " The rest follow once these are answered." if len(answers) > MAX_ANSWERS else ""
    raise Ask(Question(f"Waiting: {owing.in_words(scene, theirs)}.{rest}", tuple(answers[:MAX_ANSWERS])))


def may_answer(step: Step, owed: Owed) -> bool:
    if owed.is_gms:
        return who.is_gm(step) or not step.table.gms
    may = who.may_use if owed.is_pressing else who.may_keep
    return may(step, step.party[owed.target.character])


def find(step: Step, kind: type[T], id_: Id) -> T:
    """Returns the open question of this kind and id, for a command that answers it."""
    for each in owing.still_open(step.scene):
        if isinstance(each, kind) and each.id == id_:
            return each
    raise Refusal(ANSWERED)


def describe_unanswered(step: Step) -> str:
    """Returns a sentence on what is unanswered, to begin a question with, or nothing."""
    owed = owing.still_open(step.scene)
    return f"Still unanswered: {owing.in_words(step.scene, owed)}. " if owed else ""


def ask_before_dropping(step: Step, deed: str) -> None:
    """Asks for `is_sure`, if the work that a command has done drops something that was owed."""
    before, kept = step.scene_before, {each.id for each in owing.still_open(step.scene)}
    if before and (lost := [each for each in owing.still_open(before) if each.id not in kept]):
        text = f"Still unanswered: {owing.in_words(before, lost)}. {deed} anyway, and drop that?"
        sure = Answer(f"{deed} anyway", {"is_sure": True}, is_grave=True)
        raise Ask(Question(text, (sure, CANCEL), turn=step.channel.turn if step.channel.encounter else None))


def _answer(pressed: Button) -> Answer:
    click = CLICKS[pressed.action]
    return Answer(pressed.label, click.arguments(*pressed.numbers), instead=name_of(click.command.function))
