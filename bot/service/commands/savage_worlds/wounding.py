"""Soaking Wounds, and settling damage that waits for a Toughness."""

from bot.games.savage_worlds import (
    bennies,
    soaking,
    wounds,
)
from bot.games.savage_worlds.bennies import BENNIES
from bot.games.savage_worlds.fields import TOUGHNESS
from bot.games.savage_worlds.sheet import VIGOR, sheet_of
from bot.rules.game import fighters
from bot.rules.game.fighters import Fighter
from bot.rules.model.marks import Ref
from bot.rules.refusal import Refusal
from bot.service.commands.common import missing, owed, who
from bot.service.commands.common.missing import Missing
from bot.service.commands.common.tables import require_part
from bot.service.commands.savage_worlds import spenders
from bot.service.questions import Answer, Ask, Field, Question
from bot.service.registry import OWNER, button, command
from bot.service.step import Step


def _fighter(character: int, seat: int, arrival: int, member: int) -> dict[str, Ref]:
    return {"fighter": Ref.from_numbers(character, seat, arrival, member)}


@button("soak", _fighter, spends="once")
@command("bennies.soak", may=OWNER)
def soak(step: Step, *, fighter: Ref) -> None:
    require_part(step, BENNIES)
    target = spenders.fighter(step, fighter)
    if not soaking.is_open(step.fight, target.ref):
        again = " To try again, reroll the Soak." if soaking.may_reroll(step.fight, target.ref) else ""
        raise Refusal(f"{target.name} has no fresh Wounds to Soak, so nothing was spent.{again}")
    step.apply(bennies.spend(step.fight, target, " on a Soak"))
    spenders.require_die(step, spenders.fighter(step, target.ref), VIGOR)
    step.apply(soaking.soaked(step.fight, target.ref, step.call.id, step.die))


@button("soak-again", _fighter, spends="once")
@command("bennies.reroll_soak", may=OWNER)
def reroll_soak(step: Step, *, fighter: Ref) -> None:
    require_part(step, BENNIES)
    target = spenders.fighter(step, fighter)
    if not soaking.may_reroll(step.fight, target.ref):
        raise Refusal(
            f"{target.name}'s Soak left no Wound, was a critical failure or is past, so it can't be "
            "rerolled. Nothing was spent."
        )
    step.apply(bennies.spend(step.fight, target, " on a reroll"))
    spenders.require_die(step, spenders.fighter(step, target.ref), VIGOR)
    step.apply(soaking.rerolled(step.fight, target.ref, step.call.id, step.die))


@button("toughness", lambda step, number: {"blow": (step, number)})
@command("wounding.give_toughness", may=OWNER)
def give_toughness(
    step: Step,
    *,
    blow: tuple[int, int],
    toughness: str | None = None,
    result: tuple[bool, int] | None = None,
    shown: tuple[Ref, int] | None = None,
) -> None:
    """`shown` is the target and the damage that the form was about."""
    waiting = owed.find(step, wounds.UnknownToughness, blow)
    (target,), damage = fighters.named_by(step.scene, waiting.target), waiting.damage
    if target.character:
        who.require_owner(step, target.character)
    else:
        step.require_gm("say what damage does to a foe")
    if shown and (shown[0] != target.ref or (result and shown[1] != damage)):
        raise Refusal("That damage has changed since the form was opened. Press Give Toughness again.")
    if toughness and result:
        raise Refusal("Give the Toughness or what the damage does, not both.")
    if result:
        step.apply(wounds.settled(step.scene, waiting, wounds.Hurt(*result)))
        return
    if toughness:
        missing.keep(step, Missing(target.ref, TOUGHNESS), toughness)
    if sheet_of(fighters.named_by(step.scene, target.ref)[0].holder).toughness is None:
        if shown:
            raise Refusal("Give the Toughness, or pick what the damage does.")
        raise Ask(_toughness_form(step, target, damage), {"shown": (target.ref, damage)})
    for each in step.scene.owed:
        is_alike = each.together == waiting.together
        if (
            isinstance(each, wounds.UnknownToughness)
            and is_alike
            and fighters.standing(step.scene, each.target)
        ):
            step.apply(wounds.settled(step.scene, each))


def _toughness_form(step: Step, target: Fighter, damage: int) -> Question:
    results = [wounds.Hurt(), *(wounds.Hurt(True, n) for n in range(wounds.INCAPACITATED + 1))]
    answers = tuple(Answer(str(each), {"result": tuple(each)}) for each in results)
    fields = (
        Field("toughness", "Toughness", hint="7, or 8 (2) with armor; asked only once", is_required=False),
        Field("result", f"Or say what {damage} damage does", answers=answers, is_required=False),
    )
    return Question(f"Toughness: {fighters.name_of(step.scene, target.ref.group)}", fields=fields)
