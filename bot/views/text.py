"""Plain text made safe for Discord and cut to fit, with commands as mentions that can be tapped."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.rules.model.events import Event
from bot.rules.names import shortened
from bot.service.outcome import HelpPage, Outcome
from bot.views.post import Post

MAX_MESSAGE = 2000
MAX_DESCRIPTION = 4096

_MAX_WORKING = 600
_ZERO_WIDTH = "\u200b"
_MARKDOWN = re.compile(r"[\\*_~|`\[\]<]")
_LINE_START = re.compile(r"^(?:[0-9]+(?=[.)] )|(?=[#>+-]))")
_LINK_OR_MENTION = re.compile(r"@|:(?=//)|(?<=\w)\.(?=[a-z]{2})", re.IGNORECASE)
_MENTION = re.compile(r"<@([0-9]+)>")  # only ours, as `plain` breaks one that was typed
_SUIT = re.compile("[♣♠♥♦]")

_NAMED = re.compile(
    r"""
    “[^”]*”  # what somebody typed, which stays as it is
    | `/(?P<in_code> [a-z-]+ (?:\ [a-z-]+)? )`  # `/table rules`
    | `[^`]*`  # an example with options, to be read as a whole
    | (?<![\w/<]) /(?P<first> [a-z-]+ ) (?P<second> \ [a-z-]+ )?  # /deal, or /foe add
    """,
    re.VERBOSE,
)


def plain(text: str) -> str:
    """Escapes text to show as typed: no formatting, link or ping. It at most doubles its length, plus one."""
    # Functions, as templates take several times as long even where nothing matches.
    text = _MARKDOWN.sub(lambda found: f"\\{found[0]}", text)
    text = _LINE_START.sub(lambda found: f"{found[0]}\\", text, count=1)
    text = _LINK_OR_MENTION.sub(lambda found: found[0] + _ZERO_WIDTH, text)
    return _SUIT.sub(lambda found: f"{found[0]}\ufe0e", text)  # as emoji, ♣ and ♠ vanish on a dark theme


def plain_lines(text: str) -> list[str]:
    """Escapes text as `plain` does, in pieces that each fit a message."""
    return [plain(piece) for piece in ([text] if len(text) <= 900 else textwrap.wrap(text, 900))]


def length(text: str) -> int:
    """Counts UTF-16 units, the stricter of the ways that Discord may count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def truncate(text: str, limit: int) -> str:
    """Cuts text to that `length`, and never through the middle of a character."""
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip() + "…"


def pack_lines(lines: Iterable[str]) -> list[str]:
    """Joins the lines into as few messages' texts as will hold them."""
    texts: list[str] = []
    for line in lines:
        if texts and length(texts[-1]) + 1 + length(line) <= MAX_MESSAGE:
            texts[-1] += f"\n{line}"
        else:
            texts.append(line)
    return texts


def mention(user: int) -> str:
    return f"<@{user}>"


def with_names(posts: list[Post], names: Mapping[int, str]) -> list[Post]:
    """Names the people whom the posts mention, as Discord may show a mention that pings nobody as an id."""

    def name(found: re.Match[str]) -> str:
        return plain(names[int(found[1])]) if int(found[1]) in names else found[0]

    named = []
    for post in posts:
        *before, last = pack_lines(_MENTION.sub(name, post.text).split("\n"))
        named += [*map(Post, before), replace(post, text=last)]
    return named


def event_text(event: Event, width: int) -> str:
    return _with_mentions(plain(shortened(event.text, width)), event)


def event_lines(event: Event) -> list[str]:
    working = [f"-# {plain(shortened(event.working, _MAX_WORKING))}"] if event.working else []
    return [*(_with_mentions(line, event) for line in plain_lines(event.text)), *working]


def _with_mentions(text: str, event: Event) -> str:
    for user in event.mentions:
        text = text.replace(plain(mention(user)), mention(user))
    return text


def with_command_mentions(outcome: Outcome, posts: list[Post], ids: Mapping[str, int]) -> list[Post]:
    """Turns the commands that a refusal or /help names into mentions that can be tapped."""
    if not (outcome.refusal or isinstance(outcome.page, HelpPage)):
        return posts
    return [_link_commands_in_post(post, ids) for post in posts]


def _link_commands_in_post(post: Post, ids: Mapping[str, int]) -> Post:
    embed = post.embed and post.embed.copy()
    if embed and embed.description:
        embed.description = _link_commands(embed.description, ids)
    text = _link_commands(post.text, ids)
    return replace(post, text=text if length(text) <= MAX_MESSAGE else post.text, embed=embed)


def _link_commands(text: str, ids: Mapping[str, int]) -> str:
    def link(found: re.Match[str]) -> str:
        first, second = found["in_code"] or found["first"] or "", found["second"] or ""
        name, rest = (first + second, "") if first + second in ids else (first, second)
        return f"</{name}:{ids[name]}>{rest}" if name in ids else found[0]

    return _NAMED.sub(link, text)
