import pytest

from bot.views import picture
from tests.support.server import controls, is_private, labels, text_of


def id_of(message, label):
    return next(control["custom_id"] for control in controls(message) if control.get("label") == label)


@pytest.mark.parametrize("game", ["boogie", "dcc", "both"])
@pytest.mark.slow
async def test_a_saved_party_needs_one_command_and_then_a_tap_and_two_calls_a_turn(server, game):
    players = [server.ann, server.bob, server.member("cal"), server.member("dee")]
    for player in players:
        await server.type(player, f"/character add name:{player.name.title()} level:2 luck:9 game:{game}")
    seen = await server.type(server.gm, "/deal foes:Orcs x3, Ogre, The Man")

    taps = 0
    for round_number in (1, 2, 3):
        while "Next round" not in (offered := labels(server.board())):
            (actor,) = [person for person in (server.gm, *players) if [person.id] == seen.pinged]
            seen = await server.press(actor, [b for b in offered if b == "End turn" or b[0] == "→"][-1])
            taps += 1
            assert len(seen.calls) == 2
            assert not seen.private
            assert server.board() is server.messages()[-1]
        assert taps == 7 * round_number
        seen = await server.press(server.gm, "Next round" if round_number < 3 else "End fight")

    assert "over after 3 rounds" in seen.public
    kept = [message for message in server.messages() if message.embeds]
    assert [(m.embeds[0]["title"], len(m.attachments)) for m in kept] == [
        (f"Round {n}", 1) for n in (1, 2, 3)
    ]
    assert not any(
        message.components or (message.attachments and not message.embeds)
        for message in server.messages()[:-1]
    )


async def test_a_typed_turn_takes_two_calls_and_shrinks_the_old_board_to_a_line(dcc):
    await dcc.type(dcc.ann, "/act note:stabs")
    old = dcc.board()
    seen = await dcc.type(dcc.bob, "/act who:pip")
    assert (len(seen.calls), seen.pinged) == (2, [dcc.gm.id])
    assert text_of(old) == f"Mira acted. “stabs” Pip is up, {dcc.bob.mention}."
    assert "✓ 10♣ Mira · Luck 12\n✓ 9♦ Pip · Luck 10\n▶ 8♠ Orcs ×3" in seen.public


async def test_act_in_a_hand_off_asks_the_actor_who_is_next(both):
    seen = await both.type(both.ann, "/act")
    assert "Mira picks who is next" in seen.public
    assert seen.pinged == [both.ann.id]
    assert labels(both.board())[:2] == ["→ Pip", "→ Orcs"]
    assert (await both.type(both.ann, "/pass-to who:orc")).pinged == [both.gm.id]


@pytest.mark.slow
async def test_a_restart_in_mid_round_and_a_day_later_lose_nothing(dcc):
    await dcc.press(dcc.ann, "End turn")
    before = dcc.board().embeds[0]["description"]
    form = await dcc.press(dcc.bob, "Burn Luck")
    await dcc.restart()
    await dcc.wait(25 * 60 * 60)

    assert (await dcc.type(dcc.ann, "/board")).last.embeds[0]["description"] == before
    assert (
        "Luck 10 → 9/10"
        in (
            await dcc.send_id(dcc.bob, form.result.modal["custom_id"], form={"points": "0", "permanent": "0"})
        ).public
    )
    await dcc.restart()
    await dcc.wait(25 * 60 * 60)
    assert "Orcs are up" in (await dcc.press(dcc.bob, "End turn")).public


async def test_a_private_question_still_works_16_minutes_later_and_lapses_after_a_week(dcc):
    first, second = await dcc.type(dcc.gm, "/deal"), await dcc.type(dcc.gm, "/deal")
    await dcc.env.advance_time(16 * 60)
    assert "Nothing was changed" in (await dcc.press(dcc.gm, "Cancel", first.last)).private
    await dcc.wait(7 * 24 * 60 * 60)
    assert "lapsed" in (await dcc.press(dcc.gm, "Deal anyway", second.last)).private


@pytest.mark.parametrize(("label", "said"), [("End turn", "earlier turn"), ("Undo", "earlier step")])
async def test_a_doubled_click_changes_nothing_and_says_so(dcc, label, said):
    await dcc.press(dcc.gm, "End turn")
    board = dcc.board()
    custom_id = id_of(board, label)
    await dcc.press(dcc.gm, label)
    before = await dcc.stored()
    again = await dcc.send_id(dcc.gm, custom_id, message=board)
    assert said in again.private
    assert not again.public
    assert await dcc.stored() == before


async def test_a_button_from_before_an_undo_or_a_deleted_table_is_stale(dcc):
    first = id_of(dcc.board(), "End turn")
    await dcc.press(dcc.ann, "End turn")
    await dcc.press(dcc.ann, "Undo")
    assert "earlier turn" in (await dcc.send_id(dcc.ann, first)).private
    admin = dcc.member("admin", manages_server=True)
    await dcc.press(admin, "Erase the table", (await dcc.type(admin, "/table delete")).last)
    await dcc.type(dcc.gm, "/deal game:dcc foes:Orc")
    assert "earlier turn" in (await dcc.send_id(dcc.gm, first)).private


async def test_burning_luck_or_joining_neither_stales_end_turn_nor_pings_again(dcc):
    end_turn = id_of(dcc.board(), "End turn")
    assert (await dcc.type(dcc.bob, "/burn-luck points:1")).pinged == []
    await dcc.type(dcc.member("cal"), "/character add name:Brom")
    dcc.chance.stack("2♣")
    assert (await dcc.press(dcc.people["cal"], "Join")).pinged == []
    assert "Mira acted" in (await dcc.send_id(dcc.ann, end_turn)).public


async def test_a_deleted_board_never_stops_play(dcc):
    dcc.env.backend.delete_message(dcc.channel.id, dcc.board().id)
    assert "Pip is up" in (await dcc.type(dcc.ann, "/act")).public
    assert "Orcs are up" in (await dcc.press(dcc.bob, "End turn")).public


async def test_failing_to_shrink_the_clicked_board_does_not_fail_the_turn(dcc):
    dcc.env.inject_error("POST", "/interactions/*/callback", status=404, code=10008)
    with dcc.expecting("did not take"):
        seen = await dcc.press(dcc.ann, "End turn")
    assert "Pip is up" in seen.public
    assert dcc.board() is seen.last


async def test_if_drawing_fails_the_board_goes_out_without_its_picture(dcc, monkeypatch):
    monkeypatch.setattr(picture, "draw_table", lambda places: 1 / 0)
    with dcc.expecting("Could not draw"):
        await dcc.press(dcc.ann, "End turn")
    assert "Pip is up" in text_of(dcc.board())
    assert not dcc.board().attachments


async def test_pictures_and_pings_can_be_turned_off(dcc):
    assert (
        "House rule pings: on → off" in (await dcc.type(dcc.gm, "/table rules pictures:off pings:off")).public
    )
    seen = await dcc.press(dcc.ann, "End turn")
    assert (seen.pinged, seen.last.attachments) == ([], [])
    assert "`pings` off" in (await dcc.type(dcc.ann, "/table rules")).private


async def test_court_cards_have_buttons_only_while_they_apply(dcc):
    dcc.chance.stack("Q♣ J♦ Q♠")
    await dcc.press(dcc.gm, "Deal anyway", (await dcc.type(dcc.gm, "/deal")).last)
    always = ["Burn Luck", "Roll", "Foes", "Join", "Undo"]
    court = [
        "Queen: move twice",
        "Queen: extra d20",
        "Spare move: Pip",
        "Spare move: Orcs",
        "Or extra d20: Orcs",
    ]
    assert labels(dcc.board()) == ["Attack", "End turn", *court[:3], "Burn Luck", "Undo", "More"]
    assert {*court, "Roll", "Foes"} < {*labels((await dcc.press(dcc.gm, "More")).last)}
    assert "Mira · extra d20" in (await dcc.press(dcc.ann, "Queen: extra d20")).public
    assert "Pip took the spare move" in (await dcc.press(dcc.bob, "Spare move: Pip")).public
    assert "Orcs chose two moves" in (await dcc.type(dcc.gm, "/queen choice:move-twice")).public
    assert "Orcs took the spare move" in (await dcc.type(dcc.gm, "/move")).public
    assert labels(dcc.board()) == ["Attack", "End turn", *always]


@pytest.mark.parametrize("letter", ["W", "*", "🐉"])
async def test_48_seats_with_32_character_names_fit_and_any_can_be_picked(server, letter):
    names = [f"{letter * 30}{number:02}" for number in range(48)]
    rows = "".join(f"{name},thief,20,1\n" for name in names)
    await server.type(server.gm, "/table setup game:both")
    await server.paste(server.ann, f"Name,Class,Level,Luck\n{rows}")
    seen = await server.type(server.gm, "/deal")

    board = server.board()
    assert board is seen.last
    assert all(name in text_of(board) and f"{name} drew" in seen.public for name in names)
    assert len(server.file(board)) < 100_000
    assert len(board.attachments[0]["description"]) <= 1024
    menus = [control["options"] for control in controls(board) if "options" in control]
    assert [len(menu) for menu in menus] == [25, 22]
    assert f"{menus[1][-1]['label']} is up" in (await server.press(server.ann, menus[1][-1]["label"])).public

    assert "48 seats" in (await server.type(server.gm, "/foe add foes:One more")).private
    assert len(await server.suggested(server.ann, "pass-to", "who")) == 25
    listed = await server.type(server.ann, "/character list")
    assert all(name in listed.private for name in names)
    for line in (
        "/history",
        f"/character show character:{names[0]}",
        "/luck award amount:1 character:party",
        "/end",
    ):
        assert names[0] in "".join(map(text_of, (await server.type(server.gm, line)).messages))
    assert (await server.type(server.ann, f"/burn-luck points:1 character:{names[0]}")).public
    assert not any(is_private(message) for message in seen.messages)


async def test_two_channels_play_at_once_without_touching_each_other(dcc):
    other = dcc.guild.create_text_channel("other")
    dcc.chance.stack("2♣ A♦")
    await dcc.type(dcc.bob, "/deal game:boogie players:@ann foes:Goons", other)
    await dcc.press(dcc.ann, "End turn")
    await dcc.press(dcc.bob, "End turn", dcc.board(other))
    assert "▶ 9♦ Pip" in text_of(dcc.board())
    assert "▶ 2♣ ann" in text_of(dcc.board(other))
    assert "Mira" not in (await dcc.type(dcc.ann, "/character list", other)).private


async def test_a_thread_shares_its_channels_table_and_a_forum_post_has_its_own(dcc):
    thread = await dcc.thread()
    await dcc.type(dcc.bob, "/burn-luck points:4", thread)
    dcc.chance.stack("5♣ 6♣")
    assert "▶ 6♣ Pip · Luck 6/10" in (await dcc.type(dcc.gm, "/deal", thread)).public
    assert "▶ 10♣ Mira" in text_of(dcc.board())

    forum = dcc.guild.create_forum_channel("games")
    first, second = await dcc.thread(forum), await dcc.thread(forum)
    await dcc.type(dcc.ann, "/deal game:boogie", first)
    assert "Which game" in (await dcc.type(dcc.ann, "/deal", second)).private


async def test_when_the_acting_player_is_forgotten_the_next_is_pinged_on_a_new_board(dcc):
    await dcc.press(dcc.ann, "Erase my data", (await dcc.type(dcc.ann, "/forget-me")).last)
    await dcc.env.advance_time(31)
    board = text_of(dcc.board())
    assert f"Pip is up, {dcc.bob.mention}" in board
    assert "Mira" not in board + (await dcc.type(dcc.bob, "/history")).private
    assert "Pip acted" in (await dcc.press(dcc.bob, "End turn")).public


async def test_a_note_that_automod_blocks_does_not_hold_up_the_board(dcc):
    dcc.env.inject_error("POST", "/interactions/*/callback", status=400, code=200000)
    with dcc.expecting("did not take"):
        await dcc.type(dcc.ann, "/act note:rude")
    assert "AutoMod held" in text_of(dcc.board())
    seen = await dcc.press(dcc.bob, "End turn")
    assert "Orcs are up" in seen.public
    assert "rude" not in seen.public


async def test_a_board_posted_without_leave_to_attach_goes_without_its_picture(dcc):
    await dcc.type(dcc.gm, "/end")
    dcc.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    with dcc.expecting("Could not post"):
        await dcc.type(dcc.gm, "/deal foes:Ogre (hp 30)")  # its board can't be the private answer
    assert "Ogre" in text_of(dcc.board())
    assert not dcc.board().attachments


async def test_many_spare_moves_share_one_button_that_finds_its_presser(server):
    await server.type(server.gm, "/table setup game:dcc")
    server.chance.stack("J♣ K♠ J♠ J♥")
    await server.type(server.gm, "/deal players:@ann, Odo, Sib, Wat")
    assert [label for label in labels(server.board()) if "move" in label] == ["Spare move"]
    assert "ann took the spare move" in (await server.press(server.ann, "Spare move")).public
    assert [label for label in labels(server.board()) if "move" in label] == [
        "Spare move: Sib",
        "Spare move: Wat",
    ]
