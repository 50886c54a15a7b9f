"""The commands and buttons that only the other games have, tried by everyone."""

import pytest
import pytest_asyncio

from bot.games import GAMES, MOVES
from tests.cogs.rights import GM, OWNER, Table, expected
from tests.support.server import controls, running
from tests.support.whims import action_of

BOB = "bob gm"
# Mira's sheet, Pip's, the foes, and cards that put them in that order.
OPENINGS = {
    "savage-worlds": (
        "edges:Level Headed toughness:1 parry:2 attacks:Axe d12 (d4)",
        "edges:Tactician",
        "Boss (wild card, parry 2, toughness 2), Rat",
        "K♠ Q♠ 9♦ 5♣ 4♣ 3♣",
    ),
    "dragonbane": ("edges:Lightning Fast, Veteran hp:9", "", "Goblin", "1 2 3"),
    "year-zero": ("", "", "Raider, Wolf", "1 2 3 4"),
    "any": ("", "", "Thug", "K♠ Q♠ 9♦"),
}
_WOUND, _SHAKE = "/damage who:Mira amount:9", "/mark who:Mira what:Shaken"
_TRAIT, _MISS = "/roll dice:s8 character:Mira", "/attack who:Mira target:Boss vs:50"
_HIT, _NO_TOUGHNESS = "/attack who:Mira target:Boss vs:4", "/damage who:Rat amount:9"
_FAILED_SOAK = ["/character edit character:Mira sheet:Vigor d4", _WOUND, "/benny spend for:soak"]
_DICE = {_HIT: [5, 2, 1], _FAILED_SOAK[-1]: [2, 3]}
# What Ann has typed; then a command, or a button's action; and who may.
CASES = {
    "savage-worlds": [
        ([], "/hold who:Mira", OWNER),
        ([], "/hold", OWNER),
        ([], "/benny award amount:1 character:Mira", GM),
        ([], "/benny award amount:1 character:gm", GM),
        ([], "/benny spend character:Mira", OWNER),
        ([], "/benny spend character:Boss", GM),
        ([], "/benny spend for:card character:Mira", OWNER),
        ([], "/benny spend for:card character:Boss", GM),
        ([], "/character edit character:Mira bennies:9", OWNER),
        ([], "/foe edit who:Boss parry:9", GM),
        ([], "hold", OWNER),
        ([], "other-card", OWNER),
        ([], "tactics", BOB),
        ([], "benny-card", "ann bob gm"),  # each for a seat of their own
        (["/benny spend"], "/table refresh", GM),
        (["/hold"], "/hold who:Mira", OWNER),
        (["/hold"], "act-now", OWNER),
        (["/hold"], "act-next", OWNER),
        ([_TRAIT], "benny-roll", OWNER),
        ([_TRAIT], "/benny spend for:reroll character:Mira", OWNER),
        ([_MISS], "benny-attack", OWNER),
        ([_HIT], "benny-raise", OWNER),
        ([_WOUND], "soak", OWNER),
        (_FAILED_SOAK, "soak-again", OWNER),
        ([_NO_TOUGHNESS], "owed", GM),
        ([_NO_TOUGHNESS], "hc:toughness:0:0", GM),
        ([_WOUND], "/benny spend for:soak character:Mira", OWNER),
        ([_SHAKE], "unshake", OWNER),
        ([_SHAKE], "spirit", OWNER),
        ([_SHAKE], "/benny spend for:unshake character:Mira", OWNER),
    ],
    "dragonbane": [
        ([], "/swap who:Mira with:Pip", OWNER),
        ([], "swap", OWNER),
        ([], "lightning-fast", OWNER),
        ([], "react", BOB),
        (["/act"], "veteran", OWNER),
        (["/roll dice:1"], "push", OWNER),
        ([], "/damage who:Mira amount:2 ignore-armor:True", OWNER),
    ],
    "year-zero": [
        ([], "/swap who:Mira with:Pip", OWNER),
        ([], "/swap who:Raider with:Wolf", GM),
        ([], "swap", "ann bob gm"),  # each for a seat of their own
        (["/swap with:Pip"], "swap-yes", BOB),
        (["/swap with:Pip"], "swap-no", "ann bob gm"),  # she may take it back
        (["/roll dice:5d6"], "push", OWNER),
    ],
    "any": [([], "hc:house-rules", GM), ([], "spend-point", "ann bob gm")],
}


async def dealt(server, game):
    table, (mira, pip, foes, cards) = Table(server), OPENINGS[game]
    await table.start_abroad(game)
    await server.type(server.gm, f"/table setup game:{game}")
    await server.type(server.gm, "/table rules pictures:off points:Grit 3")
    await server.type(server.ann, f"/character add name:Mira {mira}".strip())
    await server.type(server.bob, f"/character add name:Pip {pip}".strip())
    server.chance.stack(cards)
    await server.type(server.gm, f"/deal foes:{foes}")
    return table


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def table(request, new_sqlite_url):
    async with running(new_sqlite_url()) as server:
        table = await dealt(server, request.param)
        table.save("opening")
        yield table


@pytest.mark.slow
@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize(
    ("table", "lines", "deed", "names"),
    [(game, *case) for game, cases in CASES.items() for case in cases],
    indirect=["table"],
    scope="module",
)
async def test_who_may(table, lines, deed, names):
    server = table.server
    table.restore("opening")
    seen = await server.type(server.gm, "/board")
    for line in lines:
        server.chance.stack(dice=_DICE.get(line, ()))
        seen = await server.type(server.ann, line)
    table.save()
    shown = [*seen.updated, *seen.messages, (await server.send_id(server.gm, "hc:more:0")).last]
    offered = {action_of(c): c["custom_id"] for m in shown for c in controls(m)}

    def attempt(person, channel=None):
        if deed.startswith("/"):
            return server.type(person, deed, channel)
        return server.send_id(person, deed if ":" in deed else offered[deed], channel)

    assert await table.who_may(attempt) == expected(names)
    await table.check_outsider(attempt)


def test_every_move_that_both_lacks_is_tried():
    tried = {deed for cases in CASES.values() for _, deed, _ in cases}
    assert MOVES.keys() - GAMES["both"].moves.keys() <= tried
