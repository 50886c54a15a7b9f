"""/healthz, for whatever watches the process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.delivery.service_bot import ServiceBot
from bot.host.settings import SetupError
from bot.storage.database import Database, StorageError, try_saving
from bot.storage.migrate import revision_of

_PATIENCE = 3
_PAUSE = 0.1  # seconds before each trial, which bounds how many there can be


class _Trials:
    """Tries a write for /healthz. Anyone can ask, so all who ask at once share one trial."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._latest: asyncio.Task[bool] | None = None

    async def can_save(self) -> bool:
        if self._latest is None or self._latest.done():
            self._latest = asyncio.create_task(self._try())
        done, _ = await asyncio.wait([self._latest], timeout=_PATIENCE)
        return any(trial.result() for trial in done)

    async def aclose(self) -> None:
        if self._latest:
            self._latest.cancel()

    async def _try(self) -> bool:
        await asyncio.sleep(_PAUSE)
        try:
            await self._database.read(revision_of)
            await self._database.write(try_saving)
        except StorageError:
            return False
        return True


async def _report(bot: ServiceBot, trials: _Trials) -> dict[str, bool]:
    gateway = bot.is_ready() and not bot.is_stopping and not any(s.is_closed() for s in bot.shards.values())
    return {"gateway": gateway, "database": await trials.can_save()}


@asynccontextmanager
async def serving_health(bot: ServiceBot, port: int) -> AsyncIterator[None]:
    trials = _Trials(bot.service.database)

    async def healthz(request: web.Request) -> web.Response:
        report = await _report(bot, trials)
        body = {part: "ok" if is_well else "down" for part, is_well in report.items()}
        return web.json_response(body, status=200 if all(report.values()) else 503)

    app = web.Application()
    app.router.add_get("/healthz", healthz)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, port=port).start()
        except OSError as error:
            raise SetupError(
                f"Could not listen on HEALTH_PORT {port}: {error.strerror}. Pick another."
            ) from None
        yield
    finally:
        await runner.cleanup()
        await trials.aclose()
