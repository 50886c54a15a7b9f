"""Foes from a typed list, from stat blocks or from both, wherever they were typed or sent."""

import re
from dataclasses import dataclass

from bot.games import USUAL
from bot.importers.foes.foundry import read_actors
from bot.importers.foes.labelled_blocks import read_labelled_blocks
from bot.importers.foes.lists import Read, read_list
from bot.importers.foes.prose import is_name
from bot.importers.foes.stat_blocks import Page
from bot.importers.foes.tables import is_read_column, read_table
from bot.importers.json_text import json_start
from bot.importers.labels import Labels, foe_labels_of, game_of
from bot.importers.text import text_and_guess
from bot.importers.workbooks import is_workbook, read_workbook
from bot.rules.game.game import Game
from bot.rules.model.foe_sheets import FoeSheet
from bot.rules.names import listed, quoted, shortened
from bot.rules.refusal import Refusal

MAX_CAVEATS = 8
MAX_CAVEAT = 200


@dataclass(frozen=True, slots=True)
class FoeRoster:
    sheets: tuple[FoeSheet, ...]
    notes: tuple[str, ...] = ()  # for the GM alone: what was assumed, shortened or left out


def read_foes(text: str | bytes, game: Game | None = None) -> FoeRoster:
    """Every sheet has been checked, and there is at least one."""
    labels, guess = foe_labels_of(game or USUAL), None
    if isinstance(text, bytes) and is_workbook(text):
        foes, left_out = _read_workbook(text, labels), list[str]()
    else:
        text, guess = text_and_guess(text)
        meant = game_of(text, game)
        if game and meant is not game:
            raise Refusal(
                f"Those look like foes of {meant.title}, which this table does not play. "
                "/table setup changes games."
            )
        foes, left_out = _read(text, foe_labels_of(meant))
    caveats = [note for _, caveats in foes for note in caveats]
    if left_out:
        left_out.sort(key=lambda sentence: not re.search("[0-9]", sentence))  # numbers matter most
        sentences = listed((quoted(sentence.rstrip(".")) for sentence in left_out), most=3)
        advice = " To add a foe, put x1 after its name." if any(map(is_name, left_out)) else ""
        caveats.insert(0, f"Left out as prose: {sentences}.{advice}")
    caveats = list(dict.fromkeys([guess, *caveats] if guess else caveats))
    if len(caveats) > MAX_CAVEATS:
        caveats.sort(key=lambda note: "left out" not in note.lower())
        more = len(caveats) - MAX_CAVEATS + 1
        caveats[MAX_CAVEATS - 1 :] = [f"There are {more} more notes. Add fewer foes at once to see them all."]
    return FoeRoster(
        tuple(sheet for sheet, _ in foes), tuple(shortened(note, MAX_CAVEAT) for note in caveats)
    )


def _read_workbook(data: bytes, labels: Labels) -> list[Read]:
    found = read_workbook(
        data, lambda text: read_table(text, labels), lambda label: is_read_column(label, labels), of_foes=True
    )
    if found is None:
        raise Refusal(
            "No sheet of that workbook has foes, outside what is hidden. "
            "Give one a header row with Name, Count and their numbers."
        )
    sheet, rows = found
    rows[0][1][:0] = [f"Read the sheet {quoted(sheet.title)}.", *sheet.notes]
    return rows


def _read(text: str, labels: Labels) -> tuple[list[Read], list[str]]:
    if (start := json_start(text)) is not None and re.match(r'[\s\[]*+\{\s*+"', text[start:]):
        return read_actors(text[start:], labels), []
    if rows := read_table(text, labels):
        return rows, []
    if not labels.has("ac") and any(field.is_stored for field in labels.fields):
        return read_labelled_blocks(text, labels) or (read_list(text, labels), [])
    page = Page(text)
    if page.is_no_list:
        return page.read(labels)
    try:
        return read_list(text, labels), []
    except Refusal:
        if not page.blocks:
            raise
    return page.read(labels)  # short blocks among prose
