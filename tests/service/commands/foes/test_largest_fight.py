"""No step on the largest fight holds up other tables. Work is counted in function calls."""

import cProfile
import pstats
from contextlib import aclosing

import pytest

from bot.rules.refusal import Refusal
from bot.service.commands.attacks import hit_points
from bot.service.commands.fights import marks, seats, turns
from bot.service.commands.foes import editing, foes, prepared
from bot.service.commands.table import tables
from bot.storage.database import Database
from tests.support.group import GM, Group

MOST_CALLS = 500_000  # comparing each foe with each other takes millions
GROUPS = [f"Rats{letter}" for letter in "abcdefghijklmnopqrst"]
FIVE = ", ".join(f"all {name}" for name in GROUPS[:5])
STEPS = [
    (marks.mark, {"name": "foes", "what": "prone"}),
    (marks.unmark, {"name": "foes"}),
    (hit_points.damage, {"name": FIVE, "amount": "1"}),
    (editing.edit, {"foe": FIVE, "hp": 3, "is_down": True}),
    (seats.leave, {"name": ", ".join(f"{name} 2-100" for name in GROUPS)}),
]


def mobs(numbers, groups=GROUPS):
    return ", ".join(f"{name} x100 ({numbers})" for name in groups)


@pytest.fixture
async def table(sqlite_url):
    async with aclosing(Database(sqlite_url)) as database:
        group = Group(database)
        await group.do(GM, tables.set_up, game="dcc")
        await group.add(GM, "Mira")
        yield group


async def test_a_step_on_every_foe_takes_work_in_step_with_their_number(table):
    await table.deal(foes=mobs("hp 9"))

    def costs(step):
        calls = {}
        for function, arguments in STEPS:
            with cProfile.Profile() as profile:
                function(step, **arguments)
            calls[function.__name__] = pstats.Stats(profile).total_calls
        assert sum(len(seat.foe.present()) for seat in step.fight.foe_seats) == len(GROUPS)
        return calls

    counted = await table.service.look(table.call(GM), costs)
    assert {name: calls for name, calls in counted.items() if calls > MOST_CALLS} == {}


async def test_what_is_past_a_bound_is_refused_and_changes_nothing(table):
    with pytest.raises(Refusal, match="over 10,000 hit dice"):
        await table.deal(foes=mobs("hd 100d8", GROUPS[:2]))
    with pytest.raises(Refusal, match="2,100 foes"):
        await table.do(GM, prepared.prepare, name="Cellar", text=mobs("hp 9", [*GROUPS, "Bats"]))
    await table.deal(foes=mobs("hd 5d8"))
    before = (await table.step()).encounter
    for function, arguments, cause in (
        (foes.add, {"foes": "Ogre"}, "2,001 foes"),
        (hit_points.damage, {"name": "foes", "amount": "1"}, "2,000 at once"),
        (editing.edit, {"foe": "foes", "hp": 3}, "2,000 at once"),
    ):
        with pytest.raises(Refusal, match=cause):
            await table.do(GM, function, **arguments)
    assert (await table.step()).encounter == before


async def test_a_fight_that_was_stored_past_the_bound_plays_on(table, monkeypatch):
    with monkeypatch.context() as release_2:
        release_2.setattr("bot.rules.model.foes.MAX_FOES_IN_A_FIGHT", 4800)
        await table.deal(foes=mobs("hp 9", [*GROUPS, "Bats", "Newts"]))
    await table.do(GM, turns.act)
    await table.do(GM, hit_points.damage, name="Newts 1", amount="9")
    await table.do(GM, seats.leave, name="Bats, Ratsa, Ratsb")
    await table.do(GM, foes.add, foes="Ogre")
    fight = (await table.step()).fight
    assert sum(len(seat.foe.standing) for seat in fight.foe_seats) == 1900
