"""When morale is checked: for a group at its first death and at half, for a lone foe at half hit points."""

import math
import re
from typing import ClassVar

from bot.games.dcc import conditions
from bot.games.dcc.sheet import sheet_of
from bot.rules import dice
from bot.rules.dice import Die, Term, Throw
from bot.rules.dice.terms import bonus_term
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.parts import Button, Part
from bot.rules.model.encounter import Seat
from bot.rules.model.foes import MAX_GROUP, Foe
from bot.rules.model.holders import Counter

TO_STAY = 11
MAX_ADJUSTMENT = 4
_MOST_OFFERED = 2
_CHECKED_AT = Counter("losses at the last morale check", most=MAX_GROUP)
_FEARLESS = re.compile(
    r"""
    mindless
    | (?: ^ | [,;(]\ ? ) un-?dead\b | un-?dead\ traits  # but not "commands undead"
    | immune\ to\ [^;]* (?:morale|fear)  # immune to sleep and fear
    | never\ checks?\ morale
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Morale(Part):
    beyond_cards = True
    help: ClassVar = {
        "gm": "A **Morale** button appears when foes should check it. `/foe morale` rolls it at any time."
    }

    def offers(self, fight: Fight) -> list[Button]:
        due = [(seat.id, seat.foe) for seat in fight.foe_seats if seat.foe and is_due(seat.foe)]
        acting = fight.acting.head if fight.acting else None
        return [
            Button(f"Morale: {foe.name}", "morale", (seat, foe.arrival), is_likely=seat == acting)
            for seat, foe in sorted(due, key=lambda pair: pair[0] != acting)[:_MOST_OFFERED]
        ]

    def turn_ends(self, fight: Fight, seat: Seat) -> Fight:
        """Drops a check that is due, since a GM who plays the turn without it has passed it over."""
        return fight.with_foe(seat.head, mark_checked(seat.foe)) if seat.foe and is_due(seat.foe) else fight


def is_due(foe: Foe) -> bool:
    losses = _losses(foe)
    is_passed = any(_CHECKED_AT.of(foe) < mark <= losses for mark in (1, math.ceil(len(foe.members) / 2)))
    return is_passed and not foe.is_down and not _FEARLESS.search(sheet_of(foe).special)


def mark_checked(foe: Foe) -> Foe:
    return _CHECKED_AT.set(foe, _losses(foe))


def roll_check(fight: Fight, foe: Fighter, bonus: int, die: Die) -> Throw:
    """Rolls a morale check, which is a Will save."""
    will = sheet_of(foe.holder).saves.get("Will")
    pool: dice.Pool = (Term(1, 20), bonus_term(will or 0, "assumed Will" if will is None else "Will"))
    pool += (bonus_term(bonus, "bonus"),) if bonus else ()
    return dice.throw(conditions.on_save(fight, foe, "Will").added_to(pool), die)


def _losses(foe: Foe) -> int:
    if len(foe.members) == 1:
        return int(foe.condition_of(0) == "badly hurt")
    return sum(foe.condition_of(index) == "down" for index in range(len(foe.members)))
