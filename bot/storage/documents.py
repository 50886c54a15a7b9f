"""Values stored as JSON. Their field names are part of the stored format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from pydantic import TypeAdapter

import bot.games  # noqa: F401  (a payload can be read only once its class is defined)
from bot.rules.game.open_rolls import LoneRoll, OpenRoll, Owed
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Event
from bot.rules.model.foes import FoeTemplate
from bot.rules.model.holders import Counter
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.payloads import AnyKind

T = TypeVar("T")


class Codec(Generic[T]):
    """Writes and reads one type as JSON. A key that the type lacks is an error, so nothing is lost unseen.

    With `sparse`, fields at their default are left out, so changing such a default takes a migration.
    """

    def __init__(self, kind: type[T], *, sparse: bool = False) -> None:
        self._adapter: TypeAdapter[T] = TypeAdapter(kind)
        self._sparse = sparse

    def dump(self, value: T) -> str:
        return self._adapter.dump_json(value, exclude_defaults=self._sparse).decode()

    def load(self, text: str) -> T:
        return self._adapter.validate_json(text, extra="forbid")


@dataclass(frozen=True, slots=True)
class Settings:
    rules: HouseRules
    gms: tuple[int, ...]
    counters: Mapping[str, int] = field(default_factory=dict)
    has_had_gm: bool = True
    own_counters: tuple[Counter, ...] = ()


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What a step overwrote."""

    encounter: Encounter | None
    encounters_ended: int
    characters: tuple[tuple[Character | None, Character | None], ...]  # before and after
    used_chance: bool
    settings: tuple[Settings, Settings] | None = None  # before and after
    barrier: int | None = None
    owed: tuple[AnyKind[Owed], ...] = ()
    rolls: tuple[AnyKind[OpenRoll], ...] = ()  # every attack and save, and the lone rolls that it changed
    voids_rolls: bool = False  # it began a new day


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


ENCOUNTER = Codec(Encounter, sparse=True)
CHARACTER = Codec(Character, sparse=True)
OWED = Codec(tuple[AnyKind[Owed], ...], sparse=True)
ROLLS = Codec(tuple[AnyKind[OpenRoll], ...], sparse=True)
COUNTERS = Codec(dict[str, int])
OWN_COUNTERS = Codec(tuple[Counter, ...], sparse=True)
SNAPSHOT = Codec(Snapshot, sparse=True)
REDO = Codec(Redo, sparse=True)
FALLEN = Codec(Fallen, sparse=True)
PREPARED = Codec(tuple[FoeTemplate, ...], sparse=True)
PREPARED_BEFORE = Codec(tuple[tuple[str, tuple[FoeTemplate, ...]], ...], sparse=True)
EVENTS = Codec(tuple[Event, ...], sparse=True)
HOUSE_RULES = Codec(HouseRules)
GMS = Codec(tuple[int, ...])
CLOSED_ROLL = Codec(AnyKind[LoneRoll], sparse=True)
