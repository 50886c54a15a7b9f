"""The pictures: the round's cards on a felt table, a fight's chart, and the deck."""

from bot.views.picture.chart import Line, Panel, draw_chart
from bot.views.picture.deck import Bar, Tally, draw_deck
from bot.views.picture.layout import Place
from bot.views.picture.table import draw_table

__all__ = ["Bar", "Line", "Panel", "Place", "Tally", "draw_chart", "draw_deck", "draw_table"]
