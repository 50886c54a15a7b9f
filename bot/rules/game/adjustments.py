"""What a game's modifiers can go on, the conditions and situations that it knows, and reading them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from bot.rules import names
from bot.rules.game.fields import SheetField
from bot.rules.model.marks import Adjustment
from bot.rules.refusal import Refusal

ROLLS = "rolls"  # what a number with no word goes on
_AGAINST = " against them"
_LONGEST_BONUS = 500  # characters, with its situations

_SIZE = r"(?P<sign>[-+−–]) ?(?:(?P<count>[0-9]?)d(?P<sides>100|[1-9][0-9]?)?|(?P<number>[0-9]{1,2}))(?!\w)"
# A dash is a minus only if it touches its number, and is not that of "1-2" or "Room-2".
_SIGNED = re.compile(rf"(?=\+|(?<![0-9])[-−–]\S){_SIZE}", re.IGNORECASE)
_STORED = re.compile(rf"{_SIZE} (?P<on>[\w -]{{1,30}}?)(?P<against>{_AGAINST})?")
_NO_ROLL = (  # what a number may be about instead, unless the game says that it is rolled
    "ac, armor, armour, defence, defense, parry, toughness, damage, dmg, save, saves, "
    "speed, move, movement, pace, range, reach, size, init, initiative, hp, hit points, morale"
)
_ONLY_SOMETIMES = re.compile(r"\b(?:vs|versus|against|if|when)\b", re.IGNORECASE)
_UNIT = re.compile(r" ?(?:['’\"%]|(?:rounds?|turns?|hours?|days?|actions?|ft|feet)\b)", re.IGNORECASE)
_EXTRA_DAMAGE = re.compile(
    r"""
    \b(?:damage|dmg):?\ ? (?P<after> [-+]?(?:[0-9]*d)?[0-9]+ )  # damage +1d4
    | (?P<before> [-+]?(?:[0-9]*d)?[0-9]+ ) \ (?:damage|dmg)\b (?!:?\ ?[-+]?d?[0-9])
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Subject(NamedTuple):
    """Something that a modifier can go on: a kind of roll, or a defence."""

    key: str  # stored
    spellings: str = ""  # other words for it, with commas between
    takes: Literal["numbers", "dice", "steps"] = "dice"  # and whatever comes before that in this list
    said_as: str = ""  # if not as its key


ATTACKS = Subject("attacks", "attack, atk, hit, to-hit, attack rolls")
DAMAGE = Subject("damage", "dmg, damage rolls")
ARMOR = Subject("armor", "armour", "numbers")


class KnownMark(NamedTuple):
    """A condition that a game knows by name, such as prone."""

    name: str
    adjustments: tuple[Adjustment, ...] = ()
    spellings: str = ""
    rounds: int | None = None  # unless someone says otherwise
    ends_as_turn_begins: bool = False
    may_last: bool = True  # beyond the fight
    worsens: str = ""  # the condition that this one replaces, and that becomes this when it is put on twice


class Situation(NamedTuple):
    """Something about one attack that changes its roll, such as cover."""

    name: str
    adjustments: tuple[Adjustment, ...]
    spellings: str = ""
    kind: str = ""  # an attack has only one of each kind
    brings: KnownMark | None = None  # on the attacker
    lacks: SheetField | None = None  # its number, which has to be asked for


class ReadBonus(NamedTuple):
    """An attack's `bonus`, taken apart."""

    situations: tuple[Situation, ...]
    damage: str
    rest: str


def read_mark(
    text: str, subjects: Sequence[Subject], known: Sequence[KnownMark], labels: Iterable[str] = ()
) -> tuple[Adjustment, ...]:
    """Returns what a mark's words do. A number beside one of the sheet's `labels` is left as words."""
    condition = find_known(text, known)
    given = condition.adjustments if condition else ()
    own_sizes = {each.size for each in given if each.amount > 0 or not each.is_for_attackers}
    words: dict[str, Subject | None] = dict.fromkeys([*_NO_ROLL.split(", "), *map(str.casefold, labels)])
    words |= {word: each for each in subjects for word in _spellings(each.key, each.spellings)}
    general = next((each for each in subjects if each.key == ROLLS), None)
    found = (each for clause in _clauses(text) for each in _read_clause(clause, words, general))
    # "Defend +4" and "Vulnerable +2" only say what those do.
    return (*given, *(each for each in found if each.on != ROLLS or each.size not in own_sizes))


def find_known(text: str, known: Sequence[KnownMark]) -> KnownMark | None:
    """Finds the condition that a mark names, with or without numbers or a remark in brackets."""
    name = names.key(name_in(text.partition("(")[0]))
    return next((each for each in known if name in _spellings(each.name, each.spellings)), None)


def name_in(text: str) -> str:
    """Returns the words before the first modifier: "Bless" for "Bless +2"."""
    first = _SIGNED.search(text)
    return text[: first.start() if first else None].strip(" ,:(")


def has_modifier(text: str) -> bool:
    return bool(_SIGNED.search(text))


def describe(adjustments: Iterable[Adjustment], subjects: Sequence[Subject]) -> str:
    """Returns words such as "+2 to attacks and damage; -2 to AC"."""
    said = {each.key: each.said_as or each.key for each in subjects}
    alike: dict[tuple[str, bool], list[str]] = {}
    for each in adjustments:
        alike.setdefault((each.size, each.is_for_attackers), []).append(said.get(each.on, each.on))
    return "; ".join(
        f"{size.replace('-', '−')} to {names.listed(on)}{_AGAINST if is_for_attackers else ''}"
        for (size, is_for_attackers), on in alike.items()
    )


def format_adjustments(adjustments: Iterable[Adjustment]) -> str:
    """Writes adjustments as text that reads back the same in any game."""
    return " / ".join(f"{a.size} {a.on}{_AGAINST if a.is_for_attackers else ''}" for a in adjustments)


def parse_adjustments(text: str) -> tuple[Adjustment, ...]:
    found = []
    for item in filter(None, text.split(" / ")):
        if (match := _STORED.fullmatch(item)) is None:
            raise Refusal(f"I can't read {names.quoted(item)} as what a mark counts. Write it like +2 rolls.")
        found.append(replace(_adjustment(match, match["on"]), is_for_attackers=bool(match["against"])))
    return tuple(found)


def read_bonus(text: str, known: Sequence[Situation]) -> ReadBonus:
    """Takes the situations and any extra damage out of text such as "+1 charge, damage +1d4"."""
    if len(text) > _LONGEST_BONUS:
        raise Refusal(f"That bonus is over {_LONGEST_BONUS} characters long. Shorten it.")
    damage = [found["after"] or found["before"] for found in _EXTRA_DAMAGE.finditer(text)]
    text, found = _EXTRA_DAMAGE.sub(";", text), []
    spelt: dict[str, list[Situation]] = {}
    for each in known:
        for word in _spellings(each.name, each.spellings):
            spelt.setdefault(word, []).append(each)
    for word in sorted(spelt, key=len, reverse=True):
        pattern = rf"(?P<before>[-+][0-9]+ )?\b{re.escape(word)}\b(?P<after> ?[-+]?[0-9]+\b)?"
        while match := re.search(pattern, text, re.IGNORECASE):
            situation, left = _meant(match, spelt[word])
            found.append(situation)
            text = f"{text[: match.start()]} {left};{text[match.end() :]}"
    situations = tuple(dict.fromkeys(found))
    for each in situations:
        if len(alike := [other.name for other in situations if each.kind and other.kind == each.kind]) > 1:
            raise Refusal(f"Pick {names.listed(alike, 'or')}, not both. Nothing was rolled.")
    pieces = (piece.strip().removesuffix("+").strip() for piece in re.split(r"[;,]|\band\b", text))
    return ReadBonus(
        situations, _summed(damage), _summed(pieces) if situations or damage else text.strip(" ;")
    )


def _meant(match: re.Match[str], alike: Sequence[Situation]) -> tuple[Situation, str]:
    """Returns the situation, and the numbers beside its word that are not just its own, as in "+2 charge"."""
    before, after = ((match[side] or "").strip() for side in ("before", "after"))
    for each in alike:
        own = {spelling for a in each.adjustments[:1] for spelling in (a.size, str(abs(a.amount)))}
        if after in own or before in own:
            return each, before if after in own else after
    if len(alike) > 1:
        raise Refusal(f"Say which: {names.listed((each.name for each in alike), 'or')}. Nothing was rolled.")
    return alike[0], f"{before};{after}"


def _summed(pieces: Iterable[str]) -> str:
    signed = (p if re.match("[-+−]|adv|dis", p, re.IGNORECASE) else f"+{p}" for p in pieces if p)
    return " ".join(signed)


def _spellings(name: str, others: str) -> list[str]:
    return [word.casefold() for word in (name, *others.split(", ")) if word]


def _clauses(text: str) -> Iterator[str]:
    """Cuts a mark between two modifiers where there is a comma: "+2 attacks, saves, -2 AC"."""
    start, found = 0, list(_SIGNED.finditer(text))
    for one, next_one in pairwise(found):
        gap = text[one.end() : next_one.start()].replace(";", ",").rstrip()
        if "," in gap:
            cut = one.end() + (len(gap) - 1 if gap.endswith(",") else gap.index(","))
            yield text[start:cut]
            start = cut + 1
    yield text[start:]


def _read_clause(
    text: str, words: dict[str, Subject | None], general: Subject | None
) -> Iterator[Adjustment]:
    """Reads each modifier with its words, which come before it unless the last one's come after."""
    if not (found := list(_SIGNED.finditer(text))) or _ONLY_SOMETIMES.search(text):
        return
    word = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    some = rf"\b(?:{word})\b(?:(?: ?[,/&] ?| and )(?:{word})\b)*"
    ends = [0, *(at for each in found for at in each.span()), len(text)]
    gaps = [text[start:end].casefold() for start, end in zip(ends[::2], ends[1::2], strict=True)]
    following = [re.match(rf" (to |on )?(?:all )?({some})", gap) for gap in gaps[1:]]
    for match, gap, next_gap, after in zip(found, gaps, gaps[1:], following, strict=False):
        before = re.search(rf"({some}):? ?$", gap)
        named = after[2] if after and (after[1] or following[-1]) else before[1] if before else ""
        is_hyphen = match["sign"] != "+" and gap[-1:].isalpha() and not before
        if is_hyphen or _UNIT.match(next_gap):
            continue
        for subject in [words[each] for each in re.findall(rf"\b(?:{word})\b", named)] or [general]:
            if subject and _is_taken(new := _adjustment(match, subject.key), subject):
                yield new


def _adjustment(match: re.Match[str], on: str) -> Adjustment:
    amount = int(match["number"] or match["count"] or 1) * (1 if match["sign"] == "+" else -1)
    return Adjustment(on, amount, int(match["sides"] or 0), is_steps=not (match["number"] or match["sides"]))


def _is_taken(adjustment: Adjustment, subject: Subject) -> bool:
    if adjustment.is_steps:
        return subject.takes == "steps"
    return bool(adjustment.amount) and (subject.takes != "numbers" or not adjustment.sides)
