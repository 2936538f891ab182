import random
import re
from itertools import product

import pytest

from rules.ground.grid import neighbours
from rules.ground.outlines import outline, rounded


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
