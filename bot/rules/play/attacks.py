"""Attacking, in any game: who swings at whom, and what waits for someone's word. `AttackRules` roll."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.rules import dice
from bot.rules.dice import Die, Pool, Throw
from bot.rules.game import adjustments, fighters
from bot.rules.game.adjustments import DAMAGE, Subject
from bot.rules.game.combat import Action, AttackRequest, AttackRules, Blow
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import Owed, Swing
from bot.rules.game.parts import Button
from bot.rules.model.characters import Character
from bot.rules.model.events import Event, event
from bot.rules.model.foes import Foe
from bot.rules.model.marks import Mark
from bot.rules.model.rolls import Roll
from bot.rules.names import capitalised, listed
from bot.rules.play import marking, modifiers, turns, wounds
from bot.rules.play.modifiers import Modifiers
from bot.rules.refusal import Refusal

MAX_SWINGS = 100  # in one step, and waiting at once
AT_RANDOM = "at random"


def attack(
    fight: Fight,
    step: int,
    attackers: Sequence[Fighter],
    targets: Sequence[Fighter],
    request: AttackRequest,
    may_hurt: Callable[[Fighter], bool],
    die: Die,
) -> Fight:
    """Swings at the targets in turn, past any who fall. An action that finds no target is kept."""
    spent = [each for each in attackers if not turns.actions_left(fight, each)]
    swings = [
        blow
        for each in attackers
        for action in turns.next_actions(fight, each, at_once=bool(each.foe) or len(attackers) > 1)
        for blow in _blows(fight, each, action, request, len(targets))
    ]
    if len(swings) + len(waiting_swings(fight)) > MAX_SWINGS:
        raise Refusal(
            f"That is over {MAX_SWINGS} attacks at once. Settle those waiting, or name fewer in who."
        )
    if spent:
        text = f"One more attack, with no action left this turn: {listed(each.name for each in spent)}."
        fight = fight.with_events(event(text, *(c for each in spent for c in each.characters)))
    theirs = {attacker.ref for attacker in attackers}
    fight = fight.without_rolls(lambda s: isinstance(s, Swing) and s.attacker in theirs and not s.is_waiting)
    queue = [target.ref for target in targets]
    for number, (attacker, rules, action, blow, is_last) in enumerate(swings):
        while queue and not (up := fighters.standing(fight, queue[0])):
            del queue[0]
        if not queue:
            return _with_no_target(fight, attacker, blow)
        if is_last and attacker not in spent:
            fight = turns.use_actions(fight, [(attacker, 1)])
        queue.append(queue.pop(0))
        hero = attacker.character
        roll = Roll(hero.player, hero.id, Throw(())) if hero else Roll(0, None, Throw(()), is_foes=True)
        blank = Swing(
            step=step,
            number=number,
            roll=roll,
            attacker=attacker.ref,
            target=up[0].ref,
            is_allowed=may_hurt(up[0]),
            is_vs_open=request.is_vs_open,
        )
        fight = _with_marks_brought(rules.swing(fight, blank, blow, action, die), attacker, blow)
    return fight


class _Blow(NamedTuple):
    attacker: Fighter
    rules: AttackRules
    action: Action
    request: AttackRequest
    is_last: bool  # of its action, which is then used up


def _blows(
    fight: Fight, attacker: Fighter, action: Action, request: AttackRequest, targets: int
) -> list[_Blow]:
    """Returns one action's swings. An action that was cut short has only the blow that is left of it."""
    left = turns.blow_left(fight, attacker) if turns.actions_left(fight, attacker)[:1] == [action] else ""
    request = replace(request, using=left, hand=2) if left else request
    rules = rules_for(fight, attacker, request)
    blows = rules.blows(attacker, read_request(rules, attacker, request))
    if not request.is_aimed and rules.catches_all(attacker, blows[0], action):
        blows *= targets
    return [_Blow(attacker, rules, action, blow, at == len(blows)) for at, blow in enumerate(blows, 1)]


def _with_no_target(fight: Fight, attacker: Fighter, blow: AttackRequest) -> Fight:
    """Says that the targets have run out, and keeps the second of two weapons for another."""
    others = fighters.standing(fight, *fighters.side(fight, of_foes=not attacker.is_hostile))
    if blow.hand != 2 or not others or not turns.has_turn(fight, attacker):
        return fight.tell("No target is left, so the other attacks are not made.")
    told = event(f"{attacker.name} still has the second weapon, for another target.", *attacker.characters)
    return turns.keep_blow(fight, attacker, blow.using).with_events(told)


def read_request(rules: AttackRules, attacker: Fighter, request: AttackRequest) -> AttackRequest:
    """Returns the request as this attacker makes it, with the words of its bonus read."""
    request = request.for_attacker(attacker)
    damage = request.text("damage")
    situations, more, bonus = adjustments.read_bonus(request.text("bonus"), rules.situations(attacker))
    options = {**request.options, "bonus": bonus, "damage": f"{damage} {more}"}
    return replace(request, options=options, situations=situations)


def modifiers_for(fight: Fight, blank: Swing, request: AttackRequest, *subjects: Subject) -> Modifiers:
    """Returns what goes on an attack's roll, and refuses a situation that is not for this kind of attack."""
    for each in request.situations:
        if each.adjustments and not modifiers.on_roll(fight, None, subjects, situations=[each]).named:
            effect = adjustments.describe(each.adjustments[:1], fight.game.subjects)
            raise Refusal(
                f"{capitalised(each.name)} is {effect}, and {blank.means} makes another kind. "
                "Nothing was rolled."
            )
    attacker, target = sides_of(fight, blank)
    return modifiers.on_roll(fight, attacker, subjects, target, request.situations)


def extra_damage(fight: Fight, request: AttackRequest) -> Pool:
    """Returns the damage that the situation adds to a hit, and any that was typed."""
    text = request.text("damage")
    typed = dice.read_pool(f"0 {'' if text[0] in '+-−' else '+'}{text}")[1:] if text else ()
    of_situations = modifiers.on_roll(fight, None, [DAMAGE], situations=request.situations).terms
    return (*of_situations, *(replace(term, label="extra") for term in typed))


def damage_terms(fight: Fight, swing: Swing, *subjects: Subject) -> Pool:
    """Returns all that is added to a hit's own damage."""
    attacker, target = sides_of(fight, swing)
    return modifiers.on_roll(fight, attacker, [DAMAGE, *subjects], target).terms + swing.extra_damage


def _with_marks_brought(fight: Fight, attacker: Fighter, request: AttackRequest) -> Fight:
    for known in (each.brings for each in request.situations if each.brings):
        mark = marking.read(fight, Mark(attacker.ref, known.name, known.rounds))
        if mark not in fight.encounter.marks:
            text = f" marked: {known.name}.{marking.describe_effect(fight, known.name)}"
            fight = marking.add_mark(fight, mark).with_events(marking.mark_event(fight, [mark.bearer], text))
    return fight


def rules_for(fight: Fight, attacker: Fighter, request: AttackRequest) -> AttackRules:
    """Returns the rules that take the request, or else the first, which say what is wrong with it."""
    attack_rules = fight.game.attack_rules
    return next((rules for rules in attack_rules if rules.takes(attacker, request)), attack_rules[0])


def is_armed(fight: Fight, attacker: Fighter) -> bool:
    return any(rules.is_armed(attacker) for rules in fight.game.attack_rules)


def aims(fight: Fight) -> list[str]:
    return [AT_RANDOM, *fight.game.aims]


def order_targets(fight: Fight, targets: Sequence[Fighter], aim: str, die: Die) -> list[Fighter]:
    if aim == AT_RANDOM:
        left = list(targets)
        return [left.pop(die(len(left)) - 1 if len(left) > 1 else 0) for _ in targets]
    return sorted(targets, key=fight.game.aims[aim]) if aim else list(targets)


def sides_of(fight: Fight, swing: Swing) -> tuple[Fighter, Fighter]:
    attacker, target = fighters.one(fight, swing.attacker), fighters.one(fight, swing.target)
    assert attacker  # or the swing would have been dropped
    assert target
    return attacker, target


def describe_defence(swing: Swing, target: Fighter, what: str, number: int | None) -> str:
    """Returns words such as "against its AC". They never give a foe's number, nor one that a GM typed."""
    if typed := swing.roll.against:
        return f"against {typed.total}, as typed" if swing.is_vs_open else "against the GM's number"
    if number is None:
        return ""
    return f"against its {what}" if target.foe else f"against {what} {number}"


def describe_swing(
    fight: Fight, swing: Swing, compared: str, remarks: Sequence[str] = (), *, shows_die: bool = False
) -> str:
    """Returns words such as "Ogre with Spear (17)", with `compared` where no working will show it.

    Where the message `shows_die`, a foe's total is left out, as the two would give its bonus away.
    """
    attacker, target = sides_of(fight, swing)
    if shows_die and attacker.foe:
        return f"{target.name} with {swing.means}{f' ({listed(remarks)})' if remarks else ''}"
    total = swing.roll.total
    is_like_a_face = total in (1, 20) and swing.roll.throw.natural not in (None, total)
    result = f"total {total}" if is_like_a_face else str(total)
    if compared and (attacker.foe or (swing.roll.against and swing.is_vs_open)):
        result = f"{result} {compared}"
    return f"{target.name} with {swing.means} ({', '.join([result, *remarks])})"


def join_working(swing: Swing, *clauses: str) -> str:
    """Joins the clauses of a character's working. A foe's is a secret."""
    return " · ".join(filter(None, clauses)) if swing.attacker.character else ""


def tell(fight: Fight, swing: Swing, text: str, working: str = "") -> Fight:
    """Keeps the swing as it now is, and says so."""
    return keep_swing(fight, swing).with_events(swing_event(fight, swing, text, working))


def swing_event(fight: Fight, swing: Swing, text: str, working: str = "") -> Event:
    attacker, target = sides_of(fight, swing)
    return replace(event(text, *attacker.characters, *target.characters), working=working)


def land_hit(
    fight: Fight, swing: Swing, opening: str, more: int | None = None, effect: str = "", working: str = ""
) -> Fight:
    """Deals the swing's damage, or only `more` of it, unless that needs someone's word."""
    attacker, target = sides_of(fight, swing)
    points = swing.damage if more is None else more
    damage = " ".join(filter(None, (f"{points} {'damage' if more is None else 'more damage'}", effect)))
    if not swing.is_allowed:
        whose = "the GM" if target.foe else "their player or the GM"
        return tell(
            fight, replace(swing, state="to allow"), f"{opening}{damage}, if {whose} agrees.", working
        )
    fight = keep_swing(fight, replace(swing, state="hit"))
    hurt = wounds.wound(
        fight, target, -points, swing.track, f"{opening}{damage}, ", attacker.character, Blow(swing)
    )
    return with_working(fight, hurt, working)


def with_working(before: Fight, after: Fight, working: str) -> Fight:
    """Puts the working under the first sentence that `after` added."""
    first, *rest = after.events[len(before.events) :]
    return replace(after, events=(*before.events, replace(first, working=working), *rest))


def keep_swing(fight: Fight, swing: Swing) -> Fight:
    """Keeps the swing among the open rolls, and asks for the word that it waits for, if any."""
    fight = fight.with_roll(swing)
    if not swing.is_waiting:
        is_of_use = swing.attacker.character or swing.is_kept_for_foes
        return fight.without_owed(swing.id).without_rolls(lambda each: each is swing and not is_of_use)
    kind = {"to judge": Judgement, "to allow": Permission}.get(swing.state)
    return fight.with_owed(kind(*swing.id, swing.target, swing.attacker)) if kind else fight


def keep_weapon(fight: Fight, attacker: Fighter, after: Character | Foe, weapon: str) -> Fight:
    """Keeps the weapon that someone with none has written into their attack. `after` is them with it."""
    said = [replace(event(f"{c.name}'s sheet now has {weapon}.", c), how="set") for c in attacker.characters]
    return fighters.with_holder(fight, attacker.ref, after).with_events(*said)


def waiting_swings(fight: Fight) -> list[Swing]:
    return [swing for swing in fight.swings if swing.is_waiting]


def without_swings_of_the_gone(fight: Fight) -> Fight:
    """Drops settled swings by or at anyone who has gone."""
    return fight.without_rolls(
        lambda each: (
            isinstance(each, Swing)
            and not each.is_waiting
            and not (fighters.is_there(fight, each.attacker) and fighters.is_there(fight, each.target))
        )
    )


@dataclass(frozen=True)
class AboutAttack(Owed):
    """A question about the swing with the same id."""

    def swing(self, fight: Fight) -> Swing:
        return next(swing for swing in fight.swings if swing.id == self.id)

    def why_lapsed(self, fight: Fight) -> str:
        if not fighters.is_there(fight, self.target):
            return "An attack that waited is dropped, as its target has left."
        name = fighters.name_of(fight, self.target)
        if not fighters.is_there(fight, self.asker):
            return f"The attack on {name} is dropped, as the attacker has left."
        is_up = fighters.standing(fight, self.target)
        return "" if is_up else f"An attack on {name} is dropped: they are down."


@dataclass(frozen=True)
class Judgement(AboutAttack):
    key, deed = "to judge", "to say hit or miss"

    def answers(self, fight: Fight) -> list[Button]:
        name, swing = fighters.name_of(fight, self.target), self.swing(fight)
        which = "" if sum(each.is_pressing for each in fight.owed) == 1 else f": {swing.roll.total} on {name}"
        words = [Button(f"Hit{which}", "hit", self.id), Button(f"Miss{which}", "miss", self.id)]
        defence = swing.missing_defence(fight)
        return [Button(f"{name}'s {defence.label}", "defence", self.id), *words] if defence else words


@dataclass(frozen=True)
class Permission(AboutAttack):
    key, deed = "to allow", "to allow the damage"

    @property
    def together(self) -> object:
        return self.step, self.target.character

    def answers(self, fight: Fight) -> list[Button]:
        is_alone = all(other.step == self.step for other in fight.owed if other.is_pressing)
        whose = "" if is_alone else f": {fighters.name_of(fight, self.asker)}'s"
        return [
            Button(f"Apply the damage{whose}", "allow", self.id),
            Button(f"No damage{whose}", "miss", self.id),
        ]
