"""Pool against pool: the defender opposes with the same ability, and loses from its track."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.games.boogie_knights import hero_points
from bot.games.boogie_knights.sheet import ABILITIES, HERO_POINTS, ability_in, damage, is_pool, sheet_of
from bot.rules import dice, names
from bot.rules.dice import Die, Pool, Term
from bot.rules.game import fighters
from bot.rules.game.adjustments import ATTACKS, DAMAGE, ROLLS, Subject
from bot.rules.game.combat import Action, AttackRequest, AttackRules
from bot.rules.game.fields import Prompt
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import Swing
from bot.rules.game.parts import Button
from bot.rules.model.holders import dice_text
from bot.rules.play import attacks, modifiers
from bot.rules.refusal import Refusal

_MOST_POINTS_OFFERED = 10
_ROLLS = Subject(ROLLS, "roll, all", said_as="attacks, defences and ability rolls")
_DEFENCE = Subject("defences", "defence, defense, defenses, defend")
SUBJECTS = (_ROLLS, ATTACKS, DAMAGE, _DEFENCE, *(Subject(name, name.replace("-", " ")) for name in ABILITIES))


def subjects_of(pool: Pool) -> tuple[Subject, ...]:
    """Returns what a roll of an ability counts as. Any other dice count as nothing."""
    return (_ROLLS, Subject(ability)) if (ability := ability_in(pool)) else ()


@dataclass(frozen=True, kw_only=True)
class PoolSwing(Swing):
    key: ClassVar[str] = "pool"

    def defend(self, fight: Fight, request: AttackRequest, die: Die) -> Fight:
        """Rolls the target's defence, with the answers to their form, and resolves the attack."""
        _, target = attacks.sides_of(fight, self)
        pool = sheet_of(target.holder).pools[self.means]
        fight, pool = build_pool(fight, target, pool, request, "on the defence")
        pool = _as_defence(fight, target, pool)
        return _resolve(fight, replace(self, is_allowed=True), dice.throw(pool, die), die)


@dataclass(frozen=True)
class Defence(attacks.AboutAttack):
    key, deed, label = "to defend", "to defend", "Defend"

    @property
    def together(self) -> object:
        return self.target

    def answers(self, fight: Fight) -> list[Button]:
        return [Button(f"Defend: {fighters.name_of(fight, self.target)}", "defend", self.id)]


class PoolAttacks(AttackRules):
    def choices(self, fight: Fight, attacker: Fighter) -> dict[str, str]:
        sheet = sheet_of(attacker.holder)
        if attacker.foe and not sheet.is_armed and attacks.is_armed(fight, attacker):
            return {}  # it has only weapons, at a table that plays with those too
        dice_of = sheet.abilities
        best_first = sorted(ABILITIES, key=lambda name: -sum(dice_of[name]))  # the form opens on the first
        return {name: f"{name} {dice_text(dice_of[name])}" for name in best_first}

    def prompts(self, attacker: Fighter) -> list[Prompt]:
        """Asks for a quality and hero points, of an attacker or a defender."""
        if (hero := attacker.character) is None:
            return []
        prompts = []
        if qualities := tuple(f"{phrase} {dice_text(sides)}" for phrase, sides in sheet_of(hero).qualities):
            prompts.append(Prompt("quality", "Quality", "None", choices=qualities))
        if HERO_POINTS.of(hero):
            points = tuple(map(str, range(min(HERO_POINTS.of(hero), _MOST_POINTS_OFFERED) + 1)))
            shared = "Hero points for extra dice"
            label = f"{shared}, of {HERO_POINTS.of(hero)}"
            prompts.append(Prompt("points", label, default="0", choices=points, shared_label=shared))
        return prompts

    def takes(self, attacker: Fighter, request: AttackRequest) -> bool:
        with suppress(Refusal):
            return bool(ability_in(dice.read_pool(request.using, sheet_of(attacker.holder).pools)))
        return False

    def swing(self, fight: Fight, blank: Swing, request: AttackRequest, action: Action, die: Die) -> Fight:
        attacker, target = attacks.sides_of(fight, blank)
        pool = dice.read_pool(request.using or "0", sheet_of(attacker.holder).pools)
        if not (ability := ability_in(pool)):
            raise Refusal(
                f"An attack needs one of {names.listed(ABILITIES, 'or')}. Try with: kung-fu + a quality."
            )
        bonus = dice.read_pool(f"0 + {request.text('bonus')}")[1:] if request.text("bonus") else ()
        fight, pool = build_pool(fight, attacker, pool + bonus, request, "on the attack")
        pool = attacks.modifiers_for(fight, blank, request, ATTACKS, *subjects_of(pool)).added_to(pool)
        roll = replace(blank.roll, throw=dice.throw(pool, die))
        blank = replace(blank, extra_damage=attacks.extra_damage(fight, request))
        swing = PoolSwing(**vars(replace(blank, means=ability, track=ability, roll=roll)))
        if request.vs or target.foe:
            defence = dice.read_pool(request.vs) if request.vs else _foes_pool(fight, target, ability)
            thrown = dice.throw(defence, die)
            roll = replace(roll, against=thrown if request.vs else None)
            return _resolve(fight, replace(swing, roll=roll), thrown, die)
        text = (
            f"{attacker.name} attacks {target.name} with {ability} ({roll.total}). {target.name} to defend."
        )
        fight = fight.with_owed(Defence(*swing.id, swing.target, swing.attacker))
        working = attacks.join_working(swing, str(roll.throw))
        return attacks.tell(fight, replace(swing, state="to defend"), text, working)

    def opposition(self, fight: Fight, foe: Fighter, pool: Pool) -> Pool | None:
        if not is_pool(pool):
            return None
        if not (ability := ability_in(pool)) and len(set(sheet_of(foe.holder).abilities.values())) > 1:
            raise Refusal(f"{foe.name} opposes with the same ability, so name yours: cool + d6, say.")
        return _foes_pool(fight, foe, ability or ABILITIES[0])


def _foes_pool(fight: Fight, foe: Fighter, ability: str) -> Pool:
    return _as_defence(fight, foe, sheet_of(foe.holder).pools[ability] + _first_quality(foe))


def _as_defence(fight: Fight, defender: Fighter, pool: Pool) -> Pool:
    return modifiers.on_roll(fight, defender, [_DEFENCE, *subjects_of(pool)]).added_to(pool)


def _first_quality(foe: Fighter) -> Pool:
    return tuple(Term(1, sides) for _, sizes in sheet_of(foe.holder).qualities[:1] for sides in sizes)


def build_pool(
    fight: Fight, fighter: Fighter, pool: Pool, request: AttackRequest, what_for: str
) -> tuple[Fight, Pool]:
    """Adds the quality and the hero points to a pool, and spends those."""
    points = int(request.options.get("points", 0))
    if (hero := fighter.character) is None:
        if points:
            raise Refusal("Foes have no hero points. Leave them out.")
        has_quality = any(term.label and term.label not in ABILITIES for term in pool)
        return fight, pool if has_quality else pool + _first_quality(fighter)
    if quality := request.text("quality"):
        labels = [(f"{phrase} {dice_text(sides)}", phrase) for phrase, sides in sheet_of(hero).qualities]
        phrase = names.find(quality, labels, "quality")
        if not any(term.label == phrase for term in dice.every_term(pool)):  # a call may have named it
            pool += sheet_of(hero).pools[phrase]
    if not points:
        return fight, pool
    after = hero_points.spend(hero, points)
    fight = fight.with_character(after, hero_points.describe_spending(hero, after, f" {what_for}"))
    return fight, hero_points.with_points(pool, points)


def _resolve(fight: Fight, swing: Swing, defence: dice.Throw, die: Die) -> Fight:
    attacker, target = attacks.sides_of(fight, swing)
    total, compared = swing.roll.total, attacks.describe_defence(swing, target, swing.means, defence.total)
    is_open = swing.is_vs_open if swing.roll.against else bool(target.character)
    result = f"{total} {compared}" if attacker.foe else str(total)
    if is_open:
        result = f"{total} against {defence.total}{', as typed' if swing.roll.against else ''}"
    how = f"{target.name} with {swing.means} ({result})"
    working = attacks.join_working(swing, f"{swing.roll.throw} = {total} {compared}")
    if target.character and not swing.roll.against:
        defends = f"{target.name} defends with {defence} = {defence.total}"
        working = f"{working} · {defends}" if working else defends
    if total < defence.total:
        return attacks.tell(fight, replace(swing, state="missed"), f"{attacker.name} misses {how}.", working)
    dealt = dice.throw((Term(damage(total - defence.total)), *attacks.damage_terms(fight, swing)), die)
    if len(dealt.parts) > 1 and attacker.character:
        working += f" · damage {dealt.described(100)}"
    hit = replace(swing, damage=max(1, dealt.total))
    return attacks.land_hit(fight, hit, f"{attacker.name} hits {how}: ", working=working)
