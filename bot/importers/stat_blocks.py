"""DCC stat blocks, as they come out of a PDF with the prose around them."""

import re
from itertools import islice

from bot.importers.foe_list import hit_point_list
from bot.importers.text import MINUS_SIGNS, at, plain_text
from bot.rules.foes import Foe, agility_from_init, make_foe
from bot.rules.names import MAX_NAME, quoted, tidy
from bot.rules.refusal import Refusal

MAX_BLOCKS = 200
MAX_BLOCK = 3000  # what follows is prose
MAX_HEADING = 300
_EXAMPLE = "Orcs (3): Init +1; Atk club +1 melee (1d4); AC 11; hp 5 each"
_TYPESETTING = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": "", "*": "", "：": ":", "；": ";"}
)
_START = re.compile(
    r":\s*+(?=init(?:iative)?(?![a-z])[^;.]{0,60}+(?:;|\.?$)|init\.?:?\s*+[+\-−–]?\s?[0-9]|atk\b"
    r"|(?:ac|hd|hp)\s[0-9][0-9d+-]{0,9}+[;,])"
    # With no colon after the name, only the usual order tells a block from a mention of initiative.
    r"|(?<![;,:]\s)(?<![;,:\w])(?=init\b[^;]{1,20}+;\s*+(?:atk|ac|hd|hp)\b)",
    re.IGNORECASE,
)
# A colon in a bracket or a special power starts nothing: "SP swallow (stomach: AC 12, hp 10)".
_WITHIN_BLOCK = re.compile(r"\([^();]*+\Z|;\s(?:sp|atk)\s[^;.\n]*+\Z", re.IGNORECASE)
_ONLY_IN_BLOCKS = re.compile(r"[:;,]\s*+(?:atk|mv|sv|act)[\s:]", re.IGNORECASE)
_ARMOUR = re.compile(r";\s*+ac:?\s*+[0-9]++\s?;", re.IGNORECASE)
_END = re.compile(r"[;,]\s*+al:?\s++[lnc][a-z]{0,6}\b\.?|\.\s?\n\s?\n", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b(?:Mr|Dr|St|Ms|Lt|Jr|Sr))(?<!Mrs|Sgt|apt)[.!?][”’\"]? |; ")
_RUNS_ON = re.compile(r"(?:[,-]|\b(?:of|the|and|in|with))$")
_COUNT = re.compile(r" ?\( ?[x×]? ?([0-9]{1,9})(?: total)? ?\)| [x×] ?([0-9]{1,9})$|^([0-9]{1,2})x? ")
_INIT = re.compile(r"(?:^|[;,] ?)init(?:iative)?(?![a-z])[.:]? ?([^;,]*+)", re.IGNORECASE)
_MODIFIER = re.compile(r"([+-]?) ?([0-9]{1,9})(?![0-9d])")
_LIST = r"[0-9]{1,9}+(?:(?:,? (?:and|&) |, ?)[0-9]{1,9}+(?![a-z’']))*+"
_HP_LABEL = r"(?:hp|hit points)"
# In order of trust: an attack or a special power can mention hit points too.
_HIT_POINTS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:^|; ?){_HP_LABEL}:? ?({_LIST})([^;]*+)",
        rf"\bhd:? ?[0-9][^;a-ce-z]{{0,20}}+(?:each[ ,(]{{1,3}})?{_HP_LABEL}:? ?({_LIST})([^;]*+)",
        rf"\bhd:? ?[0-9][^;(]{{0,20}}+\(({_LIST}) ?{_HP_LABEL}()",
        rf"; ?({_LIST}) ?{_HP_LABEL}(?: each)?(?=[;.]|$)()",
        rf"^(?:[^;()]|\([^()]*+\))*?, ?{_HP_LABEL}:? ?({_LIST})([^;]*+)",  # commas for semicolons
        rf"; ?ac:? ?[0-9]++[ ,(]{{1,3}}{_HP_LABEL}:? ?({_LIST})([^;]*+)",
    )
)
_HP_IN_HEADING = re.compile(rf"(?:(?<=\()|, ?)(?:hp ({_LIST})|({_LIST}) hp)(?: each)?(?=\))", re.IGNORECASE)
_SMALL_WORDS = ("a", "an", "and", "in", "of", "on", "or", "the", "to", "with")


def looks_like_stat_blocks(text: str) -> bool:
    text = _cleaned(text)
    return bool(_ONLY_IN_BLOCKS.search(text) and _START.search(text))


def read_stat_blocks(data: bytes | str) -> tuple[Foe, ...]:
    text = _cleaned(plain_text(data))
    found = list(islice(_START.finditer(text), MAX_BLOCKS + 1))
    starts = found[:1] + [start for start in found[1:] if not _is_within_block(text, start.start())]
    if not starts:
        raise Refusal(f"I can't find a stat block in that. Copy one from its name on, like {_EXAMPLE}.")
    if len(found) > MAX_BLOCKS:
        raise Refusal(f"That has more than {MAX_BLOCKS} stat blocks. Send only this fight's.")
    _check_none_missed(text, 0, starts[0].start(), expected=0)
    begins = [0, *(start.end() for start in starts)]
    ends = [*(start.start() for start in starts), len(text)]
    foes = []
    for index, start in enumerate(starts):
        _check_none_missed(text, start.end(), ends[index + 1], expected=1)
        with at(f"line {_line(text, start.start())}"):
            heading = _heading(text[begins[index] : start.start()][-MAX_HEADING:])
            foes.append(_foe(heading, _body(text[start.end() : ends[index + 1]])))
    return tuple(foes)


def _cleaned(text: str) -> str:
    return re.sub(r"[^\S\n]{2,}|[^\S\n ]", " ", text.translate(_TYPESETTING))


def _is_within_block(text: str, position: int) -> bool:
    return bool(_WITHIN_BLOCK.search(text, max(0, position - 60), position))


def _line(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _check_none_missed(text: str, begin: int, end: int, expected: int) -> None:
    """A spare AC belongs to a block whose start was lost, and that foe must not vanish unremarked."""
    for armour in islice(_ARMOUR.finditer(text, begin, end), expected, None):
        raise Refusal(
            f"Line {_line(text, armour.end())}: I can't find where this stat block starts. "
            f"Begin it with a name, a colon and Init, like {_EXAMPLE}."
        )


def _heading(before: str) -> str:
    """The name and count: the last sentence before the stats, which may have wrapped."""
    *above, heading = (line.strip() for line in _END.split(before)[-1].rstrip().split("\n"))
    if above and _is_wrapped(above[-1], heading):
        heading = above[-1] + ("" if above[-1].endswith("-") else " ") + heading
    heading = tidy(_SENTENCE_END.split(heading)[-1]).strip("#>•_-–—:. ")
    if not heading:
        raise Refusal(f"This stat block has no name. Put one in front, like {_EXAMPLE}.")
    return heading


def _is_wrapped(above: str, below: str) -> bool:
    if not above or above.endswith((".", "!", "?", ":")) or ";" in above:
        return False
    starts_midway = below.startswith("(") or (below[:1].islower() and not above.isupper())
    return starts_midway or below.count(")") > below.count("(") or bool(_RUNS_ON.search(above))


def _body(text: str) -> str:
    return " ".join(_END.split(text[:MAX_BLOCK], maxsplit=1)[0].translate(MINUS_SIGNS).split())


def _foe(heading: str, body: str) -> Foe:
    count, hit_points = None, _hit_points(body)
    if match := _HP_IN_HEADING.search(heading):
        hit_points = hit_points or hit_point_list(match[1] or match[2])
        heading = (heading[: match.start()] + heading[match.end() :]).replace("()", "")
    if counts := list(_COUNT.finditer(heading)):
        match = counts[-1]
        heading, count = heading[: match.start()] + heading[match.end() :], int(match[match.lastindex or 0])
    size = max(len(hit_points), 1) if count is None else count
    return make_foe(_short_name(heading), size, agility_from_init(_init(body)), hit_points)


def _init(body: str) -> int:
    stat = _INIT.search(body)
    if not stat:
        return 0
    if number := _MODIFIER.match(stat[1]):
        return int(number[1] + number[2])
    if any(character.isdigit() for character in stat[1].partition("(")[0]):
        raise Refusal(f"I can't read {quoted(stat[1])} as Init. Give a modifier, such as +2.")
    # In words: "always last", "always first", "special".
    return -3 if "last" in stat[1].lower() else 3 if "first" in stat[1].lower() else 0


def _hit_points(body: str) -> list[int]:
    match = next(filter(None, (pattern.search(body) for pattern in _HIT_POINTS)), None)
    if not match or re.match(r"d[0-9]", match[2]):  # dice are the GM's to roll
        return []
    if re.match(r" ?[-/+.x×]? ?[0-9]", match[2]):
        raise Refusal(
            f"I can't read {quoted(match[1] + match[2])} as hit points. Give one number, or one for each."
        )
    return hit_point_list(match[1])


def _short_name(name: str) -> str:
    """Sheds brackets, then what follows a comma, then the last words."""
    name = tidy(name)
    plain = tidy(re.sub(r"\([^()]*+\)", "", name)) or name
    for candidate in (name, plain, plain.partition(",")[0].strip()):
        if 0 < len(candidate) <= MAX_NAME:
            return candidate
    words = plain[: MAX_NAME + 1].split(" ")[:-1]
    while words and words[-1].lower() in _SMALL_WORDS:
        words.pop()
    return " ".join(words).rstrip(",") or plain[:MAX_NAME]
