"""An attack's effect, such as "plus poison": the GM owes a word on its save, and gets the form filled in."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from bot.games.dcc.sheet import SAVE_NAMES, Save, sheet_of
from bot.games.dcc.weapons import Weapon
from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.game.open_rolls import Owed
from bot.rules.game.parts import Button
from bot.rules.model.foes import Foe
from bot.rules.model.marks import Ref
from bot.rules.names import split_outside
from bot.rules.play.attacks import MAX_SWINGS

_AILMENTS: dict[str, tuple[Save, str]] = {  # by how the word begins: the likely save, and mark
    "poison": ("Fort", "poisoned"),
    "venom": ("Fort", "poisoned"),
    "diseas": ("Fort", "diseased until cured"),
    "paraly": ("Fort", "paralyzed, loses turns"),
    "petrif": ("Fort", "petrified until cured, loses turns"),
    "stun": ("Fort", "stunned"),
    "sleep": ("Will", "asleep, loses turns"),
    "fear": ("Will", "frightened"),
    "curse": ("Will", "cursed until cured"),
    "web": ("Ref", "entangled"),
}
_HARM = re.compile(
    r"""
    (?<!DC\ ) \b (?P<dice> [0-9]*d[0-9]+ (?:[+-][0-9]+)? | [0-9]+ )  # 1d4
    \ (?:(?:points?|pts?)\ (?:of\ )?)? (?:(?:temporary|additional|extra|fire|cold|acid|poison)\ )?
    (?: (?P<score> str(?:ength)? | agi(?:lity)? | sta(?:mina)? | per(?:sonality)? | int(?:elligence)? )
      | damage | dmg | hp ) \b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DICE = re.compile(
    r"""
    (?<!then\ ) (?<!^or\ ) (?<!^/) (?<!^/\ )  # not the weapon's own other die, as in 1d8 then 1d4
    \b [0-9]*d[0-9]+ (?:[+-][0-9]+)? \b (?! \ (?:round|turn|min|hour|day) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SAY_NOTHING = {
    *("plus", "speci", "melee", "range", "save", "damag", "attac"),
    *("and", "the", "then", "for", "per", "see", "hit", "dmg", "ref"),
}
_SAVE_KIND = re.compile(
    r"\b(?:(?P<Fort>fort(?:itude)?)|(?P<Ref>ref(?:lex)?)|(?P<Will>will(?:power)?))\b", re.I
)


class SaveCalled(NamedTuple):
    """What an effect such as "DC 14 Ref save for half" asks for."""

    kind: Save | None
    dc: int | None
    halves: bool


class SaveSuggestion(NamedTuple):
    """What the save's form opens with. The GM reads it before anything is rolled."""

    kind: Save = "Ref"
    dc: int | None = None
    damage: str = ""
    halves: bool = True
    mark: str = ""


@dataclass(frozen=True, kw_only=True)
class Effect(Owed):
    """A hit's effect, on which the GM calls a save or waives it."""

    key, deed, label = "effect", "to call a save", "Save"

    weapon: str
    text: str
    damage: str = ""  # the weapon's own dice, where those have not been dealt yet

    @property
    def is_gms(self) -> bool:
        return True

    @property
    def together(self) -> object:
        return self.step, self.weapon

    def answers(self, fight: Fight) -> list[Button]:
        pressing = (each for each in fight.owed if each.is_pressing)
        is_alone = all(isinstance(each, Effect) and each.together == self.together for each in pressing)
        which = "" if is_alone else f": {self.weapon}"
        return [Button(f"Save{which}", "save-effect", self.id), Button(f"No save{which}", "no-save", self.id)]

    def why_lapsed(self, fight: Fight) -> str:
        is_up = fighters.standing(fight, self.target)
        return "" if is_up else f"No save against {self.weapon}: its target is down or gone."


def after_hit(fight: Fight, id_: tuple[int, int], target: Ref, weapon: Weapon, foe: Foe | None) -> Fight:
    """Asks the GM to call a save against a hit's effect, if the table uses saves. `id_` is the attack's."""
    text = effect_text(weapon, foe)
    calls_for_one = save_called_by(text) or _ailment(weapon.effect) or weapon.effect.startswith("plus ")
    uses_saves = any(sheet_of(each).saves for each in fight.party.values())
    is_wanted = not weapon.rolls_to_hit or (weapon.effect and calls_for_one and uses_saves)
    if not is_wanted or not fighters.standing(fight, target):
        return fight
    (step, number), damage = id_, "" if weapon.rolls_to_hit else weapon.damage
    effect = Effect(step, MAX_SWINGS + number, target, weapon=weapon.name, text=text, damage=damage)
    return fight.with_owed(effect)


def effect_text(weapon: Weapon, foe: Foe | None) -> str:
    """Returns the weapon's effect, with what a stat block's special text says of it."""
    words = re.findall(r"[^\W\d]{3,}", f"{weapon.name} {weapon.effect}".lower())
    stems = {word[:5] for word in words} - _SAY_NOTHING
    clauses = split_outside("[,;](?! ?(?:DC|Fort|Ref|Will|or|half))", sheet_of(foe).special) if foe else []
    about_it = (each for each in clauses if any(re.search(rf"\b{stem}", each.lower()) for stem in stems))
    return " ".join([weapon.effect, *about_it])


def suggest_for_spell(name: str) -> SaveSuggestion:
    """Suggests a save from a spell's name, which says something only if it is like Sleep's."""
    ailment = _ailment(name)
    return SaveSuggestion("Will", mark=ailment[1] if ailment else "")


def suggest_save(text: str, damage: str) -> SaveSuggestion:
    """Suggests a save from an effect. `damage` is the weapon's own, where it has not been dealt yet."""
    called, (kind, mark) = save_called_by(text), _ailment(text) or ("Ref", "")
    # What follows "save or" says what it does: "poison (DC 13 Fort save or paralyzed)".
    if outcome := _ailment(text.partition(" or ")[2]):
        mark = outcome[1]
    if not damage and (harm := _HARM.search(text)):
        damage = f"{harm['dice']} {harm['score'] or ''}".strip()
    elif not damage and (dice := _DICE.search(text)):
        damage = dice[0]
    halves = called.halves or not (mark or re.search(r"\bor\b|negat|avoid", text)) if called else not mark
    kind, dc = (called.kind or kind, called.dc) if called else (kind, None)
    return SaveSuggestion(kind, dc, damage, halves, "" if damage else mark)


def save_called_by(effect: str) -> SaveCalled | None:
    dc = re.search(r"\bDC:? ?([0-9]{1,2})\b", effect, re.IGNORECASE)
    if not dc and not re.search(r"\bsav(?:e|es|ing)\b", effect, re.IGNORECASE):
        return None
    # "It will burn" names no save, so the one nearest the DC counts.
    dc_at = dc.start() if dc else 0
    named = sorted(_SAVE_KIND.finditer(effect), key=lambda found: abs(found.start() - dc_at))
    kind = next((kind for found in named for kind in SAVE_NAMES if found[kind] and _is_a_save(found)), None)
    return SaveCalled(kind, int(dc[1]) if dc else None, bool(re.search(r"\bhal[fv]|½|1/2", effect, re.I)))


def _is_a_save(found: re.Match[str]) -> bool:
    around = found.string[max(0, found.start() - 7) : found.end() + 7]
    return found[0] != "will" or bool(re.search(r"sav|dc", around, re.IGNORECASE))


def _ailment(text: str) -> tuple[Save, str] | None:
    return next((found for word, found in _AILMENTS.items() if re.search(rf"\b{word}", text, re.I)), None)
