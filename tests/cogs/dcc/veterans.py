"""A level-3 party with full sheets, each imported by its own player."""

import pytest

SHEETS = {
    "Brom": "Class: warrior\nStrength: 16\nAgility: 9\nStamina: 13\nLuck: 16\nHP: 24\nAC: 15\n"
    "Fort: +3; Ref: +1; Will: +1\nCrit: d14/III\nFumble: d12\nAttacks: Longsword d5+2 (1d8+2+deed)",
    "Mira": "Class: thief\nStrength: 9\nAgility: 13\nStamina: 10\nLuck: 12\nHP: 14\nAC: 13\nLuck die: d4\n"
    "Fort: +1; Ref: +2; Will: +1\nCrit: d14/II\nAttacks: Dagger +2 (1d4)\nFind Trap: +4",
    "Pip": "Class: halfling\nStrength: 8\nAgility: 15\nStamina: 11\nLuck: 14\nHP: 13\nAC: 12\n"
    "Fort: +1; Ref: +3; Will: +2\nCrit: d10/III\nAttacks: Short sword d16+1 (1d6), Dagger d16+1 (1d4)",
    "Oda": "Class: cleric\nStrength: 12\nAgility: 10\nPersonality: 15\nLuck: 13\nHP: 19\nAC: 14\n"
    "Fort: +1; Ref: +1; Will: +3\nAttacks: Mace +2 (1d6)\nSpell check: +4\nSpells: Blessing 1",
    "Zed": "Class: wizard\nStrength: 13\nAgility: 11\nStamina: 9\nLuck: 10\nHP: 12\nAC: 10\n"
    "Fort: +1; Ref: +1; Will: +2\nAttacks: Staff +1 (1d4)\nSpell check: +5\nSpells: Sleep 1, Scorching Ray 2",
}
DRAKE = (
    "Drake: Init +1; Atk bite +6 melee (1d6 plus poison) or fiery breath (3d6); AC 15; HD 6d8; hp 40; "
    "Act 2d20; SP breath (DC 14 Ref save for half), poison (DC 12 Fort save or 1d4 Stamina); "
    "SV Fort +7, Ref +6, Will +4."
)
CULTISTS = "Cultists (2): Init +0; Atk knife +1 melee (1d4); AC 11; hp 5 each; SV Fort +0, Ref +0, Will -1."


@pytest.fixture
async def party(server):
    await server.type(server.gm, "/table setup game:dcc")
    await server.type(server.gm, "/table rules pictures:off")
    return await with_sheets(server)


async def with_sheets(server):
    """The players are attributes of the server, named as their characters in lower case."""
    for name, sheet in SHEETS.items():
        setattr(server, name.lower(), player := server.member(name.lower()))
        added = await server.type(player, "/character add", name=name, sheet=f"Level: 3\n{sheet}")
        assert added.public, added.private
    return server


async def fighting(server, first="Zed", foes=f"{DRAKE}\n{CULTISTS}"):
    """With cards that move no Luck."""
    cards = iter(["9♣", "8♣", "7♣", "6♣", "5♣", "4♣"])
    server.chance.stack(" ".join("10♣" if name == first else next(cards) for name in (*SHEETS, "Drake", "")))
    return await server.type(server.gm, "/deal", foes=foes)


async def sheet_of(server, name):
    return next(each for each in (await server.step()).party.values() if each.name == name)
