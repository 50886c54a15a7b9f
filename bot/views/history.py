"""Steps of the journal, with why each change was made and whether it still stands."""

from bot.rules.model.events import Event, How
from bot.rules.names import shortened
from bot.service.outcome import HistoryPage, StepPage
from bot.storage.journal import ERASED, NOBODY, Entry
from bot.views.controls import button, menu, view_of
from bot.views.post import Post
from bot.views.text import MAX_MESSAGE, event_lines, event_text, length, mention, pack_lines, plain

# Sentences from each step, and characters from each sentence. The last always fits a message.
_DETAIL = ((12, 400), (6, 300), (3, 300), (1, 300), (1, 120), (1, 45))
# The other changes' sentences give their own cause.
_CAUSES: dict[How | None, str] = {
    "set": "Edit",
    "imported": "Import",
    "levelled": "Level-up",
    "rested": "Rest",
    "refreshed": "Refresh",
    "undone": "Undo",
    "redone": "Redo",
}


def history_post(page: HistoryPage) -> Post:
    subject = f" of {plain(page.character.name)}" if page.character else ""
    title = f"**History{subject}**, newest first, page {page.number + 1}"
    footer = ["-# This table's oldest steps are no longer kept."] if page.is_cut else []
    for most, width in _DETAIL:
        steps = [_entry(entry, most, width) for entry in page.entries] or ["Nothing yet."]
        text = "\n".join([title, *steps, *footer])
        if length(text) <= MAX_MESSAGE:
            break
    character = page.character.id if page.character else 0
    buttons = [
        button(label, "history", page.number + by, character, start)
        for label, by, start in (("Newer", -1, page.newer), ("Older", 1, page.older))
        if start is not None
    ]
    cut = [
        e for e in page.entries if len(e.events) > most or any(len(told.text) > width for told in e.events)
    ]
    choices = [(shortened(entry.events[0].text, 50), entry.id) for entry in cut]
    menus = [menu("Open a step that was cut short", choices, "step")] if cut else []
    return Post(text, view=view_of(menus, buttons))


def step_posts(page: StepPage) -> list[Post]:
    lines = [line for event in page.entry.events for line in event_lines(event)]
    *before, last = pack_lines([_heading(page.entry), *lines])
    return [*map(Post, before), Post(last, view=view_of([button("History", "history", 0, 0, 0)]))]


def sentence_of(entry: Entry, event: Event, width: int) -> str:
    cause = f"{_CAUSES[event.how]}: " if event.how in _CAUSES else ""
    text = cause + event_text(event, width)
    return f"~~{text}~~" if entry.is_undone else text


def undone_mark(entry: Entry) -> str:
    return " (undone)" if entry.is_undone else ""


def _heading(entry: Entry) -> str:
    maker = "" if entry.user in (NOBODY, ERASED) else mention(entry.user)
    return f"-# <t:{entry.at}:R> {maker}{undone_mark(entry)}"


def _entry(entry: Entry, most: int, width: int) -> str:
    more = f" (and {len(entry.events) - most} more)" if len(entry.events) > most else ""
    sentences = [sentence_of(entry, event, width) for event in entry.events[:most]]
    return "\n".join([_heading(entry), *sentences]) + more
