"""Smooth drawing in a card's own units. Pillow's shapes are jagged, so they are drawn large and reduced."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, pi, sin

from PIL import Image, ImageDraw

from bot.views.picture.palette import INK, Colour

Point = tuple[float, float]
OVERSAMPLE = 3
_LEAVES = ((50, 24), (23, 59), (77, 59))
_STAR = [
    (50 + reach * sin(point * pi / 5), 55 - reach * cos(point * pi / 5))
    for point, reach in enumerate((54, 23) * 5)
]


def curve(*points: Point) -> list[Point]:
    """Returns a path of quadratic curves, from a point on it, a point that pulls it, one on it, and so on."""
    path = []
    for (ax, ay), (bx, by), (cx, cy) in zip(points[::2], points[1::2], points[2::2], strict=False):
        for step in range(9):
            t = step / 8
            a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
            path.append((a * ax + b * bx + c * cx, a * ay + b * by + c * cy))
    return path


def mirrored(half: Sequence[Point], axis: float = 50) -> list[Point]:
    return [*half, *((2 * axis - x, y) for x, y in reversed(half))]


class Pen:
    """Draws on a sheet that is 100 units wide."""

    def __init__(self, width: int, height: int, ground: Colour) -> None:
        self.sheet = Image.new("RGB", (width * OVERSAMPLE, height * OVERSAMPLE), ground)
        self.height = 100 * height / width
        self._draw = ImageDraw.Draw(self.sheet)
        self._unit = self.sheet.width / 100

    def _scale(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._unit, y * self._unit) for x, y in points]

    def _pixels(self, units: float) -> int:
        return max(1, round(units * self._unit))

    def line(self, points: Sequence[Point], colour: Colour = INK, weight: float = 0.7) -> None:
        self._draw.line(self._scale(points), colour, self._pixels(weight))

    def shape(self, points: Sequence[Point], fill: Colour, edge: Colour | None = INK) -> None:
        self._draw.polygon(self._scale(points), fill)
        if edge:
            self.line([*points, points[0]], edge)

    def dot(self, x: float, y: float, radius: float, fill: Colour, edge: Colour | None = None) -> None:
        box = self._scale([(x - radius, y - radius), (x + radius, y + radius)])
        self._draw.ellipse(box, fill, edge, self._pixels(0.6))

    def frame(self, x: float, y: float, colour: Colour, weight: float, radius: float = 3) -> None:
        """Draws a rounded line, x from the sides and y from the ends."""
        box = self._scale([(x, y), (100 - x, self.height - y)])
        self._draw.rounded_rectangle(box, radius * self._unit, None, colour, self._pixels(weight))

    def stamp(self, mask: Image.Image, x: float, y: float, width: float, height: float, ink: Colour) -> None:
        """Prints a mask, centred on a point."""
        sized = mask.resize((self._pixels(width), self._pixels(height)), Image.Resampling.BILINEAR)
        corner = round((x - width / 2) * self._unit), round((y - height / 2) * self._unit)
        self.sheet.paste(ink, corner, sized)

    def double(self) -> None:
        """Repeats the top half upside down, as a playing card does."""
        half = self.sheet.height // 2
        top = self.sheet.crop((0, 0, self.sheet.width, half))
        self.sheet.paste(top.transpose(Image.Transpose.ROTATE_180), (0, self.sheet.height - half))

    def finish(self) -> Image.Image:
        return self.sheet.reduce(OVERSAMPLE)


_HEART = curve((50, 100), (40, 82), (20, 60), (2, 42), (2, 27), (3, 2), (27, 1), (45, 2), (50, 22))
_DIAMOND = curve((50, 0), (32, 28), (6, 50), (32, 72), (50, 100))
_SPADE = curve((50, 0), (40, 16), (20, 32), (2, 47), (2, 61), (4, 81), (25, 82), (42, 81), (50, 64))
_STEM = curve((47, 50), (48, 88), (31, 100))
_OUTLINES: dict[str, list[list[Point]]] = {
    "♥": [mirrored(_HEART)],
    "♦": [mirrored(_DIAMOND)],
    "♠": [mirrored(_SPADE), mirrored(_STEM)],
    "♣": [mirrored(_STEM), [(50, 30), (30, 60), (70, 60)]],
}


@lru_cache(maxsize=8)
def suit_shape(suit: str) -> Image.Image:
    mask = Image.new("L", (202, 202))
    draw = ImageDraw.Draw(mask)
    for outline in _OUTLINES.get(suit, [_STAR]):
        draw.polygon([(2 * x, 2 * y) for x, y in outline], 255)
    if suit == "♣":
        for x, y in _LEAVES:
            draw.circle((2 * x, 2 * y), 46, 255)
    return mask.reduce(2)
