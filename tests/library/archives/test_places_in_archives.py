import json
import os

import pytest

from campaigns.members.seats import Seat
from campaigns.pictures import uploads
from library.archives import heroes
from library.sweeping import sweep
from rules.core.refusal import Refusal
from rules.ground import boards
from rules.ground.regions import squares_of
from rules.places import state
from tests.library.archives.tools import content, dig, edited, exported, imported
from tests.library.homebrew.tools import png
from tests.places.dungeons import Delve

DOOR = {"line": [4, 3, 4, 4]}
VAST = " ".join(f"0,{y},999" for y in range(15_000))
# By the cause that is named: a part, and what changes in the state of its first row.
DAMAGE = [
    ("rock lies off the map", "places", {"rock": "6,0,3"}),
    ("rock lies off the map", "places", {"rock": VAST}),
    ("rock lies off the map", "places", {"rock": " ".join(["0,0,8"] * 7)}),
    ("has seen lies off the map", "places", {"known": VAST}),
    ("Area 2 lies off the map", "places", {"areas": [{"number": 2, "region": VAST}]}),
    ("Two areas have one number", "places", {"areas": [{"number": 2, "region": "1,1,1"}] * 2}),
    ("painted square is off the map", "places", {"tiles": {"8,1": {"kind": "cover"}}}),
    ("no terrain “lava”", "places", {"tiles": {"1,1": {"kind": "lava"}}}),
    ("A wall is off the map", "places", {"walls": [[0, 0, 10, 0]]}),
    ("A door is off the map", "places", {"doors": [{"line": [0, 8, 1, 8]}]}),
    ("Two doors are on one line", "places", {"doors": [DOOR, DOOR | {"secret": True}]}),
    ("A treasure is off the map", "places", {"treasures": [{"at": [-1, 0]}]}),
    ("An exit is off the map", "places", {"exits": [{"at": [0, 6]}]}),
    ("The way in is off the map", "places", {"start": [8, 0]}),
    ("has no size", "places", {"size": None}),
    ("picture has no size", "places", {"picture": {"name": "a" * 32, "ratio": 0}}),
    ("names a fight that is not there", "places", {"fight": "lost"}),
    ("Ghoul cannot stand in the rock", "residents", {"at": [0, 0]}),
    ("Ghoul is off the map", "residents", {"at": [8, 1]}),
    ("no role “cook”", "residents", {"role": "cook"}),
    ("Bram is off the map", "heroes", {"place": "crypt", "spot": [9, 9]}),
    ("Bram would be in a place that is deleted, or not there", "heroes", {"place": "attic"}),
    ("Bram has a square, but is in no place", "heroes", {"spot": [1, 1]}),
    ("Bram can follow only another hero", "heroes", {"follows": "nobody"}),
    ("rock lies off the map", "saved-encounters", {"board": {"rock": VAST}}),
]


def test_a_damaged_place_is_refused_with_its_cause_before_its_squares_are_listed(cast, monkeypatch):
    dig(cast)
    cast.guide.do("save-as-template", fight := cast.prepare(), name="Ford")
    cast.campaign.entries.all().delete()
    data = exported(cast.campaign)
    damage = [(cause, part, lambda row, new=new: row["state"].update(new)) for cause, part, new in DAMAGE]
    damage += [
        ("must be the map of one encounter", "places", lambda row: row.update(lasting=False)),
        ("has the key of a hero", "residents", lambda row: row.update(key=cast.bram)),
        ("there is no place “attic”", "encounters", lambda row: row.update(place="attic")),
    ]
    listed = []
    for module in (boards, state):
        monkeypatch.setattr(module, "squares_of", lambda region: listed.append(region) or squares_of(region))
    for cause, part, change in damage:
        damaged = edited(data, f"{part}/0001.json", lambda each, change=change: change(each["rows"][0]))
        with pytest.raises(Refusal, match=cause):
            imported(damaged)
    assert listed
    assert VAST not in listed
    dig(cast, id=fight)
    with pytest.raises(Refusal, match="has the key of an encounter"):
        imported(exported(cast.campaign))


def test_a_party_in_a_place_comes_back_with_its_fight_and_its_picture(cast):
    delve = Delve(cast)
    cast.guide.client.post(cast.guide.url("upload-picture", delve.key), {"picture": png()})
    delve.foes(at=(12, 2))
    delve.wren("follow", leader=cast.bram)
    delve.guide("begin-fight", foes=delve.foes(at=(4, 2)))
    cast.campaign.entries.all().delete()
    os.utime(uploads.file_of(cast.campaign.pk, name := delve.place.picture.name), (0, 0))
    sweep(cast.campaign)
    first = exported(cast.campaign)
    again = imported(first)
    assert uploads.read(again.pk, name)
    for part in ("places", "residents", "heroes", "encounters", "combatants"):
        assert content(exported(again))[f"{part}/0001.json"] == content(first)[f"{part}/0001.json"]


def test_a_hero_that_is_exported_copied_or_retired_is_in_no_place(cast):
    delve = Delve(cast)
    delve.wren("follow", leader=cast.bram)
    file = json.loads(heroes.export(cast.campaign, cast.wren))
    assert not {"place", "spot", "follows"} & set(file["hero"])
    file["hero"] |= {"place": delve.key, "spot": [2, 2], "follows": cast.bram}
    copy = cast.hero(heroes.adopt(Seat(cast.guide.membership), heroes.read(json.dumps(file).encode())))
    cast.owner.do("send-away", delve.key, hero=cast.bram, how="retired")
    for hero in (copy, cast.scene().away[cast.bram]):
        assert (hero.place, hero.spot, hero.follows) == ("", None, "")
    assert cast.hero(cast.wren).follows == ""
