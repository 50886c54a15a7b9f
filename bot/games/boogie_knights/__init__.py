"""Boogie Knights of the Round Table: the high card opens, and each actor picks the next."""

from collections.abc import Sequence

from bot.games.boogie_knights.abilities import Abilities, AbilityRolls
from bot.games.boogie_knights.hero_points import HEROICS
from bot.rules.game.game import Game
from bot.rules.model.cards import PLAIN_DECK, SUITS, Card
from bot.rules.model.holders import Holder


def aces_high(card: Card, holders: Sequence[Holder] = ()) -> tuple[int, ...]:
    return (card.high_rank, -SUITS.index(card.suit))


BOOGIE = Game(
    key="boogie",
    title="Boogie Knights",
    deck=PLAIN_DECK,
    ranking=aces_high,
    order="Everyone gets a card each round. Ace is high; ties go by suit: clubs, diamonds, spades, hearts. "
    "The high card goes first.",
    hands_off=True,
    parts=(Abilities(), HEROICS),
    notation=AbilityRolls(),
    sample_party={
        "Mira": {"cool": "d10", "qualities": "Cat Burglar d6"},
        "Pip": {"brains": "d8", "qualities": "Rodeo Clown d4"},
        "Brom": {"kung-fu": "d10", "qualities": "Disco King d8"},
    },
    sample_foes="Goons x3 (d4), The Man (kung-fu d8, brains d10, cool d6, Lawyer d6)",
)
