"""The fields of a DCC sheet."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from bot.games.dcc import foundry, numbers
from bot.games.dcc.luck import check_within_base
from bot.games.dcc.sheet import MAX_LEVEL, MAX_SCORE, SAVE_NAMES, DccSheet, Save, Score, sheet_of
from bot.games.dcc.weapons import MAX_AC, format_weapons, parse_weapons
from bot.rules.game.fields import (
    HIT_POINTS,
    NONE,
    Known,
    OnSheet,
    Place,
    Played,
    Shape,
    SheetField,
    Written,
    whole_number,
)
from bot.rules.model.holders import Dice, H, Holder, Track, dice_text

_FUMBLE_IN_ARMOR = re.compile(r"fumble(?: die)?\W{1,3}(1?d[0-9]{1,2})", re.IGNORECASE)
_CHECK_OVER_SPELLS = re.compile(r"\(?spell check:? ?(?P<check>[^()\n]*+)\)?", re.IGNORECASE)
_CRIT = re.compile(
    r"""
    (?: (?P<threat> [0-9]{2}[-–][0-9]{2} ) [,/\ ]+ )?  # 19-20
    (?: (?P<table_first> [a-z]{1,3} ) \ ?/\ ? )?  # III/d14, as a stat block has it
    (?P<dice> [0-9]?d[0-9]++ (?:[+-][0-9]++)? )?
    (?: [,/(\ ]+ (?:on\ )? (?P<table> (?:table\ )?\w{1,3} ) \)? )?  # d14/III, or d14 on table III
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class _Worked(Place):
    """A value that takes some work to put on the sheet."""

    read: Callable[[DccSheet], str]
    write: Callable[[DccSheet, str], DccSheet]

    def get(self, holder: Holder) -> str:
        return self.read(sheet_of(holder))

    def put(self, holder: H, text: str) -> H:
        return holder.with_sheet(self.write(sheet_of(holder), text))


def _with_luck(sheet: DccSheet, text: str) -> DccSheet:
    """Sets Luck now, or both numbers of 9/12. `Luck.after_edit` then settles it with base Luck."""
    if not text or "/" in text:
        return replace(sheet, luck=Track.parse(text) if text else None)
    return replace(sheet, luck=Track(int(text), max(int(text), sheet.luck.max if sheet.luck else 0)))


def _with_base_luck(sheet: DccSheet, text: str) -> DccSheet:
    now = sheet.luck.current if sheet.luck else MAX_SCORE
    return replace(sheet, luck=Track(min(int(text), now), int(text)) if text else None)


def _checked_luck(text: str) -> str:
    return "/".join(whole_number("Luck", 0, MAX_SCORE)(each) for each in text.split("/", 1))


def _checked_luck_within_base(text: str) -> str:
    check_within_base(*Track.parse(checked := _checked_luck(text)))
    return checked


def _dice(text: str) -> Dice:
    return tuple(map(int, re.findall("[0-9]+", text)))


def _score(name: Score, spellings: str) -> SheetField:
    """Declares a score. The first spelling is Foundry's."""
    return SheetField(
        name.lower(),
        name,
        partial(numbers.checked_score, name),
        spellings,
        place=_Worked(
            lambda sheet: track.brief if (track := sheet.score(name)) else "",
            lambda sheet, text: sheet.with_score(name, Track.parse(text) if text else None),
        ),
        has_maximum=True,
        foundry=lambda actor: actor.score(f"abilities.{spellings[:3]}"),
        heading=None,
    )


def _save(kind: Save, in_foundry: str, *others: str) -> SheetField:
    names = (kind, SAVE_NAMES[kind].lower(), *others)
    return SheetField(
        SAVE_NAMES[kind].lower(),
        kind,
        partial(numbers.checked_number, f"a {kind} save"),
        ", ".join(f"{name}, {name} save, save {name}" for name in names),
        place=OnSheet(DccSheet, "saves", int, "{:+}".format, entry=kind),
        is_signed=True,
        foundry=lambda actor: actor.at(f"saves.{in_foundry}.override", f"saves.{in_foundry}.value"),
        heading="Saves",
    )


def _skill(name: str) -> SheetField:
    """Declares a thief's skill, so that it can have a column and go without a sign."""
    return SheetField(
        name.lower(),
        name,
        spellings=f"{name}s",
        is_signed=True,
        gives=lambda text, _: [(BONUSES.key, f"{name}: {text}")],
    )


def _crit(text: str, known: Known) -> list[Written]:
    match = _CRIT.fullmatch(f"{text} " if re.fullmatch("[0-9]{2}[-–][0-9]{2}", text) else text)
    if text.lower() in NONE:
        return [(CRIT_DIE.key, text), (CRIT_TABLE.key, text)]
    if match is None:
        return [(CRIT_DIE.key, text)]
    table = match["table"] or match["table_first"]
    parts = {THREAT.key: match["threat"], CRIT_DIE.key: match["dice"], CRIT_TABLE.key: table}
    return [(key, part) for key, part in parts.items() if part]


def _spells(text: str, known: Known) -> Iterator[Written]:
    """Yields the spells, and the spell check that Purple Sorcerer heads them with. "1) Sleep" is a level."""
    if check := _CHECK_OVER_SPELLS.search(text):
        yield SPELL_CHECK.key, check["check"]
        text = text.replace(check[0], "")
    counted = re.findall(r"^([0-9]+)\) ", text, re.MULTILINE)
    is_numbered_list = len(counted) > 1 and counted == [str(n) for n in range(1, len(counted) + 1)]
    if is_numbered_list and not check:
        text = re.sub(r"^[0-9]+\) ", "", text, flags=re.MULTILINE)
    if text.strip():
        yield SPELL_LIST.key, text.strip()


SCORE_FIELDS: dict[Score, SheetField] = {
    "Strength": _score("Strength", "str"),
    "Agility": replace(
        _score("Agility", "agl, agi, agil, ag"),
        of="both",
        is_common=True,
        is_in_every_actor=True,
        option="agility",
        is_for_cards=True,
        hint="Breaks ties",
        default="10",
    ),
    "Stamina": _score("Stamina", "sta, stam, stm"),
    "Personality": _score("Personality", "per, pers, prs"),
    "Intelligence": _score("Intelligence", "int, intel"),
}
SAVE_FIELDS: dict[Save, SheetField] = {
    "Fort": _save("Fort", "frt", "frt"),
    "Ref": _save("Ref", "ref", "reflexes"),
    "Will": _save("Will", "wil", "willpower", "wil"),
}
CLASS = SheetField(
    "class",
    "Class",
    numbers.checked_class,
    "class name, character class, class/level, class & level, class and level, level/class, "
    "class/occupation, occupation/class, race/class, class/race",
    Shape.WORDS,
    place=OnSheet(DccSheet, "class_name"),
    is_common=True,
    foundry=foundry.class_name,
    said_as="class",
    if_unset="none",
    option="class",
    is_for_cards=True,
    hint="thief, halfling, warrior…",
)
LEVEL = SheetField(
    "level",
    "Level",
    whole_number("Level", 0, MAX_LEVEL),
    "levels, lvl, lv, lev, total levels, character level",
    place=OnSheet(DccSheet, "level", int),
    is_common=True,
    foundry=lambda actor: actor.at("details.level.value"),
    said_as="level",
    option="level",
    is_for_cards=True,
    hint="0 in a funnel",
    default="1",
)
BASE_LUCK = SheetField(
    "max luck",
    "Base Luck",
    whole_number("Base Luck", 0, MAX_SCORE),
    place=_Worked(lambda sheet: str(sheet.luck.max) if sheet.luck else "", _with_base_luck),
    is_common=True,
    said_as=None,
)
IMPORTED_LUCK = SheetField(
    "sheet_luck",
    "Sheet Luck",
    _checked_luck,
    place=OnSheet(DccSheet, "imported_luck", Track.parse, lambda track: track.brief),
    said_as=None,
    heading=None,
)
LUCK_SCORE = SheetField(
    "luck",
    "Luck",
    _checked_luck_within_base,
    "lck, luc, luk, lk",
    place=_Worked(lambda sheet: sheet.luck.brief if sheet.luck else "", _with_luck),
    is_common=True,
    has_maximum=True,
    foundry=lambda actor: actor.score("abilities.lck"),
    played=Played(IMPORTED_LUCK.key, ("luck", BASE_LUCK.key)),
    kind="points",
    is_in_every_actor=True,
    option="luck",
    is_for_cards=True,
    hint="Or set it later",
)
AC = SheetField(
    "ac",
    "AC",
    whole_number("AC", 0, MAX_AC),
    "armor class, armour class, armor class ac, armour class ac, current ac, total ac",
    of="both",
    place=OnSheet(DccSheet, "ac", int),
    is_common=True,
    gives=lambda text, _: [(FUMBLE_DIE.key, die) for die in _FUMBLE_IN_ARMOR.findall(text)],
    option="ac",
    is_on_foe_form=True,
)
ATTACKS = SheetField(
    "attacks",
    "Attacks",
    lambda text: format_weapons(parse_weapons(text)),
    "weapon, weapons, main weapon, secondary weapon, occupation weapon, trained weapon",
    Shape.LIST,
    of="both",
    place=OnSheet(DccSheet, "attacks", parse_weapons, format_weapons),
    is_common=True,
    said_as="attacks",
    if_unset="none",
    option="attacks",
    is_on_foe_form=True,
    hint="bite +3 (1d4 plus poison)",
)
FIELDS = (
    CLASS,
    LEVEL,
    SCORE_FIELDS["Agility"],
    LUCK_SCORE,
    BASE_LUCK,
    SheetField(  # Foundry's stays at d3 whatever the level
        "luck die",
        "Luck die",
        numbers.checked_luck_die,
        "luck dice",
        Shape.DIE,
        place=OnSheet(DccSheet, "luck_die", lambda text: _dice(text)[0], "d{}".format),
        is_common=True,
        if_unset="default",
    ),
    HIT_POINTS,
    AC,
    ATTACKS,
)

CRIT_DIE = SheetField(
    "crit_die",
    "Crit",
    partial(numbers.checked_die, "a crit die"),
    "crit dice, crit die/table, crit table/die, critical, critical die, crits",
    Shape.DIE,
    place=OnSheet(DccSheet, "crit_die"),
    gives=_crit,
    foundry=lambda actor: actor.at("attributes.critical.die"),
    heading="Dice",
)
CRIT_TABLE = SheetField(
    "crit_table",
    "Crit table",
    numbers.checked_crit_table,
    "critical table",
    Shape.WORDS,
    place=OnSheet(DccSheet, "crit_table"),
    foundry=lambda actor: actor.at("attributes.critical.table"),
    heading="Dice",
)
THREAT = SheetField(
    "threat_range",
    "Threat range",
    numbers.checked_threat_range,
    "threat, crit range",
    place=OnSheet(DccSheet, "threat", int),
    foundry=foundry.threat_range,
    heading="Dice",
)
FUMBLE_DIE: SheetField = SheetField(
    "fumble_die",
    "Fumble",
    partial(numbers.checked_die, "a fumble die"),
    "fumble dice",
    Shape.DIE,
    place=OnSheet(DccSheet, "fumble_die"),
    foundry=foundry.fumble_die,
    heading="Dice",
)
SPELL_CHECK = SheetField(
    "spell_check",
    "Spell check",
    numbers.checked_spell_check,
    "spell check bonus, spell check mod, spell check modifier, base spell check",
    place=OnSheet(DccSheet, "spell_check", partial(numbers.read_bonus, "a spell check")),
    is_signed=True,
    foundry=foundry.spell_check,
)
SPELL_LIST = SheetField(
    "spells",
    "Spells",
    numbers.checked_spells,
    "spell, spell list, known spells, spells known",
    Shape.LIST,
    place=_Worked(
        lambda sheet: numbers.format_spells(sheet.spells),
        lambda sheet, text: numbers.with_spells(sheet, text) if text else replace(sheet, spells={}),
    ),
    gives=_spells,
    foundry=foundry.spells,
)
BONUSES = SheetField(
    "bonuses",
    "Bonuses",
    numbers.checked_bonuses,
    "skills, thief skills, halfling skills",
    Shape.LIST,
    place=_Worked(
        lambda sheet: numbers.format_bonuses(sheet.bonuses),
        lambda sheet, text: numbers.with_bonuses(sheet, text) if text else replace(sheet, bonuses={}),
    ),
    bare=r"[^\W\d][^(]*(?:[+−–-] ?[0-9]+| d[0-9]+| none)",
    foundry=foundry.bonuses,
)
CLASS_ATTACK = SheetField(
    "class_attack",
    "Class attack",
    partial(numbers.checked_number, "a class's attack bonus"),
    place=OnSheet(DccSheet, "class_attack", int, "{:+}".format),
    said_as="attack bonus",
    is_signed=True,
    heading=None,
)
HIT_DIE = SheetField(
    "class_hit_die",
    "Class hit die",
    numbers.checked_hit_die,
    shape=Shape.DIE,
    place=OnSheet(DccSheet, "hit_die", lambda text: _dice(text)[0], "d{}".format),
    heading="Dice",
)
ACTION_DICE = SheetField(
    "action_dice",
    "Action dice",
    numbers.checked_action_dice_text,
    "action die, attack dice, act",
    Shape.DIE,
    place=OnSheet(DccSheet, "action_dice", _dice, dice_text),
    foundry=lambda actor: actor.at("config.actionDice", "attributes.actionDice.value"),
    heading="Dice",
)
BACKSTAB = _skill("Backstab")
NUMBERS = (
    *(field for field in SCORE_FIELDS.values() if not field.is_common),
    SheetField(  # a column of our own CSV, which may come back without the columns that mark it as ours
        "hurt_agility", "Hurt Agility", gives=lambda text, _: [(SCORE_FIELDS["Agility"].key, text)]
    ),
    IMPORTED_LUCK,
    *SAVE_FIELDS.values(),
    CLASS_ATTACK,
    HIT_DIE,
    ACTION_DICE,
    CRIT_DIE,
    CRIT_TABLE,
    THREAT,
    FUMBLE_DIE,
    SPELL_CHECK,
    SPELL_LIST,
    BONUSES,
    BACKSTAB,
    *map(_skill, (*foundry.THIEF_SKILLS, "Sneak And Hide")),
)
STAT_FIELDS = (
    *SAVE_FIELDS.values(),
    ACTION_DICE,
    SheetField(
        "special", "Special", numbers.checked_special, "sp", Shape.WORDS, place=OnSheet(DccSheet, "special")
    ),
)
