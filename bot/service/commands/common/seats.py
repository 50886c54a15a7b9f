"""Opening a lobby, and giving and taking back seats, for every command that does."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules import names
from bot.rules.model.cards import Deck
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import event
from bot.rules.play import counting, seating
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.step import Step

MAX_FIGHTS = 50  # at one table at once


def check_room_for_a_fight(step: Step) -> None:
    if len(others := step.fights_elsewhere) >= MAX_FIGHTS:
        advice = "Finish one with /end, or all with /end everywhere:True."
        raise Refusal(f"This table has {MAX_FIGHTS} fights going on. {advice}", channel=others[0].id)


def open_encounter(step: Step, characters: Sequence[Character] | None = None) -> None:
    """Opens a lobby, with these characters or else all that are not benched."""
    check_room_for_a_fight(step)
    step.encounter = Encounter(Deck(step.game.deck), gm=step.call.user, since=step.call.id)
    give_seats(step, who.active_party(step) if characters is None else characters, announce=False)
    busy = {id_ for each in step.fights_elsewhere if each.encounter for id_ in each.encounter.characters}
    step.apply(counting.refill(step.scene, "fight", but=busy - set(step.encounter.characters)))


def give_seats(step: Step, characters: Sequence[Character], *, announce: bool = True) -> None:
    for character in characters:
        who.require_living(step, character)
    newcomers = [
        replace(c, benched=False, is_away=False) for c in characters if not step.fight.encounter.seat_of(c.id)
    ]
    step.party |= {character.id: character for character in newcomers}
    step.apply(seating.seat_characters(step.fight, newcomers))
    if newcomers and announce:
        is_late = all(seat.is_late for seat in step.fight.seats if newcomers[0].id in seat.characters)
        later = ", from the next deal" if is_late else ""
        step.tell(event(f"{names.listed(c.name for c in newcomers)} joined{later}.", *newcomers))


def give_up_seats(step: Step, characters: Sequence[Character]) -> None:
    seated = [c for c in characters if step.encounter and step.encounter.seat_of(c.id)]
    if seated:
        step.apply(seating.unseat_characters(step.fight, [character.id for character in seated]))
        step.tell(event(f"{names.listed(c.name for c in seated)} left the fight.", *seated))


def check_not_seated_elsewhere(step: Step, characters: Sequence[Character], advice: str) -> None:
    for channel in step.fights_elsewhere if characters else []:
        for character in characters:
            if channel.encounter and channel.encounter.seat_of(character.id):
                cause = f"{character.name} is seated in another channel's fight."
                raise Refusal(f"{cause} {advice}", channel=channel.id)
