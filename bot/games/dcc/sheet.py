"""A DCC sheet, for characters and foes alike: class and level, scores, saves, weapons and dice."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, NamedTuple, get_args

from bot.games.dcc.weapons import Weapon
from bot.rules.model.holders import Dice, Fact, Sheet, Track

MAX_LEVEL = 20
MAX_SCORE = 24

Score = Literal["Strength", "Agility", "Stamina", "Personality", "Intelligence"]
Save = Literal["Fort", "Ref", "Will"]

SCORES: tuple[Score, ...] = get_args(Score)  # and Luck, which has rules of its own
PHYSICAL: tuple[Score, ...] = ("Strength", "Agility", "Stamina")
SAVE_NAMES: dict[Save, str] = {"Fort": "Fortitude", "Ref": "Reflex", "Will": "Will"}
SAVE_OF: dict[Score, Save] = {"Stamina": "Fort", "Agility": "Ref", "Personality": "Will"}

_CASTERS: dict[Score, tuple[str, ...]] = {"Personality": ("cleric",), "Intelligence": ("wizard", "elf")}
_AVERAGE = Track(10, 10)
_MODIFIER_STEPS = (4, 6, 9, 13, 16, 18)


class Bonus(NamedTuple):
    number: int = 0
    die: int | None = None  # rolled in place of the usual one

    def __str__(self) -> str:
        if self.die is None:
            return f"{self.number:+}"
        return f"d{self.die}{self.number:+}".removesuffix("+0")


@dataclass(frozen=True)
class DccSheet(Sheet):
    """A character's or a foe's DCC numbers, at full scores. None, or nothing, means that one is not given."""

    key: ClassVar[str] = "dcc"

    class_name: str = ""
    level: int = 1
    scores: Mapping[Score, Track] = field(default_factory=dict)  # Agility is 10 unless it is here
    luck: Track | None = None  # Luck now, and base Luck
    luck_die: int | None = None  # None follows the class and level
    imported_luck: Track | None = None  # as the last import had it
    ac: int | None = None
    attacks: tuple[Weapon, ...] = ()
    class_attack: int | None = None  # how much of each weapon's bonus comes from the level
    hit_die: int | None = None  # of a class that is not one of the seven
    action_dice: Dice = ()
    saves: Mapping[Save, int] = field(default_factory=dict)  # each whole bonus
    crit_die: str = ""  # dice, such as d14 or d30+2
    crit_table: str = ""
    threat: int | None = None  # the lowest natural roll that threatens a crit
    fumble_die: str = ""
    spell_check: Bonus | None = None
    spells: Mapping[str, int | None] = field(default_factory=dict)  # with their levels
    bonuses: Mapping[str, Bonus] = field(default_factory=dict)  # such as a thief's skills
    special: str = ""  # a stat block's own words

    @property
    def is_armed(self) -> bool:
        return bool(self.attacks)

    @property
    def agility(self) -> int:
        """The current Agility, which breaks ties."""
        return max(1, self.scores.get("Agility", _AVERAGE).current)

    @property
    def luck_text(self) -> str:
        return self.luck.brief if self.luck else "not set"

    @property
    def luck_modifier(self) -> int:
        return modifier(self.luck.current) if self.luck else 0

    @property
    def attacks_text(self) -> str:
        return ", ".join(map(str, self.attacks))

    @property
    def has_numbers(self) -> bool:
        """Whether it has any beyond those that the cards need. A table with none sees no buttons for them."""
        scores = self.scores.keys() - {"Agility"}
        return bool(scores or self.saves or self.crit_die or self.spell_check or self.bonuses)

    def has_class(self, word: str) -> bool:
        # A class is free text, and at level 0 "Halfling trader" is only an occupation.
        return self.level > 0 and word in re.findall(r"\w+", self.class_name.casefold())

    def score(self, name: Score) -> Track | None:
        return self.scores.get(name, _AVERAGE if name == "Agility" else None)

    def with_score(self, name: Score, track: Track | None) -> "DccSheet":
        """Returns the sheet with this score, or without it. No total moves."""
        is_kept = track is not None and (name, track) != ("Agility", _AVERAGE)
        others = {other: each for other, each in self.scores.items() if other != name}
        return replace(self, scores={**others, name: track} if track and is_kept else others)

    def shift(self, name: Score) -> int:
        """Returns how far a hurt score's modifier has fallen, as 0 or less."""
        track = self.score(name)
        return modifier(track.current) - modifier(track.max) if track else 0

    def casts_with(self, name: Score) -> bool:
        return any(map(self.has_class, _CASTERS.get(name, ())))

    def facts(self) -> dict[str, Fact]:
        luck = {"Luck": Fact(self.luck.brief, "points", self.luck.current)} if self.luck else {}
        return luck | {name: Fact(track.brief) for name in SCORES if (track := self.score(name))}


sheet_of = DccSheet.of


def modifier(score: int) -> int:
    return sum(score >= step for step in _MODIFIER_STEPS) - 3
