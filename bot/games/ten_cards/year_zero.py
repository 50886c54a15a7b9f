"""Year Zero games: ten cards, kept for the whole fight, which heroes may swap between rounds."""

from dataclasses import replace
from typing import ClassVar

from bot.games.ten_cards import cards, swap_offers
from bot.games.ten_cards.fields import PLAIN_HIT_POINTS, TALENTS, YEAR_ZERO_FIELDS
from bot.games.ten_cards.pools import PoolNotation, Pools
from bot.rules.game.fight import Fight
from bot.rules.game.game import Game
from bot.rules.game.parts import Button
from bot.rules.model.cards import Dealer
from bot.rules.model.encounter import Encounter, Seat
from bot.rules.refusal import Refusal


class Initiative(cards.TenCards):
    name = "swaps by agreement"
    owed = (swap_offers.SwapOffer,)
    knacks, cards_label = TALENTS, "Speed"
    fields = YEAR_ZERO_FIELDS
    help: ClassVar = {
        "turns": "Between rounds, two heroes who agree may **Swap** cards (`/swap`). If a talent lets you "
        "draw two cards and keep the lower, put `Draw Two` in the `edges` of `/character edit`.",
        "gm": "`Drone (speed 2, hp 8)` draws two cards. Between rounds you may `/swap` any two cards, such "
        "as when a stunt calls for it.",
    }

    def before_deal(self, fight: Fight, last: Encounter, dealer: Dealer) -> Fight:
        fight = cards.laid_out(fight, dealer, {seat.id: seat.cards[0] for seat in last.seats if seat.cards})
        for seat in fight.seats:
            if (
                not seat.cards
                and not fight.is_down(seat)
                and TALENTS.of_seat(fight, seat)
                and len(dealer.deck.cards) > 1
            ):
                fight = cards.drawn_again(fight, replace(seat, card=dealer.card()), dealer, "drawing two")
        return fight

    def partners(self, fight: Fight, seat: Seat, *, is_gm: bool) -> list[Seat]:
        if not swap_offers.is_between_rounds(fight) or seat.card is None:
            raise Refusal("Cards are swapped between rounds, before the first turn. Ask again then.")
        others = [other for other in fight.in_card_order() if other.card and other.head != seat.head]
        return [other for other in others if (is_gm or not other.foe) and not fight.is_down(other)]

    def swap(self, fight: Fight, seat: Seat, other: Seat, *, speaks_for_both: bool, step: int) -> Fight:
        if speaks_for_both or swap_offers.has_offered(fight, other, seat):
            return swap_offers.swapped(fight, seat, other)
        return swap_offers.offered(fight, seat, other, step)

    def offers(self, fight: Fight) -> list[Button]:
        heroes = sum(bool(seat.characters and seat.card) for seat in fight.seats)
        return [Button("Swap", "swap", (0,))] if heroes > 1 and swap_offers.is_between_rounds(fight) else []


YEAR_ZERO = Game(
    key="year-zero",
    title="Year Zero",
    deck=cards.TEN,
    more_cards=cards.numbered,
    ranking=cards.lowest_first,
    order="Everyone draws one of ten cards, and keeps it for the fight. The lowest goes first.",
    parts=(PLAIN_HIT_POINTS, Initiative(), Pools()),
    notation=PoolNotation(),
    sample_party={"Mira": {"hp": 4, "edges": "Draw Two"}, "Pip": {"hp": 3}, "Brom": {"hp": 5}},
    sample_foes="Raiders x3 (hp 3), Stalker (speed 2, hp 8)",
)
