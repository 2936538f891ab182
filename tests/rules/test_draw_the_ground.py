import random
import re
from itertools import product

import pytest

from rules.ground.grid import beside, neighbours
from rules.ground.outlines import outline, rounded, strokes
from rules.ground.regions import region_of
from rules.places.sheet import side
from rules.views.ground import blocks


def filled(path, side):
    """The squares that a browser would fill, by the winding of the path's upright runs."""
    winding, x, y = dict.fromkeys(product(range(side), repeat=2), 0), 0, 0
    for command, first, second in re.findall(r"([MHV])(\d+) ?(\d*)", path):
        if command == "M":
            x, y = int(first), int(second)
        elif command == "H":
            x = int(first)
        else:
            for square in product(range(x), range(*sorted((y, int(first))))):
                winding[square] += 1 if int(first) > y else -1
            y = int(first)
    return {square for square, turns in winding.items() if turns}


@pytest.mark.parametrize("seed", range(20))
def test_an_outline_holds_exactly_its_squares(seed):
    squares = set(random.Random(seed).sample(sorted(product(range(7), repeat=2)), 2 * seed))
    assert filled(outline(squares), 7) == squares


def test_a_room_is_four_lines_and_a_puddle_four_curves():
    assert outline(product(range(40), range(30))) == "M0 0H40V30H0V0z"
    assert rounded([(0, 0)]) == "M0 0.5Q0 0 0.5 0L0.5 0Q1 0 1 0.5L1 0.5Q1 1 0.5 1L0.5 1Q0 1 0 0.5z"


def test_a_reach_is_outlined_without_the_hole_where_its_walker_stands():
    assert outline(neighbours((1, 1)), holes=False) == "M0 0H3V3H0V0z"


def walked(path):
    """The sides of squares that a path of straight runs goes along."""
    found, x, y = [], 0, 0
    for command, first, second in re.findall(r"([Mhv])(-?\d+) ?(\d*)", path):
        if command == "M":
            x, y = int(first), int(second)
            continue
        step = 1 if int(first) > 0 else -1
        for _ in range(abs(int(first))):
            to = (x + step, y) if command == "h" else (x, y + step)
            found.append((*min((x, y), to), *max((x, y), to)))
            x, y = to
    return found


@pytest.mark.parametrize("seed", range(6))
def test_the_blocks_hold_each_known_square_and_each_face_of_rock_once(seed):
    rng, size = random.Random(seed), (24, 13)
    squares = sorted(product(range(size[0]), range(size[1])))
    rock, known = (set(rng.sample(squares, number)) for number in (90, 200))
    floor, regions = known - rock, (region_of(rock), region_of(known))
    pairs = [(at, near) for at in floor for near in beside(at)]

    def drawn(paths):
        return sorted(line for path in paths.values() for line in walked(path))

    assert filled("".join(blocks.floors(size, *regions).values()), 24) == floor
    faces = sorted(side(*pair) for pair in pairs if pair[1] in rock or pair[1] not in squares)
    assert drawn(blocks.rock_faces(size, *regions)) == faces
    fog = sorted(side(*pair) for pair in pairs if pair[1] in set(squares) - rock - known)
    walls, doors = tuple(fog[:10]), tuple(fog[10:12])
    assert drawn(blocks.frontiers(size, *regions, walls, doors)) == fog[12:]


def test_walls_that_meet_are_one_stroke():
    walls = [(1, 1, 2, 1), (3, 1, 2, 1), (3, 1, 2.5, 10.25), (7, 7, 7, 6)]
    assert strokes(walls) == "M1 1h2l-.5 9.25M7 6v1"
