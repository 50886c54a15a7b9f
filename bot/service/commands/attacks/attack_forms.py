"""The attack form, filled in so that the usual attack is a tap and Submit."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.rules.game import fighters
from bot.rules.game.adjustments import describe
from bot.rules.game.combat import AttackRequest
from bot.rules.game.fields import Prompt
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.model.encounter import LastAttack, Seat
from bot.rules.model.marks import Ref
from bot.rules.names import capitalised
from bot.rules.play import attacks, turns, usual_attack
from bot.rules.refusal import Refusal
from bot.service.commands.common import targets, who
from bot.service.questions import MAX_ANSWERS, MAX_FIELDS, YES, Answer, Field, Question, field_for, too_many
from bot.service.step import Step

Picks = Mapping[str, list[tuple[int, str]]]
"""From the menus of a shared seat: by a prompt's key, each character's id and choice."""


def by_character(step: Step, picks: Picks) -> dict[int, dict[str, str]]:
    own: dict[int, dict[str, str]] = {}
    for key, picked in picks.items():
        for character, choice in picked:
            if own.setdefault(character, {}).setdefault(key, choice) != choice:
                name = who.find_character(step, character).name
                raise Refusal(f"Two choices of {key} are picked for {name}. Pick one for each.")
    return own


def usual_choice(fight: Fight, attackers: Sequence[Fighter], last: LastAttack | None) -> str:
    """Returns the last attack's choice, if all these attackers still have it. Else the rules choose."""
    return last.means if last and last.means in _choices(fight, attackers) else ""


def attack_form(
    step: Step,
    seat: Seat,
    attackers: Sequence[Fighter],
    request: AttackRequest,
    refs: Sequence[Ref],
    aim: str,
) -> Question:
    fight, choices = step.fight, _choices(step.fight, attackers)
    fields = [_target_menu(fight, seat, attackers, refs, aim)]
    is_written_out = bool(request.using) and request.using not in choices
    if choices and not is_written_out:
        answers = tuple(Answer(label, {"means": means}) for means, label in choices.items())
        place = list(choices).index(request.using) if request.using else 0
        fields.append(Field("means", "With", value=str(place), answers=answers))
    prompts = [p for p in _prompts(fight, attackers) if not (p.stands_for_choice and is_written_out)]
    ending = []
    if who.is_gm(step) and seat.id == fight.encounter.acting:
        is_usual = usual_attack.ends_turn(fight, attackers[0])
        ending = [Field("ends_turn", "End the turn too", "yes or no", value=YES if is_usual else "")]
    fields += _shared_menus(fight, attackers) if len(attackers) > 1 else []
    spare: list[Field] = []
    for prompt in prompts:
        field = field_for(replace(prompt, default=request.text(prompt.key) or prompt.default), into="options")
        field = replace(field, is_required=prompt.stands_for_choice and not choices)
        (spare if prompt.is_spare else fields).append(field)
    # The bonus stays longest, as it takes the others in words.
    spare[1:1] = _situation_menu(fight, attackers)
    fields += spare[: max(0, MAX_FIELDS - len(fields) - len(ending))]
    title = f"Attack: {attackers[0].name if len(attackers) == 1 else fight.name(seat)}"
    return Question(title, fields=(*fields, *ending)[:MAX_FIELDS], turn=step.channel.turn)


def _choices(fight: Fight, attackers: Sequence[Fighter]) -> dict[str, str]:
    """Returns the choices that all of them have. Several characters may also each use their own weapon."""
    first, *others = [
        {m: label for rules in fight.game.attack_rules for m, label in rules.choices(fight, each).items()}
        for each in attackers
    ]
    shared = {
        means: label if all(o[means] == label for o in others) else means
        for means, label in first.items()
        if all(means in o for o in others)
    }
    has_own = bool(others) and all(each.character and attacks.is_armed(fight, each) for each in attackers)
    return {"": "Each their own weapon", **shared} if has_own else shared


def _prompts(fight: Fight, attackers: Sequence[Fighter]) -> list[Prompt]:
    """Returns the form's prompts, which for several attackers leave out the menus."""
    every = (p for each in attackers for rules in fight.game.attack_rules for p in rules.prompts(each))
    prompts = [p for p in {p.key: p for p in every}.values() if len(attackers) == 1 or not p.choices]
    return sorted(prompts, key=lambda p: p.is_spare)


def _situation_menu(fight: Fight, attackers: Sequence[Fighter]) -> list[Field]:
    first, *others = [
        {each.name: each for rules in fight.game.attack_rules for each in rules.situations(attacker)}
        for attacker in attackers
    ]
    answers = tuple(
        Answer(capitalised(name), {"situations": name}, describe(each.adjustments, fight.game.subjects))
        for name, each in first.items()
        if all(name in other for other in others)
    )
    menu = Field(
        "situations", "Situation", hint="None", is_required=False, answers=answers, takes_several=True
    )
    return [menu] if answers else []


def _shared_menus(fight: Fight, attackers: Sequence[Fighter]) -> list[Field]:
    """Builds menus, such as of qualities, that hold each character's own choices by name."""
    menus: dict[tuple[str, str], list[Answer]] = {}
    for each, rules in itertools.product(attackers, fight.game.attack_rules):
        for prompt in rules.prompts(each) if each.character else ():
            menus.setdefault((prompt.key, prompt.shared_label or prompt.label), []).extend(
                Answer(f"{each.name}: {choice}", {prompt.key: (each.ref.character, choice)})
                for choice in prompt.choices
                if choice != prompt.default
            )
    return [
        Field(
            key,
            label,
            hint="None",
            is_required=False,
            answers=tuple(answers[:MAX_ANSWERS]),
            takes_several=True,
            into="own",
            note=too_many(answers, "/attack can name one in who.") or "At most one pick for each character.",
        )
        for (key, label), answers in menus.items()
        if answers
    ]


def _target_menu(
    fight: Fight, seat: Seat, attackers: Sequence[Fighter], refs: Sequence[Ref], aim: str
) -> Field:
    if not refs and not aim and seat.last_attack:
        refs, aim = seat.last_attack.targets, seat.last_attack.aim
    opponents = fighters.standing(fight, *fighters.side(fight, of_foes=not seat.is_hostile))
    offered = list({each.ref: each for each in (*opponents, *fighters.standing(fight, *refs))}.values())
    if not offered:
        raise Refusal("No opponent is left standing. The GM can add foes, and /attack can target anyone.")
    is_many = len(attackers) > 1 or len(turns.next_actions(fight, attackers[0], at_once=bool(seat.foe))) > 1
    is_many = is_many or _can_strike_twice(fight, attackers[0])
    aims = [attacks.AT_RANDOM] if is_many else []
    if seat.is_hostile:
        aims = attacks.aims(fight)
    chosen = _still_up(fight, refs, is_many=is_many)
    if not chosen and not aim:
        aim = attacks.AT_RANDOM if seat.is_hostile and len(offered) > 1 else ""
        chosen = [] if aim else _still_up(fight, [offered[0].ref.group], is_many=is_many)
    first = [Answer(capitalised(each), {"target": each}) for each in aims if len(offered) > 1]
    if not first and not chosen:
        chosen = [offered[0].ref]
    label = "Targets; the attacks are spread over them" if is_many else "Target"
    return targets.menu(fight, "target", label, offered, [*chosen, aim], first=first, several=is_many)


def _can_strike_twice(fight: Fight, attacker: Fighter) -> bool:
    return any(
        len(rules.blows(attacker, AttackRequest(means))) > 1
        for rules in fight.game.attack_rules
        for means in rules.choices(fight, attacker)
    )


def _still_up(fight: Fight, refs: Sequence[Ref], *, is_many: bool) -> list[Ref]:
    """Returns those who are still up or, if they have all fallen, the next of their group."""
    for candidates in (refs, [ref.group for ref in refs]):
        found = [(ref, up) for ref in candidates if (up := fighters.standing(fight, ref))]
        if found:
            return [ref if is_many and len(up) > 1 else up[0].ref for ref, up in found]
    return []
