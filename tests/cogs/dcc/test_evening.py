"""A funnel evening, Fleeting Luck, the deck and the recap."""

import json

from tests.cogs.armed import armed_dcc, newest, rolled, tap
from tests.support.server import labels, text_of


def band(player):
    rows = "".join(f"{player} {letter},0,{6 + at},2,10,Hoe +0 (1d4)\n" for at, letter in enumerate("WXYZ"))
    return f"Name,Level,Luck,HP,AC,Weapon\n{rows}"


async def test_a_funnel_from_sixteen_peasants_to_promotion(server):
    gm, players = server.gm, {name: server.member(name) for name in ("Ada", "Bo", "Cy", "Di")}
    await server.type(gm, "/table setup game:dcc")
    await server.type(
        gm,
        "/foe prepare name:Gate foes:Beastmen (4): Init +0; Atk spear +0 (1d6); AC 10; hp 1 each; Will -1.",
    )
    await server.type(gm, "/foe prepare name:Pit foes:Ooze (ac 5, hp 4, atk slap +9 (2))")
    for name, player in players.items():
        await server.paste(player, band(name))
    await tap(server, gm, "One card for each player")
    checks = (await rolled(server, gm, "/luck check party:True", *[3] * 15, 20)).last.content.splitlines()
    assert (len(checks), checks[0]) == (16, "Di Z's Luck check: rolled 20 against Luck 9, failure.")

    server.chance.stack("9♣ 8♣ 7♣ 6♣ 10♣")
    await server.type(gm, "/deal foes:Gate")
    assert "Ada W & co. · Ada's · 4 standing\n8♣" in text_of(server.board())
    slaughter = await tap(server, gm, "Attack", {"Targets": ["Lowest Luck"]}, [15, 6, 15, 6, 2, 2])
    assert slaughter.public.count("and is dead.") == 2
    assert "Ada's · 3 standing, 1 dead\n↳ Ada X · Luck 7 · HP 2/2" in slaughter.public
    await tap(server, players["Ada"], "Attack", dice=[12, 1, 12, 1, 3])
    await tap(server, gm, "Morale: Beastmen", dice=[5])
    assert "Beastmen fled." in (await tap(server, gm, "Take Beastmen out")).public
    ended = await server.type(gm, "/end")
    assert "Ada W: took 2 damage; dead.\nAda X: dealt 1 damage." in ended.public

    await tap(server, players["Ada"], "Recover the body")
    assert "Alive" in (await tap(server, players["Ada"], "Ada W", dice=[6, 1])).public
    assert "Ada W: HP 1/2 → 2/2" in (await server.type(gm, "/rest")).public
    await server.restart()
    server.chance.stack("10♦ 8♦ 7♦ 6♦ 5♦")
    await server.type(gm, "/deal foes:Pit")
    assert "Bo W" not in text_of(server.board())
    assert "No target is left" in (await tap(server, players["Ada"], "Attack", dice=[9, 4])).public
    ended = await tap(server, gm, "End fight")

    for name, class_name in zip(players, ("Thief", "Warrior", "Elf", "Halfling"), strict=True):
        asked = await server.press(players[name], "Promote a survivor", ended.last)
        assert ("Bo W" in labels(asked.last), len(labels(asked.last))) == (False, 4 - (name == "Bo"))
        await tap(server, players[name], f"{name} Y")
        assert (
            f"class none → {class_name.lower()}, level 0 → 1"
            in (await tap(server, players[name], class_name, {"Hit points": "7"})).public
        )
    party = json.loads(server.file((await server.type(gm, "/table export")).last))["characters"]
    assert [sum(c[key] for c in party) for key in ("level", "is_dead")] == [4, 1]


async def test_a_class_after_the_partys_level_up_is_not_a_second_level(server):
    await server.paste(server.ann, band("Ada"))
    risen = await server.type(server.gm, "/character level-up character:party")
    seen = await server.type(server.ann, "/character level-up character:Ada W class:thief")
    seen = await server.fill(server.ann, seen, {"Stamina": "10"})
    assert ("Ada W: class none → thief, HP" in seen.public, "level 1" in seen.private) == (True, True)
    assert labels((await server.press(server.ann, "Pick a class", risen.last)).last) == [
        "Ada X",
        "Ada Y",
        "Ada Z",
    ]


async def test_fleeting_luck_is_spent_first_comes_with_a_20_and_goes_with_a_1(server):
    fight = await armed_dcc(server)
    assert (
        "no Fleeting Luck"
        in (await fight.type(fight.gm, "/luck award amount:1 character:Pip fleeting:True")).private
    )
    assert "Fleeting" not in (await rolled(fight, fight.ann, "/roll dice:d20", 20)).public
    await fight.type(fight.gm, "/table rules fleeting-luck:on")
    assert "Pip · Luck 10 · +1 fleeting" in text_of(fight.board())
    seen = await fight.type(fight.bob, "/burn-luck points:3 permanent:True")
    assert "+8. Fleeting Luck 1 → 0, Luck 10 → 8" in seen.public
    assert (
        "Mira: Fleeting Luck 1 → 2" in (await rolled(fight, fight.ann, "/attack target:Orcs", 20, 1)).public
    )
    assert "Fleeting" not in (await rolled(fight, fight.gm, "/attack who:Orcs 1 target:Pip", 1)).public
    assert "Fleeting" not in (await rolled(fight, fight.bob, "/luck check", 1)).public
    assert "Mira: Fleeting Luck 2 → 0" in (await rolled(fight, fight.bob, "/roll dice:d20", 1)).public
    await fight.type(fight.gm, "/luck award amount:3 character:Pip fleeting:True")
    assert (
        "Mira: Fleeting Luck 0 → 1\nPip: Fleeting Luck 3 → 1"
        in (await fight.type(fight.gm, "/table refresh")).public
    )


async def test_the_deck_shows_what_is_gone_the_callers_odds_and_the_open_tally(dcc):
    await rolled(dcc, dcc.ann, "/roll dice:d20 adv", 20, 1)
    await rolled(dcc, dcc.ann, "/roll dice:d20 private:True", 20)
    await rolled(dcc, dcc.gm, "/roll dice:d20", 20)
    dcc.chance.stack("2♥")
    await dcc.type(dcc.gm, "/foe add foes:Rat")
    await dcc.press(dcc.gm, "Undo")
    seen = await dcc.type(dcc.ann, "/deck")
    assert "51 cards left of 54\nGone: 8♠ 9♦ 10♣" in seen.private
    assert (
        f"next deal: a King {4 / 49:.1%}, a Joker {2 / 51:.1%}, at or below level 3 {12 / 49:.1%}."
        in seen.private
    )
    assert "Cards drawn: 3." in seen.private
    assert "Players' d20s: 2. 1: 1 (0.1), 20: 1 (0.1)." in seen.private
    assert (seen.public, dcc.file(seen.last)[:4]) == ("", b"\x89PNG")


async def test_the_recap_charts_each_characters_luck_by_round_less_what_was_undone(dcc):
    await dcc.type(dcc.bob, "/burn-luck points:2")
    for cards in ("7♣ 6♦ 5♠", "K♣ 4♥ 7♦ 6♠"):
        dcc.chance.stack(cards)
        await dcc.press(dcc.gm, "Deal anyway", (await dcc.type(dcc.gm, "/deal")).last)
    await dcc.type(dcc.bob, "/burn-luck points:5")
    await dcc.type(dcc.bob, "/undo")
    ended = await dcc.type(dcc.gm, "/end")
    (chart,) = ended.last.attachments
    assert (
        chart["description"]
        == "Luck at the start and after each round. Mira: 12, 12, 12, 16; Pip: 10, 8, 8, 8."
    )
    assert newest(dcc, "Undo") is ended.last


async def test_the_history_as_a_file_is_markdown_with_only_what_the_caller_may_see(dcc):
    thread = await dcc.thread(private=True)
    await dcc.type(dcc.gm, "/burn-luck points:1 character:Pip note:secret", thread)
    await dcc.type(dcc.gm, "/roll dice:d777 private:True")
    await dcc.type(dcc.ann, "/act note:*[x](y)* <b>")
    await dcc.type(dcc.ann, "/undo")
    text = dcc.file((await dcc.type(dcc.bob, "/history file:True")).last).decode()
    assert text.index("Added Mira") < text.index(r"~~Mira acted. “\*\[x\](y)\* \<b\>”~~ (undone)")
    assert ("secret" in text, "777" in text) == (False, False)
