"""How large the cards are, which seats are shown and where each goes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from bot.rules.game.fight import State
from bot.rules.model.cards import Card

# Discord fits the picture into about 400 by 300; this is that frame in the picture's own pixels.
FRAME_WIDTH, FRAME_HEIGHT = 640, 480
LEAST_POINTS = 18  # 11 pixels in that frame
RAIL = 10
_MARGIN = RAIL + 2
_WIDEST = FRAME_WIDTH + 32  # a little shrinking is better than smaller cards for a tucked one

_FEW = 7  # with the count of the rest, two rows of full-size cards


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    card: Card | None  # None: no card this round
    tucked: tuple[Card, ...] = ()  # bonus cards and Jokers that came with the card
    state: State = "waiting"
    is_foe: bool = False
    marks: tuple[str, ...] = ()  # conditions, such as "stunned"

    @property
    def is_face_down(self) -> bool:
        return self.state in ("acted", "picking")

    @property
    def is_on_turn(self) -> bool:
        return self.state in ("acting", "picking")


class Size(NamedTuple):
    seats: int  # the most that this size is for
    width: int  # of a card
    height: int
    peek: int  # how much of a tucked card shows
    seat_width: int
    headroom: int  # above the card, for the acting seat's marker
    points: int  # of a name
    small_points: int  # of a long name
    lines: int
    mark_rows: int

    @property
    def has_pips(self) -> bool:
        """Returns whether pips could be counted at this size. Smaller cards carry one big index."""
        return self.width >= 90

    @property
    def name_width(self) -> int:
        return self.seat_width - self.points // 2

    @property
    def name_top(self) -> int:
        return self.height + self.height // 20

    @property
    def seat_height(self) -> int:
        return self.headroom + self.name_top + self.points + 5 + (self.lines - 1) * self.small_points

    def pile_width(self, tucked: int) -> int:
        return self.width + tucked * self.peek


SIZES = (
    Size(3, 150, 210, 35, 204, 30, 26, 21, 2, 4),
    Size(8, 108, 150, 26, 154, 20, 21, LEAST_POINTS, 2, 3),
    Size(10, 96, 134, 23, 123, 20, 19, LEAST_POINTS, 2, 3),
    Size(15, 72, 94, 22, 123, 13, LEAST_POINTS, LEAST_POINTS, 2, 2),
)


class Layout(NamedTuple):
    size: Size
    width: int
    height: int
    spots: tuple[tuple[int, int], ...]  # the middle of the top edge of each seat's cards

    @property
    def fits(self) -> bool:
        """Returns whether Discord would show it large enough for the names to be read."""
        return self.width <= _WIDEST


def _rows(widths: Sequence[int], count: int) -> list[Sequence[int]]:
    length = ceil(len(widths) / count)
    return [widths[start : start + length] for start in range(0, len(widths), length)]


def _extent(rows: Sequence[Sequence[int]], size: Size) -> tuple[int, int]:
    return max(map(sum, rows)) + 2 * _MARGIN, len(rows) * size.seat_height + 2 * _MARGIN


def _choices(tucked: Sequence[int]) -> Iterator[tuple[Size, list[Sequence[int]]]]:
    """Yields the ways to seat everyone: the largest cards first, in the fewest rows first."""
    for size in [size for size in SIZES if len(tucked) <= size.seats] or SIZES[-1:]:
        widths = [max(size.seat_width, size.pile_width(count) + size.width // 6) for count in tucked]
        for count in range(1, (FRAME_HEIGHT - 2 * _MARGIN) // size.seat_height + 1):
            yield size, _rows(widths, count)


def lay_out(tucked: Sequence[int]) -> Layout:
    """Arranges seats, given how many cards each has tucked. Turns do not change it, so nothing jumps."""
    for size, rows in _choices(tucked):
        width, height = _extent(rows, size)
        if width <= _WIDEST:
            break
    width = max(FRAME_WIDTH, ceil(width / 32) * 32)  # in steps, so that tables share their felt
    gap = (width - 2 * _MARGIN - max(map(sum, rows))) // (len(rows[0]) + 1)
    spots = []
    for number, row in enumerate(rows):
        x = (width - sum(row) - gap * (len(row) - 1)) // 2
        for seat_width in row:
            spots.append((x + seat_width // 2, _MARGIN + number * size.seat_height + size.headroom))
            x += seat_width + gap
    return Layout(size, width, height, tuple(spots))


def _by_urgency(places: Sequence[Place]) -> list[int]:
    """Sorts the seats: on turn, coming next, able to cut in, then those that have just acted."""
    turn = next((seat for seat, place in enumerate(places) if place.is_on_turn), 0)

    def urgency(seat: int) -> tuple[int, int]:
        place = places[seat]
        if place.state == "acted":
            return 3, abs(turn - seat)
        group = 0 if place.is_on_turn else {"waiting": 1, "holding": 2}.get(place.state, 4)
        return group, (seat - turn) % len(places)

    return sorted(range(len(places)), key=urgency)


def choose_seats(places: Sequence[Place]) -> tuple[Sequence[int], Layout]:
    """Picks the seats to show, in the order given. If any are left out, the layout's last spot says so."""
    layout = lay_out([len(place.tucked) for place in places])
    if layout.fits or len(places) == 1:
        return range(len(places)), layout
    urgent = _by_urgency(places)
    for count in range(min(_FEW, len(places) - 1), 0, -1):
        shown = sorted(urgent[:count])
        layout = lay_out([*(len(places[seat].tucked) for seat in shown), 0])
        if layout.fits:
            break
    return shown, layout
