"""Spell checks: spellburn, lost spells and disapproval. The bot gives the total, and the book the result."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from bot.games.dcc import conditions, scores
from bot.games.dcc.named_rolls import able_between_fights, named_pools
from bot.games.dcc.sheet import Score, sheet_of
from bot.games.dcc.weapon_attacks import on_own_die, with_bonus
from bot.rules import dice, names
from bot.rules.dice import Die, Term
from bot.rules.dice.terms import bonus_term
from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.game.open_rolls import LoneRoll, OpenRoll
from bot.rules.game.parts import Button, Example, Occasion, Part
from bot.rules.model.characters import Character
from bot.rules.model.events import change, event, with_note
from bot.rules.model.holders import HP
from bot.rules.model.marks import Mark, Meaning, Ref
from bot.rules.model.rolls import Roll
from bot.rules.play import marking, modifiers, turns
from bot.rules.refusal import Refusal

LAY_ON_HANDS, TURN_UNHOLY, DIVINE_AID = "Lay on hands", "Turn unholy", "Divine aid"
_PRICE_OF_AID = 10  # in disapproval, pass or fail

_HELP = """\
**Cast** or `/cast` rolls a spell check against 10 + twice the spell's level; your book says what the \
total does. A wizard or elf may spellburn first, and loses a spell that fails. A cleric's failure \
raises disapproval. You can **Burn Luck** to turn a failure into a success. `/rest` \
brings back lost spells and resets disapproval.

If your sheet lacks a number, you are asked for it once."""


@dataclass(frozen=True, slots=True)
class Casting:
    spell: str
    level: int
    burn: Mapping[Score, int] = field(default_factory=dict)
    bonus: str = ""
    note: str = ""


@dataclass(frozen=True)
class LostSpell(Meaning):
    key: ClassVar[str] = "lost spell"

    spell: str


@dataclass(frozen=True)
class Disapproval(Meaning):
    key: ClassVar[str] = "disapproval"

    range: int  # a natural roll up to this fails


@dataclass(frozen=True, kw_only=True)
class SpellCheck(LoneRoll):
    key: ClassVar[str] = "spell"

    spell: str
    is_doomed: bool = False  # by its natural roll, whatever the total
    cost: Literal["nothing", "the spell", "disapproval"] = "nothing"  # of its failure

    @property
    def has_succeeded(self) -> bool:
        return not self.roll.falls_short and not self.is_doomed

    def why_final(self, fight: Fight) -> str:
        doom = "That natural roll fails whatever the total." if self.is_doomed else ""
        return super().why_final(fight) or doom

    def amended(self, fight: Fight, roll: Roll, die: Die) -> Fight:
        """Takes back what a failure cost, if the check now succeeds."""
        after, caster = replace(self, roll=roll), fight.party.get(roll.character or 0)
        fight = fight.with_roll(after)
        if caster is None or self.has_succeeded or not after.has_succeeded:
            return fight
        text = f"✨ Luck turns it: {self.spell} succeeds"
        if self.cost == "the spell":
            fight = marking.remove_marks(fight, _lost_marks(fight, caster, self.spell))
            text += ", and is not lost"
        elif self.cost == "disapproval" and (now := disapproval(fight, caster)) > 1:
            fight = _with_disapproval(fight, caster, now - 1)
            text += f", and disapproval is {now - 1} again"
        return fight.with_events(event(f"{text}!", caster))


class Spells(Part):
    beyond_cards = True
    name = "spell checks"
    help: ClassVar = {"spells-and-saves": _HELP}
    examples = (Example("Zed", "cast", {"spell": "Magic Missile", "burn": "Str 2"}),)

    def offers(self, fight: Fight) -> list[Button]:
        seat = fight.acting
        if seat is None or not (casters := ready_casters(fight)):
            return []
        is_likely = all(sheet_of(each).has_class("wizard") or not sheet_of(each).attacks for each in casters)
        is_likely &= any(not is_lost(fight, each, spell) for each in casters for spell in known_spells(each))
        return [Button("Cast", "cast", (seat.id,), is_likely and not fight.are_foes_beaten, seat.id)]

    def offers_for(self, characters: list[Character], occasion: Occasion) -> list[Button]:
        is_wanted = any(map(casts, able_between_fights(characters, occasion)))
        could_heal = any(each.rounds_left is not None for each in characters)  # someone who is dying
        return [Button("Cast", "cast", (0,), is_spare=not could_heal)] if is_wanted else []

    def under_rolls(self, fight: Fight, rolls: Sequence[OpenRoll]) -> list[Button]:
        check = rolls[0]
        if not isinstance(check, SpellCheck) or not check.has_succeeded:
            return []
        if check.spell == LAY_ON_HANDS:
            living = (each for each in fight.party.values() if not each.is_dead and not each.benched)
            is_needed = any(HP in each.tracks and not each.tracks[HP].is_full for each in living)
            return [Button("Heal", "spell-heal", (check.step,), is_likely=True)] if is_needed else []
        if not fighters.standing(fight, *fighters.side(fight, of_foes=True)):
            return []
        caster = fight.party.get(check.roll.character or 0)
        is_at_foes = check.spell == TURN_UNHOLY or not (caster and is_cleric(caster))  # others mostly bless
        return [
            Button("Save", "save-spell", (check.step,), is_at_foes),
            Button("Damage", "spell-damage", (check.step,)),
        ]


SPELLS = Spells()


def casts(character: Character) -> bool:
    return sheet_of(character).spell_check is not None


def is_caster(character: Character) -> bool:
    """Whether the sheet or the class says so. A spell check that the sheet lacks is asked for."""
    return casts(character) or is_arcane(character) or is_cleric(character)


def ready_casters(fight: Fight) -> list[Character]:
    """Returns the acting seat's casters who have an action left."""
    refs = fighters.refs_of(fight.acting) if fight.acting else []
    able = (each for each in fighters.standing(fight, *refs) if not marking.why_cannot_act(fight, each.ref))
    return [c for each in able for c in each.characters if casts(c) and turns.actions_left(fight, each)]


def is_cleric(character: Character) -> bool:
    return sheet_of(character).has_class("cleric")


def is_arcane(character: Character) -> bool:
    return sheet_of(character).casts_with("Intelligence")


def known_spells(character: Character) -> dict[str, int | None]:
    """Returns each spell's level. A cleric's powers count as the level that has their target number."""
    powers = {LAY_ON_HANDS: 1, TURN_UNHOLY: 1, DIVINE_AID: 0} if is_cleric(character) else {}
    taken = set(map(names.key, powers))
    own = {name: level for name, level in sheet_of(character).spells.items() if names.key(name) not in taken}
    return {**powers, **own}


def target_number(level: int) -> int:
    return 10 + 2 * level


def read_mark(text: str) -> Meaning | None:
    """Reads "Sleep lost" or "Disapproval 3" in a new mark. A GM may put either on by hand, as for a sin."""
    if found := re.fullmatch("disapproval ([0-9]{1,4})", text, re.IGNORECASE):
        return Disapproval(max(1, int(found[1])))
    found = re.fullmatch("(.+) lost", text, re.IGNORECASE)
    return LostSpell(found[1]) if found else None


def is_lost(fight: Fight, character: Character, spell: str) -> bool:
    return bool(_lost_marks(fight, character, spell))


def disapproval(fight: Fight, cleric: Character) -> int:
    """Returns the highest natural roll on which the cleric's spell fails."""
    meanings = (mark.meaning for mark in fight.marks_on(Ref(cleric.id)))
    return max((each.range for each in meanings if isinstance(each, Disapproval)), default=1)


def cast(fight: Fight, blank: LoneRoll, casting: Casting, die: Die) -> tuple[Fight, SpellCheck]:
    """Rolls a spell check, and charges for its failure. `blank` says whose roll it is, and when."""
    caster = fight.party[blank.roll.character or 0]
    was_lost = is_lost(fight, caster, casting.spell)
    fight, burned = _spellburn(fight, caster, casting, was_lost=was_lost)
    fight, sides = _action_die(fight, caster)
    caster = fight.party[caster.id]
    thrown = _roll_check(fight, caster, casting, sides, burned, die)
    face, limit = thrown.parts[0].kept[0], disapproval(fight, caster) if is_cleric(caster) else 1
    against = dice.throw((Term(target_number(casting.level)),), die)
    roll = replace(blank.roll, throw=thrown, against=against, is_amount=False)
    check = SpellCheck(step=blank.step, roll=roll, at=blank.at, spell=casting.spell, is_doomed=face <= limit)
    cost = ""
    if casting.spell == DIVINE_AID and is_cleric(caster):
        fight = _with_disapproval(fight, caster, limit + _PRICE_OF_AID)
        cost = f" Disapproval {limit} → {limit + _PRICE_OF_AID}."
    elif not check.has_succeeded and is_cleric(caster):
        fight = _with_disapproval(fight, caster, limit + 1)
        check, cost = replace(check, cost="disapproval"), f" Disapproval {limit} → {limit + 1}."
    elif not check.has_succeeded and is_arcane(caster) and not was_lost:
        fight = _marked_until_rest(fight, caster, f"{casting.spell} lost", LostSpell(casting.spell))
        check, cost = replace(check, cost="the spell"), " The spell is lost until rest."
    deeds = {LAY_ON_HANDS: "lays on hands", TURN_UNHOLY: "turns unholy", DIVINE_AID: "asks for divine aid"}
    deed = deeds.get(casting.spell, f"casts {casting.spell}")
    text = with_note(f"{caster.name} {deed}: {_describe_result(check, face)}{cost}", casting.note)
    working = f"{thrown.described(200)} = {roll.total} against {against.total}"
    fight = fight.with_events(replace(event(text, caster), working=working, is_roll=True))
    if is_cleric(caster) and face <= limit:
        fight = _roll_disapproval(fight, caster, face, die)
    return fight, check


def _spellburn(fight: Fight, before: Character, casting: Casting, *, was_lost: bool) -> tuple[Fight, int]:
    """Burns scores, and returns the bonus that buys. A lost spell takes its level in points first."""
    points, price = sum(casting.burn.values()), casting.level if was_lost else 0
    if points and not is_arcane(before):
        raise Refusal(
            f"Only a wizard or elf can spellburn, and {before.name} is not one. Nothing was burned."
        )
    if points < price:
        raise Refusal(
            f"{casting.spell} is lost until rest. To cast it now, spellburn {names.counted(price, 'point')}, "
            "for no bonus. /unmark gives it back."
        )
    after, moves = before, []
    for name, burned in casting.burn.items():
        track = sheet_of(after).score(name)
        if track is None or burned > track.current:
            has = track.current if track else 0
            raise Refusal(f"{before.name} has {has} {name}, so can't burn {burned}. Nothing was burned.")
        after, words = scores.change_score(name, after, -burned)
        moves.append(words)
    if not points:
        return fight, 0
    why = f", {price} of it for the lost spell" if price else ""
    text = f"{before.name} spellburns {points}{why}: {', '.join(moves)}."
    return fight.with_character(after, change(text, before, after, "wounded")), points - price


def _action_die(fight: Fight, caster: Character) -> tuple[Fight, int]:
    fighter = fighters.named_by(fight, Ref(caster.id))[0]
    sides = turns.next_actions(fight, fighter, at_once=False)[0].sides
    if turns.actions_left(fight, fighter):
        return turns.use_actions(fight, [(fighter, 1)]), sides
    told = event(f"One more spell, with no action left this turn: {caster.name}.", caster)
    return fight.with_events(told), sides


def _roll_check(
    fight: Fight, caster: Character, casting: Casting, sides: int, burned: int, die: Die
) -> dice.Throw:
    check = sheet_of(caster).spell_check
    assert check
    text = with_bonus(on_own_die(sides, check.die), casting.bonus)
    subjects = (conditions.ROLLS, conditions.CHECKS, conditions.SPELL_CHECKS)
    modified = modifiers.on_roll(fight, fighters.one(fight, Ref(caster.id)), subjects)
    thrown = dice.throw(modified.stepped(dice.read_pool(text, named_pools(caster))), die)
    bonuses = {
        "spell check": check.number,
        "spellburn": burned,
        "Luck modifier": sheet_of(caster).luck_modifier if casting.spell == TURN_UNHOLY else 0,
        "level again": sheet_of(caster).level if _is_natural_best(thrown) else 0,
    }
    terms = tuple(bonus_term(number, name) for name, number in bonuses.items() if number)
    return dice.Throw(thrown.parts + dice.throw(terms + modified.terms, die).parts)


def _describe_result(check: SpellCheck, face: int) -> str:
    if check.is_doomed:
        return f"a natural {face}, which fails."
    if not check.has_succeeded:
        return f"{check.roll.total}, which fails by {-(check.roll.margin or 0)}."
    ending = f", with a natural {face}!" if _is_natural_best(check.roll.throw) else "."
    return f"{check.roll.total}, a success{ending}"


def _is_natural_best(thrown: dice.Throw) -> bool:
    """Whether the die shows a 20 or, if it is bigger than a d20, its top face."""
    return thrown.parts[0].kept[0] == max(20, thrown.parts[0].term.sides)


def _lost_marks(fight: Fight, caster: Character, spell: str) -> list[Mark]:
    marks, key = fight.marks_on(Ref(caster.id)), names.key(spell)
    return [m for m in marks if isinstance(m.meaning, LostSpell) and names.key(m.meaning.spell) == key]


def _with_disapproval(fight: Fight, cleric: Character, number: int) -> Fight:
    fight = marking.remove_marks(
        fight, [m for m in fight.marks_on(Ref(cleric.id)) if isinstance(m.meaning, Disapproval)]
    )
    if number == 1:
        return fight
    return _marked_until_rest(fight, cleric, f"Disapproval {number}", Disapproval(number))


def _marked_until_rest(fight: Fight, caster: Character, text: str, meaning: Meaning) -> Fight:
    mark = Mark(Ref(caster.id), text, until="rest", meaning=meaning)
    return fight.with_character(fight.party[caster.id].with_mark(mark))


def _roll_disapproval(fight: Fight, cleric: Character, face: int, die: Die) -> Fight:
    modifier = sheet_of(cleric).luck_modifier
    thrown = dice.throw((Term(face, 4), *([bonus_term(-modifier, "Luck modifier")] if modifier else [])), die)
    told = event(f"{cleric.name}'s deity disapproves: {thrown.total} on the disapproval table.", cleric)
    return fight.with_events(replace(told, working=thrown.described(200)))
