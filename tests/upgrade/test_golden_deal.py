"""A deal that is undone on one release and dealt again on the next must come out the same."""

from dataclasses import replace

import pytest

from bot.rules.play import dealing
from bot.service.chance import SeededChance
from tests.support import peek
from tests.support.fights import hero, lobby, make_foe

ROUNDS = 12  # through a reshuffle, Jokers, Kings and Luck dice
PLAIN = [
    "7♣ 4♣ 8♣ 9♥ 3♦ 1 3 9",
    "5♠ 4♦ J♦ 10♥ 8♠ 1 3 9",
    "A♠ K♠ 5♦ 3♠ 6♦ 1 3 9",
    "10♠ 7♥ 9♦ Q♥ J♣ 1 3 9",
    "10♣ 6♥ 2♠ 8♦ 5♥ 1 3 9",
    "3♣ 10♦ 2♦ 4♠ 3♥ 1 3 9",
    "Q♣ 7♠ 8♥ 9♠ 4♥ 1 3 9",
    "Q♠ A♣ K♣ 9♣ 2♣ 1 3 9",
    "J♠ A♥ K♦ 2♥ 5♣ 1 3 9",
    "6♣ J♥ 7♦ 6♠ K♥ 1 3 9",
    "A♦ Q♦ K♥ 2♥ 4♥ 1 3 9",
    "3♣ 9♣ 5♠ Q♠ 8♣ 1 3 9",
]
WITH_LUCK = [
    "K♠+4♥ 2♠ 3♥ 7♣ A♠ 5 5 9",
    "8♣ 5♣ 7♠ 9♠ J♦ 3 3 9",
    "3♦ 6♠ 9♥ Q♥ 7♦ 5 3 9",
    "8♥ 4♦ 2♦ 6♣ 5♠ 7 4 9",
    "4♣ J♣+Joker 9♣ 4♠ Q♦ 4 10 9",
    "3♣ 10♦ 8♦ 8♠ 7♥ 3 3 9",
    "A♦ J♠ J♥ Q♠ 10♥ 4 3 9",
    "2♥ A♣ 5♦ K♣ 2♣ 5 7 9",
    "A♥ 5♥ 3♠ 6♥ 10♣ 6 3 9",
    "Q♣ K♥+9♦ 10♠ 6♦+Joker K♦ 1 12 9",
    "5♠ K♠+3♥ 4♥ A♠ 8♦ 4 6 9",
    "10♥ J♣ 4♣ 8♠ 6♣ 1 3 9",
]
GOLDEN = {"boogie": PLAIN, "dcc": WITH_LUCK, "both": WITH_LUCK}
SINCE_RELEASE_2 = {
    "savage-worlds": (
        "K♠ 4♥ 2♠ 3♥ 7♣, 8♣ 3♣ 8♥ 5♠ 10♥, 3♠ K♦ A♦ A♣ 6♠, 9♠ A♥ 2♥ Q♠ 7♦, "
        "9♣ 5♥ K♣ 9♥ Joker, 3♣ A♣ Q♦ 3♥ 9♥, Q♣ 8♣ 10♦ 2♠ K♥, A♠ J♦ Q♠ 4♠ 2♣, "
        "K♣ K♦ Joker J♣ 9♠, J♥ K♥ 8♠ 7♠ 5♣, 8♣ 3♠ 9♦ 7♣ 9♠, 6♦ 10♠ A♠ 3♣ 4♥"
    ),
    "dragonbane": (
        "1 2 6 5 3, 7 6 2 1 3, 7 8 5 1 2, 9 5 4 7 2, "
        "7 8 10 1 6, 5 6 9 10 8, 10 3 7 9 5, 3 7 1 6 2, "
        "2 1 6 3 4, 4 9 2 6 5, 9 3 1 8 2, 6 4 10 2 1"
    ),
    "year-zero": (
        "1 2 6 5 3, 1 2 6 5 3, 1 2 6 5 3, 1 2 6 5 3, "
        "1 2 6 5 3, 1 2 6 5 3, 1 2 6 5 3, 1 2 6 5 3, "
        "1 2 6 5 3, 1 2 6 5 3, 1 2 6 5 3, 1 2 6 5 3"
    ),
}


def dealt(game):
    party = [hero("Mira", level=9, luck=1), hero("Pip", level=4, luck=3), hero("Wat", level=0, luck=9)]
    fight, chance = lobby(game, *party, make_foe("Orcs"), make_foe("Ogre")), SeededChance("golden", 5)
    fresh = fight.party
    for _ in range(ROUNDS):
        fight = dealing.deal_round(replace(fight, party=fresh), chance)  # or the cap would hide the dice
        cards = ("+".join(map(str, seat.cards)) for seat in fight.seats)
        yield " ".join([*cards, *(str(peek.luck(character)) for character in fight.party.values())])


@pytest.mark.parametrize("game", GOLDEN)
def test_one_seed_gives_the_cards_and_luck_that_release_1_gave(game):
    assert list(dealt(game)) == GOLDEN[game]


@pytest.mark.parametrize("game", SINCE_RELEASE_2)
def test_one_seed_gives_the_cards_that_release_2_gave(game):
    assert ", ".join(line.removesuffix(" 1 3 9") for line in dealt(game)) == SINCE_RELEASE_2[game]
