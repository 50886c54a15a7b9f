"""A rest of one night or more."""

from typing import Literal

from bot.games.dcc import dying, saves, scores
from bot.games.dcc.burning import LUCK
from bot.rules.model.events import Event
from bot.rules.model.holders import HP
from bot.rules.model.marks import Ref
from bot.rules.names import counted, listed
from bot.rules.refusal import Refusal, within
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import targets
from bot.service.commands.dcc.dying import offer_for_the_fallen
from bot.service.questions import CANCEL, Answer, Ask, Question
from bot.service.registry import command, gm
from bot.service.step import Step

MAX_NIGHTS = 365
Fate = Literal["heal", "die"]


@command("luck.rest", may=gm("call a rest"))
def rest(step: Step, *, nights: int = 1, bed_rest: bool = False, for_the_dying: Fate | None = None) -> None:
    if LUCK not in step.game.parts:
        raise Refusal(
            f"I know no rule for rest in {step.game.title}. /heal who:party amount:full heals everyone."
        )
    within("A rest", nights, 1, MAX_NIGHTS)
    if saves.waiting(step.scene):
        raise Refusal("A save is still waiting, so nobody has rested. Press Apply under it first.")
    _settle_the_dying(step, for_the_dying)
    step.close_rolls()
    step.tell(Event(f"The party rested for {counted(nights, 'night')}{' in bed' if bed_rest else ''}."))
    for before in [c for c in step.party.values() if not c.is_dead]:
        after, told = scores.rested(before, nights, in_bed=bed_rest)
        step.update(after, *told)
    if not step.has_changed_play:
        step.tell(Event("No thief or halfling had Luck to regain, and nobody was hurt."))


def _settle_the_dying(step: Step, fate: Fate | None) -> None:
    """Nobody bleeds through a night."""
    bleeding = [c for c in step.party.values() if dying.is_dying(c) and step.table.rules.bleeding_out]
    if bleeding and fate is None:
        answers = (
            Answer("Heal them to 1 HP", {"for_the_dying": "heal"}),
            Answer("Let them die", {"for_the_dying": "die"}, is_grave=True),
        )
        text = f"Still dying: {listed(c.name for c in bleeding)}. What becomes of them before the rest?"
        raise Ask(Question(text, (*answers, CANCEL)))
    if bleeding and fate == "heal":
        hit_points.apply(
            step, targets.fighters_of(step, [Ref(c.id) for c in bleeding]), hit_points.Amount(1), HP, None
        )
    elif bleeding:
        for each in bleeding:
            step.update(*dying.died(each))
        offer_for_the_fallen(step)
