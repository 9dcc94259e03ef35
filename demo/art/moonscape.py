"""The runner's dusk sky, hills and rain. All tile left to right."""

import numpy as np

from backdrops import starfield
from canvas import Canvas
from fields import Field, bayer, noise, rim


def wrapped(c: Canvas, x: float) -> Field:
    """Signed horizontal distance from x, the short way round."""
    return (c.x - x + c.width / 2) % c.width - c.width / 2


def sky() -> Canvas:
    c = Canvas(640, 360)
    glow = 14 * np.cos(wrapped(c, 170) / 640 * 2 * np.pi)
    level = np.interp(c.y + glow, (0, 70, 140, 205, 275, 360), (0, 0.9, 2, 3, 4, 4))
    c.gradient(c.y > 0, "nNupr", level, 0.85)
    stars = Canvas(640, 180)
    for left in (0, 320):
        stars.stamp(starfield(30 + left, {"s": 50, "S": 14, ".s sSs .s": 4}), left)
    stars.fill(~c.where("nN")[:180], ".")
    c.stamp(stars)
    x, y, radius = 470, 92, 54
    globe = c.oval(x, y, radius)
    nx, ny = (c.x - x) / radius, (c.y - y) / radius
    light = -0.8 * nx - 0.4 * ny + 0.3 * np.sqrt(np.clip(1 - nx**2 - ny**2, 0, 1))
    bands = np.sin((ny + nx * 0.25 + nx**2 * 0.15) * 15 + noise(640, 360, (24, 30), 3) * 3)
    c.gradient(globe, "Nis", np.clip(light, 0, 1) * (2.1 + bands * 0.5) + 0.1, 0.7)
    c.fill(globe & ~c.oval(x + 1.2, y + 0.6, radius) & (light > 0.6), "S")
    c.gradient(c.oval(372, 54, 7), "Nis", 3 - c.distance(368, 51) / 3.5)
    streaks = noise(640, 360, (5, 36), 17, 3) - np.abs(c.y - 178) / 330
    cloud = streaks > 0.56
    c.darken(cloud & c.where("upr"))
    c.lighten(rim(cloud, 0, 1) & c.where("un"))
    c.fill(rim(cloud, 0, 1) & (c.y > 175), "r")
    return c


def hills_far() -> Canvas:
    c = Canvas(640, 200)
    jag = (noise(640, 1, (40, 1), 2, 3) - 0.5) * 12
    spine = (noise(640, 200, (16, 16), 7, 2) - 0.5) * 22
    peaks = ((230, 62), (400, 58), (610, 66), (60, 34), (315, 22), (520, 44), (150, 78), (440, 92))
    for x, top in peaks:
        dx = wrapped(c, x)
        mountain = c.y > top + np.abs(dx) ** 0.86 * 1.65 + jag
        c.fill(mountain, "N")
        lit = mountain & (dx < (c.y - top) * 0.12 + spine * np.minimum(1, (c.y - top) / 25))
        c.gradient(lit, "Ni", 1.6 - (c.y - top) / 70, 1)
        c.fill(rim(mountain, 0, -1) & lit & (c.y < top + 48), "p")
    mist = np.clip((c.y - 118) / 50, 0, 1)
    c.fill(c.filled & (mist > bayer(640, 200)), "u")
    return c


def hills_near() -> Canvas:
    c = Canvas(640, 200)
    crest = 78 + noise(640, 1, (5, 1), 11, 4) * 70
    land = c.y > crest
    for x, height, cap in (
        (48, 44, 19),
        (82, 24, 11),
        (262, 34, 15),
        (446, 54, 23),
        (414, 27, 11),
        (560, 20, 9),
    ):
        top = crest[0, x] - height
        dx = wrapped(c, x)
        bend = np.sin((c.y - top) / 13) * 2.5
        land |= (
            (c.y > top)
            & (np.abs(dx - bend) < cap / 10 + ((c.y - top) / height) ** 3 * 2.5)
            & (c.y < top + height + 12)
        )
        land |= c.oval(x, top + 2, cap, cap * 0.55) & (c.y < top + 2)
        for strand in range(-cap + 3, cap - 1, 4):
            length = 3 + strand * 7 % 6
            land |= c.box(x + strand, top + 1, 1, length)
            c.stamp("d", x + strand, int(top + 1.5 + length))
    for x, height in ((168, 30), (178, 17), (159, 12), (340, 22), (349, 36), (359, 15), (612, 18)):
        land |= c.y > crest[0, x] - height + np.abs(wrapped(c, x)) * 4.5
    c.fill(land, "n")
    c.fill(rim(land, 0, -2), "N")
    c.fill(rim(land, 0, -1), "i")
    strata = noise(640, 200, (12, 22), 5, 3) > 0.6
    c.fill(rim(strata, 0, -1) & (c.y > crest + 8), "N")
    return c


def rain() -> Canvas:
    """It tiles downwards too."""
    c = Canvas(160, 160)
    random = np.random.default_rng(5)
    for x, y, length in zip(*random.integers(0, 160, (2, 70)), random.integers(6, 13, 70), strict=True):
        down = (c.y - 0.5 - y) % 160
        c.fill((down < length) & ((c.x - 0.5 + down // 3 - x) % 160 == 0), "l" if length > 10 else "S")
    return c
