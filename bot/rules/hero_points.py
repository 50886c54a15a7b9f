"""Hero points: dice and healing."""

from dataclasses import replace

from bot.rules.characters import MAX_HERO_POINTS, Character
from bot.rules.names import counted
from bot.rules.refusal import Refusal


def check_has_points(hero: Character) -> None:
    if hero.hero_points == 0:
        raise Refusal(f"{hero.name} has no hero points. The GM gives more with /hero-point award.")


def spent(hero: Character, points: int) -> Character:
    check_has_points(hero)
    if not 1 <= points <= hero.hero_points:
        has = counted(hero.hero_points, "hero point")
        raise Refusal(f"{hero.name} has {has}, so can't spend {points}. Spend 1 to {hero.hero_points}.")
    return replace(hero, hero_points=hero.hero_points - points)


def awarded(hero: Character, points: int) -> Character:
    return replace(hero, hero_points=max(0, min(MAX_HERO_POINTS, hero.hero_points + points)))


def healed(hero: Character, ability: str) -> Character:
    """One point restores half of the ability's dice."""
    track = hero.tracks[ability]
    if track.is_full:
        raise Refusal(
            f"{hero.name}'s {ability} is already full ({track}). Keep the point, or pick another track."
        )
    return spent(hero, 1).with_track(ability, track.changed(sum(hero.abilities[ability]) // 2))
