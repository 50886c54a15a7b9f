"""Plain hit points, which several games share."""

from dataclasses import replace
from typing import ClassVar

from bot.rules.game.edits import Edit
from bot.rules.game.fields import HIT_POINTS
from bot.rules.game.parts import Part
from bot.rules.model.characters import Character
from bot.rules.model.holders import HP


class HitPoints(Part):
    """A track of plain hit points, for a game that needs no more."""

    beyond_cards = True
    tracks: ClassVar = {HP: None}
    fields = (
        replace(
            HIT_POINTS,
            label="Hit points",
            spellings=f"hp, {HIT_POINTS.spellings}",
            hint="Or set them later",
            foundry=lambda actor: (
                actor.score("hitPoints") or actor.score("header.health") or actor.score("attributes.health")
            ),
            is_in_every_actor=True,
        ),
    )

    def outline(self, character: Character) -> list[str]:
        return [f"HP {character.tracks.get(HP, 'not set')}"]

    def sheet(self, character: Character) -> list[tuple[str, ...]]:
        return [tuple(self.outline(character))]

    def assumptions(self, edit: Edit) -> list[str]:
        return [] if HIT_POINTS.key in edit.values else ["HP is not set"]


PLAIN_HIT_POINTS = HitPoints()
