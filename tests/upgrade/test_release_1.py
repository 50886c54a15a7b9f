"""An evening that began on release 1 goes on. Its steps are numbered from 10**18."""

import json

import pytest
from pydantic_core import to_jsonable_python

from bot.delivery.router import click
from bot.service.commands.dcc import burning
from bot.service.commands.fights.undo import undo
from bot.service.commands.party import characters
from bot.service.commands.table import history
from tests.support.group import ANN, BOB, GM, HOME, said
from tests.upgrade.rows import DROPPED, codec_of, lost, rows_of

CAL, DEE = BOB + 1, BOB + 2
DCC, BOOGIE, SAMPLE, EMPTY = HOME + 2000, HOME + 3000, HOME + 4000, HOME + 6000
FIRST = 10**18
WAYS = ["sqlite", "postgres", "backup to sqlite", "backup to postgres"]
MIGRATED = {  # and tested below
    "channels.encounter.encounter.tallies",
    "journal.snapshot.encounter.tallies",
    "journal.events.luck",
    "journal.events.hero_points",
}
KEYS = {"characters": ("table_id", "id"), "channels": ("table_id", "id"), "pending": ("id", "kind")}


@pytest.mark.parametrize("upgraded", WAYS, indirect=True)
async def test_every_stored_field_comes_back_as_it_was_written(upgraded, untouched):
    losses = set()
    for table in ("tables", "characters", "channels", "journal", "pending"):
        key = KEYS.get(table, ("id",))
        now = {tuple(row._asdict()[k] for k in key): row._asdict() for row in await upgraded.rows(table)}
        for old in rows_of(untouched, table):
            new = now.pop(tuple(old[k] for k in key))
            for column in old.keys() - {"seed", *DROPPED.get(table, ())}:  # each database drew its own seed
                codec = codec_of(table, column, old)
                value = codec.load(new[column]) if codec else new[column]
                written = json.loads(old[column]) if codec else old[column]
                losses.update(lost(written, to_jsonable_python(value), f"{table}.{column}"))
        assert not now
    assert losses == MIGRATED


async def press(group, user, at, action, *numbers):
    call = group.call(user, at)
    return await group.posted(await click(group.service, call, ":".join(["hc", action, *map(str, numbers)])))


@pytest.mark.parametrize("upgraded", WAYS, indirect=True)
async def test_posted_buttons_carry_each_fight_on(upgraded):
    turn = FIRST + 35
    assert "Pïp chose two moves" in said(await press(upgraded, BOB, HOME, "move-twice", turn, 2))
    assert "Orcs took the spare move" in said(await press(upgraded, GM, HOME, "move", turn, 4))
    assert "Mira picked Orcs" in said(await press(upgraded, ANN, HOME, "pass-menu", turn, 0, 4))

    acted = await press(upgraded, GM, DCC, "act", FIRST + 53)
    assert [event.text for event in acted.missed] == ["Kit took 1 damage: HP 5 → 4/5."]
    assert acted.board.fight.name(acted.board.fight.acting) == "Brom"  # who had been held

    assert "Round 2 is dealt" in said(await press(upgraded, GM, BOOGIE, "deal", FIRST + 64))
    assert "Mira acted and picked Pip" in said(await press(upgraded, GM, SAMPLE, "pass", FIRST + 66, 2))


async def test_the_summary_counts_what_happened_before_the_upgrade(upgraded):
    await upgraded.do(BOB, burning.burn, points=2, permanent=True)
    summary = said(await press(upgraded, GM, HOME, "end", FIRST + 35))
    assert (
        "Mira: Luck won 6, spent 1, lost 1, now 16/17; hero points won 2, spent 1, lost 1, now 3." in summary
    )
    assert "Pïp: Luck spent 3, now 7/8." in summary


async def test_old_steps_show_on_the_sheet_with_what_they_moved(upgraded):
    page = (await upgraded.do(ANN, characters.show)).page
    moved = [(e.how, c.what, c.by) for entry in page.changes for e in entry.events for c in e.changes]
    assert moved[:3] == [("spent", "Luck", -1), ("spent", "hero points", -1), ("dealt", "hero points", -1)]
    assert "a leap" in page.changes[1].events[0].text


async def test_open_rolls_take_the_luck_that_they_have_not_had(upgraded):
    private = await upgraded.do(BOB, burning.burn, points=1, on_roll=FIRST + 39)
    assert "11 → 13 vs 15" in private.private_lines[0]
    assert "14 → 21 vs 15" in said(
        await upgraded.do(ANN, burning.burn, points=1, permanent=True, on_roll=FIRST + 42)
    )


async def test_the_undo_stack_goes_back_to_before_the_party(upgraded):
    assert "Luck 9/10 → 10" in said(await press(upgraded, BOB, HOME, "undo", FIRST + 43))
    assert (await upgraded.step()).encounter.totals[1]["Luck won"] == 6
    assert "12 → 16 vs 15" in said(await upgraded.do(BOB, burning.burn, points=2, on_roll=FIRST + 42))
    while (await upgraded.step()).channel.undo_step:
        await upgraded.do(GM, undo)
    step = await upgraded.step()
    assert (step.encounter, step.party) == (None, {})
    assert (await upgraded.do(ANN, history.show, page=3)).page.entries


# The question's number, who answers, where and how, and what comes of it.
ANSWERS = [
    (69, GM, HOME, "0", "New foes: Wolf"),
    (
        70,
        BOB,
        HOME,
        {"points": "1", "permanent": "1", "ally": "2"},
        "Pïp burned 2 Luck for Dee, permanently: +6",
    ),
    (71, ANN, HOME, {"points": "0", "permanent": "1"}, "14 → 21 vs 15"),
    (72, DEE, HOME, {"score": "9", "points": "2"}, "Luck 9 → 7"),
    (73, ANN, HOME, {"deed": "3", "points": "1"}, "to heal: Cool 13 → 16/16"),
    (74, GM, HOME, "3", "Pïp took 2 damage: HP 7 → 5/7"),
    (75, GM, HOME, "3", "Hero points 3 → 4"),
    (76, GM, DCC, {"hp": "4"}, "Wolf took 3 damage: badly hurt"),
    (78, GM, DCC, "1", "Rats #2 took 1 damage"),
    (
        79,
        CAL,
        DCC,
        {"name": "Ash", "class_name": "elf", "level": "2", "agility": "9"},
        "Ash: level 2 elf, Agility 9",
    ),
    (
        80,
        CAL,
        BOOGIE,
        {"name": "Jive", "kung_fu": "2", "brains": "0", "cool": "4"},
        "Kung-Fu d8, Brains d4, Cool d12",
    ),
    (81, ANN, BOOGIE, "1", "Slim left the fight"),
    (82, ANN, BOOGIE, "0", "Foxy spent 1 hero point on the roll"),
    (84, ANN, DCC, "1", "Kit's Luck check"),
    (86, GM, DCC, {"text": "Bats x4"}, "New foes: Bats ×4"),
    (87, ANN, DCC, {"text": "Name,Luck\nWat,8"}, "Added Wat"),
    (92, ANN, DCC, "0", "class thief → halfling, level 2 → 4"),
    (91, GM, EMPTY, "1", "New foes: Imps ×2"),
    (90, GM, EMPTY, "1", "pings: on → off"),
    (93, ANN, EMPTY, "1", "Added Newt"),
    (88, GM, BOOGIE, "0", "erased this table"),
]


@pytest.mark.parametrize("upgraded", WAYS, indirect=True)
async def test_every_open_question_can_still_be_answered(upgraded):
    async def answer(number, user, at, reply):
        return await upgraded.posted(
            await upgraded.service.answer(upgraded.call(user, at), FIRST + number, reply)
        )

    assert (await answer(83, ANN, BOOGIE, "1")).rolled.name == "Slim"
    assert (await answer(85, ANN, DCC, "0")).page.character.name == "Brom"
    for *how, expected in ANSWERS:
        assert expected in said(await answer(*how))
    assert "Erased from 2 tables" in (await answer(89, DEE, HOME, "0")).private_lines[0]
