"""The picture in an exported map: the place's own, cut to its grid, or else a plain drawing."""

import io
import math

from PIL import Image, ImageDraw

from campaigns.pictures import pixels, uploads
from rules.ground.boards import Segment
from rules.ground.grid import Square
from rules.ground.outlines import sides
from rules.places.state import Picture, Place

PIXELS = 70  # to a square, as most tabletops have it
FLOOR, GRID, ROCK, INK = "#e6d6b4", "#c9b78f", "#4a4036", "#1d1610"
WATER, THING, RAISED = "#9cc3c0", "#b9a57c", "#f3e8cf"
DOORS = {"door": "#a9743c", "window": "#cfe8f5", "portcullis": "#8a8f94"}


def _scale(size: Square, wanted: float) -> int:
    """Pixels to a square, and no more than an import would keep."""
    most = min(uploads.MAP_SIDE / max(size), math.sqrt(pixels.MAX_KEPT_PIXELS / (size[0] * size[1])))
    return min(int(most), max(1, round(wanted)))


def _drawn(place: Place, size: Square, scale: int) -> Image.Image:
    """As players may see it: with no hazard, and a secret door as wall."""
    image = Image.new("RGB", (size[0] * scale, size[1] * scale), FLOOR)
    pen = ImageDraw.Draw(image)

    def fill(at: Square, colour: str) -> None:
        pen.rectangle(
            (at[0] * scale, at[1] * scale, (at[0] + 1) * scale - 1, (at[1] + 1) * scale - 1), colour
        )

    def stroke(line: Segment, colour: str, width: float, *, capped: bool = False) -> None:
        x1, y1, x2, y2 = (each * scale for each in line)
        pen.line((x1, y1, x2, y2), colour, max(1, round(width * scale)))
        for end in ((x1, y1), (x2, y2)) if capped else ():
            pen.circle(end, width * scale / 2, colour)

    for at, tile in place.painted():
        if tile.kind or tile.height:
            fill(at, WATER if tile.kind == "water" else THING if tile.kind else RAISED)
    for x in range(1, size[0]):
        stroke((x, 0, x, size[1]), GRID, 0.02)
    for y in range(1, size[1]):
        stroke((0, y, size[0], y), GRID, 0.02)
    for at in place.solid:
        fill(at, ROCK)
    for wall in (*sides(place.solid), *place.walls, *(door.line for door in place.doors if door.secret)):
        stroke(wall, INK, 0.12, capped=True)
    for door in place.doors:
        if not door.secret:
            stroke(door.line, INK, 0.24)
            stroke(door.line, DOORS[door.kind], 0.16)
    return image


def _cut(source: Image.Image, picture: Picture, size: Square, scale: int) -> Image.Image:
    dense = source.width / picture.across  # its own pixels to a square
    matrix = (dense / scale, 0, -picture.x * dense, 0, dense / scale, -picture.y * dense)
    extent = size[0] * scale, size[1] * scale
    cut = source.convert("RGBA").transform(extent, Image.Transform.AFFINE, matrix, Image.Resampling.BICUBIC)
    image = Image.new("RGB", extent, FLOOR)
    image.paste(cut, mask=cut)
    return image


def picture_of(place: Place, stored: bytes | None) -> tuple[bytes, int]:
    """With its pixels to a square."""
    assert place.size
    file = io.BytesIO()
    if place.picture and stored:
        with Image.open(io.BytesIO(stored), formats=["WEBP"]) as source:
            scale = _scale(place.size, source.width / place.picture.across)
            _cut(source, place.picture, place.size, scale).save(file, "WEBP", quality=90, method=2)
    else:
        scale = _scale(place.size, PIXELS)
        _drawn(place, place.size, scale).save(file, "PNG")
    return file.getvalue(), scale
