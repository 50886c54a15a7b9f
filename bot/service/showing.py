"""What the table must see after a step: its sentences, any that were lost, and the board.

Only a new turn posts a board. Any other step brings the live one up to date where it stands.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.rules.game.parts import Button
from bot.rules.model.encounter import Encounter
from bot.rules.play import marking, owing
from bot.rules.play.waits import new_waits, waited_for
from bot.service import taps
from bot.service.outcome import (
    BECOME_GM,
    MENU,
    Board,
    HistoryPage,
    OldBoard,
    Outcome,
    PartyPage,
    Receipt,
    SheetPage,
    StepPage,
    TablePage,
)
from bot.service.step import Step
from bot.storage import journal, people
from bot.storage.channels import Channel

MAX_MISSED = 100  # sentences; /history has the rest

IsUnderWay = Callable[[int], bool]
"""Whether another step's reply is being posted at this moment."""


class News(NamedTuple):
    missed: list[journal.Entry]
    is_new_turn: bool
    board: Literal["as it is", "updated", "replaced"]


def news(step: Step, channel: Channel, is_under_way: IsUnderWay, *, has_changed: bool) -> News:
    old, missed = step.channel, _missed_entries(step, is_under_way)
    is_new_turn = channel.turn != old.turn or bool(missed) or _is_board_unposted(old, is_under_way)
    if not (step.encounter or old.encounter) or not (is_new_turn or has_changed or step.reply.shows_board):
        return News(missed, is_new_turn, "as it is")
    is_replaced = is_new_turn or step.reply.shows_board or old.board_message is None
    return News(missed, is_new_turn, "replaced" if is_replaced else "updated")


def with_board(step: Step, channel: Channel, news: News) -> Channel:
    if news.board == "as it is":
        return channel
    message = channel.board_message if news.board == "updated" else None
    return replace(channel, board_step=step.call.id, board_message=message)


def without_table(step: Step) -> Outcome:
    return replace(_basic_outcome(step), old_board=_old_board(step) if step.channel.encounter else None)


def board_of(step: Step, channel: Channel, *, is_new_turn: bool) -> Board:
    is_any_shared = any(len(seat.characters) > 1 for seat in step.fight.seats)
    return Board(
        step.fight,
        channel.turn,
        channel.undo_step,
        is_new_turn,
        channel.waiting_since,
        is_by_gm=step.call.user in step.table.gms,
        steps=channel.steps,
        is_first_fight=not channel.encounters_ended,
        has_menu=step.call.needs_user_install,
        names=people.names_at(step.connection, step.table.id) if is_any_shared else {},
    )


def outcome(step: Step, channel: Channel, news: News) -> Outcome:
    board = board_of(step, channel, is_new_turn=news.is_new_turn) if step.encounter else None
    built_on, asked = _built_on(step), _people_to_ping(step, news)
    is_drawn = board is not None and news.board != "as it is"
    own = [step.call.id] if channel.steps != step.channel.steps else []
    shown = (*(entry.step for entry in news.missed), *own)
    return replace(
        _basic_outcome(step),
        missed=tuple(event for entry in news.missed for event in entry.events)[-MAX_MISSED:],
        was_lost=any(entry.step > 0 for entry in news.missed),  # an erasure's are numbered below zero
        buttons=(
            *(() if board else taps.answers(step.scene)),
            *_under_swings(step, built_on),
            *step.reply.buttons,
            *([BECOME_GM] if step.table.has_lost_its_gm else []),
            *([MENU] if step.call.needs_user_install and not board else []),
        ),
        is_play=_is_play(step) or bool(news.missed or asked),
        built_on=built_on,
        turn=channel.turn,
        steps=channel.steps,
        pings=asked,
        reminder=step.reply.reminder,
        board=board,
        posts_board=is_drawn and news.board == "replaced",
        updates=channel.board_message if news.board == "updated" else None,
        old_board=_old_board(step) if news.board == "replaced" else None,
        receipt=Receipt(step.table.id, channel.id, step.call.id, shown) if shown or is_drawn else None,
    )


def names_for_page(step: Step) -> dict[int, str]:
    has_people = isinstance(step.reply.page, SheetPage | PartyPage | TablePage | HistoryPage | StepPage)
    return people.names_at(step.connection, step.table.id) if has_people else {}


def _basic_outcome(step: Step) -> Outcome:
    return Outcome(
        events=tuple(step.events),
        rolled=step.reply.rolled,
        after_roll=tuple(step.reply.after_roll),
        buttons=tuple(step.reply.buttons),
        private_lines=tuple(step.reply.private_lines),
        page=step.reply.page,
        names=names_for_page(step),
        handover=step.reply.handover,
        recap=step.reply.recap,
        is_discreet=step.reply.is_discreet,
        has_erased=step.has_erased,
        follow_up=step.reply.follow_up,
        question_id=step.call.id if step.reply.follow_up else 0,
    )


def _is_play(step: Step) -> bool:
    """Whether the step was play, unlike joining or editing a sheet or a house rule."""
    before, after = step.channel.encounter, step.encounter
    if step.undo.is_restoring or step.reply.reminder:
        return True
    if before and after and before.characters != after.characters:
        return False
    is_deed = any(event.is_roll or event.how in ("wounded", "spent") for event in step.events)
    if step.doers or step.reply.rolled or is_deed or (before, step.channel.owed) != (after, step.owed):
        return True
    return bool(
        after and step.scene_before and marking.all_marks(step.scene_before) != marking.all_marks(step.scene)
    )


def _built_on(step: Step) -> frozenset[int]:
    """Returns the steps whose attacks and rolls this one has made, changed or settled."""
    before = step.scene_before
    old = {swing.id: swing for swing in before.swings} if before else {}
    asked_or_answered = {owed.id for owed in step.channel.owed} ^ {owed.id for owed in step.owed}
    changed = (s.step for s in step.scene.swings if old.get(s.id) != s or s.id in asked_or_answered)
    return frozenset((*changed, *step.reply.built_on))


def _under_swings(step: Step, built_on: frozenset[int]) -> list[Button]:
    swings = [swing for swing in owing.live_swings(step.scene) if swing.step in built_on] if built_on else []
    parts = step.game.parts if swings else ()
    return [each._replace(lasts="turn") for part in parts for each in part.under_rolls(step.scene, swings)]


def _people_to_ping(step: Step, news: News) -> tuple[int, ...]:
    """Returns whoever is newly waited for, less those whom a new turn's board pings."""
    if not step.table.rules.pings or (news.board == "as it is" and step.owed == step.channel.owed):
        return ()
    new = new_waits(None if news.missed else step.scene_before, step.scene)
    asked = waited_for(wait for wait in new if wait.kind in ("owed", "end") or not news.is_new_turn)
    return tuple(user for user in dict.fromkeys((*asked, *step.reply.calls_on)) if user != step.call.user)


def _missed_entries(step: Step, is_under_way: IsUnderWay) -> list[journal.Entry]:
    if step.found is None or not step.found.has_unshown:
        return []
    unshown = journal.load_unshown(step.connection, step.table.id, step.call.channel)
    return [entry for entry in unshown if not is_under_way(entry.step)]


def _is_board_unposted(channel: Channel, is_under_way: IsUnderWay) -> bool:
    is_missing = channel.encounter is not None and channel.board_message is None
    return is_missing and not is_under_way(channel.board_step or 0)


def _old_board(step: Step) -> OldBoard:
    old = _opening(step.channel.encounter, step.channel.encounters_ended)
    is_redrawn = step.undo.is_restoring or old == _opening(step.encounter, step.encounters_ended)
    return OldBoard(step.channel.board_message, stays=old is not None and not is_redrawn)


def _opening(encounter: Encounter | None, number: int) -> tuple[int, int] | None:
    return (number, encounter.round) if encounter and encounter.is_opening else None
