"""The ten-card games' own commands: trading cards, and pushing a roll."""

from bot.games.ten_cards import pushing, year_zero
from bot.games.ten_cards.cards import TenCards
from bot.rules.model.encounter import Seat
from bot.rules.refusal import Refusal
from bot.service.commands.common import owed, who
from bot.service.commands.common.tables import not_in_this_game
from bot.service.commands.rolls import lone_rolls
from bot.service.questions import Answer
from bot.service.registry import OWNER, button, command
from bot.service.step import Step


@button("swap", "name")
@command(may=OWNER)
def swap(step: Step, *, other: str | int | None = None, name: str | int | None = None) -> None:
    fight = step.fight
    part = next((part for part in step.game.parts if isinstance(part, TenCards)), None)
    if part is None:
        raise not_in_this_game(step, "swapping of cards")
    seat = _swapper(step, name)
    who.require_seat(step, seat, f"That card is {fight.name(seat)}'s. Ask their player or the GM.")
    if fight.is_down(seat):
        raise Refusal(f"{fight.name_and_verb(seat, 'is')} down, with no card to swap. Use /heal first.")
    partners = part.partners(fight, seat, is_gm=who.is_gm(step))
    if other is None and partners:
        answers = [Answer(f"{s.card}: {fight.name(s)}", {"name": seat.id, "other": s.id}) for s in partners]
        text = f"{fight.name_and_verb(seat, 'swaps')} {seat.card} with whom?"
        raise who.which(answers, text, turn=step.channel.turn)
    partner = None if other is None else who.find_seat(step, other, partners.__contains__)
    if partner is None or partner not in partners:
        whom = fight.name(partner) if partner else "anyone"
        raise Refusal(f"{fight.name(seat)} can't swap with {whom} just now. See /help.")
    plays_both = who.may_play(step, partner)
    step.apply(part.swap(fight, seat, partner, speaks_for_both=plays_both, step=step.call.id))


@button("swap-yes", read=lambda step, number: {"offer": (step, number), "agrees": True})
@button("swap-no", read=lambda step, number: {"offer": (step, number), "agrees": False})
@command(may=OWNER)
def answer(step: Step, *, offer: tuple[int, int], agrees: bool) -> None:
    """Accepts or declines a swap. Whoever made the offer may take it back."""
    found, fight = owed.find(step, year_zero.SwapOffer, offer), step.fight
    seat, other = year_zero.seats_of(fight, found)
    assert seat
    assert other
    is_withdrawn = not agrees and not who.may_play(step, other) and who.may_play(step, seat)
    if not is_withdrawn:
        who.require_seat(step, other, f"That offer is for {fight.name(other)}. Ask their player or the GM.")
    if agrees:
        step.apply(year_zero.agree_swap(fight, seat, other))
        return
    text = (
        f"{fight.name_and_verb(seat, 'takes')} the offer back."
        if is_withdrawn
        else f"{fight.name_and_verb(other, 'declines')} to swap with {fight.name(seat)}."
    )
    step.apply(fight.without_owed(found.id).tell(text, seat, other))


@button("push", "on_roll")
@command(may=OWNER)
def push(step: Step, *, on_roll: int) -> None:
    lone = lone_rolls.require_open(step, on_roll)
    if roller := step.party.get(lone.roll.character or 0):
        who.require_able(step, roller)
    if lone.is_applied or not pushing.may_push(lone.roll):
        raise Refusal(
            "A roll can be pushed only once, and only before it is applied. Make a new one with /roll."
        )
    roll, cost = pushing.push(lone.roll, step.die)
    lone_rolls.reroll(step, lone, roll, "pushed the roll:", cost)


def _swapper(step: Step, name: str | int | None) -> Seat:
    fight = step.fight
    if name:
        return who.find_seat(step, name, lambda seat: seat == fight.acting)
    own = [seat for seat in fight.seats if seat.card and who.may_play(step, seat)]
    if fight.acting and fight.acting in own and (name is None or len(own) == 1):
        return fight.acting
    if len(own) > 1:
        answers = [Answer(f"{s.card}: {fight.name(s)}", {"name": s.id}) for s in own]
        raise who.which(answers, "Whose card?", turn=step.channel.turn)
    if not own:
        raise Refusal("You have no card to swap. /join takes a seat.")
    return own[0]
