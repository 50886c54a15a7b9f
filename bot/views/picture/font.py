"""The typeface, a letter at a time where the script allows: FreeType is too slow to ask for each new name."""

import os
import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont, features

_Script = Literal["plain", "east asian", "leftwards"]

# Our font has others too, such as Lao, but they come out wrong when set letter by letter.
_PLAIN = ("LATIN", "GREEK", "CYRILLIC", "ARMENIAN", "GEORGIAN", "MODIFIER")
_EAST_ASIAN = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO")
# A script is kept or dropped whole: a word that lacks one letter is another word.
_CHOICES = (("plain", "east asian", "leftwards"), ("plain", "east asian"), ("plain", "leftwards"), ("plain",))
_NON_JOINER = "\u200c"  # part of Persian spelling
_STRAY_NON_JOINER = re.compile(f"(?<![\u0620-\u06ff]){_NON_JOINER}")
_EMPTY_BRACKETS = re.compile(r"\(\s*\)|\[\s*\]")

# Best first. Known by name, since opening each of a desktop's fonts would hold up a turn.
_WANTED = (
    # Linux
    "NotoSansCJK-Bold.ttc",
    "NotoSansCJK-Regular.ttc",
    "NotoSansCJK-VF.ttc",
    "SourceHanSans-Bold.ttc",
    "SourceHanSans-Regular.ttc",
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
    "DroidSansFallbackFull.ttf",
    "DroidSansFallback.ttf",
    "NanumGothicBold.ttf",
    "ipag.ttf",
    "NotoSansArabic-Bold.ttf",
    "NotoSansHebrew-Bold.ttf",
    # macOS
    "PingFang.ttc",
    "Hiragino Sans GB.ttc",
    "STHeiti Medium.ttc",
    "AppleSDGothicNeo.ttc",
    "Arial Bold.ttf",
    "Arial Unicode.ttf",
    # Windows
    "msyhbd.ttc",
    "msjhbd.ttc",
    "YuGothB.ttc",
    "malgunbd.ttf",
    "msgothic.ttc",
    "simsun.ttc",
    "segoeuib.ttf",
    "arialbd.ttf",
)
_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)

_OURS = Path(__file__).parent / "font" / "DejaVuSansCondensed-Bold.ttf"
_NO_SUCH_LETTER = "\uffff"
_THICKENING = 0.35  # in pixels: brings a regular face near to our bold one
drawing = Lock()  # FreeType faces and Pillow's colour matching keep state that threads cannot share


@lru_cache(maxsize=1024)
def _script(letter: str) -> _Script | None:
    kind, name = unicodedata.category(letter)[0], unicodedata.name(letter, "")
    if letter == _NON_JOINER:
        return "leftwards"
    if kind in "CM" or "FILLER" in name:
        return None
    if name.startswith(_EAST_ASIAN) or "\u3001" <= letter <= "\u301f":
        return "east asian"
    if letter > "\ufb00":
        return None
    if unicodedata.bidirectional(letter) in ("R", "AL", "AN"):
        return "leftwards" if name.startswith(("ARABIC", "HEBREW")) else None
    return "plain" if (kind != "L" or name.startswith(_PLAIN)) and _is_in_our_font(letter) else None


def drawable(name: str) -> str:
    """Returns the name without what cannot be drawn, or nothing if too little is left to know it by."""
    plain = " ".join(unicodedata.normalize("NFKC", name).split())  # also undoes "fancy" alphabets
    if plain.isascii() and plain.isprintable():  # most names, and a turn is waiting
        return plain
    plain = _STRAY_NON_JOINER.sub("", plain).strip()
    choices = ("".join(letter for letter in plain if _script(letter) in scripts) for scripts in _CHOICES)
    kept = next(filter(_can_write, choices))
    if kept == plain:
        return kept
    letters, before = (sum(map(str.isalpha, text)) for text in (kept, plain))
    if letters == 0 or (letters == 1 and before > 1):
        return ""
    return " ".join(_EMPTY_BRACKETS.sub("", kept).split()).strip(" -|/")


@lru_cache(maxsize=1)
def host_fonts() -> tuple[Path, ...]:
    found = {
        name.lower(): Path(folder, name)
        for root in _FOLDERS
        # Path.expanduser would raise for a user with no home, as in a container.
        for folder, _, names in os.walk(os.path.expanduser(os.path.expandvars(root)))  # noqa: PTH111
        for name in names
    }
    return tuple(found[name] for name in map(str.lower, _WANTED) if name in found)


class Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int  # from the baseline
    advance: int


@lru_cache(maxsize=32)
def _typeface(file: Path, size: int, is_shaped: bool = False) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so it draws the same everywhere.
    engine = ImageFont.Layout.RAQM if is_shaped else ImageFont.Layout.BASIC
    return ImageFont.FreeTypeFont(file, size, layout_engine=engine)


def _render(text: str, typeface: ImageFont.FreeTypeFont) -> Glyph:
    stroke = 0 if "Bold" in (typeface.getname()[1] or "") else _THICKENING
    left, top, right, bottom = map(
        round, typeface.getbbox(text, anchor="ls", stroke_width=1 if stroke else 0)
    )
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, typeface, anchor="ls", stroke_width=stroke)
    return Glyph(mask, left, top, round(typeface.getlength(text)))


@lru_cache(maxsize=4096)
def _has(file: Path, letter: str) -> bool:
    """Returns whether a font has a letter. Pillow lists none, but draws the same box for all it lacks."""
    try:
        typeface = _typeface(file, 14)
        return letter in " \u200c" or _render(letter, typeface) != _render(_NO_SUCH_LETTER, typeface)
    except OSError:  # a damaged or unreadable file
        return False


def _file_for(text: str) -> Path | None:
    if _is_in_our_font(text):
        return _OURS
    return next((file for file in host_fonts() if all(_has(file, letter) for letter in text)), None)


def _is_in_our_font(text: str) -> bool:
    return all(_has(_OURS, letter) for letter in text)


def _runs_leftwards(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(sign) in ("R", "AL", "AN") for sign in text)


def _can_write(text: str) -> bool:
    """Returns whether the fonts cover the text. Arabic and Hebrew need Raqm, and one font for the line."""
    if _runs_leftwards(text):
        return bool(features.check_feature("raqm") and _file_for(text + ".…"))  # with what shortening adds
    return all(map(_file_for, text))


@lru_cache(maxsize=2048)
def glyph(piece: str, size: int) -> Glyph:
    return _render(piece, _typeface(_file_for(piece) or _OURS, size, _runs_leftwards(piece)))


def _glyphs(text: str, size: int) -> list[Glyph]:
    return [glyph(piece, size) for piece in ([text] if _runs_leftwards(text) else text)]


def text_width(text: str, size: int) -> int:
    return sum(shape.advance for shape in _glyphs(text, size))


def write(mask: Image.Image, text: str, size: int, baseline: int) -> None:
    """Writes one centred line."""
    draw = ImageDraw.Draw(mask)
    shapes = _glyphs(text, size)
    x = (mask.width - sum(shape.advance for shape in shapes)) // 2
    for shape in shapes:
        draw.bitmap((x + shape.left, baseline + shape.top), shape.mask, 255)
        x += shape.advance


@lru_cache(maxsize=80)
def rank_shape(text: str) -> Image.Image:
    """Returns a card's rank, large and trimmed, to be scaled to any corner."""
    mask = _render(text, _typeface(_OURS, 120)).mask
    return mask.crop(mask.getbbox())
