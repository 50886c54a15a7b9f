"""What the loopback Discord remembers: channels, their messages, interactions, and faults to come."""

import asyncio
import itertools
import re
import time
from dataclasses import dataclass, field

from discord import Permissions

LIMIT = 3  # seconds for an interaction's first response
TOKEN_LIFE = 15 * 60
FOLLOW_UPS = 5  # where only a person has installed the app
PATIENCE = 60  # seconds before a test gives up waiting
INVITED = Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
_EPOCH = 1420070400000
_numbers = itertools.count()


def snowflake():
    return (int(time.time() * 1000) - _EPOCH << 22) + next(_numbers) % (1 << 22)


class Changes:
    """Lets a test wait for a condition without polling."""

    def __init__(self):
        self._event = asyncio.Event()

    def notify(self):
        self._event.set()
        self._event = asyncio.Event()

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):
                await self._event.wait()
        return result


class Rejection(Exception):
    """An error answer, with Discord's own code."""

    def __init__(self, status, code=0, *, retry_after=0.2, is_global=False):
        self.status, self.code = status, code
        self.retry_after, self.is_global = retry_after, is_global


@dataclass
class Fault:
    """Befalls the next calls of one kind: respond, follow_up, edit_reply (by token), post, edit or fetch."""

    kind: str
    status: int | None = None
    times: float = 1
    delay: float = 0  # seconds before Discord looks at the call
    lands: bool = False  # Discord carries the call out, and still answers with the status or hangs up
    hangs_up: bool = False  # the connection is dropped, with no answer
    hold: asyncio.Event | None = None  # the call waits for this
    uses_up_rate_for: float = 0  # the call works, and its headers allow no other for so many seconds
    struck: int = 0


@dataclass(eq=False)
class Message:
    channel: "Channel" = field(repr=False)
    only_for: int | None = None
    id: int = field(default_factory=snowflake)
    posted_at: float = field(default_factory=time.perf_counter)
    edited_at: float = 0
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    picture: int | None = None  # a checksum of the attached file
    document: bytes | None = None  # the file itself, unless it is a board's picture
    pings: tuple = ()
    follows: "Message | None" = None  # a follow-up is headed by a reply to its interaction's original
    is_thinking: bool = False
    is_deleted: bool = False

    @property
    def controls(self):
        return [control for row in self.components for control in row["components"]]

    @property
    def buttons(self):
        return {control.get("label"): control["custom_id"] for control in self.controls}


@dataclass(eq=False)
class Channel:
    guild: int  # 0 in a DM
    parent: int | None = None
    id: int = field(default_factory=snowflake)
    permissions: Permissions = field(default_factory=lambda: INVITED)
    is_deleted: bool = False
    is_archived: bool = False
    is_forum: bool = False
    is_private: bool = False  # a private thread, to which nobody has added the bot
    has_bot: bool = True  # False in a server that installed only the commands
    installer: int | None = None  # whose own install is all that the app has here
    owner: int | None = None  # of a group DM
    may_use_apps: bool = True  # False where members lack Use External Apps
    hides_replies: bool = False  # for a cause that no permission shows
    takes_uploads: bool = True  # False in a server whose uploads Discord has limited
    blocked_word: str | None = None  # by AutoMod, anywhere in a public message
    messages: list = field(default_factory=list)
    calls: list = field(default_factory=list)  # the kind of each call that the bot has made here
    refusals: list = field(default_factory=list)  # each 401, 403 and 429; many get an address banned
    faults: list = field(default_factory=list)
    changes: Changes = field(default_factory=Changes)

    @property
    def public(self):
        return [message for message in self.messages if not message.only_for]

    @property
    def boards(self):
        """Those that can still be clicked."""
        return [m for m in self.public if m.embeds and m.components and not m.is_deleted]

    def fail(self, kind, status=None, **details):
        self.faults.append(Fault(kind, status, **details))
        return self.faults[-1]

    def take_fault(self, kind):
        fault = next((f for f in self.faults if f.kind == kind and f.struck < f.times), None)
        if fault:
            fault.struck += 1
        return fault


@dataclass(eq=False)
class Interaction:
    channel: Channel = field(repr=False)
    user: int
    type: int
    data: dict
    clicked: Message | None = None
    id: int = field(default_factory=snowflake)
    sent_at: float = field(default_factory=time.perf_counter)
    answered_at: float | None = None
    response: dict | None = None
    follow_ups: int = 0
    original: Message | None = None  # what "@original" means to its token
    messages: list = field(default_factory=list)

    @property
    def token(self):
        return f"interaction-secret-{self.id}"

    @property
    def has_expired(self):
        return time.perf_counter() - self.sent_at > TOKEN_LIFE

    def expire(self):
        self.sent_at -= TOKEN_LIFE

    @property
    def was_deferred(self):
        return bool(self.response) and self.response["type"] in (5, 6)

    @property
    def public(self):
        return [message for message in self.messages if not message.only_for]

    @property
    def private_text(self):
        """As it reads, with a command's mention as its name."""
        text = "\n".join(message.content for message in self.messages if message.only_for)
        return re.sub(r"<(/[a-z -]+):[0-9]+>", r"\1", text)

    @property
    def raw_ids(self):
        """The people whom its messages only mention, and whom a reader's app may therefore show as an id."""
        mentioned = ((m, int(id_)) for m in self.messages for id_ in re.findall(r"<@(\d+)>", m.content))
        return {id_ for message, id_ in mentioned if id_ not in message.pings}

    async def answered(self):
        await self.channel.changes.until(lambda: self.response)
