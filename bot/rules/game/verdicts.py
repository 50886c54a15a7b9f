"""A roll in words, as its game's parts put it."""

from bot.rules.dice import every_term
from bot.rules.dice.terms import MAX_SHOWN
from bot.rules.game.game import Game
from bot.rules.model.rolls import Roll, Worded


def word_roll(roll: Roll, game: Game | None, width: int = MAX_SHOWN) -> Worded:
    if roll.style:
        return roll.style.worded(roll)
    return Worded(str(roll.total), verdict(roll, game), roll.throw.described(width))


def verdict(roll: Roll, game: Game | None) -> str:
    """Returns words such as "vs 7: success by 5", or nothing if there is nothing to say."""
    text = ""
    if roll.against is not None:
        result = "failure" if roll.falls_short else "success"
        by = f" by {abs(roll.margin)}" if roll.margin else ", exactly"
        target = f"{roll.against.total}{' or under' if roll.is_under else ''}"
        text = f"vs {roll.foe}: {result}" if roll.foe else f"vs {target}: {result}{by}"
    for part in game.parts if game else ():
        text = part.after_roll(roll, text)
    return text


def amount(roll: Roll, game: Game) -> tuple[int, str]:
    """Returns the points that Damage or Heal applies for this roll, and the track if the roll names one."""
    own = next((found for part in game.parts if (found := part.amount_of(roll)) is not None), None)
    return own or (max(1, roll.total), "")


def is_check(roll: Roll) -> bool:
    """Whether the roll's total says how well something went, and not how much."""
    has_check_die = any(term.sides == 20 or term.is_fate for term in every_term(roll.throw.pool))
    return not roll.is_amount or (not roll.style and (has_check_die or roll.against is not None))
