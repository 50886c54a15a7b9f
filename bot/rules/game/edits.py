"""An edit: what someone wrote down about a character or a foe, applying it, and saying what it changed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from dataclasses import fields as dataclass_fields

from bot.rules.dice import read_pool
from bot.rules.game.adjustments import format_adjustments, parse_adjustments
from bot.rules.game.fields import NONE, Place, Shape, SheetField
from bot.rules.model.characters import Character
from bot.rules.model.events import Change, Event, How, compare_facts, cover_event, event, own_counter_facts
from bot.rules.model.holders import HP, Fact, H, Holder, Track
from bot.rules.model.marks import Mark, Ref
from bot.rules.names import clean_name, counted, quoted, shortened, tidy
from bot.rules.refusal import Refusal, within

MAX_ROUNDS_LEFT = 100

_MARK = re.compile(
    r"""
    (?P<text> .{1,50}? ) \ \(until\ (?P<until> rest|cured )  # poisoned (until cured
    (?: ,\ (?P<damage> .{1,20}? ) \ damage (?: \ to\ (?P<track> [\w-]{1,20} ) )? )?  # , 1d4 damage to Cool
    (?P<skips> ,\ loses\ turns )?
    (?: ,\ counts\ (?P<counts> [^()]{1,200} ) )?  # , counts +2 rolls / +4 AC
    \) (?: [,;]?\ | $ )
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Edit:
    """What an option, a form or a file says. None, or a missing key, means that it does not say."""

    name: str | None = None
    values: Mapping[str, str] = field(default_factory=dict)  # by field key; empty text clears the field
    occupation: str | None = None  # names a nameless character; not kept
    player: int | None = None
    benched: bool | None = None
    is_dead: bool | None = None
    is_lost: bool | None = None  # only our own export says, and then it gives `rounds_left` too
    rounds_left: int | None = None
    # Only the export of a whole table says these.
    is_away: bool | None = None
    is_offered: bool | None = None
    cover: int | None = None  # 0 for nobody
    replaces_lists: bool | None = None  # where its lists and note would else be added to those there

    def with_values(self, values: Mapping[str, str]) -> "Edit":
        return replace(self, values={**self.values, **values})

    def without(self, *keys: str) -> "Edit":
        return replace(self, values={key: text for key, text in self.values.items() if key not in keys})

    def overlaid(self, over: "Edit") -> "Edit":
        """Returns this edit with all that the other says."""
        said = {
            each.name: getattr(over, each.name) for each in dataclass_fields(over) if each.name != "values"
        }
        return replace(self, **{k: v for k, v in said.items() if v is not None}).with_values(over.values)


def kept_fields(fields: Iterable[SheetField]) -> dict[str, SheetField]:
    """Returns the fields that have a place, by key. Of two with one key, the first counts."""
    kept: dict[str, SheetField] = {}
    for each in fields:
        if each.place:
            kept.setdefault(each.key, each)
    return kept


def put_values(
    holder: H, values: Mapping[str, str], fields: Iterable[SheetField], *, replaces_lists: bool = False
) -> H:
    """Returns the holder with these values, put in their fields' order, or refuses the first bad one."""
    kept = kept_fields(fields)
    assert values.keys() <= kept.keys(), f"no field keeps {values.keys() - kept.keys()}"
    for key, each in kept.items():
        if key in values:
            if replaces_lists and each.shape in (Shape.LIST, Shape.PROSE):
                holder = each.put(holder, "")
            holder = each.put(holder, values[key])
    return holder


def values_of(holder: Holder, fields: Iterable[SheetField]) -> dict[str, str]:
    """Returns the text of each field that is set, by key."""
    return {key: text for key, each in kept_fields(fields).items() if (text := each.get(holder))}


def put_edit(character: Character, edit: Edit, fields: Iterable[SheetField]) -> Character:
    """Returns the character with all that the edit says, or refuses a bad value."""
    if edit.player not in (None, character.player):
        character = replace(character, is_offered=False, cover=None)
    if edit.rounds_left is not None:
        within("The number of rounds left", edit.rounds_left, 0, MAX_ROUNDS_LEFT)
    return replace(
        put_values(character, edit.values, fields, replaces_lists=bool(edit.replaces_lists)),
        name=character.name if edit.name is None else clean_name(edit.name),
        player=edit.player or character.player,
        benched=character.benched if edit.benched is None else edit.benched,
        is_dead=character.is_dead if edit.is_dead is None else edit.is_dead,
        is_lost=character.is_lost if edit.is_lost is None else edit.is_lost,
        rounds_left=character.rounds_left if edit.is_lost is None else edit.rounds_left,
        is_away=character.is_away if edit.benched is None else edit.benched and bool(edit.is_away),
        is_offered=character.is_offered if edit.is_offered is None else edit.is_offered,
        cover=character.cover if edit.cover is None else edit.cover or None,
    )


def changed_fields(before: Holder, after: Holder, fields: Iterable[SheetField]) -> list[SheetField]:
    """Returns the fields whose values differ, less those that go unsaid."""
    said = (each for each in kept_fields(fields).values() if each.said_as is not None)
    return [each for each in said if each.get(before) != each.get(after)]


def describe_edit(before: Character, after: Character, how: How, fields: Iterable[SheetField]) -> list[Event]:
    """Returns sentences that say all that differs between the two."""
    events, changed = [], changed_fields(before, after, fields)
    if found := compare_facts(_facts(before, changed), _facts(after, changed)):
        said = event(f"{before.name}: {', '.join(map(str, found))}.", after, before)
        events.append(replace(said, how=how, changes=found))
    if before.note != after.note:
        said = event(f"{after.name}'s note: {_note_change(before.note, after.note)}.", after)
        was, now = (counted(len(each.note), "character") for each in (before, after))
        events.append(replace(said, how=how, changes=(Change("note", was, now),)))  # for erasure
    if before.player != after.player:
        given = event(f"{after.name} is now played by <@{after.player}>.", after, before)
        events.append(replace(given, mentions=(after.player,)))
    if before.cover != after.cover:
        events.append(cover_event([before], after.cover))
    return events


def _note_change(before: str, after: str) -> str:
    """Quotes the start of the lines that came and went."""
    old, new = before.splitlines(), after.splitlines()
    moved = {
        "added": [a for a in new if a and a not in old],
        "took out": [b for b in old if b and b not in new],
    }
    said = (f"{verb} “{shortened(' · '.join(lines), 150)}”" for verb, lines in moved.items() if lines)
    return "; ".join(said) or "rearranged"


def _facts(character: Character, fields: Iterable[SheetField]) -> dict[str, Fact]:
    def fact(each: SheetField) -> Fact:
        text = each.get(character)
        number = Track.parse(text).current if text and each.kind != "sheet" else 0
        return Fact(text or each.if_unset, each.kind, number)

    return {
        "name": Fact(character.name),
        **{each.said_as or each.label: fact(each) for each in fields},
        **own_counter_facts(character),
        "dead": Fact("yes" if character.is_dead else "no"),
        "benched": Fact("yes" if character.benched else "no"),
    }


class _LastingMarks(Place):
    def get(self, holder: Holder) -> str:
        return _format_marks(holder.marks) if isinstance(holder, Character) else ""

    def put(self, holder: H, text: str) -> H:
        assert isinstance(holder, Character)
        return replace(holder, marks=_parse_marks(text, holder.id))

    def rebased(self, shown: str, typed: str, now: str) -> str:
        old, new, current = (_parse_marks(text, 0) for text in (shown, typed, now))
        kept = (mark for mark in current if mark in new or mark not in old)
        return _format_marks([*kept, *(mark for mark in new if mark not in old)])


def _parse_marks(text: str, character: int) -> tuple[Mark, ...]:
    bearer, at = Character(character, 0, ""), 0
    while at < len(text):
        if not (match := _MARK.match(text, at)):
            raise Refusal(f"I can't read {quoted(text[at:])} as a mark. Write it like cursed (until cured).")
        if damage := match["damage"] or "":
            read_pool(damage)
        mark = Mark(Ref(), match["text"], None, damage, match["track"] or HP, bool(match["skips"]))
        mark = replace(mark, adjustments=parse_adjustments(match["counts"] or ""))
        bearer = bearer.with_mark(replace(mark, until="rest" if match["until"] == "rest" else "cured"))
        at = match.end()
    return bearer.marks


def _format_marks(marks: Iterable[Mark]) -> str:
    texts = []
    for mark in marks:
        damage = f"{mark.damage} damage{'' if mark.track == HP else f' to {mark.track}'}"
        counts = f"counts {format_adjustments(mark.adjustments)}" if mark.adjustments else ""
        details = (f"until {mark.until}", mark.damage and damage, "loses turns" if mark.skips else "", counts)
        texts.append(f"{mark.text} ({', '.join(filter(None, details))})")
    return ", ".join(texts)


def _check_marks(text: str) -> str:
    return "" if text.strip().lower() in NONE else _format_marks(_parse_marks(tidy(text), 0))


LASTING_MARKS = SheetField(
    "lasting_marks", "Lasting marks", _check_marks, shape=Shape.LIST, place=_LastingMarks()
)
