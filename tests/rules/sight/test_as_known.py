from random import Random

import pytest
from msgspec import structs

from rules.ground.boards import Door, Tile
from rules.ground.geometry import cells_on, cells_round, line_of
from rules.ground.grid import within
from rules.ground.layout import layout_of
from rules.ground.regions import region_of, squares_of
from rules.places import fog
from rules.places.state import Area, Exit, Place, Treasure
from tests.rules.ground.obvious import random_board, random_door, random_line, squares


def place_of(size=(8, 6), *, eye=(0, 0), **fields):
    place = Place(id="p", name="Crypt", size=size, **{"fog": True} | fields)
    fog.learn(place, fog.seen_from(place, eye))
    return place


def room(left, top, right, bottom):
    return {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}


def test_nothing_that_is_clear_of_known_squares_shows():
    changed = 0
    for seed in range(40):
        rng = Random(seed)
        board = random_board(rng, (12, 12))
        place = place_of(**structs.asdict(board), dark=True, eye=(rng.randrange(4), rng.randrange(12)))
        known, before = squares_of(place.known), fog.as_known(place)
        near = {cell for square in known for cell in cells_round(square)}
        far = [at for at in squares(board) if known.isdisjoint(within(at, 1))]

        def is_far(line, near=near):
            return near.isdisjoint(cells_on(line_of(line)))

        walls = filter(is_far, (random_line(rng, board.size) for _ in range(9)))
        doors = (door for door in (random_door(rng, board.size) for _ in range(9)) if is_far(door.line))
        place.walls = (*(wall for wall in place.walls if not is_far(wall)), *walls)
        place.doors = (*(door for door in place.doors if not is_far(door.line)), *doors)
        place.rock = region_of(place.solid ^ set(rng.sample(far, 5)))
        place.paint(rng.choice(far), Tile("water"))
        place.treasures, place.exits = [Treasure(at=rng.choice(far))], [Exit(at=rng.choice(far))]
        place.areas = [Area(number=1, region=region_of(far), light="lit", read_aloud="Dust")]
        assert fog.as_known(place) == before, seed
        changed += bool(before.walls)
    assert changed > 15


def test_the_known_map_allows_the_same_steps_between_known_squares():
    for seed in range(30):
        rng = Random(seed)
        lines = [(x, y, x + d, y + 1 - d) for x, y in sorted(room(0, 0, 8, 8)) for d in (0, 1)]
        rng.shuffle(lines)
        doors = tuple(Door(line, secret=rng.random() < 0.3) for line in lines[:8])
        rock = region_of(rng.sample(sorted(room(0, 0, 8, 8) - {(4, 4)}), 8))
        place = place_of((9, 9), eye=(4, 4), rock=rock, walls=tuple(lines[8:35]), doors=doors)
        known = squares_of(place.known)
        real, believed = layout_of(place), layout_of(fog.as_known(place))
        for start in known:
            assert set(believed.steps(start)) & known == set(real.steps(start)) & known, (seed, start)


@pytest.mark.parametrize("fogged", [True, False])
@pytest.mark.parametrize(
    ("whole", "parts"),
    [
        ((3, 0, 3, 6), [(3, 2, 3, 0), (3, 2, 3, 3), (3, 3, 3, 6)]),
        ((3.2, 0, 3.2, 6), [(3.2, 0, 3.2, 2.31), (3.2, 3.33, 3.2, 2.31), (3.2, 3.33, 3.2, 6)]),
        ((1, 6, 7, 0), [(1, 6, 3, 4), (3, 4, 4, 3), (4, 3, 7, 0)]),
        ((2.1, 0, 4.1, 6), [(2.1, 0, 2.77, 2), (2.77, 2, 3.1, 3), (3.1, 3, 4.1, 6)]),
    ],
)
def test_a_secret_door_is_the_very_same_as_plain_wall(whole, parts, fogged):
    door = Door(parts[1], state="locked", secret=True, key="Bone key")
    plain = fog.as_known(place_of(walls=(whole,), fog=fogged))
    assert fog.as_known(place_of(walls=(parts[0], parts[2]), doors=(door,), fog=fogged)) == plain
    assert len(plain.walls) == 1


@pytest.mark.parametrize("x", [3, 3.5])
def test_a_secret_door_in_the_rock_is_the_very_same_as_rock(x):
    rock = room(3, 0, 3, 5)
    tunnel = place_of(rock=region_of(rock - {(3, 2)}), doors=(Door((x, 2, x, 3), secret=True),))
    assert fog.as_known(tunnel) == fog.as_known(place_of(rock=region_of(rock)))


def test_a_wall_shows_only_beside_known_squares():
    place = place_of((30, 3), walls=((0, 1, 30, 1),), dark=True)
    assert fog.as_known(place).walls == ((0, 1, 5, 1),)


def test_the_walls_behind_a_shut_door_do_not_show():
    walls = ((3, 0, 3, 2), (3, 3, 3, 6), (3, 2, 8, 2), (3, 3, 8, 3))
    known = fog.as_known(place_of(walls=walls, doors=(Door((3, 2, 3, 3)),)))
    assert known.walls == walls[:2]


@pytest.mark.parametrize("fogged", [True, False])
def test_what_only_the_guide_knows_is_gone(fogged):
    def furnished(secrets):
        door = (
            Door((3, 2, 3, 3), state="locked", key="Bone key", simple=False)
            if secrets
            else Door((3, 2, 3, 3))
        )
        told = Area(number=2, region="0,0,2", read_aloud="Dust", told=True, notes="A bluff" * secrets)
        place = place_of(
            doors=(door,), areas=[told], fog=fogged, exits=[Exit(at=(0, 1), to="deep" * secrets)]
        )
        place.treasures = [Treasure(at=(1, 0), name="A chest", minor=secrets, items="Rope" * secrets)]
        if secrets:
            place.notes, place.start, place.numbering, place.searched = "Run", (1, 1), {"Rat": 3}, ["a/1"]
            place.areas.append(Area(number=1, name="Lair", region="0,1,2", read_aloud="Bones", seen=True))
            place.treasures.append(Treasure(at=(1, 1), hidden=True))
            place.paint((1, 2), Tile(hazard="minor", hidden=True, trap=True))
        return fog.as_known(place)

    known = furnished(True)
    assert known == furnished(False)
    assert [len(each) for each in (known.doors, known.areas, known.treasures, known.exits)] == [1, 1, 1, 1]


def test_a_lock_shows_once_it_has_been_tried():
    door = Door((1, 0, 1, 1), state="locked", key="Bone key", tried=True)
    assert fog.as_known(place_of(doors=(door,))).doors == (structs.replace(door, key=""),)


@pytest.mark.parametrize("dark", [True, False])
def test_players_can_tell_the_dark_from_the_light_but_not_the_areas(dark):
    lights = [("lit", room(6, 0, 9, 2)), ("dark", room(8, 0, 12, 4)), ("", room(0, 0, 13, 1))]
    areas = [Area(number=n, region=region_of(at), light=light) for n, (light, at) in enumerate(lights, 1)]
    place = place_of((14, 6), dark=dark, areas=areas)
    known = fog.as_known(place)
    assert fog.seen_from(place, (0, 0)) == {at for at in squares(place) if fog.sees(place, (0, 0), at)}
    assert [fog.sees(place, (0, 0), at) for at in [(4, 4), (8, 2), (10, 2), (5, 0)]] == [1, 1, 0, not dark]
    assert all(fog.is_lit(known, at) == fog.is_lit(place, at) for at in squares_of(place.known))
    assert all(area.number == 0 for area in known.areas)
