"""A line chart of each character's points, round by round."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, cos, pi, sin
from statistics import fmean
from typing import NamedTuple

from bot.views.picture.canvas import EDGE, FAINT, GAP, GREY, LEFT, RIGHT, Canvas, round_step
from bot.views.picture.font import drawable, drawing, text_width
from bot.views.picture.labels import shorten
from bot.views.picture.layout import LEAST_POINTS
from bot.views.picture.palette import BLUE, BROWN, GREEN, INK, PAPER, RED, VIOLET, Colour
from bot.views.picture.pen import Point

_HEAD, _FOOT = 34, 28  # of a sheet: its title, and the rounds
_ROW = 22  # of the names
_NAME_ROOM = 150
_WEIGHT, _APART = 2.7, 4  # of a line, and between the middles of equal ones


class Marker(NamedTuple):
    colour: Colour
    reaches: tuple[float, ...]  # of its corners, clockwise
    turn: float = 0  # of the first corner from the top, in whole turns
    is_hollow: bool = False

    def draw(self, canvas: Canvas, x: float, y: float) -> None:
        angles = (2 * pi * (self.turn + corner / len(self.reaches)) for corner in range(len(self.reaches)))
        corners = [(x + r * sin(a), y - r * cos(a)) for r, a in zip(self.reaches, angles, strict=True)]
        canvas.shape(corners, PAPER, PAPER, 4.5)
        canvas.shape(corners, PAPER if self.is_hollow else self.colour, self.colour, 2.3)


MARKERS = (
    Marker(BLUE, (6,) * 20),
    Marker(RED, (7.2,) * 4, turn=1 / 8),
    Marker(GREEN, (7.5,) * 3),
    Marker((184, 96, 0), (7.5,) * 4, is_hollow=True),
    Marker(VIOLET, (7.5, 3) * 5),
    Marker((0, 124, 148), (6,) * 20, is_hollow=True),
    Marker(INK, (7.5,) * 3, turn=1 / 2, is_hollow=True),
    Marker(BROWN, (7.2,) * 4, turn=1 / 8, is_hollow=True),
)


def share_out(panels: Sequence[Sequence[str]]) -> list[list[Marker]]:
    """Gives each name of each panel a marker: the one that it had before, or else the least used."""
    known: dict[str, Marker] = {}
    shared = []
    for names in panels:
        kept = {names.index(name): known[name] for name in names if name in known}
        free = [marker for marker in MARKERS if marker not in kept.values()]
        free.sort(key=lambda marker: marker in known.values())
        shared.append([kept.get(number) or free.pop(0) for number in range(len(names))])
        known = dict(zip(names, shared[-1], strict=True))
    return shared


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    values: tuple[int, ...]  # at the start, then after each round


@dataclass(frozen=True, slots=True)
class Panel:
    title: str
    lines: tuple[Line, ...]


def draw_chart(panels: Sequence[Panel]) -> bytes:
    """Draws a PNG of one or two panels. A name has the same colour and marker in both."""
    if not 1 <= len(panels) <= 2 or not all(1 <= len(panel.lines) <= len(MARKERS) for panel in panels):
        raise ValueError(f"A chart takes one or two panels, of 1 to {len(MARKERS)} lines each.")
    if not all(line.values for panel in panels for line in panel.lines):
        raise ValueError("A line needs at least its starting value.")
    least = 290 if len(panels) == 1 else 159
    heights = [_HEAD + max(least, _ROW * len(panel.lines)) + _FOOT for panel in panels]
    markers = share_out([[line.name for line in panel.lines] for panel in panels])
    with drawing:
        canvas, top = Canvas(sum(heights) + GAP * (len(panels) - 1) + 2 * EDGE), EDGE
        names = [_names(panel) for panel in panels]
        name_width = max(text_width(name, LEAST_POINTS) for group in names for name in group)
        for panel, height, its_markers, its_names in zip(panels, heights, markers, names, strict=True):
            canvas.sheet(panel.title, top, height, RIGHT - LEFT)
            plot = _Plot(panel, top + _HEAD, top + height - _FOOT, RIGHT - name_width - 72)
            plot.draw_axes(canvas)
            plot.draw_lines(canvas, its_markers, its_names)
            top += height + GAP
    return canvas.finish()


def _names(panel: Panel) -> list[str]:
    names = (drawable(line.name) or f"No. {number}" for number, line in enumerate(panel.lines, 1))
    return [shorten(name, LEAST_POINTS, _NAME_ROOM) for name in names]


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Moves the positions as little as will keep them a gap apart and within bounds."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    huddles: list[list[float]] = []  # neighbours that touch; each says where it would have the first of all
    for rank, index in enumerate(order):
        huddles.append([wanted[index] - rank * gap])
        while len(huddles) > 1 and fmean(huddles[-2]) > fmean(huddles[-1]):
            huddles[-2:] = [huddles[-2] + huddles[-1]]
    last = high - gap * (len(wanted) - 1)
    starts = [max(low, min(last, fmean(huddle))) for huddle in huddles for _ in huddle]
    return [starts[rank] + rank * gap for rank in map(order.index, range(len(wanted)))]


def _in_steps(path: Sequence[Point]) -> list[Point]:
    """Turns a path's slopes into steps, since points are won and spent at a stroke."""
    steps = [path[0]]
    for (ax, ay), (bx, by) in pairwise(path):
        steps += [((ax + bx) / 2, ay), ((ax + bx) / 2, by), (bx, by)]
    return steps


def _along(path: Sequence[Point], share: float) -> Point:
    whole, part = divmod(share * (len(path) - 1), 1)
    (ax, ay), (bx, by) = path[int(whole)], path[min(int(whole) + 1, len(path) - 1)]
    return ax + (bx - ax) * part, ay + (by - ay) * part


class _Plot:
    def __init__(self, panel: Panel, top: int, bottom: int, right: int) -> None:
        self.lines, self.top, self.bottom, self.left, self.right = panel.lines, top, bottom, LEFT + 44, right
        values = [value for line in self.lines for value in line.values]
        step = round_step(max(values) - min(values), 4)
        highest = max(1, ceil(max(values) / step))
        self.levels = range(min(min(values) // step, highest - 1) * step, highest * step + 1, step)
        self.rounds = max(len(line.values) for line in self.lines) - 1

    def _x(self, round_: int) -> float:
        return self.left + (self.right - self.left) * round_ / max(1, self.rounds)

    def _y(self, value: int) -> float:
        share = (value - self.levels[0]) / (self.levels[-1] - self.levels[0])
        return self.bottom - 12 - share * (self.bottom - self.top - 24)

    def draw_axes(self, canvas: Canvas) -> None:
        for level in self.levels:
            canvas.line([(self.left, self._y(level)), (self.right, self._y(level))], FAINT, 1.3)
            canvas.text(str(level), self.left - 10, self._y(level), GREY, align=1)
        for round_ in range(0, self.rounds + 1, round_step(self.rounds, 6)):
            canvas.line([(self._x(round_), self.bottom - 12), (self._x(round_), self.bottom)], FAINT, 1.3)
            canvas.text(str(round_ or "Start"), self._x(round_), self.bottom + 12, GREY)
        canvas.text("Round", self.right + 24, self.bottom + 12, GREY, align=0)

    def _paths(self) -> list[list[Point]]:
        """Returns each line's points. Lines that would coincide run side by side."""
        paths: list[list[Point]] = [[] for _ in self.lines]
        for round_ in range(self.rounds + 1):
            here = {n: line.values[round_] for n, line in enumerate(self.lines) if round_ < len(line.values)}
            heights = spread([self._y(value) for value in here.values()], _APART, self.top, self.bottom)
            for number, y in zip(here, heights, strict=True):
                paths[number].append((self._x(round_), y))
        return paths

    def draw_lines(self, canvas: Canvas, markers: Sequence[Marker], names: Sequence[str]) -> None:
        paths = list(map(_in_steps, self._paths()))
        rows = spread([path[-1][1] for path in paths], _ROW, self.top + _ROW / 2, self.bottom - _ROW / 2)
        for line, path, marker, name, row in zip(self.lines, paths, markers, names, rows, strict=True):
            level_with_end = (self.right, path[-1][1])
            canvas.line([path[-1], level_with_end, (self.right + 22, row)], marker.colour, 1)
            canvas.line(path, marker.colour, _WEIGHT if self.rounds < 60 else 1.7)
            marker.draw(canvas, self.right + 28, row)
            canvas.text(str(line.values[-1]), self.right + 53, row)
            canvas.text(name, self.right + 70, row, marker.colour, align=0)
        repeats = 2 if len(paths) > 4 else 3
        for number, (path, marker) in enumerate(zip(paths, markers, strict=True)):
            for repeat in range(repeats):  # staggered, so that equal lines show every marker
                marker.draw(canvas, *_along(path, (repeat + (number + 0.5) / len(paths)) / repeats))
