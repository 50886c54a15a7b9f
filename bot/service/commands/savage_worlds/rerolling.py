"""A Benny for a reroll: of a roll, an attack or its damage, or of whichever came last."""

from collections.abc import Callable, Mapping

from bot.games.savage_worlds import bennies, shaken, soaking, trait_rolls, woundings
from bot.games.savage_worlds.attacks import TraitSwing
from bot.games.savage_worlds.bennies import BENNIES
from bot.rules.game import fighters
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import Swing
from bot.rules.model.marks import Ref
from bot.rules.model.rolls import Roll
from bot.rules.play import owing
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.commands.common.tables import require_part
from bot.service.commands.rolls import kept
from bot.service.commands.savage_worlds import spenders, wounding
from bot.service.questions import Answer
from bot.service.registry import OWNER, button, command, name_of, perform
from bot.service.step import Step


@button("benny-roll", lambda roll: {"on_roll": roll}, spends="once")
@command("bennies.reroll", may=OWNER)
def reroll(step: Step, *, on_roll: int) -> None:
    require_part(step, BENNIES)
    lone = kept.require_open(step, on_roll)
    roll = lone.roll
    if not trait_rolls.may_reroll(lone):
        raise Refusal(
            "A critical failure can't be rerolled, nor a roll that has been applied. Nothing was spent."
        )
    step.apply(bennies.spend(step.scene, _roller(step, roll), " on a reroll"))
    new = trait_rolls.again(roll, step.die)
    if new.total > roll.total or trait_rolls.is_critical_failure(new):
        kept.reroll(step, lone, new, "rerolled:")
    else:
        kept.reroll(step, lone, roll, "rerolled no better, and keeps")


@button("benny-attack", lambda step: {"on_attack": step}, spends="once")
@button("benny-raise", lambda step: {"on_attack": step, "for_raise": True}, spends="once")
@command("bennies.reroll_attack", may=OWNER)
def reroll_attack(
    step: Step, *, on_attack: int, number: int | None = None, for_raise: bool | None = False
) -> None:
    """A miss, or a hit's damage, or `for_raise` a hit's Trait roll. With None it may be any of them."""
    require_part(step, BENNIES)
    fight = step.fight
    choices = [
        (swing, is_for_raise)
        for swing in owing.live_swings(fight)
        if isinstance(swing, TraitSwing) and swing.step == on_attack and number in (None, swing.number)
        for is_for_raise, may in ((False, swing.may_reroll), (True, swing.may_try_for_a_raise))
        if for_raise in (None, is_for_raise) and may(fight)
    ]
    if not choices:
        raise Refusal(
            "That attack was a critical failure, its turn is over, or nothing more can come of it, so "
            "nothing was spent."
        )
    swing, is_for_raise = choices[0]
    attacker = spenders.fighter(step, swing.attacker)
    if len(choices) > 1:
        answers = [
            Answer(_label(step, s, for_raise=r), {"number": s.number, "for_raise": r}) for s, r in choices
        ]
        raise who.which(answers, "Which roll?")
    step.reply.built_on.add(on_attack)
    fight = bennies.spend(fight, attacker, " on a reroll")
    if swing.is_hit and not is_for_raise:
        step.apply(swing.with_damage_rerolled(fight, step.die))
    else:
        step.apply(swing.amended(fight, trait_rolls.again(swing.roll, step.die), step.die))


def reroll_latest(step: Step, spender: Fighter | None) -> None:
    """Their latest roll of any kind, and never an earlier one. None is the GM, for any foe."""
    scene = step.scene

    def is_theirs(ref: Ref) -> bool:
        return ref.covers(spender.ref) if spender else not ref.character

    by_step: dict[int, tuple[Callable[..., None], Mapping[str, object]]] = {}
    character = spender.character if spender else None
    for each in kept.fresh(step):
        if isinstance(each, Swing):
            arguments = {
                "on_attack": each.step,
                "number": each.number if spender else None,
                "for_raise": None,
            }
            by_step |= {each.step: (reroll_attack, arguments)} if is_theirs(each.attacker) else {}
        elif (each.roll.is_own(character) and not each.roll.is_foes) if character else each.roll.is_foes:
            by_step[each.step] = reroll, {"on_roll": each.step}
    for ref in filter(is_theirs, woundings.bearers(scene)):
        if soak := soaking.latest(scene, ref):
            by_step[soak.soak_step] = wounding.reroll_soak, {"fighter": ref}
    if not by_step:
        raise Refusal("There is no roll of theirs from this turn to reroll, so nothing was spent.")
    if any(at > max(by_step) for ref, at in shaken.spirit_rolls(scene) if is_theirs(ref)):
        raise Refusal(
            "Their latest roll was for Spirit, and a Benny ends Shaken with no roll. Nothing was spent."
        )
    again, its_arguments = by_step[max(by_step)]
    perform(step, name_of(again), its_arguments)


def _label(step: Step, swing: Swing, *, for_raise: bool) -> str:
    name = fighters.name_of(step.fight, swing.attacker)
    if for_raise:
        return f"{name}'s attack, for a raise"
    return f"{name}'s {'damage' if swing.is_hit else 'miss'}"


def _roller(step: Step, roll: Roll) -> Fighter | None:
    if not roll.is_foes:
        return spenders.named(step, roll.character)
    acting = step.scene.acting
    return fighters.standing(step.fight, fighters.foe_ref(acting))[0] if acting and acting.foe else None
