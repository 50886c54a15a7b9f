"""Discord makes the bot wait for longer than the bot waits for a call."""

import asyncio

import pytest

from bot.delivery.patience import CALL_PATIENCE, MOST_A_SECOND, Pace
from tests.host.audit import audit, fight_at, fight_out_of_reach
from tests.loopback.table import Table, someone

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONG = CALL_PATIENCE + 1


async def test_calls_in_the_bots_own_name_work_again_after_a_long_global_429(bot):
    table = await fight_at(bot)
    for interaction in bot.discord.interactions.values():
        interaction.expire()  # so the old board has to be retired in the bot's own name
    bot.discord.rates.block(LONG)
    await table.command("act")
    assert table.channel.refusals.count(429) == 1

    other = await Table.in_new_server(bot)
    await other.command("table setup", game="dcc")
    await other.command("deal", players=f"<@{someone()}>", foes="Orc")  # whose name the bot has to fetch

    assert other.channel.boards
    assert "edit" not in table.channel.calls  # what was given up does not land late


async def test_a_post_that_uses_up_a_long_rate_limit_is_not_taken_for_lost(bot):
    async def play(kind):
        table = await (fight_at(bot) if kind == "respond" else fight_out_of_reach(bot))
        fault = table.channel.fail(kind, uses_up_rate_for=LONG)
        turn = await table.turn()
        assert fault.struck
        assert table.channel.boards == turn.public != []
        await audit(table)

    await asyncio.gather(play("respond"), play("follow_up"))


@pytest.mark.parametrize(("share", "calls"), [(1, MOST_A_SECOND), (1 / 4, MOST_A_SECOND // 4), (1 / 100, 1)])
async def test_a_process_takes_only_its_shards_share_of_the_rate(share, calls):
    pace, made = Pace(share), 0
    while pace.has_room:
        await pace.__aenter__()
        made += 1
    assert made == calls
