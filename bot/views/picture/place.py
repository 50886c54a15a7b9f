"""What the picture is told about a seat."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.cards import Card

State = Literal["waiting", "acting", "acted", "out"]


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    card: Card | None  # None: no card this round
    tucked: tuple[Card, ...] = ()  # bonus cards and Jokers that came with the card
    state: State = "waiting"  # acted lies face down; out is skipped, with or without a card
    is_foe: bool = False
