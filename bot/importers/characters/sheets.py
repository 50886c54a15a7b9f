"""One character's values as they were written, turned into a sheet."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.games import STORED_FIELDS, with_typed
from bot.importers import caveats as kinds
from bot.importers.caveats import Caveats
from bot.importers.classes import class_and_level, is_class, is_occupation
from bot.importers.declared import read_written, unused_in
from bot.importers.labels import Labels, squeezed, stored_field
from bot.importers.scores import (
    BLANK,
    NO_VALUE,
    is_augur,
    is_blank,
    now_and_most,
    plain,
    read_number,
    read_score,
    short,
)
from bot.rules.game.fields import Written, items_of, with_fields
from bot.rules.model.characters import Dice
from bot.rules.model.sheets import Sheet, read_ability, read_luck_die, read_qualities
from bot.rules.model.tracks import ABILITIES, HP, Track
from bot.rules.names import listed, quoted, tidy
from bot.rules.refusal import Refusal

Values = Mapping[str, str]
"""The text given for each key of labels.py."""

_FREE_TEXT = ("name", "occupation", "class", "qualities")
_SCORES = {"agility": "Agility", "luck": "Luck", "hp": HP}
_PLAYER = re.compile(r"(?:<@)?([1-9][0-9]{0,18})>?")
FATE = ("is_lost", "rounds_left")  # an export has these only for a lost body, and for the dying
YES_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "x"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}


def sheet_from(values: Values, labels: Labels, caveats: Caveats) -> Sheet:
    """Someone else's file: a blank says nothing, and the customs of DCC fill the gaps."""
    given = {key: text for key, text in _tidied(values).items() if text.lower() not in BLANK}
    given.pop("player", None)
    if is_blank(given.get("class", "")):
        given.pop("class", None)
    else:  # the rules look for "thief" and "halfling" in ordinary letters
        given["class"] = unicodedata.normalize("NFKC", given["class"])
    who = quoted(given.get("name") or given.get("occupation") or given.get("class") or "no name")
    if is_augur("luck", given.get("luck", "")):
        caveats.left_out(f"the Luck of {who}", given.pop("luck"))
    _settle_level(given, who, caveats)
    is_funnel = "occupation" in given and not given.get("class") and given.keys().isdisjoint(ABILITIES)
    if is_funnel and "level" not in given and labels.has("level"):
        given["level"] = "0"
        caveats.add(kinds.FUNNEL, who)
    sheet = _sheet(given, who, caveats)
    if sheet.level == 0:
        # "Halfling trader" is a living, and must not be taken for the halfling class.
        return replace(sheet, class_name="", occupation=sheet.occupation or sheet.class_name or None)
    return sheet


def exported_sheet_from(values: Values, caveats: Caveats) -> Sheet:
    """Our own export: the text is exact, and a blank class, Luck die or list of qualities means none."""
    values = {**values, "max agility": values["agility"]} if "agility" in values else values
    sheet = _sheet(_tidied(values), quoted(values.get("name") or "no name"), caveats)
    return replace(sheet, luck_die=sheet.luck_die or 0) if "luck die" in values else sheet


def typed_sheet_from(values: Values) -> Sheet:
    """Only what was typed, as an edit assumes nothing."""
    given = _tidied(values)
    given.pop("player", None)
    _settle_level(given, "", Caveats())
    return _sheet(given, "", Caveats())


def with_declared(sheet: Sheet, written: Sequence[Written], labels: Labels, caveats: Caveats) -> Sheet:
    """With the game's own fields. One that can't be read is left out, and said to be."""
    who = quoted(sheet.name or sheet.occupation or sheet.class_name or "no name")
    for label in unused_in(labels, written):
        caveats.add(kinds.UNUSED, label)
    unread: list[str] = []
    read = read_written(labels, written, unread.append)
    if unread:
        caveats.add(kinds.LEFT_OUT, f"some of the sheet of {who} ({listed(map(quoted, unread), most=6)})")
    for field in (field for field in labels.fields if field.remark):
        for item in items_of(read.get(field.key, "")):
            caveats.add(field.remark, quoted(item))
    return with_fields(sheet, labels.fields, read)


def with_exported(sheet: Sheet, cells: Iterable[tuple[str, str]], caveats: Caveats) -> Sheet:
    """Our own export has the stored fields of every game, under their keys."""
    who = quoted(sheet.name or "no name")
    read, cells = {}, list(cells)
    if sheet.is_dead is not None:
        is_lost, rounds_left = (
            next((t for c, t in cells if squeezed(c) == squeezed(key)), "") for key in FATE
        )
        rounds = read_number("the rounds left", rounds_left) if rounds_left else None
        sheet = replace(
            sheet, is_lost=sheet.is_dead and YES_NO.get(is_lost.lower(), False), rounds_left=rounds
        )
    for column, text in cells:
        if (field := stored_field(column)) and text.strip():
            try:
                read[field.key] = field.check(re.sub(r"^([0-9]+)\.0+$", r"\1", text))
            except Refusal:
                caveats.left_out(f"some of the sheet of {who}", f"{field.label} {text}")
    return with_fields(sheet, list(STORED_FIELDS.values()), read)


def read_quality_pairs(pairs: list[tuple[str, str]]) -> tuple[tuple[str, Dice], ...]:
    return tuple((short(phrase), read_ability(quoted(phrase), short(dice))) for phrase, dice in pairs)


def _tidied(values: Values) -> dict[str, str]:
    tidied = {key: tidy(short(text)) for key, text in values.items()}
    if "qualities" in values:  # a cell may hold one on each line
        lines = [tidy(line).rstrip(",;") for line in values["qualities"].split("\n")]
        tidied["qualities"] = ", ".join(line for line in lines if line.lower() not in BLANK)
    return {key: text for key, text in tidied.items() if key in _FREE_TEXT or text.lower() not in NO_VALUE}


def _settle_level(values: dict[str, str], who: str, caveats: Caveats) -> None:
    """A level may be written with the class, or the class with the level."""
    if "level" in values:
        rest, level = class_and_level(plain(values["level"]))
        if level is not None and not re.search(r"(?<![0-9])[0-9]++(?! ?xp)", rest):
            class_name = class_and_level(values["level"])[0].partition("/")[0].strip()
            if is_class(class_name) or is_occupation(class_name):
                values.setdefault("class", class_name)
            values["level"] = level
    if "class" in values:
        values["class"], level = class_and_level(values["class"])
        if level is not None and values.setdefault("level", level).lstrip("0") != level.lstrip("0"):
            caveats.add(kinds.TWO_LEVELS, who)


def _sheet(values: Values, who: str, caveats: Caveats) -> Sheet:
    for key, text in values.items():
        what = _SCORES.get(key.removeprefix("current ").removeprefix("max "))
        if what and read_score(what, text).is_doubtful:
            caveats.add(kinds.REMARK, quoted(f"{what} {text}"))
    luck, base_luck = now_and_most("luck", "Luck", values)
    hp_now, hp_most = _hit_points(values, who, caveats)
    abilities, tracks = _abilities(values)
    if hp_now is not None and hp_most is not None:
        tracks[HP] = Track(hp_now, hp_most)
    sheet = Sheet(
        name=values.get("name") or None,
        occupation=values.get("occupation", "").strip("\u200c\u200d ") or None,
        player=read_person(values["player"]) if "player" in values else None,
        class_name=values.get("class"),
        level=read_number("a level", values["level"]) if "level" in values else None,
        luck=luck,
        base_luck=base_luck,
        luck_die=read_luck_die(values["luck die"]) if "luck die" in values else None,
        hero_points=read_number("hero points", values["hero points"]) if "hero points" in values else None,
        hp=hp_now if hp_most is None else hp_most,
        abilities=abilities,
        qualities=_qualities(values["qualities"]) if "qualities" in values else None,
        tracks=tracks,
        benched=_benched(values["benched"]) if "benched" in values else None,
    )
    agility = "/".join(str(n) for n in now_and_most("agility", "Agility", values) if n is not None)
    return with_typed(sheet, {"agility": agility} if agility else {}, None)


def _hit_points(values: Values, who: str, caveats: Caveats) -> tuple[int | None, int | None]:
    now, most = now_and_most("hp", HP, values)
    if not most and (now or 0) <= 0 and (now, most) != (None, None):
        caveats.add(kinds.NO_HIT_POINTS, who)  # a made-up maximum would overwrite the real one in an update
        return None, None
    if now is not None and now < 0:  # the dying are often written so
        caveats.add(kinds.BELOW_ZERO, who)
        return 0, most
    return now, most


def _abilities(values: Values) -> tuple[dict[str, Dice], dict[str, Track]]:
    abilities = {name: read_ability(name, plain(values[name])) for name in ABILITIES if name in values}
    tracks = {}
    for name in (name for name in ABILITIES if f"{name} hp" in values):
        now, most, _ = read_score(f"{name} HP", values[f"{name} hp"])
        if name not in abilities:
            abilities[name] = _dice_for_track(name, most)
        tracks[name] = Track(now, sum(abilities[name]) if most is None else most)
    return abilities, tracks


def _dice_for_track(name: str, length: int | None) -> Dice:
    if length is None:
        raise Refusal(f"{name} has hit points but no die. Give its die too, such as d6.")
    return (length,) if length <= 12 else (12, length - 12)


def _qualities(text: str) -> tuple[tuple[str, Dice], ...]:
    """The export falls back on a JSON object for phrases that a plain list would garble."""
    if not (text.startswith("{") and text.endswith("}")):
        return read_qualities(text)
    try:
        pairs = json.loads(text).items()
    except (ValueError, RecursionError):
        raise Refusal(f"I can't read the qualities {quoted(text)}. Write them like Rodeo Clown d4.") from None
    return read_quality_pairs([(phrase, dice if isinstance(dice, str) else "") for phrase, dice in pairs])


def read_person(text: str) -> int:
    match = _PLAYER.fullmatch(text)
    if not match or int(match[1]) >= 2**63:
        raise Refusal(f"{quoted(text)} isn't a Discord user's id. Put back what was exported, or blank it.")
    return int(match[1])


def _benched(text: str) -> bool:
    if text.lower() not in YES_NO:
        raise Refusal(f"Benched can't be {quoted(text)}. Write yes or no.")
    return YES_NO[text.lower()]
