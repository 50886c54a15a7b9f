"""The board's picture and its alt text."""

import logging
from typing import Literal

from bot.rules.encounter import Seat
from bot.rules.fight import Fight
from bot.rules.names import shortened
from bot.views import picture
from bot.views.post import File

log = logging.getLogger(__name__)

_SUITS = {"♣": "clubs", "♦": "diamonds", "♠": "spades", "♥": "hearts"}
_RANKS = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
_MAX_ALT = 1024


def has_picture(fight: Fight) -> bool:
    return fight.table.rules.pictures and not fight.encounter.is_lobby and bool(fight.seats)


def board_picture(fight: Fight) -> File | None:
    """None if it could not be drawn: the text is enough to play."""
    places = [
        picture.Place(fight.name(seat), seat.card, seat.tucked, _state(fight, seat), is_foe=bool(seat.foe))
        for seat in fight.in_card_order()
    ]
    try:
        data = picture.draw_table(places)
    except Exception:
        log.exception("Could not draw the table; the board goes out without its picture")
        return None
    alt = f"The cards of round {fight.encounter.round}. {'; '.join(map(_described, places))}."
    return File("table.png", data, shortened(alt, _MAX_ALT if alt.isascii() else _MAX_ALT // 2))


def _state(fight: Fight, seat: Seat) -> Literal["waiting", "acting", "acted", "out"]:
    if seat.card is None or fight.is_down(seat):
        return "out"
    return "acting" if seat.id == fight.encounter.acting else "acted" if seat.has_acted else "waiting"


def _described(place: picture.Place) -> str:
    if place.card is None or place.state in ("acted", "out"):
        return f"{place.name}: {'face down' if place.state == 'acted' else 'sitting out'}"
    card = f"{_RANKS.get(place.card.rank, place.card.rank)} of {_SUITS[place.card.suit]}"
    return f"{place.name}: {card}{', acting' if place.state == 'acting' else ''}"
