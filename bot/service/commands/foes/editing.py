"""Changing a foe's name and numbers, in a fight or in a prepared set, and saying that it is down."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.games import fields_for, with_typed
from bot.importers.labels import foe_labels_of
from bot.importers.typed_sheets import read_typed_fields
from bot.rules import names
from bot.rules.game import fighters, sheet_text
from bot.rules.game.edits import Edit, kept_fields, put_values
from bot.rules.game.game import Typed
from bot.rules.model.events import Event
from bot.rules.model.foes import Foe, FoeTemplate, check_headcount
from bot.rules.model.holders import HP
from bot.rules.model.marks import Ref
from bot.rules.play import seating, wounds
from bot.rules.refusal import Refusal
from bot.service.commands.common import targets, who
from bot.service.commands.common.characters import known_of
from bot.service.commands.common.sheet_forms import BOX, Boxes, boxes_for, text_in
from bot.service.commands.common.targets import Named
from bot.service.commands.foes import prepared
from bot.service.commands.foes.foe_panel import no_foes, show_panel
from bot.service.questions import MAX_FIELDS, YES, Answer, Ask, Field, Question
from bot.service.registry import button, command, gm
from bot.service.step import Step
from bot.storage import tables
from bot.storage.tables import PreparedFoes


@button("foe-edit")
@command(may=gm("change foes"))
def edit(
    step: Step,
    *,
    foe: Named | None = None,
    name: str | None = None,
    hp: int | None = None,
    typed: Typed | None = None,
    is_down: bool | None = None,
    text: str | None = None,
    shown: str = "",
    boxes: Boxes | None = None,
    shown_down: bool | None = None,
) -> None:
    """Changes a foe, or with nothing to change opens a form. Only `hp` and `is_down` can be one member's."""
    step.require_encounter()
    refs = [_one_group(step, fighters.groups(step.fight))] if foe is None else targets.foes_of(step, foe)
    groups = list(dict.fromkeys(ref.group for ref in refs))
    if all(each is None for each in (name, hp, is_down, text, boxes)) and not typed:
        _one_group(step, groups)  # or the form would give them all the first one's name
        raise _ask_in_form(step, refs)
    before, members = step.fight.encounter, fighters.members(step.fight, *refs)
    if hp is not None or is_down is not None:
        targets.check_at_once(members)
    for group in groups:
        old = _foe(step, group)
        now = _edit_foe(step, old, text or "", typed or {})
        if boxes is not None:
            fields = sheet_text.foe_fields(step.game, is_seated=True)
            changed = sheet_text.changes_typed(now, shown, text_in(boxes), fields)
            now = put_values(now, changed.values, fields, replaces_lists=True)
        now = now.with_tracks_resized(old)
        if hp is not None:
            for member in (member for member in members if member.seat == group.seat):
                now = now.with_hit_points(member.place, hp)
        if now != old:
            step.apply(step.fight.with_foe(group.seat, now).tell(f"The GM changed {old.name}."))
        if name is not None and names.clean_name(name) != old.name:
            renamed = replace(now, name=names.clean_name(name))
            renamed = replace(renamed, name=seating.free_foe_name(step.fight, renamed, but=group.seat))
            step.apply(step.fight.with_foe(group.seat, renamed).tell(f"{old.name} → {renamed.name}."))
    if is_down is not None and is_down != shown_down:  # it may have fallen while its form was open
        _set_down(step, refs, is_down=is_down)
    if step.encounter == before:
        raise Refusal("That leaves the foe as it is. Give a new value, such as hp:12.")
    step.reply.is_discreet = True
    show_panel(step)


@button("down", read=lambda seat, arrival, member: {"foe": Ref(0, seat, arrival, member)})
@command(may=gm("say that a foe is down"))
def fell(step: Step, *, foe: Ref) -> None:
    _set_down(step, targets.foes_of(step, foe), is_down=True)
    if not step.events:
        raise Refusal("That foe is down already, so nothing was changed.")


@command(may=gm("change prepared foes", makes_gm=False))
def edit_prepared(
    step: Step, *, name: str, part: tuple[int, int] | None = None, shown: str = "", boxes: Boxes | None = None
) -> None:
    """Opens a prepared set as text, and saves what comes back. `part` is the span of a long set's foes."""
    found = tables.load_prepared(step.connection, step.table.id, name)
    if not found:
        raise Refusal(f"Nothing is prepared as {names.quoted(name)}. /foe list shows what is.")
    name, foes = found[0]
    start, end = part or _choose_part(step, foes)
    text = sheet_text.write_foes(foes[start:end], step.game)
    if boxes is None:
        form = Question(f"Edit: {name}", fields=tuple(boxes_for(text, "Foes")))
        raise Ask(form, {"part": (start, end), "shown": text})
    if text != shown:
        raise Refusal(f"{name} has been changed since this form opened. Press Edit again.")
    edited = (*foes[:start], *sheet_text.read_foes(text_in(boxes), step.game, foes[start:end]), *foes[end:])
    if edited in (foes, ()):
        raise Refusal(f"That changes nothing in {name}." if edited else "To drop them all, use /foe forget.")
    check_headcount(sum(each.count for each in edited))
    prepared.check_seats(PreparedFoes(name, edited), step.game.max_seats)
    prepared.save(step, [PreparedFoes(name, edited)])
    them = names.listed(each.title for each in edited)
    step.reply.private_lines.append(f"Changed {name}, unseen: {them}. /undo takes that back.")
    step.reply.is_discreet = True


def _one_group(step: Step, groups: Sequence[Ref]) -> Ref:
    """Returns the only one of these foes or groups, or else asks which is meant."""
    if len(groups) != 1:
        answers = [Answer(fighters.name_of(step.fight, ref), {"foe": ref}) for ref in groups]
        raise who.which(answers, "Which foe?") if groups else no_foes()
    return groups[0]


def _choose_part(step: Step, foes: Sequence[FoeTemplate]) -> tuple[int, int]:
    """Returns the span of all the foes if they fit in a box, and else asks which of them to edit."""
    starts, size = [0], 0
    for at, foe in enumerate(foes):
        length = len(sheet_text.write_foes([foe], step.game)) + 2
        if at and size + length > BOX:
            starts.append(at)
            size = 0
        size += length
    spans = list(pairwise([*starts, len(foes)]))
    if len(spans) == 1:
        return spans[0]
    answers = [Answer(names.listed((f.name for f in foes[a:b]), most=2), {"part": (a, b)}) for a, b in spans]
    raise who.which(answers, "That is too much for one form. Which part?")


def _edit_foe(step: Step, foe: Foe, text: str, typed: Typed) -> Foe:
    """Returns the foe with what was typed, which a game reads as it does for a character."""
    known, fields = known_of(step, foe), kept_fields(fields_for(step.game))
    written, _ = read_typed_fields(text, foe_labels_of(step.game), known)
    changeable = (key for key, field in fields.items() if field.of != "characters" and not field.is_fixed)
    if written.without(*changeable) != Edit():
        raise Refusal(
            "Some of that can't be changed here. Give hit points in hp; "
            "for a foe's cards, remove it and add it again."
        )
    return put_values(foe, with_typed(written, typed, step.game, known).values, fields.values())


def _set_down(step: Step, refs: Sequence[Ref], *, is_down: bool) -> None:
    changing = [each for each in targets.fighters_of(step, refs) if each.is_down != is_down]
    fallen = [each.name for each in changing if any(t.current == 0 for t in each.tracks.values())]
    if fallen and not is_down:
        raise Refusal(f"At 0 hit points: {names.listed(fallen)}. Use /heal to bring them up.")
    step.apply(wounds.put_out(step.fight, changing, "down" if is_down else ""))
    if changing:
        them = names.listed(each.name for each in changing)
        verb = "is" if len(changing) == 1 else "are"
        step.tell(Event(f"{them} {verb} {'down' if is_down else 'up again'}."))


def _ask_in_form(step: Step, refs: Sequence[Ref]) -> Ask:
    """Builds the form for a foe. Its name and hit points stay as they are if they are left empty."""
    members, foe = targets.fighters_of(step, refs), _foe(step, refs[0])
    maxima = {track.max for each in members if (track := each.tracks.get(HP))}
    fields = [Field("name", "Name", value=foe.name)]
    if not step.game.harm:
        usual = str(maxima.pop()) if len(maxima) == 1 else ""
        fields.append(Field("hp", "Hit points when unhurt", "number", value=usual))
    on_sheet = sheet_text.foe_fields(step.scene.shown, is_seated=True)
    shown = sheet_text.write_text(sheet_text.edit_of(foe, on_sheet), on_sheet)
    fields += boxes_for(shown, room=MAX_FIELDS - len(fields) - 1)
    if len(members) == 1:
        fields.append(Field("is_down", "Down", "yes or no", value=YES if members[0].is_down else ""))
    title = f"Edit: {fighters.name_of(step.fight, refs[0])}"
    form = Question(title, fields=tuple(replace(f, is_required=False) for f in fields))
    return Ask(form, {"foe": refs, "shown": shown, "shown_down": members[0].is_down})


def _foe(step: Step, ref: Ref) -> Foe:
    seat = fighters.seat_of(step.fight, ref)
    assert seat
    assert seat.foe
    return seat.foe
