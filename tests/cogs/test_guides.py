"""The examples in the guides are played in order, as one evening each."""

import re
from pathlib import Path

import pytest

from tests.cogs.armed import newest
from tests.cogs.dcc.test_evening import band

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = re.compile(r"(?:<!-- cards: ([^;>]*)(?:; dice: ([^>]*))? -->\n)?```play\n(.*?)```", re.DOTALL)
PAGES = [
    "../README.md",
    "gms.md",
    "players.md",
    "games/dcc-evening.md",
    *(f"games/{game}.md" for game in ("boogie-knights", "savage-worlds", "dragonbane", "year-zero", "any")),
]
EVENINGS = {
    f"{page} {number}": text
    for page in PAGES
    for number, text in enumerate((DOCS / page).read_text("utf-8").split("<!-- a new table -->"), 1)
}


async def do(server, person, line):
    """A command, or a button in brackets followed by what goes in its form."""
    if with_file := re.fullmatch(r"(/.+) file:(\w+)\.csv", line):
        return await server.type(person, with_file[1], file=("band.csv", band(with_file[2]).encode()))
    if line.startswith("/"):
        return await server.type(person, line)
    label, values = re.fullmatch(r"\[(.+?)\] ?(.*)", line).groups()
    seen = await server.press(person, label, newest(server, label))
    if seen.result.modal:
        return await server.fill(person, seen, dict(pair.split(": ") for pair in values.split("; ") if pair))
    return seen


@pytest.mark.parametrize("evening", EVENINGS)
@pytest.mark.slow
async def test_the_guides_examples_are_true(server, evening):
    people, server.accepts_previews = {"GM": server.gm}, False
    examples = EXAMPLE.findall(EVENINGS[evening])
    assert examples
    for cards, dice, script in examples:
        server.chance.stack(cards, [int(face) for face in dice.split()])
        for who, line, replies in re.findall(r"^(\w+)> (.*)\n((?:  .*\n)*)", script, re.MULTILINE):
            if who not in people:
                people[who] = server.member(who)
            seen = await do(server, people[who], line)
            assert replies or seen.public, seen.private
            for reply in replies.splitlines():
                shown = seen.private if reply.endswith("(private)") else seen.public
                assert reply.removesuffix("(private)").strip() in shown, (line, seen.public, seen.private)
        assert server.chance.is_used_up
