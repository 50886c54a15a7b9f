"""Luck at the table: on the board and the sheet, and burned on a roll."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.games.dcc import luck
from bot.games.dcc.fields import BASE_LUCK, LUCK_SCORE
from bot.games.dcc.luck import FLEETING
from bot.games.dcc.named_rolls import able_between_fights
from bot.games.dcc.sheet import MAX_SCORE, sheet_of
from bot.games.dcc.weapon_attacks import WeaponSwing
from bot.rules.game.edits import Edit
from bot.rules.game.fields import counter_field
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import OpenRoll, Swing
from bot.rules.game.parts import Button, Example, Occasion, Part, offer
from bot.rules.model.characters import Character
from bot.rules.model.events import How, counter_change
from bot.rules.model.holders import Track
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.rolls import Modifier, Roll
from bot.rules.refusal import Refusal

_HELP = """\
Roll first, then press **Burn Luck** or type `/burn-luck` to add to the roll. Each point gives:

**Most characters**: +1, and the Luck is gone for good.
**Thief**: a roll of the Luck die, or its maximum if burned for good.
**Halfling**: +2, or +3 if burned for good. It can go to an ally.

Thieves and halflings regain their level in Luck each night (`/rest`). `Luck 9/12` means that 3 will come \
back. The cards can raise Luck as far as 18, but not at level 0.

`/luck check` rolls a d20 at or under your Luck."""


class Luck(Part):
    name = "Luck"
    points = ("Luck",)
    buttons = (Button("Burn Luck", "burn", (0,)),)
    help: ClassVar = {"luck": _HELP}
    examples = (
        Example("Brom", "attack", {"target": "Goons"}),
        Example("Mira", "attack", {"target": "Ogre"}),
        Example("Pip", "luck check", {}),
    )

    def character_tags(self, character: Character, rules: HouseRules) -> list[str]:
        return [] if sheet_of(character).luck is None else [f"Luck {sheet_of(character).luck_text}"]

    def sheet(self, character: Character) -> list[tuple[str, ...]]:
        sheet = sheet_of(character)
        if sheet.luck is None:
            return [("Luck not set",)]
        kind = "regenerates" if luck.regenerates(character) else "burns for good"
        each = luck.bonus_pool(character, 1, permanent=False)[0]
        return [(f"Luck {sheet.luck_text} ({sheet.luck_modifier:+})", f"+{each} a point, {kind}")]

    def after_edit(self, before: Character, edit: Edit, after: Character) -> Character:
        """Makes Luck that does not regenerate its own base, whatever another program kept."""
        now, base = edit.values.get(LUCK_SCORE.key), edit.values.get(BASE_LUCK.key)
        if now and base:
            luck.check_within_base(Track.parse(now).current, int(base))
        if (said := now or base) and not luck.regenerates(after):
            return luck.set_to(after, Track.parse(said).current)
        return after

    def advice(self, before: Character, after: Character) -> list[str]:
        was, now = sheet_of(before).luck, sheet_of(after).luck
        if now is None or now.is_full:
            return []
        if luck.regenerates(before) and not luck.regenerates(after):
            return [f"{after.name}'s Luck no longer regenerates. Base Luck {now.max} is kept."]
        if was == Track(now.max, now.max):
            return [f"Rest brings that back to {now.max}. To lower it for good, set base-luck."]
        return []

    def offers_for(self, characters: list[Character], occasion: Occasion) -> list[Button]:
        lucky = [each for each in able_between_fights(characters, occasion) if sheet_of(each).luck]
        return [offer("Burn Luck", "burn-as", lucky, occasion)] if lucky else []

    def under_rolls(self, fight: Fight, rolls: Sequence[OpenRoll]) -> list[Button]:
        def is_worth_it(roll: Roll) -> bool:
            is_newcomers = not roll.is_foes and not any(map(roll.is_own, fight.party.values()))
            return is_newcomers or bool(burners_for(fight, roll))

        steps = [each.step for each in rolls if not why_no_luck(fight, each) and is_worth_it(each.roll)]
        return [Button("Burn Luck", "burn", (steps[0],))] if steps else []


LUCK = Luck()


class FleetingLuck(Part):
    """A house rule's Luck, which comes with a natural 20. Everyone's goes with a natural 1."""

    points = (FLEETING.name,)
    fields = (counter_field(FLEETING),)
    house_rules = ("fleeting_luck",)
    help: ClassVar = {"luck": "If your table uses Fleeting Luck, it is spent before other Luck."}

    def character_tags(self, character: Character, rules: HouseRules) -> list[str]:
        return [f"+{points} fleeting"] if (points := luck.fleeting(character, rules)) else []

    def after_throw(self, fight: Fight, roll: Roll) -> Fight:
        if not fight.table.rules.fleeting_luck:
            return fight
        if roll.throw.natural == 20 and (roller := fight.party.get(roll.character or 0)):
            return _set_fleeting(fight, roller, FLEETING.of(roller) + 1, "A natural 20! ", "dealt")
        for each in fight.party.values() if roll.throw.natural == 1 else ():
            if FLEETING.of(each) and not each.benched and not each.is_dead:
                fight = _set_fleeting(fight, each, 0, "A natural 1! ", "dealt")
        return fight

    def start_game_night(self, fight: Fight) -> Fight:
        for each in fight.party.values() if fight.table.rules.fleeting_luck else ():
            if FLEETING.of(each) != FLEETING.start and not each.is_dead:
                fight = _set_fleeting(fight, each, FLEETING.start, "", "refreshed")
        return fight


def _set_fleeting(fight: Fight, before: Character, points: int, why: str, how: How) -> Fight:
    after = FLEETING.set(before, points)
    return fight.with_character(after, counter_change(FLEETING, f"{why}{before.name}: ", before, after, how))


def lowest_luck(target: Fighter) -> int:
    """Orders a foe's targets, with those whose Luck is not known last."""
    score = sheet_of(target.holder).luck
    return score.current if score else MAX_SCORE + 1


def why_no_luck(fight: Fight, on: OpenRoll) -> str:
    """Returns why Luck could change nothing about this roll, or nothing if it could."""
    if isinstance(on, Swing) and not isinstance(on, WeaponSwing):
        return "Luck goes on a weapon's attack, not a pool's."
    return on.why_final(fight)


def burners_for(fight: Fight, roll: Roll) -> list[Character]:
    present = (each for each in fight.party.values() if not each.benched or each.id == roll.character)
    return [each for each in present if is_open_to(roll, each) and can_burn(fight, each)]


def can_burn(fight: Fight, character: Character) -> bool:
    """Whether the character is up and has Luck to burn. Luck that is not set is asked for."""
    has_some = not luck.is_spent(character) or luck.fleeting(character, fight.table.rules)
    return bool(has_some) and not fight.game.is_down(character)


def is_open_to(roll: Roll, character: Character) -> bool:
    """Whether the character may still add Luck: the roller once, and one halfling once."""
    has_paid = {modifier.paid_by for modifier in roll.modifiers}
    if roll.is_own(character):
        return not roll.is_foes and "roller" not in has_paid
    return not roll.is_foes and "ally" not in has_paid and luck.is_halfling(character)


def check_open_to(roll: Roll, character: Character) -> None:
    if not roll.is_own(character):
        luck.check_may_help(character)
    if not is_open_to(roll, character):
        who = "its roller" if roll.is_own(character) else "a halfling"
        raise Refusal(f"Luck can be added once per roll by {who}, and that has been done. Nothing was spent.")


def with_luck(roll: Roll, character: Character, bonus: int) -> Roll:
    """Adds the character's Luck to the roll as a modifier. The roller's own ties the roll to them."""
    check_open_to(roll, character)
    if not roll.is_own(character):
        return replace(roll, modifiers=(*roll.modifiers, Modifier("an ally's Luck", bonus, "ally")))
    modifiers = (Modifier("Luck", bonus, "roller"), *roll.modifiers)
    return replace(roll, character=character.id, modifiers=modifiers)


def describe_burn(before: Character, burned: luck.Burn, points: int, helped: Character | None) -> str:
    """Says what was burned and what it bought. An ally's history shows it too, so it then says whose."""
    for_whom, whose = (f" for {helped.name}", f"{before.name}'s ") if helped else ("", "")
    after, has_own = burned.character, burned.fleeting < points
    kind = ", permanently" if burned.permanent and luck.regenerates(before) and has_own else ""
    dice = f" from {burned.bonus}" if burned.bonus.has_dice else ""
    moves = [f"{FLEETING.name} {FLEETING.of(before)} → {FLEETING.of(after)}"] if burned.fleeting else []
    moved = ", ".join([*moves, luck.describe_change(before, after)] if has_own else moves)
    return f"{before.name} burned {points} Luck{for_whom}{kind}: +{burned.bonus.total}{dice}. {whose}{moved}"
