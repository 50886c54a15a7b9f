"""What is to be rolled. These are stored as JSON, the values of `Does` included."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Literal

from bot.rules.names import listed
from bot.rules.refusal import Refusal

MAX_TEXT = 200
MAX_DICE = 100
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000
MAX_TOTAL = 1_000_000_000
MAX_DEPTH = 5
MAX_REPEATS = 20
MAX_REPEATED_DICE = 400
MAX_EXPLOSIONS = 100  # in one throw
MAX_REROLLS = 5  # of one die
MAX_LABEL = 40
MAX_REMARKS = 5
MAX_SHOWN = 600

CHAIN = (3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30)

Test = Literal["=", ">=", "<="]


def stepped(sides: int, steps: int) -> int:
    """Returns the die that many steps up or down the chain, stopping at either end."""
    if not steps:
        return sides
    if sides not in CHAIN:
        dice = listed((f"d{link}" for link in CHAIN), "or", most=len(CHAIN))
        raise Refusal(f"A d{sides} is not on the dice chain. Step from {dice}.")
    return CHAIN[max(0, min(CHAIN.index(sides) + steps, len(CHAIN) - 1))]


class Does(Enum):
    """What a rule does, in the order that rules apply. Each value is its notation."""

    REROLL_ONCE = "ro"
    REROLL = "rr"
    EXPLODE = "!"
    EXPLODE_ONCE = "!o"
    EXPLODE_ONE_DIE = "ra"
    COMPOUND = "!!"
    PENETRATE = "!p"
    KEEP_FACES = "k"
    DROP_FACES = "p"
    DROP_LOWEST = "dl"
    DROP_HIGHEST = "dh"
    AT_LEAST = "mi"
    AT_MOST = "ma"
    SUCCEED = ""
    FAIL = "f"


ADDS_DICE = (Does.EXPLODE, Does.EXPLODE_ONCE, Does.EXPLODE_ONE_DIE)
ADDS_TO_THE_DIE = (Does.COMPOUND, Does.PENETRATE)
EXPLODES = ADDS_DICE + ADDS_TO_THE_DIE
PICKS_FACES = (Does.KEEP_FACES, Does.DROP_FACES)
DROPS = (Does.DROP_LOWEST, Does.DROP_HIGHEST)
COUNTS = (Does.SUCCEED, Does.FAIL)


@dataclass(frozen=True, slots=True)
class Rule:
    does: Does
    number: int
    test: Test = "="

    def fits(self, face: int) -> bool:
        if self.test == "=":
            return face == self.number
        return face >= self.number if self.test == ">=" else face <= self.number

    def __str__(self) -> str:
        test = "" if self.test == "=" and self.does is not Does.SUCCEED else self.test
        return f"{self.does.value}{test}{self.number}"


@dataclass(frozen=True, slots=True)
class Term:
    """Some dice of one size, or some sums in brackets, or with neither the plain number `count`."""

    count: int
    sides: int = 0
    sign: int = 1
    keep: int = 0  # above 0 keeps that many of the highest, below 0 of the lowest
    label: str = ""
    rules: tuple[Rule, ...] = ()
    members: tuple[tuple["Term", ...], ...] = ()  # `count` sums, whose totals are kept and counted like faces
    factors: tuple["Term", ...] = ()  # applied from the left, before the sign
    divides: bool = False  # of a factor
    is_fate: bool = False  # three-sided dice that are worth −1, 0 and +1
    source: str = ""  # the name of the sheet's number that it comes from; unlike a label, it can't be typed

    def rules_that(self, *does: Does) -> list[Rule]:
        return [rule for rule in self.rules if rule.does in does]

    def will(self, face: int, *does: Does) -> bool:
        return any(rule.does in does and rule.fits(face) for rule in self.rules)

    def telling_faces(self) -> set[int]:
        """Returns faces that stand for all the others, as a rule's effect changes only at its own number."""
        return {1, self.sides, *(rule.number + step for rule in self.rules for step in (-1, 0, 1))}

    def resting(self, faces: Iterable[int]) -> list[int]:
        """Returns those of the faces that a die can come to rest on."""
        return sorted(face for face in faces if 1 <= face <= self.sides and not self.will(face, Does.REROLL))

    def allows(self, face: int) -> bool:
        wanted = not self.rules_that(Does.KEEP_FACES) or self.will(face, Does.KEEP_FACES)
        return wanted and not self.will(face, Does.DROP_FACES)

    def ranked(self, faces: list[int]) -> tuple[list[int], list[int]]:
        """Returns the faces that are kept, and those dropped for being highest or lowest."""
        dropped: list[int] = []
        for rule in self.rules_that(*DROPS):
            faces = sorted(faces, reverse=rule.does is Does.DROP_LOWEST)
            faces, dropped = faces[: -rule.number], dropped + faces[-rule.number :]
        if self.keep:
            faces = sorted(faces, reverse=self.keep > 0)
            faces, dropped = faces[: abs(self.keep)], dropped + faces[abs(self.keep) :]
        return faces, dropped

    def clamped(self, face: int) -> int:
        face = max([face, *(rule.number for rule in self.rules_that(Does.AT_LEAST))])
        return min([face, *(rule.number for rule in self.rules_that(Does.AT_MOST))])

    def worth(self, face: int) -> int:
        """Returns what a kept face adds to the total."""
        face = self.clamped(face)
        if self.rules_that(Does.SUCCEED):
            return self.will(face, Does.SUCCEED) - self.will(face, Does.FAIL)
        return face - 2 if self.is_fate else face

    def spelt(self, members: Sequence[str]) -> str:
        """Returns the label and notation, less the sign and factors."""
        if self.members:
            base = f"({', '.join(members)})"
        else:
            base = f"{self.count}d{'F' if self.is_fate else self.sides}" if self.sides else str(self.count)
        # Before these, a bare ! would be read as part of them.
        is_bare = not self.rules_that(Does.SUCCEED, Does.DROP_FACES) and len(self.rules_that(*EXPLODES)) == 1
        rules = "".join(
            rule.does.value
            if is_bare and rule in [Rule(does, self.sides) for does in EXPLODES]
            else str(rule)
            for rule in self.rules
            if rule.does not in COUNTS
        )
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.label} {base}{rules}{keep}{''.join(map(str, self.rules_that(*COUNTS)))}".lstrip()

    def as_factor(self, text: str) -> str:
        return f" {'÷' if self.divides else '×'} {'−' if self.sign < 0 else ''}{text}"

    def __str__(self) -> str:
        factors = "".join(factor.as_factor(str(factor)) for factor in self.factors)
        return self.spelt([pool_text(member) for member in self.members]) + factors


Pool = tuple[Term, ...]


def join_terms(parts: Sequence[tuple[Term, str]]) -> str:
    return " ".join(f"{'+' if term.sign > 0 else '−'} {text}" for term, text in parts).removeprefix("+ ")


def pool_text(pool: Pool) -> str:
    return join_terms([(term, str(term)) for term in pool])


def every_term(pool: Pool) -> Iterator[Term]:
    for term in pool:
        yield term
        for inner in (*term.members, term.factors):
            yield from every_term(inner)


def dice_in(pool: Pool) -> int:
    return sum(term.count for term in every_term(pool) if term.sides)


def added_dice(pool: Pool) -> Iterator[Term]:
    """Yields the dice that are not taken away or divided by."""
    for term in pool:
        if term.sign > 0 and not term.divides:
            if term.sides:
                yield term
            for inner in (*term.members, term.factors):
                yield from added_dice(inner)


def bonus_term(number: int, label: str) -> Term:
    return Term(abs(number), sign=-1 if number < 0 else 1, label=label)
