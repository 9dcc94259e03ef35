"""The player's fighter, its exhaust and its shield."""

import numpy as np

from canvas import Canvas

FUSELAGE = """
    ..............dcCCc
    ......lWWWWWWdcCWWCCc
    .Sl.lWWWWWWlWdccCCCCccWW
    sSWslWllllllSlddccccddWWWWW
    cSlsWlllllllSWWWWWWWWWllSlWWWW
    csSiSllllllccCCCCCCCclllSllSS
    issiSSSSSSSSsSSSSSSSSSSSss
    .ii.ssssssssisssssssss
"""

# Per pose: the far wing and its top row, then the near wing, which hangs from row 11.
POSES = (
    (
        """
        .CWWl
        ..SlWWl
        ..ScCWWWl
        ...SccllWWl
        ...sSSSSSSSSs
        """,
        1,
        """
        .....iiiiiiiiii
        ....iWWWWWWWWWWi
        ....WlllllllSSi
        ...WcCllllSSisSSllC
        ...lcCllSSs.iisss
        ..lllSSs
        .CSSs
        """,
    ),
    (
        """
        ..CWWWl
        ...ScCWWWWl
        ...sSSSSSSSSs
        """,
        3,
        """
        ....iWWWWWWWWWWi
        ....SSSSSSSSSSsi
        ...SdcSSSSSSsisSSllC
        ...SdcSSSSssi.iisss
        ..SSdcSSsss
        ..SSSSsss
        .SSsss
        .css
        """,
    ),
    (
        """
        CWWWl
        .lWWWWWl
        .lcCCWWWWWl
        ..lcCCWWWWWWl
        ..SlccllllllWWl
        """,
        1,
        """
        .....iiiiiiiiii
        ....iWWWWWWWWWWisSllC
        ...WcCWWWWllSi
        ..CllllSSs
        """,
    ),
)


def ship() -> Canvas:
    frames = []
    for (far_wing, top, near_wing), tilt in zip(POSES, (0, -1, 1), strict=True):
        c = Canvas(32, 20)
        c.stamp(far_wing, 2, top)
        c.stamp(FUSELAGE, 1, 5)
        if tilt < 0:
            c.darken(c.box(5, 10, 26, 2) & c.where("lS"))
        if tilt > 0:
            c.lighten(c.box(5, 8, 26, 5) & c.where("lSs"))
        c.stamp(near_wing, 2, 11)
        frames.append(c.outline())
    return Canvas.sheet(frames)


def flame() -> Canvas:
    frames = []
    for index, length in enumerate((13, 16, 11, 15)):
        c = Canvas(16, 8)
        along = (16 - c.x) / length
        girth = 3.5 * np.clip(1 - along, 0.001, 1) ** 0.7 * np.minimum(1, 0.7 + 2 * along)
        heat = 1 - np.abs(c.y - 4) / girth
        pulse = 0.4 * np.sin(c.x * 1.3 + index * np.pi / 2)
        c.gradient(heat > 0, "dcCW", heat * 4.2 - along * 1.3 + pulse)
        frames.append(c)
    return Canvas.sheet(frames)


def shield() -> Canvas:
    frames = []
    for index in range(4):
        c = Canvas(44, 44)
        radius = c.distance(22, 22)
        sweep = np.cos(3 * np.arctan2(c.y - 22, c.x - 22) - index * np.pi / 2)
        c.fill((radius > 17.5) & (radius < 21), "c")
        c.alpha = np.where(radius > 19, 0.3, 0.12)
        ring = (radius < 21.3) & (radius > np.where(sweep > 0.7, 19.5, 20.2))
        c.gradient(ring, "cCW", 0.6 + sweep)
        c.alpha[ring] = 0.85
        frames.append(c)
    return Canvas.sheet(frames)
