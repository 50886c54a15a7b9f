"""The odds that /deck gives, against every way that the real rules could deal."""

from fractions import Fraction

import pytest

from bot.games.dcc.odds import next_deal
from bot.rules.model.cards import KING, Deck
from bot.rules.play import dealing
from tests.support.fights import hero, lobby, make_foe
from tests.support.stacked import cards


class Branch(Exception):
    pass


class Path:
    """Follows these picks, and stops where another is needed."""

    def __init__(self, picks):
        self.picks, self.chance = list(picks), Fraction(1)

    def card(self, deck, moment):
        if not self.picks:
            raise Branch(len(deck))
        self.chance /= len(deck)
        return deck[self.picks.pop(0)]

    def die(self, sides, moment):
        return 1


def every_deal(fight, picks=()):
    path = Path(picks)
    try:
        dealt = dealing.deal_round(fight, path)
    except Branch as branch:
        for pick in range(branch.args[0]):
            yield from every_deal(fight, (*picks, pick))
    else:
        yield (
            path.chance,
            dealt.seats[-1],
            any("Joker: 3d6" in e.text and e.text.startswith("Me") for e in dealt.events),
        )


@pytest.mark.parametrize(
    ("deck", "discards"),
    [
        ("K♣ Joker 2♦ 9♠ 7♥ 3♣", "K♦ 8♣"),
        ("K♣ Joker 2♦", "K♦ Joker2 3♣ 9♠ 8♥"),
        ("K♣ K♠", "Joker 2♦ 3♣ 9♠ 8♥"),
        ("Joker", "K♦ 2♦ 9♠ 8♥ 7♥"),
    ],
)
def test_the_odds_are_exact_even_where_the_deck_may_run_out(deck, discards):
    deck = Deck(tuple(cards(deck)), tuple(cards(discards)))
    fight = lobby("dcc", hero("Ada", luck=9), make_foe("Orc"), hero("Me", level=3, luck=9)).changed(
        round=1, deck=deck
    )
    deals = list(every_deal(fight))
    assert sum(chance for chance, _, _ in deals) == 1
    king = sum(chance for chance, seat, _ in deals if seat.card.rank == KING)
    low = sum(chance for chance, seat, _ in deals if seat.card.rank <= 3)
    joker = sum(chance for chance, _, rerolled in deals if rerolled)
    assert next_deal(deck.cards, deck.discards, [True, False], 3) == (king, joker, low)
    assert f"a King {float(king):.1%}" in fight.game.odds(fight, fight.seats[-1])[0]
