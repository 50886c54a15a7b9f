"""Dice, sheets and stat blocks reach the table as people type them. The readers' own tests go wider."""

import pytest

from tests.support.server import labels

NEWT = "Silt newt: Init +1; Atk nip +2 melee (1d6); AC 13; HD 3d8 14hp; MV 20’; AL N."


@pytest.mark.parametrize(
    ("typed", "faces", "said"),
    [
        ("d20+2 bite", [9], "Mira rolled 11 · 1d20 (9) + 2 “bite”"),
        ("4d6dl1", [1, 4, 5, 6], "rolled 15"),
        ("+d20", [3, 17], "rolled 17"),
        ("d20+1d", [23], "d24"),
        (
            "3x2d6 # *stats*",
            [1, 1, 2, 2, 3, 3],
            "rolled 3 times: “*stats*”\n2 · 2d6 (1, 1)\n4 · 2d6 (2, 2)\n6 · 2d6",
        ),
    ],
)
async def test_a_roll_says_how_it_was_taken(both, typed, faces, said):
    both.chance.stack(dice=faces)
    assert said in (await both.type(both.ann, "/roll", dice=typed)).public
    assert both.chance.is_used_up


@pytest.mark.parametrize(
    ("typed", "said"), [("d20+2 d8", "2d8"), ("cool + rodeo clwn", "Rodeo Clown"), ("d8 cool", "+")]
)
async def test_a_roll_that_could_drop_or_gain_a_die_is_refused(both, typed, said):
    seen = await both.type(both.bob, "/roll", dice=typed)
    assert (seen.public, said in seen.private) == ("", True)


async def test_the_most_repeats_fit_one_message_and_take_no_luck(dcc):
    seen = await dcc.type(dcc.ann, "/roll", dice=f"20x20d1000 # {'_' * 150}", note="*" * 200)
    assert (len(seen.messages), seen.public.count("20d1000")) == (1, 20)
    assert "The roll" not in (await dcc.type(dcc.ann, "/burn-luck points:1")).public


async def test_an_import_names_what_it_defaulted(server):
    await server.type(server.gm, "/table setup game:dcc")
    sheets = "Name: Kit\nClass: Thief\nLevel 3\nAgility 15\nLuck 12\n\nName: O'Hara\nLuck 9 (+0)\nHP 4"
    seen = await server.paste(server.ann, sheets)
    assert "Added Kit: level 3 Thief, Agility 15, Luck 12." in seen.public
    for assumed in ("HP is not set: Kit.", "level 1: O'Hara.", "Agility 10: O'Hara."):
        assert f"Not given, so {assumed}" in seen.private
    assert "O'Hara burned" in (await server.type(server.ann, "/burn-luck points:1 character:O’Hara")).public


@pytest.mark.parametrize("way", ["/deal", "/foe add", "form", "file"])
async def test_every_place_that_takes_foes_takes_the_same_text(server, way):
    await server.type(server.gm, "/table setup game:dcc")
    text = f"{NEWT}\nWolf (hp 5)\nBats x3 (hp 1d4)"
    server.chance.stack(dice=[1, 4, 2])
    if way == "form":
        seen = await server.fill(server.gm, await server.type(server.gm, "/foe import"), {"Foes": text})
    elif way == "file":
        seen = await server.type(server.gm, "/foe import", file=("foes.txt", text.encode()))
    else:
        seen = await server.type(server.gm, way, foes=text.replace("\n", " "))
    newt, wolf, bats = [line for line in seen.private.splitlines() if " · HP " in line]
    assert ("14/14" in newt, "HP 5/5" in wolf, "HP 1/1, 4/4, 2/2" in bats) == (True, True, True)
    assert "Silt newt" in seen.public
    assert "Undo" in labels(server.board())


@pytest.mark.parametrize("line", ["/deal", "/foe add"])
async def test_a_command_with_a_foes_numbers_in_it_is_answered_privately_first(server, line):
    await server.type(server.gm, "/table setup game:dcc")
    server.accepts_previews = False
    for foes in (NEWT, "Ogre (hp 22)"):
        assert (await server.type(server.gm, line, foes=foes)).result.ephemeral
    await server.type(server.gm, "/end")
    assert not (await server.type(server.gm, line, foes="Orcs x3")).result.ephemeral


@pytest.mark.slow
@pytest.mark.parametrize("command", ["/foe import", "/foe prepare name:Cellar"])
async def test_a_strangers_file_of_foes_is_refused_before_it_is_read(server, command):
    await server.type(server.gm, "/table setup game:dcc")
    unreadable = ("foes.txt", b"Orcs x999")
    assert "Only a GM" in (await server.type(server.ann, command, file=unreadable)).private
    assert "1 to 100" in (await server.type(server.gm, command, file=unreadable)).private
