"""The typeface, a letter at a time: FreeType is too slow to ask for each new name."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

_FILE = Path(__file__).parent / "font" / "DejaVuSansCondensed-Bold.ttf"
_NO_SUCH_LETTER = "\uffff"


class Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int  # from the baseline
    advance: int


@lru_cache(maxsize=24)
def _typeface(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so the picture is the same everywhere.
    return ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def glyph(letter: str, size: int) -> Glyph:
    typeface = _typeface(size)
    left, top, right, bottom = map(int, typeface.getbbox(letter, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, typeface, anchor="ls")
    return Glyph(mask, left, top, round(typeface.getlength(letter)))


def has_glyph(letter: str) -> bool:
    """Pillow does not list a font's letters, but draws the same box for all that are missing."""
    return glyph(letter, 14) != glyph(_NO_SUCH_LETTER, 14)


def text_width(text: str, size: int) -> int:
    return sum(glyph(letter, size).advance for letter in text)


def write(mask: Image.Image, text: str, size: int, baseline: int) -> None:
    """Write one centred line."""
    draw = ImageDraw.Draw(mask)
    x = (mask.width - text_width(text, size)) // 2
    for letter in text:
        shape = glyph(letter, size)
        draw.bitmap((x + shape.left, baseline + shape.top), shape.mask, 255)
        x += shape.advance


@lru_cache(maxsize=16)
def rank_shape(text: str) -> Image.Image:
    """A card's rank, large and trimmed, to be scaled to any corner."""
    mask = Image.new("L", (160, 130))
    ImageDraw.Draw(mask).text((20, 10), text, 255, _typeface(90))
    return mask.crop(mask.getbbox())
