"""An encounter's map was part of it, and is now a place."""

import pytest

from campaigns.pictures import uploads
from campaigns.play import storage
from rules.core.refusal import Refusal
from rules.homebrew.designs import SavedEncounter
from tests.cast import Person
from tests.factories import UserFactory
from tests.library.archives import maps
from tests.library.archives.test_released_files import RELEASED, samples
from tests.library.archives.tools import content, edited, imported

MAPS = (RELEASED / "1" / "maps.zip").read_bytes()


def test_each_step_from_before_the_upgrade_is_undone_and_redone(db):
    campaign = imported(MAPS)
    assert maps.walk(campaign) == ["The ford"]
    named = {
        fight["picture"]["name"] for step in maps.STEPS for fight in step["maps"].values() if fight["picture"]
    }
    assert named <= set(uploads.stored(campaign.pk))


@samples("*.zip")
def test_a_saved_encounter_is_also_a_place_with_the_foes_that_it_lays_out(db, file):
    old = content(file.read_bytes())
    campaign = imported(file.read_bytes(), user := UserFactory())
    for row in old["encounters/0001.json"]["rows"]:
        own = storage.load(campaign, row["key"]).state.scene().place
        assert maps.as_released(own) == maps.as_it_was(row["state"])
        assert not (own and (own.fog or own.lasting))
    (row,), place = old["saved-encounters/0001.json"]["rows"], campaign.places.get(lasting=True)
    scene = storage.load(campaign, place.key).state.scene()
    assert (scene.place.name, scene.place.fog) == (row["name"], False)
    assert maps.as_released(scene.place) == maps.as_it_was(row["state"])

    (saved,), guide = SavedEncounter.all_in(scene), Person(campaign, user, user.memberships.get())
    fight = guide.do("prepare-saved", entry=saved.id).created("fight")
    laid_out = storage.load(campaign, fight).state.scene()
    assert maps.as_released(laid_out.place) == maps.as_it_was(row["state"])
    assert scene.foes
    for here, there in zip(scene.foes.values(), laid_out.foes.values(), strict=True):
        assert (here.name, here.hp, here.at, here.hidden) == (there.name, there.hp, there.at, there.hidden)


def test_saved_foes_that_lay_under_a_wall_or_each_other_get_squares_of_their_own(db):
    def pile_up(part):
        for foe in part["rows"][0]["state"]["foes"]:
            foe["at"] = [0, 0]

    campaign = imported(edited(MAPS, "saved-encounters/0001.json", pile_up))
    scene = storage.load(campaign, campaign.places.get(lasting=True).key).state.scene()
    assert len({foe.at for foe in scene.foes.values()} - scene.place.solid) == len(scene.foes) > 3


@pytest.mark.parametrize(
    ("part", "field", "value"),
    [
        ("encounters", "board", [1]),
        ("encounters", "board", {"tiles": {"A1": {"kind": "wall"}}}),
        ("saved-encounters", "foes", [{"name": "Rat"}]),
    ],
)
def test_an_old_map_that_cannot_be_read_is_refused(db, part, field, value):
    with pytest.raises(Refusal, match="does not have the shape of schema 1"):
        imported(
            edited(MAPS, f"{part}/0001.json", lambda each: each["rows"][0]["state"].update({field: value}))
        )
