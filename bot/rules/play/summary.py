"""What an encounter won and cost each character, added up from the changes that its events record."""

from collections.abc import Iterable
from dataclasses import replace

from bot.rules.game.fight import Fight
from bot.rules.model.encounter import Encounter, Verb
from bot.rules.model.events import Change, Event, How, event, facts
from bot.rules.names import counted

# For points that rose, and for points that fell. An edit or an undo is neither won nor lost.
_VERBS: dict[How | None, tuple[Verb, Verb]] = {
    "dealt": ("won", "lost"),
    "spent": ("won", "spent"),
    "rested": ("regained", "lost"),
    "wounded": ("taken", "recovered"),
}
_DAMAGE = "damage"
_ORDER: tuple[Verb, ...] = ("won", "regained", "spent", "lost", "taken", "recovered")


def tallied(encounter: Encounter, events: Iterable[Event]) -> Encounter:
    """Adds what the events won and cost to the encounter's totals."""
    totals = dict(encounter.totals)
    for each in events:
        for change in each.changes:
            if change.by and (total := _total_for(change, each.how)):
                (what, verb), theirs = total, totals.get(each.characters[0], {})
                by = change.by if change.kind == "deed" else abs(change.by)  # a deed can be taken back
                verbs = theirs.get(what, {})
                totals[each.characters[0]] = {**theirs, what: {**verbs, verb: verbs.get(verb, 0) + by}}
    return replace(encounter, totals=totals)


def _total_for(change: Change, how: How | None) -> tuple[str, Verb] | None:
    if how == "wounded" and change.kind == "deed":
        return _DAMAGE, "dealt"
    if how == "wounded" and change.kind == "track":
        return (_DAMAGE, "taken") if change.by < 0 else None
    return (change.what, _VERBS[how][change.by < 0]) if change.kind == "points" and how in _VERBS else None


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
            if moves := [f"{verb} {totals[what][verb]}" for verb in _ORDER if verb in totals.get(what, {})]:
                lines.append(f"{what} {', '.join(moves)}, now {facts(character)[what].text}")
        if character.id in fight.encounter.characters and (plight := fight.game.plight(character)):
            lines.append(plight)
        if lines:
            events.append(event(f"{character.name}: {'; '.join(lines)}.", character))
    return events
