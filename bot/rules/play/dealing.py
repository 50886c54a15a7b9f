"""Dealing: a whole round, or one card to a seat that comes in late."""

import itertools
from collections.abc import Collection
from dataclasses import replace

from bot.rules.dice import Die
from bot.rules.game.fight import Fight
from bot.rules.model.cards import Card, Chance, Dealer, Deck
from bot.rules.model.encounter import Seat
from bot.rules.model.events import Event
from bot.rules.names import listed
from bot.rules.play.attacks import without_swings_of_the_gone
from bot.rules.play.marking import without_marks_of_the_gone
from bot.rules.play.owing import without_the_lapsed
from bot.rules.play.seating import regroup
from bot.rules.play.turns import advance, begin_turn
from bot.rules.refusal import Refusal


def deal_round(fight: Fight, chance: Chance, surprised: Collection[int] = ()) -> Fight:
    if all(fight.is_down(seat) for seat in fight.seats):
        raise Refusal(
            "There is nobody to deal a card to. Press Join, add foes, /heal someone, or finish with /end."
        )
    last, number = fight.encounter, fight.encounter.round + 1
    caught = {id_ for seat in fight.seats if seat.id in surprised for id_ in seat.characters}
    fight = fight.changed(
        round=number,
        deck=next_deck(fight),
        deck_rules=fight.deck_rules,
        seats=tuple(seat.cleared() for seat in fight.seats),
        acting=None,
        picker=None,
        held=(),
        has_begun=False,
        is_opener_set=False,
        is_round_over=False,
        left=(),
    )
    fight = regroup(fight.tell(f"Round {number} is dealt."))
    seats = [
        seat.id for seat in fight.seats if (seat.id in surprised if seat.foe else caught & {*seat.characters})
    ]
    fight, dealer = _mark_surprised(fight, seats), Dealer(fight.encounter.deck, chance, number)
    for part in fight.game.parts:
        fight = part.before_deal(fight, last, dealer)
    sitting_out = [seat.id for seat in fight.seats if seat.is_surprised]
    return settle(surprise(fight.changed(deck=dealer.deck), sitting_out), chance)


def every_card(fight: Fight) -> tuple[Card, ...]:
    deck = next_deck(fight)
    return deck.cards + deck.discards


def next_deck(fight: Fight) -> Deck:
    """Returns the deck as the next deal will find it."""
    if fight.encounter.is_lobby:  # whose table may have changed its game
        return Deck(fight.game.deck)
    deck = fight.encounter.deck
    return Deck(deck.cards, deck.discards + tuple(card for seat in fight.seats for card in seat.cards))


def surprise(fight: Fight, seat_ids: Collection[int]) -> Fight:
    fight = _mark_surprised(fight, seat_ids)
    seats = _with_twins(fight, seat_ids)
    names = listed(dict.fromkeys(map(fight.name, seats)))
    return fight.tell(f"Surprised, and sitting this round out: {names}.", *seats) if seats else fight


def settle(fight: Fight, chance: Chance) -> Fight:
    """Deals to whoever is owed a card, and puts the turn where it must go. It follows every change."""
    fight = without_marks_of_the_gone(without_swings_of_the_gone(without_the_lapsed(fight)))
    if not fight.encounter.is_in_play:
        return regroup(fight) if fight.encounter.is_lobby else fight
    for seat in fight.seats:
        if seat.card is None and not (seat.is_surprised or seat.is_late or fight.is_down(seat)):
            fight = _draw(fight, fight.current(seat), chance)
    fight = advance(fight)
    while (acting := fight.acting) and not acting.has_started:
        die = _dice_of(chance, f"round {fight.encounter.round} seat {acting.id}")
        fight = advance(begin_turn(fight, acting, die))
    return without_the_lapsed(fight)


def is_spent(fight: Fight) -> bool:
    """Whether the round has nothing left in it, which is when `auto-deal` deals."""
    return fight.encounter.is_round_over and not fight.holders_of_late_moves()


def _mark_surprised(fight: Fight, seat_ids: Collection[int]) -> Fight:
    for seat in _with_twins(fight, seat_ids):
        fight = fight.with_seat(replace(seat, is_surprised=True))
    return fight


def _with_twins(fight: Fight, seat_ids: Collection[int]) -> list[Seat]:
    return [seat for seat in fight.seats if seat.id in seat_ids or seat.head in seat_ids]


def _dice_of(chance: Chance, moment: str) -> Die:
    """Returns a die that uses the deal's chance, so that ending a turn again after an undo is no reroll."""
    count = itertools.count()
    return lambda sides: chance.die(sides, f"{moment} die {next(count)}")


def _draw(fight: Fight, seat: Seat, chance: Chance) -> Fight:
    if not (deck := fight.encounter.deck).cards and not deck.discards:
        if fight.game.more_cards is None:
            fight = fight.with_seat(replace(seat, is_late=True))
            return fight.tell(f"No card is left for {fight.name(seat)}.", seat)
        fight = fight.changed(deck=replace(deck, cards=(fight.game.more_cards(len(every_card(fight)) + 1),)))
    dealer, earlier = Dealer(fight.encounter.deck, chance, fight.encounter.round), fight.events
    fight = replace(fight, events=()).with_seat(replace(seat, card=dealer.card()))
    for part in fight.game.parts:
        fight = part.after_draw(fight, fight.current(seat), dealer)
    if dealer.has_reshuffled:
        earlier += (Event("The deck ran out, so the discards were shuffled into a new one."),)
    return replace(fight, events=earlier + fight.events).changed(deck=dealer.deck)
