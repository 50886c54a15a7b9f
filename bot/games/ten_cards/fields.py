"""The sheet that Dragonbane and Year Zero share, and the fields of their sheets and stat blocks."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.games.knacks import Knacks
from bot.rules.game.actors import Actor
from bot.rules.game.fields import (
    UNLABELLED,
    Known,
    OnSheet,
    Place,
    Shape,
    SheetField,
    Written,
    items_of,
    number,
    unused,
)
from bot.rules.model.foes import MAX_CARDS, Foe, FoeTemplate
from bot.rules.model.holders import H, Holder, Sheet


@dataclass(frozen=True)
class TenCardSheet(Sheet):
    key: ClassVar[str] = "ten cards"

    is_monster: bool = False  # a foe that was given a number of cards
    armor: int | None = None  # in Dragonbane
    heroic_abilities: tuple[str, ...] = ()
    other_heroic_abilities: tuple[str, ...] = ()
    talents: tuple[str, ...] = ()  # in Year Zero
    other_talents: tuple[str, ...] = ()


class _MonstersCards(Place):
    def get(self, holder: Holder) -> str:
        return str(holder.cards) if isinstance(holder, Foe | FoeTemplate) and is_monster(holder) else ""

    def put(self, holder: H, text: str) -> H:
        assert isinstance(holder, FoeTemplate)
        sheet = replace(TenCardSheet.of(holder), is_monster=bool(text))
        return replace(holder, cards=int(text or 1)).with_sheet(sheet)


def is_monster(holder: Holder | None) -> bool:
    return holder is not None and TenCardSheet.of(holder).is_monster


ARMOR = "armor"
ABILITIES = Knacks(TenCardSheet, "heroic_abilities", "Heroic abilities", ("Lightning Fast", "Veteran"))
TALENTS = Knacks(
    TenCardSheet,
    "talents",
    "Talents",
    ("Draw Two",),
    dict.fromkeys(("Fast Reflexes", "Lightning Fast", "Lightning Fast 1"), "Draw Two"),
)
_HELMET = "helmet"
_RATED = re.compile(
    r"""
    [^0-9]{0,60}? \+? (?<![-–−dD]) (?P<rating>[0-9]{1,2}) (?:\.0+)? \)?  # Open helmet (+1), or Plate 6
    (?: \ ?\( [^()]* \) )?  # 2 (studded leather)
    """,
    re.VERBOSE,
)


def _cards_by(label: str, *in_foundry: str) -> SheetField:
    """Declares a monster's number, such as "Ferocity 2": a card, and a whole turn, for each point."""
    return SheetField(
        label.lower(),
        label,
        number(label, 1, MAX_CARDS),
        of="foes",
        place=_MonstersCards(),
        is_fixed=True,
        foundry=lambda actor: actor.at(*in_foundry),
        heading=None,
    )


def _armor(text: str) -> str:
    """Checks a monster's number, or adds up what someone wears: "Leather (1), open helmet (+1)"."""
    items = items_of(text.replace(", rating", ""))
    pieces = [found for item in items if (found := _RATED.fullmatch(item))]
    if items and len(pieces) == len(items):
        text = str(sum(int(piece["rating"]) for piece in pieces))
    return number("Armor", 0, 50)(text).removeprefix("0")


def _without_helmet(text: str, known: Known) -> list[Written]:
    return [] if _RATED.fullmatch(known.get(_HELMET, "")) else [(ARMOR, text)]


def _helmet(text: str, known: Known) -> list[Written]:
    """Adds the helmet to the armor, as a sheet has a box for each."""
    if not _RATED.fullmatch(text):
        return [(UNLABELLED, f"Helmet {text}")]
    return [(ARMOR, ", ".join(filter(None, (known.get(ARMOR, "").removeprefix("none"), text))))]


def _armor_in_foundry(actor: Actor) -> str:
    worn = (item for item in actor.items("armor", "helmet") if item.is_so("worn"))
    ratings = [actor.at("armor"), *(item.at("rating") for item in worn)]
    return ", ".join(f"worn ({rating})" for rating in ratings if rating)


_OF_EITHER = (
    *unused(Shape.NUMBER, "Strength, str", "Agility, agl, agi", "Movement, move, mov"),
    *unused(Shape.WORDS, "Kin", "Size"),
    *unused(Shape.LIST, "Skills", "Gear, equipment, inventory, typical gear"),
    *unused(
        Shape.LIST,
        "Attacks, attack, atk, weapons, weapon, typical weapon, typical weapons, "
        "monster attacks, signature attacks",
    ),
)

DRAGONBANE_FIELDS = (
    *_OF_EITHER,
    *unused(Shape.NUMBER, "Constitution, con", "Intelligence, int", "Charisma, cha"),
    *unused(Shape.NUMBER, "Willpower, wil, wp, willpower points, will points"),
    *unused(Shape.LIST, "Damage bonus, damage bonus str, damage bonus agl, dmg bonus", "Spells", "Weakness"),
    *ABILITIES.fields(
        "heroic ability, abilities, ability, edges",
        lambda actor: "\n".join(item.name for item in actor.items("ability")),
    ),
    _cards_by("Ferocity", "ferocity.base", "ferocity.value", "ferocity"),
    SheetField(
        ARMOR,
        "Armor",
        _armor,
        "armour, typical armor, armor rating",
        of="both",
        place=OnSheet(TenCardSheet, "armor", int),
        gives=_without_helmet,
        foundry=_armor_in_foundry,
    ),
    SheetField(_HELMET, "Helmet", shape=Shape.WORDS, of="both", gives=_helmet),
)
YEAR_ZERO_FIELDS = (
    *_OF_EITHER,
    *unused(
        Shape.NUMBER, "Wits", "Empathy", "Stress, stress level", "Armor rating, armor, armour", "Acid splash"
    ),
    *unused(Shape.NUMBER, "Mind points", "Physique", "Precision", "Logic", "Might", "Body control"),
    *unused(Shape.NUMBER, "Mental toughness", "Physical toughness"),
    *unused(Shape.WORDS, "Career"),
    *unused(Shape.LIST, "Attributes"),
    *TALENTS.fields("talent, edges", lambda actor: "\n".join(item.name for item in actor.items("talent"))),
    _cards_by("Speed", "attributes.speed.value"),
)
