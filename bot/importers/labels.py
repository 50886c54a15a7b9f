"""What people call each fact about a character, in a header, a JSON key or a line of text."""

import unicodedata

from bot.rules.tracks import ABILITIES

MAX_LABEL = 40
PLAYER_COLUMN = "Highcard player"  # only our own CSV has it

_SPELLINGS = {
    "name": "name, names, character, character name, char, char name, pc, pc name, hero, hero name, knight",
    "occupation": "occupation, occ, occ title, job, profession, 0-level occupation",
    "class": "class, class name, character class, class/level, class & level, class and level, "
    "class/occupation, occupation/class",
    "level": "level, levels, lvl, lv, lev, total levels, character level",
    "agility": "agility, agi, agl, agil, ag, agility score, agi score, agl score, current agility",
    "luck": "luck, lck, luc, luk, lk, luck score, lck score",
    "current luck": "current luck, luck current, cur luck, luck now",
    "max luck": "base luck, luck base, max luck, luck max, maximum luck",
    "luck die": "luck die, luck dice",
    "hero points": "hero points, hero point, hero pts",
    "hp": "hp, hps, hit points, hit pts, health",
    "current hp": "current hp, hp current, cur hp, hp now, current hit points, hit points current",
    "max hp": "max hp, hp max, maximum hp, total hp, max hit points, hit points max, maximum hit points",
    "qualities": "qualities, quality",
    "benched": "benched",
    "player": PLAYER_COLUMN,
    **{name: f"{name}, {name} die, {name} dice" for name in ABILITIES},
    **{f"{name} hp": f"{name} hp, {name} hit points, {name} track" for name in ABILITIES},
}


def squeezed(label: str) -> str:
    """Only the letters and digits, so that "Kung Fu", "kung_fu" and "KUNG-FU:" agree."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", label[:MAX_LABEL]).lower()))


_FACTS = {
    **{squeezed(label): fact for fact, labels in _SPELLINGS.items() for label in labels.split(", ")},
    **{f"quality{number}": "qualities" for number in range(1, 13)},
}


def fact_for(label: str) -> str | None:
    return _FACTS.get(squeezed(label))
