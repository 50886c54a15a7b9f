"""Foes prepared under a name, which nothing gives away until they come in."""

import json

import pytest

from bot.service.commands.foes import prepared
from tests.cogs.armed import tap
from tests.support.server import text_of


@pytest.fixture
async def crypt(dcc):
    before = await dcc.stored()
    seen = await dcc.type(dcc.gm, "/foe prepare name:The crypt foes:Ghouls x2 (ac 12, hp 9), Wight (cards 2)")
    assert (seen.public, seen.result.ephemeral, await dcc.stored()) == ("", True, before)
    return dcc


async def export(server, person):
    return server.file((await server.type(person, "/table export")).last)


async def test_a_player_can_find_no_trace_of_them(crypt):
    assert await crypt.suggested(crypt.gm, "deal", "foes", "cr") == ["The crypt"]
    assert await crypt.suggested(crypt.ann, "foe add", "foes") == []
    assert b"Ghoul" not in await export(crypt, crypt.ann)
    for line in ("/foe add foes:The crypt", "/foe forget name:The crypt", "/foe forget name:Other"):
        assert (await crypt.type(crypt.ann, line)).private.startswith("Only a GM")


async def test_a_sets_name_in_a_list_brings_its_foes_and_stays_unseen(crypt):
    seen = await crypt.type(crypt.gm, "/foe add foes:Rat, the crypt")
    assert "New foes: Rat, Ghouls ×2 and Wight." in seen.public
    assert (seen.result.ephemeral, "crypt" in seen.public) == (True, False)


@pytest.mark.parametrize("way", ["typed", "picked"])
async def test_they_come_in_with_one_pick_after_a_restart(crypt, way):
    await crypt.restart()
    if way == "typed":
        seen = await crypt.type(crypt.gm, "/foe add foes:the CRYPT")
        assert seen.result.ephemeral
    else:
        await crypt.press(crypt.gm, "Foes")
        seen = await tap(crypt, crypt.gm, "Add", {"Prepared": "The crypt"})
    assert "New foes: Ghouls ×2 and Wight." in seen.public
    assert "crypt" not in seen.public
    assert crypt.board().embeds[0]["description"].count("Wight") == 2


async def test_undo_takes_a_change_to_them_back_as_quietly(crypt):
    form = await crypt.type(crypt.gm, "/foe prepare name:the crypt")
    assert "Replaced" in (await crypt.fill(crypt.gm, form, {"Foes": "Rats x9"})).private
    await crypt.type(crypt.gm, "/foe forget name:the crypt")
    for left in (b"Rats", b"Ghouls", b"Mira"):
        seen = await crypt.type(crypt.gm, "/undo")
        assert (seen.public, left in await export(crypt, crypt.gm)) == ("", True)
    assert b"prepared_foes" not in await export(crypt, crypt.gm)
    assert "Round 1" in text_of(crypt.board())


@pytest.mark.slow
async def test_a_gms_export_carries_them_to_another_table(crypt):
    data, other = await export(crypt, crypt.gm), crypt.guild.create_text_channel("other")
    assert json.loads(data)["prepared_foes"][0]["foes"][0]["ac"] == 12
    seen = await crypt.type(crypt.gm, "/character import", other, file=("table.json", data))
    assert "crypt" not in seen.public
    assert "HP 9/9, 9/9" in (await crypt.type(crypt.gm, "/deal foes:The crypt", other)).private


async def test_they_are_erased_with_their_table(crypt):
    admin = crypt.member("admin", manages_server=True)
    await crypt.press(admin, "Erase the table", (await crypt.type(admin, "/table delete")).last)
    assert "crypt" not in str(await crypt.stored("lots", "pending"))


async def test_they_stay_for_a_co_gm_when_the_gm_who_saved_them_is_erased(crypt):
    await crypt.type(crypt.gm, "/table gm user:@ann")
    await crypt.press(crypt.gm, "Erase my data", (await crypt.type(crypt.gm, "/forget-me")).last)
    assert str(crypt.gm.id) not in str(await crypt.stored("lots", "pending"))
    assert "Brought in The crypt" in (await crypt.type(crypt.ann, "/foe add foes:The crypt")).private


async def test_a_table_holds_only_so_many(crypt, monkeypatch):
    assert prepared.MAX_PREPARED >= 100
    monkeypatch.setattr(prepared, "MAX_PREPARED", 1)
    assert "/foe forget" in (await crypt.type(crypt.gm, "/foe prepare name:Hall foes:Rat")).private
    assert "Replaced" in (await crypt.type(crypt.gm, "/foe prepare name:The crypt foes:Rat")).private
