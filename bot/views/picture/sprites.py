"""Everything that lies on the felt, drawn once and kept ready to paste."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from bot.rules.model.cards import Card
from bot.views.picture import faces
from bot.views.picture.layout import Size
from bot.views.picture.palette import GOLD, GREEN, INK, PAPER, Colour, to_indices
from bot.views.picture.pen import OVERSAMPLE, Pen

SHADOW_SPREAD = 8
_SHADE = (16, 64, 44)  # felt in shadow: what a sprite's soft edge is blended with


class Sprite(NamedTuple):
    indices: Image.Image
    mask: Image.Image  # all or nothing, since indices of different ramps cannot be blended


def _rounded(width: int, height: int, radius: float, inset: float = 0, line: float = 0) -> Image.Image:
    """Returns a smooth mask of a rounded rectangle: solid, or just its line."""
    mask = Image.new("L", (width * OVERSAMPLE, height * OVERSAMPLE))
    edge = round(inset * OVERSAMPLE)
    box = (edge, edge, mask.width - 1 - edge, mask.height - 1 - edge)
    fill = None if line else 255
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * OVERSAMPLE, fill, 255, round(line * OVERSAMPLE))
    return mask.reduce(OVERSAMPLE)


def _hard(mask: Image.Image) -> Image.Image:
    return mask.point([0] * 40 + [255] * 216, "1")


def _cut_out(colour: Colour, mask: Image.Image) -> Sprite:
    art = Image.new("RGB", mask.size, _SHADE)
    art.paste(colour, mask=mask)
    return Sprite(to_indices(art), _hard(mask))


def _radius(size: Size) -> float:
    return 2 + size.width / 20


@lru_cache(maxsize=8)
def _card_masks(size: Size) -> tuple[Image.Image, Image.Image]:
    """Returns masks of the printed area and the whole card. The line between parts cards that overlap."""
    printed = _rounded(size.width, size.height, _radius(size) - 0.5, inset=0.7)
    return printed, _hard(_rounded(size.width, size.height, _radius(size)))


def _card(art: Image.Image, size: Size) -> Sprite:
    printed, whole = _card_masks(size)
    card = Image.new("RGB", art.size, _SHADE)
    card.paste(art, mask=printed)
    return Sprite(to_indices(card), whole)


@lru_cache(maxsize=192)
def face_up(card: Card, size: Size, is_tucked: bool, is_dim: bool, is_marked: bool) -> Sprite:
    art = faces.face(card, size, is_tucked, is_marked)
    if is_dim:
        art = art.convert("L").point(lambda light: 20 + light // 2).convert("RGB")
    sprite = _card(art, size)
    if not is_tucked:
        return sprite
    shown = (0, 0, size.peek + round(_radius(size)) + 1, size.height)
    return Sprite(sprite.indices.crop(shown), sprite.mask.crop(shown))


@lru_cache(maxsize=16)
def face_down(size: Size, is_foe: bool) -> Sprite:
    return _card(faces.back(size, is_foe), size)


@lru_cache(maxsize=16)
def shadow(size: Size, tucked: int) -> Image.Image:
    width, height = size.pile_width(tucked), size.height
    mask = Image.new("L", (width + 2 * SHADOW_SPREAD, height + 2 * SHADOW_SPREAD))
    mask.paste(170, (SHADOW_SPREAD, SHADOW_SPREAD), _rounded(width, height, _radius(size)))
    return mask.filter(ImageFilter.GaussianBlur(min(3, size.width / 32)))


@lru_cache(maxsize=8)
def empty_spot(size: Size) -> Image.Image:
    """Returns the mask of a faint line where a card would lie."""
    return _rounded(size.width, size.height, _radius(size), line=2).point(lambda alpha: alpha * 2 // 5)


@lru_cache(maxsize=12)
def halo(size: Size, tucked: int) -> Sprite:
    """Returns the gold border round the acting seat's cards."""
    weight = 3 + size.width // 50
    width, height = size.pile_width(tucked) + 2 * weight, size.height + 2 * weight
    radius = _radius(size) + weight
    gold = _cut_out(GOLD, _rounded(width, height, radius))
    return Sprite(gold.indices, _hard(_rounded(width, height, radius, line=weight + 1)))


@lru_cache(maxsize=8)
def pointer(size: Size) -> Sprite:
    """Returns the arrowhead above the acting seat."""
    width = 10 + size.width // 5
    mask = Image.new("L", (width * OVERSAMPLE, width * 3 // 5 * OVERSAMPLE))
    ImageDraw.Draw(mask).polygon([(0, 0), (mask.width, 0), (mask.width / 2, mask.height)], 255)
    return _cut_out(GOLD, mask.reduce(OVERSAMPLE))


SIGNS: dict[str, list[list[tuple[float, float]]]] = {
    "down": [[(31, 31), (69, 69)], [(69, 31), (31, 69)]],
    "surprised": [[(50, 24), (50, 55)], [(50, 73), (50, 74)]],
    "late": [[(50, 25), (50, 52), (69, 62)]],  # a clock
    "holding": [[(39, 29), (39, 71)], [(61, 29), (61, 71)]],  # paused
}


@lru_cache(maxsize=24)
def token(size: Size, state: str) -> Sprite:
    """Returns a chip for a seat that is out of the order, with a sign for why."""
    width = 8 + size.width // 3
    pen = Pen(width, width, _SHADE)
    pen.dot(50, 50, 48, PAPER)
    pen.dot(50, 50, 42, {"down": INK, "holding": GOLD}.get(state, GREEN))
    for stroke in SIGNS[state]:
        pen.line(stroke, INK if state == "holding" else PAPER, 11)
    return Sprite(to_indices(pen.finish()), _hard(_rounded(width, width, width / 2)))


@lru_cache(maxsize=96)
def plate(width: int, height: int, is_foe: bool) -> Image.Image:
    """Returns the mask that a name is written on. A foe's has cut corners, so shape tells as colour does."""
    mask = Image.new("1", (width, height))
    right, bottom, cut = width - 1, height - 1, min(5, height // 5) if is_foe else 1
    left_end = [(cut, 0), (0, cut), (0, bottom - cut), (cut, bottom)]
    ImageDraw.Draw(mask).polygon(left_end + [(right - x, y) for x, y in reversed(left_end)], 255)
    return mask
