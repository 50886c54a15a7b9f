"""Casting, and the healing or damage that follows a spell."""

import re
from collections.abc import Mapping

from bot.games.dcc import numbers, spells
from bot.games.dcc.fields import SCORE_FIELDS, SPELL_CHECK, SPELL_LIST
from bot.games.dcc.numbers import MAX_SPELL_LEVEL
from bot.games.dcc.sheet import PHYSICAL, Score, sheet_of
from bot.games.dcc.spells import SPELLS, Casting, SpellCheck
from bot.rules import names
from bot.rules.dice import Throw
from bot.rules.game import fighters
from bot.rules.game.open_rolls import LoneRoll
from bot.rules.model.characters import Character
from bot.rules.model.events import event
from bot.rules.model.holders import HP
from bot.rules.model.marks import Ref
from bot.rules.model.rolls import Roll
from bot.rules.play import marking
from bot.rules.refusal import Refusal, within
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import missing, targets, who
from bot.service.commands.common.missing import Missing
from bot.service.commands.common.tables import require_part
from bot.service.commands.rolls import lone_rolls
from bot.service.questions import CANCEL, MAX_ANSWERS, MAX_FIELDS, Answer, Ask, Field, Question, too_many
from bot.service.registry import OWNER, button, command
from bot.service.step import Step

_BURN = re.compile(
    r"""
    (?P<score> [a-z]{3,} ) :?\ ? (?P<points> [0-9]{1,2} )  # Str 2
    | (?P<points_first> [0-9]{1,2} ) \ ? (?P<score_last> [a-z]{3,} )  # 2 Strength
    """,
    re.VERBOSE | re.IGNORECASE,
)


@button("cast", "seat")
@command(may=OWNER)
def cast(
    step: Step,
    *,
    spell: str | None = None,
    character: str | int | None = None,
    burn: str | Mapping[Score, int] | None = None,
    level: int | None = None,
    bonus: str | None = None,
    note: str | None = None,
    seat: int = 0,
) -> None:
    """Rolls a spell check, or opens the form. `seat` is the one whose turn the button was for."""
    require_part(step, SPELLS)
    caster = who.require_able(step, _caster(step, character, seat, has_spell=spell is not None))
    if why_not := marking.why_cannot_act(step.scene, Ref(caster.id)):
        raise Refusal(f"{caster.name} {why_not}")
    if spell is None and not spells.is_caster(caster):
        raise Refusal(f"{caster.name} has no spell check. For a scroll, name its spell in /cast.")
    burned = _read_burn(burn) if isinstance(burn, str) else dict(burn or {})
    wanted = [] if spells.casts(caster) else [SPELL_CHECK]
    wanted += [SCORE_FIELDS[n] for n in burned if spells.is_arcane(caster) and not sheet_of(caster).score(n)]
    settled = {"character": caster.id}
    missing.fill_in(step, [Missing(Ref(caster.id), field) for field in wanted], settled)
    caster = step.party[caster.id]
    if spell is None:
        form = _form(step, caster, burned, bonus or "", is_for_the_turn=bool(seat))
        raise Ask(form, {**settled, "burn": {}})
    name, level = _spell(step, caster, spell, level)
    blank = LoneRoll(step=step.call.id, roll=Roll(caster.player, caster.id, Throw(())), at=step.now)
    casting = Casting(name, level, burned, names.tidy(bonus or ""), names.clean_note(note))
    scene, check = spells.cast(step.scene, blank, casting, step.die)
    step.apply(scene)
    step.note_roll(check.roll)
    lone_rolls.keep(step, check)
    step.reply.buttons += lone_rolls.buttons_under(step, check)
    step.doers.append(caster)


@button("spell-heal", "on_roll", heals=True)
@button("spell-damage", "on_roll", heals=False)
@command(may=OWNER)
def apply(step: Step, *, on_roll: int, heals: bool, to: list[Ref] | None = None, amount: str = "") -> None:
    check, caster = own_spell(step, on_roll)
    if to is None:
        party = [Ref(each.id) for each in who.active_party(step)]
        foes = fighters.side(step.scene, of_foes=True)
        if not (offered := hit_points.changeable(step, party if heals else foes + party, heals=heals)):
            verb = "heal" if heals else "hurt"
            raise Refusal(f"You could {verb} nobody with it. The GM can press it for others.")
        neediest = min(offered, key=lambda f: f.tracks[HP].current if heals and HP in f.tracks else 0)
        label = "Hit points healed" if heals else "Damage"
        fields = (
            targets.menu(step.scene, "to", "Who", offered, [neediest.ref]),
            Field("amount", label, hint="The dice that your book gives, such as 2d8"),
        )
        raise Ask(Question(f"{check.spell}: {check.roll.total}", fields=fields))
    chosen = targets.fighters_of(step, targets.refs_of(step, to))
    hit_points.apply(step, chosen, hit_points.read_amount(step, amount, 1 if heals else -1), HP, caster)
    lone_rolls.mark_applied(step, check)


def own_spell(step: Step, id_: int) -> tuple[SpellCheck, Character]:
    """Returns the caller's spell check and its caster, if it has succeeded and is yet to be applied."""
    require_part(step, SPELLS)
    check = lone_rolls.require(step, id_)
    if not isinstance(check, SpellCheck) or not check.has_succeeded:
        raise Refusal("That is no spell that has succeeded, so nothing was changed. Cast one with /cast.")
    caster = who.require_owner(step, who.find_character(step, check.roll.character or 0))
    if check.is_applied:
        raise Refusal("That spell has been applied already. Undo that, or use /save, /damage or /heal.")
    return check, caster


def spell_names(step: Step) -> list[str]:
    return [
        spell
        for each in who.own_first(step)
        if who.may_use(step, each)
        for spell in spells.known_spells(each)
    ]


def _caster(step: Step, typed: str | int | None, seat: int, *, has_spell: bool) -> Character:
    """Returns who casts. Anyone may read a scroll, so a named spell needs no caster."""
    scene = step.scene
    ready = spells.ready_casters(scene)
    if seat and not (ready and scene.acting and scene.acting.id == seat):
        raise Refusal("That turn has no action left, so nothing was cast. /cast works at any time.")
    if typed is not None:
        return who.own_character(step, typed)
    acting = [each for each in ready if who.may_use(step, each)]
    if seat and not acting:
        who.require_owner(step, ready[0])
    usable = [each for each in who.active_party(step) if spells.is_caster(each) and who.may_use(step, each)]
    if not (usable or acting or has_spell):
        raise Refusal("You play nobody with a spell check. For a scroll, name its spell in /cast.")
    choices = acting or [each for each in usable if each in who.at_hand(step)] or usable
    if len(choices) > 1:
        raise who.which_character(choices, text="Who casts?")
    return choices[0] if choices else who.own_character(step, None)


def _read_burn(text: str) -> dict[Score, int]:
    burned: dict[Score, int] = {}
    for item in filter(None, map(names.tidy, re.split(r"[,;+]| and ", text[:200]))):
        match = _BURN.fullmatch(item)
        word = (match["score"] or match["score_last"]).lower().replace("agl", "agi") if match else "?"
        name = next((name for name in PHYSICAL if name.lower().startswith(word)), None)
        if match is None or name is None:
            raise Refusal(
                f"I can't read {names.quoted(item)} as spellburn, which is Strength, Agility or Stamina. "
                "Write it like Str 2, Sta 1."
            )
        burned[name] = burned.get(name, 0) + int(match["points"] or match["points_first"])
    return {name: points for name, points in burned.items() if points}


def _spell(step: Step, caster: Character, typed: str, level: int | None) -> tuple[str, int]:
    """Returns a spell's name and level. With a level given, only a name in full is one of the sheet's."""
    known = spells.known_spells(caster)
    named, typed = [(name, name) for name in known], names.tidy(typed[:200])
    is_known = names.exact_matches(typed, named) or (
        typed and not level and names.partial_matches(typed, named)
    )
    name = names.find(typed, named, "spell") if is_known else typed
    if not 1 <= len(name) <= numbers.MAX_TITLE:
        raise Refusal(f"A spell's name has 1 to {numbers.MAX_TITLE} characters. Try Magic Missile.")
    if not level and known.get(name) == 0:
        return name, 0
    if found := level or known.get(name):
        return name, within("A spell's level", found, 1, MAX_SPELL_LEVEL)
    text = f"What level is {caster.name}'s {names.quoted(name)}? It is asked only once."
    levels = {f"Level {n}": str(n) for n in range(1, MAX_SPELL_LEVEL + 1)}
    wanted = Missing(Ref(caster.id), SPELL_LIST)
    picked = missing.pick(step, wanted, Question(text, (CANCEL,)), levels, {"character": caster.id})
    told = event(f"{caster.name}'s sheet now has {name}, at level {picked}.", caster)
    step.update(SPELL_LIST.put(caster, f"{name} {picked}"), told)
    return name, int(picked)


def _form(
    step: Step, caster: Character, burned: Mapping[Score, int], bonus: str, *, is_for_the_turn: bool
) -> Question:
    fields = [_spell_menu(step, caster)]
    for name in PHYSICAL if spells.is_arcane(caster) else ():
        if (track := sheet_of(caster).score(name)) and track.current:
            answers = tuple(
                Answer(f"{n} {name}", {name: n}, f"Leaves {track.current - n}")
                for n in range(1, track.current + 1)
            )
            chosen = str(burned[name] - 1) if name in burned else ""
            label = f"Spellburn {name}, of {track.current}"
            fields.append(
                Field(name, label, hint="None", value=chosen, is_required=False, answers=answers, into="burn")
            )
    hint = "+2, d4, or +1d for a bigger die"
    fields.append(Field("bonus", "Bonus", hint=hint, value=bonus, is_required=False))
    range_now = f", disapproval {spells.disapproval(step.scene, caster)}" if spells.is_cleric(caster) else ""
    turn = step.channel.turn if is_for_the_turn else None
    return Question(f"Cast: {caster.name}{range_now}", fields=tuple(fields[:MAX_FIELDS]), turn=turn)


def _spell_menu(step: Step, caster: Character) -> Field:
    """Builds the menu of spells, which opens on the last one cast that is not lost."""
    if not (known := spells.known_spells(caster)):
        return Field("spell", "Spell", hint="Its name, such as Sleep")
    lost = {name for name in known if spells.is_lost(step.scene, caster, name)}
    listed = sorted(known, key=lost.__contains__)[:MAX_ANSWERS]
    checks = (each for each in lone_rolls.recent_rolls(step, caster.player) if isinstance(each, SpellCheck))
    recent = (each.spell for each in checks if each.roll.character == caster.id)
    last = next((name for name in recent if name in listed and name not in lost), listed[0])
    answers = tuple(_spell_answer(name, known[name], is_lost=name in lost) for name in listed)
    note = too_many(known, "/cast takes any.")
    return Field("spell", "Spell", value=str(listed.index(last)), answers=answers, note=note)


def _spell_answer(name: str, level: int | None, *, is_lost: bool) -> Answer:
    burn = f", and {level} spellburn for no bonus" if is_lost else ""
    detail = "" if level is None else f"Needs {spells.target_number(level)}{burn}"
    return Answer(f"{name} (lost)" if is_lost else name, {"spell": name}, detail)
