"""Morale checks, and the rout that may follow."""

from bot.games.dcc import morale
from bot.games.dcc.burning import LUCK
from bot.games.dcc.sheet import sheet_of
from bot.rules.game import fighters
from bot.rules.game.parts import Button
from bot.rules.model.marks import Ref
from bot.rules.refusal import Refusal, within
from bot.service.commands.common import targets
from bot.service.commands.common.tables import require_part
from bot.service.commands.common.targets import Named
from bot.service.commands.foes.foe_panel import take_out
from bot.service.registry import button, command, gm
from bot.service.step import Step


@button("morale", lambda seat, arrival: {"name": Ref(0, seat, arrival), "only_if_due": True})
@command("morale.check", may=gm("check morale"))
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
        d20 = step.die(20)
        stays = morale.stays(foe, d20, bonus)
        # With the die shown too, the result would give its Will away.
        step.apply(
            step.fight.with_foe(group.seat, morale.checked(foe)).told(
                f"Morale {'holds' if stays else 'breaks'} for {foe.name}."
            )
        )
        will = f"Will {sheet_of(foe).saves['Will']:+}" if "Will" in sheet_of(foe).saves else "no Will given"
        step.reply.private_lines.append(
            f"{foe.name}: rolled {d20}, {will}{f', {bonus:+}' if bonus else ''}, against {morale.TO_STAY}."
        )
        if not stays and len(step.reply.buttons) < 3:
            step.reply.buttons.append(
                Button(f"Take {foe.name} out", "rout", (group.seat, group.arrival), is_likely=True)
            )


@button("rout", lambda seat, arrival: {"foe": Ref(0, seat, arrival)})
@command("morale.rout", may=gm("remove foes"))
def rout(step: Step, *, foe: Ref) -> None:
    take_out(step, targets.foes_of(step, foe), how="fled")
