"""Finding what lines of text, a JSON object or a Foundry actor state about AC and weapons."""

import json
import re
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from typing import Any

from bot.games.dcc.sheet import modifier
from bot.games.dcc.weapons import Weapon, format_weapons, parse_weapons
from bot.importers.dcc.weapons import (
    BASE,
    MAX_STATED,
    PARTS,
    Role,
    Stated,
    as_weapon_or_bonus,
    items_with_dice,
    names_a_weapon,
    stated_under,
    weapon_label,
    with_weapons,
)
from bot.importers.json_values import GROUPS, MAX_DEPTH, text_or_hint
from bot.importers.lines import Entry, Line, opens_list
from bot.importers.values import Caveats, is_blank, squeeze
from bot.rules.game.actors import Actor, dig
from bot.rules.game.edits import Edit
from bot.rules.game.fields import Shape
from bot.rules.names import split_outside
from bot.rules.refusal import Refusal

_WORD = re.compile(r"[^\W\d_]++|[0-9]++(?= ?[:=]| [A-Za-z]++:)")
_COLON = re.compile(r"[^:=(+]{1,30}+(?:\(s\))?(?=[:=])")
_CELLS = re.compile(r" *+[\t|] *+| {2,}")
_NUMBER_FIRST = re.compile(r"[+−–-]?d?[0-9]")
_IN_ARMOR = re.compile(r"armou?r\b.{0,60}?\(AC:? ([0-9]{2})\)", re.IGNORECASE)
_LISTS = (Role.WEAPON, Role.ATTACK, Role.ITEMS)
_REFERENCE = re.compile(r"@([a-z.]++)")
_ABILITY = re.compile(r"(?:abilities\.)?(str|agl|agi|sta|per|int|lck)(?:\.mod)?")
_FLAVOUR = re.compile(r"\[[a-z ]*+\]|\s")
_SUM = re.compile(r"(?>(?:[-+0-9d]|deed)*)")
_DETAILS = {
    "ab": "attackBonus",
    "details.attackbonus": "attackBonus",
    "mab": "attackHitBonus.melee.value",
    "rab": "attackHitBonus.missile.value",
    "mad": "attackDamageBonus.melee.value",
    "rad": "attackDamageBonus.missile.value",
    "level": "level.value",
}


def stated_in_lines(lines: Sequence[Line], asides: Container[int], caveats: Caveats) -> list[Stated]:
    """Returns what one character's lines state. `asides` has the numbers of those about something else."""
    said: list[Stated] = []
    under: Role | Shape | None = None  # what the list that we are in is of
    columns: list[str] = []
    last: list[Stated] = []
    for line in lines:
        cells = _CELLS.split(line.text)
        is_aside, is_labelled = line.number in asides, bool(line.entries) and not line.lead
        if line.gap_above and (last or under is Shape.PROSE):
            under, columns, last = None, [], []
        if _is_header(cells):
            columns, last = cells, []
            continue
        if len(cells) == len(columns) and not line.entries:
            last = stated_under(zip(columns, cells, strict=True))
        elif (found := _stated_on_line(line, line is lines[0], is_aside, caveats)) or is_labelled:
            are_parts = found and all(each.role in PARTS for each in found)
            under, columns = _list_opened_by(line, found) or (under if are_parts else None), []
            last = list(_with_slots([each for each in found if each.text], last))
        elif line.text.endswith(":") or is_aside:
            under, last = Shape.PROSE if line.text.endswith(":") else under, []
        else:
            last = _read_unlabelled(line.text, under)
        said += last
    in_armor = (_IN_ARMOR.match(entry.text) for line in lines for entry in line.entries)
    has_ac = any(each.role is Role.AC for each in said)
    return said + [Stated(Role.AC, match[1]) for match in in_armor if match and not has_ac]


def _is_header(cells: list[str]) -> bool:
    roles = [label.role if (label := weapon_label(cell)) else None for cell in cells[:12]]
    return Role.DAMAGE in roles[1:] and roles[0] in _LISTS and not re.search("[0-9:]", "".join(cells))


def _list_opened_by(line: Line, found: list[Stated]) -> Role | Shape | None:
    """Returns the kind of list, if any, that may run on under this line."""
    if found and found[-1].role in _LISTS and not found[-1].text:
        return found[-1].role
    if found and found[-1].role in (Role.WEAPON, Role.ITEMS):
        return Role.ITEMS
    is_prose = line.entries and line.entries[-1].label.shape is Shape.PROSE
    return Shape.PROSE if is_prose or opens_list(line) else None


def _read_unlabelled(text: str, under: Role | Shape | None) -> list[Stated]:
    if under is Shape.PROSE:
        return []
    if under is Role.ITEMS:
        return [Stated(Role.ITEMS, text)]
    return [Stated(Role.WEAPON, text)] if under else _stray_weapons(text)


def _stray_weapons(text: str) -> list[Stated]:
    """Finds weapons that have no label, which only their names tell from spells."""
    return [Stated(Role.ITEMS, item) for item in items_with_dice(text) if names_a_weapon(item)]


def _with_slots(found: list[Stated], above: list[Stated]) -> Iterator[Stated]:
    """Gives each bonus to the weapon that it follows. Elsewhere, "Attack: +1" is the character's."""
    slot = above[-1].slot if above and above[-1].role in (Role.WEAPON, *PARTS) else BASE
    for each in map(as_weapon_or_bonus, found):
        if each.role is Role.WEAPON:
            slot = each.slot
        yield each._replace(slot=slot) if each.role is Role.TO_HIT and not each.slot else each


def _stated_on_line(line: Line, is_first: bool, is_aside: bool, caveats: Caveats) -> list[Stated]:
    lead, entries = line.lead, line.entries
    if lead and entries and (whole := _read_labelled(f"{lead} {entries[0].text}")):  # "Melee weapon: Spear"
        if not _read_labelled(lead) or ":" not in lead:
            return whole + _stated_in_entries(entries[1:], line, caveats)
    elif lead and entries and names_a_weapon(lead) and not is_first and items_with_dice(line.text):
        return [Stated(Role.WEAPON, line.text)]  # "Spear: attack +2, damage 1d8"
    if is_aside and not is_first:
        if any(entry.label.key in ("ac", "attacks") for entry in entries):
            caveats.leave_out(f"line {line.number}", line.text)
        return []
    return _read_labelled(lead) + _stated_in_entries(entries, line, caveats)


def _stated_in_entries(entries: list[Entry], line: Line, caveats: Caveats) -> list[Stated]:
    found: list[Stated] = []
    is_about_another = False
    for entry in entries:
        own = [] if entry.label.is_kept and not entry.label.is_games_own else _read_labelled(entry.text)
        if entry.label.shape is Shape.NUMBER:  # "HP 3, spear (1d8)"
            value, *rest = split_outside(r"[,;](?! ?[0-9])|\. ", entry.value) or [""]
            is_modifier = entry.label.key == "ac" and re.match(r"[+−–-][0-9]\b", value)
            own = [each._replace(text=value) for each in own if not is_modifier]
            own += _stray_weapons(", ".join(rest))
        if own and is_about_another:
            caveats.leave_out(f"line {line.number}", entry.text)
        else:
            found += own
        is_about_another |= entry.label.shape is Shape.PROSE
    return found


def _read_labelled(text: str) -> list[Stated]:
    """Reads a label and its value. With no colon, the label is as many of the first words as make one."""
    colon = _COLON.match(text)
    if colon and not re.search("[0-9] |,", colon[0]):
        return stated_under([(colon[0], _clean_value(text[colon.end() :]))])
    for word in reversed(list(_WORD.finditer(text[:40]))[:4]):
        for found in stated_under([(text[: word.end()], _clean_value(text[word.end() :]))]):
            if found.role in (*PARTS, Role.DEAD) and not _NUMBER_FIRST.match(found.text):
                return []
            return [] if re.match(r"(?i)di(?:c?e)\b", found.text) else [found]
    return []


def _clean_value(text: str) -> str:
    text = re.sub(r"^[\s:=,;|]*+(?:[-–—] )?", "", text).rstrip(" \t,;|/•·([–—").removesuffix(" -")
    if text.count(")") > text.count("("):
        text = text.rstrip(".").removesuffix(")")
    return re.sub(r" ?[|\t•·] ?(?=[^\W\d]{2})", "; ", text).replace("|", " ")


def stated_in_json(record: dict[str, Any], depth: int = 0) -> Iterator[Stated]:
    for key, value in record.items():
        if label := weapon_label(key):
            if label.role in _LISTS and isinstance(value, list | dict):
                yield from _stated_in_list(label.role, value, key)
            else:
                yield Stated(label.role, text_or_hint(_inner_value(value)), label.slot)
        elif squeeze(key) in GROUPS and isinstance(value, dict) and depth < MAX_DEPTH:
            yield from stated_in_json(value, depth + 1)


def _inner_value(value: Any) -> Any:
    keys = ("value", "total", "current", "score")
    return next((value[key] for key in keys if key in value), value) if isinstance(value, dict) else value


def _stated_in_list(role: Role, value: list[Any] | dict[str, Any], key: str) -> Iterator[Stated]:
    items = value if isinstance(value, list) else [value]
    if isinstance(value, dict) and "name" not in value:  # {"Spear": "1d8"} or {"melee": "+1"}
        items = [
            {"name": k, **v} if isinstance(v, dict) else f"{k} {text_or_hint(v)}" for k, v in value.items()
        ]
    for number, item in enumerate(items[:MAX_STATED]):
        slot = f"{key} {number}"
        if not isinstance(item, dict):
            yield Stated(role, text_or_hint(item), slot)
            continue
        cells = ((label, text_or_hint(part)) for label, part in item.items())
        parts = [each._replace(slot=slot) for each in stated_under(cells)]
        if role is Role.ITEMS and not any(each.role is Role.DAMAGE for each in parts):
            continue
        if "name" in item:
            yield Stated(Role.NAME if parts else Role.WEAPON, text_or_hint(item["name"]), slot)
        effect = text_or_hint(item.get("effect"))
        for each in (each for each in parts if each.role not in (Role.AC, Role.DEAD)):
            yield each._replace(text=f"{each.text} {effect}".strip()) if each.role is Role.DAMAGE else each


def with_exported_weapons(sheet: Edit, said: list[Stated], attacks: Any, caveats: Caveats) -> Edit:
    """Adds the AC and attacks of our own export. `attacks` is a list of objects or a cell."""
    exact = _exact_weapons(attacks)
    is_edited = any(each.role is Role.WEAPON and each.text for each in said)
    if exact is None or is_edited:
        return with_weapons(sheet, said, caveats)
    others = [each for each in said if each.role in (Role.AC, Role.DEAD)]
    return with_weapons(sheet, others, caveats).with_values({"attacks": format_weapons(exact)})


def is_as_exported(attacks: str) -> bool:
    """Whether the cell is as we write DCC's attacks. "Axe (Str+d8)" would pass for a bare effect."""
    weapons = _exact_weapons(attacks) or ()
    return format_weapons(weapons) == attacks and all(
        w.damage or w.rolls_to_hit or not w.effect for w in weapons
    )


def _exact_weapons(attacks: Any) -> tuple[Weapon, ...] | None:
    """Returns the attacks if they are just as an export writes them."""
    with suppress(Refusal, RecursionError):
        if isinstance(attacks, str):
            return () if is_blank(attacks) else parse_weapons(attacks)
        if isinstance(attacks, list) and all(isinstance(each, dict) for each in attacks):
            return parse_weapons(json.dumps(attacks)) if attacks else ()
    return None


def stated_in_actor(actor: Actor) -> Iterator[Stated]:
    """Yields a Foundry actor's AC and weapons, with their formulas worked out."""
    yield Stated(Role.AC, text_or_hint(dig(actor.system, "attributes", "ac", "value")))
    weapons = actor.items("weapon")
    if isinstance(places := dig(actor.system, "items", "weapons"), dict):  # the oldest exports have no items
        weapons += [Actor({"name": dig(each, "name"), "system": each}) for each in places.values()]
    weapons.sort(key=lambda weapon: dig(weapon.system, "equipped") is False)
    for number, weapon in enumerate(weapons[:MAX_STATED], 1):
        slot = str(number)
        to_hit, damage = (_resolve_formula(each, actor) for each in _formulas(weapon, actor))
        if weapon.name:
            yield Stated(Role.NAME, weapon.name, slot)
            yield Stated(Role.TO_HIT, to_hit, slot)
            yield Stated(Role.DAMAGE, damage if _SUM.fullmatch(damage) else f"= {damage}", slot)
            if isinstance(is_melee := dig(weapon.system, "melee"), bool):
                yield Stated(Role.KIND, "melee" if is_melee else "missile", slot)


def _formulas(weapon: Actor, actor: Actor) -> tuple[str, str]:
    """Returns the formulas to hit and for damage. An override wins, and a missing total is added up."""
    hit, harm = ("rab", "rad") if dig(weapon.system, "melee") is False else ("mab", "mad")
    to_hit = [weapon.at("config.attackBonusOverride") or text_or_hint(dig(weapon.system, "tohit")).strip()]
    if not any(to_hit) and _reference_value(hit, actor):
        to_hit = [f"@{hit}", weapon.at("attackBonusWeapon"), weapon.at("attackBonusLucky")]
    damage = [weapon.at("config.damageOverride") or text_or_hint(dig(weapon.system, "damage")).strip()]
    if not any(damage) and (die := weapon.at("damageWeapon")):
        damage = [die, _reference_value(harm, actor), weapon.at("damageWeaponBonus")]
    return "+".join(filter(None, to_hit)), "+".join(filter(None, damage))


def _resolve_formula(formula: str, actor: Actor) -> str:
    """Puts numbers in place of references. An unknown one stays, so that the weapon is left out."""
    formula = _FLAVOUR.sub("", formula[:200].lower())
    formula = re.sub(r"^([+-]?[0-9]++)\+(@ab)\b", r"\2+\1", formula)  # "d10+1" is one deed die only in front
    formula = _REFERENCE.sub(lambda found: _reference_value(found[1], actor) or found[0], formula)
    formula = re.sub(r"[+-]{2,}", lambda signs: "-" if signs[0].count("-") % 2 else "+", formula)
    return re.sub(r"(?<=.)[+-]0(?![0-9d])", "", formula)


def _reference_value(name: str, actor: Actor) -> str:
    """Returns the number or dice that a reference stands for, which is empty if it is unknown."""
    if ability := _ABILITY.fullmatch(name):
        score = actor.at(f"abilities.{ability[1].replace('agi', 'agl')}.value")
        return str(modifier(int(score))) if re.fullmatch("[0-9]{1,2}", score) else ""
    return actor.at(f"details.{_DETAILS[name]}")[:20].lower().replace(" ", "") if name in _DETAILS else ""
