"""Rolling a pool, how its dice fell, and saying so. Throws are stored as JSON."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.rules.dice.terms import (
    ADDS_TO_THE_DIE,
    EXPLODES,
    MAX_EXPLOSIONS,
    MAX_REROLLS,
    MAX_SHOWN,
    Does,
    Pool,
    Term,
    dice_in,
    join_terms,
)
from bot.rules.names import shortened

Die = Callable[[int], int]
"""Rolls one die with that many sides."""


@dataclass(frozen=True, slots=True)
class Thrown:
    term: Term
    kept: tuple[int, ...]  # faces, or the totals of `members`
    dropped: tuple[int, ...] = ()
    rerolled: tuple[int, ...] = ()
    members: tuple["Throw", ...] = ()
    factors: tuple["Thrown", ...] = ()
    cut_short: bool = False  # a die would have exploded, but for the limit

    @property
    def value(self) -> int:
        term = self.term
        value = sum(map(term.worth, self.kept)) if term.sides or term.members else term.count
        for factor in self.factors:
            value = value // factor.value if factor.term.divides else value * factor.value
        return term.sign * value

    def counting_d20s(self) -> Iterator[int]:
        if self.term.sign < 0 or self.term.divides:
            return
        if self.term.sides == 20:
            yield from self.kept
        parts, totals = list(self.factors), list(self.kept)
        for member in self.members:
            if member.total in totals:
                totals.remove(member.total)
                parts += member.parts
        for part in parts:
            yield from part.counting_d20s()

    def showing(self, most: int) -> str:
        """Returns the working, with no list longer than `most` faces."""
        text = self.term.spelt([member.showing(most) for member in self.members])
        lists = [
            f"{what}{_some([self._face(face) for face in faces], most)}"
            for what, faces in (("", self.kept), ("dropped ", self.dropped), ("rerolled ", self.rerolled))
            if faces
        ]
        if self.term.sides and not most:
            lists = [f"worth {sum(map(self.term.worth, self.kept))}"]
        if self.cut_short:
            lists.append("explosions stopped at the limit")
        if lists and len(self.members) != 1:
            text += f" ({'; '.join(lists)})"
        return text + "".join(factor.term.as_factor(factor.showing(most)) for factor in self.factors)

    def _face(self, face: int) -> str:
        if self.term.is_fate:
            return "−0+"[face - 1]
        clamped = self.term.clamped(face)
        return str(face) if clamped == face else f"{face}→{clamped}"

    def __str__(self) -> str:
        return self.showing(MAX_SHOWN)


@dataclass(frozen=True, slots=True)
class Throw:
    parts: tuple[Thrown, ...]

    @property
    def total(self) -> int:
        return sum(part.value for part in self.parts)

    @property
    def pool(self) -> Pool:
        return tuple(part.term for part in self.parts)

    @property
    def has_dice(self) -> bool:
        return dice_in(self.pool) > 0

    @property
    def natural(self) -> int | None:
        """The face of the d20, where exactly one counts."""
        faces = [face for part in self.parts for face in part.counting_d20s()]
        return faces[0] if len(faces) == 1 and faces[0] <= 20 else None

    def showing(self, most: int) -> str:
        return join_terms([(part.term, part.showing(most)) for part in self.parts])

    def described(self, limit: int = MAX_SHOWN) -> str:
        """Returns the working in at most `limit` characters, with as many faces as fit."""
        for throw in (self, self._gathered()):
            for most in (limit, 50, 20, 8, 3, 0):
                if len(text := throw.showing(most)) <= limit:
                    return text
        return shortened(text, max(limit, 1))

    def _gathered(self) -> "Throw":
        """Returns the same throw with no labels, and with plain dice of one size together."""
        plain: dict[tuple[int, int], Thrown] = {}
        others = []
        for part in self.parts:
            term = replace(part.term, label="", source="")
            if term != Term(term.count, term.sides, term.sign):
                others.append(replace(part, term=term))
            elif earlier := plain.get((term.sides, term.sign)):
                term = replace(term, count=earlier.term.count + term.count)
                plain[term.sides, term.sign] = Thrown(term, earlier.kept + part.kept)
            else:
                plain[term.sides, term.sign] = Thrown(term, part.kept)
        return Throw((*others, *plain.values()))

    def __str__(self) -> str:
        return self.described()


def _some(faces: Sequence[str], most: int) -> str:
    most = max(most, 1)
    return ", ".join(faces[:most]) + (f" and {len(faces) - most} more" if len(faces) > most else "")


def throw(pool: Pool, die: Die) -> Throw:
    return _Hand(die).throw(pool)


class _Hand:
    """One throw, whose terms share the allowance of explosions."""

    def __init__(self, die: Die) -> None:
        self._die = die
        self._explosions = 0

    def throw(self, pool: Pool) -> Throw:
        return Throw(tuple(map(self._term, pool)))

    def _term(self, term: Term) -> Thrown:
        members = tuple(map(self.throw, term.members))
        rerolled: list[int] = []
        faces, cut_short = self._dice(term, rerolled) if term.sides else ([m.total for m in members], False)
        kept, dropped = term.ranked([face for face in faces if term.allows(face)])
        dropped += [face for face in faces if not term.allows(face)]
        factors = tuple(map(self._term, term.factors))
        return Thrown(term, tuple(kept), tuple(dropped), tuple(rerolled), members, factors, cut_short)

    def _dice(self, term: Term, rerolled: list[int]) -> tuple[list[int], bool]:
        faces: list[int] = []
        cut_short = False
        for number in range(term.count):
            chain = [self._face(term, rerolled)]
            while _explodes(term, chain, has_exploded=len(faces) > number):
                if self._explosions == MAX_EXPLOSIONS:
                    cut_short = True
                    break
                self._explosions += 1
                chain.append(self._face(term, rerolled))
            if term.rules_that(*ADDS_TO_THE_DIE):
                chain = [sum(chain) - (len(chain) - 1 if term.rules_that(Does.PENETRATE) else 0)]
            faces += chain
        return faces, cut_short

    def _face(self, term: Term, rerolled: list[int]) -> int:
        face = self._die(term.sides)
        for attempt in range(1, MAX_REROLLS + 1):
            if not (term.will(face, Does.REROLL) or (attempt == 1 and term.will(face, Does.REROLL_ONCE))):
                break
            rerolled.append(face)
            # The last picks among the faces that stand: the same odds as going on, and sure to end.
            faces = _resting_faces(term) if attempt == MAX_REROLLS else range(1, term.sides + 1)
            face = faces[self._die(len(faces)) - 1]
        return face


@lru_cache(maxsize=16)
def _resting_faces(term: Term) -> Sequence[int]:
    return term.resting(range(1, term.sides + 1))


def _explodes(term: Term, chain: list[int], *, has_exploded: bool) -> bool:
    if term.rules_that(Does.EXPLODE_ONCE, Does.EXPLODE_ONE_DIE) and len(chain) > 1:
        return False
    if term.rules_that(Does.EXPLODE_ONE_DIE) and has_exploded:
        return False
    return term.will(chain[-1], *EXPLODES)
