"""The game that a table makes of its house rules, and the last actor's pick of who opens."""

import json

import pytest

from bot.rules.game.belongings import format_counters
from bot.rules.model.house_rules import read_suits
from bot.rules.refusal import Refusal
from tests.support.fights import order
from tests.support.server import controls, labels, text_of


async def dealt(server, rules, cards="10♣ 9♦ 8♠", game="any"):
    """Deals those cards to Ann's Mira, Bob's Pip and some Orcs."""
    await server.type(server.gm, f"/table setup game:{game}")
    await server.type(server.gm, f"/table rules pictures:off {rules}".strip())
    await server.type(server.ann, "/character add name:Mira hp:9")
    await server.type(server.bob, "/character add name:Pip hp:9")
    server.chance.stack(cards)
    return await server.type(server.gm, "/deal foes:Orcs x2 (hp 4)")


async def card_order(server):
    return " ".join(order((await server.step()).fight))


async def pip_is_last(server, rules="", game="any"):
    await dealt(server, f"opener:last-pick {rules}", game=game)
    await server.press(server.ann, "→ Orcs")
    await server.press(server.gm, "End turn")


@pytest.mark.parametrize(
    ("rules", "cards", "expected"),
    [
        ("", "K♥ A♣ K♠", "Pip Orcs Mira"),
        ("ace:low", "K♥ A♣ K♠", "Orcs Mira Pip"),
        ("ace:low first:lowest", "K♥ A♣ K♠", "Pip Orcs Mira"),
        ("first:lowest suits:hearts, clubs, diamonds and spades", "K♥ A♣ K♠", "Mira Orcs Pip"),
        ("first:lowest jokers:on", "2♠ 3♠ Joker", "Orcs Mira Pip"),
    ],
)
async def test_the_house_rules_rank_the_cards(server, rules, cards, expected):
    await dealt(server, rules, cards)
    assert await card_order(server) == expected


def test_the_suits_are_read_as_names_initials_or_symbols():
    assert {read_suits(t) for t in ("CDHS", "club > diamond > heart > spade", "♣️ ♦️ ♥️ ♠️")} == {"♣♦♥♠"}
    for text in ("SHD", "SSHDC", "swords, hearts, diamonds, cups", ""):
        with pytest.raises(Refusal, match="each suit once"):
            read_suits(text)


async def test_the_first_lobby_sets_the_game_up_in_one_form_and_help_and_the_export_follow(server):
    await server.press(server.gm, "Any game", (await server.type(server.gm, "/deal")).last)
    assert "Only a GM" in (await server.press(server.ann, "House rules")).private
    answers = {"Turns": "Countdown; deal once", "Cards": "Lowest first, Ace low, Jokers", "Suits": "cdhs"}
    seen = await server.fill(server.gm, await server.press(server.gm, "House rules"), answers)
    assert "order: hand-off → countdown" in seen.public
    assert "opener" not in seen.public
    assert (
        "stay as they are"
        in (await server.fill(server.gm, await server.press(server.gm, "House rules"))).private
    )

    await server.restart()
    shown = (await server.type(server.ann, "/help")).private
    for words in (
        "whole fight",
        "lowest goes first",
        "Ace is low",
        "clubs, diamonds, hearts",
        "Joker",
        "End turn",
    ):
        assert words in shown
    data = server.file((await server.type(server.gm, "/table export")).last)
    assert json.loads(data)["house_rules"]["suits"] == "♣♦♥♠"


async def test_a_change_to_the_deck_waits_for_the_next_fight(server):
    await dealt(server, "")
    assert (
        "with the next fight" in (await server.type(server.gm, "/table rules first:lowest jokers:on")).public
    )
    assert await card_order(server) == "Mira Pip Orcs"
    assert "left of 52" in (await server.type(server.ann, "/deck")).private
    await server.type(server.gm, "/end")
    server.chance.stack("10♣ 9♦ 8♠")
    assert "51 cards left" in (await server.type(server.gm, "/deal foes:Orcs")).public
    assert await card_order(server) == "Orcs Pip Mira"


async def test_a_deal_that_lasts_the_fight_outlasts_a_surprise_too(server):
    await dealt(server, "order:countdown redeal:fight")
    for turns, deal in ((3, "/deal surprised:Mira"), (2, "/deal")):
        for _ in range(turns):
            await server.press(server.gm, "End turn")
        seen = await server.type(server.gm, deal)
    assert "10♣ Mira" in seen.public
    assert "49 cards left" in seen.public


@pytest.mark.parametrize("game", ["any", "boogie", "both"])
async def test_the_last_to_act_picks_who_opens_the_next_round(server, game):
    await pip_is_last(server, game=game)
    assert {"→ Mira", "→ Pip", "→ Orcs"} <= set(labels(server.board()))
    assert "not your turn" in (await server.press(server.ann, "→ Mira")).private
    assert "Pip acted and chose to open" in (await server.press(server.bob, "→ Pip")).public
    assert "Pip · opens the next round" in text_of(server.board())
    await server.restart()
    server.chance.stack("7♣ 2♦ 6♠")
    assert "Pip is up" in (await server.press(server.gm, "Next round")).public


async def test_the_pick_can_follow_the_turn_and_be_undone(server):
    await pip_is_last(server, "auto-deal:on")
    assert "Pip picks who opens the next round" in (await server.type(server.bob, "/act")).public
    server.chance.stack("7♣ 6♦ 2♠")
    assert "Orcs are up" in (await server.type(server.bob, "/pass-to who:Orcs")).public
    assert "Pip picks who opens" in (await server.type(server.gm, "/undo")).public


async def test_the_best_card_opens_if_the_one_picked_has_fallen(server):
    await pip_is_last(server)
    await server.press(server.bob, "→ Mira")
    await server.type(server.gm, "/damage who:Mira amount:9")
    server.chance.stack("2♦ 6♠")
    assert "Orcs are up" in (await server.press(server.gm, "Next round")).public


async def test_a_skipped_pick_ends_the_round(server):
    await pip_is_last(server, "nudge:1m auto-skip:on")
    await server.idle(61)
    assert "Round 1 is over" in (await server.idle(61)).public


async def test_a_rule_that_the_game_has_no_use_for_is_said_to_be_idle(dcc):
    assert "no use" in (await dcc.type(dcc.gm, "/table rules ace:low")).private
    assert "`ace`" not in (await dcc.type(dcc.gm, "/table rules")).private


async def test_everyone_gets_the_tables_points_and_a_button_spends_one(server):
    await dealt(server, "points:Grit 2")
    assert "Mira · Grit 2" in text_of(server.board())
    (button,) = [each["custom_id"] for each in controls(server.board()) if each["label"] == "Spend Grit"]
    assert "Grit 2 → 1" in (await server.send_id(server.ann, button)).public
    assert not (await server.send_id(server.ann, button)).public  # a double tap
    assert "Grit 2 → 1" in (await server.send_id(server.bob, button)).public
    assert "Grit 1 → 0" in (await server.press(server.ann, "Spend Grit")).public
    server.ahead += 3  # or it would count as a double tap
    assert "no Grit to spend" in (await server.press(server.ann, "Spend Grit")).private
    assert "Mira · Grit 1" in (await server.type(server.ann, "/undo")).public
    assert "Grit 2" in (await server.type(server.ann, "/help")).private


async def test_a_change_of_points_leaves_those_that_have_been_played_with(server):
    await dealt(server, "points:Grit 2")
    await server.press(server.ann, "Spend Grit")
    assert "stays as it is for Mira" in (await server.type(server.gm, "/table rules points:Fate 5")).public
    mira, pip = (await server.step()).party.values()
    assert (format_counters(mira), format_counters(pip)) == ("Grit 1, Fate 5", "Fate 5")
    await server.type(server.gm, "/undo")
    assert "Pip · Grit 2" in text_of(server.board())
    assert "such as Grit 3" in (await server.type(server.gm, "/table rules points:Grit")).private


@pytest.mark.parametrize(
    ("game", "rules", "gift"),
    [
        ("any", "points:Grit 3", "/count what:Grit who:Pip by:2"),
        ("boogie", "", "/hero-point award amount:2 character:Pip"),
    ],
)
@pytest.mark.parametrize(("refill", "expected"), [("never", [2, 2]), ("fight", [3, 3]), ("night", [2, 3])])
async def test_a_refill_tops_points_up_and_takes_none(server, game, rules, gift, refill, expected):
    await dealt(server, f"points-refill:{refill} {rules}", game=game)
    await (server.press(server.ann, "Spend Grit") if rules else server.type(server.ann, "/hero-point spend"))
    await server.type(server.gm, gift)
    await server.type(server.gm, "/end")
    for line, left in zip(("/deal", "/table refresh"), expected, strict=True):
        await server.type(server.gm, line)
        party = (await server.step()).party.values()
        assert [each.counters["Grit" if rules else "hero points"] for each in party] == [left, 5]


async def test_an_old_spend_button_does_not_spend_points_of_another_name(server):
    await dealt(server, "points:Grit 2")
    (button,) = [each["custom_id"] for each in controls(server.board()) if each["label"] == "Spend Grit"]
    await server.type(server.gm, "/table rules points:Fate 3")
    assert "now Fate, so nothing was spent" in (await server.send_id(server.ann, button)).private
    assert "Fate 3 → 2" in (await server.press(server.ann, "Spend Fate")).public


async def test_cards_drawn_without_jokers_are_not_judged_by_a_deck_with_them(server):
    await dealt(server, "jokers:off")
    before = (await server.type(server.ann, "/deck")).private
    await server.type(server.gm, "/table rules jokers:on")
    assert (await server.type(server.ann, "/deck")).private == before  # the fight keeps its deck
    assert "Cards drawn" in before
    await server.type(server.gm, "/end")
    assert "Cards drawn" not in (await server.type(server.ann, "/deck")).private
    await server.type(server.gm, "/deal")
    assert "Cards drawn: 2." in (await server.type(server.ann, "/deck")).private


async def test_the_tables_points_can_be_spent_between_fights(server):
    await dealt(server, "points:Grit 2")
    recap = (await server.type(server.gm, "/end")).last
    assert "Grit 2 → 1" in (await server.press(server.ann, "Spend Grit", recap)).public
    sheet = (await server.type(server.gm, "/character show character:Mira")).last
    assert "Mira spent 1 Grit. Grit 1 → 0" in (await server.press(server.gm, "Spend Grit", sheet)).public


async def test_an_opposed_roll_suggests_the_challengers_dice(server):
    await dealt(server, "jokers:off")
    await server.type(server.gm, "/mark who:Pip what:Bless +2")
    asked = await server.type(server.bob, "/roll dice:2d6+1 vs:Mira")
    assert (await server.press(server.ann, "Roll", asked.last)).form["Your dice"]["value"] == "2d6 + 1"


@pytest.mark.parametrize(("foe", "runner"), [("Hawk", "gm"), ("Hawk (ally of Mira)", "ann")])
async def test_a_roll_in_a_foes_or_allys_turn_has_its_marks(server, foe, runner):
    await server.type(server.ann, "/character add name:Mira game:any")
    server.chance.stack("2♣ K♣", dice=[10])
    await server.type(server.gm, f"/deal foes:{foe}")
    await server.type(server.gm, "/mark who:Mira what:Bless +5")
    await server.type(server.gm, "/mark who:Hawk what:Keen +1")
    assert "rolled 11 vs 11" in (await server.type(server.people[runner], "/roll dice:d20 vs:11")).public


async def test_a_group_without_hit_points_is_said_once_to_have_none(server):
    await server.type(server.gm, "/deal game:any foes:Goons x3")
    assert "Goons ×3 · HP not set" in (await server.type(server.gm, "/foe list")).private.splitlines()
