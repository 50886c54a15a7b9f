"""What an import found, and the checks that every format shares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from bot.importers.caveats import SHORTENED, Caveats
from bot.importers.text import at
from bot.rules.model.characters import MAX_CHARACTERS, Character
from bot.rules.model.foe_sheets import FoeSheet
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.sheets import Sheet, filled_in
from bot.rules.names import MAX_NAME, key, numbered, quoted
from bot.rules.refusal import Refusal

_BLANK = Character(id=0, player=0, name="")


@dataclass(frozen=True, slots=True)
class Roster:
    sheets: tuple[Sheet, ...]
    source: str  # the format, in words for the reply
    game: str | None = None  # only our own exports say
    house_rules: HouseRules | None = None  # only our JSON export says
    gms: tuple[int, ...] | None = None  # only the export of a whole table says
    gm_points: Mapping[str, int] = field(default_factory=dict)
    ignored: tuple[str, ...] = ()  # a spreadsheet's columns that were not understood
    lots: tuple[tuple[str, tuple[FoeSheet, ...]], ...] = ()  # prepared foes, in a GM's export
    is_from_elsewhere: bool = False  # so it knows nothing of what was played, unlike our own export
    notes: tuple[str, ...] = ()  # sentences for the reply: what was assumed, shortened or left out


def check(sheet: Sheet) -> None:
    filled_in(_BLANK, sheet)


def too_many() -> Refusal:
    return Refusal(f"That has more than {MAX_CHARACTERS} characters, which is all a table holds. Send fewer.")


def checked(placed: Iterable[tuple[str, Sheet]], caveats: Caveats) -> tuple[Sheet, ...]:
    """Takes each sheet with its place, such as "line 3", and stops at the first fault."""
    sheets: list[Sheet] = []
    places: dict[str, str] = {}
    for place, whole in placed:
        if len(sheets) == MAX_CHARACTERS:
            raise too_many()
        sheet = _with_short_name(whole, places, caveats)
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


def _with_short_name(sheet: Sheet, taken: Iterable[str], caveats: Caveats) -> Sheet:
    """An occupation stands in for a missing name, so it must fit too."""
    long = sheet.name or sheet.occupation or ""
    if len(long) <= MAX_NAME:
        return sheet
    words = long[: MAX_NAME + 1].split(" ")[:-1]
    while words and (words[-1].lower() in ("the", "of", "and", "a") or not any(map(str.isalnum, words[-1]))):
        words.pop()
    cut = " ".join(words).rstrip(",;:")
    if cut.count("(") > cut.count(")"):
        cut = cut.rpartition("(")[0]
    name = numbered(cut if cut.strip() else long, taken)
    caveats.add(SHORTENED, f"{quoted(long)} to {quoted(name)}")
    return replace(sheet, name=name) if sheet.name else replace(sheet, occupation=name)
