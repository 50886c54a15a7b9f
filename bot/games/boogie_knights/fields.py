"""The fields of a knight's sheet, and reading them from text."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import TypeAdapter, ValidationError

from bot.games.boogie_knights.sheet import (
    ABILITIES,
    ABILITY_SIZES,
    HERO_POINTS,
    USUAL_DICE,
    USUAL_TRACK,
    KnightSheet,
    Qualities,
    sheet_of,
    track_of,
)
from bot.rules.game.fields import InCounter, OnSheet, Place, Shape, SheetField, track_check, whole_number
from bot.rules.model.characters import Character
from bot.rules.model.holders import MAX_HIT_POINTS, Dice, H, Holder, Track, dice_text
from bot.rules.names import key, quoted, tidy
from bot.rules.refusal import Refusal

MAX_QUALITIES = 12
MAX_QUALITY = 40

_DICE_BY_PHRASE = TypeAdapter(dict[str, str])
_ABILITY = re.compile(r"(?:1?d)?([0-9]{1,2})(?:\+1?d([0-9]{1,2}))?")
_QUALITY_DICE = re.compile(
    r"""
    [ :(]+ (?P<dice> 1?d[0-9]+ (?: \ ?\+\ ? 1?d[0-9]+ )? ) \)?  # the " d12+d4" of "Disco King d12+d4"
    \ ? (?: [,;]\ ? | $ )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def read_ability(what: str, text: str) -> Dice:
    match = _ABILITY.fullmatch("".join(text.lower().split()))
    if not match:
        raise _not_an_ability(what, text)
    return _dice(what, tuple(int(sides) for sides in match.groups() if sides))


def read_qualities(text: str) -> Qualities:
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
    return checked_qualities(tuple((phrase, read_ability(quoted(phrase), dice)) for phrase, dice in pairs))


def format_qualities(qualities: Qualities) -> str:
    """Writes qualities as a plain list or, where a phrase would be read back wrongly from that, as JSON."""
    text = KnightSheet(qualities=qualities).qualities_text
    with suppress(Refusal):
        if read_qualities(text) == qualities:
            return text
    return json.dumps({phrase: dice_text(dice) for phrase, dice in qualities}, ensure_ascii=False)


def parse_qualities(text: str) -> Qualities:
    """Reads what `format_qualities` writes, and any list that `read_qualities` takes."""
    if not (text.startswith("{") and text.endswith("}")):
        return read_qualities(text)
    try:
        pairs = _DICE_BY_PHRASE.validate_json(text).items()
    except ValidationError:
        raise Refusal(f"I can't read the qualities {quoted(text)}. Write them like Rodeo Clown d4.") from None
    return checked_qualities(tuple((phrase, read_ability(quoted(phrase), dice)) for phrase, dice in pairs))


def _not_an_ability(what: str, text: str) -> Refusal:
    return Refusal(
        f"{what} can't be {quoted(text)}. Give d4, d6, d8, d10, d12, or d12 and a second die: d12+d4."
    )


def _dice(what: str, dice: Dice) -> Dice:
    if not set(dice) <= set(ABILITY_SIZES) or not (len(dice) == 1 or (len(dice) == 2 and dice[0] == 12)):
        raise _not_an_ability(what, dice_text(dice))
    return dice


def checked_qualities(qualities: Qualities) -> Qualities:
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


@dataclass(frozen=True)
class _AbilityDice(Place):
    """An ability's dice. New ones resize a hero's track, and keep its wounds."""

    name: str

    def get(self, holder: Holder) -> str:
        sheet = sheet_of(holder)
        return dice_text(
            (sheet.abilities if isinstance(holder, Character) else sheet.given).get(self.name, ())
        )

    def put(self, holder: H, text: str) -> H:
        sheet = sheet_of(holder)
        others = {name: dice for name, dice in sheet.given.items() if name != self.name}
        dice = read_ability(self.name, text) if text else None
        # A hero has a d6 without being given one, unlike a foe.
        is_usual = dice == USUAL_DICE and isinstance(holder, Character)
        sheet = replace(sheet, given={**others, self.name: dice} if dice and not is_usual else others)
        after = holder.with_sheet(sheet)
        if isinstance(after, Character):
            track = track_of(after, self.name).resized(sum(sheet.abilities[self.name]))
            return replace(after, tracks=_tracks_with(after, self.name, track))
        return after


def _tracks_with(hero: Character, ability: str, track: Track) -> dict[str, Track]:
    """Returns the hero's tracks with this one. An unhurt d6 is not kept, so other games' heroes have none."""
    others = {name: each for name, each in hero.tracks.items() if name != ability}
    return others if track == USUAL_TRACK else {**hero.tracks, ability: track}


@dataclass(frozen=True)
class _AbilityTrack(Place):
    """An ability's track. A lone number only says how long it is."""

    name: str

    def get(self, holder: Holder) -> str:
        return str(track_of(holder, self.name)) if isinstance(holder, Character) else ""

    def put(self, holder: H, text: str) -> H:
        assert isinstance(holder, Character)
        length = track_of(holder, self.name).max
        text = text or f"{length}/{length}"
        track = Track.parse(text)
        if track.max != length:
            raise Refusal(
                f"The {self.name} track is as long as its dice: {length}, not {track.max}. Fix one."
            )
        return replace(holder, tracks=_tracks_with(holder, self.name, track)) if "/" in text else holder


def _ability(name: str) -> SheetField:
    return SheetField(
        name,
        name,
        lambda text: dice_text(read_ability(name, text)),
        f"{name} die, {name} dice, {name.removesuffix('s')}",
        Shape.DIE,
        of="both",
        place=_AbilityDice(name),
        is_common=True,
        said_as=f"{name} die",
        option=name.lower(),
        default="d6",
        choices=tuple(f"d{sides}" for sides in ABILITY_SIZES),
    )


def _track(name: str) -> SheetField:
    return SheetField(
        f"{name} hp",
        f"{name} HP",
        track_check(name, MAX_HIT_POINTS),
        f"{name} hit points, {name} track",
        place=_AbilityTrack(name),
        is_common=True,
        kind="track",
        said_as=name,
    )


QUALITIES = SheetField(
    "qualities",
    "Qualities",
    lambda text: format_qualities(parse_qualities(text)),
    "quality, " + ", ".join(f"quality {n}" for n in range(1, 13)),
    Shape.LIST,
    of="both",
    place=OnSheet(KnightSheet, "qualities", parse_qualities, format_qualities),
    is_common=True,
    said_as="qualities",
    if_unset="none",
    option="qualities",
    hint="Rodeo Clown d4, Disco King d8",
)
FIELDS = (
    SheetField(
        HERO_POINTS.name,
        "Hero points",
        whole_number("A hero's store of hero points", 0, HERO_POINTS.most),
        "hero point, hero pts",
        place=InCounter(HERO_POINTS),
        is_common=True,
        kind="points",
        said_as=HERO_POINTS.name,
    ),
    *map(_ability, ABILITIES),
    *map(_track, ABILITIES),
    QUALITIES,
)
