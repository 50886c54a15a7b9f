"""Damage that waits for a Toughness."""

from bot.games.savage_worlds import wounds
from bot.games.savage_worlds.fields import TOUGHNESS
from bot.games.savage_worlds.sheet import sheet_of
from bot.rules.game import fighters
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import Id
from bot.rules.model.marks import Ref
from bot.rules.refusal import Refusal
from bot.service.commands.common import missing, owed, who
from bot.service.commands.common.missing import Missing
from bot.service.questions import Answer, Ask, Field, Question
from bot.service.registry import OWNER, button, command
from bot.service.step import Step


@button("toughness", read=lambda step, number: {"blow": (step, number)})
@command(may=OWNER)
def give_toughness(
    step: Step,
    *,
    blow: Id,
    toughness: str | None = None,
    result: tuple[bool, int] | None = None,
    shown: tuple[Ref, int] | None = None,
) -> None:
    """Settles damage by a Toughness or a result. `shown` is the target and damage that the form was about."""
    waiting = owed.find(step, wounds.UnknownToughness, blow)
    (target,), damage = fighters.named_by(step.scene, waiting.target), waiting.damage
    who.require_control(step, target, "say what damage does to a foe")
    if shown and (shown[0] != target.ref or (result and shown[1] != damage)):
        raise Refusal("That damage has changed since the form was opened. Press Give Toughness again.")
    if toughness and result:
        raise Refusal("Give the Toughness or what the damage does, not both.")
    if result:
        step.apply(wounds.settle_damage(step.scene, waiting, wounds.Hurt(*result)))
        return
    if toughness:
        missing.save_answer(step, Missing(target.ref, TOUGHNESS), toughness)
    if sheet_of(fighters.named_by(step.scene, target.ref)[0].holder).toughness is None:
        if shown:
            raise Refusal("Give the Toughness, or pick what the damage does.")
        raise Ask(_toughness_form(step, target, damage), {"shown": (target.ref, damage)})
    for each in step.scene.owed:
        if not (isinstance(each, wounds.UnknownToughness) and each.together == waiting.together):
            continue
        if fighters.standing(step.scene, each.target):
            step.apply(wounds.settle_damage(step.scene, each))


def _toughness_form(step: Step, target: Fighter, damage: int) -> Question:
    results = [wounds.Hurt(), *(wounds.Hurt(True, n) for n in range(wounds.INCAPACITATED + 1))]
    answers = tuple(Answer(str(each), {"result": tuple(each)}) for each in results)
    fields = (
        Field("toughness", "Toughness", hint="7, or 8 (2) with armor; asked only once", is_required=False),
        Field("result", f"Or say what {damage} damage does", answers=answers, is_required=False),
    )
    return Question(f"Toughness: {fighters.name_of(step.scene, target.ref.group)}", fields=fields)
