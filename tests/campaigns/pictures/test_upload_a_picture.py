import io
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaigns.pictures import pixels, uploads
from tests.tools.reading import configure, ok, text, undo


@pytest.fixture
def fight(cast, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return cast.prepare(map=True)


def drawn(kind="PNG", mode="RGB", colour="red", **options):
    file = io.BytesIO()
    Image.new(mode, (40, 20), colour).save(file, kind, **options)
    return file.getvalue()


def turned():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A camera"
    return exif


def upload(cast, fight, content):
    sent = {"picture": SimpleUploadedFile("map.png", content)}
    return cast.guide.client.post(cast.guide.url("upload-picture", fight), sent)


def fetch(cast, fight):
    response = cast.guide.get("picture", fight, cast.scene(fight).place.picture.name)
    return Image.open(io.BytesIO(response.getvalue()))


def status(response):
    if response.streaming:
        response.getvalue()  # closes the file
    return response.status_code


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "RGBA"), ("JPEG", "CMYK"), ("WEBP", "RGB"), ("GIF", "P"), ("BMP", "1")]
)
def test_each_format_is_stored_as_webp(cast, fight, kind, mode):
    assert upload(cast, fight, drawn(kind, mode)).status_code == 302
    image = fetch(cast, fight)
    assert (image.format, image.size) == ("WEBP", (40, 20))


def test_sixteen_bit_grey_stays_grey(cast, fight):
    upload(cast, fight, drawn("PNG", "I;16", 0x8000))
    assert fetch(cast, fight).getpixel((5, 5))[0] == pytest.approx(128, abs=3)


def test_a_photo_is_turned_upright_and_loses_its_metadata(cast, fight):
    upload(cast, fight, drawn("JPEG", exif=turned()))
    image = fetch(cast, fight)
    assert (image.size, dict(image.getexif()), cast.scene(fight).place.picture.ratio) == ((20, 40), {}, 2)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "no PNG, JPEG"),
        (drawn("TIFF"), "no PNG, JPEG"),
        (drawn()[:60], "damaged"),
        (drawn("AVIF")[:-10], "damaged"),
        (bytes(15_000_001), "15.1 MB; the limit is 15 MB"),
    ],
    ids=["empty", "svg", "tiff", "cut short", "avif cut short", "too large"],
)
def test_a_bad_file_is_refused_with_its_cause_and_not_kept(cast, fight, tmp_path, content, reason):
    response = upload(cast, fight, content)
    assert response.status_code == 422
    assert reason in text(response)
    assert (cast.scene(fight).place.picture, list(tmp_path.iterdir())) == (None, [])


def test_a_small_file_of_too_many_pixels_is_refused(cast, fight):
    file = io.BytesIO()
    Image.new("1", (10_100, 10_000)).save(file, "PNG")
    assert "100 million pixels" in text(upload(cast, fight, file.getvalue()))


@pytest.mark.filterwarnings("ignore::UserWarning")  # Pillow's, of damaged metadata
@pytest.mark.parametrize("kind", pixels.FORMATS)
def test_any_damage_to_a_picture_is_survived_or_refused(db, kind, settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr(pixels, "PICTURE", pixels.Allowance(0.01, 240))
    rng, whole, refused = random.Random(kind), drawn(kind, exif=turned().tobytes()), 0
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[rng.randrange(min(len(whole), 130))] = rng.randrange(256)
        try:
            uploads.store(1, io.BytesIO(damaged), len(damaged))
        except uploads.Refusal:
            refused += 1
    assert 0 < refused < 150


def test_an_upload_needs_a_file_and_a_map(cast, fight):
    assert "Pick a picture first" in text(cast.guide.post("upload-picture", fight))
    assert "a map first" in text(upload(cast, cast.prepare(), drawn()))


def test_a_picture_is_for_those_who_may_see_its_fight(cast, fight):
    upload(cast, fight, drawn())
    name = cast.scene(fight).place.picture.name
    configure(cast, screen_token="television")

    def statuses():
        people = (cast.guide, cast.owner, cast.stranger, cast.anonymous)
        screen = cast.anonymous.client.get(reverse("screen-picture", args=["television", name]))
        return [*(status(person.get("picture", fight, name)) for person in people), status(screen)]

    assert statuses() == [200, 404, 404, 302, 404]
    cast.guide.do("start", fight, as_listed=True)
    assert statuses() == [200, 200, 404, 302, 200]
    assert cast.owner.post("upload-picture", fight).status_code == 403
    ok(cast.guide.send("remove-picture", fight=fight))
    assert statuses() == [404, 404, 404, 302, 404]
    ok(undo(cast))
    assert statuses() == [200, 200, 404, 302, 200]
