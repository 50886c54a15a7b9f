"""Parsing JSON, and finding the labelled values in an object however its writer nested them."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from bot.games import USUAL
from bot.importers.labels import COMMON_LISTS, Labels, common_values, key_for, label_for, own_values
from bot.importers.text import at
from bot.importers.values import Caveats, squeeze, too_many_characters, word_set
from bot.rules.game.actors import dig
from bot.rules.game.edits import Edit
from bot.rules.game.fields import Written
from bot.rules.model.characters import MAX_CHARACTERS
from bot.rules.names import listed, quoted
from bot.rules.refusal import Refusal

MAX_DEPTH = 3
_ESCAPED_COLOUR = re.compile(r"(?<!\\)\\u001[bB]\[[0-9;]{0,20}m")
_DOCUMENT_START = re.compile(r"[^\s,]")
GROUPS = word_set(
    "abilities abilityscores attributes basics character combat derived details info saves "
    "savingthrows scores stats"
)
_OF_A_WEAPON = ("range", "damage", "ap")
_NOW = ("current", "value", "score", "total", "name", "title")
_MOST = ("max", "maximum", "base")


def read_documents(text: str, *, keeps_case: bool = False) -> list[Any]:
    """Parses one or more JSON documents. Numbers stay text, and keys lose their case."""
    decoder = json.JSONDecoder(
        object_pairs_hook=dict if keeps_case else _lower_case_object,
        parse_int=str,
        parse_float=str,
        parse_constant=str,
        strict=False,
    )
    text = _ESCAPED_COLOUR.sub("", text).replace("\xa0", " ")  # a web page's indentation
    documents: list[Any] = []
    position = 0
    while start := _DOCUMENT_START.search(text, position):
        if len(documents) == MAX_CHARACTERS:
            raise too_many_characters()
        document, position = _decode(decoder, text, start.start())
        documents.append(document)
    return documents


def _decode(decoder: json.JSONDecoder, text: str, position: int) -> tuple[Any, int]:
    try:
        return decoder.raw_decode(text, position)
    except RecursionError:
        raise Refusal("That JSON is nested far too deeply. Send the file as it was exported.") from None
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip()
        if not rest or error.msg.startswith("Unterminated"):
            cause = "The JSON stops before its end. Send all of it, as a file if it is long."
        else:
            cause = f"The JSON is broken at {quoted(rest)}. Check the commas and quotation marks there."
        raise Refusal(f"Line {error.lineno}: {cause}") from None


def _without_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise Refusal(f"The JSON gives {quoted(key)} twice in one object. Keep one.")
    return found


def _lower_case_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in _without_repeats(pairs).items()}


def as_text(what: str, value: Any) -> str:
    """Returns a plain value as text, and refuses a list or an object."""
    if isinstance(value, dict | list):
        raise Refusal(f"{quoted(what)} holds a list or an object. Give it one number or piece of text.")
    return "" if value is None else str(value)


def text_or_hint(value: Any) -> str:
    """Returns a plain value as text, and for a list or an object a mere hint that no reader takes."""
    return "[…" if isinstance(value, list | dict) else as_text("", value)


def records_in(document: Any) -> list[Any]:
    """Returns the characters' objects, whether the document is one, lists them, or wraps such a list."""
    if isinstance(document, dict):
        lists = (document[key] for key in ("party", "pcs", "members") if isinstance(document.get(key), list))
        document = document.get("characters", next(lists, document))
    return document if isinstance(document, list) else [document]


def read_records(records: list[Any], read: Callable[[dict[str, Any]], Edit]) -> Iterator[tuple[str, Edit]]:
    """Yields each character's place, such as "character 2", and what `read` makes of its object."""
    for number, record in enumerate(records, 1):
        name = dig(record, "name") or dig(record, "occtitle")
        place = f"character {number}" + (f" ({quoted(name)})" if isinstance(name, str) else "")
        with at(place):
            found = read(record if isinstance(record, dict) else {})
        yield place, found


def character_values_in(record: dict[str, Any], labels: Labels, caveats: Caveats) -> dict[str, str]:
    """Returns a character's common values, or refuses an object that has none."""
    if not (values := common_values_in(record, labels, caveats)):
        raise Refusal(
            "I find no name or scores here. Send JSON from /table export, Foundry VTT or a generator."
        )
    return values


def common_values_in(record: dict[str, Any], labels: Labels, caveats: Caveats) -> dict[str, str]:
    """Returns an object's values for the fields that are common to all games, by key."""
    cells = (cell for pair in _flatten(record, 0) for cell in _common_cells(*pair, labels, caveats))
    return common_values(cells, caveats)


def own_values_in(record: dict[str, Any], labels: Labels) -> list[Written]:
    """Returns an object's values for the game's own fields."""
    own = [(spelling, value) for spelling, value in _flatten(record, 0) if labels.is_games_own(spelling)]
    unused = [value for spelling, value in own if not labels.key(spelling) and isinstance(value, dict | list)]
    own += [pair for value in unused for pair in _as_object(value).items()]  # "skills": {"fighting": "d8"}
    numbered = {labels.key(spelling) for spelling, value in own if not isinstance(value, list)}
    # "armor" may list what is worn, beside an "armorValue".
    own = [pair for pair in own if not (isinstance(pair[1], list) and labels.key(pair[0]) in numbered)]
    return own_values(labels, ((spelling, _own_text(value, 0)) for spelling, value in own))


def _flatten(record: dict[str, Any], depth: int) -> Iterator[tuple[str, Any]]:
    """Yields the keys and values of an object and then of its groups, so that the outer ones win."""
    groups = {k: v for k, v in record.items() if squeeze(k) in GROUPS and isinstance(v, dict | list)}
    yield from (pair for pair in record.items() if pair[0] not in groups)
    for group in groups.values() if depth < MAX_DEPTH else ():
        yield from _flatten(_as_object(group), depth + 1)


def _common_cells(label: str, value: Any, labels: Labels, caveats: Caveats) -> Iterator[tuple[str, str, str]]:
    if labels.is_games_own(label):
        return
    if (key := labels.key(label)) in COMMON_LISTS and isinstance(value, list):
        yield label, key, json.dumps(_without_repeats(map(_name_and_dice, value[:100])), ensure_ascii=False)
    elif key == "hp" and isinstance(value, dict) and value.keys().isdisjoint(_NOW + _MOST):
        yield from ((label, *_read_track(name, track)) for name, track in value.items())
    elif key:
        yield label, key, _text(label, value)
    elif isinstance(value, dict) and (inner := next(filter(_is_score, value), None)):
        caveats.leave_out(quoted(label), inner)


def _name_and_dice(item: Any) -> tuple[str, str]:
    if isinstance(item, str):
        name, _, dice = item.strip().rpartition(" ")
        return name, dice
    return as_text("name", dig(item, "name")), as_text("dice", dig(item, "dice"))


def _own_text(value: Any, depth: int) -> str:
    """Returns a value as text, with a line for each item of ["Quick"], {"Sleep": 1} or the like."""
    if not isinstance(value, dict | list):
        return as_text("", value)
    if depth == MAX_DEPTH:
        return "[…"
    if isinstance(value, list):
        return "\n".join(_own_text(item, depth + 1) for item in value[:200])
    if "name" in value and "damage" in value:  # a weapon, as a book would print it
        details = (f"{key} {_own_text(value[key], depth + 1)}" for key in _OF_A_WEAPON if value.get(key))
        return f"{_own_text(value['name'], depth + 1)} ({', '.join(details)})"
    if "name" in value:
        figure = next((value[key] for key in ("level", "bonus", "value", "die") if key in value), None)
        return f"{_own_text(value['name'], depth + 1)} {_own_text(figure, depth + 1)}".strip()
    if not value.keys().isdisjoint(_NOW + _MOST):
        return _text("", {key: _own_text(each, depth + 1) for key, each in value.items()})
    pairs = [(key.replace("_", " "), each) for key, each in list(value.items())[:200]]
    return "\n".join(_own_item(key, each, depth + 1) for key, each in pairs if squeeze(key) != "level")


def _own_item(key: str, value: Any, depth: int) -> str:
    """Returns a name and its value. The key of a group names no item, though it may give their level."""
    text = _own_text(value, depth)
    if not isinstance(value, list) and not (
        isinstance(value, dict) and value.keys().isdisjoint(_NOW + _MOST)
    ):
        return f"{key} {text}"
    level = re.search("[0-9]+", key)
    return f"Level {level[0]}: " + text.replace("\n", ", ") if level else text


def _is_score(key: str) -> bool:
    label = label_for(key)
    return label is not None and label.is_kept and label.shape.is_figure


def _as_object(group: dict[str, Any] | list[Any]) -> dict[str, Any]:
    """Returns a group as an object. Some list their scores, as [{"name": "Agility", "score": 9}]."""
    if isinstance(group, dict):
        return group
    named = (item for item in group[:100] if isinstance(dig(item, "name"), str) and _is_score(item["name"]))
    return {item["name"]: {key: item[key] for key in item if key != "name"} for item in named}


def _text(key: str, value: Any) -> str:
    if not isinstance(value, dict):
        return as_text(key, value)
    now, most = (next((as_text(key, value[k]) for k in keys if k in value), "") for keys in (_NOW, _MOST))
    if "current" in value and not most:
        most = as_text(key, value.get("score"))
    return f"{now}/{most}" if now and most and now != most else now or most or as_text(key, value)


def _read_track(name: str, track: Any) -> tuple[str, str]:
    key = "hp" if key_for(name) == "hp" else key_for(f"{name} hp")
    current, maximum = (as_text(name, dig(track, key)) for key in ("current", "max"))
    if not (key and current and maximum):
        tracks = (field.said_as or field.label for field in USUAL.fields if field.kind == "track")
        raise Refusal(
            f"I can't read the hit points for {quoted(name)}. "
            f"Give {listed(tracks, 'or')}, each with its current and max."
        )
    return key, f"{current}/{maximum}"
