import json
from itertools import product

import pytest
from msgspec import structs

from rules.core.refusal import Refusal
from rules.packs import building, files, merging
from rules.talks.needs import are_met
from tests.library.packs.rehearsals import built
from tests.rules.packs.test_files import FILES

TALK = {"key": "rats", "when": "parley", "area": 2, "choices": [{"label": "Hiss"}]}


def with_talks(*talks):
    return files.read(FILES | {"talks/cellar.json": json.dumps(talks).encode()})


def place_of(pack):
    return next(
        each for key, each in building.build(pack, lambda _: None).items() if key.startswith("place:")
    )


def choice(**fields):
    return {"choices": [{"label": "Hiss"} | fields]}


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"area": 9}, "its “area”, “9”, is not in that place"),
        ({"area": None}, "it needs an “area”"),
        ({"when": "soon"}, "when"),
        ({"when": "ending"}, "an ending has no “choices”"),
        ({"needs": ["not oath"]}, "“needs” has “oath”, which no outcome"),
        ({"outcome": {"then": "rats"}}, "leads round in a circle"),
        (choice(check="luck"), "the choice “Hiss”: its “check” must be might"),
        (choice(check="will"), "needs a “failure”"),
        (choice(outcome={"then": "cats"}), "“outcome”: its “then”, “cats”, is no talk"),
        (choice(outcome={"foes": [{"name": "Cat", "leave": True}]}), "its “name”, “Cat”, is not in"),
        (choice(outcome={"foes": [{"condition": "cross"}]}), "its “condition” must be prone"),
    ],
)
def test_a_bad_talk_is_refused_with_its_file_and_field(change, said):
    with pytest.raises(Refusal, match=f"talks/cellar.json: the talk “rats”: .*{said}"):
        place_of(with_talks(TALK | change))


def test_talks_are_written_as_they_were_read():
    pack = with_talks(TALK)
    assert files.read(files.write(pack)) == pack


def test_an_update_brings_talks_and_a_goal_to_a_place_that_had_none():
    new = place_of(with_talks(TALK))
    old = new | {"talks": [], "goal": None}
    merged = merging.place(merge := merging.Merge(), old, old | {"id": "cellar"}, new, words_only=False)
    assert ([talk.key for talk in merged.talks], bool(merged.goal), merge.clashed) == (["rats"], True, False)


def test_every_way_through_the_starter_has_one_ending_and_one_reckoning():
    scene, endings = built("starter").scene(), set()
    for cell, oath, docked in product(("", "milk", "half", "spilt"), ("", "oath"), ("", "docked")):
        scene.place.story = structs.replace(scene.place.story, remembered=[cell, oath, docked])
        told = [talk for talk in scene.place.talks if talk.when == "ending" and are_met(scene, talk.needs)]
        (title,), broken = [talk.title for talk in told if talk.title], oath and cell in ("milk", "spilt")
        endings.add(title)
        assert sum(talk.outcome.minor for talk in told) == (0 if broken else 4 if docked else 6)
        assert sum(talk.outcome.major for talk in told) == bool(oath and not broken)
    assert len(endings) == 4
