"""Going up a level, and a funnel: one card for each player, and promoting those who lived."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bot.games import apply_edit, with_typed
from bot.games.dcc import levels, spells
from bot.games.dcc.adventurers import is_peasant, needs_class
from bot.games.dcc.burning import LUCK
from bot.games.dcc.fields import (
    ACTION_DICE,
    ATTACKS,
    BONUSES,
    CLASS,
    CLASS_ATTACK,
    CRIT_DIE,
    CRIT_TABLE,
    HIT_DIE,
    SAVE_FIELDS,
    SCORE_FIELDS,
    SPELL_CHECK,
    SPELL_LIST,
    THREAT,
)
from bot.games.dcc.levels import SheetToUpdate, is_due_a_level
from bot.games.dcc.sheet import MAX_LEVEL, sheet_of
from bot.rules.game.belongings import NOTE
from bot.rules.game.edits import Edit, changed_fields, describe_edit, values_of
from bot.rules.game.fields import HIT_POINTS, SheetField, items_of
from bot.rules.game.game import Typed
from bot.rules.game.parts import Button
from bot.rules.model.characters import Character
from bot.rules.model.events import event
from bot.rules.model.holders import HP
from bot.rules.model.marks import Ref
from bot.rules.names import listed
from bot.rules.refusal import Refusal
from bot.service.commands.common import missing, who
from bot.service.commands.common.characters import change_character, known_of
from bot.service.commands.common.missing import Missing
from bot.service.commands.common.tables import require_part
from bot.service.commands.party.characters import as_typed
from bot.service.commands.table import tables
from bot.service.questions import MAX_FIELDS, Answer, Ask, Field, Question
from bot.service.registry import OWNER, button, command, gm, in_menu, name_of
from bot.service.step import Step

_LISTS = {"skills": BONUSES, "spells": SPELL_LIST}  # by their lines in the form for a new level


@button("card-each")
@command(may=gm("set house rules"))
def card_each(step: Step) -> None:
    if step.table.rules.cards == "per player":
        raise Refusal("Each player already has one card. /table rules changes that back.")
    tables.set_rules(step, changes={"cards": "per player"})


@in_menu("Level up", "characters", LUCK)
@command(may=OWNER)
def level_up(
    step: Step, *, character: str | int | None = None, class_name: str | None = None, hp: int | None = None
) -> None:
    require_part(step, LUCK, "levels")
    if who.is_keyword(step, character, who.PARTY):
        step.require_gm("level up the whole party")
        if class_name or hp:
            raise Refusal(
                "A class and hit points are each character's own. Leave them out, or name one character."
            )
        risers = who.character_or_party(step, character)
    else:
        risers = [who.require_living(step, who.kept_character(step, character))]
    reasons = {each.id: why for each in risers if (why := _why_not(step, each))}
    passed_over = listed((f"{step.party[id_].name} ({why})" for id_, why in reasons.items()), most=20)
    if not (able := [each for each in risers if each.id not in reasons]):
        raise Refusal(f"Nobody went up a level: {passed_over or 'the party is empty'}. See /character list.")
    edits = {}
    for riser in able:
        # The party's level-up has already brought them here, and left the class to their player.
        is_there = bool(class_name) and needs_class(riser)
        typed = _typed(sheet_of(riser).level + (not is_there), class_name, hp)
        edits[riser.id] = with_typed(Edit(), typed, step.game)
        if levels.occupation(sheet_of(riser)) and not class_name:
            edits[riser.id] = edits[riser.id].with_values({CLASS.key: ""})
        if is_there:
            step.reply.private_lines.append(
                f"{riser.name} had no class, so takes it at level 1. Level up again for 2."
            )
    _rise(step, edits)
    if reasons:
        step.tell(event(f"Passed over: {passed_over}.", *(step.party[id_] for id_ in reasons)))


@button("level-up")
@command(may=OWNER)
def level_up_for_xp(step: Step, *, character: int | None = None) -> None:
    """Raises someone who has the XP for it. One who has no class yet is promoted instead."""
    require_part(step, LUCK)
    due = [each for each in who.own_first(step) if is_due_a_level(each) and who.may_keep(step, each)]
    if character is None and due:
        classless = [each for each in due if is_peasant(each) or needs_class(each)]
        answers = [
            Answer(each.name, {"character": each.id}, instead=name_of(promote) if each in classless else None)
            for each in due
        ]
        raise who.which(answers, "Who goes up a level?")
    if (riser := next((each for each in due if each.id == character), None)) is None:
        raise Refusal("None of your characters has the XP for another level. /character show has it.")
    level_up(step, character=riser.id)


@button("promote")
@command(may=OWNER)
def promote(
    step: Step,
    *,
    character: int | None = None,
    class_name: str | None = None,
    name: str | None = None,
    hp: int | None = None,
    ac: int | None = None,
    attacks: str | None = None,
    text: str | None = None,
    shown: Mapping[str, str] | None = None,
) -> None:
    """Takes a survivor to level 1, once the form has come back. Only what differs from `shown` counts."""

    def is_ready(each: Character) -> bool:
        return (sheet_of(each).level == 0 or needs_class(each)) and not step.game.is_down(each)

    require_part(step, LUCK)
    riser = who.pick_by_name(
        step, character, is_ready, "Who goes on to level 1?", "You have no survivor left to promote."
    )
    if class_name is None:
        answers = tuple(
            Answer(name.title(), {"character": riser.id, "class_name": name}) for name in levels.HIT_DICE
        )
        raise Ask(Question(f"Which class for {riser.name}?", answers))
    if name is None:
        form = _promotion_form(riser, class_name)
        raise Ask(form, {"shown": {each.name: each.value for each in form.fields}})
    was, given = shown or {}, _typed(1, class_name, hp, ac=ac, attacks=attacks)
    typed = {option: value for option, value in given.items() if str(value) != was.get(option)}
    renamed = Edit(None if name == was.get("name") else name)
    _rise(step, {riser.id: as_typed(step, renamed, typed, text, known_of(step, riser))})


@button("update-sheet", "character")
@command(may=OWNER)
def update_sheet(
    step: Step,
    *,
    character: int,
    lines: Mapping[str, str] | None = None,
    shown: Mapping[str, str] | None = None,
) -> None:
    """Asks for a new level's other numbers. Only the lines that were changed from `shown` count."""
    riser = who.kept_character(step, character)
    if not (owed := levels.owed_by(step.scene, riser.id)):
        raise Refusal(f"{riser.name}'s sheet has been updated already. /character edit changes any number.")
    if shown is None:
        fields = _update_fields(riser)
        question = Question(f"{riser.name} at level {sheet_of(riser).level}", fields=fields)
        raise Ask(question, {"shown": {each.name: each.value for each in fields}})
    changed = {name: text for name, was in shown.items() if (text := (lines or {}).get(name, "")) != was}
    after = riser
    if bonus := CLASS_ATTACK.check(changed.pop("attack", "") or "none"):
        after = riser.with_sheet(levels.with_attack_bonus(sheet_of(riser), int(bonus)))
    for name, text in changed.items():
        if name in _LISTS:
            after = _with_list_changed(step, after, _LISTS[name], shown[name], text)
        else:
            after = apply_edit(after, _changes_in_line(step, after, shown[name], text), step.game)
    told = describe_edit(riser, after, "levelled", step.game.fields)
    step.update(after, *told or [event(f"{riser.name}'s sheet stays as it is.", riser)])
    step.apply(step.scene.without_owed(*(each.id for each in owed)))


def _changes_in_line(step: Step, riser: Character, shown: str, typed: str) -> Edit:
    """Returns only the numbers that were changed in a line, so that what play did meanwhile stays."""
    old, new = (as_typed(step, Edit(), {}, text, known_of(step, riser)) for text in (shown, typed))
    return new.without(*(key for key, text in old.values.items() if new.values.get(key) == text))


def _with_list_changed(step: Step, riser: Character, field: SheetField, shown: str, typed: str) -> Character:
    """Gives the list as it was typed, with whatever has left or joined it since it was shown."""
    edit = as_typed(step, Edit(), {}, typed and f"{field.label}: {typed}", known_of(step, riser))
    old, new, now = map(items_of, (shown, edit.values.get(field.key, ""), field.get(riser)))
    items = [each for each in new if each in now or each not in old]
    items += [each for each in now if each not in old]
    return apply_edit(field.put(riser, ""), edit.with_values({field.key: ", ".join(items)}), step.game)


def _why_not(step: Step, character: Character) -> str:
    return f"at level {MAX_LEVEL}" if sheet_of(character).level >= MAX_LEVEL else step.game.plight(character)


def _rise(step: Step, edits: Mapping[int, Edit]) -> None:
    """Applies each character's new level, with all that follows from it, and asks for the rest."""
    _ask_for_numbers(step, edits)
    for number, (id_, edit) in enumerate(edits.items()):
        before = _with_occupation_noted(step.party[id_])
        after = apply_edit(before, edit, step.game)
        _check_keeps_hit_points(before, after)
        sides, thrown = levels.hit_die(sheet_of(after)), None
        if sides and _rolls_hit_points(after, edit):
            thrown = levels.roll_hit_points(sheet_of(after), sides, step.die)
            edit = edit.with_values({HIT_POINTS.key: str(after.tracks[HP].max + max(1, thrown.total))})
        gained = after.with_sheet(levels.with_level_gains(sheet_of(before), sheet_of(after)))
        # A spell check that was typed with the level is the new level's already.
        untyped = [] if SPELL_CHECK.key in edit.values else [SPELL_CHECK]
        worked_out = changed_fields(after, gained, (ATTACKS, CLASS_ATTACK, *untyped))
        first = len(step.events)
        change_character(step, before, edit.with_values(values_of(gained, worked_out)), "levelled")
        if thrown:
            working = f"hit points {thrown} = {thrown.total}{', so 1' if thrown.total < 1 else ''}"
            step.events[first] = replace(step.events[first], working=working, is_roll=True)
        if _has_more_to_update(gained) and not levels.owed_by(step.scene, id_):
            step.apply(step.scene.with_owed(SheetToUpdate(step.call.id, number, Ref(id_))))
    risen = [step.party[id_] for id_ in edits]
    step.reply.buttons += step.game.offers_for(risen, "level-up")
    if any(levels.owed_by(step.scene, id_) for id_ in edits):
        step.tell(event("The book has the rest, such as saves and the crit die.", *risen))
        step.reply.buttons.append(Button(SheetToUpdate.label, "chore", is_likely=True))


def _check_keeps_hit_points(before: Character, after: Character) -> None:
    """Refuses a total below the old one, which is most likely the level's gain alone."""
    was, now = before.tracks.get(HP), after.tracks.get(HP)
    if was and now and now.max < was.max:
        raise Refusal(
            f"{before.name} has {was.max} hit points in all, and a level can't lower that to {now.max}. "
            f"Give the new total, such as {was.max + now.max}, or leave it out to roll."
        )


def _with_occupation_noted(riser: Character) -> Character:
    """Copies a peasant's occupation to the note, as a class is about to take its place."""
    if occupation := levels.occupation(sheet_of(riser)):
        with suppress(Refusal):  # a full note must not stop a level
            return NOTE.put(riser, f"Occupation: {occupation}")
    return riser


def _rolls_hit_points(after: Character, edit: Edit) -> bool:
    """Whether there are hit points to add to. One who has no class yet rolls on picking it."""
    return HP in after.tracks and HIT_POINTS.key not in edit.values and not needs_class(after)


def _has_more_to_update(riser: Character) -> bool:
    """Whether the sheet has numbers that a level changes. At a table that only deals cards, it has none."""
    sheet = sheet_of(riser)
    return not needs_class(riser) and (sheet.has_numbers or sheet.is_armed)


def _ask_for_numbers(step: Step, edits: Mapping[int, Edit]) -> None:
    """Asks for any hit die that is not known, and then for any Stamina, which may be left to assume."""
    risen = (apply_edit(step.party[id_], edit, step.game) for id_, edit in edits.items())
    rollers = [each for each in risen if _rolls_hit_points(each, edits[each.id])]
    hint = "Such as d8. A level rolls it"
    no_die = [Missing(Ref(c.id), HIT_DIE, hint=hint) for c in rollers if not levels.hit_die(sheet_of(c))]
    missing.fill_in(step, no_die)
    hint = "For hit points; or empty, to assume +0 this time"
    stamina = SCORE_FIELDS["Stamina"]
    no_score = [Missing(Ref(c.id), stamina, hint=hint) for c in rollers if not stamina.get(c)]
    if len(no_score) <= MAX_FIELDS:  # a whole funnel is not kept waiting
        missing.fill_in(step, no_score, may_be_empty=True)


def _update_fields(riser: Character) -> tuple[Field, ...]:
    def line(name: str, label: str, value: str, hint: str) -> Field:
        return Field(name, label, hint=hint, value=value, is_required=False, into="lines")

    def labelled(*fields: SheetField) -> str:
        return ", ".join(f"{each.label} {text}" for each in fields if (text := each.get(riser)))

    sheet = sheet_of(riser)
    if sheet.class_attack is None:
        attack = line("attack", "Attack bonus: how much it goes up", "+0", "It moves every weapon")
    else:
        attack = line("attack", "Attack bonus", f"{sheet.class_attack:+}", "It moves every weapon")
    dice = labelled(CRIT_DIE, CRIT_TABLE, THREAT, ACTION_DICE, SPELL_CHECK)
    is_caster = spells.is_caster(riser)
    spell_list = line("spells", "Spells, with their levels", SPELL_LIST.get(riser), "Sleep 1")
    return (
        *([] if levels.has_deeds(sheet) else [attack]),
        line("saves", "Saves", labelled(*SAVE_FIELDS.values()), "Fort +1, Ref +1, Will +0"),
        line(
            "dice",
            "Crit die, action dice and spell check" if is_caster else "Crit die and action dice",
            dice,
            f"Crit d12/III, Action dice d20{', Spell check +2' if is_caster else ''}",
        ),
        line("skills", "Skills", BONUSES.get(riser), "Find Trap +3"),
        *([spell_list] if is_caster else []),
    )


def _promotion_form(riser: Character, class_name: str) -> Question:
    sheet = sheet_of(riser)
    hint = (
        f"Empty: add a d{levels.HIT_DICE.get(class_name)} to {riser.tracks[HP].max}"
        if HP in riser.tracks
        else ""
    )
    fields = (
        Field("name", "Name", value=riser.name),
        Field("hp", "Hit points in all", "number", hint=hint, is_required=False),
        Field("ac", "AC", "number", value="" if sheet.ac is None else str(sheet.ac), is_required=False),
        Field("attacks", "Weapons", hint="Spear +2 (1d8+1)", value=sheet.attacks_text, is_required=False),
        Field("text", "Other new numbers", hint="Fort +2, Crit d12/III, Spell check +2", is_required=False),
    )
    return Question(f"{riser.name} becomes a level 1 {class_name}", fields=fields)


def _typed(level: int, class_name: str | None, hp: int | None, **more: str | int | None) -> Typed:
    given = {"level": level, "class": class_name, "hp": hp, **more}
    return {option: value for option, value in given.items() if value is not None}
