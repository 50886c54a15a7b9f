"""What the cards do to Luck: a low card, a Joker and a King."""

from dataclasses import replace
from typing import ClassVar

from bot.games.dcc import luck
from bot.games.dcc.sheet import sheet_of
from bot.rules.game.fight import Fight
from bot.rules.game.parts import Part
from bot.rules.model.cards import KING, Card, Dealer
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Seat
from bot.rules.model.events import Event, change, event
from bot.rules.names import listed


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
        crowned = [hand for hand in hands if card.rank == KING and gains_from_king(fight, hand.now)]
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


def gains_from_king(fight: Fight, character: Character) -> bool:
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
