"""Who wins an opposed roll, in games whose dice say more than their total."""

import pytest

from bot.rules.dice import Throw
from bot.rules.model.rolls import Roll
from bot.rules.play import calls
from tests.support.fights import character, lobby


@pytest.mark.parametrize(
    ("game", "miras", "pips"),
    [
        ("savage-worlds", ("s8+6", [1, 1]), ("s8", [5, 2])),  # a critical failure, whatever it adds up to
        ("dragonbane", ("12", [9]), ("12", [4])),
    ],
)
def test_pip_wins(game, miras, pips):
    fight, rolls = lobby(game, "Mira", "Pip"), []
    for name, (typed, faces) in (("Mira", miras), ("Pip", pips)):
        blank, dice = Roll(1, character(fight, name).id, Throw(())), iter(faces)
        rolls += fight.game.notation.throw(typed, blank, None, fight, lambda _, dice=dice: next(dice))[0]
    assert calls.who_wins(fight, rolls).text.endswith("Pip wins.")


def test_a_demon_is_no_success_even_with_a_skill_of_20():
    fight = lobby("dragonbane")
    (roll,), _ = fight.game.notation.throw("20", Roll(1, None, Throw(())), None, fight, lambda _: 20)
    assert roll.style.standing(roll) == 0
