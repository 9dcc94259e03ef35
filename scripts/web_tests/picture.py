"""Reads PNG files, and says whether two renderers agree."""

import struct
import zlib
from collections import Counter
from dataclasses import dataclass

TOLERANCE = 3
LEAST_SHARE = 0.995
BLOCK_SIDE = 8
MOST_IN_BLOCK = 12


@dataclass
class Picture:
    width: int
    height: int
    pixels: list[tuple[int, int, int]]

    @staticmethod
    def decode(png: bytes) -> "Picture":
        width, height, depth, kind, _, _, interlaced = struct.unpack(">IIBBBBB", png[16:29])
        assert depth == 8 and kind in (2, 6) and not interlaced, "only plain 8-bit RGB and RGBA are read"
        packed, position = b"", 8
        while position < len(png):
            length, name = struct.unpack_from(">I4s", png, position)
            if name == b"IDAT":
                packed += png[position + 8 : position + 8 + length]
            position += length + 12
        step: int = 3 if kind == 2 else 4
        data, stride = zlib.decompress(packed), width * step + 1
        pixels, row = [], bytearray(stride - 1)
        for start in range(0, height * stride, stride):
            row = unfilter(data[start], data[start + 1 : start + stride], row, step)
            pixels += zip(row[0::step], row[1::step], row[2::step])
        return Picture(width, height, pixels)

    def centre_of_light(self) -> tuple[float, float]:
        """The mean position of the pixels that are not dark."""
        lit: list[int] = [index for index, pixel in enumerate(self.pixels) if max(pixel) > 100]
        assert lit, "the picture is dark"
        x, y = sum(index % self.width for index in lit), sum(index // self.width for index in lit)
        return x / len(lit) + 0.5, y / len(lit) + 0.5


def unfilter(method: int, line: bytes, above: bytearray, step: int) -> bytearray:
    if method == 0:
        return bytearray(line)
    row, above = bytearray(step) + line, bytearray(step) + above
    for index in range(step, len(row)):
        left, up, corner = row[index - step], above[index], above[index - step]
        if method < 4:
            guess: int = left if method == 1 else up if method == 2 else (left + up) // 2
        else:
            to_left, to_up, to_corner = abs(up - corner), abs(left - corner), abs(left + up - 2 * corner)
            guess = left if to_left <= min(to_up, to_corner) else up if to_up <= to_corner else corner
        row[index] = (row[index] + guess) & 255
    return row[step:]


def agreement(first: Picture, second: Picture) -> tuple[bool, str]:
    """Whether they agree, and the figures."""
    if (first.width, first.height) != (second.width, second.height):
        return False, f"the sizes are {first.width}x{first.height} and {second.width}x{second.height}"
    blocks = Counter(
        (index % first.width // BLOCK_SIDE, index // first.width // BLOCK_SIDE)
        for index, (one, other) in enumerate(zip(first.pixels, second.pixels))
        if one != other and max(abs(a - b) for a, b in zip(one, other)) > TOLERANCE
    )
    share: float = 1 - blocks.total() / len(first.pixels)
    (x, y), worst = blocks.most_common(1)[0] if blocks else ((0, 0), 0)
    place: str = f" at {x * BLOCK_SIDE},{y * BLOCK_SIDE}" if worst else ""
    return share >= LEAST_SHARE and worst <= MOST_IN_BLOCK, f"{share:.3%} close, {worst} off in the worst block{place}"
