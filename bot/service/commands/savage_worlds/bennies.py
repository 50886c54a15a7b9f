"""Bennies, and all that they buy: rerolls, Soaks and the end of Shaken."""

from collections.abc import Callable, Mapping
from typing import Literal

from bot.games.savage_worlds import action_cards, bennies, recovery, states, trait_rolls, wounds
from bot.games.savage_worlds.attacks import TraitSwing
from bot.games.savage_worlds.bennies import BENNIES, BENNY
from bot.games.savage_worlds.fields import ATTRIBUTES
from bot.games.savage_worlds.sheet import SPIRIT, VIGOR, sheet_of
from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import Swing
from bot.rules.model.events import event
from bot.rules.model.holders import MAX_POINTS
from bot.rules.model.marks import Ref
from bot.rules.model.rolls import Roll
from bot.rules.names import possessive
from bot.rules.play import owing
from bot.rules.refusal import Refusal, check_award
from bot.service.commands.common import characters, missing, targets, who
from bot.service.commands.common.missing import Missing
from bot.service.commands.common.tables import require_part
from bot.service.commands.fights import turns
from bot.service.commands.rolls import lone_rolls
from bot.service.questions import CANCEL, Answer, Ask, Question
from bot.service.registry import OWNER, button, command, gm, in_menu, name_of, perform
from bot.service.step import Step

Use = Literal["card", "reroll", "soak", "unshake", "other"]


def _fighter(character: int, seat: int, arrival: int, member: int) -> dict[str, Ref]:
    return {"fighter": Ref.from_numbers(character, seat, arrival, member)}


def _fighter_and_payment(
    character: int, seat: int, arrival: int, member: int, paid: int
) -> dict[str, object]:
    return {**_fighter(character, seat, arrival, member), "is_paid": bool(paid)}


@command(may=OWNER)
def spend(step: Step, *, use: Use = "other", character: str | int | Ref | None = None) -> None:
    require_part(step, BENNIES)
    if use == "card" and not isinstance(character, Ref | int):
        turns.make_move(step, move=action_cards.NEW_CARD.key, name=character)
        return
    spender = _find_spender(step, character)
    if use == "other":
        step.apply(_pay(step, step.scene, spender, " for use at the table"))
    elif use == "reroll":
        _reroll_latest(step, spender)
    elif spender is None:
        raise Refusal("Whom is it for? Name them in character.")
    else:
        perform(step, name_of(soak if use == "soak" else unshake), {"fighter": spender.ref})


@in_menu("Spend a Benny", "play", BENNIES)
@button("benny-as", read=lambda id_: {"character": id_ or None})
@command(may=OWNER)
def ask_what_for(step: Step, *, character: int | None = None) -> None:
    require_part(step, BENNIES)
    hero = who.own_character(step, character) if character else who.choose_payer(step, "Whose Benny?")
    uses = {"reroll": "Reroll the last roll", "other": "Something else"}
    answers = (
        Answer(label, {"use": use, "character": hero.id}, instead=name_of(spend))
        for use, label in uses.items()
    )
    raise Ask(Question(f"What does {hero.name} spend a Benny on?", (*answers, CANCEL)))


@command(may=gm("award Bennies"))
def award(step: Step, *, amount: int, character: str | int | None = None) -> None:
    require_part(step, BENNIES)
    check_award(amount, MAX_POINTS)
    foes = [(seat.foe.name, seat) for seat in step.scene.foe_seats if seat.foe]
    if who.is_keyword(step, character, "gm"):
        step.apply(bennies.with_pool(step.scene, bennies.pool(step.scene) + amount))
    elif seat := next((seat for name, seat in foes if name.casefold() == str(character).casefold()), None):
        assert seat.foe
        if not sheet_of(seat.foe).is_wild_card:
            raise Refusal("An Extra has no Bennies of its own. Award them to gm instead.")
        step.apply(bennies.give_to_foe(step.fight, seat.id, seat.foe, amount))
    else:
        characters.give_counter(step, BENNY, amount, who.character_or_party(step, character))
    if not step.events:
        raise Refusal("That would pass the limit of 0 to 99, so nothing was changed.")


@button("unshake", read=_fighter_and_payment)
@command(may=OWNER)
def unshake(step: Step, *, fighter: Ref, is_paid: bool = True) -> None:
    """Ends Shaken for a Benny or, unpaid, after a Spirit roll that its player has made."""
    require_part(step, BENNIES)
    target = _own_fighter(step, fighter)
    if not states.has(step.fight, target.ref, states.SHAKEN):
        raise Refusal(f"{target.name} is not Shaken, so nothing was changed.")
    fight = _pay(step, step.fight, target) if is_paid else step.fight
    told = event(f"{target.name} is no longer Shaken.", *target.characters)
    step.apply(states.unshake(fight, target.ref).with_events(told))


@button("spirit", "character")
@command(may=OWNER)
def roll_spirit(step: Step, *, character: int) -> None:
    """Rolls Spirit for one of the acting seat, or with 0 for its group of foes."""
    require_part(step, BENNIES)
    fight, seat = step.fight, step.fight.acting
    ref = next((ref for ref in (fighters.refs_of(seat) if seat else []) if ref.character == character), None)
    if seat is None or ref is None or not recovery.may_roll_spirit(fight, seat, ref):
        raise Refusal("A Spirit roll is for the Shaken, once, on their own turn. Nothing was changed.")
    name, first = fighters.name_of(fight, ref), fighters.named_by(fight, ref)[0]
    who.require_seat(step, seat, f"That roll is {name}'s. Ask their player or the GM.")
    _require_die(step, first, SPIRIT, turn=step.channel.turn)
    step.apply(recovery.roll_spirit(step.fight, step.fight.current(seat), ref, step.call.id, step.die))
    step.doers.append(first.character)


@button("benny-roll", "on_roll", spends="once")
@command(may=OWNER)
def reroll(step: Step, *, on_roll: int) -> None:
    require_part(step, BENNIES)
    lone = lone_rolls.require_open(step, on_roll)
    roll = lone.roll
    if not trait_rolls.may_reroll(lone):
        raise Refusal(
            "A critical failure can't be rerolled, nor a roll that has been applied. Nothing was spent."
        )
    step.apply(_pay(step, step.scene, _roller(step, roll), " on a reroll"))
    new = trait_rolls.throw_again(roll, step.die)
    if new.total > roll.total or trait_rolls.is_critical_failure(new):
        lone_rolls.reroll(step, lone, new, "rerolled:")
    else:
        lone_rolls.reroll(step, lone, roll, "rerolled no better, and keeps")


@button("benny-attack", "on_attack", spends="once")
@button("benny-raise", "on_attack", for_raise=True, spends="once")
@command(may=OWNER)
def reroll_attack(
    step: Step, *, on_attack: int, number: int | None = None, for_raise: bool | None = False
) -> None:
    """Rerolls a miss, a hit's damage, or `for_raise` a hit's Trait roll. With None it may be any."""
    require_part(step, BENNIES)
    fight = step.fight
    choices = [
        (swing, is_for_raise)
        for swing in owing.live_swings(fight)
        if isinstance(swing, TraitSwing) and swing.step == on_attack and number in (None, swing.number)
        for is_for_raise, may in ((False, swing.may_reroll), (True, swing.may_try_for_a_raise))
        if for_raise in (None, is_for_raise) and may(fight)
    ]
    if not choices:
        raise Refusal(
            "That attack was a critical failure, its turn is over, or nothing more can come of it, so "
            "nothing was spent."
        )
    swing, is_for_raise = choices[0]
    attacker = _own_fighter(step, swing.attacker)
    if len(choices) > 1:
        answers = [
            Answer(_label(step, s, for_raise=r), {"number": s.number, "for_raise": r}) for s, r in choices
        ]
        raise who.which(answers, "Which roll?")
    step.reply.built_on.add(on_attack)
    fight = _pay(step, fight, attacker, " on a reroll")
    if swing.is_hit and not is_for_raise:
        step.apply(swing.reroll_damage(fight, step.die))
    else:
        step.apply(swing.amended(fight, trait_rolls.throw_again(swing.roll, step.die), step.die))


@button("soak", read=_fighter, spends="once")
@command(may=OWNER)
def soak(step: Step, *, fighter: Ref) -> None:
    require_part(step, BENNIES)
    target = _own_fighter(step, fighter)
    if not recovery.may_soak(step.fight, target.ref):
        again = " To try again, reroll the Soak." if recovery.may_reroll(step.fight, target.ref) else ""
        raise Refusal(f"{target.name} has no fresh Wounds to Soak, so nothing was spent.{again}")
    step.apply(_pay(step, step.fight, target, " on a Soak"))
    _require_die(step, _own_fighter(step, target.ref), VIGOR)
    step.apply(recovery.soak(step.fight, target.ref, step.call.id, step.die))


@button("soak-again", read=_fighter, spends="once")
@command(may=OWNER)
def reroll_soak(step: Step, *, fighter: Ref) -> None:
    require_part(step, BENNIES)
    target = _own_fighter(step, fighter)
    if not recovery.may_reroll(step.fight, target.ref):
        raise Refusal(
            f"{target.name}'s Soak left no Wound, was a critical failure or is past, so it can't be "
            "rerolled. Nothing was spent."
        )
    step.apply(_pay(step, step.fight, target, " on a reroll"))
    _require_die(step, _own_fighter(step, target.ref), VIGOR)
    step.apply(recovery.reroll_soak(step.fight, target.ref, step.call.id, step.die))


def _find_spender(step: Step, whom: str | int | Ref | None) -> Fighter | None:
    """Returns whose Benny it is. None is the GM, spending from the pool."""
    if whom is None and who.is_gm(step) and not who.at_hand(step):
        return None
    named = whom if isinstance(whom, str | Ref) else Ref(who.meant_character(step, whom).id)
    refs = targets.refs_of(step, named)
    spender, *others = [each for ref in refs for each in fighters.named_by(step.scene, ref)]
    if others:
        raise Refusal(
            f"A Benny is for one at a time, so nothing was spent. Name one, such as {spender.name}."
        )
    who.require_control(step, spender, "spend the foes' Bennies")
    return spender


def _own_fighter(step: Step, ref: Ref) -> Fighter:
    spender = _find_spender(step, ref)
    assert spender
    return spender


def _require_die(step: Step, whose: Fighter, attribute: str, *, turn: int | None = None) -> None:
    """Asks for an attribute's die, unless it is on the sheet."""
    if attribute in sheet_of(whose.holder).traits:
        return
    command = "/foe edit" if whose.foe else "/character edit"
    wanted = Missing(whose.ref, ATTRIBUTES[attribute])
    text = (
        f"What is {possessive(whose.holder.name)} {attribute}? It is asked only once. "
        f"A slip is mended with {command} sheet:{attribute} d8."
    )
    dice = {die: die for die in ("d4", "d6", "d8", "d10", "d12")}
    missing.save_answer(step, wanted, missing.pick(step, wanted, Question(text, turn=turn), dice))


def _reroll_latest(step: Step, spender: Fighter | None) -> None:
    """Rerolls their latest roll of any kind, and never an earlier one. None is the GM, for any foe."""
    scene = step.scene

    def is_theirs(ref: Ref) -> bool:
        return ref.covers(spender.ref) if spender else not ref.character

    by_step: dict[int, tuple[Callable[..., None], Mapping[str, object]]] = {}
    character = spender.character if spender else None
    for each in lone_rolls.fresh_rolls(step):
        if isinstance(each, Swing):
            arguments = {
                "on_attack": each.step,
                "number": each.number if spender else None,
                "for_raise": None,
            }
            by_step |= {each.step: (reroll_attack, arguments)} if is_theirs(each.attacker) else {}
        elif (each.roll.is_own(character) and not each.roll.is_foes) if character else each.roll.is_foes:
            by_step[each.step] = reroll, {"on_roll": each.step}
    for ref in filter(is_theirs, wounds.bearers(scene)):
        if soak := recovery.last_soaked(scene, ref):
            by_step[soak.soak_step] = reroll_soak, {"fighter": ref}
    if not by_step:
        raise Refusal("There is no roll of theirs from this turn to reroll, so nothing was spent.")
    if any(at > max(by_step) for ref, at in recovery.spirit_rolls(scene) if is_theirs(ref)):
        raise Refusal(
            "Their latest roll was for Spirit, and a Benny ends Shaken with no roll. Nothing was spent."
        )
    again, its_arguments = by_step[max(by_step)]
    perform(step, name_of(again), its_arguments)


def _label(step: Step, swing: Swing, *, for_raise: bool) -> str:
    name = fighters.name_of(step.fight, swing.attacker)
    if for_raise:
        return f"{name}'s attack, for a raise"
    return f"{name}'s {'damage' if swing.is_hit else 'miss'}"


def _roller(step: Step, roll: Roll) -> Fighter | None:
    if not roll.is_foes:
        return _find_spender(step, roll.character)
    acting = step.scene.acting
    return fighters.standing(step.fight, fighters.foe_ref(acting))[0] if acting and acting.foe else None


def _pay(step: Step, fight: Fight, spender: Fighter | None, what_for: str = "") -> Fight:
    """Spends a Benny. An ally's comes out of the GM's, so the player who runs it can't."""
    if spender and spender.foe:
        step.require_gm("spend the GM's Bennies")
    return bennies.spend(fight, spender, what_for)
