"""Characters from a file or a paste, whatever its format."""

import re
from dataclasses import replace

from bot.games import USUAL
from bot.importers.cells import with_line_breaks
from bot.importers.characters.grid import Layout, find_layout
from bot.importers.characters.json_files import read_json
from bot.importers.characters.roster import Roster
from bot.importers.characters.spreadsheet import read_spreadsheet
from bot.importers.characters.typed_text import read_typed_text
from bot.importers.characters.weapon_labels import weapon_label
from bot.importers.foes.stat_blocks import looks_like_stat_blocks
from bot.importers.json_text import json_start
from bot.importers.labelled import mentions
from bot.importers.labels import Labels, game_of, key_for, labels_of
from bot.importers.text import text_and_guess
from bot.importers.workbooks import is_workbook, read_workbook
from bot.rules.game.game import Game
from bot.rules.names import quoted
from bot.rules.refusal import Refusal

__all__ = ["Roster", "read_characters"]
_MOST_IN_A_SHEET = 11  # labels in one line of a sheet: six scores, three saves and a few more


def read_characters(data: bytes | str, game: Game | None = None) -> Roster:
    """Every sheet has been checked; a nameless one has its occupation, if it was given."""
    if isinstance(data, bytes) and is_workbook(data):
        return _read_workbook(data, game)
    text, guess = text_and_guess(data)
    if (start := json_start(text)) is not None:
        roster: Roster | None = read_json(text, start, game)
    else:
        roster = _read_text(text, game)
    if roster is None:
        raise _unknown_format(text, game)
    return replace(roster, notes=(guess, *roster.notes)) if guess else roster


def _read_workbook(data: bytes, game: Game | None) -> Roster:
    found = read_workbook(data, lambda text: _read_text(text, game), _is_read, of_foes=False)
    if found is None:
        raise Refusal(
            "No sheet of that workbook has characters, outside what is hidden. "
            f"Give one a header row such as {_header(game)}."
        )
    sheet, roster = found
    source = f"the sheet {quoted(sheet.title)} of a workbook"
    return replace(roster, source=source, notes=(*sheet.notes, *roster.notes))


def _is_read(label: str) -> bool:
    return bool(key_for(label) or weapon_label(label))


def _read_text(text: str, game: Game | None) -> Roster | None:
    typed = with_line_breaks(text)
    meant = game_of(typed, game)
    layout, labels = find_layout(text), labels_of(meant)
    may_be_text = layout is None or _is_doubtful(layout, text, labels)
    roster = read_typed_text(typed, labels, needs_labels=layout is not None) if may_be_text else None
    roster = roster or (read_spreadsheet(text, layout, labels) if layout else None)
    is_of_another = roster and roster.is_from_elsewhere and game not in (None, meant)
    return replace(roster, game=meant.key) if roster and is_of_another else roster


def _header(game: Game | None) -> str:
    return ", ".join(["Name", *(prompt.label for prompt in (game or USUAL).join_prompts()[:4])])


def _is_doubtful(layout: Layout, text: str, labels: Labels) -> bool:
    """Whether what looks like a header may be a line of one character's sheet."""
    if layout.is_sideways:
        return False
    if layout.is_form:
        return True
    if not layout.keys.isdisjoint(("name", "occupation", "class")) or len(layout.keys) > _MOST_IN_A_SHEET:
        return False
    # A table of scores inside a sheet has one row of numbers, and perhaps one of modifiers.
    below = [line[:200] for line in text.split("\n")[layout.line :] if any(map(str.isalnum, line))][:50]
    has_rows = len(below) > 1 and re.match(r'[\s|,;"]*+[1-9]', below[1])
    return not has_rows and (layout.line > 1 or any(mentions(line, labels) for line in below))


def _unknown_format(text: str, game: Game | None) -> Refusal:
    if looks_like_stat_blocks(text):
        return Refusal("That looks like a monster's stat block. Use /foe import for those.")
    number, line = next((n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip())
    return Refusal(
        f"Line {number}: I can't find characters in text that starts {quoted(line.strip())}. "
        "Send a sheet with a label before each value, a generator's text or JSON, "
        "a Foundry VTT actor, a file from /table export, "
        f"or a spreadsheet with a header row such as {_header(game)}."
    )
