"""Fate dice, and rolling under a number."""

import pytest

from bot.rules import dice
from bot.rules.refusal import Refusal


def test_fate_dice_are_worth_one_less_nothing_or_one_more():
    request, faces = dice.read_request("Fight 4dF+2"), iter([1, 2, 3, 3])
    thrown = dice.throw(request.pool, lambda sides: next(faces))
    assert (request.comment, thrown.total, str(thrown)) == ("Fight", 3, "4dF (−, 0, +, +) + 2")
    assert dice.bounds(request.pool) == (-2, 6)


@pytest.mark.parametrize("text", ["4dF+1d", "dF adv", "4dF!", "0dF", "101dF"])
def test_what_makes_no_sense_on_fate_dice_is_refused(text):
    with pytest.raises(Refusal):
        dice.read_request(text)


@pytest.mark.parametrize("game", ["dcc", "savage-worlds"])
async def test_a_roll_under_succeeds_at_or_below_the_number(server, game):
    await server.type(server.gm, f"/table setup game:{game}")
    for face, verdict in ((40, "success by 5"), (45, "success, exactly"), (46, "failure by 1")):
        server.chance.stack(dice=[face])
        seen = await server.type(server.ann, "/roll dice:d100 vs:under 45")
        assert f"vs 45 or under: {verdict}" in seen.public
