"""The one source of a roll's modifiers and of a defence: the sheet, the marks and the situation."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.rules.dice import Pool, Term, stepped
from bot.rules.dice.terms import CHAIN
from bot.rules.game.adjustments import Situation, Subject, name_in
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.model.marks import Adjustment
from bot.rules.names import key

Named = tuple[str, Adjustment]


class Modifiers(NamedTuple):
    """All that goes on one roll, each with the name that the dice line gives it."""

    named: tuple[Named, ...] = ()

    @property
    def terms(self) -> Pool:
        return tuple(
            Term(abs(each.amount), each.sides, -1 if each.amount < 0 else 1, label=name)
            for name, each in self.named
            if not each.is_steps
        )

    def for_rolling_under(self) -> "Modifiers":
        """Turns each round, so that a bonus still helps."""
        return Modifiers(tuple((name, replace(each, amount=-each.amount)) for name, each in self.named))

    def stepped(self, pool: Pool) -> Pool:
        """Returns the pool with its first die moved along the dice chain, and labelled with why."""
        steps = [(name, each) for name, each in self.named if each.is_steps]
        if not steps or pool[0].sides not in CHAIN:
            return pool
        label = ", ".join(f"{name} {each.size.replace('-', '−')}" for name, each in steps)
        sides = stepped(pool[0].sides, sum(each.amount for _, each in steps))
        return replace(pool[0], sides=sides, label=f"{label}:"), *pool[1:]

    def added_to(self, pool: Pool) -> Pool:
        return self.stepped(pool) + self.terms


def on_roll(
    fight: Fight,
    roller: Fighter | None,
    subjects: Iterable[Subject],
    target: Fighter | None = None,
    situations: Sequence[Situation] = (),
) -> Modifiers:
    """Returns what goes on a roll that counts as each of these subjects, such as an attack in melee."""
    found = [
        *((name, each) for name, each in borne_by(fight, roller) if not each.is_for_attackers),
        *((f"target {name}", each) for name, each in borne_by(fight, target) if each.is_for_attackers),
        *((name_in(situation.name), each) for situation in situations for each in situation.adjustments),
    ]
    keys = {each.key for each in subjects}
    return Modifiers(tuple((name, each) for name, each in found if each.on in keys))


def defence(fight: Fight, fighter: Fighter, subject: Subject, on_sheet: int | None) -> int | None:
    """Returns a number such as an AC as it stands now, or None if the sheet has none."""
    if on_sheet is None:
        return None
    return on_sheet + sum(each.amount for _, each in on_roll(fight, fighter, [subject]).named)


def borne_by(fight: Fight, fighter: Fighter | None) -> list[Named]:
    """Returns all that bears on someone. One condition, or one mark that their group has too, counts once."""
    if fighter is None:
        return []
    by_cause: dict[Named, Named] = {}
    for name, some in fight.game.adjustments(fight, fighter):
        by_cause |= {(name, each): (name, each) for each in some}
    for mark in fight.marks_on(fighter.ref):
        for each in mark.adjustments:
            by_cause[mark.condition or key(mark.text), each] = name_in(mark.text) or "mark", each
    return list(by_cause.values())
