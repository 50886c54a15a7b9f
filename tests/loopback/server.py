"""A Discord on 127.0.0.1, for what an in-process stand-in cannot do: races, faults, kills and timing."""

import asyncio
import json

from aiohttp import web

from tests.loopback import messaging, payloads
from tests.loopback.gateway import Gateway
from tests.loopback.store import Channel, Interaction, Rejection, snowflake

TOKEN = "the-loopback.bot.t0ken"
COMMAND, CLICK, AUTOCOMPLETE = 2, 3, 4


class Discord:
    def __init__(self):
        self.gateway = Gateway()
        self.channels = {}
        self.interactions = {}
        self.registrations = []  # pairs of a server, or None for all, and the commands' names

    async def __aenter__(self):
        app = web.Application(middlewares=[_as_discord], client_max_size=10 * 2**20)
        app.add_routes(self._routes())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    async def add_server(self, channels=1, *, shard=(0, 1)):
        """The channels of a new server, which the bot is in."""
        number, count = shard
        guild = snowflake()
        guild += (number - (guild >> 22)) % count << 22
        self.gateway.guilds[guild] = made = [Channel(guild) for _ in range(channels)]
        self.channels |= {channel.id: channel for channel in made}
        await self.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild(guild, made))
        return made

    def add_thread(self, parent):
        thread = Channel(parent.guild, parent.id)
        self.channels[thread.id] = thread
        return thread

    async def remove_server(self, guild):
        del self.gateway.guilds[guild]
        await self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild)})

    async def start_outage(self, guild):
        self.gateway.in_outage.add(guild)
        await self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild), "unavailable": True})

    async def delete_channel(self, channel):
        channel.is_deleted = True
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
            web.get("/api/users/@me", _constant(payloads.user(payloads.BOT))),
            web.get("/api/oauth2/applications/@me", _constant(payloads.application())),
            web.get("/api/gateway/bot", self._find_gateway),
            web.get("/api/guilds/{guild}", self._fetch_guild),
            web.put("/api/applications/{id}/commands", self._register),
            web.put("/api/applications/{id}/guilds/{guild}/commands", self._register),
            web.post("/api/interactions/{id}/{token}/callback", self._by_token(messaging.respond)),
            web.post("/api/webhooks/{id}/{token}", self._by_token(messaging.follow_up)),
            web.patch("/api/webhooks/{id}/{token}/messages/@original", self._by_token(messaging.edit_reply)),
            web.post("/api/channels/{channel}/messages", self._post),
            web.patch("/api/channels/{channel}/messages/{message}", self._edit),
        ]

    async def _find_gateway(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": self.gateway.url, "shards": 1, "session_start_limit": limit})

    async def _fetch_guild(self, request):
        guild = int(request.match_info["guild"])
        if guild not in self.gateway.guilds:
            raise Rejection(404, 10004)
        return _json(payloads.guild(guild, []))

    async def _register(self, request):
        guild = int(request.match_info.get("guild", 0)) or None
        if guild and guild not in self.gateway.guilds:
            raise Rejection(403, 50001)
        self.registrations.append((guild, [command["name"] for command in await request.json()]))
        return _json([])

    def _by_token(self, action):
        async def handle(request):
            interaction = self.interactions[request.match_info["token"]]
            return await _call(request, interaction.channel, action, interaction)

        return handle

    async def _post(self, request):
        channel = self.channels[int(request.match_info["channel"])]
        return await _call(request, channel, messaging.post, channel)

    async def _edit(self, request):
        channel = self.channels[int(request.match_info["channel"])]
        message = next(m for m in channel.messages if m.id == int(request.match_info["message"]))
        return await _call(request, channel, messaging.edit, message)


async def _call(request, channel, action, target):
    body, file = await _read(request)
    channel.calls.append(action.__name__)
    try:
        fault = channel.take_fault(action.__name__)
        if fault:
            channel.changes.notify()
            await (fault.hold.wait() if fault.hold else asyncio.sleep(fault.delay))
        if channel.is_deleted:
            raise Rejection(404, 10003)
        if fault and fault.status:
            if fault.lands:
                action(target, body, file)
            raise Rejection(fault.status)
        return _json(action(target, body, file))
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


@web.middleware
async def _as_discord(request, handler):
    try:
        is_open = request.path == "/gateway" or "token" in request.match_info
        if not is_open and request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Rejection(401)
        return await handler(request)
    except Rejection as rejection:
        body = {"code": rejection.code, "message": "Refused by the loopback", "retry_after": 0.2}
        return _json(body, rejection.status)
    except ConnectionError:
        return _json({}, 400)  # the bot was killed in mid-call


def _constant(body):
    async def handle(request):
        return _json(body)

    return handle


def _json(body, status=200):
    # discord.py wants exactly this type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
