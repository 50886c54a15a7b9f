"""Rolling a sheet's numbers by name: `ref` alone is a d20 plus it, and `d20 + strength` adds the modifier."""

import re
from dataclasses import replace
from typing import ClassVar

from bot.games.dcc import conditions, crits
from bot.games.dcc.fields import CLASS_ATTACK, CRIT_DIE, FUMBLE_DIE, LUCK_SCORE, NUMBERS, SPELL_CHECK
from bot.games.dcc.sheet import SAVE_NAMES, SCORES, modifier, sheet_of
from bot.rules import names
from bot.rules.dice import Pool, Term
from bot.rules.dice.terms import bonus_term, dice_in
from bot.rules.game.adjustments import Subject
from bot.rules.game.fields import SheetField
from bot.rules.game.parts import BETWEEN_FIGHTS, Notation, Occasion, Part
from bot.rules.model.characters import Character
from bot.rules.model.holders import Holder
from bot.rules.model.rolls import Roll
from bot.rules.refusal import Refusal

_BETWEEN_NAMES = re.compile(r"[-+#]| (?:adv|dis)", re.IGNORECASE)
_DICE = re.compile(r"\b[0-9]*d[0-9%]", re.IGNORECASE)
# The second word of "ref save".
_KIND = re.compile(r" (?:save|saving throw|check|roll)(?= *(?:[-+#]|$| adv| dis))", re.IGNORECASE)
_SHORTEST = 3  # letters that stand for a name, as in "str"
_SMALLEST_CHECK = 14  # sides of its die
_ASKED_FOR = {
    name: field
    for field in NUMBERS
    if (field.is_signed or field.has_maximum or field in (CRIT_DIE, FUMBLE_DIE)) and field is not CLASS_ATTACK
    for name in [next((long for kind, long in SAVE_NAMES.items() if kind == field.label), field.label)]
}


class NamedRolls(Part):
    beyond_cards = True
    help: ClassVar = {"dice": "Roll from your sheet by name, such as `ref`, `find trap` or `d20 + luck`."}

    def named_pools(self, character: Character) -> dict[str, Pool]:
        return named_pools(character)

    def subjects_of(self, pool: Pool, roller: Holder, *, has_target: bool) -> tuple[Subject, ...]:
        """Tells a save, a spell check and any other check by the sheet's number that it has in it."""
        sources = {term.source for term in pool}
        for kind, name in SAVE_NAMES.items():
            if name in sources:
                return conditions.ROLLS, conditions.SAVES, conditions.SAVE[kind]
        if SPELL_CHECK.label in sources:
            return conditions.ROLLS, conditions.CHECKS, conditions.SPELL_CHECKS
        # A modifier on a small die, as in 1d8 + strength, is damage.
        has_check_die = any(term.sides >= _SMALLEST_CHECK and not term.source for term in pool)
        has_score = sources & {*SCORES, LUCK_SCORE.label}
        is_check = sources & sheet_of(roller).bonuses.keys() or (has_score and has_check_die)
        return (conditions.ROLLS, conditions.CHECKS) if is_check else ()

    def amount_of(self, roll: Roll) -> tuple[int, str] | None:
        """Gives a crit or fumble roll no damage, as its total is a line of a table."""
        is_for_table = any(
            part.term.source in (CRIT_DIE.label, FUMBLE_DIE.label) for part in roll.throw.parts
        )
        return (0, "") if is_for_table else None


class RollsByName(Notation):
    usual = "d20"

    def menu(self, character: Character) -> dict[str, Pool]:
        pools = named_pools(character) if sheet_of(character).has_numbers else {}
        return {
            name: pool for name, pool in pools.items() if name not in (LUCK_SCORE.label, SPELL_CHECK.label)
        }

    def spelt_out(self, text: str, character: Character) -> str:
        pools = named_pools(character)
        text = _without_kind(text, list(pools))
        first = _BETWEEN_NAMES.split(text)[0]
        before_a_comment = (name for name in pools if names.key(first).startswith(f"{names.key(name)} "))
        name = _match_name(first, list(pools)) or next(before_a_comment, None)
        by_a_word = names.partial_matches(first, list(pools.items())) if len(first) >= _SHORTEST else []
        name = name or next((name for name, _ in by_a_word), None)
        if name is None or dice_in(pools[name]) or _DICE.search(text.partition("#")[0]):
            return text
        if name == LUCK_SCORE.label:
            raise Refusal(
                "A Luck check rolls under Luck: use /luck check. To add the modifier, roll d20 + luck."
            )
        return f"d20 + {text}"

    def lacking(self, text: str, character: Character) -> list[SheetField]:
        known = list(named_pools(character))
        text = _without_kind(text, list(_ASKED_FOR))
        unknown = (words for words in _BETWEEN_NAMES.split(text) if not _match_name(words, known))
        meant = dict.fromkeys(_match_name(words, list(_ASKED_FOR)) for words in unknown)
        return [_ASKED_FOR[name] for name in meant if name]


def named_pools(character: Character) -> dict[str, Pool]:
    """Returns each number on the sheet as the terms that it adds to a roll, by name."""
    sheet = sheet_of(character)
    scores = [*((name, sheet.score(name)) for name in SCORES), (LUCK_SCORE.label, sheet.luck)]
    saves = {name: sheet.saves[kind] for kind, name in SAVE_NAMES.items() if kind in sheet.saves}
    pools: dict[str, Pool] = {n: (bonus_term(modifier(t.current), f"{n} modifier"),) for n, t in scores if t}
    pools |= {name: (bonus_term(number, name),) for name, number in saves.items()}
    for name, bonus in {**sheet.bonuses, SPELL_CHECK.label: sheet.spell_check}.items():
        if bonus:
            pools[name] = (*([Term(1, bonus.die)] if bonus.die else []), bonus_term(bonus.number, name))
    dice = {CRIT_DIE.label: crits.crit_pool(character), FUMBLE_DIE.label: crits.fumble_pool(character)}
    pools |= {name: (replace(pool[0], label=name), *pool[1:]) for name, pool in dice.items() if pool}
    return {name: tuple(replace(term, source=name) for term in pool) for name, pool in pools.items()}


def able_between_fights(characters: list[Character], occasion: Occasion) -> list[Character]:
    """Returns those to whom a message between fights offers the board's buttons."""
    able = [each for each in characters if not each.is_dead and each.rounds_left is None]
    return able if occasion in BETWEEN_FIGHTS else []


def _without_kind(text: str, known: list[str]) -> str:
    kind = _KIND.search(text)
    if kind is None or _match_name(_BETWEEN_NAMES.split(text[: kind.end()])[-1], known):
        return text  # such as Spell check
    is_after_a_name = _match_name(_BETWEEN_NAMES.split(text[: kind.start()])[-1], known)
    return text[: kind.start()] + text[kind.end() :] if is_after_a_name else text


def _match_name(words: str, known: list[str]) -> str | None:
    typed = names.key(names.tidy(words))
    exact = [name for name in known if names.key(name) == typed]
    found = exact or [name for name in known if len(typed) >= _SHORTEST and names.key(name).startswith(typed)]
    return found[0] if len(found) == 1 else None
