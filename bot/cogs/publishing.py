"""Showing a saved outcome to the table, and noting that it was seen."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from bot.cogs.outlets import ChannelOutlet
from bot.service.outcome import Outcome
from bot.service.service import Service
from bot.storage.database import Unavailable
from bot.views.board_picture import board_picture, has_picture
from bot.views.outcomes import public_posts, with_picture
from bot.views.post import Post

log = logging.getLogger(__name__)

Send = Callable[[Post], Awaitable[int | None]]

# Not the default pool, where a burst of pictures would hold up DNS look-ups and so every call to Discord.
_ARTIST = ThreadPoolExecutor(max_workers=1, thread_name_prefix="picture")


class Publication:
    """Starts drawing at once, on a thread, so that the picture is ready by the time that its board is due."""

    def __init__(self, service: Service, outcome: Outcome, channel: ChannelOutlet) -> None:
        self._service = service
        self._outcome = outcome
        self._channel = channel
        fight = outcome.board.fight if outcome.board else None
        loop = asyncio.get_running_loop()
        self._picture = (
            loop.run_in_executor(_ARTIST, board_picture, fight) if fight and has_picture(fight) else None
        )

    async def publish(self, send: Send) -> bool:
        """False if any of it was lost. It then stays unshown, and comes out with the next reply."""
        posts, message = public_posts(self._outcome), None
        if self._picture:
            posts[-1] = with_picture(posts[-1], await self._picture)
        for post in posts:
            message = await send(post)
            if message is None:
                return False
        await self._note(message if self._outcome.board else None)
        return True

    async def retire_old_board(self, but: int | None = None) -> None:
        old = self._outcome.old_board
        if old and old.message and old.message != but:
            await self._channel.retire(old.message, stays=old.stays)

    async def _note(self, message: int | None) -> None:
        if self._outcome.receipt is None:
            return
        try:
            is_newest = await self._service.note_shown(self._outcome.receipt, message)
        except Unavailable as error:
            log.warning("A reply was posted but not noted, so it may be posted again: %s", error)
            return
        if message and self._outcome.board and not is_newest:
            await self._channel.retire(message, stays=self._outcome.board.fight.encounter.is_opening)
