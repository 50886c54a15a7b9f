"""Crits and fumbles: their dice are rolled with today's Luck, and the book says what the number does."""

from dataclasses import replace

from bot.games.dcc.sheet import sheet_of
from bot.rules import dice
from bot.rules.dice import Die, Pool
from bot.rules.dice.terms import bonus_term
from bot.rules.game.fight import Fight
from bot.rules.model.characters import Character
from bot.rules.model.events import event

NATURAL = 20
_WARRIORS_THREAT = ((9, 17), (5, 18), (1, 19))  # from this level, on this roll


def threat_range(character: Character) -> int:
    """Returns the lowest roll of a d20 that makes a hit a crit. A sheet's 23-24 is a d24's, and so 19."""
    sheet = sheet_of(character)
    if sheet.threat:
        return sheet.threat + NATURAL - min(sides for sides in (NATURAL, 24, 30) if sides >= sheet.threat)
    by_class = (face for level, face in _WARRIORS_THREAT if sheet.level >= level)
    return next(by_class, NATURAL) if sheet.has_class("warrior") else NATURAL


def crit_pool(character: Character) -> Pool:
    sheet = sheet_of(character)
    return _with_luck(sheet.crit_die or ("" if sheet.level else "d4"), sheet.luck_modifier)


def fumble_pool(character: Character) -> Pool:
    sheet = sheet_of(character)
    is_peasant = not sheet.level and sheet.has_numbers  # who has no armor unless it says so
    return _with_luck(sheet.fumble_die or ("d4" if is_peasant else ""), -sheet.luck_modifier)


def roll_crit(fight: Fight, attacker: Character, die: Die) -> Fight:
    table = sheet_of(attacker).crit_table or ("" if sheet_of(attacker).level else "I")
    where = f"on table {table}" if table else "on their crit table"
    return _roll_on_table(fight, attacker, "crit", crit_pool(attacker), where, die)


def roll_fumble(fight: Fight, attacker: Character, die: Die) -> Fight:
    return _roll_on_table(fight, attacker, "fumble", fumble_pool(attacker), "on the fumble table", die)


def note_foes_crit(fight: Fight, victim: Character) -> Fight:
    """Says how the victim's Luck counts against a foe's crit, which is the GM's to roll."""
    if not sheet_of(victim).has_numbers or not (modifier := sheet_of(victim).luck_modifier):
        return fight
    return fight.with_events(event(f"A crit! {victim.name}'s Luck gives its roll {-modifier:+}.", victim))


def _with_luck(text: str, modifier: int) -> Pool:
    luck = (bonus_term(modifier, "Luck modifier"),) if modifier else ()
    return dice.read_pool(text) + luck if text else ()


def _roll_on_table(fight: Fight, attacker: Character, what: str, pool: Pool, where: str, die: Die) -> Fight:
    if not pool:
        text = f"{attacker.name}'s sheet has no {what} die. To be asked for it once, /roll {what}."
        return fight.with_events(event(text, attacker)) if sheet_of(attacker).has_numbers else fight
    thrown = dice.throw(pool, die)
    told = event(f"{attacker.name}'s {what}: {thrown.total} {where}.", attacker)
    return fight.with_events(replace(told, working=str(thrown)))
