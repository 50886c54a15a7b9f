"""Hero points: dice and healing."""

import math
from dataclasses import replace
from typing import ClassVar

from bot.games.boogie_knights.sheet import ABILITIES, HERO_POINTS, is_pool, sheet_of, track_of
from bot.rules.dice import Pool, every_term, with_extra_dice
from bot.rules.game.fight import Fight
from bot.rules.game.parts import BETWEEN_FIGHTS, Button, Example, Occasion, Part, offer
from bot.rules.model.characters import Character, Party
from bot.rules.model.events import Event, counter_change, with_note
from bot.rules.model.holders import Counter
from bot.rules.model.house_rules import HouseRules
from bot.rules.names import counted
from bot.rules.refusal import Refusal, one_to

_MOST_OFFERED = 2  # the others have the board's own button
_HELP = """\
Press **Hero point** on the board, or use `/hero-point`.

**Roll**: each point adds a die of the biggest size in your pool: d8+d6 becomes 2d8+d6.
**Heal**: a point restores hit points equal to half an ability's die, so 3 for Kung-Fu d6.
**Spend**: this only takes the points off, for when you roll real dice.

A roll must meet or beat its target. A hit deals 1 damage, plus 1 for every full 4 over. \
With Kung-Fu, Brains or Cool at 0 you are down."""


class HeroPoints(Part):
    name = "hero points"
    points = (HERO_POINTS.name,)
    helps_the_fallen = True
    house_rules = ("hero_points", "points_refill")
    buttons = (Button("Hero point", "hero"),)
    help: ClassVar = {"hero-points": _HELP}
    examples = (
        Example("Brom", "attack", {"target": "Goons 3", "with": "kung-fu + disco king", "points": 1}),
    )

    def house_points(self, character: Character, rules: HouseRules) -> list[Counter]:
        return [replace(HERO_POINTS, start=rules.hero_points)]

    def is_shown(self, rules: HouseRules, party: Party) -> bool:
        return bool(rules.hero_points) or any(HERO_POINTS.of(each) for each in party.values())

    def offers(self, fight: Fight) -> list[Button]:
        """Offers a point to each hero whom one could bring back up or, in a lobby, to do without them."""
        if fight.encounter.is_lobby:
            is_wanted = fight.table.rules.cards_only and fight.encounter.since
            return [Button("No hero points", "no-hero-points")] if is_wanted else []
        heroes = [fight.party[id_] for id_ in fight.encounter.characters]
        fallen = [each for each in heroes if _could_get_up(each) and not fight.game.is_dead(each)]
        is_last_hope = all(map(fight.game.is_down, heroes))
        return [
            Button(f"Hero point: {each.name}", "hero-as", (each.id,), is_last_hope)
            for each in fallen[:_MOST_OFFERED]
        ]

    def offers_for(self, characters: list[Character], occasion: Occasion) -> list[Button]:
        heroes = [each for each in characters if occasion in BETWEEN_FIGHTS and HERO_POINTS.of(each)]
        return [offer("Hero point", "hero-as", heroes, occasion)] if heroes else []

    def character_tags(self, character: Character, rules: HouseRules) -> list[str]:
        return [f"★{HERO_POINTS.of(character)}"]

    def legend(self, fight: Fight) -> str:
        return "★ hero points"

    def outline(self, character: Character) -> list[str]:
        return [counted(HERO_POINTS.of(character), "hero point")]

    def sheet(self, character: Character) -> list[tuple[str, ...]]:
        return [(f"Hero points {HERO_POINTS.of(character)}",)]


HEROICS = HeroPoints()


def describe_spending(before: Character, after: Character, what_for: str = "", note: str = "") -> Event:
    points = counted(HERO_POINTS.of(before) - HERO_POINTS.of(after), "hero point")
    opening = f"{before.name} spent {points}{what_for}. "
    spending = counter_change(HERO_POINTS, opening, before, after, "spent")
    return replace(spending, text=with_note(spending.text, note))


def check_has_points(hero: Character) -> None:
    if HERO_POINTS.of(hero) == 0:
        raise Refusal(f"{hero.name} has no hero points. The GM gives more with /hero-point award.")


def spend(hero: Character, points: int) -> Character:
    check_has_points(hero)
    most = HERO_POINTS.of(hero)
    if not 1 <= points <= most:
        has = counted(most, "hero point")
        raise Refusal(f"{hero.name} has {has}, so can't spend {points}. Spend {one_to(most)}.")
    return HERO_POINTS.add(hero, -points)


def with_points(pool: Pool, points: int) -> Pool:
    if any(term.sides for term in every_term(pool)) and not is_pool(pool):
        raise Refusal(
            "A hero point adds a die to a pool of d4s to d12s, and that is no pool. Try cool, or d8+d6."
        )
    return with_extra_dice(pool, points)


def healing_per_point(hero: Character, ability: str) -> int:
    """Returns what one point restores: half of the ability's dice."""
    return sum(sheet_of(hero).abilities[ability]) // 2


def heal(hero: Character, ability: str, points: int = 1) -> Character:
    """Heals an ability's track, and spends only the points that are needed."""
    track, each = track_of(hero, ability), healing_per_point(hero, ability)
    if track.is_full:
        raise Refusal(
            f"{hero.name}'s {ability} is already full ({track}). Keep the point, or pick another track."
        )
    points = min(points, math.ceil((track.max - track.current) / each))
    return spend(hero, points).with_track(ability, track.changed(points * each))


def _could_get_up(hero: Character) -> bool:
    return 0 < sum(track_of(hero, each).current == 0 for each in ABILITIES) <= HERO_POINTS.of(hero)
