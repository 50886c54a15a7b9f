"""A Discord on 127.0.0.1, for what an in-process stand-in cannot do: races, faults, kills and timing."""

import asyncio
import json
from weakref import WeakSet

from aiohttp import web

from tests.loopback import messaging, payloads, rates
from tests.loopback.directory import Directory
from tests.loopback.gateway import Gateway
from tests.loopback.store import Channel, Interaction, Rejection, snowflake

TOKEN = "the-loopback.bot.t0ken"
COMMAND, CLICK, AUTOCOMPLETE, FORM = 2, 3, 4, 5


class Discord:
    def __init__(self, distance=None):
        self.distance = distance
        self.gateway = Gateway()
        self.channels = {}
        self.interactions = {}
        self.directory = Directory(self.gateway, self.channels)
        self.rates = rates.Rates()
        self._callers = WeakSet()  # the connections that calls have come by

    async def __aenter__(self):
        app = web.Application(middlewares=[self._as_discord], client_max_size=10 * 2**20)
        app.add_routes(self._routes())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        tls = self.distance and self.distance.tls
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048, ssl_context=tls).start()
        self.port = self._runner.addresses[0][1]
        if self.distance:
            self.port = await self.distance.open(self.port)
        self.gateway.url = f"{'wss' if tls else 'ws'}://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()
        if self.distance:
            self.distance.close()

    def hang_up(self):
        """Closes every connection but the gateway's, as a quiet spell would."""
        for transport in list(self._callers):
            if not transport.is_closing():
                transport.close()

    async def add_server(self, channels=1, *, shard=(0, 1), has_bot=True, **kind):
        """The channels of a new server, which has invited the bot, or else only its commands."""
        number, count = shard
        guild = snowflake()
        guild += (number - (guild >> 22)) % count << 22
        made = [Channel(guild, has_bot=False, **kind) for _ in range(channels)]
        self.channels |= {channel.id: channel for channel in made}
        if has_bot:
            await self.invite(*made)
        return made

    async def invite(self, *channels):
        guild = channels[0].guild
        self.gateway.guilds[guild] = channels
        for channel in channels:
            channel.has_bot = True
        await self.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild(guild, channels))

    def add_channel(self, guild, **kind):
        """The bot is told nothing, so it has no copy of it, as it has none of an archived thread."""
        channel = Channel(guild, has_bot=guild in self.gateway.guilds, **kind)
        self.channels[channel.id] = channel
        return channel

    def add_dm(self, installer, owner=None):
        """A DM between people, or with an owner a group DM."""
        return self.add_channel(0, installer=installer, owner=owner)

    def add_thread(self, parent, **kind):
        return self.add_channel(parent.guild, parent=parent.id, **kind)

    async def remove_server(self, guild):
        for channel in self.gateway.guilds.pop(guild):
            channel.has_bot = False
        self.directory.commands.pop(guild, None)
        await self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild)})

    async def start_outage(self, guild):
        self.gateway.in_outage.add(guild)
        await self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild), "unavailable": True})

    async def delete_channel(self, channel):
        channel.is_deleted = True
        for thread in self.channels.values():  # of which the bot is told nothing
            thread.is_deleted |= thread.parent == channel.id
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        await self.gateway.dispatch(channel.guild, event, payloads.channel(channel))

    async def command(self, channel, user, name, /, **options):
        return await self.deliver(Interaction(channel, user, COMMAND, payloads.command(name, options)))

    async def autocomplete(self, channel, user, name, option):
        data = payloads.command(name, {option: ""}, focused=option)
        return await self.deliver(Interaction(channel, user, AUTOCOMPLETE, data))

    async def click(self, message, user, custom_id):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self.deliver(Interaction(message.channel, user, CLICK, data, message))

    async def deliver(self, interaction):
        self.interactions[interaction.token] = interaction
        event = payloads.interaction(interaction)
        await self.gateway.dispatch(interaction.channel.guild, "INTERACTION_CREATE", event)
        return interaction

    def _routes(self):
        return [
            web.get("/gateway", self.gateway.connect),
            web.get("/api/users/@me", _by_ids(lambda: payloads.user(payloads.BOT))),
            web.get("/api/users/{user}", _by_ids(lambda user: payloads.user(user))),
            web.get("/api/oauth2/applications/@me", _by_ids(lambda: self.directory.application)),
            web.get("/api/gateway/bot", self._find_gateway),
            web.get("/api/guilds/{guild}", _by_ids(self.directory.guild)),
            web.get("/api/guilds/{guild}/members/{user}", _by_ids(self.directory.member)),
            web.get("/api/channels/{channel}", _by_ids(self.directory.channel)),
            web.get("/api/applications/{id}/commands", _by_ids(self.directory.registered)),
            web.get("/api/applications/{id}/guilds/{guild}/commands", _by_ids(self.directory.registered)),
            web.put("/api/applications/{id}/commands", self._register),
            web.put("/api/applications/{id}/guilds/{guild}/commands", self._register),
            web.post("/api/interactions/{id}/{token}/callback", self._by_token(messaging.respond)),
            web.post("/api/webhooks/{id}/{token}", self._by_token(messaging.follow_up)),
            web.patch("/api/webhooks/{id}/{token}/messages/{message}", self._by_token(messaging.edit_reply)),
            web.get("/api/webhooks/{id}/{token}/messages/@original", self._original),
            web.post("/api/channels/{channel}/messages", self._post),
            web.patch("/api/channels/{channel}/messages/{message}", self._edit),
        ]

    async def _find_gateway(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": self.gateway.url, "shards": 1, "session_start_limit": limit})

    async def _register(self, request):
        guild = int(request.match_info.get("guild", 0)) or None
        return _json(self.directory.register(await request.json(), guild))

    def _by_token(self, action):
        async def handle(request):
            interaction = self.interactions[request.match_info["token"]]
            which = {name: value for name, value in request.match_info.items() if name == "message"}
            return await _call(request, interaction.channel, action, interaction, **which)

        return handle

    async def _original(self, request):
        return _json(payloads.message(self.interactions[request.match_info["token"]].original))

    async def _post(self, request):
        channel = self.channels[int(request.match_info["channel"])]
        return await _call(request, channel, messaging.post, channel)

    async def _edit(self, request):
        channel = self.channels[int(request.match_info["channel"])]
        message = next(m for m in channel.messages if m.id == int(request.match_info["message"]))
        return await _call(request, channel, messaging.edit, message)

    @web.middleware
    async def _as_discord(self, request, handler):
        channel = self.channels.get(int(request.match_info.get("channel", 0)))
        if interaction := self.interactions.get(request.match_info.get("token")):
            channel = interaction.channel
        if request.path == "/gateway":  # which may take over a connection that calls have used
            self._callers.discard(request.transport)
        elif request.transport:
            self._callers.add(request.transport)
        try:
            limits = {} if request.path == "/gateway" or interaction else self._admit(request, channel)
            response = await handler(request)
            for name, value in limits.items():
                response.headers.setdefault(name, value)
            return response
        except Rejection as no:
            if channel and no.status in (401, 403, 429):
                channel.refusals.append(no.status)
            wait = {"retry_after": no.retry_after, "global": no.is_global}
            return _json({"code": no.code, "message": "Refused by the loopback", **wait}, no.status)
        except ConnectionError:
            return _json({}, 400)  # the bot was killed in mid-call

    def _admit(self, request, channel):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Rejection(401)
        self.rates.admit()
        return self.rates.count(channel, *rates.EDITS_IN_A_CHANNEL) if request.method == "PATCH" else {}


async def _call(request, channel, action, target, **more):
    body, file = await _read(request)
    channel.calls.append(action.__name__)
    try:
        fault = channel.take_fault(action.__name__)
        if fault:
            channel.changes.notify()
            await (fault.hold.wait() if fault.hold else asyncio.sleep(fault.delay))
        if channel.is_deleted:
            raise Rejection(404, 10003)
        if file and not channel.takes_uploads:
            raise Rejection(403, 400001)
        if fault and (fault.status or fault.hangs_up):
            if fault.lands:
                action(target, body, file, **more)
            if fault.hangs_up:
                request.transport.abort()
            raise Rejection(fault.status or 500)
        response = _json(action(target, body, file, **more))
        if fault and fault.uses_up_rate_for:
            response.headers.update(rates.headers(1, 0, fault.uses_up_rate_for))
        return response
    finally:
        channel.changes.notify()


async def _read(request):
    """The JSON and the file, if any. aiohttp's form reader would take longer than the call that is timed."""
    data = await request.read()
    if request.content_type != "multipart/form-data":
        return json.loads(data), None
    boundary = b"\r\n--" + request.headers["Content-Type"].partition("boundary=")[2].encode()
    body, file = (part.partition(b"\r\n\r\n")[2] for part in data.split(boundary)[:2])
    return json.loads(body), file


def _by_ids(look_up):
    async def handle(request):
        return _json(look_up(**{name: int(id_) for name, id_ in request.match_info.items()}))

    return handle


def _json(body, status=200):
    # discord.py wants exactly this type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
