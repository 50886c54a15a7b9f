"""Damage against Toughness: Shaken and Wounds, and what waits while a Toughness is not known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.games.savage_worlds import conditions, states
from bot.games.savage_worlds.sheet import ABILITIES, SeatNotes, Weapon, Wounding, sheet_of
from bot.games.savage_worlds.states import SHAKEN
from bot.rules.game import fighters
from bot.rules.game.combat import Blow, Harm
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import Owed, Swing
from bot.rules.game.parts import Button
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import change, event
from bot.rules.model.holders import Counter, Track
from bot.rules.model.marks import Ref
from bot.rules.names import counted
from bot.rules.play import attacks, modifiers
from bot.rules.play.wounds import damage_event

WOUNDS = Counter("Wounds", start=0)
INCAPACITATED = RAISE = 4
_ANY_ARMOR = 999
_LEFT = "Wounds left"  # a foe's
_WOUNDS_TO_FELL = {"Very Resilient": 3, "Resilient": 2}  # an Extra


def fresh_woundings(fight: Fight, ref: Ref) -> list[Wounding]:
    """Returns the fighter's fresh woundings, oldest first."""
    seat = fighters.seat_of(fight, ref)
    return list(SeatNotes.of(seat).woundings.get(ref.place, ())) if seat else []


def _past_fourth(fight: Fight, ref: Ref) -> int:
    """Returns the fighter's Wounds past the fourth, which count only for a Soak."""
    seat = fighters.seat_of(fight, ref)
    return SeatNotes.of(seat).beyond.get(ref.place, 0) if seat else 0


def set_woundings(fight: Fight, ref: Ref, woundings: Sequence[Wounding], past_the_fourth: int = 0) -> Fight:
    """Notes these woundings in place of those that the fighter had."""
    if (seat := fighters.seat_of(fight, ref)) is None:
        return fight
    notes = SeatNotes.of(seat)
    fresh = {**notes.woundings, ref.place: tuple(woundings)}
    more = {**notes.beyond, ref.place: past_the_fourth if woundings else 0}
    notes = replace(
        notes,
        woundings={place: each for place, each in fresh.items() if each},
        beyond={place: each for place, each in more.items() if each > 0},
    )
    return fight.with_seat(seat.with_state(notes))


def carry_over(fight: Fight, last: Encounter) -> Fight:
    """Keeps the last round's woundings, as one from its last turn can still be Soaked."""
    before = replace(fight, encounter=last)
    for ref in bearers(before):
        recent = [each for each in fresh_woundings(before, ref) if each.round == last.round]
        fight = set_woundings(fight, ref, recent, _past_fourth(before, ref))
    return fight


def bearers(fight: Fight) -> list[Ref]:
    seats = (seat for seat in fight.seats if seat.state and not seat.twin_of)
    refs = (ref for seat in seats for ref in fighters.refs_of(seat))
    return [
        each.ref for ref in refs for each in fighters.named_by(fight, ref) if fresh_woundings(fight, each.ref)
    ]


@dataclass(frozen=True, kw_only=True)
class WoundingSwing(Swing):
    """An attack, with what a reroll needs to know of the Wounds that it has dealt."""

    weapon: Weapon
    landed: int = 0  # its damage before the latest reroll
    was_shaken: bool = False  # its target, before it


class Hurt(NamedTuple):
    shakes: bool = False
    wounds: int = 0

    def __str__(self) -> str:
        if self.wounds:
            return f"{SHAKEN} and {counted(self.wounds, 'Wound')}"
        return SHAKEN if self.shakes else "no effect"


def hurt_by(damage: int, toughness: int, *, was_shaken: bool = False, step: int = RAISE) -> Hurt:
    if damage < toughness:
        return Hurt()
    return Hurt(True, max((damage - toughness) // step, int(was_shaken)))


def is_wild(fighter: Fighter) -> bool:
    return fighter.foe is None or sheet_of(fighter.foe).is_wild_card


def count(fighter: Fighter) -> int:
    if fighter.character:
        return WOUNDS.of(fighter.character)
    left = fighter.tracks.get(_LEFT)
    return left.max - left.current if left else 0


def total(fight: Fight, target: Fighter) -> int:
    return count(target) + _past_fourth(fight, target.ref)


class Toughness(Harm):
    def can_change(self, target: Fighter, by: int) -> bool:
        return not target.is_down if by < 0 else count(target) > 0 or target.is_down

    def apply(
        self, fight: Fight, target: Fighter, by: int, opening: str, dealer: Character | None, blow: Blow
    ) -> Fight:
        """Sets a damage total against Toughness, or heals a number of Wounds."""
        if by > 0:
            return _heal(fight, target, by, opening)
        swing = blow.swing if isinstance(blow.swing, WoundingSwing) else None
        piercing = swing.weapon.piercing if swing else 0
        hit = _Hit(-by, _ANY_ARMOR if blow.ignores_armor else piercing, dealer, swing)
        if sheet_of(target.holder).toughness is None:
            return _put_off(fight, target, hit, opening)
        return _against_toughness(fight, target, hit, opening)

    def hindrance(self, fight: Fight, fighter: Fighter) -> str:
        return states.hindrance(fight, fighter.ref)

    def after_mark(self, fight: Fight) -> Fight:
        return states.without_lost_holds(fight)


@dataclass(frozen=True, kw_only=True)
class UnknownToughness(Owed):
    """Damage that waits for its target's Toughness, or for a word on what it does."""

    key, deed, label = "toughness", "to give a Toughness", "Give Toughness"

    damage: int
    piercing: int = 0

    @property
    def together(self) -> object:
        return self.target.group

    def answers(self, fight: Fight) -> list[Button]:
        return [Button(f"Toughness: {fighters.name_of(fight, self.target.group)}", "toughness", self.id)]

    def why_lapsed(self, fight: Fight) -> str:
        if fighters.standing(fight, self.target):
            return ""
        return "Damage that waited for a Toughness is dropped, as its target is down or has left."


def settle_damage(fight: Fight, owed: UnknownToughness, by_word: Hurt | None = None) -> Fight:
    """Deals damage that waited: against the Toughness that is now known, or else by someone's word."""
    (target,) = fighters.named_by(fight, owed.target)
    swings = (each for each in fight.rolls if isinstance(each, WoundingSwing))
    swing = next((each for each in swings if each.id == owed.id), None)
    hit = _Hit(owed.damage, owed.piercing, fight.party.get(owed.asker.character), swing)
    fight, opening = fight.without_owed(owed.id), f"{target.name} took {hit.damage} damage: "
    if by_word is None:
        return _against_toughness(fight, target, hit, opening)
    if swing:  # a word can't be weighed against a reroll, so it is the last
        fight = fight.without_rolls(lambda each: each.id == owed.id)
    return _apply_hurt(fight, target, hit, Hurt(), by_word, opening)


def take_back(fight: Fight, swing: WoundingSwing) -> Fight:
    """Undoes all that a hit did, once its attack roll has turned out a critical failure."""
    attacker, target = attacks.sides_of(fight, swing)
    hit = _Hit(0, swing.weapon.piercing, attacker.character, replace(swing, landed=swing.damage))
    earlier = _hurt_to(fight, target, swing.damage, hit.piercing, was_shaken=swing.was_shaken)
    if earlier.shakes and not swing.was_shaken:
        fight = states.unshake(fight, target.ref)
    return _apply_hurt(fight, target, hit, earlier, Hurt(), f"The hit on {target.name} is taken back: ")


def with_total(
    fight: Fight,
    target: Fighter,
    number: int,
    fresh: Sequence[Wounding],
    text: str,
    dealer: Character | None = None,
    dealt: int = 0,
    *,
    is_healing: bool = False,
) -> Fight:
    """Sets the target's Wounds, which may be past what fells it. Whoever is felled is no longer Shaken."""
    limit = _limit(target)
    fight = set_woundings(fight, target.ref, fresh, number - INCAPACITATED)
    if number >= limit:
        fight = states.unshake(fight, target.ref)
    number = max(0, min(limit, number))
    if target.character:
        after, others = WOUNDS.set(target.character, number), [dealer] if dealer else []
        told = change(text, WOUNDS.filled(target.character), after, "wounded", *others)
        # Wounds that are Soaked or rerolled away were never taken.
        changes = tuple(replace(each, is_taken_back=each.by < 0 and not is_healing) for each in told.changes)
        return fight.with_character(after, replace(told, changes=changes))
    assert target.foe
    foe = target.foe.with_track(target.ref.member or 0, _LEFT, Track(limit - number, limit))
    return fight.with_foe(target.ref.seat, foe).with_events(damage_event(text, dealer, dealt))


class _Hit(NamedTuple):
    damage: int
    piercing: int
    dealer: Character | None
    swing: WoundingSwing | None

    @property
    def landed(self) -> int:
        """The damage that this takes the place of."""
        return self.swing.landed if self.swing else 0


def _against_toughness(fight: Fight, target: Fighter, hit: _Hit, opening: str) -> Fight:
    was_shaken = states.has(fight, target.ref, SHAKEN)
    if (swing := hit.swing) and hit.landed:
        was_shaken = swing.was_shaken
    elif swing:
        fight = attacks.keep_swing(fight, replace(swing, state="hit", was_shaken=was_shaken))
    earlier = _hurt_to(fight, target, hit.landed, hit.piercing, was_shaken=was_shaken)
    result = _hurt_to(fight, target, hit.damage, hit.piercing, was_shaken=was_shaken)
    return _apply_hurt(fight, target, hit, earlier, result, opening)


def _hurt_to(fight: Fight, target: Fighter, damage: int, piercing: int, *, was_shaken: bool) -> Hurt:
    sheet = sheet_of(target.holder)
    toughness = modifiers.defence(fight, target, conditions.TOUGHNESS, sheet.toughness) or 0
    toughness = max(1, toughness - min(piercing, sheet.armor or 0))
    return hurt_by(
        damage, toughness, was_shaken=was_shaken and "Hardy" not in ABILITIES.held_by(target.holder)
    )


def _apply_hurt(fight: Fight, target: Fighter, hit: _Hit, earlier: Hurt, result: Hurt, opening: str) -> Fight:
    """Puts `result` in place of `earlier`, as one attack is one wounding. Any Soak counts against it."""
    fresh, more, said = fresh_woundings(fight, target.ref), result.wounds - earlier.wounds, str(result)
    attack = hit.swing.id if hit.swing else None
    at = next((at for at, each in enumerate(fresh) if attack and each.attack == attack), None)
    if at is not None:
        old, new = fresh[at], replace(fresh[at], wounds=fresh[at].wounds + more)
        fresh[at : at + 1], more = [new] if new.wounds > 0 else [], new.left - old.left
        if new.soaked and new.left:
            said += f", less {new.soaked} Soaked"
        elif new.wounds > 0 and new.soaked:
            said = f"{counted(new.wounds, 'Wound')}, all Soaked"
    elif more > 0 and is_wild(target):
        fresh.append(Wounding(fight.encounter.round, more, attack))
    number = total(fight, target) + more
    if number >= _limit(target):
        said = f"{counted(result.wounds, 'Wound')}, and {'Incapacitated' if is_wild(target) else 'down'}"
    elif more > 0 or (result.shakes and not earlier.shakes):
        fight = states.shake(fight, target)
    dealt = hit.damage - hit.landed
    fight = with_total(fight, target, number, fresh, f"{opening}{said}.", hit.dealer, dealt)
    return states.without_lost_holds(fight, may_be_soaked=more > 0)


def _put_off(fight: Fight, target: Fighter, hit: _Hit, opening: str) -> Fight:
    """Holds damage until a Toughness is given."""
    step, number = hit.swing.id if hit.swing else fight.free_id()
    asker, dealers = (Ref(hit.dealer.id), [hit.dealer]) if hit.dealer else (Ref(), [])
    owed = UnknownToughness(step, number, target.ref, asker, damage=hit.damage, piercing=hit.piercing)
    told = event(f"{opening}waiting for a Toughness.", *target.characters, *dealers)
    return fight.with_owed(owed).with_events(told)


def _heal(fight: Fight, target: Fighter, by: int, opening: str) -> Fight:
    """Heals Wounds. What has been healed is past Soaking."""
    if foe := target.foe:
        member = target.ref.member or 0
        target = replace(target, holder=foe.with_plight(member, replace(foe.plight(member), out="")))
    number = max(0, count(target) - by)
    return with_total(
        fight, target, number, (), f"{opening}Wounds {count(target)} → {number}.", is_healing=True
    )


def _limit(target: Fighter) -> int:
    if is_wild(target):
        return INCAPACITATED
    return max((_WOUNDS_TO_FELL.get(name, 1) for name in ABILITIES.held_by(target.holder)), default=1)
