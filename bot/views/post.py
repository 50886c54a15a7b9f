"""One message, ready to send."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import discord

from bot.rules.game.parts import Button

FELT = discord.Colour(0x1F7A4D)


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes
    description: str | None = None


@dataclass(frozen=True, slots=True)
class Post:
    text: str = ""
    embed: discord.Embed | None = None
    view: discord.ui.View | None = None
    file: File | None = None
    needs_file: bool = False  # so it fails, rather than go out without it
    drawing: Callable[[], File | None] | None = None  # makes the file, slowly, so not on the event loop
    buttons: tuple[Button, ...] = ()  # those of the view, for a message that will lose some as play goes on
    pings: tuple[int, ...] = ()
    withheld: Literal["nothing", "text", "all"] = "nothing"  # what AutoMod refused, for which this stands in
