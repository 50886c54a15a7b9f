"""The highcard command."""

import argparse
import asyncio
import os
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import discord

from bot.client import Highcard
from bot.games import GAMES
from bot.host.commands import adopt, back_up, restore
from bot.host.doctor import doctor
from bot.host.running import run
from bot.host.settings import SetupError, load_settings
from bot.storage.database import StorageError


def parser() -> argparse.ArgumentParser:
    about = "Playing cards for turn order, on Discord. With no command, it runs the bot."
    top = argparse.ArgumentParser(prog="highcard", description=about)
    top.add_argument("--version", action="version", version=f"highcard {version('highcard')}")
    commands = top.add_subparsers(dest="command", metavar="command")

    demo = commands.add_parser("demo", help="try the real bot in a practice channel, with no token")
    demo.add_argument("--game", choices=GAMES, help="which game; dcc by default, and each with --print")
    demo.add_argument("--print", action="store_true", help="play a round in the terminal, and exit")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    commands.add_parser("doctor", help="check the settings, database and token")
    copy = commands.add_parser("backup", help="copy the database, even while the bot runs")
    copy.add_argument("file", type=Path)
    back = commands.add_parser("restore", help="load a backup, with the bot stopped")
    back.add_argument("file", type=Path)
    back.add_argument("--overwrite", action="store_true", help="replace the games that the database holds")
    commands.add_parser("adopt", help="move the database to the bot whose token is set, with the bot stopped")
    return top


def main(argv: list[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # there is no voice to warn of
    try:
        return asyncio.run(_dispatch(arguments))
    except (SetupError, StorageError) as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:  # as with `| head`; the flush at exit must find something open
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 0 if arguments.command in (None, "demo") else 130


async def _dispatch(arguments: argparse.Namespace) -> int:
    if arguments.command == "doctor":
        return 0 if await doctor() else 1
    if arguments.command == "demo":
        await _demo(arguments)
    elif arguments.command == "backup":
        await back_up(load_settings(), arguments.file)
    elif arguments.command == "restore":
        await restore(load_settings(), arguments.file, overwrite=arguments.overwrite)
    elif arguments.command == "adopt":
        await adopt(load_settings())
    else:
        await run(load_settings(), Highcard)
    return 0


async def _demo(arguments: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise SetupError(
            "The demo needs the demo extra. Install Highcard again with it: pip install '.[demo]'"
        )
    from bot.demo.practice import serve
    from bot.demo.printed import print_rounds

    if arguments.print:
        await print_rounds([arguments.game] if arguments.game else list(GAMES))
        sys.stdout.flush()
    else:
        await serve(arguments.game or "dcc", open_browser=not arguments.no_browser)
