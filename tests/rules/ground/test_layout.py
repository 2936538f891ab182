from random import Random

import pytest
from msgspec import structs

from rules.ground.boards import Board, Door
from rules.ground.geometry import line_of
from rules.ground.grid import neighbours
from rules.ground.layout import layout_of
from rules.ground.masonry import masonry_of
from rules.ground.regions import region_of
from tests.rules.ground.obvious import Obvious, random_board, routes, squares

SEEDS = range(12)


def opened(board, doors):
    return structs.replace(
        board, doors=tuple(structs.replace(d, state="open") if d in doors else d for d in board.doors)
    )


def reach(board, start):
    return set(routes(start, 999, lambda a, b: 1, layout_of(board).steps))


def test_sight_is_as_the_obvious_version_has_it_and_the_same_both_ways():
    for seed in SEEDS:
        rng = Random(seed)
        board = random_board(rng)
        layout, obvious, everywhere = layout_of(board), Obvious(board), squares(board)
        for start in everywhere:
            assert layout.sight(start) == {end for end in everywhere if layout.sees(start, end)}, (
                seed,
                start,
            )
        for start in rng.sample(everywhere, 6):
            assert layout.sight(start) == {end for end in everywhere if obvious.sees(end, start)}, (
                seed,
                start,
            )


def test_steps_are_as_the_obvious_version_has_them_but_for_doors_that_no_straight_step_passes():
    for seed in SEEDS:
        board = random_board(Random(seed))
        masonry = masonry_of(board.size, board.rock, board.walls)
        board.doors = tuple(door for door in board.doors if not masonry.doorway(line_of(door.line)))
        layout, obvious = layout_of(board), Obvious(board)
        for start in squares(board):
            assert layout.stands(start) == obvious.stands(start), (seed, start)
            assert set(layout.steps(start)) == obvious.steps(start), (seed, start)


def test_what_is_in_the_way_is_just_what_must_be_opened():
    barred = 0
    for seed in SEEDS:
        board = random_board(Random(seed))
        layout = layout_of(board)
        all_open = layout_of(opened(board, [door for door in board.doors if not door.secret]))
        for start in filter(layout.stands, squares(board)):
            assert set(layout.ways(start)) == set(all_open.steps(start)), (seed, start)
            for end, doors in layout.ways(start).items():
                assert layout.adjacent(start, end) == layout.adjacent(end, start) == (not doors)
                assert layout_of(opened(board, doors)).adjacent(start, end)
                barred += bool(doors)
    assert barred > 20


def test_a_corner_can_be_cut_but_not_the_gap_between_two_solid_squares():
    one, two = (layout_of(Board((3, 3), rock=region_of(rock))) for rock in ([(1, 0)], [(1, 0), (0, 1)]))
    assert one.adjacent((0, 0), (1, 1))
    assert not one.sees((0, 0), (1, 1))
    assert two.steps((0, 0)) == ()


@pytest.mark.parametrize(("x", "stands"), [(1.5, False), (1.6, False), (1.4, False), (1.61, True)])
def test_nobody_stands_within_a_tenth_of_a_wall(x, stands):
    assert layout_of(Board((3, 3), walls=((x, 0, x, 3),))).stands((1, 1)) == stands


@pytest.mark.parametrize("x", [3, 3.3, 3.45, 3.5])
@pytest.mark.parametrize(("top", "bottom"), [(2, 3), (2.49, 3.51), (2.5, 3.5), (2.6, 3.4), (2.7, 2.9)])
def test_an_open_door_lets_people_through_wherever_it_is_set(x, top, bottom):
    door = Door((x, top, x, bottom))
    board = Board((7, 6), walls=((x, 0, x, top), (x, bottom, x, 6)), doors=(door,))
    assert all(at[0] < x for at in reach(board, (0, 0)))
    assert (6, 0) in reach(opened(board, [door]), (0, 0))
    assert (0, 0) in reach(opened(board, [door]), (6, 0))
    assert (6, 0) in routes((0, 0), 99, lambda a, b: 1, layout_of(board).ways)


@pytest.mark.parametrize(
    ("door", "sees", "offered"),
    [
        ({}, False, True),
        ({"state": "locked"}, False, True),
        ({"secret": True}, False, False),
        ({"kind": "portcullis"}, True, True),
        ({"kind": "window"}, True, False),
        ({"kind": "window", "state": "open"}, True, False),
    ],
)
def test_each_kind_of_door_stops_a_step(door, sees, offered):
    door = Door((1, 0, 1, 1), **door)
    layout = layout_of(Board((2, 1), doors=(door,)))
    assert not layout.adjacent((0, 0), (1, 0))
    assert layout.sees((0, 0), (1, 0)) == sees
    assert layout.in_the_way((0, 0), (1, 0)) == ((door,) if offered else None)


def test_a_board_with_no_edges_has_rock_anywhere():
    layout = layout_of(Board(rock=region_of([(-500, 7)])))
    assert set(layout.steps((-501, 7))) == set(neighbours((-501, 7))) - {(-500, 7)}
    assert not layout.sees((-502, 7), (-400, 7))
    assert layout.sees((-502, 8), (-400, 8))
    assert layout.sees((-502, 8), (10**9, 8))


def test_opening_a_door_does_not_index_the_walls_again():
    board = Board((5, 5), walls=((2, 0, 2, 4),), doors=(Door((2, 4, 2, 5)),))
    layout_of(board)
    built = masonry_of.cache_info().misses
    assert layout_of(opened(board, board.doors)).adjacent((1, 4), (2, 4))
    assert masonry_of.cache_info().misses == built
