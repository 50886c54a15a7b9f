"""A roll at the table: who threw what, against what, and the Luck burned on it since."""

from dataclasses import dataclass, replace

from bot.rules import luck
from bot.rules.characters import Character
from bot.rules.dice import Pool, Term, Throw
from bot.rules.games import Game
from bot.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Roll:
    player: int
    character: int | None
    throw: Throw
    against: Throw | None = None
    private: bool = False
    own_bonus: int | None = None
    ally_bonus: int | None = None

    @property
    def total(self) -> int:
        return self.throw.total + (self.own_bonus or 0) + (self.ally_bonus or 0)

    def is_own(self, character: Character) -> bool:
        """Until a roll is tied to a character, it may be any of its player's."""
        return character.player == self.player if self.character is None else character.id == self.character

    def is_open_to(self, character: Character) -> bool:
        if self.is_own(character):
            return self.own_bonus is None
        return self.ally_bonus is None and luck.is_halfling(character)

    def check_open_to(self, character: Character) -> None:
        if not self.is_own(character):
            luck.check_may_help(character)
        if not self.is_open_to(character):
            who = "its roller" if self.is_own(character) else "a halfling"
            raise Refusal(
                f"This roll has had its Luck from {who}, and that is once per roll. Nothing was spent."
            )

    def with_luck(self, character: Character, bonus: int) -> "Roll":
        self.check_open_to(character)
        if self.is_own(character):
            return replace(self, character=character.id, own_bonus=bonus)
        return replace(self, ally_bonus=bonus)


def damage(margin: int) -> int:
    return 1 + margin // 4


def verdict(roll: Roll, game: Game | None) -> str:
    """Such as "vs 7: success by 5, 2 damage"; empty with nothing to beat."""
    if roll.against is None:
        return ""
    margin = roll.total - roll.against.total
    result = (
        "success, exactly" if margin == 0 else f"{'success' if margin > 0 else 'failure'} by {abs(margin)}"
    )
    if game and game.has_hero_points and margin >= 0:
        result += f" ({damage(margin)} damage if an attack)"
    return f"vs {roll.against.total}: {result}"


def natural(roll: Roll, game: Game | None) -> str:
    face = roll.throw.natural
    return f"Natural {face}!" if game and game.has_luck and face in (1, 20) else ""


def named_pools(character: Character, game: Game) -> dict[str, Pool]:
    """What this character's rolls may call by name."""
    named: dict[str, Pool] = {}
    if game.has_luck:
        for name, score in (("Agility", character.agility), ("Luck", character.luck)):
            if score is not None:
                bonus = luck.modifier(score)
                named[name] = (Term(abs(bonus), sign=-1 if bonus < 0 else 1, label=name),)
    if game.has_hero_points:
        for name, dice in (*character.abilities.items(), *character.qualities):
            named[name] = tuple(Term(1, sides, label="" if at else name) for at, sides in enumerate(dice))
    return named
