"""The recap's chart and /deck, each with words enough to do without its picture."""

import logging
import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bot.rules.model.cards import Card
from bot.rules.names import capitalised, counted, shortened
from bot.service.outcome import Course, DeckPage
from bot.views import picture
from bot.views.post import File, Post
from bot.views.text import plain

log = logging.getLogger(__name__)

_MAX_ALT = 500  # of 1,024 units, where an emoji may count as two
_JOKER = "Jo"  # under a bar, which has no room for the word


def recap_picture(courses: Sequence[Course]) -> File | None:
    panels = [
        picture.Panel(
            capitalised(what), tuple(picture.Line(c.name, c.values) for c in courses if c.what == what)
        )
        for what in dict.fromkeys(course.what for course in courses)
    ]
    words = " ".join(
        f"{panel.title} at the start and after each round. "
        + "; ".join(f"{line.name}: {_course(line.values)}" for line in panel.lines)
        + "."
        for panel in panels
    )
    return _file("recap.png", lambda: picture.draw_chart(panels), words) if panels else None


def deck_post(page: DeckPage) -> Post:
    deck, usual = page.deck, page.usual
    lines = [f"**The deck**: {counted(len(deck) - len(page.gone), 'card')} left of {len(deck)}"]
    lines.append(f"Gone: {plain(' '.join(map(str, sorted(page.gone))))}" if page.gone else "None is gone.")
    lines += map(plain, page.odds)
    labels = {card.rank: _JOKER if card.is_joker else card.letter for card in sorted(usual)}
    shares = {rank: count / len(usual) for rank, count in Counter(card.rank for card in usual).items()}
    faces = {face: str(face) for face in range(1, 21)}
    cards = _tally("Cards drawn", page.ranks, labels, shares)
    d20s = _tally("Players' d20s", page.d20s, faces, dict.fromkeys(faces, 1 / 20))
    tallies = [tally for tally in (cards, d20s) if any(bar.count for bar in tally.bars)]
    if tallies:
        lines += ["", "**This table so far**, and what chance predicts", *map(_in_words, tallies)]
    drawing = partial(_file, "deck.png", lambda: picture.draw_deck(deck, page.gone, tallies), _alt(page.gone))
    return Post("\n".join(lines), drawing=drawing if page.table.rules.pictures else None)


def _tally(
    title: str, counts: Mapping[int, int], labels: Mapping[int, str], shares: Mapping[int, float]
) -> picture.Tally:
    total = sum(counts.get(value, 0) for value in labels)
    bars = (picture.Bar(label, counts.get(v, 0), total * shares[v]) for v, label in labels.items())
    return picture.Tally(title, tuple(bars))


def _in_words(tally: picture.Tally) -> str:
    ends = [
        f"{'Jokers' if bar.label == _JOKER else bar.label}: {bar.count} ({bar.expected:.1f})"
        for bar in (tally.bars[0], tally.bars[-1])
    ]
    return f"{tally.title}: {sum(bar.count for bar in tally.bars)}. {', '.join(ends)}. {_fairness(tally)}"


def _fairness(tally: picture.Tally) -> str:
    """Judges a tally by a chi-squared test (Wilson and Hilferty's approximation), if it is large enough."""
    if min(bar.expected for bar in tally.bars) < 2:
        return "Too few yet to judge."
    freedom = len(tally.bars) - 1
    chi = sum((bar.count - bar.expected) ** 2 / bar.expected for bar in tally.bars)
    z = ((chi / freedom) ** (1 / 3) - (1 - 2 / (9 * freedom))) / math.sqrt(2 / (9 * freedom))
    return "Nothing unusual." if z < 2.326 else "As uneven as about 1 table in 100 gets."


def _course(values: Sequence[int]) -> str:
    return ", ".join(map(str, values)) if len(values) <= 8 else f"from {values[0]} to {values[-1]}"


def _alt(gone: Sequence[Card]) -> str:
    return f"The deck, with the {counted(len(gone), 'card')} gone dimmed, and charts of what has fallen."


def _file(name: str, draw: Callable[[], bytes], description: str) -> File | None:
    try:
        return File(name, draw(), shortened(description, _MAX_ALT))
    except Exception:
        log.exception("Could not draw %s; the message goes out without it", name)
        return None
