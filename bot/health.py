"""/healthz, for whatever watches the process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.client import Highcard
from bot.settings import SetupError
from bot.storage.database import StorageError
from bot.storage.migrate import revision_of

_PATIENCE = 3


async def _report(bot: Highcard) -> dict[str, bool]:
    gateway = bot.is_ready() and not bot.is_stopping and not any(s.is_closed() for s in bot.shards.values())
    try:
        async with asyncio.timeout(_PATIENCE):
            await bot.service.database.read(revision_of)
    except (StorageError, TimeoutError):
        return {"gateway": gateway, "database": False}
    return {"gateway": gateway, "database": True}


@asynccontextmanager
async def serving_health(bot: Highcard, port: int) -> AsyncIterator[None]:
    async def healthz(request: web.Request) -> web.Response:
        report = await _report(bot)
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
