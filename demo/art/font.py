"""Builds Phosphor Pixel, a TrueType font of square outlines."""

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampFromString
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph

from glyphs import GLYPHS, MISSING

PIXEL = 128
CAP_HEIGHT, X_HEIGHT, ASCENT, DESCENT = 7, 5, 8, 2
TIMESTAMP = timestampFromString("Thu Jan  1 00:00:00 2026")

Corner = tuple[int, int]


def contours(rows: list[str]) -> list[list[Corner]]:
    """Traces the inked pixels clockwise, leaving no inner edges that could show as seams."""
    edges: set[tuple[Corner, Corner]] = set()
    for row, cells in enumerate(rows):
        y = CAP_HEIGHT - 1 - row
        for x, cell in enumerate(cells):
            if cell == "#":
                square = [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)]
                edges.update(zip(square, square[1:] + square[:1], strict=True))
    edges = {(a, b) for a, b in edges if (b, a) not in edges}
    loops = []
    while edges:
        start, here = min(edges)
        edges.remove((start, here))
        dx, dy = here[0] - start[0], here[1] - start[1]
        loop = [start]
        while here != start:
            # Turning right first keeps diagonal neighbours in separate contours.
            x, y = here
            turns = ((dy, -dx), (dx, dy), (-dy, dx))
            step = next((i, j) for i, j in turns if (here, (x + i, y + j)) in edges)
            if step != (dx, dy):
                loop.append(here)
            dx, dy = step
            edges.remove((here, (x + dx, y + dy)))
            here = (x + dx, y + dy)
        loops.append(loop)
    return loops


def outline(rows: list[str]) -> Glyph:
    pen = TTGlyphPen(None)
    for loop in contours(rows):
        first, *rest = [(x * PIXEL, y * PIXEL) for x, y in loop]
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def metrics(rows: list[str]) -> tuple[int, int]:
    """Advance and left side bearing."""
    left = min((row.index("#") for row in rows if "#" in row), default=0)
    return (len(rows[0]) + 1) * PIXEL, left * PIXEL


def build() -> TTFont:
    names = {code: f"uni{code:04X}" for code in sorted(map(ord, GLYPHS))}
    bitmaps = {".notdef": MISSING.split()} | {name: GLYPHS[chr(code)].split() for code, name in names.items()}
    builder = FontBuilder(8 * PIXEL, isTTF=True)
    builder.setupGlyphOrder(list(bitmaps))
    builder.setupCharacterMap(names)
    builder.setupGlyf({name: outline(rows) for name, rows in bitmaps.items()})
    builder.setupHorizontalMetrics({name: metrics(rows) for name, rows in bitmaps.items()})
    builder.setupHorizontalHeader(ascent=ASCENT * PIXEL, descent=-DESCENT * PIXEL, lineGap=0)
    builder.setupNameTable(
        {
            "familyName": "Phosphor Pixel",
            "styleName": "Regular",
            "uniqueFontIdentifier": "PhosphorPixel-Regular",
            "fullName": "Phosphor Pixel",
            "psName": "PhosphorPixel-Regular",
            "version": "Version 1.000",
        }
    )
    builder.setupOS2(
        sTypoAscender=ASCENT * PIXEL,
        sTypoDescender=-DESCENT * PIXEL,
        sTypoLineGap=0,
        usWinAscent=ASCENT * PIXEL,
        usWinDescent=DESCENT * PIXEL,
        sCapHeight=CAP_HEIGHT * PIXEL,
        sxHeight=X_HEIGHT * PIXEL,
        fsType=0,
        fsSelection=0x40,
    )
    builder.setupPost()
    builder.updateHead(created=TIMESTAMP, modified=TIMESTAMP)
    builder.font.recalcTimestamp = False
    return builder.font
