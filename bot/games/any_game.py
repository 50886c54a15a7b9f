"""Any game: cards, turns and plain hit points, built from a table's house rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from bot.games.hit_points import PLAIN_HIT_POINTS
from bot.rules.dice import Pool
from bot.rules.game.adjustments import ROLLS, Subject
from bot.rules.game.fight import Fight
from bot.rules.game.game import Game
from bot.rules.game.parts import BETWEEN_FIGHTS, Button, Occasion, Part, offer
from bot.rules.model.cards import JOKERS, PLAIN_DECK, Card, Dealer
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.holders import Counter, Holder
from bot.rules.model.house_rules import DeckRules, HouseRules, Points, suits_in_words


class OwnCards(Part):
    """The deck and the deal that the table has chosen."""

    house_rules = ("order", *DeckRules._fields, "redeal", "points", "points_refill")

    def before_deal(self, fight: Fight, last: Encounter, dealer: Dealer) -> Fight:
        """Gives each seat its card back, where a deal lasts the fight."""
        if fight.table.rules.redeal == "round":
            return fight
        kept = {seat.id: seat.cards[0] for seat in last.seats if seat.cards and fight.encounter.seat(seat.id)}
        for seat in (seat for seat in fight.seats if seat.id in kept):
            fight = fight.with_seat(seat.with_kept_card(kept[seat.id]))
        discards = tuple(card for card in dealer.deck.discards if card not in kept.values())
        dealer.deck = replace(dealer.deck, discards=discards)
        return fight.tell("Everyone keeps their card.") if kept else fight


class OwnPoints(Part):
    """The points that the table has named. Each character has them as a counter of their own."""

    def __init__(self, points: Points) -> None:
        self._name, self._start, self._checksum = points.name, points.start, points.checksum
        self.points = (points.name,)
        self.buttons = (Button(f"Spend {points.name}", "spend-point", (0, points.checksum)),)

    def house_points(self, character: Character, rules: HouseRules) -> list[Counter]:
        counter = character.own_counter(self._name)
        return [replace(counter, start=min(self._start, counter.most))] if counter else []

    def offers_for(self, characters: list[Character], occasion: Occasion) -> list[Button]:
        able = [each for each in characters if (counter := each.own_counter(self._name)) and counter.of(each)]
        if not able or occasion not in BETWEEN_FIGHTS:
            return []
        spend = offer(f"Spend {self._name}", "spend-point", able, occasion)
        return [spend._replace(numbers=(*spend.numbers, self._checksum))]

    def character_tags(self, character: Character, rules: HouseRules) -> list[str]:
        counter = character.own_counter(self._name)
        return [f"{counter.name} {counter.amount(character)}"] if counter else []


class Checks(Part):
    """Marks' numbers. With no sheet to tell a check from damage, a check is a roll against something."""

    subjects = (Subject(ROLLS, "roll, all, check, checks", said_as="rolls against a number"),)

    def subjects_of(self, pool: Pool, roller: Holder, *, has_target: bool) -> tuple[Subject, ...]:
        return self.subjects if has_target else ()


OWN_CARDS, CHECKS = OwnCards(), Checks()


def _ranking(deck: DeckRules, card: Card, holders: Sequence[Holder]) -> tuple[int, ...]:
    if card.is_joker:
        return (True, card.is_red)
    rank = card.high_rank if deck.ace == "high" else card.rank
    return (False, rank if deck.first == "highest" else -rank, -deck.suits.index(card.suit))


def _in_words(rules: HouseRules) -> str:
    deal = "each round" if rules.redeal == "round" else "and keeps it for the whole fight"
    jokers = " A Joker goes before any other card, the red one first." if rules.jokers else ""
    return (
        f"Everyone gets a card {deal}. The {rules.first} goes first, and Ace is {rules.ace}. "
        f"Ties go by suit: {suits_in_words(rules.suits)}.{jokers}"
    )


@lru_cache(maxsize=1024)
def any_game(rules: HouseRules) -> Game:
    return Game(
        key="any",
        title="Any game",
        deck=PLAIN_DECK + JOKERS if rules.jokers else PLAIN_DECK,
        ranking=partial(_ranking, rules.deck),
        order=_in_words(rules),
        hands_off=rules.order == "hand-off",
        parts=(PLAIN_HIT_POINTS, OWN_CARDS, CHECKS, *([OwnPoints(rules.points)] if rules.points else [])),
        sample_party={"Mira": {"hp": 12}, "Pip": {"hp": 9}, "Brom": {"hp": 16}},
        sample_foes="Bandits x3 (hp 6), Captain (hp 20)",
        build=any_game,
        built_from=rules,
    )


ANY = any_game(HouseRules())
