"""The way in: characters or foes from a file or a paste, whatever its format."""

import re
from dataclasses import replace
from functools import partial

from bot.games import USUAL
from bot.importers.characters import Roster
from bot.importers.dcc.stat_blocks import Page, looks_like_stat_blocks
from bot.importers.dcc.weapons import weapon_label
from bot.importers.foe_blocks import read_labelled_blocks
from bot.importers.foe_lists import is_foe_name, read_list
from bot.importers.foes import FoeRead, FoeRoster
from bot.importers.json_files import read_json_characters, read_json_foes
from bot.importers.labels import Labels, foe_labels_of, guess_game, key_for, labels_of
from bot.importers.lines import keys_mentioned
from bot.importers.tables import Layout, find_layout, is_foe_column, read_character_table, read_foe_table
from bot.importers.text import decode_text, json_start, with_line_breaks
from bot.importers.typed_sheets import read_typed_sheets
from bot.importers.values import Caveat
from bot.importers.workbooks import is_workbook, read_workbook
from bot.rules.game.edits import Edit
from bot.rules.game.game import Game
from bot.rules.names import key, listed, quoted, shortened
from bot.rules.refusal import Refusal

MAX_CAVEATS = 8
MAX_CAVEAT = 200
_MOST_IN_A_SHEET = 11  # labels in one line of a sheet: six scores, three saves and a few more


def read_characters(data: bytes | str, game: Game | None = None, locale: str = "") -> Roster:
    """Reads and checks the characters in a file or a paste. A nameless one may have an occupation."""
    if isinstance(data, bytes) and is_workbook(data):
        return _read_character_workbook(data, game)
    text, guess = decode_text(data, locale)
    if (start := json_start(text)) is not None:
        roster: Roster | None = read_json_characters(text, start, game)
    else:
        roster = _read_character_text(text, game)
    if roster is None:
        raise _unknown_format(text, game)
    return replace(roster, notes=(guess, *roster.notes), is_doubtful=True) if guess else roster


def _read_character_workbook(data: bytes, game: Game | None) -> Roster:
    hint = f"Give one a header row such as {_example_header(game)}."
    read = partial(_read_character_text, game=game)
    found, left_out = read_workbook(data, read, _is_character_column, hint, of_foes=False)
    sheets: list[Edit] = []
    for title, roster in found.items():
        taken = {key(each.name) for each in sheets if each.name}
        is_one_of_several = len(found) > 1 and len(roster.sheets) == 1
        for sheet in roster.sheets:
            if sheet.name and key(sheet.name) in taken:
                left_out.append(f"Left out: {quoted(sheet.name)} again, in the sheet {quoted(title)}.")
            else:
                sheets.append(replace(sheet, name=sheet.name or title) if is_one_of_several else sheet)
    first, *others = found.values()
    return replace(
        first,
        sheets=tuple(sheets),
        source=f"the sheet{'s' if others else ''} {listed(map(quoted, found), most=4)} of a workbook",
        notes=(*left_out, *(note for each in found.values() for note in each.notes)),
        is_doubtful=first.is_doubtful or bool(others or left_out),
    )


def _is_character_column(label: str) -> bool:
    return bool(key_for(label) or weapon_label(label))


def _read_character_text(text: str, game: Game | None) -> Roster | None:
    typed = with_line_breaks(text)
    meant = guess_game(typed, game)
    layout, labels = find_layout(text), labels_of(meant)
    may_be_text = layout is None or _is_doubtful(layout, text, labels)
    roster = read_typed_sheets(typed, labels, game, needs_labels=layout is not None) if may_be_text else None
    roster = roster or (read_character_table(text, layout, labels, game) if layout else None)
    is_of_another = roster and roster.is_from_elsewhere and game not in (None, meant)
    return replace(roster, game=meant.key) if roster and is_of_another else roster


def _example_header(game: Game | None) -> str:
    return ", ".join(["Name", *(prompt.label for prompt in (game or USUAL).join_prompts()[:4])])


def _is_doubtful(layout: Layout, text: str, labels: Labels) -> bool:
    """Whether what looks like a header may be a line of one character's sheet."""
    if layout.is_sideways:
        return False
    above = text.split("\n", layout.line - 1)[:-1]
    if layout.is_form or any(re.match(r"(?i)\W{0,9}name\W{0,3}:", line) for line in above):
        return True
    if not layout.keys.isdisjoint(("name", "occupation", "class")) or len(layout.keys) > _MOST_IN_A_SHEET:
        return False
    # A table of scores inside a sheet has one row of numbers, and perhaps one of modifiers.
    below = [line[:200] for line in text.split("\n")[layout.line :] if any(map(str.isalnum, line))][:50]
    has_rows = len(below) > 1 and re.match(r'[\s|,;"]*+[1-9]', below[1])
    return not has_rows and (layout.line > 1 or any(keys_mentioned(line, labels) for line in below))


def _unknown_format(text: str, game: Game | None) -> Refusal:
    if looks_like_stat_blocks(text):
        return Refusal("That looks like a monster's stat block. Use /foe import for those.")
    number, line = next((n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip())
    return Refusal(
        f"Line {number}: I can't find characters in text that starts {quoted(line.strip())}. "
        "Send a sheet with a label before each value, a generator's text or JSON, "
        "a Foundry VTT actor, a file from /table export, "
        f"or a spreadsheet with a header row such as {_example_header(game)}."
    )


def read_foes(text: str | bytes, game: Game | None = None, locale: str = "") -> FoeRoster:
    """Reads and checks the foes in a file or a paste. There is at least one."""
    labels, guess = foe_labels_of(game or USUAL), None
    if isinstance(text, bytes) and is_workbook(text):
        foes, left_out, is_loose = _read_foe_workbook(text, labels), list[str](), False
    else:
        text, guess = decode_text(text, locale)
        meant = guess_game(text, game)
        if game and meant is not game:
            raise Refusal(
                f"Those look like foes of {meant.title}, which this table does not play. "
                "/table setup changes games."
            )
        foes, left_out, is_loose = _read_foe_text(text, foe_labels_of(meant))
    caveats = [Caveat(guess, is_omission=True)] if guess else []
    caveats += [_prose_caveat(left_out)] if left_out else []
    caveats += (caveat for _, own in foes for caveat in own)
    is_doubtful = is_loose or any(caveat.is_omission for caveat in caveats)
    return FoeRoster(tuple(sheet for sheet, _ in foes), _fit_in_reply(caveats), is_doubtful)


def _prose_caveat(left_out: list[str]) -> Caveat:
    left_out = sorted(left_out, key=lambda sentence: not re.search("[0-9]", sentence))  # numbers matter most
    sentences = listed((quoted(sentence.rstrip(".")) for sentence in left_out), most=3)
    advice = " To add a foe, put x1 after its name." if any(map(is_foe_name, left_out)) else ""
    return Caveat(f"Left out as prose: {sentences}.{advice}", is_omission=True)


def _fit_in_reply(caveats: list[Caveat]) -> tuple[str, ...]:
    texts = list(dict.fromkeys(each.text for each in sorted(caveats, key=lambda each: not each.is_omission)))
    if (more := len(texts) - MAX_CAVEATS + 1) > 1:
        texts[-more:] = [f"There are {more} more notes. Add fewer foes at once to see them all."]
    return tuple(shortened(text, MAX_CAVEAT) for text in texts)


def _read_foe_workbook(data: bytes, labels: Labels) -> list[FoeRead]:
    hint = "Give one a header row with Name, Count and their numbers."
    read, is_read = partial(read_foe_table, labels=labels), partial(is_foe_column, labels=labels)
    found, left_out = read_workbook(data, read, is_read, hint, of_foes=True)
    ((title, rows),) = found.items()
    rows[0][1][:0] = [Caveat(f"Read the sheet {quoted(title)}."), *(Caveat(note, True) for note in left_out)]
    return rows


def _read_foe_text(text: str, labels: Labels) -> tuple[list[FoeRead], list[str], bool]:
    """Returns the foes, the sentences that were left out, and whether it was loose text."""
    if (start := json_start(text)) is not None and re.match(r'[\s\[]*+\{\s*+"', text[start:]):
        foes, is_loose = read_json_foes(text[start:], labels)
        return foes, [], is_loose
    if rows := read_foe_table(text, labels):
        return rows, [], False
    has_lines = "\n" in text.strip()
    if not labels.has("ac") and any(field.is_stored for field in labels.fields):
        blocks = read_labelled_blocks(text, labels)
        return (*blocks, True) if blocks else (read_list(text, labels), [], has_lines)
    page = Page(text)
    try:
        if not page.is_no_list:
            return read_list(text, labels), [], has_lines
    except Refusal:
        if not page.blocks:  # or they are short blocks among prose
            raise
    return *page.read(labels), True
