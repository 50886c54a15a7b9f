"""How a game attacks and hurts, which its parts bring: a d20 against AC, say, or pool against pool."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from bot.rules.game.fields import Prompt

if TYPE_CHECKING:
    from bot.rules.dice import Die, Pool
    from bot.rules.game.adjustments import Situation
    from bot.rules.game.fields import SheetField
    from bot.rules.game.fight import Fight
    from bot.rules.game.fighters import Fighter
    from bot.rules.game.open_rolls import Swing
    from bot.rules.model.characters import Character
    from bot.rules.model.holders import Track
    from bot.rules.model.marks import Ref


@dataclass(frozen=True, slots=True)
class AttackRequest:
    """What was asked for, as it was typed or picked."""

    using: str = ""  # a weapon or a pool
    options: Mapping[str, str | int] = field(default_factory=dict)  # by the keys of the rules' prompts
    vs: str = ""
    is_vs_open: bool = False  # a GM's is a secret
    own: Mapping[int, Mapping[str, str]] = field(default_factory=dict)  # more options, by character
    situations: tuple[Situation, ...] = ()  # once they have been read out of the bonus
    is_aimed: bool = False  # its targets were not named, but are put in order, as at random
    hand: int = 0  # 1 or 2, for a blow with one of two weapons

    def for_attacker(self, attacker: Fighter) -> AttackRequest:
        """Returns the request with this attacker's own options added."""
        return replace(self, options={**self.options, **self.own.get(attacker.ref.character, {})})

    def text(self, key: str) -> str:
        return str(self.options.get(key, "")).strip()


EXTRA_DAMAGE = Prompt("damage", "Extra damage on a hit", "+2, or 1d6", is_spare=True)


class Action(NamedTuple):
    """One of a fighter's actions in a turn."""

    number: int  # from 0
    sides: int  # of its die, in a game that has action dice


class AttackRules(ABC):
    """One way of attacking: its form, and its roll. The `Swing` that it makes knows what follows."""

    has_traps: ClassVar[bool] = False  # see `spring_trap`

    @abstractmethod
    def choices(self, fight: Fight, attacker: Fighter) -> dict[str, str]:
        """Returns a label for each weapon or ability that the attacker can attack with."""

    @abstractmethod
    def prompts(self, attacker: Fighter) -> list[Prompt]:
        """Returns the lines of the attack form that follow the choice of weapon."""

    @abstractmethod
    def takes(self, attacker: Fighter, request: AttackRequest) -> bool:
        """Whether the request is meant for these rules."""

    @abstractmethod
    def swing(self, fight: Fight, blank: Swing, request: AttackRequest, action: Action, die: Die) -> Fight:
        """Rolls an attack and resolves it as far as it can. `blank` has only its attacker and target."""

    @abstractmethod
    def opposition(self, fight: Fight, foe: Fighter, pool: Pool) -> Pool | None:
        """Returns what the foe sets against a plain roll of this pool, if it is these rules' kind of roll."""

    def is_armed(self, attacker: Fighter) -> bool:
        """Whether it has something to attack with, with no need to ask what."""
        return False

    def situations(self, attacker: Fighter) -> tuple[Situation, ...]:
        """Returns the situations that the form offers, and that `bonus` may name."""
        return ()

    def blows(self, attacker: Fighter, request: AttackRequest) -> list[AttackRequest]:
        """Returns a request for each swing that a single action makes."""
        return [request]

    def catches_all(self, attacker: Fighter, request: AttackRequest, action: Action) -> bool:
        """Whether one action falls on every target, as a breath does."""
        return False

    def spring_trap(
        self, fight: Fight, step: int, targets: Sequence[Ref], request: AttackRequest, die: Die
    ) -> Fight:
        """Resolves an attack that nobody makes, which is written out in the request."""
        raise NotImplementedError

    def trap_defence(self, request: AttackRequest) -> SheetField | None:
        """Returns the field that a trap's victims must have, if this trap rolls against one."""
        return None

    def may_be_rerolled(self, fight: Fight, attacker: Fighter) -> bool:
        """Whether the GM could still change a foe's attack, so that its form leaves the turn open."""
        return False


@dataclass(frozen=True, slots=True)
class ScoreTrack:
    """A character's score that can be hurt and healed by name. It fells nobody, and foes have none."""

    name: str
    field: SheetField  # which is asked for where the sheet lacks it
    of: Callable[[Character], Track | None]
    changed: Callable[[Character, int], tuple[Character, str]]  # with words for how it now stands


class Blow(NamedTuple):
    """How damage is dealt."""

    swing: Swing | None = None
    ignores_armor: bool = False


class Harm(ABC):
    """A game's own way of being hurt and healed. `by` is below 0 for damage."""

    @abstractmethod
    def can_change(self, target: Fighter, by: int) -> bool: ...

    @abstractmethod
    def apply(
        self, fight: Fight, target: Fighter, by: int, opening: str, dealer: Character | None, blow: Blow
    ) -> Fight:
        """Hurts or heals the target. The sentence is the opening, then how the target now stands."""

    @abstractmethod
    def hindrance(self, fight: Fight, fighter: Fighter) -> str:
        """Returns the condition that keeps someone from attacking, unless the table says otherwise."""

    @abstractmethod
    def after_mark(self, fight: Fight) -> Fight:
        """Plays out whatever follows from a mark that someone has put on."""
