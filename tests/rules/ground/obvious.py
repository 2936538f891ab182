"""Steps and sight as the rules word them, with no index, and random maps to compare them on."""

from itertools import product

from rules.ground.boards import Board, Door
from rules.ground.grid import Route, neighbours
from rules.ground.regions import region_of


def whole(segment):
    ax, ay, bx, by = (round(100 * each) for each in segment)
    return (ax, ay), (bx, by)


def centre(square):
    return 100 * square[0] + 50, 100 * square[1] + 50


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def lies_on(point, a, b):
    return turn(a, b, point) == 0 and min(a, b) <= point <= max(a, b)


def touch(a, b, c, d):
    cross = turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
    return cross or lies_on(a, c, d) or lies_on(b, c, d) or lies_on(c, a, b) or lies_on(d, a, b)


def too_near(point, a, b):
    def dot(p, q, r):
        return (q[0] - p[0]) * (r[0] - p[0]) + (q[1] - p[1]) * (r[1] - p[1])

    beside = dot(a, b, point) > 0 and dot(b, a, point) > 0 and turn(a, b, point) ** 2 <= 100 * dot(a, b, b)
    return beside or min(dot(point, a, a), dot(point, b, b)) <= 100


class Obvious:
    def __init__(self, board):
        self.board = board
        shut = [door for door in board.doors if door.state != "open" or door.kind == "window"]
        self.walls = [whole(line) for line in (*board.walls, *(door.line for door in shut if door.secret))]
        rock = [
            whole((x + a, y + b, x + c, y + d))
            for x, y in board.solid
            for a, b, c, d in ((0, 0, 1, 0), (1, 0, 1, 1), (1, 1, 0, 1), (0, 1, 0, 0))
        ]
        self.bars = self.walls + rock + [whole(door.line) for door in shut]
        self.screens = self.walls + rock + [whole(door.line) for door in shut if door.kind == "door"]

    def stands(self, square):
        floor = self.board.holds(square) and square not in self.board.solid
        return floor and not any(too_near(centre(square), *wall) for wall in self.walls)

    def straight(self, a, b):
        return self.stands(b) and not any(touch(centre(a), centre(b), *bar) for bar in self.bars)

    def steps(self, a):
        return {
            b
            for b in neighbours(a)
            if self.straight(a, b)
            or any(
                corner not in (a, b) and self.straight(a, corner) and self.straight(corner, b)
                for corner in ((a[0], b[1]), (b[0], a[1]))
            )
        }

    def sees(self, a, b):
        return a not in self.board.solid and not any(touch(centre(a), centre(b), *s) for s in self.screens)


def routes(start, budget, step, around=neighbours):
    """The cheapest to each square within `budget`. `step` prices one step, or bars it with None."""
    found, edge = {start: Route((), 0)}, [start]
    while edge:
        here = edge.pop(0)
        for there in around(here):
            cost = found[here].cost + (step(here, there) or budget + 1)
            if cost <= budget and (there not in found or cost < found[there].cost):
                found[there] = Route((*found[here].squares, there), cost)
                edge.append(there)
    del found[start]
    return found


def squares(board):
    return list(product(range(board.size[0]), range(board.size[1])))


def random_line(rng, size, longest=4):
    """Many end on corners and centres, where a line of sight can just graze them."""
    grain = rng.choice([1, 1, 2, 10, 100])
    x, y = (rng.randint(0, side * grain) for side in size)
    dx, dy = (rng.choice([0, rng.randint(-longest * grain, longest * grain)]) for _ in "xy")
    if not (dx or dy):
        dx = grain
    ends = zip((x, y, x + dx, y + dy), size * 2, strict=True)
    return tuple(min(side + 1, max(-1, each / grain)) for each, side in ends)


def random_door(rng, size):
    return Door(
        random_line(rng, size, 1),
        kind=rng.choice(["door", "door", "window", "portcullis"]),
        state=rng.choice(["open", "shut", "locked"]),
        secret=rng.random() < 0.2,
    )


def random_board(rng, size=(9, 8)):
    rock = rng.sample(squares(Board(size)), rng.choice([0, 3, 10]))
    walls = tuple(random_line(rng, size) for _ in range(rng.choice([0, 4, 10])))
    doors = {door.line: door for door in (random_door(rng, size) for _ in range(rng.choice([0, 5])))}
    return Board(size, rock=region_of(rock), walls=walls, doors=tuple(doors.values()))
