"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress

import discord

from bot.delivery.patience import FAILURES
from bot.delivery.service_bot import ServiceBot
from bot.host.maintenance import backup_folder, check_not_lost, check_schedule, maintaining
from bot.host.registering import offer
from bot.host.settings import GET_A_TOKEN, Settings, SetupError, start_logging
from bot.service.service import Service
from bot.service.step import World
from bot.storage.database import Database
from bot.storage.locks import Shards, holding
from bot.storage.migrate import migrate

log = logging.getLogger(__name__)

DEADLINE = 19  # seconds from a stop signal until the process ends, whatever state it is in
GRACE = DEADLINE - 3  # of those, for what is under way; the rest is for closing


@contextmanager
def explaining_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(f"Discord does not accept DISCORD_TOKEN. {GET_A_TOKEN}") from None
    except discord.ConnectionClosed as error:
        raise SetupError(
            f"Discord closed the gateway ({error.code}). Check the token and SHARD_COUNT."
        ) from None
    except (*FAILURES, discord.GatewayNotFound) as error:
        raise SetupError(f"Could not reach Discord ({error}). Check the network, then try again.") from None


async def run(settings: Settings, new_bot: Callable[..., ServiceBot]) -> None:
    token, url = settings.token(), settings.database_url.get_secret_value()
    start_logging(settings.log_level, token, url)
    stop = _stop_signal(_start_deadline)
    async with AsyncExitStack() as stack:
        database = Database(url)
        check_schedule(settings, database)
        shards = Shards(settings.shard_ids, settings.shard_count or 1) if settings.shard_ids else None
        await stack.enter_async_context(holding(database, shards))
        stack.push_async_callback(database.aclose)  # before the lock is let go
        await check_not_lost(settings, database)
        await migrate(database, backup_folder(settings, database))
        log.info("The database is %s", database)
        await stack.enter_async_context(maintaining(settings, database))
        service = Service(database, World(time.time, installers=settings.user_install))
        await offer(service, settings.games)
        bot = new_bot(
            service,
            guild_id=settings.guild_id,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
        )
        await stack.enter_async_context(bot)
        if settings.health_port:
            from bot.host.health import serving_health  # only now, as the web server takes 2 MB

            await stack.enter_async_context(serving_health(bot, settings.health_port))
        gc.freeze()  # the libraries stay for good, and walking them made each full collection a long pause
        gc.set_threshold(10_000)  # at Python's 700, collecting took a tenth of a burst
        with explaining_discord():
            await _serve(bot, token, stop)


def _start_deadline() -> None:
    """Ends the process if a silent gateway or a long VACUUM holds up the closing. Any kill is safe."""

    def end() -> None:
        log.warning("Could not close everything in %d s, and is exiting all the same", DEADLINE)
        os._exit(0)

    timer = threading.Timer(DEADLINE, end)
    timer.daemon = True
    timer.start()


def _stop_signal(on_stop: Callable[[], None]) -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def ask() -> None:
        stop.set()
        on_stop()

    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, ask)
        except NotImplementedError:  # on Windows
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(ask))
    return stop


async def _serve(bot: ServiceBot, token: str, stop: asyncio.Event) -> None:
    running, stopping = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
    await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if running.done():
        running.result()
        return
    log.info("Stopping, once what is under way is done")
    bot.is_stopping = True
    with suppress(TimeoutError):
        async with asyncio.timeout(GRACE):
            while bot.service.is_busy:
                await asyncio.sleep(0.02)
    while running.cancel():  # discord.py swallows a cancellation that comes while it is reconnecting
        await asyncio.wait([running], timeout=0.1)
    await asyncio.gather(running, return_exceptions=True)
