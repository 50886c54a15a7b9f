"""The other numbers that a player rolls: how each is read from a character, and checked as text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.games.dcc.scores import SAVE_KEYS, SCORE_KEYS, Save, with_trait
from bot.rules.game.fields import NONE, items_of
from bot.rules.model.characters import Character
from bot.rules.model.foe_sheets import MAX_ACTION_DIE, checked_action_dice
from bot.rules.model.foes import Foe
from bot.rules.model.stored_words import stored
from bot.rules.model.weapons import MAX_BONUS
from bot.rules.names import MINUS_SIGNS, key, quoted, tidy
from bot.rules.refusal import Refusal, within

ACTION_DICE = stored("trait", "action_dice")
CRIT_DIE = stored("trait", "crit_die")
CRIT_TABLE = stored("trait", "crit_table")
THREAT = stored("trait", "threat_range")
FUMBLE_DIE = stored("trait", "fumble_die")
SPELL_CHECK = stored("trait", "spell_check")
SPELLS = stored("trait", "spells")
BONUSES = stored("trait", "bonuses")

MAX_BONUSES = MAX_SPELLS = 40
MAX_TITLE = 40  # of a spell or a bonus
MAX_SPELL_LEVEL = 5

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
_SAVE_KIND = re.compile(
    r"\b(?:(?P<Fort>fort(?:itude)?)|(?P<Ref>ref(?:lex)?)|(?P<Will>will(?:power)?))\b", re.I
)


class Bonus(NamedTuple):
    number: int = 0
    die: int | None = None  # rolled in place of the usual one

    def __str__(self) -> str:
        if self.die is None:
            return f"{self.number:+}"
        return f"d{self.die}{self.number:+}".removesuffix("+0")


class Crit(NamedTuple):
    dice: str  # such as d14 or d30+2; either may be empty
    table: str


class SaveCalled(NamedTuple):
    """What an effect such as "DC 14 Ref save for half" asks for."""

    kind: Save | None
    dc: int | None
    halves: bool


def has_numbers(character: Character) -> bool:
    """Any beyond those that the cards need. A table with none sees no buttons for them."""
    scores = (trait for name, trait in SCORE_KEYS.items() if name != "Agility")
    return not character.traits.keys().isdisjoint(
        (*scores, *SAVE_KEYS.values(), CRIT_DIE, SPELL_CHECK, BONUSES)
    )


def action_dice(holder: Character | Foe) -> tuple[int, ...]:
    if isinstance(holder, Foe):
        return holder.action_dice
    return tuple(map(int, re.findall("[0-9]+", holder.traits.get(ACTION_DICE, "d20"))))


def crit(character: Character) -> Crit:
    return Crit(character.traits.get(CRIT_DIE, ""), character.traits.get(CRIT_TABLE, ""))


def threat_range(character: Character) -> int | None:
    """The lowest natural roll that threatens a crit."""
    return int(character.traits[THREAT]) if THREAT in character.traits else None


def fumble_die(character: Character) -> str:
    return character.traits.get(FUMBLE_DIE, "")


def spell_check(character: Character) -> Bonus | None:
    return (
        read_bonus("a spell check", character.traits[SPELL_CHECK])
        if SPELL_CHECK in character.traits
        else None
    )


def spells(character: Character) -> dict[str, int | None]:
    """Each with its level, if that was given."""
    return {name: int(level) if level else None for name, level in _spells(character.traits.get(SPELLS, ""))}


def bonuses(character: Character) -> dict[str, Bonus]:
    return {name: read_bonus(name, text) for name, text in _bonuses(character.traits.get(BONUSES, ""))}


def with_spell(character: Character, name: str, level: int) -> Character:
    return with_more(character, SPELLS, character.traits.get(SPELLS, ""), checked_spells(f"{name} {level}"))


def with_bonus(character: Character, name: str, bonus: Bonus) -> Character:
    return with_more(
        character, BONUSES, character.traits.get(BONUSES, ""), checked_bonuses(f"{name} {bonus}")
    )


def with_more(character: Character, trait: str, old: str, new: str) -> Character:
    """Spells or bonuses join those that are there, by name. One that is "none" goes."""
    read, check = (_spells, checked_spells) if trait == SPELLS else (_bonuses, checked_bonuses)
    by_name = {key(name): (name, value) for name, value in read(old)}
    for name, value in read(new):
        by_name[key(name)] = name, value or by_name.get(key(name), ("", ""))[1]
    return with_trait(
        character, trait, check(_listed(each for each in by_name.values() if each[1] != "none"))
    )


def save_called_by(effect: str) -> SaveCalled | None:
    dc = re.search(r"\bDC:? ?([0-9]{1,2})\b", effect, re.IGNORECASE)
    if not dc and not re.search(r"\bsav(?:e|es|ing)\b", effect, re.IGNORECASE):
        return None
    # "It will burn" names no save, so the one nearest the DC counts.
    named = sorted(
        _SAVE_KIND.finditer(effect), key=lambda found: abs(found.start() - (dc.start() if dc else 0))
    )
    kind = next((kind for found in named for kind in SAVE_KEYS if found[kind] and _is_a_save(found)), None)
    return SaveCalled(kind, int(dc[1]) if dc else None, bool(re.search(r"\bhal[fv]|½|1/2", effect, re.I)))


def read_bonus(what: str, text: str) -> Bonus:
    match = _BONUS.fullmatch(text.translate(MINUS_SIGNS).strip())
    if not match or not (match["die"] or match["number"]):
        raise Refusal(f"I can't read {quoted(text)} as {what}. Write it like +2.")
    die = within("A die's size", int(match["die"] or 20), 2, MAX_ACTION_DIE)
    number = within("A bonus", int((match["number"] or "0").replace(" ", "")), -MAX_BONUS, MAX_BONUS)
    return Bonus(number, None if die == 20 else die)


def checked_save(kind: Save, text: str) -> str:
    if _clears(text):
        return ""
    if (bonus := read_bonus(f"a {kind} save", text)).die:
        raise Refusal(f"A {kind} save is a bonus to a d20. Write it like +2.")
    return str(bonus)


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
    return "+".join(f"d{sides}" for sides in checked_action_dice(tuple(dice)))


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
    return _listed(_limited(_spells(text), MAX_SPELLS, "spells"))


def checked_bonuses(text: str) -> str:
    return _listed(_limited(_bonuses(text), MAX_BONUSES, "named bonuses"))


def _spells(text: str) -> list[tuple[str, str]]:
    """A level may head several, as in "Level 1: Sleep, Ward Portal"."""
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


def _bonuses(text: str) -> list[tuple[str, str]]:
    found = []
    for item in [] if _clears(text) else items_of(text):
        unnumbered = re.sub(r"^[0-9]+\) ", "", tidy(item).translate(MINUS_SIGNS))
        if not (match := _NAMED_BONUS.fullmatch(unnumbered)):
            raise Refusal(f"I can't read {quoted(item)} as a bonus. Write it like Find Trap +4.")
        value = "none" if _clears(match["value"]) else str(read_bonus(quoted(match["name"]), match["value"]))
        found.append((match["name"].strip(), value))
    return found


def _limited(named: list[tuple[str, str]], most: int, what: str) -> list[tuple[str, str]]:
    named = list({key(name): (name, value) for name, value in named}.values())
    if len(named) > most:
        raise Refusal(f"That makes {len(named)} {what}. Keep it to {most}.")
    if long := [name for name, _ in named if len(name) > MAX_TITLE]:
        raise Refusal(f"{quoted(long[0])} is too long a name. Keep it to {MAX_TITLE} characters.")
    return named


def _listed(named: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{name} {value}".rstrip() for name, value in named)


def _is_a_save(found: re.Match[str]) -> bool:
    around = found.string[max(0, found.start() - 7) : found.end() + 7]
    return found[0] != "will" or bool(re.search(r"sav|dc", around, re.IGNORECASE))


def _clears(text: str) -> bool:
    return text.strip().lower() in NONE
