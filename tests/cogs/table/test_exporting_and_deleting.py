"""A table comes back whole from its export, and is erased only once that has been handed over."""

import itertools
import json
from dataclasses import replace
from types import SimpleNamespace

import discord
import pytest

from bot.games.dcc.sheet import DccSheet
from bot.games.dcc.weapons import Weapon
from bot.importers import exports
from bot.rules.model.foes import FoeTemplate
from bot.service.commands.foes.prepared import MAX_PREPARED
from bot.storage import tables
from bot.storage.tables import PreparedFoes
from tests.support.server import is_private, labels

ERASE = "Erase the table"


@pytest.fixture
async def campaign(server):
    """Two GMs, a covered player, one who is away, a character on offer, the GM's Bennies and a secret."""
    server.member("cat"), server.member("dee")
    await server.type(server.gm, "/table setup game:savage-worlds")
    await server.type(server.gm, "/foe prepare name:Den foes:Wyrm (parry 7, toughness 11)")
    await server.type(server.gm, "/table gm user:@dee")
    for person, name in ((server.ann, "Mira"), (server.bob, "Pip"), (server.gm, "Spare")):
        await server.type(person, f"/character add name:{name}")
    await server.type(server.gm, "/table refresh")
    await server.type(server.gm, "/deal foes:Rat")
    await server.type(server.gm, "/end")
    await server.type(server.ann, "/away cover:@cat")
    await server.type(server.bob, "/away")
    form = await server.press(
        server.gm, "Offer to the players", (await server.type(server.gm, "/character list")).last
    )
    await server.fill(server.gm, form, {"Anyone": ["Spare"]})
    server.there = server.guild.create_text_channel("there")
    return server


def files(server, seen, *, private=True):
    return [
        (m.attachments[0]["filename"], server.file(m))
        for m in seen.messages
        if m.attachments and is_private(m) == private
    ]


async def exported(server, person=None, line="/table export"):
    return files(server, await server.type(person or server.gm, line))


async def bring_in(server, person, parts, channel=None):
    for part in parts:
        seen = await server.type(person, "/character import", channel or server.there, file=part)
    return seen


async def delete(server, person):
    return await server.press(person, ERASE, (await server.type(person, "/table delete")).last)


@pytest.mark.slow
async def test_gms_covers_absences_offers_and_the_gms_bennies_come_back(campaign):
    before = await campaign.held()
    mira, pip, spare = before[4]
    assert (len(before[2]), bool(before[3])) == (2, True)
    assert (mira.cover, pip.is_away, spare.is_offered) == (campaign.people["cat"].id, True, True)
    seen = await bring_in(campaign, campaign.gm, await exported(campaign))
    assert await campaign.held(campaign.there) == before
    assert seen.result.ephemeral, "anyone can open the file of a command with a public reply"


@pytest.mark.slow
async def test_a_table_with_nobody_at_it_comes_back(server):
    server.there = server.guild.create_text_channel("there")
    await server.type(server.gm, "/table setup game:dcc")
    await server.type(server.gm, "/table rules pings:off")
    await bring_in(server, server.gm, await exported(server))
    assert await server.held(server.there) == await server.held()


@pytest.mark.slow
async def test_what_a_change_of_game_left_behind_comes_back(server):
    server.there = server.guild.create_text_channel("there")
    await server.type(server.gm, "/character add name:Mira class:thief luck:12 game:dcc")
    await server.type(server.gm, "/burn-luck points:3")
    await server.type(server.gm, "/character edit character:Mira class:warrior sheet:Agi 9/12")
    await server.type(
        server.gm, f"/foe prepare name:Horde foes:{', '.join(f'Orc{c}' for c in 'abcdefghijkl')}"
    )
    for game in ("dragonbane", "dcc"):
        await server.type(server.gm, f"/table setup game:{game}")
        there = server.guild.create_text_channel(game)
        await bring_in(server, server.gm, await exported(server), there)
        assert await server.held(there) == await server.held()


@pytest.mark.slow
async def test_a_table_that_is_set_up_is_offered_the_gms_and_their_points(campaign):
    await campaign.type(campaign.gm, "/table setup game:savage-worlds", campaign.there)
    await campaign.type(campaign.gm, "/table gm user:@gm", campaign.there)
    seen = await bring_in(campaign, campaign.gm, await exported(campaign))
    assert "1 more GM" in seen.private
    assert (await campaign.step(campaign.there)).table.gms == (campaign.gm.id,)
    offer = next(message for message in seen.messages if "Use them (GM)" in labels(message))
    await campaign.press(campaign.gm, "Use them (GM)", offer)
    assert await campaign.held(campaign.there) == await campaign.held()


@pytest.mark.slow
async def test_a_file_from_another_group_makes_none_of_them_gm(campaign):
    other = campaign.member("other")
    await bring_in(campaign, other, await exported(campaign))
    assert (await campaign.step(campaign.there)).table.gms == (other.id,)


@pytest.mark.slow
async def test_a_player_imports_no_gm_cover_or_offer(campaign):
    dee = campaign.people["dee"]
    await campaign.type(dee, "/deal game:savage-worlds", campaign.there)
    await bring_in(campaign, campaign.bob, await exported(campaign))
    _, _, gms, _, party, foes = await campaign.held(campaign.there)
    assert (gms, foes) == ((dee.id,), [])
    assert {(each.player, each.cover, each.is_offered) for each in party} == {(campaign.bob.id, None, False)}


@pytest.mark.slow
async def test_an_import_asks_before_it_replaces_prepared_foes(campaign):
    await campaign.type(campaign.gm, "/table setup game:savage-worlds", campaign.there)
    await campaign.type(campaign.gm, "/foe prepare name:Den foes:Bear", campaign.there)
    asked = await bring_in(campaign, campaign.gm, await exported(campaign))
    assert "Already at this table: the prepared Den" in asked.private
    await campaign.press(campaign.gm, "Add as new", asked.last)
    *_, party, foes = await campaign.held(campaign.there)
    assert [(each.name, each.sheets[0].name) for each in foes] == [("Den", "Bear"), ("Den 2", "Wyrm")]
    assert party == (await campaign.held())[4]


@pytest.mark.parametrize(
    "spoilt",
    [{"gms": "me"}, {"gms": ["x"]}, {"gms": ["1"] * 26}, {"gm_points": [1]}, {"gm_points": {"Bennies": 100}}],
)
async def test_spoilt_gms_or_points_are_refused(server, spoilt):
    export = {"format": 1, "game": "dcc", "characters": [{"name": "Mira"}], **spoilt}
    seen = await server.paste(server.gm, json.dumps(export))
    assert (bool(seen.private), seen.public, (await server.step()).maybe_table) == (True, "", None)


@pytest.mark.slow
async def test_a_table_too_large_for_one_file_comes_back_from_its_parts(campaign, monkeypatch):
    monkeypatch.setattr(exports, "MAX_FILE", 300)
    parts = await exported(campaign)
    assert len(parts) > 2
    await bring_in(campaign, campaign.gm, parts)
    assert await campaign.held(campaign.there) == await campaign.held()


@pytest.mark.slow
async def test_the_largest_table_comes_back(server):
    server.there = server.guild.create_text_channel("there")
    await server.type(server.gm, "/table setup game:dcc")
    weapons = tuple(Weapon(f"{n}{'é' * 31}", n, f"{n + 1}d8+{n + 1}", "é" * 100) for n in range(10))
    hero = {
        "attacks": [
            {"name": w.name, "bonus": w.bonus, "damage": w.damage, "effect": w.effect} for w in weapons
        ],
        "spells": ", ".join(f"{'é' * 36}{a}{b} 1" for a in "abcde" for b in "abcdefgh"),
        "bonuses": ", ".join(f"{'é' * 36}{a}{b} +1" for a in "abcde" for b in "abcdefgh"),
        "lasting_marks": ", ".join(f"{'é' * 28}{a}{b} (until cured)" for a in "abcde" for b in "abcdefghij"),
    }
    party = {"format": 1, "characters": [{"name": f"Hero {n}", **hero} for n in range(200)]}
    file = ("party.json", json.dumps(party, ensure_ascii=False).encode())
    assert "Left out" not in (await server.type(server.gm, "/character import", file=file)).private
    await server.type(server.gm, "/table gm user:@gm")
    sheet = DccSheet(ac=12, attacks=weapons, special="é" * 300)
    foe = FoeTemplate("Foe", 40, hit_points=tuple(range(1, 41))).with_sheet(sheet)
    room = tuple(replace(foe, name=f"Foe {n}") for n in range(48))

    def prepare(connection):
        for number in range(MAX_PREPARED):
            tables.save_prepared(connection, server.channel.id, PreparedFoes(f"Room {number}", room))

    await server.database.write(prepare)
    parts = await exported(server)
    assert max(len(data) for _, data in parts) < 2**21
    await bring_in(server, server.gm, parts)
    assert await server.held(server.there) == await server.held()


@pytest.mark.slow
async def test_deleting_hands_over_all_that_brings_the_table_back(campaign):
    before = await campaign.held()
    seen = await delete(campaign, campaign.gm)
    assert ("erased this table" in seen.public, (await campaign.step()).maybe_table) == (True, None)
    (full, log), ((_, players),) = files(campaign, seen), files(campaign, seen, private=False)
    assert (log[0], b"Added Mira" in log[1]) == ("highcard-history.md", True)
    assert (b"Mira" in players, b"Wyrm" in players, b"Den" in players) == (True, False, False)
    await bring_in(campaign, campaign.gm, [full], campaign.channel)
    assert await campaign.held() == before


@pytest.mark.parametrize("taken", [0, 1, 2], ids=["the full export", "the log", "the players' export"])
async def test_nothing_is_erased_unless_every_file_is_delivered(campaign, monkeypatch, taken):
    before, asked = await campaign.stored(), await campaign.type(campaign.gm, "/table delete")
    uploads = itertools.count()

    def refusing_uploads(send):
        async def refusing(*args, **fields):
            if fields.get("files") and next(uploads) >= taken:
                raise discord.HTTPException(SimpleNamespace(status=413, reason="Too Large"), "")
            return await send(*args, **fields)

        return refusing

    with campaign.expecting("Discord did not take"), monkeypatch.context() as patch:
        for sender in (discord.Webhook, discord.PartialMessageable):
            patch.setattr(sender, "send", refusing_uploads(sender.send))
        seen = await campaign.press(campaign.gm, ERASE, asked.last)
    assert len(files(campaign, seen)) == taken
    assert ("nothing was erased" in seen.private, seen.public) == (True, "")
    assert await campaign.stored() == before
    assert "erased this table" in (await delete(campaign, campaign.gm)).public


async def test_a_second_tap_hands_over_and_erases_nothing_more(campaign):
    asked = await campaign.type(campaign.gm, "/table delete")
    await campaign.press(campaign.gm, ERASE, asked.last)
    await campaign.type(campaign.gm, "/character add name:Tom game:dcc")
    again = await campaign.press(campaign.gm, ERASE, asked.last)
    assert (files(campaign, again), len((await campaign.step()).party)) == ([], 1)


async def test_a_table_is_not_deleted_where_its_players_would_get_no_export(campaign):
    thread = await campaign.thread(private=True)
    campaign.env.backend.add_thread_member(thread.id, campaign.gm.id)
    seen = await campaign.type(campaign.gm, "/table delete", thread)
    assert (f"<#{campaign.channel.id}>" in seen.private, labels(seen.last)) == (True, [])


async def test_a_passer_by_cannot_get_a_lost_gms_foes_by_deleting_the_table(server):
    await server.type(server.gm, "/table setup game:dcc")
    await server.type(server.gm, "/foe prepare name:Den foes:Wyrm")
    await server.press(
        server.gm, "Nobody", (await server.type(server.gm, "/table gm user:@gm remove:True")).last
    )
    assert "Manage Server" in (await server.type(server.ann, "/table delete")).private
