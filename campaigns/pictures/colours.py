"""Stored pictures carry no colour profile, so their colours are brought to sRGB, which browsers assume."""

import io
import re
import struct
from contextlib import suppress

from PIL import Image, ImageCms

_SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
DISPLAY_P3, BT_2020 = 12, 9  # as ITU-T H.273 numbers them
# Red, green and blue as XYZ under D50.
_PRIMARIES = {
    DISPLAY_P3: ((0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)),
    BT_2020: ((0.6735, 0.2790, -0.0019), (0.1657, 0.6753, 0.0300), (0.1250, 0.0456, 0.7969)),
}


def profile_of(primaries: int) -> bytes:
    """sRGB's profile with other primaries, which ImageCms cannot make."""
    profile = bytearray(_SRGB.tobytes())
    for tag, colour in zip((b"rXYZ", b"gXYZ", b"bXYZ"), _PRIMARIES[primaries], strict=True):
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(each * 65536) for each in colour))
    return bytes(profile)


def named_profile(header: bytes) -> bytes | None:
    """HEIC, AVIF and PNG may name their primaries by a number in their header, which Pillow passes over."""
    found = re.search(rb"(?:colrnclx\0|\0\0\0\x04cICP)(.)", header, re.DOTALL)
    return profile_of(found[1][0]) if found and found[1][0] in _PRIMARIES else None


def in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """From RGBA or CMYK, to RGBA. A profile that is damaged or does not fit is ignored, as browsers do."""
    if profile:
        with suppress(OSError, ValueError, ImageCms.PyCMSError):
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            grey = source.profile.xcolor_space == "GRAY"
            converted = ImageCms.profileToProfile(
                image.convert("L") if grey else image, source, _SRGB, outputMode="RGB"
            )
            assert converted
            converted.putalpha(image.getchannel("A") if image.mode == "RGBA" else 255)
            return converted
    return image.convert("RGBA")
