"""A bar chart of what fell, against what chance predicts."""

from dataclasses import dataclass

from bot.views.picture.canvas import FAINT, GREY, LEFT, RIGHT, Canvas, round_step
from bot.views.picture.font import drawable, text_width
from bot.views.picture.labels import shorten
from bot.views.picture.layout import LEAST_POINTS
from bot.views.picture.palette import BLUE, RED

TALLY_HEIGHT = 136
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


def draw_tally(canvas: Canvas, tally: Tally, top: int) -> None:
    canvas.sheet(tally.title, top, TALLY_HEIGHT, RIGHT - LEFT - 140)
    canvas.line([(RIGHT - 128, top + 19), (RIGHT - 102, top + 19)], RED, 3)
    canvas.text("by chance", RIGHT, top + 18, GREY, align=1)
    if not tally.bars:
        return
    floor, left = top + TALLY_HEIGHT - 26, LEFT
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
