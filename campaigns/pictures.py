"""Uploaded pictures. Each is decoded and written anew, so nothing but its pixels is kept."""

import io
import re
import secrets
import struct
import warnings
from contextlib import suppress
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import FileResponse, Http404
from PIL import Image, ImageOps, UnidentifiedImageError

from rules.refusal import Refusal, require

MAX_MEGABYTES = 15
MAX_MEGAPIXELS = 60
MAX_PICTURES = 5000  # in a campaign, with those that an undo could bring back
KEPT_SIDE = 3000
PORTRAIT_SIDE = 256
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
FILE_NAME = re.compile(r"[0-9a-f]{32}\.webp")


def path_of(campaign_id: int, name: str) -> str:
    return f"{campaign_id}/{name}.webp"


def stored(campaign_id: int) -> list[str]:
    try:
        files = default_storage.listdir(str(campaign_id))[1]
    except FileNotFoundError:
        return []
    return sorted(file.removesuffix(".webp") for file in files if FILE_NAME.fullmatch(file))


def read(campaign_id: int, name: str) -> bytes | None:
    with suppress(FileNotFoundError), default_storage.open(path_of(campaign_id, name)) as file:
        return bytes(file.read())
    return None


def _decode(upload: IO[bytes]) -> Image.Image:
    too_many = f"That picture has more than {MAX_MEGAPIXELS} million pixels. Scale it down first."
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(upload, formats=FORMATS)
        require(image.width * image.height <= MAX_MEGAPIXELS * 1_000_000, too_many, "picture")
        image.load()
    except Image.DecompressionBombError:
        raise Refusal(too_many, "picture") from None
    except UnidentifiedImageError:
        raise Refusal("That file is no PNG, JPEG, WebP, GIF or BMP picture.", "picture") from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That picture is damaged, or was cut short.", "picture") from None
    # Damaged metadata fails in many ways, and is no reason to refuse sound pixels.
    with suppress(OSError, ValueError, SyntaxError, TypeError, AttributeError, ArithmeticError, struct.error):
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _pixels(upload: IO[bytes], size: int) -> Image.Image:
    megabytes = size / 1_000_000
    require(
        megabytes <= MAX_MEGABYTES,
        f"That file is {megabytes:.1f} MB; the limit is {MAX_MEGABYTES} MB.",
        "picture",
    )
    image = _decode(upload)
    if image.mode.startswith("I"):  # 16-bit grey would otherwise be clipped to white
        image = image.convert("I").point(lambda value: value * (1 / 256))
    return image.convert("RGBA")


def _encoded(image: Image.Image, quality: int = 82) -> bytes:
    image.info.clear()
    encoded = io.BytesIO()
    image.save(encoded, "WEBP", quality=quality, method=2)
    return encoded.getvalue()


def write(campaign_id: int, image: Image.Image) -> str:
    held = len(stored(campaign_id))
    require(held < MAX_PICTURES, f"A campaign has at most {MAX_PICTURES:,} pictures.", "picture")
    name = secrets.token_hex(16)
    default_storage.save(path_of(campaign_id, name), ContentFile(_encoded(image)))
    return name


def recoded(data: bytes) -> bytes:
    """A picture from an archive. It has been compressed once already, so this time is gentler."""
    image = _pixels(io.BytesIO(data), len(data))
    image.thumbnail((KEPT_SIDE, KEPT_SIDE))
    return _encoded(image, 92)


def store(campaign_id: int, upload: IO[bytes], size: int) -> tuple[str, int, int]:
    """Returns the stored picture's name, width and height."""
    image = _pixels(upload, size)
    image.thumbnail((KEPT_SIDE, KEPT_SIDE))
    return write(campaign_id, image), image.width, image.height


def portrait(upload: IO[bytes], size: int) -> Image.Image:
    """A small square for a token. A tall picture keeps more of its top, where the face tends to be."""
    return ImageOps.fit(_pixels(upload, size), (PORTRAIT_SIDE, PORTRAIT_SIDE), centering=(0.5, 0.25))


def store_portrait(campaign_id: int, upload: IO[bytes], size: int) -> str:
    return write(campaign_id, portrait(upload, size))


def response(campaign_id: int, name: str, *, allowed: bool) -> FileResponse:
    """One that the viewer may not see does not exist."""
    path = path_of(campaign_id, name)
    if not (allowed and default_storage.exists(path)):
        raise Http404
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return FileResponse(default_storage.open(path), content_type="image/webp", headers=headers)
