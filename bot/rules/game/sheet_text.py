"""A sheet as plain text that reads back equal: a label and its value on each line.

    Name: Mira
    HP: 9/14
    Attacks:
    - Dagger +3 (1d4+1)
    Note:
    Whatever follows is the note.

Unlike the importers, its reader guesses nothing. A line that it can't place is refused.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from bot.rules.game.belongings import BELONGINGS, NOTE
from bot.rules.game.edits import Edit, kept_fields, put_values
from bot.rules.game.fields import (
    HIT_POINTS,
    NONE,
    Place,
    Shape,
    SheetField,
    items_of,
    read_fields,
    whole_number,
)
from bot.rules.game.game import Game
from bot.rules.model.characters import MAX_CHARACTERS, Character
from bot.rules.model.foes import MAX_CARDS, MAX_GROUP, FoeTemplate, check_template
from bot.rules.model.holders import HP, MAX_HIT_POINTS, H, Holder
from bot.rules.names import clean_name, quoted, tidy
from bot.rules.refusal import Refusal

Fields = Sequence[SheetField]

_NAME = SheetField("name", "Name", shape=Shape.WORDS)
_OCCUPATION = SheetField("occupation", "Occupation", shape=Shape.WORDS)
_BULLET = re.compile(r"[-*•–](?: |$)")
_FIGURE = re.compile(r"(?P<label>[^0-9:]+?) (?P<value>[+-]?d?[0-9].*)")  # XP 12, with no colon
_NEXT_SHEET = re.compile(r"^(?= *name *:)", re.IGNORECASE | re.MULTILINE)


def edit_of(holder: Holder, fields: Fields) -> Edit:
    """Returns all that a holder's text says. The main fields are there even if empty, to be filled in."""
    values = {
        key: text
        for key, each in kept_fields(fields).items()
        if each.said_as is not None or each in BELONGINGS  # the rest repeat another field, or are our own
        if (text := each.get(holder)) or each.option or each.of == "foes" or each in BELONGINGS
    }
    return Edit(holder.name if isinstance(holder, Character | FoeTemplate) else None, values)


def write_text(edit: Edit, fields: Fields) -> str:
    """Writes an edit's name, occupation and values. Lists follow the rest, with a line for each item."""
    named = ((_NAME, edit.name), (_OCCUPATION, edit.occupation))
    lines = [f"{each.label}: {text}" for each, text in named if text]
    labels = _labels(fields)
    given = (each for each in kept_fields(fields).values() if each.key in edit.values)
    for each in sorted(given, key=lambda each: (each is NOTE, _is_list(each))):
        text = edit.values[each.key]
        label = each.label if labels[_squeezed(each.label)].key == each.key else each.key
        if each is NOTE:
            lines += [f"{label}:", text]
        elif _is_list(each) and ", ".join(items := items_of(text)) == text:
            lines += [f"{label}:", *(f"- {item}" for item in items)]
        else:
            lines.append(f"{label}: {text}".rstrip())
    return "\n".join(lines).rstrip()


def read_text(text: str, fields: Fields) -> Edit:
    """Reads what `write_text` writes, or refuses the first fault. A label with no value clears its field."""
    written = _labelled(text, _labels(fields))
    name, occupation = (tidy(written.pop(each.key, "")) or None for each in (_NAME, _OCCUPATION))
    kept = kept_fields(fields)
    given = [(key, value) for key, value in written.items() if value]
    read = read_fields([*fields, *kept.values()], given, {})
    return Edit(
        name,
        {key: value for key, value in (dict.fromkeys(written, "") | read).items() if key in kept},
        occupation,
    )


def split_sheets(text: str) -> list[str]:
    """Cuts the text of several sheets before each one's name."""
    blocks = [block for block in _NEXT_SHEET.split(text) if block.strip()]
    if len(blocks) > MAX_CHARACTERS:
        raise Refusal(f"That is over {MAX_CHARACTERS} sheets. Give fewer.")
    return blocks


def changes_typed(holder: Holder, shown: str, typed: str, fields: Fields) -> Edit:
    """Returns only what someone changed in a holder's text, so that what play did meanwhile stays.

    A line that they took out clears its field, unless that holds points or wounds.
    """
    old, new, values = read_text(shown, fields), read_text(typed, fields), {}
    for key, each in kept_fields(fields).items():
        was = old.values.get(key, "")
        text = new.values.get(key, "" if each.kind == "sheet" else was)
        if text != was:
            values[key] = each.rebased(was, text, holder)
    return Edit(new.name if new.name != old.name else None, values, replaces_lists=True)


def foe_fields(game: Game, *, is_seated: bool) -> list[SheetField]:
    """Returns the fields of a foe's text. A seated foe's size, cards and hit points are not among them."""
    fields = [*game.foe_fields, *(each for part in game.parts for each in part.stat_fields)]
    if is_seated:
        return [each for each in fields if not each.is_fixed]
    hit_points = () if game.harm else (_HIT_POINTS,)
    return [_COUNT, _CARDS, ALLY, *hit_points, *(each for each in fields if each.key != HIT_POINTS.key)]


def write_foes(foes: Sequence[FoeTemplate], game: Game) -> str:
    fields = foe_fields(game, is_seated=False)
    return "\n\n".join(write_text(edit_of(foe, fields), fields) for foe in foes)


def read_foes(text: str, game: Game, before: Sequence[FoeTemplate] = ()) -> tuple[FoeTemplate, ...]:
    """Reads what `write_foes` writes. A foe that was there `before` keeps what its text does not show."""
    fields, foes = foe_fields(game, is_seated=False), []
    blocks = split_sheets(text)
    for at, block in enumerate(blocks):
        if not (name := read_text(block, fields).name):
            raise Refusal("Each foe starts with a line such as Name: Orc. Put that back.")
        in_its_place = before[at] if len(blocks) == len(before) else FoeTemplate(name)
        old = (
            in_its_place
            if in_its_place.name == name
            else next((f for f in before if f.name == name), in_its_place)
        )
        edit = changes_typed(old, write_foes([old], game), block, fields)
        foes.append(
            check_template(replace(put_values(old, edit.values, fields, replaces_lists=True), name=name))
        )
    return tuple(foes)


def _is_list(field: SheetField) -> bool:
    return field.shape in (Shape.LIST, Shape.PROSE)


@lru_cache(maxsize=2048)  # each sheet that is read asks for every field's spellings
def _squeezed(label: str) -> str:
    return re.sub(r"[\W_]", "", label.casefold())


def _labels(fields: Fields) -> dict[str, SheetField]:
    """Returns the fields by all that they may be called. An earlier field's name comes first."""
    used = [_NAME, _OCCUPATION, *(each for each in fields if not each.is_unused)]
    names = [(name, each) for each in used for name in (each.label, each.key)]
    names += [(name, each) for each in used for name in each.spellings.split(", ") if name]
    return {_squeezed(name): each for name, each in reversed(names)}


def _labelled(text: str, labels: Mapping[str, SheetField]) -> dict[str, str]:
    """Returns the text under each label, by key."""
    found: dict[str, list[str]] = {}
    lines, last = iter(text.splitlines()), None
    for line in filter(None, map(tidy, lines)):
        bullet = _BULLET.match(line)
        field, value = (None, line[bullet.end() :]) if bullet else _label_and_value(line, labels)
        if field is None and not (last and _is_list(last) and (bullet or ":" not in line)):
            advice = " Other numbers go under Counters, and words in the note." if "note" in labels else ""
            raise Refusal(f"I can't place {quoted(line)}. Start it with a label from the sheet.{advice}")
        if field and not _is_list(field) and any(found.get(field.key, ())):
            raise Refusal(f"{field.label} is given twice. Keep one.")
        last = field or last
        assert last
        found.setdefault(last.key, []).append("\n".join([value, *lines]) if last is NOTE else value)
    return {key: ", ".join(filter(None, values)).strip() for key, values in found.items()}


def _label_and_value(line: str, labels: Mapping[str, SheetField]) -> tuple[SheetField | None, str]:
    label, colon, value = line.partition(":")
    if colon and (field := labels.get(_squeezed(label))):
        return field, value.strip()
    if (match := _FIGURE.fullmatch(line)) and (field := labels.get(_squeezed(match["label"]))):
        return (field, match["value"]) if field.shape.is_figure else (None, line)
    return None, line


class _Count(Place):
    def get(self, holder: Holder) -> str:
        assert isinstance(holder, FoeTemplate)
        return str(holder.count)

    def put(self, holder: H, text: str) -> H:
        assert isinstance(holder, FoeTemplate)
        return replace(holder, count=int(text or 1))


class _Cards(Place):
    def get(self, holder: Holder) -> str:
        assert isinstance(holder, FoeTemplate)
        return str(holder.cards) if holder.cards > 1 else ""

    def put(self, holder: H, text: str) -> H:
        assert isinstance(holder, FoeTemplate)
        return replace(holder, cards=int(text or 1))


class _Ally(Place):
    def get(self, holder: Holder) -> str:
        assert isinstance(holder, FoeTemplate)
        return f"of {holder.friend}" if holder.friend else "yes" if holder.is_ally else ""

    def put(self, holder: H, text: str) -> H:
        assert isinstance(holder, FoeTemplate)
        return replace(holder, is_ally=bool(text), friend=text.partition(" ")[2])


def _check_ally(text: str) -> str:
    word, _, name = tidy(text).partition(" ")
    if word.lower() == "of":
        return f"of {clean_name(name)}"
    if name or word.lower() not in ("yes", "no", *NONE):
        raise Refusal(f"I can't read {quoted(text)} after Ally. Write yes, no, or of and a character's name.")
    return "yes" if word.lower() == "yes" else ""


class _TemplatesHitPoints(Place):
    """One number, one for each member, or the dice that are rolled for each."""

    def get(self, holder: Holder) -> str:
        assert isinstance(holder, FoeTemplate)
        return ", ".join(filter(None, (*map(str, holder.hit_points), holder.hit_dice)))

    def put(self, holder: H, text: str) -> H:
        assert isinstance(holder, FoeTemplate)
        items = [] if text.lower() in NONE else items_of(text)
        dice = items.pop() if items and "d" in items[-1].lower() else ""
        numbers = tuple(int(whole_number(HP, 1, MAX_HIT_POINTS)(item)) for item in items)
        return replace(holder, hit_points=numbers, hit_dice=dice)


_COUNT = SheetField("count", "Count", whole_number("Count", 1, MAX_GROUP), place=_Count())
_CARDS = SheetField("cards", "Cards", whole_number("Cards", 1, MAX_CARDS), place=_Cards())
ALLY = SheetField("ally", "Ally", _check_ally, shape=Shape.WORDS, place=_Ally())
_HIT_POINTS = SheetField(
    "hp", HP, spellings="hit points, hit dice, hd", of="foes", place=_TemplatesHitPoints()
)
