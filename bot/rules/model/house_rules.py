"""What a table may choose for itself."""

import re
import zlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, NamedTuple

from bot.rules.model.holders import MAX_POINTS
from bot.rules.names import clean_name, quoted, tidy
from bot.rules.refusal import Refusal, within

MAX_STARTING_HERO_POINTS = 20

Cards = Literal["per character", "per player"]
Order = Literal["hand-off", "countdown"]
Opener = Literal["high-card", "last-pick"]
Ace = Literal["high", "low"]
First = Literal["highest", "lowest"]
Redeal = Literal["round", "fight"]
PointsRefill = Literal["never", "fight", "night"]

OFF = "off"

_UNITS = {"d": 24 * 60 * 60, "h": 60 * 60, "m": 60}
_PART = re.compile(r"([0-9]{1,5})(d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?)")
_LONGEST_TEXT = 40
_SUITS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
_SUIT = re.compile("|".join([*(f"{name}?" for name in _SUITS.values()), "[♠♥♦♣shdc]"]))
_POINTS = re.compile(r"([^,;:()\[\]]{1,60}?):? ([0-9]{1,9})")


class Points(NamedTuple):
    """Points that a table names for itself, and how many each character starts with."""

    name: str
    start: int

    def __str__(self) -> str:
        return f"{self.name} {self.start}"

    @property
    def checksum(self) -> int:
        """Stands for the name in a button's id, which holds only numbers."""
        return zlib.crc32(self.name.casefold().encode())


class DeckRules(NamedTuple):
    """The house rules that make and rank the deck. A fight keeps those of its first deal."""

    ace: Ace = "high"
    first: First = "highest"
    suits: str = "♠♥♦♣"  # in a tie the earlier goes first
    jokers: bool = False


USUAL_DECK = DeckRules()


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
    order: Order = "hand-off"
    opener: Opener = "high-card"
    ace: Ace = USUAL_DECK.ace
    first: First = USUAL_DECK.first
    suits: str = USUAL_DECK.suits
    jokers: bool = USUAL_DECK.jokers
    redeal: Redeal = "round"
    points: Points | None = None
    points_refill: PointsRefill = "never"  # of those, and of hero points

    @property
    def deck(self) -> DeckRules:
        return DeckRules(self.ace, self.first, self.suits, self.jokers)


def changed(rules: HouseRules, changes: Mapping[str, Any]) -> HouseRules:
    """Returns the rules with these changes, some of which are typed text, or refuses one."""
    readers: dict[str, Callable[[str], Any]] = {
        "nudge": read_nudge,
        "suits": read_suits,
        "points": read_points,
    }
    read = {name: reader(changes[name]) for name, reader in readers.items() if name in changes}
    rules = replace(rules, **{**changes, **read})
    within("A new hero's store of hero points", rules.hero_points, 0, MAX_STARTING_HERO_POINTS)
    return rules


def as_typed(rules: HouseRules) -> dict[str, Any]:
    """Returns each rule as `changed` takes it."""
    return asdict(rules) | {"points": setting(rules.points)}


def setting(value: object) -> str:
    """Returns a house rule's value in words."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return OFF if value is None else str(value)


def read_points(typed: str) -> Points | None:
    if tidy(typed).lower() in ("", OFF, "none"):
        return None
    if not (match := _POINTS.fullmatch(tidy(typed))):
        raise Refusal(
            f"I can't read {quoted(typed)} as points. Give a name and a number, such as Grit 3, or off."
        )
    return Points(clean_name(match[1]), within("The starting number", int(match[2]), 0, MAX_POINTS))


def read_suits(typed: str) -> str:
    """Returns the four suits as symbols, from their names, initials or symbols."""
    text = typed.lower().replace(" and ", " ")
    by_initial = {name[0]: suit for suit, name in _SUITS.items()}
    suits = "".join(by_initial.get(found[0], found) for found in _SUIT.findall(text))
    if sorted(suits) != sorted(_SUITS) or re.search(r"\w", _SUIT.sub("", text)):
        raise Refusal(
            f"I can't read {quoted(typed)} as the suits' order. "
            "Give each suit once, such as spades, hearts, diamonds, clubs, or SHDC."
        )
    return suits


def suits_in_words(suits: str) -> str:
    return ", ".join(_SUITS[suit] for suit in suits)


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
