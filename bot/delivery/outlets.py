"""The two ways to put a message in a channel, and what to do when Discord will not take it."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord

from bot.delivery.memory import TOKEN_LIFE, Token, Tokens
from bot.delivery.patience import CALL_PATIENCE, FAILURES, UPLOAD_PATIENCE, in_time
from bot.delivery.service_bot import Interaction, ServiceBot
from bot.rules.game.parts import Button
from bot.service.registry import UNSEEN
from bot.views.controls import buttons_of, view_of, with_plain_labels
from bot.views.post import Post
from bot.views.text import MAX_MESSAGE, mention, truncate

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 1.5  # seconds before deferring; Discord allows 3, and a busy process needs the slack
LONG_QUEUE = 100  # transactions; behind so many, a command would be deferred in any case
NO_FILE = "Discord would not take the file that goes with this. It may be limiting uploads in this server."
TEXT_WITHHELD = "This server's AutoMod held that text back. /history has it."
BOARD_WITHHELD = (
    "This server's AutoMod held this message back, probably for a name in it. The buttons still work. "
    "To get the board back, rename that foe or character with /foe edit or /character edit."
)
KEPT_PRIVATE = f"{UNSEEN} What was saved comes out with the next reply that everyone can see."

_ALREADY_ANSWERED = 40060
_BLOCKED_BY_AUTOMOD = 200000
_TOO_LATE = (10062, 10015, 50027)  # for a first response, or for the token
# The last three are no access, archived and locked. Each would be said of a post with no file too.
_NOT_ABOUT_FILES = (_ALREADY_ANSWERED, _BLOCKED_BY_AUTOMOD, 50001, 50083, 160005)
_DEFERRED_CLICK = discord.InteractionResponseType.deferred_message_update


class ChannelOutlet:
    """Posts and edits as the bot, which takes permissions and counts against its rate. Edits try a token."""

    def __init__(self, bot: ServiceBot, channel: int, *, can_see: bool = True) -> None:
        self._bot = bot
        self._channel = bot.get_partial_messageable(channel)
        self._can_see = can_see  # many refused calls get the bot's address banned
        self.is_refused = False

    async def post(self, post: Post, patience: float | None = None) -> int | None:
        """Posts a message and returns its id, or None if it could not be posted."""
        if not self._can_see:
            return None
        try:
            return (await self._call(lambda: self._channel.send(**_send_fields(post)), patience)).id
        except FAILURES as error:
            log.warning("Could not post in channel %s: %s", self._channel.id, error)
            if plainer := _plainer_post(post, error):
                return await self.post(plainer, patience)
            self.is_refused = isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)
            return None

    def has_token(self, board: int) -> bool:
        return self._token(board) is not None

    def _token(self, board: int) -> Token | None:
        return self._bot.tokens.get(self._channel.id, board, self._bot.service.world.now())

    async def retire(self, message: int, *, stays: bool) -> None:
        try:
            await self._edit(message, lambda: _retire_fields(stays))
        except FAILURES as error:
            log.info("Could not retire a board in channel %s: %s", self._channel.id, error)

    async def update(self, message: int, board: Post) -> bool:
        try:
            return await self._edit(message, lambda: _update_fields(board))
        except FAILURES as error:
            log.info("Could not edit a board in channel %s: %s", self._channel.id, error)
            plainer = _without_file(board, error)
            return await self.update(message, plainer) if plainer else False

    async def trim(self, message: int, left: Sequence[Button]) -> None:
        """Takes old buttons off. It is only for looks, so without a token it gives way to other calls."""
        bot, tokens = self._bot, self._bot.old_buttons.tokens
        token = tokens.get(self._channel.id, message, bot.service.world.now())
        if not left:
            tokens.forget(self._channel.id, message)
        try:
            if token:
                await in_time(CALL_PATIENCE, token.edit(**_trim_fields(left)))
            elif self._can_see and bot.pace.has_room:
                await self._edit_as_bot(message, lambda: _trim_fields(left))
        except FAILURES as error:
            log.info("Could not take old buttons off in channel %s: %s", self._channel.id, error)

    async def _edit(self, message: int, fields: Callable[[], dict[str, Any]]) -> bool:
        """Edits a message, and returns whether it could. Each try needs new fields: a file is read once."""
        if token := self._token(message):
            try:
                await in_time(CALL_PATIENCE, token.edit(**fields()))
                return True
            except FAILURES as error:
                if _error_code(error) in _TOO_LATE:
                    self._bot.tokens.forget(self._channel.id, message)
                if not self._can_see:
                    raise
                log.info("Could not edit a board in channel %s by its token: %s", self._channel.id, error)
        if self._can_see:
            await self._edit_as_bot(message, fields)
        return self._can_see

    async def _edit_as_bot(self, message: int, fields: Callable[[], dict[str, Any]]) -> None:
        await self._call(lambda: self._channel.get_partial_message(message).edit(**fields()), CALL_PATIENCE)

    async def _call(self, call: Callable[[], Awaitable[T]], patience: float | None) -> T:
        async with self._bot.pace:
            return await in_time(patience, _retry_on_503(call))


class InteractionOutlet:
    """Answers an interaction, deferring it if the first answer is not ready in time."""

    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._is_thinking = False
        self._was_answered = False  # by a call that seemed to fail
        self._has_failed = False
        self._is_dead = False
        self._began_privately = False
        self.is_unseen = False  # Discord made a public post private
        self._expires_at = interaction.client.service.world.now() + TOKEN_LIFE
        self._deferring: asyncio.Task[None] | None = None
        # A burst's deferrals take long themselves, so they need all of the 3 seconds.
        patience = 0 if interaction.client.service.database.backlog > LONG_QUEUE else PATIENCE
        self._timer = asyncio.get_running_loop().call_later(patience, self._start_deferring)

    async def is_fresh(self) -> bool:
        """Stops the clock, and says whether the first response is still to be made."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return not (self._interaction.response.is_done() or self._was_answered or self._is_dead)

    async def would_follow_private(self) -> bool:
        """Returns whether a public post would be headed by a reply to a message that nobody else can load."""
        if await self.is_fresh():
            return False
        if self._is_thinking and await self.rewrite(Post("Done.")):
            self._is_thinking = False
        return self._began_privately

    async def post(self, post: Post, *, private: bool = False) -> int | None:
        """Posts a message and returns its id, or None if it could not be posted."""
        await self.is_fresh()
        if self.is_unseen and not private:
            return None
        # The "thinking" is private, and an edit pings nobody, so a public post has to follow it.
        if self._is_thinking and await self.rewrite(post if private else Post("Done.")):
            self._is_thinking = False
            if private:
                return self._interaction.id
        if self._is_dead or (self._is_thinking and not private):  # a follow-up would take its place
            return None
        self._is_thinking = False
        try:
            return await in_time(patience_for(post), self._send(post, private))
        except FAILURES as error:
            self._failed(error)
            plainer = _plainer_post(post, error)
            return await self.post(plainer, private=private) if plainer else None

    async def rewrite(self, post: Post) -> bool:
        """Replaces the private message that was clicked, or the "thinking" of a deferred command."""
        self._began_privately = True
        return await self._edit(lambda: _rewrite_fields(post))

    async def retire_clicked(self, *, stays: bool) -> bool:
        return await self._edit(lambda: _retire_fields(stays))

    async def update_clicked(self, board: Post) -> bool:
        click = self._interaction
        assert click.message
        if is_done := await self._edit(lambda: _update_fields(board)):
            self._keep_token(click.client.tokens, click.message.id, click.edit_original_response)
        return is_done

    async def open_form(self, form: discord.ui.Modal) -> bool:
        if self._interaction.type is discord.InteractionType.modal_submit or not await self.is_fresh():
            return False
        return await self._attempt(self._first(lambda: self._interaction.response.send_modal(form)))

    async def can_edit_clicked(self) -> bool:
        is_fresh = await self.is_fresh()
        return is_fresh or self._interaction.response.type is _DEFERRED_CLICK

    async def _send(self, post: Post, private: bool) -> int | None:
        if await self.is_fresh():
            message, is_private = await self._respond(post, private)
            self._began_privately = private
        else:
            sent = await self._interaction.followup.send(**_send_fields(post), ephemeral=private, wait=True)
            message, is_private = sent.id, sent.flags.ephemeral
        if message and is_private and not private:  # and its buttons would play on, unseen
            self.is_unseen = True
            notice = _rewrite_fields(Post(KEPT_PRIVATE))
            await self._attempt(self._interaction.followup.edit_message(message, **notice))
            return None
        if message and (post.embed or post.buttons) and not private:
            bot = self._interaction.client
            # By its id even if it is the original, whose own method would keep the whole interaction.
            edit = partial(self._interaction.followup.edit_message, message)
            self._keep_token(bot.tokens if post.embed else bot.old_buttons.tokens, message, edit)
        return message

    async def _respond(self, post: Post, private: bool) -> tuple[int | None, bool]:
        """Returns the message's id, and whether it came out private."""
        send = self._interaction.response.send_message
        response = await self._first(lambda: send(**_send_fields(post), ephemeral=private))
        if response:
            return response.message_id, response.is_ephemeral()
        original = await self._interaction.original_response()
        return original.id, original.flags.ephemeral

    async def _first(self, respond: Callable[[], Awaitable[T]]) -> T | None:
        """Makes the first response. Returns None if Discord took it, but its answer to that was lost.

        Discord takes only one, so trying again after a dropped connection can't post anything twice.
        """
        try:
            with suppress(aiohttp.ClientConnectionError):
                return await respond()
            return await respond()
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED or self._has_failed:
                raise
        self._was_answered = True
        return None

    def _keep_token(self, tokens: Tokens, message: int, edit: Callable[..., Awaitable[object]]) -> None:
        tokens.add(self._interaction.channel_id or 0, message, Token(edit, self._expires_at))

    async def _edit(self, fields: Callable[[], dict[str, Any]]) -> bool:
        interaction = self._interaction
        if await self.is_fresh():
            return await self._attempt(self._first(lambda: interaction.response.edit_message(**fields())))
        return not self._is_dead and await self._attempt(interaction.edit_original_response(**fields()))

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Private, since it is not yet known whether the answer is a refusal.
        thinks = self._interaction.type is not discord.InteractionType.component
        defer = partial(self._interaction.response.defer, ephemeral=thinks, thinking=thinks)
        is_done = await self._attempt(self._first(defer))
        self._is_thinking = thinks and (is_done or self._was_answered)
        clicked = self._interaction.message
        self._began_privately = thinks or bool(clicked and clicked.flags.ephemeral)

    async def _attempt(self, call: Awaitable[object]) -> bool:
        try:
            await in_time(CALL_PATIENCE, call)
        except FAILURES as error:
            self._failed(error)
            return False
        return True

    def _failed(self, error: BaseException) -> None:
        reason = str(error) or type(error).__name__
        log.warning("Discord did not take the answer to interaction %s: %s", self._interaction.id, reason)
        self._has_failed = True
        self._was_answered |= _error_code(error) == _ALREADY_ANSWERED
        self._is_dead |= _error_code(error) in _TOO_LATE


def patience_for(post: Post) -> float:
    return UPLOAD_PATIENCE if post.needs_file else CALL_PATIENCE


async def _retry_on_503(call: Callable[[], Awaitable[T]]) -> T:
    """Tries once more after a 503, the one server error that discord.py does not retry."""
    try:
        return await call()
    except discord.DiscordServerError as error:
        if error.status != 503:
            raise
    await asyncio.sleep(1)
    return await call()


def _error_code(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def _attachments(post: Post) -> list[discord.File]:
    file = post.file
    return [discord.File(io.BytesIO(file.data), file.name, description=file.description)] if file else []


def _send_fields(post: Post) -> dict[str, Any]:
    users = [discord.Object(user) for user in dict.fromkeys(post.pings)]
    mentions = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
    given = {"content": post.text, "embed": post.embed, "view": post.view, "files": _attachments(post)}
    return {name: value for name, value in given.items() if value} | {"allowed_mentions": mentions}


def _rewrite_fields(post: Post) -> dict[str, Any]:
    return {**_update_fields(post), "content": post.text or None}


def _retire_fields(stays: bool) -> dict[str, Any]:
    """Returns the edit that retires a board. Its text stays, as the record of that step."""
    shrunk: dict[str, Any] = {} if stays else {"embed": None, "attachments": []}
    return {"view": None, "allowed_mentions": discord.AllowedMentions.none(), **shrunk}


def _trim_fields(left: Sequence[Button]) -> dict[str, Any]:
    """Returns the edit that leaves only these buttons, none blue: the newest message has the next tap."""
    view = view_of(buttons_of(each._replace(is_likely=False) for each in left)) if left else None
    return {"view": view, "allowed_mentions": discord.AllowedMentions.none()}


def _update_fields(board: Post) -> dict[str, Any]:
    """Returns the edit that redraws a board. `attachment://` needs the picture again, in the same call."""
    return {
        "embed": board.embed,
        "view": board.view,
        "allowed_mentions": discord.AllowedMentions.none(),
        "attachments": _attachments(board),
    }


def _plainer_post(post: Post, error: BaseException) -> Post | None:
    """Returns the post without what Discord objected to, so that one bad word cannot stop a game."""
    if _error_code(error) != _BLOCKED_BY_AUTOMOD:
        return _without_file(post, error)
    pings = post.pings[:1]  # many could be what it objects to
    whom = "".join(f" Over to {mention(user)}." for user in pings)
    if post.withheld == "nothing":
        return replace(post, text=TEXT_WITHHELD + whom, pings=pings, withheld="text")
    if post.withheld == "text" and not post.needs_file:
        view = post.view and with_plain_labels(post.view)
        return Post(BOARD_WITHHELD + whom, view=view, pings=pings, withheld="all")
    return None


def _without_file(post: Post, error: BaseException) -> Post | None:
    """Drops the post's file after any refusal that may be about it: Discord lists no codes for uploads."""
    is_refused = isinstance(error, discord.HTTPException) and error.status in (400, 403, 413)
    if not post.file or post.needs_file or not is_refused or _error_code(error) in _NOT_ABOUT_FILES:
        return None
    if post.embed:
        return replace(post, file=None, embed=post.embed.copy().set_image(url=None))
    return replace(post, file=None, text=f"{truncate(post.text, MAX_MESSAGE - len(NO_FILE) - 1)}\n{NO_FILE}")
