import io
import re
from itertools import product

import pytest
from msgspec import structs
from PIL import Image, ImageChops

from campaigns.pictures import uploads
from rules.ground.regions import squares_of
from rules.places.state import Picture
from rules.sight.patches import SPAN, patches_of
from tests.places.dungeons import WEST, Delve
from tests.tools.reading import configure

PIXELS = 20  # to a square
PATCH = re.compile(r'<image href="([^"]+)" x="([^"]+)" y="([^"]+)" width="([^"]+)" height="([^"]+)"')


def pictured(cast, **fit):
    """Green where the party stands and will look, and red in the rooms beyond."""
    image = Image.new("RGB", (16 * PIXELS, 7 * PIXELS), "red")
    for box in ((1, 1, 6, 4), (6, 2, 10, 3)):
        image.paste("lime", tuple(each * PIXELS for each in box))
    image.save(file := io.BytesIO(), "WEBP", lossless=True)
    name = uploads.store(cast.campaign.pk, io.BytesIO(file.getvalue()), file.tell())[0]
    uploads.write(cast.campaign.pk, name, file.getvalue())
    configure(cast, screen_token="television")
    return Delve(cast, picture=Picture(name=name, ratio=7 / 16, **{"across": 16} | fit))


def put_together(client, address):
    whole = Image.new("RGBA", (16 * PIXELS, 7 * PIXELS))
    for href, *box in PATCH.findall(client.get(address).text):
        x, y, width, height = (round(float(each) * PIXELS) for each in box)
        patch = Image.open(io.BytesIO(client.get(href).getvalue())).convert("RGBA")
        assert patch.size == (width, height)
        redness = ImageChops.subtract(patch.getchannel("R"), patch.getchannel("G"))
        assert redness.getextrema()[1] < 40, "Red shows, or hides under what is transparent."
        whole.alpha_composite(patch, (x, y))
    return whole


def test_players_and_the_screen_get_the_pixels_of_known_squares_and_no_others(cast):
    d = pictured(cast)
    d.guide("set-door", door=WEST.id, state="open")
    known = squares_of(d.place.known)
    assert {(7, 2), (8, 2)} <= known
    for client, address in (
        (cast.owner.client, cast.owner.url("place", d.key)),
        (cast.anonymous.client, "/screen/television/"),
    ):
        alpha = put_together(client, address).getchannel("A")
        for x, y in product(range(16), range(7)):
            square = alpha.crop((x * PIXELS, y * PIXELS, (x + 1) * PIXELS, (y + 1) * PIXELS))
            assert square.getextrema() == ((255, 255) if (x, y) in known else (0, 0)), (x, y)


def test_the_whole_picture_is_the_guide_s_while_there_is_fog(cast):
    d = pictured(cast)
    name = d.place.picture.name

    def statuses():
        found = [
            each.get(route, d.key, name)
            for each in (cast.guide, cast.owner)
            for route in ("picture", "portrait")
        ]
        found.append(cast.anonymous.client.get(f"/screen/television/picture/{name}.webp"))
        return [each.status_code for each in found]

    assert statuses() == [200, 200, 404, 404, 404]
    d.guide("edit-place", name="The Crypt", fog=False)
    assert statuses() == [200] * 5


def test_a_patch_is_served_only_if_all_its_squares_are_known(cast):
    d = pictured(cast)
    name, first = d.place.picture.name, patches_of(d.place)[0]

    def status(code):
        return cast.owner.get("patch", d.key, name, code).status_code

    beyond = structs.replace(first, mask=f"{int(first.mask, 16) | 1 << (2 * SPAN + 6):x}")
    shifted = structs.replace(first, picture=(-8.0, 0.0, 8.0, 7.0))
    assert [status(each) for each in (first.code, beyond.code, shifted.code, "0-0-0-0", "junk")] == [
        200,
        *[404] * 4,
    ]
    d.guide("set-door", door=WEST.id, state="open")
    assert [status(first.code), status(beyond.code)] == [200, 200]
    d.undo()
    assert status(beyond.code) == 404


@pytest.mark.parametrize("fit", [{"across": 0.5, "x": 2, "y": 2}, {"across": 150, "x": -20.3, "y": -7.7}])
def test_a_picture_of_any_scale_is_cut(cast, fit):
    d = pictured(cast, **fit)
    d.guide("set-map", width=16, height=9)
    d.guide("draw", tool="corridor", x=0, y=7, to_x=7, to_y=7)
    d.guide("reveal-squares", start=(0, 7), end=(7, 7))
    hrefs = [href for href, *_ in PATCH.findall(cast.owner.pushed("place", d.key))]
    assert [cast.owner.client.get(href).status_code for href in hrefs] == [200]


def test_a_player_s_print_has_only_the_patches(cast):
    d = pictured(cast)
    printed, shown = (cast.owner.get(route, d.key).text for route in ("print-place", "place"))
    assert PATCH.findall(printed) == PATCH.findall(shown) != []
    assert f"{d.place.picture.name}.webp" not in printed
