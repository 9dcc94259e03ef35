"""Normal maps and glow maps, which say how an image takes light."""

import numpy as np
from PIL import Image

from canvas import Canvas
from fields import Field, Mask


def blur(field: Field, edge: str) -> Field:
    """`edge` is how NumPy pads: what lies beyond the border."""
    for _ in range(2):
        padded = np.pad(field, ((1, 1), (0, 0)), edge)
        field = ((padded[:-2] + 2 * padded[1:-1] + padded[2:]) / 4).T
    return field


def normals_of(height: Field, edge: str) -> Image.Image:
    """`height` is in pixels. Green points up."""
    down, right = (slope[1:-1, 1:-1] for slope in np.gradient(np.pad(height, 1, edge)))
    normal = np.dstack([-right, down, np.ones_like(height)])
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    # Coarse steps suit pixel art, and keep the files small.
    return Image.fromarray((128 + np.round(normal * 7) * 18).astype(np.uint8))


def embossed(sheet: Canvas, frame: tuple[int, int], bulge: float, detail: float) -> Image.Image:
    """Raises each frame from its outline by `bulge` pixels, and its light colours by up to `detail` more."""
    light = np.sqrt(np.array(sheet.image().convert("L")) / 255) * sheet.filled
    result = Image.new("RGB", (sheet.width, sheet.height))
    for top in range(0, sheet.height, frame[1]):
        for left in range(0, sheet.width, frame[0]):
            cell = np.s_[top : top + frame[1], left : left + frame[0]]
            body = sheet.filled[cell].astype(float)
            for _ in range(int(bulge)):
                body = blur(body, "edge")
            result.paste(normals_of(body * bulge + blur(light[cell], "edge") * detail, "edge"), (left, top))
    return result


def glow(mask: Mask) -> Image.Image:
    return Image.fromarray(mask)
