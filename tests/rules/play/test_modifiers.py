"""What several marks add up to."""

import pytest

from bot.games import apply_edit
from bot.games.savage_worlds import states
from bot.rules.game import fighters
from bot.rules.game.edits import Edit
from bot.rules.model.marks import Mark, Ref
from bot.rules.play import marking, modifiers
from tests.support.fights import character, lobby


def marked(game, *texts):
    fight = lobby(game, "Mira")
    mira = Ref(character(fight).id)
    for text in texts:
        fight = marking.add_mark(fight, Mark(mira, text))
    return fight, mira


def borne(fight, ref):
    found = modifiers.borne_by(fight, fighters.one(fight, ref))
    return sorted(f"{each.size} {each.on}" for _, each in found)


@pytest.mark.parametrize(
    ("game", "texts", "expected"),
    [
        ("savage-worlds", ["Distracted", "Exhausted"], ["-2 rolls", "-2 rolls"]),
        ("savage-worlds", ["Hex -2", "Darkness -2"], ["-2 rolls", "-2 rolls"]),
        ("savage-worlds", ["Defend", "Deflection Parry +4"], ["+4 Parry", "+4 Parry"]),
        ("dcc", ["charged", "Acid AC -2"], ["-2 AC", "-2 AC"]),
        ("boogie", ["+1 groove", "+1 bell-bottoms"], ["+1 rolls", "+1 rolls"]),
    ],
)
def test_two_marks_of_one_size_both_count(game, texts, expected):
    assert borne(*marked(game, *texts)) == expected


@pytest.mark.parametrize(
    ("game", "texts", "expected"),
    [
        ("dcc", ["asleep", "paralysed (a ghoul)"], ["+1d attacks"]),
        ("savage-worlds", ["Stunned", "Bound", "Distracted -2", "Vulnerable +2"], ["+2 attacks", "-2 rolls"]),
        ("savage-worlds", ["Distracted (taunted)"], ["-2 rolls"]),
        ("savage-worlds", ["Entangled (a net)"], ["+2 attacks"]),
    ],
)
def test_a_condition_counts_once_however_it_is_worded(game, texts, expected):
    assert borne(*marked(game, *texts)) == expected


def test_an_imported_condition_is_still_that_condition():
    fight, mira = marked("dcc", "paralysed")
    edit = Edit(values={"lasting_marks": "asleep (until cured, counts +1d attacks against them)"})
    fight = fight.with_character(apply_edit(character(fight), edit, fight.game))
    assert borne(fight, mira) == ["+1d attacks"]


def test_shaken_with_a_remark_is_shaken_until_it_is_shaken_off():
    fight, mira = marked("savage-worlds", "shaken (fear)")
    assert states.hindrance(fight, mira) == "Shaken"
    assert not states.unshake(fight, mira).marks_on(mira)
