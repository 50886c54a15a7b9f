"""A group that talks to the service directly, on a real database."""

import itertools
from dataclasses import replace

from bot.service.commands.fights import fights
from bot.service.commands.party import characters
from bot.service.commands.table import exports, gms
from bot.service.service import Service
from bot.service.step import Call, World
from tests.support.fights import make_sheet
from tests.support.rows import whole_rows
from tests.support.stacked import StackedThenSeeded

GUILD, HOME, THREAD = 700_000_000_000_000_001, 800_000_000_000_000_001, 800_000_000_000_000_002
GM, ANN, BOB = 900_000_000_000_000_001, 900_000_000_000_000_002, 900_000_000_000_000_003


class Group:
    def __init__(self, database, *, seed="tests", first_id=10**18):
        self.database = database
        self.now = 1_800_000_000
        self.chance = StackedThenSeeded(seed)
        self.service = Service(database, World(lambda: self.now, self.chance.deals, self.chance.die))
        self._ids = itertools.count(first_id)

    def call(self, user, at=HOME, guild=GUILD):
        parent = HOME if THREAD <= at < THREAD + 1000 else None
        return Call(next(self._ids), guild, at, user, f"User{user % 10}", parent)

    async def do(self, user, function, /, at=HOME, guild=GUILD, **arguments):
        """Raises a refusal; otherwise notes the reply as posted, as a cog would. A preview is accepted."""
        outcome = await self.posted(await self.service.run(self.call(user, at, guild), function, **arguments))
        if outcome.question and [each.label for each in outcome.question.answers[:1]] == ["Looks right"]:
            return await self.posted(
                await self.service.answer(self.call(user, at, guild), outcome.question_id, "0")
            )
        return outcome

    async def answer(self, user, asked, label, at=HOME):
        place = [answer.label for answer in asked.question.answers].index(label)
        return await self.posted(
            await self.service.answer(self.call(user, at), asked.question_id, str(place))
        )

    async def add(self, user, name, at=HOME, guild=GUILD, game=None, **sheet):
        await self.do(user, characters.add, at, guild, sheet=make_sheet(name=name, **sheet), game=game)

    async def deal(self, cards="", at=HOME, **arguments):
        self.chance.stack(cards)
        return await self.do(GM, fights.deal, at, **arguments)

    async def appoint_gm(self):
        """Someone with Manage Server does it, so the GM is not on trial."""
        call = replace(self.call(GM), manages_server=True)
        await self.posted(await self.service.run(call, gms.become_gm))

    async def delete_table(self, user):
        """Takes the files as delivered."""
        files = (await self.do(user, exports.delete_table, confirmed=HOME)).handover
        await self.do(user, exports.erase, fingerprint=files.fingerprint)

    async def step(self, at=HOME, guild=GUILD):
        """The table and channel as they are stored."""
        return await self.service.look(self.call(GM, at, guild), lambda step: step)

    async def character(self, name):
        return next(character for character in (await self.step()).party.values() if character.name == name)

    async def rows(self, name):
        return await self.database.read(lambda c: whole_rows(c, name))

    async def posted(self, outcome):
        if outcome.receipt:
            await self.service.note_shown(
                outcome.receipt,
                next(self._ids) if outcome.posts_board else outcome.updates,
            )
        if outcome.refusal:
            raise outcome.refusal
        return outcome


def said(outcome):
    return "\n".join(event.text for event in outcome.events)
