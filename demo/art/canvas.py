"""A grid of palette letters, with shapes and shading lit from the top left."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from fields import Field, Mask, bayer, grow, rim, shift
from palette import CLEAR, DARKER, INK, LIGHTER, rgb

Point = tuple[float, float]


class Canvas:
    """Boxes, lines and polygons name pixels; round shapes use continuous coordinates."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels = np.full((height, width), CLEAR)
        self.alpha: Field = np.ones((height, width))
        self.y, self.x = np.mgrid[:height, :width] + 0.5

    @staticmethod
    def parse(grid: str) -> Canvas:
        """Reads whitespace-separated rows of palette letters; short rows are padded."""
        rows = grid.split()
        canvas = Canvas(max(map(len, rows)), len(rows))
        for y, row in enumerate(rows):
            canvas.pixels[y, : len(row)] = list(row)
        return canvas

    @staticmethod
    def sheet(frames: Sequence[Canvas], columns: int | None = None) -> Canvas:
        columns = columns or len(frames)
        width, height = frames[0].width, frames[0].height
        sheet = Canvas(width * columns, height * (len(frames) // columns))
        for index, frame in enumerate(frames):
            sheet.stamp(frame, index % columns * width, index // columns * height)
        return sheet

    @property
    def filled(self) -> Mask:
        return np.not_equal(self.pixels, CLEAR)

    def where(self, colours: str) -> Mask:
        return np.isin(self.pixels, list(colours))

    def box(self, left: float, top: float, width: float, height: float) -> Mask:
        return (self.x > left) & (self.x < left + width) & (self.y > top) & (self.y < top + height)

    def distance(self, x: float, y: float) -> Field:
        return np.hypot(self.x - x, self.y - y)

    def oval(self, x: float, y: float, rx: float, ry: float | None = None) -> Mask:
        return np.hypot((self.x - x) / rx, (self.y - y) / (ry or rx)) <= 1

    def polygon(self, *points: Point) -> Mask:
        image = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(image).polygon(points, fill=1, outline=1)
        return np.array(image.convert("L")) > 0

    def line(self, *points: Point, width: int = 1) -> Mask:
        image = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(image).line(points, fill=1, width=width)
        return np.array(image.convert("L")) > 0

    def fill(self, mask: Mask, colour: str) -> None:
        self.pixels[mask] = colour

    def stamp(self, source: Canvas | str, left: int = 0, top: int = 0) -> None:
        """Draws another canvas, or a grid of letters, clipped to this one."""
        if isinstance(source, str):
            source = Canvas.parse(source)
        ys, xs = np.nonzero(source.filled)
        keep = (xs >= -left) & (xs < self.width - left) & (ys >= -top) & (ys < self.height - top)
        ys, xs = ys[keep], xs[keep]
        self.pixels[ys + top, xs + left] = source.pixels[ys, xs]
        self.alpha[ys + top, xs + left] = source.alpha[ys, xs]

    def recolour(self, mapping: dict[str, str], mask: Mask | bool = True) -> None:
        before = self.pixels.copy()
        for old, new in mapping.items():
            self.pixels[(before == old) & mask] = new

    def darken(self, mask: Mask) -> None:
        self.recolour(DARKER, mask)

    def lighten(self, mask: Mask) -> None:
        self.recolour(LIGHTER, mask)

    def outline(self, colour: str = INK) -> Canvas:
        self.fill(grow(self.filled) & ~self.filled, colour)
        return self

    def gradient(self, mask: Mask, ramp: str, level: Field, dither: float = 0) -> None:
        """Paints `level`, an index into the ramp; `dither` is the share of each step that mixes."""
        threshold = 0.5 + (bayer(self.width, self.height) - 0.5) * dither
        index = np.clip(np.floor(level + threshold), 0, len(ramp) - 1).astype(int)
        self.pixels[mask] = np.array(list(ramp))[index][mask]

    def seat(self, mask: Mask, colour: str = INK) -> None:
        """Sets a new part off from what lies under it with a contour and a cast shadow."""
        self.darken(shift(grow(mask), 1, 1))
        self.fill(grow(mask) & self.filled, colour)

    def plate(self, mask: Mask, ramp: str, chamfer: int = 1) -> None:
        """Lays a bevelled plate in a five-colour ramp; `chamfer` is the depth of its slopes."""
        self.seat(mask, ramp[0])
        top = rim(mask, 0, -1)
        self.fill(mask, ramp[2])
        self.fill(rim(mask, 0, chamfer) | rim(mask, 1, 0), ramp[1])
        self.fill(rim(mask, 0, -chamfer) | rim(mask, -1, 0) & ~rim(mask, 0, 1), ramp[3])
        self.fill(top if chamfer > 1 else top & rim(mask, -1, 0), ramp[4])

    def dome(self, x: float, y: float, rx: float, ry: float, ramp: str, clip: Mask | bool = True) -> None:
        """Lays an ellipsoid in a five-colour ramp, or the part of it inside `clip`."""
        mask = self.oval(x, y, rx, ry) & clip
        nx, ny = (self.x - x) / rx, (self.y - y) / ry
        light = -0.42 * nx - 0.62 * ny + 0.66 * np.sqrt(np.clip(1 - nx**2 - ny**2, 0, 1))
        self.seat(mask, ramp[0])
        self.gradient(mask, ramp, 1.0 + np.digitize(light, [0.18, 0.66, 0.94]))

    def lamp(self, x: float, y: float, rx: float, ry: float, ramp: str) -> None:
        """Sinks a light into the surface, brightest at its centre."""
        mask = self.oval(x, y, rx, ry)
        self.fill(grow(mask), INK)
        reach = np.hypot((self.x - x) / rx, (self.y - y) / ry)
        self.gradient(mask, ramp, (1.08 - reach) * len(ramp) - 0.5)

    def groove(self, mask: Mask) -> None:
        """Cuts a panel line, whose far wall catches the light."""
        self.darken(mask)
        self.lighten(shift(mask, 1, 1) & ~mask & self.where("ipgrs"))

    def image(self) -> Image.Image:
        data = np.zeros((self.height, self.width, 4), np.uint8)
        for colour in np.unique(self.pixels[self.filled]):
            data[self.pixels == colour, :3] = rgb(colour)
        data[..., 3] = np.round(self.alpha * self.filled * 255)
        return Image.fromarray(data)
