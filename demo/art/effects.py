"""Shots, the explosion and the particle dot."""

import numpy as np

from canvas import Canvas
from fields import noise

SHOTS = (
    "........dccd ...ddcccCCCCc dccCCCWWWWWWWC dccCCCWWWWWWWC ...ddcccCCCCc ........dccd",
    ".........dcd .....ddccCCCc .d.dcCCCWWWWWC .d.dcCCCWWWWWC .....ddccCCCc .........dcd",
)


def shot(frame: int) -> Canvas:
    return Canvas.parse(SHOTS[frame])


def enemy_shot(frame: int) -> Canvas:
    c = Canvas(10, 10)
    c.fill(c.oval(5, 5, 5), "m")
    c.fill(c.oval(5, 5, (3.6, 4, 4, 4)[frame]), "M")
    c.fill(c.oval(5, 5, (1.7, 1.7, 2.6, 1.7)[frame]), "W")
    return c


def explosion(frame: int) -> Canvas:
    """A flash, then a ball of puffs that swell, cool to smoke and break up."""
    c = Canvas(32, 32)
    radius = c.distance(16, 16)
    if frame == 0:
        star = np.abs(c.x - 16) ** 0.6 + np.abs(c.y - 16) ** 0.6
        c.gradient((star < 5.2) | (radius < 6), "yYW", 4.6 - radius * 0.5)
        return c
    spread = (0, 5.5, 8.0, 9.2, 9.8, 10.3, 10.8, 11.4)[frame]
    size = (0, 4.2, 4.9, 5.2, 5.0, 4.6, 3.8, 2.6)[frame]
    heat = (0, 6.2, 5.4, 4.7, 4.0, 3.2, 2.4, 1.7)[frame]
    grain = noise(32, 32, (8, 8), 4)
    rng = np.random.default_rng(12)
    puffs = [
        (a * 0.785 + rng.uniform(-0.25, 0.25), rng.uniform(0.8, 1.05), rng.uniform(0.75, 1.1))
        for a in (5, 7, 6, 4, 0, 3, 1, 2)
    ]
    for angle, reach, scale in puffs + [(0.0, 0.0, 1.5)] * (frame < 5):
        x, y = 16 + np.cos(angle) * reach * spread, 16 + np.sin(angle) * reach * spread
        r = size * scale
        falloff = c.distance(x - r * 0.3, y - r * 0.35) / r
        level = heat + 0.9 - falloff * 2.3 + (grain - 0.5) * 0.6 + (1 - reach) * 1.2
        c.gradient(c.oval(x, y, r), "NibroyYW", level)
    if frame >= 5:
        c.fill(radius + grain * 5 < frame * 1.6, ".")
    if frame >= 3:
        for angle in rng.uniform(0, 2 * np.pi, 9):
            reach = min(15, 8 + frame * rng.uniform(0.9, 1.3))
            c.stamp("YYyor"[frame - 3], int(16 + np.cos(angle) * reach), int(16 + np.sin(angle) * reach))
    return c


def spark() -> Canvas:
    c = Canvas(8, 8)
    c.pixels[:] = "W"
    c.alpha = np.clip((4.1 - c.distance(4, 4)) / 3.2, 0, 1) ** 1.4
    return c
