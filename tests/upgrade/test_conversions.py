"""What the saved tables happen not to hold: awkward text on a sheet, stale flags, and too many rolls."""

import json
import sqlite3
from contextlib import aclosing, closing

import pytest

from bot.games import apply_edit
from bot.games.dcc import DCC
from bot.games.savage_worlds.sheet import SeatNotes, Wounding
from bot.rules.game import verdicts
from bot.rules.game.edits import Edit
from bot.rules.model.characters import Character
from bot.service.commands.rolls import lone_rolls
from bot.service.commands.table import erasure
from bot.service.outcome import Unknown
from bot.storage import channels, documents, pending
from bot.storage.database import Database
from bot.storage.migrate import migrate
from migrations import fourth_release_documents as converting
from tests.support.group import Group
from tests.upgrade.replay import write_database

BLANK = {"id": 1, "player": 7, "name": "Mira"}
PASSER_BY = 900_000_000_000_000_077
MADE = 2 * 10**9
D20 = {"parts": [{"term": {"count": 1, "sides": 20}, "kept": [9]}]}


def converted(**old):
    return documents.CHARACTER.load(json.dumps(converting.character(BLANK | old)))


def typed(values):
    return apply_edit(Character(**BLANK, counters={"hero points": 3}), Edit(values=values), None)


@pytest.mark.parametrize(
    "traits",
    [
        {},
        {"strength": "0/13", "stamina": "9/9", "fortitude": "+0", "reflex": "-2", "sheet_luck": "0/12"},
        {"action_dice": "d20", "crit_die": "2d20+2", "crit_table": "III", "threat_range": "19"},
        {"spell_check": "d16-1", "spells": "Sleep 1, Ward Portal, Patron Bond [King, of Elfland] 2"},
        {"spell_check": "+0", "bonuses": "Find Trap -1, Backstab d16+2, Cast From Scroll d14"},
        {"parry": "5", "toughness": "8", "toughness_armor": "0", "armor": "2"},
        {"strength_die": "d12+2", "fighting": "d4-2", "vigor": "12+1", "spirit": "6"},
        {"savage_attacks": ".38 Special d6-1 ranged (2d6+1, AP 1), Big d6 Axe d8 (d8+d6)"},
        {"edges": "Quick, Level Headed", "other_edges": "Arcane Background (Magic, weird), Rock and Roll"},
        {"special_abilities": "Hardy", "talents": "Draw Two", "other_heroic_abilities": "Odd (one, Two"},
        {"lasting_marks": "Sleep lost (until rest), disapproval 0 (until rest), a, (b) (until cured)"},
        {"lasting_marks": "burning (until cured, 1d4+1 damage to Kung-Fu, loses turns)"},
    ],
)
def test_a_sheet_converts_to_what_typing_it_in_makes(traits):
    assert converted(traits=traits) == typed(traits)


def test_a_state_of_savage_worlds_is_still_one():
    old = converted(traits={"lasting_marks": "stunned (until cured), Stunning (until cured)"})
    assert [mark.condition for mark in old.marks] == ["Stunned", ""]


def test_a_zero_is_kept():
    old = converted(level=0, ac=0, luck=0, base_luck=0, hero_points=0)
    assert old == typed({"level": "0", "ac": "0", "luck": "0", "hero points": "0"})


@pytest.mark.parametrize(
    ("agility", "hurt", "score"),
    [(9, "9/12", "9/12"), (1, "0/12", "0/12"), (14, "9/12", "14"), (10, "9/12", "10")],
)
def test_a_hurt_agility_counts_only_while_it_agrees_with_the_score(agility, hurt, score):
    assert converted(agility=agility, traits={"hurt_agility": hurt}) == typed({"agility": score})


def test_release_2s_wounds_can_be_soaked_only_from_this_round_and_the_last():
    flags = {"soak 3 1 0": 1, "soak 2 1 0": 2, "beyond 1": 1, "soak 1 2 0": 1, "beyond 2": 1}
    old = {"deck": {"cards": []}, "round": 3, "seats": [{"id": 1, "characters": [1, 2], "flags": flags}]}
    (seat,) = documents.ENCOUNTER.load(json.dumps(converting.play(old, []).encounter)).seats
    assert seat.state == SeatNotes(woundings={1: (Wounding(2, 2), Wounding(3, 1))}, beyond={1: 1})


@pytest.mark.parametrize(
    ("moment", "offers"),
    [({}, [(7, 2)]), ({"has_begun": True}, []), ({"has_begun": True, "is_round_over": True}, [(7, 2)])],
)
def test_release_2s_offer_to_swap_stands_only_between_rounds(moment, offers):
    seats = [
        {"id": 1, "characters": [1], "card": [7, ""]},
        {"id": 2, "characters": [2], "card": [2, ""], "flags": {"asked by": 1}},
    ]
    owed = converting.play({"deck": {"cards": []}, "round": 1, "seats": seats, **moment}, []).owed
    assert [(each.offered, each.wanted) for each in documents.OWED.load(json.dumps(owed))] == offers


class OldTable:
    """A fight in a saved database of release 3, to which a test adds rows before the upgrade."""

    def __init__(self, folder):
        self.file = write_database("release_3/in_play", folder)
        with closing(sqlite3.connect(self.file)) as connection, connection:
            connection.execute("DELETE FROM pending")
            self.id, self.guild, self.turn, self.player = connection.execute(
                "SELECT tables.id, guild_id, turn, player_id FROM tables "
                "JOIN channels ON channels.id = tables.id JOIN characters ON characters.table_id = tables.id "
                "WHERE encounter IS NOT NULL"
            ).fetchone()

    def add_pending(self, kind, documents_by_id, *, has_table=True, maker=None):
        place = (self.id if has_table else None, self.guild, self.id, maker or self.player)
        rows = [
            (id_, kind, *place, MADE + id_ + pending.LIFETIME, json.dumps(each))
            for id_, each in documents_by_id.items()
        ]
        with closing(sqlite3.connect(self.file)) as connection, connection:
            connection.executemany("INSERT INTO pending VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


@pytest.fixture
async def old(tmp_path):
    table = OldTable(tmp_path)
    async with aclosing(Database(f"sqlite:///{table.file}")) as table.database:
        yield table


async def test_the_newest_rolls_of_this_turn_stay_open_and_the_rest_are_kept_closed(old):
    roll = {"player": 5, "character": None, "throw": D20}
    old.add_pending("roll", dict.fromkeys(range(1, 52), roll | {"turn": old.turn}))
    old.add_pending("roll", {52: roll, 53: roll | {"turn": old.turn - 1}})
    old.add_pending("roll", {54: roll}, has_table=False)
    await migrate(old.database)

    found = await old.database.read(lambda connection: channels.find(connection, old.guild, old.id, None, 0))
    lone = {each.step: each.at for each in found.channel.rolls if each.key == "lone"}
    assert lone == {**{id_: MADE + id_ for id_ in range(3, 52)}, 52: 0}  # release 1's knows no turn
    assert found.channel.rolled_at == MADE + 52
    rows = await Group(old.database).rows("pending")
    closed = {row.id: (row.user_id, documents.CLOSED_ROLL.load(row.document).is_closed) for row in rows}
    assert closed == dict.fromkeys((1, 2, 53), (5, True))


async def test_a_gms_secret_roll_stays_hidden_from_the_characters_player(old):
    roll = {"player": old.player, "character": 1, "throw": D20, "turn": old.turn}
    old.add_pending("roll", {1: roll | {"private": True}})
    old.add_pending("roll", {2: roll | {"private": True}, 3: roll}, maker=PASSER_BY)
    with closing(sqlite3.connect(old.file)) as connection, connection:
        connection.execute("UPDATE tables SET gms = ?", [f"[{PASSER_BY}]"])
    await migrate(old.database)
    group = Group(old.database, first_id=2 * 10**18)
    seen = await group.service.look(
        group.call(old.player, old.id, old.guild),
        lambda step: [lone_rolls.fresh_rolls(step), list(lone_rolls.recent_rolls(step, old.player))],
    )
    assert [[each.step for each in rolls if each.key == "lone"] for rolls in seen] == [[1, 3], [3, 1]]


async def test_a_passer_bys_private_roll_can_still_be_erased(old):
    roll = {"player": PASSER_BY, "character": None, "throw": D20, "turn": old.turn, "private": True}
    old.add_pending("roll", {1: roll}, maker=PASSER_BY)
    await migrate(old.database)
    group = Group(old.database, first_id=2 * 10**18)
    assert str(PASSER_BY) in str(await group.rows("channels"))
    await group.do(PASSER_BY, erasure.forget_me, old.id, old.guild, confirmed=True)
    assert str(PASSER_BY) not in str(await group.rows("channels"))


@pytest.mark.parametrize(("label", "damage"), [("Crit", 0), ("Fumble", 0), ("fire", 5)])
def test_a_crit_roll_still_deals_no_damage(label, damage):
    throw = {"parts": [{"term": {"count": 1, "sides": 8, "label": label}, "kept": [5]}]}
    kept = converting.KeptRoll(1, {"player": 5, "character": 1, "throw": throw}, 0, False, False, False)
    lone = documents.CLOSED_ROLL.load(json.dumps(converting.lone_roll(kept)))
    assert verdicts.amount(lone.roll, DCC)[0] == damage


@pytest.mark.parametrize("is_undone", [True, False])
async def test_the_sets_that_an_import_replaced_are_kept_only_while_it_stands(old, is_undone):
    old.add_pending("lots", {1: [["Crypt", []]]})
    with closing(sqlite3.connect(old.file)) as connection, connection:
        connection.execute("UPDATE journal SET interaction_id = 1, is_undone = ? WHERE id = 1", [is_undone])
    await migrate(old.database)
    assert bool(await Group(old.database).rows("pending")) != is_undone


async def test_an_open_question_lapses_and_its_answer_brings_the_board(old):
    old.add_pending("question", {1: {"text": "Who?", "answers": [], "command": "turns.act"}})
    await migrate(old.database)
    group = Group(old.database, first_id=2 * 10**18)
    outcome = await group.service.answer(group.call(old.player, old.id, old.guild), 1, "0")
    assert isinstance(outcome.refusal, Unknown)
    assert outcome.board


async def test_someone_with_a_lapsed_question_can_be_forgotten(old):
    old.add_pending("question", {1: {"text": "Who?", "answers": [], "command": "turns.act"}})
    await migrate(old.database)
    group = Group(old.database, first_id=2 * 10**18)
    await group.do(old.player, erasure.forget_me, old.id, old.guild, confirmed=True)
    assert not await group.rows("pending")
    assert old.player not in {row.player_id for row in await group.rows("characters")}
