"""Reading the numbers on a DCC sheet from text: scores, bonuses, dice and spells."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from bot.games.dcc.sheet import MAX_SCORE, Bonus, DccSheet, Score
from bot.games.dcc.weapons import MAX_BONUS
from bot.rules.game.fields import NONE, items_of
from bot.rules.model.holders import Dice, Track, dice_text
from bot.rules.names import MINUS_SIGNS, capitalised, key, quoted, tidy
from bot.rules.refusal import Refusal, within

MAX_BONUSES = MAX_SPELLS = 40
MAX_TITLE = 40  # of a spell or a bonus
MAX_SPELL_LEVEL = 5
MAX_CLASS = 40
MAX_LUCK_DIE = MAX_ACTION_DIE = 100
MAX_ACTIONS = 10
MAX_SPECIAL = 300

_DIE = re.compile(
    r"""
    \(? (?P<count> [0-9]? ) d (?P<sides> [0-9]{1,3} )  # d14, or 2d20
    (?: \ ?(?P<plus> [+-]\ ?[0-9]{1,2} ) )? \)?  # +2
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BONUS = re.compile(
    r"""
    (?: \( (?![0-9]+\)) )? (?=[-+0-9d])  # a spreadsheet may mean -1 by (1)
    (?: 1?d(?P<die>[0-9]{1,3}+) )?  # d16, or d20+5
    \ ? (?P<number> [+-]?\ ?[0-9]{1,3}+ )? (?:\.0+)?  # +4, or 4
    \)?
    (?: \ ?\( [^()]* \) )?  # 10 (1): the bracket has what is already in the total
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NAMED_BONUS = re.compile(
    r"""
    (?P<name> [^\W\d] [^:=+0-9]*? )  # Find Trap
    (?: [:=]\ ? | \  | (?=[+-][0-9]) )
    (?P<value> none | \(? (?:1?d|[+-]\ ?)? [0-9] .* )  # +4
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LEVEL = r"(?:level|lvl|lv|l)"
_SPELL = re.compile(
    rf"""
    # 1) Sleep
    (?: (?:{_LEVEL}\ ?)? (?P<before>[0-9]) (?:st|nd|rd|th)? (?:[-\ ]level)? (?:\ spells)? [):\ -]+ )?
    (?P<name> [^\W\d] [^():]*? )
    # Sleep (level 1)
    (?: (?<![ -]) [ :(-]++ (?:{_LEVEL}\ ?)? (?P<after>[0-9]|none) (?:st|nd|rd|th)? (?:[-\ ]level)? \)? )?
    (?: \ \( [^()0-9]* \) )?  # Invoke Patron (Sezrekan)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LEVEL_HEADING = re.compile(
    rf"""
    (?:{_LEVEL}\ ?)? (?P<level> [0-9] ) (?:st|nd|rd|th)? (?:[-\ ]level)?  # Level 1, or 1st-level
    (?:\ spells)? (?: : | $ )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def with_spells(sheet: DccSheet, text: str) -> DccSheet:
    """Adds spells to those on the sheet, by name. One whose level is "none" goes."""
    spells = _merge(format_spells(sheet.spells), text, _read_spells, MAX_SPELLS, "spells")
    return replace(sheet, spells={name: int(level) if level else None for name, level in spells})


def format_spells(spells: Mapping[str, int | None]) -> str:
    return _format_named((name, str(level or "")) for name, level in spells.items())


def with_bonuses(sheet: DccSheet, text: str) -> DccSheet:
    """Adds named bonuses to those on the sheet. One that is "none" goes."""
    bonuses = _merge(format_bonuses(sheet.bonuses), text, _read_bonuses, MAX_BONUSES, "named bonuses")
    return replace(sheet, bonuses={name: read_bonus(name, bonus) for name, bonus in bonuses})


def format_bonuses(bonuses: Mapping[str, Bonus]) -> str:
    return _format_named((name, str(bonus)) for name, bonus in bonuses.items())


def checked_score(name: Score, text: str) -> str:
    """Checks a score. A lone number stays alone, as it is the maximum and leaves any loss as it is."""
    if text == "none":
        return ""
    if not re.fullmatch("-?[0-9]{1,9}(?:/[0-9]{1,9})?", text):
        raise Refusal(f"I can't read {quoted(text)} as {name}. Write it like 13, or 11/13 when hurt.")
    track = Track.parse(text)
    within(name, track.max, int("/" not in text), MAX_SCORE)
    within(f"Current {name}", track.current, 0, track.max)
    return str(track) if "/" in text else str(track.max)


def checked_class(text: str) -> str:
    if len(name := tidy(text)) > MAX_CLASS:
        raise Refusal(f"The class {quoted(name)} is too long. Keep it to {MAX_CLASS} characters.")
    return name


def checked_special(text: str) -> str:
    if len(words := tidy(text)) > MAX_SPECIAL:
        raise Refusal(f"That special text is too long. Keep it to {MAX_SPECIAL} characters.")
    return words


def checked_luck_die(text: str) -> str:
    if text.strip().lower() in ("", "default", "0", *NONE):
        return ""
    if not (match := re.fullmatch(r"(?:1?d)?([0-9]{1,3})", text.strip().lower())):
        raise Refusal(f"I can't read {quoted(text)} as a Luck die. Write it like d5, or default.")
    return "d" + str(within("A Luck die's size", int(match[1]), 2, MAX_LUCK_DIE))


def checked_action_dice(dice: Dice) -> Dice:
    within("The number of action dice", len(dice), 1, MAX_ACTIONS)
    return tuple(within("An action die's size", sides, 2, MAX_ACTION_DIE) for sides in dice)


def read_bonus(what: str, text: str) -> Bonus:
    match = _BONUS.fullmatch(text.translate(MINUS_SIGNS).strip())
    if not match or not (match["die"] or match["number"]):
        raise Refusal(f"I can't read {quoted(text)} as {what}. Write it like +2.")
    die = within("A die's size", int(match["die"] or 20), 2, MAX_ACTION_DIE)
    number = within("A bonus", int((match["number"] or "0").replace(" ", "")), -MAX_BONUS, MAX_BONUS)
    return Bonus(number, None if die == 20 else die)


def checked_number(what: str, text: str) -> str:
    if _clears(text):
        return ""
    if (bonus := read_bonus(what, text)).die:
        raise Refusal(f"{capitalised(what)} is a bonus to a d20. Write it like +2.")
    return str(bonus)


def checked_hit_die(text: str) -> str:
    if not re.fullmatch("(?:d[0-9]+)?", die := checked_die("a hit die", text)):
        raise Refusal("A hit die is one die. Write it like d8.")
    return die


def checked_spell_check(text: str) -> str:
    return "" if _clears(text) else str(read_bonus("a spell check", text))


def checked_die(what: str, text: str) -> str:
    if _clears(text):
        return ""
    if not (match := _DIE.fullmatch(f"d{text}" if text.isdecimal() else text.translate(MINUS_SIGNS).strip())):
        raise Refusal(f"I can't read {quoted(text)} as {what}. Write it like d8.")
    count = within("The number of dice", int(match["count"] or 1), 1, 9)
    sides = within("A die's size", int(match["sides"]), 2, MAX_ACTION_DIE)
    return f"{count if count > 1 else ''}d{sides}{(match['plus'] or '').replace(' ', '')}"


def checked_action_dice_text(text: str) -> str:
    if _clears(text):
        return ""
    found = [_DIE.fullmatch(each) for each in re.split(r" ?[+,/] ?| and | ", text.strip())]
    if not all(found):
        raise Refusal(f"I can't read {quoted(text)} as action dice. Write them like d20+d14.")
    dice = [int(die["sides"]) for die in found if die for _ in range(int(die["count"] or 1))]
    return dice_text(checked_action_dice(tuple(dice)))


def checked_crit_table(text: str) -> str:
    if _clears(text):
        return ""
    table = re.sub(r"^(?:CRIT )?TABLE ", "", text.strip().upper())
    table = {"1": "I", "2": "II", "3": "III", "4": "IV", "5": "V"}.get(table.removesuffix(".0"), table)
    if not re.fullmatch("[A-Z]{1,3}", table):
        raise Refusal(f"I can't read {quoted(text)} as a crit table. Write it like III.")
    return table


def checked_threat_range(text: str) -> str:
    if _clears(text):
        return ""
    if not (match := re.fullmatch(r"([0-9]{1,2})(?:\.0+| ?[-–] ?2[04]|\+)?", text.strip())):
        raise Refusal(f"I can't read {quoted(text)} as a threat range. Write it like 19-20.")
    return str(within("A threat range", int(match[1]), 2, 30))


def checked_spells(text: str) -> str:
    return _format_named(_within_limits(_read_spells(text), MAX_SPELLS, "spells"))


def checked_bonuses(text: str) -> str:
    return _format_named(_within_limits(_read_bonuses(text), MAX_BONUSES, "named bonuses"))


def _read_spells(text: str) -> list[tuple[str, str]]:
    """Reads each spell's name and level. A level may head several, as in "Level 1: Sleep, Ward Portal"."""
    found, heading = [], ""
    for item in [] if _clears(text) else map(tidy, items_of(text)):
        if start := _LEVEL_HEADING.match(item):
            heading, item = start["level"], item[start.end() :].strip()
        if not item:
            continue
        if not (match := _SPELL.fullmatch(item)) or re.search("[0-9]", match["name"]):
            raise Refusal(f"I can't read {quoted(item)} as a spell. Give its name and level, like Sleep 1.")
        level = (match["after"] or match["before"] or heading).lower()
        if level.isdigit():
            within("A spell's level", int(level), 1, MAX_SPELL_LEVEL)
        found.append((match["name"].strip(" .-"), level))
    return found


def _read_bonuses(text: str) -> list[tuple[str, str]]:
    found = []
    for item in [] if _clears(text) else items_of(text):
        unnumbered = re.sub(r"^[0-9]+\) ", "", tidy(item).translate(MINUS_SIGNS))
        if not (match := _NAMED_BONUS.fullmatch(unnumbered)):
            raise Refusal(f"I can't read {quoted(item)} as a bonus. Write it like Find Trap +4.")
        value = "none" if _clears(match["value"]) else str(read_bonus(quoted(match["name"]), match["value"]))
        found.append((match["name"].strip(), value))
    return found


def _merge(
    old: str, new: str, read: Callable[[str], list[tuple[str, str]]], most: int, what: str
) -> list[tuple[str, str]]:
    by_name = {key(name): (name, value) for name, value in read(old)}
    for name, value in read(new):
        by_name[key(name)] = name, value or by_name.get(key(name), ("", ""))[1]
    return _within_limits([each for each in by_name.values() if each[1] != "none"], most, what)


def _within_limits(named: list[tuple[str, str]], most: int, what: str) -> list[tuple[str, str]]:
    named = list({key(name): (name, value) for name, value in named}.values())
    if len(named) > most:
        raise Refusal(f"That makes {len(named)} {what}. Keep it to {most}.")
    if long := [name for name, _ in named if len(name) > MAX_TITLE]:
        raise Refusal(f"{quoted(long[0])} is too long a name. Keep it to {MAX_TITLE} characters.")
    return named


def _format_named(named: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{name} {value}".rstrip() for name, value in named)


def _clears(text: str) -> bool:
    return text.strip().lower() in NONE
