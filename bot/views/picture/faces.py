"""What is printed on a card, front and back."""

from PIL import Image

from bot.rules.model.cards import ACE, JACK, Card
from bot.views.picture.figures import draw_court, draw_jester
from bot.views.picture.font import rank_shape
from bot.views.picture.layout import Size
from bot.views.picture.palette import BLUE, CRIMSON, GOLD, INK, PAPER, RED, Colour
from bot.views.picture.pen import Pen, Point, suit_shape

_TOP_PAIR = ((36, 26), (64, 26))
_INNER_PAIR = ((36, 55), (64, 55))
# For each rank: the pips that the lower half repeats upside down, then those printed once.
_PIPS: dict[int, tuple[tuple[Point, ...], tuple[Point, ...]]] = {
    2: (((50, 26),), ()),
    3: (((50, 26),), ((50, 70),)),
    4: (_TOP_PAIR, ()),
    5: (_TOP_PAIR, ((50, 70),)),
    6: (_TOP_PAIR, ((36, 70), (64, 70))),
    7: (_TOP_PAIR, ((36, 70), (64, 70), (50, 48))),
    8: ((*_TOP_PAIR, (50, 48)), ((36, 70), (64, 70))),
    9: (_TOP_PAIR + _INNER_PAIR, ((50, 70),)),
    10: ((*_TOP_PAIR, *_INNER_PAIR, (50, 40.5)), ()),
}


def ink_of(card: Card) -> Colour:
    return RED if card.is_red else INK if card.suit else BLUE


def index_of(card: Card) -> str:
    """Returns the rank as it is printed. A numbered card has no suit, and its 1 is no Ace."""
    return card.letter if card.suit else str(card.rank)


def _pip(pen: Pen, card: Card, x: float, y: float, height: float) -> None:
    pen.stamp(suit_shape(card.suit), x, y, height * 0.92, height, ink_of(card))


def _rank(pen: Pen, card: Card, x: float, top: float, room: float, height: float) -> None:
    shape = rank_shape(index_of(card))
    if index_of(card) in ("J", "Q"):
        height *= 1.15  # their tails hang below the line
    width = min(room, height * shape.width / shape.height)
    pen.stamp(shape, x, top + height / 2, width, height, ink_of(card))


def _corner(pen: Pen, card: Card, strip: float, is_tucked: bool = False) -> None:
    """Prints the index, within the strip that shows when the card is tucked."""
    x, height = strip * 0.54, strip * 0.82
    if not card.is_joker:
        _rank(pen, card, x, 6, strip * 0.8, height)
        if card.suit:
            _pip(pen, card, x, 8 + height * 1.58, height * 0.88)
        return
    _pip(pen, card, x, 5 + height / 2, height)
    step = min(12 if is_tucked else 8.8, (pen.height - height - 12) / 5)
    for row, letter in enumerate("JOKER"):
        y = 7 + height + step * (row + 0.5)
        width = step * (0.45 if letter == "J" else 0.85)
        pen.stamp(rank_shape(letter), x, y, width, step * 0.85, ink_of(card))


def _full_face(pen: Pen, card: Card, strip: float) -> None:
    doubled, single = _PIPS.get(card.rank, ((), ()))
    if card.rank >= JACK:
        draw_court(pen, card.rank, card.is_red)
        pen.frame(23.5, 8, BLUE, 0.8, radius=1)
    for x, y in doubled:
        _pip(pen, card, x, y, 20)
    _corner(pen, card, strip)
    pen.double()
    for x, y in single:
        _pip(pen, card, x, y, 20)
    if card.rank >= JACK:
        pen.line([(24, pen.height / 2), (76, pen.height / 2)], GOLD, 2.4)
        pen.dot(50, pen.height / 2, 6.5, PAPER, INK)
        _pip(pen, card, 50, pen.height / 2, 8.5)
    elif card.rank == ACE:
        pen.dot(50, pen.height / 2, 31, PAPER, GOLD)
        _pip(pen, card, 50, pen.height / 2, 46)


def _bold_face(pen: Pen, card: Card) -> None:
    _rank(pen, card, 42 if card.rank == 10 else 33, 9, 68, 50)
    _pip(pen, card, 66, pen.height - 34, 52)
    if card.rank >= JACK:
        crown = [(12, -12), (9, -33), (17, -24), (23, -37), (29, -24), (37, -33), (34, -12)]
        pen.shape([(x, pen.height + y) for x, y in crown], GOLD)


def _raised_face(pen: Pen, card: Card) -> None:
    """Prints a small card's rank and suit side by side, clear of its marks and its chip."""
    _rank(pen, card, 24, 12, 38, 40)
    _pip(pen, card, 60, 33, 33)


def _numbered_face(pen: Pen, card: Card, size: Size, is_marked: bool) -> None:
    pen.frame(4, 4, BLUE, 3, radius=5)
    pen.frame(8.5, 8.5, GOLD, 1.4, radius=2)
    if is_marked:
        _rank(pen, card, 47 if size.has_pips else 43, 17, 54, 44)
        return
    middle = pen.height / 2
    for side in (-1, 1):
        y = middle + side * (middle - 23)
        pen.line([(24, y), (76, y)], GOLD, 1.4)
        for x, radius, fill in ((50, 6.5, GOLD), (50, 4.2, BLUE), (37, 2.6, GOLD), (63, 2.6, GOLD)):
            pen.dot(x, y, radius, fill)
    height = 58 if card.rank < 10 else 50
    _rank(pen, card, 50, middle - height / 2, 70, height)


def _joker(pen: Pen, card: Card, size: Size) -> None:
    if size.has_pips:
        _corner(pen, card, 20)
        pen.double()
    else:
        _pip(pen, card, 17, 17, 26)
        _pip(pen, card, 83, pen.height - 17, 26)
    draw_jester(pen, card.is_red)


def face(card: Card, size: Size, is_tucked: bool, is_marked: bool) -> Image.Image:
    pen = Pen(size.width, size.height, PAPER)
    strip = 100 * size.peek / size.width
    if is_tucked:
        _corner(pen, card, strip, is_tucked)  # the rest is hidden
    elif card.is_joker:
        _joker(pen, card, size)
    elif not card.suit:
        _numbered_face(pen, card, size, is_marked)
    elif size.has_pips:
        _full_face(pen, card, strip)
    elif is_marked:
        _raised_face(pen, card)
    else:
        _bold_face(pen, card)
    return pen.finish()


def back(size: Size, is_foe: bool) -> Image.Image:
    colour = CRIMSON if is_foe else BLUE
    pen = Pen(size.width, size.height, colour)
    middle, step = pen.height / 2, 12 if size.has_pips else 24
    for x in range(50 - 10 * step, 51 + 10 * step, step):
        for lean in (-0.7, 0.7):
            pen.line([(x - lean * middle, 0), (x + lean * middle, pen.height)], PAPER, 0.6)
    pen.frame(5, 5, colour, 6)
    pen.frame(10, 10, PAPER, 1)
    pen.frame(-4, -4, PAPER, 10, radius=13)
    for radius, fill in ((25, colour), (22, GOLD), (20, colour)):
        pen.dot(50, middle, radius, fill)
    pen.stamp(suit_shape("♠" if is_foe else "star"), 50, middle - 1.5, 26, 26, GOLD)
    return pen.finish()
