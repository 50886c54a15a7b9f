"""A table that is in use is never erased, even if a crash loses its notes or the clock is wrong."""

import pytest

from bot.service import retention
from bot.service.commands.table import erasure
from bot.service.retention import Visit
from bot.storage.backup import back_up, restore
from tests.support.group import ANN, GM, GUILD, HOME, Group

DAY = 24 * 60 * 60


async def is_kept_after(group, days):
    """The bot is no member of the server."""
    group.now += days * DAY
    await retention.tidy(group.service, set(), lambda guild: True)
    return bool(await group.rows("tables"))


@pytest.fixture
async def group(database):
    group = Group(database)
    await group.add(ANN, "Mira", game="dcc")
    return group


async def test_weekly_play_keeps_a_table_for_a_year_after_its_last_step(group):
    for week in range(8):
        assert await is_kept_after(group, 7)
        group.now += DAY
        await group.add(ANN, f"Hero {week}")
    assert await is_kept_after(group, 364)
    assert await is_kept_after(group, 1)
    assert await is_kept_after(group, 6)
    assert not await is_kept_after(group, 1)


async def test_a_step_counts_as_use_where_the_last_note_is_a_year_old(group):
    await retention.note_visits(group.service, {Visit(GUILD, HOME, None, has_bot=False)})
    group.now += 300 * DAY
    await group.add(ANN, "Pip")
    assert await is_kept_after(group, 100)


async def test_a_step_that_was_under_way_at_the_removal_gets_its_30_days_and_no_more(group):
    await retention.left_guild(group.service, GUILD)
    group.now += 5
    await group.add(ANN, "Pip")
    group.now -= 5
    assert await is_kept_after(group, 30)
    assert await is_kept_after(group, 1)
    assert not await is_kept_after(group, 7)


async def test_the_news_of_an_erasure_is_not_play_and_keeps_no_table(group):
    await group.appoint_gm()
    await retention.left_guild(group.service, GUILD)
    group.now += 20 * DAY
    await group.do(GM, erasure.forget_me, confirmed=True)  # which tells the table that it has no GM
    assert await is_kept_after(group, 10)
    assert not await is_kept_after(group, 7)


async def without_the_bot(group):
    await retention.note_visits(group.service, {Visit(GUILD, HOME, None, has_bot=False)})


@pytest.mark.parametrize("error", [400, 4000, -400])
async def test_a_wrong_clock_erases_nothing_however_often_it_is_put_right(group, error):
    await without_the_bot(group)
    for _ in range(3):
        assert await is_kept_after(group, error)
        assert await is_kept_after(group, 1)
        assert await is_kept_after(group, 8 - error)


async def test_a_visit_under_a_clock_that_is_behind_does_not_make_a_table_idle(group):
    await without_the_bot(group)
    group.now -= 4000 * DAY
    await without_the_bot(group)
    assert await is_kept_after(group, 4040)
    assert await is_kept_after(group, 7)


async def test_a_table_that_plays_in_its_last_week_gets_a_whole_week_the_next_time(group):
    await without_the_bot(group)
    assert await is_kept_after(group, 365)
    group.now += DAY
    await group.add(ANN, "Pip")
    assert await is_kept_after(group, 365)  # the bot was down meanwhile, and has not seen it in use
    assert not await is_kept_after(group, 7)


async def test_a_restored_table_gets_its_week_again(group, tmp_path):
    await retention.left_guild(group.service, GUILD)
    assert await is_kept_after(group, 30)
    await back_up(group.database, tmp_path / "backup.db")
    assert not await is_kept_after(group, 7)
    await restore(group.database, tmp_path / "backup.db", overwrite=False)
    assert await is_kept_after(group, 1)
