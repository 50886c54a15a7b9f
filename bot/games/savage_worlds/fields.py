"""The fields of a Savage Worlds sheet or stat block."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.games.savage_worlds import attacks, bennies, foundry, weapons, wounds
from bot.games.savage_worlds.edges import ABILITIES, ARMOR, EDGES, WILD_CARD
from bot.games.savage_worlds.shaken import SPIRIT
from bot.games.savage_worlds.soaking import VIGOR
from bot.rules.game.fields import (
    NONE,
    UNLABELLED,
    Known,
    Shape,
    SheetField,
    Written,
    items_of,
    number,
    points_field,
    unused,
)
from bot.rules.model.characters import Character
from bot.rules.model.foes import Foe
from bot.rules.model.points import Store
from bot.rules.names import quoted, tidy
from bot.rules.refusal import Refusal

_DAMAGE = "weapon damage"
# So that one that can't be read is named.
_OF_A_WEAPON = re.compile(r"[^(]*+\(.*\b(?:damage|dmg|rof)\b", re.I)
_WITH_ARMOR = re.compile(r"(?P<total>[0-9]{1,3}) ?\((?:armou?r )?\+?(?P<armor>[0-9]{1,2})[^()]*\)", re.I)
_SYMBOL = r"[★☆✪\ue000-\uf8ff]"  # a book's own comes out of a PDF as a private character
# A paste that has lost its line ends still has its bullets, or a stop before each name.
_NEXT_ABILITY = re.compile(r"\n|[•▪●■\uf000-\uf8ff]|(?<=\.) (?=[A-Z][^:.]{0,30}:)")


def _numbered(label: str) -> str:
    """As a spreadsheet heads a column for each."""
    return ", ".join([label, *(f"{label} {number}" for number in range(1, 7))])


def _die(key: str, label: str, spellings: str = "") -> SheetField:
    def check(text: str) -> str:
        if text.lower() not in NONE and not weapons.read_die(text):
            raise Refusal(f"{label} can't be {quoted(text)}. Give d4, d6, d8, d10 or d12.")
        return weapons.read_die(text) or ""

    return SheetField(key, label, check, spellings, Shape.DIE, of="both", heading="Traits")


def _skill(key: str, label: str, spellings: str = "") -> SheetField:
    return replace(_die(key, label, spellings), foundry=lambda actor: foundry.skill(actor, label))


def _die_size(key: str, label: str, spellings: str) -> SheetField:
    """An attribute that the bot rolls. It is stored without its d, as 8 or 12+2."""
    field = _die(key, label, spellings)
    return replace(
        field,
        check=lambda text: field.check(text).removeprefix("d"),
        get=lambda holder: f"d{holder.traits[key]}" if key in holder.traits else "",
        foundry=lambda actor: foundry.die(actor, f"attributes.{key}.die"),
    )


def _toughness(text: str, known: Known) -> list[Written]:
    if match := _WITH_ARMOR.fullmatch(text.strip()):
        return [
            (wounds.TOUGHNESS, match["total"]),
            (ARMOR, match["armor"] if int(match["armor"]) else "none"),
        ]
    return [(wounds.TOUGHNESS, text)]


def _toughness_of(holder: Character | Foe) -> str:
    total = holder.traits.get(wounds.TOUGHNESS, "")
    return f"{total} ({holder.traits[ARMOR]})" if total and ARMOR in holder.traits else total


def _armor(text: str, known: Known) -> list[Written]:
    """A sheet's Armor line names what is worn, and its Toughness has the number."""
    is_number = re.fullmatch(r"\+?[0-9.]+|none", text.strip(), re.IGNORECASE)
    is_given = _WITH_ARMOR.fullmatch(known.get(wounds.TOUGHNESS, ""))
    return [] if is_given and not is_number else [(ARMOR, text)]


def _gear(text: str, known: Known) -> Iterator[Written]:
    items = [
        tidy(item).strip(". ")
        for each in items_of(weapons.names_turned(text))
        for item in re.split(r"(?<=\))(?: and| or|\.) ", each)
    ]
    if found := [item for item in items if weapons.is_printed(item) or _OF_A_WEAPON.match(item)]:
        yield attacks.KEY, weapons.worked_out("\n".join(found), known)


def _attacks(text: str, known: Known) -> list[Written]:
    """A table may give one weapon's damage a column of its own."""
    if _DAMAGE in known and len(items_of(text)) == 1 and not weapons.is_printed(text):
        text = f"{text} ({known[_DAMAGE]})"
    return [(attacks.KEY, weapons.worked_out(text, known))]


def _damage(text: str, known: Known) -> list[Written]:
    if attacks.KEY not in known:
        return _attacks("Attack", known)
    is_taken = len(items_of(known[attacks.KEY])) == 1 and not weapons.is_printed(known[attacks.KEY])
    return [] if is_taken else [(UNLABELLED, f"Damage {text}")]


def _points(store: Store, path: str, option: str = "") -> SheetField:
    """A sheet may give them out of the most that there can be, as 1/3."""
    field = points_field(store, option=option, foundry=lambda actor: actor.at(path))
    return replace(field, check=lambda text: field.check(re.sub(r"(?<=[0-9]) ?/ ?[0-9]$", "", text)))


def _hindrances(text: str, known: Known) -> list[Written]:
    """Those that bear on cards or Bennies join the Edges."""
    found = [item for item in items_of(text) if EDGES.named(item)]
    edges = filter(EDGES.named, items_of(known.get(EDGES.key, ""))) if found else ()
    return [(EDGES.key, item) for item in (*found, *edges)]


def _special_abilities(text: str, known: Known) -> Iterator[Written]:
    """Each is a name and what it does, which for a bite or a claw is its damage."""
    names = []
    for item in filter(None, map(tidy, _NEXT_ABILITY.split(text))):
        name, colon, effect = item.partition(":")
        details = re.sub("[()]", "", effect.split(". ")[0]).strip(" .")
        attack = f"{name.replace(',', '/')} ({details})"
        is_area = re.search("breath|cone|template", f"{name} {details}", re.IGNORECASE)  # which is evaded
        if colon and not (is_area or ABILITIES.named(name)) and weapons.is_printed(attack):
            yield attacks.KEY, weapons.worked_out(attack, known)
        elif EDGES.named(name):
            yield EDGES.key, name
        elif colon or all(len(each.split()) <= 3 for each in items_of(item)):  # or it is one more sentence
            names.append(name)
    yield from ABILITIES.sorted_out("\n".join(names), known)


def _wild_card(text: str) -> str:
    said = text.strip().lower()
    if said in ("no", "n", "false", "0", "extra", *NONE):
        return ""
    if not re.fullmatch(f"y|yes|true|1|x|wild ?card|wc|[✓✔]|{_SYMBOL}", said):
        raise Refusal(f"Wild Card can't be {quoted(text)}. Write yes or no.")
    return "yes"


_ABILITIES, _OTHER_ABILITIES = ABILITIES.fields("abilities, special ability, special", foundry.abilities)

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
        attacks.PARRY,
        "Parry",
        number("Parry", 1, 50),
        "parry total",
        of="both",
        foundry=foundry.parry,
        is_in_every_actor=True,
        heading=None,
        option="parry",
        is_on_foe_form=True,
        hint="Or set it later",
    ),
    SheetField(
        wounds.TOUGHNESS,
        "Toughness",
        number("Toughness", 1, 50),
        "tough, toughness total",
        of="both",
        get=_toughness_of,
        gives=_toughness,
        foundry=foundry.toughness,
        is_in_every_actor=True,
        heading=None,
        option="toughness",
        is_on_foe_form=True,
        hint="With armor, as in 8 (2)",
    ),
    SheetField(
        attacks.KEY,
        "Attacks",
        weapons.checked,
        f"attack, atk, {_numbered('weapon')}, weapons, melee weapons, ranged weapons",
        Shape.LIST,
        of="both",
        bare=r".+ d[0-9].*\(.*|.+\((?:str\b|range|[0-9]*d[0-9]|[0-9]+/).*|[^:]{1,32}: ?str\b.*",
        gives=_attacks,
        foundry=foundry.attacks,
        heading=None,
        option="attacks",
        is_on_foe_form=True,
        hint=weapons.EXAMPLE,
    ),
    SheetField(_DAMAGE, "Damage", str, "dmg", Shape.LIST, of="both", kept_in="nowhere", gives=_damage),
    SheetField(
        ARMOR, "Armor", number("Armor", 0, 50), "armour, armor value", of="both", is_signed=True, gives=_armor
    ),
    replace(
        _die(weapons.STRENGTH, "Strength", "str"),
        foundry=lambda actor: foundry.die(actor, "attributes.strength.die"),
    ),
    _die_size(VIGOR, "Vigor", "vigour, vig"),
    _die_size(SPIRIT, "Spirit", "spi"),
    _skill(weapons.FIGHTING, "Fighting"),
    _skill(weapons.SHOOTING, "Shooting"),
    _skill(weapons.ATHLETICS, "Athletics", "throwing"),
    replace(
        _ABILITIES, shape=Shape.PROSE, gives=_special_abilities, takes_words=False, heading="", option=""
    ),
    _OTHER_ABILITIES,
    SheetField("gear", "Gear", str, "equipment", Shape.LIST, of="both", kept_in="nowhere", gives=_gear),
    SheetField(
        "hindrances",
        "Hindrances",
        spellings=_numbered("hindrance"),
        shape=Shape.LIST,
        of="both",
        kept_in="nowhere",
        gives=_hindrances,
        foundry=foundry.hindrances,
    ),
    SheetField(
        WILD_CARD,
        "Wild Card",
        _wild_card,
        "wc, type",
        Shape.WORDS,
        of="foes",
        bare=f"wild ?card|wc|extra|{_SYMBOL}",
        foundry=lambda actor: actor.at("wildcard"),
        heading=None,
    ),
    _points(bennies.STORE, "bennies.value", option="bennies"),
    _points(wounds.WOUNDS, "wounds.value"),
)
