"""What a person types: a command as a line of text, or a form that the bot has opened."""

import re

from tests.loopback import payloads
from tests.support.whims import CHECKBOX, NUMBER, PERSON, PERSON_MENU, TEXT_BOX, YES_OR_NO, by_full_name


def read_line(line):
    start, *parts = re.split(r" ([a-z-]+):", line)
    return start, dict(zip(parts[::2], parts[1::2], strict=True))


def typed(line, listing, people):
    """Such as "/away player:ann", where `people` knows ann."""
    start, given = read_line(line)
    readers = {NUMBER: int, YES_OR_NO: "True".__eq__, PERSON: people.get}
    kinds = {option["name"]: readers.get(option["type"], str) for option in by_full_name(listing)[start[1:]]}
    return payloads.command(start[1:], {name: kinds[name](text) for name, text in given.items()})


def filled(opener, given, person):
    """What is not given stays as it is, or is the first choice where one is needed."""
    form = opener.response.get("data", {})
    assert "title" in form, f"no form, but “{opener.private_text}”"
    inputs = []
    for control in (line["component"] for line in form["components"]):
        text, kind = given.get(control["custom_id"].partition("-")[0]), control["type"]
        if kind in (TEXT_BOX, CHECKBOX):
            entered = {"value": text or control.get("value") or control.get("default") or ""}
        elif kind == PERSON_MENU:
            entered = {"values": [str(person)]}
        else:
            chosen = [option["value"] for option in control["options"] if option.get("default")]
            entered = {"values": [text] if text else chosen or ["0"] * control["required"]}
        inputs.append({"type": 18, "component": {"type": kind, "custom_id": control["custom_id"], **entered}})
    return {"custom_id": form["custom_id"], "components": inputs}
