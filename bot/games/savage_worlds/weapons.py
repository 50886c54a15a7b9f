"""An attack as it is kept, with its dice spelt out, and as books print it, with Str and no skill."""

import re
from collections.abc import Iterable

from bot.games.savage_worlds.sheet import SHOOTS, TraitDie, Weapon
from bot.rules import dice
from bot.rules.dice import Pool
from bot.rules.game.fields import NONE, Known, items_of
from bot.rules.names import quoted, tidy
from bot.rules.refusal import Refusal

EXAMPLE = "Sword d8 (d8+d6), Bow d6 ranged (2d6)"
MAX_WEAPONS = 10
MAX_WEAPON_NAME = 32
MAX_WEAPONS_TEXT = 2000
# The keys of the fields whose dice an attack is worked out from.
STRENGTH, FIGHTING = "strength_die", "fighting"
SHOOTING, ATHLETICS = "shooting", "athletics"

_UNTRAINED = "d4-2"
_KEPT = re.compile(
    r"""
    (?P<name> [^\W\d] [^(),;]{0,31}? | [.0-9]+\ ?[^\W\d][^(),;]{0,26}? )  # Bow, or .38 Special
    \ d(?P<die> 4|6|8|10|12 ) \ ? (?P<bonus> [-+]\ ?[0-9]{1,2} )?  # d6+1
    (?: (?P<ranged> \ ranged ) | (?P<melee> \ melee ) )?
    \ ?\(
    (?P<damage> [0-9]{0,2}d[0-9]{1,2}!? (?: \ ?[-+]\ ? [0-9]{0,2}d?[0-9]{1,2}!? ){0,4} )  # 2d6
    (?: [,;]?\ AP\ ? (?P<ap> [0-9]{1,2} ) )?  # AP 1
    \) (?P<ranged_after> \ ranged )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PRINTED = re.compile(
    r"""
    (?: [0-9]{1,2}\ ?[x×]\ )?  # 2x
    (?P<name> [^(:]+? )  # Revolver
    (?: \ ?\( [^()]* \) (?=\ ?[(:]) )?  # (.45)
    (?P<skill> \ d[0-9]{1,2} (?:\ ?[-+]\ ?[0-9]{1,2})? )? (?P<ranged> \ ranged )?
    (?: \ ?[(:] | \ (?=str\b) ) (?P<details> .+ )  # (Range 12/24/48, Damage 2d6+1, AP 1), or : Str+d6.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DAMAGE = re.compile(
    r"""
    (?: ^ | [(,;] | damage:? | dmg:? | [0-9]/[0-9]++ | \b(?:for|deals?|causes?|causing|does) ) \ ?
    (?P<damage>
        (?: @?str(?:ength)?\b (?!\ (?!damage)[a-z0-9]) | [0-9]{0,2}d[0-9]{1,2}+ )  # Str, or 2d6
        (?> (?: \ ?[-+]\ ? [0-9]{0,2}d?[0-9]{1,2}+ ){0,3} )  # +d6+1
    ) (?!\ (?:rounds?|hours?|minutes?|days?|inches|shots?|bullets|arrows|running)\b | ["”″])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_KIND_LAST = re.compile(
    r"""
    \b (?P<weapon> \w{1,20} ) ,\ (?P<kind> short|long|great|hand|battle|light|heavy|survival )
    (?= \ ?\( )  # Sword, Short (Str+d6)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SHOTGUN = re.compile(r"\b1-(?=3d6)")  # 3d6 at the short range that an attack assumes
_STR = re.compile(r"@?\bstr(?:ength)?\b", re.IGNORECASE)
_AP = re.compile(r"\bAP:? ?([0-9]{1,2})\b", re.IGNORECASE)
_RANGE = re.compile(r"[0-9]/[0-9]++/[0-9]|range:? ?(?:[0-9]|cone)|\branged\b", re.IGNORECASE)
_THROWN = re.compile(r"throw|sling\b|javelin|shuriken|grenade|bomb|dynamite|\bdarts?\b|\brocks?\b", re.I)
_DIE = re.compile(
    r"""
    (?:1?d)? (?P<sides> 4|6|8|10|12 ) (?:\.0+)?  # d8, or 8.0 from a spreadsheet
    (?: \ ?(?P<sign> [-+] ) \ ?(?P<bonus> [0-9]{1,2} ) )? (?: \ ?\(.*\) )?  # +1 (A)
    """,
    re.VERBOSE | re.IGNORECASE,
)


def read_weapons(text: str) -> tuple[Weapon, ...]:
    """Reads a list of attacks whose dice are all spelt out."""
    if len(text) > MAX_WEAPONS_TEXT:
        raise Refusal(f"That list of attacks is too long. Keep it to {MAX_WEAPONS_TEXT:,} characters.")
    found = tuple(_read_weapon(tidy(item)) for item in items_of(text))
    if len(found) > MAX_WEAPONS:
        raise Refusal(f"That is {len(found)} attacks. Keep it to {MAX_WEAPONS}.")
    return found


def checked_weapons(text: str) -> str:
    return "" if text.strip().lower() in NONE else format_weapons(dict.fromkeys(read_weapons(text)))


def format_weapons(weapons: Iterable[Weapon]) -> str:
    return ", ".join(map(str, weapons))


def acing_pool(damage: str) -> Pool:
    return dice.read_pool(re.sub("(d[0-9]+)", r"\1!", damage))


def fill_in_dice(text: str, known: Known) -> str:
    """Puts Strength and the skill's die into each attack. One that lacks either stays as it is."""
    return "\n".join(_fill_in_one(tidy(item), known) for item in items_of(turn_names(text)))


def turn_names(text: str) -> str:
    """Turns round a gear table's "Sword, Short", whose comma would part a list."""
    return _KIND_LAST.sub(r"\g<kind> \g<weapon>", text)


def is_printed(item: str) -> bool:
    """Whether it has damage, as a lantern among the gear has not."""
    match = _PRINTED.fullmatch(item)
    return bool(match and _DAMAGE.search(_plain(match["details"])))


def read_die(text: str) -> str | None:
    match = _DIE.fullmatch(_plain(text.strip()))
    return match and f"d{match['sides']}{match['sign'] or ''}{match['bonus'] or ''}"


def _plain(text: str) -> str:
    return _SHOTGUN.sub("", re.sub("[−–]", "-", text))


def _read_weapon(text: str) -> Weapon:
    if (match := _KEPT.fullmatch(text)) is None:
        raise Refusal(f"I can't read {quoted(text)} as an attack. {_hint(text)}")
    damage = re.sub("[ !]", "", match["damage"].lower())
    acing_pool(damage)
    is_ranged = bool(match["ranged"] or match["ranged_after"])
    bonus = int((match["bonus"] or "0").replace(" ", ""))
    return Weapon(match["name"], TraitDie(int(match["die"]), bonus), damage, is_ranged, int(match["ap"] or 0))


def _hint(text: str) -> str:
    printed = _PRINTED.fullmatch(text)
    if printed and printed["skill"] and _STR.search(printed["details"]):
        return "I don't know the Strength, so put its die in place of Str, as in Sword d8 (d6+d8)."
    if is_printed(text):
        return f"Give the skill's die after its name, and the Strength die for any Str, as in {EXAMPLE}."
    return f"Write them like {EXAMPLE}."


def _fill_in_one(text: str, known: Known) -> str:
    if kept := _KEPT.fullmatch(text):
        is_unsaid = not (kept["ranged"] or kept["ranged_after"] or kept["melee"])
        return f"{text} ranged" if is_unsaid and SHOOTS.search(kept["name"]) else text
    match = _PRINTED.fullmatch(text)
    if match is None or (found := _DAMAGE.search(_plain(match["details"]))) is None:
        return text
    name = match["name"].strip(" .•")[:MAX_WEAPON_NAME].strip()
    details, damage = match["details"], found["damage"]
    uses_strength = bool(_STR.match(damage))
    # A spear has a range too, but is mostly kept in the hand.
    is_missile = not uses_strength or _THROWN.search(name) or "bow" in name.lower()
    is_ranged = match["ranged"] or (is_missile and (_RANGE.search(details) or SHOOTS.search(name)))
    at_range = ATHLETICS if _THROWN.search(name) else SHOOTING
    trait = at_range if is_ranged else FIGHTING
    untrained = _UNTRAINED if known.keys() & {FIGHTING, SHOOTING, ATHLETICS} else None
    skill = read_die(match["skill"] or known.get(trait, "")) or (None if match["skill"] else untrained)
    strength = read_die(known.get(STRENGTH, ""))
    if skill is None or (uses_strength and strength is None):
        return text
    terms = re.findall("[-+][^-+]+", "+" + _STR.sub(strength or "", damage).replace(" ", "").lower())
    damage = "".join(sorted(terms, key=lambda term: "d" not in term)).replace("+1d", "+d").removeprefix("+")
    piercing = f", AP {ap[1]}" if (ap := _AP.search(details)) else ""
    return f"{name} {skill}{' ranged' if is_ranged else ''} ({damage}{piercing})"
