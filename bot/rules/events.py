"""What happened, as a sentence that can be posted, kept and later erased."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.characters import Character

How = Literal["dealt", "spent", "set"]
"""Dealt by the cards, a rest or the GM; spent by the player; or set by an edit or an undo."""


@dataclass(frozen=True, slots=True)
class Event:
    text: str  # plain text, never markdown
    characters: tuple[int, ...] = ()
    players: tuple[int, ...] = ()
    how: How | None = None  # given when the first character's Luck or hero points moved
    luck: int = 0
    hero_points: int = 0
    is_about_table: bool = False  # its game or GMs, which undo leaves alone


def event(text: str, *about: Character) -> Event:
    return Event(text, tuple(c.id for c in about), tuple(dict.fromkeys(c.player for c in about)))


def change(text: str, before: Character, after: Character, how: How, *others: Character) -> Event:
    """An event that belongs on the character's sheet, if it moved Luck or hero points."""
    told = event(text, after, *others)
    if (before.luck, before.base_luck, before.hero_points) == (
        after.luck,
        after.base_luck,
        after.hero_points,
    ):
        return told
    luck = (after.luck or 0) - (before.luck or 0)
    return replace(told, how=how, luck=luck, hero_points=after.hero_points - before.hero_points)


def with_note(sentence: str, note: str) -> str:
    return f"{sentence} “{note}”" if note else sentence


def luck_moved(before: Character, after: Character) -> str:
    return f"Luck {before.luck_text} → {after.luck_text}"


def hero_points_moved(before: Character, after: Character) -> str:
    return f"Hero points {before.hero_points} → {after.hero_points}"
