"""What someone wrote down about a character, and how it is checked and applied."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace

from bot.rules.model.characters import (
    MAX_HERO_POINTS,
    MAX_LEVEL,
    MAX_POINTS,
    MAX_SCORE,
    Character,
    Dice,
    dice_text,
    merged_traits,
)
from bot.rules.model.tracks import ABILITIES, HP, MAX_HIT_POINTS, Track
from bot.rules.model.weapons import Weapon, checked_ac, checked_weapons
from bot.rules.names import clean_name, key, quoted, tidy
from bot.rules.refusal import Refusal, within

MAX_CLASS = 40
MAX_QUALITIES = 12
MAX_QUALITY = 40
MAX_LUCK_DIE = 100
ABILITY_SIZES = (4, 6, 8, 10, 12)
_ABILITY = re.compile(r"(?:1?d)?([0-9]{1,2})(?:\+1?d([0-9]{1,2}))?")
_QUALITY_DICE = re.compile(
    r"""
    [ :(]+ (?P<dice> 1?d[0-9]+ (?: \ ?\+\ ? 1?d[0-9]+ )? ) \)?  # the " d12+d4" of "Disco King d12+d4"
    \ ? (?: [,;]\ ? | $ )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERS = {
    "level": ("Level", 0, MAX_LEVEL),
    "agility": ("Agility", 1, MAX_SCORE),
    "luck": ("Luck", 0, MAX_SCORE),
    "base_luck": ("Base Luck", 0, MAX_SCORE),
    "rounds_left": ("The number of rounds left", 0, 100),
    "hero_points": ("A hero's store of hero points", 0, MAX_HERO_POINTS),
}


@dataclass(frozen=True, slots=True)
class Sheet:
    """None, or a missing key, means that the sheet does not say."""

    name: str | None = None
    occupation: str | None = None  # names a nameless character; not kept
    player: int | None = None
    class_name: str | None = None
    level: int | None = None
    agility: int | None = None
    luck: int | None = None
    base_luck: int | None = None
    luck_die: int | None = None  # 0 goes back to the die for the class and level
    hero_points: int | None = None
    hp: int | None = None  # the maximum; `tracks` can give the current value too
    abilities: Mapping[str, Dice] = field(default_factory=dict)
    qualities: tuple[tuple[str, Dice], ...] | None = None
    tracks: Mapping[str, Track] = field(default_factory=dict)
    benched: bool | None = None
    ac: int | None = None
    attacks: tuple[Weapon, ...] | None = None
    is_dead: bool | None = None
    is_lost: bool | None = None  # only our own export says, and then it gives `rounds_left` too
    rounds_left: int | None = None
    traits: Mapping[str, str] = field(default_factory=dict)  # an empty one clears it
    points: Mapping[str, int] = field(default_factory=dict)
    # Only the export of a whole table says these.
    is_away: bool | None = None
    is_offered: bool | None = None
    cover: int | None = None  # 0 for nobody


def filled_in(character: Character, sheet: Sheet) -> Character:
    """The character with all that the sheet says, or a refusal that names the bad value."""
    numbers = {
        name: within(label, getattr(sheet, name), low, high)
        for name, (label, low, high) in _NUMBERS.items()
        if getattr(sheet, name) is not None
    }
    luck, base_luck = _luck(character, sheet)
    if sheet.player not in (None, character.player):
        character = replace(character, is_offered=False, cover=None)
    return replace(
        character,
        name=character.name if sheet.name is None else clean_name(sheet.name),
        player=sheet.player or character.player,
        class_name=character.class_name if sheet.class_name is None else _class(sheet.class_name),
        level=numbers.get("level", character.level),
        agility=numbers.get("agility", character.agility),
        luck=luck,
        base_luck=base_luck,
        luck_die=character.luck_die if sheet.luck_die is None else _luck_die(sheet.luck_die),
        hero_points=numbers.get("hero_points", character.hero_points),
        abilities={**character.abilities, **{n: _dice(n, d) for n, d in sheet.abilities.items()}},
        qualities=character.qualities if sheet.qualities is None else _qualities(sheet.qualities),
        tracks=_tracks(character, sheet),
        benched=character.benched if sheet.benched is None else sheet.benched,
        ac=character.ac if sheet.ac is None else checked_ac(sheet.ac),
        attacks=character.attacks if sheet.attacks is None else checked_weapons(sheet.attacks),
        is_dead=character.is_dead if sheet.is_dead is None else sheet.is_dead,
        is_lost=character.is_lost if sheet.is_lost is None else sheet.is_lost,
        rounds_left=character.rounds_left if sheet.is_lost is None else sheet.rounds_left,
        traits=merged_traits(character.traits, sheet.traits),
        points={
            **character.points,
            **{name: within(name, n, 0, MAX_POINTS) for name, n in sheet.points.items()},
        },
        is_away=character.is_away if sheet.benched is None else sheet.benched and bool(sheet.is_away),
        is_offered=character.is_offered if sheet.is_offered is None else sheet.is_offered,
        cover=character.cover if sheet.cover is None else sheet.cover or None,
    )


def overlaid(sheet: Sheet, over: Sheet) -> Sheet:
    """With all that the other says."""
    said = {each.name: value for each in fields(over) if (value := getattr(over, each.name)) is not None}
    for name in ("abilities", "tracks", "traits", "points"):
        said[name] = {**getattr(sheet, name), **said[name]}
    return replace(sheet, **said)


def read_ability(what: str, text: str) -> Dice:
    match = _ABILITY.fullmatch("".join(text.lower().split()))
    if not match:
        raise _not_an_ability(what, text)
    return _dice(what, tuple(int(sides) for sides in match.groups() if sides))


def read_qualities(text: str) -> tuple[tuple[str, Dice], ...]:
    """Reads "Rodeo Clown d4, Disco King d8"; "none" clears them."""
    if len(text) > 1000:
        raise Refusal(f"That list of qualities is too long. Give up to {MAX_QUALITIES} short phrases.")
    text = tidy(text)
    if text.lower() in ("none", "-"):
        return ()
    *parts, left_over = _QUALITY_DICE.split(text)
    if left_over:
        raise Refusal(f"The quality {quoted(left_over)} has no die. Write it like Rodeo Clown d4.")
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return _qualities(tuple((phrase, read_ability(quoted(phrase), dice)) for phrase, dice in pairs))


def read_luck_die(text: str) -> int:
    if text.strip().lower() in ("none", "default", "-", "0"):
        return 0
    match = re.fullmatch(r"(?:1?d)?([0-9]{1,3})", text.strip().lower())
    if not match:
        raise Refusal(f"I can't read {quoted(text)} as a Luck die. Write it like d5, or default.")
    return int(match[1])


def _not_an_ability(what: str, text: str) -> Refusal:
    return Refusal(
        f"{what} can't be {quoted(text)}. Give d4, d6, d8, d10, d12, or d12 and a second die: d12+d4."
    )


def _dice(what: str, dice: Dice) -> Dice:
    if not set(dice) <= set(ABILITY_SIZES) or not (len(dice) == 1 or (len(dice) == 2 and dice[0] == 12)):
        raise _not_an_ability(what, dice_text(dice))
    return dice


def _class(text: str) -> str:
    name = tidy(text)
    if len(name) > MAX_CLASS:
        raise Refusal(f"The class {quoted(name)} is too long. Keep it to {MAX_CLASS} characters.")
    return name


def _luck_die(sides: int) -> int | None:
    return within("A Luck die's size", sides, 2, MAX_LUCK_DIE) if sides else None


def _luck(character: Character, sheet: Sheet) -> tuple[int | None, int | None]:
    luck, base = sheet.luck, sheet.base_luck
    if luck is not None and base is not None:
        if luck > base:
            raise Refusal(f"Luck {luck} is above base Luck {base}. Raise base Luck, or lower Luck.")
        return luck, base
    if luck is not None:
        has_points_out = character.luck != character.base_luck
        return luck, max(luck, character.base_luck or 0) if has_points_out else luck
    if base is not None:
        return base if character.luck is None else min(base, character.luck), base
    return character.luck, character.base_luck


def _qualities(qualities: tuple[tuple[str, Dice], ...]) -> tuple[tuple[str, Dice], ...]:
    if len(qualities) > MAX_QUALITIES:
        raise Refusal(f"A character has at most {MAX_QUALITIES} qualities. Drop some.")
    checked = tuple((tidy(phrase), _dice(quoted(phrase), dice)) for phrase, dice in qualities)
    seen = {key(ability) for ability in ABILITIES}
    for phrase, _ in checked:
        if not 1 <= len(phrase) <= MAX_QUALITY:
            raise Refusal(f"A quality is a phrase of 1 to {MAX_QUALITY} characters. Reword {quoted(phrase)}.")
        if key(phrase) in seen:
            raise Refusal(f"{quoted(phrase)} is already an ability or quality. Give each its own name.")
        seen.add(key(phrase))
    return checked


def _tracks(character: Character, sheet: Sheet) -> dict[str, Track]:
    tracks = dict(character.tracks)
    for name, dice in sheet.abilities.items():
        tracks[name] = tracks[name].resized(sum(dice))
    if sheet.hp is not None:
        hp = within("HP", sheet.hp, 1, MAX_HIT_POINTS)
        tracks[HP] = tracks.get(HP, Track(hp, hp)).resized(hp)
    for name, (current, maximum) in sheet.tracks.items():
        if name == HP:
            within("HP", maximum, 1, MAX_HIT_POINTS)
        elif name not in ABILITIES:
            raise Refusal(f"There is no track called {quoted(name)}. Use HP, Kung-Fu, Brains or Cool.")
        elif maximum != tracks[name].max:
            raise Refusal(
                f"The {name} track is as long as its dice: {tracks[name].max}, not {maximum}. Fix one."
            )
        tracks[name] = Track(within(f"Current {name}", current, 0, maximum), maximum)
    return tracks
