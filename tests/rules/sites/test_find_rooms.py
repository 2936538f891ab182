from itertools import product

import pytest

from rules.core.refusal import Refusal
from rules.ground.boards import Door
from rules.ground.regions import region_of
from rules.places.state import Area, Picture, Place
from rules.sites.chance import Chance, seeded
from rules.sites.plotting import mark_rooms, plot


def dug(plan, **fields):
    rows = plan.split()
    rock = [(x, y) for y, row in enumerate(rows) for x, letter in enumerate(row) if letter == "#"]
    return Place(id="", name="Map", size=(len(rows[0]), len(rows)), rock=region_of(rock), **fields)


def box(left, top, right, bottom):
    return set(product(range(left, right), range(top, bottom)))


THREE = """
###################
#...####....##....#
#.................#
#...####....##....#
########....##....#
###################
"""


def test_rooms_are_told_from_passages_and_numbered_round_the_guides_own():
    place = dug(THREE, start=(17, 1), areas=[Area(number=1, name="Mine", region=region_of(box(1, 1, 4, 4)))])
    mark_rooms(place)
    assert [area.number for area in place.areas] == [1, 2, 3]
    assert place.areas[1].squares >= box(14, 1, 18, 5)
    assert place.areas[2].squares >= box(8, 1, 12, 5)
    assert place.area_at((5, 2)) is None


def test_the_outdoors_and_a_pocket_between_walls_are_no_rooms():
    walls = ((2, 2, 16, 2), (2, 8, 16, 8), (16, 2, 16, 8), (12, 2, 12, 8))
    walls += tuple(wall for x in (2, 7) for wall in ((x, 2, x, 4), (x, 5, x, 8)))
    doors = (Door((2, 4, 2, 5)), Door((7, 4, 7, 5)))
    picture = Picture(name="0" * 32, ratio=1)
    place = Place(id="", name="Inn", size=(22, 14), walls=walls, doors=doors, picture=picture)
    mark_rooms(place)
    assert [area.squares for area in place.areas] == [box(2, 2, 7, 8), box(7, 2, 12, 8)]


def test_an_open_cave_is_divided():
    cave = {(x, y) for x, y in box(0, 0, 24, 24) if (x - 12) ** 2 + (y - 12) ** 2 < 110}
    place = Place(id="", name="Cave", size=(24, 24), rock=region_of(box(0, 0, 24, 24) - cave))
    mark_rooms(place)
    assert len(place.areas) == 5
    assert all(40 < len(area.squares) < 110 for area in place.areas)


def test_a_map_with_no_doors_gets_one_to_lock():
    place = dug(THREE, start=(1, 1))
    mark_rooms(place)
    parts = plot(Chance(seeded(1)), place, "Key", ()).parts
    assert parts == {1: "entrance", 2: "key", 3: "lair"}
    assert [(door.state, door.key) for door in place.doors] == [("locked", "Key")]


def test_solid_rock_is_refused():
    with pytest.raises(Refusal, match="no floor"):
        mark_rooms(dug("### ###"))
