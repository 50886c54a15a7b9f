"""An attack that nobody makes, such as a trap's, in a fight or outside one."""

from bot.rules.game.combat import AttackRequest, AttackRules
from bot.rules.refusal import Refusal
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import missing, targets, who
from bot.service.commands.common.missing import Missing
from bot.service.commands.common.targets import Named
from bot.service.step import Step

TRAP = "trap"


def rules_if_meant(step: Step, name: Named | None, means: str | None) -> AttackRules | None:
    """By the word "trap"; or with no round under way, by a GM's attack that is written out."""
    rules = next((rules for rules in step.game.attack_rules if rules.has_traps), None)
    is_named = isinstance(name, str) and name.strip().casefold() == TRAP
    if is_named and not any(known.casefold() == TRAP for known, _ in targets.by_name(step)):
        return rules
    is_between_fights = step.encounter is None or step.encounter.is_lobby
    return rules if name is None and means and is_between_fights and who.is_gm(step) else None


def spring(step: Step, rules: AttackRules, target: Named | None, request: AttackRequest) -> None:
    step.require_gm("spring a trap")
    if not target or not request.using:
        raise Refusal("A trap needs a target and an attack, such as with:Spear trap +5 (1d8).")
    refs = targets.refs_of(step, target)
    if not (victims := [each for each in targets.fighters_of(step, refs) if not each.is_down]):
        raise Refusal("That target is down already, so nothing was rolled. Pick another.")
    if defence := rules.trap_defence(request):
        wanted = [
            Missing(each.ref, defence) for each in victims if each.character and not defence.get(each.holder)
        ]
        missing.fill_in(step, wanted, {"target": refs})
    step.apply(rules.sprung(step.scene, step.call.id, [each.ref for each in victims], request, step.die))
    hit_points.offer_to_fell(step, refs)
    step.reply.is_discreet = True
    step.reply.private_lines.append("What you typed is hidden from the players.")
