import base64
import io
import json
import random
import tracemalloc
from contextlib import suppress
from itertools import product

import pytest

from rules.core.refusal import Refusal
from rules.ground.boards import Board, Door
from rules.ground.layout import layout_of
from rules.ground.regions import region_of
from rules.mapfiles import reading, uvtt
from rules.mapfiles.reach import entrance
from tests.rules.mapfiles.samples import cellar, hut, picture, points, reach, read

ROOM = set(product(range(2, 6), range(1, 5)))


def sized(x, y):
    return hut(resolution={"map_size": {"x": x, "y": y}})


def test_a_universal_vtt_keeps_its_size_and_origin_and_an_open_portal_is_a_window():
    file = read(hut(name="🐉 C:\\ud83d"))  # neither is half of a character
    place = file.place
    assert (file.format, file.origin, place.size, place.name) == ("uvtt", (10, 20), (8, 6), "Old hut")
    assert place.doors == (Door((2, 2, 2, 3)), Door((6, 2, 6, 3), "window"))
    assert (reach(place, (3, 3)), place.fog, file.picture) == (ROOM, True, picture())
    assert [layout_of(place).sees((3, 2), end) for end in ((7, 2), (1, 2))] == [True, False]


def test_walls_are_cut_off_at_the_edge_and_what_lies_outside_is_counted():
    lines = [points((6, 18), (14, 22), (14, 22)), points((30, 20), (30, 25)), points((10, 20), (18.004, 20))]
    far_door = {"bounds": points((40, 20), (41, 20))}
    file = read(hut(line_of_sight=None, objects_line_of_sight=lines, portals=[far_door]))
    assert (file.place.walls, file.place.doors) == (((0, 0, 4, 2), (0, 0, 8, 0)), ())
    assert "1 wall segment and 1 door" in file.remarks[0]


def test_a_size_may_end_in_part_of_a_square():
    file = read(sized(7.5, 6.0001))
    assert (file.place.size, file.across, file.origin) == ((8, 6), 7.5, (0, 0))


@pytest.mark.parametrize(
    "wrap",
    [
        lambda data: "data:image/png;base64," + base64.b64encode(data).decode(),
        lambda data: base64.encodebytes(data).decode(),
        lambda data: base64.urlsafe_b64encode(data).decode().rstrip("="),
    ],
)
def test_a_picture_is_found_however_it_was_wrapped(wrap):
    assert read(json.dumps(hut(image=wrap(picture()))).encode("utf-8-sig")).picture == picture()


def test_the_party_comes_in_at_the_outer_door_and_never_inside_a_pillar():
    assert entrance(read(hut()).place) == (2, 2)
    pillar = [points((3, 2), (5, 2), (5, 4), (3, 4), (3, 2))]
    field = read(sized(9, 7) | {"line_of_sight": pillar, "portals": []}).place
    assert len(reach(field, entrance(field))) == 9 * 7 - 4


def test_a_one_page_dungeon_has_its_rooms_notes_and_ways_out():
    file = read(cellar())
    place = file.place
    assert (file.origin, place.size, place.start) == ((-2, -1), (10, 6), (2, 1))
    assert (place.name, place.notes) == ("Cellar of the Moth", "Nobody has been down in years.")
    assert [(area.number, area.name, area.notes, len(area.squares)) for area in place.areas] == [
        (1, "Round room", "A <b>key</b> in a jar.", 9),
        (2, "Hall of columns", "", 9),
    ]
    assert [(each.at, each.kind) for each in place.exits] == [((2, 1), "exit"), ((8, 3), "stairs")]
    assert [(at, tile.kind) for at, tile in place.painted()] == [((1, 2), "water")]


@pytest.mark.parametrize(
    ("kind", "door"),
    [
        *((kind, None) for kind in (0, 2, 9)),
        *((kind, {}) for kind in (1, 5, 77)),
        (4, {"kind": "portcullis"}),
        (6, {"secret": True}),
        (7, {"state": "locked"}),
    ],
)
def test_each_type_of_door(kind, door):
    place = read(cellar(kind)).place
    assert place.doors == (() if door is None else (Door((4, 3, 4, 4), **door),))
    assert (len(reach(place, place.start)), len(place.exits)) == (21 if door is None else 10, 2)


def test_a_door_with_no_direction_still_bars_the_way_and_a_note_in_rock_is_not_lost():
    notes = [{"text": "Lost\0", "pos": {"x": 50, "y": 50}}]
    place = read(cellar(doors=[{"x": 2, "y": 2, "type": 1}], notes=notes, story=None)).place
    assert ((6, 3) in reach(place, place.start), place.notes) == (False, "Lost")


ZIGZAG = [points(*((10 + step % 2, 20 + step / 2000) for step in range(10_002)))]
BAD = {
    "is empty": b"",
    "cut short": json.dumps(hut()).encode()[:-20],
    "nested too deeply": b"[" * 100_000,
    "neither a Universal VTT": {"walls": []},
    "151 by 6 squares; the limit is 150": sized(151, 6),
    "at least 1 by 1": sized(0, 6),
    "10,001 wall segments": hut(line_of_sight=ZIGZAG),
    "nan is not a number": hut(line_of_sight=[points((0, 0), (float("nan"), 1))]),
    "1e.300 is not a number": hut(portals=[{"bounds": points((0, 0), (1e300, 1))}]),
    "lacks “bounds”": hut(portals=[{}]),
    "half of a character": hut(name="\\\udc09"),
    "base64": hut(image="not a picture!"),
    "“rects” cannot be empty": cellar(rects=[]),
    "“w” in entry 1 of “rects” must be at least 1": cellar(rects=[{"x": 0, "y": 0, "w": -3, "h": 1}]),
    "900,000 by 900,000": cellar(rects=[{"x": 0, "y": 0, "w": 900_000, "h": 900_000}]),
    "over and over": cellar(rects=[{"x": 0, "y": 0, "w": 150, "h": 150}] * 11),
    "5,000 characters": cellar(notes=[{"text": "x" * 5000, "pos": {"x": 0, "y": 2}}]),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_damaged_or_oversized_file_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(BAD[cause])


@pytest.mark.parametrize("ending", ['"}', '",}'])
def test_a_long_file_with_an_emoji_is_not_copied_over_and_over(monkeypatch, ending):
    """One emoji makes its text four times as large."""
    text = json.dumps({"name": "🐉"} | hut(image="AAA " * 50_000), ensure_ascii=False)
    data = (text[:-2] + ending).encode()
    monkeypatch.setattr(reading, "MAX_BYTES", len(data))
    read(hut())  # for what is made only once
    tracemalloc.start()
    try:
        with suppress(Refusal):
            reading.read(io.BytesIO(data), "hut")
        assert tracemalloc.get_traced_memory()[1] < 7 * len(data)
    finally:
        tracemalloc.stop()


def test_a_file_of_too_many_bytes_is_refused(monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 100)
    with pytest.raises(Refusal, match="over the limit"):
        read(hut())


@pytest.mark.parametrize("seed", range(12))
def test_what_is_written_reads_back_with_the_same_reach_and_sight(seed):
    rng, squares = random.Random(seed), list(product(range(7), range(6)))

    def line():
        return tuple(rng.randrange(2 * side + 1) / 2 for side in (7, 6, 7, 6))

    def door(x, y):
        kind, state = rng.choice(["door", "window", "portcullis"]), rng.choice(["open", "shut", "locked"])
        return Door((x, y, x, y + 1), kind, "shut" if kind == "window" else state, secret=rng.random() < 0.3)

    walls = tuple(wall for wall in (line(), line()) if wall[:2] != wall[2:])
    doors = tuple(door(*at) for at in rng.sample(squares, 8))
    board = Board((7, 6), rock=region_of(rng.sample(squares, 10)), walls=walls, doors=doors)
    again = read(uvtt.write(board, picture(), 10)).place
    assert again.doors == board.doors
    for start in rng.sample(list(filter(layout_of(board).stands, squares)), 4):
        assert reach(again, start) == reach(board, start)
        assert layout_of(again).sight(start) == layout_of(board).sight(start)
