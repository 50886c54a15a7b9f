"""The buttons of saves, spells and crits, tried by everyone while each is open."""

import pytest

from tests.cogs.armed import rolled
from tests.cogs.dcc.veterans import fighting
from tests.cogs.rights import Table
from tests.support.server import controls

BREATH = ("/save who:Mira, Brom kind:reflex dc:14 damage:9", 2, 19)
BITE = ("/attack who:Drake target:Mira", 15, 1, 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "deed", "label", "allowed"),
    [
        ("Zed", BREATH, "Apply", "gm"),
        ("Zed", BREATH, "Burn Luck", "gm mira pip"),
        ("Zed", BITE, "Save", "gm"),
        ("Zed", BITE, "No save", "gm"),
        ("Zed", ("/roll dice:d1",), "Cast", "gm zed"),
        ("Drake", ("/roll dice:d1",), "Special attack", "gm"),
        ("Zed", ("/cast spell:Sleep", 15), "Save", "gm zed"),
        ("Zed", ("/cast spell:Sleep", 15), "Damage", "gm zed"),
        ("Oda", ("/cast spell:Lay on hands", 15), "Heal", "gm oda"),
        ("Brom", ("/attack target:Drake", 20, 1, 1, 1), "Extra damage", "gm brom"),
    ],
)
async def test_a_button(party, first, deed, label, allowed):
    table = Table(party)
    await table.start_abroad("dcc")
    await party.type(party.gm, "/damage who:Pip amount:1")
    await fighting(party, first)
    seen = await rolled(party, party.gm, *deed)
    id_ = next(each["custom_id"] for each in controls(seen.last) if each["label"] == label)
    table.save()
    may = set()
    for name in ("stranger", "admin", "brom", "mira", "pip", "oda", "zed", "gm"):
        table.restore()
        tried = await party.send_id(party.people[name], id_)
        if tried.public or tried.result.modal or tried.last.components:
            may.add(name)
    assert may == set(allowed.split())
    await table.check_outsider(lambda person, channel: party.send_id(person, id_, channel))
