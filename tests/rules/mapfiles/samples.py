"""Small map files of our own."""

import base64
import io
import json

from PIL import Image

from rules.ground.grid import flood
from rules.ground.layout import layout_of
from rules.mapfiles import reading


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def picture(size=(80, 60), kind="PNG"):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    image.save(file := io.BytesIO(), kind)
    return file.getvalue()


def hut(**changes):
    """Cut from a larger map. A room from 2,1 to 6,5 has a door in the west and a window in the east."""
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 10},
        "line_of_sight": [
            points((12, 22), (12, 21), (16, 21), (16, 22)),
            points((16, 23), (16, 25), (12, 25), (12, 23)),
        ],
        "portals": [
            {"bounds": points((12, 23), (12, 22)), "closed": True},
            {"bounds": points((16, 22), (16, 23)), "closed": False},
        ],
        "image": base64.b64encode(picture()).decode(),
    } | changes


def cellar(door=1, **changes):
    """The way in at 0,0, a room below it, and past a door at 2,2 a round one, with stairs at its far side."""
    rects = [(-1, 1, 3, 3), (3, 1, 3, 3), (0, 0, 1, 1), (2, 2, 1, 1), (6, 2, 1, 1)]
    east = {"x": 1, "y": 0}
    return {
        "version": "1.2.4",
        "title": "Cellar of the Moth",
        "story": "Nobody has been down in years.",
        "rects": [dict(zip("xywh", each, strict=True), rotunda=each[0] == 3) for each in rects],
        "doors": [
            {"x": 0, "y": 0, "dir": {"x": 0, "y": 1}, "type": 3},
            {"x": 2, "y": 2, "dir": east, "type": door},
            {"x": 6, "y": 2, "dir": east, "type": 8},
        ],
        "notes": [{"text": "A <b>key</b> in a jar.", "ref": "1", "pos": {"x": 4.5, "y": 2.5}}],
        "columns": points((0, 2), (1, 2)),
        "water": points((-1, 1), (-2, 1)),
    } | changes


def encoded(values):
    return values if isinstance(values, bytes) else json.dumps(values).encode()


def read(values):
    return reading.read(io.BytesIO(encoded(values)), "old_hut.dd2vtt")


def reach(place, start):
    return set(flood(start, layout_of(place).steps))
