"""Reading what follows dice: keep, drop, reroll, explode and count."""

import re
from dataclasses import dataclass, replace

from bot.rules.dice.pools import with_advantage
from bot.rules.dice.reading import ADVANTAGE, LETTER, Reading, number
from bot.rules.dice.terms import ADDS_DICE, COUNTS, DROPS, EXPLODES, PICKS_FACES, Does, Rule, Term, Test
from bot.rules.names import quoted
from bot.rules.refusal import Refusal

COMPARISON = r"[<>=]=?|[≤≥]"

_NO_NUMBER = rf"(?!{LETTER}|[0-9'’])"
_RANK = rf" ?(?P<verb>k|[dp](?=[hl])|d(?=[0-9]))(?P<end>[hl]?)(?:(?P<n>[0-9]+)|{_NO_NUMBER}(?!{COMPARISON}))"
_RANK_IN_WORDS = (
    r" (?P<verb>keep|drop)(?= (?:the )?(?:(?:high|low)(?:est)?\b|[0-9]+ ?(?:$|[-+*/)])))(?: the)?"
    r"(?: (?P<end>high|low)(?:est)?)?(?: (?P<n>[0-9]+)\b)?"
)
_SORT = rf"s[ad]?{_NO_NUMBER}"  # Roll20's, which changes no total
_MOST_DROPPED_AFTER_A_SPACE = 3  # "8d6 d4" is more likely a second roll


@dataclass(frozen=True, slots=True)
class Spelling:
    does: Does
    bare: Test = "="  # what a number with no sign before it means
    is_strict: bool = False  # whether > and < leave the number out, as in Avrae but not Roll20
    is_disputed: bool = False


SPELLINGS = {
    "!": Spelling(Does.EXPLODE),
    "!!": Spelling(Does.COMPOUND),
    "!p": Spelling(Does.PENETRATE),
    "!o": Spelling(Does.EXPLODE_ONCE),
    "e": Spelling(Does.EXPLODE, is_strict=True),
    "ie": Spelling(Does.EXPLODE, ">="),
    "ra": Spelling(Does.EXPLODE_ONE_DIE, is_strict=True),
    "r": Spelling(Does.REROLL, is_disputed=True),
    "rr": Spelling(Does.REROLL, is_strict=True),
    "ro": Spelling(Does.REROLL_ONCE, is_strict=True),
    "ir": Spelling(Does.REROLL, "<="),
    "rg": Spelling(Does.REROLL_ONCE, ">="),
    "irg": Spelling(Does.REROLL, ">="),
    "k": Spelling(Does.KEEP_FACES, is_strict=True),
    "p": Spelling(Does.DROP_FACES, is_strict=True),
    "mi": Spelling(Does.AT_LEAST),
    "min": Spelling(Does.AT_LEAST),
    "ma": Spelling(Does.AT_MOST),
    "max": Spelling(Does.AT_MOST),
    "": Spelling(Does.SUCCEED),
    "t": Spelling(Does.SUCCEED, ">="),
    "tl": Spelling(Does.SUCCEED, "<="),
    "s": Spelling(Does.SUCCEED, ">="),
    "f": Spelling(Does.FAIL, "<=", is_disputed=True),
}

AFTER_A_SPACE = {  # which is how Dice Maiden's are written
    "e": Spelling(Does.EXPLODE_ONCE, ">=", is_disputed=True),
    "r": Spelling(Does.REROLL_ONCE, "<=", is_disputed=True),
}

_MEANINGS = {
    Does.REROLL_ONCE: "rerolls {} once",
    Does.REROLL: "rerolls {} every time",
    Does.EXPLODE_ONCE: "explodes once on {}",
    Does.KEEP_FACES: "keeps dice that show {}",
    Does.DROP_FACES: "drops dice that show {}",
    Does.SUCCEED: "counts a success for each {}",
    Does.FAIL: "takes a success away for each {}",
}


_WORDS = "|".join(word for word in sorted(SPELLINGS, key=len, reverse=True) if word.isalpha())
# After a space, ! starts a comment, and s8 is a roll of its own.
_RULE = (
    rf"(?P<space> (?![!s]))?(?P<word>!(?:!|[po](?!{LETTER}))?|{_WORDS}|(?={COMPARISON}))"
    rf"(?:(?:(?P<sign>{COMPARISON}) ?)?(?P<n>[0-9]+)|(?<=!)|{_NO_NUMBER})"
)


def read_modifiers(reading: Reading, term: Term) -> Term:
    advantage = None
    while True:
        if match := reading.takes(ADVANTAGE):
            advantage = match
        elif (match := reading.sees(_RANK) or reading.sees(_RANK_IN_WORDS)) and not _is_a_die(match, term):
            reading.at = match.end()
            term = _with_rank(reading, term, match)
        elif match := reading.takes(" ?km([0-9]+)"):
            term = _with_middle(term, number(match[1]))
        elif reading.takes(_SORT):
            continue
        elif (match := reading.sees(_RULE)) and (rule := _rule(reading, term, match)):
            reading.at = match.end()
            term = replace(term, rules=(*term.rules, rule))
        else:
            break
    term = _normalise(reading, term)
    if advantage:
        (term,), remark = with_advantage((term,), 1 if advantage["up"] else -1)
        reading.remarks.append(remark)
    return term


def _is_a_die(match: re.Match[str], term: Term) -> bool:
    if not match[0].startswith(" d") or match["verb"] != "d" or match["end"]:
        return False
    return int(match["n"]) > min(term.count - 1, _MOST_DROPPED_AFTER_A_SPACE)


def _with_rank(reading: Reading, term: Term, match: re.Match[str]) -> Term:
    many, end = number(match["n"] or "1"), (match["end"] or "")[:1]
    if match["verb"][0] == "k":
        if term.keep:
            raise reading.unreadable("Say once which dice to keep, or drop from both ends: 5d6dl1dh1.")
        if not 1 <= many <= term.count:
            raise Refusal(f"You can't keep {many} of {term}. Keep at least one, and no more than you roll.")
        return replace(term, keep=-many if end == "l" else many)
    if not 1 <= many < term.count - sum(rule.number for rule in term.rules_that(*DROPS)):
        raise Refusal(f"You can't drop {many} of {term}. Drop at least one, and fewer than you roll.")
    if match[0].startswith(" ") and not end:
        reading.remarks.append(f"{quoted(match[0])} drops the lowest {many}.")
    return replace(
        term, rules=(*term.rules, Rule(Does.DROP_HIGHEST if end == "h" else Does.DROP_LOWEST, many))
    )


def _with_middle(term: Term, kept: int) -> Term:
    each_end, odd = divmod(term.count - kept, 2)
    if odd or kept < 1 or each_end < 1:
        raise Refusal(f"{term} has no middle {kept}. Say how many to drop at each end: 5d6dl1dh2.")
    return replace(term, rules=(*term.rules, *(Rule(does, each_end) for does in DROPS)))


def _rule(reading: Reading, term: Term, match: re.Match[str]) -> Rule | None:
    word, sign = match["word"], match["sign"] or ""
    spelling = (AFTER_A_SPACE.get(word) if match["space"] else None) or SPELLINGS[word]
    if match["n"]:
        rule = _rule_for(spelling, sign, number(match["n"]))
    elif spelling.does in EXPLODES:
        rule = Rule(spelling.does, term.sides)
    elif word in ("r", "rr", "ro", "ir"):
        rule = Rule(spelling.does, 1)
    else:
        return None
    if sign and rule.does in (Does.AT_LEAST, Does.AT_MOST):
        return None
    is_count_or_explosion = word.startswith("!") and sign  # "8d6!>=5" might be meant as either
    if spelling.is_disputed or sign in ("<", ">") or rule.does is Does.SUCCEED or is_count_or_explosion:
        reading.remarks.append(f"{quoted(match[0])} {_describe_rule(rule)}.")
    return rule


def _normalise(reading: Reading, term: Term) -> Term:
    """Refuses what makes no sense or never ends, and gives a roll one form however it was spelt."""
    term = replace(term, rules=tuple(rule for does in Does for rule in term.rules_that(does)))
    if term.rules_that(Does.FAIL) and not term.rules_that(Does.SUCCEED):
        raise reading.unreadable("Failures come off successes, so give both: 5d10>=8f1.")
    if term.members and len(term.rules_that(*DROPS, *COUNTS)) < len(term.rules):
        raise reading.unreadable("Put rerolls and explosions on the dice, inside the brackets: (2d6!+1)*2.")
    if term.sides and term.rules:
        _check_faces(reading, term)
    drops = term.rules_that(*DROPS)
    left = term.count - sum(rule.number for rule in drops)
    if max(abs(term.keep), 1) > left:
        raise Refusal(f"{quoted(str(term))} drops too many dice. Keep fewer, or drop fewer.")
    if len(drops) == 1 and not term.keep and not term.rules_that(*ADDS_DICE, *PICKS_FACES):
        rules = tuple(rule for rule in term.rules if rule.does not in DROPS)
        return replace(term, rules=rules, keep=left if drops[0].does is Does.DROP_LOWEST else -left)
    return term


def _check_faces(reading: Reading, term: Term) -> None:
    if len({rule.does for rule in term.rules_that(*EXPLODES)}) > 1:
        raise reading.unreadable("Dice explode in one way at a time, such as 3d6!.")
    faces = term.resting(term.telling_faces())
    if not faces:
        raise Refusal(f"{quoted(str(term))} rerolls every face, so it would never stop. Reroll fewer.")
    if all(term.will(face, Does.EXPLODE, Does.COMPOUND, Does.PENETRATE) for face in faces):
        raise Refusal(
            f"{quoted(str(term))} explodes on every face, so it would never stop. Explode on fewer."
        )
    for rule in term.rules:
        can_grow = term.rules_that(Does.COMPOUND, Does.PENETRATE) and rule.does in COUNTS + PICKS_FACES
        if can_grow or rule.does in (*DROPS, Does.AT_LEAST, Does.AT_MOST):
            continue
        if not any(map(rule.fits, (1, min(max(rule.number, 1), term.sides)))):
            advice = (
                "To beat a number with the total, use vs." if rule.does in COUNTS else "Check the number."
            )
            raise Refusal(f"No face of a d{term.sides} fits {quoted(str(rule))}. {advice}")


def _rule_for(spelling: Spelling, sign: str, number: int) -> Rule:
    if not sign:
        return Rule(spelling.does, number, spelling.bare)
    past = spelling.is_strict and sign in ("<", ">")
    if sign[0] in ">≥":
        return Rule(spelling.does, number + past, ">=")
    if sign[0] in "<≤":
        return Rule(spelling.does, number - past, "<=")
    return Rule(spelling.does, number)


def _describe_rule(rule: Rule) -> str:
    faces = f"{rule.number}{ {'=': '', '>=': ' or more', '<=': ' or less'}[rule.test] }"
    return _MEANINGS.get(rule.does, "explodes on {}").format(faces)
