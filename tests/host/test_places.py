"""Servers with no bot member, forums, and threads that the bot has no copy of."""

import time
from contextlib import aclosing

import pytest
from sqlalchemy import select

from bot.service import retention
from bot.service.service import Service
from bot.service.step import World
from bot.storage import channels, schema
from bot.storage.database import Database
from tests.host.audit import check_pings_whoever_is_up, eventually, fight_at, saved
from tests.loopback.process import Bot
from tests.loopback.stored import read
from tests.loopback.table import Table, someone

pytestmark = pytest.mark.asyncio(loop_scope="session")

DAY = 24 * 60 * 60


async def tables_after(bot, days):
    """Those that a tidy leaves, so many days from now."""
    async with aclosing(Database(bot.database_url)) as database:
        service = Service(database, World(lambda: time.time() + days * DAY))
        await retention.tidy(service, set(bot.discord.gateway.guilds), lambda guild: True)
    return await read(bot, lambda connection: set(connection.scalars(select(schema.tables.c.id))))


async def posts_in(bot, forum):
    posts = [Table(bot, bot.discord.add_thread(forum)) for _ in range(2)]
    for post in posts:
        await post.add_player("Mira")
    return posts


async def test_a_server_with_only_the_commands_is_kept_until_it_has_been_idle_for_a_year(discord, tmp_path):
    async with Bot(discord, tmp_path) as bot:
        never, gone, back = [await fight_at(bot, has_bot=has_bot) for has_bot in (False, True, True)]
        await bot.logged("Ready")
        for table in (gone, back):
            await discord.remove_server(table.channel.guild)
        await back.command("history")
        await bot.restart()
        await bot.logged("Tidied")
    assert len(await tables_after(bot, 31)) == 3
    assert await tables_after(bot, 38) == {never.channel.id, back.channel.id}
    assert await tables_after(bot, 364) == {never.channel.id, back.channel.id}
    assert await tables_after(bot, 366) == {never.channel.id, back.channel.id}
    assert await tables_after(bot, 373) == set()


async def test_deleting_a_forum_takes_the_tables_of_its_archived_posts(discord, tmp_path):
    async with Bot(discord, tmp_path) as bot:
        (forum,), other = await discord.add_server(is_forum=True), await fight_at(bot)
        post, _ = await posts_in(bot, forum)
        await post.command("deal", foes="Rat")
        await discord.delete_channel(forum)
        await eventually(
            bot, lambda connection: not channels.load_with_encounters(connection, post.channel.id)
        )
    assert len(await tables_after(bot, 29)) == 3
    assert len(await tables_after(bot, 31)) == 3
    assert await tables_after(bot, 38) == {other.channel.id}


async def test_deleting_a_channel_ends_the_fights_in_its_archived_threads(bot):
    table = await fight_at(bot)
    await Table(bot, bot.discord.add_thread(table.channel), table.gm).command("deal", foes="Rat")
    await bot.discord.delete_channel(table.channel)
    await eventually(bot, lambda connection: not channels.load_with_encounters(connection, table.channel.id))


async def test_each_post_of_a_forum_that_is_not_cached_has_its_own_table_for_one_call(bot, table):
    forum = bot.discord.add_channel(table.channel.guild, is_forum=True)
    for post in await posts_in(bot, forum):
        assert [character.name for character in (await saved(post)).party.values()] == ["Mira"]
        assert not await read(bot, lambda c: channels.find(c, forum.guild, forum.id, None, 0))
    assert bot.discord.directory.channels_fetched.count(forum.id) == 1


async def test_a_threads_table_is_not_guessed_when_discord_fails_to_name_its_parent(bot, table):
    forum = bot.discord.add_channel(table.channel.guild, is_forum=True)
    forum.fail("fetch", 503)
    refused = await Table(bot, bot.discord.add_thread(forum)).command("deal", game="dcc", players="Mira")
    assert "Try again" in refused.private_text
    assert refused.public == []


async def test_with_no_bot_member_table_setup_gives_a_post_its_own_table(bot):
    (forum,) = await bot.discord.add_server(is_forum=True, has_bot=False)
    first = Table(bot, bot.discord.add_thread(forum))
    second = Table(bot, bot.discord.add_thread(forum), first.gm)
    await first.add_player("Mira")
    await second.command("table setup", game="dcc")
    assert (await saved(second)).party == {}
    assert forum.id not in bot.discord.directory.channels_fetched


@pytest.mark.parametrize("has_bot", [True, False])
async def test_a_new_player_is_seated_by_mention(bot, has_bot):
    table, player = await Table.in_new_server(bot, has_bot=has_bot), someone()
    await table.command("deal", game="boogie", players=f"<@{player}>", foes="Orc")
    assert [character.player for character in (await saved(table)).party.values()] == [player]


async def test_someone_who_is_not_in_the_server_is_not(bot):
    table, stranger = await Table.in_new_server(bot), someone()
    bot.discord.directory.strangers.add(stranger)
    refused = await table.command("deal", game="boogie", players=f"<@{stranger}>", foes="Orc")
    assert "not a person in this server" in refused.private_text


async def forget(table, player):
    asked = await table.command("forget-me", by=player)
    await table.press(asked.messages[-1], "Erase my data", by=player)


@pytest.mark.parametrize("has_bot", [True, False])
async def test_the_new_board_comes_with_the_answer_to_forget_me(bot, has_bot):
    table = await fight_at(bot, has_bot=has_bot)
    await forget(table, (await saved(table)).party[1].player)
    (board,) = table.channel.boards
    assert "A player left the fight" in board.content
    assert "Mira" not in str(board.embeds)
    check_pings_whoever_is_up(table, await saved(table))


async def test_so_does_that_of_a_fight_in_another_server(bot):
    table = await fight_at(bot)
    await forget(await Table.in_new_server(bot), (await saved(table)).party[1].player)
    (board,) = table.channel.boards
    assert "A player left the fight" in board.content
