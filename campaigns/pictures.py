"""Uploaded pictures. Each is decoded and written anew, so nothing but its pixels is kept."""

import io
import secrets
import struct
import warnings
from contextlib import suppress
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image, ImageOps, UnidentifiedImageError

from rules.refusal import Refusal, require

MAX_MEGABYTES = 15
MAX_MEGAPIXELS = 60
KEPT_SIDE = 3000
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def path_of(campaign_id: int, name: str) -> str:
    return f"{campaign_id}/{name}.webp"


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


def store(campaign_id: int, upload: IO[bytes], size: int) -> tuple[str, int, int]:
    """Returns the stored picture's name, width and height."""
    megabytes = size / 1_000_000
    require(
        megabytes <= MAX_MEGABYTES,
        f"That file is {megabytes:.1f} MB; the limit is {MAX_MEGABYTES} MB.",
        "picture",
    )
    image = _decode(upload)
    if image.mode.startswith("I"):  # 16-bit grey would otherwise be clipped to white
        image = image.convert("I").point(lambda value: value * (1 / 256))
    image = image.convert("RGBA")
    image.thumbnail((KEPT_SIDE, KEPT_SIDE))
    image.info.clear()
    encoded = io.BytesIO()
    image.save(encoded, "WEBP", quality=82, method=2)
    name = secrets.token_hex(16)
    default_storage.save(path_of(campaign_id, name), ContentFile(encoded.getvalue()))
    return name, image.width, image.height
