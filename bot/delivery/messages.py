"""A post as the arguments of a call to Discord."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.rules.game.parts import Button
from bot.views.controls import buttons_of, view_of
from bot.views.post import Post
from bot.views.text import fitted

_BLOCKED_BY_AUTOMOD = 200000
# Already answered, no access, archived, locked and AutoMod: the same would be said with no file.
_NOT_ABOUT_FILES = (40060, 50001, 50083, 160005, _BLOCKED_BY_AUTOMOD)
_MAX_TEXT = 2000

NO_FILE = "Discord would not take the file that goes with this. It may be limiting uploads in this server."


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def files_of(post: Post) -> list[discord.File]:
    file = post.file
    return [discord.File(io.BytesIO(file.data), file.name, description=file.description)] if file else []


def as_new(post: Post) -> dict[str, Any]:
    users = [discord.Object(user) for user in dict.fromkeys(post.pings)]
    mentions = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
    given = {"content": post.text, "embed": post.embed, "view": post.view, "files": files_of(post)}
    return {name: value for name, value in given.items() if value} | {"allowed_mentions": mentions}


def as_retired(stays: bool) -> dict[str, Any]:
    """The text stays, as the record of that step."""
    shrunk: dict[str, Any] = {} if stays else {"embed": None, "attachments": []}
    return {"view": None, "allowed_mentions": discord.AllowedMentions.none(), **shrunk}


def as_trimmed(left: Sequence[Button]) -> dict[str, Any]:
    """None of them is blue any more: the newest message has the next tap."""
    view = view_of(buttons_of(each._replace(is_likely=False) for each in left)) if left else None
    return {"view": view, "allowed_mentions": discord.AllowedMentions.none()}


def as_updated(board: Post) -> dict[str, Any]:
    """The picture is sent again, since Discord promises `attachment://` only for a file in the same call."""
    return {
        "embed": board.embed,
        "view": board.view,
        "allowed_mentions": discord.AllowedMentions.none(),
        "attachments": files_of(board),
    }


def made_plainer(post: Post, error: BaseException) -> Post | None:
    """The same post without what Discord objected to, so that one bad word cannot stop a game."""
    code = code_of(error)
    withheld = "This server's AutoMod held that text back. /history has it."
    if code == _BLOCKED_BY_AUTOMOD and not post.is_withheld:
        return replace(post, text=withheld, pings=(), is_withheld=True)
    return without_file(post, error)


def without_file(post: Post, error: BaseException) -> Post | None:
    """After any refusal that may be about it: Discord does not list the codes that an upload can get."""
    is_refused = isinstance(error, discord.HTTPException) and error.status in (400, 403, 413)
    if not post.file or post.needs_file or not is_refused or code_of(error) in _NOT_ABOUT_FILES:
        return None
    if post.embed:
        return replace(post, file=None, embed=post.embed.copy().set_image(url=None))
    return replace(post, file=None, text=f"{fitted(post.text, _MAX_TEXT - len(NO_FILE) - 1)}\n{NO_FILE}")
