"""The bot as a process of its own, and its log."""

import asyncio
import os
import re
import signal
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

from tests.loopback.server import TOKEN
from tests.loopback.store import PATIENCE, Changes

ROOT = Path(__file__).parents[2]
_FINISHED = re.compile(r"took \d+ ms \(interaction (\d+)\)")


class Bot:
    """Settings are given by name, such as database_url; none comes from the caller's environment or .env."""

    def __init__(
        self, discord, folder, *, module="tests.loopback.launcher", python=sys.executable, **settings
    ):
        self.discord = discord
        self.python = python
        self.folder = folder
        self.settings = {"discord_token": TOKEN, "database_url": f"sqlite:///{folder}/highcard.db"} | settings
        if discord.distance:
            self.settings["ssl_cert_file"] = discord.distance.certificate
        self.lines = []
        self._module = module
        self._finished = Counter()
        self._changes = Changes()
        self._process = None
        self._has_exited = False

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, kind, *error):
        await self.kill()
        if kind:
            print(*self.lines[-200:], sep="\n")

    @property
    def pid(self):
        return self._process.pid

    @property
    def log(self):
        return "\n".join(self.lines)

    @property
    def database_url(self):
        return self.settings["database_url"]

    async def start(self):
        """Returns once its shard has logged in, from when it answers."""
        gateway, shard = self.discord.gateway, int(self.settings.get("shard_ids", 0))
        gateway.sessions.pop(shard, None)
        await self._spawn()
        await gateway.changes.until(lambda: shard in gateway.sessions or self._has_exited)
        assert not self._has_exited, self.log

    async def run(self, *arguments):
        """Runs one of the program's commands to its end, and returns the exit code."""
        await self._spawn(*arguments)
        return await self.exit_code()

    async def kill(self):
        self.signal(signal.SIGKILL)
        await self._reading

    async def stop(self):
        self.signal(signal.SIGTERM)
        return await self.exit_code()

    def signal(self, number):
        if not self._has_exited:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def exit_code(self):
        try:
            await asyncio.wait_for(asyncio.shield(self._reading), PATIENCE)
        finally:
            await self.kill()
        return self._process.returncode

    async def logged(self, text):
        await self.until(lambda: any(text in line for line in self.lines))

    async def restart(self):
        assert await self.stop() == 0
        await self.start()

    async def finished(self, interaction, times=1):
        """Waits until the bot has done all that it will do about the interaction."""
        await self.until(lambda: self._finished[interaction.id] >= times)
        return interaction

    async def until(self, condition):
        await self._changes.until(lambda: condition() or self._has_exited)
        assert condition(), self.log

    async def _spawn(self, *arguments):
        inherited = {name: value for name, value in os.environ.items() if name.startswith("LD_")}
        settings = {name.upper(): str(value) for name, value in self.settings.items()}
        self.lines, self._has_exited = [], False
        self._process = await asyncio.create_subprocess_exec(
            *(self.python, "-m", self._module, str(self.discord.port), *map(str, arguments)),
            env={**inherited, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", **settings},
            cwd=self.folder,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for line in self._process.stdout:
            self.lines.append(line.decode().rstrip())
            if finished := _FINISHED.search(self.lines[-1]):
                self._finished[int(finished[1])] += 1
            self._changes.notify()
        await self._process.wait()
        self._has_exited = True
        self._changes.notify()
        self.discord.gateway.changes.notify()
