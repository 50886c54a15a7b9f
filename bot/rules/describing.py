"""Values in words: a character as it is or before and after, and a house rule."""

from bot.rules.characters import Character, dice_text
from bot.rules.games import Game
from bot.rules.names import counted
from bot.rules.tracks import HP


def outline(character: Character, game: Game) -> str:
    """The numbers that this game uses, on one line."""
    parts = []
    if game.has_luck:
        parts += [f"level {character.level} {character.class_name}".rstrip()]
        parts += [f"Agility {character.agility}", f"Luck {character.luck_text}"]
        parts += [f"HP {character.tracks[HP]}"] if HP in character.tracks else []
    if game.has_hero_points:
        parts += [f"{name} {dice_text(dice)}" for name, dice in character.abilities.items()]
        parts += [counted(character.hero_points, "hero point")]
    return ", ".join(parts)


def differences(before: Character, after: Character) -> list[str]:
    old, new = _facts(before), _facts(after)
    found = [
        f"{fact} {old.get(fact, 'not set')} → {new.get(fact, 'not set')}"
        for fact in {**old, **new}
        if old.get(fact) != new.get(fact)
    ]
    return found + (["a new player"] if before.player != after.player else [])


def _facts(character: Character) -> dict[str, str]:
    return {
        "name": character.name,
        "class": character.class_name or "none",
        "level": str(character.level),
        "Agility": str(character.agility),
        "Luck": character.luck_text,
        "Luck die": f"d{character.luck_die}" if character.luck_die else "default",
        "hero points": str(character.hero_points),
        **{f"{name} die": dice_text(dice) for name, dice in character.abilities.items()},
        **{name: str(track) for name, track in character.tracks.items()},
        "qualities": character.qualities_text or "none",
        "benched": "yes" if character.benched else "no",
    }


def setting(value: object) -> str:
    """A house rule's value."""
    return ("on" if value else "off") if isinstance(value, bool) else str(value)
