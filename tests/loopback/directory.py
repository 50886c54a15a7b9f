"""What the loopback Discord tells the bot about its application, servers, channels and people."""

from zlib import crc32

from tests.loopback import payloads
from tests.loopback.store import Rejection

_IN_A_DM = 1  # a context that a server's own commands cannot have


class Directory:
    def __init__(self, gateway, channels):
        self._gateway, self._channels = gateway, channels
        self.application = payloads.application()
        self.strangers = set()  # users who are in no server
        self.commands = {}  # the names, by server; None is everywhere
        self._listed = {}  # the same, whole and with their ids
        self.listing = []  # as last registered, with the options
        self.registrations = []  # each that was taken: a server or None, and the names
        self.registration_wait = 0  # seconds, as when the day's registrations are used up
        self.channels_fetched = []

    def listed_in(self, guild):
        """What typing a slash offers in a server, or in a DM if None."""
        return sorted(self.commands.get(None, []) + (self.commands.get(guild, []) if guild else []))

    def allow_user_installs(self):
        self.application["integration_types_config"]["1"] = {}

    def listed_for_installers(self, context):
        """What someone who has installed the app is offered: in a server (0) or in a group DM (2)."""
        listed = self._listed.get(None, [])
        return {c["name"] for c in listed if 1 in c["integration_types"] and context in c["contexts"]}

    def register(self, body, guild=None):
        if guild and guild not in self._gateway.guilds:
            raise Rejection(403, 50001)
        if guild and any(_IN_A_DM in (command.get("contexts") or ()) for command in body):
            raise Rejection(400, 50035)
        allowed = set(map(int, self.application["integration_types_config"]))
        if any(set(command.get("integration_types") or ()) - allowed for command in body):
            raise Rejection(400, 50035)
        if self.registration_wait:
            raise Rejection(429, 30034, retry_after=self.registration_wait)
        self.listing = body or self.listing
        self._listed[guild] = [{**command, "id": str(crc32(command["name"].encode()))} for command in body]
        self.commands[guild] = [command["name"] for command in body]
        self.registrations.append((guild, self.commands[guild]))
        return self._listed[guild]

    def registered(self, id, guild=None):
        if guild and guild not in self._gateway.guilds:
            raise Rejection(403, 50001)
        return self._listed.get(guild, [])

    def guild(self, guild):
        if guild not in self._gateway.guilds:
            raise Rejection(404, 10004)
        return payloads.guild(guild, [])

    def member(self, guild, user):
        self.guild(guild)
        if user in self.strangers:
            raise Rejection(404, 10007)
        return payloads.member(user)

    def channel(self, channel):
        self.channels_fetched.append(channel)
        found = self._channels[channel]
        if fault := found.take_fault("fetch"):
            raise Rejection(fault.status)
        if not found.has_bot:
            raise Rejection(403, 50001)
        return payloads.channel(found)
