"""Every command, button, form and autocomplete, tried by everyone."""

import pytest
import pytest_asyncio

from bot.games import GAMES, MOVES
from bot.service.registry import CLICKS
from bot.views.controls import custom_id
from tests.cogs.conftest import dealt
from tests.cogs.rights import ANYONE, GM, OWNER, PLAYERS, Table, expected
from tests.support.server import controls, running

COMMANDS = {
    "/deal": GM,
    "/deal foes:Wolf": GM,
    "/act": OWNER,
    "/pass-to who:Pip": OWNER,
    "/queen choice:extra-d20 who:Mira": OWNER,
    "/move who:Mira": OWNER,
    "/move who:Orcs": GM,
    "/join character:Spare": OWNER,
    "/leave who:Mira": OWNER,
    "/leave who:Orcs": GM,
    "/away player:@ann": OWNER,
    "/away player:@ann cover:@bob": OWNER,
    "/turns": ANYONE,
    "/count what:XP who:Mira by:1": OWNER,
    "/count what:Doom who:table by:1": GM,
    "/table rules nudge:1d auto-skip:on": GM,
    "/foe add foes:Wolf": GM,
    "/foe import": GM,
    "/foe list": GM,
    "/board": ANYONE,
    "/undo": OWNER,
    "/end": GM,
    "/burn-luck points:1 character:Mira": OWNER,
    "/luck award amount:1 character:Mira": GM,
    "/luck check character:Mira": OWNER,
    "/rest": GM,
    "/save who:Mira kind:will dc:10": OWNER,
    "/save who:Mira, Pip kind:will dc:10 damage:1": GM,
    "/save who:Orcs kind:will dc:10": GM,
    "/cast spell:Sleep character:Mira": OWNER,
    "/attack who:trap target:Mira with:Dart +1 (1d4)": GM,
    "/damage who:Mira amount:1 track:Agility": OWNER,
    "/mark who:Mira what:cursed until:cured": OWNER,
    "/hero-point roll pool:d6 character:Mira": OWNER,
    "/hero-point heal track:Cool character:Mira": OWNER,
    "/hero-point spend character:Mira": OWNER,
    "/hero-point award amount:1 character:Mira": GM,
    "/damage who:Mira amount:1 track:Cool": OWNER,
    "/damage who:Orcs 1 amount:1": PLAYERS,
    "/heal who:Orcs amount:full": "",
    "/attack who:Mira": OWNER,
    "/attack who:Orcs target:Pip with:cool": GM,
    "/mark who:Mira what:prone": OWNER,
    "/mark who:Orcs what:prone": PLAYERS,
    "/unmark who:Mira": OWNER,
    "/foe prepare name:Hall": GM,
    "/foe forget name:Nothing": "",  # see the tests of prepared foes
    "/foe morale who:Orcs": GM,
    "/table refresh": "",  # with nothing to refresh; see the test of Fleeting Luck
    "/deck": ANYONE,
    # Other games' commands; test_who_gets_in_other_games.py tries who may.
    "/hold": "",
    "/swap with:Pip": "",
    "/benny spend": "",
    "/benny award amount:1": "",
    "/history file:True": ANYONE,
    "/foe edit who:Orcs ac:12": GM,
    "/heal who:Mira amount:1": PLAYERS,
    "/heal who:party amount:full": PLAYERS,
    "/roll dice:d6": ANYONE,
    "/roll dice:cool character:Mira": OWNER,
    "/roll dice:cool character:party": GM,
    "/character add name:Tom": ANYONE,
    "/character add name:Tom player:@ann": OWNER,
    "/character edit character:Mira luck:3": OWNER,
    "/character edit character:Mira player:@bob": GM,
    "/character show character:Mira": ANYONE,
    "/character list": ANYONE,
    "/character roll count:1": ANYONE,
    "/character level-up character:Mira": OWNER,
    "/character level-up character:party": GM,
    "/character remove character:Mira": OWNER,
    "/character import": ANYONE,
    "/character import player:@ann": OWNER,
    "/table setup game:dcc": "",  # nobody in mid-fight; see the test of it below
    "/table rules": ANYONE,
    "/table rules pings:off": GM,
    "/table gm user:@bob": "gm admin",
    "/table export": ANYONE,
    "/table delete": "gm admin",
    "/forget-me": ANYONE,
    "/history": ANYONE,
    "/help": ANYONE,
}


def _more_numbers(move):
    """Counts what a move's button holds besides the turn and the seat."""
    return len(CLICKS[move].numbers) + bool(CLICKS[move].spends) - 2


# An action; its numbers, by what they stand for in `table.numbers`; and who may.
CLICKED = [
    ("act", "turn", OWNER),
    ("pass", "turn pip", OWNER),
    ("pass-menu", "turn 0 pip", OWNER),
    ("move-twice", "turn mira", OWNER),
    ("extra-d20", "turn mira", OWNER),
    ("move", "turn mira", OWNER),
    ("move", "turn orcs", GM),
    ("skip", "turn", GM),
    ("skip", "next_turn", ""),
    ("let-go", "turn mira", OWNER),
    ("let-go", "turn orcs", GM),
    ("let-go", "turn pip", ""),
    ("deal", "turn", GM),
    ("end", "turn", GM),
    ("undo", "step", GM),  # past ann's roll
    ("redo", "step", ""),
    ("start", "", ""),
    ("menu", "", ANYONE),
    ("offer", "", "bob ann"),  # each their own
    ("hand-out", "", ""),  # the GM has none
    ("take", "", ""),
    ("attack", "turn", OWNER),
    ("strike", "turn 0 0 0 0 0", ""),  # her attack has been made; attacks/test_one_tap.py tries who may
    ("chore", "", ""),
    ("give-track", "mira 0", ""),
    ("update-sheet", "mira", ""),
    ("hit", "judged", GM),
    ("miss", "judged", GM),
    ("defence", "judged", ""),
    ("allow", "allowed", "bob gm"),
    ("defend", "defended", "bob gm"),
    ("owed", "attack", "bob gm"),
    ("more", "0", ANYONE),
    ("tend", "", ""),
    ("let-die", "", ""),
    ("spirit", "1", ""),
    ("swap-yes", "judged", ""),
    ("swap-no", "judged", ""),
    ("burn", "attack", PLAYERS),
    ("down", "orcs arrival 0", GM),
    ("down", "orcs 1 0", ""),
    ("roll", "", ANYONE),
    ("called", "roll", ""),  # test_called_rolls.py tries who may
    *((action, "", "") for action in ("set-deal", "set-edit", "set-forget")),  # nothing is prepared
    ("roll-as", "0", ANYONE),
    ("roll-as", "1", OWNER),
    ("burn-as", "1", OWNER),
    ("hero-as", "1", OWNER),
    ("benny-as", "1", ""),
    ("peasants", "", ANYONE),
    ("damage", "roll", OWNER),
    ("heal", "roll", OWNER),
    ("panel", "", GM),
    ("foe-damage", "", GM),
    ("foe-heal", "", GM),
    ("foe-edit", "", GM),
    ("edit", "mira", OWNER),
    ("level-up", "", ""),  # nobody has the XP; party/test_counters.py tries who may
    ("foe-remove", "", GM),
    ("foe-mark", "", GM),
    ("morale", "orcs arrival", ""),  # it is not due
    ("rout", "orcs arrival", GM),
    ("body", "", ""),
    ("promote", "", OWNER),  # Spare has no class
    ("cards-only", "", GM),
    ("house-rules", "", ""),
    ("spend-point", "0 0 0", ""),
    ("no-hero-points", "", GM),
    ("card-each", "", GM),
    ("save", "", GM),
    ("cast", "0", ""),  # nobody here casts
    # Nothing of these is open here; dcc/test_who_may_press.py tries who may.
    *((action, "roll", "") for action in ("save-spell", "spell-heal", "spell-damage", "apply-save")),
    *((action, "judged", "") for action in ("save-effect", "no-save")),
    ("save-attack", "orcs arrival", ""),
    ("crit", "attack", ""),
    *(
        (action, "turn mira" + " 0" * _more_numbers(action), "")
        for action in sorted(MOVES.keys() - GAMES["both"].moves.keys())
    ),
    ("benny-roll", "roll 0", ""),
    ("benny-attack", "attack 0", ""),
    ("benny-raise", "attack 0", ""),
    ("soak", "1 0 0 0 0", ""),
    ("soak-again", "1 0 0 0 0", ""),
    ("toughness", "judged", ""),
    ("unshake", "1 0 0 0 0", ""),
    ("tactics", "mira 0", ""),
    ("swap", "mira", ""),
    ("push", "roll", ""),
    ("step", "entry", ANYONE),
    ("join", "", "stranger ann gm"),  # all of bob's are seated
    ("foes", "", GM),
    ("become-gm", "", ""),  # the table has one; table/test_gm_role.py tries who may
    ("burn", "0", ANYONE),  # each for a character of their own
    ("burn", "roll", PLAYERS),  # bob is a halfling
    ("hero", "", PLAYERS),
    ("answer", "question 0", GM),
    ("open", "form", "ann"),
    ("form", "form", "ann"),
    ("history", "0 1 0", ANYONE),
    ("help", "1", ANYONE),
    ("pass", "turn 999", ""),
    ("act", "next_turn", ""),
    ("answer", "question 7", ""),
    ("answer", "form 0", ""),
    ("answer", "roll 0", ""),
    ("form", "question", ""),
    ("burn", "form", ""),
    ("history", "0 999 0", ""),
]


pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _table(new_sqlite_url):
    """Mira is up with a Queen. At the moment "busy", attacks, a roll, a form and a question wait too."""
    async with running(new_sqlite_url()) as server:
        table = Table(await dealt(server, "both", is_gm_first=True))
        await table.start_abroad("both")
        await server.type(server.gm, "/table rules pictures:off")
        server.chance.stack("Q♣ 9♠ J♠")
        await server.press(server.gm, "Deal anyway", (await server.type(server.gm, "/deal")).last)
        await server.type(server.ann, "/character add name:Spare")
        await server.type(server.ann, "/mark who:Mira what:hidden")
        await server.type(server.ann, "/damage who:Mira amount:2 track:Cool")
        table.save("quiet")
        table.numbers = await _made_busy(server)
        table.save("busy")
        yield table


async def _made_busy(server):
    server.chance.stack(dice=[20, 1, 3, 9])
    for attack in (
        "who:Mira target:Pip with:Axe +0 (1d4)",
        "who:Orcs 1 target:Pip with:cool",
        "who:Mira target:Orcs",
    ):
        await server.type(server.gm if "cool" in attack else server.ann, f"/attack {attack}")
    step = await server.step()
    mira, pip, orcs = step.fight.seats
    allowed, defended, judged = (swing.id for swing in step.fight.swings)
    rolled = controls((await server.type(server.ann, "/roll dice:d20")).last)
    roll = next(each for each in rolled if each["label"] == "Burn Luck")["custom_id"].split(":")[2]
    form = (await server.press(server.ann, "Burn Luck")).result.modal["custom_id"].split(":")[2]
    question = controls((await server.type(server.gm, "/table delete")).last)[0]["custom_id"].split(":")[2]
    return {
        **{"turn": step.channel.turn, "next_turn": step.channel.turn + 1, "step": step.channel.undo_step},
        **{"mira": mira.id, "pip": pip.id, "orcs": orcs.id, "arrival": orcs.foe.arrival},
        **{"allowed": "{}:{}".format(*allowed), "defended": "{}:{}".format(*defended)},
        **{"judged": "{}:{}".format(*judged), "attack": judged[0]},
        **{"roll": roll, "form": form, "question": question},
        "entry": (await server.stored("journal"))[0][-1].id,
    }


@pytest.fixture
def table(_table):
    _table.start_from("quiet")
    return _table


async def test_every_command_and_button_is_tried(table):
    assert {table.server._parse(line)[0] for line in COMMANDS} == set(table.server.commands())
    assert {action for action, _, _ in CLICKED} == {*CLICKS, "answer", "open", "form"}


@pytest.mark.slow
@pytest.mark.parametrize(("line", "names"), COMMANDS.items(), ids=COMMANDS)
async def test_a_command(table, line, names):
    server = table.server
    assert await table.who_may(lambda person: server.type(person, line)) == expected(names)
    if "@" not in line:  # Discord offers only that server's members
        await table.check_outsider(lambda person, channel: server.type(person, line, channel))


async def test_only_a_gm_changes_the_game_or_gives_a_thread_its_own(table):
    server, thread = table.server, await table.server.thread()
    await server.type(server.gm, "/end")
    table.save()
    assert await table.who_may(lambda person: server.type(person, "/table setup game:dcc")) == {"gm"}
    assert await table.who_may(lambda person: server.type(person, "/table setup game:dcc", thread)) == {"gm"}


@pytest.mark.slow
@pytest.mark.parametrize(("action", "numbers", "names"), CLICKED)
async def test_a_button_or_form_with_its_id_copied_or_made_up(table, action, numbers, names):
    table.start_from("busy")
    id_ = custom_id(action, *(table.numbers.get(word, word) for word in numbers.split()))
    values = {"points": "0", "permanent": "0"} if action == "form" else None

    def attempt(person, channel=None):
        return table.server.send_id(person, id_, channel, form=values)

    assert await table.who_may(attempt) == expected(names)
    assert action not in CLICKS or _is_as_declared(CLICKS[action].command.may.who, names)
    await table.check_outsider(attempt)


def _is_as_declared(who, names):
    return not names or {"gm": names == GM, "owner": True, "anyone": names != GM}[who]


@pytest.mark.parametrize(
    "junk", ["", "hc:", "hc:act", "hc:act:-1", "other:act:1", "hc:nothing", "hc:undo:" + "9" * 19]
)
async def test_an_unknown_button_changes_nothing_and_brings_the_live_board(table, junk):
    server = table.server
    table.start_from("busy")
    before = await server.step()
    seen = await server.send_id(server.people["stranger"], junk)
    after = await server.step()
    assert "don't know that button" in seen.private
    assert "Mira" in seen.public
    assert (after.fight, after.channel.undo_step) == (before.fight, before.channel.undo_step)


async def test_a_question_checks_again_who_may_when_it_is_answered(table):
    server = table.server
    asked = await server.type(server.gm, "/table delete")
    await server.type(server.gm, "/table gm user:@bob")
    await server.type(server.bob, "/table gm user:@gm remove:True")
    assert "Only a GM" in (await server.press(server.gm, "Erase the table", asked.last)).private


@pytest.mark.slow
async def test_every_autocomplete_offers_only_this_tables_names_and_only_usable_ones(table):
    server = table.server
    open_to_all = {
        "attack",
        "mark",
        "unmark",
        "damage",
        "heal",
        "deal",
        "act",
        "pass-to",
        "character show",
        "table export",
        "history",
        "swap",
    }
    for command, options in server.commands().items():
        for option in (option["name"] for option in options if option.get("autocomplete")):
            offers = {
                n: set(await server.suggested(server.people[n], command, option)) for n in ANYONE.split()
            }
            abroad = await server.suggested(server.people["outsider"], command, option, channel=table.abroad)
            assert not {"Mira", "Pip", "Orcs", "Spare"} & set(abroad)
            assert offers["gm"] >= offers["ann"]
            assert offers["ann"] or command.startswith("foe ") or option in ("foes", "spell", "what")
            if command not in open_to_all and option != "for":
                assert offers["stranger"] == set()
                assert offers["bob"] <= {"Pip"}
