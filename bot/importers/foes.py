"""Foes from a typed list or from stat blocks."""

import re

from bot.importers.foe_list import read_foe_list
from bot.importers.stat_blocks import looks_like_stat_blocks, read_stat_blocks
from bot.importers.text import MAX_BYTES
from bot.rules.foes import Foe
from bot.rules.names import quoted
from bot.rules.refusal import Refusal

__all__ = ["read_foe_list", "read_foes", "read_stat_blocks"]

_LIST_LINE = re.compile(r"[^:;]{1,100}(?: [x×][0-9]{1,3}(?:[ ,][^:;]*+)?|\(agi[^:;]*+)", re.IGNORECASE)


def read_foes(text: str) -> tuple[Foe, ...]:
    if not looks_like_stat_blocks(text[:MAX_BYTES]):
        return read_foe_list(text)
    lines = text.strip().split("\n")
    for line in (lines[0], lines[-1]):
        if _LIST_LINE.fullmatch(line.strip()):  # it would be passed over as prose
            raise Refusal(f"{quoted(line)} is a list, and the rest is stat blocks. Add them separately.")
    return read_stat_blocks(text)
