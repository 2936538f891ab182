"""A picture looks as it did on the phone, and takes little memory on its way in."""

import io
import itertools
import struct
import subprocess
import sys
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageChops

from campaigns.pictures import colours, pixels, uploads
from rules.core.refusal import Refusal

P3_ORANGE, SRGB_ORANGE = (220, 120, 60), (235, 113, 39)


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def shown(data):
    return Image.open(io.BytesIO(uploads.recoded(data))).convert("RGBA")


def png(width, depth, colour_type, row, height=1, **chunks):
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    packer = zlib.compressobj(1)
    body = b"".join(packer.compress(b"\0" + row) for _ in range(height)) + packer.flush()
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data))
        + name.encode()
        + data
        + struct.pack(">I", zlib.crc32(name.encode() + data))
        for name, data in ({"IHDR": header} | chunks | {"IDAT": body, "IEND": b""}).items()
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_a_photo_is_upright_and_in_its_true_colours(kind):
    photo, exif = Image.new("RGB", (128, 64), P3_ORANGE), Image.Exif()
    photo.paste("black", (0, 0, 64, 64))
    exif[0x0112] = 6
    image = shown(saved(photo, kind, exif=exif.tobytes(), icc_profile=colours.profile_of(colours.DISPLAY_P3)))
    assert image.size == (64, 128)
    assert image.getpixel((32, 20)) == pytest.approx((0, 0, 0, 255), abs=5)
    assert image.getpixel((32, 100)) == pytest.approx((*SRGB_ORANGE, 255), abs=5)


def test_display_p3_may_be_named_by_its_number():
    heic = saved(Image.new("RGB", (64, 64), P3_ORANGE), "HEIF", color_primaries=12, matrix_coefficients=6)
    for data in (heic, png(1, 8, 2, bytes(P3_ORANGE), cICP=bytes([12, 13, 0, 1]))):
        assert shown(data).getpixel((0, 0))[:3] == pytest.approx(SRGB_ORANGE, abs=5)


def profile(space, tag, content):
    head = struct.pack(">I4xI4s4s4s12x4s", 144 + len(content), 0x02100000, b"prtr", space, b"Lab ", b"acsp")
    return head.ljust(128, b"\0") + struct.pack(">I4sII", 1, tag, 144, len(content)) + content


def test_cmyk_is_read_through_its_profile():
    """That of a press on which cyan prints mid grey."""
    corners = (
        bytes([0 if any(inks[1:]) else 128 if inks[0] else 255, 128, 128])
        for inks in itertools.product((0, 1), repeat=4)
    )
    matrix, line = struct.pack(">9i", *[65536, 0, 0, 0] * 2, 65536), bytes(range(256))
    table = b"mft1\0\0\0\0\4\3\2\0" + matrix + line * 4 + b"".join(corners) + line * 3
    cyan = Image.new("CMYK", (16, 16), (255, 0, 0, 0))
    image = shown(saved(cyan, "JPEG", icc_profile=profile(b"CMYK", b"A2B0", table)))
    assert image.getpixel((8, 8)) == pytest.approx((119, 119, 119, 255), abs=5)


def test_a_damaged_profile_is_passed_over():
    image = shown(saved(Image.new("RGB", (16, 16), P3_ORANGE), "PNG", icc_profile=b"junk"))
    assert image.getpixel((8, 8))[:3] == pytest.approx(P3_ORANGE, abs=5)


CLEAR_THEN_SOLID = {
    "1-bit grey": png(2, 1, 0, b"\x80", tRNS=b"\0\1"),
    "2-bit grey": png(2, 2, 0, b"\x90", tRNS=b"\0\2"),
    "4-bit grey": png(2, 4, 0, b"\x5a", tRNS=b"\0\5"),
    "8-bit grey": png(2, 8, 0, b"\x05\x55", tRNS=b"\0\5"),
    "16-bit grey": png(2, 16, 0, b"\x80\x01\x80\x02", tRNS=b"\x80\x01"),
    "16-bit grey and alpha": png(2, 16, 4, b"\x80\0\0\0\x80\0\xff\xff"),
    "8-bit colour": png(2, 8, 2, b"\1\2\3\4\5\6", tRNS=b"\0\1\0\2\0\3"),
    "16-bit colour": png(2, 16, 2, b"\x80\1" * 3 + b"\1\1" * 3, tRNS=b"\x80\1" * 3),
    "palette": png(2, 4, 3, b"\x01", PLTE=b"\1\2\3\4\5\6", tRNS=b"\0"),
}


@pytest.mark.parametrize("kind", CLEAR_THEN_SOLID)
def test_a_png_keeps_its_transparency(kind):
    assert shown(CLEAR_THEN_SOLID[kind]).getchannel("A").tobytes() == b"\0\xff"


@pytest.mark.parametrize("kind", ["AVIF", "HEIF", "WEBP", "GIF"])
def test_other_kinds_keep_theirs(kind):
    image = Image.new("RGBA", (128, 64), "red")
    image.paste((0, 0, 0, 0), (0, 0, 64, 64))
    alpha = shown(saved(image, kind)).getchannel("A")
    assert [alpha.getpixel((x, 32)) for x in (10, 110)] == pytest.approx([0, 255], abs=3)


def test_strips_leave_no_seams(monkeypatch):
    monkeypatch.setattr(pixels, "STRIP_PIXELS", 3000)
    image = Image.effect_mandelbrot((301, 203), (-2, -1, 1, 1), 50).convert("RGB")
    scaled = pixels.decode(io.BytesIO(saved(image, "PNG")), 100).convert("RGB")
    assert ImageChops.difference(scaled, image.resize((100, 67))).convert("L").getextrema()[1] <= 1


def test_the_limit_follows_what_the_decoder_needs(monkeypatch):
    monkeypatch.setattr(pixels, "PICTURE", pixels.Allowance(60, 5))
    image = Image.new("RGB", (200, 200))
    for data in (saved(image, "JPEG"), saved(image, "PNG"), saved(image, "HEIF", chroma=420)):
        assert shown(data).size == (200, 200)
    for data in (saved(image, "JPEG", progressive=True), saved(image, "WEBP"), saved(image, "AVIF")):
        with pytest.raises(Refusal, match="too many for its kind"):
            shown(data)


def test_a_thread_of_a_picture_is_refused():
    with pytest.raises(Refusal, match="30,000 pixels long"):
        shown(png(1, 1, 0, b"\0", height=30_001))


MEASURE = """
import io, resource, sys
from campaigns.pictures import pixels
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
before = peak()
pixels.decode(io.BytesIO(sys.stdin.buffer.read()), 3000)
print(peak() - before)
"""


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="ru_maxrss differs by system")
def test_the_largest_picture_takes_under_300_mb():
    data = png(7700, 8, 6, b"\1\2\3\4" * 7700, height=7700)
    done = subprocess.run([sys.executable, "-c", MEASURE], input=data, capture_output=True, check=True)
    assert int(done.stdout) < 300_000_000


def test_one_is_decoded_at_a_time_and_a_crowd_is_told_to_wait(monkeypatch):
    gate, threads = threading.Event(), set()

    def decode(data, side, allowance):
        threads.add(threading.get_ident())
        gate.wait()
        raise Refusal("decoded")

    def send(number):
        with pytest.raises(Refusal) as caught:
            uploads.store(1, io.BytesIO(b"x"), 1)
        gate.set()  # first by the one that found no place
        return caught.value.reason

    monkeypatch.setattr(pixels, "decode", decode)
    with ThreadPoolExecutor(uploads.MAX_WAITING + 1) as pool:
        reasons = sorted(pool.map(send, range(uploads.MAX_WAITING + 1)))
    assert "busy with other pictures" in reasons[0]
    assert (reasons[1:], len(threads)) == (["decoded"] * uploads.MAX_WAITING, 1)
