"""Dragonbane's rolls: a d20 at or under a skill, with boons and banes, and pushing a failure."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.games.ten_cards.pushing import Pushable, RollsToPush, throw_modifiers
from bot.rules import dice
from bot.rules.dice import Die, Term, Throw, Thrown
from bot.rules.game.adjustments import ARMOR, ROLLS, Subject
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.parts import Example, Notation
from bot.rules.model.characters import Character
from bot.rules.model.holders import HP
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.rolls import Roll, Worded
from bot.rules.names import counted
from bot.rules.refusal import Refusal, within

_ADVICE = "Write the skill, then any boons and banes: 12, 12 boon, or 12 2 banes."
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3}

_BOON, _BANE = "boons?|adv(?:antages?)?", "banes?|dis(?:adv(?:antages?)?)?"
_SKILL = re.compile(
    rf"""
    (?: skill\ ? | 1?d20\ ?(?:<=|under|vs\.?|against)\ ? )?  # skill 12, d20<=12, d20 vs 12
    (?P<level> [0-9]{{1,2}} ) (?= {_BOON} | {_BANE} | (?![a-z][0-9]) [^0-9dx*/+-] | $ )
    | 1?d20 (?! [0-9+-] )  # with the skill in the option `vs`
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BOON_OR_BANE = re.compile(
    rf"""
    [\ ,]* (?: (?:with|and|\+)\ ? )?  # with 2 boons
    (?: (?P<count> [0-9] | {"|".join(_COUNTS)} )\ ? )?
    (?: (?P<boon> {_BOON} ) | {_BANE} ) \b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_GOES_ON_AS_A_SUM = re.compile(
    r"""
    \ ?[-+*/0-9]+ (?: \ ?d | $ | \ ?[-+*/] )  # 12 + d6, 3 2d6
    | \ d[0-9]  # 2 d6
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LEFT_UNREAD = re.compile(
    rf"""
    \b (?: bo+ns? | ba[ni]+e?s? | {_BOON} | {_BANE} ) \b  # 12 Sneaking boon, 12 bon
    | ^\ ?[-+0-9]  # 12 boon 2
    """,
    re.VERBOSE | re.IGNORECASE,
)


class SkillRolls(RollsToPush):
    subjects = (Subject(ROLLS, "roll, all, skill, skills", said_as="the skill in each roll"), ARMOR)
    examples = (Example("Mira", "roll", {"dice": "skill 14 boon"}),)
    help: ClassVar = {
        "dice": "To roll a skill, type its level: `12`, `12 boon` or `12 2 banes`. **Push** rerolls a "
        "failure. For a death roll, roll your CON the same way, and keep the count yourself.",
        "gm": "Give a foe `armor 3`, or put it in a hero's `sheet`, and it comes off each blow. **Damage** "
        "and `/damage` can ignore it.",
    }

    def after_wound(self, before: Character, after: Character, rules: HouseRules) -> tuple[Character, str]:
        has_fallen = HP in before.tracks and before.tracks[HP].current > 0 and after.tracks[HP].current == 0
        return after, "Death rolls are yours to make and count." if has_fallen else ""


class SkillNotation(Notation):
    usual = "skill 12"
    has_own_dice = True

    def throw(
        self, text: str, blank: Roll, roller: Fighter | None, fight: Fight, die: Die
    ) -> tuple[list[Roll], str]:
        match = _SKILL.match(text)
        if match is None:
            return [], ""
        rest, boons = text[match.end() :], 0
        has_boons = bool(_BOON_OR_BANE.match(rest))
        if not has_boons and _GOES_ON_AS_A_SUM.match(rest):
            return [], ""
        if match["level"]:
            level = int(match["level"])
        elif blank.against:
            level = blank.against.total
        elif has_boons:  # the usual notation would keep the higher die for an advantage
            raise Refusal(_ADVICE)
        else:
            return [], ""
        while more := _BOON_OR_BANE.match(rest):
            count = (more["count"] or "1").lower()
            boons += (_COUNTS.get(count) or int(count)) * (1 if more["boon"] else -1)
            rest = rest[more.end() :]
        if _LEFT_UNREAD.search(rest.partition("#")[0]):
            raise Refusal(_ADVICE)
        level, boons = within("A skill", level, 1, 20), within("Boons less banes", boons, -9, 9)
        style = SkillRoll(level=level, boons=boons, modifiers=throw_modifiers(fight, roller, die))
        roll = style.throw(replace(blank, style=style, is_amount=False, against=None), die)
        return [roll], rest.strip(" #!")


@dataclass(frozen=True, kw_only=True)
class SkillRoll(Pushable):
    key: ClassVar[str] = "skill"

    level: int
    boons: int = 0  # less the banes

    @property
    def target(self) -> int:
        return self.level + (self.modifiers.total if self.modifiers else 0)

    def _succeeds(self, roll: Roll) -> bool:
        """Whether it is at or under the skill. A 1 always succeeds, and a 20 never does."""
        return roll.total <= max(1, min(19, self.target))

    def throw(self, roll: Roll, die: Die) -> Roll:
        keep = (self.boons < 0) - (self.boons > 0)  # the lowest for boons, and the highest for banes
        return replace(roll, throw=dice.throw((Term(1 + abs(self.boons), 20, keep=keep),), die))

    def worded(self, roll: Roll) -> Worded:
        (part,), boons = roll.throw.parts, counted(abs(self.boons), "boon" if self.boons > 0 else "bane")
        faces = ", ".join(map(str, part.kept + part.dropped))
        plain = "success" if self._succeeds(roll) else "failure"
        result = {1: "a Dragon!", 20: "a Demon!"}.get(roll.total, plain)
        working = f"{boons}: {faces}" if self.boons else f"d20 {faces}"
        if self.modifiers:
            skill = Throw((Thrown(Term(self.level, label="skill"), ()), *self.modifiers.parts))
            working += f" · {skill} = {self.target}"
        return Worded(str(roll.total), f"vs skill {self.target}: {result}", working)

    def standing(self, roll: Roll) -> int:
        """Ranks the lower of two successes first, and any success above a failure."""
        return 21 - roll.total if self._succeeds(roll) else 0

    def allows_push(self, roll: Roll) -> bool:
        return not self._succeeds(roll) and roll.total < 20

    def throw_again(self, roll: Roll, die: Die) -> tuple[Roll, str]:
        return self.throw(roll, die), "It costs a new condition."
