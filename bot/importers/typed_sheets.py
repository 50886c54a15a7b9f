"""Characters as lines of text: from a generator, typed for a forum, or copied from a web page."""

import re
from dataclasses import dataclass, field, replace

from bot.importers.characters import (
    Roster,
    check_edit,
    check_roster,
    edit_from_file,
    edit_from_option,
    read_sheet,
)
from bot.importers.dcc import customs
from bot.importers.dcc.stat_blocks import looks_like_stat_blocks
from bot.importers.dcc.weapon_finding import stated_in_lines
from bot.importers.labels import COMMON_LISTS, NOTE_LABEL, Labels, read_own_values, unused_labels
from bot.importers.lines import Entry, Line, keys_mentioned, split_line, values_in_lines, values_in_option
from bot.importers.markup import read_lines
from bot.importers.text import at
from bot.importers.values import (
    MAX_VALUE,
    Caveats,
    is_blank,
    normalise,
    read_score,
    too_many_characters,
    word_set,
)
from bot.rules.game.belongings import NOTE
from bot.rules.game.edits import Edit
from bot.rules.game.fields import UNLABELLED, Known, Shape
from bot.rules.game.game import Game
from bot.rules.model.characters import MAX_CHARACTERS
from bot.rules.refusal import Refusal

_MAX_HEADING = 150
_ONE_EACH = customs.TELLING_SCORES | {"name", "heading"}
_FOES_ONLY = re.compile(r"\b(?:HD|MV|SV|Act)\b")
_PARTS = re.compile(
    r"""
    [,;:/|()\[\]\t•·] | \ [-–—]++\  | [–—] | \ {2,}
    | (?<=\w{4}) \.\  | (?<=^\w{3}) (?<!Mrs|Sgt) \.[ ]  # a stop, but not a title's
    | [\u2600-\u27bf\U0001f000-\U0001faff]  # emoji
    """,
    re.VERBOSE,
)
_ASIDE = r"(?:lawful|neutral|chaotic|law|chaos|male|female|human)"
_ASIDES = re.compile(rf"^(?:(?:an?|the) )?(?>(?:{_ASIDE}(?: |$))+)|^(?:[lncmf]|an?|the)$", re.IGNORECASE)
_TRAILING_ASIDES = re.compile(rf"(?: {_ASIDE}){{1,3}}$", re.IGNORECASE)
_LOOKS_LIKE_A_NAME = re.compile(r"[\"“'‘]?[^\W\d_][^+=<>@{}?!]*+")
_NOT_IN_A_NAME = word_set(
    """skill trait traits
    abilities ability adventurers are attributes character characters combat dcc edited funnel generated
    generator here i info is modifier modifiers my none our party pcs points posted roll rolled rolls
    saves score scores settings sheet sheets skills spells stat statistics stats this throws vitals
    wrote"""
)
_ALSO_NAMES = word_set("con dex hero knight lev luc per will")
_PARTICLES = word_set("al and ap bin da de del der di du el ibn la le of the van von")


@dataclass(frozen=True)
class SheetLine(Line):
    """A line of a character's sheet, which may be its heading."""

    heading: dict[str, str]  # what the lead says
    is_generated: bool  # the first line of Purple Sorcerer's text

    @property
    def keys(self) -> list[str]:
        """The keys that the line gives for certain, after those of the kind of heading that it is."""
        is_heading = "name" in self.heading and len(self.heading) > 1
        keys = [entry.label.key for entry in self.entries if _is_certain(entry)]
        if self.is_generated:
            return ["generated", *keys]
        return ["heading", *keys] if is_heading and "level" in self.heading else keys

    @property
    def is_aside(self) -> bool:
        """Whether the line is about something else, as "Temp HP: 3" or "Pony (AC 11, HP 8)" is."""
        if not (self.lead and self.entries) or self.is_generated:
            return False
        of_a_pet = ("strength", "agility") if self.lead.endswith("(") else ("strength",)
        if len(self.entries) > 1 and _ONE_EACH.intersection(self.keys).difference(of_a_pet):
            return False
        if self.heading:
            return "name" in self.heading
        return len(self.entries) == 1 and not self.lead.endswith(":")


@dataclass(slots=True)
class _Block:
    lines: list[SheetLine]
    above: list[SheetLine] = field(default_factory=list)  # unlabelled lines that head it


@dataclass(frozen=True, slots=True)
class _Given:
    value: str
    line: int
    has_colon: bool


def read_typed_sheets(text: str, labels: Labels, game: Game | None, *, needs_labels: bool) -> Roster | None:
    """Reads characters from lines of labels and values, or returns None for other text."""
    lines = [_with_heading(line, labels) for line in read_lines(text, labels)]
    labelled = {entry.label.key for line in lines for entry in line.entries if entry.label.is_kept}
    is_generated = any(line.is_generated for line in lines)
    if not is_generated and labelled <= {"hp"} and (needs_labels or looks_like_stat_blocks(text)):
        return None
    blocks = _split_characters(lines)
    headed = {key for block in blocks for line in (*block.above, *block.lines[:1]) for key in line.heading}
    headed |= {"level" for line in lines if "level" in line.heading}
    is_named = "name" in labelled | headed
    if is_named:  # a game with no hit points may keep nothing else of a sheet
        labelled |= {entry.label.key for line in lines for entry in line.entries if entry.label.is_games_own}
    weapons = {key for line in lines for key in line.keys if key in customs.READ_APART}
    is_named_with_weapons = is_named and weapons and not (needs_labels or _FOES_ONLY.search(text))
    if not is_generated and len(labelled | headed) < 2 and not is_named_with_weapons:
        return None
    caveats = Caveats()
    used = {line.number for block in blocks for line in (*block.above, *block.lines)}
    for line in lines:
        if line.number not in used and keys_mentioned(line.text, labels):
            caveats.leave_out(f"line {line.number}", line.text)
    placed = (_read_block(block, labels, caveats, is_generated) for block in blocks)
    source = "Purple Sorcerer text" if is_generated else "text"
    sheets = check_roster(placed, game, caveats)
    return Roster(
        sheets, source, is_from_elsewhere=True, notes=caveats.sentences(), is_doubtful=not is_generated
    )


def read_typed_fields(text: str, labels: Labels, known: Known) -> tuple[Edit, list[str]]:
    """Reads the `sheet` option, or refuses it. Also returns the names of what nothing uses."""
    if len(text) > MAX_VALUE:
        raise Refusal(
            f"That sheet is too long. Keep it to {MAX_VALUE:,} characters, or use /character import."
        )
    text, *note = NOTE_LABEL.split(text, maxsplit=1) if labels.has(NOTE.key) else [text]
    written = [*values_in_option(text, labels), *((NOTE.key, words) for words in note)]
    common = {key: value for key, value in written if labels.is_common(key)}
    if len(common) < len({each for each in written if each[0] in common}):
        raise Refusal("That gives one field twice. Keep one.")
    sheet = edit_from_option(common)
    own = [(key, value) for key, value in written if key not in common]
    return sheet.with_values(read_own_values(labels, own, None, known)), unused_labels(labels, own)


def _is_certain(entry: Entry) -> bool:
    """Whether an entry is a value, and not a birth augur or a modifier such as "Agility +1"."""
    if entry.label.shape is not Shape.NUMBER or (entry.label.field and entry.label.field.is_signed):
        return True
    if customs.is_augur(entry.label.key, entry.value) or customs.NUMBERED_AUGUR.match(entry.text):
        return False
    return not re.fullmatch(r"[(\[]?[+−–-][0-9](?![ )\]\t|]*+[(\[]?[0-9]).*", entry.value)


def _with_heading(line: Line, labels: Labels) -> SheetLine:
    if generated := customs.GENERATED.match(line.text):
        lead, entries = split_line(line.text[generated.end() :], labels)
        line = replace(line, lead=lead, entries=entries)
    heading = customs.generated_heading(generated) if generated else _read_heading(line.lead, labels)
    return SheetLine(**vars(line), heading=heading, is_generated=bool(generated))


def _split_characters(lines: list[SheetLine]) -> list[_Block]:
    """Splits lines into characters. One ends where something that each has only once comes again."""
    first = next((index for index, line in enumerate(lines) if _says_something(line)), None)
    if first is None:
        return []
    blocks = [_Block([], _heading_lines(lines[:first], lines[first], is_usual=True))]
    seen: set[str] = set()
    for line in lines[first:]:
        block = blocks[-1]
        if block.lines and _starts_another(block, seen, line):
            if len(blocks) == MAX_CHARACTERS:
                raise too_many_characters()
            whole = [*block.lines, line]
            cut = _start_of_next(whole)
            block.lines = whole[:cut]
            is_usual = bool(blocks[0].above)
            blocks.append(_Block(whole[cut:-1], _heading_lines(block.lines, whole[cut], is_usual=is_usual)))
            del block.lines[len(block.lines) - len(blocks[-1].above) :]
            seen = {key for moved in blocks[-1].lines for key in moved.keys}
        if not (line.is_aside and blocks[-1].lines):
            seen.update(line.keys)
        blocks[-1].lines.append(line)
    return _without_title(blocks)


def _says_something(line: SheetLine) -> bool:
    return line.is_generated or bool(line.entries) or "heading" in line.keys


def _starts_another(block: _Block, seen: set[str], line: SheetLine) -> bool:
    if line.is_generated:
        return not seen.isdisjoint(("generated", *customs.GENERATED_SCORES))
    if line.is_aside and not (block.lines[0].lead and block.lines[0].entries):
        return False
    again = seen.intersection(line.keys)
    is_set_apart = line.gap_above or line.lead or block.lines[-1].heading
    if "generated" in seen and not is_set_apart:
        return "name" in again
    opener = next((e.label.key for old in block.lines[:9] for e in old.entries if e.label.is_kept), None)
    return opener in again or not _ONE_EACH.isdisjoint(again)


def _start_of_next(lines: list[SheetLine]) -> int:
    """Finds the first line of the character that the last of these lines belongs to."""
    last = len(lines) - 1
    repeated = _ONE_EACH.union(("generated",), lines[last].keys) - {"other number", "other list", "unknown"}
    earliest = last
    while earliest > 1 and _is_free(lines[earliest - 1], lines[last], repeated):
        earliest -= 1
    for index in range(last, earliest - 1, -1):
        line, above = lines[index], lines[index - 1]
        if "name" in line.keys and (line.gap_above or not line.gap_below or index == last):
            return index
        if line.keys[:1] == lines[0].keys[:1] and line.entries and not line.is_generated:
            if not any("name" in other.keys for other in lines[earliest:index]):
                return index
        elif _says_something(line) and not above.entries and above.gap_above and "name" in above.heading:
            return index
    if lines[last].is_generated:
        return last
    given = {key for line in lines[:earliest] for key in line.keys}
    gaps = (index for index in range(earliest, last) if lines[index].gap_above)
    return next((index for index in gaps if _are_all_repeats(lines[index:last], given)), last)


def _is_free(line: SheetLine, last: SheetLine, repeated: frozenset[str]) -> bool:
    """Whether the line could still be the next character's."""
    is_its_name = line.keys == ["name"] and "name" not in last.keys
    if last.is_generated or "name" in last.keys[:1]:
        return is_its_name or not line.entries
    return is_its_name or repeated.isdisjoint(line.keys)


def _are_all_repeats(lines: list[SheetLine], given: set[str]) -> bool:
    kept = {entry.label.key for line in lines for entry in line.entries if entry.label.is_kept}
    return bool(kept) and kept <= given


def _heading_lines(before: list[SheetLine], first: SheetLine, *, is_usual: bool) -> list[SheetLine]:
    """Returns the unlabelled lines just above a character's first, if they read as its heading."""
    run: list[SheetLine] = []
    for line in reversed(before[-6:]):
        if _says_something(line) or (any("name" in other.heading for other in run) and line.gap_below):
            break
        run.insert(0, line)
    # What hangs from the lines above is theirs, such as a list of equipment.
    start = next((index for index, line in enumerate(run) if line.gap_above), None)
    if start is None:
        start = -1 if is_usual and not first.gap_above else len(run)
    run = run[start:]
    if len(run) > 1 and not run[0].heading and not run[0].gap_below and first.gap_above:
        return []
    found = [index for index, line in enumerate(run) if line.heading]
    return run[found[0] :] if found and "name" not in first.heading else []


def _without_title(blocks: list[_Block]) -> list[_Block]:
    """Drops the page's title, which is a name over the first of several characters and over no other."""
    first, *others = blocks
    most = max((sum("name" in line.heading for line in block.above) for block in others), default=None)
    names = [line for line in first.above if "name" in line.heading]
    if most is not None and len(names) > most and (most or names[0].gap_below):
        first = replace(first, above=[line for line in first.above if line is not names[0]])
    return [first, *others]


def _read_block(block: _Block, labels: Labels, caveats: Caveats, among_generated: bool) -> tuple[str, Edit]:
    given = _labelled_values(block, labels, caveats)
    _add_headings(block, given, labels, caveats)
    values = {key: each.value for key, each in given.items()}
    for key in (key for key in values if key in customs.SELF_CONTAINED):  # one by one, to name the very line
        with at(f"line {given[key].line}"):
            check_edit(edit_from_file({key: values[key]}, labels, Caveats()), None)
    asides = {line.number for line in block.lines[1:] if line.is_aside}
    first = next((line for line in block.lines if line.is_generated), block.lines[0])
    with at(f"line {first.number}"):
        if first.is_generated:
            customs.check_generated(values)
        if among_generated and values.keys().isdisjoint(("name", "level")):
            raise Refusal(
                "This character's first line is missing. "
                "Copy it again from its 0-level Occupation or its class and level."
            )
        race = next((e.value for line in block.lines for e in line.entries if e.label.key == "race"), "")
        customs.use_race_as_class(race, values)
        said = stated_in_lines(block.lines, {line.number for line in block.lines if line.is_aside}, caveats)
        loose: list[Line] = []
        written = values_in_lines(block.lines, asides, loose.append, with_common=False)
        if labels.reads_weapons:  # which is what the rest may be
            written = [each for each in written if each[0] or unused_labels(labels, [each])]
        else:
            bare = (line.text for line in loose if not line.entries)
            written += [(UNLABELLED, text) for text in bare if labels.field_taking(text)]
        written += customs.generated_alignment(first.text) if first.is_generated and labels.fields else []
        sheet = read_sheet(values, said, written, labels, caveats)
        return f"line {given['name'].line if 'name' in given else first.number}", sheet


def _labelled_values(block: _Block, labels: Labels, caveats: Caveats) -> dict[str, _Given]:
    given: dict[str, _Given] = {}
    for line in block.lines:
        is_aside = line.is_aside and line is not block.lines[0]
        for entry in line.entries:
            if entry.label.is_games_own and not is_aside and _is_certain(entry):
                continue
            if entry.label.is_kept and not is_aside and _is_certain(entry):
                is_added = _add_entry(given, entry, line, block)
                is_read = is_added and keys_mentioned(entry.value, labels) <= {"level", "max hp"}
            else:
                is_read = not entry.label.is_kept and not keys_mentioned(entry.value, labels)
            if not is_read:
                caveats.leave_out(f"line {line.number}", line.text if is_aside else entry.text)
        if keys_mentioned(line.lead, labels) - line.heading.keys():
            caveats.leave_out(f"line {line.number}", line.text)
    return given


def _add_entry(given: dict[str, _Given], entry: Entry, line: SheetLine, block: _Block) -> bool:
    """Adds an entry's value, and returns False if it is left out for disagreeing with an earlier one."""
    key, new = entry.label.key, _Given(entry.value, line.number, entry.has_colon)
    old = given.get(key)
    if old is None or is_blank(old.value):
        given[key] = new
    elif key in COMMON_LISTS:
        given[key] = _Given(f"{old.value}\n{new.value}", old.line, old.has_colon)
    elif not is_blank(new.value) and _meaning(entry, old.value) != _meaning(entry, new.value):
        is_modifier = entry.label.shape is Shape.NUMBER and not new.value[0].isdigit()
        if old.has_colon and new.has_colon and not is_modifier:
            raise Refusal(
                f"Line {line.number}: The character at line {block.lines[0].number} already has its {key}. "
                "Remove one, or put back the line that starts the next character."
            )
        return False
    return True


def _meaning(entry: Entry, value: str) -> object:
    try:
        return read_score("", value) if entry.label.shape is Shape.NUMBER else normalise(value)
    except Refusal:
        return value


def _add_headings(block: _Block, given: dict[str, _Given], labels: Labels, caveats: Caveats) -> None:
    """Fills in from the headings whatever the labels did not give."""
    if "name" in given and customs.without_level(given["name"].value)[1]:  # "Name: Kit, 3rd-level thief"
        name = given["name"]
        if "name" in (parts := _read_heading(name.value, labels)):
            del given["name"]
            for key, value in parts.items():
                given.setdefault(key, _Given(value, name.line, False))
    is_top = True
    for line in (*block.above, *block.lines):
        is_first = line is block.lines[0] or line.number < block.lines[0].number
        for key, value in _heading_values(line, given, is_first=is_first, is_top=is_top).items():
            if key not in given or is_blank(given[key].value):
                given[key] = _Given(value, line.number, False)
            elif key == "level" and customs.class_and_level(given[key].value)[1] != value:
                caveats.leave_out(f"line {line.number}", line.text)
        is_top = is_top and customs.TELLING_SCORES.isdisjoint(line.keys)


def _heading_values(
    line: SheetLine, given: dict[str, _Given], *, is_first: bool, is_top: bool
) -> dict[str, str]:
    """Returns what a line's lead gives. Further down, "Elf" may be a language and "Candle" is no name."""
    heading = dict(line.heading)
    if not is_first:
        heading.pop("name", None)
        return heading if "level" in heading or (is_top and "name" not in line.heading) else {}
    if len(heading) == 1 and "name" not in given:  # "Cooper" is a name above "Occupation: Farmer"
        ((key, value),) = heading.items()
        if key == "occupation" and key in given and normalise(value) not in normalise(given[key].value):
            return {"name": value}
    return heading


def _read_heading(text: str, labels: Labels) -> dict[str, str]:
    """Returns the name, occupation, class and level in a heading, or nothing for any other line."""
    if not text or len(text) > _MAX_HEADING:
        return {}
    rest, level = customs.without_level(text, ",\0,")
    values = {} if level is None else {"level": level}
    is_first = True
    for written in filter(None, (part.strip(" .-") for part in _PARTS.split(rest))):
        part = _ASIDES.sub("", written)
        if part == "\0" or not part:
            is_first = is_first and not part
            continue
        found = _class_or_occupation(part, labels) or _read_unknown_words(
            written if is_first else part, is_first, values, labels
        )
        if found is None:
            return {}
        values = {**found, **values}
        if "name" in found:
            values["name"] = found["name"]
        is_first = False
    is_unknown_label = ":" in text.rstrip(": ") and values.keys() == {"name"}
    return {} if is_unknown_label else values


def is_character_name(text: str, labels: Labels) -> bool:
    words = text.split()
    if not _LOOKS_LIKE_A_NAME.fullmatch(text) or len(words) > 9 or _is_section(text, labels):
        return False
    lower = [word for word in words if word.islower() and word not in _PARTICLES]
    return len(words) <= 2 or not lower or (len(words) <= 4 and "the" in words[1:])


def _is_section(text: str, labels: Labels) -> bool:
    is_label = labels.find(text) is not None and text.lower() not in _ALSO_NAMES
    return is_label or not _NOT_IN_A_NAME.isdisjoint(text.lower().split())


def _class_or_occupation(part: str, labels: Labels) -> dict[str, str]:
    part = _TRAILING_ASIDES.sub("", re.sub(r"(?i)^(?:the|an?) ", "", part))
    name, level = customs.class_and_level(part)
    if customs.is_class(name):
        return {"class": name} | ({"level": level} if level else {})
    return {"occupation": part} if customs.is_occupation(part) and not _is_section(part, labels) else {}


def _read_unknown_words(
    part: str, is_first: bool, values: dict[str, str], labels: Labels
) -> dict[str, str] | None:
    """Reads words that are no known class or trade: a name if they come first, and None if prose."""
    if is_first:
        if not is_character_name(part, labels):
            return None
        _, the, class_name = part.lower().rpartition(" the ")
        found = _class_or_occupation(part[-len(class_name) :], labels) if the else {}
        return found | {"name": part}
    if "name" in values and part.lower().startswith(("the ", "of ", "son of ", "daughter of ")):
        return {"name": f"{values['name']}, {part}"} if len(values) == 1 else {}
    if not is_character_name(part, labels) or any(map(str.isdigit, part)):
        return {} if "name" in values or "class" in values else None
    if values.keys() in ({"class"}, {"occupation"}) and part.istitle():
        return {"name": part}
    if values.get("level") == "0":
        return {"occupation": part}
    # After a level, only a name or a known class makes it certain that this is a heading.
    is_certain = "name" in values or not customs.CLASSES.isdisjoint(part.lower().split())
    if "level" in values and is_certain:
        return {"class": part}
    return None if values.keys() == {"level"} else {}
