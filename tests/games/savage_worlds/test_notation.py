"""Savage Worlds' rolls, as SavageBot writes them and as people type them."""

import pytest

from tests.cogs.armed import rolled

READ = [
    ("s8 t6", [5, 2], "5 vs 6: failure"),
    ("s8 vs 6", [6, 2], "6 vs 6: success"),
    ("S8+1 TN 6", [5, 2], "6 vs 6: success"),
    ("s8 - 2 t6 Notice", [7, 2], "5 vs 6: failure"),
    ("s8 Notice vs 6", [5, 2], "5 vs 6: failure"),
    ("s8 vs fear", [5, 2], "5 vs 4: success"),
    ("s8 w10", [2, 9], "9 vs 4: success with 1 raise"),
    ("s12tr6", [12, 1, 2], "13 vs 6: success with 1 raise"),
    ("s8r2t6", [8, 2, 2], "10 vs 6: success with 2 raises"),
    ("s8+d6", [3, 2, 6], "9 vs 4: success with 1 raise"),
    ("e8t5+d6!", [2, 6, 1], "9 vs 5: success with 1 raise"),
    ("2d8t7", [8, 8], "16 vs Toughness 7: Shaken and 2 Wounds"),
    ("2d6!t7r3", [5, 5], "10 vs Toughness 7: Shaken and 1 Wound"),
    ("2d6+1 t7 axe", [3, 3], "7 vs Toughness 7: Shaken"),
    ("d8!+d6! vs 7", [3, 3], "6 vs Toughness 7: no effect"),
    ("2xd6!t4", [3, 4], "3 vs Toughness 4: no effect"),
    ("2d6 trap", [3, 4], "rolled 7 ·"),
]


async def test_targets_raises_and_bonuses_are_read_in_any_order(deal):
    server = await deal()
    for typed, dice, said in READ:
        assert said in (await rolled(server, server.ann, f"/roll dice:{typed}", *dice)).public, typed
    for typed in ("s8t6t7", "s8 6", "s8*2", "s8r0", "s8 vs Baron", "2d6t7*2"):
        seen = await server.type(server.ann, f"/roll dice:{typed}")
        assert (bool(seen.private), seen.public) == (True, ""), typed


@pytest.mark.parametrize(("typed", "total"), [("d8!+d6!", 8), ("2d6!t6", 8), ("2d6", 6)])
async def test_a_joker_adds_to_damage_but_not_to_plain_dice(deal, typed, total):
    server = await deal(cards="Joker 9♦ 4♣")
    assert f"rolled {total} " in (await rolled(server, server.ann, f"/roll dice:{typed}", 3, 3)).public
    assert "rolled 6 " in (await rolled(server, server.bob, f"/roll dice:{typed}", 3, 3)).public


async def test_a_trait_on_the_sheet_is_rolled_by_name(deal):
    server = await deal(brom="sheet:Vigor d8, Fighting d12+1, Strength d6")
    for typed, dice, said in [
        ("vigor", [7, 2], "7 vs 4: success"),
        ("Fighting -2 vs 8 # a feint", [10, 2], "9 vs 8: success"),
        ("Strength d6", [5], "rolled 5"),
    ]:
        assert said in (await rolled(server, server.ann, f"/roll dice:{typed}", *dice)).public, typed
    assert server.chance.sizes[-5:] == [8, 6, 12, 6, 6]
    assert "Brom's sheet has no Spirit" in (await server.type(server.ann, "/roll dice:spirit")).private
    assert not (await server.type(server.ann, "/roll dice:strength+d6")).public, "that is damage"
