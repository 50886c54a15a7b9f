"""An action die against AC, then the weapon's damage, for a fighter or a trap."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.games.dcc import conditions, crits, effects
from bot.games.dcc.court_cards import CourtCard
from bot.games.dcc.fields import AC
from bot.games.dcc.sheet import sheet_of
from bot.games.dcc.weapons import Weapon, read_weapons
from bot.rules import dice, names
from bot.rules.dice import Die, Pool, Term
from bot.rules.dice.terms import CHAIN, bonus_term, stepped
from bot.rules.game import fighters
from bot.rules.game.adjustments import Situation, Subject
from bot.rules.game.combat import EXTRA_DAMAGE, Action, AttackRequest, AttackRules
from bot.rules.game.fields import Prompt, SheetField
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import OpenRoll, Swing
from bot.rules.game.parts import Button, Part
from bot.rules.model.encounter import Seat
from bot.rules.model.events import event
from bot.rules.model.holders import HP, Dice
from bot.rules.model.marks import Ref
from bot.rules.model.rolls import Roll
from bot.rules.names import capitalised, listed, quoted
from bot.rules.play import attacks, modifiers, wounds
from bot.rules.play.attacks import MAX_SWINGS
from bot.rules.refusal import Refusal

EACH = "each in turn"
BOTH = "both"
_DEED_SUCCEEDS = 3
_HALFLINGS_DIE = 16  # for each of two weapons; its top face hits and crits
_EXAMPLE = "Spear +2 (1d8+1)"


def dice_for_actions(fighter: Fighter, seat: Seat | None) -> Dice:
    """Returns the fighter's action dice, with a Queen's extra d20 in that seat's turn."""
    extra = (20,) if seat and CourtCard.of(seat).has_extra_d20 else ()
    return (sheet_of(fighter.holder).action_dice or (20,)) + extra


def on_own_die(sides: int, own: int | None) -> int:
    """Returns the die to roll. A weapon's own stands in for a d20, and steps down with the action die."""
    if not own:
        return sides
    return stepped(own, CHAIN.index(sides) - CHAIN.index(20)) if {own, sides} <= {*CHAIN} else own


def with_bonus(sides: int, bonus: str) -> str:
    if not re.fullmatch(r"[^*/x×÷!<>=]*", bonus):
        raise Refusal(f"{quoted(bonus)} is no bonus. Give a number, dice, adv, dis, or a step such as +1d.")
    joint = " " if not bonus or bonus[0] in "+-−" or bonus.lower().startswith(("adv", "dis")) else " + "
    return f"d{sides}{joint}{bonus}"


@dataclass(frozen=True, kw_only=True)
class WeaponSwing(Swing):
    key: ClassVar[str] = "weapon"

    weapon: Weapon
    deed: int = 0  # as the deed die fell
    may_deepen: bool = False  # it is a crit, whose extra damage is still to come
    is_backstab: bool = False
    halflings_hand: int = 0  # 1 or 2, for a blow with one of a halfling's two weapons

    def judged(self, fight: Fight, is_hit: bool | None, die: Die) -> Fight:
        attacker, target = attacks.sides_of(fight, self)
        is_hit = _is_hit(fight, self, target) if is_hit is None else is_hit
        compared = _describe_ac(fight, self, target)
        remarks, shows_die = _remarks(self, attacker, is_hit), _is_natural(self, attacker, is_hit)
        how = attacks.describe_swing(fight, self, compared, remarks, shows_die=shows_die)
        working = _working(fight, self, target)
        if is_hit:
            return _land_hit(fight, self, f"{attacker.name} hits {how}: ", die)
        if is_hit is None:
            text = f"{attacker.name} attacks {how}. A hit?"
            return attacks.tell(fight, replace(self, state="to judge"), text, working)
        fight = attacks.tell(fight, replace(self, state="missed"), f"{attacker.name} misses {how}.", working)
        fumbler = attacker.character if _is_fumble(fight, self) else None
        return crits.roll_fumble(fight, fumbler, die) if fumbler else fight

    def missing_defence(self, fight: Fight) -> SheetField | None:
        """Returns a character's AC, unless the table has never given one."""
        holders = (*fight.party.values(), *(seat.foe for seat in fight.seats if seat.foe))
        uses_ac = any(sheet_of(each).ac is not None for each in holders)
        return AC if self.target.character and uses_ac else None

    def why_final(self, fight: Fight) -> str:
        _, target = attacks.sides_of(fight, self)
        if _face(self) == 1:
            return "A natural 1 stays a miss."
        if target.is_down:
            return f"{target.name} is down already."
        return "That hit deals no damage." if self.state == "hit" and not self.weapon.damage else ""

    def amended(self, fight: Fight, roll: Roll, die: Die) -> Fight:
        """Adds what the roll has gained to a hit's damage, or tries a miss against the AC again."""
        swing, (attacker, target) = replace(self, roll=roll), attacks.sides_of(fight, self)
        if self.is_hit:
            more = roll.total - self.roll.total
            opening = f"{attacker.name}'s hit on {target.name} goes deeper: "
            return attacks.land_hit(fight, replace(swing, damage=swing.damage + more), opening, more)
        rise, working = f"{self.roll.total} → {roll.total}", _working(fight, swing, target)
        if (is_hit := _is_hit(fight, swing, target)) is None:
            text = f"The attack: {rise}. A hit on {target.name}?"
            return attacks.tell(fight, replace(swing, state="to judge"), text, working)
        if not is_hit:
            text = f"The attack: {rise}, and it still misses {target.name}."
            return attacks.tell(fight, swing, text, working)
        opening = f"✨ {rise}: Luck turns the miss! {attacker.name} hits {target.name}: "
        return _land_hit(fight, swing, opening, die)

    def deal_extra_damage(self, fight: Fight, pool: Pool, die: Die) -> Fight:
        """Deals a crit's extra damage."""
        attacker, target = attacks.sides_of(fight, self)
        more = max(1, (thrown := dice.throw(pool, die)).total)
        swing = replace(self, may_deepen=False, damage=self.damage + more)
        working = thrown.described(200) if thrown.has_dice else ""
        opening = f"{attacker.name}'s crit on {target.name}: "
        return attacks.land_hit(fight, swing, opening, more, working=working)


class WeaponAttacks(AttackRules):
    has_traps = True

    def choices(self, fight: Fight, attacker: Fighter) -> dict[str, str]:
        weapons = {weapon.name: str(weapon) for weapon in _aimed_weapons(attacker)}
        has_several = attacker.foe and min(len(weapons), len(sheet_of(attacker.foe).action_dice)) > 1
        pair = " and ".join(each.name for each in _weapon_pair(attacker))
        both = {BOTH: f"Both: {pair}"} if pair else {}
        own = sheet_of(attacker.holder).attacks
        is_usual = len(own) == 2 and all(each.action_die for each in own)
        in_order = both | weapons if is_usual else weapons | both
        return in_order | ({EACH: "Each in turn"} if has_several else {})

    def prompts(self, attacker: Fighter) -> list[Prompt]:
        bonus = Prompt("bonus", "Bonus", "+2, d4, or +1d for a bigger die", is_spare=True)
        weapon = Prompt("weapon", "Weapon; asked only once", _EXAMPLE, stands_for_choice=True)
        return [bonus, EXTRA_DAMAGE] if self.is_armed(attacker) else [weapon, bonus, EXTRA_DAMAGE]

    def situations(self, attacker: Fighter) -> tuple[Situation, ...]:
        return conditions.situations_for(attacker)

    def takes(self, attacker: Fighter, request: AttackRequest) -> bool:
        with suppress(Refusal):
            return bool(_pick_weapon(attacker, self.blows(attacker, request)[0], 0))
        return False

    def is_armed(self, attacker: Fighter) -> bool:
        return sheet_of(attacker.holder).is_armed

    def blows(self, attacker: Fighter, request: AttackRequest) -> list[AttackRequest]:
        if names.key(request.using) != BOTH or not (pair := _weapon_pair(attacker)):
            return [request]
        return [replace(request, using=str(each), hand=hand) for hand, each in enumerate(pair, 1)]

    def catches_all(self, attacker: Fighter, request: AttackRequest, action: Action) -> bool:
        return bool(attacker.foe) and not _pick_weapon(attacker, request, action.number).rolls_to_hit

    def spring_trap(
        self, fight: Fight, step: int, targets: Sequence[Ref], request: AttackRequest, die: Die
    ) -> Fight:
        """Makes a trap attack each of the targets once."""
        written = read_weapons(request.using)
        if len(written) != 1 or not (written[0].damage or written[0].effect):
            raise Refusal("Write the trap out as one attack, like Spear trap +5 (1d8).")
        if len(targets) > MAX_SWINGS:
            raise Refusal(f"That is over {MAX_SWINGS} attacks at once. Name fewer.")
        name = "A trap" if written[0].name == "attack" else capitalised(written[0].name)
        weapon, victims = replace(written[0], name=name), fighters.standing(fight, *targets)
        if not weapon.rolls_to_hit:
            text = f"{name} catches {listed(each.name for each in victims)}."
            fight = fight.with_events(event(text, *(c for each in victims for c in each.characters)))
        for number, target in enumerate(victims):
            is_hit = True
            if weapon.rolls_to_hit:
                fight, is_hit = _roll_trap(fight, target, weapon, request, die)
            if is_hit:
                fight = effects.after_hit(fight, (step, number), target.ref, weapon, None)
        return fight

    def trap_defence(self, request: AttackRequest) -> SheetField | None:
        needs_ac = not request.vs and any(each.rolls_to_hit for each in read_weapons(request.using))
        return AC if needs_ac else None

    def swing(self, fight: Fight, blank: Swing, request: AttackRequest, action: Action, die: Die) -> Fight:
        attacker, target = attacks.sides_of(fight, blank)
        if int(request.options.get("points", 0)):
            raise Refusal(
                "Hero points are for pools, not weapons. Leave them out, or burn Luck after the roll."
            )
        weapon = _pick_weapon(attacker, request, action.number)
        if attacker.character:  # whose bare "Club" is a weapon with no numbers yet, and no breath
            weapon = replace(weapon, rolls_to_hit=True)
        if not sheet_of(attacker.holder).attacks:
            armed = attacker.holder.with_sheet(replace(sheet_of(attacker.holder), attacks=(weapon,)))
            fight = attacks.keep_weapon(fight, attacker, armed, str(weapon))
        if not weapon.rolls_to_hit:
            text = f"{attacker.name} uses {weapon.name} on {target.name}."
            fight = fight.with_events(attacks.swing_event(fight, blank, text))
            return effects.after_hit(fight, blank.id, target.ref, weapon, attacker.foe)
        sides = on_own_die(action.sides, weapon.action_die)
        named = fight.game.named_pools(attacker.character) if attacker.character else None
        blank = replace(blank, means=weapon.name, extra_damage=attacks.extra_damage(fight, request))
        modified = attacks.modifiers_for(fight, blank, request, *_subjects(weapon))
        pool = modified.stepped(dice.read_pool(with_bonus(sides, request.text("bonus")), named))
        thrown = dice.throw(pool, die)
        deed = dice.throw(_deed_pool(weapon), die)
        bonuses = dice.throw(_own_bonus(weapon) + modified.terms, die)
        against = dice.throw(dice.read_pool(request.vs), die) if request.vs else None
        throw = dice.Throw(thrown.parts + deed.parts + bonuses.parts)
        return WeaponSwing(
            **vars(replace(blank, roll=replace(blank.roll, throw=throw, against=against))),
            weapon=weapon,
            deed=deed.total,
            is_backstab=any(each.name == conditions.BACKSTABBING for each in request.situations),
            halflings_hand=request.hand if sheet_of(attacker.holder).has_class("halfling") else 0,
        ).judged(fight, None, die)

    def opposition(self, fight: Fight, foe: Fighter, pool: Pool) -> Pool | None:
        return None if (ac := conditions.armor_class(fight, foe)) is None else (bonus_term(ac, ""),)


class Crits(Part):
    def under_rolls(self, fight: Fight, rolls: Sequence[OpenRoll]) -> list[Button]:
        return [Button("Extra damage", "crit", (crit.step,)) for crit in open_crits(fight, rolls)[:1]]


def open_crits(fight: Fight, rolls: Sequence[OpenRoll]) -> list[WeaponSwing]:
    """Returns those of the rolls that are crits whose extra damage could still be dealt."""
    crits = (each for each in rolls if isinstance(each, WeaponSwing) and each.may_deepen)
    return [each for each in crits if not attacks.sides_of(fight, each)[1].is_down]


def _land_hit(fight: Fight, swing: WeaponSwing, opening: str, die: Die) -> Fight:
    attacker, target = attacks.sides_of(fight, swing)
    if (character := attacker.character) and (swing.is_backstab or _is_threat(swing, attacker)):
        crit = replace(swing, may_deepen=sheet_of(character).has_numbers)
        fight = crits.roll_crit(_deal_damage(fight, crit, opening, die), character, die)
    else:
        fight = _deal_damage(fight, swing, opening, die)
    if attacker.foe and target.character and _is_threat(swing, attacker):
        fight = crits.note_foes_crit(fight, target.character)
    return effects.after_hit(fight, swing.id, target.ref, swing.weapon, attacker.foe)


def _is_threat(swing: WeaponSwing, attacker: Fighter) -> bool:
    """Whether the die makes a hit a crit. On a die above a d20 the range moves up with the top face."""
    lowest = crits.threat_range(attacker.character) if attacker.character else crits.NATURAL
    above_20 = max(0, _sides(swing) - crits.NATURAL)
    return _face(swing) >= lowest + above_20 or _is_halflings_best(swing)


def _is_halflings_best(swing: WeaponSwing) -> bool:
    return bool(swing.halflings_hand) and _face(swing) >= _HALFLINGS_DIE


def _is_fumble(fight: Fight, swing: WeaponSwing) -> bool:
    """Whether it is a natural 1. With a halfling's two weapons, it takes a 1 on both."""
    if _face(swing) != 1 or swing.halflings_hand == 1:
        return False
    first = (each for each in fight.swings if each.id == (swing.step, swing.number - 1))
    return not swing.halflings_hand or any(_face(each) == 1 for each in first)


def _subjects(weapon: Weapon) -> tuple[Subject, ...]:
    return conditions.ROLLS, conditions.ATTACKS, conditions.MISSILE if weapon.is_missile else conditions.MELEE


def _own_bonus(weapon: Weapon) -> Pool:
    """Returns a weapon's bonus, labelled without the +1 of a magic one, which would read as another."""
    label = re.sub(r"\s*[+-][0-9]+", "", weapon.name).strip()
    return (bonus_term(weapon.bonus, label),) if weapon.bonus else ()


def _deal_damage(fight: Fight, swing: WeaponSwing, opening: str, die: Die) -> Fight:
    weapon, working = swing.weapon, _working(fight, swing, attacks.sides_of(fight, swing)[1])
    if not weapon.damage:
        text = f"{opening}{weapon.effect or 'no damage'}."
        return attacks.tell(fight, replace(swing, state="hit"), text, working)
    deed = (Term(swing.deed, label="deed"),) if swing.deed else ()
    more = attacks.damage_terms(fight, swing, *(() if weapon.is_missile else (conditions.MELEE_DAMAGE,)))
    thrown = dice.throw(dice.read_pool(weapon.damage) + deed + more, die)
    working = attacks.join_working(swing, working, f"damage {thrown.described(150)}")
    hit = replace(swing, damage=max(1, thrown.total))
    return attacks.land_hit(fight, hit, opening, effect=weapon.effect, working=working)


def _is_hit(fight: Fight, swing: WeaponSwing, target: Fighter) -> bool | None:
    if (face := _face(swing)) in (1, _sides(swing)) or _is_halflings_best(swing):
        return face != 1
    ac = swing.roll.against.total if swing.roll.against else conditions.armor_class(fight, target)
    return None if ac is None else swing.roll.total >= ac


def _face(swing: Swing) -> int:
    return swing.roll.throw.parts[0].kept[0]


def _sides(swing: Swing) -> int:
    return swing.roll.throw.parts[0].term.sides


def _is_natural(swing: WeaponSwing, attacker: Fighter, is_hit: bool | None) -> bool:
    """Whether the die's own face decided something, and so is told."""
    is_at_an_end = _face(swing) in (1, _sides(swing))
    return is_at_an_end or bool(is_hit and _is_threat(swing, attacker))


def _remarks(swing: WeaponSwing, attacker: Fighter, is_hit: bool | None) -> list[str]:
    face, sides = _face(swing), _sides(swing)
    succeeds = " succeeds" if is_hit and swing.deed >= _DEED_SUCCEEDS else ""
    remarks = {
        f"on a d{sides}": sides != 20,
        f"deed {swing.deed}{succeeds}": swing.deed and swing.attacker.character,
        "a backstab": swing.is_backstab and is_hit,
        f"natural {face}!": _is_natural(swing, attacker, is_hit),
    }
    return [remark for remark, applies in remarks.items() if applies]


def _describe_ac(fight: Fight, swing: WeaponSwing, target: Fighter) -> str:
    return attacks.describe_defence(swing, target, "AC", conditions.armor_class(fight, target))


def _working(fight: Fight, swing: WeaponSwing, target: Fighter) -> str:
    roll, compared = swing.roll, _describe_ac(fight, swing, target)
    terms = [roll.throw.described(200), *(f"{each.name} {each.amount}" for each in roll.modifiers)]
    return attacks.join_working(swing, f"{' + '.join(terms)} = {roll.total} {compared}".rstrip())


def _deed_pool(weapon: Weapon) -> Pool:
    pool = dice.read_pool(weapon.deed) if weapon.deed else ()
    return pool and (replace(pool[0], label="deed"), *pool[1:])


def _weapon_pair(attacker: Fighter) -> list[Weapon]:
    """Returns the first two weapons that have their own action dice, or else a halfling's two for melee."""
    sheet = sheet_of(attacker.holder)
    pair = [weapon for weapon in sheet.attacks if weapon.action_die][:2]
    if not pair and sheet.has_class("halfling"):
        pair = [replace(each, action_die=_HALFLINGS_DIE) for each in sheet.attacks if not each.is_missile][:2]
    return pair if len(pair) == 2 else []


def _aimed_weapons(attacker: Fighter) -> list[Weapon]:
    """Returns the weapons to pick from. A foe's breath has its own button, unless that is all it has."""
    own = sheet_of(attacker.holder).attacks
    return [weapon for weapon in own if weapon.rolls_to_hit or attacker.character] or list(own)


def _pick_weapon(attacker: Fighter, request: AttackRequest, action: int) -> Weapon:
    """Returns the attacker's weapon of that name, or one written out; by default the first."""
    own = sheet_of(attacker.holder).attacks
    typed = request.using if own else request.text("weapon") or request.using
    if own and typed in ("", EACH):
        return (aimed := _aimed_weapons(attacker))[action % len(aimed) if typed else 0]
    named = [(weapon.name, weapon) for weapon in own]
    if exact := names.exact_matches(typed, named):
        return exact[0][1]
    if not re.search("[0-9]", typed) and own:
        return names.find(typed, named, "weapon")
    if not re.search("[0-9]", typed) or len(written := read_weapons(typed)) != 1:
        raise Refusal(f"{attacker.name} has no weapon yet. Write one out, like {_EXAMPLE}.")
    return written[0]


def _roll_trap(
    fight: Fight, target: Fighter, weapon: Weapon, request: AttackRequest, die: Die
) -> tuple[Fight, bool]:
    pool = dice.read_pool(with_bonus(weapon.action_die or 20, request.text("bonus")))
    thrown = dice.throw(modifiers.on_roll(fight, None, _subjects(weapon), target).added_to(pool), die)
    face, total = thrown.parts[0].kept[0], thrown.total + weapon.bonus
    ac = (
        dice.throw(dice.read_pool(request.vs), die).total
        if request.vs
        else conditions.armor_class(fight, target)
    )
    if ac is None:
        raise Refusal(f"{target.name} has no AC. Give one in vs.")
    is_natural = face in (1, thrown.parts[0].term.sides)
    own_ac = "its AC" if target.foe else f"AC {ac}"
    compared = "the GM's number" if request.vs else own_ac
    how = f"{target.name} ({f'natural {face}!' if is_natural else f'{total} against {compared}'})"
    if face == 1 or (not is_natural and total < ac):
        return fight.with_events(event(f"{weapon.name} misses {how}.", *target.characters)), False
    if not weapon.damage:
        told = event(f"{weapon.name} hits {how}: {weapon.effect}.", *target.characters)
        return fight.with_events(told), True
    points = max(1, dice.throw(dice.read_pool(weapon.damage), die).total)
    damage = f"{points} damage {weapon.effect}".rstrip()
    return wounds.wound(fight, target, -points, HP, f"{weapon.name} hits {how}: {damage}, "), True
