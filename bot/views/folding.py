"""Fitting a reply into the few messages that Discord allows an app which a person has installed."""

import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import replace

from bot.views.post import File, Post

_STYLING = re.compile(r"\\(.)|\*\*|~~|^-# |[\u200b\ufe0e]", re.MULTILINE)
_MOVED = "Discord allows only a few messages here, so this part is in a file."


def folded(posts: Sequence[Post], most: int) -> list[Post]:
    """Returns at most so many posts, by moving some into one file. The last, with its buttons, stays."""
    if len(posts) <= most:
        return list(posts)
    before, after = (posts[: most - 2], posts[-1:]) if most > 1 else ((), ())
    moved = posts[len(before) : len(posts) - len(after)]
    text = _STYLING.sub(lambda found: found[1] or "", "\n".join(post.text for post in moved))
    file = File("highcard.txt", text.encode())
    if files := [post.file for post in moved if post.file]:
        file = _zipped([file, *files])
    stand_in = replace(moved[0], text=_MOVED, file=file, needs_file=any(post.needs_file for post in moved))
    return [*before, stand_in, *after]


def _zipped(files: Sequence[File]) -> File:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(file.name, file.data)
    return File("highcard.zip", data.getvalue())
