"""Cutting lines of text into labels and their values."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.importers.dcc.customs import is_class, is_occupation
from bot.importers.labels import COMMON_LISTS, NOTE_LABEL, Label, Labels
from bot.importers.text import has_open_bracket
from bot.importers.values import squeeze
from bot.rules.game.fields import UNLABELLED, Shape, SheetField, Written
from bot.rules.names import split_outside

_UNKNOWN = Label("unknown", Shape.LIST, is_kept=False)
_PARTS_OF_A_VALUE = ("level", "lvl", "mod", "modifier", "max", "base", "current", "score")
_WORD = re.compile(r"[^\W\d_]++")
_NEXT_WORD = re.compile(r"(?: ?[(/&._-] ?| )([^\W\d_]++|[0-9]{1,2}(?= ?:))")
_COLON = re.compile(r"""[).'"]?(?: ?\([^()]{1,15}\))? *+[:=]""")
_GAP = r"[).]?(?: ?\([a-z]{2,12}\))?(?:[ \t|,;]*+(?:[-–—] )?|-(?=[0-9]{2}|[4-9]))"
_NUMBER_NEXT = re.compile(rf"{_GAP}(?=[(\[]?[+−–-]?[0-9])", re.IGNORECASE)
_HYPHENED = re.compile(r"-(?=[0-9]{2}|[4-9])")  # "Agi-15", as no modifier is that low
_DIE_NEXT = re.compile(rf"{_GAP}(?=\(?[0-9]?d[0-9])", re.IGNORECASE)
_WORDS_NEXT = re.compile(r"[ \t|,;]++(?:[-–—] )?(?=\S)")
_WALL = re.compile(r"(?:[;|\t•·]|  ) *$")
_BREAK = re.compile(r"(?:[,;|/\t(\[{•·–—]|[.:-] |  )[ '\"]*$")
_AFTER_NUMBER = re.compile(r"[0-9)\]'’] *$")
_ORDINAL = re.compile(r"(?:[0-9](?:st|nd|rd|th)[ -]?|[0-9]-)$", re.IGNORECASE)
_ANY_LABEL = re.compile(r"[\w -]{0,24}+:")
_NUMBER_FIRST = re.compile(
    r"""
    (?<![\w+/(-])
    (?P<value> [0-9]{1,3} (?:/[0-9]{1,3})? (?:\ \([+-]?[0-9]\))? )  # 4, 4/6, or 15 (+1)
    \ ? (?P<label> [A-Za-z]++ (?:\ [Pp]oints)? )  # hp, or hit points
    """,
    re.VERBOSE,
)
_NUMBER_AFTER = re.compile(r"(?: is| of| was)?[ :=(|\t]{0,9}[0-9]")
_END_OF_ITEM = re.compile(r" *+(?:$|[,;|/.)\t])|  ")
_BULLET = re.compile(r"\s*+(?:(?P<number>[0-9]{1,2}\))|[0-9]{1,2}\.|[-–*+] |[•·◦▪‣■●\uf000-\uf8ff])")
_END_OF_FIGURE = r"""(?x:
    [,;] (?! \ ? (?: [0-9] | d[0-9] | max | current | table | rating | [^,;0-9]*\([#]{1,2}\) ) )
    | \. (?:\ |$) | [|•]
    | (?: (?<=d[468]) | (?<=d1[02]) ) \ (?= [a-z][a-z\ ]{2,30} \ d[0-9] )  # Fighting d6 Stealth d10
    | (?<=[0-9]) \ (?! (?:on\ )? table ) (?= [^\W\d]++ \ [^0-9(]*+ (?:$|,) )  # a page's next column
)"""
_FULL_LINE = 30  # a shorter one has not been wrapped


@dataclass(frozen=True, slots=True)
class Entry:
    """A label and its value."""

    label: Label
    value: str
    has_colon: bool
    text: str  # as written, with its label


@dataclass(frozen=True)
class Line:
    """A line of text, cut into its entries."""

    number: int
    written: str  # with its bullet or number
    text: str
    lead: str  # the words before the first label
    entries: list[Entry]
    gap_above: bool
    gap_below: bool


class _Mark(NamedTuple):
    start: int
    end: int  # where the value starts
    label: Label
    has_colon: bool


def split_line(line: str, labels: Labels) -> tuple[str, list[Entry]]:
    """Returns the words before the first label, and each label with its value."""
    line = _put_labels_first(line, labels)
    marks: list[_Mark] = []
    for word in _WORD.finditer(line):
        last = marks[-1] if marks else None
        if (not last or word.start() >= last.end) and (mark := _find_mark(line, word, last, labels)):
            marks.append(mark)
    starts = [*(mark.start for mark in marks), len(line)]
    entries = [
        Entry(label, _trim_value(line[value:end], label), has_colon, line[start:end].strip())
        for (start, value, label, has_colon), end in zip(marks, starts[1:], strict=True)
    ]
    return line[: starts[0]].strip(), entries


def keys_mentioned(text: str, labels: Labels) -> set[str]:
    """Returns the keys that we keep whose labels stand next to a number, anywhere in the text."""
    text = _put_labels_first(text, labels)
    return {
        label.key
        for word in _WORD.finditer(text)
        for label, end in list(_labels_at(text, word, labels))[-1:]
        if label.is_kept and label.shape is Shape.NUMBER and _NUMBER_AFTER.match(text, end)
    }


def _labels_at(line: str, word: re.Match[str], labels: Labels) -> Iterator[tuple[Label, int]]:
    """Yields each label that starts at the word, and where it ends. The longest comes last."""
    spelling, end = word[0].lower() if word[0].isascii() else squeeze(word[0]), word.end()
    while spelling in labels.starts:
        if spelling in labels.by_spelling:
            yield labels.by_spelling[spelling], end
        if not (more := _NEXT_WORD.match(line, end)):
            return
        spelling, end = spelling + more[1].lower(), more.end()


def _find_mark(line: str, word: re.Match[str], last: _Mark | None, labels: Labels) -> _Mark | None:
    start = word.start()
    for label, end in reversed(list(_labels_at(line, word, labels))):
        if (mark := _mark_if_followed(line, start, end, label)) and _may_follow(line, mark, last):
            return mark
    if last and last.label.shape is not Shape.PROSE and (unknown := _ANY_LABEL.match(line, start)):
        before = line[last.end : start]
        is_inner = word[0].lower() in _PARTS_OF_A_VALUE or last.label.key in COMMON_LISTS
        # Where line ends were lost, a list's last item stands straight before the next label.
        endings = (labels.find(" ".join(unknown[0].split()[-count:])) for count in (1, 2))
        is_inner |= last.label.is_games_own and any(
            e and e.is_games_own and e.field and not e.field.has_maximum for e in endings
        )
        is_parted = _WALL.search(before[-9:]) or before.rstrip().endswith(",")
        if is_parted and not (is_inner or has_open_bracket(before)):
            return _Mark(start, unknown.end(), _UNKNOWN, True)
    return None


def _mark_if_followed(line: str, start: int, end: int, label: Label) -> _Mark | None:
    """Returns a mark for the label if a colon or the right sort of value follows it."""
    if colon := _COLON.match(line, end):
        # "Will: Str 9" starts with a name.
        may_be_name = end - start <= len("Will") if label.is_games_own else not label.is_kept
        is_sure = not may_be_name or label.shape is not Shape.NUMBER
        is_number = is_sure or _NUMBER_NEXT.match(line, colon.end()) or _DIE_NEXT.match(line, colon.end())
        is_label = is_number or start or colon.end() == len(line)
        return _Mark(start, colon.end(), label, True) if is_label else None
    if label.is_games_own and label.shape.is_figure:
        gap = _NUMBER_NEXT.match(line, end) or _DIE_NEXT.match(line, end)
    elif label.shape is Shape.NUMBER:
        gap = _HYPHENED.match(line, end) or _NUMBER_NEXT.match(line, end)
    else:
        gap = (_DIE_NEXT if label.shape is Shape.DIE else _WORDS_NEXT).match(line, end)
    if gap and gap[0] == " " and _is_prose(line[start:end], label, line[gap.end() : gap.end() + 200]):
        return None
    return gap and _Mark(start, gap.end(), label, False)


def _is_prose(written: str, label: Label, rest: str) -> bool:
    """Whether words with no colon only start like a label, as "Knight of Cups" and "Class act" do."""
    if not label.is_kept or label.shape.is_figure or "occupation" in written.lower():
        return False
    if label.shape is Shape.LIST and not label.is_games_own:
        return not re.search(r"d[0-9]", rest)
    if label.key == "name" and "name" not in written.lower():
        return True
    first = re.split(r"[^\w]", rest)[0]
    return written[0].isupper() and first.islower() and not (is_class(first) or is_occupation(first))


def _may_follow(line: str, mark: _Mark, last: _Mark | None) -> bool:
    """Whether the mark starts a new entry, and is not just a word in the one before."""
    before = line[last.end if last else 0 : mark.start]
    tail, is_figure = before[-9:], mark.label.shape.is_figure
    is_phrase = not mark.has_colon and line[mark.start : mark.end].rstrip(" .").isalpha()
    is_in_list = last is not None and last.label.is_games_own and last.label.shape is Shape.LIST
    if mark.label.key == "level" and is_phrase and (last is None or is_in_list or _ORDINAL.search(tail)):
        return False  # part of a heading, or a spell's
    if mark.label.field and mark.label.field.bare and has_open_bracket(before):
        return False  # "High Priest (WC): Parry 6"
    if last is None:
        return not before.strip() or mark.has_colon or is_figure or bool(_BREAK.search(tail))
    if not before.strip():
        return mark.has_colon or (is_figure and last.label.shape is Shape.LIST and not last.label.is_kept)
    if has_open_bracket(before) and last.label.key != "name":
        return False
    if last.label.is_games_own and mark.label.field and mark.has_colon:
        return last.label.shape is not Shape.PROSE or not is_figure  # whose "Size 1:" names an ability
    if last.label.shape is Shape.PROSE:
        return mark.has_colon and bool(_WALL.search(tail))
    if _BREAK.search(tail) or _AFTER_NUMBER.search(tail):
        is_open_ended = last.label.shape is Shape.LIST or (last.has_colon and last.label.shape is Shape.WORDS)
        return mark.has_colon or is_figure or not is_open_ended or bool(_WALL.search(tail))
    if last.label.shape is Shape.LIST:
        return mark.has_colon and not last.label.is_kept
    is_same = last.label.is_games_own and mark.label == last.label  # "Armor: Plate armor (6)"
    return mark.has_colon or (mark.label.shape is Shape.NUMBER and not is_same)


def _trim_value(value: str, label: Label) -> str:
    value = value.strip(" \t,;|/•·").rstrip(" ([{–—").removesuffix(" -")
    if value.count(")") + value.count("]") > value.count("(") + value.count("["):
        value = value.rstrip(".:").removesuffix(")").removesuffix("]")
    if label.shape is Shape.NUMBER and "{" not in value:
        value = value.rstrip("}")
    if label.shape is Shape.WORDS:
        value = re.split(r"[\t|]", value)[0].strip()
    return value


def _put_labels_first(line: str, labels: Labels) -> str:
    """Turns "4 hp" and "9 Str 15 Agi" round, which would else give each label the next one's number."""
    runs: list[list[re.Match[str]]] = []
    for pair in _NUMBER_FIRST.finditer(NOTE_LABEL.split(line, maxsplit=1)[0]):
        label = labels.find(pair["label"])
        if label and label.shape is Shape.NUMBER and label.key != "level":
            if not runs or line[runs[-1][-1].end() : pair.start()] != " ":
                runs.append([])
            runs[-1].append(pair)
    for run in reversed(runs):
        start, end = run[0].start(), run[-1].end()
        before = line[max(0, start - 20) : start]
        is_labelled = any(labels.find(word) for word in re.findall(r"([A-Za-z]+)[ :=]*$", before))
        is_followed = re.match(r"[ \t|,;]*+[+−-]?[0-9]++(?! ?[A-Za-z]| \()", line[end : end + 20])
        if _END_OF_ITEM.match(line, end) and not is_labelled and not is_followed:
            line = line[:start] + " ".join(f"{pair['label']} {pair['value']}" for pair in run) + line[end:]
    return line


def values_in_lines(
    lines: Iterable[Line], asides: Container[int], loose: Callable[[Line], None], *, with_common: bool
) -> list[Written]:
    """Returns the values of the game's own fields. A list may run on under its label.

    `loose` is given each line that has no values, or whose number is in `asides`.
    """
    written: list[Written] = []
    opener: Line | None = None
    above = ""
    for line in lines:
        has_values = any(entry.label.field or entry.label.is_kept for entry in line.entries)
        if opener and runs_on(opener, above, line):
            key, text = written.pop()
            written.append((key, text + _separator(opener, above, line) + _item_text(line)))
        elif line.number in asides or not has_values:
            loose(line)
            opener = None
        else:
            for entry in line.entries:
                written += _entry_values(entry.label, entry.value, with_common)
            opener = line if opens_list(line) else None
        above = line.written.rstrip()
    return written


def opens_list(line: Line) -> bool:
    last = line.entries[-1].label if line.entries else None
    return last is not None and last.is_games_own and last.shape in (Shape.LIST, Shape.PROSE)


def runs_on(opener: Line, above: str, line: Line) -> bool:
    """Whether the line carries on the list that `opener` began."""
    if _BULLET.match(line.written) and not _BULLET.match(opener.written):
        return True
    if line.gap_above:
        return False
    is_prose = opener.entries[-1].label.shape is Shape.PROSE
    if line.entries and not line.lead:
        first = line.entries[0]
        is_item = first.label.shape.is_figure and first.label.field and first.label.field.gives
        if is_prose:
            return not (first.has_colon and first.label.field)
        if first.has_colon or first.label.shape.is_figure:
            return bool(is_item) and not opener.entries[-1].value
    return is_prose or not opener.entries[-1].value or _is_wrapped(above, line.text)


def _entry_values(label: Label, value: str, with_common: bool) -> Iterator[Written]:
    if label.field is None:
        return
    if not label.is_games_own:  # a common field's text may hold one of a game's own fields
        yield from label.field.gives(value, {}) if label.field.gives else ()
        yield from [(label.key, value)] if with_common else ()
    elif label.shape.is_figure:  # "Fighting d6, Notice d6"
        first, *rest = split_outside(_END_OF_FIGURE, value) or [""]
        yield label.key, first
        yield from ((UNLABELLED, piece) for piece in rest)
    else:
        yield label.key, value


def _is_wrapped(above: str, below: str) -> bool:
    is_open = has_open_bracket(above) or below.count(")") > below.count("(")
    is_cut = (len(above) >= _FULL_LINE or ("," in above and "," in below)) and not above.endswith(".")
    goes_on = is_cut or below[:1].islower() or below.startswith("(")
    return is_open or above.endswith(",") or (goes_on and not re.match(r"[\w ]{1,30}:", below))


def _separator(opener: Line, above: str, line: Line) -> str:
    if _BULLET.match(line.written):
        return "\n"
    is_one_to_a_line = not opener.entries[-1].value and opener.entries[-1].label.shape is Shape.LIST
    is_new = above.endswith(")") or is_one_to_a_line
    return " " if has_open_bracket(above) or (_is_wrapped(above, line.text) and not is_new) else "\n"


def _item_text(line: Line) -> str:
    """Returns a list's item with any number in front, which may be a spell's level."""
    bullet = _BULLET.match(line.written)
    return f"{bullet['number']} {line.text}" if bullet and bullet["number"] else line.text


def values_in_option(text: str, labels: Labels) -> list[Written]:
    """Returns the values in one typed line, as in "Str 13, Ref +2". A list runs to a semicolon or a label."""
    written: list[Written] = []
    for clause in split_outside(r"[;\n]", text):
        listing: SheetField | None = None
        for piece in split_outside(",", clause):
            lead, entries = split_line(piece, labels)
            if (
                (first := labels.find(piece.partition(" ")[0]))
                and first.is_games_own
                and not (entries or listing)
            ):
                lead, entries = split_line(piece.replace(" ", ": ", 1), labels)  # "Armor Chainmail (4)"
            if entries and not lead and all(entry.label.field or entry.label.is_kept for entry in entries):
                written += [(entry.label.key, entry.value) for entry in entries]
                last = entries[-1]
                is_in_words = last.label.is_games_own and re.match(r"[^\W\d]{3}.*[0-9]", last.value)
                listing = last.label.field if last.label.shape is Shape.LIST or is_in_words else None
            elif listing and (listing.is_common or not labels.field_taking(piece)):
                written[-1] = listing.key, f"{written[-1][1]}, {piece}"
            else:
                written.append((UNLABELLED, piece))
                listing = None
    return written
