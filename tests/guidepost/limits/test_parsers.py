"""Junk for the parsers that need no database. Archives and hero files get theirs beside their own tests."""

import copy
import json
import random
from contextlib import suppress

import pytest

from journal import download, markup, merging, syntax
from journal.models import JournalPage
from rules.core.refusal import Refusal
from rules.mapfiles.sketches import sketch_of
from rules.quickstart.heroes.notation import dice_of
from rules.registry import SYSTEMS
from rules.replay.runner import replay
from rules.text import jsontext, spreadsheets
from rules.tray import formulas, parser
from tests import ROOT
from tests.guidepost.limits.junk import SEEDS, VALUES, WORDS, Faults, places
from tests.rules.intrepid.test_roster_files import FILES
from tests.rules.mapfiles import samples

pytestmark = pytest.mark.parametrize("seed", SEEDS)

EXAMPLE = (ROOT / "docs" / "examples" / "cleave.json").read_bytes()
MASTERIES = {"offense": ["Sabers", 3], "defense": ["Dodge", 1]}
CASTS = {
    "easyplay": json.loads(EXAMPLE)["cast"],
    "quickstart": [
        {"id": "Zoë", "pregen": "mutant", "at": [0, 0], "hp": 9, "fortune": 1, "mutations": []},
        {"id": "orc", "max_hp": 20, "damage": "d6", "bonus": 2, "at": [1, 0]},
    ],
    "intrepid": [
        {"id": "Zoë", "at": [0, 0], "gear": ["shield"], **MASTERIES},
        {"id": "orc", "hostile": True, "max_hp": 20, "at": [1, 0], **MASTERIES},
    ],
}
OPENINGS = {"intrepid": [{"do": "declare", "mode": "damage"}, {"do": "start"}]}


def jumble(rng, pieces, most):
    return "".join(rng.choices(pieces, k=rng.randrange(most)))


def mangled(rng, data):
    at = rng.randrange(len(data))
    put = rng.choice([b"", b'"', b"\n", b",", b"\xff", b"\0", rng.randbytes(3), rng.choice(WORDS).encode()])
    return data[:at] + put + data[at + rng.choice([0, 1, 5, len(data)]) :]


def test_dice(seed):
    rng, faults, read = random.Random(seed), Faults(), 0
    pieces = [*"dddD+-−% 012６²٣khl().!rx*/[]#<\0", "20", "d6", "d6", " adv", "kh", "999999", "9" * 50]
    for _ in range(3000):
        text = jumble(rng, pieces, 7)
        with faults.watching(text), suppress(Refusal):
            formula = parser.parse(text)
            assert all(1 <= group.count <= parser.MAX_DICE for group in formula.groups)
            assert abs(formulas.value(formula.term, dict.fromkeys(formula.groups, 1))) <= 10**9
            read += 1
            dice_of(text)
    faults.must_be_none()
    assert read > 50


def test_rosters(seed):
    rng, faults, read = random.Random(seed), Faults(), 0
    for _ in range(150):
        data = mangled(rng, rng.choice(list(FILES.values())))
        encoding = rng.choice(["", "", "", "cp932", "hex", "idna", "unicode_escape", "\0"])
        with faults.watching(data, encoding), suppress(Refusal):
            roster = SYSTEMS["intrepid"].read_roster(spreadsheets.decode(data, encoding)[0])
            json.dumps(roster.as_json(), ensure_ascii=False).encode()
            read += bool(roster.entrants and SYSTEMS["intrepid"].enrol(roster))
    faults.must_be_none()
    assert read > 10


def test_map_files(seed):
    rng, faults, read = random.Random(seed), Faults(), 0
    for _ in range(150):
        file = rng.choice([samples.hut, samples.cellar])()
        holder, key = rng.choice(list(places(file)))
        holder[key] = rng.choice([*VALUES, *WORDS[:4], 2, 149, -150, 0.004, 1e-320, 999_999])
        data = samples.encoded(file) if rng.random() < 0.8 else mangled(rng, samples.encoded(file))
        with faults.watching(key, holder[key], data), suppress(Refusal):
            read += bool(sketch_of(samples.read(data).place))
    faults.must_be_none()
    assert read > 10


def test_the_text_of_a_scenario(seed):
    rng, faults, read = random.Random(seed), Faults(), 0
    for _ in range(200):
        data = mangled(rng, EXAMPLE)
        with faults.watching(data), suppress(jsontext.Unreadable):
            read += bool(json.dumps(replay(jsontext.read(data))))
    faults.must_be_none()
    assert read


@pytest.mark.parametrize("system", SYSTEMS)
def test_scenarios(system, seed):
    rng, faults, played = random.Random(seed), Faults(), 0
    opening = OPENINGS.get(system, [{"do": "start", "as_listed": True}])
    sound = dict.fromkeys(("by", "hero", "holder"), "Zoë") | dict.fromkeys(("target", "foe"), "orc")
    sound |= {"amount": 1, "name": "Name", "heroes": ["Zoë"], "targets": ["orc"], "to": [1, 1]}
    commands = [*SYSTEMS[system].commands.items(), *[("attack", None), ("move", None)] * 5]
    for name, kind in commands * 4:
        fields = kind.__struct_fields__ if kind else ("by", "target", "to", "dice", "use", "choice")
        step = {"do": name} | {field: sound[field] for field in fields if field in sound}
        scenario = {"system": system, "walls": [[5, 5]], "tiles": {}, "stash": 2, "options": {}}
        scenario = copy.deepcopy(
            scenario | {"cast": CASTS[system], "steps": [*opening, step, {"do": "undo"}]}
        )
        if fields and rng.random() < 0.6:
            holder, key = scenario["steps"][-2], rng.choice(fields)
        else:
            holder, key = rng.choice(list(places(scenario)))
        holder[key] = copy.deepcopy(rng.choice([*VALUES, "Zoë", "orc"]))
        with faults.watching(name, key, holder[key]):
            result = json.loads(json.dumps(replay(scenario)))
            played += sum(bool(each["log"]) for each in result.get("steps", [])[len(opening) :])
    faults.must_be_none()
    assert played


def test_journal_links_and_markdown(seed):
    rng, faults = random.Random(seed), Faults()
    pieces = [
        *"[]|#\\`*!()<>&\n ?1a",
        "[[",
        "]]",
        "[[a]]",
        "](",
        "picture:",
        "%EF%B7%90",
        "\ufdd0",
        "javascript:",
    ]
    for _ in range(400):
        base, theirs, mine = (syntax.tidy(jumble(rng, pieces, 25)) for _ in range(3))
        with faults.watching(base, theirs, mine):
            html = markup.glimpse(JournalPage(text=merging.merge(base, theirs, mine).text))
            assert 'href="javascript' not in html
            assert not download._is_live(download.inert(mine))
    faults.must_be_none()
