"""Where chance comes from."""

import hmac
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.rules.model.cards import Card, Chance


def new_seed() -> str:
    return secrets.token_hex(32)


def system_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


@dataclass(frozen=True, slots=True)
class SeededChance:
    """Chance that gives a moment the same result each time, so undo is no redraw. The seed is a secret."""

    seed: str = field(repr=False)
    encounter: int

    def card(self, cards: Sequence[Card], moment: str) -> Card:
        return cards[self._below(len(cards), moment)]

    def die(self, sides: int, moment: str) -> int:
        return self._below(sides, moment) + 1

    def _below(self, limit: int, moment: str) -> int:
        digest = hmac.digest(self.seed.encode(), f"encounter {self.encounter} {moment}".encode(), "sha256")
        return int.from_bytes(digest) % limit  # of 256 bits, so the remainder's bias is nil


@dataclass(frozen=True, slots=True)
class Watched:
    """Chance that notes each card, for the table's tally."""

    chance: Chance
    drawn: list[Card]

    def card(self, cards: Sequence[Card], moment: str) -> Card:
        self.drawn.append(self.chance.card(cards, moment))
        return self.drawn[-1]

    def die(self, sides: int, moment: str) -> int:
        return self.chance.die(sides, moment)
