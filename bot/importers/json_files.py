"""Characters and foes in JSON: a generator's, Foundry's, or plain objects with labels for keys."""

from typing import Any

from bot.importers import foundry
from bot.importers.characters import Roster, check_roster, read_sheet
from bot.importers.dcc.weapon_finding import stated_in_json
from bot.importers.exports import read_export
from bot.importers.foes import MAX_HEADING, Draft, FoeRead, check_how_many, read_name_and_count
from bot.importers.json_values import (
    as_text,
    character_values_in,
    common_values_in,
    own_values_in,
    read_documents,
    read_records,
    records_in,
)
from bot.importers.labels import Labels, guess_game, labels_of
from bot.importers.text import at
from bot.importers.values import Caveats, read_number
from bot.rules.game.actors import Actor, dig
from bot.rules.game.edits import Edit
from bot.rules.game.game import Game
from bot.rules.names import listed, quoted, tidy
from bot.rules.refusal import Refusal


def read_json_characters(text: str, start: int, game: Game | None) -> Roster:
    caveats, title = Caveats(), text[:start]
    if title.strip():
        caveats.leave_out("the text above the JSON", title)
    text = "\n" * title.count("\n") + text[start:]  # lines keep their numbers
    documents = read_documents(text)
    if any(isinstance(each, dict) and "format" in each and not foundry.is_actor(each) for each in documents):
        if len(documents) > 1:
            raise Refusal("That has more after or before a Highcard export. Import one export at a time.")
        return read_export(documents[0], read_documents(text, keeps_case=True)[0], game, caveats)
    records = [record for document in documents for record in records_in(document)]
    actor = next(filter(foundry.is_actor, records), None)
    labels = labels_of(game or (foundry.guess_actors_game(actor) if actor else guess_game(text)))
    placed = read_records(records, lambda record: _read_character(record, labels, caveats))
    sheets, source = check_roster(placed, game, caveats), listed(dict.fromkeys(map(_source, records)))
    is_loose = any(_source(record) == "JSON" for record in records)
    return Roster(sheets, source, is_from_elsewhere=True, notes=caveats.sentences(), is_doubtful=is_loose)


def _source(record: dict[str, Any]) -> str:
    if foundry.is_actor(record):
        return "a Foundry VTT export"
    return "Purple Sorcerer JSON" if "agilityscore" in record else "JSON"


def _read_character(record: dict[str, Any], labels: Labels, caveats: Caveats) -> Edit:
    if foundry.is_actor(record):
        return foundry.read_actor(record, labels, caveats)
    common = character_values_in(record, labels, caveats)
    return read_sheet(common, stated_in_json(record), own_values_in(record, labels), labels, caveats)


def read_json_foes(text: str, labels: Labels) -> tuple[list[FoeRead], bool]:
    """Returns the foes, and whether any is a plain object, whose keys may mean anything."""
    if not any(field.foundry and field.is_stored for field in labels.fields):
        raise Refusal("That is JSON, which I can't read as foes. Send a list or stat blocks as plain text.")
    records = [each for one in read_documents(text) for each in (one if isinstance(one, list) else [one])]
    check_how_many(len(records))
    return [_read_foe(record, labels) for record in records], not all(map(foundry.is_actor, records))


def _read_foe(record: Any, labels: Labels) -> FoeRead:
    actor = Actor(record)
    with at(quoted(actor.name or "an actor with no name")):
        if actor.system is None and isinstance(record, dict):
            common = common_values_in(record, labels, Caveats())
            written = own_values_in(record, labels) + [each for each in common.items() if labels.has(each[0])]
        else:
            written = [(field.key, text) for field, text in foundry.actor_values(actor, labels).items()]
        if lacking := foundry.lacking_labels(labels, written):
            raise Refusal(
                f"I find no {listed(lacking, 'or')} in this JSON. "
                "Send a Foundry actor of the game that this table plays, or a stat block as plain text."
            )
        draft = Draft(labels, is_copied=True, written=written + foundry.unused_in_actor(labels, actor))
        if (count := dig(record, "count")) is not None:
            draft.count = read_number("a count", as_text("count", count))
        read_name_and_count(draft, tidy(actor.name[:MAX_HEADING]))
        return draft.finish()
