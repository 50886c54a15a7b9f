"""What has happened at a table."""

from collections.abc import Callable
from dataclasses import replace

from bot.rules.model.events import Event
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.outcome import HistoryPage, LogPage, StepPage
from bot.service.registry import ANYONE, button, command
from bot.service.step import Step
from bot.storage import journal, tags
from bot.storage.tags import EVERY_STEP, Tag

PAGE = 10


@button(
    "history",
    read=lambda page, who, start: {"page": page, "character": who or None, "start": start},
    gives_way=True,
)
@command(may=ANYONE, only_looks=True)
def show(step: Step, *, character: str | int | None = None, page: int = 0, start: int = 0) -> None:
    """Shows the page that begins with the entry `start`, or else the newest. `page` only numbers it."""
    subject = None if character is None else who.find_character(step, character)
    tag = Tag("character", subject.id) if subject else EVERY_STEP
    start = min(start, journal.NEWEST) if page and start else journal.NEWEST
    entries = latest(step, PAGE + 1, tag, lambda told: not subject or subject.id in told.characters, start)
    connection, table, here = step.connection, step.table.id, step.call.channel
    newer = tags.find_nearest(
        connection, table, tag, seen_from=here, start=start, limit=PAGE + 1, is_newer=True
    )
    step.reply.page = HistoryPage(
        entries[:PAGE],
        subject,
        page,
        newer=max(newer, default=0) if page else None,
        older=entries[PAGE].id if entries[PAGE:] else None,
        is_cut=journal.has_dropped_steps(connection, table),
    )


@command(may=ANYONE, only_looks=True)
def as_file(step: Step, *, character: str | int | None = None) -> None:
    subject = None if character is None else who.find_character(step, character)
    step.reply.page = LogPage(step.table, step.call.channel, subject)


@button("step", "entry", gives_way=True)
@command(may=ANYONE, only_looks=True)
def open_step(step: Step, *, entry: int) -> None:
    found = journal.load_newest(
        step.connection, step.table.id, limit=1, seen_from=step.call.channel, start=entry
    )
    if not found or found[0].id != entry:
        raise Refusal("That step is no longer in the history. Use /history again.")
    step.reply.page = StepPage(found[0])


def latest(
    step: Step, limit: int, tag: Tag, is_wanted: Callable[[Event], bool], start: int = journal.NEWEST
) -> tuple[journal.Entry, ...]:
    """Returns the steps that this channel sees, newest first, with only the wanted sentences."""
    entries = journal.load_newest(
        step.connection, step.table.id, limit=limit, tag=tag, seen_from=step.call.channel, start=start
    )
    return tuple(replace(entry, events=tuple(filter(is_wanted, entry.events))) for entry in entries)
