import pytest

from bot.games import GAMES
from tests.support.server import labels, text_of


async def test_one_command_in_a_new_channel_puts_cards_on_the_table(server):
    server.chance.stack("9♦ A♠ K♣")
    seen = await server.type(server.gm, "/deal game:boogie players:@ann @bob foes:Goons")

    assert text_of(server.board()).splitlines() == [
        "New table: Boogie Knights. /help explains it.",
        "gm is now the GM.",
        "Round 1 is dealt.",
        f"bob is up, {server.bob.mention}.",
        "Round 1",
        "▶ A♠ bob · ★3",
        "K♣ Goons",
        "9♦ ann · ★3",
        "",
        "*Done? Tap who goes next.*",
        "bob is up · 49 cards left in the deck · ★ hero points",
    ]
    assert seen.pinged == [server.bob.id]
    assert server.file(server.board()).startswith(b"\x89PNG")
    assert "bob: Ace of spades, acting" in server.board().attachments[0]["description"]


async def test_a_group_that_has_read_nothing_gets_from_deal_to_the_end(server):
    asked = await server.type(server.gm, "/deal")
    assert labels(asked.last) == [
        "Boogie Knights",
        "DCC Luck cards",
        "Boogie Knights + DCC",
        "Savage Worlds",
        "Dragonbane",
        "Year Zero",
        "Any game",
        "Try a sample fight",
    ]
    await server.press(server.gm, "DCC Luck cards", asked.last)
    assert labels(asked.last) == []
    assert labels(server.board()) == ["Join", "Add foes", "Deal", "Only cards", "Roll peasants", "Undo"]
    assert "nobody to deal" in (await server.press(server.gm, "Deal")).private

    form = await server.press(server.ann, "Join")
    assert list(form.form) == ["Name", "Class", "Level", "Agility", "Luck"]
    await server.fill(server.ann, form, {"Name": "Mira", "Class": "thief", "Luck": "11"})
    added = await server.fill(server.gm, await server.press(server.gm, "Add foes"), {"Foes": "Ogre (hp 22)"})
    assert "22" in added.private
    assert "22" not in added.public

    server.chance.stack("9♦ 5♠")
    await server.press(server.gm, "Deal")
    await server.press(server.ann, "End turn")
    await server.press(server.gm, "End turn")
    assert "The fight is over after 1 round." in (await server.press(server.gm, "End fight")).public
    assert not any(message.embeds and message.components for message in server.messages())


async def test_joining_boogie_knights_asks_only_for_a_heros_dice(server):
    await server.type(server.gm, "/deal game:boogie")
    form = await server.press(server.ann, "Join")
    assert list(form.form) == ["Name", "Kung-Fu", "Brains", "Cool", "Qualities"]
    seen = await server.fill(server.ann, form, {"Cool": "d10", "Qualities": "Rodeo Clown d4"})
    assert "Added ann: Kung-Fu d6, Brains d6, Cool d10, 3 hero points." in seen.public


async def test_a_slip_in_a_form_costs_no_retyping(server):
    await server.type(server.gm, "/deal game:dcc")
    refused = await server.fill(
        server.ann, await server.press(server.ann, "Join"), {"Name": "Mira", "Luck": "lots"}
    )
    assert "whole number" in refused.private
    again = await server.press(server.ann, "Back to the form", refused.last)
    assert again.form["Name"]["value"] == "Mira"
    assert "Mira joined" in (await server.fill(server.ann, again, {"Luck": "9"})).public
    assert labels(refused.last) == []


async def test_the_game_question_carries_on_with_what_was_typed(server):
    asked = await server.type(server.gm, "/deal players:@ann foes:Goons")
    await server.restart()
    seen = await server.press(server.gm, "Boogie Knights", asked.last)
    assert "Round 1" in seen.public
    assert "Goons" in seen.public
    assert "ann · ★3" in seen.public


async def try_a_sample(server, game="dcc"):
    asked = await server.press(
        server.ann, "Try a sample fight", (await server.type(server.ann, "/deal")).last
    )
    await server.press(server.ann, GAMES[game].title, asked.last)


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_has_a_sample_fight_that_leaves_nothing(server, game):
    await try_a_sample(server, game)
    assert all(name in text_of(server.board()) for name in GAMES[game].sample_party)
    await server.type(server.ann, "/end")
    assert await server.stored() == [[], [], [], []]


async def test_the_sample_fight_is_one_persons_and_goes_when_it_ends(server):
    await try_a_sample(server)
    for name in ("Mira", "Pip", "Brom", "Goons ×3", "Ogre"):
        assert name in text_of(server.board())
    assert (
        "Brom burned 1 Luck" in (await server.type(server.ann, "/burn-luck points:1 character:Brom")).public
    )
    await server.type(server.ann, "/end")
    assert await server.stored() == [[], [], [], []]


async def test_a_sample_table_with_real_characters_is_kept(server):
    await try_a_sample(server)
    await server.type(server.bob, "/character add name:Mine")
    assert "this table stays" in (await server.type(server.ann, "/end")).public
    assert "Mine" in (await server.type(server.bob, "/character list")).private


async def test_burning_unset_luck_asks_for_it_and_finishes_the_burn(server):
    await server.type(server.gm, "/deal game:dcc players:@ann")
    form = await server.type(server.ann, "/burn-luck points:3")
    assert (
        "ann burned 3 Luck: +3. Luck 12 → 9" in (await server.fill(server.ann, form, {"Luck": "12"})).public
    )


async def test_burning_luck_is_enough_to_start_from_nothing(server):
    asked = await server.type(server.ann, "/burn-luck points:2")
    form = await server.press(server.ann, "DCC Luck cards", asked.last)
    assert "Luck 7 → 5" in (await server.fill(server.ann, form, {"Luck": "7"})).public
    assert labels(asked.last) == []


@pytest.mark.parametrize(
    ("game", "says", "omits"),
    [
        ("boogie", "Ace is high", "Joker"),
        ("dcc", "End turn", "Hero points"),
        ("both", "tap who goes next", "Ace is high"),
    ],
)
async def test_help_explains_this_tables_game(server, game, says, omits):
    assert "/deal" in (await server.type(server.ann, "/help")).private
    await server.type(server.gm, f"/table setup game:{game}")
    seen = await server.type(server.ann, "/help")
    assert says in seen.private
    assert omits not in seen.private + str(labels(seen.last))
    for topic in labels(seen.last):
        page = await server.press(server.ann, topic, seen.last)
        assert topic in page.private
    assert "4d6kh3" in (await server.type(server.ann, "/help topic:dice")).private
