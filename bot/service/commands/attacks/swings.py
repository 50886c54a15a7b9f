"""Settling attacks that wait: for a word on hit or miss, a number to be against, or permission to hurt."""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules.game import fighters
from bot.rules.game.combat import Blow
from bot.rules.game.fields import HIT_POINTS
from bot.rules.game.open_rolls import Id, Swing, SwingState
from bot.rules.model.events import event
from bot.rules.play import attacks, owing, wounds
from bot.rules.refusal import Refusal
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import missing, owed, who
from bot.service.commands.common.missing import Missing
from bot.service.registry import OWNER, button, command
from bot.service.step import Step


@button("hit", read=lambda step, number: {"swing": (step, number), "is_hit": True})
@button("miss", read=lambda step, number: {"swing": (step, number), "is_hit": False})
@command(may=OWNER)
def judge(step: Step, *, swing: Id, is_hit: bool) -> None:
    """Calls an attack a hit or a miss. A miss also turns down damage that waits for permission."""
    found = waiting_swing(step, swing, "to judge", *(() if is_hit else ("to allow",)))
    if found.state == "to allow":
        attacker, target = attacks.sides_of(step.fight, found)
        told = attacks.swing_event(step.fight, found, f"{attacker.name}'s hit does nothing to {target.name}.")
        step.apply(step.fight.without_owed(found.id).with_events(told))
        return
    step.apply(replace(found, is_allowed=True).judged(step.fight, is_hit, step.die))
    hit_points.offer_to_fell(step, [found.target])


@button("defence", read=lambda step, number: {"swing": (step, number)})
@command(may=OWNER)
def give_defence(step: Step, *, swing: Id) -> None:
    """Asks for the number that the attack is against, and settles every attack that waited for it."""
    found = waiting_swing(step, swing, "to judge")
    if (defence := found.missing_defence(step.fight)) is None:
        raise Refusal("That attack waits for Hit or Miss, so nothing was changed.")
    title = f"{defence.label}: {fighters.name_of(step.fight, found.target)}"
    missing.fill_in(step, [Missing(found.target, defence, defence.label, "Asked only once")], title=title)
    for each in waiting_alike(step, found):
        step.apply(replace(each, is_allowed=True).judged(step.fight, None, step.die))


@button("allow", read=lambda step, number: {"swing": (step, number)})
@command(may=OWNER)
def allow(step: Step, *, swing: Id) -> None:
    """Lets all of an attack's hits stand, in one tap."""
    found = waiting_swing(step, swing, "to allow")
    waiting = [s for s in attacks.waiting_swings(step.fight) if (s.step, s.state) == (found.step, "to allow")]
    theirs = [swing for swing in waiting if _may_settle(step, swing)]
    for each in theirs:
        attacker, target = attacks.sides_of(step.fight, each)
        if not target.is_down:
            opening = f"{attacker.name}'s hit on {target.name} stands: "
            step.apply(attacks.land_hit(step.fight, replace(each, is_allowed=True), opening))
    hit_points.offer_to_fell(step, [each.target for each in theirs])


def waiting_alike(step: Step, first: Swing) -> Iterator[Swing]:
    """Yields this swing and the others that wait on its target for the same thing, while the target is up."""
    for swing in sorted(attacks.waiting_swings(step.fight), key=lambda swing: swing.id != first.id):
        is_alike = (swing.target, swing.state) == (first.target, first.state)
        if is_alike and fighters.standing(step.fight, swing.target):
            yield swing


@button("give-track", "character", "number")
@command(may=OWNER)
def give_track(step: Step, *, character: int, number: int) -> None:
    """Asks for the number that waiting damage comes off, and deals it. Left empty, the damage is dropped."""
    first = owed.find(step, wounds.WaitingWound, (0, number))
    if first.target.character != character:
        raise Refusal(owed.ANSWERED)
    hero, score = who.require_owner(step, step.party[character]), step.game.score_tracks.get(first.track)
    field = score.field if score else HIT_POINTS
    wanted = Missing(first.target, field, hint="When unhurt; or empty, to drop the damage")
    missing.fill_in(step, [] if field.get(hero) else [wanted], may_be_empty=True)
    for each in step.owed:
        if isinstance(each, wounds.WaitingWound) and each.together == first.together:
            scene, opening = step.scene.without_owed(each.id), f"{hero.name} took {each.damage} damage"
            (target,) = fighters.named_by(scene, each.target)
            if field.get(target.holder):  # any armor has come off it already
                blow = Blow(ignores_armor=True)
                step.apply(wounds.wound(scene, target, -each.damage, each.track, f"{opening}: ", blow=blow))
            else:
                step.apply(scene.with_events(event(f"{opening} to {each.track}, to note by hand.", hero)))


def waiting_swing(step: Step, id_: Id, *states: SwingState) -> Swing:
    swings = owing.live_swings(step.scene) if step.maybe_table else []
    found = next((swing for swing in swings if swing.id == id_ and swing.state in states), None)
    if found is None:
        raise Refusal("That attack has been settled, or its fight has moved on, so nothing was changed.")
    if character := step.party.get(found.target.character):
        who.require_owner(step, character)
    else:
        step.require_gm("settle an attack on a foe")
    return found


def _may_settle(step: Step, swing: Swing) -> bool:
    character = step.party.get(swing.target.character)
    return who.may_use(step, character) if character else who.is_gm(step)
