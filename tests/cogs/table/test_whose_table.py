"""Who runs a table, and how a party gets to its players."""

import pytest

from tests.support.server import labels, text_of

PARTY = "Name,Class,Level,Luck\nMira,thief,3,12\nPip,halfling,2,10\nBrom,warrior,1,9\n"


async def gms(server):
    return (await server.stored("tables"))[0][0].gms


async def test_with_no_gm_erasing_takes_owning_it_all_or_manage_server(server):
    await server.paste(server.ann, PARTY)
    assert "Manage Server" in (await server.type(server.bob, "/table delete")).private
    asked = await server.type(server.ann, "/table delete")
    await server.type(server.bob, "/character add name:Tom")
    assert "Manage Server" in (await server.press(server.ann, "Erase the table", asked.last)).private
    assert await gms(server) == "[]"
    admin = server.member("admin", manages_server=True)
    erased = await server.press(admin, "Erase the table", (await server.type(admin, "/table delete")).last)
    assert "erased this table" in erased.public


async def test_the_last_gm_names_a_successor_and_can_take_it_back(dcc):
    asked = await dcc.type(dcc.gm, "/table gm user:@gm remove:True")
    assert labels(asked.last) == ["Mira's player", "Pip's player", "Nobody", "Cancel"]
    seen = await dcc.press(dcc.gm, "Pip's player", asked.last)
    assert (f"{dcc.bob.mention} is now a GM." in seen.messages[-1].content, seen.pinged) == (True, [])
    assert await gms(dcc) == f"[{dcc.bob.id}]"
    await dcc.type(dcc.gm, "/undo")
    assert await gms(dcc) == f"[{dcc.gm.id}]"


@pytest.mark.parametrize(
    "line", ["/foe list", "/table delete", "/character remove character:dead player:@bob"]
)
async def test_looking_or_erasing_makes_nobody_gm(dcc, line):
    await dcc.press(dcc.gm, "Nobody", (await dcc.type(dcc.gm, "/table gm user:@gm remove:True")).last)
    seen = await dcc.type(dcc.ann, line)
    assert ("GM" in seen.private, "13" in seen.private) == (True, False)
    assert set(labels(seen.last)) <= {"Become the GM"}
    assert await gms(dcc) == "[]"


@pytest.fixture
async def imported(server):
    await server.type(server.gm, "/deal game:dcc")
    return await server.paste(server.gm, PARTY)


async def test_a_player_takes_a_character_only_once_it_is_offered(server, imported):
    form = await server.press(server.ann, "Join")
    refused = await server.fill(server.ann, form, {"Name": "Mira"})
    assert "offer them" in refused.private
    offered = await server.press(server.gm, "Offer them to the players", imported.last)
    assert "Anyone may take Mira, Pip and Brom." in offered.public

    form = await server.press(server.ann, "Back to the form", refused.last)
    assert f"Mira is now played by {server.ann.mention}." in (await server.fill(server.ann, form)).public
    asked = await server.press(server.bob, "Join")
    assert labels(asked.last) == ["Pip", "Brom", "Make my own"]
    late = await server.press(server.member("cal"), "Take a character", offered.last)
    await server.press(server.bob, "Pip", asked.last)
    assert "no longer on offer" in (await server.press(server.people["cal"], "Pip", late.last)).private
    assert "Pip burned" in (await server.type(server.bob, "/burn-luck points:1")).public


async def test_a_gm_hands_several_out_at_once_and_withdraws_an_offer(server, imported):
    await server.type(server.gm, "/table rules cards:per player")
    form = await server.press(server.gm, "Hand them out", imported.last)
    given = await server.fill(server.gm, form, {"Characters": ["Mira", "Brom"], "To": [server.ann]})
    assert given.public.count(f"is now played by {server.ann.mention}") == 2
    assert labels(imported.last) == ["Hand out more"]
    assert "'s · 2 standing\n– Pip" in text_of(server.board())

    for chosen, said in ((["Pip"], "Anyone may take Pip."), ([], "No longer on offer: Pip.")):
        page = await server.type(server.gm, "/character list")
        form = await server.press(server.gm, "Offer to the players", page.last)
        assert said in (await server.fill(server.gm, form, {"Anyone": chosen})).public


async def test_forget_me_lists_the_characters_that_would_go(server, imported):
    assert "your 3 characters: Mira, Pip and Brom" in (await server.type(server.gm, "/forget-me")).private
