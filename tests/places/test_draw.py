"""Drawing, resizing and lining up a picture, and what the map then shows and sends."""

import io
import re

import pytest
from PIL import Image

from campaigns.live.visits import Visit
from campaigns.members.seats import Seat
from campaigns.snapshots import Snapshot
from rules.core.refusal import Refusal
from rules.ground.boards import Door, Tile
from rules.ground.outlines import outline
from tests.places.dungeons import EAST, SECRET, WEST, Delve
from tests.tools.reading import ok


@pytest.fixture
def blank(cast):
    return cast.guide.do("new-place", name="The Mine").created("place")


def draw(cast, key, tool, x, y, to_x, to_y):
    return cast.guide.send("draw", fight=key, tool=tool, x=x, y=y, to_x=to_x, to_y=to_y)


def test_a_stroke_is_one_step_that_players_never_read_of_and_undo_takes_back(cast):
    delve = Delve(cast)
    before = delve.place
    ok(draw(cast, delve.key, "room", 2, 4, 5, 5))
    assert len(delve.place.areas) == 4
    assert "room is drawn" in ok(cast.guide.get("history"))
    assert "room is drawn" not in ok(cast.owner.get("history"))
    delve.undo()
    assert delve.place == before


def test_a_refused_stroke_changes_nothing(cast):
    delve = Delve(cast)
    delve.guide("edit-area", area=3, notes="The idol")
    before = delve.place
    refused = draw(cast, delve.key, "rock", 10, 1, 14, 5)
    assert (refused.status_code, "area 3" in refused.text, delve.place) == (422, True, before)


def test_a_trap_is_painted_as_one(cast):
    delve = Delve(cast)
    ok(cast.guide.send("paint", fight=delve.key, brush="minor", squares="4,2", hidden=True, trap=True))
    assert delve.place.tile((4, 2)) == Tile(hazard="minor", hidden=True, trap=True)
    assert "Hidden trap (E3): 3 damage" in ok(cast.guide.get("place", delve.key, area=1))
    assert "Remove the hazard" in cast.guide.get("place", delve.key, at="4,2").text
    delve.guide("paint", brush="water", squares=[(4, 2)])
    delve.guide("clear-square", at=(4, 2), what="hazard")
    assert delve.place.tile((4, 2)) == Tile("water")


def test_a_tapped_room_is_keyed_from_its_square(cast):
    delve = Delve(cast, areas=[])

    def tapped():
        return cast.guide.get("place", delve.key, at="12,2").text

    assert "Make this room an area" in tapped()
    ok(draw(cast, delve.key, "area", 12, 2, 12, 2))
    delve.guide("edit-area", area=1, notes="See [[Queen]].")
    delve.guide("set-treasure", at=(12, 2), names="Crown, Orb")
    page = tapped()
    assert "Make this room an area" not in page
    assert f'class="reach" d="{outline(delve.place.areas[0].squares)}"' in page
    assert '<span class="faint opening">See Queen.</span>' in page
    assert "2 Major Tags, Crown, Orb" in page
    with pytest.raises(Refusal, match="at most 20 Major Tags"):
        delve.guide("set-treasure", at=(12, 2), names="Gem," * 21)


def test_only_a_guides_front_page_lists_the_prepared_places(cast, blank):
    link = f'href="{cast.guide.url("place", blank)}"'
    assert [link in each.get("party").text for each in (cast.guide, cast.owner)] == [True, False]


def test_a_dug_place_grows_with_rock_and_shrinks_only_where_nothing_is(cast, blank):
    ok(draw(cast, blank, "room", 2, 2, 9, 9))
    cast.guide.do("set-map", blank, width=150, height=150)
    assert len(cast.scene(blank).place.solid) == 150**2 - 64
    cast.guide.do("set-map", blank, width=30, height=30)
    for (tool, *stroke), lost in (
        (("corridor", 9, 5, 13, 5), "2 floor squares"),
        (("wall", 13, 1, 14, 2), "1 wall"),
        (("room", 12, 8, 13, 9), "part of area 2"),
    ):
        ok(draw(cast, blank, tool, *stroke))
        with pytest.raises(Refusal, match=lost):
            cast.guide.do("set-map", blank, width=12, height=12)
    cast.guide.do("add-foes", blank, name="Ghoul", at=(13, 9))
    with pytest.raises(Refusal, match="Ghoul, at N10"):
        cast.guide.do("set-map", blank, width=12, height=12)


def upload(cast, key, size):
    file = io.BytesIO()
    Image.new("RGB", size, "tan").save(file, "PNG")
    file.name = "map.png"
    file.seek(0)
    return cast.guide.client.post(cast.guide.url("upload-picture", key), {"picture": file})


def test_one_unsteady_drag_fits_a_picture_of_whole_squares_exactly(cast, blank):
    assert upload(cast, blank, (200, 130)).url == cast.guide.url("place", blank) + "?mode=picture"
    ok(cast.guide.send("fit-picture", fight=blank, count=3, x=10.1, y=9.95, to_x=3.9, to_y=4.1))
    place = cast.scene(blank).place
    assert (place.size, place.rock, place.picture.across, place.picture.x) == ((20, 13), "", 20, 0)


def test_a_picture_with_a_border_is_shifted_and_a_drag_that_is_no_square_refused(cast, blank):
    upload(cast, blank, (200, 130))
    assert "corner to corner" in cast.guide.send("fit-picture", fight=blank, x=1, y=1, to_x=9, to_y=2).text
    ok(cast.guide.send("fit-picture", fight=blank, count=5, x=4.6, y=2.8, to_x=14.6, to_y=12.8))
    picture = cast.scene(blank).place.picture
    assert (picture.across, picture.x, picture.y) == (20, -0.3, -0.4)


def test_the_twin_tells_of_the_nearest_doors_and_counts_the_rest(cast):
    delve = Delve(
        cast, doors=(*(Door((x, 2, x, 3)) for x in range(14, 6, -1)), Door(WEST.line, state="locked"))
    )
    delve.guide("set-treasure", at=(5, 1), minor=1, name="An urn")
    twin = re.search(r'id="map-twin".*?>(.*?)</p>', cast.guide.pushed("place", delve.key), re.S)[1]
    assert {"Locked door at G3.", "3 doors further off.", "An urn at F2."} <= {*twin.splitlines()}


def test_a_step_into_new_ground_sends_only_its_blocks(cast):
    delve = Delve(cast, doors=(Door(WEST.line, state="open"), EAST, SECRET))

    def main():
        cast.campaign.refresh_from_db()
        seat = Seat(cast.campaign.memberships.get(pk=cast.owner.membership.pk))
        return Visit(seat, Snapshot(cast.campaign), cast.owner.url("place", delve.key)).shown.fragments[
            "main"
        ]

    delve.bram("walk", to=(9, 2))
    held = frozenset(main().digests)
    delve.bram("walk", to=(10, 2))
    sent = {each.id for each in main().lacking_from(held)}
    assert {"floors12-0", "edges12-0", "map-dim"} <= sent
    assert sent.isdisjoint({"main", "map-card", "map-floor", "map-floors", "map-edges", "map-walls"})
