"""What the table will notice after an undo or a redo, besides the numbers on its characters' sheets."""

from collections.abc import Iterator
from dataclasses import asdict

from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.model.events import Event, event
from bot.rules.model.house_rules import setting
from bot.rules.model.marks import Ref
from bot.rules.names import capitalised, listed
from bot.rules.play import marking, owing


def differences(before: Fight, after: Fight) -> list[Event]:
    is_same_fight = before.encounter.since == after.encounter.since and before.seats and after.seats
    of_play = [*_foes(before, after), *_marks(before, after), *_turn(before, after)] if is_same_fight else []
    return [*_table(before, after), *_characters(before, after), *of_play, *_owed(before, after)]


def _table(before: Fight, after: Fight) -> Iterator[Event]:
    old = asdict(before.table.rules)
    for name, value in asdict(after.table.rules).items():
        if value != old[name]:
            yield Event(f"House rule {name.replace('_', '-')}: {setting(old[name])} → {setting(value)}.")
    for gm in sorted({*before.table.gms} ^ {*after.table.gms}):
        text = f"<@{gm}> is {'a GM again' if gm in after.table.gms else 'no longer a GM'}."
        yield Event(text, players=(gm,), mentions=(gm,))
    for name, number in after.table.counters.items():
        if (was := before.table.counters.get(name, number)) != number:
            yield Event(f"{capitalised(name)} {was} → {number}.")


def _characters(before: Fight, after: Fight) -> Iterator[Event]:
    for now in after.party.values():
        if (was := before.party.get(now.id)) and before.game.is_down(was) != after.game.is_down(now):
            yield event(f"{now.name} is {after.game.plight(now) or 'up again'}.", now)


def _foes(before: Fight, after: Fight) -> Iterator[Event]:
    alike: dict[str, list[str]] = {}
    for seat in after.foe_seats:
        old = fighters.seat_of(before, fighters.foe_ref(seat))
        if old and old.foe and (foe := seat.foe) and foe != old.foe:
            for index in range(len(foe.members)):
                if (was := old.foe.condition_of(index)) != (now := foe.condition_of(index)):
                    alike.setdefault(f"{was} → {now}", []).append(foe.member_name(index))
    return (Event(f"{listed(names)}: {change}.") for change, names in alike.items())


def _marks(before: Fight, after: Fight) -> Iterator[Event]:
    for one, other, words in ((before, after, "no longer"), (after, before, "again")):
        kept, bearers = {(mark.bearer, mark.text) for mark in other.encounter.marks}, dict[str, list[Ref]]()
        for mark in one.encounter.marks:
            if (mark.bearer, mark.text) not in kept and fighters.is_there(after, mark.bearer):
                bearers.setdefault(mark.text, []).append(mark.bearer)
        yield from (marking.about(after, refs, f": {words} {text}.") for text, refs in bearers.items())


def _turn(before: Fight, after: Fight) -> Iterator[Event]:
    if (seat := after.acting) and before.encounter.turn != after.encounter.turn:
        yield event(f"The turn is with {after.name(seat)} again.", *after.members(seat))


def _owed(before: Fight, after: Fight) -> Iterator[Event]:
    if back := [owed for owed in owing.still_open(after) if owed not in before.owed]:
        yield owing.about(after, f"Waiting again: {owing.in_words(after, back)}.", back)
