"""A Jack has a spare move. A Queen chooses between that and an extra d20."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.rules.game.fight import Fight
from bot.rules.game.parts import Move, Part
from bot.rules.model.cards import JACK, QUEEN, Dealer
from bot.rules.model.encounter import Seat, SeatState


@dataclass(frozen=True)
class CourtCard(SeatState):
    """What is left of a Jack's or a Queen's gift."""

    key: ClassVar[str] = "court card"

    has_spare_move: bool = False
    has_queens_choice: bool = False
    has_extra_d20: bool = False


def _without_choice(seat: Seat) -> Seat:
    return seat.with_state(replace(CourtCard.of(seat), has_queens_choice=False))


def _move_twice(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    return fight.with_seat(_without_choice(seat)).tell(f"{fight.name(seat)} chose two moves.", seat)


def _extra_d20(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    fight = fight.with_seat(seat.with_state(CourtCard(has_extra_d20=True)))
    return fight.tell(f"{fight.name(seat)} chose an extra d20 action die, and no move.", seat)


def _spare_move(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    moved = seat.with_state(CourtCard())
    instead = ", and so no extra d20" if CourtCard.of(seat).has_queens_choice else ""
    return fight.with_seat(moved).tell(f"{fight.name(seat)} took the spare move{instead}.", seat)


def _is_choosing(fight: Fight, seat: Seat) -> bool:
    return CourtCard.of(seat).has_queens_choice and seat.id == fight.encounter.acting


MOVE_TWICE = Move(
    "move-twice",
    "Queen's choice",
    when="it comes with a Queen and is final",
    is_open=lambda fight, seat: CourtCard.of(seat).has_queens_choice,
    label=lambda fight, seat: "Queen: move twice" if _is_choosing(fight, seat) else "",
    make=_move_twice,
)
EXTRA_D20 = replace(
    MOVE_TWICE,
    key="extra-d20",
    label=lambda fight, seat: (
        "Queen: extra d20" if _is_choosing(fight, seat) else f"Or extra d20: {fight.name(seat)}"
    ),
    make=_extra_d20,
    shared_label="Or extra d20",
    most_named=2,
)
SPARE_MOVE = Move(
    "move",
    "spare move",
    when="a Jack or Queen gives one, once a round",
    is_open=lambda fight, seat: CourtCard.of(seat).has_spare_move,
    label=lambda fight, seat: "" if _is_choosing(fight, seat) else f"Spare move: {fight.name(seat)}",
    make=_spare_move,
    let_go=lambda seat: seat.with_state(CourtCard()),
    shared_label="Spare move",
    most_named=2,
)


class CourtCards(Part):
    moves = (MOVE_TWICE, SPARE_MOVE, EXTRA_D20)
    help: ClassVar = {
        "turns": "**Queen**: move twice, or stay put for an extra d20 action die (`/queen`).\n"
        "**Jack**: a second move, at any time this round (`/move`)."
    }

    def after_draw(self, fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
        rank = seat.card and seat.card.rank
        gift = CourtCard(has_spare_move=rank in (JACK, QUEEN), has_queens_choice=rank == QUEEN)
        return fight.with_seat(seat.with_state(gift))

    def turn_ends(self, fight: Fight, seat: Seat) -> Fight:
        """Closes a Queen's choice. One who has not chosen keeps the spare move."""
        return fight.with_seat(_without_choice(seat)) if CourtCard.of(seat).has_queens_choice else fight

    def card_tags(self, seat: Seat) -> list[str]:
        if CourtCard.of(seat).has_queens_choice:
            return ["Queen's choice"]
        if CourtCard.of(seat).has_spare_move:
            return ["spare move"]
        return ["extra d20"] if CourtCard.of(seat).has_extra_d20 else []
