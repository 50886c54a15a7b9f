"""What must hold of any message's buttons, and of any points that are spent."""

import re

from bot.rules.play import owing, waits
from tests.support.server import blue, controls, is_private, labels
from tests.support.whims import action_of

_FOR_THE_TABLE = re.compile("own dice|real dice|the dice that|at the table|spent 1 [^.]+\\. |“")


def check_buttons(message):
    """One blue button, with the picks as one; and five besides the picks, or eight on a board."""
    assert len({"→" if label[0] == "→" else label for label in blue(message)}) <= 1, blue(message)
    if not is_private(message):
        others = [label for label in labels(message) if label[0] != "→"]
        assert len(others) <= (8 if message.embeds else 5), others


def check_can_answer(scene, newest):
    """Whoever is waited for has a button on the newest message."""
    offered = [(action_of(c), tuple(map(int, c["custom_id"].split(":")[2:]))) for c in controls(newest)]
    actions, open_now = {action for action, _ in offered}, owing.still_open(scene)
    for wait in waits.waits_of(scene):
        if wait.kind == "owed":
            theirs = [owed for owed in open_now if owing.decider(scene, owed) == wait.person]
            own = {(b.action, b.numbers) for o in theirs for b in o.answers(scene)}
            is_served = any(action == "owed" and numbers[0] >= wait.owed[0] for action, numbers in offered)
            assert is_served or own & {*offered}, (wait, labels(newest))
        else:
            assert actions & {"act", "pass", "pass-menu", "deal", "more"}, (wait, labels(newest))


def check_points(outcome):
    """None are spent without an effect, or a word that they are for real dice."""
    spent = [event for event in outcome.events if " spent a Benny" in event.text or event.how == "spent"]
    if spent and not outcome.events[0].text.startswith(("Undone", "Put back")):
        has_healed = any(change.kind == "track" for event in spent for change in event.changes)
        has_effect = outcome.rolled or outcome.built_on or has_healed or len(outcome.events) > len(spent)
        assert has_effect or all(_FOR_THE_TABLE.search(event.text) for event in spent), spent
