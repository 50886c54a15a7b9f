import pytest

from bot.games.dcc.court_cards import SPARE_MOVE
from bot.rules.model.holders import Track
from bot.rules.play import seating, turns
from bot.rules.refusal import Refusal
from tests.support import peek
from tests.support.fights import (
    arrive,
    character,
    deal,
    fallen_foe,
    hero,
    lobby,
    make_foe,
    order,
    seat,
    settle,
    up,
    with_character,
)
from tests.support.stacked import Stacked


def pick(fight, name):
    return turns.pass_to(fight, seat(fight, name))


def hurt(fight, name, left, track="Cool"):
    return with_character(fight, character(fight, name).with_track(track, Track(left, 6)))


@pytest.fixture
def hand_off():
    return deal(lobby("boogie", "A", "B", "C", "D"), "A♣ 9♣ 5♣ 2♣")


@pytest.fixture
def countdown():
    return deal(lobby("dcc", "A", "B", "C", "D"), "10♣ 9♣ 5♣ 2♣")


def test_every_player_and_every_foe_or_group_gets_one_card():
    fight = deal(lobby("boogie", "A", "B", make_foe("Boss"), make_foe("Goons", 5)), "2♣ 3♣ 4♣ 5♣")
    assert [str(seat.card) for seat in fight.seats] == ["2♣", "3♣", "4♣", "5♣"]


def test_in_boogie_knights_ace_is_highest_then_king_down_to_two():
    assert order(deal(lobby("boogie", *"ABCDEF"), "2♣ 10♣ J♣ Q♣ K♣ A♥")) == list("FEDCBA")


def test_equal_ranks_go_by_clubs_diamonds_spades_hearts_whatever_the_agility():
    fight = deal(lobby("boogie", hero("H", agility=18), "S", "D", "C"), "7♥ 7♠ 7♦ 7♣")
    assert order(fight) == list("CDSH")


def test_the_highest_card_opens_even_if_it_is_a_foes():
    assert up(deal(lobby("boogie", "A", make_foe("Boss")), "K♣ A♥")) == "Boss"


def test_the_actor_turns_face_down_and_picks_anyone_who_has_not_acted(hand_off):
    fight = pick(hand_off, "D")
    assert up(fight) == "D"
    assert [s.has_acted for s in fight.seats] == [True, False, False, False]


def test_ending_a_turn_in_a_hand_off_leaves_the_actor_to_pick(hand_off):
    fight = turns.end_turn(hand_off)
    assert up(fight) is None
    assert fight.on_turn == seat(fight, "A")
    with pytest.raises(Refusal, match="A now picks"):
        turns.end_turn(fight)
    assert up(pick(fight, "C")) == "C"


@pytest.mark.parametrize(("name", "cause"), [("A", "has already acted"), ("D", "is already up")])
def test_the_turn_cannot_go_to_a_seat_that_has_acted_or_is_acting(hand_off, name, cause):
    with pytest.raises(Refusal, match=cause):
        pick(pick(hand_off, "D"), name)


def test_the_last_seat_gets_the_turn_by_itself_and_then_the_round_is_over(hand_off):
    fight = turns.end_turn(pick(pick(hand_off, "D"), "B"))
    assert up(fight) == "C"
    fight = turns.end_turn(fight)
    assert fight.encounter.is_round_over
    with pytest.raises(Refusal, match="Round 1 is over"):
        turns.end_turn(fight)
    assert up(deal(fight, "3♦ 4♦ K♦ 5♦")) == "C"


def test_dcc_counts_down_from_kings_to_aces():
    fight, acted = deal(lobby("dcc", *"ABCDE"), "A♣ J♣ K♥ 2♣ Q♣"), []
    while fight.acting:
        acted.append(up(fight))
        fight = turns.end_turn(fight)
    assert acted == list("CEBDA")


def test_in_dcc_equal_ranks_go_to_the_higher_agility_and_then_by_suit():
    entrants = hero("Slow", agility=9), make_foe("Orc"), hero("Even"), hero("Quick", agility=11)
    assert order(deal(lobby("dcc", *entrants), "7♣ 7♠ 7♦ 7♥")) == ["Quick", "Even", "Orc", "Slow"]


def test_both_ranks_as_dcc_and_hands_off_as_boogie_knights():
    fight = deal(lobby("both", "A", "B", "C"), "A♣ K♥ 5♣")
    assert up(fight) == "B"
    assert turns.end_turn(fight).encounter.is_picking


def test_a_seat_let_go_first_in_a_countdown_gives_the_turn_back(countdown):
    fight = pick(pick(countdown, "D"), "C")
    fight = settle(arrive(fight, "King"), "K♣")
    acted = []
    while fight.acting:
        acted.append(up(fight))
        fight = turns.end_turn(fight)
    assert acted == ["C", "D", "A", "King", "B"]


def test_a_newcomer_with_the_high_card_opens_until_someone_has_acted(hand_off, countdown):
    assert up(settle(arrive(countdown, "New"), "K♣")) == "New"
    assert up(settle(arrive(pick(hand_off, "D"), "New"), "A♥")) == "D"


def test_a_newcomer_waits_for_the_actor_and_is_then_next_if_highest(countdown):
    fight = settle(arrive(turns.end_turn(countdown), "New"), "K♣")
    assert up(fight) == "B"
    assert up(turns.end_turn(fight)) == "New"


def test_a_newcomers_card_has_its_effects(countdown):
    fight = settle(arrive(countdown, hero("Mira", luck=5)), "K♣ 4♦")
    assert peek.luck(character(fight)) == 9


def test_a_seat_added_after_the_last_turn_waits_for_the_next_deal():
    fight = settle(arrive(turns.end_turn(deal(lobby("dcc", "A"), "5♣")), "New"))
    assert seat(fight, "New").card is None
    assert up(deal(fight, "2♣ 3♣")) == "New"


def test_removing_the_actor_moves_a_countdown_on(countdown):
    assert up(settle(seating.remove_seat(countdown, countdown.acting))) == "B"


def test_removing_the_actor_or_picker_leaves_the_gm_to_pick(hand_off):
    for fight in (hand_off, turns.end_turn(hand_off)):
        fight = settle(seating.remove_seat(fight, seat(fight, "A")))
        assert fight.encounter.is_picking
        assert fight.on_turn is None
        assert up(pick(fight, "C")) == "C"


def test_a_seat_that_leaves_and_rejoins_waits_for_the_next_deal(countdown):
    fight = settle(arrive(settle(seating.unseat_characters(countdown, [hero("C").id])), "C"))
    assert seat(fight, "C").card is None
    with pytest.raises(Refusal, match="no card"):
        pick(fight, "C")
    assert up(deal(fight, "3♦ 4♦ 5♦ 6♦")) == "C"


def test_a_seat_that_is_down_is_skipped_and_draws_nothing_until_healed():
    fight = settle(hurt(deal(lobby("boogie", *"ABC"), "A♣ 9♣ 5♣"), "B", 0))
    with pytest.raises(Refusal, match="B is down"):
        pick(fight, "B")
    assert up(turns.end_turn(fight)) == "C"
    fight = deal(fight, "2♦ 3♦")
    assert seat(fight, "B").card is None
    assert str(seat(settle(hurt(fight, "B", 1), "4♦"), "B").card) == "4♦"


def test_an_actor_who_goes_down_loses_the_turn_and_gets_no_second(hand_off):
    fight = settle(hurt(hand_off, "A", 0))
    assert fight.encounter.is_picking
    assert fight.on_turn is None
    assert seat(settle(hurt(fight, "A", 3)), "A").has_acted


def test_only_this_games_tracks_put_a_character_down(countdown):
    assert up(settle(hurt(countdown, "A", 0, "Cool"))) == "A"
    assert up(settle(hurt(countdown, "A", 0, "HP"))) == "B"


def test_a_group_is_down_only_when_all_its_members_are():
    goons = make_foe("Goons", 2, hit_points=[4]).with_track(0, "HP", Track(0, 4))
    assert not goons.is_down
    assert goons.with_track(1, "HP", Track(0, 4)).is_down


def test_a_surprised_seat_sits_out_one_round():
    fight = deal(lobby("dcc", "A", "B"), "2♣", surprised=["B"])
    assert turns.end_turn(fight).encounter.is_round_over
    assert up(deal(fight, "3♣ 4♣")) == "B"


def test_there_is_no_deal_with_nobody_up():
    with pytest.raises(Refusal, match="nobody to deal"):
        deal(lobby("dcc", fallen_foe("Orc")), "")


def test_a_picker_who_goes_down_leaves_the_gm_to_pick(hand_off):
    assert settle(hurt(turns.end_turn(hand_off), "A", 0)).on_turn is None


def test_a_seat_that_left_in_an_earlier_round_draws_at_once_on_its_return(countdown):
    fight = deal(seating.unseat_characters(countdown, [hero("C").id]), "3♦ 4♦ 5♦")
    assert up(settle(arrive(fight, "C"), "6♦")) == "C"


def test_a_seat_that_is_down_holds_no_move():
    fight = hurt(deal(lobby("dcc", "A", "B"), "K♣ J♣"), "B", 0, "HP")
    assert fight.holders_of_late_moves() == []
    with pytest.raises(Refusal, match="B is down"):
        turns.make_move(fight, seat(fight, "B"), SPARE_MOVE, Stacked())
