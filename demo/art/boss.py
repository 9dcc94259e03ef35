"""The mothership: hull, core and turrets."""

import numpy as np

from canvas import Canvas, Point
from fields import grow, mirrored, noise, rim, shift
from palette import GUNMETAL, INK, IRON, PURPLE, RUST, STEEL

CORE = (44, 72)
MOUNTS = ((52, 24), (52, 120))


def paired_plates(c: Canvas, ramp: str, chamfer: int, *points: Point) -> None:
    """Lays a plate on the upper half and its twin below, each lit on its own."""
    mask = c.polygon(*points)
    c.plate(mask, ramp, chamfer)
    c.plate(mask[::-1], ramp, chamfer)


def rivets(c: Canvas, *points: tuple[int, int]) -> None:
    for x, y in points:
        c.stamp("v .u", x, y)
        c.stamp("v .u", x, c.height - 2 - y)


def engines(c: Canvas) -> None:
    for y, right in ((36, 117), (54, 121), (72, 123), (90, 121), (108, 117)):
        c.gradient(c.oval(right - 1, y, 5.5, 4.5), "gGLY", 4.4 - c.distance(right - 1, y) * 0.75)
        c.gradient(c.box(96, y - 6, right - 96, 12), "isSlSSssiiNN", c.y - y + 5.5)
        for left in (right - 3, right - 7):
            c.fill(c.box(left, y - 6, 1, 12), "n")


def machinery(c: Canvas) -> None:
    frame = mirrored(c.polygon((40, 71), (42, 46), (54, 40), (50, 20), (92, 18), (106, 34), (109, 71)))
    c.plate(frame, IRON)
    rng = np.random.default_rng(3)
    for _ in range(120):
        block = c.box(int(rng.integers(42, 104)), int(rng.integers(20, 70)), *rng.integers(3, 9, 2))
        c.plate(mirrored(block) & frame, "KnNis" if rng.random() < 0.5 else IRON)
    for path in (((56, 56), (60, 50), (60, 40), (56, 34)), ((60, 62), (68, 54), (68, 38), (62, 30))):
        pipe = mirrored(c.line(*path))
        c.fill(grow(grow(pipe)), INK)
        c.fill(grow(pipe), "g")
        c.fill(pipe, "G")
        c.fill(pipe & (c.y % 6 < 2), "L")


def claws(c: Canvas) -> None:
    for x, y in ((17, 36), (25, 35), (33, 36)):
        paired_plates(c, STEEL, 1, (x, y - 4), (x + 6, y - 4), (x - 1, y + 7))
    paired_plates(c, GUNMETAL, 2, (78, 12), (100, 3), (122, 1), (104, 10), (96, 22))
    paired_plates(c, STEEL, 2, (1, 47), (5, 33), (15, 23), (26, 22), (24, 31), (12, 36))
    paired_plates(c, PURPLE, 2, (84, 13), (100, 15), (119, 24), (106, 25), (100, 33), (80, 34))
    paired_plates(c, PURPLE, 3, (62, 6), (78, 7), (91, 12), (96, 20), (86, 35), (62, 37))
    paired_plates(c, PURPLE, 3, (12, 27), (22, 16), (36, 10), (42, 20), (40, 35), (22, 32), (11, 34))
    paired_plates(c, PURPLE, 3, (33, 11), (46, 5), (64, 4), (73, 14), (73, 29), (64, 39), (42, 39), (35, 31))
    c.groove(mirrored(c.line((80, 11), (84, 17), (84, 24), (78, 32)) | c.line((26, 18), (29, 24), (29, 30))))
    for left in (16, 20):
        c.recolour(
            {"p": "o", "P": "y", "v": "Y", "u": "r"},
            mirrored(c.line((left + 1, 16), (left + 6, 33), width=2)),
        )
    for y in (17, 21, 25):
        c.fill(mirrored(c.box(75, y, 6, 2)), INK)
        c.fill(mirrored(c.box(76, y, 4, 1)), "G")
    rivets(c, (38, 16), (38, 30), (68, 16), (68, 29), (89, 18), (87, 25), (99, 22), (96, 27), (32, 23))
    for x, y in MOUNTS:
        c.dome(x, y, 13, 13, IRON)
        c.fill(c.oval(x, y, 10), INK)
        c.fill(c.oval(x, y, 8), "N")
        c.fill(c.oval(x, y, 3), "n")


def carapace(c: Canvas) -> None:
    paired_plates(c, PURPLE, 2, (90, 39), (102, 38), (113, 45), (104, 48), (104, 60), (88, 60))
    paired_plates(c, PURPLE, 3, (73, 44), (80, 39), (89, 39), (97, 47), (95, 60), (73, 62))
    for left in (79, 83, 87):
        c.fill(mirrored(c.box(left, 47, 2, 8)), "n")
        c.lighten(mirrored(c.box(left + 2, 47, 1, 8)))
    rivets(c, (76, 46), (92, 48), (92, 55), (101, 44))
    for left, half in ((98, 9), (87, 11), (76, 13), (62, 15)):
        top = 72 - half
        scale = c.polygon(
            (left - 6, 71), (left - 4, top + 2), (left + 4, top), (left + 12, top + 3), (left + 16, 71)
        )
        c.plate(mirrored(scale), GUNMETAL, 3)
        c.fill(rim(mirrored(scale), 0, 1), "n")
        c.darken(mirrored(scale) & (c.y > 72) & c.where("sS"))
        c.lamp(left + 9, 72, 3, 2, "oyY")


def head(c: Canvas) -> None:
    for x, y in ((14, 58), (21, 56)):
        paired_plates(c, STEEL, 1, (x, y - 2), (x + 5, y - 3), (x + 1, y + 6))
    paired_plates(c, STEEL, 2, (5, 66), (7, 57), (16, 50), (26, 48), (26, 55), (13, 58))
    c.dome(46, 72, 25, 26, PURPLE, c.x > 30)
    paired_plates(
        c, PURPLE, 3, (17, 52), (27, 45), (42, 43), (56, 46), (66, 53), (54, 54), (40, 53), (28, 59), (24, 55)
    )
    eye = mirrored(c.polygon((31, 51), (36, 48), (46, 47), (42, 50)))
    c.fill(grow(eye), INK)
    c.gradient(eye, "Yyo", np.abs(c.x - 37) / 4)
    c.dome(*CORE, 19.5, 19.5, RUST)
    angle = np.arctan2(c.y - CORE[1], c.x - CORE[0])
    c.darken(c.oval(*CORE, 19.5) & (np.cos(angle * 12) > 0.88))
    c.fill(c.oval(*CORE, 16), INK)
    c.fill(c.oval(*CORE, 13), "n")


def wreck(c: Canvas) -> None:
    """Snaps off the extremities, then burns holes and cracks through the armour."""
    ragged = noise(c.width, c.height, (24, 28), 9)
    for x, y, radius in ((2, 44, 12), (120, 142, 18), (5, 80, 7), (118, 22, 9), (30, 134, 8)):
        bite = c.distance(x, y) + ragged * 6 - 3 < radius
        c.darken(grow(grow(grow(bite))))
        c.fill(grow(bite) & c.filled & (ragged > 0.45), "o")
        c.fill(bite, ".")
    rng = np.random.default_rng(5)
    for x, y, radius in ((85, 23, 7), (86, 94, 8), (29, 116, 5), (76, 126, 5), (93, 55, 5), (29, 23, 4)):
        depth = radius - c.distance(x, y) - ragged * 6 + 3
        c.darken(depth > -3)
        for heading in rng.uniform(0, 1) + np.arange(4) * 1.6:
            bends = [(radius + step * 4, heading + rng.uniform(-0.25, 0.25)) for step in (-1, 1, 2)]
            crack = c.line(*((x + r * np.cos(a), y + r * np.sin(a)) for r, a in bends)) & c.filled
            c.lighten(shift(crack, 0, 1))
            c.fill(crack, INK)
        hole = (depth > 0) & c.filled
        c.fill(hole, INK)
        c.gradient(hole & (depth > 1), "nnbroy", depth * 3 / radius + (c.y - y) * 2 / radius + 0.6)
        c.fill(hole & (c.x % 4 < 1), "i")
        c.fill(hole & (c.y % 7 < 1), INK)
        c.fill(rim(hole, 0, 1), "r")
        c.fill(rim(hole, 0, 1) & (ragged > 0.5), "y")


def hull(frame: int) -> Canvas:
    c = Canvas(128, 144)
    for layer in (engines, machinery, claws, carapace, head):
        layer(c)
    if frame:
        wreck(c)
    return c.outline()


def core(frame: int) -> Canvas:
    c = Canvas(32, 32)
    glow = (0, 0, 0, 0.5, 1, 0.5)[frame]
    c.gradient(c.oval(16, 16, 15), "broyYW", 6 + glow - c.distance(15, 15) * 0.36, 0.4)
    if frame >= 2:
        angle = np.arctan2(c.y - 16, c.x - 16)
        c.darken((np.cos(angle * 11) > 0.6) & (c.distance(16, 16) > 8 + glow * 2))
        pupil = np.abs(c.x - 16) < (2.9 - glow * 1.3) * (1 - ((c.y - 16) / 9) ** 2)
        c.fill(grow(pupil), "o")
        c.fill(pupil, INK)
    seam = c.y - 16 + np.where((c.x + 3) // 6 % 2, 1, -1) * (frame < 2)
    gap = 0.6 if frame < 2 else 12.5 - (c.x - 16) ** 2 / 45
    lids = c.oval(16, 16, 15) & (np.abs(seam) > gap)
    c.dome(16, 16, 15, 15, GUNMETAL, lids)
    if frame < 2:
        c.groove(lids & c.oval(16, 16, 11) & ~c.oval(16, 16, 10))
        c.groove(lids & (np.abs(np.abs(c.x - 16) - np.abs(c.y - 16)) < 0.5) & ~c.oval(16, 16, 11))
        slit = c.oval(16, 16, 14) & ~lids
        c.fill(grow(slit) & c.filled, "n")
        c.gradient(slit, "broyY", 2.4 + frame * 1.6 - np.abs(c.x - 16) / 6)
    return c.outline()


def turret(frame: int) -> Canvas:
    c = Canvas(32, 24)
    firing, wrecked = frame == 1, frame == 2
    for top in (7, 13):
        if wrecked:
            c.stamp("..sSss .riiii ssiiii ..NNNN", 5 - top // 6, top)
        else:
            c.stamp("lWlslllllll SlSiSSSSSSS sSsNsssssss iiiNiiiiiii", 4 if firing else 1, top)
    c.plate(c.polygon((22, 6), (27, 6), (30, 9), (30, 14), (27, 17), (22, 17)), GUNMETAL)
    c.dome(17, 12, 9.5, 10, RUST)
    c.groove(c.oval(15, 12, 8, 12) & ~c.oval(14, 12, 8, 12) & (c.x > 15))
    c.lamp(15, 12, 3.6, 3.6, "LYW" if firing else "gGLY")
    if wrecked:
        c.recolour({"y": "S", "o": "s", "r": "i", "b": "N", "l": "S"})
        c.fill(c.polygon((15, 0), (28, 0), (27, 7), (23, 5), (20, 8), (18, 4)), ".")
        c.fill(c.polygon((11, 9), (15, 7), (21, 9), (22, 14), (17, 18), (11, 15)), INK)
        c.stamp("...b .broKb bKoyor .brKb ..b", 13, 10)
    c.outline()
    if firing:
        for top in (6, 12):
            c.stamp("..y .yYy yYWW yYWW .yYy ..y", 0, top)
    return c
