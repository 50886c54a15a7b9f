"""Names, made drawable and fitted under a card."""

import re
import unicodedata
from functools import lru_cache

from PIL import Image

from bot.views.picture.font import glyph, has_glyph, text_width, write
from bot.views.picture.layout import Size

# The font has Arabic, Hebrew and Lao too, but they come out wrong when set letter by letter.
_SCRIPTS = ("LATIN", "GREEK", "CYRILLIC", "ARMENIAN", "GEORGIAN", "MODIFIER")
_NUMBERED = re.compile(r"(.+?) ?( #?\d{1,3}| [A-Z]| [IVX]{2,4}| ?\(\d{1,2}\)| ?×\d{1,2}|(?<!\d)\d{1,3})")
_EMPTY_BRACKETS = re.compile(r"\(\s*\)|\[\s*\]")


@lru_cache(maxsize=1024)
def _is_drawable(letter: str) -> bool:
    kind = unicodedata.category(letter)[0]
    if kind in "CM" or letter > "\ufb00" or unicodedata.bidirectional(letter) in ("R", "AL", "AN"):
        return False
    if kind == "L" and not unicodedata.name(letter, "").startswith(_SCRIPTS):
        return False
    return has_glyph(letter)


def drawable(name: str) -> str:
    """The name without what cannot be drawn; empty if too little is left to know it by."""
    plain = " ".join(unicodedata.normalize("NFKC", name).split())  # also undoes "fancy" alphabets
    kept = "".join(filter(_is_drawable, plain))
    if kept == plain:
        return kept
    letters, before = (sum(map(str.isalpha, text)) for text in (kept, plain))
    if letters == 0 or (letters == 1 and before > 1):
        return ""
    return " ".join(_EMPTY_BRACKETS.sub("", kept).split()).strip(" -|/")


def _cut(text: str, points: int, room: int) -> str:
    if text_width(text, points) <= room:
        return text
    room -= text_width("…", points)
    for end, letter in enumerate(text):
        room -= glyph(letter, points).advance
        if room < 0:
            return text[:end].rstrip(" .,-") + "…"
    return text


def shorten(text: str, points: int, room: int) -> str:
    """Fit one line, keeping a trailing number: it is all that tells two goblins apart."""
    numbered = _NUMBERED.fullmatch(text)
    if not numbered or text_width(text, points) <= room:
        return _cut(text, points, room)
    stem, number = numbered.groups()
    first, _, rest = stem.partition(" ")
    if rest and len(first) > 4:
        stem = f"{first[:3]}.{rest}"  # leaves room for what tells an archer from a shaman
    return _cut(stem, points, room - text_width(number, points)) + number


def _wrap(text: str, points: int, room: int) -> list[str]:
    """Two lines, as even as the words allow."""
    splits = [[text[: gap.end()].rstrip(), text[gap.end() :]] for gap in re.finditer(r"[ -](?=\S)", text)]
    splits = [lines for lines in splits if text_width(lines[0], points) <= room]
    return min(splits, key=lambda lines: max(text_width(line, points) for line in lines), default=[text])


def _fit(text: str, size: Size) -> tuple[list[str], int]:
    """The lines and their type size: whole if possible, then smaller, then wrapped, then cut."""
    room = size.name_width
    for points in (size.points, size.small_points):
        if text_width(text, points) <= room:
            return [text], points
    lines = _wrap(text, points, room) if size.lines > 1 else [text]
    return [shorten(line, points, room) for line in lines], points


@lru_cache(maxsize=256)
def label(name: str, size: Size) -> Image.Image | None:
    """The name as a mask, or None if it cannot be drawn."""
    text = drawable(name)
    if not text:
        return None
    lines, points = _fit(text, size)
    width = max(text_width(line, points) for line in lines)
    mask = Image.new("L", (width + 2, size.points + 5 + (len(lines) - 1) * points))
    first_baseline = (size.points + 5) // 2 + round(points * 0.36)
    for row, line in enumerate(lines):
        write(mask, line, points, first_baseline + row * points)
    return mask
