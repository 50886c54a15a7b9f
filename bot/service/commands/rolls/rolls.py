"""Rolling dice, typed or from the Roll form, at a table or without one."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.rules import dice
from bot.rules.dice.terms import dice_in, pool_text
from bot.rules.game import fighters
from bot.rules.game.fighters import Fighter
from bot.rules.game.game import Typed
from bot.rules.game.open_rolls import LoneRoll
from bot.rules.game.parts import Button
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Seat
from bot.rules.model.foes import Foe
from bot.rules.model.marks import Ref
from bot.rules.model.rolls import Roll
from bot.rules.names import clean_note, exact_matches, shortened, tidy
from bot.rules.play import calls, modifiers
from bot.rules.refusal import Refusal
from bot.service.commands.common import missing, targets, who
from bot.service.commands.common.missing import Missing
from bot.service.commands.rolls import lone_rolls
from bot.service.outcome import Rolled
from bot.service.questions import MAX_ANSWERS, Answer, Ask, Field, Question
from bot.service.registry import ANYONE, button, command, name_of
from bot.service.step import Step
from bot.storage import tables

_UNDER = re.compile(r"^\s*(?:under|<=|≤)\s*(?=[0-9(]|d[0-9%])", re.IGNORECASE)


@command(may=ANYONE)
def roll(
    step: Step,
    *,
    pool: str = "",
    vs: str | None = None,
    character: str | int | None = None,
    note: str | None = None,
    private: bool = False,
    picked: str = "",
    options: Typed | None = None,
    is_check: bool = False,
) -> None:
    """Rolls dice. `picked` is from the form's menu; typed dice take its place, and a bonus adds to it.

    `options` are the answers to the game's `roll_prompts`. `is_check` is as for `throw`.
    """
    bonus = ""
    if picked and (not pool.strip() or pool.lower().lstrip().startswith(("+", "-", "−", "adv", "dis"))):
        pool, bonus = picked, f" {pool}"
    named = {name: pool for each in who.at_hand(step) for name, pool in step.game.named_pools(each).items()}
    pool = dice.with_usual_dice(pool, named)
    if character is not None or _takes_a_character(step, pool, named):
        roller: Character | None = who.own_character(step, character)
    else:  # plain dice need no character, so nobody is asked for one
        roller = None if _is_for_the_foes(step) else who.obvious_character(step)
    if step.maybe_table and _throw_own_notation(step, roller, pool, vs, note, private=private):
        return
    if roller:
        roller, pool = _spell_out(step, roller, pool)
    request = _read(step, pool + bonus, step.game.named_pools(roller) if roller else named)
    if roller and options:
        request = replace(request, pool=_with_options(step, roller, request.pool, options))
    throw(step, roller, request, vs, note, private=private, is_check=is_check)


@button("roll-as", read=lambda id_: {"character": id_ or None})
@button("roll")
@command(may=ANYONE)
def by_form(step: Step, *, character: int | None = None) -> None:
    """Opens the form behind a Roll button. A sheet's is for its own character."""
    roller = who.own_character(step, character) if character else None
    usual = step.game.notation.usual
    is_readable = roller or who.at_hand(step) or step.game.notation.has_own_dice or not dice.has_names(usual)
    dice_field = Field("pool", "Dice", hint="/help dice has the notation", value=usual if is_readable else "")
    fields = (
        *(_from_the_sheet(step, usual, roller) or [dice_field]),
        Field("vs", "Against", hint="A number, dice, a foe or a character", is_required=False),
        Field("private", "Only I see it", "yes or no"),
    )
    title, settled = (f"Roll: {roller.name}", {"character": roller.id}) if roller else ("Roll", {})
    raise Ask(Question(title, fields=fields, command=name_of(roll)), settled)


def throw(
    step: Step,
    roller: Character | None,
    request: dice.Request,
    vs: str | None,
    note: str | None,
    *,
    private: bool = False,
    is_check: bool = False,
) -> None:
    """Throws the common notation. A check is against something, even with no `vs`, and deals no damage."""
    _check_has_dice(request.pool)
    is_check = is_check or _opponent(step, vs) is not None
    under = is_roll_under(vs)
    against, foe = _opposition(step, _UNDER.sub("", vs or ""), request.pool, private=private)
    found = _modifiers_on(step, _fighter_for(step, roller), request.pool, has_target=is_check or bool(vs))
    pool = (found.for_rolling_under() if under else found).added_to(request.pool)
    throws = [dice.throw(pool, step.die) for _ in range(request.times)]
    blank = _blank_roll(step, roller, against, foe, private=private)
    rolls = [replace(blank, throw=each, is_under=under, is_amount=not is_check) for each in throws]
    announce(step, roller, rolls, request.comment, note, request.remarks)
    _challenge(step, roller, vs, pool_text(request.pool))


def announce(
    step: Step,
    roller: Character | None,
    rolls: Sequence[Roll],
    comment: str,
    note: str | None,
    remarks: tuple[str, ...] = (),
) -> None:
    words = ": ".join(filter(None, (shortened(comment, 100), clean_note(note))))
    foe = _foe_in_hand(step)
    name = roller.name if roller else step.fight.name(foe) if foe else step.call.user_name
    buttons: tuple[Button, ...] = ()
    if step.maybe_table and len(rolls) == 1:
        number = len(lone_rolls.made_by(step, step.call.id))
        is_secret = rolls[0].private and not who.is_roller(step, rolls[0])
        lone = LoneRoll(step=step.call.id, number=number, roll=rolls[0], at=step.now, is_secret=is_secret)
        lone_rolls.keep(step, lone)
        buttons = lone_rolls.buttons_under(step, lone)
    step.reply.rolled = Rolled(step.call.id, name, tuple(rolls), step.maybe_game, words, remarks, buttons)
    step.note_roll(rolls[0])
    step.doers += [roller] if roller or rolls[0].is_foes else who.characters_of(step, rolls[0].player)


def is_roll_under(vs: str | None) -> bool:
    return bool(vs and _UNDER.match(vs))


def pool_of(step: Step, roller: Character, text: str) -> dice.Pool:
    """Returns what the character would roll, or nothing if their sheet must first be asked for a number."""
    request = _request_of(step, roller, text)
    return request.pool if request else ()


def check_can_call(step: Step, roller: Character, text: str, vs: str | None) -> None:
    """Refuses what the character could not roll once, so that nobody is left owing it. No die is thrown."""
    if _opponent(step, vs):
        raise Refusal("An opposed roll is between two. Name one character to roll, and one in vs.")
    own: list[Roll] = []
    if len(text) <= dice.MAX_TEXT and not is_roll_under(vs):
        against = dice.Throw(()) if vs else None
        blank, fighter = Roll(roller.player, roller.id, dice.Throw(()), against), _fighter(step, roller)
        own, _ = step.game.notation.throw(tidy(text), blank, fighter, step.scene, lambda sides: 1)
    request = None if own else _request_of(step, roller, text)
    if len(own) > 1 or (request and request.times > 1):
        raise Refusal("A roll that is called for is made once. Leave out the repeats.")
    if request:
        _check_has_dice(request.pool)
    _opposition(step, _UNDER.sub("", vs or ""), request.pool if request else (), private=False)


def _request_of(step: Step, roller: Character, text: str) -> dice.Request | None:
    named, notation = step.game.named_pools(roller), step.game.notation
    if len(text) > dice.MAX_TEXT:
        return dice.read_request(text)
    text = dice.with_usual_dice(text, named)
    if notation.lacking(text, roller) and not _is_readable(text, named):
        return None
    return _read(step, notation.spelt_out(text, roller), named)


def _check_has_dice(pool: dice.Pool) -> None:
    if not dice_in(pool):
        raise Refusal(f"That has no die to roll. Add one, as in d20 + {shortened(pool_text(pool), 60)}.")


def _with_options(step: Step, roller: Character, pool: dice.Pool, options: Typed) -> dice.Pool:
    for part in step.game.parts:
        scene, pool = part.add_to_roll(step.scene, _fighter(step, roller), pool, options)
        step.apply(scene)
    return pool


def _fighter(step: Step, character: Character) -> Fighter:
    return fighters.named_by(step.scene, Ref(character.id))[0]


def _challenge(step: Step, roller: Character | None, vs: str | None, rolled: str) -> None:
    """Asks the character whom `vs` names, if it names one, to oppose the roll that has just been made."""
    if (opponent := _opponent(step, vs)) is None:
        return
    if roller is None:
        step.require_gm("roll against a character without one of their own", makes_gm=False)
    lone = step.lone_roll(step.call.id)
    if lone is None or lone.roll.private or (roller and roller.id == opponent.id):
        raise Refusal("An opposed roll is one roll, in the open, against someone else. Nothing was rolled.")
    if opponent.benched or step.game.is_down(opponent):
        raise Refusal(f"{opponent.name} is down or benched, and can't oppose a roll. Put a number in vs.")
    scene = calls.challenge(step.scene, lone, opponent, rolled)
    step.reply.after_roll += scene.events
    step.apply(replace(scene, events=()))


def _opponent(step: Step, vs: str | None) -> Character | None:
    """Returns the character whom `vs` names, unless it is dice."""
    if not vs or step.maybe_table is None or is_roll_under(vs) or _is_readable(vs, {}):
        return None
    with suppress(Refusal):
        ref, *others = targets.refs_of(step, vs)
        return None if others else step.party.get(ref.character)
    return None


def _modifiers_on(
    step: Step, roller: Fighter | None, pool: dice.Pool, *, has_target: bool
) -> modifiers.Modifiers:
    if roller is None:
        return modifiers.Modifiers()
    subjects = [
        each
        for part in step.game.parts
        for each in part.subjects_of(pool, roller.holder, has_target=has_target)
    ]
    return modifiers.on_roll(step.scene, roller, subjects)


def _read(step: Step, text: str, named: Mapping[str, dice.Pool]) -> dice.Request:
    """Reads the common notation. Where the game has its own too, a refusal says so."""
    try:
        return dice.read_request(text, named)
    except Refusal as refusal:
        if step.maybe_game is None or not step.game.notation.has_own_dice:
            raise
        raise Refusal(f"{refusal} This game's own rolls look like {step.game.notation.usual}.") from None


def _takes_a_character(step: Step, text: str, named: Mapping[str, dice.Pool]) -> bool:
    """Whether it matters whose roll this is, so that a caller with several is asked."""
    if not who.at_hand(step):
        return _is_on_a_sheet(step, text)
    is_marked = any(mark.adjustments for c in who.at_hand(step) for mark in step.scene.marks_on(Ref(c.id)))
    if step.game.notation.needs_roller(tidy(text)) or (is_marked and step.game.notation.has_own_dice):
        return not _is_for_the_foes(step)
    return not step.game.notation.has_own_dice and dice.has_names(text, named)


def _spell_out(step: Step, roller: Character, text: str) -> tuple[Character, str]:
    if len(text) > dice.MAX_TEXT:
        return roller, text
    lacking = [Missing(Ref(roller.id), field) for field in step.game.notation.lacking(text, roller)]
    if lacking and not _is_readable(text, step.game.named_pools(roller)):
        missing.fill_in(step, lacking, {"character": roller.id})
        roller = step.party[roller.id]
    return roller, step.game.notation.spelt_out(text, roller)


def _is_on_a_sheet(step: Step, text: str) -> bool:
    """Whether a GM's roll names a number of the party's, so that it must be someone's."""
    if step.maybe_table is None or not who.is_gm(step) or _is_readable(text, {}):
        return False
    listed = (each for each in who.active_party(step) if step.game.notation.menu(each))
    return any(_is_readable(text, step.game.named_pools(each)) for each in listed)


def _is_readable(text: str, named: Mapping[str, dice.Pool]) -> bool:
    with suppress(Refusal):
        return bool(dice.read_request(text, named))
    return False


def _throw_own_notation(
    step: Step, roller: Character | None, text: str, vs: str | None, note: str | None, *, private: bool
) -> bool:
    """Throws and announces text in the game's own notation, and returns whether it was."""
    if len(text) > dice.MAX_TEXT or not step.game.notation.has_own_dice or is_roll_under(vs):
        return False
    against, foe = _opposition(step, vs, (), private=private)
    blank = _blank_roll(step, roller, against, foe, private=private)
    fighter = _fighter_for(step, roller)
    own, comment = step.game.notation.throw(tidy(text), blank, fighter, step.scene, step.die)
    if own:
        dice.check_for_dice("" if "#" in text else comment)
        announce(step, roller, own, comment, note)
        _challenge(step, roller, vs, text)
    return bool(own)


def _fighter_for(step: Step, roller: Character | None) -> Fighter | None:
    """Returns the roller or, for a foe's roll, the first of the acting group who is up."""
    if roller:
        return fighters.one(step.scene, Ref(roller.id))
    if (seat := _foe_in_hand(step)) is None:
        return None
    group = fighters.foe_ref(seat)
    return next(iter(fighters.standing(step.scene, group)), None) or fighters.one(step.scene, group)


def _blank_roll(step: Step, roller: Character | None, against: dice.Pool, foe: str, *, private: bool) -> Roll:
    """Returns a roll without its own dice. The opposition's are thrown here."""
    player, character = (roller.player, roller.id) if roller else (step.call.user, None)
    opposed = dice.throw(against, step.die) if against else None
    is_foes = roller is None and _is_for_the_foes(step)
    return Roll(player, character, dice.Throw(()), against=opposed, foe=foe, private=private, is_foes=is_foes)


def _opposition(step: Step, vs: str | None, pool: dice.Pool, *, private: bool) -> tuple[dice.Pool, str]:
    """Reads `vs` as dice, or as what a foe sets against this roll, with that foe's name.

    A character sets nothing against it yet, and is asked to roll.
    """
    if not vs or _opponent(step, vs):
        return (), ""
    try:
        return dice.read_pool(vs), ""
    except Refusal as unreadable:
        if step.maybe_table is None:
            raise
        if (foe := _seated_foe(step, vs) or _prepared_foe(step, vs)) is None:
            raise Refusal(f"{unreadable} Or give a number, or name a foe or a character.") from None
    if private and not who.is_gm(step):  # or a few rolls would find its number unseen
        raise Refusal("Only a GM can roll against a foe in private. Roll in the open, or put a number in vs.")
    # Last first: at a table that plays both, a pool is opposed by a pool and anything else by AC.
    for rules in reversed(step.game.attack_rules):
        if against := rules.opposition(step.scene, foe, pool):
            return against, foe.name
    or_attack = ", or use Attack" if step.game.attack_rules else ""
    raise Refusal(f"{foe.name} has no defence against that roll. Put a number in vs{or_attack}.")


def _seated_foe(step: Step, vs: str) -> Fighter | None:
    with suppress(Refusal):
        return targets.fighters_of(step, targets.foes_of(step, vs))[0]
    return None


def _prepared_foe(step: Step, vs: str) -> Fighter | None:
    """Finds a prepared foe by its own name, or its set's. Only a GM may name one, if only in a call."""
    is_called = any(isinstance(each, calls.CalledRoll) and each.vs == vs for each in step.owed)
    sets = tables.load_prepared(step.connection, step.table.id) if is_called or who.is_gm(step) else []
    known = [(foe.name, foe) for each in sets for foe in each.sheets]
    known += [(each.name, each.sheets[0]) for each in sets if len(each.sheets) == 1]
    if not (found := [foe for _, foe in exact_matches(vs[:200], known)]):
        return None
    if any(other.sheets != found[0].sheets for other in found):
        raise Refusal(f"Several prepared foes are called {found[0].name}. Put its dice or number in vs.")
    foe = Foe(found[0].name, sheets=found[0].sheets)
    return Fighter(Ref(member=0), foe.name, foe, foe.tracks(0), is_down=False)


def _is_for_the_foes(step: Step) -> bool:
    """Whether the caller runs the foe or ally that is up, or is a GM with no character in the party."""
    if step.maybe_table is None:
        return False
    return bool(_foe_in_hand(step)) or (who.is_gm(step) and bool(step.party) and not who.at_hand(step))


def _foe_in_hand(step: Step) -> Seat | None:
    """Returns the seat of the foe or ally that is up, if the caller runs it."""
    acting = step.fight.acting if step.maybe_table and step.encounter else None
    return acting if acting and acting.foe and who.may_play(step, acting) else None


def _from_the_sheet(step: Step, usual: str, roller: Character | None) -> list[Field]:
    """Builds a menu of the caller's own numbers, if any, which opens on the last that they rolled."""
    obvious = roller or who.obvious_character(step)
    own = [obvious] if obvious else who.likeliest(step, who.at_hand(step))
    pools = {name: pool for each in own for name, pool in step.game.notation.menu(each).items()}
    if not pools or (roller is None and _is_for_the_foes(step)):
        return []
    by_label = {pool[-1].label: name for name, pool in pools.items() if pool[-1].label.startswith(name)}
    plain = (each.roll for each in lone_rolls.recent_rolls(step, own[0].player) if type(each) is LoneRoll)
    ends = (part.term.label for roll in plain for part in roll.throw.parts[1:2])
    last = next((by_label[label] for label in ends if label in by_label), None)
    listed = [name for at, name in enumerate(pools) if at < MAX_ANSWERS - 2 or name == last]
    just_dice = [] if dice.has_names(usual) else [Answer(f"Just a {usual}", {"picked": usual})]
    place = len(just_dice) + listed.index(last) if last else 0
    answers = (
        *just_dice,
        *(Answer(name, {"picked": name}, _bonus_of(pools[name]) if len(own) == 1 else "") for name in listed),
    )
    note = "Not all of them fit here. Any can be typed below." if len(listed) < len(pools) else ""
    return [
        Field("picked", "Roll", value=str(place), answers=answers, note=note),
        Field("pool", "Dice instead, or a bonus", hint="2d6, or +2", is_required=False),
    ]


def _bonus_of(pool: dice.Pool) -> str:
    low, high = dice.bounds(pool)
    return f"{low:+}" if low == high else ""
