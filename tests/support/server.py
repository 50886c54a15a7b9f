"""A simulated Discord server with the real bot in it, used as people use one. Only this knows simcord."""

import json
import logging
import re
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field, replace

import discord
import simcord
from simcord.results import ResponseMessage

from bot.client import Highcard
from bot.delivery.background import EVERY
from bot.delivery.patience import Pace
from bot.games import GAMES
from bot.service.service import Service
from bot.service.step import Call, World
from bot.storage import tables
from bot.storage.database import Database
from tests.support import peek, strict
from tests.support.rows import whole_rows
from tests.support.stacked import StackedThenSeeded
from tests.support.whims import by_full_name

_EPHEMERAL, _CHECKBOX = 64, 23
_CHECKED = []  # the lists of commands that Discord would take


def readable(text):
    """As a reader sees it, less the styling."""
    text = re.sub(r"<(/[a-z -]+):\d+>", r"\1", text)
    return re.sub(r"\\(.)|\*\*|~~|[\u200b\ufe0e]", lambda match: match[1] or "", text)


def text_of(message):
    embeds = [[e.get("title"), e.get("description"), e.get("footer", {}).get("text")] for e in message.embeds]
    return readable("\n".join(filter(None, [message.content, *(part for parts in embeds for part in parts)])))


def controls(message):
    return [control for row in message.components for control in row["components"]]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def blue(message):
    return [control["label"] for control in controls(message) if control.get("style") == 1]


def is_private(message):
    return bool(message.flags & _EPHEMERAL)


@dataclass
class Seen:
    """What one interaction left behind."""

    result: simcord.InteractionResult
    messages: list
    calls: list
    updated: list = field(default_factory=list)  # a board that was brought up to date where it stands
    public: str = field(init=False)
    private: str = field(init=False)

    def __post_init__(self):
        self.public = "\n".join(text_of(m) for m in [*self.messages, *self.updated] if not is_private(m))
        self.private = "\n".join(text_of(m) for m in self.messages if is_private(m))

    @property
    def last(self):
        return self.messages[-1]

    @property
    def pinged(self):
        """Only a new message pings, and only those whom it both mentions and allows."""
        bodies = [
            call.json.get("data", call.json)
            for call in self.calls
            if call.method == "POST" and call.json.get("type") != 7
        ]
        allowed = [
            (body.get("content") or "", body.get("allowed_mentions", {}).get("users", [])) for body in bodies
        ]
        return [int(user) for content, users in allowed for user in users if f"<@{user}>" in content]

    @property
    def form(self):
        """The open form's inputs, by label."""
        return {line["label"]: line["component"] for line in self.result.modal["components"]}


def _entered(control, typed):
    if "options" in control:
        if typed is None:
            return [option["value"] for option in control["options"] if option.get("default")]
        offered = {option["label"]: option["value"] for option in control["options"]}
        starts = [typed] if isinstance(typed, str) else typed
        chosen = [
            next((v for label, v in offered.items() if label.startswith(start)), None) for start in starts
        ]
        assert None not in chosen, f"{typed} is not among {list(offered)}"
        return chosen
    if control["type"] == _CHECKBOX:
        return control.get("default", False) if typed is None else typed
    return control.get("value", "") if typed is None else typed


class _Complaints(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.records = []

    def emit(self, record):
        if (
            record.name.split(".")[0] in ("bot", "discord", "asyncio")
            and "voice will NOT" not in record.getMessage()
        ):
            self.records.append(record)


class Server:
    def __init__(self, env, database, world, chance, complaints, listing):
        self._listing = listing
        self._expected = None
        self._once_shown = {}  # buttons' ids, by message and label
        self.errors_expected = 0
        self.accepts_previews = True  # whoever imports presses Looks right at once
        self.ahead = 0  # seconds by which the service's clock leads Discord's
        self.env, self.database, self.chance = env, database, chance
        self._world, self._complaints = world, complaints
        self.guild = env.create_guild("Game night")
        self.channel = self.guild.create_text_channel("table")
        self.people = {}
        self.gm, self.ann, self.bob = self.member("gm"), self.member("ann"), self.member("bob")

    def member(self, name, guild=None, *, manages_server=False):
        guild = guild or self.guild
        roles = (
            [guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))]
            if manages_server
            else []
        )
        self.people[name] = guild.add_member(self.env.create_user(name), roles=roles)
        return self.people[name]

    async def thread(self, parent=None, *, private=False):
        thread = self.env.backend.create_thread(
            (parent or self.channel).id, "side", self.gm.id, type=12 if private else 11
        )
        await self.env.settle()
        return simcord.ChannelHandle(self.env, self.guild, thread)

    async def restart(self):
        await self.database.aclose()
        await self.env.restart_bot(Highcard(Service(self.database, self._world), shard_count=1))

    async def wait(self, seconds):
        """Moves the bot's clock and Discord's, without running the upkeep of all that time."""
        self.env.backend.advance_clock(seconds)
        await self.env.settle()

    async def idle(self, seconds, channel=None):
        """Moves the service's clock alone, and lets the bot look once for reminders."""
        backend, before = self.env.backend, {message.id for message in self.messages(channel)}
        calls_before = len(backend.http_requests)
        self.ahead += seconds  # in full, as the look may come at any moment of what follows
        await self.env.advance_time(EVERY)
        messages = [message for message in self.messages(channel) if message.id not in before]
        calls = backend.http_requests[calls_before:]
        assert not [fault for message in messages for fault in strict.message_faults(message, calls)]
        self._note_buttons(messages)
        return Seen(None, messages, calls)

    def messages(self, channel=None):
        return list(self.env.backend.messages.get((channel or self.channel).id, {}).values())

    def board(self, channel=None):
        """The live board, of which there must be exactly one."""
        (board,) = [m for m in self.messages(channel) if m.embeds and m.components and not is_private(m)]
        return board

    def newest(self, channel=None):
        return next(message for message in reversed(self.messages(channel)) if not is_private(message))

    def file(self, message):
        return self.env.backend.cdn.get(message.attachments[0]["url"])

    def commands(self):
        """Each command's options, by its full name."""
        return by_full_name(self._listing)

    async def stored(self, *names):
        """Every row of the game, to show that nothing changed."""
        names = names or ("tables", "characters", "channels", "journal")
        return await self.database.read(lambda c: [whole_rows(c, name) for name in names])

    async def step(self, channel=None):
        """The table and channel as they are stored."""
        parent = None if channel in (None, self.channel) else self.channel.id
        call = Call(1, self.guild.id, (channel or self.channel).id, self.gm.id, "gm", parent)
        return await self.env.bot.service.look(call, lambda step: step)

    async def held(self, channel=None):
        """All that a GM's export of the table should bring back."""
        step = await self.step(channel)
        foes = await self.database.read(lambda c: tables.load_prepared(c, step.table.id))
        party = [
            replace(each, id=0, tracks=peek.tracks(each), marks=[replace(m, bearer=None) for m in each.marks])
            for each in step.party.values()
        ]
        return (
            step.game,
            step.table.rules,
            step.table.gms,
            (step.table.counters, step.table.own_counters),
            party,
            foes,
        )

    async def type(self, person, line, channel=None, /, **more):
        """Takes a command as the manual writes it: /deal game:dcc players:@ann @bob."""
        name, options = self._parse(line)
        channel = channel or self.channel
        seen = await self._watch(channel.id, person.slash(channel, name, **options, **more))
        return await self._past_preview(person, seen)

    async def paste(self, person, text):
        """Imports characters by the form, which is far quicker than a file's child process."""
        return await self.fill(person, await self.type(person, "/character import"), {"Paste": text})

    async def direct_message(self, person, line):
        name, options = self._parse(line)
        return await self._watch(person.user.dm_channel.id, person.user.slash(name, **options))

    async def suggested(self, person, name, option, typed="", channel=None):
        channel = channel or self.channel
        seen = await self._watch(channel.id, person.autocomplete(channel, name, option, typed))
        return [choice["value"] for choice in seen.result]

    async def press(self, person, label, message=None):
        """Presses a button or picks from a menu, by default on the live board; if need be, behind More.

        One that the message has since lost is pressed as from a screen that has not caught up.
        """
        if message and label not in labels(message) and (lost := self._once_shown.get((message.id, label))):
            return await self.send_id(person, lost, self._place(message), message=message)
        message = message or self.board()
        options = [option["label"] for control in controls(message) for option in control.get("options", [])]
        if (
            label not in labels(message)
            and label.removeprefix("→ ") not in options
            and "More" in labels(message)
        ):
            message = (await self.press(person, "More", message)).last
        handle = ResponseMessage(self.env, message)
        for control in controls(message):
            for option in control.get("options", []):
                if option["label"] == label.removeprefix("→ "):
                    picking = person.select(handle, [option["value"]], custom_id=control["custom_id"])
                    return await self._watch(message.channel_id, picking, message)
        seen = await self._watch(message.channel_id, person.click(handle, label=label), message)
        return await self._past_preview(person, seen)

    async def fill(self, person, opened, values=None):
        """Submits a form. Values go by the start of a label, and a menu's by the start of a choice."""
        values, given = dict(values or {}), {}
        for label, control in opened.form.items():
            typed = next((values.pop(start) for start in list(values) if label.startswith(start)), None)
            given[control["custom_id"]] = _entered(control, typed)
        assert not values, f"the form has only {list(opened.form)}"
        return await self.submit(person, opened, given)

    async def submit(self, person, opened, by_id):
        seen = await self._watch(
            opened.result._interaction.channel_id, person.submit_modal(opened.result, by_id)
        )
        return await self._past_preview(person, seen)

    async def _past_preview(self, person, seen):
        is_preview = seen.messages and "Looks right" in labels(seen.last)
        return (
            await self.press(person, "Looks right", seen.last)
            if is_preview and self.accepts_previews
            else seen
        )

    async def send_id(self, person, custom_id, channel=None, *, message=None, values=None, form=None):
        """A click or form that the screen no longer offers: a late second tap, or a forged id."""
        channel = channel or self.channel
        data = {
            "custom_id": custom_id,
            "component_type": 3 if values else 2,
            **({"values": values} if values else {}),
        }
        if form is not None:
            inputs = [
                {"type": 18, "component": {"type": 4, "custom_id": k, "value": v}} for k, v in form.items()
            ]
            data = {"custom_id": custom_id, "components": inputs}
        if message is None:
            return await self._watch(
                channel.id, person._dispatch_interaction(3 if form is None else 5, channel, data)
            )
        return await self._watch(channel.id, simcord.actors._component_interaction(person, message, data))

    @contextmanager
    def expecting(self, complaint):
        """Lets the bot log this, and requires that it does."""
        self._expected = complaint
        try:
            yield self._complaints.records
            assert any(complaint in record.getMessage() for record in self._complaints.records)
        finally:
            self._complaints.records.clear()
            self.errors_expected = self.env.error_cursor
            self._expected = None

    async def _watch(self, channel_id, doing, clicked=None):
        backend = self.env.backend
        before, calls_before = set(backend.messages.get(channel_id, {})), len(backend.http_requests)
        was = clicked and json.dumps([clicked.content, clicked.embeds, clicked.components])
        boards = {
            id_: json.dumps(m.embeds) for id_, m in backend.messages.get(channel_id, {}).items() if m.embeds
        }
        result = await doing
        calls = backend.http_requests[calls_before:]
        now = backend.messages.get(channel_id, {})
        messages = [message for id_, message in now.items() if id_ not in before]
        if (
            clicked
            and is_private(clicked)
            and was != json.dumps([clicked.content, clicked.embeds, clicked.components])
        ):
            messages.insert(0, clicked)

        updated = [
            m
            for id_, m in now.items()
            if m.embeds
            and not is_private(m)
            and boards.get(id_, json.dumps(m.embeds)) != json.dumps(m.embeds)
        ]
        faults = strict.interaction_faults(backend.interactions[max(backend.interactions)], calls)
        faults += [fault for message in messages + updated for fault in strict.message_faults(message, calls)]
        if not self._expected:
            faults += map(logging.Formatter().format, self._complaints.records)
        assert not faults, "\n".join(faults)
        self._note_buttons(messages)
        return Seen(result, messages, calls, updated)

    def _note_buttons(self, messages):
        self._once_shown |= {(m.id, c.get("label")): c["custom_id"] for m in messages for c in controls(m)}

    def _place(self, message):
        return simcord.ChannelHandle(self.env, self.guild, self.env.backend.channels[message.channel_id])

    def _parse(self, line):
        commands = self.commands()
        name = max((name for name in commands if f"{line} ".startswith(f"/{name} ")), key=len)
        kinds = {option["name"]: option["type"] for option in commands[name]}
        start, *parts = re.split(rf" ({'|'.join(kinds) or '$^'}):", line)
        assert start == f"/{name}", f"{line} has an option that /{name} lacks"
        return name, {
            key: self._value(kinds[key], text) for key, text in zip(parts[::2], parts[1::2], strict=True)
        }

    def _value(self, kind, text):
        if kind == 3:
            return re.sub(
                r"@(\w+)", lambda m: self.people[m[1]].mention if m[1] in self.people else m[0], text
            )
        return {4: int, 5: lambda word: word == "True", 6: lambda name: self.people[name[1:]]}[kind](text)


@asynccontextmanager
async def running(url, games=GAMES, frozen_at=None):
    """Starts the bot in a new server.

    `frozen_at` stops the clock at that time, so that play comes out the same however busy the machine is.
    """
    complaints, chance, server = _Complaints(), StackedThenSeeded(), None
    world = World(lambda: env.now().timestamp() + (server.ahead if server else 0), chance.deals, chance.die)
    world = replace(world, games=tuple(GAMES[key] for key in games))
    database = Database(url)
    # Not simcord.run, which must end in the task that began it, and a fixture does not.
    env = simcord.Env(Highcard(Service(database, world), shard_count=1), settle_timeout=60)
    settle = env._settle_internal  # it would nap 50 ms after each reply, and give a start only 5 s
    env._settle_internal = lambda **given: settle(**given | {"idle": 0.005, "timeout": None})
    if frozen_at:
        env.backend.advance_clock(frozen_at - env.backend.clock.now().timestamp())
        env._schedule_timer = lambda *_: None  # it would fire timers by the real clock too
        env.bot.pace = Pace(share=1000)  # or its calls would wait for a second that never passes
    logging.getLogger().addHandler(complaints)
    await env.start()
    try:
        if frozen_at:
            env.bot.get_cog("Reminders").look.cancel()
        listing = next(request.json for request in env.http_requests if request.method == "PUT")
        if listing not in _CHECKED:
            assert not [fault for command in listing for fault in strict.command_faults(command)]
            _CHECKED.append(listing)
        yield (server := Server(env, database, world, chance, complaints, listing))
        assert not env.errors_since(server.errors_expected)
        assert not [record.getMessage() for record in complaints.records]
    finally:
        logging.getLogger().removeHandler(complaints)
        await env.shutdown()
        await database.aclose()
