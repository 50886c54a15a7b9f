"""The attack that needs no form, since its weapon is known and its target is plain."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.model.encounter import LastAttack
from bot.rules.model.marks import Ref
from bot.rules.names import listed
from bot.rules.play import turns


class UsualAttack(NamedTuple):
    whom: str  # as in "Attack Ogre"
    targets: tuple[Ref, ...]
    aim: str
    means: str
    after: int  # the step of the seat's last attack, which settles all else unless there is one target
    only: Ref  # that one, if so


def find(fight: Fight) -> UsualAttack | None:
    """Returns the acting seat's: on the only opponent, or as its last while those targets are up."""
    if (seat := fight.acting) is None:
        return None
    up, last = fighters.standing(fight, *fighters.refs_of(seat)), seat.last_attack
    attackers = [each for each in up if turns.can_attack(fight, each)]
    if not attackers or (means := _known_weapon(fight, attackers, last)) is None:
        return None
    opponents = fighters.standing(fight, *fighters.side(fight, of_foes=not seat.is_hostile))
    if len(opponents) > 1 and last and all(_is_up(fight, ref) for ref in last.targets):
        opponents = fighters.standing(fight, *last.targets) or opponents
        if len(opponents) > 1 and (last.targets or last.aim):
            named = listed((fighters.name_of(fight, ref) for ref in last.targets), most=2)
            whom = ", ".join(filter(None, (named, last.aim)))
            return UsualAttack(whom, last.targets, last.aim, means, last.step, Ref())
    if len(opponents) != 1:
        return None
    (only,) = opponents
    return UsualAttack(only.name, (only.ref,), "", means, last.step if last else 0, only.ref)


def ends_turn(fight: Fight, attacker: Fighter) -> bool:
    """Whether an attack usually ends the turn: a foe's, unless the GM must pick who is next or may reroll."""
    may_reroll = any(rules.may_be_rerolled(fight, attacker) for rules in fight.game.attack_rules)
    return attacker.is_hostile and not fight.game.hands_off and not may_reroll


def _is_up(fight: Fight, ref: Ref) -> bool:
    return bool(fighters.seat_of(fight, ref) and fighters.standing(fight, ref))


def _known_weapon(fight: Fight, attackers: Sequence[Fighter], last: LastAttack | None) -> str | None:
    """Returns the weapon last used, or "" for each one's first if that was it or is all that there is."""
    every = fight.game.attack_rules
    weapons = [
        [means for rules in every if rules.is_armed(each) for means in rules.choices(fight, each)]
        for each in attackers
    ]
    if not all(weapons):
        return None
    if last and not last.is_written_out and all(last.means in ("", *own) for own in weapons):
        return last.means
    has_no_choice = all(sum(len(rules.choices(fight, each)) for rules in every) == 1 for each in attackers)
    return "" if has_no_choice else None
