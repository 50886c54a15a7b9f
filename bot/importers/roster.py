"""What an import found, and the checks that every format shares."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.importers.text import at
from bot.rules.characters import MAX_CHARACTERS, Character
from bot.rules.house_rules import HouseRules
from bot.rules.names import key, quoted
from bot.rules.refusal import Refusal
from bot.rules.sheets import Sheet, filled_in

_BLANK = Character(id=0, player=0, name="")


@dataclass(frozen=True, slots=True)
class Roster:
    sheets: tuple[Sheet, ...]
    source: str  # the format, in words for the reply
    game: str | None = None  # only our JSON export says
    house_rules: HouseRules | None = None  # likewise
    ignored: tuple[str, ...] = ()  # a spreadsheet's columns that were not understood


def check(sheet: Sheet) -> None:
    filled_in(_BLANK, sheet)


def too_many() -> Refusal:
    return Refusal(f"That has more than {MAX_CHARACTERS} characters, which is all a table holds. Send fewer.")


def checked(placed: Iterable[tuple[str, Sheet]]) -> tuple[Sheet, ...]:
    """Takes each sheet with its place, such as "line 3", and stops at the first fault."""
    sheets: list[Sheet] = []
    places: dict[str, str] = {}
    for place, sheet in placed:
        if len(sheets) == MAX_CHARACTERS:
            raise too_many()
        with at(place):
            check(sheet)
            if sheet.name and key(sheet.name) in places:
                first = places[key(sheet.name)]
                raise Refusal(f"{quoted(sheet.name)} is also the name at {first}. Rename or remove one.")
        if sheet.name:
            places[key(sheet.name)] = place
        sheets.append(sheet)
    if not sheets:
        raise Refusal("That has no characters in it. Add at least one and send it again.")
    return tuple(sheets)
