"""`guidepost map`. These tests have no database, so any use of one would fail them."""

import base64
import json

import pytest

from guidepost.cli import main
from tests.rules.mapfiles.samples import cellar, encoded, hut, picture


@pytest.fixture
def check(tmp_path, capsys):
    def run(values, *options):
        (file := tmp_path / "map.json").write_bytes(encoded(values))
        return main(["map", str(file), *options]), *capsys.readouterr()

    return run


def test_its_json_says_what_the_file_holds(check):
    status, out, _ = check(cellar(6), "--json")
    found = json.loads(out)
    assert (status, found["format"], found["size"], found["origin"]) == (
        0,
        "one-page-dungeon",
        [10, 6],
        [-2, -1],
    )
    assert found["doors"] == [{"line": [4, 3, 4, 4], "kind": "door", "state": "shut", "secret": True}]
    assert found["notes"] == [{"text": "A <b>key</b> in a jar.", "at": [6, 3], "area": 1}]
    assert "reach" not in found


@pytest.mark.parametrize(
    ("values", "start", "end", "doors", "reached", "seen"),
    [
        (cellar(6), "2,3", [6, 3], "", False, False),
        (cellar(6), "2,3", [6, 3], "open", True, True),
        (cellar(7), "2,3", [6, 3], "open", True, True),
        (cellar(4), "2,3", [6, 3], "shut", False, True),
        (hut(), "3,2", [7, 2], "", False, True),
        (hut(), "3,2", [7, 2], "shut", False, False),
        (hut(), "3,2", [7, 2], "open", True, True),
    ],
)
def test_reach_and_sight_follow_the_doors(check, values, start, end, doors, reached, seen):
    found = json.loads(check(values, "--json", "--from", start, *(["--doors", doors] if doors else []))[1])
    assert (end in found["reach"], end in found["sees"]) == (reached, seen)


def test_without_json_it_draws_the_map(check):
    out = check(cellar(), "--from", "2,1")[1]
    assert "10 by 6 squares" in out
    assert "  1 ##@#######\n" in out


@pytest.mark.parametrize(
    ("values", "start", "cause"),
    [
        (cellar(), "10,0", "off the map, which runs from 0,0 to 9,5"),
        (cellar(), "0,0", "Nobody can stand on 0,0"),
        (hut(image=base64.b64encode(picture()[:90]).decode()), "0,0", "picture is damaged"),
    ],
)
def test_a_refusal_names_its_cause_and_fails(check, values, start, cause):
    status, out, err = check(values, "--json", "--from", start)
    assert (status, cause in err, json.loads(out)) == (1, True, {"error": err.strip()})
