"""Values stored as JSON. Their field names are part of the stored format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from pydantic import TypeAdapter

from bot.rules.model.characters import Character, Dice
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Event
from bot.rules.model.foe_sheets import FoeSheet
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.owed import Owed
from bot.rules.model.rolls import Roll
from bot.rules.model.tracks import Track
from bot.rules.model.weapons import Weapon

T = TypeVar("T")


class Codec(Generic[T]):
    """With `sparse`, fields at their default are left out, so such a default may never change."""

    def __init__(self, kind: type[T], *, sparse: bool = False) -> None:
        self.kind = kind
        self._adapter = TypeAdapter(kind)
        self._sparse = sparse

    def dump(self, value: T) -> str:
        return self._adapter.dump_json(value, exclude_defaults=self._sparse).decode()

    def load(self, text: str) -> T:
        return self._adapter.validate_json(text)


@dataclass(frozen=True, slots=True)
class EncounterDocument:
    format: Literal[1]
    encounter: Encounter


@dataclass(frozen=True, slots=True)
class Details:
    """The fields of a character that have no column."""

    abilities: Mapping[str, Dice]
    qualities: tuple[tuple[str, Dice], ...]
    tracks: Mapping[str, Track]
    ac: int | None = None
    attacks: tuple[Weapon, ...] = ()
    is_dead: bool = False
    is_lost: bool = False
    rounds_left: int | None = None
    traits: Mapping[str, str] = field(default_factory=dict)
    points: Mapping[str, int] = field(default_factory=dict)
    is_away: bool = False
    is_offered: bool = False
    cover: int | None = None


@dataclass(frozen=True, slots=True)
class Settings:
    rules: HouseRules
    gms: tuple[int, ...]
    points: Mapping[str, int] = field(default_factory=dict)
    has_had_gm: bool = True


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What a step overwrote."""

    format: Literal[1]
    encounter: Encounter | None
    encounters_ended: int
    characters: tuple[tuple[Character | None, Character | None], ...]  # before and after
    roll: tuple[int, Roll] | None
    used_chance: bool
    settings: tuple[Settings, Settings] | None = None  # before and after
    barrier: int | None = None
    owed: tuple[Owed, ...] = ()


@dataclass(frozen=True, slots=True)
class Redo:
    step: int  # that was undone
    back: Snapshot  # its own
    forward: Snapshot  # what the undo overwrote


@dataclass(frozen=True, slots=True)
class Fallen:
    """The cards that a step drew, and the d20s that players rolled in the open."""

    game: str = ""
    ranks: tuple[int, ...] = ()
    d20s: tuple[int, ...] = ()


ENCOUNTER = Codec(EncounterDocument, sparse=True)
OWED = Codec(tuple[Owed, ...], sparse=True)
DETAILS = Codec(Details, sparse=True)
SNAPSHOT = Codec(Snapshot, sparse=True)
REDO = Codec(Redo, sparse=True)
FALLEN = Codec(Fallen, sparse=True)
PREPARED = Codec(tuple[FoeSheet, ...], sparse=True)
PREPARED_BEFORE = Codec(tuple[tuple[str, tuple[FoeSheet, ...]], ...], sparse=True)
EVENTS = Codec(tuple[Event, ...], sparse=True)
HOUSE_RULES = Codec(HouseRules)
POINTS = Codec(dict[str, int])
GMS = Codec(tuple[int, ...])
ROLL = Codec(Roll, sparse=True)
