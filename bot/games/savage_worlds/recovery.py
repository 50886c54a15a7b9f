"""Getting over a blow: a Soak roll takes Wounds back, and a Spirit roll or a Benny ends Shaken."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.savage_worlds import bennies, states, trait_rolls, wounds
from bot.games.savage_worlds.sheet import SPIRIT, VIGOR, SeatNotes, Wounding
from bot.rules.dice import Die
from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.parts import Button, Part
from bot.rules.model.cards import Dealer
from bot.rules.model.encounter import Encounter, Seat
from bot.rules.model.events import event
from bot.rules.model.marks import Ref
from bot.rules.names import counted
from bot.rules.play import attacks

_MOST_SOAKS_OFFERED = 6
_MOST_SHAKEN_OFFERED = 3


class Soaking(Part):
    def before_deal(self, fight: Fight, last: Encounter, dealer: Dealer) -> Fight:
        return wounds.carry_over(fight, last)

    def turn_ends(self, fight: Fight, seat: Seat) -> Fight:
        """Ends the chance to Soak, except for the Incapacitated."""
        for each in fighters.standing(fight, *fighters.refs_of(seat)) if seat.state else ():
            fight = wounds.set_woundings(fight, each.ref, ())
        return fight

    def offers(self, fight: Fight) -> list[Button]:
        """Offers each Soak. It is the likely tap only on its holder's turn, which is the last chance."""
        buttons = []
        for ref in wounds.bearers(fight):
            (each,), seat = fighters.named_by(fight, ref), fighters.seat_of(fight, ref)
            if seat is None or not bennies.available(fight, each):
                continue
            if may_reroll(fight, ref):
                label = f"Benny: reroll {each.name}'s Soak"
                buttons.append(Button(label, "soak-again", ref.numbers, seat=seat.id))
            if may_soak(fight, ref):
                is_likely = seat == fight.acting
                buttons.append(Button(f"Soak: {each.name}", "soak", ref.numbers, is_likely, seat.id))
        return buttons[:_MOST_SOAKS_OFFERED]


def may_soak(fight: Fight, ref: Ref) -> bool:
    return any(not each.soak_step for each in wounds.fresh_woundings(fight, ref))


def last_soaked(fight: Fight, ref: Ref) -> Wounding | None:
    soaked = [each for each in wounds.fresh_woundings(fight, ref) if each.soak_step]
    return max(soaked, key=lambda each: each.soak_step, default=None)


def may_reroll(fight: Fight, ref: Ref) -> bool:
    wounding = last_soaked(fight, ref)
    return wounding is not None and wounding.left > 0 and not wounding.is_botched


def soak(fight: Fight, ref: Ref, step: int, die: Die) -> Fight:
    """Rolls to Soak the latest blow that has not been Soaked."""
    at = max(at for at, each in enumerate(wounds.fresh_woundings(fight, ref)) if not each.soak_step)
    return _roll_soak(fight, fighters.named_by(fight, ref)[0], at, step, die)


def reroll_soak(fight: Fight, ref: Ref, step: int, die: Die) -> Fight:
    """Rerolls the last Soak. The better counts, unless the new roll is a critical failure."""
    wounding = last_soaked(fight, ref)
    assert wounding
    at = wounds.fresh_woundings(fight, ref).index(wounding)
    return _roll_soak(fight, fighters.named_by(fight, ref)[0], at, step, die)


def _roll_soak(fight: Fight, target: Fighter, at: int, step: int, die: Die) -> Fight:
    fresh, number = wounds.fresh_woundings(fight, target.ref), wounds.total(fight, target)
    old, from_before = fresh[at], max(0, number - sum(each.left for each in fresh[at:]))
    bonuses = trait_rolls.bonuses_of(fight, target, wounds_now=from_before)
    roll = trait_rolls.attribute_roll(target, VIGOR, bonuses, die)
    opening = f"{target.name}'s {'new ' if old.soak_step else ''}Vigor roll is {roll.total}"
    if trait_rolls.is_critical_failure(roll):
        new, opening = replace(old, soaked=0, is_botched=True), f"{opening}, a critical failure"
    elif old.soak_step and roll.total <= old.soak_total:
        new, opening = old, f"{opening}, no better"
    else:
        new = replace(old, soak_total=roll.total, soaked=trait_rolls.successes(roll.total))
    fresh[at], number = replace(new, soak_step=step), number + new.left - old.left

    after = fight
    if not any(each.left for each in fresh[at:]):
        after = states.unshake(fight, target.ref)
    elif target.is_down:
        after = states.shake(fight, target)
    is_shaken = states.has(after, target.ref, states.SHAKEN)
    state = f"{counted(number, 'Wound')}, and {'Shaken' if is_shaken else 'not Shaken'}"
    if number >= wounds.INCAPACITATED:
        state = "them Incapacitated"
    text = f"{opening}: {new.wounds - new.left} Soaked, leaving {state}."
    after = wounds.with_total(after, target, number, fresh, text)
    after = attacks.with_working(fight, after, trait_rolls.working(roll) if target.character else "")
    return after if any(each.left for each in fresh) else states.with_hold_back(after, target.ref)


class Shaken(Part):
    beyond_cards = True

    def offers(self, fight: Fight) -> list[Button]:
        if (seat := fight.acting) is None:
            return []
        buttons = [
            Button(f"Spirit roll: {fighters.name_of(fight, ref)}", "spirit", (ref.character,), True, seat.id)
            for ref in fighters.refs_of(seat)
            if may_roll_spirit(fight, seat, ref)
        ]
        for each in _shaken_fighters(fight, *fighters.refs_of(seat))[:_MOST_SHAKEN_OFFERED]:
            name, numbers = each.name, each.ref.numbers
            if wounds.is_wild(each) and bennies.available(fight, each):
                buttons.append(Button(f"Benny: unshake {name}", "unshake", (*numbers, 1), seat=seat.id))
            if may_roll_spirit(fight, seat, each.ref):  # with real dice
                buttons.append(Button(f"{name} shakes it off", "unshake", (*numbers, 0), seat=seat.id))
        return buttons


def may_roll_spirit(fight: Fight, seat: Seat, ref: Ref) -> bool:
    return ref.character not in SeatNotes.of(seat).spirit_rolls and bool(_shaken_fighters(fight, ref))


def roll_spirit(fight: Fight, seat: Seat, ref: Ref, step: int, die: Die) -> Fight:
    """Makes the turn's one Spirit roll, for a character or for each Shaken member of a group."""
    notes = SeatNotes.of(seat)
    notes = replace(notes, spirit_rolls={**notes.spirit_rolls, ref.character: step})
    fight = fight.with_seat(seat.with_state(notes))
    for each in _shaken_fighters(fight, ref):
        roll = trait_rolls.attribute_roll(each, SPIRIT, trait_rolls.bonuses_of(fight, each), die)
        recovers = trait_rolls.successes(roll.total) and not trait_rolls.is_critical_failure(roll)
        text = f"{each.name}'s Spirit roll is {roll.total} against {trait_rolls.TARGET}: "
        told = event(text + ("no longer Shaken." if recovers else "still Shaken."), *each.characters)
        fight = states.unshake(fight, each.ref) if recovers else fight
        fight = fight.with_events(replace(told, working=trait_rolls.working(roll) if each.character else ""))
    return fight


def spirit_rolls(fight: Fight) -> list[tuple[Ref, int]]:
    """Returns who has made a Spirit roll in this round, and in which step."""
    return [
        (ref, step)
        for seat in fight.seats
        for ref in fighters.refs_of(seat)
        if (step := SeatNotes.of(seat).spirit_rolls.get(ref.character))
    ]


def _shaken_fighters(fight: Fight, *refs: Ref) -> Sequence[Fighter]:
    return [each for each in fighters.standing(fight, *refs) if states.has(fight, each.ref, states.SHAKEN)]
