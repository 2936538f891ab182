"""Uploaded pictures. Each is decoded and written anew, so nothing but its pixels is kept."""

import io
import os
import re
import secrets
import shutil
import threading
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

from django.http import FileResponse, Http404
from PIL import Image, ImageOps

from campaigns.pictures import disk, pixels
from rules.core.refusal import Refusal, require
from rules.text.words import in_megabytes

MAX_MEGABYTES = 15
MAX_PICTURES = 5000  # in a campaign, with those that an undo could bring back
MAX_WAITING = 8  # uploads; each holds one of the threads that serve pages
KEPT_SIDE, MAP_SIDE = 3000, 4096
PORTRAIT_SIDE = 256
INTRICATE_BYTES, INTRICATE_SIDE = 500_000, 2000
NAME = re.compile("[0-9a-f]{32}")
FILE_NAME = re.compile(rf"{NAME.pattern}\.webp")
DRAFT = ".part"

T = TypeVar("T")

# For forms. Some systems do not count the newer kinds as images.
ACCEPT = "image/*,.heic,.heif,.avif"
HELP = f"PNG, JPEG, HEIC, AVIF or WebP, up to {MAX_MEGABYTES} MB."
FILE_ERRORS = {"empty": "That file is empty. Pick another.", "invalid": "No file arrived. Pick it again."}

# One at a time, and always in the same thread, as each thread keeps some of the memory that it has used.
_decoder = ThreadPoolExecutor(1, "pictures")
_places = threading.BoundedSemaphore(MAX_WAITING)


class Encoded(NamedTuple):
    data: bytes
    width: int
    height: int


def path_of(campaign_id: int, name: str) -> str:
    """Within the uploads."""
    return f"{campaign_id}/{name}.webp"


def file_of(campaign_id: int, name: str) -> Path:
    return disk.folder_of(campaign_id) / f"{name}.webp"


def stored(campaign_id: int) -> list[str]:
    files = disk.folder_of(campaign_id).glob("*.webp")
    return sorted(file.stem for file in files if FILE_NAME.fullmatch(file.name))


def is_cut_off(data: bytes) -> bool:
    """A WebP file starts by saying how long it is."""
    return b"RIFF".startswith(data[:4]) and len(data) < 8 + int.from_bytes(data[4:8], "little")


def read(campaign_id: int, name: str) -> bytes | None:
    """None if it is not there whole."""
    with suppress(FileNotFoundError):
        if NAME.fullmatch(name) and not is_cut_off(data := file_of(campaign_id, name).read_bytes()):
            return data
    return None


def make_folder(campaign_id: int) -> None:
    folder = disk.folder_of(campaign_id)
    for each in (folder.parent, folder):
        each.mkdir(0o700, exist_ok=True)


def write(campaign_id: int, name: str, data: bytes) -> None:
    """The file appears whole or not at all."""
    file = file_of(campaign_id, name)
    draft = file.with_suffix(DRAFT)
    with disk.writing():
        make_folder(campaign_id)
        try:
            draft.touch(0o600)
            with draft.open("wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)


def delete_all(campaign_id: int) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(disk.folder_of(campaign_id))


@contextmanager
def dropped_if_refused(campaign_id: int, name: str) -> Iterator[None]:
    """Around the command that is to name a picture which has just been stored."""
    try:
        yield
    except Refusal:
        file_of(campaign_id, name).unlink(missing_ok=True)
        raise


def _encoded(image: Image.Image, quality: int = 82) -> Encoded:
    image.info.clear()
    file = io.BytesIO()
    image.save(file, "WEBP", quality=quality, method=2)
    return Encoded(file.getvalue(), *image.size)


def as_whole(
    file: IO[bytes], quality: int = 82, side: int = KEPT_SIDE, allowance: pixels.Allowance | None = None
) -> Encoded:
    image = pixels.decode(file, side, allowance)
    # Encoding intricate transparency takes up to 35 bytes a pixel.
    if len(zlib.compress(image.getchannel("A").tobytes(), 1)) > INTRICATE_BYTES:
        image.thumbnail((INTRICATE_SIDE, INTRICATE_SIDE))
    return _encoded(image, quality)


def as_map(file: IO[bytes]) -> Encoded:
    """Larger than other pictures, as a few of its squares fill a phone. Call it `in_turn`."""
    return as_whole(file, side=MAP_SIDE, allowance=pixels.MAP)


def as_portrait(file: IO[bytes]) -> Encoded:
    """A small square for a token. A tall picture keeps more of its top, where the face tends to be."""
    image = pixels.decode(file, KEPT_SIDE // 2)
    return _encoded(ImageOps.fit(image, (PORTRAIT_SIDE, PORTRAIT_SIDE), centering=(0.5, 0.25)))


def recoded(data: bytes) -> bytes:
    """A picture from an archive. It has been compressed once already, so this time is gentler."""
    return _decoder.submit(as_whole, io.BytesIO(data), 92, MAP_SIDE).result().data


def in_turn(work: Callable[[], T]) -> T:
    """For whatever takes as much memory as a picture does."""
    busy = "The server is busy with other pictures. Send it again in a moment."
    require(_places.acquire(blocking=False), busy, "picture")
    try:
        return _decoder.submit(work).result()
    finally:
        _places.release()


def must_have_room(campaign_id: int) -> None:
    too_many = f"A campaign has at most {MAX_PICTURES:,} pictures. Remove some; they are cleared away later."
    require(len(stored(campaign_id)) < MAX_PICTURES, too_many, "picture")


def _store(
    campaign_id: int, upload: IO[bytes], size: int, encode: Callable[[IO[bytes]], Encoded]
) -> tuple[str, int, int]:
    megabytes = size / disk.MEGABYTE
    too_large = (
        f"That file is {in_megabytes(megabytes)}; the limit is {MAX_MEGABYTES} MB. Scale it down first."
    )
    require(megabytes <= MAX_MEGABYTES, too_large, "picture")
    must_have_room(campaign_id)
    data, width, height = in_turn(lambda: encode(upload))
    disk.must_be_within_quota(disk.used(campaign_id) + len(data))
    write(campaign_id, name := secrets.token_hex(16), data)
    return name, width, height


def store(campaign_id: int, upload: IO[bytes], size: int) -> tuple[str, int, int]:
    """Returns the stored picture's name, width and height."""
    return _store(campaign_id, upload, size, as_whole)


def store_background(campaign_id: int, upload: IO[bytes], size: int) -> tuple[str, int, int]:
    return _store(campaign_id, upload, size, as_map)


def store_portrait(campaign_id: int, upload: IO[bytes], size: int) -> str:
    return _store(campaign_id, upload, size, as_portrait)[0]


def response(campaign_id: int, name: str, *, allowed: bool) -> FileResponse:
    """One that the viewer may not see does not exist."""
    if not (allowed and (data := read(campaign_id, name))):
        raise Http404
    return lasting(data)


def lasting(data: bytes) -> FileResponse:
    """For an address whose picture never changes."""
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return FileResponse(io.BytesIO(data), content_type="image/webp", headers=headers)
