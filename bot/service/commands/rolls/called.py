"""Calling on several characters to roll, and answering such a call."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from bot.rules import names
from bot.rules.dice import Pool
from bot.rules.game import fighters
from bot.rules.game.game import Typed
from bot.rules.game.open_rolls import Id, LoneRoll
from bot.rules.model.characters import Character
from bot.rules.model.marks import Ref
from bot.rules.play import calls, owing
from bot.rules.play.calls import CalledRoll
from bot.rules.refusal import Refusal
from bot.service.commands.common import owed, who
from bot.service.commands.common.characters import find_several
from bot.service.commands.rolls import rolls
from bot.service.questions import MAX_ANSWERS, Answer, Ask, Field, Question, field_for
from bot.service.registry import ANYONE, OWNER, button, command, gm, name_of, perform
from bot.service.step import Step

MAX_ROLLERS = 48  # so that all of their rolls stay open


@command(may=ANYONE)
def roll_or_call(
    step: Step, *, pool: str, vs: str | None, character: str | None, note: str | None, private: bool
) -> None:
    """Rolls dice or, for the party or several names, calls for them."""
    if not (rollers := _several(step, character)):
        arguments = {"pool": pool, "vs": vs, "character": character, "note": note, "private": private}
        perform(step, name_of(rolls.roll), arguments)
        return
    step.require_gm("call for a roll from several characters")
    if private:
        raise Refusal("A roll that is called for is made in the open. Leave out private.")
    able = [each for each in who.active(rollers) if not step.game.is_down(each)]
    if not 0 < len(able) <= MAX_ROLLERS:
        raise Refusal(f"A call is for 1 to {MAX_ROLLERS} characters who are up and not benched. Name those.")
    for each in able:
        rolls.check_can_call(step, each, pool, vs)
    dice, against = names.tidy(pool), names.tidy(vs or "")
    step.apply(calls.call(step.scene, step.call.id, able, dice, against, names.clean_note(note)))
    if left_out := [each.name for each in rollers if each not in able]:
        step.reply.private_lines.append(f"Left out, as they are down or benched: {names.listed(left_out)}.")


@button("called", "call")
@command(may=OWNER)
def answer(
    step: Step,
    *,
    call: int,
    character: int | Literal["all"] | None = None,
    dice: str | None = None,
    options: Typed | None = None,
) -> None:
    """Rolls for the presser's characters: all at once, or one by one if there is a choice to make."""
    waiting = _waiting(step, call)
    theirs = _theirs(step, waiting, character)
    if character != "all" and dice is None and options is None and (fields := _choices(step, theirs[0])):
        roller = step.party[theirs[0].target.character]
        raise Ask(Question(f"{roller.name}: {theirs[0].title}", fields=fields), {"character": roller.id})
    at_once = theirs if character == "all" else theirs[:1] + _without_choices(step, theirs[1:])
    for each in at_once:
        pool, id_, is_check = dice or each.dice, each.target.character, each.is_opposed or bool(each.vs)
        rolls.check_can_call(step, step.party[id_], pool, each.vs)
        rolls.roll(step, pool=pool, vs=each.vs, character=id_, options=options, is_check=is_check)
        if len(at_once) > 1:
            _tell_as_one_of_several(step)
    _move_on(step, waiting, at_once)


@command(may=gm("drop a roll that was called for", makes_gm=False))
def drop(step: Step, *, call: int) -> None:
    waiting = _waiting(step, call)
    text = f"No longer waiting for {owing.in_words(step.scene, waiting)} {waiting[0].dice}."
    step.tell(owing.owed_event(step.scene, text, waiting))
    step.apply(step.scene.without_owed(*(each.id for each in waiting)))
    if not waiting[0].is_opposed and len(found := _found(step, waiting[0].rolled)) > 1:
        step.tell(*calls.results(step.scene, waiting[0], [each.roll for each in found]))


def _several(step: Step, typed: str | None) -> list[Character]:
    """Returns those named, unless that is just one character."""
    if typed is None or step.maybe_table is None:
        return []
    if who.is_keyword(step, typed, who.PARTY):
        return who.character_or_party(step, typed)
    return named if len(named := find_several(step, typed)) > 1 else []


def _waiting(step: Step, call: int) -> list[CalledRoll]:
    waiting = [o for o in owing.still_open(step.scene) if isinstance(o, CalledRoll) and o.step == call]
    if not waiting:
        raise Refusal(owed.ANSWERED)
    return waiting


def _theirs(step: Step, waiting: Sequence[CalledRoll], meant: int | str | None) -> list[CalledRoll]:
    """Returns the rolls that the caller is to make. A GM with none of their own is asked whose."""
    usable = [each for each in waiting if owed.may_answer(step, each)]
    if not usable:
        raise Refusal(
            f"That is not yours to roll. The table is waiting for {owing.in_words(step.scene, waiting)}."
        )
    if meant is not None:
        if not (named := [each for each in usable if meant in ("all", each.target.character)]):
            raise Refusal(owed.ANSWERED)
        return named
    own = [each for each in usable if owing.decider(step.scene, each) == step.call.user]
    if own or not who.is_gm(step):
        return own or usable
    each_one = [
        Answer(step.party[o.target.character].name, {"character": o.target.character}) for o in usable
    ]
    can_do_all = len(usable) > 1 and not any(each.is_loose for each in usable)
    everyone = [Answer("All of them", {"character": "all"})] if can_do_all else []
    nobody = Answer("Drop the roll", {"call": waiting[0].step}, instead=name_of(drop), is_grave=True)
    raise who.which([*everyone, *each_one[: MAX_ANSWERS - 2], nobody], f"Roll {waiting[0].title} for whom?")


def _choices(step: Step, called: CalledRoll) -> tuple[Field, ...]:
    """Returns the form's lines for what the roller may choose before the dice fall."""
    roller = step.party[called.target.character]
    pool: Pool = ()
    with suppress(Refusal):  # loose dice may be in a game's own notation
        pool = rolls.pool_of(step, roller, called.dice)
    fighter = fighters.named_by(step.scene, Ref(roller.id))[0]
    prompts = (prompt for part in step.game.parts for prompt in part.roll_prompts(fighter, pool))
    dice = Field("dice", "Your dice", hint="/help dice has the notation", value=called.dice)
    return (*([dice] if called.is_loose else []), *(field_for(each, into="options") for each in prompts))


def _without_choices(step: Step, some: Sequence[CalledRoll]) -> list[CalledRoll]:
    return [each for each in some if not _choices(step, each)]


def _tell_as_one_of_several(step: Step) -> None:
    """Makes the roll a line of the step's message, with only those buttons that can tell the rolls apart."""
    assert step.reply.rolled
    step.tell(*step.reply.rolled.events)
    step.reply.buttons += (each for each in step.reply.rolled.buttons if each.lasts == "turn")
    step.reply.rolled = None


def _found(step: Step, rolled: Sequence[Id]) -> list[LoneRoll]:
    return [lone for id_ in rolled if (lone := step.lone_roll(*id_))]


def _move_on(step: Step, waiting: Sequence[CalledRoll], answered: Sequence[CalledRoll]) -> None:
    """Notes the step's rolls for those still to roll or, after the last, gathers them all."""
    earlier = waiting[0].rolled
    rolled = (*earlier, *(each.id for each in step.rolls if each.step == step.call.id))
    scene = step.scene.without_owed(*(each.id for each in answered))
    for each in (each for each in waiting if each not in answered):
        scene = scene.with_owed(replace(each, rolled=rolled))
    step.apply(scene)
    if earlier and len(answered) == len(waiting):
        found = _found(step, rolled)
        step.reply.after_roll += calls.results(scene, waiting[0], [each.roll for each in found])
        if waiting[0].is_opposed:
            for side in (each for each in found if not each.is_closed):
                step.replace_roll(side, replace(side, contest=rolled))
