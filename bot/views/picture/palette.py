"""The one palette of every picture.

The table is drawn as a greyscale image whose values are palette indices. The palette is laid out in
ramps, so blending two indices of one ramp blends their colours: shadows and smooth text cost one
masked paste, and nothing has to be quantised during a turn.
"""

from itertools import pairwise

from PIL import Image

Colour = tuple[int, int, int]

PAPER = (252, 248, 240)
INK = (28, 28, 36)
RED = (196, 28, 40)
BLUE = (32, 68, 140)
GOLD = (248, 200, 72)
SKIN = (248, 212, 176)
BROWN = (124, 72, 36)
SILVER = (184, 188, 196)
WINE = (96, 28, 36)
CRIMSON = (152, 28, 44)
GREEN = (30, 112, 74)
VIOLET = (92, 44, 148)

_colours: list[Colour] = []


def _ramp(steps: int, *stops: Colour) -> range:
    """Adds colours that run through the stops, and returns their indices."""
    start = len(_colours)
    _colours.append(stops[0])
    for low, high in pairwise(stops):
        for step in range(1, steps + 1):
            red, green, blue = (a + (b - a) * step // steps for a, b in zip(low, high, strict=True))
            _colours.append((red, green, blue))
    return range(start, len(_colours))


FELT = range(_ramp(32, (2, 20, 14), GREEN).start, _ramp(15, (40, 120, 82), PAPER).stop)
LIT_FELT = FELT[32]
WOOD = _ramp(7, (24, 12, 8), (96, 52, 28), (172, 112, 64))
GOLD_TO_INK = _ramp(11, GOLD, INK)
WINE_TO_PAPER = _ramp(11, WINE, PAPER)
VIOLET_TO_PAPER = _ramp(11, VIOLET, PAPER)
for _colour in (INK, RED, BLUE, CRIMSON):
    _ramp(13, PAPER, _colour)
for _pair in ((GOLD, PAPER), (GOLD, RED), (GOLD, BLUE), (GOLD, GREEN), (SKIN, INK), (SKIN, RED)):
    _ramp(7, *_pair)
for _pair in ((BROWN, SKIN), (BROWN, INK), (RED, INK), (BLUE, INK), (RED, BLUE), (SILVER, PAPER)):
    _ramp(4, *_pair)

PALETTE = bytes(channel for colour in _colours for channel in colour)
_REFERENCE = Image.new("P", (1, 1))
_REFERENCE.putpalette(PALETTE)


def to_indices(art: Image.Image) -> Image.Image:
    matched = art.convert("RGB").quantize(palette=_REFERENCE, dither=Image.Dither.NONE)
    return Image.frombytes("L", matched.size, matched.tobytes())
