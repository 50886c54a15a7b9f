"""Kung-Fu, Brains and Cool: each is dice to roll and a track to lose. Qualities add to the pool."""

from typing import ClassVar

from bot.games.boogie_knights.fields import FIELDS, QUALITIES
from bot.games.boogie_knights.pool_attacks import SUBJECTS, Defence, PoolAttacks, build_pool, subjects_of
from bot.games.boogie_knights.sheet import (
    ABILITIES,
    USUAL_TRACK,
    ability_in,
    damage,
    is_pool,
    sheet_of,
    track_of,
)
from bot.rules.dice import Pool
from bot.rules.game.adjustments import Subject
from bot.rules.game.combat import AttackRequest
from bot.rules.game.edits import Edit
from bot.rules.game.fields import Prompt
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.game import Typed
from bot.rules.game.parts import Notation, Part
from bot.rules.model.characters import Character
from bot.rules.model.foes import Foe
from bot.rules.model.holders import Holder, dice_text
from bot.rules.model.rolls import Roll
from bot.rules.names import listed


class Abilities(Part):
    beyond_cards = True
    tracks: ClassVar = dict.fromkeys(ABILITIES, USUAL_TRACK)
    fields = FIELDS
    attack_rules = (PoolAttacks(),)
    subjects = SUBJECTS
    owed = (Defence,)
    help: ClassVar = {
        "dice": "Name abilities and qualities to roll their dice: `cool + rodeo clown`. `vs` can name a foe.",
        "attacks": "To attack with an ability, pick it, and add a quality and hero points if you like. The "
        "defender rolls the same ability, and a hit comes off its hit points. When a foe attacks you, "
        "press **Defend**.",
    }

    def outline(self, character: Character) -> list[str]:
        return [f"{name} {dice_text(dice)}" for name, dice in sheet_of(character).abilities.items()]

    def sheet(self, character: Character) -> list[tuple[str, ...]]:
        lines: list[tuple[str, ...]] = [
            (f"{name} {dice_text(dice)}", str(track_of(character, name)))
            for name, dice in sheet_of(character).abilities.items()
        ]
        qualities = sheet_of(character).qualities_text
        return [*lines, ("Qualities", qualities)] if qualities else lines

    def foe_sheet(self, foe: Foe) -> list[str]:
        sheet = sheet_of(foe)
        if not sheet.is_armed:
            return [f"d6 for {listed(ABILITIES)}"]
        return [f"{name} {dice_text(dice)}" for name, dice in (*sheet.abilities.items(), *sheet.qualities)]

    def is_implied_by(self, edit: Edit) -> bool:
        return any(map(edit.values.get, (*ABILITIES, QUALITIES.key)))

    def assumptions(self, edit: Edit) -> list[str]:
        missing = [name for name in ABILITIES if name not in edit.values]
        return [f"d6 for {listed(missing)}"] if missing else []

    def subjects_of(self, pool: Pool, roller: Holder, *, has_target: bool) -> tuple[Subject, ...]:
        return subjects_of(pool)

    def named_pools(self, character: Character) -> dict[str, Pool]:
        return sheet_of(character).pools

    def roll_prompts(self, roller: Fighter, pool: Pool) -> list[Prompt]:
        return PoolAttacks().prompts(roller) if ability_in(pool) else []

    def add_to_roll(self, fight: Fight, roller: Fighter, pool: Pool, options: Typed) -> tuple[Fight, Pool]:
        return build_pool(fight, roller, pool, AttackRequest(options=options), "on the roll")

    def amount_of(self, roll: Roll) -> tuple[int, str] | None:
        """Returns the damage that a pool deals by its margin, and the ability that was rolled."""
        pool = roll.throw.pool
        if not roll.is_amount or not is_pool(pool) or (roll.margin is None and not ability_in(pool)):
            return None
        return damage(roll.margin) if roll.margin is not None and roll.margin >= 0 else 0, ability_in(pool)

    def after_roll(self, roll: Roll, verdict: str) -> str:
        if roll.margin is None or roll.falls_short or not roll.is_amount or not is_pool(roll.throw.pool):
            return verdict
        return f"{verdict} (an attack would deal {damage(roll.margin)})"


class AbilityRolls(Notation):
    usual = "cool"

    def menu(self, character: Character) -> dict[str, Pool]:
        """Lists each ability alone, and then with each quality."""
        pools, qualities = sheet_of(character).pools, sheet_of(character).qualities
        return {name: pools[name] for name in ABILITIES} | {
            f"{name} + {quality}": pools[name] + pools[quality]
            for quality, _ in qualities
            for name in ABILITIES
        }
