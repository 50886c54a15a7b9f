"""Every command on the largest fight allowed: a full party, all the foes, and nearly all the marks."""

import sys
from statistics import median
from string import ascii_uppercase

from bot.games import GAMES
from bot.rules.model.characters import MAX_CHARACTERS
from bot.rules.model.foes import MAX_FOES_IN_A_FIGHT, MAX_GROUP
from bot.service.commands.common.targets import MAX_AT_ONCE
from tests.benchmark.play import running
from tests.benchmark.timing import cpu_time
from tests.loopback.server import COMMAND
from tests.loopback.store import Interaction
from tests.loopback.table import Table, someone
from tests.loopback.typing_in import read_line, typed
from tests.support.whims import by_full_name

GROUPS = [f"Rats {letter}" for letter in ascii_uppercase[1:][: MAX_FOES_IN_A_FIGHT // MAX_GROUP]]
_MANY = ", ".join(f"all {group}" for group in GROUPS[: MAX_AT_ONCE // MAX_GROUP])
_MOST = ", ".join(f"{group} 2-{MAX_GROUP}" for group in GROUPS)
_HEROES = {
    "dcc": "level:1 luck:12 hp:20 ac:12 attacks:Axe +1 (1d4) sheet:Ref +1, spell check +2",
    "savage-worlds": "parry:4 toughness:5",
}
_FOES = {
    "dcc": "hd 5d8, sv fort +1 ref +1 will +1, ac 12, atk bite +1 (1d4)",
    "boogie": "d6",
    "savage-worlds": "parry 4, toughness 5, Bite d6 (d6)",
    "year-zero": "hp 9",
}
_MARK_ALL = "/mark who:foes what:prone"
_IN_EVERY_GAME = (
    "/damage who:foes amount:1",
    f"/damage who:{_MANY} amount:1",
    f"/damage who:{_MANY} amount:999",
    f"/heal who:{_MANY} amount:full",
    "/damage who:party amount:99",
    _MARK_ALL,
    "/unmark who:foes",
    "/act",
)
# Each is undone, so that the next meets the same fight. A question gets its first answer.
LINES = {
    "dcc": (
        *_IN_EVERY_GAME,
        "/deal",
        "/deal foes:{foes}",
        "/pass-to who:Rats C",
        "/join character:Hero 1",
        f"/leave who:{_MOST}",
        "/leave who:party",
        "/away",
        "/turns",
        "/board",
        "/deck",
        "/foe add foes:Ogre",
        "/foe import",
        "/foe list",
        f"/foe edit who:{_MANY} hp:50 down:True",
        "/foe edit who:foes ac:15",
        "/foe prepare name:Cellar foes:{foes}",
        "/foe forget name:Cellar",
        "/foe morale who:foes",
        "/attack who:Rats B target:at random",
        "/attack who:Hero 1 target:all Rats B",
        "/heal who:party amount:full",
        "/luck award amount:1 character:party",
        "/luck check party:True",
        "/burn-luck points:1 character:Hero 1",
        "/save who:all Rats B kind:reflex dc:12 damage:2d6",
        "/save who:party kind:reflex dc:12 damage:2d6",
        "/cast spell:Sleep character:Hero 1",
        "/rest",
        "/queen choice:extra-d20",
        "/move",
        "/roll dice:100d100",
        "/count what:XP who:party by:10",
        "/character roll count:1",
        "/character add name:Tom",
        "/character edit character:Hero 1 name:Tom",
        "/character show character:Hero 1",
        "/character list",
        "/character level-up character:Hero 1",
        "/character remove character:Hero 1",
        "/character import",
        "/table rules nudge:1d",
        "/table gm user:ann",
        "/table export",
        "/history",
        "/history file:True",
        "/help",
        "/end",
        "/undo",
        "/table setup game:boogie",
        "/forget-me",
    ),
    "boogie": (
        *_IN_EVERY_GAME,
        "/attack who:Rats B target:at random with:kung-fu",
        "/hero-point award amount:1 character:party",
        "/hero-point roll pool:d6 points:1 character:Hero 1",
        "/hero-point heal track:Cool character:Hero 1",
        "/hero-point spend points:1 character:Hero 1",
        "/table delete",
    ),
    "savage-worlds": (
        *_IN_EVERY_GAME,
        "/attack who:Rats B target:at random",
        "/mark who:foes what:Shaken",
        "/benny award amount:1 character:party",
        "/benny spend character:Hero 1",
        "/hold",
        "/table refresh",
    ),
    "year-zero": (*_IN_EVERY_GAME, "/swap with:Hero 1"),
}


async def largest(bench):
    """The processor time of a command with its first answer, which is how long it can hold others up."""
    if bench.server:
        return {}
    spent = {}
    async with running() as bot:
        for game, lines in LINES.items():
            table = await _largest_fight(bot, game)
            listing = bot.discord.directory.listing
            for line in lines:
                spent[line, game] = await _cost(table, line.format(foes=_foes(game)), listing)
    untried = by_full_name(listing).keys() - {read_line(line)[0][1:] for line, _ in spent}
    assert not untried, untried
    slowest = sorted(spent, key=spent.get, reverse=True)
    print(*(f"{spent[each]:.2f} s: {each}" for each in slowest[:10]), sep="\n", file=sys.stderr)
    line, game = slowest[0]
    return {
        "mark": f"{spent[_MARK_ALL, 'dcc']:.2f} s",
        "largest": f"{median(spent.values()):.2f} s; {spent[line, game]:.2f} s, "
        f"for `{read_line(line)[0]}` in {GAMES[game].title}",
    }


def _foes(game):
    return ", ".join(f"{group} x{MAX_GROUP} ({_FOES[game]})" for group in GROUPS)


async def _largest_fight(bot, game):
    table = await Table.in_new_server(bot)
    await table.command("table setup", game=game)
    await table.command("table rules", cards="per player")
    await bot.logged("Ready")
    listing = bot.discord.directory.listing
    players = [someone() for _ in range(GAMES[game].max_seats - len(GROUPS))]
    table.people = {"ann": players[0]}
    for number in range(MAX_CHARACTERS):
        line = f"/character add name:Hero {number} {_HEROES.get(game, '')}".strip()
        await _send(table, line, listing, players[number % len(players)])
    for line in (f"/deal foes:{_foes(game)}", "/mark who:Rats B 1-90, Rats C 1-90 what:burning damage:1"):
        await _answer(table, await _send(table, line, listing, table.gm))
    assert "burning" in table.channel.public[-1].content, table.channel.messages[-1].content
    await table.command("damage", who=_MANY, amount="1")
    return table


async def _send(table, line, listing, user):
    command = Interaction(table.channel, user, COMMAND, typed(line, listing, table.people))
    return await table.bot.finished(await table.bot.discord.deliver(command))


async def _answer(table, asked):
    controls = [(m, c["custom_id"]) for m in asked.messages if m.only_for for c in m.controls]
    message, answer = next(((m, id_) for m, id_ in controls if id_.startswith("hc:answer")), (None, ""))
    if not message:
        return asked
    first = answer if answer.count(":") == 3 else f"{answer}:0"
    return await table.bot.finished(await table.bot.discord.click(message, table.gm, first))


async def _cost(table, line, listing):
    started, posted = cpu_time(table.bot), len(table.channel.public)
    await _answer(table, await _send(table, line, listing, table.gm))
    took = (cpu_time(table.bot) - started) / 1000
    assert "Traceback" not in table.bot.log, table.bot.log
    if len(table.channel.public) > posted:
        await table.command("undo")
    return took
