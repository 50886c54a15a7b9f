"""Characters from a file or a paste, whatever its format."""

from bot.importers.generator_text import read_generator_text
from bot.importers.json_files import read_json
from bot.importers.json_values import looks_like_json
from bot.importers.roster import Roster
from bot.importers.spreadsheet import find_layout, read_spreadsheet
from bot.importers.stat_blocks import looks_like_stat_blocks
from bot.importers.text import MAX_BYTES, plain_text
from bot.rules.names import quoted
from bot.rules.refusal import Refusal

__all__ = ["MAX_BYTES", "Roster", "read_characters"]


def read_characters(data: bytes | str) -> Roster:
    """Every sheet has been checked; a nameless one has its occupation, if it was given."""
    text = plain_text(data)
    if looks_like_json(text):
        return read_json(text)
    layout = find_layout(text)
    # A lone "Name" is weak evidence of a header, so labelled text has the first try.
    if (layout is None or layout.known == 1) and (roster := read_generator_text(text)):
        return roster
    if layout:
        return read_spreadsheet(text, layout)
    raise _unknown_format(text)


def _unknown_format(text: str) -> Refusal:
    if looks_like_stat_blocks(text):
        return Refusal("That looks like a monster's stat block. Use /foe import for those.")
    number, line = next((n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip())
    return Refusal(
        f"Line {number}: I can't find characters in text that starts {quoted(line.strip())}. "
        "Send Purple Sorcerer text or JSON, a Foundry VTT actor, a file from /table export, "
        "or a spreadsheet with a header row such as Name, Class, Level, Agility, Luck."
    )
