"""Foes as a GM types them: "Orcs x3, Ogre (agi 8, hp 22), The Man"."""

import re
from collections.abc import Iterator

from bot.importers.text import MINUS_SIGNS, at
from bot.rules.foes import Foe, agility_from_init, make_foe
from bot.rules.names import quoted, tidy
from bot.rules.refusal import Refusal

MAX_LIST = 6000  # the most that Discord lets anyone type in an option
MAX_ENTRY = 700  # room for a hundred members' hit points
_EXAMPLE = "Orcs x3, Ogre (agi 8, hp 22)"
_HP = r"(?:hps?|hit ?points?|hit ?pts|health)"
_WORD = rf"(?:agility|ag[il]|initiative|init|{_HP}|ac|hd)"
_STAT_START = rf"(?<![^\s(\[,;:]){_WORD}[ :=]{{0,3}}[+\-−–]? ?[0-9]"
_NUMBER = r"[0-9]{1,9}+(?!\w)"
_STAT = re.compile(
    rf"[ ,;]*+(?:(?:agility|ag[il])[ :=]*+(?P<agility>{_NUMBER})"
    rf"|init(?:iative)?[ :=]*+(?P<init>[+-]? ?{_NUMBER})"
    rf"|(?P<hp_first>{_NUMBER}|[0-9]{{1,9}}(?={_HP})) ?{_HP}(?: each)?(?![ :=]*+[0-9])"
    rf"|{_HP}[ :=]*+(?P<hp>{_NUMBER}(?:(?:,? and |, ?| ){_NUMBER})*+)(?: each)?"
    rf"|(?:[x×] ?)?(?P<count>{_NUMBER})"
    r"|(?:ac|hd)[ :=]*+[0-9][0-9d+-]*+)",  # not kept, but GMs copy them
    re.IGNORECASE,
)
_IS_STATS = re.compile(
    rf"{_STAT_START}|[0-9] ?{_HP}\b|^ ?(?:agility|ag[il]|init|hp)(?: |$)|^ ?(?:[x×] ?)?[0-9]++ ?$",
    re.IGNORECASE,
)
_BARE_STATS = re.compile(rf"{_STAT_START}|(?<!\S)[0-9]{{1,9}} ?{_HP}\b", re.IGNORECASE)
_MORE_HP = re.compile(rf"[0-9]++(?: and [0-9]++)?(?:$| {_STAT_START})", re.IGNORECASE)
_ENTRY = re.compile(r'(?: *+["“][^"“”\n]*+["”])?(?:\([^()\n]*+\)|\[[^\[\]\n]*+\]|[^,;\n])*+')
_AND = re.compile(r"(?<=[x×][0-9]) and |(?<=[,;]) and | and (?=[0-9]{1,3}x? )")
_BULLET = re.compile(r"(?:[-*•]|[0-9]{1,2}[.)]) ")
_LAST_BRACKET = re.compile(r"\(([^()]*+)\)$|\[([^\[\]]*+)\]$")
_COUNT_AFTER = re.compile(r"(?:(?<=[ ,])x|×) ?([0-9]{1,9})\.?$|(?<= )([0-9]{1,9})[x×]$", re.IGNORECASE)
_COUNT_WITHIN = re.compile(r" [x×][0-9]++ ")
_COUNT_BEFORE = re.compile(r"([0-9]{1,9})(?: ?[x×] | ?×| )(?=.)", re.IGNORECASE)
_QUOTED_NAME = re.compile(r'["“]([^,;]*+[,;].*)["”]')


def read_foe_list(text: str) -> tuple[Foe, ...]:
    if len(text) > MAX_LIST:
        raise Refusal(f"That list of foes is too long. Keep it to {MAX_LIST:,} characters.")
    lines = [(number, line) for number, line in enumerate(map(tidy, text.splitlines()), 1) if line]
    if len(lines) > 1 and all(_BULLET.match(line) for _, line in lines):
        lines = [(number, line.partition(" ")[2]) for number, line in lines]
    foes = []
    for number, line in lines:
        for entry in _entries(line):
            with at(f"line {number}, {quoted(entry)}" if len(lines) > 1 else quoted(entry)):
                foes.append(_foe(entry))
    if not foes:
        raise Refusal(f"That names no foes. Write them like {_EXAMPLE}.")
    return tuple(foes)


def hit_point_list(text: str) -> list[int]:
    """The numbers in "5, 6 and 7"; but "1,200" is one number."""
    if re.fullmatch(r"[0-9],[0-9]{3}", text):
        return [int(text.replace(",", ""))]
    return [int(number) for number in re.findall(r"[0-9]+", text)]


def _entries(line: str) -> Iterator[str]:
    """Splits at commas and semicolons, but keeps "Ogre, hp 22" and "Orcs x2 hp 5, 6" together."""
    entry = ""
    for piece in filter(None, map(str.strip, _ENTRY.findall(_AND.sub(",", line)))):
        if entry and _continues(entry, piece):
            entry = f"{entry}, {piece}"
            continue
        if entry:
            yield entry
        entry = piece
    if entry:
        yield entry


def _continues(entry: str, piece: str) -> bool:
    if _MORE_HP.match(piece):
        return entry[-1].isdigit() and bool(_BARE_STATS.search(entry[:MAX_ENTRY]))
    return bool(_BARE_STATS.match(piece) or _COUNT_AFTER.fullmatch(f" {piece}", 1))


def _foe(entry: str) -> Foe:
    if len(entry) > MAX_ENTRY:
        raise Refusal(f"That is too long for one foe. Put commas between foes: {_EXAMPLE}.")
    stats: dict[str, str] = {}
    name = _name(entry, stats)
    if "count" not in stats and _COUNT_WITHIN.search(name):
        raise Refusal(f"A count comes after the name, then a comma before the next foe: {_EXAMPLE}.")
    if "count" not in stats and (match := _COUNT_BEFORE.match(name)):
        name, stats["count"] = name[match.end() :], match[1]
    if match := _QUOTED_NAME.fullmatch(name):
        name = match[1]
    hit_points = hit_point_list(stats.get("hp", ""))
    agility = int(stats.get("agility") or agility_from_init(int(stats.get("init", "0").replace(" ", ""))))
    return make_foe(name, int(stats.get("count") or len(hit_points) or 1), agility, hit_points)


def _name(entry: str, stats: dict[str, str]) -> str:
    """What is left once the count and stats have moved into `stats`."""
    name, brackets = entry, ""
    while True:
        if (rest := _peel(name, stats)) is not None:
            name = rest.rstrip()
        elif bracket := _LAST_BRACKET.search(name):  # "Orcs x3 (archers)"
            rest = name[: bracket.start()].rstrip()
            name, brackets = rest, name[len(rest) :] + brackets
        else:
            return name + brackets


def _peel(text: str, stats: dict[str, str]) -> str | None:
    """Takes a count or stats off the end of the text, if it ends with any."""
    if bracket := _LAST_BRACKET.search(text):
        inside = bracket[1] or bracket[2] or ""
        if _IS_STATS.search(inside) and not ("count" in stats and inside.isdigit()):
            _read_stats(inside, stats)
            return text[: bracket.start()]
        return None
    if "count" not in stats and (count := _COUNT_AFTER.search(text)):
        stats["count"] = count[1] or count[2]
        return text[: count.start()].rstrip(", ")
    if bare := _BARE_STATS.search(text):
        name = text[: bare.start()]
        if name.count("(") > name.count(")") or name.count("[") > name.count("]"):
            raise Refusal(f"Stats go in a closed bracket, then a comma before the next foe: {_EXAMPLE}.")
        _read_stats(text[bare.start() :], stats)
        return name.rstrip(",: ").removesuffix(" -")
    return None


def _read_stats(text: str, stats: dict[str, str]) -> None:
    text = text.translate(MINUS_SIGNS).rstrip(" ,;.")
    position = 0
    while position < len(text):
        match = _STAT.match(text, position)
        if not match:
            raise Refusal(
                f"I can't read {quoted(text[position:].lstrip(' ,;'))}. "
                f"Give agi, init and hp as whole numbers: {_EXAMPLE}."
            )
        if match.lastgroup:
            stat = match.lastgroup.removesuffix("_first")
            if stat in stats:
                raise Refusal(f"The {stat} is given twice. Keep one.")
            stats[stat] = match[match.lastgroup]
        position = match.end()
