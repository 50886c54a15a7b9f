"""A Trait roll against Parry, or 4 at range; then acing damage; and a Benny to reroll either."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.games.savage_worlds import bennies, conditions, trait_rolls, wounds
from bot.games.savage_worlds.fields import FIELDS
from bot.games.savage_worlds.sheet import Weapon, sheet_of
from bot.games.savage_worlds.weapons import EXAMPLE, acing_pool, fill_in_dice, read_weapons
from bot.rules import dice, names
from bot.rules.dice import Die, Pool
from bot.rules.dice.terms import bonus_term
from bot.rules.game import fighters
from bot.rules.game.adjustments import ATTACKS, Situation
from bot.rules.game.combat import EXTRA_DAMAGE, Action, AttackRequest, AttackRules
from bot.rules.game.edits import values_of
from bot.rules.game.fields import Prompt
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import OpenRoll, Swing
from bot.rules.game.parts import Button
from bot.rules.model.rolls import Roll
from bot.rules.play import attacks, modifiers
from bot.rules.refusal import Refusal

_ONE_WEAPON = EXAMPLE.partition(",")[0]
_FOR_A_RAISE = (replace(acing_pool("d6")[0], label="raise"),)


@dataclass(frozen=True, kw_only=True)
class TraitSwing(wounds.WoundingSwing):
    key: ClassVar[str] = "trait"
    is_kept_for_foes: ClassVar[bool] = True  # for the GM's Bennies

    has_raise: bool = False

    def judged(self, fight: Fight, is_hit: bool | None, die: Die) -> Fight:
        attacker, target = attacks.sides_of(fight, self)
        how, shown = (
            attacks.describe_swing(fight, self, _describe_defence(fight, self, target)),
            _working(fight, self, target),
        )
        missed, needed = replace(self, state="missed"), _target_number(fight, self, target)
        if trait_rolls.is_critical_failure(self.roll):
            how = attacks.describe_swing(fight, self, _describe_defence(fight, self, target), shows_die=True)
            return attacks.tell(fight, missed, f"{attacker.name} misses {how}: critical failure!", shown)
        if is_hit is None and needed is None:
            text = f"{attacker.name} attacks {how}. A hit?"
            return attacks.tell(fight, replace(self, state="to judge"), text, shown)
        successes = trait_rolls.successes(self.roll.total, needed or 0) if is_hit is None else int(is_hit)
        if not successes:
            return attacks.tell(fight, missed, f"{attacker.name} misses {how}.", shown)
        hit = replace(self, has_raise=successes > 1, landed=0)
        opening = f"{attacker.name} hits {how}{', with a raise' if hit.has_raise else ''}: "
        points, its_dice = _roll_damage(fight, hit, die)
        working = attacks.join_working(hit, shown, its_dice)
        return attacks.land_hit(fight, replace(hit, damage=points), opening, working=working)

    def amended(self, fight: Fight, roll: Roll, die: Die) -> Fight:
        """Weighs a reroll against the old roll. The better counts, but a critical failure stands."""
        new, (attacker, target) = replace(self, roll=roll), attacks.sides_of(fight, self)
        opening, working = f"{attacker.name}'s reroll is {roll.total}", _working(fight, new, target)
        if trait_rolls.is_critical_failure(roll):
            after = replace(new, damage=0).judged(fight, None, die)
            return wounds.take_back(after, self) if self._has_landed(fight) else after
        if roll.total <= self.roll.total:
            return fight.with_events(attacks.swing_event(fight, self, f"{opening}, no better.", working))
        if not self.is_hit:
            return new.judged(fight, None, die)
        if trait_rolls.successes(roll.total, _target_number(fight, new, target) or 0) < 2:
            told = attacks.swing_event(fight, new, f"{opening}: still no raise.", working)
            return fight.with_roll(new).with_events(told)
        more = dice.throw(_FOR_A_RAISE, die)
        opening += f", a raise. The hit on {target.name} is now "
        working = attacks.join_working(new, working, more.described(150))
        return replace(new, has_raise=True)._land_anew(fight, self.damage + more.total, opening, working)

    def reroll_damage(self, fight: Fight, die: Die) -> Fight:
        attacker, target = attacks.sides_of(fight, self)
        damage, working = _roll_damage(fight, self, die)
        if damage <= self.damage:
            text = f"{attacker.name}'s new damage is {damage}, no better."
            return fight.with_events(attacks.swing_event(fight, self, text, working))
        return self._land_anew(fight, damage, f"{attacker.name}'s hit on {target.name} is now ", working)

    def may_reroll(self, fight: Fight) -> bool:
        """Whether a Benny could reroll it: the attack if it missed, or else its damage."""
        return not trait_rolls.is_critical_failure(self.roll) and not attacks.sides_of(fight, self)[1].is_down

    def may_try_for_a_raise(self, fight: Fight) -> bool:
        """Whether a hit could be rerolled. Only the latest on its target can, as later ones build on it."""
        if not self.is_hit or self.has_raise or not self.may_reroll(fight):
            return False
        has_later = any(s.is_hit and s.id > self.id and s.target == self.target for s in fight.swings)
        return not has_later and _target_number(fight, self, attacks.sides_of(fight, self)[1]) is not None

    def _has_landed(self, fight: Fight) -> bool:
        """Whether it hit, and waits neither for permission nor for a Toughness."""
        is_known = sheet_of(attacks.sides_of(fight, self)[1].holder).toughness is not None
        return self.state == "hit" and is_known and all(owed.id != self.id for owed in fight.owed)

    def _land_anew(self, fight: Fight, damage: int, opening: str, working: str) -> Fight:
        swing = replace(self, damage=damage, landed=self.damage if self._has_landed(fight) else 0)
        return attacks.land_hit(fight, swing, opening, working=working)


class TraitAttacks(AttackRules):
    def choices(self, fight: Fight, attacker: Fighter) -> dict[str, str]:
        return {weapon.name: str(weapon) for weapon in _weapons_of(attacker)}

    def is_armed(self, attacker: Fighter) -> bool:
        return bool(_weapons_of(attacker))

    def prompts(self, attacker: Fighter) -> list[Prompt]:
        bonus = Prompt("bonus", "Modifier", "+1, -2", is_spare=True)
        weapon = Prompt("weapon", "Weapon; asked only once", _ONE_WEAPON, stands_for_choice=True)
        return [bonus, EXTRA_DAMAGE] if _weapons_of(attacker) else [weapon, bonus, EXTRA_DAMAGE]

    def situations(self, attacker: Fighter) -> tuple[Situation, ...]:
        return conditions.SITUATIONS

    def takes(self, attacker: Fighter, request: AttackRequest) -> bool:
        with suppress(Refusal):
            return bool(_pick_weapon(attacker, request))
        return False

    def swing(self, fight: Fight, blank: Swing, request: AttackRequest, action: Action, die: Die) -> Fight:
        attacker, _ = attacks.sides_of(fight, blank)
        weapon, typed = _pick_weapon(attacker, request), request.text("bonus").replace(" ", "") or "0"
        if not re.fullmatch(r"[-+]?[0-9]{1,2}(?:[-+][0-9]{1,2})*", typed) or request.options.get("points"):
            raise Refusal(
                "A modifier is a number, such as +1 or -2, or a situation, such as Wild Attack. "
                "Spend a Benny after the roll."
            )
        if not _weapons_of(attacker):
            armed = attacker.holder.with_sheet(replace(sheet_of(attacker.holder), attacks=(weapon,)))
            fight = attacks.keep_weapon(fight, attacker, armed, str(weapon))
        blank = replace(blank, means=weapon.name, extra_damage=attacks.extra_damage(fight, request))
        kind = conditions.RANGED if weapon.is_ranged else conditions.FIGHTING
        bonuses = (
            bonus_term(weapon.skill.bonus, weapon.name),
            bonus_term(sum(map(int, re.findall("[-+]?[0-9]+", typed))), "modifier"),
            *trait_rolls.wound_penalty(wounds.count(attacker)),
            *attacks.modifiers_for(fight, blank, request, conditions.ROLLS, ATTACKS, kind).terms,
        )
        against = dice.throw(dice.read_pool(request.vs), die) if request.vs else None
        roll, wild = replace(blank.roll, against=against), 6 if wounds.is_wild(attacker) else 0
        roll = trait_rolls.trait_roll(roll, weapon.skill.sides, bonuses, die, wild=wild)
        swing = TraitSwing(**vars(replace(blank, roll=roll)), weapon=weapon)
        return swing.judged(fight, None, die)

    def may_be_rerolled(self, fight: Fight, attacker: Fighter) -> bool:
        return bennies.available(fight, attacker) > 0

    def opposition(self, fight: Fight, foe: Fighter, pool: Pool) -> Pool | None:
        return None if (parry := _parry(fight, foe)) is None else (bonus_term(parry, ""),)


def reroll_buttons(fight: Fight, rolls: Sequence[OpenRoll]) -> list[Button]:
    swings = (each for each in rolls if isinstance(each, TraitSwing))
    paid_for = [swing for swing in swings if bennies.available(fight, fighters.one(fight, swing.attacker))]
    buttons = []
    if open_ := [swing for swing in paid_for if swing.may_reroll(fight)]:
        label = "Benny: reroll damage" if all(swing.is_hit for swing in open_) else "Benny: reroll"
        buttons.append(Button(label, "benny-attack", (open_[0].step,)))
    # An Extra's is typed, as its button would crowd out the heroes' Soaks.
    wild = [swing for swing in paid_for if wounds.is_wild(attacks.sides_of(fight, swing)[0])]
    if open_ := [swing for swing in wild if swing.may_try_for_a_raise(fight)]:
        buttons.append(Button("Benny: try for a raise", "benny-raise", (open_[0].step,)))
    return buttons


def _target_number(fight: Fight, swing: TraitSwing, target: Fighter) -> int | None:
    if swing.roll.against:
        return swing.roll.against.total
    if swing.weapon.is_ranged:
        return trait_rolls.TARGET
    return _parry(fight, target)


def _parry(fight: Fight, target: Fighter) -> int | None:
    return modifiers.defence(fight, target, conditions.PARRY, sheet_of(target.holder).parry)


def _describe_defence(fight: Fight, swing: TraitSwing, target: Fighter) -> str:
    if swing.weapon.is_ranged and not swing.roll.against:
        return f"against {trait_rolls.TARGET}, at range"
    return attacks.describe_defence(swing, target, "Parry", _target_number(fight, swing, target))


def _working(fight: Fight, swing: TraitSwing, target: Fighter) -> str:
    text = f"{trait_rolls.working(swing.roll)} = {swing.roll.total} {_describe_defence(fight, swing, target)}"
    return attacks.join_working(swing, text.rstrip())


def _roll_damage(fight: Fight, swing: TraitSwing, die: Die) -> tuple[int, str]:
    """Rolls a hit's damage, and returns it with its working."""
    pool = acing_pool(swing.weapon.damage)
    if swing.has_raise:
        pool += _FOR_A_RAISE
    pool += trait_rolls.acing(attacks.damage_terms(fight, swing))
    thrown, piercing = dice.throw(pool, die), f"AP {swing.weapon.piercing}" if swing.weapon.piercing else ""
    return max(1, thrown.total), attacks.join_working(swing, f"damage {thrown.described(150)}", piercing)


def _weapons_of(attacker: Fighter) -> tuple[Weapon, ...]:
    return sheet_of(attacker.holder).attacks


def _pick_weapon(attacker: Fighter, request: AttackRequest) -> Weapon:
    own = _weapons_of(attacker)
    typed = request.using if own else request.text("weapon") or request.using
    if own and "(" not in typed:
        return names.find(typed, [(weapon.name, weapon) for weapon in own], "weapon") if typed else own[0]
    if len(written := read_weapons(fill_in_dice(typed, values_of(attacker.holder, FIELDS)))) != 1:
        raise Refusal(f"Write one weapon out, like {_ONE_WEAPON}.")
    return written[0]
