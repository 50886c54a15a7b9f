"""What a player waits for when Discord is 50 ms away, against a floor that makes one round trip."""

from itertools import repeat

from tests.benchmark.play import OURS, armed_fight, floor_like, new_fight, until_up, with_a_wizard
from tests.benchmark.timing import Contender, interleaved
from tests.loopback.server import FORM
from tests.loopback.store import Interaction

STEPS, WARM_UP = 20, 3  # distance is steady, and slow


async def trips(bench):
    if bench.server:
        return {}
    async with bench.bots(is_distant=True) as bots:
        table = await new_fight(bots[OURS])
        async with await floor_like(table, trips=1, is_distant=True) as floor:
            taps = {f"{whose}tap": Contender(repeat(await new_fight(bot))) for whose, bot in bots.items()}
            taps["one tap"] = Contender(repeat(await _only_the_ogre(bots[OURS])), _strike, _take_back)
            forms = {
                f"{whose}attack form": Contender(repeat(await _mira_up(bot)), _attack, _take_back)
                for whose, bot in bots.items()
            }
            forms |= {
                row: Contender(repeat(await _wizard_up(bots[OURS])), submit, _take_back)
                for row, submit in (("cast form", _cast), ("save form", _save))
            }
            floors = {
                "tap floor": Contender(repeat(await new_fight(floor))),
                "form floor": Contender(repeat(await new_fight(floor)), _bare_form),
            }
            times = await interleaved(STEPS, floors | taps | forms, WARM_UP)
    return {
        "far floor": f"{times['tap floor'].median:.0f} ms; {times['form floor'].median:.0f} ms",
        **{row: _against(times[row], times["tap floor"]) for row in taps},
        **{row: _against(times[row], times["form floor"]) for row in forms},
    }


def _against(timing, floor):
    return f"{timing.median:.0f} ms: {timing.median / floor.median:.2f} x"


async def _mira_up(bot):
    return await until_up(await armed_fight(bot), "Mira")


async def _only_the_ogre(bot):
    """With one foe left, the target is plain."""
    return await until_up(await armed_fight(bot, ("Ogre",)), "Mira")


async def _wizard_up(bot):
    return await until_up(await with_a_wizard(await armed_fight(bot)), "Mira")


async def _bare_form(table):
    form = Interaction(table.channel, table.gm, FORM, {"custom_id": "form", "components": []}, table.board)
    return await _until_message(table, table.bot.discord.deliver(form))


async def _attack(table):
    return await _until_message(table, table.send_form(await table.press(table.board, "Attack")))


async def _strike(table):
    board = table.board
    return await _until_message(table, table.bot.discord.click(board, table.gm, board.buttons["Attack Ogre"]))


async def _cast(table):
    return await _until_message(table, table.send_form(await table.press(table.board, "Cast")))


async def _save(table):
    """Called from the GM's private panel, on the first in its menu."""
    (panel,) = (await table.command("foe list")).messages
    return await _until_message(
        table, table.send_form(await table.press(panel, "Save"), who="0", dc="12", damage="2d6")
    )


async def _until_message(table, send):
    interaction = await table.bot.finished(await send)
    message = table.channel.public[-1]
    assert message.posted_at > interaction.sent_at, interaction.private_text
    return (message.posted_at - interaction.sent_at) * 1000


async def _take_back(table):
    """So that every step meets the same fight."""
    undo = await table.command("undo")
    assert undo.public, undo.private_text
