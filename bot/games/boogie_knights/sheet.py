"""A knight's sheet, for heroes and foes alike: three abilities and some qualities, each with its dice."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from bot.rules.dice import Pool, Term, every_term
from bot.rules.model.characters import Character
from bot.rules.model.holders import Counter, Dice, Sheet, Track, dice_text

ABILITIES = ("Kung-Fu", "Brains", "Cool")
ABILITY_SIZES = (4, 6, 8, 10, 12)
USUAL_DICE = (6,)
USUAL_TRACK = Track(6, 6)
HERO_POINTS = Counter("hero points", start=3, house_rule="hero_points")

Qualities = tuple[tuple[str, Dice], ...]


@dataclass(frozen=True)
class KnightSheet(Sheet):
    key: ClassVar[str] = "knight"

    given: Mapping[str, Dice] = field(default_factory=dict)  # by ability; any other is a d6
    qualities: Qualities = ()

    @property
    def is_armed(self) -> bool:
        return bool(self.given or self.qualities)

    @property
    def abilities(self) -> dict[str, Dice]:
        return {name: self.given.get(name, USUAL_DICE) for name in ABILITIES}

    @property
    def qualities_text(self) -> str:
        return ", ".join(f"{phrase} {dice_text(dice)}" for phrase, dice in self.qualities)

    @property
    def pools(self) -> dict[str, Pool]:
        """The dice of each ability and quality, by name."""
        return {
            name: tuple(Term(1, sides, label="" if at else name) for at, sides in enumerate(dice))
            for name, dice in (*self.abilities.items(), *self.qualities)
        }

    def tracks(self) -> dict[str, Track]:
        return {name: Track(sum(dice), sum(dice)) for name, dice in self.abilities.items()}


sheet_of = KnightSheet.of


def track_of(hero: Character, ability: str) -> Track:
    return hero.tracks.get(ability, USUAL_TRACK)


def is_pool(pool: Pool) -> bool:
    """Whether the dice are a knight's. A d20 is DCC's, at a table that plays both."""
    return 0 < max((term.sides for term in every_term(pool)), default=0) <= max(ABILITY_SIZES)


def damage(margin: int) -> int:
    return 1 + margin // 4


def ability_in(pool: Pool) -> str:
    return next((term.label for term in every_term(pool) if term.label in ABILITIES), "")
