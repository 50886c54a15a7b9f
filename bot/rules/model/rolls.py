"""A roll at the table: who threw what, against what, and what has been added to it since."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.rules.dice import Throw
from bot.rules.model.characters import Character
from bot.rules.model.payloads import AnyKind, Payload


class Modifier(NamedTuple):
    name: str
    amount: int
    paid_by: Literal["roller", "ally"]


class Worded(NamedTuple):
    """A roll in words."""

    result: str
    verdict: str
    working: str


@dataclass(frozen=True)
class Style(Payload, ABC):
    """A game's own kind of roll, with whatever it must keep besides the dice."""

    @abstractmethod
    def worded(self, roll: "Roll") -> Worded: ...

    def standing(self, roll: "Roll") -> int:
        """Returns a number that is greater for the better of two opposed rolls."""
        return roll.total


@dataclass(frozen=True, slots=True)
class Roll:
    player: int
    character: int | None
    throw: Throw
    against: Throw | None = None
    private: bool = False
    modifiers: tuple[Modifier, ...] = ()  # bought after the dice fell
    is_foes: bool = False
    foe: str = ""  # the name of one that `against` came from, and whose numbers are secret
    is_amount: bool = True  # its total could be damage or healing
    style: AnyKind[Style] | None = None
    is_under: bool = False  # it succeeds at or below `against`, so what is bought comes off it

    @property
    def total(self) -> int:
        return self.throw.total + self._direction * sum(modifier.amount for modifier in self.modifiers)

    @property
    def _direction(self) -> int:
        return -1 if self.is_under else 1

    @property
    def margin(self) -> int | None:
        return None if self.against is None else self._direction * (self.total - self.against.total)

    @property
    def falls_short(self) -> bool:
        """Whether it is against a number, and fails."""
        return (self.margin or 0) < 0

    def is_own(self, character: Character) -> bool:
        """Whether the character made it. Until a roll is tied to one, it may be any of its player's."""
        return character.player == self.player if self.character is None else character.id == self.character
