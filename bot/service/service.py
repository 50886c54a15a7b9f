"""Runs one command as one transaction."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar

from pydantic import ValidationError

from bot.rules.refusal import Refusal
from bot.service import registry
from bot.service.finishing import finish
from bot.service.logs import with_log_files
from bot.service.outcome import Board, NotOpen, Outcome, Receipt, Unknown
from bot.service.questions import GONE, QUESTION, Ask, Filled, Question, pick
from bot.service.receipts import Attendance, Receipts
from bot.service.registry import CLICKS, COMMANDS, Tap, name_of, perform
from bot.service.showing import board_of, names_for_page
from bot.service.step import Call, Sequel, Step, World
from bot.storage import journal, pending
from bot.storage.database import Connection, Database, Unavailable, lock_guild

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

LOST_FOR = 24 * 60 * 60  # after that a lost reply waits for someone to play on
STALE = "That button is from an earlier turn, so nothing was changed. Use the newest board, or /board."
MOVED_ON = "That was asked in an earlier turn, so nothing was changed. Start again from the newest board."


class Service:
    def __init__(self, database: Database, world: World | None = None) -> None:
        self.database = database
        self.world = world or World(time.time)
        self.receipts = Receipts(database)
        self._attendance = Attendance()

    @property
    def is_busy(self) -> bool:
        return self._attendance.is_busy

    def is_under_way(self, step: int) -> bool:
        return self._attendance.call_posting(step) is not None

    def attending(self, call: int) -> AbstractContextManager[None]:
        """Marks a call as under way, from when it arrives until its reply has been posted or given up."""
        return self._attendance.attend(call)

    async def run(
        self,
        call: Call,
        function: Callable[Concatenate[Step, P], None],
        /,
        *args: P.args,
        **arguments: P.kwargs,
    ) -> Outcome:
        return await self._run(call, name_of(function), arguments)

    async def click(self, call: Call, action: str, numbers: Sequence[int]) -> Outcome:
        """Runs what a button or a menu asks for, by what its id holds."""
        match action, numbers:
            case "answer", [question, place]:
                return await self.answer(call, question, str(place))
            case "open", [question]:
                return await self.reopen(call, question)
        click = CLICKS.get(action)
        if click is None or len(numbers) != len(click.numbers) + bool(click.spends):
            return await self.refuse_unknown(call)
        drawn_at, numbers = numbers[len(click.numbers) :], numbers[: len(click.numbers)]
        call = replace(call, is_tap=True, turn=numbers[0] if click.lapses else call.turn)
        name, arguments = name_of(click.command.function), click.arguments(*numbers)
        if (spends := click.spends) is None:
            return await self._run(call, name, arguments)

        def spend(step: Step) -> None:
            if step.maybe_table:
                registry.use_up(step, Tap(action, tuple(numbers), drawn_at[0]), spends)
            _perform(step, name, arguments)

        return await self._write(call, spend)

    async def refuse_unknown(self, call: Call) -> Outcome:
        """Answers a button or a form whose id means nothing."""

        def refuse(step: Step) -> None:
            raise Unknown if step.is_open_here else NotOpen

        return await self._write(call, refuse)

    async def _run(self, call: Call, name: str, arguments: Mapping[str, Any]) -> Outcome:
        if COMMANDS[name].only_looks:
            try:
                outcome = await self.look(call, lambda step: _run_look(step, name, arguments))
                return await with_log_files(self.database, outcome)
            except Refusal as refusal:
                return Outcome(refusal=refusal)
            except Ask:
                pass  # a question has to be saved
        return await self._write(call, lambda step: _perform(step, name, arguments))

    async def answer(self, call: Call, question_id: int, reply: str | Filled) -> Outcome:
        """Carries on with the command that asked, given a button's place or a form's values."""
        asked: list[Question] = []

        def carry_on(step: Step) -> None:
            asked.append(_load_question(step, question_id))
            name, arguments = asked[0].answered(reply)
            _check_turn(step, asked[0].turn, MOVED_ON)
            pending.remove(step.connection, step.key("question", question_id))
            _perform(step, name, _revive_arguments(name, arguments))

        def after_failure(step: Step, outcome: Outcome) -> Outcome:
            key = step.key("question", question_id)
            if outcome.question:
                for id_ in (question_id, asked[0].over):
                    if id_ and id_ != outcome.question.over:
                        pending.remove(step.connection, step.key("question", id_))
            elif asked and asked[0].fields and not isinstance(reply, str):
                pending.rewrite(step.connection, key, QUESTION.dump(asked[0].remembering(reply)))
                return replace(outcome, question=asked[0], question_id=question_id)
            return outcome

        outcome = await self._write(call, carry_on, after_failure)
        if asked and isinstance(reply, str) and not outcome.refusal:
            return replace(outcome, answer=pick(asked[0].answers, reply).label)
        return outcome

    async def reopen(self, call: Call, question_id: int) -> Outcome:
        """Returns a form that was asked for earlier. It only reads, since a form cannot follow a defer."""
        try:
            question = await self.look(call, lambda step: _load_question(step, question_id))
        except Unknown:
            return await self.refuse_unknown(call)
        return Outcome(question=question, question_id=question_id)

    async def look(self, call: Call, function: Callable[[Step], T]) -> T:
        return await self.database.read(lambda connection: function(Step(connection, call, self.world)))

    async def board_in(self, call: Call, message: int) -> Board | None:
        """Returns the board as things now stand, if that message is still the live one."""

        def board(step: Step) -> Board | None:
            is_live = step.encounter and step.channel.board_message == message
            return board_of(step, step.channel, is_new_turn=False) if is_live else None

        return await self.look(call, board)

    async def lost_replies(self) -> list[Call]:
        """Returns a call for each channel that has a saved step which it has not seen."""
        since = int(self.world.now()) - LOST_FOR
        rows = await self.database.read(lambda connection: journal.unshown_everywhere(connection, since))
        calls = {
            channel: Call(step, guild, channel, user=0, parent=table)
            for guild, table, channel, step in rows
            if not self.is_under_way(step)
        }
        return list(calls.values())

    async def catch_up(self, call: Call) -> Outcome:
        """Returns what the channel should have seen and has not."""
        return await self.database.write(lambda connection: self._finish(self._load(connection, call)))

    async def note_shown(self, receipt: Receipt, board_message: int | None) -> bool:
        """Saves a receipt, and returns False if the board that was posted is no longer the newest."""
        return await self.receipts.save(receipt, board_message)

    async def _write(
        self,
        call: Call,
        perform: Callable[[Step], None],
        after_failure: Callable[[Step, Outcome], Outcome] = lambda _, outcome: outcome,
    ) -> Outcome:
        def transact(connection: Connection) -> Outcome | Sequel:
            step = self._load(connection, call)
            if step.found and step.found.is_repeat:
                return Outcome(is_repeat=True)
            try:
                perform(step)
                return step.sequel or self._finish(step)  # finishing counts on its reply being posted
            except (Refusal, Ask) as stopped:
                connection.rollback()
                step = self._load(connection, call)
                step.reply.shows_board = isinstance(stopped, Unknown)
                return after_failure(step, _stopped_outcome(step, self._finish(step), stopped))

        outcome = await self.database.write(transact)
        if isinstance(outcome, Sequel):
            return await self._write_sequel(call, outcome)
        if outcome.has_erased:
            await self.database.scrub()
        return await with_log_files(self.database, outcome)

    async def _write_sequel(self, call: Call, sequel: Sequel) -> Outcome:
        try:
            for part in sequel.parts:
                await self.database.write(part)
            return await self._write(call, sequel.end)
        except Unavailable as error:  # whose usual reply says that nothing was changed
            log.error("%s", error)
            return Outcome(refusal=Refusal(sequel.if_cut_short))

    def _load(self, connection: Connection, call: Call) -> Step:
        lock_guild(connection, call.guild)
        self.receipts.write_unsaved(connection, call.channel)
        return Step(connection, call, self.world)

    def _finish(self, step: Step) -> Outcome:
        call = step.call.id
        outcome = finish(step, lambda other: self._attendance.call_posting(other) not in (None, call))
        if outcome.receipt:
            self._attendance.take_on(call, outcome.receipt.shown)
        return outcome


def _perform(step: Step, name: str, arguments: Mapping[str, Any]) -> None:
    _check_turn(step, step.call.turn, STALE)
    perform(step, name, arguments)


def _check_turn(step: Step, turn: int | None, refusal: str) -> None:
    if turn is not None and (step.encounter is None or turn != step.channel.turn):
        raise Refusal(refusal)


def _run_look(step: Step, name: str, arguments: Mapping[str, Any]) -> Outcome:
    _perform(step, name, arguments)
    return Outcome(page=step.reply.page, names=names_for_page(step))


def _stopped_outcome(step: Step, outcome: Outcome, stopped: Refusal | Ask) -> Outcome:
    if isinstance(stopped, Refusal):
        return replace(outcome, refusal=stopped)
    step.add_pending("question", QUESTION.dump(stopped.question))
    return replace(outcome, question=stopped.question, question_id=step.call.id)


def _load_question(step: Step, question_id: int) -> Question:
    document = pending.get(step.connection, step.key("question", question_id), step.now, step.call.user)
    if document is None:
        raise Refusal(GONE)
    try:
        return QUESTION.load(document)
    except ValidationError:
        raise Unknown from None


def _revive_arguments(name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return COMMANDS[name].revive(arguments)
    except (KeyError, TypeError, ValidationError):
        raise Unknown from None
