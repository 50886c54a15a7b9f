"""Dragonbane: ten cards, drawn afresh each round. Waiting is a swap, and a reaction costs the card."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.games.hit_points import PLAIN_HIT_POINTS
from bot.games.ten_cards import cards
from bot.games.ten_cards.fields import ABILITIES, DRAGONBANE_FIELDS, TenCardSheet, is_monster
from bot.games.ten_cards.skill_rolls import SkillNotation, SkillRolls
from bot.rules.game.fight import Fight
from bot.rules.game.game import Game
from bot.rules.game.parts import Button, Move
from bot.rules.model.cards import Dealer
from bot.rules.model.encounter import Encounter, Seat, SeatState
from bot.rules.play import turns
from bot.rules.refusal import Refusal


@dataclass(frozen=True)
class CardUse(SeatState):
    """What a seat has done with its card in this round."""

    key: ClassVar[str] = "dragonbane"

    has_waited: bool = False
    has_drawn_again: bool = False
    keeps_card: bool = False


def _react(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    text = f"{fight.name(seat)} reacted, and {fight.verb(seat, 'flips')} {seat.card}."
    return fight.with_seat(replace(seat, has_acted=True)).tell(text, seat)


def _lightning_fast(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    seat = seat.with_state(replace(CardUse.of(seat), has_drawn_again=True))
    return cards.draw_again(fight, seat, dealer, "Lightning Fast (2 WP)")


def _veteran(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    text = f"{fight.name(seat)}, Veteran (1 WP): {fight.verb(seat, 'keeps')} {seat.card} next round."
    return fight.with_seat(seat.with_state(replace(CardUse.of(seat), keeps_card=True))).tell(text, seat)


REACT = Move(
    "react",
    "reaction",
    when="it takes a card that is face up, out of turn",
    is_open=lambda fight, seat: fight.is_waiting(seat) and seat.id != fight.encounter.acting,
    make=_react,
    shared_label="Parry or dodge",
)
LIGHTNING_FAST = Move(
    "lightning-fast",
    "second draw",
    when="Lightning Fast gives one before the round's first turn, while a card is left",
    is_open=lambda fight, seat: (
        fight.is_before_first_turn
        and bool(seat.card and fight.encounter.deck.cards)
        and not CardUse.of(seat).has_drawn_again
        and "Lightning Fast" in ABILITIES.held_in_seat(fight, seat)
    ),
    label=lambda fight, seat: f"Lightning Fast: {fight.name(seat)}",
    make=_lightning_fast,
    is_deed=False,
)
VETERAN = Move(
    "veteran",
    "card to keep",
    when="a Veteran may keep this round's for the next",
    is_open=lambda fight, seat: (
        bool(seat.card)
        and not CardUse.of(seat).keeps_card
        and "Veteran" in ABILITIES.held_in_seat(fight, seat)
    ),
    label=lambda fight, seat: (
        f"Veteran: {fight.name_and_verb(seat, 'keeps')} {seat.card}" if seat.has_acted else ""
    ),
    make=_veteran,
    is_deed=False,
)


class Initiative(cards.TenCards):
    name = "Ferocity"
    moves = (REACT, LIGHTNING_FAST, VETERAN)
    knacks, cards_label = ABILITIES, "Ferocity"
    fields = DRAGONBANE_FIELDS
    help: ClassVar = {
        "turns": "Press **Wait** (`/swap`) to swap your card for a later one. Press **Parry or dodge** to "
        "react before your turn, which uses that turn up. Lightning Fast and Veteran have their own "
        "buttons, but keep count of your Willpower yourself.",
        "gm": "`Troll (ferocity 2, hp 38)` draws two cards. For a sneak attack, `/swap` any two cards "
        "before the first turn.",
    }

    def before_deal(self, fight: Fight, last: Encounter, dealer: Dealer) -> Fight:
        kept = {seat.id: seat.card for seat in last.seats if seat.card and CardUse.of(seat).keeps_card}
        return cards.lay_out(fight, dealer, kept)

    def partners(self, fight: Fight, seat: Seat, *, is_gm: bool) -> list[Seat]:
        if seat.id != fight.encounter.acting and is_gm and fight.is_before_first_turn and seat.card:
            return [other for other in fight.waiting() if other.head != seat.head]
        if seat.id != turns.acting_seat(fight).id or seat.card is None:
            raise Refusal(f"It is not {fight.whose(seat)} turn. Wait for it, and swap then.")
        if is_monster(seat.foe):
            raise Refusal("Monsters never wait. End its turn instead.")
        later = (other for other in fight.could_go_next() if other.card and other.card > seat.card)
        return [other for other in later if not CardUse.of(other).has_waited and other.head != seat.head]

    def swap(self, fight: Fight, seat: Seat, other: Seat, *, speaks_for_both: bool, step: int) -> Fight:
        if seat.id != fight.encounter.acting:
            return cards.swap_cards(fight, seat, other)
        fight = fight.tell(f"{fight.name_and_verb(seat, 'waits')}.", seat)
        seat = seat.with_state(replace(CardUse.of(seat), has_waited=True))
        return turns.put_off(cards.swap_cards(fight, seat, other))

    def offers(self, fight: Fight) -> list[Button]:
        if (seat := fight.acting) is None or seat.card is None or is_monster(seat.foe):
            return []
        can_wait = self.partners(fight, seat, is_gm=False)
        return [Button("Wait", "swap", (seat.id,), seat=seat.id)] if can_wait else []

    def card_tags(self, seat: Seat) -> list[str]:
        tags = {"waited": CardUse.of(seat).has_waited, "keeps the card": CardUse.of(seat).keeps_card}
        return [tag for tag, applies in tags.items() if applies]


DRAGONBANE = Game(
    key="dragonbane",
    title="Dragonbane",
    deck=cards.TEN,
    more_cards=cards.numbered_card,
    ranking=cards.lowest_first,
    order="Everyone draws one of ten cards each round. The lowest goes first.",
    parts=(PLAIN_HIT_POINTS, Initiative(), SkillRolls()),
    notation=SkillNotation(),
    armor=lambda holder: TenCardSheet.of(holder).armor or 0,
    sample_party={
        "Mira": {"hp": 12, "edges": "Lightning Fast"},
        "Pip": {"hp": 9},
        "Brom": {"hp": 16, "edges": "Veteran"},
    },
    sample_foes="Goblins x3 (hp 9), Troll (ferocity 2, hp 38, armor 2)",
)
