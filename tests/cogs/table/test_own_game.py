"""A table sees only its own game, and one that wants only cards sees only cards."""

import json
import re

import pytest

from bot.cogs.options import OWNERS
from bot.games import GAMES
from tests.cogs.armed import tap
from tests.support.server import blue, controls, labels, text_of

# Each game's own words. Some belong to two: Luck is an Edge, and Dragonbane parries.
WORDS = {
    "dcc": r"Burn Luck|Luck \d|base.Luck|\bAC\b|Purple Sorcerer|level[- ]0|halfling|thief"
    r"|Queen's|[Ss]pell|funnel|[Mm]orale",
    "boogie": r"[Hh]ero.point|Kung-Fu|Brains|\bCool\b|[Qq]ualit|★",
    "savage-worlds": r"Benn(y|ies)|Toughness|Wild Card|Shaken|Edges|Soak|\bExtra\b",
    "dragonbane": r"Ferocity|\bboon|Veteran|Heroic abilit",
    "year-zero": r"Draw Two|sixes|Talents|stress",
}
# For the options that a command needs.
GIVEN = {
    "who": "Pip",
    "character": "Pip",
    "name": "Zed",
    "amount": "1",
    "what": "prone",
    "dice": "2d6+0",
    "foes": "Rat",
}
ENDS_IT_ALL = (
    "table delete",
    "forget-me",
    "end",
    "table setup",
    "table gm",
    "leave",
    "away",
    "character remove",
)


def foreign_words(game, text):
    own = {"dcc", "boogie"} if game == "both" else {game}
    return [
        found[0]
        for key, words in WORDS.items()
        if key not in own
        for found in re.finditer(f".{{0,30}}({words}).{{0,30}}", text)
    ]


def all_of(seen):
    shown = [f"{text_of(message)} {labels(message)}" for message in seen.messages + seen.updated]
    return "\n".join([*shown, json.dumps(seen.result.modal, ensure_ascii=False)])


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
async def test_no_command_button_or_form_uses_another_games_words(server, game):
    await server.type(server.gm, f"/table setup game:{game}")
    await server.type(server.gm, "/table rules pictures:off")
    for name, typed in GAMES[game].sample_party.items():
        await server.type(server.gm, "/character add", name=name, **typed)
    shown = [await server.type(server.gm, f"/deal foes:{GAMES[game].sample_foes}")]
    shown.append(await server.press(server.ann, "Join"))
    for command in server.env.bot.tree.walk_commands():
        options = server.commands().get(name := command.qualified_name)
        owners = OWNERS.get(command.description, [])
        if options is not None and name not in ENDS_IT_ALL and (not owners or GAMES[game] in owners):
            needed = [option for option in options if option.get("required")]
            given = {
                o["name"]: o["choices"][0]["value"]
                if o.get("choices")
                else 1
                if o["type"] == 4
                else GIVEN.get(o["name"], "1")
                for o in needed
            }
            shown.append(await server.type(server.gm, f"/{name}", **given))
    shown += [
        await server.type(server.gm, "/help", topic=c["value"])
        for c in server.commands()["help"][0]["choices"]
    ]
    pressed = {"act", "pass", "deal", "end", "undo", "redo"}
    for seen in shown:  # which grows
        for message, control in [(m, c) for m in seen.messages for c in controls(m) if "label" in c]:
            if (action := control["custom_id"].split(":")[1]) not in pressed:
                pressed.add(action)
                shown.append(await server.send_id(server.gm, control["custom_id"], message=message))
    shown.append(await server.type(server.gm, "/end"))
    assert sum(bool(seen.result.modal) for seen in shown) >= 5
    assert foreign_words(game, "\n".join(map(all_of, shown))) == []


@pytest.mark.parametrize("game", ["boogie", "savage-worlds", "dragonbane"])
async def test_rest_at_a_table_with_no_rule_for_it_says_what_heals(server, game):
    await server.type(server.gm, f"/table setup game:{game}")
    told = (await server.type(server.gm, "/rest")).private
    assert ("/heal who:party" in told, foreign_words(game, told)) == (True, [])


async def lobby(server, game):
    await server.type(server.gm, f"/deal game:{game}")
    assert "Only a GM" in (await server.press(server.ann, "Only cards")).private
    await server.press(server.gm, "Only cards")


@pytest.mark.parametrize(
    ("game", "asked", "buttons"),
    [
        ("boogie", ["Name"], ["Hero point"]),
        ("dcc", ["Name", "Class", "Level", "Agility", "Luck"], ["Burn Luck"]),
        ("savage-worlds", ["Name", "Edges"], ["Hold", "Benny: new card"]),
        ("dragonbane", ["Name", "Heroic abilities"], ["Wait", "More"]),  # which has the Orcs' parry
    ],
)
async def test_only_cards_asks_only_what_the_cards_need_and_hides_the_rest(server, game, asked, buttons):
    await lobby(server, game)
    form = await server.press(server.ann, "Join")
    assert list(form.form) == asked
    assert not re.search("Kung-Fu|HP", (await server.fill(server.ann, form)).public)
    await tap(server, server.gm, "Add foes", {"Foes": "Orcs x3"})
    server.chance.stack("1 2" if game == "dragonbane" else "9♣ 8♣")
    await server.press(server.gm, "Deal")
    assert {*labels(server.board())} == {"End turn", *buttons, "Join", "Undo"}
    assert not {"Dice", "Attacks"} & {*labels((await server.type(server.ann, "/help")).last)}
    assert (await server.type(server.ann, "/roll dice:d4+0")).public
    await server.type(server.gm, "/table rules cards-only:off")
    assert "Roll" in labels((await server.send_id(server.gm, "hc:more:0")).last)


async def test_only_cards_hides_a_casters_cast(server):
    await lobby(server, "dcc")
    await server.type(server.ann, "/character add name:Osric class:wizard sheet:Spell Check +3")
    server.chance.stack("9♣ 8♣")
    await server.type(server.gm, "/deal foes:Orc (hp 4)")
    assert (blue(server.board()), "Cast" in labels(server.board())) == (["End turn"], False)
    await server.type(server.gm, "/table rules cards-only:off")
    assert "Cast" in labels(server.board())


async def test_with_no_hero_points_they_show_only_while_someone_has_any(server):
    await lobby(server, "boogie")
    await server.fill(server.ann, await server.press(server.ann, "Join"))
    await server.press(server.gm, "No hero points")
    assert "Added bob." in (await server.fill(server.bob, await server.press(server.bob, "Join"))).public
    await server.press(server.gm, "Deal")
    assert (labels(server.board()), "★" in text_of(server.board())) == (["End turn", "Join", "Undo"], False)
    await server.type(server.gm, "/hero-point award amount:1 character:ann")
    assert "ann · ★1" in text_of(server.board())
    form = await server.press(server.ann, "Hero point")
    assert list(form.form) == ["Hero points, of 1"]
    await server.fill(server.ann, form)
    assert "★" not in text_of(server.board())


async def test_only_cards_lets_the_gm_remove_foes_between_rounds(server):
    await lobby(server, "boogie")
    await server.type(server.gm, "/deal foes:Orcs, Ogre")
    for _ in range(2):
        await server.press(server.gm, "End turn")
    removed = await tap(server, server.gm, "Remove foes", {"Who": ["Ogre"]})
    assert ("Ogre left" in removed.public, removed.private) == (True, "")


async def test_only_the_first_lobby_offers_it_and_undo_takes_it_back(server):
    await lobby(server, "dcc")
    await server.type(server.gm, "/undo")
    assert "Only cards" in labels(server.board())
    await server.type(server.gm, "/end")
    assert "Only cards" not in labels((await server.type(server.gm, "/deal")).last)
