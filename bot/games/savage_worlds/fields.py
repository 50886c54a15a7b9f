"""The fields of a Savage Worlds sheet or stat block."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.games.savage_worlds import bennies, foundry, weapons, wounds
from bot.games.savage_worlds.sheet import ABILITIES, EDGES, SPIRIT, VIGOR, SavageSheet, TraitDie, sheet_of
from bot.rules.game.belongings import EQUIPMENT, noted
from bot.rules.game.fields import (
    NONE,
    UNLABELLED,
    Known,
    OnSheet,
    Shape,
    SheetField,
    Written,
    counter_field,
    items_of,
    number,
    unused,
)
from bot.rules.model.holders import Counter, Holder
from bot.rules.names import quoted, tidy
from bot.rules.refusal import Refusal

_ATTACKS, _DAMAGE = "savage_attacks", "weapon damage"
_TOUGHNESS, _ARMOR = "toughness", "toughness_armor"
# So that one that can't be read is named.
_OF_A_WEAPON = re.compile(r"[^(]*+\(.*\b(?:damage|dmg|rof)\b", re.I)
_WITH_ARMOR = re.compile(r"(?P<total>[0-9]{1,3}) ?\((?:armou?r )?\+?(?P<armor>[0-9]{1,2})[^()]*\)", re.I)
_SYMBOL = r"[*†★☆✪✦✶⭐🃏♠♣♥♦\ue000-\uf8ff]\ufe0f?"  # a book's own comes out of a PDF as a private character
# A paste that has lost its line ends still has its bullets, or a stop before each name.
_NEXT_ABILITY = re.compile(r"\n|[•▪●■\uf000-\uf8ff]|(?<=\.) (?=[A-Z][^:.]{0,30}:)")


def _numbered(label: str) -> str:
    """Returns the label with its numbered forms, as a spreadsheet heads a column for each."""
    return ", ".join([label, *(f"{label} {number}" for number in range(1, 7))])


def _die(key: str, label: str, spellings: str = "") -> SheetField:
    def check(text: str) -> str:
        if text.lower() not in NONE and not weapons.read_die(text):
            raise Refusal(f"{label} can't be {quoted(text)}. Give d4, d6, d8, d10 or d12.")
        return weapons.read_die(text) or ""

    place = OnSheet(SavageSheet, "traits", TraitDie.parse, entry=label)
    return SheetField(key, label, check, spellings, Shape.DIE, of="both", place=place, heading="Traits")


def _skill(key: str, label: str, spellings: str = "") -> SheetField:
    return replace(_die(key, label, spellings), foundry=lambda actor: foundry.skill(actor, label))


def _attribute(key: str, label: str, spellings: str) -> SheetField:
    path = f"attributes.{label.lower()}.die"
    return replace(_die(key, label, spellings), foundry=lambda actor: foundry.die(actor, path))


def _toughness(text: str, known: Known) -> list[Written]:
    if match := _WITH_ARMOR.fullmatch(text.strip()):
        return [(_TOUGHNESS, match["total"]), (_ARMOR, match["armor"] if int(match["armor"]) else "none")]
    return [(_TOUGHNESS, text)]


def _toughness_of(holder: Holder) -> str:
    sheet = sheet_of(holder)
    total = str(sheet.toughness or "")
    return f"{total} ({sheet.armor})" if total and sheet.armor is not None else total


def _armor(text: str, known: Known) -> list[Written]:
    """Skips an Armor line that only names what is worn, where the Toughness has the number."""
    is_number = re.fullmatch(r"\+?[0-9.]+|none", text.strip(), re.IGNORECASE)
    is_given = _WITH_ARMOR.fullmatch(known.get(_TOUGHNESS, ""))
    return [] if is_given and not is_number else [(_ARMOR, text)]


def _gear(text: str, known: Known) -> Iterator[Written]:
    items = [
        tidy(item).strip(". ")
        for each in items_of(weapons.turn_names(text))
        for item in re.split(r"(?<=\))(?: and| or|\.) ", each)
    ]
    if found := [item for item in items if weapons.is_printed(item) or _OF_A_WEAPON.match(item)]:
        yield _ATTACKS, weapons.fill_in_dice("\n".join(found), known)


def _attacks(text: str, known: Known) -> list[Written]:
    """Fills in the attacks' dice. A table may give one weapon's damage a column of its own."""
    if _DAMAGE in known and len(items_of(text)) == 1 and not weapons.is_printed(text):
        text = f"{text} ({known[_DAMAGE]})"
    return [(_ATTACKS, weapons.fill_in_dice(text, known))]


def _damage(text: str, known: Known) -> list[Written]:
    if _ATTACKS not in known:
        return _attacks("Attack", known)
    is_taken = len(items_of(known[_ATTACKS])) == 1 and not weapons.is_printed(known[_ATTACKS])
    return [] if is_taken else [(UNLABELLED, f"Damage {text}")]


def _points(counter: Counter, path: str, option: str = "") -> SheetField:
    """Declares a counter, which a sheet may give out of the most that there can be, as 1/3."""
    field = counter_field(counter, option=option, foundry=lambda actor: actor.at(path))
    return replace(field, check=lambda text: field.check(re.sub(r"(?<=[0-9]) ?/ ?[0-9]$", "", text)))


def _hindrances(text: str, known: Known) -> list[Written]:
    """Adds the Hindrances that bear on cards or Bennies to the Edges."""
    found = [item for item in items_of(text) if EDGES.known_name(item)]
    edges = filter(EDGES.known_name, items_of(known.get(EDGES.key, ""))) if found else ()
    return [(EDGES.key, item) for item in (*found, *edges)]


def _special_abilities(text: str, known: Known) -> Iterator[Written]:
    """Sorts them into attacks, Edges and abilities. What a bite or a claw does is its damage."""
    names = []
    for item in filter(None, map(tidy, _NEXT_ABILITY.split(text))):
        name, colon, effect = item.partition(":")
        details = re.sub("[()]", "", effect.split(". ")[0]).strip(" .")
        attack = f"{name.replace(',', '/')} ({details})"
        is_area = re.search("breath|cone|template", f"{name} {details}", re.IGNORECASE)  # which is evaded
        if colon and not (is_area or ABILITIES.known_name(name)) and weapons.is_printed(attack):
            yield _ATTACKS, weapons.fill_in_dice(attack, known)
        elif EDGES.known_name(name):
            yield EDGES.key, name
        elif colon or all(len(each.split()) <= 3 for each in items_of(item)):  # or it is one more sentence
            names.append(name)
    yield from ABILITIES.sort_out("\n".join(names), known)


def _wild_card(text: str) -> str:
    said = text.strip().lower()
    if said in ("no", "n", "false", "0", "extra", *NONE):
        return ""
    if not re.fullmatch(f"y|yes|true|1|x|wild ?card|wc|[✓✔]|{_SYMBOL}", said):
        raise Refusal(f"Wild Card can't be {quoted(text)}. Write yes or no.")
    return "yes"


_ABILITIES, _OTHER_ABILITIES = ABILITIES.fields("abilities, special ability, special", foundry.abilities)

ATTRIBUTES = {VIGOR: _attribute("vigor", VIGOR, "vigour, vig"), SPIRIT: _attribute("spirit", SPIRIT, "spi")}
TOUGHNESS = SheetField(
    _TOUGHNESS,
    "Toughness",
    number("Toughness", 1, 50),
    "tough, toughness total",
    of="both",
    place=OnSheet(SavageSheet, "toughness", int),
    shown=_toughness_of,
    gives=_toughness,
    foundry=foundry.toughness,
    is_in_every_actor=True,
    heading=None,
    option="toughness",
    is_on_foe_form=True,
    hint="With armor, as in 8 (2)",
)
FIELDS = (
    *unused(Shape.DIE, "Agility, agi", "Smarts, sma"),
    *unused(Shape.NUMBER, "Pace", "Size", "Charisma", "Power Points, pp", "Fatigue"),
    *unused(
        Shape.LIST,
        "Attributes",
        "Derived stats, derived, derived statistics",
        "Skills",
        "Powers",
        "Languages, language",
        "Wealth, current wealth",
        "Advances",
    ),
    *EDGES.fields(_numbered("edge"), foundry.edges),
    SheetField(
        "parry",
        "Parry",
        number("Parry", 1, 50),
        "parry total",
        of="both",
        place=OnSheet(SavageSheet, "parry", int),
        foundry=foundry.parry,
        is_in_every_actor=True,
        heading=None,
        option="parry",
        is_on_foe_form=True,
        hint="Or set it later",
    ),
    TOUGHNESS,
    SheetField(
        _ATTACKS,
        "Attacks",
        weapons.checked_weapons,
        f"attack, atk, {_numbered('weapon')}, weapons, melee weapons, ranged weapons",
        Shape.LIST,
        of="both",
        place=OnSheet(SavageSheet, "attacks", weapons.read_weapons, weapons.format_weapons),
        bare=r".+ d[0-9].*\(.*|.+\((?:str\b|range|[0-9]*d[0-9]|[0-9]+/).*|[^:]{1,32}: ?str\b.*",
        gives=_attacks,
        foundry=foundry.attacks,
        heading=None,
        option="attacks",
        is_on_foe_form=True,
        hint=weapons.EXAMPLE,
    ),
    SheetField(_DAMAGE, "Damage", str, "dmg", Shape.LIST, of="both", gives=_damage),
    SheetField(
        _ARMOR,
        "Armor",
        number("Armor", 0, 50),
        "armour, armor value",
        of="both",
        place=OnSheet(SavageSheet, "armor", int),
        is_signed=True,
        gives=_armor,
    ),
    _attribute(weapons.STRENGTH, "Strength", "str"),
    ATTRIBUTES[VIGOR],
    ATTRIBUTES[SPIRIT],
    _skill(weapons.FIGHTING, "Fighting"),
    _skill(weapons.SHOOTING, "Shooting"),
    _skill(weapons.ATHLETICS, "Athletics", "throwing"),
    replace(
        _ABILITIES, shape=Shape.PROSE, gives=_special_abilities, takes_words=False, heading="", option=""
    ),
    _OTHER_ABILITIES,
    SheetField("gear", "Gear", str, "equipment", Shape.LIST, of="foes", gives=_gear),
    replace(EQUIPMENT, gives=lambda text, known: [*_gear(text, known), *noted(EQUIPMENT.label, text)]),
    SheetField(
        "hindrances",
        "Hindrances",
        spellings=_numbered("hindrance"),
        shape=Shape.LIST,
        of="both",
        gives=_hindrances,
        foundry=foundry.hindrances,
    ),
    SheetField(
        "wild_card",
        "Wild Card",
        _wild_card,
        "wc, type",
        Shape.WORDS,
        of="foes",
        place=OnSheet(SavageSheet, "is_wild_card", bool, lambda is_so: "yes" if is_so else ""),
        bare=f"wild ?card|wc|extra|{_SYMBOL}",
        foundry=lambda actor: actor.at("wildcard"),
        heading=None,
    ),
    _points(bennies.BENNY, "bennies.value", option="bennies"),
    _points(wounds.WOUNDS, "wounds.value"),
)
TRAITS = tuple(each.label for each in FIELDS if each.shape is Shape.DIE and each.place)  # on a sheet
