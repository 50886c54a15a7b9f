"""Bringing foes in. What is typed of their numbers is for the GM's eyes."""

from dataclasses import replace

from bot.importers.foes import FoeRoster
from bot.rules.game import fighters
from bot.rules.game.parts import Button
from bot.rules.model.events import Event
from bot.rules.model.foes import FoeTemplate, check_headcount, foes_from
from bot.rules.names import exact_matches, listed, quoted, shortened
from bot.rules.play import seating
from bot.rules.refusal import Refusal
from bot.service.commands.common import previews, who
from bot.service.commands.common.seats import open_encounter
from bot.service.commands.common.tables import ensure_table
from bot.service.commands.foes import prepared
from bot.service.outcome import FoesPage
from bot.service.questions import MAX_ANSWERS, Answer, Ask, Field, Question, cut_off
from bot.service.registry import button, command, gm
from bot.service.step import Step


@command(may=gm("add foes"))
def add(step: Step, *, foes: str, game: str | None = None) -> None:
    ensure_table(step, game)  # first, as each game reads its own words
    add_read(step, roster=prepared.roster_of(step, foes), game=game)


@button("foes", gives_way=True)
@command(may=gm("add foes"))
def add_by_form(
    step: Step, *, text: str | None = None, game: str | None = None, lot: str | None = None
) -> None:
    if lot and lot not in prepared.list_names(step):
        raise Refusal("Those prepared foes have since been forgotten. Pick others, or type them.")
    if text or lot:
        ensure_table(step, game)
        read = [prepared.roster_of(step, foes) for foes in (lot, text) if foes]
        sheets = tuple(sheet for each in read for sheet in each.sheets)
        notes = (*(note for each in read for note in each.notes), *cut_off(text or ""))
        add_read(step, roster=FoeRoster(sheets, notes, read[-1].is_doubtful), game=game)
        return
    if step.maybe_table:
        step.require_gm("add foes")
    ready = tuple(Answer(name, {"lot": name}) for name in prepared.list_names(step))
    has_numbers = step.maybe_table and not step.table.rules.cards_only
    label, hint = (
        ("Foes, or stat blocks", step.game.sample_foes) if has_numbers else ("Foes", "Orcs x3, Ogre")
    )
    more = "Or type its name below" if len(ready) > MAX_ANSWERS else "None"
    menu = Field("lot", "Prepared", hint=more, is_required=False, answers=ready[:MAX_ANSWERS])
    box = Field("text", label, "paste", hint=shortened(hint, 100), is_required=not ready)
    raise Ask(Question("Add foes", fields=(menu, box) if ready else (box,)))


@command(may=gm("add foes"))
def add_read(step: Step, *, roster: FoeRoster, game: str | None = None) -> None:
    ensure_table(step, game)
    step.require_gm("add foes")
    previews.check_first(step, roster, add_read, game=game)
    if step.encounter is None:
        open_encounter(step)
    seat_roster(step, roster)


def seat_roster(step: Step, roster: FoeRoster, *, announce: bool = True) -> None:
    """Seats foes and, where there are numbers, shows the GM how they were read."""
    there = fighters.members(step.fight, *fighters.groups(step.fight))
    check_headcount(len(there) + sum(sheet.count for sheet in roster.sheets))
    seated = []
    for sheet, foe in zip(roster.sheets, foes_from(roster.sheets, step.die), strict=True):
        friend = _friend_of(step, sheet) if sheet.friend else 0
        step.apply(seating.seat_foe(step.fight, replace(foe, arrival=step.call.id, friend=friend)))
        seated += [seat.foe for seat in step.fight.seats[-1:] if seat.foe]
    for word, is_ally in (("foes", False), ("allies", True)) if announce else ():
        if titles := [foe.title for foe in seated if foe.is_ally == is_ally]:
            step.tell(Event(f"New {word}: {listed(titles, most=48)}."))
    step.reply.private_lines += roster.notes
    if any(sheet.hit_points or sheet.hit_dice or sheet.sheets for sheet in roster.sheets):
        step.reply.page = FoesPage(tuple(seated), step.game, (Button("All foes", "panel"),))
        step.reply.is_discreet = True


def _friend_of(step: Step, ally: FoeTemplate) -> int:
    """Returns the character whose player runs an ally. A prepared name may be old, so none is guessed."""
    if len(found := exact_matches(ally.friend, who.by_name(step))) != 1:
        raise Refusal(
            f"{ally.name} is the ally of {quoted(ally.friend)}, and no character has just that name. "
            "Give it in full; /foe list edits a prepared set."
        )
    return found[0][1].id
