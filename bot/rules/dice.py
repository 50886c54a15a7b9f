"""Pools of dice: reading them, adding to them and rolling them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from bot.rules.names import find, quoted, tidy
from bot.rules.refusal import Refusal

MAX_DICE = 100
MAX_SIDES = 1000
MAX_TEXT = 200
MAX_NUMBER = 1_000_000

Die = Callable[[int], int]
"""Rolls one die with that many sides."""

_END = r"(?=\s*(?:[+-]|$))"
_DICE = re.compile(rf"([0-9]*)\s*d\s*([0-9]+|%)(?:\s*k([hl]?)([0-9]*))?{_END}")
_NUMBER = re.compile(rf"[0-9]+{_END}")
_SIGN = re.compile(r"\s*([+-]?)\s*(?:([+-])\s*)?")
_WORDS = re.compile(r"(?:[^+-]|(?<=[^\W\d])-(?=[^\W\d]{2}))*")  # a hyphen between letters is spelling
_DASHES = str.maketrans("−–—", "---")
_EXAMPLE = "Write dice like d20+3, 2d6 or 4d6kh3."


@dataclass(frozen=True, slots=True)
class Term:
    """Some dice of one size or, with no sides, the plain number `count`."""

    count: int
    sides: int = 0
    sign: int = 1
    keep: int = 0  # above 0 keeps that many of the highest, below 0 of the lowest
    label: str = ""

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        dice = f"{self.count}d{self.sides}{keep}" if self.sides else str(self.count)
        return f"{self.label} {dice}".lstrip()


Pool = tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Thrown:
    term: Term
    kept: tuple[int, ...]
    dropped: tuple[int, ...] = ()

    @property
    def value(self) -> int:
        return self.term.sign * (sum(self.kept) if self.term.sides else self.term.count)

    def __str__(self) -> str:
        faces = ", ".join(map(str, self.kept))
        if self.dropped:
            faces += f"; dropped {', '.join(map(str, self.dropped))}"
        return f"{self.term} ({faces})" if faces else str(self.term)


@dataclass(frozen=True, slots=True)
class Throw:
    parts: tuple[Thrown, ...]

    @property
    def total(self) -> int:
        return sum(part.value for part in self.parts)

    @property
    def has_dice(self) -> bool:
        return any(part.kept for part in self.parts)

    @property
    def natural(self) -> int | None:
        """The face of the d20, where exactly one counts."""
        faces = [f for p in self.parts if p.term.sides == 20 and p.term.sign > 0 for f in p.kept]
        return faces[0] if len(faces) == 1 else None

    def __str__(self) -> str:
        return " ".join(f"{'+' if p.term.sign > 0 else '−'} {p}" for p in self.parts).removeprefix("+ ")


def read_pool(text: str, named: Mapping[str, Pool] | None = None) -> Pool:
    """Reads a sum of dice, numbers and, from `named`, a character's abilities and qualities."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"That roll is over {MAX_TEXT} characters long. Shorten it.")
    rest = _spelling(text)
    terms: list[Term] = []
    while rest or not terms:
        signs = _SIGN.match(rest)
        assert signs  # every part of the pattern is optional
        sign = -1 if signs.groups().count("-") == 1 else 1
        found, rest = _read_term(rest[signs.end() :], named or {}, text)
        terms += [replace(term, sign=sign * term.sign) for term in found]
    return _checked(tuple(terms))


def has_names(text: str) -> bool:
    """Whether the text needs a character to be read."""
    return bool(re.search(r"[^\W\d_]", _DICE.sub("", _spelling(text[:MAX_TEXT]))))


def _spelling(text: str) -> str:
    return tidy(text).lower().translate(_DASHES)


def _read_term(text: str, named: Mapping[str, Pool], whole: str) -> tuple[Pool, str]:
    if dice := _DICE.match(text):
        return (_dice_term(*dice.groups()),), text[dice.end() :]
    if number := _NUMBER.match(text):
        if int(number[0]) > MAX_NUMBER:
            raise Refusal(f"Numbers in a roll go up to {MAX_NUMBER:,}. Use a smaller one.")
        return (Term(int(number[0])),), text[number.end() :]
    for name in sorted(named, key=len, reverse=True):
        # Possessive, or a name full of hyphens would take for ever to fail.
        spelt = "[- ]*+".join(map(re.escape, _spelling(name).replace("-", " ").split()))
        if spelt and (match := re.match(spelt + _END, text)):
            return named[name], text[match.end() :]
    words = _WORDS.match(text)
    assert words  # it matches nothing too
    if not named or not re.search(r"[^\W\d_]{2}", words[0]):
        raise Refusal(f"I can't read {quoted(whole)} as dice. {_EXAMPLE}")
    return find(words[0], list(named.items()), "ability or quality"), text[words.end() :]


def _dice_term(count: str, sides: str, end: str | None, keep: str | None) -> Term:
    term = Term(int(count or 1), 100 if sides == "%" else int(sides))
    if not 1 <= term.sides <= MAX_SIDES:
        raise Refusal(f"A die has 1 to {MAX_SIDES:,} sides. {_EXAMPLE}")
    if term.count == 0:
        raise Refusal(f"That is no dice at all. {_EXAMPLE}")
    if keep is None:
        return term
    kept = int(keep or 1)
    if not 1 <= kept <= term.count:
        raise Refusal(f"You can't keep {kept} of {term}. Keep at least one, and no more than you roll.")
    return replace(term, keep=-kept if end == "l" else kept)


def _checked(pool: Pool) -> Pool:
    if sum(term.count for term in pool if term.sides) > MAX_DICE:
        raise Refusal(f"A roll takes at most {MAX_DICE} dice. Roll fewer.")
    return pool


def with_extra_dice(pool: Pool, extra: int) -> Pool:
    """Adds dice of the highest size in the pool."""
    dice = [term for term in pool if term.sides and term.sign > 0]
    if not dice:
        raise Refusal("A hero point adds to a pool's biggest die, and that pool has none. Try d8+d6.")
    biggest = max(dice, key=lambda term: term.sides)
    if biggest.keep:
        return _checked((*pool, Term(extra, biggest.sides)))
    at = pool.index(biggest)
    return _checked((*pool[:at], replace(biggest, count=biggest.count + extra), *pool[at + 1 :]))


def throw(pool: Pool, die: Die) -> Throw:
    return Throw(tuple(_throw_term(term, die) for term in pool))


def _throw_term(term: Term, die: Die) -> Thrown:
    faces = [die(term.sides) for _ in range(term.count)] if term.sides else []
    if not term.keep:
        return Thrown(term, tuple(faces))
    faces.sort(reverse=term.keep > 0)
    return Thrown(term, tuple(faces[: abs(term.keep)]), tuple(faces[abs(term.keep) :]))
