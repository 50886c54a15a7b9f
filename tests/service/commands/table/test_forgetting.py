"""/forget-me takes nothing from anyone else, and undo brings none of it back."""

import asyncio
import itertools
import random
import sqlite3
from contextlib import aclosing, closing, suppress
from dataclasses import replace

import pytest

from bot.rules.game.edits import Edit
from bot.rules.refusal import Refusal
from bot.service.commands.attacks import attacks, hit_points
from bot.service.commands.dcc import levels, luck, recovery
from bot.service.commands.fights import fights, marks, seats, turns
from bot.service.commands.fights.undo import redo, undo
from bot.service.commands.foes import prepared
from bot.service.commands.party import characters, owners
from bot.service.commands.rolls import rolls
from bot.service.commands.table import erasure, gms
from bot.service.questions import QUESTION
from bot.storage import schema
from bot.storage.database import Database, Unavailable
from bot.storage.documents import CLOSED_ROLL, EVENTS
from tests.support import peek
from tests.support.group import ANN, BOB, GM, HOME, THREAD, Group, said
from tests.support.rows import copy_newest_steps

CAT = BOB + 1
PEOPLE = (GM, ANN, BOB, CAT)


async def forget(group, user):
    await group.answer(user, await group.do(user, erasure.forget_me), "Erase my data")


async def stored(group):
    return str([await group.rows(name) for name in schema.metadata.tables])


async def news(group):
    """What channels are about to be told."""
    return [(row.channel_id, row.events) for row in await group.rows("journal") if not row.is_shown]


async def test_a_removal_can_still_be_undone_after_a_passer_by_has_gone(group):
    await group.appoint_gm()
    await group.deal()
    await group.do(CAT, rolls.roll, pool="d6")
    await group.do(GM, characters.remove, character="Pip")
    await forget(group, CAT)
    assert "Back: Pip" in said(await group.do(GM, undo))


async def test_a_removed_character_is_erased_too_and_undo_goes_on_past_it(group):
    await group.appoint_gm()
    await group.do(GM, luck.award, amount=1, character="Pip")
    await group.do(GM, characters.remove, character="Mira")
    await forget(group, ANN)
    assert "Mira" not in await stored(group)
    await group.do(GM, undo)
    await group.do(GM, undo)
    assert [(each.name, peek.luck(each)) for each in (await group.step()).party.values()] == [("Pip", 10)]


async def test_a_character_that_was_handed_on_stays_its_new_players_through_undo(group):
    await group.appoint_gm()
    await group.deal()
    await group.do(GM, characters.edit, character="Mira", sheet=Edit(player=BOB))
    await forget(group, ANN)
    await group.do(GM, undo)
    assert (await group.character("Mira")).player == BOB
    assert str(ANN) not in await stored(group)


async def test_others_play_on_while_a_long_history_is_erased(group, monkeypatch):
    await group.do(ANN, luck.burn, points=1, note="for the king")
    await group.database.write(lambda connection: copy_newest_steps(connection, 40, [HOME]))
    await group.do(ANN, characters.edit, character="Mira", sheet=Edit("Zora"))
    monkeypatch.setattr(erasure, "_IN_ONE_GO", 10)
    monkeypatch.setattr(erasure, "_AT_ONCE", 2)
    erasing = asyncio.create_task(group.do(ANN, erasure.forget_me, confirmed=True))
    await asyncio.sleep(0)  # for it to take the writer first
    await group.do(BOB, luck.burn, points=1)
    assert not erasing.done()
    await group.do(ANN, luck.burn, points=1, note="for the queen")
    assert (await erasing).private_lines[0].startswith("Erased from 1 table.")
    left = await stored(group)
    assert [word for word in ("Mira", "Zora", "for the", str(ANN), "Pip burned") if word in left] == [
        "Pip burned"
    ]


@pytest.fixture
async def long_history(group, monkeypatch):
    await group.deal()
    await group.do(ANN, luck.burn, points=1, note="for the king")
    await group.database.write(lambda connection: copy_newest_steps(connection, 10, [HOME]))
    await group.do(ANN, characters.edit, character="Mira", sheet=Edit("Zora"))
    monkeypatch.setattr(erasure, "_IN_ONE_GO", 0)
    monkeypatch.setattr(erasure, "_AT_ONCE", 2)


async def traces_of_ann(group):
    left = await stored(group)
    return [word for word in ("Mira", "Zora", "for the", str(ANN)) if word in left]


@pytest.mark.parametrize("failing", [2, 4])
async def test_an_erasure_that_fails_half_way_says_so_and_can_be_finished(group, long_history, failing):
    asked, write, turns = await group.do(ANN, erasure.forget_me), group.database.write, itertools.count()

    async def fail_once(work):
        if next(turns) == failing:
            raise Unavailable("The disk is full.")
        return await write(work)

    group.database.write = fail_once
    with pytest.raises(Refusal, match="only partly erased"):
        await group.answer(ANN, asked, "Erase my data")
    await forget(group, ANN)
    assert await traces_of_ann(group) == []


async def test_a_long_erasure_can_be_confirmed_twice_at_once(group, long_history):
    await asyncio.gather(*(group.do(ANN, erasure.forget_me, confirmed=True) for _ in range(2)))
    assert await traces_of_ann(group) == []


async def test_a_long_erasure_leaves_the_live_board_though_a_reply_was_lost(group, long_history):
    await group.service.run(group.call(BOB), rolls.roll, pool="d6")  # and never posted
    board = (await group.step()).channel.board_message
    await group.do(ANN, erasure.forget_me, confirmed=True)
    assert (await group.step()).channel.board_message == board is not None


@pytest.mark.parametrize("then", [[], [fights.end], [fights.end, recovery.rest]])
async def test_a_passer_by_who_only_rolled_in_private_is_erased(group, then):
    await group.deal()
    await group.do(ANN, luck.burn, points=1)
    await group.do(CAT, rolls.roll, pool="d6", private=True)
    for function in then:
        await group.do(GM, function)
    await forget(group, CAT)
    assert str(CAT) not in await stored(group)


async def test_undo_gives_no_prepared_ally_back_to_an_erased_character(group):
    await group.appoint_gm()
    await group.do(GM, prepared.prepare, name="Kennel", text="Hound (ally of Mira)")
    assert '"friend":"Mira"' in await stored(group)
    await group.do(GM, prepared.forget, name="Kennel")
    await forget(group, ANN)
    await group.do(GM, undo)
    left = await stored(group)
    assert "Hound" in left
    assert "Mira" not in left


async def test_a_question_that_offered_their_character_can_still_be_answered(group):
    await group.deal()
    asked = await group.do(GM, gms.set_gm, user=GM, name="Gwen", remove=True)
    await forget(group, ANN)
    assert "Mira" not in await stored(group)
    await group.answer(GM, asked, "Pip's player")
    assert (await group.step()).table.gms == (BOB,)


async def test_a_longer_name_that_holds_theirs_is_left_alone(group):
    await group.add(BOB, "Old Mira", luck=9, class_name="halfling")
    await group.do(BOB, luck.burn, points=1, character="Old Mira", ally="Mira")
    await forget(group, ANN)
    assert "Old Mira burned 1 Luck for someone" in await stored(group)


async def test_between_fights_a_covers_going_leaves_the_player_away_until_they_are_back(group):
    await group.do(ANN, owners.away, cover=CAT)
    await forget(group, CAT)
    ((channel, told),) = await news(group)
    assert channel == HOME
    assert "Benched until the next /away: Mira" in told
    assert (await group.step()).encounter is None
    assert "Back: Mira" in said(await group.do(ANN, owners.away))


async def test_the_table_is_told_when_its_last_gm_goes_and_the_gm_is_warned(group):
    await group.do(GM, luck.award, amount=1, character="Pip")
    await group.do(GM, gms.set_gm, user=CAT, name="Cat")
    assert "no GM" not in (await group.do(CAT, erasure.forget_me)).question.text
    await forget(group, CAT)
    assert await news(group) == []
    assert "leaves 1 table with no GM" in (await group.do(GM, erasure.forget_me)).question.text
    await forget(group, GM)
    ((channel, told),) = await news(group)
    assert (channel, "has no GM now" in told) == (HOME, True)


class Evening:
    """Random play in two channels by two GMs and two players, in which every name and note is unique."""

    def __init__(self, group, rng):
        self.group, self.rng = group, rng
        self.names, self.owners = {}, {}  # by character: all that it was called, and whose it was last
        self.undos = {}  # by channel, the last

    async def play(self, steps):
        await self.group.do(GM, prepared.prepare, name="Crypt", text="Ghoul (hp 30, ac 10)", game="dcc")
        await self.group.do(GM, gms.set_gm, user=CAT, name="User4")
        for number, user in enumerate((*PEOPLE, ANN)):
            await self.group.add(user, f"Hero{number}a", class_name="halfling", luck=18, hp=9)
        await self._note_party()
        await self.group.deal(foes="Crypt")
        for number in range(steps):
            at = self.rng.choice([HOME, HOME, HOME, THREAD])
            user, function, arguments = self._whim(f"{number}b", at, await self._note_party())
            with suppress(Refusal):
                outcome = await self.group.do(user, function, at, **arguments)
                if function is undo and not outcome.question:
                    self.undos[at] = (await self.group.step(at)).channel.last_step
        await self._note_party()

    async def _note_party(self):
        party = list((await self.group.step()).party.values())
        for each in party:
            self.names.setdefault(each.id, set()).add(each.name)
            self.owners[each.id] = each.player
        return party

    def _whim(self, unique, at, party):
        rng = self.rng
        one, other = rng.choice(party), rng.choice(party)
        gm, anyone = rng.choice([GM, CAT]), rng.choice(PEOPLE)
        user = rng.choice([one.runner, one.runner, gm])
        own, note = {"character": one.name}, {"note": f"Note{user % 10}"}
        whims = [
            (anyone, rolls.roll, {"pool": "d20", "note": f"Note{anyone % 10}"}),
            (user, rolls.roll, {"pool": "d20", **own, **note}),
            (user, luck.burn, {"points": 1, "ally": other.name, **own, **note}),
            (user, luck.burn, own),
            (user, turns.act, note),
            (user, attacks.attack, {"name": one.name, "target": "Ghoul", "means": "Axe +2 (1d4)", **note}),
            (gm, attacks.attack, {"name": "Ghoul", "target": one.name, "means": "Claw +2 (1d4)"}),
            (user, seats.join, own),
            (user, characters.edit, {"sheet": Edit(name=f"Hero{unique}"), **own}),
            (gm, characters.edit, {"sheet": Edit(player=anyone), **own}),
            (anyone, characters.add, {"sheet": Edit(f"Hero{unique}", {"luck": "12", "hp": "5"})}),
            (one.player, owners.away, {"cover": anyone}),
            (gm, characters.remove if len(party) > 3 else levels.level_up, own),
            (gm, luck.award, {"amount": 1, "character": rng.choice(["party", one.name])}),
            (gm, hit_points.damage, {"name": one.name, "amount": "3"}),
            (gm, marks.mark, {"name": one.name, "what": "prone"}),
            (gm, prepared.prepare, {"name": f"Room{unique}", "text": "Rat"}),
            (gm, rng.choice([fights.deal, fights.deal, fights.end]), {}),
            (gm, undo, {}),
            (gm, undo, {}),
            (gm, redo, {"undo_step": self.undos.get(at, 0)}),
        ]
        return rng.choice(whims)


def others_characters(party, erased=()):
    """Without what must change: whose a handed-on character was, and all that a cover decides."""
    return [
        replace(each, player=0, cover=None, benched=False, is_away=False)
        for each in party.values()
        if each.id not in erased
    ]


async def check_rows_are_kept(before, after, user, erased, words):
    assert await after.rows("lots") == await before.rows("lots")
    steps = {row.id: row for row in await after.rows("journal") if row.interaction_id > 0}
    for old in await before.rows("journal"):
        theirs = [e for e in EVENTS.load(old.events) if user in e.players or erased & {*e.characters}]
        others = [e for e in EVENTS.load(old.events) if e not in theirs and f"Note{user % 10}" not in e.text]
        if old.user_id != user or others or old.snapshot:
            new = steps[old.id]
            assert (bool(new.snapshot), new.is_undone) == (bool(old.snapshot), old.is_undone)
            assert new.user_id == old.user_id or old.user_id == user
            assert set(others) <= set(EVENTS.load(new.events))
    left = {(row.id, row.kind): row for row in await after.rows("pending")}
    for old in await before.rows("pending"):
        is_about_them = any(word in old.document for word in words)
        if old.user_id == user or (
            old.kind == "roll" and CLOSED_ROLL.load(old.document).roll.character in erased
        ):
            continue
        if old.kind != "redo" and not is_about_them and not quotes_a_step(old):
            assert left[old.id, old.kind] == old
        elif old.kind != "question" or not is_about_them:
            assert left[old.id, old.kind].user_id == old.user_id


def quotes_a_step(row):
    return row.kind == "question" and "“" in QUESTION.load(row.document).text


async def go_back(group, gm, at, function, **arguments):
    """Returns whether it worked."""
    try:
        if (outcome := await group.do(gm, function, at, **arguments)).question:
            await group.answer(gm, outcome, "Undo that", at)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 8))])
async def test_after_any_evening_the_others_have_all_that_they_would_have_had(
    seed, sqlite_url, tmp_path, monkeypatch
):
    user = PEOPLE[seed % 4]
    if seed >= 4:
        monkeypatch.setattr(erasure, "_IN_ONE_GO", 0)  # as with a long history
    gm = CAT if user == GM else GM
    async with (
        aclosing(Database(sqlite_url)) as database,
        aclosing(Database(f"sqlite:///{tmp_path}/twin")) as copy,
    ):
        evening = Evening(played := Group(database, seed=str(seed)), random.Random(seed))
        await evening.play(30)
        with closing(sqlite3.connect(database.path)) as source, closing(sqlite3.connect(copy.path)) as target:
            source.backup(target)
        erased = {id_ for id_, owner in evening.owners.items() if owner == user}
        words = [str(user), f"User{user % 10}", f"Note{user % 10}"]
        words += [name for id_ in erased for name in evening.names[id_]]
        twin = Group(copy, first_id=2 * 10**18)  # where nobody is forgotten

        await forget(played, user)

        await check_rows_are_kept(twin, played, user, erased, words)
        for old in (await twin.step()).party.values():
            if old.id not in erased and old.cover != user:
                assert await played.character(old.name) == old
        moves = [(at, redo, {"undo_step": step}) for at, step in evening.undos.items()]
        for at, function, arguments in [*moves, *[(THREAD, undo, {})] * 6, *[(HOME, undo, {})] * 20]:
            now, would_be = await played.step(at), await twin.step(at)
            assert others_characters(now.party) == others_characters(would_be.party, erased)
            assert {each.player for each in now.party.values()} <= set(PEOPLE) - {user}
            assert set(now.scene.encounter.characters) <= now.party.keys()
            assert [seat.foe for seat in now.scene.foe_seats] == [s.foe for s in would_be.scene.foe_seats]
            if await go_back(twin, gm, at, function, **arguments):
                assert await go_back(played, gm, at, function, **arguments)
        everything = await stored(played)  # which holds all that was undone, for Redo
        assert [word for word in words if word in everything] == []
