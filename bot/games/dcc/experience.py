"""Experience: who has enough XP for their next level."""

from collections.abc import Sequence

from bot.games.dcc.sheet import sheet_of
from bot.rules.game.belongings import XP
from bot.rules.game.parts import Button, Occasion, Part
from bot.rules.model.characters import Character
from bot.rules.model.events import Event, event
from bot.rules.names import listed

_THRESHOLDS = (10, 50, 110, 190, 290, 410, 550, 710, 890, 1090)  # for levels 1 to 10
_LEVEL_UP = Button("Level up", "level-up", is_likely=True)


class Experience(Part):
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
