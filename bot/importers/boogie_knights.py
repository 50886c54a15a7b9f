"""Boogie Knights' customs on a sheet: dice for abilities, a track for each, and qualities."""

import re
from dataclasses import dataclass, field

from bot.games.boogie_knights.fields import QUALITIES, checked_qualities, read_ability, read_qualities
from bot.games.boogie_knights.sheet import ABILITIES, HERO_POINTS, USUAL_DICE, KnightSheet, Qualities
from bot.importers.labels import Labels
from bot.importers.values import Values, normalise, read_number, read_score
from bot.rules.model.holders import Dice, dice_text
from bot.rules.refusal import Refusal

ABILITY_KEYS = ABILITIES
ABILITY_DICE = r"1?d(?:4|6|8|10|12)(?:[ ]?\+[ ]?1?d[0-9]{1,2})?"
_QUALITY = re.compile(r"[^\W\d].*[ :](1?)d[0-9]++(?: ?\+ ?1?d[0-9]++)?", re.I)


def is_played(labels: Labels) -> bool:
    return labels.has(QUALITIES.key)


def has_abilities(values: Values) -> bool:
    return not values.keys().isdisjoint(ABILITIES)


def read_values(values: Values) -> dict[str, str | int]:
    """Returns the abilities, their tracks, the hero points and the qualities that are given, by field key."""
    read: dict[str, str | int] = {**_read_abilities(values)}
    if HERO_POINTS.name in values:
        read[HERO_POINTS.name] = read_number("hero points", values[HERO_POINTS.name])
    if QUALITIES.key in values:
        read[QUALITIES.key] = QUALITIES.check(values[QUALITIES.key])
    return read


def _read_abilities(values: Values) -> dict[str, str]:
    abilities = {name: read_ability(name, normalise(values[name])) for name in ABILITIES if name in values}
    tracks = {}
    for name in (name for name in ABILITIES if f"{name} hp" in values):
        now, most, _ = read_score(f"{name} HP", values[f"{name} hp"])
        if name not in abilities:
            abilities[name] = _dice_for_track(name, most)
        tracks[f"{name} hp"] = f"{now}/{sum(abilities[name]) if most is None else most}"
    return {name: dice_text(dice) for name, dice in abilities.items()} | tracks


def _dice_for_track(name: str, length: int | None) -> Dice:
    if length is None:
        raise Refusal(f"{name} has hit points but no die. Give its die too, such as d6.")
    return (length,) if length <= 12 else (12, length - 12)


@dataclass(slots=True)
class FoeDice:
    """A foe's abilities and qualities while they are being read."""

    abilities: dict[str, Dice] = field(default_factory=dict)
    qualities: Qualities = ()

    def add_ability(self, name: str, text: str) -> None:
        if name in self.abilities:
            raise Refusal(f"{name} is given twice. Keep one.")
        self.abilities[name] = read_ability(name, text)

    def take(self, piece: str, *, has_d20_stats: bool) -> bool:
        """Reads one die for all three abilities, or a quality, and says whether the text was either."""

        def is_damage(dice: str) -> bool:  # as in "axe 1d8"
            return not self.abilities and (has_d20_stats or dice.startswith("1"))

        if re.fullmatch(ABILITY_DICE, piece, re.I) and not is_damage(piece):
            self.abilities = dict.fromkeys(ABILITIES, read_ability("An ability", piece)) | self.abilities
        elif (quality := _QUALITY.fullmatch(piece)) and not is_damage(quality[1]) and " +" not in piece[:-6]:
            self.qualities += read_qualities(piece)
        else:
            return False
        return True

    def sheet(self) -> KnightSheet:
        """Returns the checked sheet, which has all three abilities if it has any dice."""
        qualities = checked_qualities(self.qualities)
        names = ABILITIES if self.abilities or qualities else ()
        return KnightSheet(
            {name: read_ability(name, dice_text(self.abilities.get(name, USUAL_DICE))) for name in names},
            qualities,
        )

    @property
    def missing_abilities(self) -> list[str]:
        """The abilities that were not given, if the foe has any dice."""
        return [
            name for name in ABILITIES if name not in self.abilities and (self.abilities or self.qualities)
        ]
