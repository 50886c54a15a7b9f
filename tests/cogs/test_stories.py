"""Whole stories, from an empty channel: a DCC campaign, and a Boogie Knights scene with no fight."""

import pytest

from bot.games.dcc.sheet import sheet_of
from tests.support.server import labels, text_of

WEEK = 7 * 24 * 60 * 60


async def tap(server, person, label):
    return await server.press(person, label, server.newest())


async def band_of(server, person):
    return [each for each in (await server.step()).party.values() if each.player == person.id]


@pytest.mark.slow
async def test_a_campaign_from_peasants_to_another_channel(server):
    gm, ann = server.gm, server.ann
    players = [ann, server.bob, server.member("cy"), server.member("di")]

    # Four players roll peasants. A second tap rolls no more, and only a GM could take the dice back.
    lobby = (await server.type(gm, "/deal game:dcc")).last
    await server.type(gm, "/table rules pictures:off")
    for player in players[:3]:
        await server.press(player, "Roll peasants", lobby)
    assert "already" in (await server.press(ann, "Roll peasants", lobby)).private
    await server.type(players[3], "/character roll")
    assert "only a GM can undo" in (await server.type(players[3], "/undo")).private
    bands = [await band_of(server, player) for player in players]
    assert [len(band) for band in bands] == [4] * 4
    assert all(5 <= each.counters["cp"] <= 60 for band in bands for each in band)
    hero, doomed = bands[0][0], [each.name for band in bands for each in band[2:]]

    # A funnel, in which half of them die.
    await server.press(gm, "One card for each player")
    server.chance.stack("10♣ 9♣ 8♣ 7♣ 6♣")
    await server.type(gm, "/deal foes:Beastman (ac 5, hp 1, atk spear +0 (1d6))")
    lines = text_of(server.board()).splitlines()
    assert sum(line.startswith("↳") for line in lines) == 4
    assert f"9♣ {bands[1][0].name} & co. · bob's · 4 standing" in lines
    await server.type(gm, f"/damage who:{', '.join(doomed)} amount:9")
    server.chance.stack(dice=[15, 4])
    assert "No foe is left" in (await server.type(ann, f"/attack who:{hero.name} target:Beastman")).public
    await server.press(gm, "End fight")
    listed = (await server.type(ann, "/character list")).private.splitlines()
    assert len(listed) == 1 + 8 + 1
    assert all(name in listed[-1] for name in doomed)

    # XP for the survivors, and a level.
    await server.type(gm, "/count what:XP who:party by:10")
    assert [each.counters.get("XP") for each in await band_of(server, ann)] == [10, 10, None, None]
    await server.type(ann, f"/character level-up character:{hero.name} class:warrior hp:11")
    risen = (await band_of(server, ann))[0]
    assert (sheet_of(risen).level, risen.tracks["HP"].max) == (1, 11)

    # Loot, added in the form.
    form = await server.press(
        ann, "Edit", (await server.type(ann, f"/character show character:{hero.name}")).last
    )
    label, box = next(iter(form.form.items()))
    await server.fill(ann, form, {label: box["value"].replace("Attacks:", "Attacks:\n- Longsword +2 (1d8)")})
    weapons = {each.name for each in sheet_of((await band_of(server, ann))[0]).attacks}
    assert weapons == {"Longsword", sheet_of(hero).attacks[0].name}

    # A hireling, whom Ann runs.
    hireling = f"Porter (ally of {hero.name}, hp 4, ac 10, atk club +0 (1d4))"
    await server.type(gm, f"/foe prepare name:Hired foes:{hireling}")
    await server.type(gm, "/foe add foes:Hired")
    server.chance.stack("5♣ 4♣ 3♣ 2♣ 10♣ 9♣", dice=[15, 4])
    assert (await server.type(gm, "/deal foes:Rat (ac 5, hp 1)")).pinged == [ann.id]
    assert "No foe is left" in (await server.type(ann, "/attack target:Rat")).public
    await server.type(gm, "/end")

    # A called Agility check, which the last player answers after a restart a week later.
    await server.type(gm, "/roll dice:agility character:party vs:10")
    for player in players[:3]:
        await tap(server, player, "Roll")
    await server.wait(WEEK)
    await server.restart()
    results = (await tap(server, players[3], "Roll")).public.splitlines()
    assert sum(line.startswith("•") and "vs 10" in line for line in results) == 8

    # An export brings it all into another channel.
    exported = next(m for m in (await server.type(gm, "/table export")).messages if m.attachments)
    file, other = ("table.json", server.file(exported)), server.guild.create_text_channel("season two")
    await server.type(gm, "/character import", other, file=file)
    assert await server.held(other) == await server.held()


async def test_a_boogie_knights_scene_in_which_the_players_only_tap(server):
    gm, ann, bob = server.gm, server.ann, server.bob
    await server.type(gm, "/table setup game:boogie")
    await server.type(gm, "/character add name:Mira cool:d10 qualities:Cat Burglar d6 player:@ann")
    await server.type(gm, "/character add name:Pip brains:d8 player:@bob")
    await server.type(gm, "/foe prepare name:Door foes:Bouncer (cool d8)")

    # They talk their way past the door. Mira adds her quality and a hero point.
    await server.type(gm, "/roll dice:cool character:party vs:Bouncer")
    server.chance.stack(dice=[4, 3, 2, 5, 2, 6])
    await server.fill(ann, await tap(server, ann, "Roll"), {"Quality": "Cat", "Hero points": "1"})
    gathered = (await server.fill(bob, await tap(server, bob, "Roll"))).public
    assert "• Mira: 9 vs Bouncer: success" in gathered
    assert "• Pip: 2 vs Bouncer: failure" in gathered
    assert "d8" not in gathered

    # A dance-off between the two, which a hero point wins.
    server.chance.stack(dice=[7, 4, 4])
    await server.type(gm, "/roll dice:cool character:Mira vs:Pip")
    danced = await server.fill(bob, await tap(server, bob, "Roll"), {"Hero points": "1"})
    assert "Mira 7, Pip 8. Pip wins." in danced.public
    step = await server.step()
    assert (step.encounter, step.owed) == (None, ())
    assert [each.counters["hero points"] for each in step.party.values()] == [2, 2]


async def test_a_boogie_knights_recap_lets_play_go_on_by_taps(server):
    await server.type(server.ann, "/character add name:Mira cool:d10 qualities:Cat Burglar d6")
    await server.type(server.gm, "/deal foes:Goon")
    recap = (await server.type(server.gm, "/end")).last
    assert labels(recap) == ["Roll", "Hero point", "Undo"]
    server.chance.stack(dice=[7, 2])
    form = await server.press(server.ann, "Roll", recap)
    assert "Mira rolled 9" in (await server.fill(server.ann, form, {"Roll": "Cool + Cat Burglar"})).public
