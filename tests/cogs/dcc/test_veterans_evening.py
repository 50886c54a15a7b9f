"""An evening at level 3, with nothing typed as a command but the imports, /deal and /rest."""

from tests.cogs.armed import chosen, newest, tap
from tests.cogs.dcc.veterans import CULTISTS, DRAKE, sheet_of, with_sheets
from tests.support import peek, quiet
from tests.support.server import blue, is_private, labels


async def test_an_evening_by_taps(server):
    gm = (await with_sheets(server)).gm

    async def play(person, label, values=None, dice=()):
        seen = await tap(server, person, label, values, dice)
        assert seen.public, seen.private
        assert server.chance.is_used_up
        quiet.check_buttons(server.newest())
        return seen.public

    def posted():
        return sum(not is_private(message) for message in server.messages())

    server.chance.stack("8♣ 4♣ 7♣ 6♣ 9♣ 10♣ 5♣")
    await server.type(gm, "/deal", foes=f"{DRAKE}\n{CULTISTS}")

    # The Drake breathes on all five, and Pip's Luck gets Zed out of the worst of it.
    before = posted()
    form = await server.press(gm, "Special attack")
    assert (len(chosen(form, "Who")), chosen(form, "Save")) == (5, ["Reflex, for half damage"])
    server.chance.stack(dice=[2, 3, 4, 5, 17, 15, 16, 11])
    breath = await server.fill(gm, form)
    assert "Zed fails (12)" in breath.public
    assert set(breath.pinged) == {server.brom.id, server.pip.id, server.zed.id}
    await server.press(server.pip, "Burn Luck", server.newest())
    assert "Zed saves" in await play(server.pip, "Pip for Zed: 2 short")
    applied = await play(gm, "Apply")
    assert "HP 24 → 15/24" in applied
    assert "HP 12 → 8/12" in applied
    assert posted() - before == 3

    # Its second action is a poisoned bite, which ends its turn.
    assert "plus poison" in await play(gm, "Attack", {"Target": "Mira"}, [12, 3])
    assert blue(server.newest()) == ["Save"]
    assert "Mira fails" in await play(gm, "Save", dice=[2, 3])
    assert "Stamina 10 → 8/10, Fortitude +1 → +0" in await play(gm, "Apply")

    # Zed's spellburned Sleep fails, Luck saves it, and the foes save against it.
    assert blue(server.newest()) == ["Cast"]
    assert "lost" in await play(server.zed, "Cast", {"Spell": "Sleep", "Spellburn Strength": "2"}, [4])
    assert "not lost" in await play(server.zed, "Burn Luck", {"Points": "1"})
    assert blue(server.newest()) == ["Save"]
    slept = await play(server.zed, "Save", {"Who": "All Cultists"}, [5, 13])
    assert "DC 12" in slept
    assert "Cultists #1 marked: asleep" in slept
    await play(server.zed, "End turn")

    # Brom's 19 is a crit.
    assert "11 on table III" in await play(server.brom, "Attack", {"Target": "Drake"}, [19, 4, 6, 9])
    assert "7 more damage" in await play(server.brom, "Extra damage", {"Extra": "1d8"}, [7])
    await play(server.brom, "End turn")

    # Pip attacks with both weapons, and Oda lays on hands.
    both = await play(server.pip, "Attack", {"Target": "Drake"}, [15, 6, 14, 4])
    assert "with Short sword" in both
    assert "with Dagger" in both
    assert "Attack" not in labels(server.newest())
    await play(server.pip, "End turn")
    await play(server.oda, "Cast", {"Spell": "Lay on hands"}, [10])
    assert "HP 7 → 13/14" in await play(server.oda, "Heal", {"Hit points": "2d6"}, [2, 4])
    for person in (server.oda, gm, server.mira):
        await play(person, "End turn")
    await play(gm, "End fight")

    # Beyond the lair, a trap is found and a door forced.
    assert "17 vs 15: success" in await play(
        server.mira, "Roll", {"Roll": "Find Trap", "Against": "15"}, [13]
    )
    assert "rolled 16" in await play(server.brom, "Roll", {"Roll": "Strength"}, [14])
    assert chosen(await server.press(server.mira, "Roll", newest(server, "Roll")), "Roll") == ["Find Trap"]

    await server.type(gm, "/rest")
    zed, mira = await sheet_of(server, "Zed"), await sheet_of(server, "Mira")
    assert (peek.dcc(zed).score("Strength"), peek.luck(zed), list(zed.marks)) == ((12, 13), 9, [])
    assert (peek.dcc(mira).score("Stamina"), peek.dcc(mira).saves.get("Fort")) == ((9, 10), 1)
    assert peek.luck(await sheet_of(server, "Pip")) == 14
