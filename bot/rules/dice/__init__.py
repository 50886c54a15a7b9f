"""Pools of dice: reading them, adding to them and rolling them. docs/dice.md has the notation."""

from bot.rules.dice.pools import bounds, with_extra_dice
from bot.rules.dice.reading import check_for_dice, with_usual_dice
from bot.rules.dice.requests import Request, has_names, read_pool, read_request
from bot.rules.dice.terms import (
    MAX_DICE,
    MAX_NUMBER,
    MAX_REPEATS,
    MAX_SIDES,
    MAX_TEXT,
    Pool,
    Term,
    every_term,
    stepped,
)
from bot.rules.dice.throws import Die, Throw, Thrown, throw

__all__ = [
    "MAX_DICE",
    "MAX_NUMBER",
    "MAX_REPEATS",
    "MAX_SIDES",
    "MAX_TEXT",
    "Die",
    "Pool",
    "Request",
    "Term",
    "Throw",
    "Thrown",
    "bounds",
    "check_for_dice",
    "every_term",
    "has_names",
    "read_pool",
    "read_request",
    "stepped",
    "throw",
    "with_extra_dice",
    "with_usual_dice",
]
