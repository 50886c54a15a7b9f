"""Characters, imports, seats and the table, as people use them."""

import json

import pytest

from tests.support.server import labels, text_of

PEASANT = """0-level Occupation: {job}
Strength: 9 (0)
Agility: {agility} (0)
Stamina: 10 (0)
Personality: 8 (-1)
Intelligence: 12 (0)
Luck: {luck} (0)

AC: 10; HP: 2
Lucky sign: Wild child (Speed) (+0)
"""


def peasants(first):
    jobs = ("Cooper", "Cooper", "Halfling trader", "Squire")
    return "\n\n".join(
        PEASANT.format(job=job, agility=first + n, luck=first + n + 1) for n, job in enumerate(jobs)
    )


async def exported(server, channel=None, format="json"):
    return server.file((await server.type(server.gm, f"/table export format:{format}", channel)).last)


@pytest.mark.parametrize(("cards", "seats"), [("per character", 16), ("per player", 4)])
async def test_four_players_paste_a_funnel_and_play_a_round(server, cards, seats):
    players = [server.ann, server.bob, server.member("cal"), server.member("dee")]
    for number, player in enumerate(players):
        seen = await server.paste(player, peasants(3 + 3 * number))
        assert "Read 4 characters from Purple Sorcerer text." in seen.public
    assert "Added Cooper 8: level 0, Agility 13, Luck 14, HP 2/2, AC 10." in seen.public
    await server.type(server.gm, f"/table rules cards:{cards}")

    seen, turns = await server.type(server.gm, "/deal"), []
    assert sum(line[0] != "↳" for line in server.board().embeds[0]["description"].splitlines()) == seats
    assert "Squire 4" in seen.public
    while "End turn" in labels(server.board()):
        turns += [player for player in players if [player.id] == seen.pinged]
        seen = await server.press(turns[-1], "End turn")
    assert [turns.count(player) for player in players] == [seats // 4] * 4

    for name in ("Cooper", "Squire", "Squire 2"):
        await server.type(server.gm, f"/damage who:{name} amount:2")
    assert await server.suggested(server.ann, "character remove", "character", "de") == ["dead"]
    assert (
        "Removed Cooper and Squire."
        in (await server.type(server.ann, "/character remove character:dead")).public
    )
    risen = await server.type(server.gm, "/character level-up character:party")
    assert risen.public.count("level 0 → 1") == 13
    chosen = await server.type(
        server.ann, "/character level-up character:Halfling trader class:halfling hp:9"
    )
    assert "class none → halfling, HP 2/2 → 9/9" in chosen.public


async def test_an_import_is_all_or_nothing_and_one_undo_takes_it_back(dcc):
    before = await dcc.stored()
    refused = await dcc.paste(dcc.ann, "Name,Luck\nTom,9\nTim,99")
    assert "ine 3" in refused.private
    assert await dcc.stored() == before
    await dcc.fill(
        dcc.ann,
        await dcc.press(dcc.ann, "Back to the form", refused.last),
        {"Paste": "Name,Luck\nTom,9\nTim,8"},
    )
    assert "Gone again: Tom and Tim." in (await dcc.type(dcc.ann, "/undo")).public
    assert await dcc.stored("characters") == [before[1]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "said"), [("Update them", "Mira: Luck 12 → 7/12."), ("Add as new", "Added Mira 2")]
)
async def test_a_name_that_exists_is_never_overwritten_silently(dcc, answer, said):
    asked = await dcc.type(
        dcc.ann, "/character import", file=("party.csv", b"Name;Luck;Hat\r\nMira;7;red\r\nTom;9;\r\n")
    )
    assert (asked.public, labels(asked.last)) == ("", ["Update them", "Add as new", "Cancel"])
    await dcc.restart()
    seen = await dcc.press(dcc.ann, answer, asked.last)
    if answer == "Update them":
        seen = await dcc.press(dcc.ann, "Take the sheet's", seen.last)
    assert said in seen.public
    assert "Added Tom" in seen.public
    assert "Columns left out: “Hat”" in seen.private


async def test_an_import_cannot_update_someone_elses_character(dcc):
    assert labels((await dcc.paste(dcc.bob, "Name,Luck\nMira,3")).last) == ["Add as new", "Cancel"]


@pytest.mark.slow
@pytest.mark.parametrize("format", ["json", "csv"])
async def test_an_export_comes_back_whole_in_another_channel(both, format):
    await both.type(both.ann, "/character add name:=1+1 cool:d12+d4")
    await both.type(both.bob, "/burn-luck points:2")
    await both.type(both.bob, "/damage who:Pip amount:2 track:Brains")
    await both.type(
        both.ann, "/character edit character:Mira luck-die:d7 hero-points:9 benched:True base-luck:14"
    )
    other = both.guild.create_text_channel("other")
    await both.type(
        both.gm, "/character import", other, file=(f"table.{format}", await exported(both, format=format))
    )
    assert await exported(both, other) == await exported(both)

    document = json.loads(await exported(both))
    pip = document["characters"][1]
    assert (document["format"], document["game"]) == (1, "both")
    assert [
        pip[key] for key in ("name", "class", "level", "agility", "luck", "base_luck", "hero_points")
    ] == ["Pip", "halfling", 2, 10, 8, 10, 3]
    assert pip["hit_points"]["Brains"] == {"current": 4, "max": 6}


async def test_a_big_file_is_refused_before_it_is_downloaded(dcc, monkeypatch):
    monkeypatch.setattr(dcc.env.backend.cdn, "get", lambda url: pytest.fail("it was downloaded"))
    for line in ("/character import", "/foe import"):
        refused = await dcc.type(dcc.gm, line, file=("big.json", b"x" * (10 * 2**20 + 1)))
        assert "over 10 MiB" in refused.private


@pytest.mark.slow
async def test_a_pdf_a_full_table_and_a_paste_that_may_be_cut_off_get_advice(dcc):
    assert (
        "PDF" in (await dcc.type(dcc.ann, "/character import", file=("a.pdf", b"%PDF-1.7\n\x00\x01"))).private
    )
    full = await dcc.paste(dcc.gm, "Name,Luck\nTom,9".ljust(4000))
    assert ("Added Tom" in full.public, "send a file" in full.private) == (True, True)
    await dcc.type(dcc.gm, "/undo")

    def rows(count):
        return "Name,Luck\n" + "".join(f"Tom {n},9\n" for n in range(count))

    assert "limit of 200" in (await dcc.paste(dcc.ann, rows(199))).private
    assert "Added Tom 197" in (await dcc.paste(dcc.ann, rows(198))).public
    assert "200 characters at most" in (await dcc.type(dcc.ann, "/character add name:One more")).private
    asked = await dcc.type(dcc.ann, "/character show")
    assert "Mira" in asked.private


@pytest.mark.slow
async def test_stat_blocks_open_a_lobby_from_a_file_or_a_paste(server):
    block = (
        "Bog Imps (2): Init +2; Atk claw +1 melee\n(1d4); AC 12; HD 2d8; hp 7, 11; MV 30’; Act 1d20; AL C."
    )
    await server.type(server.ann, "/character add name:Mira luck:9")
    await server.type(server.gm, "/foe import", file=("foes.txt", block.encode("cp1252")))
    seen = await server.fill(server.gm, await server.type(server.gm, "/foe import"), {"Foes": block})
    assert "Lobby\n– Mira · Luck 9\n– Bog Imps ×2\n– Bog Imps B ×2" in seen.public
    assert "Bog Imps B ×2 · HP 7/7, 11/11 · Agility 16" in seen.private


async def test_deal_asks_before_throwing_a_round_away_or_adding_foes(dcc):
    asked = await dcc.type(dcc.gm, "/deal foes:Wolf")
    dcc.chance.stack("2♣")
    assert "Round 1\n▶ 10♣ Mira" in (await dcc.press(dcc.gm, "Reinforcements", asked.last)).public

    stale, asked = (
        await dcc.type(dcc.gm, "/deal"),
        await dcc.type(dcc.gm, "/deal foes:Dragon surprised:party"),
    )
    seen = await dcc.press(dcc.gm, "New fight", asked.last)
    assert "The fight is over after 1 round." in seen.public
    assert "Wolf" not in seen.public
    assert "– Pip · surprised" in seen.public
    assert "moved on" in (await dcc.press(dcc.gm, "Deal anyway", stale.last)).private


async def test_leaving_rejoining_and_being_away(dcc):
    assert "Pip left the fight" in (await dcc.type(dcc.bob, "/leave")).public
    assert "Pip joined, from the next deal" in (await dcc.type(dcc.bob, "/join character:pip")).public
    assert (await dcc.type(dcc.ann, "/away")).pinged == [dcc.gm.id]
    assert "Round 1 is over" in (await dcc.type(dcc.gm, "/leave who:orcs")).public
    await dcc.type(dcc.gm, "/end")
    await dcc.type(dcc.gm, "/deal")
    assert "Mira" not in text_of(dcc.board())
    assert "Back: Mira.\nMira joined" in (await dcc.type(dcc.gm, "/away player:@ann")).public


async def test_the_gm_can_be_changed_and_the_game_too_without_losing_a_character(dcc):
    admin = dcc.member("admin", manages_server=True)
    await dcc.type(admin, "/table gm user:@ann")
    assert "gm is no longer a GM" in (await dcc.type(dcc.ann, "/table gm user:@gm remove:True")).public
    await dcc.type(dcc.ann, "/end")
    before = await dcc.stored("characters")
    assert "DCC Luck cards → Boogie Knights" in (await dcc.type(dcc.ann, "/table setup game:boogie")).public
    assert await dcc.stored("characters") == before
    assert "nothing to undo" in (await dcc.type(dcc.ann, "/undo")).private
    await dcc.type(dcc.ann, "/table rules hero-points:5")
    assert "5 hero points" in (await dcc.type(dcc.ann, "/character add name:Tom player:@bob")).public


async def test_history_runs_newest_first_in_pages(dcc):
    for number in range(12):
        await dcc.type(dcc.ann if number else dcc.bob, f"/roll dice:d6 note:roll-{number:02}")
    first = await dcc.type(dcc.bob, "/history")
    assert first.private.index("roll-11") < first.private.index("roll-02")
    assert labels(first.last) == ["Older"]
    second = await dcc.press(dcc.bob, "Older", first.last)
    assert "roll-01" in second.private
    assert "roll-02" not in second.private
    assert labels(second.last) == ["Newer"]
    pips = (await dcc.type(dcc.ann, "/history character:Pip")).private
    assert "roll-00" in pips
    assert "Mira" not in pips


@pytest.mark.parametrize(
    ("person", "command", "option", "typed", "offered"),
    [
        ("ann", "burn-luck", "character", "", ["Mira"]),
        ("gm", "burn-luck", "character", "p", ["Pip"]),
        ("bob", "burn-luck", "for", "", ["Pip", "Mira"]),
        ("ann", "pass-to", "who", "", ["Pip", "Orcs"]),
        ("ann", "act", "who", "", ["Mira"]),
        ("gm", "luck award", "character", "P", ["party", "Pip"]),
        ("gm", "damage", "who", "or", ["Orcs #1", "Orcs #2", "Orcs #3", "all Orcs"]),
        ("ann", "damage", "who", "i", []),
        ("ann", "attack", "target", "p", ["Pip"]),
        ("ann", "leave", "who", "(", []),
    ],
)
async def test_autocomplete_offers_what_would_work(dcc, person, command, option, typed, offered):
    assert await dcc.suggested(dcc.people[person], command, option, typed) == offered


async def test_an_edit_and_its_undo_call_a_field_by_its_label_and_not_its_stored_key(server):
    await server.type(server.gm, "/character add name:Mira game:savage-worlds")
    edit = await server.type(server.gm, "/character edit character:Mira attacks:Axe d8 (2d6)")
    undo = await server.type(server.gm, "/undo")
    for told in (edit.public, undo.public):
        assert ("Attacks" in told, "savage" in told) == (True, False)
