"""Cards numbered from 1, lowest first, as Dragonbane and Year Zero both use them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from bot.games.knacks import Knacks
from bot.games.ten_cards.fields import is_monster
from bot.rules.game.fight import Fight
from bot.rules.game.parts import Part
from bot.rules.model.cards import Card, Dealer, Deck
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Seat
from bot.rules.model.foes import Foe
from bot.rules.model.holders import Holder


def numbered_card(number: int) -> Card:
    return Card(number, "")


TEN = tuple(map(numbered_card, range(1, 11)))


def lowest_first(card: Card, holders: Sequence[Holder] = ()) -> tuple[int, ...]:
    return (-card.rank,)


class TenCards(Part):
    """What the two games' cards share. Each says when they may be swapped."""

    knacks: ClassVar[Knacks]
    cards_label: ClassVar[str]  # the game's word for a monster's number of cards

    def outline(self, character: Character) -> list[str]:
        return self.knacks.held_by(character)

    def sheet(self, character: Character) -> list[tuple[str, ...]]:
        return [(self.knacks.label, *names)] if (names := self.knacks.held_by(character)) else []

    def foe_sheet(self, foe: Foe) -> list[str]:
        return [*([f"{self.cards_label} {foe.cards}"] if is_monster(foe) else []), *self.knacks.held_by(foe)]

    def partners(self, fight: Fight, seat: Seat, *, is_gm: bool) -> list[Seat]:
        """Returns those with whom the seat may swap just now, or refuses and says why it can't."""
        raise NotImplementedError

    def swap(self, fight: Fight, seat: Seat, other: Seat, *, speaks_for_both: bool, step: int) -> Fight:
        raise NotImplementedError


def lay_out(fight: Fight, dealer: Dealer, kept: Mapping[int, Card]) -> Fight:
    """Shuffles all but the kept cards. The surprised share out the highest, and do not sit out."""
    kept = {seat.id: kept[seat.id] for seat in fight.seats if seat.id in kept}
    drawing = [seat for seat in fight.seats if seat.id not in kept and not fight.is_down(seat)]
    size = max(len(TEN), len(kept) + len(drawing), *(card.rank for card in kept.values()))
    free = [card for card in map(numbered_card, range(1, size + 1)) if card not in kept.values()]
    for seat in fight.seats:
        if seat.id in kept:
            fight = fight.with_seat(seat.with_kept_card(kept[seat.id]))
    victims = [seat for seat in drawing if seat.is_surprised]
    rest, highest = free[: len(free) - len(victims)], free[len(free) - len(victims) :]
    dealer.deck = Deck(tuple(highest))
    for seat in victims:
        fight = fight.with_seat(replace(seat, card=dealer.card(), is_surprised=False))
        fight = fight.tell(f"{fight.name(seat)}: surprised, and so among the last.", seat)
    dealer.deck = replace(dealer.deck, cards=tuple(rest))
    return fight


def draw_again(fight: Fight, seat: Seat, dealer: Dealer, knack: str) -> Fight:
    """Keeps the lower of its card and another, and shuffles the higher back."""
    assert seat.card
    low, high = sorted((seat.card, dealer.card()))
    dealer.deck = replace(dealer.deck, cards=tuple(sorted((*dealer.deck.cards, high))))
    fight = fight.with_seat(replace(seat, card=low))
    return fight.tell(f"{fight.name(seat)}, {knack}: {fight.verb(seat, 'keeps')} {low}, not {high}.", seat)


def swap_cards(fight: Fight, seat: Seat, other: Seat) -> Fight:
    fight = fight.with_seat(replace(seat, card=other.card)).with_seat(replace(other, card=seat.card))
    one_takes, other_takes = fight.name_and_verb(seat, "takes"), fight.name_and_verb(other, "takes")
    return fight.tell(f"{one_takes} {other.card}, and {other_takes} {seat.card}.", seat, other)
