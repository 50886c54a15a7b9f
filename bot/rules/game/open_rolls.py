"""What a channel holds open: rolls that can still change, and answers that someone owes.

A roll closes when the turn ends, when it is applied, at a rest or a new game night, and when a fight starts
or ends. One that waits for an answer stays open until it has it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar, Literal

from bot.rules.dice import Pool
from bot.rules.model.holders import HP
from bot.rules.model.marks import Ref
from bot.rules.model.payloads import Payload
from bot.rules.model.rolls import Roll

if TYPE_CHECKING:
    from bot.rules.dice import Die
    from bot.rules.game.fields import SheetField
    from bot.rules.game.fight import Fight
    from bot.rules.game.parts import Button

Id = tuple[int, int]
"""The step that made a roll or asked a question, and its number within that step."""

SwingState = Literal["missed", "hit", "to judge", "to allow", "to defend"]


@dataclass(frozen=True, kw_only=True)
class OpenRoll(Payload):
    """A roll together with its consequence, which each subclass knows: a blow, a save's stakes, a spell."""

    step: int
    number: int = 0
    roll: Roll

    @property
    def id(self) -> Id:
        return self.step, self.number

    @property
    def is_waiting(self) -> bool:
        """Whether an `Owed` with the same id must be answered first."""
        return False

    @property
    def has_failed(self) -> bool:
        return self.roll.falls_short

    def why_final(self, fight: Fight) -> str:
        """Returns why a better total could change nothing, or nothing if it could."""
        return ""

    def amended(self, fight: Fight, roll: Roll, die: Die) -> Fight:
        """Puts a changed roll in this one's place, and resolves its consequence again."""
        return fight.with_roll(replace(self, roll=roll))


@dataclass(frozen=True, kw_only=True)
class LoneRoll(OpenRoll):
    """A roll that does nothing until someone applies it, which they may do even after it has closed."""

    key: ClassVar[str] = "lone"

    at: int  # when it was made
    is_applied: bool = False
    is_secret: bool = False  # a GM made it in private, for someone else's character
    is_closed: bool = False  # so it is no longer in its channel's list
    contest: tuple[Id, ...] = ()  # both sides of the opposed roll that it is one of, once they have rolled

    def why_final(self, fight: Fight) -> str:
        return "That roll has been applied." if self.is_applied else ""


@dataclass(frozen=True, kw_only=True)
class Swing(OpenRoll):
    """An attack. Its roll's `against`, if it has one, stands in for the target's defence."""

    is_kept_for_foes: ClassVar[bool] = False  # once settled, as a character's always is

    attacker: Ref
    target: Ref
    means: str = ""  # the weapon or ability, by name
    state: SwingState = "missed"
    is_allowed: bool = True  # whoever attacked may hurt this target
    damage: int = 0
    extra_damage: Pool = ()  # from the situation, or as it was typed
    track: str = HP
    is_vs_open: bool = False  # a player typed its `against`, so the table is told

    @property
    def is_waiting(self) -> bool:
        return self.state not in ("missed", "hit")

    @property
    def has_failed(self) -> bool:
        return self.state == "missed"

    @property
    def is_hit(self) -> bool:
        return self.state in ("hit", "to allow")

    def judged(self, fight: Fight, is_hit: bool | None, die: Die) -> Fight:
        """Resolves the attack by someone's word or, given None, against the target's defence."""
        raise NotImplementedError

    def missing_defence(self, fight: Fight) -> SheetField | None:
        """Returns the field that the target's player could fill in, instead of saying hit or miss."""
        return None


@dataclass(frozen=True)
class Owed(Payload, ABC):
    """A question that waits for one person's answer. It can outlast a turn, a fight or a restart."""

    deed: ClassVar[str]  # as in "Brom to defend"
    label: ClassVar[str] = "Answer"  # of the one button for all who owe this kind
    asks_whom: ClassVar[bool] = False  # its own command asks a GM for whom they answer
    is_pressing: ClassVar[bool] = True  # if not, play never waits for it, and it outlasts a fight

    step: int
    number: int
    target: Ref  # whoever runs them answers, and a GM always may
    asker: Ref = field(default_factory=Ref)

    @property
    def id(self) -> Id:
        return self.step, self.number

    @property
    def is_gms(self) -> bool:
        """Whether only a GM can answer it."""
        return not self.target.character

    @property
    def together(self) -> object:
        """A value that is the same for all of this kind that one answer settles."""
        return self.id

    @abstractmethod
    def answers(self, fight: Fight) -> list[Button]:
        """Returns its buttons, the likeliest first. The labels must tell it from others that are owed."""

    @abstractmethod
    def why_lapsed(self, fight: Fight) -> str:
        """Returns the sentence that says why it can no longer be answered, or nothing while it can."""
