import base64
import io
import json
import os

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.pictures import disk, drafts, pixels, uploads
from library import sweeping
from places.files import painting
from rules.ground.layout import layout_of
from rules.mapfiles import reading
from rules.places.state import Picture, Place
from tests.rules.mapfiles.samples import cellar, encoded, hut, picture, reach, read
from tests.tools.forms import rows
from tests.tools.reading import text


@pytest.fixture(autouse=True)
def _own_uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def drop(cast, values, name="old_hut.dd2vtt"):
    file = SimpleUploadedFile(name, encoded(values))
    return cast.guide.client.post(cast.guide.url("import-place"), {"file": file})


def kept(cast, values):
    cast.guide.client.post(drop(cast, values).url, {"name": "Kept"})
    return cast.scene(cast.campaign.places.latest("id").key).place


def files(cast):
    return sorted(disk.folder_of(cast.campaign.pk).glob("*"))


def test_a_preview_changes_nothing_and_keeping_it_is_one_step_that_can_be_undone(cast):
    before, client = rows(), cast.guide.client
    url = drop(cast, hut()).url
    assert "8 by 6 squares, 6 wall segments, 1 door, 1 window" in text(client.get(url))
    assert Image.open(io.BytesIO(client.get(url + "picture/").content)).size == (80, 60)
    assert (rows(), uploads.stored(cast.campaign.pk)) == (before, [])

    led = [client.post(url, {"name": "The hut"}).url for _ in range(2)]
    row = cast.campaign.places.get()
    assert led == [row.get_absolute_url()] * 2
    place = cast.scene(row.key).place
    assert (place.name, place.status, place.fog, place.start) == ("The hut", "prepared", True, (2, 2))
    assert (place.picture.across, place.picture.down) == (8, 6)
    assert files(cast) == [uploads.file_of(cast.campaign.pk, place.picture.name)]

    entry = cast.campaign.entries.latest("id")
    assert (entry.command, entry.secret) == ({"do": "import-place"}, True)
    cast.guide.post("undo", entry.key)
    assert not cast.campaign.places.exists()
    cast.guide.post("redo", entry.key)
    assert cast.scene(row.key).place == place


def test_a_dungeons_words_stay_text_and_its_water_needs_a_game_that_has_it(cast):
    assert "A &lt;b&gt;key" in cast.guide.client.get(drop(cast, cellar()).url).text
    assert kept(cast, cellar()).tiles
    cast.campaign.characters.all().delete()
    type(cast.campaign).objects.update(system="intrepid", world={}, options={})
    assert "Left out: its water" in cast.guide.client.get(drop(cast, cellar()).url).text


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (encoded(hut())[:200], "cut short"),
        (hut(image=base64.b64encode(b"no picture").decode()), "The picture inside that map"),
        (picture()[:90], "That picture is damaged"),
    ],
    ids=["json", "picture inside", "picture"],
)
def test_a_bad_file_is_refused_and_leaves_nothing(cast, values, cause):
    before, response = rows(), drop(cast, values)
    assert (response.status_code, cause in text(response), rows(), files(cast)) == (422, True, before, [])


def test_the_page_and_the_gate_hold_to_the_same_size(cast):
    assert f'data-most="{reading.MAX_MEGABYTES}"' in cast.guide.get("import-place").text
    told = {"CONTENT_LENGTH": "61000000", "CONTENT_TYPE": "multipart/form-data; boundary=x"}
    response = cast.guide.client.generic("POST", cast.guide.url("import-place"), b"x", **told)
    assert (response.status_code, "the limit is 60 MB" in text(response)) == (413, True)


def test_a_map_counts_against_the_quota(cast, settings):
    settings.QUOTA_MEGABYTES = 0.00001
    for values in (hut(), picture()):
        assert "There is no room" in text(drop(cast, values))
    assert files(cast) == []


def test_previews_that_are_not_kept_are_cleared_away(cast, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_WAITING", 2)
    *_, last = [drop(cast, hut()).url for _ in range(3)]
    assert len(files(cast)) == 2
    cast.guide.client.post(last + "discard/")
    assert "no longer kept" in cast.guide.client.post(last, {"name": "Late"}).text
    (abandoned,) = files(cast)
    os.utime(abandoned, (0, 0))
    sweeping.sweep(cast.campaign)
    assert files(cast) == []


@pytest.mark.parametrize(("name", "size"), [("Inn 12x9.jpg", (12, 9)), ("Inn 80x80.jpg", (30, 23))])
def test_a_plain_picture_becomes_a_place_to_be_aligned(cast, name, size):
    response = drop(cast, picture(kind="JPEG"), name)
    row = cast.campaign.places.get()
    place = cast.scene(row.key).place
    assert (response.url, place.size) == (row.get_absolute_url() + "?mode=picture", size)
    assert uploads.stored(cast.campaign.pk) == [place.picture.name]


def test_a_maps_picture_may_be_larger_than_others_and_stays_so_through_an_archive(monkeypatch):
    monkeypatch.setattr(pixels, "PICTURE", pixels.Allowance(0.05, 240))
    stored = uploads.as_map(io.BytesIO(picture((6144, 10), "WEBP")))
    assert stored.width == Image.open(io.BytesIO(uploads.recoded(stored.data))).width == 4096


@pytest.mark.parametrize("values", [hut(), cellar(4), cellar(6)], ids=["hut", "portcullis", "secret"])
def test_an_export_comes_back_with_the_same_reach_and_sight(cast, values):
    place = kept(cast, values)
    response = cast.guide.get("export-place", place.id)
    data = response.getvalue()
    again = read(data)
    assert (response.filename, again.place.doors) == ("Kept.uvtt", place.doors)
    assert reach(again.place, place.start) == reach(place, place.start)
    assert layout_of(again.place).sight((3, 3)) == layout_of(place).sight((3, 3))
    scale = json.loads(data)["resolution"]["pixels_per_grid"]
    assert Image.open(io.BytesIO(again.picture)).size == (place.size[0] * scale, place.size[1] * scale)


def test_an_exported_picture_is_cut_to_the_grid():
    """Its red half, which ends 4 squares in, lies 3 squares off the map."""
    place = Place(id="a", name="A", size=(6, 6), picture=Picture(name="a" * 32, ratio=0.75, across=8, x=-3))
    data, scale = painting.picture_of(place, picture(kind="WEBP"))
    image = Image.open(io.BytesIO(data))
    colours = [tuple(each > 127 for each in image.getpixel((x, 5))) for x in (5, 15, 45, 55)]
    red, blue, floor = (True, False, False), (False, False, True), (True, True, True)
    assert (scale, colours) == (10, [red, blue, blue, floor])
