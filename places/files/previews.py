"""A map that has been read but not yet kept."""

import io
import math
import re
import secrets
from contextlib import suppress
from typing import IO

import msgspec
from msgspec import Struct

from campaigns.pictures import pixels, uploads
from campaigns.pictures.drafts import Drafts
from rules.ground.grid import MAX_SIDE, Square
from rules.ground.positions import Ground
from rules.mapfiles import reading
from rules.mapfiles.contents import FORMATS, MapFile, about_its_picture
from rules.mapfiles.reach import entrance
from rules.places.state import Picture, Place

DRAFTS = Drafts("map")
LONGER_SIDE = 30  # squares, until a plain picture is aligned


class Preview(Struct):
    place: Place
    picture: bytes = b""  # as it will be stored
    format: str = ""  # none for a plain picture
    remarks: list[str] = []


def _lay(preview: Preview, picture: uploads.Encoded, across: float) -> None:
    preview.picture = picture.data
    ratio = picture.height / picture.width
    preview.place.picture = Picture(name=secrets.token_hex(16), ratio=ratio, across=across)


def _of_map(file: MapFile, ground: Ground) -> Preview:
    place = file.place
    preview = Preview(place, format=FORMATS[file.format], remarks=file.remarks)
    if file.picture:
        with about_its_picture():
            _lay(preview, uploads.as_map(io.BytesIO(file.picture)), file.across)
        if place.picture and place.size and abs(place.picture.down - place.size[1]) > 1:
            preview.remarks.append("Its picture is not the shape of its grid. You can align it afterwards.")
    if any(tile.kind not in ground.terrain for tile in place.tiles.values()):
        place.tiles = {}
        preview.remarks.append("Left out: its water, which this game’s maps do not have.")
    place.start = place.start or entrance(place)
    return preview


def _squares(picture: uploads.Encoded, file_name: str) -> Square:
    """Map makers often put them in the name, as in “Tavern 30x20.jpg”."""
    for found in re.finditer(r"(?<!\d)([1-9]\d{0,2}) ?[x×] ?([1-9]\d{0,2})(?!\d)", file_name, re.ASCII):
        across, down = int(found[1]), int(found[2])
        if max(across, down) <= MAX_SIDE and abs(across * picture.height / picture.width - down) < 0.5:
            return across, down
    across = max(1, round(LONGER_SIDE * picture.width / max(picture.width, picture.height)))
    return across, min(MAX_SIDE, max(1, math.ceil(round(across * picture.height / picture.width, 2))))


def _of_picture(picture: uploads.Encoded, file_name: str) -> Preview:
    size = _squares(picture, file_name)
    preview = Preview(Place(id="", name=reading.name_from(file_name), size=size, fog=True))
    _lay(preview, picture, size[0])
    return preview


def of(file: IO[bytes], file_name: str, ground: Ground) -> Preview:
    def read() -> Preview:
        if pixels.is_a_picture(file):
            return _of_picture(uploads.as_map(file), file_name)
        return _of_map(reading.read(file, file_name), ground)

    return uploads.in_turn(read)


def save(campaign_id: int, preview: Preview) -> str:
    """Returns its key."""
    return DRAFTS.save(campaign_id, msgspec.msgpack.encode(preview))


def load(campaign_id: int, key: str) -> Preview | None:
    with suppress(msgspec.DecodeError):  # cut off by a full disk, or from an older release
        if data := DRAFTS.load(campaign_id, key):
            return msgspec.msgpack.decode(data, type=Preview)
    return None
