"""Purple Sorcerer's plain text, and characters typed in the same "Label: value" way."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.importers.facts import sheet_from
from bot.importers.labels import fact_for
from bot.importers.roster import Roster, check, checked, too_many
from bot.importers.text import at
from bot.rules.characters import MAX_CHARACTERS
from bot.rules.names import listed
from bot.rules.refusal import Refusal
from bot.rules.sheets import Sheet

MAX_MARKS = 40_000  # colons and brackets, of which a generated character has up to about 100
_ZERO_LEVEL = re.compile(r"0.?level\s++occupation\s*+:", re.IGNORECASE)
_UPPER_LEVEL = re.compile(
    r"(?:(?:lawful|neutral|chaotic)\s++)?([^():]{1,40})\(([0-9]{1,3})(?:st|nd|rd|th)?[\s-]level\)\.?",
    re.IGNORECASE,
)
# "|" is left out: it parts the generator's settings, which include "HP: normal".
_LABEL = re.compile(r"(?:^|[;,])\s*+(\w[\w\s-]{0,24}+)[:：]")
_MARKUP = re.compile(r"^[\s>#•*-]++|\*\*(?=:)|(?<=:)\*\*")
_ALWAYS_GENERATED = {"agility": "Agility", "luck": "Luck", "hp": "HP"}
_NEED_NO_OTHER = ("name", "level", "agility", "luck", "hp")


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    facts: list[tuple[str, str]]
    is_heading: bool
    gap_above: bool
    gap_below: bool


@dataclass(slots=True)
class _Block:
    line: int
    is_generated: bool = False
    facts: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)

    def add(self, line: _Line) -> None:
        for fact, text in line.facts:
            if fact in self.facts:
                raise Refusal(
                    f"Line {line.number}: The character at line {self.line} already has its {fact}. "
                    "Remove one, or put back the line that starts the next character."
                )
            self.facts[fact], self.lines[fact] = text, line.number


def read_generator_text(text: str) -> Roster | None:
    """None if the text is not of this kind."""
    lines = list(_lines(text))
    if any(line.is_heading for line in lines):
        return Roster(checked(map(_placed, _generated_blocks(lines))), "Purple Sorcerer text")
    if len({fact for line in lines for fact, _ in line.facts}) >= 2:
        return Roster(checked(map(_placed, _typed_blocks(lines))), "text")
    return None


def _lines(text: str) -> Iterator[_Line]:
    """The lines that say something that we keep."""
    if text.count(":") + text.count("：") + text.count(")") > MAX_MARKS:
        raise Refusal(f"That is too much text for one table. Send up to {MAX_CHARACTERS} characters' sheets.")
    lines = ["", *text.split("\n"), ""]
    for number, raw in enumerate(lines):
        if ":" not in raw and ")" not in raw and "：" not in raw:
            continue
        line = _MARKUP.sub("", raw).strip()
        heading = _heading(line)
        if facts := heading + list(_labelled(line)):
            gaps = not lines[number - 1].strip(), not lines[number + 1].strip()
            yield _Line(number, facts, bool(heading), *gaps)


def _heading(line: str) -> list[tuple[str, str]]:
    if _ZERO_LEVEL.match(line):
        return [("level", "0")]
    match = _UPPER_LEVEL.fullmatch(line.rstrip("*"))
    return [("class", match[1]), ("level", match[2])] if match else []


def _labelled(line: str) -> Iterator[tuple[str, str]]:
    labels = [(match, fact_for(match[1])) for match in _LABEL.finditer(line)]
    ends = [match.start() for match, _ in labels[1:]] + [len(line)]
    for (match, fact), end in zip(labels, ends, strict=False):
        if fact:
            yield fact, line[match.end() : end].strip().rstrip(";")


def _is_name(line: _Line) -> bool:
    return [fact for fact, _ in line.facts] == ["name"]


def _generated_blocks(lines: list[_Line]) -> list[_Block]:
    """People add a Name line above the heading, or anywhere below it."""
    blocks = [_Block(lines[0].number)]  # whatever is above the first heading
    name_above = None
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        if line.is_heading:
            blocks.append(_Block(line.number, is_generated=True))
            if name_above:
                blocks[-1].add(name_above)
            name_above = None
        elif _is_name(line) and following and following.is_heading and not _is_own_name(blocks[-1], line):
            name_above = line
            continue
        blocks[-1].add(line)
    if len(blocks) > MAX_CHARACTERS + 1:
        raise too_many()
    if blocks[0].facts.keys() & _ALWAYS_GENERATED.keys():
        raise Refusal(
            f"Line {blocks[0].line}: This character's first line is missing. "
            "Copy it again from its 0-level Occupation or its class and level."
        )
    return blocks[1:]


def _is_own_name(block: _Block, line: _Line) -> bool:
    """Whether a Name line between two characters belongs to the one above."""
    return block.is_generated and "name" not in block.facts and not line.gap_above and line.gap_below


def _typed_blocks(lines: list[_Line]) -> list[_Block]:
    """Each character starts with the label that the first one starts with."""
    first = lines[0].facts[0][0]
    blocks: list[_Block] = []
    for line in lines:
        if line.facts[0][0] == first:
            blocks.append(_Block(line.number))
        blocks[-1].add(line)
    return blocks


def _placed(block: _Block) -> tuple[str, Sheet]:
    for fact in (fact for fact in block.facts if fact in _NEED_NO_OTHER):  # one by one, to name the very line
        with at(f"line {block.lines[fact]}"):
            check(sheet_from({fact: block.facts[fact]}))
    place = f"line {block.lines.get('name', block.line)}"
    with at(f"line {block.line}"):
        missing = [label for fact, label in _ALWAYS_GENERATED.items() if not block.facts.get(fact)]
        if block.is_generated and missing:
            raise Refusal(
                f"This character has no {listed(missing, 'or')}, so it may have been cut off. "
                "Copy all of it, or send a long party as a file."
            )
        return place, sheet_from(block.facts)
