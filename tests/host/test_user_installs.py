"""Play where only a person has installed the app: DMs, group DMs, and servers that have not added it."""

import json

import pytest
import pytest_asyncio
from pydantic import ValidationError
from sqlalchemy import func, select

from bot.delivery.outlets import KEPT_PRIVATE
from bot.host.portal import NO_USER_INSTALL
from bot.host.settings import Settings
from bot.service.outcome import NotOpen
from bot.service.registry import UNSEEN
from bot.service.timing import NEEDS_THE_BOT
from bot.storage import schema
from tests.host.audit import SHOWN_LATE, check_pings_whoever_is_up, fight_at, saved
from tests.host.test_places import tables_after
from tests.loopback.process import Bot
from tests.loopback.server import Discord
from tests.loopback.stored import read
from tests.loopback.table import Table, someone

pytestmark = pytest.mark.asyncio(loop_scope="session")

GM = someone()
REFUSED = str(NotOpen())[:40]


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def _shared_bot(tmp_path_factory):
    async with Discord() as discord:
        discord.directory.allow_user_installs()
        async with Bot(discord, tmp_path_factory.mktemp("bot"), user_install=GM) as bot:
            yield bot


def group_dm(bot, gm=GM, owner=None):
    return Table(bot, bot.discord.add_dm(gm, owner or someone()), gm)


async def other_server(bot, **kind):
    return Table(bot, (await bot.discord.add_server(has_bot=False, installer=GM, **kind))[0], GM)


async def fill(table, opener, **given):
    return await table.bot.finished(await table.send_form(opener, **given))


async def from_menu(table, player, *labels):
    """Presses the newest Menu, and then each label in turn. Returns the last click."""
    newest = next(message for message in reversed(table.channel.public) if "Menu" in message.buttons)
    click = await table.press(newest, "Menu", by=player)
    menu = click.messages[-1]
    for label in labels:
        click = await table.press(menu, label, by=player)
    return click


def said(click):
    """What a click on a private message left its presser to read."""
    return f"{click.clicked.content}\n{click.private_text}"


async def start_fight(table, game="dcc", foes="Rat (ac 1, hp 30)"):
    """The players only tap. Returns them."""
    await table.command("table setup", game=game)
    await table.command("foe add", foes=foes)
    players = someone(), someone()
    for player, name in zip(players, ("Mira", "Dan"), strict=True):
        await fill(table, await table.press(table.board, "Join", by=player), name=name)
    await table.press(table.board, "Deal")
    return players


async def count(bot, table):
    return await read(bot, lambda connection: connection.scalar(select(func.count()).select_from(table)))


async def test_a_whole_fight_a_restart_and_80_idle_days_in_a_group_dm(discord, tmp_path):
    discord.directory.allow_user_installs()
    async with Bot(discord, tmp_path, user_install=GM) as bot:
        await bot.logged("commands are registered")
        assert "integration_type=1" in bot.log
        assert "deal" in discord.directory.listed_for_installers(2) & discord.directory.listed_for_installers(
            0
        )
        table = group_dm(bot)
        ann, _ = await start_fight(table)

        async def play_a_round():
            while "End turn" in table.board.buttons:
                check_pings_whoever_is_up(table, await saved(table))
                assert (await table.press(table.board, "End turn", by=table.board.pings[0])).public
            await table.press(table.board, "Next round")

        await play_a_round()
        await bot.kill()
        await bot.start()
        await bot.logged("Tidied")
        await play_a_round()
        assert await bot.stop() == 0
        for days in (31, 38, 73, 80):
            assert await tables_after(bot, days) == {table.channel.id}
        for interaction in discord.interactions.values():
            interaction.expire()

        await bot.start()
        await play_a_round()
        assert (await saved(table)).encounter.round == 4
        rolled = await fill(table, await from_menu(table, ann, "In play…", "Roll"), pool="d4+30")
        form = await table.press(rolled.public[-1], "Damage", by=ann)
        assert "No foe is left standing" in (await fill(table, form)).public[0].content
        ended = await table.press(table.board, "End fight")
        assert "Menu" in ended.public[-1].buttons
        assert (await saved(table)).encounter is None
        assert not {"post", "edit"} & set(table.channel.calls)
        assert not table.channel.refusals
        assert "Traceback" not in bot.log
    assert await tables_after(bot, 366) == {table.channel.id}
    assert await tables_after(bot, 373) == set()


async def test_a_dm_is_kept_though_a_crash_lost_the_note_of_its_use(discord, tmp_path):
    async with Bot(discord, tmp_path, user_install=GM) as bot:
        await bot.logged("Tidied")
        table = group_dm(bot)
        await table.command("table setup", game="dcc")
    for days in (0, 31, 38, 80):
        assert await tables_after(bot, days) == {table.channel.id}


@pytest.mark.parametrize("game", ["dcc", "boogie", "savage-worlds", "any"])
async def test_every_entry_of_the_menu_answers_a_player(bot, game):
    table = group_dm(bot)
    ann, _ = await start_fight(table, game, "Rat")
    for section in ("The table…", "In play…", "My characters…"):
        for label in (await from_menu(table, ann, section)).clicked.buttons:
            click = await from_menu(table, ann, section, label)
            is_form = "title" in click.response.get("data", {})
            assert is_form or click.messages or click.clicked.edited_at > click.sent_at, label
            assert "Only a GM" not in said(click), label


async def test_a_player_keeps_a_character_by_taps_alone(bot):
    table = group_dm(bot)
    ann, _ = await start_fight(table)

    async def by_form(*labels, **given):
        filled = await fill(table, await from_menu(table, ann, *labels), **given)
        return "\n".join(message.content for message in filled.public)

    await table.command("character edit", character="Mira", hp=9)
    assert "9 → 6" in await by_form("In play…", "Damage or heal", amount="3")
    assert "6 → 8" in await by_form("In play…", "Damage or heal", deed="1", amount="2")
    assert "marked: prone" in await by_form("In play…", "Mark or unmark", what="prone")
    assert "lifted" in await by_form("In play…", "Mark or unmark", what="prone", lifts=True)
    assert "Arrows" in await by_form("My characters…", "Count", what="Arrows", by="12")
    assert "12 → 11" in await by_form("My characters…", "Count", what="Arrows", by="-1")
    assert f"<@{GM}> runs Mira" in await by_form("My characters…", "Name a cover")
    await from_menu(table, ann, "My characters…", "I am back")
    assert (await saved(table)).party[1].cover is None
    await table.command("end")
    assert "Added Pip" in await by_form("My characters…", "Import", text="Name,HP,Luck\nPip,4,9")
    await from_menu(table, ann, "My characters…", "Remove one", "Pip")
    assert [each.name for each in (await saved(table)).party.values()] == ["Mira", "Dan"]


@pytest.mark.parametrize("place", ["group DM", "server"])
async def test_a_player_erases_their_data_by_taps_and_the_fight_goes_on(bot, place):
    table = group_dm(bot) if place == "group DM" else await other_server(bot)
    ann, _ = await start_fight(table)
    assert "Erased from 1 table" in said(await from_menu(table, ann, "Erase my data", "Erase my data"))
    assert "A player left the fight" in table.board.content
    assert "Menu" in table.board.buttons
    history = (await table.command("history")).private_text
    assert "Mira" not in history
    assert str(ann) not in history


async def test_each_dm_is_its_own_table_and_only_a_groups_owner_manages_it(bot):
    owner = someone()
    group, pair = group_dm(bot, owner=owner), Table(bot, bot.discord.add_dm(GM), GM)
    ann, _ = await start_fight(group)
    await pair.command("deal", game="dcc", players=f"<@{ann}>", foes="Orc")
    assert [each.player for each in (await saved(pair)).party.values()] == [ann]
    await group.command("leave", who="Mira")
    await group.command("leave", who="Dan")
    turns = (await group.command("turns")).private_text
    assert f"channels/@me/{group.channel.id}/" in turns
    assert str(pair.channel.id) not in turns

    asked = await group.command("table gm", user=GM, remove=True)
    await group.press(asked.messages[-1], "Nobody")
    refused = await group.press(group.board, "Become the GM", by=someone())
    assert "the group's owner" in refused.private_text
    assert "is now the GM" in (await group.press(group.board, "Become the GM", by=owner)).public[0].content


async def test_reminders_are_said_to_need_the_bot(bot):
    table = group_dm(bot)
    await table.command("table setup", game="dcc")
    assert (await table.command("table rules", nudge="1d")).private_text == NEEDS_THE_BOT


async def test_without_use_external_apps_nothing_is_changed_and_the_cause_is_given(bot):
    table = await other_server(bot)
    ann, _ = await start_fight(table)
    before = await saved(table)
    table.channel.may_use_apps = False
    for refused in (await table.turn(), await table.command("act")):
        assert UNSEEN in refused.private_text
    assert await saved(table) == before
    assert "Mira" in (await table.command("character list")).private_text
    assert "Erased from" in said(await from_menu(table, ann, "Erase my data", "Erase my data"))


async def test_a_reply_that_is_made_private_without_warning_counts_as_not_shown(bot):
    table = await other_server(bot)
    await start_fight(table)
    table.channel.hides_replies = True
    (hidden,) = (await table.command("act")).messages
    assert (hidden.content, hidden.buttons) == (KEPT_PRIVATE, {})
    table.channel.hides_replies = False
    assert SHOWN_LATE in (await table.command("board")).public[0].content


async def test_long_replies_keep_within_five_follow_ups_and_lose_nothing(bot):
    table = group_dm(bot)
    await table.command("table setup", game="dcc")
    names = [f"{n:03}_*_*_*_*_*_*_*_*_*_*_*_*_*_*" for n in range(200)]
    for start in (0, 100):
        text = "\n".join(["Name,HP,Luck", *(f"{name},4,9" for name in names[start : start + 100])])
        imported = await fill(table, await table.command("character import"), text=text)
        assert imported.public
    listed = await table.command("character list")
    (file,) = (message.document.decode() for message in listed.messages if message.document)
    assert all(name in listed.private_text.replace("\\", "") + file for name in names)
    assert "Hand out" in listed.messages[-1].buttons

    asked = await table.command("table delete")
    erased = await table.press(asked.messages[-1], "Erase the table")
    assert "erased this table" in erased.public[-1].content
    assert len(json.loads(erased.public[0].document)["characters"]) == 200
    assert "40094" not in bot.log


async def test_a_stranger_who_installs_it_can_start_nothing(bot):
    stranger = someone()
    tables = await count(bot, schema.tables)
    elsewhere = await other_server(bot)
    for table in (group_dm(bot, stranger), Table(bot, elsewhere.channel, stranger)):
        refused = await table.command("deal", game="dcc", players=f"<@{GM}>", foes="Rat")
        assert REFUSED in refused.private_text
        page = (await table.command("help")).messages[0]
        forged = await bot.finished(await bot.discord.click(page, stranger, "hc:start"))
        assert REFUSED in forged.private_text
        assert not table.channel.public
    assert await count(bot, schema.tables) == tables


async def test_a_strangers_help_does_not_keep_the_tables_of_a_server_that_removed_the_bot(discord, tmp_path):
    async with Bot(discord, tmp_path, user_install=GM) as bot:
        table = await fight_at(bot)
        await bot.logged("Ready")
        await discord.remove_server(table.channel.guild)
        table.channel.installer = someone()
        await table.command("help", by=table.channel.installer)
        await bot.restart()
        await bot.logged("Tidied")
    assert await tables_after(bot, 31) == {table.channel.id}
    assert await tables_after(bot, 38) == set()


async def test_a_group_dm_plays_and_erases_on_postgresql(discord, tmp_path, postgres):
    async with Bot(discord, tmp_path, user_install=GM, database_url=postgres.new_database()) as bot:
        table = group_dm(bot)
        ann, _ = await start_fight(table)
        assert f"user{ann}" in said(await from_menu(table, ann, "The table…", "Party"))
        assert "Erased from 1" in said(await from_menu(table, ann, "Erase my data", "Erase my data"))
        assert (await table.turn()).public


@pytest.mark.parametrize("value", ["on", "true", "anyone, 5", "@ann", "0", "9" * 19])
async def test_a_setting_that_is_unclear_opens_nothing(value):
    with pytest.raises(ValidationError, match="give off, anyone, or users' ids"):
        Settings(user_install=value)


async def test_by_default_nothing_is_open_even_if_the_portal_allows_it(discord, tmp_path):
    discord.directory.allow_user_installs()
    async with Bot(discord, tmp_path, user_install="anyone") as bot:
        table = group_dm(bot, someone())
        ann, _ = await start_fight(table)
    for settings in ({"user_install": GM}, {}):
        async with Bot(discord, tmp_path, **settings) as bot:
            table.bot = bot
            await bot.logged("commands are registered")
            refused = await table.turn()
            assert REFUSED in refused.private_text
            assert "Menu" in refused.messages[-1].buttons
            assert REFUSED in (await table.command("character list")).private_text
            assert list((await from_menu(table, ann)).messages[-1].buttons) == ["Help", "Erase my data"]
            if not settings:
                assert "Erased from 1" in said(await from_menu(table, ann, "Erase my data", "Erase my data"))
    assert not discord.directory.listed_for_installers(2)


async def test_a_portal_without_user_install_starts_as_before_and_is_told_what_to_tick(discord, tmp_path):
    async with Bot(discord, tmp_path, user_install=GM) as bot:
        await bot.logged("commands are registered everywhere")
        assert NO_USER_INSTALL in bot.log
    assert await bot.run("doctor") == 1
    assert NO_USER_INSTALL in bot.log
    discord.directory.allow_user_installs()
    assert await bot.run("doctor") == 0
    assert "integration_type=1" in bot.log
    assert "note Portal" not in bot.log


async def test_with_guild_id_installers_get_the_commands_only_in_dms(discord, tmp_path):
    discord.directory.allow_user_installs()
    (channel,) = await discord.add_server()
    async with Bot(discord, tmp_path, user_install=GM, guild_id=channel.guild) as bot:
        await bot.logged("commands are registered")
    assert "deal" in discord.directory.listed_for_installers(2)
    assert discord.directory.listed_for_installers(0) == {"forget-me"}
    assert "deal" in discord.directory.commands[channel.guild]


async def test_a_dm_belongs_to_the_first_shard(discord, tmp_path):
    discord.directory.allow_user_installs()
    async with Bot(discord, tmp_path, user_install=GM, shard_count=7, shard_ids=0) as bot:
        for table in (group_dm(bot) for _ in range(3)):
            ann, _ = await start_fight(table)
            await from_menu(table, ann, "Erase my data", "Erase my data")
            assert "A player left the fight" in table.board.content
