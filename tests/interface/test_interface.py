import copy
from pathlib import Path

import pytest

from tests.interface.offered import UNRELEASED, broken, commands, promises, released
from tests.interface.reference import reference

RELEASED = released()
ROOT = Path(__file__).parents[2]
ADVICE = "run: python -m tests.interface"


@pytest.fixture(scope="module")
def tree():
    return commands()


def test_all_that_was_released_is_still_offered(tree):
    assert broken(RELEASED, promises(tree)) == []


def test_all_else_that_is_offered_is_listed_for_the_next_release(tree):
    assert set(promises(tree)) - set(RELEASED) == set(UNRELEASED.read_text("utf-8").splitlines()), ADVICE


def test_the_command_reference_is_the_command_tree(tree):
    assert (ROOT / "docs" / "commands.md").read_text("utf-8") == reference(tree), ADVICE


NEW = {"name": "new", "type": 3}


@pytest.mark.parametrize(
    ("change", "is_a_break"),
    [
        (lambda tree: tree.pop("undo"), True),
        (lambda tree: tree["deal"]["options"].pop(), True),
        (lambda tree: tree["deal"]["options"][0].update(name="enemies"), True),
        (lambda tree: tree["deal"]["options"][0].update(required=True), True),
        (lambda tree: tree["deal"]["options"][0].update(type=4), True),
        (lambda tree: tree["deal"]["options"][-1]["choices"].pop(0), True),
        (lambda tree: tree["deal"]["options"].append({**NEW, "required": True}), True),
        (lambda tree: tree["deal"]["options"].append({**NEW, "required": False}), False),
        (lambda tree: tree["roll"]["options"][0].update(required=False), False),
    ],
)
def test_what_counts_as_a_break(tree, change, is_a_break):
    changed = copy.deepcopy(tree)
    change(changed)
    assert bool(broken(RELEASED, promises(changed))) is is_a_break


def test_every_setting_is_in_the_example_and_the_manual(tree):
    for name in (line.split()[1] for line in promises(tree) if line.startswith("setting ")):
        assert f"{name}=" in (ROOT / ".env.example").read_text("utf-8")
        assert f"`{name}`" in (ROOT / "docs" / "hosting.md").read_text("utf-8")
