"""/count, and the level that XP earns."""

import pytest

from bot.importers.reading import read_characters
from bot.service.step import Call
from tests.support.server import blue, labels


async def counters(server, name="Mira", channel=None):
    step = await server.step(channel)
    keeper = step.table if name == "table" else next(c for c in step.party.values() if c.name == name)
    return {each.name: each.amount(keeper) for each in keeper.own_counters}


async def test_a_counter_is_announced_kept_within_its_limits_and_undone(dcc):
    seen = await dcc.type(dcc.ann, "/count what:Arrows to:8 max:20")
    assert "Mira: Arrows set to 8/20." in seen.public
    seen = await dcc.type(dcc.ann, "/count what:arrows by:-9")
    assert "Mira has Arrows 8, and it can't go below 0" in seen.private
    seen = await dcc.type(dcc.ann, "/count what:arrows by:15")
    assert "Arrows 8/20 → 20/20, with no room for 3 more." in seen.public
    assert "Arrows 20/20 → 8/20" in (await dcc.type(dcc.ann, "/undo")).public
    dcc.chance.stack(dice=(6, 5))
    assert "Arrows 8/20 → 0/20, 3 short." in (await dcc.type(dcc.ann, "/count what:Arrows by:-2d6")).public
    assert "Arrows 8/20 → 0/20" in (await dcc.type(dcc.bob, "/history character:Mira")).private
    shown = await dcc.type(dcc.ann, "/count what:Arrows")
    assert shown.private == "Mira: Arrows 0/20."
    await dcc.press(dcc.ann, "Remove it", shown.last)
    assert await counters(dcc) == {}


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("what:gp who:Pip by:1", "not your character"),
        ("what:gp who:table by:1", "Only a GM"),
        ("what:luck by:1", "keeps luck itself"),
        ("what:Rage to:3 refills:rest", "needs a maximum"),
        ("what:gp by:1 to:1", "not both"),
    ],
)
async def test_a_refused_count_changes_nothing(dcc, line, refusal):
    before = await dcc.stored()
    assert refusal in (await dcc.type(dcc.ann, f"/count {line}")).private
    assert await dcc.stored() == before


async def test_each_counter_refills_at_its_own_time(dcc):
    for when in ("fight", "rest", "night"):
        await dcc.type(dcc.ann, f"/count what:{when} to:0 max:2 refills:{when}")
    await dcc.type(dcc.gm, "/end")
    full = []
    for line in ("/rest", "/table refresh", "/deal foes:Rat"):
        assert ", refilled." in (await dcc.type(dcc.gm, line)).public
        full.append([name for name, amount in (await counters(dcc)).items() if amount == "2/2"])
    assert full == [["rest"], ["rest", "night"], ["fight", "rest", "night"]]


@pytest.mark.slow
async def test_the_tables_counters_are_seen_by_all_and_travel_with_the_notes(dcc):
    await dcc.type(dcc.gm, "/count what:Doom who:table max:6")
    assert "The table: Doom 0/6 → 2/6." in (await dcc.type(dcc.gm, "/count what:Doom by:2")).public
    assert "The table: Doom 2/6 → 0/6." in (await dcc.type(dcc.gm, "/undo")).public
    await dcc.type(dcc.gm, "/count what:Hoard who:table to:1,200")
    await dcc.type(dcc.ann, "/character edit character:Mira sheet:Counters: gp 500; Note: Owes Pip")
    await dcc.restart()
    assert "The table: Doom 0/6, Hoard 1200" in (await dcc.type(dcc.bob, "/character list")).private
    assert (await dcc.type(dcc.bob, "/count what:doom")).private == "The table: Doom 0/6."
    data = dcc.file((await dcc.type(dcc.gm, "/table export")).last)
    there = dcc.guild.create_text_channel("there")
    seen = await dcc.type(dcc.gm, "/character import", there, file=("table.json", data))
    if "Looks right" in labels(seen.last):
        await dcc.press(dcc.gm, "Looks right", seen.last)
    step = await dcc.env.bot.service.look(Call(1, dcc.guild.id, there.id, dcc.gm.id), lambda step: step)
    assert step.table.own_counters == (await dcc.step()).table.own_counters
    assert step.table.counters == {"Doom": 0, "Hoard": 1200}
    assert (step.party[1].counters["gp"], step.party[1].note) == (500, "Owes Pip")


async def test_enough_xp_brings_a_tap_that_raises_one_level(dcc):
    await dcc.type(dcc.gm, "/end")
    seen = await dcc.type(dcc.gm, "/count what:XP who:party by:110")
    assert "Enough XP for level 3: Pip." in seen.public
    assert blue(seen.last) == ["Level up"]
    assert "Enough XP" not in (await dcc.type(dcc.gm, "/count what:XP who:party by:1")).public
    assert "None of your characters" in (await dcc.press(dcc.ann, "Level up", seen.last)).private
    first, second = [await dcc.press(dcc.bob, "Level up", seen.last) for _ in range(2)]
    assert "level 2 → 3" in (await dcc.press(dcc.bob, "Pip", first.last)).public
    assert "None of your characters" in (await dcc.press(dcc.bob, "Pip", second.last)).private


async def test_a_change_says_when_a_counter_refills_only_if_that_is_new(dcc):
    assert "(each rest)" in (await dcc.type(dcc.ann, "/count what:Arrows max:20 refills:rest")).public
    assert "Mira: Arrows 20/20 → 19/20." in (await dcc.type(dcc.ann, "/count what:Arrows by:-1")).public


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["json", "csv"])
async def test_our_own_export_replaces_the_counters_and_the_note(dcc, kind):
    await dcc.type(dcc.ann, "/character edit character:Mira sheet:XP 12, Note: rope")
    before = (await dcc.step()).party
    export = dcc.file((await dcc.type(dcc.ann, f"/table export character:Mira format:{kind}")).last)
    await dcc.type(dcc.ann, "/character edit character:Mira sheet:gp 5, Note: cursed")
    asked = await dcc.type(dcc.ann, "/character import", file=(f"mira.{kind}", export))
    await dcc.press(dcc.ann, "Update them", asked.last)
    kept = [(each.note, each.own_counters) for each in (await dcc.step()).party.values()]
    assert kept == [(each.note, each.own_counters) for each in before.values()]


async def test_the_dying_are_not_offered_a_level(dcc):
    await dcc.type(dcc.gm, "/count what:XP who:Mira to:190")
    assert "Level up" in labels((await dcc.type(dcc.ann, "/character show")).last)
    await dcc.type(dcc.gm, "/damage who:Mira amount:9")
    assert "Level up" not in labels((await dcc.type(dcc.ann, "/character show")).last)


async def test_a_fight_for_others_refills_nothing_of_those_who_fight_elsewhere(dcc):
    await dcc.type(dcc.gm, "/count what:Rage who:party to:0 max:3 refills:fight")
    await dcc.type(dcc.gm, "/deal players:Pip foes:Rat", await dcc.thread())
    assert (await counters(dcc), await counters(dcc, "Pip")) == ({"Rage": "0/3"}, {"Rage": "3/3"})


def test_an_imported_note_of_many_short_lines_keeps_as_much_as_fits():
    (sheet,) = read_characters('Name,Note\nMira,"' + "a\n" * 1990 + '"\n', None).sheets
    assert sheet.values["note"] == "\n".join("a" * 750)


@pytest.mark.parametrize(("by", "left"), [("-10-5", 35), ("-10+5", 45), ("-2*3", 44), ("-1d4+1", 46)])
async def test_a_sum_counts_as_written_and_a_minus_takes_away_a_whole_roll(dcc, by, left):
    await dcc.type(dcc.ann, "/count what:gp to:50")
    dcc.chance.stack(dice=[3] if "d" in by else [])
    assert f"gp 50 → {left}." in (await dcc.type(dcc.ann, f"/count what:gp by:{by}")).public
