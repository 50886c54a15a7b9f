"""A table to draw charts on, in the picture's own pixels and in any colour."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from bot.views.picture.felt import lay_felt
from bot.views.picture.font import drawable
from bot.views.picture.labels import lettering, shorten
from bot.views.picture.layout import FRAME_WIDTH, LEAST_POINTS, RAIL
from bot.views.picture.palette import INK, PALETTE, PAPER, Colour
from bot.views.picture.pen import OVERSAMPLE, Point

Box = tuple[float, float, float, float]
GAP = 6  # of felt, between sheets and round them
EDGE = RAIL + GAP
LEFT, RIGHT = EDGE + 12, FRAME_WIDTH - EDGE - 12  # of what is written on a sheet
GREY = (96, 96, 104)
FAINT = (222, 217, 206)


def round_step(span: float, most: int) -> int:
    """Returns the least of 1, 2, 5, 10, 20 and so on that covers the span in so many steps."""
    power = 1
    while 5 * power * most < span:
        power *= 10
    return next(step for step in (power, 2 * power, 5 * power) if step * most >= span)


def _large(points: Sequence[Point]) -> list[Point]:
    return [(x * OVERSAMPLE, y * OVERSAMPLE) for x, y in points]


class Canvas:
    """A chart's surface. Shapes are drawn large and reduced, to be smooth; text goes last, to be sharp."""

    def __init__(self, height: int) -> None:
        table = lay_felt(FRAME_WIDTH, height)
        table.putpalette(PALETTE)
        large = (FRAME_WIDTH * OVERSAMPLE, height * OVERSAMPLE)
        self._art = table.convert("RGB").resize(large, Image.Resampling.NEAREST)
        self._draw = ImageDraw.Draw(self._art)
        self._stamps: list[tuple[Colour, tuple[int, int], Image.Image]] = []

    def line(self, points: Sequence[Point], colour: Colour, weight: float) -> None:
        self._draw.line(_large(points), colour, round(weight * OVERSAMPLE), "curve")

    def shape(self, points: Sequence[Point], fill: Colour, edge: Colour, weight: float) -> None:
        self._draw.polygon(_large(points), fill)
        self.line([*points, *points[:2]], edge, weight)

    def box(self, box: Box, fill: Colour, radius: float = 0) -> None:
        self._draw.rounded_rectangle([round(side * OVERSAMPLE) for side in box], radius * OVERSAMPLE, fill)

    def stamp(self, mask: Image.Image, x: float, y: float, ink: Colour, align: float = 0.5) -> None:
        """Prints a mask, level with a point: `align` is 0 to start there, and 1 to end there."""
        self._stamps.append((ink, (round(x - mask.width * align), round(y - mask.height / 2)), mask))

    def text(self, text: str, x: float, y: float, ink: Colour = INK, align: float = 0.5) -> None:
        self.stamp(lettering(text, LEAST_POINTS), x, y, ink, align)

    def sheet(self, title: str, top: int, height: int, room: int) -> None:
        """Lays paper from rail to rail, with so much room for its title."""
        self.box((EDGE, top, FRAME_WIDTH - EDGE, top + height), PAPER, 8)
        self.stamp(lettering(shorten(drawable(title), 21, room), 21), LEFT, top + 18, INK, align=0)

    def finish(self) -> bytes:
        picture, file = self._art.reduce(OVERSAMPLE), BytesIO()
        for ink, corner, mask in self._stamps:
            picture.paste(ink, corner, mask)
        picture.save(file, "PNG")
        return file.getvalue()
