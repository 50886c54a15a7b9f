"""What the cards do to Luck, and a seat's exact odds on the next deal.

Those who draw first matter only if they can use the deck up, since Jokers and Kings then decide how soon the
discards come back. So this follows every way that their draws can go, counting Kings, Jokers and the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar, Literal, NamedTuple

from bot.games.dcc import luck
from bot.games.dcc.sheet import sheet_of
from bot.rules.game.fight import Fight
from bot.rules.game.parts import Part
from bot.rules.model.cards import KING, Card, Dealer
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Seat
from bot.rules.model.events import Event, change, event
from bot.rules.names import listed
from bot.rules.play.dealing import next_deck

Kind = Literal["kings", "jokers", "others"]


class LuckCards(Part):
    house_rules = ("funnel_luck",)
    help: ClassVar = {
        "turns": "**A card at or under your level**: +1d6 Luck.\n"
        "**Joker**: reroll Luck on 3d6, and draw again.\n"
        "**King**: draw a second card, and gain that much Luck."
    }

    def after_draw(self, fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
        """Plays one set of cards for the seat. Each of its characters rolls its own dice."""
        assert seat.card
        hands = [_Hand(character) for character in fight.standing(seat) if sheet_of(character).luck]
        card, jokers = seat.card, []
        while card.is_joker:
            jokers.append(card)
            for hand in hands:
                hand.reroll(sum(dealer.die(6) for _ in range(3)))
            card = dealer.card()
        for hand in hands:
            if card.rank <= (level := sheet_of(hand.now).level):
                rolled = dealer.die(6)
                hand.gain(rolled, f"at or below level {level}: d6 rolled {rolled}")
        crowned = [hand for hand in hands if card.rank == KING and _gains_from_king(fight, hand.now)]
        bonus = _bonus_cards(dealer) if crowned else []
        for hand in crowned:
            hand.gain(sum(extra.rank for extra in bonus), _bonus_text(bonus))

        drawn = listed(map(str, [*jokers, card, *bonus]))
        for hand in hands:
            if hand.reasons:
                fight = fight.with_character(hand.now, hand.describe(drawn))
        has_paid = crowned or (jokers and hands)
        if not has_paid and (why := _why_nothing(fight.standing(seat), card, jokers)):
            fight = fight.tell(f"{fight.name(seat)} drew {why}", seat)
        return fight.with_seat(replace(seat, card=card, tucked=(*jokers, *bonus)))


def _gains_from_king(fight: Fight, character: Character) -> bool:
    sheet = sheet_of(character)
    return sheet.luck is not None and (sheet.level > 0 or fight.table.rules.funnel_luck)


def _why_nothing(characters: list[Character], card: Card, jokers: list[Card]) -> str:
    """Explains a card that looks as if it should have moved Luck, and did not."""
    unset = [character for character in characters if sheet_of(character).luck is None]
    if jokers:
        return f"a Joker and drew again: {card}{' (Luck is not set)' if unset else ''}"
    if any(card.rank == KING or card.rank <= sheet_of(character).level for character in unset):
        return f"{card}, but Luck is not set."
    return f"{card}: no Luck at level 0." if characters and card.rank == KING else ""


def _bonus_text(bonus: list[Card]) -> str:
    aside = ", a Joker set aside" if any(card.is_joker for card in bonus) else ""
    return f"King: +{sum(card.rank for card in bonus)}{aside}"


def _bonus_cards(dealer: Dealer) -> list[Card]:
    cards = [dealer.card()]
    while cards[-1].rank == KING or cards[-1].is_joker:
        cards.append(dealer.card())
    return cards


class _Hand:
    """One character's Luck in the course of a draw."""

    def __init__(self, character: Character) -> None:
        self.before = self.now = character
        self.reasons: list[str] = []
        self.capped = 0

    def reroll(self, score: int) -> None:
        self.now = luck.set_to(self.now, score)
        self.reasons.append(f"Joker: 3d6 rolled {score}")

    def gain(self, points: int, reason: str) -> None:
        after = luck.gain(self.now, points)
        self.capped += points - (luck.score(after).current - luck.score(self.now).current)
        self.now = after
        self.reasons.append(reason)

    def describe(self, drawn: str) -> Event:
        opening = f"{self.now.name} drew {drawn}: "
        if self.capped and self.now == self.before:
            return event(f"{opening}Luck stays {luck.score(self.now).current}, at the cap.", self.now)
        cap = [f"the cap of {luck.CARD_CAP} took {self.capped}"] if self.capped else []
        text = f"{opening}{luck.describe_change(self.before, self.now)} ({'; '.join(self.reasons + cap)})"
        return change(text, self.before, self.now, "dealt")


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
    before = [any(_gains_from_king(fight, each) for each in fight.standing(other)) for other in earlier]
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


def _draws(pile: _Pile, refill: _Pile) -> Iterator[tuple[Kind, _Pile, Fraction]]:
    pile = pile if sum(pile[:3]) or pile.is_reshuffled else refill
    kinds: tuple[Kind, ...] = ("kings", "jokers", "others")
    for at, kind in enumerate(kinds):
        if pile[at]:
            kings, jokers, others = (count - (index == at) for index, count in enumerate(pile[:3]))
            yield kind, _Pile(kings, jokers, others, pile.is_reshuffled), Fraction(pile[at], sum(pile[:3]))


def _draws_until(
    pile: _Pile, refill: _Pile, is_enough: Callable[[Kind], bool]
) -> Iterator[tuple[Kind, _Pile, Fraction]]:
    for kind, rest, p in _draws(pile, refill):
        if is_enough(kind):
            yield kind, rest, p
        else:
            yield from ((last, end, p * q) for last, end, q in _draws_until(rest, refill, is_enough))


def _share_at_or_below(cards: Sequence[Card], level: int) -> Fraction:
    others = [card for card in cards if not card.is_joker and card.rank != KING]
    return Fraction(sum(card.rank <= level for card in others), len(others))
