"""What one seat draws, and what the cards do to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules import luck
from bot.rules.cards import JACK, KING, QUEEN, Card
from bot.rules.characters import Character
from bot.rules.deck import Dealer
from bot.rules.events import Event, change, luck_moved
from bot.rules.house_rules import HouseRules
from bot.rules.names import listed


@dataclass(frozen=True, slots=True)
class Draw:
    card: Card
    tucked: tuple[Card, ...] = ()
    characters: tuple[Character, ...] = ()
    events: tuple[Event, ...] = ()
    has_spare_move: bool = False
    has_queens_choice: bool = False


def plain_draw(dealer: Dealer, characters: Sequence[Character], rules: HouseRules) -> Draw:
    return Draw(dealer.card())


def luck_draw(dealer: Dealer, characters: Sequence[Character], rules: HouseRules) -> Draw:
    """One set of cards for the seat; each of its characters rolls its own dice."""
    hands = [_Hand(character) for character in characters if character.luck is not None]
    jokers: list[Card] = []
    while (card := dealer.card()).is_joker:
        jokers.append(card)
        for hand in hands:
            hand.reroll(sum(dealer.die(6) for _ in range(3)))
    for hand in hands:
        if card.rank <= hand.now.level:
            hand.gain(rolled := dealer.die(6), f"d6 rolled {rolled}")
    crowned = [hand for hand in hands if card.rank == KING and (hand.now.level > 0 or rules.funnel_luck)]
    bonus = _bonus_cards(dealer) if crowned else []
    for hand in crowned:
        hand.gain(sum(extra.rank for extra in bonus))
    drawn = listed(map(str, [*jokers, card, *bonus]))
    return Draw(
        card,
        tucked=(*jokers, *bonus),
        characters=tuple(hand.now for hand in hands),
        events=tuple(hand.told(drawn) for hand in hands if hand.reasons or hand in crowned),
        has_spare_move=card.rank in (JACK, QUEEN),
        has_queens_choice=card.rank == QUEEN,
    )


def _bonus_cards(dealer: Dealer) -> list[Card]:
    cards = [dealer.card()]
    while cards[-1].rank == KING or cards[-1].is_joker:
        cards.append(dealer.card())
    return cards


class _Hand:
    """One character's Luck in the course of a draw."""

    def __init__(self, character: Character) -> None:
        self.before = self.now = character
        self.reasons: list[str] = []
        self.capped = 0

    def reroll(self, score: int) -> None:
        self.now = luck.set_to(self.now, score)
        self.reasons.append(f"3d6 rolled {score}")

    def gain(self, points: int, reason: str = "") -> None:
        after = luck.gained(self.now, points)
        self.capped += points - (luck.scores(after)[0] - luck.scores(self.now)[0])
        self.now = after
        self.reasons += [reason] if reason else []

    def told(self, drawn: str) -> Event:
        asides = self.reasons + ([f"the cap of {luck.CARD_CAP} took {self.capped}"] if self.capped else [])
        text = f"{self.now.name} drew {drawn}: {luck_moved(self.before, self.now)}"
        return change(f"{text} ({'; '.join(asides)})" if asides else text, self.before, self.now, "dealt")
