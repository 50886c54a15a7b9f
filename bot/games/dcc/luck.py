"""Luck: gaining it, burning it and getting it back."""

from dataclasses import dataclass, replace

from bot.games.dcc.sheet import MAX_SCORE, sheet_of
from bot.rules.dice import Die, Pool, Term, Throw, throw
from bot.rules.model.characters import Character
from bot.rules.model.holders import Counter, Track
from bot.rules.model.house_rules import HouseRules
from bot.rules.refusal import Refusal, one_to

CARD_CAP = 18
FLEETING = Counter("Fleeting Luck", start=1)
_THIEF_DICE = (3, 4, 5, 6, 7, 8, 10, 12, 14, 16)


@dataclass(frozen=True, slots=True)
class Burn:
    character: Character
    permanent: bool
    bonus: Throw
    fleeting: int = 0  # how many of the points were


def is_halfling(character: Character) -> bool:
    return sheet_of(character).has_class("halfling")


def luck_die(character: Character) -> int | None:
    """Returns the die that a burn rolls: a thief's, or one that the character set for itself."""
    sheet = sheet_of(character)
    if sheet.level == 0:
        return None
    if sheet.luck_die is None and sheet.has_class("thief"):
        return _THIEF_DICE[min(sheet.level, len(_THIEF_DICE)) - 1]
    return sheet.luck_die


def regenerates(character: Character) -> bool:
    return is_halfling(character) or luck_die(character) is not None


def score(character: Character) -> Track:
    """Returns Luck and base Luck, or refuses if they are not set."""
    if (luck := sheet_of(character).luck) is None:
        raise Refusal(f"{character.name}'s Luck is not set. Set it with /character edit.")
    return luck


def fleeting(character: Character, rules: HouseRules) -> int:
    """Returns how much Fleeting Luck the character can spend at this table."""
    return FLEETING.of(character) if rules.fleeting_luck else 0


def gain(character: Character, points: int, cap: int = CARD_CAP) -> Character:
    luck, base = score(character)
    luck = max(luck, min(cap, luck + points))
    return set_to(character, luck, max(base, luck))


def award(character: Character, points: int) -> Character:
    if points >= 0:
        return gain(character, points, MAX_SCORE)
    luck, base = score(character)
    return set_to(character, max(0, luck + points), max(0, base + points))


def set_to(character: Character, now: int, base: int | None = None) -> Character:
    """Sets Luck, and base Luck to the same unless it is given."""
    return character.with_sheet(replace(sheet_of(character), luck=Track(now, now if base is None else base)))


def regenerate(character: Character, nights: int) -> Character:
    if sheet_of(character).luck is None or not regenerates(character):
        return character
    luck, base = score(character)
    return set_to(character, min(base, luck + nights * sheet_of(character).level), base)


def bonus_pool(character: Character, points: int, permanent: bool) -> Pool:
    """Returns the bonus that a burn buys."""
    if sides := luck_die(character):
        return (Term(points * sides),) if permanent else (Term(points, sides),)
    if is_halfling(character):
        return (Term(points * (3 if permanent else 2)),)
    return (Term(points),)


def burn(character: Character, points: int, permanent: bool | None, die: Die, fleeting: int = 0) -> Burn:
    """Burns Luck, Fleeting Luck first. With `permanent` unsaid, it regenerates if this character's can."""
    luck, base = score(character)
    check_has_luck(character, fleeting)
    most = luck + fleeting
    if not 1 <= points <= most:
        raise Refusal(f"{character.name} has {most} Luck, so can't burn {points}. Burn {one_to(most)}.")
    if permanent is False and not regenerates(character):
        raise Refusal(
            f"{character.name}'s Luck does not regenerate: only a thief's or halfling's does, from level 1. "
            "Leave out permanent to burn it for good."
        )
    permanent = permanent or not regenerates(character)
    fleeting = min(fleeting, points)
    own = points - fleeting
    after = set_to(character, luck - own, base - own if permanent else base)
    # Fleeting Luck can't be burned for good, so it never has the permanent rate.
    if permanent and regenerates(character) and fleeting:
        pool = bonus_pool(character, fleeting, False) + (bonus_pool(character, own, True) if own else ())
    else:
        pool = bonus_pool(character, points, permanent)
    return Burn(FLEETING.add(after, -fleeting) if fleeting else after, permanent, throw(pool, die), fleeting)


def is_spent(character: Character) -> bool:
    """Whether Luck is at 0. Luck that is not set is asked for instead."""
    luck = sheet_of(character).luck
    return luck is not None and luck.current == 0


def check_has_luck(character: Character, fleeting: int = 0) -> None:
    if is_spent(character) and not fleeting:
        raise Refusal(f"{character.name} has no Luck left to burn. A King or the GM's award can bring more.")


def check_within_base(now: int, base: int) -> None:
    if now > base:
        raise Refusal(f"Luck {now} is above base Luck {base}. Raise base Luck, or lower Luck.")


def check_may_help(burner: Character) -> None:
    if not is_halfling(burner):
        raise Refusal(
            f"Only a halfling of level 1 or more can burn Luck for an ally, and {burner.name} is not one. "
            "Burn it on their own roll instead."
        )


def passes_check(character: Character, d20: int) -> bool:
    return d20 <= score(character).current


def describe_change(before: Character, after: Character) -> str:
    return f"Luck {sheet_of(before).luck_text} → {sheet_of(after).luck_text}"
