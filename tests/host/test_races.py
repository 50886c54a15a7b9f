"""Things that happen twice, or at once."""

import asyncio
import re

import pytest
import pytest_asyncio

from bot.service.registry import CLICKS
from bot.service.service import STALE
from tests.host.audit import LUCK, audit, is_saved, saved
from tests.host.scenes import FIRST_BUTTONS, ONLY_LOOK, SCENES, THROUGH_ANSWER
from tests.host.stage import Stage
from tests.interface.offered import released
from tests.loopback.process import Bot
from tests.loopback.server import Discord
from tests.loopback.table import Table, someone
from tests.loopback.typing_in import read_line
from tests.support import peek

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def _postgres_bot(postgres, tmp_path_factory):
    folder, url = tmp_path_factory.mktemp("bot"), postgres.new_database()
    async with Discord() as discord, Bot(discord, folder, database_url=url) as bot:
        yield bot


@pytest.fixture(params=["sqlite", "postgres"])
def bot(request):
    return request.getfixturevalue("bot" if request.param == "sqlite" else "_postgres_bot")


async def test_an_interaction_delivered_again_later_applies_once(bot, table):
    act = await table.command("act")
    await bot.finished(await bot.discord.deliver(act), times=2)
    assert sum(seat.has_acted for seat in (await saved(table)).encounter.seats) == 1
    assert table.channel.calls == ["respond", "edit_reply"]


async def test_an_interaction_delivered_again_while_under_way_applies_once(bot, table):
    click, release = await table.send_held_turn("respond")
    await bot.discord.deliver(click)
    await bot.logged(f"{click.id} came twice")
    release()
    await bot.finished(click)
    assert sum(seat.has_acted for seat in (await saved(table)).encounter.seats) == 1
    assert len(table.channel.boards) == 1


async def test_of_two_clicks_at_once_one_takes_the_turn_and_one_is_refused_privately(bot, table):
    for _ in range(6):
        clicks = await asyncio.gather(table.turn(), table.turn())
        assert sorted(click.private_text for click in clicks) == ["", STALE]
        assert sum(len(click.public) for click in clicks) == 1
        assert table.channel.boards == table.channel.public[-1:]


async def test_twenty_players_burning_luck_at_once_all_pay_and_leave_one_board(bot):
    table = await Table.in_new_server(bot)
    await table.command("table setup", game="dcc")
    players = [await table.add_player(f"Hero {number}", LUCK) for number in range(20)]
    await table.command("deal")
    before = (await saved(table)).party

    await asyncio.gather(*(table.command("burn-luck", by=player, points=1) for player in players))

    after = (await saved(table)).party
    assert [peek.luck(c) for c in after.values()] == [peek.luck(c) - 1 for c in before.values()]
    (board,) = table.channel.boards
    assert all(
        f"Luck {peek.dcc(character).luck_text}" in board.embeds[0]["description"]
        for character in after.values()
    )
    await audit(table)


async def test_one_character_changed_from_two_channels_at_once_loses_neither_change(bot, table):
    thread = Table(bot, bot.discord.add_thread(table.channel), table.gm)
    await thread.command("deal", foes="Rat")
    await table.command("character edit", character="Mira", luck=20)

    burns = [place.command("burn-luck", character="Mira", points=1) for place in (table, thread) * 5]
    await asyncio.gather(*burns)

    assert peek.luck((await saved(table)).party[1]) == 10
    await audit(thread)


async def test_ten_first_commands_in_a_new_channel_at_once_make_one_table(bot):
    table = await Table.in_new_server(bot)
    options = {"luck": LUCK, "game": "dcc"}
    adds = [table.command("character add", by=someone(), name=f"Hero {n}", **options) for n in range(10)]
    await asyncio.gather(*adds)
    assert sorted(c.name for c in (await saved(table)).party.values()) == [f"Hero {n}" for n in range(10)]
    await table.command("deal")
    await audit(table)


async def test_a_board_that_is_overtaken_on_its_way_is_retired(bot, table):
    slow, release = await table.send_held_turn("respond")
    assert await is_saved(table, slow)
    fast = await table.command("act")
    release()
    await bot.finished(slow)
    assert table.channel.boards == fast.public


async def test_checks_made_while_turns_are_posted_never_lose_track_of_the_board(bot, table):
    async def check_luck():
        for _ in range(12):
            await table.command("luck check", character="Mira")

    async def take_turns():
        for _ in range(12):
            await table.turn()

    await asyncio.gather(take_turns(), check_luck(), check_luck())
    assert len(table.channel.boards) == 1
    assert sum(bool(message.pings) for message in table.channel.public) == 1 + 12 - 2  # two end a round


@pytest.mark.parametrize("name", SCENES)
async def test_anything_done_twice_at_once_applies_only_as_often_as_it_may(bot, name):
    stage = await Stage.set(bot, name)
    deeds = [stage.deed(), stage.deed()]
    for deed in deeds:
        await bot.discord.deliver(deed)
    await asyncio.gather(*map(bot.finished, deeds))

    assert await stage.state() != stage.before, [deed.private_text for deed in deeds]
    left_out = [deed for deed in deeds if not await is_saved(stage.table, deed)]
    assert left_out or SCENES[name].may_repeat
    for deed in left_out:  # a private question may give way to its answer
        assert deed.private_text or (deed.clicked.only_for and deed.response["type"] in (6, 7))
        assert not deed.public
    await stage.audit()


async def test_every_new_command_and_button_has_a_scene():
    listed = "\n".join([*released("release_[2-9].txt"), *released("unreleased.txt")])
    new = {*re.findall(r"^(/.+) needs:", listed, re.MULTILINE), *CLICKS} - FIRST_BUTTONS
    assert new - SCENES.keys() - ONLY_LOOK == THROUGH_ANSWER


async def test_every_new_option_of_an_old_command_is_struck_at():
    listed = "\n".join([*released("release_[2-9].txt"), *released("unreleased.txt")])
    new_commands = set(re.findall(r"^(/.+) needs:", listed, re.MULTILINE))
    new = {
        f"{c} {o}"
        for c, o in re.findall(r"^(/.+) (\S+) takes", listed, re.MULTILINE)
        if c not in new_commands
    }
    deeds = [read_line(scene.lines[-1].removeprefix("ann ")) for scene in SCENES.values()]
    assert new - {f"{command} {option}" for command, given in deeds for option in given} <= ONLY_LOOK
