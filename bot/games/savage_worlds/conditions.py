"""What goes on Trait rolls, damage, Parry and Toughness: conditions, situations and the Joker."""

from collections.abc import Iterator

from bot.games.savage_worlds import states
from bot.games.savage_worlds.action_cards import has_joker
from bot.rules.game import adjustments, fighters
from bot.rules.game.adjustments import ATTACKS, DAMAGE, KnownMark, Situation, Subject
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.model.marks import Adjustment

ROLLS = Subject(adjustments.ROLLS, "roll, all, trait, traits, trait rolls", said_as="Trait rolls")
FIGHTING = Subject("melee attacks", "fighting, melee")
RANGED = Subject("missile attacks", "shooting, ranged, ranged attacks", said_as="ranged attacks")
PARRY = Subject("Parry", takes="numbers")
TOUGHNESS = Subject("Toughness", takes="numbers")
SUBJECTS = (ROLLS, ATTACKS, FIGHTING, RANGED, DAMAGE, PARRY, TOUGHNESS)

_DISTRACTED = KnownMark(states.DISTRACTED, (Adjustment(ROLLS.key, -2),), rounds=1, may_last=False)
_VULNERABLE = KnownMark(
    states.VULNERABLE, (Adjustment(ATTACKS.key, 2, is_for_attackers=True),), rounds=1, may_last=False
)
_PRONE = (
    Adjustment(PARRY.key, -2),
    Adjustment(FIGHTING.key, -2),
    Adjustment(RANGED.key, -4, is_for_attackers=True),
)
KNOWN_MARKS = (
    KnownMark(states.SHAKEN, may_last=False),
    _DISTRACTED,
    _VULNERABLE,
    *(KnownMark(name, may_last=False) for name in (states.STUNNED, states.BOUND, states.ENTANGLED)),
    KnownMark("Prone", _PRONE, "knocked prone"),
    KnownMark("Defend", (Adjustment(PARRY.key, 4),), "defending, defends", ends_as_turn_begins=True),
    KnownMark("Fatigued", (Adjustment(ROLLS.key, -1),), "fatigue, fatigue 1"),
    KnownMark("Exhausted", (Adjustment(ROLLS.key, -2),), "exhaustion, fatigue 2", worsens="Fatigued"),
)
_COVER = {"light": -2, "medium": -4, "heavy": -6, "near total": -8}
SITUATIONS = (
    Situation(
        "Wild Attack", (Adjustment(FIGHTING.key, 2), Adjustment(DAMAGE.key, 2)), "wild", brings=_VULNERABLE
    ),
    Situation("two actions", (Adjustment(ATTACKS.key, -2),), "2 actions", "actions"),
    Situation("three actions", (Adjustment(ATTACKS.key, -4),), "3 actions", "actions"),
    *(
        Situation(f"Gang Up +{n}", (Adjustment(FIGHTING.key, n),), "gang up, gang-up, gangup", "gang up")
        for n in range(1, 5)
    ),
    *(
        Situation(f"{how} cover", (Adjustment(ATTACKS.key, n),), "cover", "cover")
        for how, n in _COVER.items()
    ),
)


def bearing_on(fight: Fight, fighter: Fighter) -> Iterator[tuple[str, tuple[Adjustment, ...]]]:
    """Yields what a Joker does, and the states that several marks can bring."""
    for state in (_DISTRACTED, _VULNERABLE):
        if states.has(fight, fighter.ref, state.name):
            yield state.name, state.adjustments
    if has_joker(fighters.seat_of(fight, fighter.ref)):
        yield "Joker", (Adjustment(ROLLS.key, 2), Adjustment(DAMAGE.key, 2))
