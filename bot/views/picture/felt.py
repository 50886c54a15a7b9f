"""The empty table, and encoding a picture that is drawn on it."""

import struct
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec

from PIL import Image, ImageChops, ImageDraw

from bot.views.picture.layout import RAIL
from bot.views.picture.palette import LIT_FELT, PALETTE, WOOD

# Added to the light before rounding, to hide the bands. It repeats because noise would not compress.
_WEAVE = ((0, 2), (3, 1))
_FINENESS = 4  # steps of light to one step of the palette
_RAIL_SHADES = (3, 8, 11, 10, 8, 7, 7, 6, 4, 1)  # from the outside in

# ISA-L compresses four times as fast, but is not built for every processor.
_zlib = import_module("isal.isal_zlib" if find_spec("isal") else "zlib")
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _INDEXED = 8, 3


def _light(width: int, height: int) -> Image.Image:
    distance = Image.radial_gradient("L").point(lambda far: (LIT_FELT - 13 * (far / 255) ** 2) * _FINENESS)
    return distance.resize((width, height))


def _weave(width: int, height: int) -> Image.Image:
    rows = b"".join((bytes(row) * width)[:width] for row in _WEAVE)
    return Image.frombytes("L", (width, height), rows * (height // len(_WEAVE) + 1))


def lay_felt(width: int, height: int) -> Image.Image:
    table = ImageChops.add(_light(width, height), _weave(width, height), _FINENESS)
    draw = ImageDraw.Draw(table)
    shades = [*(WOOD[shade] for shade in _RAIL_SHADES[:RAIL]), 9, 14, 18]  # then the rail's shadow
    for inset, shade in enumerate(shades):
        draw.rectangle((inset, inset, width - 1 - inset, height - 1 - inset), outline=shade)
    return table


felt = lru_cache(maxsize=6)(lay_felt)  # for turns only, so that no chart pushes one out


def encode(indices: Image.Image) -> bytes:
    """Encodes as a PNG an image whose values are places in the palette."""
    width, height = indices.size
    rows = indices.crop((-1, 0, width, height)).tobytes()  # each starts with a 0, for "not filtered"
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", width, height, _DEPTH, _INDEXED),
        b"PLTE": PALETTE,
        b"IDAT": _zlib.compress(rows, 1),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", _zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
