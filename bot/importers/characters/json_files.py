"""Characters in JSON: our own export, Purple Sorcerer's, Foundry's, or plain objects."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.games import GAMES, STORED_FIELDS
from bot.importers.caveats import Caveats
from bot.importers.characters.foundry import game_of_actor, is_actor, read_actor
from bot.importers.characters.json_weapons import json_weapons, with_exported_weapons
from bot.importers.characters.roster import Roster, checked
from bot.importers.characters.sheets import (
    FATE,
    YES_NO,
    exported_sheet_from,
    read_person,
    read_quality_pairs,
    sheet_from,
    with_declared,
    with_exported,
)
from bot.importers.characters.weapons import in_this_game, with_weapons
from bot.importers.exports.export import FORMAT
from bot.importers.json_records import found_values, found_written
from bot.importers.json_text import as_text, dig, read_documents
from bot.importers.labels import Labels, game_of, labels_of, stored_field
from bot.importers.scores import read_number
from bot.importers.text import at
from bot.rules.game.fight import MAX_GMS
from bot.rules.game.game import Game
from bot.rules.model.characters import MAX_POINTS
from bot.rules.model.foe_sheets import FoeSheet, checked_sheet
from bot.rules.model.house_rules import MAX_STARTING_HERO_POINTS, HouseRules
from bot.rules.model.nudges import read_nudge
from bot.rules.model.sheets import Sheet
from bot.rules.names import clean_name, key, listed, quoted
from bot.rules.refusal import Refusal, within

_PREPARED = TypeAdapter(list[tuple[str, tuple[FoeSheet, ...]]])
_HOUSE_RULES = TypeAdapter(HouseRules)
_MAX_KINDS_OF_POINTS = 10


def read_json(text: str, start: int, game: Game | None) -> Roster:
    caveats, title = Caveats(), text[:start]
    if title.strip():
        caveats.left_out("the text above the JSON", title)
    text = "\n" * title.count("\n") + text[start:]  # lines keep their numbers
    documents = read_documents(text)
    if any(_is_ours(document) for document in documents):
        if len(documents) > 1:
            raise Refusal("That has more after or before a Highcard export. Import one export at a time.")
        return _read_export(documents[0], read_documents(text, keeps_case=True)[0], caveats)
    records = [record for document in documents for record in _records(document)]
    actor = next(filter(is_actor, records), None)
    labels = labels_of(game or (game_of_actor(actor) if actor else game_of(text)))
    sheets = checked(_placed(records, labels, caveats, is_ours=False), caveats)
    return Roster(
        sheets,
        listed(dict.fromkeys(map(_source, records))),
        is_from_elsewhere=True,
        notes=caveats.sentences(),
    )


def _is_ours(document: Any) -> bool:
    return isinstance(document, dict) and "format" in document and not is_actor(document)


def _records(document: Any) -> list[Any]:
    if isinstance(document, dict):
        lists = (document[key] for key in ("party", "pcs", "members") if isinstance(document.get(key), list))
        document = document.get("characters", next(lists, document))
    return document if isinstance(document, list) else [document]


def _source(record: dict[str, Any]) -> str:
    if is_actor(record):
        return "a Foundry VTT export"
    return "Purple Sorcerer JSON" if "agilityscore" in record else "JSON"


def _read_export(export: dict[str, Any], as_written: dict[str, Any], caveats: Caveats) -> Roster:
    version = read_number("the export's format", as_text("format", export["format"]))
    if version != FORMAT:
        raise Refusal(
            f"That export is in format {version}, and this bot reads format {FORMAT}. "
            "Ask whoever runs the bot to update it, or export the table as CSV."
        )
    game = as_text("game", export.get("game")).strip().lower()
    if game and game not in GAMES:
        raise Refusal(f"The export's game can't be {quoted(game)}. Write {listed(GAMES, 'or')}.")
    house_rules = _house_rules(export.get("house_rules"))
    as_written = {name.lower(): value for name, value in as_written.items()}
    prepared = _prepared(as_written.get("prepared_foes") or [])
    gms = _gms(export["gms"]) if "gms" in export else None
    records = _records(export.get("characters") or [])
    placed = _placed(records, labels_of(None), caveats, is_ours=True)
    sheets = checked(placed, caveats) if records or (gms is None and not prepared) else ()
    return Roster(
        sheets,
        "a Highcard JSON export",
        game or None,
        house_rules,
        gms=gms,
        gm_points=_gm_points(as_written.get("gm_points") or {}),
        lots=prepared,
        notes=caveats.sentences(),
    )


def _gms(value: Any) -> tuple[int, ...]:
    if not isinstance(value, list) or len(value) > MAX_GMS:
        raise Refusal(f"The export's gms must be a list of up to {MAX_GMS} users' ids. Fix or remove it.")
    return tuple(dict.fromkeys(read_person(as_text("gms", each)) for each in value))


def _gm_points(value: Any) -> dict[str, int]:
    if not isinstance(value, dict) or len(value) > _MAX_KINDS_OF_POINTS:
        raise Refusal("I can't read the export's gm_points. Fix or remove it.")
    numbers = {
        clean_name(name): read_number("the GM's points", as_text(name, n)) for name, n in value.items()
    }
    return {name: within("A GM's store of points", n, 0, MAX_POINTS) for name, n in numbers.items()}


def _prepared(value: Any) -> tuple[tuple[str, tuple[FoeSheet, ...]], ...]:
    try:
        pairs = _PREPARED.validate_python([(each["name"], each["foes"]) for each in value])
    except (ValidationError, TypeError, KeyError):
        raise Refusal("I can't read the export's prepared foes. Fix or remove prepared_foes.") from None
    prepared = {
        key(name): (clean_name(name), tuple(map(_checked_foe, sheets))) for name, sheets in pairs if sheets
    }
    return tuple(prepared.values())


def _checked_foe(sheet: FoeSheet) -> FoeSheet:
    traits = {
        key: STORED_FIELDS[key].check(text) if key in STORED_FIELDS else text
        for key, text in sheet.traits.items()
    }
    return checked_sheet(replace(sheet, traits=traits))


def _house_rules(value: Any) -> HouseRules | None:
    if value is None:
        return None
    try:
        rules = _HOUSE_RULES.validate_python(value)
    except ValidationError as error:
        name = str((error.errors()[0]["loc"] or ["house_rules"])[0])
        raise Refusal(f"I can't read {quoted(name)} in the export's house rules. Fix or remove it.") from None
    within("The house rule for hero points", rules.hero_points, 0, MAX_STARTING_HERO_POINTS)
    return replace(rules, nudge=read_nudge(rules.nudge))


def _placed(
    records: list[Any], labels: Labels, caveats: Caveats, *, is_ours: bool
) -> Iterator[tuple[str, Sheet]]:
    for number, record in enumerate(records, 1):
        name = dig(record, "name") or dig(record, "occtitle")
        place = f"character {number}" + (f" ({quoted(name)})" if isinstance(name, str) else "")
        with at(place):
            sheet = _read_record(record, labels, caveats, is_ours=is_ours)
        yield place, sheet


def _read_record(record: Any, labels: Labels, caveats: Caveats, *, is_ours: bool) -> Sheet:
    if is_actor(record):
        return read_actor(record, labels, caveats)
    record = record if isinstance(record, dict) else {}
    slots = {key: value for key, value in record.items() if not (is_ours and stored_field(key))}
    values = found_values(slots, labels, caveats)
    if not values:
        raise Refusal(
            "I find no name or scores here. Send JSON from Purple Sorcerer, Foundry VTT or /table export."
        )
    said = list(json_weapons(slots))
    if is_ours:
        sheet = exported_sheet_from({**values, "player": as_text("player", record.get("player"))}, caveats)
        sheet = with_exported_weapons(sheet, said, record.get("attacks"), caveats)
        own = [(key, as_text(key, value)) for key, value in record.items() if key not in slots]
        sheet = with_exported(sheet, own + [(key, as_text(key, record.get(key))) for key in FATE], caveats)
        sheet = _with_attendance(sheet, record)
    else:
        sheet = with_weapons(sheet_from(values, labels, caveats), in_this_game(said, labels), caveats)
        sheet = with_declared(sheet, found_written(record, labels), labels, caveats)
    if not isinstance(qualities := record.get("qualities"), list):
        return sheet
    return replace(sheet, qualities=read_quality_pairs([_quality(quality) for quality in qualities[:100]]))


def _with_attendance(sheet: Sheet, record: dict[str, Any]) -> Sheet:
    """Adds whether the character is away, on offer or covered, where the export says."""
    is_away, is_offered = (
        YES_NO.get(as_text(name, record.get(name)).lower()) for name in ("is_away", "is_offered")
    )
    sheet = replace(sheet, is_away=is_away, is_offered=is_offered)
    if "cover" not in record:
        return sheet
    cover = read_person(as_text("cover", record["cover"])) if record["cover"] else 0
    return replace(sheet, cover=0 if cover == sheet.player else cover)


def _quality(quality: Any) -> tuple[str, str]:
    if isinstance(quality, str):
        phrase, _, dice = quality.strip().rpartition(" ")
        return phrase, dice
    return as_text("name", dig(quality, "name")), as_text("dice", dig(quality, "dice"))
