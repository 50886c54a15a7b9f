"""Calling for saves: typed, from the GM's panel, or filled in from a hit, a breath or a spell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games.dcc import burning, effects, saves
from bot.games.dcc.effects import Effect, SaveSuggestion
from bot.games.dcc.fields import SAVE_FIELDS
from bot.games.dcc.saves import SAVING_THROWS, Stakes
from bot.games.dcc.scores import SCORE_TRACKS
from bot.games.dcc.sheet import SAVE_NAMES, Save, sheet_of
from bot.rules import dice, names
from bot.rules.game import fighters
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import Id, LoneRoll
from bot.rules.model.characters import Character
from bot.rules.model.events import event
from bot.rules.model.holders import HP
from bot.rules.model.marks import MAX_ROUNDS, Ref
from bot.rules.model.rolls import Roll
from bot.rules.play import marking, owing, turns
from bot.rules.refusal import Refusal, within
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import missing, owed, suggestions, targets, who
from bot.service.commands.common.missing import Missing
from bot.service.commands.common.tables import require_part
from bot.service.commands.common.targets import Named
from bot.service.commands.dcc.spells import own_spell
from bot.service.commands.rolls import lone_rolls, rolls
from bot.service.questions import MAX_FIELDS, Answer, Ask, Field, Question
from bot.service.registry import OWNER, button, command, gm
from bot.service.step import Step

_MARK = re.compile(
    r"""
    (?P<text> .*? ) ,?
    (?: \ until\ (?P<until> rest|cured )  # poisoned until cured
      | \ (?:for\ )? (?P<rounds> [0-9]{1,4} | [0-9]?d[0-9]{1,2} ) \ rounds? )?  # asleep for 1d4 rounds
    (?P<skips> ,?\ (?:and\ )? (?:loses?|losing|skips?) \ turns )?
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Call:
    """A save as it was typed, or as its form came back."""

    who: Named
    kind: Save
    dc: int = 0
    damage: str = ""
    halves: bool = True
    mark: str = ""


@command(may=OWNER)
def save(step: Step, *, call: Call) -> None:
    require_part(step, SAVING_THROWS)
    savers = _savers(step, call)
    for each in savers:
        who.require_control(step, each, "call a save for foes")
    _roll(step, call, savers, shows_dice=True)


@button("save")
@command(may=gm("call a save for others"))
def by_form(step: Step, *, call: Call | None = None) -> None:
    require_part(step, SAVING_THROWS)
    if call is None:
        raise _form(step, "Save", SaveSuggestion(), targets.party(step))
    _roll(step, call, _savers(step, call))


@button("save-attack", read=lambda seat, arrival: {"foe": Ref(0, seat, arrival)})
@command(may=gm("play the foes"))
def for_attack(step: Step, *, foe: Ref, weapon: str | None = None, call: Call | None = None) -> None:
    """Calls a save against the acting foe's attack that has no bonus. It takes one member's action."""
    require_part(step, SAVING_THROWS)
    fight, seat = step.fight, fighters.seat_of(step.fight, foe)
    special = [each for each in saves.special_attacks(fight) if weapon in (None, each.name)]
    ready = [each for each in fighters.standing(fight, foe) if turns.actions_left(fight, each)]
    if not (seat and fight.acting and fight.acting.head == seat.head and special and ready):
        raise Refusal(
            "That foe has no such attack left this turn, so nothing was rolled. /save calls any save."
        )
    if len({each.name for each in special}) > 1:
        answers = [Answer(each.name, {"weapon": each.name}) for each in special]
        raise who.which(answers, "Which attack?", turn=step.channel.turn)
    if call is None:
        filled_in = effects.suggest_save(effects.effect_text(special[0], seat.foe), special[0].damage)
        raise _form(
            step, f"Save against {special[0].name}", filled_in, targets.party(step), turn=step.channel.turn
        )
    step.apply(turns.use_actions(fight, [(ready[0], 1)]))
    _roll(step, call, _savers(step, call), opening=f"{ready[0].name} uses {special[0].name}. ")
    step.doers.append(None)


@button("save-effect", read=lambda step, number: {"effect": (step, number)})
@command(may=gm("call a save for others"))
def for_effect(step: Step, *, effect: Id, call: Call | None = None) -> None:
    hits = _hits(step, effect)
    weapon = hits[0].weapon
    if call is None:
        filled_in = effects.suggest_save(hits[0].text, hits[0].damage)
        raise _form(step, f"Save against {weapon}", filled_in, [each.target for each in hits])
    step.apply(step.scene.without_owed(*(each.id for each in hits)))
    _roll(step, call, _savers(step, call), against=weapon)


@button("no-save", read=lambda step, number: {"effect": (step, number)})
@command(may=gm("waive a save"))
def waive(step: Step, *, effect: Id) -> None:
    hits = _hits(step, effect)
    step.tell(owing.owed_event(step.scene, f"No save is called for against {hits[0].weapon}.", hits))
    step.apply(step.scene.without_owed(*(each.id for each in hits)))


@button("save-spell", "on_roll")
@command(may=OWNER)
def for_spell(step: Step, *, on_roll: int, call: Call | None = None) -> None:
    """Calls a save against a spell. Its DC is the check's total now, so no more Luck goes on that."""
    check, caster = own_spell(step, on_roll)
    if call is None:
        foes = fighters.standing(step.scene, *fighters.side(step.scene, of_foes=True))
        chosen = [each.ref for each in foes[:1]]
        title = f"Save against {check.spell}, DC {check.roll.total}"
        raise _form(step, title, effects.suggest_for_spell(check.spell), chosen, has_dc=False)
    savers = _savers(step, call)
    for each in savers:
        who.check_may_change(step, each, heals=False)
    lone_rolls.mark_applied(step, check)
    call = replace(call, dc=min(check.roll.total, saves.MAX_DC))
    _roll(step, call, savers, against=check.spell, caster=caster, shows_dice=True)


@button("apply-save", "save")
@command(may=OWNER)
def apply(step: Step, *, save: int) -> None:
    if not (held := saves.waiting_saves(step.scene, save)):
        raise Refusal(owed.ANSWERED)
    if owed.find(step, saves.SaveToApply, held[0].id).is_gms:
        step.require_gm("apply that save")
    for each in held:
        who.require_owner(step, step.party[each.saver.character])
    step.apply(saves.apply_saves(step.scene, save))
    step.reply.built_on.add(save)


def saver_names(step: Step) -> list[str]:
    return suggestions.woundable(step) if who.is_gm(step) else suggestions.usable(step)


def _hits(step: Step, effect: Id) -> list[Effect]:
    """Returns this effect, and the others of the same attack."""
    first, still_open = owed.find(step, Effect, effect), owing.still_open(step.scene)
    return [each for each in still_open if isinstance(each, Effect) and each.together == first.together]


def _savers(step: Step, call: Call) -> list[Fighter]:
    if not (savers := fighters.standing(step.scene, *targets.refs_of(step, call.who))):
        raise Refusal("They are down, so nothing was rolled. Name someone who is up.")
    if len(savers) + len(saves.waiting_saves(step.scene)) > saves.MAX_SAVERS:
        raise Refusal(f"That is over {saves.MAX_SAVERS} saves at once. Apply those that wait, or name fewer.")
    return savers


def _roll(
    step: Step,
    call: Call,
    savers: Sequence[Fighter],
    *,
    opening: str = "",
    against: str = "",
    caster: Character | None = None,
    shows_dice: bool = False,
) -> None:
    within("A DC", call.dc, 1, saves.MAX_DC)
    stakes, working = _stakes(step, call)
    _ask_for_bonuses(step, call, savers)
    savers = fighters.standing(step.scene, *(each.ref for each in savers))
    made = [(each.ref, saves.roll_for(step.scene, each, call.kind, call.dc, step.die)) for each in savers]
    name = f"{SAVE_NAMES[call.kind]} save{f' against {against}' if against else ''}, DC {call.dc}"
    if not (str(stakes) or opening or against) and len(savers) == 1 and savers[0].character:
        # With nothing to apply it is a roll like any other, and keeps nobody waiting.
        rolls.announce(step, savers[0].character, [made[0][1]], name, None)
        return
    heading = event(": ".join(filter(None, (f"{opening}{name}", str(stakes)))) + ".", *filter(None, [caster]))
    step.tell(replace(heading, working=working if shows_dice else "", is_roll=True))
    is_own = not who.is_gm(step) and caster is None
    step.apply(
        saves.resolve_saves(step.scene, step.call.id, name, made, stakes, is_own=is_own, dealer=caster)
    )
    for _, roll in made:
        step.note_roll(roll)
    if not (stakes.damage or stakes.mark):
        _keep_for_luck(step, [roll for _, roll in made if roll.character and roll.falls_short])
    _follow_up(step, call.kind, savers)


def _keep_for_luck(step: Step, failed: Sequence[Roll]) -> None:
    """Keeps failed saves that have nothing to apply as lone rolls, for which nobody waits."""
    for number, roll in enumerate(failed[: lone_rolls.MAX_OPEN]):
        lone = LoneRoll(step=step.call.id, number=number, roll=roll, at=step.now)
        lone_rolls.keep(step, lone)
        step.reply.buttons += lone_rolls.buttons_under(step, lone)


def _follow_up(step: Step, kind: Save, savers: Sequence[Fighter]) -> None:
    scene = step.scene
    step.reply.buttons += saves.luck_buttons(scene, step.call.id)
    if step.table.rules.pings:
        failed = [each.roll for each in saves.waiting_saves(scene, step.call.id) if each.has_failed]
        step.reply.calls_on += (each.runner for roll in failed for each in burning.burners_for(scene, roll))
    hit_points.offer_to_fell(step, [each.ref for each in savers])
    unknown = [each.foe.name for each in savers if each.foe and kind not in sheet_of(each.foe).saves]
    if unknown and who.is_gm(step):
        them = names.listed(dict.fromkeys(unknown))
        step.reply.private_lines.append(f"No {SAVE_NAMES[kind]} is given for {them}, so +0 was assumed.")


def _ask_for_bonuses(step: Step, call: Call, savers: Sequence[Fighter]) -> None:
    """Asks for the saves that sheets lack, if one form holds them: a whole funnel is not kept waiting."""
    hint = "Such as +1; or empty, to assume one this time"
    unknown = [
        Missing(each.ref, SAVE_FIELDS[call.kind], hint=hint)
        for each in savers
        if each.character and call.kind not in sheet_of(each.holder).saves
    ]
    if len(unknown) <= MAX_FIELDS:
        settled = {"call": replace(call, who=[each.ref for each in savers])}
        missing.fill_in(step, unknown, settled, may_be_empty=True)


def _stakes(step: Step, call: Call) -> tuple[Stakes, str]:
    """Returns what a failure costs, and the working of the damage, which is rolled once for all."""
    stakes, working = Stakes(halves=call.halves), ""
    if text := names.tidy(call.damage):
        amount, _, word = text.rpartition(" ")
        tracks = [name for name in SCORE_TRACKS if len(word) > 2 and name.lower().startswith(word.lower())]
        thrown = dice.throw(dice.read_pool(amount if tracks else text), step.die)
        if not thrown.has_dice and thrown.total < 1:
            raise Refusal("A save's damage is 1 or more. Leave it out for none.")
        stakes = replace(stakes, damage=max(1, thrown.total), track=tracks[0] if tracks else HP)
        working = f"damage {thrown.described(200)}" if thrown.has_dice else ""
    if (text := names.tidy(call.mark)[:200]) and (mark := _MARK.fullmatch(text)):
        stakes = replace(stakes, mark=marking.check_text(mark["text"]), skips=bool(mark["skips"]))
        if mark["until"]:
            stakes = replace(stakes, until="rest" if mark["until"].lower() == "rest" else "cured")
        if mark["rounds"]:
            rounds = dice.throw(dice.read_pool(mark["rounds"]), step.die).total
            stakes = replace(stakes, rounds=within("A mark's number of rounds", rounds, 1, MAX_ROUNDS))
    return stakes, working


def _form(
    step: Step,
    title: str,
    suggested: SaveSuggestion,
    chosen: Sequence[Ref],
    *,
    has_dc: bool = True,
    turn: int | None = None,
) -> Ask:
    scene = step.scene
    foes, party = fighters.side(scene, of_foes=True), targets.party(step)
    everyone = fighters.standing(scene, *chosen, *(party + foes if has_dc else foes + party))
    if not (offered := [each for each in everyone if who.may_change(step, each, heals=False)]):
        raise Refusal("There is nobody up for whom you could call a save. The GM can press it for anyone.")
    kinds = [(kind, halves) for kind in SAVE_NAMES for halves in (True, False)]
    answers = tuple(
        Answer(f"{SAVE_NAMES[kind]}, for {'half' if half else 'no'} damage", {"kind": kind, "halves": half})
        for kind, half in kinds
    )
    examples = "prone; poisoned until cured; asleep for 3 rounds, loses turns"
    fields = (
        targets.menu(scene, "who", "Who", offered, chosen),
        Field("kind", "Save", value=str(kinds.index((suggested.kind, suggested.halves))), answers=answers),
        *([Field("dc", "DC", "number", value=str(suggested.dc or ""))] if has_dc else []),
        Field("damage", "Damage", hint="3d6, or 1d4 Stamina", value=suggested.damage, is_required=False),
        Field("mark", "Mark for those who fail", hint=examples, value=suggested.mark, is_required=False),
    )
    return Ask(Question(title, fields=tuple(replace(each, into="call") for each in fields), turn=turn))
