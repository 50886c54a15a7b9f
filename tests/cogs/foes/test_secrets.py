"""In random fights, nothing that a player can see holds a foe's AC or hit points."""

import json
import random
import re

import pytest

from tests.support.server import controls, is_private

# No die, total or count here comes near these, so a match is a leak. Wounds only take 7,000 to about 6,000.
SECRET = re.compile(r"(?<![0-9])(?:47|[67],?[0-9]{3})(?![0-9])")
FOES = (
    "Trolls x3 (ac 47, hp 7000, atk claw +3 (1d6)), "
    "Giant: Init +1; Atk fist +2 melee (1d8); AC 47; hp 7013; Act 2d20."
)
TYPED = [
    "/attack target:Giant with:Spear +20 (2d10)",
    "/attack target:Trolls bonus:+1d",
    "/roll dice:d20 vs:Giant",
    "/damage who:all Trolls amount:d10",
    "/damage who:Giant amount:3",
    "/heal who:Giant amount:full",
    "/burn-luck points:1",
    "/foe edit who:Giant hp:7005 ac:47",
    "/foe list",
    "/history",
    "/table export",
    "/character list",
    "/undo",
    "/board",
]


def shown(server, messages):
    files = [
        server.file(m).decode()
        for m in messages
        if m.attachments and not m.attachments[0]["filename"].endswith("png")
    ]
    parts = [
        (
            m.content,
            [(e.get("title"), e.get("description"), e.get("footer")) for e in m.embeds],
            m.components,
            [a.get("description") for a in m.attachments],
        )
        for m in messages
    ]
    return json.dumps([parts, files], ensure_ascii=False)


@pytest.mark.parametrize("game", ["dcc", "both"])
@pytest.mark.slow
async def test_no_player_sees_a_foes_numbers(server, game):
    rng, seen_by_gm = random.Random(game), ""
    await server.type(server.gm, f"/table setup game:{game}")
    await server.type(server.gm, "/table rules pictures:off")
    for person in (server.ann, server.bob):
        await server.type(
            person,
            f"/character add name:{person.name} class:thief level:2 luck:18 hp:40 ac:9 attacks:Axe +9 (1d8)",
        )
    server.accepts_previews = False
    dealt = await server.type(server.gm, f"/deal foes:{FOES}")
    assert dealt.result.ephemeral
    if not dealt.public:
        await server.press(server.gm, "Looks right", dealt.last)

    for _ in range(110):
        person = rng.choice([server.gm, server.ann, server.bob])
        if rng.random() < 0.4:
            seen = await server.type(person, line := rng.choice(TYPED))
            assert seen.result.ephemeral or not SECRET.search(line)
        else:
            message = next(m for m in reversed(server.messages()) if m.components and not is_private(m))
            labels = [
                c["label"]
                for c in controls(message)
                if c.get("label") not in (None, "End fight", "Undo", "Join")
            ]
            seen = await server.press(person, rng.choice(labels), message)
        form = json.dumps(seen.result.modal, ensure_ascii=False)
        if seen.result.modal and not seen.result.modal["title"].startswith(("Add", "Deal", "Heal")):
            seen = await server.fill(person, seen)
        private = form + shown(server, [m for m in seen.messages if is_private(m)])
        if person is server.gm:
            seen_by_gm += private
        else:
            suggested = [await server.suggested(person, "attack", option) for option in ("target", "with")]
            assert not SECRET.search(private + str(suggested))
            assert "claw" not in str(suggested)
        assert not SECRET.search(
            shown(server, [m for m in seen.messages + seen.updated if not is_private(m)])
        )
    assert SECRET.search(seen_by_gm)
