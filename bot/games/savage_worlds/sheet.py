"""What Savage Worlds stores: a sheet with the Edges that the bot plays, and a seat's notes for the round."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from bot.games.knacks import Knacks
from bot.rules.game.fields import items_of
from bot.rules.game.open_rolls import Id
from bot.rules.model.encounter import SeatState
from bot.rules.model.holders import Sheet
from bot.rules.refusal import Refusal

VIGOR, SPIRIT = "Vigor", "Spirit"


class TraitDie(NamedTuple):
    sides: int
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "TraitDie":
        return cls(*map(int, re.findall("[-+]?[0-9]+", text)))

    def __str__(self) -> str:
        return f"d{self.sides}{self.bonus:+}" if self.bonus else f"d{self.sides}"


# The names of weapons that are ranged unless they are said not to be.
SHOOTS = re.compile(
    r"""
    (?: (?<!el)bow | gun | pistol | revolver | rifle | carbine | musket | derringer | blunderbuss | flintlock
      | cannon | blaster | laser | launcher | smg | uzi | colt | glock | winchester | sling | grenade
    ) s?\b (?! \ (?:butt|whip|sword|blade) ) | throw(?:n|ing) | ^\.[0-9]{2}  # .38 Special
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    skill: TraitDie
    damage: str  # dice, which ace
    is_ranged: bool = False
    piercing: int = 0  # points of armor that it ignores

    def __str__(self) -> str:
        details = f"{self.damage}, AP {self.piercing}" if self.piercing else self.damage
        reach = " ranged" if self.is_ranged else " melee" if SHOOTS.search(self.name) else ""
        return f"{self.name} {self.skill}{reach} ({details})"


@dataclass(frozen=True)
class SavageSheet(Sheet):
    """A hero's or a foe's numbers. None, or nothing, means that the sheet does not give one."""

    key: ClassVar[str] = "savage"

    is_wild_card: bool = False  # a foe's; every hero is one
    parry: int | None = None
    toughness: int | None = None  # with armor
    armor: int | None = None  # how much of the Toughness AP can take away
    attacks: tuple[Weapon, ...] = ()
    traits: Mapping[str, TraitDie] = field(default_factory=dict)  # attributes and skills, by name
    edges: tuple[str, ...] = ()
    other_edges: tuple[str, ...] = ()
    special_abilities: tuple[str, ...] = ()
    other_special_abilities: tuple[str, ...] = ()

    @property
    def is_armed(self) -> bool:
        return self != SavageSheet()


sheet_of = SavageSheet.of


@dataclass(frozen=True, slots=True)
class Wounding:
    """The Wounds that one blow dealt, and its Soak, while those can still change."""

    round: int
    wounds: int
    attack: Id | None = None  # that dealt it, if one did
    soak_step: int = 0  # 0 until it is Soaked
    soak_total: int = 0
    soaked: int = 0  # as many as that total cancels, which may be more than there are
    is_botched: bool = False  # the Soak was a critical failure

    @property
    def left(self) -> int:
        return max(0, self.wounds - self.soaked)


@dataclass(frozen=True)
class SeatNotes(SeatState):
    """What the round has done to a seat. Its members are told apart by `Ref.place`."""

    key: ClassVar[str] = "savage"

    is_calculating: bool = False
    lost_hold_to_wounds: bool = False  # so a Soak of them all gives it back
    spirit_rolls: Mapping[int, int] = field(default_factory=dict)  # the step of each
    woundings: Mapping[int, tuple[Wounding, ...]] = field(default_factory=dict)  # oldest first
    beyond: Mapping[int, int] = field(default_factory=dict)  # Wounds past the fourth, which count for a Soak


class _Edges(Knacks):
    def read(self, text: str) -> str:
        edges = Knacks.read(self, text)
        held = set(items_of(edges))
        if "Hesitant" in held and held & {"Quick", "Level Headed", "Improved Level Headed"}:
            raise Refusal("Hesitant can't go with Quick or Level Headed. Keep one of them.")
        return edges


EDGES = _Edges(
    SavageSheet,
    "edges",
    "Edges",
    (
        "Quick",
        "Level Headed",
        "Hesitant",
        "Improved Level Headed",
        "Calculating",
        "Tactician",
        "Master Tactician",
        "Luck",
        "Great Luck",
        "Bad Luck",
    ),
    dict.fromkeys(
        ("Level Headed (Imp)", "Level Headed (Improved)", "Imp. Level Headed"), "Improved Level Headed"
    ),
)
ABILITIES = Knacks(
    SavageSheet, "special_abilities", "Special Abilities", ("Hardy", "Resilient", "Very Resilient")
)
