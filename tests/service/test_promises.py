"""One command is one transaction, applied once, seen at last, and within stated limits."""

import asyncio
from dataclasses import replace

import pytest

from bot.rules.refusal import Refusal
from bot.service.commands.common import seats
from bot.service.commands.common import tables as common_tables
from bot.service.commands.dcc import luck
from bot.service.commands.fights import fights, turns
from bot.service.commands.fights.undo import undo
from bot.service.commands.foes import foes
from bot.service.commands.rolls import rolls
from bot.service.commands.table import gms, tables
from bot.storage import channels, journal, pending
from tests.support import peek
from tests.support.group import ANN, BOB, GM, THREAD, Group, said


async def test_an_interaction_delivered_twice_applies_once(group):
    call = group.call(BOB)
    outcomes = await asyncio.gather(*(group.service.run(call, luck.burn, points=1) for _ in range(3)))
    assert sorted(outcome.is_repeat for outcome in outcomes) == [False, True, True]
    assert peek.luck(await group.character("Pip")) == 9


async def test_two_channels_never_lose_each_others_change(group):
    calls = [group.call(BOB, *([THREAD] if number % 2 else [])) for number in range(12)]
    outcomes = await asyncio.gather(*(group.service.run(call, luck.burn, points=1) for call in calls))
    assert sum(outcome.refusal is None for outcome in outcomes) == 10
    assert peek.luck(await group.character("Pip")) == 0


async def test_ten_first_commands_make_one_table(database):
    group = Group(database)
    await asyncio.gather(*(group.add(ANN + number, f"Hero {number}", game="dcc") for number in range(10)))
    assert list((await group.step()).party) == list(range(1, 11))


async def test_a_command_that_fails_half_way_leaves_nothing(group):
    before = [await group.rows(name) for name in ("tables", "characters", "channels", "journal")]
    with pytest.raises(Refusal, match="48 seats"):
        await group.deal(players="New, Newer", foes=", ".join(f"Rat {n}" for n in range(47)))
    assert [await group.rows(name) for name in ("tables", "characters", "channels", "journal")] == before


async def test_a_cancelled_command_still_finishes_its_transaction(group):
    running = asyncio.create_task(group.service.run(group.call(BOB), luck.burn, points=1))
    await asyncio.sleep(0)
    running.cancel()
    async with asyncio.timeout(30):
        while peek.luck(await group.character("Pip")) != 9:
            await asyncio.sleep(0.01)
    assert running.cancelled()


async def test_a_step_whose_reply_was_lost_comes_out_with_the_next_even_a_refusal(group):
    await group.deal("9♣ 8♣")
    await group.service.run(group.call(ANN), turns.act)
    refused = await group.service.run(group.call(ANN), turns.act)
    assert refused.refusal
    assert [event.text for event in refused.missed] == ["Mira acted."]
    assert refused.board.is_new_turn
    await group.service.note_shown(refused.receipt, 5)
    assert (await group.do(BOB, turns.act)).missed == ()


async def test_only_the_newest_board_is_noted(group):
    await group.deal("9♣ 8♣")
    slow, quick = [await group.service.run(group.call(user), turns.act) for user in (ANN, BOB)]
    assert await group.service.note_shown(quick.receipt, 2)
    assert not await group.service.note_shown(slow.receipt, 3)
    assert (await group.step()).channel.board_message == 2


async def test_the_journal_and_what_is_kept_for_undo_are_pruned(group, monkeypatch):
    monkeypatch.setattr(journal, "MAX_STEPS", 100)
    await group.deal("9♣ 8♣")
    entry = journal.Entry(0, THREAD, ANN, 0, (await group.do(ANN, luck.check)).events)
    table = (await group.step()).table.id

    def fill(connection):
        for step in range(1, journal.MAX_STEPS + 50):
            journal.add(connection, table, replace(entry, step=step), None)

    await group.database.write(fill)
    for number in range(45):
        await group.do(GM, luck.award, amount=1 if number % 2 else -1, character="Pip")
    rows = await group.rows("journal")
    assert journal.MAX_STEPS <= len(rows) < journal.MAX_STEPS + journal.PRUNE_EVERY
    assert 20 <= sum(row.snapshot is not None for row in rows) < 20 + journal.PRUNE_EVERY


async def test_the_undo_stack_is_20_deep_at_its_shallowest(group):
    await group.deal("9♣ 8♣")
    while (await group.step()).channel.steps != 3 * journal.PRUNE_EVERY + 1:  # just pruned
        await group.do(
            GM, luck.award, amount=-1 if peek.luck(await group.character("Pip")) > 9 else 1, character="Pip"
        )
    for _ in range(20):
        await group.do(GM, undo)
    with pytest.raises(Refusal, match="nothing to undo"):
        await group.do(GM, undo)


async def test_a_persons_oldest_open_rolls_lapse(group, monkeypatch):
    monkeypatch.setattr(pending, "MAX_PER_USER", 3)
    made = [(await group.do(ANN, rolls.roll, pool="d20")).rolled.id for _ in range(5)]
    await group.deal()  # which closes them
    assert sorted(row.id for row in await group.rows("pending")) == made[2:]


async def test_a_table_forgets_its_idlest_channel_but_never_a_fight(group, monkeypatch):
    monkeypatch.setattr(channels, "MAX_CHANNELS", 3)
    await group.do(GM, foes.add, foes="Orc")
    for number in range(4):
        await group.do(ANN, luck.check, THREAD + number)
    assert sorted(row.id - THREAD for row in await group.rows("channels")) == [-1, 2, 3]


async def test_tables_fights_and_gms_have_limits(group, monkeypatch):
    for module, name in ((common_tables, "MAX_TABLES"), (seats, "MAX_FIGHTS"), (gms, "MAX_GMS")):
        monkeypatch.setattr(module, name, 1)
    await group.do(GM, foes.add, foes="Orc")
    with pytest.raises(Refusal, match="1 tables"):
        await group.do(GM, tables.set_up, 5, game="dcc")
    with pytest.raises(Refusal, match="1 fights"):
        await group.do(GM, foes.add, THREAD, foes="Orc")
    with pytest.raises(Refusal, match="at most 1 GMs"):
        await group.do(GM, gms.set_gm, user=ANN, name="Ann")


async def test_control_characters_reach_no_database(group):
    await group.add(ANN, "Nul\x00\ud800l", class_name="a\x00b")
    assert peek.class_name(await group.character("Null")) == "ab"
    asked = await group.do(GM, fights.deal, 5, foes="R\x00at", players="T\x00om")
    assert len((await group.answer(GM, asked, "Boogie Knights", 5)).board.fight.seats) == 2


async def test_a_double_tap_spends_once_though_the_board_was_redrawn_between(group):
    await group.do(GM, tables.set_up, game="any")
    await group.do(GM, tables.set_rules, changes={"points": "Grit 3"})

    async def tap(user):
        step = await group.step()
        numbers = (0, step.table.rules.points.checksum, step.channel.steps)
        call = replace(group.call(user), message=7)
        return said(await group.posted(await group.service.click(call, "spend-point", numbers)))

    assert "Grit 3 → 2" in await tap(ANN)
    group.now += 1
    with pytest.raises(Refusal, match="double tap"):
        await tap(ANN)
    assert "Grit 3 → 2" in await tap(BOB)
    group.now += 2
    assert "Grit 2 → 1" in await tap(ANN)
    group.now -= 3600
    assert "Grit 1 → 0" in await tap(ANN)
