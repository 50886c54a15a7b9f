"""The GM's hand: the panel, lists of targets, and changing foes."""

import pytest

from tests.cogs.armed import ORCS, armed_dcc, tap
from tests.support.server import labels, text_of


@pytest.fixture
async def fight(server):
    return await armed_dcc(server, f"{ORCS}, Ogre (hp 22), Rats x5 (hp 2)", "10♣ 9♦ 8♠ 7♠ 6♠")


@pytest.mark.parametrize(
    ("who", "hurt"),
    [
        ("Mira, Pip", ["Mira", "Pip"]),
        ("Orcs 1-2", ["Orcs #1", "Orcs #2"]),
        ("all Orcs", ["Orcs #1", "Orcs #2", "Orcs #3"]),
        ("rats 2, 4 to 5 and ogre", ["Rats #2", "Rats #4", "Rats #5", "Ogre"]),
        ("Orcs #3, orcs 3, party", ["Orcs #3", "Mira", "Pip"]),
    ],
)
async def test_who_takes_lists_and_ranges(fight, who, hurt):
    seen = await fight.type(fight.gm, f"/damage who:{who} amount:1")
    assert [line.split(" took")[0] for line in text_of(seen.messages[0]).splitlines()] == hurt


async def test_dice_for_several_are_rolled_and_told_once(fight):
    seen = await fight.type(fight.gm, f"/damage who:party, all foes amount:{'+'.join(['d1'] * 66)}")
    assert (seen.public.count("from"), seen.public.count("took 66 damage")) == (1, 11)


async def test_one_member_leaves_and_the_others_keep_their_numbers(fight):
    assert "Orcs #2 left the fight." in (await fight.type(fight.gm, "/leave who:Orcs 2")).public
    assert "Orcs ×3 · #2 gone" in text_of(fight.board())
    assert "it has left" in (await fight.type(fight.gm, "/damage who:Orcs 2 amount:1")).private
    assert "Orcs #3 took" in (await fight.type(fight.gm, "/damage who:Orcs 1-3 amount:1")).public
    assert "Orcs left the fight." in (await fight.type(fight.gm, "/leave who:Orcs 1, 3")).public


async def test_the_panel_shows_the_numbers_and_stays_fresh_through_its_buttons(fight):
    assert "Only a GM" in (await fight.press(fight.ann, "Foes")).private
    panel = (await fight.press(fight.gm, "Foes")).last
    assert "Orcs ×3 · HP 6/6, 6/6, 6/6 · Agility 10 · AC 13 · spear +1 (1d8)" in text_of(panel)
    await tap(fight, fight.gm, "Damage", {"Who": ["Ogre", "Orcs #2"], "How much": "4"})
    await tap(fight, fight.gm, "Heal", {"Who": ["Ogre"], "How much": "1"})
    await tap(fight, fight.gm, "Remove", {"Who": ["All Rats"]})
    assert ("HP 6/6, 2/6, 6/6" in text_of(panel), "HP 19/22" in text_of(panel), "Rats" in text_of(panel)) == (
        True,
        True,
        False,
    )
    await tap(fight, fight.gm, "Edit")
    seen = await tap(fight, fight.gm, "Ogre", {"Name": "Grug", "Sheet": "AC: 16\nAttacks: club +5 (1d8)"})
    assert text_of(seen.last) == "The GM changed Ogre.\nOgre → Grug."
    assert "Grug · HP 19/22 · Agility 10 · AC 16 · club +5 (1d8)" in text_of(panel)


async def test_foe_edit_is_answered_privately_keeps_wounds_and_can_be_undone(fight):
    await fight.type(fight.gm, "/damage who:Orcs 1 amount:2")
    seen = await fight.type(fight.gm, "/foe edit who:Orcs 1-2 hp:19 ac:17")
    assert (seen.result.ephemeral, "HP 17/19, 19/19, 6/6" in seen.private) == (True, True)
    assert "Ogre is down." in (await fight.type(fight.gm, "/foe edit who:Ogre down:True")).public
    assert "Ogre is up again." in (await fight.type(fight.gm, "/foe edit who:Ogre down:False")).public
    assert "Ogre → Mira B." in (await fight.type(fight.gm, "/foe edit who:Ogre name:Mira")).public
    for _ in range(4):
        await fight.type(fight.gm, "/undo")
    assert "HP 4/6, 6/6, 6/6" in (await fight.type(fight.gm, "/foe list")).private


async def test_damage_that_was_added_up_counts_once_hit_points_are_given(fight):
    await fight.type(fight.gm, "/foe add foes:Troll")
    assert "Troll took 7 damage: hurt." in (await fight.type(fight.ann, "/damage who:Troll amount:7")).public
    assert "Troll · HP 13/20" in (await fight.type(fight.gm, "/foe edit who:Troll hp:20")).private


async def test_a_boss_with_two_cards_takes_two_turns_on_one_set_of_hit_points(server):
    fight = await armed_dcc(server, "Dragon (cards 2, hp 10)", "9♣ 7♦ 10♠ 8♠")
    await fight.type(fight.gm, "/damage who:Dragon amount:4")
    assert text_of(fight.board()).count("Dragon · hurt") == 2
    assert (await fight.type(fight.gm, "/foe list")).private.count("Dragon") == 1
    assert "Dragon is up" in (await fight.type(fight.gm, "/pass-to who:Dragon")).public
    for up in ("Dragon", "Mira"):
        assert f"{up} is up" in (await fight.type(fight.gm, "/act who:Dragon")).public
    await fight.type(fight.gm, "/leave who:Dragon")
    assert ("Dragon" in fight.board().embeds[0]["description"], "Attack" in labels(fight.board())) == (
        False,
        False,
    )
