"""The runner's 8x5 tile set, and its crate."""

from itertools import product

import numpy as np

from canvas import Canvas
from fields import rim
from palette import CLEAR, GUNMETAL, INK, RUST

STONES = ((3, 2), (11, 4), (6, 9), (14, 12), (5, 14.5))
MOSS_DEPTH = np.array([5, 5, 6, 7, 6, 5, 4, 4, 5, 6, 6, 5, 4, 5, 6, 6])
# How far below a tile's top the surface is, at its left and right edges. Those above it are for under a slope.
RISES = ((16, 0), (0, -16), (16, 8), (8, 0), (0, -8))

SIGN = """
    .......rb
    .yooooooooooor
    .obbbbbbYbbbbb
    .obbbbbbYYbbbb
    .obYYYYYYYYbbb
    .obyyyyyyyybbb
    .obbbbbbyybbbb
    .obbbbbbybbbbb
    .rrrrrrrrrrrrb
    .......ii
    .......Ss
    .......Ss
    .......Ss
    ......lSss
"""
LAMP = """
    .......lS
    .....llSSss
    ......YWWy
    ......YWYy
    ......yYyo
    .....SSssii
    .......Ss
    .......Ss
    .......Ss
    ......lSss
    .......Ss
    .......Ss
    .......Ss
    ......lSss
    .....lSSssi
"""
DECORATIONS = (
    """
    ......W
    .....WCc
    .....CCcd
    .....CCcd
    .....CCcd...C
    .W...CCcd..Ccd
    .CCd.Cccd.Cccd
    .Ccd.Cccd.Ccd
    ..CcdCccdCccd
    ..ccdccddccd
    ...cdccddcdd
    ..sisssiisiii
    """,
    """
    ........v
    .......vPp
    ..v....vPp
    ..vPp.vvPp
    ..vPp.vPpp.v
    ...vPpvPpuvPp
    ...PPpPPpuPp
    """,
    """
    ....LY
    ...LYYL
    ...GLLG
    ....Gg....LY
    ....g....LYYL
    ....g....GLLG
    .....g....Gg
    .G...g....g
    .gG..g...g
    ..gG.g..g..Gg
    ...gGg.g..Gg
    ....ggeg.ge
    """,
    """
    ...CCCcc
    .CCWCCccCd
    CCCCccCccdd
    cccccccdddd
    ....Ss.....CCc
    ....lS....CWccd
    ....lS......S
    ...llSs.....lS
    """,
    """
    .....SSSs
    ...SSlSsssi
    ..SSSSsssssi
    ..SSssssisii
    .SSsssssiiiiN
    .Sssssiiii.SSs
    .sssiiiiN.Sssii
    """,
    """
    ...SSs
    ..SSssi...Ss
    ..ssiii..Ssii
    """,
    """
    ......L
    ..L...G
    ..G...G....L
    ...G..Gg..G
    ...G.gGg..G..G
    .G.GgGgg.Gg.g
    ..gggggegggeg
    """,
    """
    ......GGG
    .....G...G
    .....G.y.G
    .....G.oG
    .....g.....y
    ..y..g.....o
    ..o..Gg...g
    ...g..g..Gg
    ...Gg.g.Gg
    ....ggggg
    """,
)


def rock() -> Canvas:
    """Cobbles: the cells of a Voronoi diagram that wraps at the tile's edges."""
    c = Canvas(48, 48)
    sites = [(x + dx, y + dy) for x, y in STONES for dx in (0, 16, 32) for dy in (0, 16, 32)]
    owner = np.argmin([np.hypot(c.x - x, (c.y - y) * 1.25) for x, y in sites], axis=0)
    for index in range(len(sites)):
        cell = owner == index
        stone = cell & ~rim(cell, 1, 0) & ~rim(cell, 0, 1)
        c.fill(cell, "u")
        c.fill(stone, "b")
        c.fill(rim(stone, 0, 1) & (c.x > sites[index][0]), "u")
    tile = Canvas(16, 16)
    tile.stamp(c, -16, -16)
    return tile


def ground(top: bool = False, left: bool = False, right: bool = False) -> Canvas:
    c = rock()
    if left:
        c.fill(c.box(1, 0, 2, 16) & c.where("b"), "r")
    if right:
        c.darken(c.box(13, 0, 2, 16))
    if top:
        c.fill(rim(c.where("b"), 0, -1) & (c.y < 12), "r")
        c.fill(c.y < MOSS_DEPTH + 1, "n")
        moss = c.y < MOSS_DEPTH
        c.fill(moss, "g")
        c.fill(rim(moss, 0, 1) & (c.y > 5), "e")
        c.fill(c.y < MOSS_DEPTH - 2.6, "G")
        c.stamp("GGGGGGGGGGGGGGGG")
        c.stamp("LLL..LLLL.L..LL")
    for exposed, x, inward in ((left, 0, 1), (right, 15, -1)):
        if exposed:
            c.pixels[:, x] = INK
            if top:
                c.pixels[0, x], c.pixels[0, x + inward] = ".", INK
    return c


def diggable(neighbours: int) -> Canvas:
    """Rock from above. It has rock to the north, east, south and west for the bits 1, 2, 4 and 8."""
    c = rock()
    sides = (c.y, 16 - c.x, 16 - c.y, c.x)
    depth = np.min([np.full((16, 16), 16.0)] + [side for bit, side in enumerate(sides) if not neighbours >> bit & 1], axis=0)
    c.fill((depth < 3) & c.where("b"), "r")
    c.fill(depth < 1, INK)
    return c


def slope(left: int, right: int) -> Canvas:
    """Mossy ground under a straight surface."""
    c = rock()
    depth = c.y - (left + (right - left) * c.x / 16)
    c.fill(rim(c.where("b"), 0, -1) & (depth < 12), "r")
    for colour, thickness in (("n", MOSS_DEPTH + 1.5), ("g", MOSS_DEPTH + 0.5), ("G", MOSS_DEPTH - 2), ("L", 1)):
        c.fill(depth < thickness, colour)
    c.pixels[depth < 0] = CLEAR
    return c


def spire(top: float, bottom: float) -> Canvas:
    """Part of a stalactite, of these widths."""
    c = rock()
    c.pixels[abs(c.x - 8) > (top + (bottom - top) * c.y / 16) / 2] = CLEAR
    c.fill(rim(c.filled, -1, 0), "r")
    c.fill(rim(c.filled, 1, 0), "u")
    return c


def overhang(left: int, right: int) -> Canvas:
    """Bare rock over a straight surface."""
    c = rock()
    height = left + (right - left) * c.x / 16 - c.y
    c.fill(height < 1.5, "r")
    c.pixels[height < 0] = CLEAR
    return c


def ore() -> Canvas:
    c = rock()
    c.stamp("..u .uPu uPvPu .pPpu ..pu", 4, 6)
    c.stamp("P p", 12, 3)
    return c


def platform(left: bool = False, right: bool = False) -> Canvas:
    c = Canvas(16, 16)
    c.stamp(
        " ".join(row * 2 for row in ("llllllll", "SSSSSSSs", "siiiiisi", "sidccdsi", "iiiiiiiN", "KKKKKKKK"))
    )
    if left:
        c.pixels[:6, :3] = Canvas.parse("KYy Kyo Kyo Kor .Kr ..K").pixels
    if right:
        c.pixels[:6, 13:] = Canvas.parse("yyK yoK orK orK rK. K..").pixels
    return c


def standing(grid: str) -> Canvas:
    """Outlines a sprite and stands it on the bottom edge of a tile."""
    c = Canvas(16, 16)
    sprite = Canvas.parse(grid)
    c.stamp(sprite, int(sprite.filled[:, 0].any()), 16 - sprite.height)
    return c.outline()


def spikes() -> Canvas:
    c = Canvas(16, 16)
    for left in (1, 9):
        c.stamp("..W ..Wl .WWS .WlSs WllSs WllSSs lSSssi", left, 9)
    c.outline()
    c.stamp("KyyKKyyKKyyKKyyK", 0, 15)
    return c


def block() -> Canvas:
    c = Canvas(16, 16)
    c.pixels[:] = INK
    c.plate(c.box(0, 0, 15, 15), GUNMETAL)
    c.groove(c.box(4, 4, 7, 7) & ~c.box(5, 5, 5, 5))
    c.stamp("dcd cCc dcd", 6, 6)
    for x, y in ((2, 2), (11, 2), (2, 11), (11, 11)):
        c.stamp("l .i", x, y)
    return c


def crate(side: int = 16) -> Canvas:
    c = Canvas(side, side)
    c.pixels[:] = INK
    c.plate(c.box(0, 0, side - 1, side - 1), RUST)
    inside = c.box(3, 3, side - 7, side - 7)
    c.fill(inside, "b")
    c.fill(rim(inside, 0, -1) | rim(inside, -1, 0), "u")
    c.fill(inside & (abs(c.x - c.y) < 2), "r")
    c.fill(inside & (abs(c.x + c.y - side + 1) < 2), "r")
    c.fill(inside & (c.x + c.y == side - 2), "o")
    for x, y in product((0, side - 4), repeat=2):
        c.stamp("llS lSs Sss", x, y)
    return c


def tiles() -> Canvas:
    surfaces = [ground(top=True, left=True), ground(top=True), ground(top=True, right=True)]
    surfaces += [ground(top=True, left=True, right=True)]
    surfaces += [platform(left=True), platform(), platform(right=True), spikes()]
    bodies = [ground(left=True), ground(), ground(right=True), ore()]
    bodies += [block(), crate(), standing(SIGN), standing(LAMP)]
    ceilings = [overhang(16, 0), overhang(0, 16), Canvas(16, 16)]
    spires = [spire(16, 8), spire(8, 0), spire(12, 0)]
    slopes = [slope(*ends) for ends in RISES] + spires + [slope(*ends[::-1]) for ends in RISES] + ceilings
    return Canvas.sheet(surfaces + bodies + [standing(grid) for grid in DECORATIONS] + slopes, 8)
