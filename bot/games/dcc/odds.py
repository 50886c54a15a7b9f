"""A seat's exact odds on the next deal.

Those who draw first matter only if they can use the deck up, since Jokers and Kings then decide how soon the
discards come back. So this follows every way that their draws can go, counting Kings, Jokers and the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.games.dcc.sheet import sheet_of
from bot.rules.game.fight import Fight
from bot.rules.model.cards import KING, Card
from bot.rules.model.encounter import Seat
from bot.rules.play.dealing import next_deck

Kind = Literal["kings", "jokers", "others"]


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

    def is_crowned(other: Seat) -> bool:
        rules = fight.table.rules
        return any(
            sheet_of(c).luck and (sheet_of(c).level > 0 or rules.funnel_luck) for c in fight.standing(other)
        )

    deck, level = next_deck(fight), max(sheet_of(character).level for character in fight.standing(seat))
    before = [
        is_crowned(other) for other in fight.seats[: fight.seats.index(seat)] if not fight.is_down(other)
    ]
    king, joker, low = (f"{float(p):.1%}" for p in next_deal(deck.cards, deck.discards, before, level))
    chances = [
        f"a King {king}",
        f"a Joker {joker}",
        *([f"at or below level {level} {low}"] if level else []),
    ]
    return [f"{fight.name(seat)} on the next deal: {', '.join(chances)}."]


def next_deal(deck: Sequence[Card], discards: Sequence[Card], before: Sequence[bool], level: int) -> Odds:
    """`before` says, of each seat that draws first, whether its King brings bonus cards."""
    refill = _pile(discards, is_reshuffled=True)
    piles = {_pile(deck, is_reshuffled=False): Fraction(1)}
    for takes_bonus in before:
        after: dict[_Pile, Fraction] = defaultdict(Fraction)
        for pile, chance in piles.items():
            for kind, drawn, p in _until(pile, refill, lambda kind: kind != "jokers"):
                ends = (
                    _until(drawn, refill, lambda kind: kind == "others")
                    if takes_bonus and kind == "kings"
                    else [(kind, drawn, Fraction(1))]
                )
                for _, end, q in ends:
                    after[end] += chance * p * q
        piles = after

    king = joker = low = Fraction(0)
    for pile, chance in piles.items():
        joker += chance * sum(p for kind, _, p in _draws(pile, refill) if kind == "jokers")
        for kind, drawn, p in _until(pile, refill, lambda kind: kind != "jokers"):
            if kind == "kings":
                king += chance * p
                low += chance * p if level >= KING else 0
            else:
                low += chance * p * _share_at_or_below(discards if drawn.is_reshuffled else deck, level)
    return Odds(king, joker, low)


def _pile(cards: Sequence[Card], *, is_reshuffled: bool) -> _Pile:
    kings, jokers = sum(card.rank == KING for card in cards), sum(card.is_joker for card in cards)
    return _Pile(kings, jokers, len(cards) - kings - jokers, is_reshuffled)


def _draws(pile: _Pile, refill: _Pile) -> Iterator[tuple[Kind, _Pile, Fraction]]:
    pile = pile if sum(pile[:3]) or pile.is_reshuffled else refill
    kinds: tuple[Kind, ...] = ("kings", "jokers", "others")
    for at, kind in enumerate(kinds):
        if pile[at]:
            kings, jokers, others = (count - (index == at) for index, count in enumerate(pile[:3]))
            yield kind, _Pile(kings, jokers, others, pile.is_reshuffled), Fraction(pile[at], sum(pile[:3]))


def _until(
    pile: _Pile, refill: _Pile, is_enough: Callable[[Kind], bool]
) -> Iterator[tuple[Kind, _Pile, Fraction]]:
    for kind, rest, p in _draws(pile, refill):
        if is_enough(kind):
            yield kind, rest, p
        else:
            yield from ((last, end, p * q) for last, end, q in _until(rest, refill, is_enough))


def _share_at_or_below(cards: Sequence[Card], level: int) -> Fraction:
    others = [card for card in cards if not card.is_joker and card.rank != KING]
    return Fraction(sum(card.rank <= level for card in others), len(others))
