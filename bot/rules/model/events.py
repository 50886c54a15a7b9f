"""What happened: a sentence that can be posted, kept and later erased, and the facts behind it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.model.characters import Character
from bot.rules.model.holders import Counter, Fact, FactKind, HasCounters
from bot.rules.names import capitalised, listed
from bot.rules.refusal import with_one_stop

How = Literal[
    "dealt", "spent", "wounded", "rested", "refreshed", "levelled", "imported", "set", "undone", "redone"
]
"""Why a character changed: the cards or the GM dealt it, the player spent it, an edit set it, and so on."""

NOT_SET = Fact("not set")


@dataclass(frozen=True, slots=True)
class Change:
    """One fact that differs. The history, the summary and erasure read these, and never the words."""

    what: str
    before: str = ""  # both are empty where release 1 kept only the difference
    after: str = ""
    kind: FactKind = "sheet"
    by: int = 0
    now: int = 0
    is_taken_back: bool = False  # it undoes part of an earlier change, as a Soak does

    def __str__(self) -> str:
        if {self.before, self.after} == {"yes", "no"}:
            return f"{'now' if self.after == 'yes' else 'no longer'} {self.what}"
        if self.before == NOT_SET.text:
            return f"{self.what} set to {self.after}"
        return f"{self.what} {self.before} → {self.after}" if self.after else f"{self.what} {self.by:+}"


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
    """Returns a sentence about a change to a character, with the facts that differ."""
    return replace(event(text, after, *others), how=how, changes=changes(before, after))


def counter_change(counter: Counter, opening: str, before: Character, after: Character, how: How) -> Event:
    """Returns the opening followed by words such as "Points 3 → 2", with the facts that differ."""
    text = f"{opening}{capitalised(counter.name)} {counter.of(before)} → {counter.of(after)}"
    return change(text, counter.filled(before), after, how)


def counter_fact(counter: Counter, holder: HasCounters) -> Fact:
    refills = f" (each {counter.refills})" if counter.refills else ""
    return Fact(f"{counter.amount(holder)}{refills}", "points", counter.of(holder))


def own_counter_facts(holder: HasCounters) -> dict[str, Fact]:
    return {each.name: counter_fact(each, holder) for each in holder.own_counters}


def facts(character: Character) -> dict[str, Fact]:
    """Returns the values that play changes, by name, in every game."""
    return {
        **{name: fact for sheet in character.sheets.values() for name, fact in sheet.facts().items()},
        **{name: Fact(str(number), "points", number) for name, number in character.counters.items()},
        **own_counter_facts(character),
        **{name: Fact(str(track), "track", track.current) for name, track in character.tracks.items()},
        "dead": Fact("yes" if character.is_dead else "no"),
    }


def changes(before: Character, after: Character) -> tuple[Change, ...]:
    return compare_facts(facts(before), facts(after))


def compare_facts(old: Mapping[str, Fact], new: Mapping[str, Fact]) -> tuple[Change, ...]:
    """Returns a change for each fact that differs, or that only one side has."""
    pairs = (
        (what, fact.kind, old.get(what, NOT_SET), new.get(what, NOT_SET))
        for what, fact in {**old, **new}.items()
    )
    return tuple(
        Change(what, a.text, b.text, kind, b.number - a.number, b.number)
        for what, kind, a, b in pairs
        if a != b
    )


def cover_event(characters: Sequence[Character], cover: int | None) -> Event:
    """Says who now covers the characters, given as they were. It lists both covers, for erasure."""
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
