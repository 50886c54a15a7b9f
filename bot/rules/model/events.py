"""What happened: a sentence that can be posted, kept and later erased, and the facts behind it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.model.characters import Character
from bot.rules.model.facts import Change, changes
from bot.rules.names import listed
from bot.rules.refusal import with_one_stop

How = Literal[
    "dealt", "spent", "wounded", "rested", "refreshed", "levelled", "imported", "set", "undone", "redone"
]
"""Why a character changed: the cards or the GM dealt it, the player spent it, an edit set it, and so on."""


@dataclass(frozen=True, slots=True)
class Event:
    text: str  # plain text, never markdown
    characters: tuple[int, ...] = ()
    players: tuple[int, ...] = ()
    how: How | None = None
    changes: tuple[Change, ...] = ()  # to the first character
    is_about_table: bool = False  # a new table or its GM, which is not what the step was for
    round: int = 0  # of the fight, where it changed something
    is_roll: bool = False
    is_quote: bool = False  # of another step, whose note and names it may repeat
    mentions: tuple[int, ...] = ()  # people whose <@id> in the text is ours, and not a user's typing
    working: str = ""  # the dice behind it, shown in a small line

    @property
    def moves_points(self) -> bool:
        return any(change.kind == "points" for change in self.changes)


def event(text: str, *about: Character) -> Event:
    return Event(
        with_one_stop(text),
        tuple(dict.fromkeys(c.id for c in about)),
        tuple(dict.fromkeys(c.player for c in about)),
    )


def change(text: str, before: Character, after: Character, how: How, *others: Character) -> Event:
    return replace(event(text, after, *others), how=how, changes=changes(before, after))


def covered(characters: Sequence[Character], cover: int | None) -> Event:
    """Given the characters as they were. It lists the old cover and the new, for erasure."""
    names, named = listed(character.name for character in characters), (cover,) if cover else ()
    text = (
        f"<@{cover}> runs {names} in fights, until the next /away."
        if cover
        else f"No longer covered: {names}."
    )
    told = event(text, *characters)
    people = (*told.players, *named, *(character.cover for character in characters if character.cover))
    return replace(told, players=tuple(dict.fromkeys(people)), mentions=named)


def with_note(sentence: str, note: str) -> str:
    return f"{sentence} “{note}”" if note else sentence


def without_note(text: str) -> str:
    """Removes what `with_note` added, and anything else in quotation marks."""
    return re.sub(r" ?“.*”", "", text)


def sentence(text: str) -> str:
    text = text.rstrip()
    return text if text.endswith((".", "!")) else f"{text}."


def edited(before: Character, after: Character, how: How, label: Callable[[str], str] = str) -> list[Event]:
    """All that differs, in words. `label` gives the players' word for a fact's stored name."""
    told = []
    if found := changes(before, after):
        said = ", ".join(str(replace(each, what=label(each.what))) for each in found)
        told.append(change(f"{before.name}: {said}.", before, after, how, before))
    if before.player != after.player:
        given = event(f"{after.name} is now played by <@{after.player}>.", after, before)
        told.append(replace(given, mentions=(after.player,)))
    if before.cover != after.cover:
        told.append(covered([before], after.cover))
    return told
