"""How a hero or a foe is shown: Edges, Parry, Toughness, attacks and Wounds."""

from collections.abc import Sequence
from typing import ClassVar

from bot.games.savage_worlds import attacks, conditions, states, weapons, wounds
from bot.games.savage_worlds.fields import FIELDS
from bot.games.savage_worlds.sheet import EDGES, sheet_of
from bot.rules.game.edits import Edit
from bot.rules.game.fight import Fight
from bot.rules.game.open_rolls import OpenRoll
from bot.rules.game.parts import Button, Part
from bot.rules.model.characters import Character
from bot.rules.model.foes import Foe
from bot.rules.model.holders import Holder
from bot.rules.model.house_rules import HouseRules
from bot.rules.names import counted


def _defences(holder: Holder) -> list[str]:
    sheet = sheet_of(holder)
    return [f"{name} {n}" for name, n in (("Parry", sheet.parry), ("Toughness", sheet.toughness)) if n]


def _wounds(character: Character) -> list[str]:
    return [counted(number, "Wound")] if (number := wounds.WOUNDS.of(character)) else []


def _attacks(holder: Holder) -> list[str]:
    """Returns the holder's attacks as one line, or no line."""
    return [weapons.format_weapons(own)] if (own := sheet_of(holder).attacks) else []


class WildCards(Part):
    name = "Toughness"
    attack_rules = (attacks.TraitAttacks(),)
    owed = (wounds.UnknownToughness,)
    points = (wounds.WOUNDS.name,)
    fields = FIELDS
    subjects = conditions.SUBJECTS
    known_marks = conditions.KNOWN_MARKS
    help: ClassVar = {
        "attacks": f"You are asked for your weapons once, like `{weapons.EXAMPLE}`. An attack rolls against "
        "Parry, or against 4 at range, and then its damage against Toughness. Give `/damage` a damage "
        "total, and `/heal` a number of Wounds.\n\n"
        "`/mark` makes someone Shaken, Distracted, Vulnerable, Stunned, Bound, Entangled, Prone or Fatigued.",
        "gm": "A foe is an Extra unless you say otherwise: `Baron (wild card, parry 7, toughness 7, Quick, "
        "Sabre d10 (d8+d6))`.",
    }

    def legend(self, fight: Fight) -> str:
        return " · ".join(states.explanations(fight))

    def under_rolls(self, fight: Fight, rolls: Sequence[OpenRoll]) -> list[Button]:
        return attacks.reroll_buttons(fight, rolls)

    def character_tags(self, character: Character, rules: HouseRules) -> list[str]:
        return _wounds(character)

    def outline(self, character: Character) -> list[str]:
        return [*_defences(character), *EDGES.held_by(character), *_wounds(character)]

    def sheet(self, character: Character) -> list[tuple[str, ...]]:
        lines = [
            (counted(wounds.WOUNDS.of(character), "Wound"), *_defences(character)),
            (EDGES.label, *EDGES.held_by(character)),
            ("Attacks", *_attacks(character)),
        ]
        return [lines[0], *(line for line in lines[1:] if line[1:])]

    def foe_sheet(self, foe: Foe) -> list[str]:
        kind = "Wild Card" if sheet_of(foe).is_wild_card else "Extra"
        return [kind, *_defences(foe), *EDGES.held_by(foe), *_attacks(foe)]

    def is_implied_by(self, edit: Edit) -> bool:
        return any(f.key in edit.values for f in FIELDS if f.place and f.key != wounds.WOUNDS.name)

    def assumptions(self, edit: Edit) -> list[str]:
        return [f"{name} is not set" for name in ("Parry", "Toughness") if name.lower() not in edit.values]


def plight(character: Character) -> str:
    return "Incapacitated" if wounds.WOUNDS.of(character) >= wounds.INCAPACITATED else ""
