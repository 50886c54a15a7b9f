"""Importing a sheet again, without undoing unasked what has happened in play since."""

from bot.games import fields_for
from bot.rules.game.belongings import COUNTERS, NOTE, counter_text, with_counters
from bot.rules.game.edits import Edit, kept_fields
from bot.rules.game.fields import Played, SheetField
from bot.rules.game.game import Game
from bot.rules.model.characters import Character
from bot.rules.model.holders import Counter, HasCounters, Track


def find_conflicts(game: Game, before: Character, sheet: Edit) -> list[str]:
    """Describes each value that has changed on the sheet since its last import, and differs at the table."""
    counted = [
        f"{before.name}'s {counter.name} is {counter.of(before)} here and {number} on the sheet"
        for counter, number in _counted_otherwise(before, sheet).items()
    ]
    return [*filter(None, (_conflict(game, field, before, sheet) for field in game.fields)), *counted]


def preserve_play(game: Game, before: Character | None, sheet: Edit, *, trusts_sheet: bool) -> Edit:
    """Returns the sheet without what would undo play, and with a record of what it said."""
    for field in game.fields:
        if field.played and (written := _sheet_text(field.played, sheet)):
            is_overruled = before and trusts_sheet and _conflict(game, field, before, sheet)
            if before and field.text_of(before) and not is_overruled:
                sheet = sheet.without(*field.played.keys)
            sheet = sheet.with_values({field.played.remembered_in: written})
    if before and before.note:  # what was lost or used up must not come back
        sheet = sheet.without(NOTE.key)
    if before and not trusts_sheet and (kept := _counted_otherwise(before, sheet)):
        as_played = (counter_text(counter, before) for counter in kept)
        sheet = sheet.with_values({COUNTERS.key: ", ".join([sheet.values[COUNTERS.key], *as_played])})
    if before is None or sheet.is_dead is not None:
        return sheet
    # Most sheets are never wounded, so a full track tells only its length.
    tracks = {field.key for field in fields_for(game) if field.kind == "track"} & sheet.values.keys()
    return sheet.with_values({key: Track.parse(sheet.values[key]).brief for key in tracks})


def _counted_otherwise(before: Character, sheet: Edit) -> dict[Counter, int]:
    """Returns the character's counters that the sheet has another number for, with that number."""
    written = with_counters(HasCounters(), sheet.values.get(COUNTERS.key, ""))
    pairs = ((before.own_counter(each.name), each.of(written)) for each in written.own_counters)
    return {counter: number for counter, number in pairs if counter and counter.of(before) != number}


def _sheet_text(played: Played, sheet: Edit) -> str:
    return "/".join(dict.fromkeys(sheet.values[key] for key in played.keys if key in sheet.values))


def _conflict(game: Game, field: SheetField, before: Character, sheet: Edit) -> str:
    if field.played is None:
        return ""
    here, written = field.text_of(before), _sheet_text(field.played, sheet)
    last_time = kept_fields(game.fields)[field.played.remembered_in].get(before)
    if not here or written in ("", here, last_time):
        return ""
    return f"{before.name}'s {field.label} is {here} here and {written} on the sheet"
