"""The picture on each board: the round's cards on a felt table."""

from bot.views.picture.place import Place
from bot.views.picture.table import draw_table

__all__ = ["Place", "draw_table"]
