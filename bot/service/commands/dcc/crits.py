"""A crit's extra damage."""

from bot.games.dcc.weapon_attacks import open_crits
from bot.rules import dice
from bot.rules.play import attacks, owing
from bot.rules.refusal import Refusal
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import who
from bot.service.questions import Answer, Ask, Field, Question
from bot.service.registry import OWNER, button, command
from bot.service.step import Step


@button("crit", lambda step: {"on_attack": step})
@command("crits.deepen", may=OWNER)
def deepen(step: Step, *, on_attack: int, number: int | None = None, amount: str | None = None) -> None:
    scene = step.scene
    swings = [s for s in owing.live_swings(scene) if s.step == on_attack and number in (None, s.number)]
    if not (found := open_crits(scene, swings)):
        raise Refusal(
            "That crit has had its extra damage, or its moment has passed. /damage takes any amount."
        )
    who.require_owner(step, step.party[found[0].attacker.character])
    if len(found) > 1:
        answers = [
            Answer(f"{attacks.both_of(scene, s)[0].name}'s {s.means}, {s.roll.total}", {"number": s.number})
            for s in found
        ]
        raise who.which(answers, "Which crit?")
    if amount is None:
        field = Field("amount", "Extra damage", hint="The dice that the crit table gives, such as 1d8")
        title = f"Crit on {attacks.both_of(scene, found[0])[1].name}"
        raise Ask(Question(title, fields=(field,)), {"number": found[0].number})
    _, most = dice.bounds(pool := dice.read_pool(amount))
    if most is not None and most < 1:
        raise Refusal("Extra damage is 1 or more, so nothing was changed. Give a number, or dice.")
    step.apply(found[0].deepened(scene, pool, step.die))
    hit_points.offer_to_fell(step, [found[0].target])
