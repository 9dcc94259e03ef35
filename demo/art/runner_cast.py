"""The runner's astronaut, coin, crawler, goal beacon, spring and slab."""

from typing import NamedTuple

import numpy as np

from canvas import Canvas
from fields import grow, shift
from palette import GOLD, GUNMETAL, RUST, STEEL

Pixel = tuple[int, int]

HELMET = """
    ..lWWWWl
    .WWWWWWWWl
    lWWWlNddddN
    lWWlNdCWCcd
    lSWlNcCCccd
    SsSlNdcccdN
    .SlllNddNS
    ..SSllllS
"""
TORSO = ".sssss lWWWWWl lWWWcCl SlWWWWl .ssscs .SllllS"
PACK = ".C .S .S .s .lSs lSSs Scsi SCsi Sssi .sii"


class Pose(NamedTuple):
    """A leg is a knee and a heel; an arm is an elbow and a hand."""

    bob: int
    near_leg: tuple[Pixel, Pixel]
    far_leg: tuple[Pixel, Pixel]
    arm: tuple[Pixel, Pixel]


# One leg's stride: contact, support, push-off, trail, pass, reach.
STRIDE = (((13, 19), (15, 21)), ((12, 19), (11, 21)), ((10, 19), (7, 20)),
          ((9, 19), (6, 18)), ((11, 19), (8, 19)), ((14, 17), (13, 19)))  # fmt: skip
SWING = (((8, 14), (7, 16)), ((9, 15), (10, 16)), ((11, 15), (14, 15)),
         ((12, 15), (15, 14)), ((10, 15), (13, 16)), ((8, 14), (8, 16)))  # fmt: skip
POSES = (
    *(Pose(bob, ((10, 19), (9, 21)), ((13, 19), (13, 21)), ((9, 14), (9, 16))) for bob in (0, 0, 1, 1)),
    *(Pose((0, 1, -1)[i % 3], STRIDE[i], STRIDE[(i + 3) % 6], SWING[i]) for i in range(6)),
    Pose(-1, ((14, 17), (13, 19)), ((10, 19), (8, 21)), ((12, 14), (16, 13))),
    Pose(-1, ((9, 19), (7, 20)), ((14, 18), (15, 20)), ((7, 13), (5, 11))),
)


def limb(c: Canvas, joints: tuple[Pixel, ...], ramp: str) -> None:
    bone = c.line(*joints)
    mask = bone | shift(bone, 1, 0) | shift(bone, 0, 1) | shift(bone, 1, 1)
    c.fill(grow(mask) & c.filled & (c.y > joints[0][1] + 1), "s")
    c.fill(mask, ramp[0])
    c.fill(bone, ramp[1])


def hero(frame: int) -> Canvas:
    c = Canvas(24, 24)
    bob, near_leg, far_leg, arm = POSES[frame]
    lean = int(4 <= frame <= 10)
    limb(c, ((12, 17 + bob), *far_leg), "SS")
    c.stamp("dd ddd", *far_leg[1])
    c.stamp(PACK, 5 + lean, 7 + bob)
    c.stamp(TORSO, 8 + lean, 12 + bob)
    limb(c, ((10, 17 + bob), *near_leg), "lW")
    c.stamp("Cc ccc", *near_leg[1])
    elbow, hand = ((x, y + bob) for x, y in arm)
    limb(c, ((9 + lean, 13 + bob), elbow, hand), "lW")
    c.stamp("Cc cc", *hand)
    c.stamp(HELMET, 7 + lean, 4 + bob)
    if frame in (1, 2):
        c.stamp("CCW", 13, 7 + bob)
    return c.outline()


def coin(frame: int) -> Canvas:
    c = Canvas(12, 12)
    half = (5.1, 4.1, 2.6, 1.3, 2.6, 4.1)[frame]
    turn = (0, 1, 1, 0, -1, -1)[frame]
    face = c.oval(6, 6, half, 5.1)
    c.fill(face, "y")
    c.fill(face & ~shift(face, -1, -1), "o")
    c.fill(face & ~shift(face, 1, 1), "Y")
    if turn:
        c.fill(face & ~shift(face, -turn, 0), "r" if turn > 0 else "o")
    if half > 2:
        stamp = np.abs(c.x - 6) / (half * 0.62) + np.abs(c.y - 6) / 3.4 < 1
        c.fill(stamp, "o")
        c.fill(stamp & (c.x > 6), "Y")
    c.stamp("W", int(6.6 - half * 0.7), 3)
    return c.outline()


def crawler(frame: int) -> Canvas:
    c = Canvas(20, 14)
    for index, left in enumerate((6, 10, 14)):
        step = (frame + index * 2) % 4
        c.stamp(("..vP .vP vP", ".vP vP", ".vP .vP ..vP", ".vP .vP .vP")[step], left, 10)
    bob = frame % 2
    for x, radius in ((14.5, 5.6), (11, 7.2)):
        c.dome(x, 9 + bob * 0.6, 4.6, radius, "upPvv", c.y < 10)
    c.stamp("L", 11, 4 + bob)
    c.stamp("L", 16, 6)
    c.dome(5.5, 7.5, 4, 3.6, "upPvv")
    c.stamp("..KK YYLK LLG", 3, 6)
    c.stamp(("l .ll", "ll ..l")[frame // 2], 1, 9)
    c.stamp(("y .o ..o", ".y .o ..o")[bob], 2, 2)
    return c.outline()


def goal(frame: int) -> Canvas:
    c = Canvas(32, 48)
    c.plate(c.box(13, 21, 6, 20), STEEL)
    for index in range(4):
        c.stamp("LL GG" if 3 - index == frame else "gg ee", 15, 26 + index * 3)
    c.plate(c.polygon((9, 41), (12, 38), (19, 38), (22, 41)), STEEL)
    c.plate(c.polygon((4, 46), (7, 42), (24, 42), (27, 46)), GUNMETAL)
    c.stamp("yyKKyyKKyyKKyy KooKKooKKooKKo", 9, 44)
    c.dome(16, 15, 9, 9, STEEL, ~c.oval(16, 13, 7.4, 8) & (c.y > 12))
    top = (0, -1, -1, 0)[frame]
    gem = np.abs(c.x - 16) / 5 + np.abs(c.y - 12 - top) / 7.5 < 1
    c.gradient(gem, "gGLY", 3.0 - (c.x > 16) - (c.y > 12 + top) * 1.0)
    c.stamp("W W", 15, 8 + top)
    c.outline()
    wave = (np.abs(c.distance(16, 12) - 8.5 - frame * 2.1) < 0.55) & (np.abs(c.y - 11) < 4 + frame * 1.5)
    c.fill(wave & ~c.filled, "LLGg"[frame])
    return c


def spring(frame: int) -> Canvas:
    """At rest, at full stretch, and on its way back."""
    c = Canvas(16, 16)
    top = (8, 1, 5)[frame]
    coil = [(4 + 7 * (turn % 2), top + 3 + (10 - top) * turn / 4) for turn in range(5)]
    c.fill(c.line(*coil), "l")
    c.plate(c.box(2, 13, 12, 2), GUNMETAL)
    c.plate(c.box(1, top, 14, 3), GOLD)
    return c.outline()


def slab() -> Canvas:
    c = Canvas(48, 10)
    for left, width, depth in ((1, 11, 6), (13, 8, 8), (22, 13, 7), (36, 11, 5)):
        c.plate(c.polygon((left, 1), (left + width - 1, 1), (left + width - 2, depth), (left + 2, depth)), RUST)
    return c.outline()
