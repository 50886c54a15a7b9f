"""The examples in the guides are played, in order, as one evening each."""

import re
from pathlib import Path

import pytest

from tests.support.server import labels

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = re.compile(r"(?:<!-- cards: ([^;]*)(?:; dice: ([^>]*))? -->\n)?```play\n(.*?)```", re.DOTALL)


async def do(server, person, line):
    """A command, or a button in brackets followed by what goes in its form."""
    if line.startswith("/"):
        return await server.type(person, line)
    label, values = re.fullmatch(r"\[(.+?)\] ?(.*)", line).groups()
    seen = await server.press(
        person, label, next(m for m in reversed(server.messages()) if label in labels(m))
    )
    if seen.result.modal:
        return await server.fill(person, seen, dict(pair.split(": ") for pair in values.split("; ") if pair))
    return seen


@pytest.mark.parametrize("page", ["gms.md", "players.md"])
async def test_the_guides_examples_are_true(server, page):
    people = {"GM": server.gm, "you": server.member("you"), "friend": server.member("friend")}
    examples = EXAMPLE.findall((DOCS / page).read_text("utf-8"))
    assert len(examples) >= 5
    for cards, dice, script in examples:
        server.chance.stack(cards, [int(face) for face in dice.split()])
        for who, line, replies in re.findall(r"^(\w+)> (.*)\n((?:  .*\n)*)", script, re.MULTILINE):
            seen = await do(server, people[who], line)
            assert replies or seen.public, seen.private
            for reply in replies.splitlines():
                is_private = reply.endswith("(private)")
                assert reply.removesuffix("(private)").strip() in (
                    seen.private if is_private else seen.public
                )
        assert server.chance.is_used_up
