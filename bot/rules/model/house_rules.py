"""What a table may choose for itself."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.rules.names import quoted
from bot.rules.refusal import Refusal

MAX_STARTING_HERO_POINTS = 20

Cards = Literal["per character", "per player"]

OFF = "off"

_UNITS = {"d": 24 * 60 * 60, "h": 60 * 60, "m": 60}
_PART = re.compile(r"([0-9]{1,5})(d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?)")
_LONGEST_TEXT = 40


@dataclass(frozen=True, slots=True)
class HouseRules:
    auto_deal: bool = False  # off, because a deal can change points and the fight may just have ended
    hero_points: int = 3
    funnel_luck: bool = False
    cards: Cards = "per character"
    pictures: bool = True
    pings: bool = True
    player_damage: bool = True
    bleeding_out: bool = True
    fleeting_luck: bool = False
    nudge: str = OFF  # or a time, as `read_nudge` spells it
    auto_skip: bool = False
    cards_only: bool = False  # hides all but the cards, the turns and the game's own points


def setting(value: object) -> str:
    """Returns a house rule's value in words."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def read_nudge(typed: str) -> str:
    """Returns a typed time as it is stored and shown, or refuses it: "36 hours" is 1d12h."""
    text = "".join(typed.lower().split())
    if text in (OFF, "0"):
        return OFF
    left = seconds_of(text) if len(text) <= _LONGEST_TEXT and not _PART.sub("", text) else 0
    if not _UNITS["m"] <= left <= 7 * _UNITS["d"]:
        raise Refusal(f"A nudge can't be {quoted(typed)}. Give off, or a time from 1m to 7d, such as 12h.")
    parts = []
    for unit, size in _UNITS.items():
        count, left = divmod(left, size)
        parts += [f"{count}{unit}"] if count else []
    return "".join(parts)


def seconds_of(nudge: str) -> int:
    """Returns a nudge's length in seconds, which is 0 for off."""
    return sum(int(count) * _UNITS[unit[0]] for count, unit in _PART.findall(nudge))


def due_after(now: int, nudge: str) -> int | None:
    return None if nudge == OFF else now + seconds_of(nudge)
