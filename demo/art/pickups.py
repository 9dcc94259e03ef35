"""Pick-up badges: gold for weapons, green for survival."""

from canvas import Canvas
from fields import shrink

SPREAD = """
    .......WW
    .....yYWW
    ...oyY
    ..o
    Yy.oyyYYWW
    Yy.oyyYYWW
    ..o
    ...oyY
    .....yYWW
    .......WW
"""
RAPID = """
    .....WWWY
    ....WWYy
    ...WWYy
    ..WWYy
    .WWWWWWWY
    .yyyWWYy
    ....WYy
    ...WYy
    ..WYy
    ..Yy
"""
SHIELD = """
    ...WWLL
    WWWWLGLLLL
    WLLLLGGGGL
    WLLLLGGGGL
    WLLLLGGGGL
    WLLLLGGGGL
    .WLLLGGGL
    .WLLLGGGL
    ..WLLGGL
    ....WL
"""
LIFE = """
    ..........
    .LWL..LLL
    LWWLLLLLLG
    LWLLLLLLLG
    LLLLLLLLLG
    .LLLLLLLG
    ..LLLLLG
    ...LLLG
    ....GG
"""


def pickup(frame: int) -> Canvas:
    c = Canvas(18, 18)
    badge = c.box(1, 1, 16, 16) & (abs(c.x - 9) + abs(c.y - 9) < 13.5)
    weapon = frame < 2
    c.plate(badge, "boyYW" if weapon else "egGLW")
    c.fill(shrink(badge), "o" if weapon else "g")
    c.fill(shrink(shrink(badge)), "u" if weapon else "n")
    c.stamp((SPREAD, RAPID, SHIELD, LIFE)[frame], 4, 4)
    return c.outline()
