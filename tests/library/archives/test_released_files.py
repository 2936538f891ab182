"""Files as released versions wrote them. They must open for ever: add to `released/`, and never edit it."""

import json
from pathlib import Path

import pytest

from campaigns.members.seats import Seat
from guidepost.commands.replay import read_scenario
from library.archives import heroes
from rules.replay.runner import replay
from tests.cast import Person
from tests.factories import MembershipFactory, UserFactory
from tests.library.archives.tools import content, exported, imported

RELEASED = Path(__file__).parent / "released"


def samples(pattern):
    return pytest.mark.parametrize(
        "file", sorted(RELEASED.glob(f"*/{pattern}")), ids=lambda file: f"{file.parent.name}-{file.name}"
    )


def without_reshaped(old):
    """Less what an upgrade changes. The tests of upgrades read the log."""
    if isinstance(old, dict):
        return {key: without_reshaped(old[key]) for key in old if key not in ("schema", "events")}
    return list(map(without_reshaped, old)) if isinstance(old, list) else old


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
    assert as_far_as(content(exported(campaign)), old) == old
    guide = Person(campaign, user, user.memberships.get())
    pages = [(name,) for name in ("party", "loot", "history", "journal", "homebrew")]
    pages += [("hero", hero.key) for hero in campaign.characters.all()]
    pages += [("fight", fight.key) for fight in campaign.encounters.all()]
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
