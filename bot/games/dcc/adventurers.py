"""A DCC character's class, level and hit points, and the funnel that comes before a class."""

import collections
from dataclasses import replace
from typing import ClassVar

from bot.games.dcc import conditions
from bot.games.dcc.fields import (
    AC,
    ATTACKS,
    BASE_LUCK,
    CLASS,
    FIELDS,
    LEVEL,
    LUCK_SCORE,
    SCORE_FIELDS,
    STAT_FIELDS,
)
from bot.games.dcc.sheet import sheet_of
from bot.games.dcc.weapon_attacks import WeaponAttacks
from bot.rules.game.edits import Edit
from bot.rules.game.fields import HIT_POINTS
from bot.rules.game.fight import Fight
from bot.rules.game.parts import Button, Occasion, Part
from bot.rules.model.characters import Character
from bot.rules.model.foes import Foe
from bot.rules.model.holders import HP, dice_text
from bot.rules.model.rolls import Roll

_ATTACKS = """\
A weapon rolls a d20 against AC. You are asked for yours once, like `Spear +2 (1d8+1)`. \
**Burn Luck** adds to a miss's roll, or to a hit's damage. \
If the AC is not known, the GM says whether you hit."""


class Adventurers(Part):
    tracks: ClassVar = {HP: None}
    fields = FIELDS
    stat_fields = STAT_FIELDS
    attack_rules = (WeaponAttacks(),)
    subjects = conditions.SUBJECTS
    known_marks = conditions.KNOWN_MARKS
    help: ClassVar = {
        "dice": "`d20+1d` rolls the next die up the dice chain.",
        "attacks": _ATTACKS,
        "gm": "Give a foe numbers like `Ogre (ac 16, hp 22)`, or paste its stat block. "
        "For a trap's attack, use `/attack who:trap`.",
    }

    def outline(self, character: Character) -> list[str]:
        sheet = sheet_of(character)
        return [
            f"level {sheet.level} {sheet.class_name}".rstrip(),
            f"Agility {sheet.agility}",
            f"Luck {sheet.luck_text}",
            *_defences(character),
            *(weapon.name for weapon in sheet.attacks[:3]),
        ]

    def sheet(self, character: Character) -> list[tuple[str, ...]]:
        sheet = sheet_of(character)
        level = f"Level {sheet.level} {sheet.class_name}".rstrip()
        lines: list[tuple[str, ...]] = [(level, f"Agility {sheet.agility}", *_defences(character))]
        for heading, is_missile in (("Melee", False), ("Missile", True)):
            weapons = [str(replace(each, kind="")) for each in sheet.attacks if each.is_missile == is_missile]
            lines += [(heading, ", ".join(weapons))] if weapons else []
        return lines

    def foe_sheet(self, foe: Foe) -> list[str]:
        sheet = sheet_of(foe)
        given = [
            f"AC {sheet.ac}" if sheet.ac is not None else "",
            sheet.attacks_text,
            f"Act {dice_text(sheet.action_dice)}" if sheet.action_dice not in ((), (20,)) else "",
            ", ".join(f"{save} {bonus:+}" for save, bonus in sheet.saves.items()),
            sheet.special,
        ]
        return [f"Agility {sheet.agility}", *filter(None, given)]

    def is_implied_by(self, edit: Edit) -> bool:
        telling = (CLASS, LEVEL, SCORE_FIELDS["Agility"], LUCK_SCORE, AC, ATTACKS)
        return any(edit.values.get(field.key) for field in telling)

    def assumptions(self, edit: Edit) -> list[str]:
        assumptions = {
            "level 1": [LEVEL],
            "Agility 10": [SCORE_FIELDS["Agility"]],
            "Luck is not set": [LUCK_SCORE, BASE_LUCK],
            "HP is not set": [HIT_POINTS],
        }
        return [text for text, fields in assumptions.items() if not any(f.key in edit.values for f in fields)]

    def after_roll(self, roll: Roll, verdict: str) -> str:
        face = roll.throw.natural
        if face not in (1, 20):
            return verdict
        if roll.margin is None:
            return f"Natural {face}!"
        is_at_odds = (roll.margin >= 0) != (face == (1 if roll.is_under else 20))
        return f"{verdict}, but a natural {face}!" if is_at_odds else f"{verdict}. Natural {face}!"


def _defences(character: Character) -> list[str]:
    hit_points = [f"HP {character.tracks[HP]}"] if HP in character.tracks else []
    sheet = sheet_of(character)
    if sheet.ac is None:
        return hit_points
    shift = sheet.shift("Agility")
    return [*hit_points, f"AC {sheet.ac + shift} ({sheet.ac} unhurt)" if shift else f"AC {sheet.ac}"]


class Funnels(Part):
    """The funnel: each player runs a handful of level-0 characters, and promotes one who lives."""

    def offers(self, fight: Fight) -> list[Button]:
        living = (each for each in fight.party.values() if not each.is_dead)
        may_be_one = (
            fight.encounter.is_lobby and not fight.table.rules.cards_only and all(map(is_peasant, living))
        )
        return [*([Button("Roll peasants", "peasants")] if may_be_one else []), *self._card_each(fight)]

    def _card_each(self, fight: Fight) -> list[Button]:
        if fight.table.rules.cards == "per player" or fight.encounter.round > 1 or fight.encounter.has_begun:
            return []
        present = (each for each in fight.party.values() if not each.benched and not each.is_dead)
        bands = collections.Counter(each.player for each in present if is_peasant(each))
        is_funnel = sum(size >= 3 for size in bands.values()) > 1
        return [Button("One card for each player", "card-each")] if is_funnel else []

    def offers_for(self, characters: list[Character], occasion: Occasion) -> list[Button]:
        if occasion == "level-up":
            is_wanted = any(map(needs_class, characters))
            return [Button("Pick a class", "promote", is_likely=True)] if is_wanted else []
        is_wanted = occasion != "foes" and any(is_peasant(each) and not each.is_dead for each in characters)
        return [Button("Promote a survivor", "promote")] if is_wanted else []


def needs_class(character: Character) -> bool:
    return (sheet_of(character).level, sheet_of(character).class_name) == (1, "")


def is_peasant(character: Character) -> bool:
    return sheet_of(character).level == 0
