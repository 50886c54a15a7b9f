"""Showing a saved outcome to the table and noting that it was seen, at once or after a lost reply."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from bot.delivery.outlets import ChannelOutlet
from bot.delivery.service_bot import ServiceBot
from bot.rules.game.parts import Button
from bot.service.outcome import Board, Outcome
from bot.service.step import Call
from bot.storage.database import Unavailable
from bot.views.board import board_embed, board_picture
from bot.views.folding import folded
from bot.views.outcomes import board_posts, board_view, public_posts, with_picture
from bot.views.post import File, Post

log = logging.getLogger(__name__)

Send = Callable[[Post], Awaitable[int | None]]
Edit = Callable[[Post], Awaitable[bool]]

# Not the default pool, where a burst of pictures would hold up DNS look-ups and so every call to Discord.
_ARTIST = ThreadPoolExecutor(max_workers=1, thread_name_prefix="picture")
_HEAD_START = 0.01  # seconds for a message to leave, before drawing the board takes the processor
# Where only a person has installed the app, Discord allows five follow-ups. One is kept for a new board.
MOST_PUBLIC, MOST_IN_ALL = 2, 4


class Publication:
    """A step's messages, and its board. The picture is drawn on a thread, once."""

    def __init__(self, bot: ServiceBot, call: Call, outcome: Outcome, channel: ChannelOutlet) -> None:
        self._service = bot.service
        self._mending = bot.mending
        self._old_buttons = bot.old_buttons
        self._trimmed: dict[int, tuple[Button, ...]] = {}
        self._call = call
        self._outcome = outcome
        self._channel = channel
        self._is_updated = False
        posts = public_posts(outcome)
        self._posts = folded(posts, MOST_PUBLIC) if call.needs_user_install else posts

    @cached_property
    def _picture(self) -> asyncio.Future[File | None]:
        assert self._outcome.board
        return _draw(self._outcome.board)

    @property
    def is_silent(self) -> bool:
        """Returns whether the step has no message, though it may change the board."""
        return not self._posts

    def with_room(self, private: list[Post]) -> list[Post]:
        """Returns the private posts, folded into as many as may go with these public ones."""
        return folded(private, MOST_IN_ALL - len(self._posts)) if self._call.needs_user_install else private

    async def update_board(self, edit: Edit) -> None:
        assert self._outcome.board
        self._is_updated = await edit(await _board_edit(self._outcome.board, self._picture))

    async def publish(self, send: Send) -> bool:
        """Posts it all, and returns whether that worked. If not, it comes out with the next reply."""
        outcome, live = self._outcome, self._outcome.updates
        if live and not self._is_updated:  # in the same round trip, but not in the message's way
            posting = asyncio.ensure_future(self._post(send))
            (is_whole, message), _ = await asyncio.gather(posting, self._update_after(posting, live))
        else:
            is_whole, message = await self._post(send)
        if not is_whole:
            if live and self._is_updated:
                await self._mend(live)  # no note will say whether it was overtaken
            return False
        if live and (message := live if self._is_updated else await self._replace(send)) is None:
            return False
        await self._note(message if outcome.posts_board or live else None)
        if live and message != live:
            await self._mend(live, stays=False)
        return True

    async def _update_after(self, posting: asyncio.Future[Any], live: int) -> None:
        await asyncio.wait([posting], timeout=_HEAD_START)
        await self.update_board(partial(self._channel.update, live))

    def _note_newest(self, message: int, post: Post) -> None:
        channel, outcome = self._call.channel, self._outcome
        self._trimmed |= self._old_buttons.note_message(channel, message, post.buttons, outcome)

    async def tidy_up(self, but: int | None = None) -> None:
        """Shrinks the old board, and takes off older messages' buttons. Nobody waits for this."""
        old = self._outcome.old_board
        calls = [self._channel.trim(message, left) for message, left in self._trimmed.items()]
        if old and old.message and old.message != but:
            calls.append(self._channel.retire(old.message, stays=old.stays))
        await asyncio.gather(*calls)

    async def _post(self, send: Send) -> tuple[bool, int | None]:
        """Returns whether every message went out, and the last one's id."""
        posts, message = list(self._posts), None
        if self._outcome.posts_board and self._outcome.board:
            posts[-1] = with_picture(posts[-1], await self._picture)
        for post in posts:
            if (message := await send(await with_drawing(post))) is None:
                return False, None
        if message:
            self._note_newest(message, posts[-1])
        return True, message

    async def _replace(self, send: Send) -> int | None:
        """Posts a new board, for one that can't be edited."""
        board = self._outcome.board
        assert board
        (post,) = board_posts(board, [], board_view(board, self._outcome.buttons))
        if message := await send(with_picture(post, await self._picture)):
            self._note_newest(message, post)
        return message

    async def _note(self, message: int | None) -> None:
        if self._outcome.receipt is None:
            return
        try:
            is_newest = await self._service.note_shown(self._outcome.receipt, message)
        except Unavailable as error:
            log.warning("A reply was posted but not noted, so a restart may post it again: %s", error)
            is_newest = not self._is_updated  # an edit may have been overtaken, which a read can tell
        if message and not is_newest:
            await self._mend(message)

    async def _mend(self, message: int, *, stays: bool = True) -> None:
        """Redraws a board that a later step may have drawn or retired, before this step's call landed."""
        is_in_hand = message in self._mending
        self._mending[message] = True
        if is_in_hand:
            return
        try:
            await self._draw_over(message, stays)
        except Unavailable as error:
            log.warning("A board may be out of date until the next step: %s", error)
        finally:
            del self._mending[message]

    async def _draw_over(self, message: int, stays: bool) -> None:
        """Draws the live board until nothing has changed meanwhile, since this call can be overtaken too."""
        assert self._outcome.board
        stays &= self._outcome.board.fight.encounter.is_opening
        last = None
        while (live := await self._service.board_in(self._call, message)) != last or self._mending[message]:
            self._mending[message], last = False, live
            if live:
                await self._channel.update(message, await _board_edit(live, _draw(live)))
            else:
                await self._channel.retire(message, stays=stays)


async def with_drawing(post: Post) -> Post:
    if post.drawing is None:
        return post
    file = await asyncio.get_running_loop().run_in_executor(_ARTIST, post.drawing)
    return replace(post, file=file, drawing=None)


def _draw(board: Board) -> asyncio.Future[File | None]:
    return asyncio.get_running_loop().run_in_executor(_ARTIST, board_picture, board.fight)


async def _board_edit(board: Board, drawing: asyncio.Future[File | None]) -> Post:
    post = Post(embed=board_embed(board.fight, board.since, board.names), view=board_view(board))
    return with_picture(post, await drawing)


async def post_lost_replies(bot: ServiceBot, answering: Call | None = None, send: Send | None = None) -> None:
    """Posts the steps that were saved but never shown, by `send` in the channel that is being answered."""
    sends = {answering.channel: send} if answering and send else {}
    lost = [call for call in await bot.service.lost_replies() if bot.serves(call.guild)]
    bot.refused_steps &= {call.id for call in lost}
    for call in sorted(lost, key=lambda call: call.channel not in sends):
        is_member = bot.get_guild(call.guild) is not None
        can_post = call.channel in sends or (is_member and call.id not in bot.refused_steps)
        if can_post and not (bot.is_stopping or bot.service.is_under_way(call.id)):
            channel = ChannelOutlet(bot, call.channel, can_see=is_member)
            if answering and call.channel in sends:
                call = replace(call, needs_user_install=answering.needs_user_install)
            # One channel's trouble must not hold up the others.
            await log_failures(_post(bot, call, channel, sends.get(call.channel, channel.post)))


async def _post(bot: ServiceBot, call: Call, channel: ChannelOutlet, send: Send) -> None:
    with bot.service.attending(call.id):
        publication = Publication(bot, call, await bot.service.catch_up(call), channel)
        if await publication.publish(send):
            await publication.tidy_up()
        elif channel.is_refused:
            bot.refused_steps.add(call.id)


async def log_failures(work: Awaitable[object]) -> None:
    """Awaits work that nobody waits on, and logs an exception, which would end a loop for good."""
    try:
        await work
    except Unavailable as error:
        log.error("%s", error)
    except Exception:
        log.exception("Background work failed")
