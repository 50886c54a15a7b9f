"""What both games say of pushing: it is for a hero who is up, once a roll."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules import dice
from bot.rules.dice import Die, Throw
from bot.rules.game.adjustments import ROLLS, Subject
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import OpenRoll
from bot.rules.game.parts import Button, Part
from bot.rules.model.rolls import Roll, Style
from bot.rules.play import modifiers


@dataclass(frozen=True, kw_only=True)
class Pushable(Style):
    is_pushed: bool = False
    modifiers: Throw | None = None  # from marks; they change the skill, or the number of dice

    @abstractmethod
    def allows_push(self, roll: Roll) -> bool:
        """Whether the roll's dice allow a push."""

    @abstractmethod
    def throw_again(self, roll: Roll, die: Die) -> tuple[Roll, str]:
        """Throws the roll again, and says what that costs."""


def throw_modifiers(fight: Fight, roller: Fighter | None, die: Die) -> Throw | None:
    terms = modifiers.on_roll(fight, roller, [Subject(ROLLS)]).terms
    return dice.throw(terms, die) if terms else None


class RollsToPush(Part):
    def under_rolls(self, fight: Fight, rolls: Sequence[OpenRoll]) -> list[Button]:
        roller = fight.party.get(rolls[0].roll.character or 0)
        is_down = roller is not None and fight.game.is_down(roller)
        return [Button("Push", "push", (rolls[0].step,))] if may_push(rolls[0].roll) and not is_down else []


def may_push(roll: Roll) -> bool:
    style = roll.style
    return isinstance(style, Pushable) and not (roll.is_foes or style.is_pushed) and style.allows_push(roll)


def push(roll: Roll, die: Die) -> tuple[Roll, str]:
    """Pushes a roll that `may_push`, and says what that costs."""
    assert isinstance(roll.style, Pushable)
    return roll.style.throw_again(replace(roll, style=replace(roll.style, is_pushed=True)), die)
