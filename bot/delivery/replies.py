"""The one function that answers an interaction."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec

import discord

from bot.delivery.outlets import ChannelOutlet, InteractionOutlet, patience_for
from bot.delivery.publishing import Publication, log_failures, post_lost_replies, with_drawing
from bot.delivery.service_bot import (
    Interaction,
    call_from,
    has_bot,
    learn_parent,
    may_post,
    needs_user_install,
    visit_of,
)
from bot.rules.refusal import Refusal
from bot.service.commands.table import exports
from bot.service.logs import log_files
from bot.service.outcome import Export, Handover, Outcome
from bot.service.step import Call, Step
from bot.storage.database import Unavailable
from bot.views.controls import gives_way
from bot.views.folding import folded
from bot.views.outcomes import private_posts
from bot.views.pages import file_post
from bot.views.post import Post
from bot.views.questions import form
from bot.views.text import plain, with_command_mentions

log = logging.getLogger(__name__)

P = ParamSpec("P")
Work = Callable[[Call], Awaitable[Outcome]]

_TYPED = discord.InteractionType.application_command

APOLOGY = "Sorry, something went wrong on my side. It has been logged. /board shows where things stand."
RESTARTING = "Highcard is restarting, so nothing was changed. Try again in a moment."
NOT_SAVED = "I can't use my database just now, so nothing was changed. Try again in a moment."
IN_DOUBT = "I lost my database while saving that. In a moment, check /board or /history before trying again."
NOT_HANDED_OVER = (
    "Discord would not take one of the table's files, so nothing was erased. "
    "It may be limiting uploads in this server. Try /table delete again later."
)
NOT_POSTED = (
    "That was saved, but Discord would not let me post it. It will come out with the next command here."
)


async def play(
    interaction: Interaction,
    function: Callable[Concatenate[Step, P], None],
    /,
    *args: P.args,
    **arguments: P.kwargs,
) -> None:
    """Runs one of the service's commands, and answers with what came of it."""
    await respond(
        interaction, lambda call: interaction.client.service.run(call, function, *args, **arguments)
    )


async def respond(interaction: Interaction, work: Work) -> None:
    service = interaction.client.service
    if service.is_under_way(interaction.id):
        log.info("Interaction %s came twice", interaction.id)
        return
    started, visit = time.perf_counter(), visit_of(interaction)
    with service.attending(interaction.id):
        outlet = InteractionOutlet(interaction)
        try:
            outcome = await _outcome(interaction, work)
            # Only now, as the table may be new. Any stranger can ask for /help, which must keep no table.
            if visit and (outcome.receipt or not needs_user_install(interaction)):
                interaction.client.visits.add(visit)
            if not outcome.is_repeat:
                await _Reply(interaction, outlet, outcome).deliver()
        except Exception:
            log.exception("%s failed in channel %s", _label(interaction), interaction.channel_id)
            await outlet.post(Post(APOLOGY), private=True)
        finally:
            await outlet.is_fresh()
    label, channel, elapsed = _label(interaction), interaction.channel_id, time.perf_counter() - started
    log.info("%s in channel %s took %.0f ms (interaction %s)", label, channel, elapsed * 1000, interaction.id)


async def _outcome(interaction: Interaction, work: Work) -> Outcome:
    if interaction.client.is_stopping:
        return Outcome(refusal=Refusal(RESTARTING))
    try:
        await learn_parent(interaction)
        return await work(replace(call_from(interaction), may_post=may_post(interaction)))
    except Refusal as refusal:
        return Outcome(refusal=refusal)
    except Unavailable as error:
        log.error("%s", error)
        return Outcome(refusal=Refusal(IN_DOUBT if error.may_have_saved else NOT_SAVED))


def _label(interaction: Interaction) -> str:
    if interaction.command:
        return f"/{interaction.command.qualified_name}"
    return repr((interaction.custom_id or "unknown")[:40])


def _required_posts(files: Iterable[Export]) -> list[Post]:
    return [replace(file_post(file), needs_file=True) for file in files]


class _Reply:
    """Delivers one outcome: first what the player is waiting to read, and old buttons go after new are up."""

    def __init__(self, interaction: Interaction, outlet: InteractionOutlet, outcome: Outcome) -> None:
        self._interaction = interaction
        self._clicked = interaction.message
        self._outlet = outlet
        self._outcome = outcome
        can_see = has_bot(interaction) and interaction.app_permissions.view_channel
        self._channel = ChannelOutlet(interaction.client, interaction.channel_id or 0, can_see=can_see)
        self._publication = Publication(interaction.client, call_from(interaction), outcome, self._channel)
        self._may_post = may_post(interaction)
        has_menu = bool(self._clicked) and needs_user_install(interaction)  # a presser may have no commands
        # Those that are still to be sent.
        private = self._publication.with_room(private_posts(outcome, has_menu=has_menu))
        self._private = with_command_mentions(outcome, private, interaction.client.command_ids)
        self._private_start: asyncio.Task[None] | None = None  # a first response that the table can't see

    async def deliver(self) -> None:
        outcome = self._outcome
        question = None if outcome.refusal else outcome.question
        if question and question.fields and await self._outlet.open_form(form(question, outcome.question_id)):
            if await self._publication.publish(self._channel.post):
                await self._publication.tidy_up()
            return
        await self._start_privately()
        await self._publish()
        if outcome.has_erased:  # which may have changed fights, here and elsewhere
            here = call_from(self._interaction)
            await log_failures(post_lost_replies(self._interaction.client, here, self._announce))
        if outcome.handover:
            erased = await _outcome(self._interaction, partial(self._hand_over, outcome.handover))
            await _Reply(self._interaction, self._outlet, erased).deliver()

    async def _hand_over(self, handover: Handover, call: Call) -> Outcome:
        """Sends a table's files, and erases it only if Discord has taken every one."""
        service = self._interaction.client.service
        private = _required_posts([*handover.private, *await log_files(service.database, handover.log)])
        public = _required_posts(handover.public)
        if call.needs_user_install:  # a message before these and one after make five
            private, public = folded(private, 2), folded(public, 1)
        for post in private:
            if not await self._outlet.post(post, private=True):
                raise Refusal(NOT_HANDED_OVER)
        for post in public:
            if not await self._announce(post):
                raise Refusal(NOT_HANDED_OVER)
        return await service.run(call, exports.erase, fingerprint=handover.fingerprint)

    async def _start_privately(self) -> None:
        """Begins the first response if it has to be private. What the table must see does not wait."""
        outcome, is_typed = self._outcome, self._interaction.type is _TYPED
        is_spent = self._clicked and gives_way(self._clicked) and not outcome.refusal
        if is_spent and await self._outlet.can_edit_clicked():
            self._private_start = asyncio.create_task(self._replace_clicked())
        elif outcome.refusal or outcome.question:
            await self._whisper()
        elif outcome.is_discreet and is_typed and self._private:
            self._private_start = asyncio.create_task(self._whisper())

    async def _replace_clicked(self) -> None:
        """Replaces the private question or page that was clicked with what comes next."""
        first = self._private[0] if self._private else Post(f"✓ {plain(self._outcome.answer or 'Done')}")
        if await self._outlet.rewrite(first):
            del self._private[:1]

    async def _publish(self) -> None:
        outcome, board = self._outcome, self._clicked_board()
        stays = bool(outcome.old_board and outcome.old_board.stays)
        # A click can edit its own message only in its first response. That costs the table a round trip.
        is_retired = (
            board
            and not self._can_edit_later(board)
            and await self._outlet.is_fresh()
            and await self._outlet.retire_clicked(stays=stays)
        )
        if self._clicked and self._clicked.id == outcome.updates:
            is_first = self._publication.is_silent or not self._can_edit_later(self._clicked.id)
            if is_first and await self._outlet.can_edit_clicked():
                await self._publication.update_board(self._outlet.update_clicked)
        is_shown = await self._publication.publish(self._announce)
        if self._private_start:
            await self._private_start
        if not is_shown:
            if is_retired and outcome.board:  # or the table would be left with no button
                await self._publication.update_board(self._outlet.update_clicked)
            if outcome.receipt and not (outcome.refusal or outcome.question or self._outlet.is_unseen):
                self._private.insert(0, Post(NOT_POSTED))
            await self._whisper()
            return
        await self._whisper()
        retiring = [self._retire_clicked(board, stays=stays)] if board and not is_retired else []
        await asyncio.gather(*retiring, self._publication.tidy_up(but=board))

    def _can_edit_later(self, board: int) -> bool:
        return self._channel.has_token(board) or (self._may_post and self._interaction.client.pace.has_room)

    async def _retire_clicked(self, board: int, *, stays: bool) -> None:
        is_by_click = not self._channel.has_token(board) and await self._outlet.can_edit_clicked()
        if not (is_by_click and await self._outlet.retire_clicked(stays=stays)):
            await self._channel.retire(board, stays=stays)

    def _clicked_board(self) -> int | None:
        clicked, old = self._clicked, self._outcome.old_board
        if clicked is None or old is None or clicked.flags.ephemeral:
            return None
        is_click = self._interaction.type is discord.InteractionType.component
        return clicked.id if clicked.id == old.message or (is_click and clicked.embeds) else None

    async def _announce(self, post: Post) -> int | None:
        """Posts in public: by the channel after a private start, unless the bot's calls would wait."""
        is_by_channel = (
            self._may_post
            and (self._private_start or await self._outlet.would_follow_private())
            and self._interaction.client.pace.has_room
        )
        if is_by_channel:
            if message := await self._channel.post(post, patience_for(post)):
                return message
            self._may_post = False
        if self._private_start:
            await self._private_start
        message = await self._outlet.post(post)
        if message or is_by_channel or not self._outcome.receipt:
            return message
        return await self._channel.post(post)

    async def _whisper(self) -> None:
        while self._private:
            await self._outlet.post(await with_drawing(self._private.pop(0)), private=True)
