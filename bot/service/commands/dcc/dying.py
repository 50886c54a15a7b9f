"""The fallen, once the fight is over: healing the dying, letting them die, and recovering a body."""

from bot.games.dcc import dying
from bot.games.dcc.burning import LUCK
from bot.rules.model.characters import Character
from bot.rules.model.holders import HP
from bot.rules.model.marks import Ref
from bot.rules.names import listed
from bot.rules.refusal import Refusal
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import targets, who
from bot.service.commands.common.seats import check_not_seated_elsewhere
from bot.service.commands.common.tables import require_part
from bot.service.questions import CANCEL, Answer, Ask, Field, Question
from bot.service.registry import OWNER, button, command
from bot.service.step import Step


@button("tend")
@command("dying.tend", may=OWNER)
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
@command("dying.let_die", may=OWNER)
def let_die(step: Step, *, characters: list[int] | None = None) -> None:
    everyone = _dying(step)
    theirs = [each for each in everyone if who.may_keep(step, each)] or [
        who.require_keeper(step, everyone[0])
    ]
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
        step.update(*dying.died(each))
    _offer_the_rest(step)


@button("body")
@command("funnels.recover", may=OWNER)
def recover(step: Step, *, character: int | None = None) -> None:
    require_part(step, LUCK)
    dead = who.picked(
        step, character, dying.can_be_recovered, "Whose body?", "There is no body of yours left to turn over."
    )
    if step.encounter and not step.encounter.is_lobby and step.encounter.seat_of(dead.id):
        raise Refusal(
            f"{dead.name} lies in a fight that is still going on. Recover the body when it is over."
        )
    check_not_seated_elsewhere(step, [dead], "Recover the body when it is over.")
    step.update(*dying.recovered(dead, step.die))
    offer_for_the_fallen(step)


def offer_for_the_fallen(step: Step) -> None:
    step.reply.buttons += dying.Dying().offers_for(list(step.party.values()), "fight over")


def _dying(step: Step) -> list[Character]:
    require_part(step, LUCK, "bleeding out")
    if not (found := list(filter(dying.is_dying, step.party.values()))):
        raise Refusal("Nobody is dying now, so nothing was changed. /character list shows the party.")
    return found


def _offer_the_rest(step: Step) -> None:
    if not step.encounter:
        offer_for_the_fallen(step)
