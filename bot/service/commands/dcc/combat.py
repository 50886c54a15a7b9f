"""What may follow a blow: a crit's extra damage, a morale check and a rout."""

from bot.games.dcc import morale
from bot.games.dcc.burning import LUCK
from bot.games.dcc.weapon_attacks import open_crits
from bot.rules import dice
from bot.rules.game import fighters
from bot.rules.game.parts import Button
from bot.rules.model.marks import Ref
from bot.rules.play import attacks, owing
from bot.rules.refusal import Refusal, within
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import targets, who
from bot.service.commands.common.tables import require_part
from bot.service.commands.common.targets import Named
from bot.service.commands.foes.foe_panel import take_out
from bot.service.questions import Answer, Ask, Field, Question
from bot.service.registry import OWNER, button, command, gm
from bot.service.step import Step


@button("crit", "on_attack")
@command(may=OWNER)
def add_to_crit(step: Step, *, on_attack: int, number: int | None = None, amount: str | None = None) -> None:
    scene = step.scene
    swings = [s for s in owing.live_swings(scene) if s.step == on_attack and number in (None, s.number)]
    if not (found := open_crits(scene, swings)):
        raise Refusal(
            "That crit has had its extra damage, or its moment has passed. /damage takes any amount."
        )
    who.require_owner(step, step.party[found[0].attacker.character])
    if len(found) > 1:
        answers = [
            Answer(f"{attacks.sides_of(scene, s)[0].name}'s {s.means}, {s.roll.total}", {"number": s.number})
            for s in found
        ]
        raise who.which(answers, "Which crit?")
    if amount is None:
        field = Field("amount", "Extra damage", hint="The dice that the crit table gives, such as 1d8")
        title = f"Crit on {attacks.sides_of(scene, found[0])[1].name}"
        raise Ask(Question(title, fields=(field,)), {"number": found[0].number})
    _, most = dice.bounds(pool := dice.read_pool(amount))
    if most is not None and most < 1:
        raise Refusal("Extra damage is 1 or more, so nothing was changed. Give a number, or dice.")
    step.apply(found[0].deal_extra_damage(scene, pool, step.die))
    hit_points.offer_to_fell(step, [found[0].target])


@button("morale", read=lambda seat, arrival: {"name": Ref(0, seat, arrival), "only_if_due": True})
@command(may=gm("check morale"))
def check(step: Step, *, name: Named, bonus: int = 0, only_if_due: bool = False) -> None:
    step.require_encounter()
    require_part(step, LUCK, "morale")
    within("The bonus", bonus, -morale.MAX_ADJUSTMENT, morale.MAX_ADJUSTMENT)
    for group in dict.fromkeys(ref.group for ref in targets.foes_of(step, name)):
        foe = fighters.named_by(step.fight, group)[0].foe
        assert foe
        if foe.is_down or (only_if_due and not morale.is_due(foe)):
            raise Refusal(
                f"No morale check is due for {foe.name}. /foe morale makes one for any foe that is up."
            )
        thrown = morale.roll_check(step.fight, fighters.standing(step.fight, group)[0], bonus, step.die)
        stays = thrown.total >= morale.TO_STAY
        # With the die shown too, the result would give its Will away.
        text = f"Morale {'holds' if stays else 'breaks'} for {foe.name}."
        step.apply(step.fight.with_foe(group.seat, morale.mark_checked(foe)).tell(text))
        step.reply.private_lines.append(f"{foe.name}: {thrown} = {thrown.total} against {morale.TO_STAY}.")
        if not stays and len(step.reply.buttons) < 3:
            rout = Button(f"Take {foe.name} out", "rout", (group.seat, group.arrival), is_likely=True)
            step.reply.buttons.append(rout)


@button("rout", read=lambda seat, arrival: {"foe": Ref(0, seat, arrival)})
@command(may=gm("remove foes"))
def rout(step: Step, *, foe: Ref) -> None:
    take_out(step, targets.foes_of(step, foe), how="fled")
