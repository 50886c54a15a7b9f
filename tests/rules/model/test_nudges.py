import pytest

from bot.rules.model.house_rules import read_nudge, seconds_of
from bot.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "stored", "seconds"),
    [("OFF", "off", 0), ("1m", "1m", 60), ("36 hours", "1d12h", 129_600), ("1h 30min", "1h30m", 5400)],
)
def test_a_nudge_is_read_as_people_write_it(typed, stored, seconds):
    assert (read_nudge(typed), seconds_of(stored)) == (stored, seconds)


@pytest.mark.parametrize("typed", ["", "12", "30s", "0m", "7d1m", "-1h", "1.5h", "1 month", "1m" * 50])
def test_any_other_nudge_is_refused(typed):
    with pytest.raises(Refusal, match="from 1m to 7d"):
        read_nudge(typed)
