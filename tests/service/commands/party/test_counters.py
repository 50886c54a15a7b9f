"""Who may count for whom."""

import pytest

from bot.rules.refusal import Refusal
from bot.service.commands.party import counters
from tests.support.group import ANN


async def test_a_player_cannot_count_for_another_by_naming_their_own_character_first(group):
    with pytest.raises(Refusal, match="Pip is not your character"):
        await group.do(ANN, counters.count, what="Gold", who="Mira, Pip", to="5")
    assert not (await group.character("Mira")).own_counters
