"""What a table may choose for itself."""

from dataclasses import dataclass
from typing import Literal

MAX_STARTING_HERO_POINTS = 20

Cards = Literal["per character", "per player"]


@dataclass(frozen=True, slots=True)
class HouseRules:
    auto_deal: bool = False  # off, because a deal changes Luck and the fight may just have ended
    hero_points: int = 3
    funnel_luck: bool = False
    cards: Cards = "per character"
    pictures: bool = True
    pings: bool = True
    player_damage: bool = True
    bleeding_out: bool = True
    fleeting_luck: bool = False
    nudge: str = "off"  # or a time, as `nudges.read_nudge` spells it
    auto_skip: bool = False
    cards_only: bool = False  # hides all but the cards, the turns and the game's own points


def setting(value: object) -> str:
    """A house rule's value, in words."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)
