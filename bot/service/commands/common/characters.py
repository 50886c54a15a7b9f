"""Making and changing characters, for every command that does."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.games import FIELDS
from bot.importers.labels import field_called
from bot.rules import names
from bot.rules.model.characters import MAX_CHARACTERS, Character
from bot.rules.model.events import Event, How, covered, edited, event
from bot.rules.model.facts import changes
from bot.rules.model.sheets import Sheet, filled_in
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.step import Step


def make_character(
    step: Step, sheet: Sheet, player: int, *, announce: bool = False, is_exact: bool = False
) -> Character:
    """Adds a character, for the sheet's own `player` if it has one, or else for this one.

    The game works out what follows from the sheet, unless it `is_exact`, as an export's is.
    """
    if len(step.party) >= MAX_CHARACTERS:
        raise Refusal(f"A table holds {MAX_CHARACTERS} characters at most. Make room with /character remove.")
    number = step.table.characters_made + 1
    blank = Character(number, player, "", hero_points=step.table.rules.hero_points)
    character = filled_in(blank, sheet) if is_exact else _filled_in(step, blank, sheet)
    character = replace(character, cover=cover_of(step, character.player) or character.cover)
    _check_name_is_free(step, character)
    step.table = replace(step.table, characters_made=number)
    step.party[number] = character
    if announce:
        outline = step.scene.shown.outline(character)
        step.tell(event(f"Added {character.name}{': ' if outline else ''}{outline}.", character))
    if announce and character.cover:
        step.tell(covered([character], character.cover))
    return character


def change_character(step: Step, before: Character, sheet: Sheet, how: How = "set") -> Character:
    after = _filled_in(step, before, sheet)
    if after.player != before.player:
        after = replace(after, cover=cover_of(step, after.player) or after.cover)
    if after.name != before.name:
        _check_name_is_free(step, after)
    step.update(after, *told_of(before, after, how))
    step.reply.private_lines += [advice for part in step.game.parts for advice in part.advice(before, after)]
    return after


def told_of(before: Character, after: Character, how: How) -> list[Event]:
    """What an edit changed, by the labels on the sheet."""

    def label(fact: str) -> str:
        field = field_called(fact)
        return field.label if field and field.kept_in == "traits" else fact

    return edited(as_shown(before), as_shown(after), how, label)


def as_shown(character: Character) -> Character:
    """Without what an import remembers for the next, which is no news to the table."""
    remembered = {field.played.key for field in FIELDS if field.played}
    return replace(character, traits={k: text for k, text in character.traits.items() if k not in remembered})


def say_what_is_idle(step: Step, before: Character, after: Character) -> None:
    """Another game's field is kept, for a table that changes games, but must not seem to count here."""
    fields = dict.fromkeys(filter(None, (field_called(change.what) for change in changes(before, after))))
    here = {field.key for field in step.game.fields if not field.is_unused}
    if idle := [field.label for field in fields if field.key not in here]:
        step.reply.private_lines.append(
            f"{step.game.title} has no {names.listed(idle, 'or')}. That is kept, but does nothing here."
        )
    step.reply.private_lines += [
        field.remark.format(text) for field in fields if field.remark and (text := field.text_of(after))
    ]


def names_in(step: Step, typed: str) -> list[str]:
    """The names in a list. One that has a comma or an "and" in it is still one."""
    known = names.Index(who.by_name(step))
    pieces = re.split(r"(, and |,|;| and | & )", typed)
    if len(pieces) > 2 * MAX_CHARACTERS:
        raise Refusal(f"That is over {MAX_CHARACTERS} names. Give fewer.")
    found, at = [], 0
    while at < len(pieces):
        ends = range(min(len(pieces), at + names.MAX_NAME + 1), at, -2)
        end = next((end for end in ends if known.matches("".join(pieces[at:end])[:200])), at + 1)
        found.append("".join(pieces[at:end]).strip())
        at = end + 1
    return list(filter(None, found)) or [typed]


def several(step: Step, typed: str) -> list[Character]:
    found = (who.find_character(step, name) for name in dict.fromkeys(names_in(step, typed)))
    return list({character.id: character for character in found}.values())


def cover_of(step: Step, player: int) -> int | None:
    """Whoever runs their characters while they are away, and so any that come to them meanwhile."""
    return next((each.cover for each in who.characters_of(step, player) if each.cover), None)


def free_name(step: Step, name: str, reserved: Sequence[str] = ()) -> str:
    return names.numbered(names.tidy(name).strip("\u200c\u200d ") or "Player", [*_taken(step), *reserved])


def _filled_in(step: Step, before: Character, sheet: Sheet) -> Character:
    after = filled_in(before, sheet)
    for part in step.game.parts:
        after = part.after_edit(before, sheet, after)
    return after


def _taken(step: Step, but: int | None = None) -> list[str]:
    encounters = [step.encounter, *(channel.encounter for channel in step.fights_elsewhere)]
    foes = [seat.foe.name for encounter in encounters if encounter for seat in encounter.seats if seat.foe]
    return [character.name for character in step.party.values() if character.id != but] + foes


def _check_name_is_free(step: Step, character: Character) -> None:
    for other in _taken(step, but=character.id):
        if names.key(other) == names.key(character.name):
            raise Refusal(f"The name {other} is taken at this table. Pick another.")
