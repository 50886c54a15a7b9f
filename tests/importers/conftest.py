from pathlib import Path

import pytest

from bot.rules.refusal import Refusal
from tests.support.server import running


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


@pytest.fixture
async def server(reused_url):
    async with running(reused_url) as opened:
        yield opened


@pytest.fixture
def paste(server):
    async def pasted(person, text):
        return await server.fill(person, await server.type(person, "/character import"), {"Paste": text})

    return pasted
