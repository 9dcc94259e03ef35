"""The cave's back wall, torches and lamp."""

from itertools import product

import numpy as np

from canvas import Canvas
from fields import Field, noise

WALL_SIDE = 192

HOLDER = """
    .lSSSSs
    .KSsssK
    ..KroK
    ..KrbK
    .SSrbss
    ..KrbK
    ...rb
    ...KK
"""
LAMP = """
    ......lS
    .....KlSK
    ....KlSSsK
    ..KKlSSSssKK
    .KllSSSSsssiK
    KlSSSSSsssiiiK
    .KKKyYWWYyKKK
    .....yYYy
"""


def wall() -> tuple[Canvas, Field]:
    """Slabs that tile both ways, and their height in pixels."""
    c = Canvas(WALL_SIDE, WALL_SIDE)
    rng = np.random.default_rng(5)
    sites = (np.array(list(product(range(7), range(10)))) + rng.random((70, 2)) * 0.9) * WALL_SIDE / (7, 10)
    warp = [(noise(WALL_SIDE, WALL_SIDE, (12, 12), seed, 2) - 0.5) * 5 for seed in (1, 2)]
    dx, dy = (
        (place + bend - sites[:, axis, None, None] + WALL_SIDE / 2) % WALL_SIDE - WALL_SIDE / 2
        for axis, (place, bend) in enumerate(zip((c.x, c.y), warp, strict=True))
    )
    distances = np.hypot(dx, dy * 1.35)
    nearest, second = np.sort(distances, axis=0)[:2]
    gap = second - nearest
    owner = distances.argmin(axis=0)
    tilt = rng.normal(0, 0.14, (2, len(sites), 1, 1))
    facet = np.take_along_axis(dx * tilt[0] + dy * tilt[1], owner[None], axis=0)[0]
    grain = noise(WALL_SIDE, WALL_SIDE, (32, 32), 3, 2)
    c.gradient(c.x > 0, "TaA", 0.3 + rng.random(len(sites))[owner] * 1.3 + (grain - 0.5) * 1.1, 0.4)
    c.fill(gap < 2.4, "T")
    c.fill(gap < 1.2, "t")
    return c, np.tanh(gap / 5) * (2.6 + facet) + grain * 0.9


def torch(frame: int) -> Canvas:
    c = Canvas(10, 20)
    rise = np.clip((12.5 - c.y) / 11, 0, 1)
    sway = np.sin(frame * np.pi / 3 + rise * 4) * rise * 1.6
    width = 3.2 * np.sqrt(np.clip(rise * 5 + 0.3, 0, 1)) * (1.04 - rise + 0.08 * np.cos(frame * 2 * np.pi / 3))
    heat = 1 - np.abs(c.x - 5 - sway) / np.maximum(width, 0.01)
    c.gradient((heat > 0) & (c.y < 13), "oyYW", heat * 3.2 - rise * 1.6 + 0.4)
    c.stamp(HOLDER, 1, 12)
    return c


def lamp() -> Canvas:
    return Canvas.parse(LAMP)
