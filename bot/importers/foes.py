"""Foes from a typed list or from stat blocks."""

from bot.importers.foe_list import read_foe_list
from bot.importers.stat_blocks import looks_like_stat_blocks, read_stat_blocks
from bot.importers.text import MAX_BYTES
from bot.rules.foes import Foe

__all__ = ["read_foe_list", "read_foes", "read_stat_blocks"]


def read_foes(text: str) -> tuple[Foe, ...]:
    return read_stat_blocks(text) if looks_like_stat_blocks(text[:MAX_BYTES]) else read_foe_list(text)
