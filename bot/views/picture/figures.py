"""The people on the cards. A court figure is the top half of a card 100 units wide and 140 high."""

from bot.rules.model.cards import JACK, KING, QUEEN
from bot.views.picture.palette import BLUE, BROWN, GOLD, GREEN, INK, PAPER, RED, SILVER, SKIN, Colour
from bot.views.picture.pen import Pen, curve, mirrored


def _robe(pen: Pen, cloth: Colour, trim: Colour) -> None:
    pen.shape(mirrored([*curve((42, 50), (25, 52), (24, 62)), (24, 71)]), cloth)
    pen.shape(mirrored([(41, 50), (34, 52), (42, 71)]), GOLD)
    pen.shape(mirrored([(41, 50), (46, 71)]), trim)
    for x, y in ((29, 61), (33, 66), (28, 67), (71, 61), (67, 66), (72, 67), (50, 66)):
        pen.dot(x, y, 1.2, PAPER)


def _head(pen: Pen, top: float = 26) -> None:
    pen.shape(mirrored([(40, top), *curve((40, top + 12), (41, top + 22), (50, top + 24))]), SKIN)
    for side in (-1, 1):
        pen.dot(50 + side * 4.4, top + 9.5, 1.2, INK)
        pen.line(curve((50 + side * 2, top + 6.6), (50 + side * 5, top + 5), (50 + side * 7.5, top + 7)))
    pen.line([(50, top + 10), (48.6, top + 15), (51, top + 15)], BROWN)


def _king(pen: Pen, cloth: Colour, trim: Colour) -> None:
    pen.shape(mirrored(curve((39, 26), (34, 36), (33, 46), (35, 52), (43, 49))), SILVER)
    _head(pen)
    pen.shape(mirrored(curve((50, 43), (43, 45), (40, 39), (38, 55), (50, 62))), PAPER)
    pen.shape(mirrored(curve((50, 42), (45, 41), (42, 47), (47, 47), (50, 44))), SILVER)
    pen.line([(47.5, 48.5), (52.5, 48.5)], RED, 1.2)
    pen.shape(mirrored(curve((39, 26), (37, 14), (50, 14))), cloth)
    pen.shape(mirrored([(39, 29), (34, 14), (43, 22), (50, 12)]), GOLD)
    for x in (43, 50, 57):
        pen.dot(x, 25.6, 1.5, trim)
    pen.shape([(69, 52), (69, 19), (71, 13), (73, 19), (73, 52)], SILVER)
    pen.shape(mirrored([(65.5, 50), (65.5, 53), (69.5, 53), (69.5, 62)], 71), GOLD)
    pen.dot(71, 57.5, 3, SKIN, INK)


def _queen(pen: Pen, cloth: Colour, trim: Colour) -> None:
    hair = curve((50, 22), (35, 22), (36, 38), (36, 44), (32, 50), (32, 58), (44, 55))
    pen.shape(mirrored(hair), BROWN if cloth == BLUE else GOLD)
    pen.shape(mirrored([(46, 46), (45.5, 52), *curve((41, 54), (44, 61), (50, 62))]), SKIN)
    _head(pen)
    pen.shape(mirrored([(50, 44), (48.6, 43.5), (46.6, 44.7), (50, 46.6)]), RED, None)
    for x, y in ((45, 55), (47.2, 57), (50, 57.8), (52.8, 57), (55, 55)):
        pen.dot(x, y, 1.2, trim)
    pen.shape(mirrored([(50, 27), (39, 29), (37, 19), (42, 23), (44, 16), (47, 21), (50, 14)]), GOLD)
    for x, y in ((37, 18), (44, 15), (50, 13), (56, 15), (63, 18), (50, 23.6)):
        pen.dot(x, y, 1.6, cloth)
    pen.line(curve((70, 62), (73, 50), (71, 38)), GREEN, 1.3)
    for x, y in ((71, 34), (68, 36.3), (74, 36.3), (69, 39.8), (73, 39.8)):
        pen.dot(x, y, 2.2, RED)
    pen.dot(71, 37.3, 1.6, GOLD)
    pen.dot(70.5, 59, 2.8, SKIN, INK)


def _jack(pen: Pen, cloth: Colour, trim: Colour) -> None:
    pen.shape(mirrored(curve((39, 26), (36, 36), (34, 43), (36, 48), (44, 46))), BROWN)
    pen.shape(mirrored([(44, 47), (38, 53), (45, 58), (50, 53)]), PAPER)
    _head(pen)
    pen.line(curve((46.5, 44.4), (51, 46.4), (54, 43.6)), RED, 1.1)
    pen.shape(curve((46, 22), (42, 9), (27, 12), (31, 22), (46, 22)), GOLD)
    pen.shape(curve((39, 28), (31, 21), (46, 17), (62, 13), (66, 20), (66, 25), (61, 28)), cloth)
    pen.shape([(38.5, 26), (61.5, 25), (61.5, 29), (38.5, 30)], trim)
    pen.line([(71.5, 26), (71.5, 70)], BROWN, 1.8)
    pen.shape(mirrored([(71.5, 12), (68.3, 25), (71.5, 31)], 71.5), SILVER)
    pen.dot(71.5, 57.5, 3, SKIN, INK)


def draw_court(pen: Pen, rank: int, is_red: bool) -> None:
    cloth, trim = (RED, BLUE) if is_red else (BLUE, RED)
    _robe(pen, cloth, trim)
    {JACK: _jack, QUEEN: _queen, KING: _king}[rank](pen, cloth, trim)


def draw_jester(pen: Pen, is_red: bool) -> None:
    """Draws a grinning head in cap and bells, in the middle of the card."""
    cloth, trim = (RED, BLUE) if is_red else (INK, BLUE)

    def at(*points: tuple[float, float]) -> list[tuple[float, float]]:
        return [(x, y + pen.height / 2) for x, y in points]

    for tip, (x, y) in enumerate(at((27, 28), (73, 28), (38, 38), (62, 38), (50, 42))):
        pen.shape([*at((37, 12)), (x, y), *at((63, 12))], (cloth, trim, trim, cloth, GOLD)[tip])
        pen.dot(x, y, 2.8, GOLD, INK)
    pen.shape(mirrored(curve(*at((35, -9), (32, 17), (50, 23)))), SKIN)
    for side in (-1, 1):
        pen.line(curve(*at((50 + side * 3, 1), (50 + side * 6.5, -4), (50 + side * 10, 1))), INK, 1.4)
    pen.shape(curve(*at((40, 9), (50, 13), (60, 9), (50, 25), (40, 9))), PAPER, RED)
    pen.dot(*at((50, 5))[0], 2.6, RED)
    pen.shape(curve(*at((41, -9), (38, -36), (58, -46), (53, -30), (60, -9))), GOLD)
    pen.shape(curve(*at((35, -7), (34, -24), (26, -17), (30, -43), (50, -9))), cloth)
    pen.shape(curve(*at((65, -7), (66, -24), (74, -17), (70, -43), (50, -9))), trim)
    pen.shape(curve(*at((34, -6), (50, -11), (66, -6), (67, -8), (66, -11), (50, -16), (34, -11))), GOLD)
    for x, y in at((26.5, -15), (73.5, -15), (59, -46)):
        pen.dot(x, y, 3.2, GOLD, INK)
