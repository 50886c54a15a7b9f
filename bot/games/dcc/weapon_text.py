"""Taking written attacks apart: "bite +3 melee (1d4 plus poison) or web +4 ranged"."""

import re
from typing import Literal, NamedTuple

from bot.rules.names import BRACKET, masked

DICE = r"[0-9]{0,3}d[0-9]{1,4}+"
_DEED = r"(?:deed(?:[ ]die)?|mda)\b"
_NUMBER = r"[0-9]{1,6}+(?!d\b|d[0-9]|[’'])"
_SUM = rf"(?:{DICE}|{_NUMBER})(?>(?:[ ]?[+-][ ]?(?:{DICE}|{_NUMBER}|{_DEED}))*)"
_KIND = r"(?:melee|ranged|(?<!magic[ ])missile(?:[ ]fire)?|thrown)\b"
_TO_HIT = r"(?:to[ -]hit|attack|atk)\b"
_DMG = r"(?:dmg|damage|dam)\b\.?"
_FEET = r"[ ]?(?:[’'′]|f(?:ee|oo)?t\b\.?)"
_DISTANCE = rf"[0-9]++(?:(?:{_FEET})?/[0-9]++){{0,3}}"
_RANGE = rf"""(?x:
    (?:range|rng|reach) :? \ ? {_DISTANCE} (?:{_FEET})?  # range 10/20/30
    | {_DISTANCE} {_FEET} \ (?:range|reach)  # 10’ reach
    | (?: {_DISTANCE}{_FEET} | [0-9]++/[0-9]++/[0-9]++ ) (?= \ ? (?:[,;]|$) )  # 60’, alone
)"""
_BONUS = rf"(?:[+-][ ]?(?:{DICE}|{_NUMBER})|{DICE})(?>(?:(?:[+-][ ]?|[ ][+-][ ])(?:{DICE}|{_NUMBER}))*)"
_QUOTED = re.compile(r'(?<![^\s,;])"[^"]{1,100}+"')
_SEPARATOR = re.compile(
    rf"""
    [,;\n] \ ? (?: (?:or|and)\  )? | \ (?:and/or|or|and|&)\  | (?<=\)) \ ?/\ ?
    # Discord turns a line end into a space: "Spear +2 (1d8) Bow +1 (1d6)".
    | (?: (?<=\)) | (?<=d[0-9]) | (?<=d[0-9]{{2}}) | (?<=d[0-9][+-][0-9]) )  # after damage
      \ (?! plus\  | {_KIND} | {_DMG} )
      (?= (?:[a-z’'-]++\ ){{1,4}} (?: [+-][0-9]++ \ (?:{_KIND}|\(|{DICE}) ) )  # and before a name and bonus
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NAMELESS = re.compile(
    rf"""
    {_KIND} \ ? (?= [-+(0-9] | d[0-9] | $ )  # ranged +3
    | {_DMG} | plus\  | \( | {_RANGE}
    | [+-]? {_SUM} (?! \ (?! {_KIND} | {_DMG} | {_TO_HIT} | plus\  ) [a-z] )  # 1d8+1, but not "2 claws"
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SIGNED = re.compile(r"(?<![0-9])[+-] ?[0-9]")
_HAS_NUMBERS = re.compile(rf"[+-] ?[0-9]|\b{DICE}|\(")
_LEADING_BONUS = re.compile(rf"(?P<bonus>[+-][0-9]++) (?!{_KIND}|{_TO_HIT}|{_DMG}|{DICE})(?=[^\W\d])", re.I)
_NAME_END = re.compile(
    rf"""
    (?: \+ | (?<!\w)- ) \ ? d?[0-9]  # +2
    | (?<!\w) (?: {DICE}(?![a-z]) | [0-9]++d\b | {_RANGE} | {_DMG}:?\ ?d?[0-9] )  # 1d8, or dmg 4
    | (?<!\w) {_KIND} (?= [ ,:]*+ (?: [-+(0-9] | d[0-9] | or\  | $ ) )  # melee +2
    | {BRACKET} | ,
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NAME_BRACKET = re.compile(r"[(\[](?:x ?[0-9]|[0-9] ?x|as [^0-9()]*+)[)\]]", re.I)
_BEFORE_DAMAGE = re.compile(
    rf"""
    [ ,;:/]*+
    (?: (?:[a-z]++\ )? {_KIND} | {_TO_HIT} | {_RANGE}
      | 1?d20 (?= \ ?[+-][0-9]++ [^,]*+,\  )  # the usual die, spelt out: d20+2, 1d8
    # +2, or the 2 of "2, 1d8"
      | (?P<bonus> {_BONUS} | (?<=\ ) (?<!,\ ) [0-9]{{1,2}} (?= ,\ (?:{_DMG}|{DICE}) ) )
        (?> (?:/[+-][0-9]++)* )  # +2/+1
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DAMAGE = re.compile(
    rf"""
    (?: {_DMG}:?\ ? | for\  )?
    (?P<sum>
        (?= d[0-9] | [0-9]++\ ? (?: d[0-9] | [,;+] | $ | p(?:oin)?ts?\b | hp\b | {_DMG} | plus\  ) )
        {_SUM} | {_DEED}  # 1d8+1+deed
    )
    (?! [a-z]*+ \ (?: rounds? | turns? | str(?:ength)? | sta(?:mina)? | agility | luck )\b )  # not 1d4 rounds
    (?: \ ? (?: p(?:oin)?ts? | hp | hit\ points? )\b (?:\ of)? )? (?: \ ?{_DMG} )?  # points of damage
    """,
    re.VERBOSE | re.IGNORECASE,
)
_RANGE_CLAUSE = re.compile(rf"(?:^|[,;] ?)(?:{_RANGE}|{_KIND})(?= ?(?:[,;]|$))", re.I)
_TERM = re.compile(rf"(?P<sign>[+-]?) ?(?P<term>{DICE}|[0-9]++|{_DEED})", re.I)


Kind = Literal["", "melee", "missile"]


class Parts(NamedTuple):
    """An attack's parts. `to_hit` and `damage` are signed terms: ("+1d8", "-1", "+deed")."""

    name: str
    to_hit: tuple[str, ...]
    damage: tuple[str, ...]
    effect: str
    kind: Kind = ""  # if it says


def split_attacks(text: str) -> list[str]:
    """Parts a list, but not "ball and chain +2", "Spear +2, 1d8" or "+3 melee or missile fire"."""
    mask = _masked(text)
    cuts = [0, *(at for cut in _SEPARATOR.finditer(mask) for at in cut.span()), len(text)]
    spans: list[tuple[int, int]] = []
    for start, end in zip(cuts[::2], cuts[1::2], strict=True):
        if not (piece := mask[start:end].strip()):
            continue
        if spans and _goes_on(mask[slice(*spans[-1])], mask[spans[-1][1] : start], piece):
            start = spans.pop()[0]
        spans.append((start, end))
    return [text[start:end].strip() for start, end in spans]


def take_apart(text: str) -> Parts:
    name, magic, rest = _split_name(text)
    rest = re.sub(r"(?<=[0-9])(?<!d[0-9])(?<!d[0-9]{2}) - (?=[0-9]*+d[0-9])", " ", rest)
    said = re.search(rf"\b{_KIND}(?= ?(?:[-+,;:/()0-9]|d[0-9]|or |$))", rest, re.IGNORECASE)
    bonuses, rest = _split_bonuses(_unwrap(rest))
    if len(bonuses) > 1 and bonuses[0][1:].isdigit() and not re.match("[+-][0-9]*d", bonuses[1]):
        name = f"{name} {bonuses.pop(0)}"  # "Longsword +1 melee +3", or "Longsword +1 d3+2"
    rest = _RANGE_CLAUSE.sub("", rest).strip(" ,;:/")
    damage = _DAMAGE.match(rest)
    effect = rest[damage.end() if damage else 0 :].strip(" ,;")
    if not bonuses and (late := re.match(rf"([+-][0-9]++)(?: {_KIND}| {_TO_HIT})?(?:, |$)", effect, re.I)):
        bonuses, effect = [late[1]], effect[late.end() :]
    if magic and bonuses:
        name = f"{magic} {name}"
    effect = re.sub(r"^\+ ?(?=[^\W\d])", "plus ", re.sub(r"^/ ?", "or ", effect))
    kind: Kind = "" if said is None else "melee" if said[0].lower() == "melee" else "missile"
    to_hit = _terms("".join(bonuses) or magic)
    return Parts(name, to_hit, _terms(damage["sum"] if damage else ""), effect, kind)


def _masked(text: str) -> str:
    return masked(_QUOTED.sub(lambda name: "n" * len(name[0]), text))


def _goes_on(before: str, separator: str, piece: str) -> bool:
    if _NAMELESS.match(piece):
        return not (_SIGNED.match(piece) and _SIGNED.search(before))
    is_bare = not _HAS_NUMBERS.search(before)
    return separator.lower() in (" and ", " & ") and is_bare and bool(_HAS_NUMBERS.search(piece))


def _split_name(text: str) -> tuple[str, str, str]:
    """Returns the name, a bonus in front of it ("+1 Shortbow"), and the rest."""
    if quoted := _QUOTED.match(text):
        return quoted[0][1:-1], "", text[quoted.end() :]
    magic = _LEADING_BONUS.match(text)
    start, mask = magic.end() if magic else 0, masked(text)
    ends = (end for end in _NAME_END.finditer(mask, start) if not _is_in_name(end, text, mask))
    end = next((end.start() for end in ends), len(text))
    return text[start:end].strip(" :-.="), magic["bonus"] if magic else "", text[end:]


def _is_in_name(end: re.Match[str], text: str, mask: str) -> bool:
    """Whether a bracket is part of the name, as in "Hammer (as club) -1 (1d4)"."""
    bracket = text[end.start() : end.end()]
    if not end[0].startswith("("):
        return False
    is_remark = not re.search(rf"[0-9]|{_KIND}", bracket, re.I) and _HAS_NUMBERS.search(mask, end.end())
    return bool(is_remark or _NAME_BRACKET.fullmatch(bracket))


def _unwrap(text: str) -> str:
    """Puts commas in place of the outer brackets."""
    for bracket in reversed(list(re.finditer(rf" ?({BRACKET})", masked(text)))):
        start, end = bracket.span(1)
        inside, after = text[start + 1 : end - 1].strip(), text[end:].lstrip(" ,;")
        text = f"{text[: bracket.start()]}, {inside}{', ' if after else ''}{after}"
    return text


def _split_bonuses(text: str) -> tuple[list[str], str]:
    """Returns the bonuses before the damage, and the rest. Dice that follow a bonus are the damage."""
    bonuses: list[str] = []
    position = 0
    while found := _BEFORE_DAMAGE.match(text, position):
        if bonus := found["bonus"]:
            if re.match(DICE, bonus, re.I) and not _is_die_to_hit(found, text, bonuses):
                break
            bonuses.append(bonus.replace(" ", ""))
        position = found.end()
    return bonuses, text[position:]


def _is_die_to_hit(found: re.Match[str], text: str, earlier: list[str]) -> bool:
    """Whether it is a deed or action die: one die, outside the brackets, with damage still to come."""
    later = re.sub(rf"^(?>(?:[ ,;:]|{_KIND}|{_TO_HIT}|{_RANGE})*)", "", text[found.end() :], flags=re.I)
    # After a bonus it is the damage, unless that was a magic weapon's: "Longsword +1 d3+2 (1d8+2+deed)".
    is_marked = re.match(r"d[0-9]++[+-]", found["bonus"], re.I) or re.search(_DEED, later, re.I)
    if earlier and not (len(earlier) == 1 and re.fullmatch(r"[+-][0-9]", earlier[0]) and is_marked):
        return False
    is_one_die = re.match(r"1?d(?:[3-8]|1[046]|2[04]|30)(?![0-9])|d12|1d12[+-]", found["bonus"], re.I)
    if not is_one_die or not _DAMAGE.match(later):
        return False
    return not found[0].startswith(",") or bool(re.search(_DEED, later, re.I))


def _terms(text: str) -> tuple[str, ...]:
    return tuple(
        (sign or "+") + ("deed" if re.match(_DEED, term) else re.sub("^d", "1d", term))
        for sign, term in _TERM.findall(text.lower())
    )
