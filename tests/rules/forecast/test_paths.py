"""The ways that are kept for a map are those that a plain search finds."""

import random
from types import SimpleNamespace

import pytest

from rules.easyplay.fight.paths import UNREACHABLE, layout_of, paces_from
from rules.ground import grid, positions
from rules.ground.boards import WALL, Board, Tile


@pytest.mark.parametrize("size", [None, (12, 12)])
@pytest.mark.parametrize("seed", range(8))
def test_paces_go_round_the_walls_by_the_shortest_way(seed, size):
    rng, board = random.Random(seed), Board(size)
    squares = [(x, y) for x in range(12) for y in range(12)]
    start, *walls = rng.sample([each for each in squares if max(each) < 7], 4 * seed + 1)
    for wall in walls:
        board.paint(wall, Tile(WALL))
    scene = SimpleNamespace(board=board)
    plain = grid.routes(start, 30, lambda here, there: None if positions.barred(scene, here, there) else 1)
    ends = [each for each in squares if each != start]
    found = [min(paces_from(layout_of(board), start)[end], UNREACHABLE) for end in ends]
    assert found == [plain[end].cost if end in plain else UNREACHABLE for end in ends]
