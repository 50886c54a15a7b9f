"""The Action Cards: Edges that draw more, the shuffle after a Joker, early choices, and Hold."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.games.savage_worlds import bennies, states
from bot.games.savage_worlds.sheet import EDGES, SeatNotes
from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.game.parts import Button, Cost, Move, Part
from bot.rules.model.cards import Card, Dealer, Deck
from bot.rules.model.encounter import Encounter, Seat
from bot.rules.model.holders import Holder
from bot.rules.names import listed
from bot.rules.play import turns

_SUITS = ("♣", "♦", "♥", "♠", "black", "red")  # lowest first
_DRAWS = {"Quick": 1, "Level Headed": 2, "Hesitant": 2, "Improved Level Headed": 3}
_TO_GIVE = {"Tactician": 1, "Master Tactician": 2}


def ranking(card: Card, holders: Sequence[Holder] = ()) -> tuple[int, ...]:
    return (card.is_joker, card.high_rank, _SUITS.index(card.suit))


def _is_low(card: Card) -> bool:
    return 2 <= card.rank <= 5


def _can_spare(fight: Fight, dealer: Dealer) -> bool:
    """Whether an Edge may draw. It never takes the card of a seat that has yet to."""
    return len(dealer.deck.cards) + len(dealer.deck.discards) > sum(seat.card is None for seat in fight.seats)


def _keep_card(fight: Fight, seat: Seat, card: Card, others: list[Card]) -> Fight:
    """Gives the seat this card, with the others tucked under it. A Joker pays once, when it is first kept."""
    is_low = _is_low(card) and "Calculating" in EDGES.held_in_seat(fight, seat)
    notes = replace(SeatNotes.of(seat), is_calculating=is_low)
    fight = fight.with_seat(replace(seat, card=card, tucked=tuple(others)).with_state(notes))
    return bennies.jokers_wild(fight, seat) if card.is_joker and not has_joker(seat) else fight


def _keep_better(fight: Fight, seat: Seat, card: Card, opening: str) -> Fight:
    """Keeps the better of the seat's card and another, without a question."""
    assert seat.card
    best, other = sorted((seat.card, card), key=ranking, reverse=True)
    fight = fight.tell(f"{opening} {card}, and {fight.verb(seat, 'keeps')} {best}.", seat)
    return _keep_card(fight, seat, best, [*seat.tucked, other])


def _buy(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    return _keep_better(fight, seat, dealer.card(), f"{fight.name(seat)} drew")


def _payers(fight: Fight, seat: Seat) -> list[fighters.Fighter]:
    """Returns who could pay a Benny. A group's Bennies are the same, whichever member pays."""
    up = fighters.standing(fight, *fighters.refs_of(seat))
    able = [each for each in up if bennies.available(fight, each)]
    return able[:1] if seat.foe else able


def _take_other(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    assert seat.card
    card, *rest = seat.tucked
    fight = fight.tell(f"{fight.name_and_verb(seat, 'takes')} {card} instead of {seat.card}.", seat)
    return _keep_card(fight, seat, card, [*rest, seat.card])


NEW_CARD = Move(
    "benny-card",
    "new card to buy",
    when="a Benny buys one before the round's first turn, and nothing beats a Joker",
    is_open=lambda fight, seat: (
        fight.is_before_first_turn
        and fight.is_waiting(seat)
        and bool(fight.encounter.deck.cards or fight.encounter.deck.discards)
        and not has_joker(seat)
        and bool(_payers(fight, seat))
    ),
    make=_buy,
    cost=Cost(_payers, lambda fight, payer: bennies.spend(fight, payer, " on a new card")),
    shared_label="Benny: new card",
    is_deed=False,
)
OTHER_CARD = Move(
    "other-card",
    "other card to take",
    when="that is for one who drew several, before the first turn",
    is_open=lambda fight, seat: (
        fight.is_before_first_turn and bool(seat.tucked and seat.card) and not has_joker(seat)
    ),
    label=lambda fight, seat: f"{fight.name(seat)}: take {seat.tucked[0]}",
    card=lambda seat: seat.tucked[0],
    make=_take_other,
    is_deed=False,
)


class ActionCards(Part):
    name = "Action Cards"
    moves = (NEW_CARD, OTHER_CARD)
    help: ClassVar = {
        "turns": "If an Edge gives you several cards, the best is kept, but you may pick another before "
        "the first turn. A **Joker** gives you +2, and your whole side a Benny each.",
    }

    def before_deal(self, fight: Fight, last: Encounter, dealer: Dealer) -> Fight:
        if not any(card.is_joker for card in dealer.deck.discards):
            return fight
        dealer.deck = Deck(fight.game.deck)
        return fight.tell("A Joker was drawn, so the deck is shuffled.")

    def after_draw(self, fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
        assert seat.card
        edges, drawn = EDGES.held_in_seat(fight, seat), [seat.card]
        wanted = max([1, *(_DRAWS.get(edge, 1) for edge in edges)])
        while len(drawn) < wanted and _can_spare(fight, dealer):
            drawn.append(dealer.card())
        card = max(drawn, key=ranking)
        is_final = "Hesitant" in edges and not edges & {"Level Headed", "Improved Level Headed"}
        if is_final and not card.is_joker:
            card = min(drawn, key=ranking)
        while "Quick" in edges and _is_low(card) and _can_spare(fight, dealer):
            drawn.append(card := dealer.card())
            is_final = True

        others = sorted((other for other in drawn if other != card), key=ranking, reverse=True)
        if others:
            why = listed(edge for edge in _DRAWS if edge in edges)
            drew = f"{fight.name(seat)} ({why}) drew {listed(map(str, drawn))}"
            fight = fight.tell(f"{drew}, and {fight.verb(seat, 'keeps')} {card}.", seat)
        if is_final:
            dealer.deck, others = replace(dealer.deck, discards=(*dealer.deck.discards, *others)), []
        fight = _keep_card(fight, replace(seat, card=None), card, others)
        for _ in range(max([0, *(_TO_GIVE.get(edge, 0) for edge in edges)])):
            if _can_spare(fight, dealer):
                extra, seat = dealer.card(), fight.current(seat)
                fight = fight.with_seat(replace(seat, aside=(*seat.aside, extra)))
                text = f"{fight.name(seat)} (Tactician) {fight.verb(seat, 'has')} {extra} to give to an ally."
                fight = fight.tell(text, seat)
        return fight

    def offers(self, fight: Fight) -> list[Button]:
        seats = fight.seats if fight.is_before_first_turn else ()
        return [
            Button(f"{fight.name(s)}: give {card}", "tactics", (s.id, fight.game.deck.index(card)), seat=s.id)
            for s in seats
            for card in s.aside
        ][:4]

    def card_tags(self, seat: Seat) -> list[str]:
        if has_joker(seat):
            return ["+2"]
        return ["Calculating"] if SeatNotes.of(seat).is_calculating else []


def has_joker(seat: Seat | None) -> bool:
    return bool(seat and seat.card and seat.card.is_joker)


def allies(fight: Fight, seat: Seat) -> list[Seat]:
    return [each for each in fight.waiting() if each.is_hostile == seat.is_hostile and each.head != seat.head]


def give_card(fight: Fight, seat: Seat, card: Card, ally: Seat) -> Fight:
    fight = fight.with_seat(replace(seat, aside=tuple(other for other in seat.aside if other != card)))
    fight = fight.tell(f"{fight.name_and_verb(seat, 'gives')} {card} to {fight.name(ally)}.", seat, ally)
    return _keep_better(fight, ally, card, fight.name_and_verb(ally, "has"))


def _hold(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    holder = replace(seat, is_holding=True)
    if not has_joker(seat):
        holder = replace(holder, card=None, tucked=(), aside=(), is_late=True)
        dealer.deck = replace(dealer.deck, discards=(*dealer.deck.discards, *seat.cards))
    return turns.put_off(fight.with_seat(holder).tell(f"{fight.name_and_verb(seat, 'goes')} on Hold.", seat))


def _act_now(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    before = f", before {fight.name(fight.acting)}" if fight.acting else ""
    fight = fight.tell(f"{fight.name_and_verb(seat, 'acts')} from Hold{before}.", seat)
    return turns.cut_in(fight.with_seat(replace(seat, is_holding=False)), seat.id, at_once=True)


def _act_next(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    fight = fight.tell(f"{fight.name_and_verb(seat, 'leaves')} Hold, to act next.", seat)
    return turns.cut_in(fight.with_seat(replace(seat, is_holding=False)), seat.id, at_once=False)


HOLD = Move(
    "hold",
    "turn to Hold",
    when="that is for whoever is up, has not attacked, and is not Shaken or Stunned",
    is_open=lambda fight, seat: (
        seat.id == fight.encounter.acting and not seat.actions and not states.cannot_hold(fight, seat)
    ),
    label=lambda fight, seat: "Hold",
    make=_hold,
)
ACT_NOW = Move(
    "act-now",
    "Hold to act from",
    when="it begins on their own turn",
    is_open=lambda fight, seat: seat.is_holding,
    label=lambda fight, seat: f"{fight.name(seat)}: act now",
    make=_act_now,
)
ACT_NEXT = replace(
    ACT_NOW,
    key="act-next",
    label=lambda fight, seat: f"{fight.name(seat)}: act next" if fight.acting else "",
    make=_act_next,
)


class Hold(Part):
    moves = (HOLD, ACT_NOW, ACT_NEXT)
    help: ClassVar = {
        "turns": "Press **Hold** (`/hold`) to act later. To interrupt someone, roll Athletics against "
        "them, and press **act now** if you win or **act next** if you lose. A Joker needs no roll.",
    }
