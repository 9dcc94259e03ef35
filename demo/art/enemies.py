"""The shooter's five enemies. Each faces left and loops over four frames."""

import math

from canvas import Canvas
from palette import GREEN, GUNMETAL, IRON, PURPLE, RUST

AMBER_PULSE = ("oyY", "oyYW", "yYW", "oyYW")
LIME_PULSE = ("gGL", "GLY", "GLYW", "GLY")

DRONE_WINGS = (
    "....LLLLLGG ..LLGGGGgg .LGGGggg .GGggge ..gggge ...gge",
    ". ...LLLLLL .LLGGGGGGLGG .GGGGggggg ..ggggge ...gge",
    ". . ..LLLLLL .LGGGGGGLLG ..gggggggggG ...ggggee",
)


def drone(frame: int) -> Canvas:
    c = Canvas(20, 20)
    c.stamp(("oy oy", "yYo yYo", "yo yo", "Yyo Yyo")[frame], 16, 9)
    wing = Canvas.parse(DRONE_WINGS[(0, 1, 2, 1)[frame]])
    c.stamp(wing, 7, 1)
    wing.pixels = wing.pixels[::-1]
    wing.recolour({"L": "G"})
    c.stamp(wing, 7, 13)
    c.dome(9, 10, 6.2, 5.7, GREEN)
    c.darken(c.oval(7.5, 10, 6.2, 8) & ~c.oval(6.5, 10, 6.2, 8))
    c.lamp(6, 10, 3, 3, AMBER_PULSE[frame])
    c.stamp("K K", 5, 9)
    c.stamp("..llS .lS l", 1, 4)
    c.stamp("l .lS ..SSs", 1, 13)
    return c.outline()


DART = """
    .............oyyyo
    ...........oyoorb
    .........oyoorrb
    ........bbbbbbbbsSs
    .....oyyKKKoyyoobSlS
    .oyyyooKLWLKoorrbsSs
    ..rrrrrKGLGKrrrrbiss
    .....bbrKKKrrbbbuisi
    ........uuuuuuuuiii
    .........roooorb
    ...........rrrrrb
    .............bbrro
"""


def dart(frame: int) -> Canvas:
    c = Canvas(24, 14)
    c.stamp(DART, 0, 1)
    if frame % 2:
        c.recolour({"G": "L", "L": "Y"})
    c.outline()
    c.stamp(("G YLG YLG G", "LG WYLG WYLG LG", "g LG LG g", "G WLLg WLLg G")[frame], 20, 5)
    return c


def gunner(frame: int) -> Canvas:
    c = Canvas(28, 28)
    c.plate(c.box(20, 10, 5, 8), GUNMETAL)
    c.stamp(("G L L G", "L YG YG L", "G LG LG G", "L YL YL L")[frame], 25, 12)
    for top, recoil in ((4, (0, 1, 0, 0)[frame]), (21, (0, 0, 0, 1)[frame])):
        c.stamp("lWlsllllll SlSiSSSSSS sssNiiiiii", 1 + recoil, top)
    c.plate(c.box(14, 5, 5, 18), IRON)
    c.dome(14, 14, 8.5, 7, PURPLE)
    c.groove(c.line((17, 8), (18, 11), (18, 16), (17, 19)))
    pod = c.polygon((9, 4), (12, 1), (20, 1), (26, 6), (26, 7), (21, 6), (10, 6))
    c.plate(pod, PURPLE, 2)
    c.plate(pod[::-1], PURPLE, 2)
    for top in (3, 23):
        c.stamp("yo.yo or.or", 14, top)
    c.lamp(10.5, 14, 4, 3.3, LIME_PULSE[frame])
    c.stamp("K K K K", 9, 12)
    return c.outline()


def mine(frame: int) -> Canvas:
    c = Canvas(22, 22)
    for spike in range(8):
        angle = spike * math.pi / 4
        along = (c.x - 11) * math.cos(angle) + (c.y - 11) * math.sin(angle)
        across = (c.y - 11) * math.cos(angle) - (c.x - 11) * math.sin(angle)
        reach = 10.7 - (0, 0.8, 1.6, 0.8)[(frame + spike % 2 * 2) % 4] + spike % 2 * 0.6
        blade = (along > 0) & (abs(across) < (reach + 0.6 - along) * 0.42) & c.box(1, 1, 20, 20)
        lit = across * (math.cos(angle) * 0.8 - math.sin(angle) * 0.6) <= 0.01
        c.fill(blade, "S")
        c.fill(blade & lit, "l")
    c.dome(11, 11, 6.6, 6.6, RUST)
    c.fill(c.box(4, 10, 14, 2) & c.oval(11, 11, 6.6), "u")
    c.lamp(11, 11, 3, 3, ("egG", "gGL", "GLYW", "gGLY")[frame])
    return c.outline()


def cruiser(frame: int) -> Canvas:
    c = Canvas(56, 36)
    for top in (9, 15, 21):
        c.plate(c.box(43, top, 8, 5), GUNMETAL)
        c.groove(c.box(48, top, 1, 5))
        jet = ("yo Yyo yo", "Yyo WYyo Yyo", "yr Yo yr", "yo WYyr yo")[(frame + top // 6) % 4]
        c.stamp(jet, 51, top + 1)
    c.plate(c.polygon((6, 15), (18, 9), (45, 7), (45, 28), (16, 27), (6, 22)), IRON)
    for left in range(22, 44, 3):
        c.stamp("S s s i", left, 17)
    c.plate(c.polygon((28, 8), (32, 2), (41, 2), (46, 1), (43, 8)), GUNMETAL)
    c.stamp(".KKKKKKK KYyKyKyK", 30, 3)
    c.stamp("....SllS lllsSSsi", 17, 5)
    c.stamp("lSllllll sissssss", 15, 31)
    c.plate(c.polygon((23, 28), (44, 28), (47, 34), (40, 32), (25, 33)), GUNMETAL)
    c.plate(c.polygon((28, 7), (43, 7), (46, 10), (46, 15), (25, 15)), GREEN, 2)
    c.plate(c.polygon((25, 22), (46, 22), (46, 25), (42, 29), (28, 29)), GREEN)
    c.plate(c.polygon((1, 16), (5, 12), (17, 8), (27, 8), (24, 15), (20, 17), (11, 15)), GREEN, 2)
    c.plate(c.polygon((3, 22), (12, 23), (21, 21), (24, 23), (26, 28), (14, 28), (7, 26)), GREEN)
    c.groove(c.line((36, 9), (36, 14)) | c.line((36, 23), (36, 28)) | c.line((19, 10), (17, 15)))
    for left, top in ((39, 10), (39, 24)):
        c.stamp("KKKKK eeeee KKKKK", left, top)
    c.stamp("yo.yo .or.or", 28, 24)
    c.stamp("yo.yo .or.or", 29, 11)
    c.stamp("l.l.l S.S.S", 5, 17)
    c.stamp("..S.S ..l.l", 4, 20)
    c.lamp(16, 19, 4.2, 2.4, AMBER_PULSE[frame])
    for index, left in enumerate(range(23, 44, 3)):
        c.stamp("Y y" if (index + frame) % 4 == 0 else "r b", left, 18)
    return c.outline()
