"""What each drawing tool does to a map."""

import random
from itertools import product

import pytest

from rules.core.refusal import Refusal
from rules.ground.boards import Door, Tile
from rules.ground.grid import beside
from rules.ground.layout import layout_of
from rules.ground.regions import region_of
from rules.places import sheet
from rules.places.state import Place

SIZE = (14, 12)
EVERYWHERE = set(product(range(SIZE[0]), range(SIZE[1])))


@pytest.fixture
def place():
    """Room 1 runs from 1,1 to 4,4."""
    place = Place(id="p", name="P", size=SIZE, rock=region_of(EVERYWHERE))
    sheet.room(place, (1, 1), (4, 4))
    return place


def is_open(place, a, b):
    return layout_of(place).adjacent(a, b)


def areas(place):
    return {area.number: len(area.squares) for area in place.areas}


def test_rooms_that_touch_are_numbered_and_walled_apart(place):
    sheet.room(place, (8, 3), (5, 2))
    assert (areas(place), len(EVERYWHERE - place.solid)) == ({1: 16, 2: 8}, 24)
    assert set(place.walls) == {(5, 2, 5, 3), (5, 3, 5, 4)}


def test_a_room_begun_inside_another_makes_it_larger(place):
    sheet.room(place, (4, 4), (7, 5))
    assert (areas(place), place.walls) == ({1: 23}, ())


def test_a_room_leaves_open_a_corridor_that_ends_at_it(place):
    sheet.corridor(place, (4, 2), (7, 2))
    sheet.room(place, (8, 1), (10, 3))
    assert is_open(place, (4, 2), (5, 2))
    assert is_open(place, (7, 2), (8, 2))


def test_a_corridor_turns_once_and_is_walled_off_from_a_room_that_it_runs_along(place):
    sheet.corridor(place, (1, 5), (7, 7))
    assert {(7, 5), (7, 6), (7, 7)}.isdisjoint(place.solid)
    assert not any(is_open(place, (x, 4), (x, 5)) for x in range(1, 5))


def test_each_tap_on_a_door_makes_it_the_next_kind(place):
    sheet.room(place, (5, 1), (8, 4))
    doors = [sheet.door(place, (5.1, 2.4)) for _ in range(6)]
    assert [(door.kind, door.state, door.secret) for door in doors] == [
        ("door", "shut", False),
        ("door", "locked", False),
        ("door", "shut", True),
        ("window", "shut", False),
        ("portcullis", "shut", False),
        ("door", "shut", False),
    ]
    assert place.doors == (Door((5, 2, 5, 3)),)
    assert layout_of(place).in_the_way((4, 2), (5, 2)) == place.doors


def test_an_open_door_becomes_a_window_in_one_tap(place):
    place.doors = (Door((2, 2, 2, 3), state="open"),)
    assert sheet.door(place, (2, 2.5)).kind == "window"


def test_a_door_is_dug_through_one_square_of_rock_but_not_two(place):
    sheet.room(place, (6, 1), (8, 4))
    sheet.room(place, (1, 7), (4, 9))
    sheet.door(place, (5.5, 2.5))
    assert (sheet.door(place, (5.5, 2.5)).state, len(place.doors)) == ("locked", 1)
    assert (5, 2) not in place.solid
    with pytest.raises(Refusal, match="A door goes in"):
        sheet.door(place, (2.5, 5.5))


def test_a_tap_in_a_corridor_s_first_square_shuts_its_mouth(place):
    sheet.corridor(place, (4, 2), (9, 2))
    assert sheet.door(place, (5.7, 2.5)).line == (5, 2, 5, 3)


def test_a_door_is_cut_out_of_a_slanted_wall(place):
    sheet.wall(place, (1.2, 0.9), (3.9, 5.1), {})
    assert sheet.door(place, (2.5, 3)).line == (2.2, 2.6, 2.8, 3.4)
    assert place.walls == ((1, 1, 2.2, 2.6), (2.8, 3.4, 4, 5))


def test_a_wall_spares_doors_and_doubles_no_other(place):
    place.doors = (Door((3, 2, 3, 3)),)
    for _ in range(2):
        sheet.wall(place, (3, 1), (3, 5), {})
    assert place.walls == ((3, 1, 3, 2), (3, 3, 3, 5))
    with pytest.raises(Refusal, match="run through Bram"):
        sheet.wall(place, (1, 1), (3, 3), {(1, 1): "Bram"})


def test_erasing_takes_one_layer_at_a_time(place):
    sheet.wall(place, (3, 1), (3, 5), {})
    place.paint((2, 2), Tile("water"))
    box = sheet.box_of((0, 2), (4, 2))
    sheet.erase(place, box)
    assert (place.walls, place.tiles, (0, 2) in place.solid) == (((3, 1, 3, 2), (3, 3, 3, 5)), {}, True)
    sheet.erase(place, box)
    assert ((0, 2) in place.solid, areas(place)) == (False, {1: 16})
    sheet.erase(place, box)
    assert areas(place) == {1: 12}


def test_rock_takes_a_room_with_its_walls_and_doors_but_not_its_words(place):
    sheet.room(place, (5, 1), (8, 4))
    sheet.door(place, (5, 2.5))
    sheet.fill(place, sheet.box_of((5, 1), (8, 4)), ())
    assert (areas(place), place.walls, place.doors) == ({1: 16}, (), ())
    place.areas[0].notes = "The idol"
    with pytest.raises(Refusal, match="area 1"):
        sheet.fill(place, sheet.box_of((0, 0), (9, 9)), ())


def test_an_area_floods_as_far_as_walls_and_even_open_doors():
    walls, door = ((3, 0, 3, 1), (3, 2, 3, 4), (0, 4, 3, 4)), Door((3, 1, 3, 2), state="open")
    place = Place(id="p", name="P", size=SIZE, walls=walls, doors=(door,))
    sheet.area(place, (1, 1), (1, 1))
    assert areas(place) == {1: 12}


@pytest.mark.parametrize("seed", range(10))
def test_rooms_drawn_at_random_share_no_square_and_no_open_step(seed):
    rng, place = random.Random(seed), Place(id="p", name="P", size=SIZE, rock=region_of(EVERYWHERE))
    for _ in range(8):
        sheet.room(place, *rng.sample(sorted(EVERYWHERE), 2))
    number = {at: area.number for area in place.areas for at in area.squares}
    assert sum(areas(place).values()) == len(number) == len(EVERYWHERE - place.solid)
    for at in number:
        assert {number[near] for near in beside(at) if is_open(place, at, near)} <= {number[at]}
