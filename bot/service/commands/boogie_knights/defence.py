"""Defending against a pool's attack."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.boogie_knights.pool_attacks import PoolAttacks, PoolSwing
from bot.rules.game import fighters
from bot.rules.game.combat import AttackRequest
from bot.rules.game.fields import Prompt
from bot.rules.game.game import Typed
from bot.rules.game.open_rolls import Id, Swing
from bot.rules.names import listed
from bot.rules.play import attacks
from bot.service.commands.attacks.swings import waiting_alike, waiting_swing
from bot.service.questions import MAX_ANSWERS, Answer, Ask, Field, Question, field_for
from bot.service.registry import OWNER, button, command
from bot.service.step import Step


@button("defend", lambda step, number: {"swing": (step, number)})
@command("swings.defend", may=OWNER)
def defend(
    step: Step,
    *,
    swing: Id,
    options: Typed | None = None,
    is_filled_in: bool = False,
    among: list[Id] | None = None,
) -> None:
    """Defends against the attacks that wait on a hero, or those in the form. Points go on `swing`."""
    found = waiting_swing(step, swing, "to defend")
    _, target = attacks.both_of(step.fight, found)
    if not is_filled_in and (prompts := PoolAttacks().prompts(target)):
        swings = sorted(waiting_alike(step, found), key=lambda each: each.id)[:MAX_ANSWERS]
        raise Ask(
            _defence_form(step, swings, prompts), {"is_filled_in": True, "among": [s.id for s in swings]}
        )
    options = dict(options or {})
    for each in waiting_alike(step, found):
        if isinstance(each, PoolSwing) and (among is None or each.id in among):
            step.apply(each.defended(step.fight, AttackRequest(options=options), step.die))
            options.pop("points", None)


def _defence_form(step: Step, swings: Sequence[Swing], prompts: Sequence[Prompt]) -> Question:
    fields = [replace(field_for(prompt, into="options"), is_required=False) for prompt in prompts]
    labels = [f"{s.means} {s.roll.total}, by {fighters.name_of(step.fight, s.attacker)}" for s in swings]
    if len(swings) > 1:
        highest = max(range(len(swings)), key=lambda at: swings[at].roll.total)
        answers = tuple(Answer(label, {"swing": s.id}) for label, s in zip(labels, swings, strict=True))
        has_points = any(prompt.key == "points" for prompt in prompts)
        label = "Points go on this attack" if has_points else "Defend first against"
        note = f"You defend against each: {listed(f'{s.means} {s.roll.total}' for s in swings)}."
        fields.append(Field("swing", label, value=str(highest), answers=answers, note=note))
    what, totals = listed(dict.fromkeys(s.means for s in swings)), listed(str(s.roll.total) for s in swings)
    return Question(
        f"{fighters.name_of(step.fight, swings[0].target)}: {what} against {totals}", fields=tuple(fields)
    )
