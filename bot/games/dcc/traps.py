"""A trap's attack. It has no seat and no turn, so it is settled in one step."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.dcc import effects
from bot.games.dcc.action_dice import with_bonus
from bot.games.dcc.sheet import sheet_of
from bot.games.dcc.weapons import Weapon, read_weapons
from bot.rules import dice
from bot.rules.dice import Die
from bot.rules.game import fighters
from bot.rules.game.combat import AttackRequest
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.model.events import event
from bot.rules.model.holders import HP
from bot.rules.model.marks import Ref
from bot.rules.names import capitalised, listed
from bot.rules.play import wounds
from bot.rules.play.attacks import MAX_SWINGS
from bot.rules.refusal import Refusal


def sprung(fight: Fight, step: int, targets: Sequence[Ref], request: AttackRequest, die: Die) -> Fight:
    """It attacks each of them once."""
    written = read_weapons(request.using)
    if len(written) != 1 or not (written[0].damage or written[0].effect):
        raise Refusal("Write the trap out as one attack, like Spear trap +5 (1d8).")
    if len(targets) > MAX_SWINGS:
        raise Refusal(f"That is over {MAX_SWINGS} attacks at once. Name fewer.")
    name = "A trap" if written[0].name == "attack" else capitalised(written[0].name)
    weapon, victims = replace(written[0], name=name), fighters.standing(fight, *targets)
    if not weapon.rolls_to_hit:
        text = f"{name} catches {listed(each.name for each in victims)}."
        fight = fight.with_events(event(text, *(c for each in victims for c in each.characters)))
    for number, target in enumerate(victims):
        fight, is_hit = _rolled(fight, target, weapon, request, die) if weapon.rolls_to_hit else (fight, True)
        if is_hit:
            fight = effects.after_hit(fight, (step, number), target.ref, weapon, None)
    return fight


def _rolled(
    fight: Fight, target: Fighter, weapon: Weapon, request: AttackRequest, die: Die
) -> tuple[Fight, bool]:
    thrown = dice.throw(dice.read_pool(with_bonus(weapon.action_die or 20, request.text("bonus"))), die)
    face, total = thrown.parts[0].kept[0], thrown.total + weapon.bonus
    ac = dice.throw(dice.read_pool(request.vs), die).total if request.vs else sheet_of(target.holder).ac
    if ac is None:
        raise Refusal(f"{target.name} has no AC. Give one in vs.")
    is_natural = face in (1, thrown.parts[0].term.sides)
    own_ac = "its AC" if target.foe else f"AC {ac}"
    compared = "the GM's number" if request.vs else own_ac
    how = f"{target.name} ({f'natural {face}!' if is_natural else f'{total} against {compared}'})"
    if face == 1 or (not is_natural and total < ac):
        return fight.with_events(event(f"{weapon.name} misses {how}.", *target.characters)), False
    if not weapon.damage:
        told = event(f"{weapon.name} hits {how}: {weapon.effect}.", *target.characters)
        return fight.with_events(told), True
    points = max(1, dice.throw(dice.read_pool(weapon.damage), die).total)
    damage = f"{points} damage {weapon.effect}".rstrip()
    return wounds.wound(fight, target, -points, HP, f"{weapon.name} hits {how}: {damage}, "), True
