"""Text as people type it: cleaning and matching names, and seeing past brackets."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from bot.rules.refusal import Refusal

MAX_NAME = 32
MAX_NOTE = 200
MAX_BRACKET = 700  # room for a hundred members' hit points
BRACKET = r"\([#]*+\)"
"""Matches a whole bracket in masked text."""
MINUS_SIGNS = dict.fromkeys(map(ord, "−–—‐‑‒"), "-")
_MARKS = re.compile(r"[()\[\]]|\n ?\n")
_JOINERS = "\u200c\u200d"  # invisible, but Persian and emoji are spelt with them
# A phone's keyboard curls quotes and lengthens dashes.
_PLAIN_MARKS = str.maketrans(
    {
        **dict.fromkeys("‘’‚‛ʼʻʹ′‹›´`", "'"),
        **dict.fromkeys("“”„‟″«»", '"'),
        **dict.fromkeys("‐‑‒–—―−", "-"),
    }
)

T = TypeVar("T")


def tidy(text: str) -> str:
    """Returns the text on one line, without spare spaces, control characters or direction overrides."""
    kept = (
        c for c in text if c.isspace() or c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def quoted(text: str) -> str:
    return f"“{shortened(tidy(text[:200]), 40)}”"


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def capitalised(text: str) -> str:
    """Raises the first letter and, unlike `str.capitalize`, leaves the rest alone: "The GM's points"."""
    return text[:1].upper() + text[1:]


def listed(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    *rest, final = list(words) or [""]
    if len(rest) >= most:
        rest, final = rest[: most - 1], f"{len(rest) - most + 2} more"
    return f"{', '.join(rest)} {last} {final}" if rest else final


def singular(plural: str) -> str:
    return f"{plural[:-3]}y" if plural.endswith("ies") else plural.removesuffix("s")


def is_plural(name: str) -> bool:
    """Whether a foe's name reads as several, as Goblins does, but not Cyclops, Cerberus or James."""
    return bool(re.search(r"(?:[bdfgklmnrtw]|ie|ve|[a-z]{2}re)s$", name, re.IGNORECASE))


def possessive(name: str) -> str:
    return f"{name}'" if is_plural(name) else f"{name}'s"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def clean_name(text: str) -> str:
    name = tidy(text)
    if not name.strip(_JOINERS + " "):
        raise Refusal(f"A name can't be empty. Give one of 1 to {MAX_NAME} characters.")
    if len(name) > MAX_NAME:
        raise Refusal(f"{quoted(name)} is too long for a name. Keep it to {MAX_NAME} characters.")
    return name


def clean_note(text: str | None) -> str:
    note = tidy(text or "")
    if len(note) > MAX_NOTE:
        raise Refusal(f"That note has {len(note)} characters. Keep it to {MAX_NOTE}.")
    return note


def key(name: str) -> str:
    """Returns the form of a name that no two may share."""
    return name.casefold()


def numbered(name: str, taken: Iterable[str]) -> str:
    """Returns the name cut to length, with a number after it if it is taken."""
    keys = {key(other) for other in taken}
    candidate, number = name[:MAX_NAME].rstrip(), 1
    while key(candidate) in keys:
        number += 1
        candidate = f"{name[: MAX_NAME - len(str(number)) - 1].rstrip()} {number}"
    return candidate


def _loose(text: str) -> str:
    """Returns the text without case, accents or typographer's marks."""
    parts = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_MARKS))
    return "".join(c for c in parts if not unicodedata.combining(c)).replace("--", "-")


# Every look-up goes through all of a table's names. What was typed is not kept, as it may be long.
_loose_name = lru_cache(maxsize=8192)(_loose)


def exact_matches(typed: str, named: Sequence[tuple[str, T]]) -> list[tuple[str, T]]:
    text = tidy(typed)
    exact, loose = key(text), _loose(text)
    return [pair for pair in named if key(pair[0]) == exact] or [
        pair for pair in named if _loose_name(pair[0]) == loose
    ]


class Index(Generic[T]):
    """Finds `exact_matches` for many typed names, without going through the whole list for each."""

    def __init__(self, named: Sequence[tuple[str, T]]) -> None:
        self._by_key: dict[str, list[tuple[str, T]]] = {}
        self._by_spelling: dict[str, list[tuple[str, T]]] = {}
        for pair in named:
            self._by_key.setdefault(key(pair[0]), []).append(pair)
            self._by_spelling.setdefault(_loose_name(pair[0]), []).append(pair)

    def has(self, typed: str) -> bool:
        """Whether a name is spelt just so, but for its case."""
        return key(tidy(typed)) in self._by_key

    def matches(self, typed: str) -> list[tuple[str, T]]:
        text = tidy(typed)
        return self._by_key.get(key(text)) or self._by_spelling.get(_loose(text), [])


def partial_matches(typed: str, named: Sequence[tuple[str, T]]) -> list[tuple[str, T]]:
    """Returns the names that start with the text, or have a word that does."""
    loose = _loose(tidy(typed))
    holding = [pair for pair in named if loose in _loose_name(pair[0])]
    return [pair for pair in holding if re.search(rf"(?<!\w){re.escape(loose)}", _loose_name(pair[0]))]


def find(typed: str, named: Sequence[tuple[str, T]], what: str) -> T:
    """Returns the one thing that the text names, exactly or by a unique prefix or word, or refuses."""
    found = exact_matches(typed, named) or (partial_matches(typed, named) if tidy(typed) else [])
    if len(found) == 1 and is_namesake(typed, found[0][0]):
        found = []
    if len(found) == 1 or (found and all(thing is found[0][1] for _, thing in found)):
        return found[0][1]
    if found:
        raise Refusal(
            f"{quoted(typed)} could be {listed((n for n, _ in found), 'or')}. Type more of the name."
        )
    names = {_loose_name(name): name for name, _ in named}
    nearest = [names[n] for n in difflib.get_close_matches(_loose(typed[:100]), names, n=4, cutoff=0)]
    hint = f"Did you mean {listed(nearest, 'or')}?" if nearest else "There are none yet."
    raise Refusal(f"There is no {what} called {quoted(typed)}. {hint}")


def is_namesake(typed: str, name: str) -> bool:
    """Whether the name is the text plus a number or letter. Smith 2 must not stand in for a lost Smith."""
    return bool(re.fullmatch(rf"{re.escape(_loose(tidy(typed)))} (?:[0-9]+|[a-z])", _loose(name)))


def near_matches(typed: str, named: Sequence[tuple[str, T]]) -> list[tuple[str, T]]:
    """Returns the names that the text may be a slip for."""
    by_spelling = {_loose_name(pair[0]): pair for pair in named}
    return [
        by_spelling[name] for name in difflib.get_close_matches(_loose(typed[:100]), by_spelling, cutoff=0.75)
    ]


def masked(text: str) -> str:
    """Returns text of the same length, with each closed bracket as "(###)". A stray one stays as it is."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for mark in _MARKS.finditer(text):
        if mark[0] in "([":
            opened.append(mark.start())
        elif mark[0] not in ")]":
            opened.clear()
        elif opened and mark.start() - (start := opened.pop()) <= MAX_BRACKET:
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, mark.end()))
    parts, position = [], 0
    for start, end in spans:
        parts += [text[position:start], "(", "#" * (end - start - 2), ")"]
        position = end
    return "".join(parts) + text[position:]


def split_outside(separator: str, text: str) -> list[str]:
    """Splits the text at separators that are not in a bracket, and drops empty pieces."""
    cuts = [0, *(at for cut in re.finditer(separator, masked(text), re.I) for at in cut.span()), len(text)]
    pieces = (text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [piece for piece in pieces if piece]
