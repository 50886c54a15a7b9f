"""Spending and awarding Bennies, and the end of Shaken."""

from typing import Literal

from bot.games.savage_worlds import action_cards, bennies, shaken, states
from bot.games.savage_worlds.bennies import BENNIES, BENNY
from bot.games.savage_worlds.sheet import SPIRIT, sheet_of
from bot.rules.game import fighters
from bot.rules.model.events import event
from bot.rules.model.holders import MAX_POINTS
from bot.rules.model.marks import Ref
from bot.rules.refusal import Refusal, check_award
from bot.service.commands.common import awards, who
from bot.service.commands.common.tables import require_part
from bot.service.commands.fights import turns
from bot.service.commands.savage_worlds import rerolling, spenders, wounding
from bot.service.registry import OWNER, button, command, gm, name_of, perform
from bot.service.step import Step

Use = Literal["card", "reroll", "soak", "unshake", "other"]


@command("bennies.spend", may=OWNER)
def spend(step: Step, *, use: Use = "other", character: str | int | Ref | None = None) -> None:
    require_part(step, BENNIES)
    if use == "card" and not isinstance(character, Ref | int):
        turns.make_move(step, move=action_cards.NEW_CARD.key, name=character)
        return
    spender = spenders.named(step, character)
    if use == "other":
        step.apply(bennies.spend(step.scene, spender, " for use at the table"))
    elif use == "reroll":
        rerolling.reroll_latest(step, spender)
    elif spender is None:
        raise Refusal("Whom is it for? Name them in character.")
    else:
        perform(step, name_of(wounding.soak if use == "soak" else unshake), {"fighter": spender.ref})


@command("bennies.award", may=gm("award Bennies"))
def award(step: Step, *, amount: int, character: str | int | None = None) -> None:
    require_part(step, BENNIES)
    check_award(amount, MAX_POINTS)
    foes = [(seat.foe.name, seat) for seat in step.scene.foe_seats if seat.foe]
    if who.is_keyword(step, character, "gm"):
        step.apply(bennies.with_pool(step.scene, bennies.pool(step.scene) + amount))
    elif seat := next((seat for name, seat in foes if name.casefold() == str(character).casefold()), None):
        assert seat.foe
        if not sheet_of(seat.foe).is_wild_card:
            raise Refusal("An Extra has no Bennies of its own. Award them to gm instead.")
        step.apply(bennies.with_foes(step.fight, seat.id, seat.foe, amount))
    else:
        awards.give_counter(step, BENNY, amount, who.character_or_party(step, character))
    if not step.events:
        raise Refusal("That would pass the limit of 0 to 99, so nothing was changed.")


@button(
    "unshake",
    lambda character, seat, arrival, member, paid: {
        "fighter": Ref.from_numbers(character, seat, arrival, member),
        "is_paid": bool(paid),
    },
)
@command("bennies.unshake", may=OWNER)
def unshake(step: Step, *, fighter: Ref, is_paid: bool = True) -> None:
    """Unpaid, it follows a Spirit roll that its player has made."""
    require_part(step, BENNIES)
    target = spenders.fighter(step, fighter)
    if not states.has(step.fight, target.ref, states.SHAKEN):
        raise Refusal(f"{target.name} is not Shaken, so nothing was changed.")
    fight = bennies.spend(step.fight, target) if is_paid else step.fight
    step.apply(
        states.unshaken(fight, target.ref).with_events(
            event(f"{target.name} is no longer Shaken.", *target.characters)
        )
    )


@button("spirit", lambda character: {"character": character})
@command("bennies.roll_spirit", may=OWNER)
def roll_spirit(step: Step, *, character: int) -> None:
    """For one of the acting seat, or with 0 for its group of foes."""
    require_part(step, BENNIES)
    fight, seat = step.fight, step.fight.acting
    ref = next((ref for ref in (fighters.refs_of(seat) if seat else []) if ref.character == character), None)
    if seat is None or ref is None or not shaken.may_roll(fight, seat, ref):
        raise Refusal("A Spirit roll is for the Shaken, once, on their own turn. Nothing was changed.")
    name, first = fighters.name_of(fight, ref), fighters.named_by(fight, ref)[0]
    who.require_seat(step, seat, f"That roll is {name}'s. Ask their player or the GM.")
    spenders.require_die(step, first, SPIRIT, turn=step.channel.turn)
    step.apply(shaken.rolled(step.fight, step.fight.now(seat), ref, step.call.id, step.die))
    step.doers.append(first.character)
