"""DCC stat blocks, as they come out of a PDF, a blog or a paste that has lost its line ends."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

from bot.importers.dcc.stats import SENTENCE_END, Found, find_stats, first_label, mask_of, read_stat
from bot.importers.foe_lists import (
    BULLET,
    MAX_LIST,
    TITLE,
    is_foe_name,
    is_marked,
    read_bracket,
    read_entry,
    split_entries,
)
from bot.importers.foes import MAX_FOES, MAX_HEADING, Draft, FoeRead, read_name_and_count
from bot.importers.labels import Labels
from bot.importers.text import at
from bot.rules.names import BRACKET, masked, quoted, split_outside, tidy
from bot.rules.refusal import Refusal

MAX_STATS = 20 * MAX_FOES
MAX_LINES_ABOVE = 12
MAX_SENTENCES = 500  # between two blocks; more are left out unread
_EXAMPLE = "Orcs (3): Init +1; Atk club +1 melee (1d4); AC 11; hp 5 each"
_TYPESETTING = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "：": ":", "；": ";"}
    | dict.fromkeys("\xad\u200b*`", "")
)
_LINE_START = re.compile(r"^ ?(?>(?:[>•] ?|- (?=[^\W\d]))*)| $|__", re.MULTILINE)
_LAST_CAPITALS = re.compile(r" (?=[A-Z])(?>(?:[A-Z][\w’'-]*+ )*)(?:[a-z][\w’'-]*+ ){0,2}(?:\(#*+\) )?$")
_Run = list[Found]
_ALIGNMENT = r"(?:lawful|neutral|chaotic|unaligned|any[ ]alignment)(?:[ ](?:good|evil|neutral))?"
_SIZE = r"(?:tiny|small|medium|large|huge|gargantuan|colossal)"
_KIND = r"""(?x:
    (?: humanoid | beast | animal | un-?dead | monstrosity | construct | fiend | demon | dragon | giant | ooze
      | plant | fey | elemental | aberration | celestial | monster | vermin )
    (?: \ \( [a-z ,]*+ \) )?  # humanoid (goblin)
)"""
_DESCRIPTION = re.compile(
    rf"""
    (?: ^ | [ ,;(]++ )
    (?: {_SIZE} (?:\ {_KIND})? [,;]? \ {_ALIGNMENT}  # Large beast, chaotic
      | {_ALIGNMENT} [,;]? \ {_SIZE} (?:\ {_KIND})?  # Chaotic large beast
    ) \)? $
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SUBHEADING = re.compile(
    rf"""
    (?: {_SIZE} (?:\ {_KIND})? | {_ALIGNMENT}  # Large beast, or Chaotic evil
      | defen[cs]es? | offen[cs]e | stat(?:istic)?s | stat\ block
      | combat | actions | attacks | abilities | saves | traits
    ) :?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ABOUT_IT = re.compile(
    rf"""
    (?: size | type | level | xp | cr | morale | source | description
      | habitat | senses | frequency | treasure )
    (?: \ ?: | \ [0-9] )  # XP 20
    # Demon, chaotic
    | {_SIZE} \ .{{0,40}} \b{_ALIGNMENT} \)?$ | {_ALIGNMENT},?\ {_KIND}$ | {_KIND},\ {_ALIGNMENT}$
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NAME_LABEL = re.compile(r"(?:^|(?<=\. ))(?:name|monster|creature) ?: ?|^[0-9]{1,2}\) ", re.I)
_UNKNOWN_FIELDS = re.compile(r":[^.]*+$")
_RUNS_ON = re.compile(r"(?:[,-]|\b(?:of|the|and|in|with))$", re.I)
_DECORATION = "#>•_-–—:;,.|= "
_END = re.compile(rf"\n|{SENTENCE_END}")
_LOOSE_COUNT = re.compile(r"^[0-9]{1,2} (?![cseg]p\b)[^\W\d]|\w \([0-9]{1,2}\)$|[a-z] x [0-9]{1,2}$", re.I)


class _Heading(NamedTuple):
    above: str  # prose, or other foes
    text: str
    skipped: list[str]  # between the name and the stats


class Page:
    """A text, and the stat blocks that are found in it."""

    def __init__(self, text: str) -> None:
        text = re.sub(r"[^\S\n]{2,}|[^\S\n ]", " ", text.translate(_TYPESETTING))
        self.text = _LINE_START.sub("", text)
        self.mask = mask_of(self.text)
        self.stats = list(islice(find_stats(self.text, self.mask), MAX_STATS + 1))
        runs: list[_Run] = []
        for found in self.stats:
            if not runs or self._starts_anew(runs[-1], found):
                runs.append([])
            runs[-1].append(found)
        self.blocks = [run for run in runs if self._is_block(run)]

    @property
    def is_no_list(self) -> bool:
        """Whether the text can't be a list, which brackets its attacks and starts no line with a label."""
        return any(f.stat.in_blocks or self._char_before(f) == "\n" for block in self.blocks for f in block)

    def read(self, labels: Labels) -> tuple[list[FoeRead], list[str]]:
        """Returns the foes, and the sentences that were left out."""
        if len(self.blocks) > MAX_FOES or len(self.stats) > MAX_STATS:
            raise Refusal(f"That has more than {MAX_FOES} stat blocks. Send only this fight's.")
        for block, following in pairwise(self.blocks):
            self._give_back_name(block, following)
        foes: list[FoeRead] = []
        left_out: list[str] = []
        position = 0
        for block in self.blocks:
            heading = _find_heading(self.text[position : block[0].start])
            listed, prose = _read_between(heading.above, self._line_number(position), labels)
            with at(f"line {self._line_number(block[0].start)}"):
                foes += [*listed, self._read_foe(heading, block, labels)]
            left_out += [sentence for sentence in prose if sentence.strip("# ") != heading.text]
            position = block[-1].end
        listed, prose = _read_between(self.text[position:], self._line_number(position), labels)
        return foes + listed, left_out + prose

    def _line_number(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1

    def _char_before(self, found: Found) -> str:
        return self.mask[max(0, found.start - 2) : found.start].rstrip(" ")[-1:]

    def _starts_anew(self, run: _Run, found: Found) -> bool:
        between = self.mask[run[-1].end : found.start][-1000:]
        is_repeat = not found.stat.repeats and any(other.stat is found.stat for other in run)
        is_closed = run[-1].stat.key == "al" and between.startswith(".")
        if not re.search(r"[^\W\d_]", between):
            is_unparted = run[-1].stat.value is None and not between.strip(": ")
            return is_repeat and (is_closed or is_unparted or "\n" in between or found.stat.key == "init")
        *earlier, last = re.split(rf"[;,|\n]|{SENTENCE_END}", between.rstrip("\n "))
        if is_repeat or is_closed:
            return True
        if _SUBHEADING.fullmatch(last := last.strip()) or not last:
            return not last and ":" in between and found.stat.key == "atk" and _has_stat(run, "atk")
        if ":" in last:  # a heading, or a stat that we don't know
            return last.endswith(":")
        if self._char_before(found) == "\n":
            return "\n" in between.rstrip() and is_foe_name(last) and not re.search("[0-9]$", last)
        return bool(earlier) or (last[0].isupper() and not last.isupper())

    def _is_block(self, run: _Run) -> bool:
        """Whether the stats are a foe's, and not prose such as "the door has AC 15 and 20 hp"."""
        keys = {found.stat.key for found in run if re.search("[0-9]", self.text[found.value : found.end])}
        if len(run) == 1:  # prose would spell "Atk" out
            is_terse = bool(keys) and self.text[run[0].start : run[0].value].lower().startswith("atk")
            return _has_stat(run, "atk") and (self._char_before(run[0]) == ":" or is_terse)
        is_set_apart = self._char_before(run[0]) in (":", "\n", "")
        is_plain = len(run) > 2 or is_set_apart or _has_stat(run, "atk") or _has_stat(run, "init")
        return is_plain and bool(keys & {"init", "ac", "hp", "hd", "atk", "act"})

    def _give_back_name(self, block: _Run, following: _Run) -> None:
        """Ends free text before the next foe's name, as in "SP flies Mud crab: Init +1"."""
        last = block[-1]
        if last.stat.value is None and not self.text[last.end : following[0].start].strip(": "):
            value = self.mask[last.value : last.end].rstrip(": ") + " "
            if name := _LAST_CAPITALS.search(value, max(0, len(value) - 80)):
                block[-1] = last._replace(end=last.value + name.start())

    def _read_foe(self, heading: _Heading, block: _Run, labels: Labels) -> FoeRead:
        if not heading.text:
            raise Refusal(f"This stat block has no name. Put one in front, like {_EXAMPLE}.")
        draft = Draft(labels, is_copied=True)
        for text in heading.skipped:
            draft.caveats.leave_out(text)
        for found in block:
            rest = self.text[found.end : found.limit] if found is not block[-1] else ""
            goes_on = found.stat.value is None and ("\n" not in rest.rstrip() or rest.rstrip()[-1:] == ";")
            pieces = [piece.strip() for piece in rest.split(";")]
            if (others := [piece for piece in pieces if not (piece and draft.take(piece))]) != pieces:
                rest, goes_on = "; ".join(others), False
            end = found.limit if rest and goes_on else found.end
            read_stat(draft, found.stat, self.text[found.value : end])
            if not goes_on and re.search("[0-9]", rest) and (found.stat.read or ";" in rest.strip("; \n")):
                draft.caveats.leave_out(rest.strip(" ;,.\n"))
        read_name_and_count(draft, _without_stats(draft, heading.text))
        return draft.finish()


def looks_like_stat_blocks(text: str) -> bool:
    return any(_has_stat(block, "atk") for block in Page(text).blocks)


def _has_stat(run: _Run, key: str) -> bool:
    return any(found.stat.key == key for found in run)


def _without_stats(draft: Draft, heading: str) -> str:
    """Moves the stats in a heading such as "Grak (ogre, hp 22)" into the draft, and returns the rest."""
    for bracket in reversed(list(re.finditer(BRACKET, masked(heading)))):
        inside = heading[bracket.start() + 1 : bracket.end() - 1]
        if first_label(inside) is None:
            continue
        pieces = split_outside(r"[,;](?! ?[0-9]++(?:,|$| and))", inside)
        kept = [piece for piece in pieces if not re.search("[0-9]", piece)]
        stats = ", ".join(piece for piece in pieces if piece not in kept)
        with draft.caveats.or_left_out(stats):
            read_bracket(draft, stats)
        remark = f"({', '.join(kept)})" if kept else ""
        heading = heading[: bracket.start()] + remark + heading[bracket.end() :]
    return tidy(heading)


def _find_heading(before: str) -> _Heading:
    """Finds a block's name and count: the last sentence before its stats, or a line above them."""
    lines = before.rstrip().split("\n")
    skipped: list[str] = []
    line = _strip_descriptions(lines.pop(), skipped)
    while lines and len(skipped) < MAX_LINES_ABOVE and _is_no_name(line, lines, before):
        skipped += [line] if line and not _SUBHEADING.fullmatch(line) else []
        line = _strip_descriptions(lines.pop(), skipped)
    if lines and _is_wrapped(lines[-1], line):
        above = lines.pop()
        line = above + ("" if above.endswith("-") else " ") + line
    mask = masked(line)
    start = max((end.end() for end in re.finditer(rf"(?:{SENTENCE_END}|;) ", mask)), default=0)
    start = max(start, len(line) - MAX_HEADING)
    others, name = _split_off_other_foes(tidy(line[start:]).strip(_DECORATION))
    is_wordy = sum(word.islower() for word in name.split()) > 3 and not before.rstrip().endswith(":")
    is_prose = is_wordy and not (is_foe_name(line[start:]) or is_marked(name))
    name = "" if is_prose else name  # which players would see
    return _Heading("\n".join([*lines, line[:start] + others]), name, skipped)


def _strip_descriptions(line: str, skipped: list[str]) -> str:
    """Returns the line without what stands between the name and the first stat that we know."""
    line = _NAME_LABEL.sub("", line.strip())
    if line.endswith(";") and (unknown := _UNKNOWN_FIELDS.search(masked(line), max(0, len(line) - 100))):
        skipped.append(line[unknown.start() :].strip(": ;"))
        line = line[: unknown.start()]
    line = line.rstrip(":;,|-–— ")
    description = _DESCRIPTION.search(line, max(0, len(line) - MAX_HEADING))
    return line[: description.start()] if description else line


def _is_no_name(line: str, lines: list[str], before: str) -> bool:
    if not line.strip(_DECORATION):
        return True
    is_above = any(is_foe_name(above.strip(_DECORATION)) for above in lines[-MAX_LINES_ABOVE:])
    if not is_above or before.rstrip().endswith(f"{line}:"):
        return False
    is_sentence = len(line.split()) > 3 and (line.endswith((".", "!", "?")) or len(line) > 60)
    return is_sentence or bool(_SUBHEADING.fullmatch(line) or _ABOUT_IT.match(line))


def _is_wrapped(above: str, below: str) -> bool:
    if not above.strip(_DECORATION) or above.endswith((".", "!", "?", ":")) or ";" in above:
        return False
    if below.startswith("(") or below.count(")") > below.count("("):
        return True
    starts_midway = below[:1].islower() and not above.isupper()
    return not is_marked(above) and (starts_midway or bool(_RUNS_ON.search(above)))


def _split_off_other_foes(heading: str) -> tuple[str, str]:
    """Splits listed foes off a heading, as in "Orcs x3, Mud crab" but not "Sezrekan, the mad"."""
    *others, last = split_entries(heading) or [""]
    if not any(map(is_marked, others)):
        return "", heading
    if last.startswith("the ") and not is_marked(others[-1]) and len(split_outside(",", heading)) > 2:
        last = f"{others.pop()}, {last}"
    return ", ".join(others) + ";", last


def _read_between(text: str, first_line: int, labels: Labels) -> tuple[list[FoeRead], list[str]]:
    """Returns the foes that the text between blocks lists, and the sentences that are left out."""
    foes: list[FoeRead] = []
    left_out: list[str] = []
    is_in_prose = False
    for offset, sentence in _sentences(text):
        listed = split_entries(sentence) if len(sentence) <= MAX_LIST else []
        is_in_prose |= bool(left_out) and text[offset - 1] != "\n"  # it follows prose on its line
        stands_alone = not is_in_prose and not sentence.endswith((".", "!", "?"))
        if not _is_list(listed, stands_alone=stands_alone):
            left_out.append(sentence)
            is_in_prose = not sentence.endswith((".", "!", "?", ":")) and not is_foe_name(sentence)
            continue
        line = first_line + text.count("\n", 0, offset)
        for entry in listed:
            with at(f"line {line}, {quoted(entry)}"):
                foes.append(read_entry(entry.rstrip("."), labels))
    return foes, left_out


def _sentences(text: str) -> list[tuple[int, str]]:
    ends = [end.end() for end in islice(_END.finditer(masked(text)), MAX_SENTENCES)]
    found = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        sentence = tidy(text[start:end][: MAX_LIST + 1]).lstrip(".,;| ").removeprefix("and ")
        if re.search(r"[^\W\d_]", sentence):
            found.append((start, sentence.partition(" ")[2] if BULLET.match(sentence) else sentence))
    return found


def _is_list(listed: list[str], *, stands_alone: bool) -> bool:
    """Whether the entries are foes, which takes a count or stats. A bare name may be a title."""
    names = [entry[: first_label(entry)].rstrip(":,. ") for entry in listed]
    if not all(is_foe_name(name) and not TITLE.match(name) for name in names):
        return False
    return any(map(is_marked, listed)) or (stands_alone and any(map(_LOOSE_COUNT.search, listed)))
