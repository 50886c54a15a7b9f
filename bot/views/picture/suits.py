"""The shapes of the suits, and the Joker's star."""

from functools import lru_cache
from math import cos, pi, sin

from PIL import Image, ImageDraw

from bot.views.picture.pen import Point, curve, mirrored

_HEART = curve((50, 100), (40, 82), (20, 60), (2, 42), (2, 27), (3, 2), (27, 1), (45, 2), (50, 22))
_DIAMOND = curve((50, 0), (32, 28), (6, 50), (32, 72), (50, 100))
_SPADE = curve((50, 0), (40, 16), (20, 32), (2, 47), (2, 61), (4, 81), (25, 82), (42, 81), (50, 64))
_STEM = curve((47, 50), (48, 88), (31, 100))
_LEAVES = ((50, 24), (23, 59), (77, 59))
_STAR = [
    (50 + reach * sin(point * pi / 5), 55 - reach * cos(point * pi / 5))
    for point, reach in enumerate((54, 23) * 5)
]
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
