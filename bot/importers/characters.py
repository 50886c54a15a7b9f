"""Turning labelled values, from any format, into checked edits of characters."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.games import apply_edit
from bot.importers import boogie_knights
from bot.importers.dcc import customs
from bot.importers.dcc.weapons import Role, Stated, with_weapons
from bot.importers.labels import COMMON_FIELDS, COMMON_LISTS, Labels, read_own_values, unused_labels
from bot.importers.text import at, short_name
from bot.importers.values import (
    BLANK,
    LEFT_OUT,
    NO_VALUE,
    REMARK,
    UNUSED,
    YES_NO,
    Caveats,
    Values,
    check_length,
    join_with_slash,
    name_in_notes,
    read_current_and_max,
    read_score,
    too_many_characters,
)
from bot.rules import names
from bot.rules.game.edits import Edit
from bot.rules.game.fields import HIT_POINTS, Written, items_of
from bot.rules.game.game import Game
from bot.rules.model.characters import MAX_CHARACTERS, Character
from bot.rules.model.foes import FoeTemplate
from bot.rules.model.holders import HP
from bot.rules.model.house_rules import HouseRules
from bot.rules.names import MAX_NAME, listed, numbered, quoted, tidy
from bot.rules.refusal import Refusal

SHORTENED = "Shortened to fit a name: {}."
NO_HIT_POINTS = "HP of 0 or less was left out, as it has no maximum (write it like 0/6): {}."
BELOW_ZERO = "HP below 0 was read as 0: {}."
_BLANK = Character(id=0, player=0, name="")
_FREE_TEXT = ("name", "occupation", "class", *COMMON_LISTS)


@dataclass(frozen=True, slots=True)
class Roster:
    """The characters that an import found, and whatever else their file says."""

    sheets: tuple[Edit, ...]
    source: str  # the format, in words for the reply
    game: str | None = None  # only our own exports say
    house_rules: HouseRules | None = None  # only our JSON export says
    gms: tuple[int, ...] | None = None  # only the export of a whole table says
    gm_points: Mapping[str, int] = field(default_factory=dict)
    table_counters: str = ""  # as an edit gives a character's
    lots: tuple[tuple[str, tuple[FoeTemplate, ...]], ...] = ()  # prepared foes, in a GM's export
    is_from_elsewhere: bool = False  # so it knows nothing of what was played, unlike our own export
    notes: tuple[str, ...] = ()  # sentences for the reply: what was assumed, shortened or left out
    is_doubtful: bool = False  # so it is shown before it is saved


def check_edit(edit: Edit, game: Game | None) -> None:
    """Refuses an edit that no new character could take."""
    apply_edit(_BLANK, edit, game)


def check_roster(placed: Iterable[tuple[str, Edit]], game: Game | None, caveats: Caveats) -> tuple[Edit, ...]:
    """Checks each sheet, and refuses the first fault at its place, such as "line 3"."""
    sheets: list[Edit] = []
    places: dict[str, str] = {}
    for place, whole in placed:
        if len(sheets) == MAX_CHARACTERS:
            raise too_many_characters()
        sheet = _with_short_name(whole, places, caveats)
        with at(place):
            check_edit(sheet, game)
            if sheet.name and names.key(sheet.name) in places:
                first = places[names.key(sheet.name)]
                raise Refusal(f"{quoted(sheet.name)} is also the name at {first}. Rename or remove one.")
        if sheet.name:
            places[names.key(sheet.name)] = place
        sheets.append(sheet)
    if not sheets:
        raise Refusal("That has no characters in it. Add at least one and send it again.")
    return tuple(sheets)


def _with_short_name(sheet: Edit, taken: Iterable[str], caveats: Caveats) -> Edit:
    """Shortens a name that is too long, or the occupation that stands in for a missing one."""
    long = sheet.name or sheet.occupation or ""
    if len(long) <= MAX_NAME:
        return sheet
    name = numbered(short_name(long), taken)
    caveats.add(SHORTENED, f"{quoted(long)} to {quoted(name)}")
    return replace(sheet, name=name) if sheet.name else replace(sheet, occupation=name)


def read_sheet(
    common: Values, said: Iterable[Stated], own: Sequence[Written], labels: Labels, caveats: Caveats
) -> Edit:
    """Reads a character of someone else's file: its common values, AC and weapons, and its game's own."""
    said = [each for each in said if labels.reads_weapons or each.role in (Role.AC, Role.DEAD)]
    sheet = with_weapons(edit_from_file(common, labels, caveats), said, caveats)
    return with_own_values(sheet, own, labels, caveats)


def edit_from_file(values: Values, labels: Labels, caveats: Caveats) -> Edit:
    """Reads the common values of someone else's file. A blank says nothing, and custom fills the gaps."""
    given = {key: text for key, text in tidy_values(values).items() if text.lower() not in BLANK}
    who = quoted(given.get("name") or given.get("occupation") or given.get("class") or "no name")
    may_be_funnel = labels.has("level") and not boogie_knights.has_abilities(given)
    customs.fill_gaps(given, who, caveats, may_be_funnel=may_be_funnel)
    return customs.without_class_at_level_0(edit_from_values(given, who, caveats))


def edit_from_option(values: Values) -> Edit:
    """Reads the common values of the `sheet` option, or refuses them. It assumes nothing."""
    given = tidy_values(values)
    customs.settle_level(given, "", Caveats())
    return edit_from_values(given, "", Caveats()).with_values(customs.read_typed_weapons(values))


def with_own_values(sheet: Edit, written: Sequence[Written], labels: Labels, caveats: Caveats) -> Edit:
    """Adds the game's own fields. One that can't be read is left out, with a note."""
    who = name_in_notes(sheet)
    for label in unused_labels(labels, written):
        caveats.add(UNUSED, label)
    unread: list[str] = []
    read = read_own_values(labels, written, unread.append, sheet.values)
    if unread:
        caveats.add(LEFT_OUT, f"some of the sheet of {who} ({listed(map(quoted, unread), most=6)})")
    for each in (each for each in labels.fields if each.remark):
        for item in items_of(read.get(each.key, "")):
            caveats.add(each.remark, quoted(item))
    return sheet.with_values(read)


def tidy_values(values: Values) -> dict[str, str]:
    """Returns each value on one line, less those that say that there is none."""
    tidied = {key: tidy(check_length(text)) for key, text in values.items()}
    for key in COMMON_LISTS & values.keys():  # a cell may hold an item on each line
        lines = [tidy(line).rstrip(",;") for line in values[key].split("\n")]
        tidied[key] = ", ".join(line for line in lines if line.lower() not in BLANK)
    return {key: text for key, text in tidied.items() if key in _FREE_TEXT or text.lower() not in NO_VALUE}


def edit_from_values(values: Values, who: str, caveats: Caveats) -> Edit:
    """Reads tidy values of the fields that are common to all games. It assumes nothing."""
    for key, text in values.items():
        each = COMMON_FIELDS.get(key.removeprefix("current ").removeprefix("max "))
        if each and each.has_maximum and read_score(each.said_as or each.label, text).is_doubtful:
            caveats.add(REMARK, quoted(f"{each.said_as or each.label} {text}"))
    read = {
        **customs.read_values(values),
        HIT_POINTS.key: join_with_slash(_read_hit_points(values, who, caveats)),
        **boogie_knights.read_values(values),
    }
    return Edit(
        name=values.get("name") or None,
        values={key: str(value) for key, value in read.items() if value is not None},
        occupation=values.get("occupation", "").strip("\u200c\u200d ") or None,
        benched=_read_benched(values["benched"]) if "benched" in values else None,
    )


def _read_hit_points(values: Values, who: str, caveats: Caveats) -> tuple[int | None, int | None]:
    now, most = read_current_and_max("hp", HP, values)
    if not most and (now or 0) <= 0 and (now, most) != (None, None):
        caveats.add(NO_HIT_POINTS, who)  # a made-up maximum would overwrite the real one in an update
        return None, None
    if now is not None and now < 0:  # the dying are often written so
        caveats.add(BELOW_ZERO, who)
        return 0, most
    return now, most


def _read_benched(text: str) -> bool:
    if text.lower() not in YES_NO:
        raise Refusal(f"Benched can't be {quoted(text)}. Write yes or no.")
    return YES_NO[text.lower()]
