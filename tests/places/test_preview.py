"""As players see it: a Guide's look at a place before the party comes."""

import re
from urllib.parse import urljoin

from campaigns.play import storage
from rules.ground.regions import squares_of
from rules.places.state import Treasure
from rules.views.preview import preview
from tests.places.dungeons import EAST, SECRET, Delve
from tests.places.test_cut_the_picture import PATCH, pictured
from tests.tools.forms import rows

PLAYERS = "?as=players"


def prepared(cast, **fields):
    d = Delve(cast, traps=[(3, 1)], treasures=[Treasure(at=(4, 1), name="Urn", hidden=True)], **fields)
    d.undo()
    d.foes(at=(5, 1), name="Ghoul")
    d.foes(at=(5, 3), name="Lurker", hidden=True)
    d.foes(at=(14, 1), name="Wight")
    return d


def seen(person, key, query=""):
    return person.client.get(person.url("place", key) + query).text


def map_in(html):
    """The ground and the foes."""
    floor = html[html.index('<g id="map-floor"') : html.index('<g id="map-under"')]
    return floor, re.findall(r'<g class="token (?![^"]*hero).*?</title>', html, re.S)


def test_it_is_the_map_that_players_then_get_and_nothing_is_stored(cast):
    d = prepared(cast)
    before = rows()
    shown = seen(cast.guide, d.key, PLAYERS)
    assert rows() == before
    assert [word in shown for word in ("Ghoul", "Lurker", "Wight", "Urn")] == [True, False, False, False]
    assert cast.owner.client.get(cast.owner.url("place", d.key) + PLAYERS).status_code == 404

    d.guide("open-place")
    assert map_in(seen(cast.owner, d.key)) == map_in(shown)
    assert "What the party sees now" in (now := seen(cast.guide, d.key, PLAYERS + "&square=12,2"))
    assert map_in(now) == map_in(shown)
    theirs = seen(cast.owner, d.key, PLAYERS + "&square=12,2")
    assert ("Wight" in theirs, "Back to your map" in theirs) == (False, False)


def test_it_looks_from_any_square_that_can_be_stood_on(cast):
    d = prepared(cast)
    shown = seen(cast.guide, d.key, PLAYERS + "&square=12,2")
    words = ("From M3", "Wight", "Ghoul", EAST.id, SECRET.id)
    assert [word in shown for word in words] == [True, True, False, True, False]
    for square, warns in (("0,0", True), ("-5,99999999999", False), ("junk", False)):
        shown = seen(cast.guide, d.key, f"{PLAYERS}&square={square}")
        assert ("From the way in" in shown, "Nobody can stand on" in shown) == (True, warns)


def test_it_needs_no_heroes_and_leaves_out_the_foes_for_larger_parties(cast):
    d = prepared(cast)
    state = storage.read(cast.campaign, d.key, ()).state
    (ghoul,) = (each for each in state.records.values() if "Ghoul" in each.get("name", ""))
    ghoul["least"] = 3
    scene, squares = preview(state, None)
    assert (len(squares), scene.foes) == (2, {})
    state.records = {key: each for key, each in state.records.items() if not key.startswith(("hero", "item"))}
    scene, squares = preview(state, None)
    assert (len(squares), [foe.at for foe in scene.foes.values()]) == (4, [(5, 1)])
    assert (5, 3) in squares_of(scene.place.known)


def test_a_place_with_no_floor_asks_to_be_drawn(cast):
    cast.guide.do("new-place", name="Void")
    assert "Solid rock" in seen(cast.guide, cast.campaign.places.get().key, PLAYERS)


def test_its_picture_and_its_portraits_are_served(cast):
    d = pictured(cast)
    name = d.place.picture.name
    cast.campaign.characters.filter(key=cast.bram).update(portrait=name)
    address = cast.owner.url("place", d.key)
    (portrait,) = set(re.findall(r'href="(portrait/[^"]+)"', seen(cast.owner, d.key)))
    assert cast.owner.client.get(urljoin(address, portrait)).status_code == 200

    d.guide("leave-place")
    patches = [href for href, *_ in PATCH.findall(seen(cast.guide, d.key, PLAYERS + "&square=12,2"))]
    statuses = [[each.client.get(href).status_code for href in patches] for each in (cast.guide, cast.owner)]
    assert statuses == [[200, 200], [200, 404]]
