import pytest

from bot.games import GAMES
from bot.rules.refusal import Refusal
from bot.service import retention
from bot.service.commands.attacks import hit_points
from bot.service.commands.dcc import luck
from bot.service.commands.fights import fights, seats, turns
from bot.service.commands.fights.undo import undo
from bot.service.commands.party import characters, owners
from bot.service.commands.table import gms, tables
from tests.support import peek
from tests.support.fights import make_sheet
from tests.support.group import ANN, BOB, GM, GUILD, HOME, THREAD, Group, said


def seated(outcome):
    return [outcome.board.fight.name(seat) for seat in outcome.board.fight.seats]


@pytest.mark.parametrize(
    ("players", "names"),
    [
        ("mir", ["Mira"]),
        ("Pip Mira", ["Pip", "Mira"]),
        (f"<@{BOB}> and <@!7>", ["Pip", "Mira 2"]),
        ("Mira, Mir", ["Mira", "Mir"]),
        ("Daniel, Dan, dan", ["Daniel", "Dan"]),
        ("party, Hireling", ["Mira", "Pip", "Hireling"]),
    ],
)
async def test_players_seats_only_those_named_and_makes_the_missing(group, players, names):
    dealt = await group.deal(players=players, mentioned={7: "Mira", BOB: "Bob"})
    assert seated(dealt) == names
    made = list(dealt.board.fight.party.values())[2:]
    assert all((c.player, peek.luck(c)) == (7 if c.name == "Mira 2" else GM, None) for c in made)


async def test_a_name_with_a_comma_or_a_keyword_for_a_name_can_be_meant(group):
    await group.add(ANN, "Tom, Jr.", luck=5)
    await group.add(ANN, "Party", luck=5)
    assert seated(await group.deal("9♣ 8♣", players="Tom, Jr., Pip")) == ["Tom, Jr.", "Pip"]
    assert (
        said(await group.do(GM, luck.award, amount=1, character="party"))
        == "The GM gave Party +1 Luck. Luck 5 → 6"
    )


async def test_the_deck_carries_on_between_rounds_and_is_fresh_in_a_new_fight(group):
    await group.deal("9♣ 8♣")
    assert len((await group.deal("7♣ 6♣", intent="redeal")).board.fight.encounter.deck.cards) == 50
    await group.do(GM, fights.end)
    assert len((await group.deal("9♣ 8♣")).board.fight.encounter.deck.cards) == 52


@pytest.mark.parametrize(
    ("surprised", "sitting_out"),
    [("party", ["Mira", "Pip"]), ("foes", ["Orc"]), (f"orc, <@{ANN}>", ["Mira", "Orc"])],
)
async def test_surprise_names_a_side_or_seats(group, surprised, sitting_out):
    fight = (await group.deal(foes="Orc", surprised=surprised)).board.fight
    assert [fight.name(seat) for seat in fight.seats if seat.card is None] == sitting_out


async def test_reinforcements_between_rounds_come_with_the_next_deal(group):
    await group.deal("9♣", players="Mira")
    await group.do(ANN, turns.act)
    dealt = await group.answer(GM, await group.deal("8♣ 7♣", foes="Wolf"), "Reinforcements")
    assert (dealt.board.fight.encounter.round, seated(dealt)) == (2, ["Mira", "Wolf"])


async def test_only_newcomers_can_be_surprised_in_mid_round(group):
    await group.deal("9♣ 8♣ 7♣", foes="Orc")
    with pytest.raises(Refusal, match="only the newcomers"):
        await group.deal(foes="Wolf", surprised="party", intent="reinforce")
    fight = (await group.deal(foes="Wolf", surprised="foes", intent="reinforce")).board.fight
    assert [seat.is_surprised for seat in fight.seats] == [False, False, False, True]


@pytest.mark.parametrize("auto_deal", [False, True])
async def test_auto_deal_waits_for_the_last_spare_move(group, auto_deal):
    await group.do(GM, tables.set_rules, changes={"auto_deal": auto_deal})
    await group.deal("J♣ 8♣")
    await group.do(ANN, turns.act)
    assert (await group.do(BOB, turns.act)).board.fight.encounter.is_round_over
    assert (await group.do(ANN, turns.make_move, move="move")).board.fight.encounter.round == (
        2 if auto_deal else 1
    )


async def test_auto_deal_leaves_a_round_that_was_over_before_it_was_turned_on(group):
    await group.deal("9♣", players="Mira")
    await group.do(ANN, turns.act)
    await group.do(GM, tables.set_rules, changes={"auto_deal": True})
    assert (await group.do(BOB, luck.burn, points=1)).board.fight.encounter.round == 1


async def test_the_gm_lets_a_seat_go_first_in_a_countdown(group):
    await group.deal("9♣ 8♣ 7♣", foes="Orc")
    assert said(await group.do(GM, turns.pass_to, name="Orc")) == "The GM lets Orc go before Mira."
    assert (await group.do(GM, turns.act)).board.fight.acting.characters == (1,)


async def test_after_the_picker_leaves_only_the_gm_picks(group):
    await group.do(GM, tables.set_up, game="both")
    await group.deal("9♣ 8♣ 7♣", foes="Orc")
    await group.do(ANN, seats.leave)
    with pytest.raises(Refusal, match="Only a GM can pick"):
        await group.do(BOB, turns.pass_to, name="Pip")
    assert said(await group.do(GM, turns.pass_to, name="Pip")) == "The GM picked Pip."


async def test_one_character_leaves_a_shared_seat_and_the_rest_keep_the_card(group):
    await group.do(GM, tables.set_rules, changes={"cards": "per player"})
    await group.add(ANN, "Tom")
    assert seated(await group.deal("9♣ 8♣")) == ["Mira & co.", "Pip"]
    left = await group.do(ANN, seats.leave, name="Mira")
    assert (seated(left), left.board.is_new_turn) == (["Tom", "Pip"], False)


async def test_join_asks_which_of_several_and_offers_them_all(group):
    await group.add(ANN, "Tom")
    await group.deal("9♣", players="Pip")
    asked = await group.do(ANN, seats.join)
    assert seated(await group.answer(ANN, asked, "All of them")) == ["Pip", "Mira", "Tom"]


async def test_a_character_downed_in_another_channel_is_passed_over_at_the_next_step(group):
    await group.deal("9♣ 8♣ 7♣", foes="Orc")
    await group.do(GM, hit_points.damage, THREAD, name="Mira", amount="9")
    board = (await group.do(BOB, fights.show_board)).board
    assert (board.fight.name(board.fight.acting), board.is_new_turn) == ("Pip", True)
    assert "catches up" in said(await group.do(GM, undo))


async def test_benching_by_edit_gives_up_the_seat(group):
    await group.deal("9♣ 8♣")
    assert seated(await group.do(BOB, characters.edit, character="Pip", sheet=make_sheet(benched=True))) == [
        "Mira"
    ]


async def test_a_thread_can_have_a_table_of_its_own(group):
    await group.do(GM, tables.set_up, THREAD, game="boogie")
    thread, home = await group.step(THREAD), await group.step()
    assert (thread.game.key, thread.party, thread.table.gms) == ("boogie", {}, (GM,))
    assert (home.game.key, len(home.party)) == ("dcc", 2)


@pytest.mark.parametrize("way", ["/end everywhere", "deleting the thread"])
async def test_a_fight_in_a_thread_holds_the_game_until_it_is_gone(group, way):
    await group.deal(at=THREAD, foes="Orc")
    with pytest.raises(Refusal, match="another of this table's channels"):
        await group.do(GM, tables.set_up, game="both")
    if way == "/end everywhere":
        await group.do(GM, fights.end, everywhere=True)
    else:
        await retention.channel_deleted(group.service, GUILD, THREAD)
    assert "→ Boogie Knights + DCC" in said(await group.do(GM, tables.set_up, game="both"))


async def test_a_table_is_found_only_from_its_own_server(group):
    assert (await group.step(HOME, guild=GUILD + 1)).maybe_table is None


async def test_the_gm_who_dealt_plays_the_foes(group):
    await group.do(GM, gms.set_gm, user=BOB, name="Bob")
    assert (await group.do(BOB, fights.deal, foes="Orc")).board.fight.gm == BOB
    await group.do(GM, gms.set_gm, user=BOB, name="Bob", remove=True)
    assert (await group.step()).fight.gm == GM


async def test_with_no_gm_left_nobody_plays_a_foe_until_they_take_the_role(group):
    await group.deal("2♣ 3♣ 9♣", foes="Orc")
    await group.do(GM, gms.set_gm, user=GM, name="GM", remove=True, successor=gms.NOBODY)
    with pytest.raises(Refusal, match="this table has none now"):
        await group.do(BOB, turns.act)
    await group.do(BOB, gms.become_gm)
    assert said(await group.do(BOB, turns.act)) == "Orc acted."


async def test_joining_takes_a_character_off_the_bench(group):
    await group.do(BOB, owners.away)
    await group.deal("9♣")
    await group.do(BOB, seats.join)
    assert not (await group.character("Pip")).benched


async def test_rolled_damage_is_at_least_one(group):
    group.chance.stack(dice=[1])
    assert "HP 9 → 8/9" in said(await group.do(ANN, hit_points.damage, name="Mira", amount="d4-3"))


async def test_reinforcements_confirmed_after_the_last_turn_deal_no_round(group):
    await group.deal("9♣", players="Mira")
    asked = await group.deal(foes="Wolf")
    await group.do(ANN, turns.act)
    answered = await group.answer(GM, asked, "Reinforcements")
    assert (answered.board.fight.encounter.round, seated(answered)) == (1, ["Mira", "Wolf"])


async def test_everyone_is_not_a_player(group):
    with pytest.raises(Refusal, match="one by one"):
        await group.deal(players="@everyone")


@pytest.mark.parametrize("real_use", ["a thread's fight", "a second fight", "another player"])
async def test_a_sample_table_in_real_use_is_not_erased(database, real_use):
    group = Group(database)
    await group.do(GM, fights.deal_sample, game="dcc")
    if real_use == "another player":
        await group.do(GM, characters.edit, character="Mira", sheet=make_sheet(player=ANN))
    else:
        await group.deal(
            at=HOME if real_use == "a second fight" else THREAD,
            foes="Dragon",
            intent="new fight" if real_use == "a second fight" else None,
        )
    assert "this table stays" in said(await group.do(GM, fights.end))
    assert len((await group.step()).party) == len(GAMES["dcc"].sample_party)
