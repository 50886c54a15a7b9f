import pytest

from bot.rules.game.edits import Edit
from bot.rules.refusal import Refusal
from bot.service import retention
from bot.service.commands.dcc import levels, luck
from bot.service.commands.fights import fights, turns
from bot.service.commands.fights.undo import undo
from bot.service.commands.foes import prepared
from bot.service.commands.party import characters
from bot.service.commands.rolls import rolls
from bot.service.commands.table import erasure, exports, gms, history
from bot.storage import schema
from tests.support.group import ANN, BOB, GM, GUILD, HOME, THREAD

DAY = 24 * 60 * 60
ABROAD = {"at": 5, "guild": 6}


async def everything(group):
    """All that is stored; on SQLite, the very bytes of the file and its log."""
    rows = str([tuple(row) for name in schema.metadata.tables for row in await group.rows(name)])
    files = group.database.path.parent.glob("highcard.db*") if group.database.is_sqlite else []
    return rows + "".join(file.read_bytes().decode("latin-1") for file in files)


@pytest.fixture
async def played(group):
    await group.appoint_gm()
    await group.add(ANN, "Abroadia", luck=9, **ABROAD)
    await group.add(ANN, "Formerly")
    await group.do(GM, levels.level_up, character="party")
    await group.do(GM, characters.remove, character="Formerly")
    await group.do(GM, gms.set_gm, user=ANN, name="AnnsName")
    group.chance.stack("K♣ 2♣ A♦ 5♠", [4])
    await group.deal(foes="Orc")
    await group.do(ANN, rolls.roll, pool="d20", note="AnnsNote")
    await group.do(BOB, luck.burn, points=1, ally="Mira")
    await group.do(ANN, luck.burn, THREAD, points=1, character="Pip", note="AnnsNote")
    await group.do(GM, undo, THREAD)
    await group.do(BOB, luck.burn)
    await group.do(GM, characters.add, 7, sheet=Edit(name="Promised", player=ANN))
    return group


async def test_forget_me_erases_a_person_from_every_server_and_leaves_the_rest(played):
    theirs = ("Mira", "Abroadia", "Formerly", "Promised", "AnnsName", "AnnsNote", str(ANN))
    before = await everything(played)
    assert all(word in before for word in theirs)

    await played.answer(ANN, await played.do(ANN, erasure.forget_me), "Erase my data")

    after = await everything(played)
    assert [word for word in theirs if word in after] == []
    entries = (await played.do(BOB, history.show, character="Pip")).page.entries
    assert any("Pip drew A♦" in event.text for entry in entries for event in entry.events)
    fight = (await played.do(GM, turns.act)).board.fight
    assert ([fight.name(seat) for seat in fight.seats], fight.table.gms) == (["Pip", "Orc"], (GM,))


async def test_deleting_a_table_erases_all_of_it_and_no_other(played):
    await played.delete_table(GM)
    after = await everything(played)
    assert [word for word in ("Mira", "Pip", "Orc", "AnnsNote", str(HOME)) if word in after] == []
    assert "Abroadia" in after


@pytest.mark.parametrize(
    ("function", "arguments"),
    [(rolls.roll, {"pool": "d6"}), (prepared.prepare, {"name": "Den", "text": "Rat"})],
)
async def test_a_table_that_changes_while_its_files_are_sent_is_not_erased(played, function, arguments):
    files = (await played.do(GM, exports.delete_table, confirmed=HOME)).handover
    await played.do(GM, function, THREAD, **arguments)
    with pytest.raises(Refusal, match="nothing was erased"):
        await played.do(GM, exports.erase, fingerprint=files.fingerprint)


@pytest.mark.parametrize("function", [exports.delete_table, erasure.forget_me])
async def test_both_ask_first_and_can_be_cancelled(played, function):
    await played.answer(ANN, await played.do(ANN, function), "Cancel")
    assert (await played.character("Mira")).player == ANN


async def tidy(group, days, present, is_ours=lambda guild: True):
    group.now += days * DAY
    await retention.tidy(group.service, present, is_ours)
    return {row.guild_id for row in await group.rows("tables")}


async def test_a_servers_data_goes_37_days_after_the_bot_was_removed(played):
    await retention.left_guild(played.service, GUILD)
    assert await tidy(played, 29, {6}) == {GUILD, 6}
    assert await tidy(played, 1, {6}) == {GUILD, 6}
    assert await tidy(played, 7, {6}) == {6}
    assert "Mira" not in await everything(played)


async def test_a_removal_that_was_missed_is_counted_from_when_it_is_noticed(played):
    assert await tidy(played, 100, {6}) == {GUILD, 6}
    assert await tidy(played, 30, {6}) == {GUILD, 6}
    assert await tidy(played, 7, {6}) == {6}


async def test_coming_back_stops_the_count(played):
    await retention.left_guild(played.service, GUILD)
    assert await tidy(played, 31, {GUILD, 6}) == {GUILD, 6}
    assert await tidy(played, 1, {6}) == {GUILD, 6}
    await retention.joined_guild(played.service, GUILD)
    assert await tidy(played, 31, {6}) == {GUILD, 6}
    assert await tidy(played, 7, {6}) == {GUILD, 6}


async def test_another_shards_servers_are_left_alone(played):
    for _ in range(3):
        assert await tidy(played, 31, {6}, is_ours=lambda guild: guild == 6) == {GUILD, 6}


async def test_a_deleted_channels_table_goes_after_37_days_and_lapsed_questions_after_7(played):
    await played.do(GM, fights.deal)
    await retention.channel_deleted(played.service, 6, 5)
    assert await tidy(played, 7, {GUILD, 6}) == {GUILD, 6}
    assert await played.rows("pending") == []
    assert await tidy(played, 23, {GUILD, 6}) == {GUILD, 6}
    assert await tidy(played, 7, {GUILD, 6}) == {GUILD}
