"""What goes on DCC's rolls and on AC: hurt scores, its conditions, and an attack's situation."""

from collections.abc import Iterator

from bot.games.dcc.fields import BACKSTAB
from bot.games.dcc.sheet import SAVE_OF, SCORES, DccSheet, Save, Score, sheet_of
from bot.rules.game import adjustments
from bot.rules.game.adjustments import DAMAGE, KnownMark, Situation, Subject
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.model.characters import Character
from bot.rules.model.marks import Adjustment
from bot.rules.play import modifiers

ROLLS = Subject(adjustments.ROLLS, "roll, all", "steps", "attacks, saves and checks")
ATTACKS = adjustments.ATTACKS._replace(takes="steps")
MELEE = Subject("melee attacks", "melee, melee attack", "steps")
MISSILE = Subject("missile attacks", "missile, missiles, missile attack, ranged, ranged attacks", "steps")
MELEE_DAMAGE = Subject("melee damage")
SAVES = Subject("saves", "save, saving throws", "steps")
SAVE: dict[Save, Subject] = {
    "Fort": Subject("Fortitude", "fort, fort save, fort saves, fortitude save, fortitude saves", "steps"),
    "Ref": Subject("Reflex", "ref, ref save, ref saves, reflex save, reflex saves", "steps"),
    "Will": Subject("Will", "willpower, will save, will saves", "steps"),
}
CHECKS = Subject("checks", "check, skills, skill checks", "steps")
SPELL_CHECKS = Subject("spell checks", "spell check, spells, casting", "steps")
ARMOR_CLASS = Subject("AC", "armor class, armor, armour", "numbers")
SUBJECTS = (ROLLS, ATTACKS, MELEE, MISSILE, DAMAGE, MELEE_DAMAGE, SAVES, *SAVE.values())
SUBJECTS += (CHECKS, SPELL_CHECKS, ARMOR_CLASS)

_EASIER = Adjustment(ATTACKS.key, 1, is_steps=True, is_for_attackers=True)
_SMALLER_DIE = Adjustment(ATTACKS.key, -1, is_steps=True)
_HELPLESS = KnownMark(
    "helpless", (_EASIER,), "asleep, sleeping, paralysed, paralyzed, unconscious, petrified, tied up"
)
_CHARGED = KnownMark("charged", (Adjustment(ARMOR_CLASS.key, -2),), "charging", ends_as_turn_begins=True)
_PRONE = (Adjustment(MELEE.key, 2, is_for_attackers=True), Adjustment(MISSILE.key, -2, is_for_attackers=True))
KNOWN_MARKS = (
    KnownMark("prone", _PRONE, "knocked prone"),
    KnownMark("blinded", (Adjustment(ATTACKS.key, 2, is_for_attackers=True),), "blind"),
    KnownMark("entangled", (_SMALLER_DIE, _EASIER), "webbed"),
    _HELPLESS,
    KnownMark("invisible", (Adjustment(MELEE.key, 2),)),
    _CHARGED,
)
BACKSTABBING = "backstab"
_SITUATIONS = (
    Situation("charge", (Adjustment(MELEE.key, 2),), "charging, charges", brings=_CHARGED),
    Situation("cover", (Adjustment(ATTACKS.key, -2),), "in cover, behind cover"),
    Situation("higher ground", (Adjustment(MELEE.key, 1),), "high ground"),
    Situation("into melee", (Adjustment(MISSILE.key, -1),), "firing into melee"),
    Situation("medium range", (Adjustment(MISSILE.key, -2),), "medium", "range"),
    Situation("long range", (Adjustment(MISSILE.key, -1, is_steps=True),), "long", "range"),
)
_USING: dict[Score, tuple[Subject, ...]] = {
    "Strength": (MELEE, MELEE_DAMAGE),
    "Agility": (MISSILE, ARMOR_CLASS),
}


def situations_for(attacker: Fighter) -> tuple[Situation, ...]:
    """Returns an attacker's situations, with a backstab for a thief or anyone who has the skill."""
    sheet = sheet_of(attacker.holder)
    if skill := sheet.bonuses.get(BACKSTAB.label):
        return Situation(BACKSTABBING, (Adjustment(ATTACKS.key, skill.number),)), *_SITUATIONS
    if sheet.has_class("thief"):
        return Situation(BACKSTABBING, (), lacks=BACKSTAB), *_SITUATIONS
    return _SITUATIONS


def subjects_using(sheet: DccSheet, name: Score) -> tuple[Subject, ...]:
    """Returns the rolls and the defence that have this score's modifier in them."""
    save = (SAVE[SAVE_OF[name]],) if name in SAVE_OF else ()
    return *_USING.get(name, ()), *save, *((SPELL_CHECKS,) if sheet.casts_with(name) else ())


def from_hurt_scores(fight: Fight, fighter: Fighter) -> Iterator[tuple[str, tuple[Adjustment, ...]]]:
    """Yields the adjustments of each hurt score, with the name that the dice line gives them."""
    sheet = sheet_of(fighter.holder)
    for name in SCORES:
        if shift := sheet.shift(name):
            yield f"hurt {name}", tuple(Adjustment(each.key, shift) for each in subjects_using(sheet, name))
    if fighter.character and why_helpless(fighter.character):
        yield _HELPLESS.name, _HELPLESS.adjustments


def why_helpless(character: Character) -> str:
    spent = next((name for name, track in sheet_of(character).scores.items() if not track.current), "")
    return spent and f"can't act with {spent} at 0. Use /heal or /rest first."


def armor_class(fight: Fight, fighter: Fighter) -> int | None:
    return modifiers.defence(fight, fighter, ARMOR_CLASS, sheet_of(fighter.holder).ac)


def on_save(fight: Fight, saver: Fighter, kind: Save) -> modifiers.Modifiers:
    return modifiers.on_roll(fight, saver, [ROLLS, SAVES, SAVE[kind]])
