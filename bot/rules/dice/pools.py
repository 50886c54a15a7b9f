"""Working on a pool before it is rolled: what it can come to, and adding dice to it."""

from dataclasses import replace

from bot.rules.dice.terms import (
    ADDS_TO_THE_DIE,
    DROPS,
    MAX_DICE,
    MAX_EXPLOSIONS,
    MAX_TOTAL,
    PICKS_FACES,
    Does,
    Pool,
    Term,
    added_dice,
    dice_in,
)
from bot.rules.refusal import Refusal

Span = tuple[int, int]


def bounds(pool: Pool) -> tuple[int, int | None]:
    """Returns the least and greatest totals. The greatest is None if only the limit on explosions holds it.

    No total is outside them. They are exact, except in oddities such as dice that explode on a 1.
    """
    least, greatest = _span(pool, MAX_EXPLOSIONS)
    return least, greatest if _span(pool, MAX_EXPLOSIONS // 2)[1] == greatest else None


def check_pool(pool: Pool) -> Pool:
    if dice_in(pool) > MAX_DICE:
        raise Refusal(f"A roll takes at most {MAX_DICE} dice. Roll fewer.")
    _span(pool, MAX_EXPLOSIONS)
    return pool


def _span(pool: Pool, explosions: int) -> Span:
    """Returns the least and greatest totals, or refuses what could come to too much or divide by 0."""
    spans = [_term_span(term, explosions) for term in pool]
    low, high = sum(low for low, _ in spans), sum(high for _, high in spans)
    if max(-low, high) > MAX_TOTAL:
        raise Refusal(f"That roll could come to over {MAX_TOTAL:,}. Use smaller numbers.")
    return low, high


def _term_span(term: Term, explosions: int) -> Span:
    if term.sides:
        low, high = _dice_span(term, explosions)
    else:
        low, high = _members_span(term, explosions) if term.members else (term.count, term.count)
    for factor in term.factors:
        by = _term_span(factor, explosions)
        if factor.divides and by[0] <= 0 <= by[1]:
            raise Refusal("That roll could divide by 0. Divide by something that is never 0.")
        ends = [a // b if factor.divides else a * b for a in (low, high) for b in by]
        low, high = min(ends), max(ends)
    return (low, high) if term.sign > 0 else (-high, -low)


def _dice_span(term: Term, explosions: int) -> Span:
    edges = term.telling_faces()
    faces = term.resting(edges)
    if term.rules_that(*ADDS_TO_THE_DIE):
        top = max(faces) * (explosions + 1)
        faces += [top, *(edge for edge in edges if min(faces) < edge < top)]
    worths = [term.worth(face) for face in faces if term.allows(face)] or [0]
    extra = {Does.EXPLODE: explosions, Does.EXPLODE_ONCE: term.count, Does.EXPLODE_ONE_DIE: 1}
    most = term.count + max((extra.get(rule.does, 0) for rule in term.rules), default=0)
    fewest = 0 if term.rules_that(*PICKS_FACES) else term.count
    ends = [worth * _left(term, n) for worth in (min(worths), max(worths)) for n in (fewest, most)]
    return min(ends), max(ends)


def _members_span(term: Term, explosions: int) -> Span:
    spans = [_span(member, explosions) for member in term.members]
    if term.rules_that(Does.SUCCEED):
        left = _left(term, term.count)
        return -left if term.rules_that(Does.FAIL) else 0, left
    low, high = (sum(term.ranked(list(ends))[0]) for ends in zip(*spans, strict=True))
    return low, high


def _left(term: Term, rolled: int) -> int:
    return len(term.ranked([0] * rolled)[0])


def with_extra_dice(pool: Pool, extra: int) -> Pool:
    """Adds dice of the highest size in the pool."""
    biggest = max(added_dice(pool), key=lambda term: term.sides, default=None)
    if biggest is None:
        raise Refusal("A point adds to a pool's biggest die, and that pool has none. Try d8+d6.")
    if biggest.keep or biggest.rules_that(*DROPS):
        rules = tuple(rule for rule in biggest.rules if rule.does not in DROPS)
        return check_pool((*pool, Term(extra, biggest.sides, rules=rules)))
    return check_pool(_replace_term(pool, biggest, replace(biggest, count=biggest.count + extra)))


def with_advantage(pool: Pool, keep: int) -> tuple[Pool, str]:
    """Rolls the first d20 twice, or else the first die, and says so. `keep` is 1, or -1 for the lower."""
    what, end = ("Advantage", "higher") if keep > 0 else ("Disadvantage", "lower")
    dice = list(added_dice(pool))
    if not dice:
        raise Refusal(f"{what} rolls a die twice, and that roll has none. Try d8+1 adv.")
    old = next((term for term in dice if term.sides == 20), dice[0])
    if old.is_fate:
        raise Refusal(f"{what} does not fit Fate dice. For the better of two rolls, write (4dF, 4dF)kh1.")
    if old.keep not in (0, keep) or old.rules_that(*DROPS):
        raise Refusal(f"{old} already says which dice count, so {what.lower()} won't fit. Give only one.")
    if old.count > 1 and (old.count, old.sides) != (2, 20):
        plain, k = f"{old.count}d{old.sides}", "kh" if keep > 0 else "kl"
        raise Refusal(
            f"{what} on {plain} could mean two things. Write {old.count + 1}d{old.sides}{k}{old.count} "
            f"for one more die, or ({plain}, {plain}){k}1 for the {end} of two rolls."
        )
    return _replace_term(
        pool, old, replace(old, count=2, keep=keep)
    ), f"{what}: the {end} of two d{old.sides}s counts."


def _replace_term(pool: Pool, old: Term, new: Term) -> Pool:
    """Replaces the term in one place only, as a quality named twice is the same object twice."""
    for at, term in enumerate(pool):
        if term is old:
            return (*pool[:at], new, *pool[at + 1 :])
        if any(die is old for die in added_dice((term,))):
            inner = [*term.members, term.factors]
            where = next(n for n, part in enumerate(inner) if any(die is old for die in added_dice(part)))
            inner[where] = _replace_term(inner[where], old, new)
            return (*pool[:at], replace(term, members=tuple(inner[:-1]), factors=inner[-1]), *pool[at + 1 :])
    return pool
