"""Bleeding out, death, and recovering the body."""

from dataclasses import replace
from typing import ClassVar

from bot.games.dcc import luck, scores
from bot.games.dcc.sheet import PHYSICAL, sheet_of
from bot.rules.dice import Die
from bot.rules.game.adjustments import ROLLS
from bot.rules.game.edits import Edit
from bot.rules.game.fight import Fight
from bot.rules.game.game import DEAD
from bot.rules.game.parts import Button, Occasion, Part
from bot.rules.model.cards import Dealer
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Event, change
from bot.rules.model.holders import HP, Track
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.marks import Adjustment, Mark, Ref
from bot.rules.names import counted

_GROGGY = Mark(Ref(), "groggy -4", until="rest", adjustments=(Adjustment(ROLLS, -4),))


class Dying(Part):
    house_rules = ("bleeding_out",)
    help: ClassVar = {
        "characters": "At 0 HP you are dying, and have one round for each of your levels to be healed. "
        "At level 0 you die at once. After the fight, **Recover the body** rolls a last Luck check."
    }

    def after_wound(self, before: Character, after: Character, rules: HouseRules) -> tuple[Character, str]:
        if _is_at_0(before) == _is_at_0(after):
            return after, ""
        if not _is_at_0(after):
            if not is_dying(before):
                return after, ""
            after, words = scores.lose_point(after, "Stamina")
            return after, f"That costs 1 Stamina for good{words}, and leaves a scar."
        if not rules.bleeding_out:
            return after, ""
        level = sheet_of(after).level
        return replace(after, rounds_left=level) if level else replace(after, is_dead=True), ""

    def before_deal(self, fight: Fight, last: Encounter, dealer: Dealer) -> Fight:
        for before in (member for seat in fight.seats for member in fight.members(seat)):
            if before.rounds_left is None:
                continue
            if not fight.table.rules.bleeding_out:
                fight = fight.with_character(replace(before, rounds_left=None))
            elif before.rounds_left:
                after = replace(before, rounds_left=before.rounds_left - 1)
                text = f"{after.name} is {plight(after)}."
                fight = fight.with_character(after, change(text, before, after, "wounded"))
            else:
                fight = fight.with_character(*bleed_out(before))
        return fight

    def after_edit(self, before: Character, edit: Edit, after: Character) -> Character:
        """Revives a character whose hit points an import brings back, or kills one that it says is dead."""
        if edit.is_dead:
            tracks = {HP: Track(0, after.tracks[HP].max)} if HP in after.tracks else {}
            return replace(after, rounds_left=None, tracks={**after.tracks, **tracks})
        return after.revived() if _is_at_0(before) and not _is_at_0(after) else after

    def offers_for(self, characters: list[Character], occasion: Occasion) -> list[Button]:
        if occasion not in ("fight over", "sheet"):
            return []
        offers = {
            Button("Heal", "tend", is_likely=True): any(map(is_dying, characters)),
            Button("Let them die", "let-die"): occasion == "fight over" and any(map(is_dying, characters)),
            Button("Recover the body", "body"): any(map(can_be_recovered, characters)),
        }
        return [button for button, applies in offers.items() if applies]


def plight(character: Character) -> str:
    if character.is_dead:
        return DEAD
    if (left := character.rounds_left) is None:
        return ""
    return f"dying, {counted(left, 'round')} left" if left else "dying, last round"


def is_dying(character: Character) -> bool:
    return character.rounds_left is not None


def bleed_out(before: Character) -> tuple[Character, Event]:
    after = replace(before, rounds_left=None, is_dead=True)
    return after, change(f"{after.name} has bled to death.", before, after, "wounded")


def can_be_recovered(character: Character) -> bool:
    return character.is_dead and not character.is_lost


def recover_body(before: Character, die: Die) -> tuple[Character, Event]:
    score = luck.score(before)
    d20 = die(20)
    text = f"{before.name}'s body is turned over: rolled {d20} against Luck {score.current}. "
    if not luck.passes_check(before, d20):
        after = replace(before, is_lost=True)
        return after, change(f"{text}Dead for good.", before, after, "wounded")
    lost = PHYSICAL[die(3) - 1]
    after = before.with_track(HP, Track(1, before.tracks.get(HP, Track(1, 1)).max))
    after, words = scores.lose_point(after, lost)
    after = after.with_mark(_GROGGY)
    text += f"Alive, with 1 HP! Groggy, with −4 to rolls until rest, and −1 {lost} for good{words}."
    return after, change(text, before, after, "wounded")


def _is_at_0(character: Character) -> bool:
    return HP in character.tracks and character.tracks[HP].current == 0
