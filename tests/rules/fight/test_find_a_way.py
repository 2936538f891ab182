"""Routes and free squares among random walls, against the slow and obvious way to find them."""

from random import Random

import pytest
from msgspec import structs

from rules.easyplay.fight import movement
from rules.ground import positions
from rules.ground.grid import neighbours
from rules.ground.regions import region_of, squares_of
from rules.intrepid.fight import movement as intrepid
from rules.quickstart.fight import movement as quickstart
from rules.replay.runner import opening
from rules.views import secrecy
from tests.rules.easyplay.battles import foe, hero, scenario
from tests.rules.fight.rooms import SIZE, furnish, partition, random_walls
from tests.rules.ground.obvious import Obvious, routes, squares
from tests.rules.intrepid.games import DROID, SCOUT
from tests.rules.quickstart import battles

SEEDS = range(6)
SQUARES = [(x, y) for x in range(SIZE[0]) for y in range(SIZE[1])]


def easyplay_state(rng):
    a, b, c, d, *rock = rng.sample(SQUARES, 8)
    cast = {"ada": hero(at=a), "bo": hero(at=b), "orc": foe(*c), "ogg": foe(*d)}
    return random_walls(opening(scenario(**cast, walls=rock)), rng)


def obvious_costs(scene, figure, paces, blocked=(), dead_ends=()):
    """A step costs one, and one more for each door that must be open for it."""
    place, heroic = scene.place, figure.id in scene.heroes
    shut = [d for d in place.doors if d.state in ("shut", "locked")[: 1 + heroic] and not d.secret]
    shut = [door for door in shut if door.kind != "window"]

    def steps_with(start, opened):
        doors = tuple(structs.replace(d, state="open") if d in opened else d for d in place.doors)
        return Obvious(structs.replace(place, doors=doors)).steps(start)

    def prices(start):
        near = [d for d in shut if abs(d.line[0] - start[0]) <= 2 and abs(d.line[1] - start[1]) <= 2]
        sets = [[door for n, door in enumerate(near) if bits >> n & 1] for bits in range(2 ** len(near))]
        return {end: 1 + len(each) for each in sorted(sets, key=len)[::-1] for end in steps_with(start, each)}

    known = {}

    def step(a, b):
        known[a] = known[a] if a in known else prices(a)
        return None if b in blocked or a in dead_ends else known[a].get(b)

    return {square: route.cost for square, route in routes(figure.at, paces, step).items()}


@pytest.mark.parametrize("seed", SEEDS)
def test_easyplay_routes_cost_what_the_obvious_ones_do(seed):
    scene = easyplay_state(Random(seed)).scene()
    mover, friend, *enemies = scene.combatants()[:: 1 if seed % 2 else -1]
    costs = obvious_costs(scene, mover, 5, {each.at for each in enemies})
    costs.pop(friend.at, None)
    assert {at: route.cost for at, route in movement.routes(scene, mover, 5).items()} == costs


@pytest.mark.parametrize("seed", SEEDS)
def test_quickstart_stops_are_the_obvious_ones(seed):
    rng = Random(seed)
    a, b, *rock = rng.sample(SQUARES, 6)
    state = opening(battles.scenario(gun=battles.gunman(*a), foe=battles.thug(*b), walls=rock))
    scene = random_walls(state, rng).scene()
    mover, enemy = scene.combatants()[:: 1 if seed % 2 else -1]
    stops = obvious_costs(scene, mover, 4, {enemy.at}).keys()
    assert sorted(quickstart.stops(scene, mover, 4)) == sorted(stops)
    assert all(quickstart.paths(scene, mover, 4, wary=wary).keys() == stops for wary in (False, True))


@pytest.mark.parametrize("seed", SEEDS)
def test_intrepid_routes_cost_what_the_obvious_ones_do(seed):
    rng = Random(seed)
    at = rng.choice([(x, y) for x in range(1, 9) for y in range(1, 4)])
    cast = [SCOUT | {"id": "kai", "at": at}, DROID | {"id": "bot", "at": rng.choice(neighbours(at))}]
    scene = random_walls(opening({"system": "intrepid", "cast": cast}), rng).scene()
    scene.fight.round = 1
    mover, enemy = scene.combatants()[:: 1 if seed % 2 else -1]
    found = {at: route.cost for at, route in intrepid.routes(scene, mover).items()}
    assert found == obvious_costs(scene, mover, 2, dead_ends={enemy.at})


@pytest.mark.parametrize("seed", range(20))
def test_under_fog_a_hero_has_the_same_routes_on_the_players_scene(seed):
    rng = Random(seed)
    state = furnish(easyplay_state(rng), fog=True, dark=seed % 2 == 0, known=rng.sample(SQUARES, 25))
    true, masked = state.scene(), state.scene()
    true.fight.status = masked.fight.status = "running"
    secrecy.mask(masked)
    found = [movement.routes(each, each.hero("ada"), 6, to_doors=True) for each in (true, masked)]
    assert found[0] == found[1]
    assert found[0].keys() <= squares_of(true.place.known)


@pytest.mark.parametrize("seed", SEEDS)
def test_free_squares_spread_by_open_steps(seed):
    scene = easyplay_state(Random(seed)).scene()
    start, obvious = scene.hero("ada").at, Obvious(scene.place)
    steps = routes(start, 99, lambda a, b: 1, obvious.steps)
    found = list(positions.free_squares(scene, start))
    assert sorted(found) == sorted(steps.keys() - {figure.at for figure in scene.combatants()})
    assert found == sorted(found, key=lambda at: steps[at].cost)


def test_one_who_is_buried_comes_out_on_their_own_side_of_a_wall():
    state = opening(scenario(ada=hero(at=(2, 2)), orc=None, walls=[(2, 1), (1, 2), (2, 3)]))
    scene = furnish(state, **partition()).scene()
    scene.place.rock = region_of([*scene.place.solid, (2, 2)])
    positions.make_room(scene, scene.hero("ada"))
    assert scene.hero("ada").at == (1, 1)


def test_a_great_map_of_rock_has_room_in_its_one_cave():
    scene, cave = opening(scenario()).scene(), {(148, 149), (149, 149)}
    scene.place.size = (150, 150)
    scene.place.rock = region_of(set(squares(scene.place)) - cave)
    positions.place(scene, scene.hero("ada"))
    positions.place(scene, scene.foe("orc"), (100, 100))
    assert {figure.at for figure in scene.combatants()} == cave
