"""Making and changing characters, and awarding them points, for every command that does."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.games import apply_edit, fields_for
from bot.rules import names
from bot.rules.game.edits import Edit, changed_fields, describe_edit, kept_fields, values_of
from bot.rules.game.fields import InCounter, Known
from bot.rules.model.characters import MAX_CHARACTERS, Character
from bot.rules.model.events import How, change, cover_event, event, facts
from bot.rules.model.holders import Counter, Holder
from bot.rules.names import capitalised, listed, singular
from bot.rules.refusal import Refusal
from bot.service.commands.common import points, who
from bot.service.step import Step


def make_character(
    step: Step, edit: Edit, player: int, *, announce: bool = False, is_exact: bool = False
) -> Character:
    """Adds a character, for the edit's own `player` if it has one, or else for this one.

    The game works out what follows from it, unless it `is_exact`, as an export's is.
    """
    if len(step.party) >= MAX_CHARACTERS:
        raise Refusal(f"A table holds {MAX_CHARACTERS} characters at most. Make room with /character remove.")
    number = step.table.characters_made + 1
    character = apply_edit(blank_character(step, number, player), edit, step.game, is_exact=is_exact)
    character = replace(character, cover=cover_of(step, character.player) or character.cover)
    character = character if is_exact else points.with_points(character, points.points_of(step))
    _check_name_is_free(step, character)
    step.table = replace(step.table, characters_made=number)
    step.party[number] = character
    if announce:
        outline = step.scene.shown.outline(character)
        step.tell(event(f"Added {character.name}{': ' if outline else ''}{outline}.", character))
    if announce and character.cover:
        step.tell(cover_event([character], character.cover))
    return character


def change_character(step: Step, before: Character, edit: Edit, how: How = "set") -> Character:
    after = apply_edit(before, edit, step.game)
    if after.player != before.player:
        after = replace(after, cover=cover_of(step, after.player) or after.cover)
    for counter in after.own_counters if how == "set" else ():
        if not before.own_counter(counter.name):
            check_counter_name(step, counter.name)
    if after.name != before.name:
        _check_name_is_free(step, after)
    step.update(after, *describe_edit(before, after, how, fields_for(step.game)))
    step.reply.private_lines += [advice for part in step.game.parts for advice in part.advice(before, after)]
    say_milestones(step, [(before, after)])
    return after


def say_milestones(step: Step, changed: Sequence[tuple[Character, Character]]) -> None:
    for told, tap in filter(None, (part.milestone(changed) for part in step.game.parts)):
        step.tell(told)
        step.reply.buttons += [] if tap in step.reply.buttons else [tap]


def check_counter_name(step: Step, name: str) -> None:
    """Refuses a counter that would pass for one of the game's own numbers."""
    taken = [*(each.label for each in kept_fields(step.game.fields).values()), *step.game.track_names]
    taken += [each for each in step.table.counters if not step.table.own_counter(each)]
    if names.key(name) in map(names.key, taken):
        raise Refusal(
            f"{step.game.title} keeps {name} itself. Change it with /character edit, or pick another name."
        )


def blank_character(step: Step, id_: int, player: int) -> Character:
    """Returns a character with no name, and with any points that a house rule starts them on."""
    character = Character(id_, player, "")
    for place in (field.place for field in fields_for(step.game)):
        if isinstance(place, InCounter) and place.counter.house_rule:
            character = place.counter.set(character, getattr(step.table.rules, place.counter.house_rule))
    return character


def known_of(step: Step, holder: Holder) -> Known:
    """Returns the holder's values as text, from which a typed field may be worked out."""
    return values_of(holder, fields_for(step.game))


def say_what_is_idle(step: Step, before: Character, after: Character) -> None:
    """Says which changed fields are another game's. They are kept, but must not seem to count here."""
    fields = changed_fields(before, after, fields_for(step.game))
    here = kept_fields(step.game.fields)
    # A track goes by the name of what it belongs to.
    labels = (str(f.said_as) if f.kind == "track" else f.label for f in fields if f.key not in here)
    if idle := dict.fromkeys(labels):
        step.reply.private_lines.append(
            f"{step.game.title} has no {names.listed(idle, 'or')}. That is kept, but does nothing here."
        )
    step.reply.private_lines += [
        field.remark.format(text) for field in fields if field.remark and (text := field.text_of(after))
    ]


def names_in(step: Step, typed: str) -> list[str]:
    """Splits a list into names. One that has a comma or an "and" in it is still one."""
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


def find_several(step: Step, typed: str) -> list[Character]:
    found = (who.find_character(step, name) for name in dict.fromkeys(names_in(step, typed)))
    return list({character.id: character for character in found}.values())


def cover_of(step: Step, player: int) -> int | None:
    """Returns who runs a player's characters while they are away, and so any that they get meanwhile."""
    return next((each.cover for each in who.characters_of(step, player) if each.cover), None)


def free_name(step: Step, name: str, reserved: Sequence[str] = ()) -> str:
    return names.numbered(
        names.tidy(name).strip("\u200c\u200d ") or "Player", [*_taken_names(step), *reserved]
    )


def give(
    step: Step,
    what: str,
    amount: int,
    chosen: Sequence[Character],
    awarded: Callable[[Character, int], Character],
) -> None:
    """Awards points, and says what each really got, which at a limit is less."""
    unmoved = []
    for before in chosen:
        if (after := awarded(before, amount)) == before:
            unmoved.append(before.name)
            continue
        old, new = facts(before)[what], facts(after)[what]
        got = new.number - old.number
        limit = "" if got == amount else f" ({amount:+} would pass the limit)"
        moved = f"{capitalised(what)} {old.text} → {new.text}"
        text = (
            f"The GM gave {before.name} {got:+} {singular(what) if abs(got) == 1 else what}{limit}. {moved}"
        )
        step.update(after, change(text, before, after, "dealt"))
    if unmoved:
        end = "most" if amount > 0 else "least"
        cause = f"Already at the {end} {what} that there can be: {listed(unmoved)}."
        if len(unmoved) == len(chosen):
            raise Refusal(f"{cause} Nothing was changed; /character show has the numbers.")
        step.reply.private_lines.append(cause)


def give_counter(step: Step, counter: Counter, amount: int, chosen: Sequence[Character]) -> None:
    give(step, counter.name, amount, list(map(counter.filled, chosen)), counter.add)


def _taken_names(step: Step, but: int | None = None) -> list[str]:
    encounters = [step.encounter, *(channel.encounter for channel in step.fights_elsewhere)]
    foes = [seat.foe.name for encounter in encounters if encounter for seat in encounter.seats if seat.foe]
    return [character.name for character in step.party.values() if character.id != but] + foes


def _check_name_is_free(step: Step, character: Character) -> None:
    for other in _taken_names(step, but=character.id):
        if names.key(other) == names.key(character.name):
            raise Refusal(f"The name {other} is taken at this table. Pick another.")
