"""Trait rolls, in SavageBot's notation: acing dice, the Wild Die, raises and critical failures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.games.savage_worlds import bennies, conditions, notation, wounds
from bot.games.savage_worlds.sheet import sheet_of
from bot.games.savage_worlds.wounds import RAISE
from bot.rules import dice
from bot.rules.dice import Die, Pool, Throw, Thrown
from bot.rules.dice.terms import MAX_TOTAL, Does, Rule, bonus_term
from bot.rules.game.adjustments import DAMAGE
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import LoneRoll, OpenRoll
from bot.rules.game.parts import Button, Example, Notation, Part
from bot.rules.model.rolls import Roll, Style, Worded
from bot.rules.names import counted, exact_matches
from bot.rules.play import modifiers
from bot.rules.refusal import Refusal

TARGET = 4


@dataclass(frozen=True)
class TraitRoll(Style):
    key: ClassVar[str] = "trait"

    target: int = TARGET
    step: int = RAISE
    is_confirmed: bool = False  # an Extra's 1, as a critical failure

    def worded(self, roll: Roll) -> Worded:
        results = [_in_words(successes(total, self.target, self.step)) for total in _totals(roll)]
        result = "critical failure!" if is_critical_failure(roll) else "; ".join(results)
        totals = ", ".join(map(str, _totals(roll)))
        return Worded(totals, f"vs {roll.foe or self.target}: {result}", working(roll))

    def standing(self, roll: Roll) -> int:
        """Ranks a critical failure below any total."""
        return -MAX_TOTAL if is_critical_failure(roll) else roll.total


@dataclass(frozen=True)
class DamageRoll(Style):
    key: ClassVar[str] = "damage"

    toughness: int
    step: int = RAISE

    def worded(self, roll: Roll) -> Worded:
        hurt = wounds.hurt_by(roll.total, self.toughness, step=self.step)
        return Worded(str(roll.total), f"vs Toughness {self.toughness}: {hurt}", str(roll.throw))


def wound_penalty(count: int) -> Pool:
    return (bonus_term(-min(3, count), "Wounds"),) if count else ()


def bonuses_of(fight: Fight, roller: Fighter | None, *, wounds_now: int | None = None) -> Pool:
    """Returns what counts in each of the roller's Trait rolls."""
    count = (wounds.count(roller) if roller else 0) if wounds_now is None else wounds_now
    return wound_penalty(count) + modifiers.on_roll(fight, roller, [conditions.ROLLS]).terms


def acing(pool: Pool) -> Pool:
    """Makes the dice that are added to damage ace, as its own do."""
    return tuple(replace(t, rules=(Rule(Does.EXPLODE, t.sides),)) if t.sides > 1 else t for t in pool)


def trait_roll(blank: Roll, sides: int, bonuses: Pool, die: Die, *, wild: int = 6, count: int = 1) -> Roll:
    """Rolls a Trait. With no Wild Die, `wild` is 0."""
    each = [f"d{size}!!" for size in (*[sides] * count, *([wild] if wild else []))]
    pool = dice.read_pool(f"({', '.join(each)})kh{count}" if wild else each[0])
    pool += tuple(term for term in bonuses if term.count)
    return _throw(replace(blank, style=blank.style or TraitRoll(), is_amount=False), pool, die)


def attribute_roll(roller: Fighter, trait: str, bonuses: Pool, die: Die) -> Roll:
    """Rolls a Trait that is on the roller's sheet."""
    sides, bonus = sheet_of(roller.holder).traits[trait]
    wild = 6 if wounds.is_wild(roller) else 0
    return trait_roll(Roll(0, None, Throw(())), sides, (bonus_term(bonus, trait), *bonuses), die, wild=wild)


def throw_again(roll: Roll, die: Die) -> Roll:
    """Throws the same dice afresh."""
    return _throw(roll, roll.throw.pool, die)


def _throw(roll: Roll, pool: Pool, die: Die) -> Roll:
    """Throws the pool for this roll, and a d6 to confirm an Extra's 1."""
    roll = replace(roll, throw=dice.throw(pool, die))
    if not isinstance(roll.style, TraitRoll):
        return roll
    return replace(roll, style=replace(roll.style, is_confirmed=_faces(roll) == [1] and die(6) == 1))


def is_critical_failure(roll: Roll) -> bool:
    if not isinstance(roll.style, TraitRoll):
        return False
    faces = _faces(roll)
    return roll.style.is_confirmed if len(faces) == 1 else faces[-1] == 1 and faces.count(1) * 2 > len(faces)


def _totals(roll: Roll) -> list[int]:
    first, *bonuses = roll.throw.parts
    return [face + sum(bonus.value for bonus in bonuses) for face in first.kept]


def successes(total: int, target: int = TARGET, step: int = RAISE) -> int:
    """Returns 1 for a success, and one more for each raise."""
    return 0 if total < target else 1 + (total - target) // step


def working(roll: Roll) -> str:
    first, *bonuses = roll.throw.parts
    terms = [member[0] for member in first.term.members] or [first.term]
    names = [f"d{term.sides}" for term in terms]
    if len(names) > 1:
        names[-1] = f"Wild {names[-1]}"
    faces = [
        f"{name} {face}{' (aced)' if face > term.sides else ''}"
        for name, face, term in zip(names, _faces(roll), terms, strict=True)
    ]
    return ", ".join([*faces, *map(_bonus, bonuses)])


class TraitRolls(Part):
    examples = (
        Example("Mira", "roll", {"dice": "s8 Notice"}),
        Example("Brom", "attack", {"target": "Thugs"}),
    )
    help: ClassVar = {
        "dice": "`s8`: a Trait d8 with the Wild Die\n"
        "`e6`: an Extra's d6\n"
        "`vigor`: a Trait on your sheet\n"
        "`3s8`: three Trait dice\n"
        "`4e6`: four Extras\n"
        "`s8+2 vs 6`: with a modifier and a target\n"
        "`2d6!t6`: damage against Toughness 6\n"
        "The bot applies the modifiers for Wounds, a Joker and marks.",
    }

    def under_rolls(self, fight: Fight, rolls: Sequence[OpenRoll]) -> list[Button]:
        if not isinstance(lone := rolls[0], LoneRoll) or not may_reroll(lone):
            return []
        roller = fight.party.get(lone.roll.character or 0)
        can_pay = not roller or bennies.BENNY.of(roller)
        return [Button("Benny: reroll", "benny-roll", (lone.step,))] if can_pay else []


class SavageNotation(Notation):
    usual = "s6"
    has_own_dice = True

    def needs_roller(self, text: str) -> bool:
        return notation.is_trait_or_damage(text)

    def throw(
        self, text: str, blank: Roll, roller: Fighter | None, fight: Fight, die: Die
    ) -> tuple[list[Roll], str]:
        more_damage = acing(modifiers.on_roll(fight, roller, [DAMAGE]).terms)
        name, rest = notation.named_trait(text) or ("", "")
        if trait := notation.read_trait(_notation_for(roller, name) + rest if name else text):
            _check_names_no_foe(fight, trait.rest.comment)
            blank = replace(blank, style=TraitRoll(*_target_and_step(trait.rest, blank)))
            bonuses = trait.rest.bonuses + bonuses_of(fight, roller)
            sides, wild, count = trait.sides, trait.wild, trait.at_once
            rolls = [
                trait_roll(blank, sides, bonuses, die, wild=wild, count=count) for _ in range(trait.times)
            ]
            return rolls, ": ".join(filter(None, (name, trait.rest.comment)))
        if damage := notation.read_damage(text):
            blank = replace(blank, style=DamageRoll(*_target_and_step(damage.rest, blank)))
            pool, times, comment = damage.pool, damage.times, damage.rest.comment
        elif more_damage and notation.has_aces(text):
            request = dice.read_request(text)
            pool, times, comment = request.pool, request.times, request.comment
        else:
            return [], ""
        return [replace(blank, throw=dice.throw(pool + more_damage, die)) for _ in range(times)], comment


def may_reroll(lone: LoneRoll) -> bool:
    """Whether it is a Trait roll or damage, which is any roll that aces or has a Toughness to reach."""
    roll = lone.roll
    aces = any(term.rules for term in dice.every_term(roll.throw.pool))
    is_final = lone.is_applied or is_critical_failure(roll)
    return (aces or isinstance(roll.style, DamageRoll)) and not is_final


def _notation_for(roller: Fighter | None, trait: str) -> str:
    """Returns a Trait of the roller's as it would be typed, such as s12+1."""
    if roller is None:
        raise Refusal(f"Whose {trait}? Name them in character, or type the die, such as s8.")
    if (die := sheet_of(roller.holder).traits.get(trait)) is None:
        command = "/foe edit" if roller.foe else "/character edit"
        raise Refusal(
            f"{roller.name}'s sheet has no {trait}. Type the die, such as s8, "
            f"or keep it with {command} sheet:{trait} d8."
        )
    return f"{'s' if wounds.is_wild(roller) else 'e'}{die.sides}{die.bonus:+}"


def _bonus(bonus: Thrown) -> str:
    term = bonus.term
    return f"{bonus.value:+} {f'from {term}' if term.sides else term.label}".rstrip()


def _faces(roll: Roll) -> list[int]:
    first = roll.throw.parts[0]
    return [member.total for member in first.members] or list(first.kept)


def _target_and_step(typed: notation.Tail, blank: Roll) -> tuple[int, int]:
    usual = blank.against.total if blank.against else TARGET
    return usual if typed.target is None else typed.target, typed.step or RAISE


def _check_names_no_foe(fight: Fight, comment: str) -> None:
    """Refuses `s8 vs Baron`, which would otherwise be rolled against 4."""
    word, _, name = comment.partition(" ")
    foes = [(seat.foe.name, seat) for seat in fight.foe_seats if seat.foe]
    found = exact_matches(name.rstrip(" #0123456789"), foes)
    if found and word.lower() in ("vs", "vs.", "against"):
        raise Refusal(f"To roll against {found[0][0]}, put the name in vs, or press Attack.")


def _in_words(number: int) -> str:
    if number > 1:
        return f"success with {counted(number - 1, 'raise')}"
    return "success" if number else "failure"
