"""Reading Trait rolls and damage as SavageBot writes them, and as people type them with spaces."""

import re
from dataclasses import dataclass

from bot.games.savage_worlds.fields import TRAITS
from bot.rules import dice
from bot.rules.dice import Pool
from bot.rules.names import quoted
from bot.rules.refusal import Refusal, within

_FLAGS = re.VERBOSE | re.IGNORECASE
_PREFIX = r"(?: [!/](?:roll|r)?\ ? )?"  # !s8, or !r s8
_TRAIT = re.compile(
    rf"""
    {_PREFIX}
    (?: (?P<count> [0-9]{{1,2}} ) (?P<repeats> \ ?x\ ? )? )?  # 3s8, or 3xs8
    (?P<kind> [se] ) (?P<sides> [0-9]{{1,2}} ) (?![0-9])
    (?: \ ?w (?P<wild> [0-9]{{1,2}} ) (?![0-9]) )?  # s8w10
    """,
    _FLAGS,
)
_DAMAGE = re.compile(
    rf"""
    {_PREFIX}
    (?: (?P<count> [0-9]{{1,2}} ) \ ?x\ ? )?  # 4xd6!t6
    (?P<dice> [0-9]{{0,3}} d[0-9]{{1,3}} !{{0,2}} )
    """,
    _FLAGS,
)
_AGAINST = r"(?: vs\.? | against )"
_PIECE = re.compile(
    rf"""
    \ ?(?P<bonus> [-+]\ ?(?: [0-9]{{0,3}} d[0-9]{{1,3}} !{{0,2}} | [0-9]{{1,3}} ) )  # +2, or +d6!
    | \ ?tr\ ?(?P<both> [0-9]{{1,2}} )  # tr6 is the target and the raise
    | \ ?(?: (?:{_AGAINST}\ )? (?:toughness|target|tn|t) | (?P<vs> {_AGAINST} ) )
        \ ?(?P<target> [0-9]{{1,2}} )  # t6, tn 6 or vs 6
    | \ ?r\ ?(?P<step> [0-9]{{1,2}} )  # r3
    """,
    _FLAGS,
)
_COMMENT = re.compile(r"$|\ [^-+*/0-9]")
# s8 Notice vs 6
_TARGET_LAST = re.compile(rf"\ (?: {_AGAINST}\ | tn\ ? | t ) (?P<target> [0-9]{{1,2}} ) $", _FLAGS)
# A die after the name is not taken, as Strength+d6 is damage.
_NAMED = re.compile(
    rf"""
    (?P<name> [a-z]+ ) (?P<rest>
        (?: \ ?[-+]\ ?[0-9]{{1,3}} )* (?: $ | \ (?: \# | (?: {_AGAINST} | tn? ) \ ?[0-9] ) .* )  # -2 vs 6
    )
    """,
    _FLAGS,
)
_ACES = re.compile(r"d[0-9]+!", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Tail:
    """What follows the first dice."""

    bonuses: Pool = ()
    target: int | None = None
    step: int | None = None  # of a raise
    comment: str = ""


@dataclass(frozen=True, slots=True)
class Trait:
    sides: int
    wild: int  # 0 for an Extra
    at_once: int  # Trait dice that share one Wild Die
    times: int
    rest: Tail


@dataclass(frozen=True, slots=True)
class Damage:
    pool: Pool
    times: int
    rest: Tail


def is_trait_or_damage(text: str) -> bool:
    return bool(_TRAIT.match(text) or named_trait(text) or has_aces(text) or _damage_against(text))


def named_trait(text: str) -> tuple[str, str] | None:
    """Returns the Trait that a roll such as "vigor -2" names, and what follows the name."""
    match = _NAMED.fullmatch(text)
    return (name, match["rest"]) if match and (name := match["name"].capitalize()) in TRAITS else None


def has_aces(text: str) -> bool:
    return bool(_ACES.search(text.partition("#")[0]))


def read_trait(text: str) -> Trait | None:
    if (match := _TRAIT.match(text)) is None:
        return None
    if (rest := _read_tail(text[match.end() :])) is None:
        raise Refusal(f"I can't read {quoted(text)} as a Trait roll. Write it like s8, s8+2 or s8t6+d6.")
    count = within("The number of dice", int(match["count"] or 1), 1, dice.MAX_REPEATS)
    sides, wild = (within("A die's size", int(size), 2, 20) for size in (match["sides"], match["wild"] or 6))
    if match["kind"].lower() == "e":
        return Trait(sides, 0, 1, count, rest)
    return Trait(sides, wild, 1, count, rest) if match["repeats"] else Trait(sides, wild, count, 1, rest)


def read_damage(text: str) -> Damage | None:
    """Reads dice that have a Toughness to reach."""
    if (match := _damage_against(text)) is None:
        return None
    if (rest := _read_tail(text[match.end() :])) is None:
        raise Refusal(f"I can't read {quoted(text)} as damage. Write it like 2d6!t7, or d8!+d6!+2 t7.")
    times = within("The number of rolls", int(match["count"] or 1), 1, dice.MAX_REPEATS)
    return Damage(dice.read_pool(match["dice"]) + rest.bonuses, times, rest)


def _damage_against(text: str) -> re.Match[str] | None:
    """Matches dice with a Toughness. A mere "vs" makes damage only of dice that ace."""
    if (match := _DAMAGE.match(text)) is None:
        return None
    pieces, _ = _pieces(text[match.end() :])
    has_toughness = any(p["both"] or (p["target"] and (has_aces(text) or not p["vs"])) for p in pieces)
    return match if has_toughness else None


def _pieces(text: str) -> tuple[list[re.Match[str]], str]:
    pieces, at = [], 0
    while piece := _PIECE.match(text, at):
        pieces.append(piece)
        at = piece.end()
    return pieces, text[at:]


def _read_tail(text: str) -> Tail | None:
    """Reads what follows the first dice. It returns None if that makes no sense, or gives a number twice."""
    pieces, comment = _pieces(text)
    if not _COMMENT.match(comment):
        return None
    targets = [int(number) for piece in pieces if (number := piece["target"] or piece["both"])]
    steps = [int(number) for piece in pieces if (number := piece["step"] or piece["both"])]
    if "#" not in comment and (last := _TARGET_LAST.search(comment)):
        targets, comment = [*targets, int(last["target"])], comment[: last.start()]
    if len(targets) > 1 or len(steps) > 1:
        return None
    bonuses = "".join(piece["bonus"] or "" for piece in pieces)
    return Tail(
        dice.read_pool(f"0{bonuses}")[1:],
        targets[0] if targets else None,
        within("A raise", steps[0], 1, 99) if steps else None,
        comment.strip(" #!"),
    )
