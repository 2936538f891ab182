import copy
import json
import random
from pathlib import Path

import pytest

from rules.core.refusal import Refusal
from rules.packs import building, files
from rules.packs.contents import PackArea, PackFoe, PackPlace

EXAMPLE = Path(__file__).parents[3] / "docs/examples/pack"
FILES = {each.relative_to(EXAMPLE).as_posix(): each.read_bytes() for each in EXAMPLE.rglob("*.*")}
CELLAR = "places/cellar.json"


def built(given):
    return building.build(files.read(given), lambda pack_id: None)


def place_of(**fields):
    pack = files.read(FILES)
    pack.places, pack.manifest.start = {"one": PackPlace(name="One", **fields)}, None
    records = building.build(pack, {"shipped": files.read(FILES)}.get)
    return [record for key, record in records.items() if key.startswith(("place", "resident"))]


def test_what_is_written_reads_the_same():
    pack = files.read(FILES)
    pack.pages["the-job"].title = '"Quoted": a title'
    pack.pages["2-for-1"] = copy.copy(pack.pages["the-job"])
    assert files.read(files.write(pack)) == pack
    assert list(files.read(files.write(pack)).pages) == ["the-job", "2-for-1"]


@pytest.mark.parametrize("heading", ["##\xa01\xa0", "## 1 – ", "## 1) "])
def test_a_places_words_come_from_its_markdown(heading):
    pasted = FILES["places/cellar.md"].replace(b"## 1 ", heading.encode())
    first = files.read(FILES | {"places/cellar.md": pasted}).places["cellar"].areas[0]
    assert (first.name, first.notes) == ("The stair foot", "The numbers count down to tonight.")
    assert first.read_aloud.startswith("Barrels line the walls.")


def test_an_area_is_its_room_and_a_secret_door_is_flush_with_the_side_reached_first():
    plan = ["#########", "#B.$.S'C#", "#..#..#.#", "#########"]
    areas = [PackArea(number=n, at=at) for n, at in enumerate("SBC", 1)]
    (place,) = place_of(plan=plan, start="S", areas=areas)
    assert [area["region"] for area in place["areas"]] == ["4,1,2 4,2,2", "1,1,2 1,2,2", "7,1,1 7,2,1"]
    assert place["doors"] == [{"line": [4, 1, 4, 2], "secret": True}]


def test_foes_that_never_meet_share_a_square_and_one_may_come_from_a_pack_that_ships():
    given = [PackFoe(foe="rat", at="B1", most=2), PackFoe(foe="shipped/tallyman", at=(1, 0), least=3)]
    _, *foes = place_of(plan=["..."], foes=[*given, PackFoe(foe="rat", at="B1")])
    assert [foe["at"] == [1, 0] for foe in foes] == [True, True, False]
    assert foes[1]["name"] == "The Tallyman"


@pytest.mark.parametrize(
    ("path", "old", "new", "said"),
    [
        ("pack.json", '"version": 1', '"version": 2', "pack.json is from a newer Guidepost"),
        ("pack.json", "easyplay", "chess", "pack.json: its “system” must be easyplay"),
        ("pack.json", '"the-job"', '"gone"', "pack.json, “start”: its “page”, “gone”, is not in pages/"),
        ("pack.json", '"The Tallyman"', '"Nobody"', "pack.json, “start”: the “foe” of its “goal”"),
        ("foes.json", '"elite"', '"huge"', "foes.json, “tallyman”: “tier” cannot be “huge”"),
        ("foes.json", '"brute"', '"poet"', "foes.json, “tallyman”: “role”: There is no such role"),
        ("foes.json", "The Tallyman", "Cellar rat", "foes.json: two have the “name”"),
        ("foes.json", '"role"', '"picture"', "foes.json, “tallyman”: there is no “picture” pictures/brute"),
        ("homebrew.json", '"weapon"', '"foe"', "homebrew.json, “toll-bar”: its “kind” must be talent"),
        ("pages/01-the-job.md", "kind: quest", "kind quest", "pages/01-the-job.md: the line “kind quest”"),
        (CELLAR, "#....#.t..#...#", "#....#.t..#..#", f"{CELLAR}: “plan”: row 4 has 14 squares"),
        (CELLAR, '"N4"', '"Z4"', f"{CELLAR}: entry 2 of “treasures”: Z4 is off the map"),
        (CELLAR, '"start": "S"', '"start": "A1"', f"{CELLAR}: “start”: nobody can stand on A1"),
        (CELLAR, "A..+", "A...", f"{CELLAR}: entry 2 of “areas”: it runs into area 1"),
        (CELLAR, '"kind": "stairs"', '"to": "attic"', f"{CELLAR}: entry 1 of “exits”: it leads “to” “attic”"),
        (CELLAR, '"most": 1', '"most": 1, "least": 2', f"{CELLAR}: entry 4 of “foes”: its “least” is more"),
        (
            CELLAR,
            '"minor": 2',
            '"minor": "2"',
            f"{CELLAR}: “minor” in entry 2 of “treasures” must be a whole",
        ),
        ("places/cellar.md", "## 3", "## 4", "places/cellar.md: the place has no area 4"),
    ],
)
def test_a_bad_pack_is_refused_with_its_file_and_field(path, old, new, said):
    with pytest.raises(Refusal) as refused:
        built(FILES | {path: FILES[path].replace(old.encode(), new.encode())})
    assert refused.value.reason.startswith(said)


JUNK = (
    None,
    True,
    -1,
    0,
    10**9,
    1.5,
    "",
    "A",
    "ZZ999",
    "x" * 5000,
    [],
    [0, 0],
    [-5, 900],
    {},
    {"a": 1},
    [{}],
)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def test_junk_in_any_field_is_refused_or_harmless():
    rng, refused = random.Random(1), 0
    for _ in range(150):
        path = rng.choice(sorted(path for path in FILES if path.endswith(".json")))
        holder, key = rng.choice(list(slots(document := json.loads(FILES[path]))))
        holder[key] = rng.choice(JUNK)
        try:
            built(FILES | {path: json.dumps(document).encode()})
        except Refusal as refusal:
            refused += 1
            assert ".json" in refusal.reason or ".md" in refusal.reason, refusal.reason  # noqa: PT017
    assert refused > 100


def test_squares_count_as_often_as_they_are_named():
    with pytest.raises(Refusal, match="the areas pass"):
        place_of(plan=["." * 150] * 150, areas=[PackArea(number=1, squares="A1:ET150 " * 11)])
