"""Adding, changing, showing and removing characters."""

from collections.abc import Sequence
from contextlib import suppress

from bot.games import fields_for, implied_game, with_typed
from bot.importers.labels import guess_game, labels_of
from bot.importers.typed_sheets import read_typed_fields
from bot.importers.values import UNUSED
from bot.rules.game import sheet_text
from bot.rules.game.belongings import NOTE, format_counters
from bot.rules.game.edits import Edit, describe_edit
from bot.rules.game.fields import InCounter, Known
from bot.rules.game.game import Typed
from bot.rules.game.parts import Button
from bot.rules.model.characters import Character
from bot.rules.model.events import event
from bot.rules.names import exact_matches, listed
from bot.rules.refusal import Refusal
from bot.service import taps
from bot.service.commands.common import owed, who
from bot.service.commands.common.characters import (
    blank_character,
    change_character,
    find_several,
    known_of,
    make_character,
    names_in,
    say_what_is_idle,
)
from bot.service.commands.common.seats import check_not_seated_elsewhere, give_seats, give_up_seats
from bot.service.commands.common.sheet_forms import Boxes, boxes_for, text_in
from bot.service.commands.common.tables import ensure_table
from bot.service.commands.party.owners import on_offer
from bot.service.commands.table import history
from bot.service.outcome import PartyPage, SheetPage
from bot.service.questions import CANCEL, MAX_FIELDS, Answer, Ask, Field, Question
from bot.service.registry import ANYONE, OWNER, button, command, name_of
from bot.service.step import Step
from bot.storage.tags import Tag

LATEST_CHANGES = 6


@command(may=ANYONE)
def add(
    step: Step, *, sheet: Edit, game: str | None = None, typed: Typed | None = None, text: str | None = None
) -> None:
    """Makes a character. `typed` has the options that each game reads its own way; `text` is `sheet`."""
    implied = None
    if not (step.maybe_table or game):
        plain = {key: value for key, value in (typed or {}).items() if key != "attacks"}
        written = read_typed_fields(text or "", labels_of(guess_game(text or "")), {})[0]
        implied = implied_game([with_typed(sheet, plain, None), written])
    ensure_table(step, game, implied)
    sheet = as_typed(step, sheet, typed, text, {})
    if sheet.player not in (None, step.call.user):
        step.require_gm("make a character for someone else")
    made = make_character(step, sheet, step.call.user, announce=True)
    say_what_is_idle(step, blank_character(step, made.id, made.player), made)
    welcome(step, [made])


@command(may=OWNER)
def edit(
    step: Step,
    *,
    character: str,
    sheet: Edit,
    typed: Typed | None = None,
    text: str | None = None,
    is_sure: bool = False,
) -> None:
    named = [who.require_keeper(step, each) for each in find_several(step, character)]
    if len(named) > 1 and (typed or text or sheet != Edit(benched=sheet.benched, player=sheet.player)):
        raise Refusal("Only benched and player can be set for several at once. Name one character.")
    if not (typed or text) and sheet == Edit() and len(named) == 1:
        edit_in_form(step, character=named[0].id)
    changed = []
    for before in named:
        if sheet.player not in (None, before.player):
            step.require_gm("give a character to someone else")
        after = change_character(step, before, as_typed(step, sheet, typed, text, known_of(step, before)))
        say_what_is_idle(step, before, after)
        if describe_edit(before, after, "set", fields_for(step.game)) or before.is_away != after.is_away:
            changed.append((before, after))
    if not changed:
        them = listed(each.name for each in named)
        raise Refusal(f"That changes nothing for {them}. Give an option a new value.")
    if benched := [after for _, after in changed if after.benched]:
        give_up_seats(step, benched)
    if back := [after for before, after in changed if before.benched and not after.benched]:
        welcome(step, back)
    if not is_sure:
        owed.ask_before_dropping(step, "Bench them" if benched else "Change that")


@button("edit", "character")
@command(may=OWNER)
def edit_in_form(
    step: Step, *, character: int, shown: str = "", boxes: Boxes | None = None, note: str = ""
) -> None:
    """Opens a character's sheet as text, and makes the changes that were typed in it."""
    before, fields = who.kept_character(step, character), step.game.character_fields
    if boxes is None:
        whole = sheet_text.edit_of(before, step.scene.shown.character_fields)
        # Points that only a house rule brings are left out until the character has some.
        unused = (f.key for f in fields if isinstance(f.place, InCounter) and not (f.is_common or f.option))
        whole = whole.without(*(key for key in unused if key not in before.counters))
        lines = boxes_for(sheet_text.write_text(whole.without(NOTE.key), fields), room=MAX_FIELDS - 1)
        lines.append(
            Field("note", NOTE.label, "paste", "Gear, alignment, debts…", before.note, is_required=False)
        )
        form = Question(f"Edit: {before.name}", fields=tuple(lines), command=name_of(edit_in_form))
        raise Ask(form, {"character": before.id, "shown": sheet_text.write_text(whole, fields)})
    typed = f"{text_in(boxes)}\n{NOTE.label}:\n{note}"
    after = change_character(step, before, sheet_text.changes_typed(before, shown, typed, fields))
    say_what_is_idle(step, before, after)
    if not step.events:
        step.reply.private_lines.append(f"Nothing was changed for {before.name}.")


def as_typed(step: Step, sheet: Edit, typed: Typed | None, text: str | None, known: Known) -> Edit:
    """Adds typed options and text to an edit. An option comes before the same field in the text."""
    if text:
        written, unused = read_typed_fields(text, labels_of(step.game), known)
        sheet = written.overlaid(sheet)
        step.reply.private_lines += [UNUSED.format(listed(unused))] if unused else []
    return with_typed(sheet, typed or {}, step.game, known)


@command(may=OWNER)
def remove(step: Step, *, character: str | int, player: int | None = None, is_sure: bool = False) -> None:
    if who.is_keyword(step, character, who.DEAD):
        gone = _dead(step, player)
    elif isinstance(character, int):
        gone = [who.kept_character(step, character)]
    else:
        gone = [who.require_keeper(step, each) for each in find_several(step, character)]
        them = listed(each.name for each in gone)
        sure = _removal(f"Remove {them if len(gone) == 1 else 'them'}", gone)
        for typed in names_in(step, character):
            if not exact_matches(typed, who.by_name(step)):
                who.check_is_meant(typed, them, "Remove", sure)
    remove_all(step, characters=[each.id for each in gone], is_sure=is_sure)


@command(may=OWNER)
def remove_all(step: Step, *, characters: Sequence[int], is_sure: bool = False) -> None:
    gone = [who.kept_character(step, id_) for id_ in characters]
    check_not_seated_elsewhere(step, gone, "Use /leave or /end there first.")
    give_up_seats(step, gone)
    for each in gone:
        del step.party[each.id]
    step.tell(event(f"Removed {listed(each.name for each in gone)}. /undo takes that back.", *gone))
    if not is_sure:
        owed.ask_before_dropping(step, "Remove them")


@command(may=ANYONE, only_looks=True)
def show(step: Step, *, character: str | int | None = None) -> None:
    shown = who.meant_character(step, character)
    tag, game = Tag("points", shown.id), step.scene.shown
    changes = history.latest(
        step, LATEST_CHANGES, tag, lambda e: e.moves_points and e.characters[0] == shown.id
    )
    offers = [*taps.for_a_scene(step.scene, [shown], "sheet"), Button("Edit", "edit", (shown.id,))]
    buttons = taps.finalise(offers, step.channel.steps) if who.may_keep(step, shown) else []
    step.reply.page = SheetPage(shown, game, changes, tuple(buttons))


@command(may=ANYONE, only_looks=True)
def show_party(step: Step) -> None:
    buttons = []
    if who.characters_of(step, step.call.user) and (who.is_gm(step) or not step.table.gms):
        buttons += [Button("Offer to the players", "offer"), Button("Hand out", "hand-out")]
    buttons += [Button("Take a character", "take")] if on_offer(step) else []
    step.reply.page = PartyPage(
        tuple(step.party.values()),
        step.scene.shown,
        tuple(buttons),
        table_counters=format_counters(step.table),
    )
    if not step.party:
        raise Refusal("This table has no characters yet. Use /character add or /character import.")


def welcome(step: Step, characters: Sequence[Character]) -> None:
    """Seats new characters in a lobby, but does not throw them into a fight unasked."""
    characters = who.active(who.alive(step, characters))
    if step.encounter and step.encounter.is_lobby:
        with suppress(Refusal):  # too many for the deck, which is no reason not to have them
            give_seats(step, characters, announce=False)
    if step.encounter and not all(step.encounter.seat_of(c.id) for c in characters):
        step.reply.private_lines.append("To take a seat in this fight, use Join on the board or /join.")


def _dead(step: Step, player: int | None) -> list[Character]:
    if player not in (None, step.call.user):
        step.require_gm("remove another player's dead", makes_gm=False)
    is_everyones = player is None and who.is_gm(step)
    theirs = list(step.party.values()) if is_everyones else who.characters_of(step, player or step.call.user)
    if dead := [character for character in theirs if step.game.is_dead(character)]:
        return dead
    # Down is not dead, but where nobody dies it may be all that a table has to go by.
    down = [character for character in theirs if step.game.is_down(character)]
    if not down:
        raise Refusal("None of those characters is dead or at 0 hit points. Remove one by name.")
    text = f"Nobody is dead. Remove those who are only down or dying: {listed(c.name for c in down)}?"
    raise Ask(Question(text, (_removal("Remove them", down), CANCEL)))


def _removal(label: str, gone: Sequence[Character]) -> Answer:
    return Answer(label, {"characters": [c.id for c in gone]}, instead=name_of(remove_all), is_grave=True)
