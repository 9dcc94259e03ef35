"""The shooter's parallax layers. All tile left to right."""

import numpy as np

from canvas import Canvas
from fields import Field, bayer, noise, rim, shift


def nebula() -> Canvas:
    c = Canvas(640, 360)
    turn = c.x / 640 * 2 * np.pi
    clouds = noise(640, 360, (5, 4), 21, 6)
    rows, columns = np.indices((360, 640))
    swirl = [((noise(640, 360, (6, 4), seed, 3) - 0.5) * 110).astype(int) for seed in (1, 2)]
    clouds = clouds[(rows + swirl[0]) % 360, (columns + swirl[1]) % 640]
    band = np.exp(-(((c.y - 170 - 70 * np.sin(turn + 0.8)) / 115) ** 2))
    dust = np.clip(1 - np.abs(noise(640, 360, (4, 5), 33, 5) - 0.5) * 11, 0, 1)
    level = 0.5 + band * (0.35 + np.clip(clouds - 0.28, 0, 1) * 4.6) * (1 - 0.5 * dust) + (clouds - 0.5)
    violet = (noise(640, 360, (3, 2), 8, 4) - 0.5) * 5 + 0.5 > bayer(640, 360)[:, ::-1]
    c.gradient(~violet, "KnNi", np.minimum(level, 2.5), 0.8)
    c.gradient(violet, "Knui", np.minimum(level, 2.3), 0.8)
    return c


def starfield(seed: int, shapes: dict[str, int]) -> Canvas:
    """Scatters each shape the given number of times, clear of the tile's edges."""
    c = Canvas(320, 180)
    rng = np.random.default_rng(seed)
    for shape, count in shapes.items():
        star = Canvas.parse(shape)
        for _ in range(count):
            c.stamp(star, int(rng.integers(321 - star.width)), int(rng.integers(181 - star.height)))
    return c


def stars_far() -> Canvas:
    return starfield(1, {"i": 50, "s": 34, "p": 10, "d": 10})


def stars_near() -> Canvas:
    return starfield(2, {"S": 11, ".i iSi .i": 4, "..N ..s NsSsN ..s ..N": 1})


def sunlight(c: Canvas, x: float, y: float, radius: float) -> Field:
    """How squarely each point of a sphere faces the top left, in 0..1."""
    nx, ny = (c.x - x) / radius, (c.y - y) / radius
    return np.clip(-0.62 * nx - 0.58 * ny + 0.5 * np.sqrt(np.clip(1 - nx**2 - ny**2, 0, 1)), 0, 1)


def moon(c: Canvas, x: float, y: float, radius: float, ramp: str) -> None:
    disc = c.oval(x, y, radius)
    c.gradient(disc, ramp, sunlight(c, x, y, radius) ** 0.8 * (len(ramp) - 1), 0.6)
    for dx, dy, size in ((-0.4, -0.3, 0.2), (0.15, -0.55, 0.14), (-0.05, 0.15, 0.24), (-0.62, 0.25, 0.12)):
        crater = c.oval(x + dx * radius, y + dy * radius, size * radius)
        c.darken(crater & ~shift(crater, 2, 2))


def planet() -> Canvas:
    c = Canvas(1280, 360)
    x, y, radius, tilt = 450, 150, 86, -0.3
    u = (c.x - x) * np.cos(tilt) + (c.y - y) * np.sin(tilt)
    v = (c.y - y) * np.cos(tilt) - (c.x - x) * np.sin(tilt)
    globe = c.oval(x, y, radius)
    depth = np.sqrt(np.clip(radius**2 - u**2 - v**2, 0, None))
    latitude = v - depth * 0.22 + (noise(1280, 360, (44, 40), 6, 2) - 0.5) * 7
    bands = 0.3 * np.sin(latitude * 0.19) + 0.22 * np.sin(latitude * 0.47 + 1)
    light = sunlight(c, x, y, radius) ** 0.75
    c.gradient(globe, "KnNis", 0.7 + light * (2.8 + bands * 1.3), 0.6)
    c.fill(globe & ~c.oval(x + 1, y + 1.2, radius) & (light > 0.5), "d")
    orbit = np.hypot(u, v / 0.22) / radius
    c.darken(globe & (v > 0) & (np.abs(np.hypot(u, (v - 7) / 0.22) / radius - 1.6) < 0.25))
    ring = (orbit > 1.32) & (orbit < 2.1) & (np.abs(orbit - 1.8) > 0.04) & (~globe | (v > 0))
    tone = 2.1 + 0.5 * np.sin(orbit * 27) - u / 600
    shadow = (u > 0) & (v < 0) & (u < 108 + v * 0.7)
    c.gradient(ring, "nNis", tone - shadow * 1.8 - 0.3, 0.5)
    moon(c, 1010, 84, 19, "nNis")
    return c


def ridge() -> Canvas:
    c = Canvas(640, 56)
    rng = np.random.default_rng(14)
    rock = c.y > 12 + noise(640, 1, (10, 1), 5, 5) * 36
    c.fill(rock, "n")
    c.fill(rim(rock, 0, -3) & (bayer(640, 56) < 0.5) | rim(rock, 0, -2), "N")
    left = 0
    while left < 640:
        width = int(rng.integers(26, 62))
        width = 640 - left if left + width > 614 else width
        top, right = int(rng.integers(30, 45)), left + width - 1
        block = c.polygon(
            (left, 55), (left, top + 6), (left + 6, top), (right - 4, top), (right, top + 4), (right, 55)
        )
        x, kind = left + width // 2, rng.integers(4)
        if kind == 0:
            block |= (
                c.box(x - 4, top - 12, 8, 12) | c.box(x - 7, top - 16, 14, 5) | c.box(x + 2, top - 27, 1, 12)
            )
        elif kind == 1:
            block |= c.oval(x, top + 1, 9)
        elif kind == 2:
            block |= c.box(x - 5, top - 14, 2, 14) | c.box(x, top - 8, 2, 8) | c.box(x - 8, top - 3, 14, 3)
        c.fill(block, "K")
        c.fill(rim(block, -1, 0) | rim(block, 0, -2), "N")
        c.fill(rim(block, 0, -1), "i")
        c.fill(c.box(left + 3, top + 10, width - 6, 1), "n")
        for window in range(left + 7, right - 6, 4):
            c.stamp(str(rng.choice(["dd", "NN", "nn", "nn", "bb"])), window, top + 6)
        left += width
    return c
