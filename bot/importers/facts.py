"""One character's facts as they were written, turned into a sheet."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from bot.importers.text import MINUS_SIGNS
from bot.rules.characters import Dice
from bot.rules.names import clean_name, quoted, tidy
from bot.rules.refusal import Refusal
from bot.rules.sheets import Sheet, read_ability, read_luck_die, read_qualities
from bot.rules.tracks import ABILITIES, HP, Track

Facts = Mapping[str, str]
"""The text given for each fact of labels.py."""

MAX_FACT = 2000
_FREE_TEXT = ("name", "occupation", "class", "qualities")
_BLANK = ("", "-", "--", "–", "—", "?", "n/a")
_NO_VALUE = (*_BLANK, "na", "none", "null", "not set")
_WHOLE = r"(-?[0-9]{1,9})(?:[.,]0{1,9})?"
# A bracket is a modifier only if it is signed or small: "12 (14)" could be anything.
_MODIFIER = r"(?: ?[(\[] ?(?:[+-] ?[0-9]|[0-4]) ?[)\]])?"
_SCORE = re.compile(rf"{_WHOLE}{_MODIFIER}(?: ?(?:/|of) ?{_WHOLE}{_MODIFIER})?(?: ?hp)?\.?")
_LEVEL = re.compile(r"(?:level |lvl |lv |l)?([0-9]{1,9})(?:st|nd|rd|th)?(?:[ -]level)?", re.IGNORECASE)
_CLASS_AND_LEVEL = re.compile(r"([^\W\d]{1,20})[ /,(]{1,3}((?:level |lvl )?[0-9]{1,2})\)?", re.IGNORECASE)
_PLAYER = re.compile(r"(?:<@)?([1-9][0-9]{0,18})>?")
_YES_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "x"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}


def sheet_from(facts: Facts) -> Sheet:
    """Someone else's file: a blank says nothing, and the customs of DCC fill the gaps."""
    given = {fact: text for fact, text in _tidied(facts).items() if text.lower() not in _BLANK}
    given.pop("player", None)
    if given.get("class", "").lower() in _NO_VALUE:
        given.pop("class", None)
    else:  # the rules look for "thief" and "halfling" in ordinary letters
        given["class"] = unicodedata.normalize("NFKC", given["class"])
    if "level" not in given:
        given.update(_implied_level(given))
    sheet = _sheet(given)
    if sheet.level == 0:
        # "Halfling trader" is a living, and must not be taken for the halfling class.
        return replace(sheet, class_name="", occupation=sheet.occupation or sheet.class_name or None)
    return sheet


def exported_sheet_from(facts: Facts) -> Sheet:
    """Our own export: the text is exact, and a blank class, Luck die or list of qualities means none."""
    sheet = _sheet(_tidied(facts))
    return replace(sheet, luck_die=sheet.luck_die or 0) if "luck die" in facts else sheet


def read_number(what: str, text: str) -> int:
    number, out_of = _score(what, text)
    if out_of is not None:
        raise _not_a_number(what, text)
    return number


def short(text: str) -> str:
    """Guards Unicode normalisation, which is slow on a long run of accents."""
    if len(text) > MAX_FACT:
        raise Refusal(f"{quoted(text)} is far too long. Shorten it, or look for a missing quotation mark.")
    return text


def read_quality_pairs(pairs: list[tuple[str, str]]) -> tuple[tuple[str, Dice], ...]:
    return tuple((short(phrase), read_ability(quoted(phrase), short(dice))) for phrase, dice in pairs)


def _tidied(facts: Facts) -> dict[str, str]:
    tidied = {fact: tidy(short(text)) for fact, text in facts.items()}
    if "qualities" in facts:  # a cell may hold one on each line
        lines = [tidy(line).rstrip(",;") for line in facts["qualities"].split("\n")]
        tidied["qualities"] = ", ".join(line for line in lines if line.lower() not in _BLANK)
    return {
        fact: text for fact, text in tidied.items() if fact in _FREE_TEXT or text.lower() not in _NO_VALUE
    }


def _implied_level(facts: Facts) -> Facts:
    class_name = facts.get("class", "")
    if match := _LEVEL.fullmatch(class_name):
        return {"class": "", "level": match[1]}
    if match := _CLASS_AND_LEVEL.fullmatch(class_name):
        return {"class": match[1], "level": match[2]}
    is_funnel = "occupation" in facts and not class_name and not any(name in facts for name in ABILITIES)
    return {"level": "0"} if is_funnel else {}


def _sheet(facts: Facts) -> Sheet:
    luck, base_luck = _now_and_most("Luck", facts)
    hp_now, hp_most = _now_and_most(HP, facts)
    abilities, tracks = _abilities(facts)
    if hp_now is not None and hp_most is not None:
        tracks[HP] = Track(max(0, hp_now), hp_most)  # the dying are often written below 0
    return Sheet(
        name=clean_name(facts["name"]) if facts.get("name") else None,
        occupation=facts.get("occupation", "").strip("\u200c\u200d ") or None,
        player=_player(facts["player"]) if "player" in facts else None,
        class_name=facts.get("class"),
        level=_level(facts["level"]) if "level" in facts else None,
        agility=_score("Agility", facts["agility"])[0] if "agility" in facts else None,
        luck=luck,
        base_luck=base_luck,
        luck_die=read_luck_die(facts["luck die"]) if "luck die" in facts else None,
        hero_points=read_number("hero points", facts["hero points"]) if "hero points" in facts else None,
        hp=hp_now if hp_most is None else hp_most,
        abilities=abilities,
        qualities=_qualities(facts["qualities"]) if "qualities" in facts else None,
        tracks=tracks,
        benched=_benched(facts["benched"]) if "benched" in facts else None,
    )


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", short(text)).translate(MINUS_SIGNS).strip().lower()


def _not_a_number(what: str, text: str) -> Refusal:
    if _plain(text).startswith("+"):
        return Refusal(f"{quoted(text)} looks like a modifier. Give the number itself for {what}.")
    return Refusal(f"I can't read {quoted(text)} as {what}. Give a whole number.")


def _score(what: str, text: str) -> tuple[int, int | None]:
    """Reads "12", "12 (+0)" or "9/12"."""
    match = _SCORE.fullmatch(_plain(text))
    if not match:
        raise _not_a_number(what, text)
    return int(match[1]), int(match[2]) if match[2] else None


def _now_and_most(what: str, facts: Facts) -> tuple[int | None, int | None]:
    """A plain "HP" is the maximum beside "Current HP", and the current value otherwise."""
    plain = what.lower()
    current, maximum = f"current {plain}", f"max {plain}"
    scores = {fact: _score(what, facts[fact]) for fact in (plain, current, maximum) if fact in facts}
    now, most = set(), set()
    for fact, (number, out_of) in scores.items():
        if out_of is not None:
            now.add(number)
            most.add(out_of)
        elif fact == maximum or (fact == plain and current in scores):
            most.add(number)
        else:
            now.add(number)
    if len(now) > 1 or len(most) > 1:
        raise Refusal(f"{what} is given more than once, and the numbers disagree. Keep one.")
    return next(iter(now), None), next(iter(most), None)


def _abilities(facts: Facts) -> tuple[dict[str, Dice], dict[str, Track]]:
    abilities = {name: read_ability(name, _plain(facts[name])) for name in ABILITIES if name in facts}
    tracks = {}
    for name in (name for name in ABILITIES if f"{name} hp" in facts):
        now, most = _score(f"{name} HP", facts[f"{name} hp"])
        if name not in abilities:
            abilities[name] = _dice_for_track(name, most)
        tracks[name] = Track(now, sum(abilities[name]) if most is None else most)
    return abilities, tracks


def _dice_for_track(name: str, length: int | None) -> Dice:
    if length is None:
        raise Refusal(f"{name} has hit points but no die. Give its die too, such as d6.")
    return (length,) if length <= 12 else (12, length - 12)


def _level(text: str) -> int:
    match = _LEVEL.fullmatch(_plain(text))
    return int(match[1]) if match else read_number("a level", text)


def _qualities(text: str) -> tuple[tuple[str, Dice], ...]:
    """The export falls back on a JSON object for phrases that a plain list would garble."""
    if not (text.startswith("{") and text.endswith("}")):
        return read_qualities(text)
    try:
        pairs = json.loads(text).items()
    except (ValueError, RecursionError):
        raise Refusal(f"I can't read the qualities {quoted(text)}. Write them like Rodeo Clown d4.") from None
    return read_quality_pairs([(phrase, dice if isinstance(dice, str) else "") for phrase, dice in pairs])


def _player(text: str) -> int:
    match = _PLAYER.fullmatch(text)
    if not match or int(match[1]) >= 2**63:
        raise Refusal(f"{quoted(text)} isn't a Discord user's id. Put back what was exported, or blank it.")
    return int(match[1])


def _benched(text: str) -> bool:
    if text.lower() not in _YES_NO:
        raise Refusal(f"Benched can't be {quoted(text)}. Write yes or no.")
    return _YES_NO[text.lower()]
