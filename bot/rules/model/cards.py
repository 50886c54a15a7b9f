"""Playing cards, the deck, and the chance that deals from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
SUITS = ("♣", "♦", "♠", "♥")  # highest first
_LETTERS = {ACE: "A", JACK: "J", QUEEN: "Q", KING: "K"}


class Card(NamedTuple):
    rank: int  # 0 for a Joker
    suit: str  # "red" or "black" for a Joker; empty for a card that has only a number

    @property
    def is_joker(self) -> bool:
        return self.rank == 0

    @property
    def is_red(self) -> bool:
        return self.suit in ("♦", "♥", "red")

    @property
    def high_rank(self) -> int:
        """Its rank where an Ace is above a King."""
        return KING + 1 if self.rank == ACE else self.rank

    @property
    def letter(self) -> str:
        return _LETTERS.get(self.rank, str(self.rank)) if self.suit else str(self.rank)

    def __str__(self) -> str:
        return "Joker" if self.is_joker else f"{self.letter}{self.suit}"


PLAIN_DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
JOKERS = (Card(0, "red"), Card(0, "black"))


class Chance(Protocol):
    """The source of a deal's cards and dice. A `moment` comes out the same again after an undo."""

    def card(self, cards: Sequence[Card], moment: str) -> Card: ...

    def die(self, sides: int, moment: str) -> int: ...


@dataclass(frozen=True, slots=True)
class Deck:
    """The cards left and the discards. Each draw picks at random, so there is no order to peek at."""

    cards: tuple[Card, ...]
    discards: tuple[Card, ...] = ()
    drawn: int = 0  # in this round


class Dealer:
    """Deals from a deck for the length of one rule; `deck` is what is left."""

    def __init__(self, deck: Deck, chance: Chance, round_number: int) -> None:
        self.deck = deck
        self.has_reshuffled = False
        self._chance = chance
        self._round = round_number
        self._dice = 0

    def card(self) -> Card:
        cards, discards, drawn = self.deck.cards, self.deck.discards, self.deck.drawn
        if not cards:
            cards, discards, self.has_reshuffled = tuple(sorted(discards)), (), True
        card = self._chance.card(cards, f"round {self._round} card {drawn}")
        self.deck = Deck(tuple(other for other in cards if other != card), discards, drawn + 1)
        self._dice = 0
        return card

    def die(self, sides: int) -> int:
        self._dice += 1
        return self._chance.die(sides, f"round {self._round} card {self.deck.drawn} die {self._dice}")
