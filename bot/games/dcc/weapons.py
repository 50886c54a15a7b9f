"""An attack, and the Armor Class that it has to reach."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from pydantic import TypeAdapter, ValidationError

from bot.games.dcc.weapon_text import Kind, Parts, split_attacks, take_apart
from bot.rules.dice import read_pool
from bot.rules.dice.terms import CHAIN
from bot.rules.names import BRACKET, masked, quoted, tidy
from bot.rules.refusal import Refusal, within

MAX_AC = 50
MAX_BONUS = 99
MAX_WEAPONS = 10
MAX_WEAPON_NAME = 32
MAX_EFFECT = 100
MAX_WEAPONS_TEXT = 2000
_EXAMPLE = "Write it like Spear +2 (1d8+1), or Longsword d3+1 (1d8+deed)."
_NONE = ("", "none", "no attacks", "nil", "n/a", "-")
_SIGNS = str.maketrans("−–—‐‑‒“”", '------""')
_MISSILE = re.compile(
    r"(?<!el)(?<!rain)bows?\b|\b(?:slings?|darts?|javelins?|blowguns?|arrows?|thrown|throwing|pistols?|muskets?)\b",
    re.IGNORECASE,
)
_BROKEN_DICE = re.compile(
    r"""
    [0-9]*+d(?![a-z0-9]) | [0-9]++d[a-z]  # 1d, 1dx
    | [-+*/] (?:\ ?[0-9]|$) | [0-9]++$  # what is left of 1d8*2, 1d8+ or 1d8 2
    """,
    re.VERBOSE | re.IGNORECASE,
)
# With no bonus, "club (1d4)" is still aimed, but not these.
_NEEDS_NO_ROLL = re.compile(
    r"""
    \b(?:breath|gaze|aura|cloud|cone|spray)  [^:]*:  # fiery breath (3d6)
    | :\ (?!plus|and) .* \b(?:DC|save)  # spit (2d6, DC 12 Ref save for half)
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    bonus: int = 0
    damage: str = ""  # dice, or "" for none
    effect: str = ""
    deed: str = ""  # the deed die: one roll of it adds to both attack and damage
    action_die: int = 0  # its own, as in a fight with two weapons; 0 for its wielder's
    rolls_to_hit: bool = True  # unlike a breath, which is written with no bonus
    kind: Kind = ""  # only where its name would suggest the other

    @property
    def is_missile(self) -> bool:
        return self.kind == "missile" if self.kind else bool(_MISSILE.search(self.name))

    def raised(self, to_hit: int, damage: int = 0) -> "Weapon":
        """Returns the weapon with more to hit and more damage, or less. A breath stays as it is."""
        if not self.rolls_to_hit:
            return self
        dice = self.damage
        if damage and (found := re.fullmatch(r"(.*d[0-9]+.*?)([+-][0-9]+)?", dice)):
            dice = found[1] + f"{int(found[2] or 0) + damage:+}".removeprefix("+0")
        return replace(self, bonus=bounded(self.bonus + to_hit), damage=dice)

    def as_kind(self, kind: Kind) -> "Weapon":
        """Returns the weapon as the kind that its source says it is, if that says."""
        plain = replace(self, kind="")
        if not kind:
            return self
        return plain if plain.is_missile == (kind == "missile") else replace(self, kind=kind)

    def __str__(self) -> str:
        return _spelling(self)


_WEAPONS = TypeAdapter(tuple[Weapon, ...])


def bounded(bonus: int) -> int:
    return max(-MAX_BONUS, min(MAX_BONUS, bonus))


def checked_ac(ac: int) -> int:
    return within("AC", ac, 0, MAX_AC)


def read_weapons(text: str) -> tuple[Weapon, ...]:
    """Reads "Spear +2 (1d8+1), Club (1d4)"; "none" clears them."""
    return checked_weapons(tuple(map(read_weapon, weapon_texts(text))))


def format_weapons(weapons: tuple[Weapon, ...]) -> str:
    """Writes weapons as a plain list or, where a name would be read back wrongly from that, as JSON."""
    text = ", ".join(map(str, weapons))
    with suppress(Refusal):
        if read_weapons(text) == weapons and not text.startswith("[{"):
            return text
    return json.dumps(list(map(weapon_record, weapons)), ensure_ascii=False)


def parse_weapons(text: str) -> tuple[Weapon, ...]:
    """Reads what `format_weapons` writes, and any list that `read_weapons` takes."""
    if not text.startswith("[{"):
        return read_weapons(text)
    try:
        return checked_weapons(tuple(map(_checked_exact, _WEAPONS.validate_json(text))))
    except ValidationError:
        raise Refusal(f"I can't read {quoted(text)} as attacks. {_EXAMPLE}") from None


def weapon_record(weapon: Weapon) -> dict[str, str | int | bool]:
    """Returns the weapon as an export has it."""
    return {
        "name": weapon.name,
        "bonus": weapon.bonus,
        "damage": weapon.damage,
        "effect": weapon.effect,
        "deed": weapon.deed,
        **({"action_die": weapon.action_die} if weapon.action_die else {}),
        **({} if weapon.rolls_to_hit else {"rolls_to_hit": False}),
        **({"kind": weapon.kind} if weapon.kind else {}),
    }


def _checked_exact(weapon: Weapon) -> Weapon:
    """Refuses a weapon from JSON whose numbers could not have been written out."""
    numbers = Weapon("weapon", weapon.bonus, weapon.damage[:200], "", weapon.deed[:200])
    if not tidy(weapon.name[:200]) or [read_weapon(text) for text in weapon_texts(str(numbers))] != [numbers]:
        raise Refusal(f"{quoted(weapon.name)} is not as it was exported.")
    return replace(weapon, name=tidy(weapon.name[:200]), effect=tidy(weapon.effect[:200]))


def weapon_texts(text: str) -> list[str]:
    """Returns each attack in a list, for a reader that carries on past a bad one."""
    if len(text) > MAX_WEAPONS_TEXT:
        raise Refusal(f"That list of attacks is too long. Keep it to {MAX_WEAPONS_TEXT:,} characters.")
    text = "\n".join(map(tidy, text.translate(_SIGNS).splitlines())).strip("\n .;,")
    return [] if text.lower() in _NONE else [tidy(piece) for piece in split_attacks(text)]


def read_weapon(text: str) -> Weapon:
    """Reads one of `weapon_texts`. Its name and effect may still be too long."""
    parts = take_apart(text)
    if not _is_sound(parts, text):
        raise Refusal(f"I can't read {quoted(text)} as an attack. {_EXAMPLE}")
    action_die, to_hit = _action_die(parts)
    deed, bonus = _deed_and_bonus(to_hit, text)
    terms = [term for term in parts.damage if term != "+deed"]
    if not deed and (len(terms) < len(parts.damage) or re.match(r"(?:plus )?deed\b", parts.effect, re.I)):
        raise Refusal(f"{quoted(text)} doesn't say which deed die. Write it like Longsword d3+1 (1d8+deed).")
    if deed and len(terms) == len(parts.damage):  # it may be spelt out: "1d8+1d3"
        terms = terms[:1] + re.findall(r"[+-][^+-]+", _without(f"+1{deed}", "".join(terms[1:])))
    damage = "".join(terms).removeprefix("+")
    if damage:
        read_pool(damage)
    needs_no_roll = _NEEDS_NO_ROLL.search(f"{parts.name}: {parts.effect}")
    rolls_to_hit = bool(parts.to_hit or (damage and not needs_no_roll))
    weapon = Weapon(parts.name or "attack", bonus, damage, parts.effect, deed, action_die, rolls_to_hit)
    return weapon.as_kind(parts.kind)


def checked_weapons(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    if len(weapons) > MAX_WEAPONS:
        raise Refusal(f"That is {len(weapons)} attacks. Keep it to {MAX_WEAPONS}.")
    for weapon in weapons:
        within("An attack's bonus", weapon.bonus, -MAX_BONUS, MAX_BONUS)
        within("An action die's size", weapon.action_die, 0, CHAIN[-1])
        for dice in filter(None, (weapon.damage, weapon.deed)):
            read_pool(dice)
        if len(weapon.name) > MAX_WEAPON_NAME:
            raise Refusal(
                f"{quoted(weapon.name)} is too long for an attack's name. "
                f"Keep it to {MAX_WEAPON_NAME} characters."
            )
        if len(weapon.effect) > MAX_EFFECT:
            raise Refusal(f"The effect of {weapon.name} is too long. Keep it to {MAX_EFFECT} characters.")
    return weapons


def _is_sound(parts: Parts, text: str) -> bool:
    if re.search(r'[()\[\]]|"', re.sub(rf'^"[^"]++"|{BRACKET}', "", masked(text))):
        return False
    if _BROKEN_DICE.match(parts.effect) or "-deed" in parts.damage or re.search(r"[+-]$", parts.name):
        return False
    if not parts.name:
        return bool(parts.to_hit and (parts.damage or re.search("[a-z]{5}", text, re.I)))
    # "Spear 2 (1d8)" may mean +2, and "Spear +x" means nothing.
    is_doubtful = not parts.to_hit and re.search(r" [0-9]++$| \+", parts.name)
    return not is_doubtful and any(character.isalpha() or ord(character) > 0x2500 for character in parts.name)


def _action_die(parts: Parts) -> tuple[int, tuple[str, ...]]:
    """Returns the action die's sides, and the other terms.

    A lone die is a deed die instead if it is small, or the damage has a deed.
    """
    dice = [term for term in parts.to_hit if "d" in term]
    if not dice or not (first := re.fullmatch(r"\+1d([0-9]{1,2})", parts.to_hit[0])):
        return 0, parts.to_hit
    sides = int(first[1])
    is_deed = len(dice) == 1 and (sides <= 10 or "+deed" in parts.damage)
    return (0, parts.to_hit) if is_deed or sides not in CHAIN else (sides, parts.to_hit[1:])


def _deed_and_bonus(terms: tuple[str, ...], text: str) -> tuple[str, int]:
    dice = [term for term in terms if "d" in term]
    numbers = [int(term) for term in terms if "d" not in term]
    if len(dice) > 1 or (dice and not re.fullmatch(r"\+1d(?:[3-8]|1[0246])", dice[0])):
        raise Refusal(f"The bonus in {quoted(text)} must be a number, with a deed die if any. {_EXAMPLE}")
    deed = dice[0][2:] if dice else ""
    # From level 7 the deed die is d10+1 to d10+4.
    if terms[:1] == ("+1d10",) and numbers and 1 <= numbers[0] <= 4:
        deed += f"+{numbers.pop(0)}"
    return deed, within("An attack's bonus", sum(numbers), -MAX_BONUS, MAX_BONUS)


def _without(term: str, terms: str) -> str:
    return re.sub(rf"{re.escape(term)}(?![0-9d])", "", terms, count=1)


@lru_cache(maxsize=1024)
def _spelling(weapon: Weapon) -> str:
    """Returns the plainest spelling that reads back the same."""
    damage = "+".join(filter(None, (weapon.damage, weapon.deed and "deed")))
    details = [joint.join(filter(None, (damage, weapon.effect))) for joint in (" ", ", ")]
    spellings = [
        " ".join(filter(None, (name, _to_hit(weapon), weapon.kind))) + (f" ({detail})" if detail else "")
        for name in (weapon.name, f'"{weapon.name}"')
        for detail in details
    ]
    for spelling in spellings:
        with suppress(Refusal):
            if read_weapons(spelling) == (weapon,):
                return spelling
    return spellings[0]


def _to_hit(weapon: Weapon) -> str:
    if not weapon.rolls_to_hit:
        return ""
    deed = "d10+0" if weapon.deed == "d10" and weapon.bonus else weapon.deed
    dice = "+".join(filter(None, (f"d{weapon.action_die}" if weapon.action_die else "", deed)))
    return dice if weapon.deed and not weapon.bonus else f"{dice}{weapon.bonus:+}"
