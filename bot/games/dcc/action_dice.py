"""The die that an attack or a spell check is rolled on."""

import re

from bot.games.dcc.court_cards import CourtCard
from bot.games.dcc.sheet import sheet_of
from bot.rules.dice.chain import CHAIN, stepped
from bot.rules.game.fighters import Fighter
from bot.rules.model.encounter import Seat
from bot.rules.model.holders import Dice
from bot.rules.names import quoted
from bot.rules.refusal import Refusal


def dice_for_actions(fighter: Fighter, seat: Seat | None) -> Dice:
    """Returns the fighter's action dice, with a Queen's extra d20 in that seat's turn."""
    extra = (20,) if seat and CourtCard.of(seat).has_extra_d20 else ()
    return (sheet_of(fighter.holder).action_dice or (20,)) + extra


def on_own_die(sides: int, own: int | None) -> int:
    """A weapon's own die stands in for a d20, so a smaller action die makes it as many steps smaller."""
    if not own:
        return sides
    return stepped(own, CHAIN.index(sides) - CHAIN.index(20)) if {own, sides} <= {*CHAIN} else own


def with_bonus(sides: int, bonus: str) -> str:
    if not re.fullmatch(r"[^*/x×÷!<>=]*", bonus):
        raise Refusal(f"{quoted(bonus)} is no bonus. Give a number, dice, adv, dis, or a step such as +1d.")
    joint = " " if not bonus or bonus[0] in "+-−" or bonus.lower().startswith(("adv", "dis")) else " + "
    return f"d{sides}{joint}{bonus}"
