"""Operations on whole pixel arrays: mask morphology, tiling noise and dithering."""

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Field = NDArray[np.float64]

BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


def shift(mask: Mask, dx: int, dy: int) -> Mask:
    """Moves a mask; what crosses the border is lost."""
    height, width = mask.shape
    pad = max(abs(dx), abs(dy))
    return np.pad(mask, pad)[pad - dy : pad - dy + height, pad - dx : pad - dx + width]


def grow(mask: Mask) -> Mask:
    return mask | shift(mask, 1, 0) | shift(mask, -1, 0) | shift(mask, 0, 1) | shift(mask, 0, -1)


def shrink(mask: Mask) -> Mask:
    return ~grow(~mask)


def rim(mask: Mask, dx: int, dy: int) -> Mask:
    """The edge of a mask on the side that (dx, dy) points to."""
    return mask & ~shift(mask, -dx, -dy)


def mirrored(mask: Mask) -> Mask:
    """A mask together with its top-to-bottom reflection."""
    return mask | mask[::-1]


def noise(width: int, height: int, cells: tuple[int, int], seed: int, octaves: int = 1) -> Field:
    """Fractal value noise in 0..1 that tiles both ways; `cells` is the coarsest lattice."""
    rng = np.random.default_rng(seed)
    total = np.zeros((height, width))
    for octave in range(octaves):
        layer = rng.random((cells[1] << octave, cells[0] << octave))
        for size in (height, width):
            count = len(layer)
            position = np.arange(size) * count / size
            cell = position.astype(int)
            t = (position - cell)[:, None]
            t = t * t * (3 - 2 * t)
            layer = (layer[cell] * (1 - t) + layer[(cell + 1) % count] * t).T
        total += layer / 2**octave
    return total / (2 - 2.0 ** (1 - octaves))


def bayer(width: int, height: int) -> Field:
    """Ordered-dither thresholds in 0..1."""
    return np.tile(BAYER, (height // 4 + 1, width // 4 + 1))[:height, :width]
