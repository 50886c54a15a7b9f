import pytest

from bot.games.dcc.court_cards import CourtCard
from bot.games.dcc.sheet import DccSheet
from bot.games.savage_worlds.sheet import SavageSheet
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Seat
from bot.rules.model.foes import Foe
from bot.rules.model.holders import Counter
from tests.support.fights import lobby

MIRA = Character(1, 1, "Mira")
GRIT = Counter("Grit", start=2, most=5)


@pytest.mark.parametrize("holder", [MIRA, Foe("Orc")])
def test_a_blank_sheet_is_not_kept_and_takes_no_other_with_it(holder):
    assert holder.with_sheet(DccSheet()) == holder
    savage = holder.with_sheet(SavageSheet(parry=5))
    both = savage.with_sheet(DccSheet(ac=12))
    assert (DccSheet.of(both).ac, SavageSheet.of(both).parry) == (12, 5)
    assert both.with_sheet(DccSheet()) == savage


def test_a_seats_blank_notes_are_not_kept():
    assert Seat(1).with_state(CourtCard(has_spare_move=True)).with_state(CourtCard()) == Seat(1)


@pytest.mark.parametrize("holder", [MIRA, Foe("Orc"), lobby("dcc").table])
def test_a_counter_has_its_start_and_stays_between_0_and_its_most(holder):
    assert GRIT.of(holder) == 2
    assert [GRIT.of(GRIT.set(holder, number)) for number in (-1, 0, 5, 6)] == [0, 0, 5, 5]
    assert [GRIT.of(GRIT.add(holder, number)) for number in (-3, -1, 3, 4)] == [0, 1, 5, 5]


def test_filling_a_counter_writes_its_start_in_and_changes_no_number():
    holder = Counter("Guts").set(MIRA, 7)
    assert GRIT.filled(holder).counters == {"Guts": 7, "Grit": 2}
    assert GRIT.filled(GRIT.set(holder, 0)).counters == {"Guts": 7, "Grit": 0}
