"""Year Zero games: ten cards, kept for the whole fight, which heroes may swap between rounds."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.games.hit_points import PLAIN_HIT_POINTS
from bot.games.ten_cards import cards
from bot.games.ten_cards.fields import TALENTS, YEAR_ZERO_FIELDS
from bot.games.ten_cards.pools import PoolNotation, Pools
from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.game.game import Game
from bot.rules.game.open_rolls import Owed
from bot.rules.game.parts import Button
from bot.rules.model.cards import Dealer
from bot.rules.model.encounter import Encounter, Seat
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
        held = [s.card.rank for s in seats_of(fight, self) if s and s.card and not fight.is_down(s)]
        opening = f"The offer of {self.offered} for {self.wanted} has lapsed"
        if held != [self.offered, self.wanted]:
            return f"{opening}, as the cards are no longer those."
        return "" if _is_between_rounds(fight) else f"{opening}, as the round has begun."


def _is_between_rounds(fight: Fight) -> bool:
    return fight.is_before_first_turn or fight.encounter.is_round_over


def _offer_swap(fight: Fight, seat: Seat, other: Seat, step: int) -> Fight:
    assert seat.card
    assert other.card
    if _has_offered(fight, seat, other):
        raise Refusal(f"{fight.name_and_verb(other, 'has')} that offer already. Wait for the answer.")
    target, asker = (fighters.standing(fight, *fighters.refs_of(each))[0].ref for each in (other, seat))
    owed = SwapOffer(step, 0, target, asker, offered=seat.card.rank, wanted=other.card.rank)
    text = f"{fight.name_and_verb(seat, 'offers')} {seat.card} for {fight.whose(other)} {other.card}."
    return fight.with_owed(owed).tell(text, seat, other)


def _has_offered(fight: Fight, seat: Seat, other: Seat) -> bool:
    return any(seats_of(fight, o) == (seat, other) and not o.why_lapsed(fight) for o in _offers(fight))


def seats_of(fight: Fight, owed: Owed) -> tuple[Seat | None, Seat | None]:
    """Returns the seat that offers, and the one that is asked."""
    return fighters.seat_of(fight, owed.asker), fighters.seat_of(fight, owed.target)


def agree_swap(fight: Fight, seat: Seat, other: Seat) -> Fight:
    """Swaps the two seats' cards, which settles any offer between them."""
    between = (each.id for each in _offers(fight) if seats_of(fight, each) in ((seat, other), (other, seat)))
    return cards.swap_cards(fight.without_owed(*between), seat, other)


def _offers(fight: Fight) -> list[SwapOffer]:
    return [owed for owed in fight.owed if isinstance(owed, SwapOffer)]


class Initiative(cards.TenCards):
    name = "swaps by agreement"
    owed = (SwapOffer,)
    knacks, cards_label = TALENTS, "Speed"
    fields = YEAR_ZERO_FIELDS
    help: ClassVar = {
        "turns": "Between rounds, two heroes who agree may **Swap** cards (`/swap`). If a talent lets you "
        "draw two cards and keep the lower, put `Draw Two` in the `edges` of `/character edit`.",
        "gm": "`Drone (speed 2, hp 8)` draws two cards. Between rounds you may `/swap` any two cards, such "
        "as when a stunt calls for it.",
    }

    def before_deal(self, fight: Fight, last: Encounter, dealer: Dealer) -> Fight:
        fight = cards.lay_out(fight, dealer, {seat.id: seat.cards[0] for seat in last.seats if seat.cards})
        for seat in fight.seats:
            is_drawing = not seat.cards and not fight.is_down(seat)
            if is_drawing and TALENTS.held_in_seat(fight, seat) and len(dealer.deck.cards) > 1:
                fight = cards.draw_again(fight, replace(seat, card=dealer.card()), dealer, "drawing two")
        return fight

    def partners(self, fight: Fight, seat: Seat, *, is_gm: bool) -> list[Seat]:
        if not _is_between_rounds(fight) or seat.card is None:
            raise Refusal("Cards are swapped between rounds, before the first turn. Ask again then.")
        others = [other for other in fight.in_card_order() if other.card and other.head != seat.head]
        return [other for other in others if (is_gm or not other.foe) and not fight.is_down(other)]

    def swap(self, fight: Fight, seat: Seat, other: Seat, *, speaks_for_both: bool, step: int) -> Fight:
        if speaks_for_both or _has_offered(fight, other, seat):
            return agree_swap(fight, seat, other)
        return _offer_swap(fight, seat, other, step)

    def offers(self, fight: Fight) -> list[Button]:
        heroes = sum(bool(seat.characters and seat.card) for seat in fight.seats)
        return [Button("Swap", "swap", (0,))] if heroes > 1 and _is_between_rounds(fight) else []


YEAR_ZERO = Game(
    key="year-zero",
    title="Year Zero",
    deck=cards.TEN,
    more_cards=cards.numbered_card,
    ranking=cards.lowest_first,
    order="Everyone draws one of ten cards, and keeps it for the fight. The lowest goes first.",
    parts=(PLAIN_HIT_POINTS, Initiative(), Pools()),
    notation=PoolNotation(),
    sample_party={"Mira": {"hp": 4, "edges": "Draw Two"}, "Pip": {"hp": 3}, "Brom": {"hp": 5}},
    sample_foes="Raiders x3 (hp 3), Stalker (speed 2, hp 8)",
)
