"""Attacking: who attacks, whom and with what, or a trap that nobody works."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.rules import names
from bot.rules.game import fighters
from bot.rules.game.combat import AttackRequest, AttackRules
from bot.rules.game.fighters import Fighter
from bot.rules.game.game import Typed
from bot.rules.model.encounter import LastAttack, Seat
from bot.rules.model.events import Event, event
from bot.rules.model.marks import Ref
from bot.rules.play import attacks, marking, turns, usual_attack
from bot.rules.refusal import Refusal
from bot.service.commands.attacks import hit_points
from bot.service.commands.attacks.attack_forms import Picks, attack_form, by_character, usual_choice
from bot.service.commands.common import missing, targets, who
from bot.service.commands.common.missing import Missing
from bot.service.commands.common.tables import not_in_this_game
from bot.service.commands.common.targets import Named
from bot.service.questions import CANCEL, Answer, Ask, Question
from bot.service.registry import OWNER, button, command
from bot.service.step import Step

TRAP = "trap"


@button("attack", "turn", is_for_the_turn=True)
@command(may=OWNER)
def attack(
    step: Step,
    *,
    name: Named | None = None,
    target: str | list[Ref | str] | None = None,
    means: str | None = None,
    options: Typed | None = None,
    vs: str | None = None,
    note: str | None = None,
    ends_turn: bool = False,
    after: int | None = None,
    is_for_the_turn: bool = False,
    is_sure: bool = False,
    own: Picks | None = None,
    situations: list[str] | None = None,
) -> None:
    """Attacks, or opens the form if something is missing. `after` is the seat's last attack at that time."""
    if not step.game.attack_rules:
        raise not_in_this_game(step, "attacks: roll, and press Damage under the roll")
    if rules := _trap_rules(step, name, means):
        victims = [each for each in target if isinstance(each, Ref)] if isinstance(target, list) else target
        _spring_trap(step, rules, victims, AttackRequest(means or "", options or {}, vs or ""))
        _tell_note(step, note)
        return
    if step.fight.encounter.is_lobby:
        turns.check_in_play(step.fight)
    seat, everyone = _attackers(step, name, is_for_the_turn=is_for_the_turn)
    last = seat.last_attack
    _check_not_made(seat, after)
    attackers = _ready_attackers(step, everyone, is_tap=is_for_the_turn, is_sure=is_sure or after is not None)
    using = means or usual_choice(step.fight, attackers, last)
    request = AttackRequest(
        using, options or {}, vs or "", is_vs_open=not who.is_gm(step), own=by_character(step, own or {})
    )
    refs, aim = _targets(step, target) if target else ([], "")
    is_unarmed = not using and not all(attacks.is_armed(step.fight, each) for each in attackers)
    if after is None and (not target or is_unarmed):
        settled = {"name": [each.ref for each in everyone], "after": last.step if last else 0}
        raise Ask(attack_form(step, seat, attackers, request, refs, aim), settled)

    bonus = "; ".join([request.text("bonus"), *(situations or ())])
    request = replace(request, options={**request.options, "bonus": bonus}, is_aimed=bool(aim))
    attackers = _with_numbers_for(step, attackers, request)
    chosen = _standing_targets(step, attackers, refs)
    order = attacks.order_targets(step.fight, chosen, aim, step.die)
    may_hurt = partial(who.may_change, step, heals=False)
    step.apply(attacks.attack(step.fight, step.call.id, attackers, order, request, may_hurt, step.die))
    choice = _menu_choice(step, attackers, request)
    is_written_out = bool(using) and not choice
    last = LastAttack(step.call.id, step.fight.encounter.round, tuple(refs), aim, choice, is_written_out)
    step.apply(step.fight.with_seat(replace(step.fight.current(seat), last_attack=last)))
    _tell_note(step, note)
    _follow_up(step, attackers, chosen)
    if (vs and who.is_gm(step)) or (attackers[0].foe and means and means != last.means):
        _hide_what_was_typed(step)
    if ends_turn and seat.id == step.fight.encounter.acting and not _is_cut_short(step, attackers, chosen):
        step.apply(turns.end_turn(step.fight))


@button(
    "strike",
    read=lambda turn, after, character, seat, arrival, member: {
        "after": after,
        "named": (character, seat, arrival, member),
    },
)
@command(may=OWNER)
def strike(step: Step, *, after: int, named: tuple[int, ...]) -> None:
    """Makes the usual attack at once, if it is still the one that its button names."""
    seat, attackers = _attackers(step, None, is_for_the_turn=True)
    _check_not_made(seat, after)
    usual = usual_attack.find(step.fight)
    if usual is None or usual.only.numbers != named:
        raise Refusal(
            "The fight has changed since that button was drawn, so nothing was rolled. Press Attack."
        )
    target: list[Ref | str] = [*usual.targets, *filter(None, [usual.aim])]
    ends_turn = usual_attack.ends_turn(step.fight, attackers[0])
    attack(step, target=target, means=usual.means, ends_turn=ends_turn, after=after, is_for_the_turn=True)


def _check_not_made(seat: Seat, after: int | None) -> None:
    if after is not None and after != (seat.last_attack.step if seat.last_attack else 0):
        raise Refusal("That attack has been made already. To attack again, press Attack.")


def _with_numbers_for(step: Step, attackers: list[Fighter], request: AttackRequest) -> list[Fighter]:
    """Asks for any number that a situation needs and a sheet lacks, and returns the attackers with it."""
    wanted = []
    for each in attackers:
        read = attacks.read_request(attacks.rules_for(step.fight, each, request), each, request)
        wanted += [Missing(each.ref, situation.lacks) for situation in read.situations if situation.lacks]
    missing.fill_in(step, wanted)
    return fighters.standing(step.fight, *(each.ref for each in attackers))


def _is_cut_short(step: Step, attackers: Sequence[Fighter], chosen: Sequence[Fighter]) -> bool:
    """Whether its targets fell with attacks still to come, which others could take."""
    fight = step.fight
    return (
        not fighters.standing(fight, *(each.ref for each in chosen))
        and any(turns.actions_left(fight, each) for each in attackers)
        and bool(fighters.standing(fight, *fighters.side(fight, of_foes=not attackers[0].is_hostile)))
    )


def _tell_note(step: Step, note: str | None) -> None:
    if text := names.clean_note(note):
        step.tell(Event(f"“{text}”", players=(step.call.user,)))


def _follow_up(step: Step, attackers: Sequence[Fighter], chosen: Sequence[Fighter]) -> None:
    step.doers += [each.character for each in attackers]
    for swing in step.fight.swings:
        if swing.step == step.call.id:
            step.note_roll(swing.roll)
    hit_points.offer_to_fell(step, [each.ref for each in chosen])


def _attackers(step: Step, name: Named | None, *, is_for_the_turn: bool) -> tuple[Seat, list[Fighter]]:
    fight, acting = step.fight, step.fight.acting
    if name is not None:
        refs = targets.refs_of(step, name)
    elif is_for_the_turn or (acting and who.may_play(step, acting)):
        refs = fighters.refs_of(turns.acting_seat(fight))
    else:
        try:
            refs = [Ref(who.meant_character(step, None).id)]
        except Ask as ask:
            raise who.which(
                [replace(a, arguments={"name": Ref(a.arguments["character"])}) for a in ask.question.answers]
            ) from None
    seats = [fighters.seat_of(fight, ref) for ref in refs]
    seat = seats[0]
    if seat is None or any(other != seat for other in seats):
        raise Refusal("An attack comes from one seat in this fight. Use /join, or name one seat's members.")
    seat = acting if acting and acting.head == seat.head else seat
    who.require_seat(step, seat, f"That is {fight.whose(seat)} attack. Wait for your turn, or use /attack.")
    up = fighters.standing(fight, *refs)
    if not (attackers := [each for each in up if each.foe or who.may_use(step, each.characters[0])]):
        first = fighters.name_of(fight, refs[0])
        raise Refusal(f"{first} is down, or is not yours. Use /heal first, or ask the GM.")
    if not (able := [each for each in attackers if not marking.why_cannot_act(fight, each.ref)]):
        raise Refusal(f"{attackers[0].name} {marking.why_cannot_act(fight, attackers[0].ref)}")
    return seat, able


def _ready_attackers(step: Step, attackers: list[Fighter], *, is_tap: bool, is_sure: bool) -> list[Fighter]:
    """Leaves out the hindered, and for a tap those with no action left. If that is all of them, it asks."""
    fight = step.fight
    hindered = {each.name: word for each in attackers if (word := turns.hindrance(fight, each))}
    free = [each for each in attackers if each.name not in hindered]
    why = next(iter(hindered.values()), "")
    if free and hindered:
        left_out = [c for each in attackers if each not in free for c in each.characters]
        step.tell(event(f"{why}, and left out: {names.listed(hindered)}.", *left_out))
    ready = [each for each in free if not is_tap or turns.actions_left(fight, each)]
    if ready or is_sure:
        return ready or free or attackers
    whom = names.listed(each.name for each in free or attackers)
    text = f"No action is left this turn for {whom}." if free else f"{why}: {whom}."
    sure = Answer("Attack anyway", {"is_sure": True})
    raise Ask(Question(f"{text} Attack anyway?", (sure, CANCEL), turn=step.channel.turn))


def _targets(step: Step, target: str | list[Ref | str]) -> tuple[list[Ref], str]:
    """Returns those named, and the aim, such as "at random", if one was given."""
    aims = {aim.casefold().removeprefix("at "): aim for aim in attacks.aims(step.fight)}
    if isinstance(target, str):
        aim = aims.get(names.tidy(target).casefold().removeprefix("at "), "")
        is_a_name = names.exact_matches(target, targets.by_name(step))
        return ([], aim) if aim and not is_a_name else (targets.refs_of(step, target), "")
    picked = [each for each in target if each in aims.values()]
    if len(picked) > 1:
        raise Refusal(f"Pick {names.listed(map(str, picked), 'or')}, not both.")
    refs = targets.refs_of(step, [each for each in target if isinstance(each, Ref)])
    return refs, str(picked[0]) if picked else ""


def _standing_targets(step: Step, attackers: Sequence[Fighter], refs: Sequence[Ref]) -> list[Fighter]:
    fight = step.fight
    among = refs or fighters.side(fight, of_foes=not attackers[0].is_hostile)
    if absent := [ref for ref in among if not fighters.seat_of(fight, ref)]:
        name = fighters.name_of(fight, absent[0])
        raise Refusal(f"{name} has no seat in this fight. Pick someone who has.")
    own = {each.ref for each in attackers}
    if not (chosen := [each for each in fighters.standing(fight, *among) if each.ref not in own]):
        raise Refusal("That target is down already, or is the attacker, so nothing was rolled. Pick another.")
    return chosen


def _menu_choice(step: Step, attackers: Sequence[Fighter], request: AttackRequest) -> str:
    """Returns the menu's choice that the request names, to fill the next form in."""
    menus = (rules.choices(step.scene, attackers[0]) for rules in step.game.attack_rules)
    choices = [(means, means) for menu in menus for means in menu]
    found = names.exact_matches(request.using, choices) or (
        request.using and names.partial_matches(request.using, choices)
    )
    return found[0][1] if found else ""


def _trap_rules(step: Step, name: Named | None, means: str | None) -> AttackRules | None:
    """Returns the rules for a trap, if the attacker is "trap" or a GM attacks with no round under way."""
    rules = next((rules for rules in step.game.attack_rules if rules.has_traps), None)
    is_named = isinstance(name, str) and name.strip().casefold() == TRAP
    if is_named and not any(known.casefold() == TRAP for known, _ in targets.by_name(step)):
        if rules is None:
            raise not_in_this_game(step, "trap attacks: roll for the trap, and use /damage")
        return rules
    is_between_fights = step.encounter is None or step.encounter.is_lobby
    return rules if name is None and means and is_between_fights and who.is_gm(step) else None


def _spring_trap(step: Step, rules: AttackRules, target: Named | None, request: AttackRequest) -> None:
    step.require_gm("spring a trap")
    if not target or not request.using:
        raise Refusal("A trap needs a target and an attack, such as with:Spear trap +5 (1d8).")
    refs = targets.refs_of(step, target)
    if not (victims := [each for each in targets.fighters_of(step, refs) if not each.is_down]):
        raise Refusal("That target is down already, so nothing was rolled. Pick another.")
    if defence := rules.trap_defence(request):
        lacking = [each for each in victims if each.character and not defence.get(each.holder)]
        missing.fill_in(step, [Missing(each.ref, defence) for each in lacking], {"target": refs})
    step.apply(rules.spring_trap(step.scene, step.call.id, [each.ref for each in victims], request, step.die))
    hit_points.offer_to_fell(step, refs)
    _hide_what_was_typed(step)


def _hide_what_was_typed(step: Step) -> None:
    step.reply.is_discreet = True
    step.reply.private_lines.append("What you typed is hidden from the players.")
