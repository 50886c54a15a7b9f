"""Stat blocks that are laid out as a typed sheet is: a name, perhaps prose, then labels and values."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.importers import foe_lists
from bot.importers.foes import MAX_HEADING, NUMBERED, Draft, FoeRead, check_how_many, read_name_and_count
from bot.importers.labels import Labels, label_for
from bot.importers.lines import Entry, Line, opens_list, runs_on, values_in_lines
from bot.importers.markup import read_lines
from bot.importers.text import at, has_open_bracket
from bot.importers.values import SIDEWAYS
from bot.rules.game.fields import Shape
from bot.rules.names import quoted, tidy
from bot.rules.refusal import Refusal

_UNFINISHED = re.compile(r",$|^[^:0-9]*(?: [a-z]+){3}$")
_MARK_OF_A_FOE = re.compile(
    r"""
    \ [x×]\ ?[0-9]+ (?:$|[,\ ])  # Rats x6
    | \( (?!range|damage|skill) (?:[a-z]+\ ){1,2} [0-9]  # (hp 5), but not a weapon's (Range 12/24/48)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MAY_BE_NAME = re.compile(r"[A-Z][\w’'-]*:?(?: [A-Z][\w’'-]*:?){0,4}(?<!:)(?=$| [-–—] | \()")
_MARK_BY_A_NAME = re.compile(r"^[\s_#]*([^\w\s#])|^[^:*]*[\w)] ?(\*)")
_NAME_BEFORE_PROSE = re.compile(
    r"""
    (?P<name> (?: (?:[A-Z★☆(][^\ .]*|of|the|x[0-9]+) \ ){1,6} )  # Fen Strider
    (?= [A-Z][\w’']*,? \ [a-z] )  # These hunters wait in the reeds.
    """,
    re.VERBOSE,
)


def read_labelled_blocks(text: str, labels: Labels) -> tuple[list[FoeRead], list[str]] | None:
    """Returns the foes and what was left out, or None if no own field stands outside brackets."""
    lines = read_lines(text, labels)
    if not any(entry.label.is_games_own for line in lines for entry in _stats(line)):
        return None
    blocks = list(_split_blocks(lines))
    check_how_many(len(blocks))
    foes: list[FoeRead] = []
    left_out: list[str] = []
    for above, heading, body in blocks:
        foes += _read_listed(above, labels, left_out)
        with at(f"line {body[0].number}"):
            foes += _read_block(heading, body, labels, left_out)
    foes += _read_listed([line for line in lines if line.number > body[-1].number], labels, left_out)
    return foes, left_out


def _stats(line: Line) -> list[Entry]:
    """Returns the line's stats, less any in a list's brackets or in a name such as "Gear Golem"."""
    if has_open_bracket(line.lead):
        return []
    if line.lead and not line.lead.endswith(":") and _is_sentence(line.text) and ":" not in line.text:
        return []
    if line.lead and line.entries and NUMBERED.match(line.text, line.text.find(line.entries[0].text)):
        return []
    known = (entry for entry in line.entries if entry.label.field or entry.label.key == "name")
    return [entry for entry in known if entry.has_colon or _is_figure(entry)]


def _is_figure(entry: Entry) -> bool:
    shape = entry.label.shape
    return shape is Shape.NUMBER or (shape is Shape.DIE and "d" in entry.value[:2].lower())


def _split_blocks(lines: list[Line]) -> Iterator[tuple[list[Line], list[Line], list[Line]]]:
    """Yields, for each block, the other lines before it, the lines that name it, and its stats."""
    starts: list[int] = []
    seen: set[str] = set()
    opener: Line | None = None
    for index, line in enumerate(lines):
        if opener and runs_on(opener, lines[index - 1].written.rstrip(), line):
            continue
        keys = {e.label.key for e in _stats(line) if e.label.shape.is_figure or e.label.key == "name"}
        opener = line if opens_list(line) else None
        if not _stats(line):
            continue
        if line.lead and starts and not (keys & seen and _is_title(line.lead.rstrip(":,|-– "))):
            continue  # a trait that mentions a number
        if not starts or keys & seen or (keys and _is_under_new_name(lines, index)):
            starts.append(index)
            seen = set()
        seen |= keys
    floors = [0, *(_line_after_stats(lines, start, following) for start, following in pairwise(starts))]
    tops = [_heading_start(lines, floor, start) for floor, start in zip(floors, starts, strict=True)]
    limits = [*tops[1:], len(lines)]
    ends = [_block_end(lines, start, limit) for start, limit in zip(starts, limits, strict=True)]
    for done, top, start, end in zip([0, *ends], tops, starts, ends, strict=False):
        yield lines[done:top], lines[top:start], lines[start:end]


def _is_under_new_name(lines: list[Line], index: int) -> bool:
    above = lines[index - 1]
    return above.gap_above and not _stats(above) and _is_title(above.text) and not lines[index].gap_above


def _line_after_stats(lines: list[Line], start: int, following: int) -> int:
    """Returns the first line under a block's last stats, from which the next name may stand."""
    return 1 + max(index for index in range(start, following) if index == start or _stats(lines[index]))


def _heading_start(lines: list[Line], floor: int, start: int) -> int:
    """Returns where a block's heading starts. A rank or a kind may stand under the name."""
    if lines[start].lead:
        return start
    titles = [
        index
        for index in range(floor, start)
        if _is_title(lines[index].text, None if lines[index].gap_above else lines[index - 1])
    ]
    if not titles:  # "Treasure Golem" or "STAGE II: HUNTER" will do, where nothing is more like a name
        titles = [index for index in range(floor, start) if _MAY_BE_NAME.match(lines[index].text)][-1:]
    top = titles[-1] if titles else start
    while top - 1 in titles and _is_subtitle(lines, top):
        top -= 1
    return top


def _is_subtitle(lines: list[Line], index: int) -> bool:
    """Whether a title belongs to the one above. A name in capitals or under a page's head does not."""
    line = lines[index]
    is_under_page_head = index > 1 and lines[index - 2].text.isdigit()
    is_own_name = (line.text.isupper() and not label_for(line.text)) or re.search(
        r"[x×(][0-9]+\)?$", line.text
    )
    is_under_a_foe = foe_lists.is_marked(lines[index - 1].text)
    return not (line.gap_above or is_under_a_foe or is_under_page_head or is_own_name)


def _block_end(lines: list[Line], start: int, limit: int) -> int:
    """Returns where a block ends. It takes in all that follows, up to foes that are listed after it."""
    is_listed = (n for n in range(start + 1, limit) if _is_list(lines[n]) and not _stats(lines[n]))
    return next((n for n in is_listed if lines[n].gap_above or n == len(lines) - 1), limit)


def _is_title(text: str, above: Line | None = None) -> bool:
    if not foe_lists.is_foe_name(text) or len(text.split()) > 6 or foe_lists.TITLE.match(text):
        return False
    is_wrapped = text[0].islower() or text.endswith(",") or (above and _UNFINISHED.search(above.text))
    return not (is_wrapped or re.search(r"\bd[0-9]|^[0-9]+$", text, re.I))


def _is_sentence(text: str) -> bool:
    is_wordy = len(re.findall(r"\b[a-z]{2,}\b", text)) > 6
    return is_wordy or (text.endswith(".") and not foe_lists.is_foe_name(text[:-1]))


def _is_list(line: Line) -> bool:
    """Whether a line outside the blocks lists foes, which takes a count or a bracket of stats."""
    is_bulleted = line.written.strip() != line.text
    if not _MARK_OF_A_FOE.search(line.text):
        return False
    names = (entry.partition("(")[0] for entry in foe_lists.split_entries(line.text))
    return not is_bulleted and line.text[0].isalpha() and all(map(foe_lists.is_foe_name, names))


def _read_listed(lines: list[Line], labels: Labels, left_out: list[str]) -> Iterator[FoeRead]:
    for line in lines:
        if not _is_list(line):
            left_out.append(line.text)
            continue
        for entry in foe_lists.split_entries(line.text):
            with at(f"line {line.number}, {quoted(entry)}"):
                yield foe_lists.read_entry(entry, labels)


def _read_block(
    heading: list[Line], body: list[Line], labels: Labels, left_out: list[str]
) -> Iterator[FoeRead]:
    draft = Draft(labels, is_copied=True)
    heading = [line for line in heading if "(" in line.text or not draft.take(line.text)]
    title, *under = [line.text for line in heading] or [body[0].lead]
    if symbol := _MARK_BY_A_NAME.search(re.sub(r"\*\*|^\s*\*(?: |(.*)\*)", "", (*heading, *body)[0].written)):
        draft.take(symbol[1] or symbol[2])  # as a star marks a Wild Card
    name, note = (*re.split(" [-–—] ", title, maxsplit=1), "")[:2]
    if note and (draft.take(note) or not (note.istitle() or note.isupper() or foe_lists.is_marked(note))):
        title = name
        under += [piece for piece in re.split("[,;] ", note) if not draft.take(piece)]
    if body[0].entries[0].label.key == "name":
        title, under = body[0].entries[0].value, [line.text for line in heading]
    elif not heading:
        *others, title = _names_in(title, left_out) or [""]
        yield from (foe_lists.read_entry(other, labels) for other in others)
    left_out += under
    keys = [entry.label.key for entry in _stats(body[0]) if entry.label.shape.is_figure]
    if len(set(keys)) < len(keys):
        raise Refusal(
            "Several foes' numbers run together. Give each its own line, or put its numbers in brackets."
        )
    if any(1 < title.count(mark) == body[0].text.count(mark) for mark in ",;\t|"):
        raise Refusal(SIDEWAYS.format("foe"))

    def take_or_leave_out(line: Line) -> None:
        if line.entries or _is_sentence(line.text) or line.text[0].isdigit() or not draft.take(line.text):
            left_out.append(line.text)

    asides = {line.number for line in body[1:] if line.lead}
    draft.written += values_in_lines(body, asides, take_or_leave_out, with_common=True)
    title = draft.without_marks(foe_lists.take_own_fields(tidy(title[:MAX_HEADING]), draft))
    if not title:
        raise Refusal("This stat block has no name. Put one on the line above it.")
    read_name_and_count(draft, title)
    yield draft.finish()


def _names_in(lead: str, left_out: list[str]) -> list[str]:
    """Returns the names before the first label, where Discord has run a block's lines together."""
    lead = lead.rstrip(":,|-–— ")
    if _is_sentence(lead) and (found := _NAME_BEFORE_PROSE.match(lead)):
        left_out.append(lead[found.end() :])
        return [found["name"].strip()]
    listed = foe_lists.split_entries(lead)
    return listed if any(map(foe_lists.is_marked, listed[:-1])) else [lead]
