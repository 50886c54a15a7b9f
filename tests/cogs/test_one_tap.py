"""Each message has one obvious next tap, older ones lose theirs, and the dice are in view."""

import pytest

from bot.games import GAMES
from bot.rules.play import waits
from tests.cogs.armed import armed_dcc, rolled, tap
from tests.support import quiet
from tests.support.server import blue, is_private, labels, text_of


def carrying(server, label):
    return [message for message in server.messages() if label in labels(message) and not is_private(message)]


async def test_only_the_newest_message_and_the_board_carry_the_turns_buttons(server):
    await armed_dcc(server)
    roll = await rolled(server, server.bob, "/roll dice:2d4", 1, 2)
    for line in ("/attack target:Orcs vs:40", "/damage who:Orcs 1 amount:1", "/mark who:Orcs what:prone"):
        seen = await server.type(server.ann, line)
        assert (carrying(server, "End turn"), len(seen.calls)) == ([server.board(), seen.last], 3)
    assert (labels(roll.last), blue(roll.last)) == (["Burn Luck", "Damage"], [])
    await server.type(server.ann, "/act")
    assert (labels(roll.last), carrying(server, "Burn Luck")) == (["Damage"], [server.board()])


async def test_a_rolls_buttons_go_once_it_is_applied(server):
    await armed_dcc(server)
    roll = await rolled(server, server.ann, "/roll dice:2d4", 1, 2)
    await tap(server, server.ann, "Damage", {"Who": ["Orcs #1"]})
    assert labels(roll.last) == []


async def test_a_button_is_offered_only_where_it_can_do_something(server):
    await armed_dcc(server)
    check = labels((await rolled(server, server.ann, "/roll dice:d20+2", 9)).last)
    amount = labels((await rolled(server, server.ann, "/roll dice:d6", 3)).last)
    assert ("Damage" in check, "Damage" in amount, "Heal" in amount) == (False, True, False)
    cat = server.member("cat")
    server.chance.stack("2♣")
    assert labels((await server.fill(cat, await server.press(cat, "Join"))).last) == ["More"]


async def test_more_under_a_roll_offers_each_button_once(dcc):
    rolled = await dcc.type(dcc.ann, "/roll dice:2d6")
    for person in (dcc.ann, dcc.bob, dcc.gm):
        assert labels((await dcc.press(person, "More", rolled.last)).last).count("Burn Luck") == 1


async def test_more_shows_each_person_what_they_may_do(server):
    await armed_dcc(server)
    step = (await server.type(server.ann, "/mark who:Orcs what:prone")).last
    shown = {name: await server.press(server.people[name], "More", step) for name in ("ann", "bob", "gm")}
    assert {name: labels(seen.last) for name, seen in shown.items()} == {
        "ann": ["Attack", "End turn", "Burn Luck", "Roll", "Undo", "Help"],
        "bob": ["Burn Luck", "Roll", "Undo", "Help"],
        "gm": ["Attack", "End turn", "Burn Luck", "Roll", "Foes", "Join", "Undo", "Help"],
    }
    assert "Pip is up" in (await server.press(server.ann, "End turn", shown["ann"].last)).public
    assert labels(shown["ann"].last) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if game.attack_rules], ids=lambda game: game.key
)
async def test_the_blue_button_alone_plays_a_fight_to_its_end(server, game):
    await server.type(server.gm, f"/table setup game:{game.key}")
    await server.type(server.gm, "/table rules pictures:off")
    for name, typed in game.sample_party.items():
        await server.type(server.member(name), "/character add", name=name, **typed)
    people = {person.id: person for person in server.people.values()}
    seen, waited_for = await server.type(server.gm, f"/deal foes:{game.sample_foes}"), None
    for _ in range(300):
        if (step := await server.step()).encounter is None:
            break
        quiet.check_buttons(server.newest())
        waited_for = people[waits.waits_of(step.fight)[-1].person]
        seen = await server.press(waited_for, blue(server.newest())[0], server.newest())
        while not seen.public:
            assert seen.result.modal or labels(seen.last), seen.private
            if seen.result.modal:
                seen = await server.fill(waited_for, seen)
            else:
                seen = await server.press(waited_for, labels(seen.last)[0], seen.last)
    assert "The fight is over" in seen.public
    assert not any("One more attack" in text_of(message) for message in server.messages())


async def test_a_characters_attack_shows_its_dice_and_a_foes_does_not(server):
    await armed_dcc(server, "Ogre (ac 13, hp 30, atk club +7 (1d6+3))")
    seen = await rolled(server, server.ann, "/attack target:Ogre with:Longsword d5+1 (1d8+deed)", 17, 2, 3)
    assert text_of(seen.last).splitlines() == [
        "Mira hits Ogre with Longsword (total 20, deed 2): 5 damage, hurt.",
        "-# 1d20 (17) + deed 1d5 (2) + Longsword 1 = 20 against its AC · damage 1d8 (3) + deed 2",
    ]
    foes = await rolled(server, server.gm, "/attack who:Ogre target:Mira", 9, 1)
    assert text_of(foes.last) == "Ogre hits Mira with club (16 against AC 12): 4 damage, HP 9 → 5/9."


async def test_a_players_vs_is_told_and_only_a_gm_compares_with_a_foe_in_private(server):
    await armed_dcc(server, "Ogre (ac 30, hp 30)")
    await rolled(server, server.ann, "/attack target:Ogre vs:1", 5, 1)
    assert "7 against 1, as typed" in (await server.type(server.gm, "/history")).private
    assert "25" not in (await rolled(server, server.gm, "/attack who:Mira target:Ogre vs:25", 5)).public
    line = "/roll dice:d1+16 vs:Ogre private:True"
    assert "failure" not in (await server.type(server.ann, line)).private
    assert "failure" in (await server.type(server.gm, line)).private


async def test_a_pool_shows_its_hero_points_die_and_its_damage_goes_by_its_margin(server):
    await server.type(server.ann, "/character add name:Foxy kung-fu:d8")
    server.chance.stack("K♣ 2♣")
    await server.type(server.gm, "/deal foes:The Man (d8)")
    seen = await rolled(server, server.ann, "/attack target:The Man with:kung-fu points:1", 2, 3, 8)
    assert "-# Kung-Fu 2d8 (2, 3) = 5 against its Kung-Fu" in seen.public
    assert "Damage" not in labels((await rolled(server, server.ann, "/roll dice:cool vs:The Man", 1, 8)).last)
    await rolled(server, server.ann, "/roll dice:cool + 3 vs:The Man", 6, 8)
    await tap(server, server.ann, "Damage")
    tracks = (await server.step()).fight.foe_seats[0].foe.tracks(0)
    assert {name: track.current for name, track in tracks.items()} == {"Kung-Fu": 8, "Brains": 8, "Cool": 7}


async def test_the_board_says_which_member_is_hurt_or_marked(server):
    await armed_dcc(server, "Ghouls x6 (hp 6)")
    for line in ("/damage who:Ghouls 2-4, 6 amount:1", "/mark who:Ghouls 1, 6 what:stunned rounds:1"):
        await server.type(server.gm, line)
    assert "Ghouls ×6\n↳ #1 stunned (1 round)\n↳ #2–4 hurt\n↳ #6 hurt, stunned (1 round)" in text_of(
        server.board()
    )


async def test_a_king_at_the_cap_is_told_briefly(server):
    await server.type(server.ann, "/character add name:Mira luck:18")
    server.chance.stack("K♥ Q♣")
    assert "Mira drew K♥ and Q♣: Luck stays 18, at the cap." in (await server.type(server.gm, "/deal")).public


async def test_an_undo_names_what_the_table_will_notice(server):
    await armed_dcc(server)
    await server.type(server.gm, "/table rules pings:off auto-deal:on")
    undone = (await server.type(server.gm, "/undo")).public
    assert ("auto-deal: on → off" in undone, "pings: off → on" in undone) == (True, True)
    await tap(server, server.ann, "Attack", dice=[15, 8])
    undone = (await server.type(server.gm, "/undo")).public
    assert ("Mira hits Orcs #1" in undone, "Orcs #1: down → unhurt" in undone) == (True, True)
    assert "Orcs #1: unhurt → down" in (await tap(server, server.gm, "Redo")).public


async def test_a_menu_that_cannot_hold_everyone_says_how_to_reach_the_rest(server):
    await armed_dcc(server, "Horde x30 (hp 1)")
    assert (
        "type their names"
        in (await server.press(server.ann, "Attack")).result.modal["components"][0]["description"]
    )


async def test_redo_is_never_crowded_out(server):
    await armed_dcc(server)
    await server.type(server.gm, "/character add name:Brom hp:9")
    await server.type(server.gm, "/join character:Brom")
    await rolled(server, server.gm, "/attack who:Orcs 1 target:Brom", 9)
    await server.type(server.gm, "/mark who:Orcs what:prone")
    assert {"Brom's AC", "Redo"} <= {*labels((await server.type(server.gm, "/undo")).last)}
