import pytest

from tests.support.group import ANN, BOB, Group


@pytest.fixture
def sqlite_url(reused_url):
    return reused_url


@pytest.fixture
async def group(database):
    """A DCC table with Ann's thief Mira and Bob's halfling Pip, and no fight or GM yet."""
    group = Group(database)
    await group.add(ANN, "Mira", class_name="thief", level=3, luck=12, hp=9)
    await group.add(BOB, "Pip", class_name="halfling", level=2, luck=10)
    return group
