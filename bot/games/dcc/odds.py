"""A seat's exact odds on the next deal.

Those who draw first matter only if they can use the deck up, since Jokers and Kings then decide how soon the
discards come back. So this follows every way that their draws can go, counting Kings, Jokers and the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.games.dcc.luck_cards import gains_from_king
from bot.games.dcc.sheet import sheet_of
from bot.rules.game.fight import Fight
from bot.rules.model.cards import KING, Card
from bot.rules.model.encounter import Seat
from bot.rules.play.dealing import next_deck

_Kind = Literal["kings", "jokers", "others"]


class Odds(NamedTuple):
    king: Fraction  # as the card that the seat acts on
    joker: Fraction  # drawn before it
    low: Fraction  # at or below the level


class _Pile(NamedTuple):
    kings: int
    jokers: int
    others: int
    is_reshuffled: bool


def odds_for(fight: Fight, seat: Seat) -> list[str]:
    """Says how likely the seat is to draw a King, a Joker or a low card on the next deal."""
    deck, level = next_deck(fight), max(sheet_of(character).level for character in fight.standing(seat))
    earlier = (other for other in fight.seats[: fight.seats.index(seat)] if not fight.is_down(other))
    before = [any(gains_from_king(fight, each) for each in fight.standing(other)) for other in earlier]
    king, joker, low = (f"{float(p):.1%}" for p in next_deal(deck.cards, deck.discards, before, level))
    at_or_below = f", at or below level {level} {low}" if level else ""
    return [f"{fight.name(seat)} on the next deal: a King {king}, a Joker {joker}{at_or_below}."]


def next_deal(deck: Sequence[Card], discards: Sequence[Card], before: Sequence[bool], level: int) -> Odds:
    """Returns a seat's odds. `before` says, of each earlier seat, whether its King brings bonus cards."""
    refill = _count_pile(discards, is_reshuffled=True)
    piles = {_count_pile(deck, is_reshuffled=False): Fraction(1)}
    for takes_bonus in before:
        after: dict[_Pile, Fraction] = defaultdict(Fraction)
        for pile, chance in piles.items():
            for kind, drawn, p in _draws_until(pile, refill, lambda kind: kind != "jokers"):
                ends = (
                    _draws_until(drawn, refill, lambda kind: kind == "others")
                    if takes_bonus and kind == "kings"
                    else [(kind, drawn, Fraction(1))]
                )
                for _, end, q in ends:
                    after[end] += chance * p * q
        piles = after

    king = joker = low = Fraction(0)
    for pile, chance in piles.items():
        joker += chance * sum(p for kind, _, p in _draws(pile, refill) if kind == "jokers")
        for kind, drawn, p in _draws_until(pile, refill, lambda kind: kind != "jokers"):
            if kind == "kings":
                king += chance * p
                low += chance * p if level >= KING else 0
            else:
                low += chance * p * _share_at_or_below(discards if drawn.is_reshuffled else deck, level)
    return Odds(king, joker, low)


def _count_pile(cards: Sequence[Card], *, is_reshuffled: bool) -> _Pile:
    kings, jokers = sum(card.rank == KING for card in cards), sum(card.is_joker for card in cards)
    return _Pile(kings, jokers, len(cards) - kings - jokers, is_reshuffled)


def _draws(pile: _Pile, refill: _Pile) -> Iterator[tuple[_Kind, _Pile, Fraction]]:
    pile = pile if sum(pile[:3]) or pile.is_reshuffled else refill
    kinds: tuple[_Kind, ...] = ("kings", "jokers", "others")
    for at, kind in enumerate(kinds):
        if pile[at]:
            kings, jokers, others = (count - (index == at) for index, count in enumerate(pile[:3]))
            yield kind, _Pile(kings, jokers, others, pile.is_reshuffled), Fraction(pile[at], sum(pile[:3]))


def _draws_until(
    pile: _Pile, refill: _Pile, is_enough: Callable[[_Kind], bool]
) -> Iterator[tuple[_Kind, _Pile, Fraction]]:
    for kind, rest, p in _draws(pile, refill):
        if is_enough(kind):
            yield kind, rest, p
        else:
            yield from ((last, end, p * q) for last, end, q in _draws_until(rest, refill, is_enough))


def _share_at_or_below(cards: Sequence[Card], level: int) -> Fraction:
    others = [card for card in cards if not card.is_joker and card.rank != KING]
    return Fraction(sum(card.rank <= level for card in others), len(others))
