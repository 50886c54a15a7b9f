from collections import Counter

import pytest

from bot.games import BOTH
from bot.games.boogie_knights import BOOGIE
from bot.games.dcc import DCC
from bot.rules.model.cards import PLAIN_DECK
from bot.rules.play import dealing, seating
from bot.rules.refusal import Refusal
from bot.service.chance import SeededChance, new_seed, system_die
from tests.support.fights import arrive, deal, every_card, hero, lobby, make_foe, order, seat, told
from tests.support.stacked import cards


def test_the_decks_have_52_cards_and_two_jokers_with_luck():
    assert [len(set(game.deck)) for game in (BOOGIE, DCC, BOTH)] == [52, 54, 54]


def test_the_tables_cards_are_discarded_at_the_next_deal_and_the_deck_carries_on():
    fight = deal(deal(lobby("dcc", hero(luck=5)), "K♣ 4♦"), "9♠")
    assert list(fight.encounter.deck.discards) == cards("K♣ 4♦")
    assert len(fight.encounter.deck.cards) == 51


def test_the_discards_are_shuffled_in_mid_deal_without_the_cards_on_the_table():
    chance = SeededChance("seed", 0)
    first = dealing.deal_round(lobby("boogie", *(make_foe(f"F{n}") for n in range(30))), chance)
    second = dealing.deal_round(first, chance)
    assert "shuffled" not in told(first)
    assert "shuffled" in told(second)
    assert {s.card for s in second.seats[:22]} == set(first.encounter.deck.cards)
    assert {s.card for s in second.seats[22:]} <= {s.card for s in first.seats}
    assert every_card(second) == sorted(PLAIN_DECK)


def test_48_seats_with_both_jokers_and_four_bonus_cards_take_the_whole_deck():
    fight = lobby("dcc", *(hero(f"H{n}", luck=1) for n in range(48)))
    kings = "Joker Joker2 K♣ 2♣ K♦ 2♦ K♠ 2♠ K♥ 2♥"
    rest = " ".join(str(card) for card in PLAIN_DECK if card not in cards(kings))
    fight = deal(fight, f"{kings} {rest}", [1] * 10)
    assert fight.encounter.deck.cards == ()
    with pytest.raises(Refusal, match="48 seats"):
        arrive(fight, make_foe("One more"))


def test_removing_a_seat_discards_its_bonus_cards_too():
    fight = deal(lobby("dcc", hero(luck=5), "B"), "K♣ 4♦ 9♠")
    assert list(seating.remove_seat(fight, seat(fight, "Mira")).encounter.deck.discards) == cards("K♣ 4♦")


def test_a_repeated_foe_is_lettered_and_gives_way_to_a_character_of_its_name():
    assert order(lobby("dcc", make_foe("Orc"), make_foe("orc"), hero("Orc"))) == ["Orc C", "orc B", "Orc"]


def test_cards_and_dice_are_uniform():
    def chi_squared(counts, kinds):
        expected = counts.total() / kinds
        assert len(counts) == kinds
        return sum((count - expected) ** 2 / expected for count in counts.values())

    chance = SeededChance("seed", 0)
    assert chi_squared(Counter(chance.card(DCC.deck, str(n)) for n in range(20_000)), 54) < 91  # p = 0.001
    assert chi_squared(Counter(chance.die(6, str(n)) for n in range(6000)), 6) < 21
    assert {system_die(6) for _ in range(2000)} == {1, 2, 3, 4, 5, 6}


def test_a_deal_depends_on_the_secret_seed_and_the_encounter_and_nothing_else():
    def dealt(seed, encounter):
        return dealing.deal_round(lobby("dcc", *"ABCDEFGH"), SeededChance(seed, encounter)).seats

    assert dealt("one", 0) == dealt("one", 0)
    assert dealt("one", 0) != dealt("two", 0)
    assert dealt("one", 0) != dealt("one", 1)
    assert new_seed() != new_seed()


def test_a_jokers_three_dice_are_rolled_separately():
    fights = [
        dealing.deal_round(lobby("dcc", *(hero(f"H{n}", luck=1) for n in range(48))), SeededChance(s, 0))
        for s in "abcd"
    ]
    scores = [
        int(e.text.split("3d6 rolled ")[1].split(")")[0].split(";")[0])
        for f in fights
        for e in f.events
        if "3d6" in e.text
    ]
    assert any(score % 3 for score in scores)
