"""Cards and dice that come out as a test says."""

import random

from bot.rules.model.cards import JOKERS, PLAIN_DECK, Card
from bot.service.chance import SeededChance

_CARDS = {str(card): card for card in PLAIN_DECK} | {"Joker": JOKERS[0], "Joker2": JOKERS[1]}
_CARDS |= {str(number): Card(number, "") for number in range(1, 11)}


def cards(text):
    return [_CARDS[name] for name in text.split()]


class Stacked:
    """Fails if more is drawn or rolled than was stacked."""

    def __init__(self, names="", dice=()):
        self.cards, self.dice, self.sizes = cards(names), list(dice), []

    def card(self, deck, moment):
        card = self.cards.pop(0)
        assert card in deck, f"{card} is not in the deck"
        return card

    def die(self, sides, moment=""):
        face = self.dice.pop(0)
        assert 1 <= face <= sides, f"a d{sides} can't roll {face}"
        self.sizes.append(sides)
        return face

    @property
    def is_used_up(self):
        return not self.cards and not self.dice


class StackedThenSeeded(Stacked):
    """For the service: past what is stacked, the product's own chance on a fixed seed."""

    def __init__(self, seed="tests"):
        super().__init__()
        self._seed = seed
        self.keeps_stored_seeds = False
        self.loaded = None  # gives a player's die its face, from its sides
        self._rolls = random.Random(seed)

    def stack(self, names="", dice=()):
        self.cards += cards(names)
        self.dice += dice

    def reseed(self, seed):
        """Makes the next rolls independent of how many came before."""
        self._rolls.seed(seed)

    def deals(self, stored_seed, encounter):
        self._seeded = SeededChance(stored_seed if self.keeps_stored_seeds else self._seed, encounter)
        return self

    def card(self, deck, moment):
        return super().card(deck, moment) if self.cards else self._seeded.card(deck, moment)

    def die(self, sides, moment=""):
        if self.dice:
            return super().die(sides)
        if moment:
            return self._seeded.die(sides, moment)
        return self.loaded(sides) if self.loaded else self._rolls.randint(1, sides)
