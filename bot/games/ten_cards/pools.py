"""Year Zero's rolls: pools of d6s that count sixes, with stress and artifact dice; pushing; and the d66."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from bot.games.ten_cards.pushing import Pushable, RollsToPush, throw_modifiers
from bot.rules import dice
from bot.rules.dice import Die, Term, Throw, Thrown
from bot.rules.dice.terms import Does, Rule
from bot.rules.game.adjustments import ROLLS, Subject
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.parts import Example, Notation
from bot.rules.model.rolls import Roll, Style, Worded
from bot.rules.names import counted, quoted
from bot.rules.refusal import Refusal, within

_SUCCESS = 6
_STRESS, _ARTIFACT = "stress", "artifact"
_KEEP_THEIR_ONES = ("attribute", "gear")
_KINDS = {
    **dict.fromkeys(("attributes", "attribute", "attr", "base", "a", "b"), "attribute"),
    **dict.fromkeys(("skills", "skill", "s"), "skill"),
    **dict.fromkeys(("gear", "weapon", "g"), "gear"),
    **dict.fromkeys(("stress", "st"), _STRESS),
    **dict.fromkeys(("artifacts", "artifact", "artefact"), _ARTIFACT),
}
_KIND = "|".join(_KINDS)
_JOINT = r"(?: ^ | \ ?[+,]\ ? | \ and\  | \  )"
_NUMBER_FIRST = re.compile(
    rf"""
    {_JOINT} (?= [0-9] | d[0-9] )
    (?P<count> [0-9]{{1,3}} )? (?: \ ?d (?P<sides> 6|8|10|12 ) )?  # 5, 5d6 or d8
    (?: \ ?(?P<kind> {_KIND} ) )? (?: \ di(?:ce|e) )?  # 3a, or 2 stress dice
    (?= $ | [\ +,] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_KIND_FIRST = re.compile(
    rf"""
    {_JOINT} (?P<kind> {_KIND} ) :?\ ? (?= [0-9] | d[0-9] )  # skill 2, or artifact d8
    (?P<count> [0-9]{{1,3}} )? (?: d (?P<sides> 6|8|10|12 ) )?
    (?= $ | [\ +,] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LESS_DICE = re.compile(
    rf"""
    ^ (?: [0-9]{{1,3}} \ ?\+\ ? )* [0-9]{{1,3}} (?> (?: \ ?[-−–]\ ? [0-9]{{1,3}} )+ )  # 6-2, or 4+3-1
    (?= $ | [\ +,] ) (?! \ (?: {_KIND} | d[0-9]+ )\b )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_GOES_ON_AS_A_SUM = re.compile(r"\ ?(?:[-+*/0-9]|d[0-9%])", re.IGNORECASE)
_LEFT_UNREAD = re.compile(
    r"""
    \b[0-9]+\ ?[a-z]  # 4 strength 2 melee
    | \b(?:stress|skill|gear|artifact):?\ ?d?[0-9]  # 5 Sneak stress 2
    """,
    re.VERBOSE | re.IGNORECASE,
)
_D66 = re.compile(
    r"""
    (?: (?P<times> [0-9]{1,2} ) \ ?x?\ ? )? d (?P<digits> 666? )  # d66, or 2d66 for two of them
    (?: \ ?(?P<bonus> [-+]\ ?[0-9]{1,3} ) )? (?= $ | \ [^-+*/0-9] )  # d66+10
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ANY_D66 = re.compile(r"(?<![a-z])d666?(?![0-9])", re.IGNORECASE)


class _Group(NamedTuple):
    size: int
    sides: int  # 0 where only a number was typed
    kind: str


class Pools(RollsToPush):
    subjects = (Subject(ROLLS, "roll, all, dice, skill, skills", said_as="the number of dice in each pool"),)
    examples = (Example("Mira", "roll", {"dice": "3a 2s 1g"}),)
    help: ClassVar = {
        "dice": "`5` or `5d6`: roll five dice and count sixes; `5-2` takes two off\n"
        "`3a 2s 1g`: attribute, skill and gear dice\n"
        "`6 + 2 stress`: with stress dice\n"
        "`5 + d8`: with an artifact die\n"
        "`d66`: for tables\n"
        "`2d6+0`: add the dice up instead\n"
        "**Push** keeps the sixes and any attribute or gear 1s, and rerolls the rest.",
    }


class PoolNotation(Notation):
    usual = "5d6"
    has_own_dice = True

    def throw(
        self, text: str, blank: Roll, roller: Fighter | None, fight: Fight, die: Die
    ) -> tuple[list[Roll], str]:
        if _ANY_D66.search(text.partition("#")[0]):
            return _d66(text, blank, die)
        groups, rest = _groups(_LESS_DICE.sub(_dice_left, text))
        if not _is_pool(groups) or (_GOES_ON_AS_A_SUM.match(rest) and not any(g.kind for g in groups)):
            return [], ""
        if _GOES_ON_AS_A_SUM.match(rest) or _LEFT_UNREAD.search(rest.partition("#")[0]):
            raise Refusal(
                f"I can't read {quoted(rest.strip())}. Write a pool like 4 attribute 2 skill 1 gear, or "
                "6 + 2 stress, and put a comment after #."
            )
        within("The number of dice", sum(group.size for group in groups), 1, dice.MAX_DICE)
        modifiers = throw_modifiers(fight, roller, die)
        groups = _with_more_dice(groups, modifiers.total) if modifiers else groups
        terms = [_term(group) for group in groups if group.size or group.kind == _STRESS]
        parts = [Thrown(term, tuple(die(term.sides) for _ in range(term.count))) for term in terms]
        return [_with_dice(replace(blank, style=Sixes(modifiers=modifiers)), parts)], rest.strip(" #!,")


@dataclass(frozen=True, kw_only=True)
class Sixes(Pushable):
    """A pool whose total is its number of successes."""

    key: ClassVar[str] = "sixes"

    def worded(self, roll: Roll) -> Worded:
        parts, needed = _dice_of(roll), roll.against.total if roll.against else 1
        remarks = ["success" if roll.total >= needed else "failure"]
        if _has(parts, _ARTIFACT) and not roll.against and roll.total:
            remarks = []  # the result says so
        if self.is_pushed:
            remarks += filter(None, (_ones(parts, kind) for kind in _KEEP_THEIR_ONES))
        if ones := _ones(parts, _STRESS):
            remarks.append(f"{ones}: panic!")
        one, many = ("success", "successes") if _has(parts, _ARTIFACT) else ("six", "sixes")
        result = f"{roll.total} {one if roll.total == 1 else many}"
        working = " + ".join(_faces(part) for part in parts if part.kept)
        working += f" · dice from marks: {self.modifiers}" if self.modifiers else ""
        verdict = f"({', '.join(remarks)})" if remarks else ""
        return Worded(result, f"vs {needed} {verdict}" if roll.against else verdict, working)

    def allows_push(self, roll: Roll) -> bool:
        return not _ones(_dice_of(roll), _STRESS)

    def throw_again(self, roll: Roll, die: Die) -> tuple[Roll, str]:
        parts = [
            replace(part, kept=tuple(f if _stays(f, part.term) else die(part.term.sides) for f in part.kept))
            for part in _dice_of(roll)
        ]
        at = next((at for at, part in enumerate(parts) if part.term.label == _STRESS), None)
        if at is not None:
            term = parts[at].term
            parts[at] = Thrown(replace(term, count=term.count + 1), (*parts[at].kept, die(term.sides)))
        return _with_dice(roll, parts), "" if at is None else f"Stress is now {parts[at].term.count}."


@dataclass(frozen=True)
class Digits(Style):
    """A d66 or a d666."""

    key: ClassVar[str] = "digits"

    def worded(self, roll: Roll) -> Worded:
        faces = [str(face) for part in roll.throw.parts for face in part.kept]
        bonus = [f"{part.value:+}" for part in roll.throw.parts if not part.term.sides]
        return Worded(str(roll.total), "", " ".join([f"d{'6' * len(faces)}:", ", ".join(faces), *bonus]))


def _dice_left(less: re.Match[str]) -> str:
    left, _ = dice.bounds(dice.read_pool(less[0]))
    return str(within("The number of dice", left, 1, dice.MAX_DICE))


def _groups(text: str) -> tuple[list[_Group], str]:
    """Returns the groups of dice that the text opens with, and the rest of it."""
    groups: list[_Group] = []
    at = 0
    while match := _NUMBER_FIRST.match(text, at) or _KIND_FIRST.match(text, at):
        kind = _KINDS.get((match["kind"] or "").lower(), "")
        if groups and match[0].startswith(" ") and match[0].strip()[0].isdigit() and not kind:
            break  # 6 3d6 is six rolls
        groups.append(_Group(int(match["count"] or 1), int(match["sides"] or 0), kind))
        at = match.end()
    return groups, text[at:]


def _with_more_dice(groups: list[_Group], more: int) -> list[_Group]:
    """Adds skill dice, or takes them off: then gear dice and attribute dice follow, but one die is left."""
    sizes = [group.size for group in groups]
    order = [
        at for kind in ("skill", "", "gear", "attribute") for at, g in enumerate(groups) if g.kind == kind
    ]
    order = [at for at in order if groups[at].sides <= 6]
    if more > 0:
        more = min(more, dice.MAX_DICE - sum(sizes))
        if not order or groups[order[0]].kind not in ("skill", ""):
            return [*groups, _Group(more, 6, "skill")]
        sizes[order[0]] += more
    for at in order if more < 0 else ():
        taken = min(-more, sizes[at], sum(sizes) - 1)
        sizes[at], more = sizes[at] - taken, more + taken
    return [group._replace(size=size) for group, size in zip(groups, sizes, strict=True)]


def _is_pool(groups: list[_Group]) -> bool:
    """Whether the dice count sixes. With no kind named, 2d6+1 is a sum, and so is a d8 by itself."""
    if any(group.kind for group in groups):
        return True
    sides = {group.sides for group in groups}
    return bool(groups) and groups[0].sides <= 6 and not {0, 6} <= sides


def _term(group: _Group) -> Term:
    if (group.kind == _ARTIFACT) != (group.sides > 6) and group.kind:
        raise Refusal("An artifact die is a d8, d10 or d12, and every other a d6. Write it like 5 + d8.")
    kind = _ARTIFACT if group.sides > 6 else group.kind
    return Term(group.size, group.sides or 6, label=kind, rules=(Rule(Does.SUCCEED, _SUCCESS, ">="),))


def _with_dice(roll: Roll, parts: list[Thrown]) -> Roll:
    """Returns the roll with these dice. An artifact die's success for every 2 above 6 is a plain number."""
    more = sum(max(0, face - _SUCCESS) // 2 for part in parts for face in part.kept)
    thrown = Throw((*parts, Thrown(Term(more), ())) if more else tuple(parts))
    return replace(roll, throw=thrown, is_amount=thrown.total > 0)


def _dice_of(roll: Roll) -> list[Thrown]:
    return [part for part in roll.throw.parts if part.term.sides]


def _has(parts: list[Thrown], kind: str) -> bool:
    return any(part.term.label == kind for part in parts)


def _ones(parts: list[Thrown], kind: str) -> str:
    number = sum(part.kept.count(1) for part in parts if part.term.label == kind)
    if not number:
        return ""
    return f"{'a 1' if number == 1 else counted(number, 'one')} on {kind}"


def _faces(part: Thrown) -> str:
    name = f"{_ARTIFACT} d{part.term.sides}:" if part.term.label == _ARTIFACT else part.term.label
    return f"{name} {', '.join(map(str, part.kept))}".lstrip()


def _stays(face: int, term: Term) -> bool:
    return face >= _SUCCESS or (face == 1 and term.label in _KEEP_THEIR_ONES)


def _d66(text: str, blank: Roll, die: Die) -> tuple[list[Roll], str]:
    """Rolls a d6 for each digit."""
    if (match := _D66.match(text)) is None:
        raise Refusal("Roll a d66 by itself, or with a number added: d66, d66+10.")
    digits = " + ".join(("d6*100", "d6*10", "d6")[-len(match["digits"]) :])
    pool = dice.read_pool(digits + (match["bonus"] or ""))
    times = within("The number of rolls", int(match["times"] or 1), 1, dice.MAX_REPEATS)
    blank = replace(blank, style=Digits(), is_amount=False)
    comment = text[match.end() :].strip(" #!")
    return [replace(blank, throw=dice.throw(pool, die)) for _ in range(times)], comment
