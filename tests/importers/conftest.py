from pathlib import Path

import pytest

from bot.rules.refusal import Refusal
from tests.cogs.conftest import server

__all__ = ["server"]


@pytest.fixture(scope="session")
def sample():
    return lambda name: (Path(__file__).parent / "fixtures" / name).read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def refusal():
    """The sentence with which a reader refuses its input."""

    def sentence(read, data):
        with pytest.raises(Refusal) as caught:
            read(data)
        return str(caught.value)

    return sentence
