"""After the fight: healing the dying or letting them die, recovering a body, and rest."""

from typing import Literal

from bot.games.dcc import dying, saves, scores
from bot.games.dcc.burning import LUCK
from bot.rules.model.characters import Character
from bot.rules.model.events import Event
from bot.rules.model.holders import HP
from bot.rules.model.marks import Ref
from bot.rules.names import counted, listed
from bot.rules.play import counting, owing
from bot.rules.play.wounds import WaitingWound
from bot.rules.refusal import Refusal, within
from bot.service import taps
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import owed, targets, who
from bot.service.commands.common.seats import check_not_seated_elsewhere
from bot.service.commands.common.tables import require_part
from bot.service.questions import CANCEL, Answer, Ask, Field, Question
from bot.service.registry import OWNER, button, command, gm
from bot.service.step import Step

MAX_NIGHTS = 365
Fate = Literal["heal", "die"]


@button("tend")
@command(may=OWNER)
def tend(step: Step, *, to: list[Ref] | None = None, amount: str = "") -> None:
    everyone = targets.fighters_of(step, [Ref(each.id) for each in _dying(step)])
    if to is None:
        if not (offered := [each for each in everyone if who.may_change(step, each, heals=True)]):
            who.check_may_change(step, everyone[0], heals=True)
        hit_points.check_is_able(step, None)
        fields = (
            targets.menu(step.scene, "to", "Who", offered, [each.ref for each in offered]),
            Field("amount", "Hit points healed", hint="A number, or dice", value="1"),
        )
        raise Ask(Question("Heal the dying", fields=fields))
    if not (chosen := [each for each in everyone if each.ref in to]):
        raise Refusal("They are no longer dying, so nothing was changed. /heal heals anyone.")
    hit_points.apply(step, chosen, hit_points.read_amount(step, amount, 1), HP, None)
    _offer_the_rest(step)


@button("let-die")
@command(may=OWNER)
def let_die(step: Step, *, characters: list[int] | None = None) -> None:
    everyone = _dying(step)
    theirs = [c for c in everyone if who.may_keep(step, c)] or [who.require_keeper(step, everyone[0])]
    if characters is None:
        groups = [*([each] for each in theirs), *([theirs] if len(theirs) > 1 else [])]
        answers = [
            Answer(listed(c.name for c in g), {"characters": [c.id for c in g]}, is_grave=True)
            for g in groups
        ]
        raise who.which([*answers, CANCEL], "Who dies? A body can still be recovered afterwards.")
    if not (chosen := [each for each in theirs if each.id in characters]):
        raise Refusal("They are no longer dying, so nothing was changed.")
    for each in chosen:
        step.update(*dying.bleed_out(each))
    _offer_the_rest(step)


@button("body")
@command(may=OWNER)
def recover(step: Step, *, character: int | None = None) -> None:
    require_part(step, LUCK)
    dead = who.pick_by_name(
        step, character, dying.can_be_recovered, "Whose body?", "There is no body of yours left to turn over."
    )
    if step.encounter and not step.encounter.is_lobby and step.encounter.seat_of(dead.id):
        raise Refusal(
            f"{dead.name} lies in a fight that is still going on. Recover the body when it is over."
        )
    check_not_seated_elsewhere(step, [dead], "Recover the body when it is over.")
    step.update(*dying.recover_body(dead, step.die))
    _offer_for_the_fallen(step)


def _offer_for_the_fallen(step: Step) -> None:
    step.reply.buttons += dying.Dying().offers_for(list(step.party.values()), "fight over")


def _dying(step: Step) -> list[Character]:
    require_part(step, LUCK, "bleeding out")
    if not (found := list(filter(dying.is_dying, step.party.values()))):
        raise Refusal("Nobody is dying now, so nothing was changed. /character list shows the party.")
    return found


def _offer_the_rest(step: Step) -> None:
    if not step.encounter:
        _offer_for_the_fallen(step)


@command(may=gm("call a rest"))
def rest(step: Step, *, nights: int = 1, bed_rest: bool = False, for_the_dying: Fate | None = None) -> None:
    if not step.game.has_rest:
        raise Refusal(
            f"I know no rule for rest in {step.game.title}. /heal who:party amount:full heals everyone."
        )
    within("A rest", nights, 1, MAX_NIGHTS)
    if any(isinstance(each, saves.SaveToApply | WaitingWound) for each in owing.still_open(step.scene)):
        press = taps.answers(step.scene)[0].label
        raise Refusal(f"{owed.describe_unanswered(step)}Nobody has rested. Press {press} first.")
    _settle_the_dying(step, for_the_dying)
    step.void_rolls()
    step.tell(Event(f"The party rested for {counted(nights, 'night')}{' in bed' if bed_rest else ''}."))
    for before in [c for c in step.party.values() if not c.is_dead]:
        after, told = scores.apply_rest(before, nights, in_bed=bed_rest)
        step.update(after, *told)
    step.apply(counting.refill(step.scene, "rest"))
    if not step.has_changed_play:
        step.tell(Event("No thief or halfling had Luck to regain, and nobody was hurt."))


def _settle_the_dying(step: Step, fate: Fate | None) -> None:
    """Heals the dying or lets them die, as nobody bleeds through a night."""
    bleeding = [c for c in step.party.values() if dying.is_dying(c) and step.table.rules.bleeding_out]
    if bleeding and fate is None:
        answers = (
            Answer("Heal them to 1 HP", {"for_the_dying": "heal"}),
            Answer("Let them die", {"for_the_dying": "die"}, is_grave=True),
        )
        text = f"Still dying: {listed(c.name for c in bleeding)}. What becomes of them before the rest?"
        raise Ask(Question(text, (*answers, CANCEL)))
    if bleeding and fate == "heal":
        chosen = targets.fighters_of(step, [Ref(c.id) for c in bleeding])
        hit_points.apply(step, chosen, hit_points.Amount(1), HP, None)
    elif bleeding:
        for each in bleeding:
            step.update(*dying.bleed_out(each))
        _offer_for_the_fallen(step)
