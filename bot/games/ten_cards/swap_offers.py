"""Year Zero's offer to swap cards. It names both cards, and lapses if either changes."""

from dataclasses import dataclass

from bot.games.ten_cards import cards
from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.game.open_rolls import Owed
from bot.rules.game.parts import Button
from bot.rules.model.encounter import Seat
from bot.rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class SwapOffer(Owed):
    key, deed = "swap", "to answer an offer to swap"

    offered: int
    wanted: int

    def answers(self, fight: Fight) -> list[Button]:
        name = fighters.name_of(fight, self.target)
        return [
            Button(f"{name} gives {self.wanted} for {self.offered}", "swap-yes", self.id),
            Button(f"{name} declines {self.offered}", "swap-no", self.id),
        ]

    def why_lapsed(self, fight: Fight) -> str:
        held = [
            seat.card.rank for seat in seats_of(fight, self) if seat and seat.card and not fight.is_down(seat)
        ]
        opening = f"The offer of {self.offered} for {self.wanted} has lapsed"
        if held != [self.offered, self.wanted]:
            return f"{opening}, as the cards are no longer those."
        return "" if is_between_rounds(fight) else f"{opening}, as the round has begun."


def is_between_rounds(fight: Fight) -> bool:
    return fight.is_before_first_turn or fight.encounter.is_round_over


def offered(fight: Fight, seat: Seat, other: Seat, step: int) -> Fight:
    assert seat.card
    assert other.card
    if has_offered(fight, seat, other):
        raise Refusal(f"{fight.name_and_verb(other, 'has')} that offer already. Wait for the answer.")
    target, asker = (fighters.standing(fight, *fighters.refs_of(each))[0].ref for each in (other, seat))
    owed = SwapOffer(step, 0, target, asker, offered=seat.card.rank, wanted=other.card.rank)
    text = f"{fight.name_and_verb(seat, 'offers')} {seat.card} for {fight.name(other)}'s {other.card}."
    return fight.with_owed(owed).told(text, seat, other)


def has_offered(fight: Fight, seat: Seat, other: Seat) -> bool:
    return any(
        seats_of(fight, offer) == (seat, other) and not offer.why_lapsed(fight) for offer in _offers(fight)
    )


def seats_of(fight: Fight, owed: Owed) -> tuple[Seat | None, Seat | None]:
    """The one that offers, and the one that is asked."""
    return fighters.seat_of(fight, owed.asker), fighters.seat_of(fight, owed.target)


def swapped(fight: Fight, seat: Seat, other: Seat) -> Fight:
    """Swaps the two seats' cards, which settles any offer between them."""
    between = (each.id for each in _offers(fight) if seats_of(fight, each) in ((seat, other), (other, seat)))
    return cards.swapped(fight.without_owed(*between), seat, other)


def _offers(fight: Fight) -> list[SwapOffer]:
    return [owed for owed in fight.owed if isinstance(owed, SwapOffer)]
