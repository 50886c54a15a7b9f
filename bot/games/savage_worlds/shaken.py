"""Being Shaken: no attack, until a Spirit roll as the turn begins or a Benny ends it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.savage_worlds import bennies, states, trait_rolls, wounds
from bot.games.savage_worlds.sheet import SPIRIT, SeatNotes
from bot.rules.dice import Die
from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.parts import Button, Part
from bot.rules.model.encounter import Seat
from bot.rules.model.events import event
from bot.rules.model.marks import Ref

_MOST_OFFERED = 3


class Shaken(Part):
    beyond_cards = True

    def offers(self, fight: Fight) -> list[Button]:
        if (seat := fight.acting) is None:
            return []
        buttons = [
            Button(f"Spirit roll: {fighters.name_of(fight, ref)}", "spirit", (ref.character,), True, seat.id)
            for ref in fighters.refs_of(seat)
            if may_roll(fight, seat, ref)
        ]
        for each in _shaken(fight, *fighters.refs_of(seat))[:_MOST_OFFERED]:
            if wounds.is_wild(each) and bennies.available(fight, each):
                buttons.append(
                    Button(f"Benny: unshake {each.name}", "unshake", (*each.ref.numbers, 1), seat=seat.id)
                )
            if may_roll(fight, seat, each.ref):  # with real dice
                buttons.append(
                    Button(f"{each.name} shakes it off", "unshake", (*each.ref.numbers, 0), seat=seat.id)
                )
        return buttons


def may_roll(fight: Fight, seat: Seat, ref: Ref) -> bool:
    return ref.character not in SeatNotes.of(seat).spirit_rolls and bool(_shaken(fight, ref))


def rolled(fight: Fight, seat: Seat, ref: Ref, step: int, die: Die) -> Fight:
    """Once a turn, for a character or for each Shaken member of a group."""
    notes = SeatNotes.of(seat)
    fight = fight.with_seat(
        seat.with_state(replace(notes, spirit_rolls={**notes.spirit_rolls, ref.character: step}))
    )
    for each in _shaken(fight, ref):
        roll = trait_rolls.attribute_roll(each, SPIRIT, trait_rolls.modifiers(fight, each), die)
        recovers = trait_rolls.successes(roll.total) and not trait_rolls.is_critical_failure(roll)
        text = f"{each.name}'s Spirit roll is {roll.total} against {trait_rolls.TARGET}: "
        told = event(text + ("no longer Shaken." if recovers else "still Shaken."), *each.characters)
        fight = states.unshaken(fight, each.ref) if recovers else fight
        fight = fight.with_events(replace(told, working=trait_rolls.working(roll) if each.character else ""))
    return fight


def spirit_rolls(fight: Fight) -> list[tuple[Ref, int]]:
    """Who has made one in this round, and in which step."""
    return [
        (ref, step)
        for seat in fight.seats
        for ref in fighters.refs_of(seat)
        if (step := SeatNotes.of(seat).spirit_rolls.get(ref.character))
    ]


def _shaken(fight: Fight, *refs: Ref) -> Sequence[Fighter]:
    return [each for each in fighters.standing(fight, *refs) if states.has(fight, each.ref, states.SHAKEN)]
