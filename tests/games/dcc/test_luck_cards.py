import pytest

from bot.games import GAMES
from bot.games.dcc.court_cards import EXTRA_D20, MOVE_TWICE, SPARE_MOVE, CourtCard
from bot.importers.reading import read_foes
from bot.rules.model.holders import Track
from bot.rules.play import dealing, seating, turns
from bot.rules.refusal import Refusal
from tests.support import peek
from tests.support.fights import arrive, character, deal, hero, lobby, make_foe, order, seat, settle, told, up
from tests.support.stacked import Stacked


@pytest.mark.parametrize(
    ("level", "luck", "cards", "dice", "new_luck", "initiative"),
    [
        (3, 9, "3♦", [4], 13, 3),
        (3, 9, "4♦", [], 9, 4),
        (0, 9, "A♠", [], 9, 1),
        (0, 9, "K♠", [], 9, 13),
        (2, 16, "A♠", [5], 18, 1),
        (5, 6, "K♥ 2♣", [], 8, 13),
        (1, 1, "K♥ K♠ 3♦", [], 17, 13),
        (1, 5, "K♥ Joker Q♦", [], 17, 13),
        (4, 17, "Joker 2♣", [1, 2, 4, 3], 10, 2),
        (13, 1, "K♥ 2♣", [6], 9, 13),  # a court card at or below the level gives both
        (1, 9, "Joker Joker2 9♣", [6, 6, 6, 1, 1, 2], 4, 9),
        (1, 9, "Joker K♣ 5♦", [2, 2, 2], 11, 13),
        (0, 9, "Joker 9♣", [6, 5, 4], 15, 9),
        (1, 12, "K♣ 10♦", [], 18, 13),
        (1, 22, "K♣ 10♦", [], 22, 13),  # a gain never lowers Luck
    ],
)
def test_what_a_draw_does_to_luck(level, luck, cards, dice, new_luck, initiative):
    fight = deal(lobby("dcc", hero(level=level, luck=luck)), cards, dice)
    assert (peek.luck(character(fight)), peek.base_luck(character(fight))) == (new_luck, new_luck)
    assert fight.seats[0].card.rank == initiative
    assert len(fight.seats[0].cards) == len(cards.split())
    assert not CourtCard.of(fight.seats[0]).has_queens_choice


def test_the_draw_is_told_with_old_and_new_luck_and_what_the_cap_took():
    assert "Mira drew K♥ and 7♣: Luck 9 → 16" in told(deal(lobby("dcc", hero(luck=9)), "K♥ 7♣"))
    capped = deal(lobby("dcc", hero(level=2, luck=16)), "A♠", [5])
    assert "Luck 16 → 18 (at or below level 2: d6 rolled 5; the cap of 18 took 3)" in told(capped)


def test_a_funnel_ace_acts_last_and_a_funnel_king_first():
    fight = deal(lobby("dcc", hero("Ace", level=0, luck=9), "Mid", hero("King", level=0, luck=9)), "A♠ 2♥ K♠")
    assert order(fight) == ["King", "Mid", "Ace"]


def test_with_funnel_luck_a_level_0_king_draws_its_bonus():
    assert peek.luck(character(deal(lobby("dcc", hero(level=0, luck=9), funnel_luck=True), "K♠ 4♦"))) == 13


def test_a_joker_sets_base_luck_too_when_points_are_out():
    thief = character(
        deal(lobby("dcc", hero(class_name="thief", luck=5, base_luck=16)), "Joker 9♣", [3, 3, 3])
    )
    assert (peek.luck(thief), peek.base_luck(thief)) == (9, 9)


@pytest.mark.parametrize("entrant", [make_foe("Orc"), hero("Orc")])
def test_without_luck_a_king_draws_no_bonus_and_a_joker_is_only_redrawn(entrant):
    fight = deal(lobby("dcc", entrant), "Joker K♣")
    assert str(fight.seats[0].card) == "K♣"
    assert all(peek.luck(member) is None for member in fight.party.values())


def test_boogie_knights_cards_do_nothing_but_rank():
    fight = deal(lobby("boogie", hero(luck=9, level=20), "B", "C"), "K♣ Q♣ J♣")
    assert peek.luck(character(fight)) == 9
    assert fight.holders_of_late_moves() == []


@pytest.mark.parametrize(
    ("init", "agility"), [(-5, 3), (-3, 3), (-2, 5), (-1, 8), (0, 10), (1, 13), (2, 16), (3, 18), (9, 18)]
)
def test_a_stat_blocks_init_gives_agility(init, agility):
    (rat,) = read_foes(f"Rat: Init {init:+}; Atk bite; AC 9", GAMES["dcc"]).sheets
    assert peek.agility(rat) == agility


@pytest.fixture
def court():
    return deal(lobby("dcc", "Queen", make_foe("Jack"), "Ten"), "Q♣ J♣ 10♣")


def test_a_queen_may_take_two_moves(court):
    fight = turns.make_move(court, seat(court, "Queen"), MOVE_TWICE, Stacked())
    moved = turns.make_move(fight, seat(fight, "Queen"), SPARE_MOVE, Stacked())
    assert not CourtCard.of(seat(moved, "Queen")).has_spare_move


def test_a_queen_who_takes_the_extra_d20_has_no_move(court):
    fight = turns.make_move(court, seat(court, "Queen"), EXTRA_D20, Stacked())
    assert CourtCard.of(seat(fight, "Queen")).has_extra_d20
    with pytest.raises(Refusal, match="no spare move"):
        turns.make_move(fight, seat(fight, "Queen"), SPARE_MOVE, Stacked())


def test_choosing_moving_or_ending_the_turn_settles_the_queens_choice(court):
    queen = seat(court, "Queen")
    ended = turns.end_turn(court)
    for fight in (
        turns.make_move(court, queen, MOVE_TWICE, Stacked()),
        turns.make_move(court, queen, SPARE_MOVE, Stacked()),
        ended,
    ):
        with pytest.raises(Refusal, match="final"):
            turns.make_move(fight, seat(fight, "Queen"), EXTRA_D20, Stacked())
    assert CourtCard.of(seat(ended, "Queen")).has_spare_move


def test_a_jack_may_move_once_before_his_turn_without_taking_it(court):
    fight = turns.make_move(court, seat(court, "Jack"), SPARE_MOVE, Stacked())
    assert up(fight) == "Queen"
    assert not seat(fight, "Jack").has_acted
    with pytest.raises(Refusal, match="no spare move"):
        turns.make_move(fight, seat(fight, "Jack"), SPARE_MOVE, Stacked())


def test_a_spare_move_lasts_past_the_last_turn_and_lapses_at_the_next_deal(court):
    fight = turns.end_turn(turns.end_turn(turns.end_turn(court)))
    fight = turns.make_move(fight, seat(fight, "Jack"), SPARE_MOVE, Stacked())
    assert not dealing.is_spent(fight)
    assert dealing.is_spent(turns.make_move(fight, seat(fight, "Queen"), SPARE_MOVE, Stacked()))
    assert deal(fight, "2♦ 3♦ 4♦").holders_of_late_moves() == []


def funnel(*entrants):
    return lobby("dcc", *entrants, cards="per player")


def test_per_player_characters_share_a_card_and_the_best_agility_breaks_ties():
    fight = deal(
        funnel(hero("A", 1, agility=5), hero("Other", agility=14), hero("B", 1, agility=15)), "7♥ 7♣"
    )
    assert order(fight) == ["A & co.", "Other"]


def test_per_player_each_character_rolls_its_own_dice_and_all_share_the_bonus_cards():
    party = hero("A", 1, luck=3), hero("B", 1, luck=3), hero("Zero", 1, luck=3, level=0)
    fight = deal(funnel(*party), "Joker K♣ 4♦", [1, 1, 1, 2, 2, 2, 3, 3, 3])
    assert [peek.luck(member) for member in fight.party.values()] == [7, 10, 9]


def test_per_player_the_dead_neither_gain_nor_break_ties():
    dead = hero("Dead", 1, luck=3, agility=18, tracks={"HP": Track(0, 4)})
    fight = deal(funnel(dead, hero("Live", 1, luck=3, agility=5), "Other"), "A♣ A♥", [2])
    assert order(fight) == ["Other", "Live"]
    assert (peek.luck(character(fight, "Dead")), peek.luck(character(fight, "Live"))) == (3, 5)


def test_per_player_another_character_does_not_buy_a_second_card():
    fight = turns.end_turn(deal(funnel(hero("A", 1), "Other"), "9♣ 8♣"))
    fight = settle(arrive(seating.unseat_characters(fight, [hero("A").id]), hero("B", 1)))
    assert seat(fight, "B").card is None
