"""Going up a level: who has the XP, what the bot works out, and what it leaves to the player's book."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games.dcc.sheet import DccSheet, modifier, sheet_of
from bot.games.dcc.weapons import bounded
from bot.rules import dice
from bot.rules.dice import Die, Term, Throw
from bot.rules.dice.terms import bonus_term
from bot.rules.game.belongings import XP
from bot.rules.game.fight import Fight
from bot.rules.game.open_rolls import Owed
from bot.rules.game.parts import Button, Occasion, Part
from bot.rules.model.characters import Character
from bot.rules.model.events import Event, event
from bot.rules.names import listed

HIT_DICE = {"warrior": 12, "wizard": 4, "cleric": 8, "thief": 6, "dwarf": 10, "elf": 6, "halfling": 6}
_DEED_DICE = ("d3", "d4", "d5", "d6", "d7", "d8", "d10+1", "d10+2", "d10+3", "d10+4")
_THRESHOLDS = (10, 50, 110, 190, 290, 410, 550, 710, 890, 1090)  # for levels 1 to 10
_LEVEL_UP = Button("Level up", "level-up", is_likely=True)


@dataclass(frozen=True)
class SheetToUpdate(Owed):
    """The numbers of a new level that only the player's book has."""

    key, deed, label = "level", "to update the sheet", "Update the sheet"
    is_pressing = False

    def answers(self, fight: Fight) -> list[Button]:
        whose = f": {fight.party[self.target.character].name}"
        return [Button(f"{self.label}{whose}", "update-sheet", (self.target.character,))]

    def why_lapsed(self, fight: Fight) -> str:
        riser = fight.party.get(self.target.character)
        return "" if riser and not riser.is_lost else "A sheet needs no update, as its character is gone."


class Levels(Part):
    owed = (SheetToUpdate,)

    def milestone(self, changed: Sequence[tuple[Character, Character]]) -> tuple[Event, Button] | None:
        risers = [
            now for was, now in changed if is_due_a_level(now) and _level_earned(now) > _level_earned(was)
        ]
        if not risers:
            return None
        by_level: dict[int, list[str]] = {}
        for each in risers:
            by_level.setdefault(_level_earned(each), []).append(each.name)
        said = (f"Enough XP for level {level}: {listed(them, most=48)}." for level, them in by_level.items())
        return event(" ".join(said), *risers), _LEVEL_UP

    def offers_for(self, characters: list[Character], occasion: Occasion) -> list[Button]:
        not_dying = (each for each in characters if each.rounds_left is None)
        is_due = any(is_due_a_level(c) and sheet_of(c).level for c in not_dying)  # Funnels has the rest
        return [_LEVEL_UP] if is_due and occasion in ("sheet", "fight over") else []


def is_due_a_level(character: Character) -> bool:
    return not character.is_dead and _level_earned(character) > sheet_of(character).level


def _level_earned(character: Character) -> int:
    counter = character.own_counter(XP)
    return sum(counter.of(character) >= each for each in _THRESHOLDS) if counter else 0


def hit_die(sheet: DccSheet) -> int | None:
    return sheet.hit_die or next((die for name, die in HIT_DICE.items() if sheet.has_class(name)), None)


def occupation(sheet: DccSheet) -> str:
    """Returns a level-0 character's occupation, which stands in the place of a class."""
    return "" if sheet.level or sheet.class_name.casefold() in HIT_DICE else sheet.class_name


def has_deeds(sheet: DccSheet) -> bool:
    return sheet.has_class("warrior") or sheet.has_class("dwarf")


def roll_hit_points(sheet: DccSheet, sides: int, die: Die) -> Throw:
    """Rolls a level's hit points. A Stamina that is hurt counts in full, as the gain is for good."""
    stamina = sheet.score("Stamina")
    bonus = modifier(stamina.max) if stamina else 0
    label = "Stamina modifier" if stamina else "assumed Stamina modifier"
    return dice.throw((Term(1, sides), *([bonus_term(bonus, label)] if bonus or not stamina else [])), die)


def with_level_gains(was: DccSheet, now: DccSheet) -> DccSheet:
    """Returns the sheet with its new level's deed die and spell check."""
    if has_deeds(now):
        deed = _DEED_DICE[min(now.level, len(_DEED_DICE)) - 1]
        now = replace(now, attacks=tuple(replace(each, deed=deed, rolls_to_hit=True) for each in now.attacks))
    if check := now.spell_check:
        now = replace(now, spell_check=check._replace(number=bounded(check.number + now.level - was.level)))
    # A peasant's weapons have no attack bonus in them.
    return replace(now, class_attack=0) if was.level == 0 and now.class_attack is None else now


def with_attack_bonus(sheet: DccSheet, bonus: int) -> DccSheet:
    """Moves every weapon to a new attack bonus or, where the old is not known, by that much."""
    weapons = tuple(each.raised(bonus - (sheet.class_attack or 0)) for each in sheet.attacks)
    return replace(sheet, attacks=weapons, class_attack=None if sheet.class_attack is None else bonus)


def owed_by(fight: Fight, character: int) -> list[SheetToUpdate]:
    return [e for e in fight.owed if isinstance(e, SheetToUpdate) and e.target.character == character]
