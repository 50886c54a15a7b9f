"""The whole deck laid out small: what is gone, and what is still to come."""

from collections import Counter
from collections.abc import Collection, Sequence

from PIL import Image

from bot.rules.model.cards import SUITS, Card
from bot.views.picture.canvas import EDGE, GAP, Canvas
from bot.views.picture.faces import index_of, ink_of
from bot.views.picture.font import drawing, text_width
from bot.views.picture.labels import lettering
from bot.views.picture.layout import FRAME_WIDTH, LEAST_POINTS
from bot.views.picture.palette import PAPER
from bot.views.picture.pen import suit_shape
from bot.views.picture.tally import MAX_BARS, TALLY_HEIGHT, Tally, draw_tally

_KEY_HEIGHT = 28
_MOST_IN_A_ROW = 15
_HOLLOW, _GHOST = (12, 58, 40), (92, 150, 120)  # where a card was, and its index there


def draw_deck(deck: Sequence[Card], gone: Collection[Card], tallies: Sequence[Tally]) -> bytes:
    """Draws a PNG of the deck, sorted so that it gives away no order, over up to two tallies."""
    if not deck:
        raise ValueError("A deck needs at least one card.")
    if len(tallies) > 2 or any(len(tally.bars) > MAX_BARS for tally in tallies):
        raise ValueError(f"There is room for two tallies, of up to {MAX_BARS} bars each.")
    rows, missing = _rows(deck), Counter(gone) & Counter(deck)
    width = (FRAME_WIDTH - 2 * EDGE) / max(10, *map(len, rows))
    height = 48 if len(rows) > 2 else round(width * 1.3)
    bottom = EDGE + _KEY_HEIGHT + len(rows) * height
    with drawing:
        canvas = Canvas(bottom + len(tallies) * (GAP + TALLY_HEIGHT) + EDGE)
        _draw_key(canvas, len(deck) - missing.total(), missing.total())
        left = (FRAME_WIDTH - width * max(map(len, rows))) / 2
        for number, row in enumerate(rows):
            for column, card in enumerate(row):
                x, y = left + (column + 0.5) * width, EDGE + _KEY_HEIGHT + (number + 0.5) * height
                _draw_card(canvas, card, missing[card] > 0, x, y, width, height)
                missing[card] -= 1
        for number, tally in enumerate(tallies):
            draw_tally(canvas, tally, bottom + GAP + number * (GAP + TALLY_HEIGHT))
    return canvas.finish()


def _rows(deck: Sequence[Card]) -> list[list[Card]]:
    """Returns a row for each suit, or numbers in tens, with the Jokers on the ends."""
    cards, rows = sorted(card for card in deck if not card.is_joker), []
    for suit in (*SUITS, ""):
        run = [card for card in cards if card.suit == suit]
        length = _MOST_IN_A_ROW if suit or len(run) > 40 else 10
        rows += [run[start : start + length] for start in range(0, len(run), length)]
    rows = rows or [[]]
    for number, joker in enumerate(sorted(card for card in deck if card.is_joker)):
        rows[number % len(rows)].append(joker)
    return rows


def _draw_key(canvas: Canvas, to_come: int, gone: int) -> None:
    x, y = EDGE + 2, EDGE + 11
    for fill, text in ((PAPER, f"{to_come} still to come"), (_HOLLOW, f"{gone} gone")):
        canvas.box((x, y - 10, x + 16, y + 10), fill, 3)
        canvas.text(text, x + 22, y, PAPER, align=0)
        x += text_width(text, LEAST_POINTS) + 48


def _draw_card(
    canvas: Canvas, card: Card, is_gone: bool, x: float, y: float, width: float, height: int
) -> None:
    box = (x - width / 2 + 2, y - height / 2 + 1.5, x + width / 2 - 2, y + height / 2 - 2)
    canvas.box(box, _HOLLOW if is_gone else PAPER, 5)
    ink = _GHOST if is_gone else ink_of(card)
    if not card.suit:
        canvas.stamp(lettering(index_of(card), 30 if height > 48 else 21), x, y, ink)
        return
    across = 30 if card.is_joker else 18
    pip = suit_shape(card.suit).resize((across, across), Image.Resampling.LANCZOS)
    canvas.stamp(pip, x, y if card.is_joker else y + 10, ink)
    if not card.is_joker:
        canvas.stamp(lettering(index_of(card), 21), x, y - 12, ink)
