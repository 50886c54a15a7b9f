"""Sentences that look back: what a fight won and cost each character, and what an undo has changed."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace

from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.model.encounter import Encounter, Verb
from bot.rules.model.events import Change, Event, How, event, facts
from bot.rules.model.house_rules import setting
from bot.rules.model.marks import Ref
from bot.rules.names import capitalised, counted, listed
from bot.rules.play import counting, marking, owing

# For points that rose, and for points that fell. An edit or an undo is neither won nor lost.
_VERBS: dict[How | None, tuple[Verb, Verb]] = {
    "dealt": ("won", "lost"),
    "spent": ("won", "spent"),
    "rested": ("regained", "lost"),
    "wounded": ("taken", "recovered"),
}
_DAMAGE = "damage"
_ORDER: tuple[Verb, ...] = ("won", "regained", "spent", "lost", "taken", "recovered")


def add_to_totals(encounter: Encounter, events: Iterable[Event]) -> Encounter:
    """Adds what the events won and cost to the encounter's totals."""
    totals = dict(encounter.totals)
    for each in events:
        for change in each.changes:
            if change.by and (total := _total_for(change, each.how)):
                (what, verb), theirs = total, totals.get(each.characters[0], {})
                by = change.by if change.kind == "deed" or change.is_taken_back else abs(change.by)
                verbs = theirs.get(what, {})
                totals[each.characters[0]] = {**theirs, what: {**verbs, verb: verbs.get(verb, 0) + by}}
    return replace(encounter, totals=totals)


def _total_for(change: Change, how: How | None) -> tuple[str, Verb] | None:
    if how == "wounded" and change.kind == "deed":
        return _DAMAGE, "dealt"
    if how == "wounded" and change.kind == "track":
        return (_DAMAGE, "taken") if change.by < 0 else None
    has_fallen = change.by < 0 and not change.is_taken_back
    return (change.what, _VERBS[how][has_fallen]) if change.kind == "points" and how in _VERBS else None


def summary(fight: Fight) -> list[Event]:
    if fight.encounter.is_lobby:
        return [Event("The lobby is closed; no cards were dealt.")]
    events = [Event(f"The fight is over after {counted(fight.encounter.round, 'round')}.")]
    for character in fight.party.values():
        totals = fight.encounter.totals.get(character.id, {})
        damage = totals.get(_DAMAGE, {})
        sums = (("dealt", damage.get("dealt")), ("took", damage.get("taken")))
        blows = [f"{verb} {number}" for verb, number in sums if number]
        lines = [f"{' and '.join(blows)} damage"] if blows else []
        for what in (what for part in fight.game.parts for what in part.points):
            if moves := [f"{verb} {totals[what][verb]}" for verb in _ORDER if totals.get(what, {}).get(verb)]:
                now = facts(character).get(what)  # a table's own points may have been removed
                lines.append(f"{what} {', '.join(moves)}{f', now {now.text}' if now else ''}")
        if character.id in fight.encounter.characters and (plight := fight.game.plight(character)):
            lines.append(plight)
        if lines:
            events.append(event(f"{character.name}: {'; '.join(lines)}.", character))
    return events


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
        if (was := before.table.counters.get(name, number)) != number and not after.table.own_counter(name):
            yield Event(f"{capitalised(name)} {was} → {number}.")
    if moved := counting.moves(before.table, after.table):
        yield Event(f"{counting.THE_TABLE}: {moved}.")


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
        yield from (marking.mark_event(after, refs, f": {words} {text}.") for text, refs in bearers.items())


def _turn(before: Fight, after: Fight) -> Iterator[Event]:
    if (seat := after.acting) and before.encounter.turn != after.encounter.turn:
        yield event(f"The turn is with {after.name(seat)} again.", *after.members(seat))


def _owed(before: Fight, after: Fight) -> Iterator[Event]:
    if back := [owed for owed in owing.still_open(after) if owed not in before.owed]:
        yield owing.owed_event(after, f"Waiting again: {owing.in_words(after, back)}.", back)
