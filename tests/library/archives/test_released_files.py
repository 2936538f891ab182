"""Files as released versions wrote them. They must open for ever: add to `released/`, and never edit it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from campaigns import upgrades
from campaigns.members.seats import Seat
from guidepost.commands.replay import read_scenario
from library.archives import heroes
from rules.core.refusal import Refusal
from rules.replay.runner import replay
from tests.cast import Person
from tests.factories import MembershipFactory, UserFactory
from tests.library.archives.tools import content, edited, exported, imported

RELEASED = Path(__file__).parent / "released"


def samples(pattern):
    return pytest.mark.parametrize(
        "file", sorted(RELEASED.glob(f"*/{pattern}")), ids=lambda file: f"{file.parent.name}-{file.name}"
    )


def _is_to_a_map(change):
    kind, fields = change["key"].partition(":")[0], set(change["after"] or ["all"])
    return kind == "place" or (kind == "fight" and fields <= {"board", "picture", "place"})


def without_reshaped(old):
    """Less what an upgrade changes. Other tests read the log and the maps."""
    if not isinstance(old, dict):
        return list(map(without_reshaped, old)) if isinstance(old, list) else old
    if "changes" in old:
        old = old | {"changes": [change for change in old["changes"] if not _is_to_a_map(change)]}
    moved = ("board", "picture") if "board" in old else ()
    if "standing_answers" in old:
        old = old | {"auto_roll": old["standing_answers"] == {"routine": "plain"}}
    return {key: without_reshaped(old[key]) for key in old if key not in ("schema", "events", *moved)}


def as_far_as(new, old):
    """`new`, less the keys that have been added since `old`."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: as_far_as(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(as_far_as, new, old))
    return new


@samples("*.zip")
def test_a_campaign_comes_in_whole_and_can_be_played(db, file):
    old = without_reshaped(content(file.read_bytes()))
    del old["guidepost.json"]["release"]
    campaign = imported(
        file.read_bytes(), user := UserFactory(name=old["guidepost.json"]["people"][0]["name"])
    )
    assert as_far_as(without_reshaped(content(exported(campaign))), old) == old
    guide = Person(campaign, user, user.memberships.get())
    pages = [(name,) for name in ("party", "loot", "history", "journal", "homebrew")]
    pages += [("hero", hero.key) for hero in campaign.characters.all()]
    pages += [("fight", fight.key) for fight in campaign.encounters.filter(deleted=None)]
    assert [page for page in pages if guide.get(*page).status_code != 200] == []
    latest = campaign.entries.filter(undone=None, automatic=False).latest("id")
    assert guide.post("undo", latest.key).status_code == 200


def without_ids(document):
    text, hero = json.dumps(document), document["hero"]["id"]
    ids = [hero, *document["homebrew"], *(each["id"] for each in document["items"] + document["tags"])]
    for number, each in enumerate(ids):
        text = text.replace(each, f"id{number}")
    found = json.loads(text)
    for brew in found["homebrew"].values():
        brew["retired"] = True  # as it arrives
    return found | {"portrait": bool(found["portrait"])}


@samples("*-hero.json")
def test_a_hero_comes_in_whole(db, file):
    old = without_reshaped(without_ids(json.loads(file.read_bytes())))
    guide = MembershipFactory(role="guide", campaign__system=old["system"])
    key = heroes.adopt(Seat(guide), heroes.read(file.read_bytes()))
    assert as_far_as(without_ids(json.loads(heroes.export(guide.campaign, key))), old) == old
    assert Person(guide.campaign, guide.user).get("hero", key).status_code == 200


@samples("homebrew.json")
def test_a_scenarios_homebrew_plays_as_it_did(file):
    troll = replay(read_scenario(file))["steps"][-1]["state"]["cast"]["Troll"]
    assert (troll["hp"], list(troll["at"])) == (8, [3, 0])


def test_an_import_takes_each_record_through_the_steps(db, monkeypatch):
    def renamed(system, kind, fields):
        return fields | {"name": f"{system} {kind}"} if "name" in fields else fields

    monkeypatch.setitem(upgrades.STEPS, 2, replace(upgrades.STEPS[2], record=renamed))
    hero = heroes.read((RELEASED / "1" / "easyplay-hero.json").read_bytes())
    things = [
        hero.hero["name"],
        hero.items[0].name,
        hero.tags[0].name,
        next(iter(hero.homebrew.values()))["name"],
    ]
    assert things == [f"easyplay {kind}" for kind in ("hero", "item", "tag", "brew")]
    campaign = imported((RELEASED / "1" / "intrepid.zip").read_bytes())
    made = (change for entry in campaign.entries.all() for change in entry.changed if change.before is None)
    assert {change.after["name"] for change in made if change.kind == "hero"} == {"intrepid hero"}


@pytest.mark.parametrize(
    ("field", "value"), [("events", [3]), ("changes", [{"key": "hero:a", "after": 3}]), ("for_redo", [])]
)
def test_an_old_row_that_no_step_can_read_is_named(db, field, value):
    data = (RELEASED / "1" / "intrepid.zip").read_bytes()
    with pytest.raises(Refusal, match=f"history/0001.json, row 1: “{field}”"):
        imported(edited(data, "history/0001.json", lambda part: part["rows"][0].update({field: value})))
