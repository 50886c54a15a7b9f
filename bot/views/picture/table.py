"""Lays the seats on the felt and encodes the picture."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from bot.views.picture import sprites
from bot.views.picture.felt import encode, felt
from bot.views.picture.font import drawing
from bot.views.picture.labels import label, lettering, tags
from bot.views.picture.layout import FRAME_WIDTH, RAIL, SIZES, Place, Size, choose_seats
from bot.views.picture.palette import FELT, GOLD_TO_INK, PALETTE, WINE_TO_PAPER
from bot.views.picture.sprites import SHADOW_SPREAD, Sprite

MAX_BYTES = 100_000
_CAPTION = SIZES[0]._replace(seat_width=FRAME_WIDTH, lines=1)


def draw_table(places: Sequence[Place], caption: str = "") -> bytes:
    """Draws a PNG of the seats in order, or of a crowd's next few. A caption is for when none is on turn."""
    if not places:
        raise ValueError("A table needs at least one seat.")
    with drawing:
        table = _compose(places, caption)
    png = encode(table)
    return png if len(png) < MAX_BYTES else _shrink(table)


def _shrink(table: Image.Image) -> bytes:
    """Makes the picture smaller until its file is within the limit, as a last resort."""
    table.putpalette(PALETTE)
    while True:
        size, file = (table.width * 2 // 3, table.height * 2 // 3), BytesIO()
        smooth = table.convert("RGB").resize(size, Image.Resampling.BOX)
        table = smooth.quantize(64, Image.Quantize.FASTOCTREE)
        table.save(file, "PNG")
        if file.tell() < MAX_BYTES:
            return file.getvalue()


def _compose(places: Sequence[Place], caption: str) -> Image.Image:
    shown, (size, width, height, spots) = choose_seats(places)
    table = felt(width, height + (_CAPTION.points + 16 if caption else 0)).copy()
    if text := label(caption, _CAPTION):
        left, top = (width - text.width) // 2, height - RAIL
        table.paste(GOLD_TO_INK[0], (left - 12, top), sprites.plate(text.width + 24, text.height, False))
        table.paste(GOLD_TO_INK[-1], (left, top), text)
    if len(shown) < len(places):
        _draw_rest(table, len(places) - len(shown), size, *spots[-1])
    seats = [(places[seat], spot) for seat, spot in zip(shown, spots, strict=False)]
    # Shadows and pale names blend with bare felt only, so they go down before anything that could overlap.
    for place, (x, y) in seats:
        _draw_ground(table, place, size, x, y)
    for seat, (place, (x, y)) in zip(shown, seats, strict=True):
        _draw_name(table, place, seat + 1, size, x, y + size.name_top)
    for place, (x, y) in seats:
        _draw_cards(table, place, size, x, y)
        _draw_state(table, place, size, x, y)
        if place.marks:
            marks = tags(place.marks, size)
            _paste(table, marks, x - marks.mask.width // 2, y + size.height - marks.mask.height)
    return table


def _paste(table: Image.Image, sprite: Sprite, x: int, y: int) -> None:
    table.paste(sprite.indices, (x, y), sprite.mask)


def _draw_rest(table: Image.Image, count: int, size: Size, x: int, y: int) -> None:
    """Says how many seats are left to the board's text."""
    for row, (word, points) in enumerate((("and", 21), (str(count), 44), ("more", 21)), -1):
        text = lettering(word, points)
        table.paste(FELT[-1], (x - text.width // 2, y + (size.height - text.height) // 2 + row * 34), text)


def _draw_ground(table: Image.Image, place: Place, size: Size, x: int, y: int) -> None:
    width = size.pile_width(len(place.tucked))
    left = x - width // 2
    if place.card is None:
        table.paste(FELT[-1], (left + width - size.width, y), sprites.empty_spot(size))
    else:
        drop = 1 + size.width // 50
        corner = (left - SHADOW_SPREAD + drop // 2, y - SHADOW_SPREAD + drop)
        table.paste(FELT[0], corner, sprites.shadow(size, len(place.tucked)))


def _draw_cards(table: Image.Image, place: Place, size: Size, x: int, y: int) -> None:
    left = x - size.pile_width(len(place.tucked)) // 2
    for position, card in enumerate((*place.tucked, place.card)):
        if card is None:
            continue
        if place.is_face_down:
            sprite = sprites.face_down(size, place.is_foe)
        else:
            is_covered = position < len(place.tucked) - (place.card is None)
            sprite = sprites.face_up(card, size, is_covered, place.state == "down", bool(place.marks))
        _paste(table, sprite, left + position * size.peek, y)


def _draw_state(table: Image.Image, place: Place, size: Size, x: int, y: int) -> None:
    width = size.pile_width(len(place.tucked))
    left = x - width // 2
    if place.is_on_turn:
        halo, pointer = sprites.halo(size, len(place.tucked)), sprites.pointer(size)
        weight = (halo.mask.width - width) // 2
        _paste(table, halo, left - weight, y - weight)
        rise = min(size.headroom + 1, weight + pointer.mask.height - 1)  # clear of the name above
        _paste(table, pointer, x - pointer.mask.width // 2, y - rise)
    elif place.state in sprites.SIGNS:
        token = sprites.token(size, place.state)
        across = token.mask.width
        has_room = place.card is None or (size.has_pips and place.card.suit)
        if has_room and not place.marks:
            _paste(table, token, left + width - (size.width + across) // 2, y + (size.height - across) // 2)
        else:  # clear of the big index and the marks
            _paste(table, token, left + width - across * 2 // 3, y - 2)


def _draw_name(table: Image.Image, place: Place, number: int, size: Size, x: int, y: int) -> None:
    text = label(place.name, size) or label(f"Seat {number}", size)
    assert text is not None
    ramp = GOLD_TO_INK if place.is_on_turn else WINE_TO_PAPER if place.is_foe else FELT
    if ramp is not FELT:
        width = min(size.seat_width - 2, (text.width + size.points) // 4 * 4)
        table.paste(ramp[0], (x - width // 2, y), sprites.plate(width, text.height, place.is_foe))
    is_faded = place.state not in ("waiting", "holding") and not place.is_on_turn
    table.paste(ramp[-4 if is_faded else -1], (x - text.width // 2, y), text)
