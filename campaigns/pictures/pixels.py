"""Decodes a picture into what a browser would show, scaled down, in under 300 MB; a map, in 550."""

import io
import math
import struct
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import IO, NamedTuple

import pillow_heif
from PIL import Image, ImageChops, ImageOps, JpegImagePlugin, PngImagePlugin
from PIL.ExifTags import Base as Exif

from campaigns.pictures import colours
from rules.core.refusal import Refusal, require

FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "HEIF", "GIF", "BMP")
MAX_SIDE = 30_000
MAX_KEPT_PIXELS = 12_000_000  # so that what is kept can be decoded again
STRIP_PIXELS = 250_000


class Allowance(NamedTuple):
    megapixels: float
    megabytes: int  # for the decoder; the rest is for the scaled copy


PICTURE = Allowance(60, 240)
MAP = Allowance(100, 440)  # Dungeondraft's usual map has 21 million pixels, or 85 million at its finest

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
PngImagePlugin.MAX_TEXT_MEMORY = 10_000_000  # its comments, unpacked


def _jpeg_cost(image: JpegImagePlugin.JpegImageFile, scale: float) -> float:
    """One that comes in several passes is held whole beside its pixels, however far it is scaled down."""
    assert image.fp
    image.fp.seek(-8 - 2 * len(image.layer), io.SEEK_CUR)  # Pillow has read up to the first pass
    all_channels = image.fp.read(2) == b"\xff\xda"
    samples = [across * down for _, across, down, _ in image.layer]
    held = 0 if all_channels and not image.info.get("progressive") else 2 * sum(samples) / max(1, *samples)
    return held + (1 if scale <= 0.5 else 4)


def _cost(image: Image.Image, scale: float) -> float:
    """The most bytes that its decoder was measured to take for a pixel."""
    channels = len(image.getbands())
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        return _jpeg_cost(image, scale)
    if image.format == "HEIF":
        deep, halved = image.info["bit_depth"] > 8, image.info.get("chroma") == 420
        if channels == 3 and halved and not deep:  # as phones save it
            return 4.7
        return max(3, channels) * (5.2 if deep else 3.1)
    if image.format == "AVIF":
        return 18 if channels == 4 else 14
    if image.format == "WEBP":
        return 18
    return 8 if image.format == "PNG" and getattr(image, "is_animated", False) else 4


def _too_many(megapixels: float) -> str:
    return f"That picture has over {megapixels:g} million pixels, too many for its kind. Scale it down first."


def _must_fit(image: Image.Image, scale: float, allowance: Allowance) -> None:
    most = min(allowance.megapixels, int(allowance.megabytes / _cost(image, scale)))
    require(image.width * image.height <= most * 1_000_000, _too_many(most), "picture")
    too_long = f"That picture is more than {MAX_SIDE:,} pixels long. Scale it down first."
    require(max(image.size) <= MAX_SIDE, too_long, "picture")


def _mend_transparency(image: Image.Image) -> None:
    """Pillow brings a PNG's samples to 8 bits, but not the colour that stands for transparent."""
    if isinstance(image, PngImagePlugin.PngImageFile) and image.tile and "transparency" in image.info:
        clear, stored = image.info["transparency"], image.tile[0].args
        if brightest := {"L;2": 3, "L;4": 15}.get(str(stored)):
            image.info["transparency"] = (clear & brightest) * 255 // brightest
        elif stored == "RGB;16B":
            image.info["transparency"] = tuple(sample >> 8 for sample in clear)


def _eight_bit(strip: Image.Image) -> Image.Image:
    if strip.mode.startswith("I"):  # 16-bit grey would otherwise be clipped to white
        deep = strip.convert("I")
        grey = deep.point(lambda value: value * (1 / 256)).convert("L")
        if (clear := strip.info.get("transparency")) is not None:
            above = deep.point(lambda value: (value - clear) * 255).convert("L")
            below = deep.point(lambda value: (clear - value) * 255).convert("L")
            grey.putalpha(ImageChops.lighter(above, below))
        return grey.convert("RGBA")
    return strip if strip.mode == "CMYK" else strip.convert("RGBA")


def _rows(image: Image.Image, top: int, bottom: int) -> Image.Image:
    return image.crop((0, top, image.width, bottom))


def _heif_rows(heif: pillow_heif.HeifFile, top: int, bottom: int) -> Image.Image:
    """Straight from the decoder. Pillow's copy of the whole would not fit for a phone's largest photos."""
    rows = heif.data[top * heif.stride : bottom * heif.stride]
    return Image.frombytes(heif.mode, (heif.size[0], bottom - top), rows, "raw", heif.mode, heif.stride)


def _scaled(
    image: Image.Image, rows_of: Callable[[int, int], Image.Image], size: tuple[int, int]
) -> Image.Image:
    """A strip at a time, since converting or scaling the whole would copy it."""
    (width, height), step = size, image.height / size[1]
    scaled = Image.new("CMYK" if image.mode == "CMYK" else "RGBA", size)
    rows, margin = math.ceil(STRIP_PIXELS / image.width / step), math.ceil(2 * step)
    for first in range(0, height, rows):
        last = min(first + rows, height)
        start, end = first * image.height / height, last * image.height / height
        top, bottom = max(0, int(start) - margin), min(image.height, math.ceil(end) + margin)
        strip = _eight_bit(rows_of(top, bottom))
        box = (0, start - top, image.width, end - top)
        scaled.paste(strip.resize((width, last - first), box=box), (0, first))
    return scaled


def _decoded(file: IO[bytes], side: int, allowance: Allowance) -> tuple[Image.Image, bytes | None]:
    """With its colour profile. The full-sized picture is let go on return."""
    file.seek(0)
    header = file.read(16_000)
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(file, formats=FORMATS)
    scale = min(1, side / max(image.size), math.sqrt(MAX_KEPT_PIXELS / (image.width * image.height)))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    _must_fit(image, scale, allowance)
    _mend_transparency(image)
    image.draft(None, size)
    if image.format == "HEIF":
        scaled = _scaled(image, partial(_heif_rows, pillow_heif.open_heif(file)), size)
    else:
        scaled = _scaled(image, partial(_rows, image), size)
    # Damaged metadata fails in many ways, and is no reason to refuse sound pixels.
    with suppress(OSError, ValueError, SyntaxError, TypeError, AttributeError, ArithmeticError, struct.error):
        scaled.getexif()[Exif.Orientation] = int(image.getexif().get(Exif.Orientation, 1))
    return scaled, image.info.get("icc_profile") or colours.named_profile(header)


def is_a_picture(file: IO[bytes]) -> bool:
    """By how it starts, so a damaged one is too."""
    Image.init()
    file.seek(0)
    start = file.read(32)
    file.seek(0)
    return any(accepts and accepts(start) for _, accepts in (Image.OPEN[each] for each in FORMATS))


def decode(file: IO[bytes], side: int, allowance: Allowance | None = None) -> Image.Image:
    """Upright, in sRGB, and no more than `side` pixels long."""
    allowance = allowance or PICTURE
    other = "That file is no PNG, JPEG, HEIC, AVIF, WebP, GIF or BMP picture. Save it as one of those."
    require(is_a_picture(file), other, "picture")
    try:
        image, profile = _decoded(file, side, allowance)
    except Image.DecompressionBombError:
        raise Refusal(_too_many(allowance.megapixels), "picture") from None
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError, ZeroDivisionError):
        raise Refusal("That picture is damaged, or was cut short. Save it again.", "picture") from None
    ImageOps.exif_transpose(image, in_place=True)
    return colours.in_srgb(image, profile)
