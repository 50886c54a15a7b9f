"""Names, marks and other words, fitted to their room."""

import re
from bisect import bisect
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.views.picture.font import drawable, text_width, write
from bot.views.picture.layout import Size
from bot.views.picture.palette import VIOLET_TO_PAPER
from bot.views.picture.sprites import Sprite, plate

_NUMBERED = re.compile(
    r"""
    (?P<stem> .+? ) \ ?
    (?P<number>
        \ [#+−-]?\d{1,3} | \ [A-Z] | \ [IVX]{2,4}  # Orc #2, Orcs B, Henry IV
      | \ ?\(\d{1,2}\) | \ ?×\d{1,2} | (?<!\d)\d{1,3}  # Orc (2), Orcs ×3, Orc2
    )
    """,
    re.VERBOSE,
)
_SHORT_ENDING = re.compile(r"(.+)( \S{1,5})")  # as in "Magic Missile lost" or "Magic Shield +4"
_WORD_GAP = re.compile(r"[ ・-](?=\S)")
_LETTER_GAP = re.compile(r"[ぁ-ヿ一-鿿가-힣](?![ーッャュョっゃゅょ ]|$)")  # these scripts break mid-word

_PADDING = 10  # of a tag, both sides together
_GAP = 2
_LEAST_ROOM = 84  # a mark cut shorter than this could not be guessed


def _cut(text: str, points: int, room: int) -> str:
    if text_width(text, points) <= room:
        return text
    end = bisect(range(1, len(text)), room, key=lambda end: text_width(text[:end] + "…", points))
    return text[:end].rstrip(" .,-") + "…"


def shorten(text: str, points: int, room: int, *, is_name: bool = True) -> str:
    """Fits one line. It keeps a trailing number, which tells two goblins apart, and a mark's last word."""
    numbered = _NUMBERED.fullmatch(text) or (None if is_name else _SHORT_ENDING.fullmatch(text))
    if not numbered or text_width(text, points) <= room:
        return _cut(text, points, room)
    stem, number = numbered.groups()
    first, _, rest = stem.partition(" ")
    if is_name and rest and len(first) > 4:
        stem = f"{first[:3]}.{rest}"  # leaves room for what tells an archer from a shaman
    return _cut(stem, points, room - text_width(number, points)) + number


def _wrap(text: str, points: int, room: int) -> list[str]:
    """Splits text into two lines, as even as the words allow."""
    for gaps in (_WORD_GAP, _LETTER_GAP):
        splits = [[text[: gap.end()].rstrip(), text[gap.end() :]] for gap in gaps.finditer(text)]
        if splits := [lines for lines in splits if text_width(lines[0], points) <= room]:
            return min(splits, key=lambda lines: max(text_width(line, points) for line in lines))
    return [text]


def _fit(text: str, size: Size) -> tuple[list[str], int]:
    """Returns the lines and their type size: whole if possible, then smaller, then wrapped, then cut."""
    room = size.name_width
    for points in (size.points, size.small_points):
        if text_width(text, points) <= room:
            return [text], points
    lines = _wrap(text, points, room) if size.lines > 1 else [text]
    return [shorten(line, points, room) for line in lines], points


def _mask(lines: list[str], points: int, height: int) -> Image.Image:
    """Writes the lines as a mask. `height` is that of the first line."""
    width = max(text_width(line, points) for line in lines)
    mask = Image.new("L", (width + 2, height + (len(lines) - 1) * points))
    for row, line in enumerate(lines):
        write(mask, line, points, height // 2 + round(points * 0.36) + row * points)
    return mask


def lettering(text: str, points: int) -> Image.Image:
    """Returns one line of drawable text as a mask."""
    return _mask([text], points, points + 5)


@lru_cache(maxsize=256)
def label(name: str, size: Size) -> Image.Image | None:
    """Returns the name as a mask, or None if it cannot be drawn."""
    text = drawable(name)
    return _mask(*_fit(text, size), size.points + 5) if text else None


class Tag(NamedTuple):
    text: str
    is_count: bool = False


def _width(row: list[Tag], points: int) -> int:
    return sum(text_width(tag.text, points) + _PADDING + _GAP for tag in row) - _GAP


def arrange(marks: tuple[str, ...], size: Size) -> list[list[Tag]]:
    """Returns rows of the marks that fit, in order, then a count of the rest, drawable or not."""
    points, room = size.small_points, size.seat_width - 4
    texts = [text for text in map(drawable, marks) if text]
    rows: list[list[Tag]] = [[]]
    for text in texts:
        tag = Tag(shorten(text, points, room - _PADDING, is_name=False))
        if _width([*rows[-1], tag], points) > room:
            if len(rows) == size.mark_rows:
                break
            rows.append([])
        rows[-1].append(tag)
    while (shown := sum(map(len, rows))) < len(marks):
        rest, last = len(marks) - shown, rows[-1]
        words, count = Tag(f"{rest} more", is_count=True), Tag(f"+{rest}", is_count=True)
        if _width([*last, words], points) <= room:  # words where they fit, as "+2" could be a bonus
            return [*rows[:-1], [*last, words]]
        if len(rows) < size.mark_rows:
            return [*rows, [words]]
        if _width([*last, count], points) <= room:
            return [*rows[:-1], [*last, count]]
        last.pop()
        spare = room - _width([*last, Tag(""), count], points)
        if spare >= _LEAST_ROOM:
            cut = Tag(shorten(texts[shown - 1], points, spare, is_name=False))
            return [*rows[:-1], [*last, cut, count]]
    return rows


@lru_cache(maxsize=96)
def tags(marks: tuple[str, ...], size: Size) -> Sprite:
    points, rows = size.small_points, arrange(marks, size)
    height = points + 5
    art = Image.new("L", (size.seat_width, len(rows) * height + 1))
    mask = Image.new("1", art.size)
    for number, row in enumerate(rows):
        x, y = (art.width - _width(row, points)) // 2, number * height
        for tag in row:
            ramp = VIOLET_TO_PAPER[::-1] if tag.is_count else VIOLET_TO_PAPER
            width, text = _width([tag], points), lettering(tag.text, points)
            mask.paste(1, (x, y), plate(width, height + 1, False))
            art.paste(ramp[-1], (x, y, x + width, y + height + 1))  # an edge, to stand out on any card
            art.paste(ramp[0], (x + 1, y + 1), plate(width - 2, height - 1, False))
            art.paste(ramp[-1], (x + (width - text.width) // 2, y), text)
            x += width + _GAP
    return Sprite(art, mask)
