import pytest

from rules.core.refusal import Forbidden, Refusal
from rules.ground.regions import squares_of
from rules.places.state import Exit
from tests.places.dungeons import EAST, WEST, Delve, dungeon

pytestmark = pytest.mark.django_db


def test_the_party_comes_in_at_the_start_and_sees_only_its_room(cast):
    d = Delve(cast)
    assert d.at(cast.bram) == (2, 2) != d.at(cast.wren)
    assert squares_of(d.place.known) == d.place.areas[0].squares
    assert [area.entered for area in d.place.areas] == [True, False, False]


def test_a_walk_into_the_unknown_goes_one_step_through_a_door_and_undo_takes_back_what_it_showed(cast):
    d = Delve(cast)
    before = d.place
    told = d.bram("walk", to=(14, 2))
    assert told == "Bram moves 3 paces to F3. Bram opens a door. Bram moves 1 pace to G3."
    assert (9, 2) in squares_of(d.place.known)
    assert (10, 2) not in squares_of(d.place.known)
    step = cast.campaign.entries.latest("id").key
    assert cast.owner.post("undo", step).status_code == 403
    d.undo()
    assert (d.place, d.at(cast.bram)) == (before, (2, 2))


def test_a_tap_on_a_door_walks_to_it_and_opens_it(cast):
    d = Delve(cast)
    d.bram("walk", to=(5, 2), door=WEST.id)
    assert (d.at(cast.bram), d.place.door(WEST.id).state) == ((5, 2), "open")
    d.bram("shut-door", door=WEST.id)
    assert d.place.door(WEST.id).state == "shut"
    with pytest.raises(Refusal, match="no such door within reach"):
        d.bram("open-door", door=EAST.id)


def test_a_walk_stops_where_an_area_with_words_comes_into_sight(cast):
    d = Delve(cast)
    d.guide("edit-area", area=2, name="Crypt", read_aloud="Six coffins.", notes="One is a mimic.")
    d.bram("walk", to=(6, 2))
    d.bram("walk", to=(10, 2))
    assert (d.at(cast.bram), d.place.door(EAST.id).state) == ((9, 2), "open")
    assert "Six coffins." in cast.guide.pushed("place", d.key)
    assert "Six coffins." not in cast.owner.pushed("place", d.key)
    d.guide("tell-area", area=2)
    page = cast.owner.pushed("place", d.key)
    assert ("Six coffins." in page, "mimic" in page) == (True, False)


def test_followers_come_along_until_they_walk_by_themselves(cast):
    d = Delve(cast)
    d.wren("follow", leader=cast.bram)
    d.bram("walk", to=(6, 2))
    d.bram("walk", to=(9, 2))
    assert (d.at(cast.bram), d.at(cast.wren)) == ((9, 2), (8, 2))
    d.wren("walk", to=(7, 2))
    d.bram("walk", to=(8, 2))
    assert d.at(cast.wren) == (7, 2)


def test_a_follower_does_not_pass_a_shut_door(cast):
    d = Delve(cast)
    d.bram("walk", to=(6, 2))
    d.bram("shut-door", door=WEST.id)
    d.guide("lead", hero=cast.bram)
    before = d.at(cast.wren)
    d.bram("walk", to=(9, 2))
    assert d.at(cast.wren) == before


def test_nobody_ends_a_walk_on_another_s_square(cast):
    d = Delve(cast)
    d.bram("walk", to=(5, 2))
    d.wren("walk", to=(5, 2))
    assert d.at(cast.wren)[0] == 4


def test_frozen_players_wait_but_the_guide_can_move_them(cast):
    d = Delve(cast)
    d.guide("freeze", on=True)
    with pytest.raises(Refusal, match="frozen"):
        d.bram("walk", to=(5, 2))
    d.guide("walk", hero=cast.bram, to=(4, 2))
    d.guide("freeze")
    d.bram("walk", to=(5, 2))
    assert d.at(cast.bram) == (5, 2)
    with pytest.raises(Forbidden):
        cast.other.do("walk", d.key, hero=cast.bram, to=(1, 1))


def test_stairs_lead_to_another_place_and_back_with_those_who_follow(cast):
    below = dungeon(cast.campaign, "below", name="The Deep")
    d = Delve(cast, exits=[Exit(at=(1, 2), kind="stairs", to=below)])
    d.wren("follow", leader=cast.bram)
    assert cast.owner.get("place", below).status_code == 404
    reply = cast.owner.post("take-exit", d.key, hero=cast.bram, at="1,2")
    assert reply["HX-Redirect"] == cast.owner.url("place", below)
    assert (d.scene.party, sorted(cast.scene(below).party)) == ([], sorted([cast.bram, cast.wren]))
    assert cast.other.get("place", d.key).url == cast.other.url("place", below)
    d.undo()
    assert (len(d.scene.party), cast.owner.get("place", below).status_code) == (2, 404)
    cast.owner.post("take-exit", d.key, hero=cast.bram, at="1,2")
    cast.owner.post("take-exit", below, hero=cast.bram, at="2,2")
    assert d.at(cast.bram) == (1, 2)


@pytest.mark.parametrize(
    ("way", "at", "reason"),
    [
        (Exit(at=(1, 2)), "1,2", "Only the Guide knows"),
        (Exit(at=(1, 2), to="gone"), "1,2", "leads nowhere"),
        (Exit(at=(14, 2), to="gone"), "14,2", "No way out is within reach"),
    ],
)
def test_a_way_out_that_cannot_be_taken_says_why(cast, way, at, reason):
    d = Delve(cast, exits=[way])
    assert reason in cast.owner.post("take-exit", d.key, hero=cast.bram, at=at).json()["errors"]["__all__"][0]


def test_the_shared_screen_and_the_header_follow_the_party(cast):
    d = Delve(cast)
    cast.campaign.screen_token, screen = "telly", "/screen/telly/"
    cast.campaign.save(update_fields=["screen_token"])
    assert "The Crypt" in cast.anonymous.client.get(screen).text
    assert cast.owner.url("place", d.key) in cast.owner.get("party").text
    d.guide("leave-place")
    assert "The Crypt" not in cast.anonymous.client.get(screen).text
    assert "As the party left it" in cast.owner.get("places").text
