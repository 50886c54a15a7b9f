"""Reading the arithmetic of a roll.

sum     = product, then any of: + product, - product, +1d, -1d
product = operand, then any of: * operand, / operand
operand = dice and modifiers, a number, a name or sums in brackets, each with any label
"""

import re
from dataclasses import replace
from fractions import Fraction

from bot.rules.dice.modifiers import COMPARISON, read_modifiers
from bot.rules.dice.pools import bounds
from bot.rules.dice.reading import ADVANTAGE, DIE, EXAMPLE, LETTER, Reading, number, read_name, whole_name
from bot.rules.dice.terms import (
    EXPLODES,
    MAX_DEPTH,
    MAX_DICE,
    MAX_LABEL,
    MAX_SIDES,
    Does,
    Pool,
    Term,
    dice_in,
    stepped,
)
from bot.rules.names import counted, shortened
from bot.rules.refusal import Refusal

USE_VS = "To beat a number with the total, use vs. To count successes, write 8d6>=6."

_SIGNS = r" ?([+-]?) ?([+-]?) ?"
_STEP = rf"([0-9]+)d(?![0-9%(]|{LETTER}| [0-9%])"
_TIMES = r" ?(\*|//?(?= ?[-(0-9])|/(?!/)|x(?= ?(?:[(0-9]|d[0-9%]))) ?"
_DICE = r"([0-9]*)( ?)d( ?)([0-9]+|%)"
_WORKED_OUT = r"(\([-+*/0-9 ]+\)|[0-9]*)d(\([-+*/0-9 ]+\)|[0-9]+)"  # Roll20's (2+1)d6
_DECIMAL = r"[0-9]{0,4}\.[0-9]{1,2}(?![0-9])"
_CLOSERS = {"(": ")", "floor(": ")", "{": "}", "[[": "]]"}
_LABEL = r" ?\[(?!\[)([^\[\]]*)\]"
_LABEL_IN_BRACKETS = rf" ?\(({LETTER}{{2}}[^()]*)\)(?= ?[-+*/])"
_WORDS = rf" ({LETTER}{{2,}}+(?>(?: {LETTER}++){{0,2}}))"
# Words are a label if the sum plainly goes on. In "d20+3 longsword +1" it may not.
_LABEL_OF_ANYTHING = rf"{_WORDS}(?= ?[+-] ?{DIE}| ?\+ ?{LETTER})"
_LABEL_OF_DICE = rf"{_WORDS}(?=(?: ?[+*]| [-/]) ?[0-9])"


def read_sum(reading: Reading, depth: int = 0) -> Pool:
    terms: list[Term] = []
    while not terms or reading.sees(r" ?[+-]"):
        signs = reading.takes(_SIGNS)
        assert signs  # every part of the pattern is optional
        sign = -1 if signs.groups().count("-") == 1 else 1
        if terms and not whole_name(reading) and (step := reading.takes(_STEP)):
            _step(reading, terms, sign * number(step[1]))
            reading.takes(_LABEL)
        else:
            terms += [replace(term, sign=sign * term.sign) for term in _product(reading, depth)]
        while match := reading.takes(f" ?{ADVANTAGE}"):
            reading.give_advantage(is_up=bool(match["up"]))
    if len({bool(term.rules_that(Does.SUCCEED)) for term in terms if term.sides}) > 1:
        raise reading.unreadable(USE_VS)
    return tuple(terms)


def _step(reading: Reading, terms: list[Term], steps: int) -> None:
    at = max((at for at, term in enumerate(terms) if term.sides), default=None)
    if at is None or terms[at].is_fate or any(dice_in((term,)) for term in terms[at + 1 :]):
        raise reading.unreadable("A step on the dice chain goes after its die, as in d20+1d.")
    old = terms[at]
    sides = stepped(old.sides, steps)
    if any(rule.does not in EXPLODES or rule.number != old.sides for rule in old.rules):
        raise reading.unreadable(f"Write the die that it steps to, d{sides}, with the faces that you mean.")
    terms[at] = replace(old, sides=sides, rules=tuple(replace(rule, number=sides) for rule in old.rules))
    end = ", where it ends" if steps and stepped(old.sides, steps - (1 if steps > 0 else -1)) == sides else ""
    way = f"{counted(abs(steps), 'step')} {'down' if steps < 0 else 'up'}"
    reading.remarks.append(f"d{old.sides} goes {way} the dice chain to d{sides}{end}.")


def _product(reading: Reading, depth: int) -> Pool:
    first = _read_labelled(reading, depth)
    factors: list[Term] = []
    while times := reading.takes(_TIMES):
        divides = times[1].startswith("/")
        if times[1] == "x":
            reading.remarks.append("An x after dice multiplies. To repeat a roll, write 6x3d6.")
        if decimal := reading.takes(_DECIMAL):
            over, under = Fraction(decimal[0]).as_integer_ratio()[:: -1 if divides else 1]
            factors += [Term(over), Term(under, divides=True)]
        else:
            sign = -1 if reading.takes("- ?") else 1
            factor = _as_one(_read_labelled(reading, depth))
            factors.append(replace(factor, sign=sign * factor.sign, divides=divides))
    return (replace(_as_one(first), factors=tuple(factors)),) if factors else first


def _as_one(pool: Pool) -> Term:
    return pool[0] if len(pool) == 1 and pool[0].sign > 0 else Term(1, members=(pool,))


def _read_labelled(reading: Reading, depth: int) -> Pool:
    if name := whole_name(reading):
        pool, reading.at = name
        reading.has_met_dice |= dice_in(pool) > 0
        return pool
    label = reading.takes(_LABEL + " ?")
    first, *others = _operand(reading, depth)
    reading.has_met_dice |= dice_in((first, *others)) > 0
    label = label or reading.takes(_LABEL) or _loose_label(reading, first)
    if label:
        first = replace(
            first, label=shortened(f"{first.label} {reading.as_typed(label, 1)}".strip(), MAX_LABEL)
        )
    return (first, *others)


def _loose_label(reading: Reading, term: Term) -> re.Match[str] | None:
    label = reading.sees(_LABEL_IN_BRACKETS) or reading.sees(_LABEL_OF_ANYTHING)
    label = label or (reading.sees(_LABEL_OF_DICE) if term.sides else None)
    if not label or re.search(rf"\b{ADVANTAGE}", label[1]):
        return None
    reading.at = label.end()
    reading.loose_words.append(reading.as_typed(label, 1))
    return label


def _operand(reading: Reading, depth: int) -> Pool:
    if dice := reading.takes(_DICE):
        return (read_modifiers(reading, _dice(reading, *dice.groups())),)
    if dice := reading.takes(r"([0-9]*)df\b"):
        return (replace(_dice(reading, dice[1], "", "", "3"), is_fate=True),)
    if dice := reading.takes(_WORKED_OUT):
        count, sides = (_evaluate(reading, part) for part in dice.groups())
        return (read_modifiers(reading, _dice(reading, count, "", "", sides)),)
    if digits := reading.takes(rf"[0-9]++(?!(?!x|adv|dis){LETTER})"):
        return (Term(number(digits[0])),)
    if opener := reading.takes("|".join(map(re.escape, _CLOSERS))):
        return (_brackets(reading, _CLOSERS[opener[0]], depth + 1),)
    if reading.sees(r"(?:ceil|round|abs)\("):
        raise reading.unreadable("Division rounds down. To halve and round up, write (d6+1)/2.")
    return read_name(reading)


def _evaluate(reading: Reading, text: str) -> str:
    if not text.startswith("("):
        return text
    inside = Reading(text, None)
    value, _ = bounds(read_sum(inside))
    if inside.rest or value < 0:
        raise reading.unreadable()
    return str(value)


def _dice(reading: Reading, count: str, gap: str, second_gap: str, sides: str) -> Term:
    term = Term(int(count or 1), 100 if sides == "%" else int(sides))
    if not 1 <= term.sides <= MAX_SIDES:
        raise Refusal(f"A die has 1 to {MAX_SIDES:,} sides. {EXAMPLE}")
    if term.count == 0:
        raise Refusal(f"That is no dice at all. {EXAMPLE}")
    if count and gap and not second_gap and not reading.spaces_its_dice:
        if reading.has_met_dice:
            raise Refusal(
                f"“{term.count} d{sides}” could mean {term}, or {term.count} and then a d{sides}. "
                f"Write {term} or {term.count}+d{sides}, or roll the d{sides} on its own."
            )
        if term.count > 1:
            reading.remarks.append(f"Taken as {term}. For separate rolls, write {term.count}xd{sides}.")
    if term.count > MAX_DICE:
        raise Refusal(f"A roll takes at most {MAX_DICE} dice. Roll fewer.")
    reading.spaces_its_dice |= bool(count and gap)
    return term


def _brackets(reading: Reading, closer: str, depth: int) -> Term:
    if depth > MAX_DEPTH:
        raise Refusal(f"Brackets go at most {MAX_DEPTH} deep. Use fewer.")
    members = [read_sum(reading, depth)]
    while reading.takes(r" ?,(?! ?\))"):
        members.append(read_sum(reading, depth))
    if not reading.takes(rf",? ?{re.escape(closer)}"):
        raise reading.unreadable(f"Close each bracket, as in (d6+2)*2, and keep words outside. {EXAMPLE}")
    term = Term(len(members), members=tuple(members))
    if len(members) > 1:
        return read_modifiers(reading, term)
    only, *others = members[0]
    if closer == "}" and not others and only.sides and only.sign > 0 and not only.factors:
        return read_modifiers(reading, only)  # Roll20's {5d6!!}>8 is about each die
    if reading.sees(f" ?(?:{COMPARISON})"):
        raise reading.unreadable(USE_VS)
    return term
