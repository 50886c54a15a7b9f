"""A character's AC and weapons, put together from what any format states. What can't be read is left out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.games.dcc.weapon_text import DICE, Kind, Parts, take_apart
from bot.games.dcc.weapons import (
    MAX_AC,
    MAX_WEAPON_NAME,
    MAX_WEAPONS,
    Weapon,
    format_weapons,
    read_weapon,
    weapon_texts,
)
from bot.importers.dcc.customs import cut_weapon
from bot.importers.labels import label_for
from bot.importers.values import (
    MAX_VALUE,
    REMARK,
    YES_NO,
    Caveats,
    is_blank,
    name_in_notes,
    normalise,
    squeeze,
)
from bot.rules.game.edits import Edit
from bot.rules.names import MINUS_SIGNS, key, quoted, split_outside, tidy
from bot.rules.refusal import Refusal

MAX_STATED = 100
NO_BONUS = "No attack bonus is given with the weapon, so it is +0: {}."
NO_DEED = "The deed die was not added (write it like Longsword d3+1 (1d8+deed)): {}."
NO_DAMAGE = "No damage is given, so a hit deals none: {}."
WEAPON_SHORTENED = "A weapon's text was shortened: {}."
BASE = "base"  # the slot of a bonus that is the character's, and no one weapon's
_SLOTS = re.compile(
    r"""
    [0-9]++ (?:st|nd|rd|th)?  # Weapon 2, or 2nd weapon
    | main | primary | secondary | second | backup | offhand | other
    | occupation | trained | starting | melee | missile | ranged
    | base (?=at)  # Base attack
    """,
    re.VERBOSE,
)
_SAME_SLOT = {"ranged": "missile", "primary": "main", "second": "2"}
_HIT = "(?:attack|atk|att|(?:to)?hit)"
_DAMAGE = "(?:weapon|wpn|attack|atk)?(?:damage|dmg|dam)"
_BONUS = "(?:bonus|mod|modifier)"
_AC = re.compile(
    r"""
    (?: [0-9+ a-z()-]{3,40} =\ ? )?  # 10 + 2 (leather) =
    (?:ac\ ?)? [(\[]? (?P<ac>[0-9]{1,2}) (?:[.,]0++)? (?![0-9]|d[0-9]) [)\]]? \*?  # (12)*
    """,
    re.VERBOSE,
)
_ANOTHER_AC = re.compile(r"[.,][0-9]|[/-]\w|(?: or| to)?[ (\[/|>→-]*+[0-9]++[ )\]]*+$| ?[+-] ?[0-9]")
_IN_A_REMARK = re.compile(r"(?<![\w+-])[1-9][0-9]\b(?! ?(?:\+|base|[csg]p))")
_TERM = rf"(?:{DICE}|[0-9]{{1,3}}(?:[.,]0++)?)"
_SUM = re.compile(rf"[+-]?{_TERM}(?>(?:[+-]{_TERM})*)")
_ONLY_BONUSES = re.compile(
    r"""
    (?> (?: [-+0-9\ ,;/().:&] | d[0-9]  # +2 melee / +1 missile, or d3+1
          | melee | missile | ranged | to\ hit | base | and\b | deed (?:\ die)? )* )
    """,
    re.VERBOSE,
)
_NAMELESS = re.compile(rf"[+-]?[0-9]++[ ,/(]++{DICE}")
_WEAPON = re.compile(
    r"""
    (?<![a-z])
    (?: (?:cross|long|short)?bow | [a-z]{0,6} (?:sword|axe|hammer|staff) | blowgun | dart | javelin | sling
      | blackjack | blade | cleaver | club | cudgel | dagger | flail | garrote | halberd | hatchet
      | knife | knives | lance | mace | maul | pick | pike | pitchfork | polearm | rapier | scimitar
      | scythe | sickle | spear | trident | whip
    ) s?\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DIE = re.compile(rf"(?<![a-z]){DICE}", re.IGNORECASE)
# A comma may also come before a weapon's own numbers: "Spear, +2, 1d8".
_ITS_NUMBERS = rf"{DICE}(?! [a-z]++(?<=s))|[+-][0-9]++[ ,]*+[(0-9]|(?:dmg|damage)\b"
_BETWEEN = rf"[,;\n|•](?! ?(?:{_ITS_NUMBERS}))| and "
_SAYS_SO = re.compile(r"\b(?:dmg|damage|to hit|melee|ranged)\b", re.IGNORECASE)


class Role(Enum):
    """What a label says about AC or a weapon."""

    AC = auto()
    WEAPON = auto()
    NAME = auto()  # one weapon's, whatever commas and numbers it has
    ATTACK = auto()  # a weapon or a bonus: only its value tells
    TO_HIT = auto()
    DAMAGE = auto()
    DAMAGE_BONUS = auto()
    DEED = auto()
    KIND = auto()  # melee or missile
    ITEMS = auto()  # some of which may be weapons
    DEAD = auto()


PARTS = (Role.TO_HIT, Role.DAMAGE, Role.DAMAGE_BONUS, Role.DEED, Role.KIND)
_ROLES = {
    Role.WEAPON: "(?:weapon|wpn)s?(?:name|attacks?)?|attackname",
    Role.ATTACK: "attacks?|atk",
    Role.TO_HIT: f"(?:weapon|wpn)?(?:{_HIT}?{_BONUS}|(?:to)?hit|atk|attackroll)|bab",
    Role.DAMAGE: f"{_DAMAGE}(?:die|dice|roll)?",
    Role.DAMAGE_BONUS: _DAMAGE + _BONUS,
    Role.DEED: "deed(?:die)?",
    Role.ITEMS: "equipment|gear|items?|inventory|possessions",
    Role.DEAD: "(?:is)?dead",
}


class Stated(NamedTuple):
    """One thing that a sheet says about AC or a weapon."""

    role: Role
    text: str = ""
    slot: str = ""  # what "Weapon 2" and "Damage 2" have in common


@dataclass(slots=True)
class WeaponDraft:
    """A weapon whose name, bonus and damage may have been written apart."""

    text: str
    slot: str = ""
    parts: dict[Role, str] = field(default_factory=dict)
    is_name: bool = False

    @property
    def written(self) -> str:
        return " ".join((self.text, *self.parts.values()))

    @property
    def has_bonus(self) -> bool:
        return Role.TO_HIT in self.parts or bool(self._own.to_hit)

    @property
    def _own(self) -> Parts:
        return Parts(self.text, (), (), "") if self.is_name else take_apart(self.text)

    def split(self) -> list["WeaponDraft"]:
        """Splits a list of weapons. A part must be a list as long, as one "1d8" could be anyone's."""
        if self.is_name:
            return [self]
        drafts = [WeaponDraft(text, self.slot) for text in weapon_texts(self.text) if not is_blank(text)]
        if len(drafts) == 1:
            return [replace(drafts[0], parts=self.parts)]
        for role, text in self.parts.items():
            values = split_outside(r"[,;/\n]| or ", text)
            for draft, value in zip(drafts, values, strict=False) if len(values) == len(drafts) else ():
                draft.parts[role] = value
        return drafts

    @property
    def kind(self) -> Kind:
        said = self._own.kind or self.parts.get(Role.KIND, self.slot)
        return "melee" if "melee" in said else "missile" if "missile" in said else ""

    def weapon(self) -> Weapon:
        """Reads the weapon. What is written with the name comes first, and the parts fill what it leaves."""
        own = self._own
        if not (self.parts or self.is_name) or (own.to_hit and own.damage):
            return read_weapon(re.sub(r"(?i)[:,] (?:attack|atk|to hit):? (?=[+-])", " ", self.text))
        to_hit = _signed_sum(self.parts.get(Role.TO_HIT, "".join(own.to_hit) or "0"))
        if "d" not in to_hit and Role.DEED in self.parts:
            to_hit = _signed_sum(self.parts[Role.DEED]) + to_hit
        damage = "".join(own.damage).removeprefix("+") or self.parts.get(Role.DAMAGE, "")
        if re.fullmatch(DICE, normalise(damage)) and Role.DAMAGE_BONUS in self.parts:
            damage += _signed_sum(self.parts[Role.DAMAGE_BONUS]).removesuffix("+0")
        detail = f" ({tidy(damage).translate(MINUS_SIGNS)})" if damage else ""
        weapon = read_weapon(f"weapon {to_hit}{detail}")
        if damage.startswith(("+", "-")) or (not weapon.damage and re.search("[0-9]", damage)):
            raise Refusal("That is no damage roll.")
        if not own.damage and (Role.TO_HIT in self.parts or not own.to_hit):
            return replace(weapon, name=self.text)  # even "Longsword +1"
        return replace(weapon, name=own.name or weapon.name, effect=own.effect or weapon.effect)


@lru_cache(maxsize=1024)
def weapon_label(text: str) -> Stated | None:
    """Returns what a label would state, without its text."""
    if (label := label_for(text)) and label.key == "ac":
        return Stated(Role.AC)
    spelling = squeeze(text)
    slots = [re.sub(r"(?<=[0-9])\D+", "", slot) for slot in _SLOTS.findall(spelling)]
    slot = " ".join(sorted(_SAME_SLOT.get(slot, slot) for slot in slots))
    rest = _SLOTS.sub("", spelling)
    if not rest:
        return Stated(Role.ATTACK, slot=slot) if slot in ("melee", "missile") else None
    role = next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, rest)), None)
    return None if role is None or (slot and role is Role.DEAD) else Stated(role, slot=slot)


def stated_under(cells: Iterable[tuple[str, str]]) -> list[Stated]:
    """Returns what pairs of a label and its text state. Labels of other things are passed over."""
    return [found._replace(text=text) for label, text in cells if (found := weapon_label(label))]


def unread_labels(labels: list[str], *, reads_weapons: bool) -> list[str]:
    """Returns the labels that give a character nothing. A bonus or damage needs a weapon."""
    roles = [found.role if (found := weapon_label(label)) else None for label in labels]
    read = {Role.AC, Role.DEAD}
    if reads_weapons and (Role.WEAPON in roles or Role.ATTACK in roles):
        read = set(Role) - {Role.ITEMS}
    return [label for label, role in zip(labels, roles, strict=True) if role not in read]


def with_weapons(sheet: Edit, said: Sequence[Stated], caveats: Caveats) -> Edit:
    """Adds the AC, the weapons and the death that are stated."""
    who = name_in_notes(sheet)
    fitting = []
    for count, each in enumerate(said):
        if len(each.text) <= MAX_VALUE and count < MAX_STATED:
            fitting.append(each)
        elif each.text and each.role is not Role.ITEMS:
            caveats.leave_out(f"some of the sheet of {who}", each.text)
    if (ac := _read_ac(_texts(fitting, Role.AC), who, caveats)) is not None:
        sheet = sheet.with_values({"ac": str(ac)})
    if attacks := _read_attacks(fitting, who, caveats):
        sheet = sheet.with_values({"attacks": format_weapons(attacks)})
    return replace(sheet, is_dead=_read_is_dead(_texts(fitting, Role.DEAD), who, caveats))


def _texts(said: Sequence[Stated], role: Role) -> list[str]:
    return [each.text for each in said if each.role is role and not is_blank(each.text)]


def _read_ac(texts: list[str], who: str, caveats: Caveats) -> int | None:
    numbers = set()
    for text in texts:
        match = _AC.match(normalise(text))
        remark = match.string[match.end() :] if match else ""
        if not match or int(match["ac"]) > MAX_AC or _ANOTHER_AC.match(remark):
            caveats.leave_out(f"the AC of {who}", text)
            continue
        if _IN_A_REMARK.search(remark):
            caveats.add(REMARK, quoted(f"AC {text}"))
        numbers.add(int(match["ac"]))
    if len(numbers) > 1:
        caveats.leave_out(f"the AC of {who}", " or ".join(map(str, sorted(numbers))))
    return numbers.pop() if len(numbers) == 1 else None


def _read_is_dead(texts: list[str], who: str, caveats: Caveats) -> bool | None:
    answer = YES_NO.get(normalise(texts[0])) if texts else None
    if texts and answer is None:
        caveats.leave_out(f"whether {who} is dead", texts[0])
    return answer


def _read_attacks(said: Sequence[Stated], who: str, caveats: Caveats) -> tuple[Weapon, ...]:
    drafts, loose = _gather_drafts(said)
    for part in loose:
        if part.role is Role.DAMAGE and re.search("d[0-9]", part.text):
            caveats.leave_out(f"damage with no weapon for {who}", part.text)
    weapons: list[Weapon] = []
    for draft, is_carried in _each_weapon(drafts, said, who, caveats):
        weapon = _read_draft(draft, who, caveats) if len(weapons) < MAX_WEAPONS else None
        if weapon is None:
            caveats.leave_out(f"a weapon of {who}", draft.written)
        elif not any(w == weapon or (is_carried and key(w.name) == key(weapon.name)) for w in weapons):
            weapons.append(weapon)
            whose = f"{quoted(weapon.name)} of {who}"
            if not weapon.damage:
                caveats.add(NO_DAMAGE, whose)
            if not weapon.deed and any("d" in normalise(text) for text in _texts(said, Role.DEED)):
                caveats.add(NO_DEED, whose)
            if not draft.has_bonus and weapon.rolls_to_hit:
                caveats.add(NO_BONUS, whose)
    return tuple(weapons)


def _each_weapon(
    drafts: list[WeaponDraft], said: Sequence[Stated], who: str, caveats: Caveats
) -> Iterator[tuple[WeaponDraft, bool]]:
    """Yields each weapon, and whether it was only found among the items."""
    for draft in drafts:
        yield from ((one, False) for one in draft.split()[: 2 * MAX_WEAPONS])
    for items in _texts(said, Role.ITEMS):
        for item in items_with_dice(items):
            if names_a_weapon(item) or take_apart(item).to_hit or _SAYS_SO.search(item):  # and no potion
                yield from ((one, True) for one in WeaponDraft(item).split())
            else:
                caveats.leave_out(f"an item of {who} that may be no weapon", item)


def _read_draft(draft: WeaponDraft, who: str, caveats: Caveats) -> Weapon | None:
    """Returns the weapon, or None if it can't be read or is a bare name, which would hit for nothing."""
    try:
        weapon = draft.weapon().as_kind(draft.kind)
    except Refusal:
        return None
    if not weapon.damage and (not draft.has_bonus or re.search(r"[0-9@]", weapon.effect)):
        return None
    cut = cut_weapon(replace(weapon, name=tidy(weapon.name)))
    if len(weapon.name) > MAX_WEAPON_NAME or cut.effect != weapon.effect:
        caveats.add(WEAPON_SHORTENED, f"{quoted(cut.name)} of {who}")
    return cut


def _gather_drafts(said: Sequence[Stated]) -> tuple[list[WeaponDraft], list[Stated]]:
    """Returns the weapons with their parts, and the parts that belong to none."""
    said = [as_weapon_or_bonus(each) for each in said]
    drafts = {
        at: WeaponDraft(each.text, each.slot, is_name=each.role is Role.NAME)
        for at, each in enumerate(said)
        if each.role in (Role.WEAPON, Role.NAME)
    }
    for (_, before), (at, draft) in list(pairwise(drafts.items())):  # "Weapon: Spear", "Attack: +1 (1d8)"
        if _NAMELESS.match(draft.text) and not re.search("[0-9]", before.text):
            before.text += f" {drafts.pop(at).text}"
    loose = []
    for at, part in enumerate(said):
        if part.role not in PARTS or is_blank(part.text):
            continue
        owner = _owner(drafts, said, at)
        if owner is None or is_blank(owner.text) or part.role in owner.parts:
            loose.append(part)
        else:
            owner.parts[part.role] = part.text
    return [draft for draft in drafts.values() if not is_blank(draft.text)], loose


def as_weapon_or_bonus(said: Stated) -> Stated:
    """Tells from its value what is meant by a label such as "Attack"."""
    if said.role is not Role.ATTACK:
        return said
    text = said.text
    is_bonus = len(text) < 100 and _ONLY_BONUSES.fullmatch(normalise(text)) and not _NAMELESS.match(text)
    return said._replace(role=Role.TO_HIT if is_bonus or is_blank(text) else Role.WEAPON)


def _owner(drafts: dict[int, WeaponDraft], said: Sequence[Stated], at: int) -> WeaponDraft | None:
    part = said[at]
    places = [place for place, draft in drafts.items() if (draft.slot or "1") == (part.slot or "1")]
    if not part.slot:  # "Weapon 1, Damage, Weapon 2, Damage", but not "Weapon 1, Weapon 2, Attack"
        is_repeated = sum(each.role is part.role and not each.slot for each in said) > 1
        is_followed = any(place > at for place in drafts)
        is_plain = any(not draft.slot for draft in drafts.values())
        if is_repeated or len(drafts) == 1 or (is_followed and not is_plain):
            places = list(drafts)
        elif not is_plain or (len(places) > 1 and not is_followed):
            return None
    if not places or part.slot == BASE:
        return None
    return drafts[max((place for place in places if place < at), default=places[0])]


def _signed_sum(text: str) -> str:
    """Returns a bonus with its sign, which a spreadsheet drops, and without the action die."""
    terms = re.sub(r"^1?d20(?=[+-]|$)", "0", normalise(text).replace(" ", "").lstrip("'"))
    if not _SUM.fullmatch(terms):
        raise Refusal("That is no bonus.")
    terms = re.sub(r"[.,]0++|^0(?=[+-])", "", terms)
    return terms if terms[0] in "+-" else f"+{terms}"


def items_with_dice(items: str) -> list[str]:
    """Returns the items that have a die after their name: "Spear (1d8)", but not "1d4 torches"."""
    if not _DIE.search(items):
        return []
    pieces = [piece for piece in split_outside(_BETWEEN, items) if _DIE.search(piece)]
    return [item for item in pieces[: 2 * MAX_WEAPONS] if (parts := take_apart(item)).name and parts.damage]


def names_a_weapon(item: str) -> bool:
    name = take_apart(item).name
    return len(name.split()) <= 5 and bool(_WEAPON.search(name))
