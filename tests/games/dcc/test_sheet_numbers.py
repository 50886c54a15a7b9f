"""What a sheet's numbers count as, and how they follow its scores."""

import pytest

from bot.games.dcc import DCC, crits, saves, scores, spells
from bot.games.dcc.named_rolls import NamedRolls, named_pools
from bot.games.dcc.sheet import Bonus, DccSheet, sheet_of
from bot.games.dcc.weapons import read_weapons
from bot.rules import dice
from bot.rules.game import fighters, verdicts
from bot.rules.game.open_rolls import LoneRoll
from bot.rules.model.characters import Character
from bot.rules.model.holders import Track
from bot.rules.model.marks import Ref
from bot.rules.model.rolls import Roll
from tests.support.fights import lobby, with_character


def having(**numbers):
    return Character(1, 1, "Brom").with_sheet(DccSheet(**numbers))


def scene_of(character):
    return with_character(lobby("dcc"), character)


BROM = having(scores={"Strength": Track(16, 16)}, luck=Track(9, 9), saves={"Will": 1}, crit_die="d14")


@pytest.mark.parametrize(
    ("text", "subjects"),
    [
        ("d20 + strength", ["rolls", "checks"]),
        ("strength + d20", ["rolls", "checks"]),
        ("d20 [shove] + strength", ["rolls", "checks"]),
        ("d20 + will", ["rolls", "saves", "Will"]),
        ("d20 + 1 [Will]", []),
        ("1d8 + strength", []),
        ("crit + luck", []),
    ],
)
def test_a_roll_is_known_by_the_sheets_numbers_in_it_and_not_by_its_labels(text, subjects):
    pool = dice.read_pool(text, named_pools(BROM))
    assert [each.key for each in NamedRolls().subjects_of(pool, BROM, has_target=False)] == subjects


@pytest.mark.parametrize(("text", "damage"), [("crit", 0), ("crit + 2", 0), ("2d6 [Crit]", 6)])
def test_only_the_sheets_own_crit_die_is_no_damage(text, damage):
    thrown = dice.throw(dice.read_pool(text, named_pools(BROM)), lambda sides: 3)
    assert verdicts.amount(Roll(1, 1, thrown), DCC)[0] == damage


@pytest.mark.parametrize(("written", "on_a_d20"), [(19, 19), (20, 20), (23, 19), (24, 20), (28, 18)])
def test_a_threat_range_written_for_a_bigger_die_still_crits(written, on_a_d20):
    assert crits.threat_range(having(threat=written)) == on_a_d20


@pytest.mark.parametrize(
    ("score", "attacks"),
    [
        ("Strength", "Axe +1 (1d8+1+1), Sling +2 (1d4)"),
        ("Agility", "Axe +2 (1d8+1+2), Sling +1 (1d4)"),
    ],
)
def test_a_point_lost_for_good_moves_the_weapons_that_use_it(score, attacks):
    weapons = read_weapons("Axe +2 (1d8+1+2), Sling +2 (1d4)")
    after, _ = scores.lose_point(having(scores={score: Track(13, 13)}, attacks=weapons), score)
    assert sheet_of(after).attacks_text == attacks


def test_a_hurt_score_counts_once_on_a_save_that_is_assumed():
    fight = scene_of(having(scores={"Stamina": Track(5, 13)}))
    assert saves.roll_for(fight, fighters.one(fight, Ref(1)), "Fort", 10, lambda sides: 10).total == 8


def test_a_lost_spells_name_is_no_modifier():
    fight = scene_of(having(class_name="wizard", spell_check=Bonus(1)))
    blank = LoneRoll(step=1, roll=Roll(1, 1, dice.Throw(())), at=0)
    fight, _ = spells.cast(fight, blank, spells.Casting("Bless +2", 1), lambda sides: 2)
    [mark] = fight.party[1].marks
    assert (mark.meaning, mark.adjustments) == (spells.LostSpell("Bless +2"), ())
