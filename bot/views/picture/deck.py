"""The whole deck laid out small, over bar charts of what has fallen against what chance predicts."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from PIL import Image

from bot.rules.model.cards import SUITS, Card
from bot.views.picture.canvas import EDGE, FAINT, GAP, GREY, LEFT, RIGHT, Canvas, round_step
from bot.views.picture.faces import index_of, ink_of
from bot.views.picture.font import drawable, drawing, text_width
from bot.views.picture.labels import lettering, shorten
from bot.views.picture.layout import FRAME_WIDTH, LEAST_POINTS
from bot.views.picture.palette import BLUE, PAPER, RED
from bot.views.picture.pen import suit_shape

_KEY_HEIGHT = 28
_MOST_IN_A_ROW = 15
_HOLLOW, _GHOST = (12, 58, 40), (92, 150, 120)  # where a card was, and its index there

_TALLY_HEIGHT = 136
MAX_BARS = 20
_BAR = (132, 168, 220)


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    count: int
    expected: float


@dataclass(frozen=True, slots=True)
class Tally:
    title: str
    bars: tuple[Bar, ...]


def draw_deck(deck: Sequence[Card], gone: Collection[Card], tallies: Sequence[Tally]) -> bytes:
    """Draws a PNG of the deck, sorted so that it gives away no order, over up to two tallies."""
    if not deck:
        raise ValueError("A deck needs at least one card.")
    if len(tallies) > 2 or any(len(tally.bars) > MAX_BARS for tally in tallies):
        raise ValueError(f"There is room for two tallies, of up to {MAX_BARS} bars each.")
    rows, missing = _rows(deck), Counter(gone) & Counter(deck)
    width = (FRAME_WIDTH - 2 * EDGE) / max(10, *map(len, rows))
    height = 48 if len(rows) > 2 else round(width * 1.3)
    bottom = EDGE + _KEY_HEIGHT + len(rows) * height
    with drawing:
        canvas = Canvas(bottom + len(tallies) * (GAP + _TALLY_HEIGHT) + EDGE)
        _draw_key(canvas, len(deck) - missing.total(), missing.total())
        left = (FRAME_WIDTH - width * max(map(len, rows))) / 2
        for number, row in enumerate(rows):
            for column, card in enumerate(row):
                x, y = left + (column + 0.5) * width, EDGE + _KEY_HEIGHT + (number + 0.5) * height
                _draw_card(canvas, card, missing[card] > 0, x, y, width, height)
                missing[card] -= 1
        for number, tally in enumerate(tallies):
            _draw_tally(canvas, tally, bottom + GAP + number * (GAP + _TALLY_HEIGHT))
    return canvas.finish()


def _rows(deck: Sequence[Card]) -> list[list[Card]]:
    """Returns a row for each suit, or numbers in tens, with the Jokers on the ends."""
    cards, rows = sorted(card for card in deck if not card.is_joker), []
    for suit in (*SUITS, ""):
        run = [card for card in cards if card.suit == suit]
        length = _MOST_IN_A_ROW if suit or len(run) > 40 else 10
        rows += [run[start : start + length] for start in range(0, len(run), length)]
    rows = rows or [[]]
    for number, joker in enumerate(sorted(card for card in deck if card.is_joker)):
        rows[number % len(rows)].append(joker)
    return rows


def _draw_key(canvas: Canvas, to_come: int, gone: int) -> None:
    x, y = EDGE + 2, EDGE + 11
    for fill, text in ((PAPER, f"{to_come} still to come"), (_HOLLOW, f"{gone} gone")):
        canvas.box((x, y - 10, x + 16, y + 10), fill, 3)
        canvas.text(text, x + 22, y, PAPER, align=0)
        x += text_width(text, LEAST_POINTS) + 48


def _draw_card(
    canvas: Canvas, card: Card, is_gone: bool, x: float, y: float, width: float, height: int
) -> None:
    box = (x - width / 2 + 2, y - height / 2 + 1.5, x + width / 2 - 2, y + height / 2 - 2)
    canvas.box(box, _HOLLOW if is_gone else PAPER, 5)
    ink = _GHOST if is_gone else ink_of(card)
    if not card.suit:
        canvas.stamp(lettering(index_of(card), 30 if height > 48 else 21), x, y, ink)
        return
    across = 30 if card.is_joker else 18
    pip = suit_shape(card.suit).resize((across, across), Image.Resampling.LANCZOS)
    canvas.stamp(pip, x, y if card.is_joker else y + 10, ink)
    if not card.is_joker:
        canvas.stamp(lettering(index_of(card), 21), x, y - 12, ink)


def _labels(tally: Tally, slot: float) -> list[str]:
    """Fits the bars' labels. A long one, such as Joker, borrows the room that its neighbours leave."""
    labels = [drawable(bar.label) for bar in tally.bars]
    widths = [0, *(min(slot, text_width(label, LEAST_POINTS)) for label in labels), 0]
    rooms = (2 * slot - max(before, after) - 4 for before, after in zip(widths, widths[2:], strict=False))
    return [
        shorten(label, LEAST_POINTS, int(min(room, slot + 20)))
        for label, room in zip(labels, rooms, strict=True)
    ]


def _draw_scale(canvas: Canvas, most: float, floor: int, unit: float) -> int:
    """Draws a scale for counts too long to stand over their bars, and returns where the bars may start."""
    levels = range(0, int(most) + 1, round_step(most, 3))
    left = LEFT + text_width(str(levels[-1]), LEAST_POINTS) + 4
    for level in levels:
        canvas.line([(left, floor - level * unit), (RIGHT, floor - level * unit)], FAINT, 1.3)
        canvas.text(str(level), left - 4, floor - level * unit, GREY, align=1)
    return left


def _draw_tally(canvas: Canvas, tally: Tally, top: int) -> None:
    canvas.sheet(tally.title, top, _TALLY_HEIGHT, RIGHT - LEFT - 140)
    canvas.line([(RIGHT - 128, top + 19), (RIGHT - 102, top + 19)], RED, 3)
    canvas.text("by chance", RIGHT, top + 18, GREY, align=1)
    if not tally.bars:
        return
    floor, left = top + _TALLY_HEIGHT - 26, LEFT
    most = max(1, *(max(bar.count, bar.expected) for bar in tally.bars))
    widest = max(text_width(str(bar.count), LEAST_POINTS) for bar in tally.bars)
    has_counts = widest + 4 <= (RIGHT - LEFT) / len(tally.bars)
    unit = (58 if has_counts else 72) / most
    if not has_counts:
        left = _draw_scale(canvas, most, floor, unit)
    slot = (RIGHT - left) / len(tally.bars)
    half = min(slot * 0.32, 24)
    canvas.line([(left, floor), (RIGHT, floor)], GREY, 1)
    for number, (bar, label) in enumerate(zip(tally.bars, _labels(tally, slot), strict=True)):
        x, height, chance = left + slot * (number + 0.5), bar.count * unit, bar.expected * unit
        if bar.count > 0:
            canvas.box((x - half, floor - max(2, height), x + half, floor), _BAR)
        canvas.line([(x - half - 3, floor - chance), (x + half + 3, floor - chance)], RED, 3)
        canvas.text(label, x, floor + 13)
        if has_counts:
            canvas.text(str(bar.count), x, floor - max(height, chance) - 11, BLUE)
