"""/hold, and a Tactician's cards."""

from bot.games.savage_worlds import action_cards
from bot.games.savage_worlds.action_cards import ACT_NOW, HOLD
from bot.games.savage_worlds.bennies import BENNIES
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.commands.common.tables import require_part
from bot.service.commands.fights import turns
from bot.service.questions import Answer
from bot.service.registry import OWNER, button, command
from bot.service.step import Step


@command(may=OWNER)
def hold(step: Step, *, name: str | int | None = None) -> None:
    """Goes on Hold, or for a holder acts now."""
    fight = step.fight
    require_part(step, BENNIES, "Hold")
    seats = [s for s in fight.seats if (s.is_holding or s == fight.acting) and who.may_play(step, s)]
    if name is None and len(seats) > 1:
        labels = {s.id: f"{fight.name(s)}: {'act now' if s.is_holding else 'Hold'}" for s in seats}
        answers = [Answer(label, {"name": id_}) for id_, label in labels.items()]
        raise who.which(answers, turn=step.channel.turn)
    if name is None and not seats:
        raise Refusal("It is not your turn, and you are not on Hold. Wait for your turn.")
    seat = seats[0] if name is None else who.find_seat(step, name, seats.__contains__)
    turns.make_move(step, move=(ACT_NOW if seat.is_holding else HOLD).key, name=seat.id)


@button("tactics", "name", "card")
@command(may=OWNER)
def give(step: Step, *, name: int, card: int, to: int | None = None) -> None:
    """Gives a Tactician's card to an ally. `card` is its place in the game's deck."""
    fight, seat = step.fight, who.find_seat(step, name)
    require_part(step, BENNIES, "Tacticians")
    who.require_seat(step, seat, f"That card is {fight.whose(seat)} to give. Ask their player or the GM.")
    held = [each for each in seat.aside if step.game.deck.index(each) == card]
    allies = action_cards.allies(fight, seat)
    is_for_an_ally = any(to in (None, ally.id) for ally in allies)
    if not (held and fight.is_before_first_turn and is_for_an_ally):
        raise Refusal(
            "A Tactician's card goes to an ally before the round's first turn, and that can't be done now."
        )
    if to is None:
        answers = [Answer(f"{ally.card} {fight.name(ally)}", {"to": ally.id}) for ally in allies]
        raise who.which(answers, f"Who gets {held[0]}?", turn=step.channel.turn)
    step.apply(action_cards.give_card(fight, seat, held[0], who.find_seat(step, to)))
