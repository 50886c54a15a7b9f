"""Each page of /help fits a phone's screen."""

import pytest

from bot.games import GAMES
from bot.service.commands.table.tables import TOPICS
from bot.service.outcome import HelpPage
from bot.views.help import help_post
from tests.support.server import readable

PHONE_SCREEN = 650  # characters


@pytest.mark.parametrize("key", [None, *GAMES])
async def test_every_topic_fits_a_phones_screen(key):
    pages = [
        HelpPage(GAMES.get(key), topic, tuple(GAMES.values()), cards_only)
        for topic in TOPICS
        for cards_only in (False, True)
    ]
    texts = [readable(help_post(page).embed.description).replace("`", "") for page in pages]
    assert [(len(text), text) for text in texts if len(text) > PHONE_SCREEN] == []
