"""The logo, the nine-slice panel and the window icon."""

import numpy as np

from canvas import Canvas, Point
from fields import Mask, grow, rim, shift, shrink

Shape = tuple[Point, ...]

# Each letter is a polygon on a 30x36 body, followed by the polygons cut out of it.
BOWL: Shape = ((0, 7), (19, 7), (21, 9), (21, 15), (19, 17), (8, 17), (8, 10), (0, 10))
LETTERS: dict[str, tuple[Shape, ...]] = {
    "P": (((0, 0), (23, 0), (29, 6), (29, 18), (23, 24), (7, 24), (7, 35), (0, 35)), BOWL),
    "H": (
        ((0, 0), (29, 0), (29, 35), (0, 35)),
        ((8, 0), (21, 0), (21, 13), (8, 13)),
        ((8, 21), (21, 21), (21, 35), (8, 35)),
    ),
    "O": (
        ((6, 0), (23, 0), (29, 6), (29, 29), (23, 35), (6, 35), (0, 29), (0, 6)),
        ((10, 7), (19, 7), (21, 9), (21, 26), (19, 28), (10, 28), (8, 26), (8, 9)),
    ),
    "S": (
        ((6, 0), (29, 0), (29, 29), (23, 35), (0, 35), (0, 6)),
        ((10, 7), (29, 7), (29, 19), (23, 13), (10, 13), (8, 11), (8, 9)),
        ((0, 15), (6, 21), (19, 21), (21, 23), (21, 26), (19, 28), (0, 28)),
    ),
    "R": (
        (
            (0, 0),
            (23, 0),
            (29, 6),
            (29, 18),
            (23, 24),
            (34, 35),
            (24, 35),
            (13, 24),
            (7, 24),
            (7, 35),
            (0, 35),
        ),
        BOWL,
    ),
}
TWO_D = """
    .YYYYYYYYY...YYYYYYYYYY
    YYYYYYYYYYY..YYYYYYYYYYYY
    yyy.....yyy....yyy....yyyy
    ........yyy....yyy.....yyy
    ......YYyyy....yyy.....yyy
    ....YYyyyy.....yyy.....yyy
    ..YYyyyy.......yyy.....yyy
    .yoooo.........ooo.....ooo
    oooo...........ooo....oooo
    ooooyyyyyyy..yyoooyyyyooo
    ooooooooooo..oooooooooo
"""
CHROME = "WWWWWWWWWCWCCCCCCccdddcdccccCcCCCCCC"


def slant(c: Canvas, baseline: int) -> None:
    for y in range(c.height):
        c.pixels[y] = np.roll(c.pixels[y], (baseline - y) // 4)


def letter(c: Canvas, name: str, left: int, top: int) -> Mask:
    body, *cuts = (c.polygon(*((x + left, y + top) for x, y in shape)) for shape in LETTERS[name])
    return body & ~np.logical_or.reduce(cuts)


def logo() -> Canvas:
    c = Canvas(300, 64)
    for index, name in enumerate("PHOSPHOR"):
        c.fill(letter(c, name, 8 + index * 35, 4), "W")
    slant(c, 39)
    word = c.filled
    for depth in (4, 3, 2, 1):
        c.fill(shift(word, (depth + 1) // 2, depth), "p" if depth > 2 else "P")
    c.fill(grow(word), "n")
    c.gradient(word, CHROME, c.y - 4.5)
    c.fill(rim(word, 1, 0) | rim(word, 0, 1), "c")
    c.fill(rim(word, -1, 0), "C")
    c.fill(rim(word, 0, -1), "W")
    trace = c.line((6, 55), (188, 55), (192, 52), (197, 61), (204, 47), (210, 59), (214, 55), (250, 55))
    c.gradient(trace | shift(trace, 0, 1), "idcCW", c.x / 62, 0.6)
    c.fill(c.oval(250, 56, 2.6), "W")
    badge = Canvas(32, 11)
    badge.stamp(TWO_D)
    slant(badge, 10)
    c.stamp(badge, 260, 50)
    return c.outline()


def panel() -> Canvas:
    c = Canvas(24, 24)
    shape = abs(c.x - 12) + abs(c.y - 12) < 21.5
    frame = shrink(shape & c.box(0, 0, 24, 24)) & c.box(1, 1, 22, 22)
    well = shrink(shrink(frame))
    c.fill(frame, "i")
    c.fill(rim(frame, 1, 0) | rim(frame, 0, 1), "s")
    c.fill(rim(frame, -1, 0) | rim(frame, 0, -1), "S")
    corners = frame & ~shrink(frame) & (abs(c.x - 12) > 6) & (abs(c.y - 12) > 6)
    c.fill(corners, "c")
    c.fill(corners & (c.x + c.y < 12), "C")
    c.fill(well, "n")
    c.alpha[well] = 0.88
    return c.outline()


def icon() -> Canvas:
    c = Canvas(32, 32)
    screen = c.box(1, 1, 30, 30) & (abs(c.x - 16) + abs(c.y - 16) < 27.5)
    c.plate(screen, "nsSlW")
    c.fill(shrink(screen), "K")
    c.gradient(shrink(shrink(screen)), "nNi", 2.2 - c.distance(14, 13) / 11 - c.y % 2 * 0.5)
    mark = Canvas(32, 32)
    mark.fill(mark.polygon((6, 6), (19, 6), (22, 9), (22, 16), (19, 19), (10, 19), (10, 25), (6, 25)), "W")
    mark.fill(mark.box(11, 10, 7, 6), ".")
    slant(mark, 25)
    c.fill(shift(mark.filled, 1, 1), "p")
    c.gradient(mark.filled, "WWWWWCCCCCccccccCCCC", c.y - 6.5)
    c.stamp("YYy Yyy yyo", 20, 23)
    return c.outline()
