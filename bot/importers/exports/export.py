"""A table, or its characters, as files that come back whole."""

import csv
import io
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from pydantic_core import to_json

from bot.importers.cells import guarded
from bot.importers.labels import GAME_COLUMN, PLAYER_COLUMN
from bot.rules.game.fight import Table
from bot.rules.model.characters import Character, dice_text
from bot.rules.model.foe_sheets import FoeSheet
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.sheets import read_qualities
from bot.rules.model.tracks import ABILITIES, HP
from bot.rules.model.weapons import Weapon, read_weapons
from bot.rules.refusal import Refusal

FORMAT = 1
MAX_FILE = 2_000_000  # bytes of JSON, which an import reads well within its limits of time and memory
_WEAPON_KEYS = ("name", "bonus", "damage", "effect", "deed")
_COLUMNS = (
    *("Name", "Class", "Level", "Agility", "Luck", "Base Luck", "Luck die", "HP", "Max HP", "Hero points"),
    *(column for name in ABILITIES for column in (name, f"{name} HP")),
    *("Qualities", "Benched", PLAYER_COLUMN, GAME_COLUMN),
    *("AC", "Attacks", "Dead"),  # last, so that no older column moves
)


def as_json(game: str, house_rules: HouseRules, characters: Sequence[Character]) -> bytes:
    """Writes some characters, to take to another table. It says nothing of who runs this one."""
    return _dumped({**_heading(game, house_rules), "characters": list(map(_record, characters))})


def table_as_json(
    table: Table, characters: Sequence[Character], prepared: Sequence[tuple[str, tuple[FoeSheet, ...]]] = ()
) -> list[bytes]:
    """Writes a whole table: as one file or, if it is very large, as several that each import alone."""
    heading = {
        **_heading(table.game.key, table.rules),
        "gms": list(map(str, table.gms)),
        "gm_points": dict(table.points),
    }
    entries = [
        *(("characters", _record(character) | _attendance(character)) for character in characters),
        *(("prepared_foes", {"name": name, "foes": sheets}) for name, sheets in prepared),
    ]
    files: list[dict[str, list[Any]]] = [{"characters": []}]
    size = 0
    for key, record in entries:
        more = len(_dumped({key: [record]}))
        if size and size + more > MAX_FILE:
            files.append({"characters": []})
            size = 0
        files[-1].setdefault(key, []).append(record)
        size += more
    return [_dumped(heading | lists) for lists in files]


def _heading(game: str, house_rules: HouseRules) -> dict[str, Any]:
    return {"format": FORMAT, "game": game, "house_rules": asdict(house_rules)}


def _dumped(export: dict[str, Any]) -> bytes:
    return to_json(export, indent=2) + b"\n"


def _attendance(character: Character) -> dict[str, Any]:
    return {
        "is_away": character.is_away,
        "is_offered": character.is_offered,
        "cover": str(character.cover) if character.cover else None,
    }


def as_csv(characters: Sequence[Character], game: str) -> bytes:
    own = list(map(_stored, characters))
    keys = list(dict.fromkeys(key for each in own for key in each))
    rows = (
        [
            *_row(character),
            game,
            *_combat_cells(character),
            *(_cell(theirs.get(key, "")) for key in keys),
        ]
        for character, theirs in zip(characters, own, strict=True)
    )
    header = [*_COLUMNS, *(column_for(key) for key in keys)]
    out = io.StringIO()
    # All quoted, since some spreadsheets also split at a semicolon.
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows([header, *rows])
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def column_for(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _record(character: Character) -> dict[str, Any]:
    return {
        "name": character.name,
        "player": str(character.player),  # JavaScript would round a number this long
        "class": character.class_name,
        "level": character.level,
        "agility": character.agility,
        "luck": character.luck,
        "base_luck": character.base_luck,
        "luck_die": character.luck_die,
        "hero_points": character.hero_points,
        "abilities": {name: dice_text(dice) for name, dice in character.abilities.items()},
        "qualities": [{"name": phrase, "dice": dice_text(dice)} for phrase, dice in character.qualities],
        "hit_points": {name: track._asdict() for name, track in character.tracks.items()},
        "benched": character.benched,
        "ac": character.ac,
        "attacks": [_weapon(weapon) for weapon in character.attacks],
        "is_dead": character.is_dead,
        **_stored(character),
    }


def _weapon(weapon: Weapon) -> dict[str, Any]:
    """The keys that later releases added appear only where they say something."""
    plain = asdict(Weapon(""))
    return {key: value for key, value in asdict(weapon).items() if key in _WEAPON_KEYS or value != plain[key]}


def _stored(character: Character) -> dict[str, str | int]:
    """What not every character has, under its stored key."""
    traits = {key: int(text) if text.isdecimal() else text for key, text in character.traits.items()}
    fate: dict[str, str | int] = {"is_lost": True} if character.is_lost else {}
    if character.rounds_left is not None:
        fate["rounds_left"] = character.rounds_left
    return {
        **fate,
        **traits,
        **{re.sub(r"\W+", "_", name.casefold()): n for name, n in character.points.items()},
    }


def _cell(value: str | int) -> str | int:
    return value if isinstance(value, int) else guarded(value)


def _row(character: Character) -> list[str | int | None]:
    """One number to a cell, because a spreadsheet takes "3/6" for a date."""
    abilities = ((dice_text(character.abilities[name]), character.tracks[name].current) for name in ABILITIES)
    return [
        guarded(character.name),
        guarded(character.class_name),
        character.level,
        character.agility,
        character.luck,
        character.base_luck,
        f"d{character.luck_die}" if character.luck_die else None,
        *character.tracks.get(HP, (None, None)),
        character.hero_points,
        *(cell for pair in abilities for cell in pair),
        guarded(_qualities(character)),
        "yes" if character.benched else "no",
        f"<@{character.player}>",  # a bare id would be rounded to 15 digits
    ]


def _combat_cells(character: Character) -> list[str | int | None]:
    return [character.ac, guarded(_attacks(character)), "yes" if character.is_dead else "no"]


def _attacks(character: Character) -> str:
    """The plain list, unless a name with a quotation mark or the like would be read back wrongly."""
    text = character.attacks_text
    with suppress(Refusal):
        if read_weapons(text) == character.attacks and not text.startswith("[{"):
            return text
    return json.dumps([_weapon(weapon) for weapon in character.attacks], ensure_ascii=False)


def _qualities(character: Character) -> str:
    """The plain list, unless a phrase such as "Rolls a d6, loses" would be read back wrongly."""
    with suppress(Refusal):
        if read_qualities(character.qualities_text) == character.qualities:
            return character.qualities_text
    return json.dumps({phrase: dice_text(dice) for phrase, dice in character.qualities}, ensure_ascii=False)
