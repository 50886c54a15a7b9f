"""What an encounter won and cost each character."""

from collections.abc import Iterable
from dataclasses import replace

from bot.rules.encounter import Encounter, Tally
from bot.rules.events import Event, event
from bot.rules.fight import Fight
from bot.rules.names import counted


def tallied(encounter: Encounter, events: Iterable[Event]) -> Encounter:
    tallies = dict(encounter.tallies)
    for told in events:
        if told.how in ("dealt", "spent"):
            more = (*_split(told.luck, told.how == "spent"), *_split(told.hero_points, told.how == "spent"))
            so_far = tallies.get(told.characters[0], Tally())
            tallies[told.characters[0]] = Tally(*(a + b for a, b in zip(so_far, more, strict=True)))
    return replace(encounter, tallies=tallies)


def summary(fight: Fight) -> list[Event]:
    if fight.encounter.is_lobby:
        return [Event("The lobby is closed; no cards were dealt.")]
    events = [Event(f"The fight is over after {counted(fight.encounter.round, 'round')}.")]
    for character in fight.party.values():
        tally = fight.encounter.tallies.get(character.id, Tally())
        parts = [
            _line("Luck", tally[:3], character.luck_text),
            _line("hero points", tally[3:], str(character.hero_points)),
            "down" if character.id in fight.encounter.characters and fight.game.is_down(character) else "",
        ]
        if any(parts):
            events.append(event(f"{character.name}: {'; '.join(filter(None, parts))}.", character))
    return events


def _split(points: int, was_spent: bool) -> tuple[int, int, int]:
    """As won, spent and lost."""
    gone = max(0, -points)
    return max(0, points), gone if was_spent else 0, 0 if was_spent else gone


def _line(what: str, amounts: tuple[int, ...], now: str) -> str:
    moves = [
        f"{verb} {amount}" for verb, amount in zip(("won", "spent", "lost"), amounts, strict=True) if amount
    ]
    return f"{what} {', '.join(moves)}, now {now}" if moves else ""
