import random
from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image

from bot.rules.model.cards import JOKERS, PLAIN_DECK, Card
from bot.views.picture import Bar, Line, Panel, Tally, draw_chart, draw_deck
from bot.views.picture.chart import MARKERS, share_out, spread
from bot.views.picture.palette import PAPER

TEN = [Card(rank, "") for rank in range(1, 11)]
MIRA = Line("Mira", (3, 2))


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def test_eight_equal_lines_can_all_be_seen():
    chart = opened(draw_chart([Panel("Luck", tuple(Line("Rat", (3, 3, 3)) for _ in range(8)))]))
    near_the_start = chart.crop((60, 0, 110, chart.height))
    colours = {colour for _, colour in near_the_start.getcolors(10_000)}
    assert {marker.colour for marker in MARKERS} <= colours


def test_lines_differ_in_shape_as_well_as_colour():
    assert len({marker._replace(colour=None) for marker in MARKERS}) == 8


def test_a_name_keeps_its_marker_in_the_second_panel_and_no_two_lines_share_one():
    first, second = share_out([list("abcdefgh"), list("xcyaazvw")])
    assert (second[1], second[3]) == (first[2], first[0])
    assert len(set(first)) == len(set(second)) == 8


def test_only_crowded_positions_are_moved_apart():
    assert spread([50, 10, 50], 4, 0, 100) == [48, 10, 52]
    chance = random.Random(1)
    for _ in range(50):
        placed = sorted(spread(chance.choices(range(0, 101, 10), k=8), 12, 0, 100))
        assert -1e-9 < placed[0] < placed[-1] < 100 + 1e-9
        assert all(after - before > 11.999 for before, after in pairwise(placed))


def test_a_chart_draws_lines_of_any_length_and_shows_one_rounds_change():
    def chart(middle):
        long = Line("🐉", (99,) * 150 + (middle,) + (0,) * 150)
        return draw_chart([Panel("Luck", (long, MIRA)), Panel("W" * 80, (Line("W" * 32, (0,)),))])

    assert chart(0) != chart(99)


@pytest.mark.parametrize(
    "panels",
    [[], [Panel("", (MIRA,))] * 3, [Panel("", ())], [Panel("", (MIRA,) * 9)], [Panel("", (Line("", ()),))]],
)
def test_a_chart_with_too_much_or_nothing_is_refused(panels):
    with pytest.raises(ValueError, match=r"panels|starting value"):
        draw_chart(panels)


def test_the_deck_gives_away_no_order_and_ignores_cards_that_are_not_in_it():
    deck = PLAIN_DECK + JOKERS
    assert draw_deck(deck, deck[:5], []) == draw_deck(deck[::-1], {*deck[:5], TEN[0]}, [])


def test_a_card_that_is_gone_is_dark_in_its_own_place():
    deck = opened(draw_deck(TEN, [TEN[0], TEN[6]], []))
    spots = [(46 + round(60.8 * column), 55) for column in range(10)]
    assert [card.rank for card, spot in zip(TEN, spots, strict=True) if deck.getpixel(spot) != PAPER] == [
        1,
        7,
    ]


@pytest.mark.parametrize("usual", [0, 5000])
def test_a_tally_shows_both_what_fell_and_what_chance_predicts(usual):
    def tally(count, expected):
        bars = (Bar("Joker", count, expected), *[Bar("20", usual, usual)] * 19)
        return draw_deck(TEN, [], [Tally("d20", bars), Tally("Nothing yet", ())])

    assert len({tally(usual, usual), tally(usual + 900, usual), tally(usual, usual + 900)}) == 3


@pytest.mark.parametrize(
    ("deck", "tallies"), [([], []), (TEN, [Tally("", ())] * 3), (TEN, [Tally("", (Bar("", 0, 0),) * 21)])]
)
def test_a_deck_with_too_much_or_nothing_is_refused(deck, tallies):
    with pytest.raises(ValueError, match=r"one card|two tallies"):
        draw_deck(deck, [], tallies)
